# SPDX-License-Identifier: MIT
"""How mixed the classes are, and how much a test unmixes them. For numbers, how spread out.

Everything here is a formula over counts, which may be fractional. `counts` holds one number
for each class. `branches` holds such a list for each branch of a test, and `unknown` is the
weight of the rows whose tested cell is missing. A `Counter` may stand for a list of counts.

The examples are the weather table: 9 days of Yes and 5 of No, which Outlook divides into
Sunny [2, 3], Overcast [4, 0] and Rainy [3, 2].

ID3 needs neither `chi_square` nor `variance`, so a first reading can skip them.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import fsum, inf, log2
from typing import Any, Literal

from .errors import DataError, excerpt

__all__ = ["chi_square", "entropy", "gain", "gain_ratio", "gini", "gini_gain", "gini_split"]
__all__ += ["info", "split_info", "variance"]

Counts = Sequence[float]
Branches = Sequence[Counts]
Impurity = Callable[[Counts], float]
Criterion = Literal["gain", "gain_ratio", "gini"]

TOLERANCE = 1e-9  # figures that come from fractional counts are equal if they are this close


def entropy(counts: Counts) -> float:
    """Return the bits needed, on average, to name the class of one example.

        H = -sum(p * log2(p)) over the classes, where p = count / total

    An absent class adds nothing; no examples give 0.

    >>> round(entropy([9, 5]), 3)
    0.94
    >>> entropy([4, 0])
    0.0
    """
    terms = [p * log2(p) for p in _shares(counts) if p > 0]
    return abs(fsum(terms))  # negating would give -0.0


def gini(counts: Counts) -> float:
    """Return the chance that two examples, drawn with replacement, differ in class.

        G = 1 - sum(p * p) = sum(p * (1 - p)) over the classes

    >>> round(gini([2, 3]), 3)
    0.48
    """
    return fsum([p * (1 - p) for p in _shares(counts)])


def info(branches: Branches) -> float:
    """Return the information after a split: the branches' entropy, averaged by their size.

        info = sum(size / total * entropy(branch)) over the branches

    >>> round(info([[2, 3], [4, 0], [3, 2]]), 3)
    0.694
    """
    return _average(entropy, branches)


def gini_split(branches: Branches) -> float:
    """Return the Gini index after a split. Lower is better.

        gini_split = sum(size / total * gini(branch)) over the branches

    >>> round(gini_split([[2, 3], [4, 0], [3, 2]]), 6)
    0.342857
    """
    return _average(gini, branches)


def gain(branches: Branches, unknown: float = 0) -> float:
    """Return the bits about the class that a test's answer gives away.

        gain = known share * (entropy before the split - info after it)

    It is never negative, and exactly 0 when every branch has the same mix of classes.

    >>> round(gain([[2, 3], [4, 0], [3, 2]]), 3)
    0.247
    >>> gain([[1, 2], [3, 6]])
    0.0
    >>> gain([[1, 0], [0, 1]], unknown=6)  # perfect, but known on 2 rows of 8
    0.25
    """
    return _decrease(entropy, info(branches), branches, unknown)


def gini_gain(branches: Branches, unknown: float = 0) -> float:
    """Return the fall in the Gini index: what `gain` is for entropy.

        gini_gain = known share * (gini before the split - gini_split)

    >>> round(gini_gain([[2, 3], [4, 0], [3, 2]]), 3)
    0.116
    """
    return _decrease(gini, gini_split(branches), branches, unknown)


def split_info(branches: Branches, unknown: float = 0) -> float:
    """Return the bits needed to name an example's branch, whatever its class.

        split_info = entropy(branch sizes), the unknown rows being one more part

    >>> round(split_info([[2, 3], [4, 0], [3, 2]]), 3)
    1.577
    """
    sizes = [_total(branch) for branch in _lined_up(branches)]
    return entropy([*sizes, _total([unknown], "unknown: ")])


def gain_ratio(branches: Branches, unknown: float = 0) -> float:
    """Return the gain for each bit of split information, which handicaps many-way tests.

        gain_ratio = gain / split_info, or 0 when all examples take one branch

    >>> round(gain_ratio([[2, 3], [4, 0], [3, 2]]), 3)
    0.156
    """
    divisor = split_info(branches, unknown)
    if divisor == 0:
        return 0.0
    return min(gain(branches, unknown) / divisor, 1.0)  # only rounding could exceed 1


def chi_square(branches: Branches) -> float:
    """Return Pearson's measure of how far the branches are from all having one mix of classes.

        chi_square = sum((count - expected) ** 2 / expected) over the cells
        expected   = the branch's size * the class's share of all

    >>> round(chi_square([[2, 3], [4, 0], [3, 2]]), 3)
    3.547
    """
    branches = _lined_up(branches)
    sizes = [_total(branch) for branch in branches]
    mix = _shares([fsum(column) for column in zip(*branches)])
    terms = []
    for size, branch in zip(sizes, branches):
        for count, share in zip(branch, mix):
            if expected := size * share:
                terms.append((count - expected) ** 2 / expected)
    return fsum(terms)


def variance(values: Sequence[float], weights: Counts | None = None) -> float:
    """Return the mean squared error of always guessing the mean of some numbers.

        variance = sum(weight * (value - mean) ** 2) / sum(weight)

    A weight is 1 unless given. No values give 0.

    >>> variance([2, 4, 4, 4, 5, 5, 7, 9])  # the mean is 5: (9 + 1 + 1 + 1 + 0 + 0 + 4 + 16) / 8
    4.0
    >>> variance([1e9, 1e9 + 1])  # the mean of the squares less the squared mean would give 0
    0.25
    """
    with suppress(TypeError, ValueError, OverflowError):
        weights = [1] * len(values) if weights is None else weights
        _, deviations = centred(values, weights)
        error = fsum([weight * each * each for weight, each in zip(weights, deviations)])
        if error < inf and len(weights) == len(values) and not isinstance(values, Mapping):
            return error / (_total(weights) or 1.0)
    raise DataError("values must be finite numbers; weights: one for each value, none below 0")


def centred(values: Sequence[float], weights: Counts) -> tuple[float, list[float]]:
    """Return the mean, and each value less the mean.

    Measuring from the least value loses no digits to a large offset, and gives equal values
    exactly their own mean.

    >>> centred([0.1, 0.1, 0.1], [1, 1, 1])
    (0.1, [0.0, 0.0, 0.0])
    """
    least = min(values, default=0.0)
    rises = [value - least for value in values]
    mean = fsum([w * rise for w, rise in zip(weights, rises)]) / (fsum(weights) or 1.0)
    return least + mean, [rise - mean for rise in rises]


def score(criterion: str, branches: Branches, unknown: float) -> float:
    """Return the measure that a learner's `criterion` names. Higher is better for all."""
    named = {"gain": gain, "gain_ratio": gain_ratio, "gini": gini_gain}
    return named[criterion](branches, unknown)


