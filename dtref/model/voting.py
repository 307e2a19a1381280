# SPDX-License-Identifier: MIT
"""How the class weights at a node become a class and probabilities."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum

from ..measures import Counts, majority


@dataclass(frozen=True)
class Voting:
    """By default as in the kernel. C4.5 sets a margin, and may smooth."""

    margin: float = 0.0  # if set, a class must lead by more than this, and less is no weight
    laplace: bool = False  # whether probabilities count one more row of each class
    unseen_is_missing: bool = False  # whether an unseen value goes where a missing one does

    def is_empty(self, weights: Counts) -> bool:
        return fsum(weights) < self.margin or not any(weights)

    def majority(self, weights: Counts) -> int:
        """Return the heaviest class, the first of equals."""
        if self.margin:
            return scan_winner(weights, self.margin) or 0
        return majority(weights)


def scan_winner(scores: Iterable[float], margin: float, record: float = 0.0) -> int | None:
    """Return the position of the last score that beat the record by more than a margin.

    On a chain of near-ties this is not the first score within the margin of the highest.

    >>> scan_winner([1.0, 1.0000008, 1.0000016], 1e-6), scan_winner([0.0], 1e-6)
    (2, None)
    """
    winner = None
    for position, score in enumerate(scores):
        if score - record > margin:
            winner, record = position, score
    return winner
