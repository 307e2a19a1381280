# SPDX-License-Identifier: MIT
"""Fast counting. It finds where the plain formulas are worth applying, and no more.

It works with an impurity times its weight, which one more row changes in a single term:

    weight * entropy = n log2 n - sum(c log2 c)        weight * gini = n - sum(c * c) / n
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from math import fsum, log2
from operator import neg

from ..learners.rows import Crosstab
from ..measures import Branches
from ..tables import Attribute
from .sorted_rows import SortedRows, gather

MARGIN = 1e-7  # far above the rounding error of these sums, and above the tolerance for ties
SAFE = 1e100  # products of numbers within this factor of 1 neither overflow nor underflow


def weighted_impurity(branches: Branches, criterion: str, tiny: float = 0.0) -> float:
    """Return weight * impurity, summed over the branches. Logarithms skip `tiny` counts."""
    total = 0.0
    for counts in branches:
        size = fsum(counts)
        if size > tiny and criterion == "gini":
            total += size - fsum([count * count for count in counts]) / size
        elif size > tiny:
            total += size * log2(size) - fsum([c * log2(c) for c in counts if c > tiny])
    return total


def fall(branches: Branches, unknown: float, criterion: str, tiny: float = 0.0) -> float:
    """Return the gain, or the Gini gain."""
    before = [fsum(column) for column in zip(*branches)]
    saved = weighted_impurity([before], criterion, tiny) - weighted_impurity(
        branches, criterion, tiny
    )
    return saved / (fsum(before) + unknown)


def spread(branches: Branches, unknown: float, tiny: float = 0.0) -> float:
    """Return the split information."""
    parts = [*map(fsum, branches), unknown]
    return weighted_impurity([parts], "gain", tiny) / fsum(parts)


def _running_impurity(
    labels: Iterable[int], weights: Iterable[float], classes: int, criterion: str, tiny: float
) -> list[float]:
    """Return weight * impurity of the first 0, 1, 2 ... rows. Logarithms skip `tiny` counts."""
    counts, terms = [0.0] * classes, [0.0] * classes
    size = total = 0.0
    running = [0.0]
    if criterion == "gini":
        for label, weight in zip(labels, weights):
            count = counts[label]
            counts[label] = count + weight
            total += (count + count + weight) * weight
            size += weight
            running.append(size - total / size if size else 0.0)
        return running
    for label, weight in zip(labels, weights):
        counts[label] = count = counts[label] + weight
        term = count * log2(count) if count > tiny else 0.0
        total += term - terms[label]
        terms[label] = term
        size += weight
        running.append(size * log2(size) - total if size > tiny else 0.0)
    return running


class Scan:
    """A node's known rows in the order of one attribute. Cut k has the first k below it."""

    def __init__(self, rows: SortedRows, attribute: Attribute, labels: Sequence[int]) -> None:
        self._attribute, self._cells = attribute, rows.table.cells_of[attribute.name]
        self._order = order = rows.ordered(attribute)
        self._pick = pick = gather(order)
        self.labels: Sequence[int] = pick(labels)
        self.weights: Sequence[float] = pick(rows.weights)
        self.classes, self._total = len(rows.tally), rows.total
        self.known = fsum(self.weights)
        self.unknown = rows.total - self.known if len(order) < len(rows.weights) else 0.0
        if abs(self.unknown) < MARGIN * rows.total and len(order) < len(rows.weights):
            self.unknown = fsum([*rows.weights.values(), *map(neg, self.weights)])  # no rounding
        self.cuts: list[int] = []
        self.free: set[int] = set()  # the cuts for which C4.5 makes no charge
        self.scores: list[float] = []

    @cached_property
    def values(self) -> Sequence[float]:
        return self._pick(self._cells)

    def admit(self, least: float, cells: Sequence[float], gap: float = 0) -> None:
        """Find the cuts with `least` weight on each side, between cells over `gap` apart."""
        first, values = _rows_to_reach(self.weights, least), self._pick(cells)
        last = len(values) - _rows_to_reach(reversed(self.weights), least)
        places = zip(range(first, last + 1), values[first - 1 :], values[first:])
        self.cuts = [cut for cut, low, high in places if low + gap < high]

    def score(self, criterion: str, tiny: float = 0.0) -> None:
        """Find each cut's fall in impurity, times the known share."""
        if self.cuts:
            labels, weights, how = self.labels, self.weights, (self.classes, criterion, tiny)
            below = _running_impurity(labels, weights, *how)
            above = _running_impurity(reversed(labels), reversed(weights), *how)[::-1]
            before, total = above[0], self._total
            self.scores = [(before - below[cut] - above[cut]) / total for cut in self.cuts]

    def near_best(self) -> list[int]:
        """Return the cuts that the plain formula might rank first."""
        floor = max(self.scores, default=0.0) - MARGIN
        return [cut for cut, score in zip(self.cuts, self.scores) if score >= floor]

    def crosstab(self, cuts: Sequence[int]) -> Crosstab:
        """Return the crosstab in which only these cuts are left. They must rise."""
        rows, cells, order = zip(self.labels, self.weights), self._cells, self._order
        groups, tallies = [], []
        for start, end in zip([0, *cuts], [*cuts, len(order)] if order else []):
            tally = [0.0] * self.classes
            for label, weight in islice(rows, end - start):
                tally[label] += weight
            groups.append((cells[order[start]], cells[order[end - 1]]))
            tallies.append(tally)
        merged = len(self.cuts) - len(cuts) - len(self.free.difference(cuts))
        return Crosstab(self._attribute, groups, tallies, self.unknown, len(order), merged)


def _rows_to_reach(weights: Iterable[float], least: float) -> int:
    """Count the rows, one at least, that it takes to gather some weight."""
    rows, gathered = 1, 0.0
    for weight in weights:
        gathered += weight
        if gathered >= least:
            break
        rows += 1
    return rows
