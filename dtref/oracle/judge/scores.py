# SPDX-License-Identifier: MIT
"""The checker's own arithmetic, written straight from the definitions.

It shares nothing with the learners. A whole weight is an int here and a fractional one a float,
so a sum's type tells whether it is exact.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from math import log2, prod
from typing import Any

LEEWAY = 1e-9  # for fractional weights, as the learners have it
NOISE = 1e-11  # added to it, for the rounding of another order of sums
_LARGEST_POWERS = 20_000  # rows; above this, gains are compared to `_DIGITS` digits
_DIGITS = 120


class Division:
    """The class weights that a test sends down each branch, and the weight it cannot place."""

    unit = 1.0  # what a score is multiplied by, to be compared with `min_gain` or shown
    slack = 0.0  # how far the judged program's own rounding may move a score at this node
    missing: int | None = None  # the branch that includes the rows without the cell, if one does

    def __init__(
        self,
        branches: Sequence[Sequence[float]],
        unknown: float,
        description: Any = None,
        rows: Sequence[float] = (),
    ) -> None:
        self.branches, self.unknown = branches, unknown
        self.description = description  # (low, high) for a cut; a tuple of values for a subset
        self.rows = rows  # how many go down each branch, whatever they weigh
        self.sizes: list[float] = list(map(sum, branches))
        self.totals: list[float] = list(map(sum, zip(*branches)))
        self.weight = sum(self.sizes) + unknown
        self.is_whole = isinstance(self.weight, int)
        self._scores: dict[str, float] = {}

    def score(self, criterion: str) -> float:
        if criterion not in self._scores:
            self._scores[criterion] = _score(self, criterion, float, log2)
        return self._scores[criterion]

    def gains_nothing(self, criterion: str) -> bool:
        """Tell whether every branch has the same mix of classes."""
        if self.slack or not self.is_whole:
            return self.score(criterion) <= LEEWAY + NOISE + self.slack
        known = sum(self.sizes)
        return all(
            count * known == size * total
            for branch, size in zip(self.branches, self.sizes)
            for count, total in zip(branch, self.totals)
        )


def _score(division: Division, criterion: str, number: Any, logarithm: Any) -> Any:
    """Apply the definitions in floats, fractions or decimals."""
    gini = criterion == "gini"
    known = sum(division.sizes)
    if not known:
        return 0
    after = sum(
        number(size) / number(known) * impurity_of(branch, gini, number, logarithm)
        for size, branch in zip(division.sizes, division.branches)
        if size
    )
    before = impurity_of(division.totals, gini, number, logarithm)
    gain = (before - after) * number(known) / number(division.weight)
    if criterion != "gain_ratio":
        return gain
    split_info = impurity_of([*division.sizes, division.unknown], False, number, logarithm)
    return gain / split_info if split_info else 0


def impurity_of(counts: Sequence[float], gini: bool, number: Any, logarithm: Any = log2) -> Any:
    total = number(sum(counts))
    shares = [number(count) / total for count in counts if count]
    if gini:
        return 1 - sum([share * share for share in shares])
    return -sum([share * logarithm(share) for share in shares if share])


def beats(first: Division, second: Division, criterion: str) -> bool:
    """Tell whether the first of two divisions of one node is the better, and not just tied."""
    lead = first.score(criterion) - second.score(criterion)
    if criterion == "variance" or first.slack or not (first.is_whole and second.is_whole):
        return lead > LEEWAY + NOISE + first.slack
    if abs(lead) > LEEWAY + 1e-13 * first.weight:
        return lead > 0
    if _unordered(first) == _unordered(second) or first.gains_nothing(criterion):
        return False
    if criterion == "gini":
        return bool(_score(first, "gini", Fraction, None) > _score(second, "gini", Fraction, None))
    if criterion == "gain" and first.weight <= _LARGEST_POWERS:
        (top, bottom), (other_top, other_bottom) = _power(first), _power(second)
        return top * other_bottom > other_top * bottom
    with localcontext(Context(prec=_DIGITS)):
        one, other = (_score(each, criterion, Decimal, Decimal.ln) for each in (first, second))
        return bool(one - other > Decimal(10) ** (40 - _DIGITS))


def _unordered(division: Division) -> object:
    """Return the counts without their order, on which no score depends."""
    branches = sorted(sorted(branch) for branch in division.branches if any(branch))
    return branches, sorted(division.totals), division.unknown


def _power(division: Division) -> tuple[int, int]:
    """Return 2 ** (weight * gain) as a fraction: the logarithms undone."""
    cells = [count for branch in division.branches for count in branch]
    top, bottom = [sum(division.sizes), *cells], [*division.sizes, *division.totals]
    return prod(int(n) ** int(n) for n in top), prod(int(n) ** int(n) for n in bottom)
