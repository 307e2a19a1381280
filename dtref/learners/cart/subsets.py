# SPDX-License-Identifier: MIT
"""The ways to divide a nominal attribute's values in two that CART tries.

Values are named by their position among those present. The first is always in the subset,
because a subset and its complement are the same test.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import fsum

from ...discretize import plus, sides
from ...measures import Branches, Counts
from ...model.groups import Groups
from ...model.ties import VARIANCE, tied_best
from ...rows import Offer
from ..rows import Crosstab
from .scores import divides, split_score

EXHAUSTIVE_LIMIT = 10  # values present; 10 of them can be divided in 511 ways

# A function that lists a subset's values. Listing every subset in advance would take time
# quadratic in the number of values.
Members = Callable[[], list[int]]
Subset = tuple[Members, Branches]  # with the tallies inside and outside it


@dataclass
class ScoredSubset:
    """An `Offer` whose test is not made until it has won."""

    members: Members
    branches: Branches
    unknown: float
    score: float


def best_subset(crosstab: Crosstab, subsets: Iterable[Subset], criterion: str) -> Offer | None:
    """Return the subset with the best score; of equals, the one whose values sort first."""
    tied = tied_best(scored_subsets(crosstab, subsets, criterion), criterion)
    return first_subset(crosstab, tied) if tied else None


def scored_subsets(
    crosstab: Crosstab, subsets: Iterable[Subset], criterion: str
) -> list[ScoredSubset]:
    unknown = crosstab.unknown
    return [
        ScoredSubset(members, branches, unknown, split_score(criterion, branches, unknown))
        for members, branches in subsets
    ]


def first_subset(crosstab: Crosstab, tied: Iterable[ScoredSubset]) -> Offer:
    best = min(tied, key=lambda subset: subset.members())
    values = tuple(value for position in best.members() for value in crosstab.groups[position])
    test = Groups.two_way(crosstab.attribute, values)
    return Offer(test, best.branches, best.unknown, best.score)


def divisions(
    tallies: Branches, min_leaf: float, criterion: str = "gini", is_ordered: bool = False
) -> list[Subset]:
    """Return the admissible subsets that are worth trying, given each value's tally.

    >>> [members() for members, _ in divisions([[1, 0], [2, 2], [0, 1]], 1)]
    [[0], [0, 1], [0, 2]]
    """
    if is_ordered:
        found = _cuts_of(tallies, list(range(len(tallies))))
    elif len(tallies) <= EXHAUSTIVE_LIMIT:
        found = _every_subset(tallies)
    else:
        found = _cuts_of(tallies, _best_order(tallies, criterion))
    return [(members, both) for members, both in found if divides(both, min_leaf, criterion)]


def _every_subset(tallies: Branches) -> Iterator[Subset]:
    """Try them all. Bit i of a subset's number says whether value i is in it."""

    def members(subset: int) -> list[int]:
        return [value for value in range(len(tallies)) if subset >> value & 1]

    sums: list[Counts] = [[0.0] * len(tally) for tally in tallies[:1]]
    for tally in tallies:
        sums += [plus(counts, tally) for counts in sums]
    everything = len(sums) - 1
    for subset in range(1, everything, 2):
        yield partial(members, subset), (sums[subset], sums[everything - subset])


def _best_order(tallies: Branches, criterion: str) -> list[int]:
    """Order the values by their mean, or their share of the heaviest class.

    For a mean, and with two classes, the best of all subsets is among its cuts, unless
    `min_leaf` forbids it.
    """
    if criterion == VARIANCE:
        keys = [round(total / (weight or 1.0), 9) for weight, total in tallies]
    else:
        totals = [fsum(column) for column in zip(*tallies)]
        heaviest = totals.index(max(totals))
        keys = [round(tally[heaviest] / (fsum(tally) or 1.0), 12) for tally in tallies]
    return sorted(range(len(tallies)), key=keys.__getitem__)


def _cuts_of(tallies: Branches, order: list[int]) -> Iterator[Subset]:
    """Cut an order of the values, as one would cut numbers."""
    first = order.index(0) if order else 0

    def members(cut: int) -> list[int]:
        return sorted(order[: cut + 1] if first <= cut else order[cut + 1 :])

    for cut, both in enumerate(sides([tallies[value] for value in order])):
        yield partial(members, cut), both if first <= cut else both[::-1]
