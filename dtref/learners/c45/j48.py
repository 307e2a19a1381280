# SPDX-License-Identifier: MIT
"""J48's cut-offs, applied around the formulas of `measures`. They decide some of its trees."""

from __future__ import annotations

from math import fsum, log2

from ... import measures
from ...measures import Branches, Counts
from ...model.voting import Voting

EPSILON = 1e-6  # numbers closer than this are equal
_VOTING = Voting(EPSILON)


def exceeds(first: float, second: float) -> bool:
    return first - second > EPSILON


def at_least(first: float, second: float) -> bool:
    return second - first < EPSILON


def is_zero(number: float) -> bool:
    return abs(number) < EPSILON


def training_errors(weights: Counts) -> float:
    """Return the weight that a leaf with these class weights gets wrong."""
    return fsum(weights) - weights[_VOTING.majority(weights)]


class Scoring:
    """Gain and gain ratio, as J48 rounds them (rule C3).

    >>> [Scoring().gain([[1, 1], [1, more]], 0) > 0 for more in (1.01, 1.001)]
    [True, False]
    """

    def gain(self, branches: Branches, unknown: float) -> float:
        """Return the gain: exactly 0 if the known rows together save under `EPSILON` bits."""
        gain = self.unrounded_gain(branches, unknown)
        return 0.0 if is_zero(gain * fsum(map(fsum, branches))) else gain

    def ratio(self, charged_gain: float, branches: Branches, unknown: float) -> float:
        """Divide a gain by the split information: 0 if that is under `EPSILON` bits in all."""
        known, divisor = fsum(map(fsum, branches)), self.split_info(branches, unknown)
        is_split = exceeds(known, 0) and not is_zero(divisor * (known + unknown))
        return charged_gain / divisor if is_split else 0.0

    def unrounded_gain(self, branches: Branches, unknown: float) -> float:
        before = [fsum(column) for column in zip(*branches)]
        overlooked = _overlooked(before) - fsum(map(_overlooked, branches))
        return measures.gain(branches, unknown) - overlooked / (fsum(before) + unknown)

    def split_info(self, branches: Branches, unknown: float) -> float:
        parts = [*map(fsum, branches), unknown]
        return measures.split_info(branches, unknown) - _overlooked(parts) / fsum(parts)


def _overlooked(counts: Counts) -> float:
    """Return the part of total * entropy that J48 misses, as it skips terms below `EPSILON`.

    total * entropy = total * log2(total) - sum(count * log2(count))
    """
    tiny = [count for count in counts if 0 < count < EPSILON]
    if not tiny:
        return 0.0
    total = fsum(counts)
    return (total * log2(total) if total < EPSILON else 0) - fsum(c * log2(c) for c in tiny)
