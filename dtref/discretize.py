# SPDX-License-Identifier: MIT
# ruff: noqa: I001, RUF100  # written for lines of 100
"""Turning a number into a question: is it at most the threshold?

Sort the values. Every gap between two neighbours is a place to cut. Score each cut as a test
with two branches, and keep the best. A learner does that at every node, with `best_cut`.
The three functions at the end do the same for a whole table.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import fsum
from operator import add
from typing import Any, Literal, get_args

from .errors import DataError, amount, excerpt, one_of
from .measures import Branches, Counts, Criterion, gain, gain_ratio, gini_split, score, split_info
from .rows import Crosstab, Offer, Rows, first_best, is_admissible
from .tables import NOMINAL, AnyTable, Attribute, Table, show_name
from .trees import Cuts

__all__ = ["Cut", "best_threshold", "candidates", "discretize"]

Thresholds = Literal["observed", "midpoint"]
Gap = tuple[float, float, Branches]  # two neighbouring values, and the tallies below and above
Pick = Callable[[Sequence[Offer], str], "Offer | None"]  # the best of some offers by a criterion


def gaps(crosstab: Crosstab) -> Iterator[Gap]:
    """Yield each gap between two values, from low to high."""
    for (low, high), branches in zip(crosstab.neighbours(), sides(crosstab.tallies)):
        yield low, high, branches


def sides(tallies: Branches) -> Iterator[Branches]:
    """For each gap between two tallies, add up those before it and those after it.

    >>> list(sides([[1, 0], [2, 2], [0, 1]]))
    [([1, 0], [2, 3]), ([3, 2], [0, 1])]
    """
    before = accumulate(tallies[:-1], plus)
    after = list(accumulate(reversed(tallies[1:]), plus))
    return zip(before, reversed(after))


def plus(first: Counts, second: Counts) -> Counts:
    """Add two tallies, class by class."""
    return list(map(add, first, second))


def cut_between(attribute: Attribute, low: float, high: float, thresholds: str) -> Cuts:
    """Return a test that separates two neighbouring values: low <= threshold < high.

    The "observed" threshold is `low`. The "midpoint" is (low + high) / 2, or `low` again
    when no number lies between the two.

    >>> x = Attribute("x", "numeric")
    >>> cut_between(x, 70.0, 85.0, "midpoint").thresholds
    (77.5,)
    >>> cut_between(x, 0.3, 0.30000000000000004, "midpoint").thresholds
    (0.3,)
    """
    middle = low if thresholds == "observed" else attribute.midpoint(low, high)
    return Cuts(attribute, (middle if low <= middle < high else low,))


def best_cut(
    crosstab: Crosstab, criterion: str, thresholds: str, min_leaf: float, pick: Pick = first_best
) -> Offer | None:
    """Return the best cut that leaves a weight of `min_leaf` on each side; the lowest of equals.

    Gain ratio would favour cutting off a few rows, whose split information is tiny. So under
    that criterion the cut is chosen by gain, and only then given its ratio.
    """
    chooser = "gain" if criterion == "gain_ratio" else criterion
    offers, unknown = [], crosstab.unknown
    for low, high, branches in gaps(crosstab):
        if is_admissible(map(fsum, branches), min_leaf):
            test = cut_between(crosstab.attribute, low, high, thresholds)
            offers.append(Offer(test, branches, unknown, score(chooser, branches, unknown)))
    best = pick(offers, chooser)
    if best and criterion == "gain_ratio":
        best.score = gain_ratio(best.branches, unknown)
    return best


@dataclass(frozen=True)
class Cut:
    """A report on one threshold: the class weights on each side of it, and its scores."""

    threshold: Any  # a value of the attribute's own type
    below: tuple[float, ...]  # the threshold itself is on this side
    above: tuple[float, ...]
    gain: float
    split_info: float
    gain_ratio: float
    gini_split: float


def candidates(table: Table, attribute: str, *, thresholds: Thresholds = "observed") -> list[Cut]:
    """Return every cut of an attribute, from low to high.

    With n distinct values there are n - 1 cuts: nothing lies above the highest value.

    >>> table = Table.from_rows([[1, "a"], [2, "a"], [3, "b"], [3, "b"]], ["x", "class"])
    >>> for cut in candidates(table, "x"):
    ...     print(cut.threshold, cut.below, cut.above, round(cut.gain, 3))
    1 (1.0, 0.0) (1.0, 2.0) 0.311
    2 (2.0, 0.0) (0.0, 2.0) 1.0
    """
    check_options("gain", thresholds, 0)
    crosstab = Rows.of(table).crosstab(_ordered_attribute(table, attribute))
    return [
        _cut(cut_between(crosstab.attribute, low, high, thresholds), branches, crosstab.unknown)
        for low, high, branches in gaps(crosstab)
    ]


def best_threshold(
    table: Table,
    attribute: str,
    *,
    criterion: Criterion = "gain",
    thresholds: Thresholds = "observed",
    min_leaf: float = 0,
) -> Cut | None:
    """Return the cut with the highest score, the lowest of equals; None if there is no cut.

    Given a learner's `min_leaf`, which is 1 for ID3, it is the cut that the learner takes.
    Here is the humidity of the 14 days, and whether there was play:

    >>> humidity = [85, 90, 78, 96, 80, 70, 65, 95, 70, 80, 70, 90, 75, 80]
    >>> play = "No No Yes Yes Yes No Yes No Yes Yes Yes Yes Yes No".split()
    >>> table = Table.from_rows(list(zip(humidity, play)), ["Humidity", "Play"])
    >>> best_threshold(table, "Humidity").threshold
    80
    >>> best_threshold(table, "Humidity", thresholds="midpoint").threshold
    82.5
    """
    check_options(criterion, thresholds, min_leaf)
    crosstab = Rows.of(table).crosstab(_ordered_attribute(table, attribute))
    best = best_cut(crosstab, criterion, thresholds, min_leaf)
    return _cut(best.test, best.branches, best.unknown) if best else None


def discretize(
    table: AnyTable,
    *,
    criterion: Criterion = "gain",
    thresholds: Thresholds = "observed",
    min_leaf: float = 0,
) -> AnyTable:
    """Return the table with each ordered attribute made nominal, at its best threshold.

    An attribute with fewer than two distinct values has no threshold, and stays as it is.
    A tree from the result must be asked with the new values, such as "<= 2".

    >>> discretize(Table.from_rows([[1, "a"], [2, "a"], [3, "b"]], ["x", "class"])).cells
    (('<= 2', '<= 2', '> 2'),)
    """
    check_options(criterion, thresholds, min_leaf)
    rows = Rows.of(table)
    for old in [each for each in table.attributes if each.type != NOMINAL]:
        if best := best_cut(rows.crosstab(old), criterion, thresholds, min_leaf):
            answers = (best.test.answer(0), best.test.answer(1))
            table = table.recoded(type(old)(old.name, NOMINAL, answers), best.test.branch, answers)
    return table


def check_options(criterion: str, thresholds: str, min_leaf: float) -> None:
    """Refuse options that are out of range."""
    one_of("criterion", criterion, get_args(Criterion))
    one_of("thresholds", thresholds, get_args(Thresholds))
    amount("min_leaf", min_leaf)


def _ordered_attribute(table: Table, name: str) -> Attribute:
    """Find an attribute that can be cut."""
    ordered = [each for each in table.attributes if each.type != NOMINAL]
    if found := [each for each in ordered if each.name == name]:
        return found[0]
    names = ", ".join(show_name(each.name) for each in ordered[:12]) or "none"
    raise DataError(f"{excerpt(name)} is not a numeric or date attribute; there are: {names}")


def _cut(test: Any, branches: Branches, unknown: float) -> Cut:
    """Describe a test, and score it by every measure."""
    threshold, (below, above) = test.attribute.value(test.thresholds[0]), branches
    scores = gain(branches, unknown), split_info(branches, unknown), gain_ratio(branches, unknown)
    return Cut(threshold, tuple(below), tuple(above), *scores, gini_split(branches))