def majority(counts: Counts) -> int:
    """Return the position of the largest count, the first of equals.

    Fractions that differ only by rounding are equal:

    >>> majority([5.0, 9.0]), majority([0.3, 0.1 + 0.2])
    (1, 0)
    """
    floor = max(counts) - (0 if is_whole(counts) else TOLERANCE * fsum(counts))
    return next(position for position, count in enumerate(counts) if count >= floor)


def is_whole(counts: Counts) -> bool:
    """Tell whether these are whole numbers, whose sums are never rounded."""
    return all(count % 1 == 0 for count in counts)


def _average(impurity: Impurity, branches: Branches) -> float:
    """Return the branches' impurity, each counting for its share of the rows."""
    branches = _lined_up(branches)
    shares = _shares(list(map(_total, branches)))
    return fsum([share * impurity(branch) for share, branch in zip(shares, branches)])


def _decrease(impurity: Impurity, after: float, branches: Branches, unknown: float) -> float:
    """Return known share * (the impurity before the split - its average `after` it)."""
    branches = _lined_up(branches)
    before = [fsum(column) for column in zip(*branches)]
    known_share, _ = _shares([fsum(before), _total([unknown], "unknown: ")])
    mix = _shares(before)
    if all(_shares(branch) == mix for branch in branches if any(branch)):
        return 0.0  # the subtraction below could leave a trace of rounding
    return known_share * max(impurity(before) - after, 0.0)


def _lined_up(branches: Any) -> Branches:
    """Return lists of counts. Where counts have keys, as a `Counter`'s do, those are classes."""
    if hasattr(branches, "items") and not hasattr(branches, "columns"):
        branches = [branch for _, branch in branches.items()]
    try:
        widths, keyed = set(map(len, branches)), {hasattr(each, "items") for each in branches}
    except TypeError:
        raise DataError("branches: give a list of class counts for each branch") from None
    if keyed == {True}:
        classes = dict.fromkeys(label for branch in branches for label, _ in branch.items())
        return [[branch.get(label, 0) for label in classes] for branch in branches]
    if len(widths) > 1 or True in keyed or not hasattr(branches, "__len__"):
        raise DataError("branches: every branch needs one count for each class, in one order")
    lists: Branches = branches
    return lists


def _shares(counts: Counts) -> list[float]:
    """Return each count over their total."""
    counts = [count for _, count in counts.items()] if hasattr(counts, "items") else counts
    total = _total(counts) or 1.0
    return [count / total for count in counts]


def _total(counts: Counts, name: str = "") -> float:
    """Add with `fsum`, which rounds once: the built-in `sum` differs between Pythons."""
    try:
        total = fsum(counts)
        if total < inf and (len(counts) == 0 or min(counts) >= 0):
            return total
    except (TypeError, ValueError, OverflowError):
        pass
    raise DataError(f"{name}counts must be finite numbers >= 0, not {excerpt(counts)}")
