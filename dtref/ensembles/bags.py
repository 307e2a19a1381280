# SPDX-License-Identifier: MIT
"""A forest's bags: as many picks as there are rows, each in proportion to the rows' weights.

A row whose weight is a count stands for that many *copies*, which are picked, or left out, each by
itself. A class's cost makes its rows likelier to be picked, but adds no picks.

>>> from ..base.random_stream import split_mix
>>> urn = Urn.of(Table.from_rows([[1, "a"], [2, "b"]], ["x", "y"], weights=[90, 10]))
>>> bag, left_out = urn.bag(split_mix(0))
>>> sum(bag.weights), bag.weights[0] > 80, 30 < len(left_out) < 45
(100.0, True, True)
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, islice
from math import exp, fsum, log1p

from ..base.random_stream import apportioned, fraction
from ..data.counts import merged, most_taken_singly, row_counts
from ..data.table import Table

_FOLLOWED = 8  # copies of a row, if there are too many to follow them all


@dataclass(frozen=True)
class Urn:
    """What the bags are picked from. Its copies are numbered in the order of their rows."""

    table: Table
    counts: Sequence[int]  # of the copies of each row
    is_picked_singly: bool
    rows: Sequence[int]  # the row of each copy that is followed
    sizes: Sequence[int]  # how many copies each of those answers for

    @classmethod
    def of(cls, table: Table) -> Urn:
        """Fill an urn from a table in canonical order."""
        most, table = most_taken_singly(len(table)), merged(table)
        counts = row_counts(table.weights)
        is_picked_singly = sum(counts) <= most
        rows, sizes = [], []
        for row, count in enumerate(counts):
            followed = count if is_picked_singly else min(count, _FOLLOWED)
            rows += [row] * followed
            sizes += [(count + copy) // followed for copy in range(followed)]
        return cls(table, counts, is_picked_singly, rows, sizes)

    def bag(self, stream: Iterator[int]) -> tuple[Table, list[int]]:
        """Return the table with the weights of one bag, and the copies that were left out."""
        times, left_out = self._singly(stream) if self.is_picked_singly else self._at_once(stream)
        pick = self._pick_weight
        weights = tuple([pick * each for each in times])
        return replace(self.table, weights=weights, costs=()), left_out

    def weight(self, copy: int) -> float:
        """Return the weight that a copy answers for, without its class's cost."""
        row = self.rows[copy]
        return self.table.weights[row] / self.counts[row] * self.sizes[copy]

    def _singly(self, stream: Iterator[int]) -> tuple[list[int], list[int]]:
        copies, ends = len(self.rows), self._ends
        draws = islice(stream, copies)
        if ends is None:
            picked = [draw % copies for draw in draws]
        else:
            picked = [
                bisect_right(ends, fraction(draw) * ends[-1], 0, copies - 1) for draw in draws
            ]
        times = [0] * len(self.table)
        for copy in picked:
            times[self.rows[copy]] += 1
        return times, sorted(set(range(copies)).difference(picked))

    def _at_once(self, stream: Iterator[int]) -> tuple[list[int], list[int]]:
        """Draw how often each row is picked, and then whether those picks missed a given copy."""
        times = apportioned(sum(self.counts), self.table.fitting_weights(), stream)
        left_out = [
            copy
            for copy, row in enumerate(self.rows)
            if fraction(next(stream)) < _chance_to_be_missed(self.counts[row], times[row])
        ]
        return times, left_out

    @cached_property
    def _ends(self) -> list[float] | None:
        """The running total of the copies' weights, with their costs; None if all are equal."""
        table = self.table
        costs = [table.costs[label] if table.costs else 1.0 for label in table.labels]
        weights = [self.weight(copy) * costs[row] for copy, row in enumerate(self.rows)]
        return None if min(weights) == max(weights) else list(accumulate(weights))

    @cached_property
    def _pick_weight(self) -> float:
        """The mean weight of a copy, so that a bag weighs what the table does without costs."""
        return fsum(self.table.weights) / sum(self.counts)


def _chance_to_be_missed(copies: int, picks: int) -> float:
    """Return (1 - 1 / copies) ** picks."""
    return exp(picks * log1p(-1 / copies)) if copies > 1 else float(not picks)
