# SPDX-License-Identifier: MIT
"""A two-way test's score, whether the tallies are of classes or of a number."""

from __future__ import annotations

from math import fsum

from ... import measures
from ...measures import Branches
from ...model.ties import VARIANCE
from ...rows import is_admissible


def variance_gain(branches: Branches, unknown: float = 0) -> float:
    """Return the fall in variance at a two-way test. Each branch is [weight, sum of its values].

        variance_gain = known share * (variance before the split - their average after it)
                      = known share * p * (1 - p) * (first mean - second mean) ** 2

    Here p is the first branch's share. The second form needs no squares of the values.

    >>> variance_gain([[4, 14], [4, 26]])  # 2 4 4 4 against 5 5 7 9: 4 - (0.75 + 2.75) / 2
    2.25
    """
    (left, left_sum), (right, right_sum) = branches
    gap = left_sum / left - right_sum / right
    return left / (left + right + unknown) * gap * right / (left + right) * gap


def split_score(criterion: str, branches: Branches, unknown: float) -> float:
    """Return the measure that a criterion names."""
    if criterion == VARIANCE:
        return variance_gain(branches, unknown)
    return measures.score(criterion, branches, unknown)


def branch_weights(branches: Branches, criterion: str) -> list[float]:
    """Return the weight of each branch."""
    return [tally[0] if criterion == VARIANCE else fsum(tally) for tally in branches]


def divides(branches: Branches, min_leaf: float, criterion: str) -> bool:
    """Tell whether both branches weigh `min_leaf` or more."""
    return is_admissible(branch_weights(branches, criterion), min_leaf)
