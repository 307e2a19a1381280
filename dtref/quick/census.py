# SPDX-License-Identifier: MIT
"""Counting and bounding a node's tests where weights are whole: a weight of 3 is 3 rows.

A census bounds each attribute's score, so that hopeless ones need no search.
No subset of a nominal attribute's values beats a branch for each value. No cut inside a run of
one class beats both ends of the run, because the score is convex along it. Equal values and
minimum weights only remove cuts, so a bound may ignore them.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from math import inf, log2
from operator import add, sub

from ..learners.rows import Crosstab, Rows
from ..model.groups import singletons
from ..tables import NOMINAL, Attribute
from .scan import MARGIN, weighted_impurity
from .sorted_rows import SortedRows, gather

_MOST_CLASSES = 64
_MOST_VALUES = 32
_MOST_WEIGHT, _MOST_MEAN_WEIGHT = 15, 4  # of a row: each unit of weight takes time and memory
_MOST_PACKED_BYTES = 64 * 2**20
_BYTE = 255  # the most weight that can be added before a packed count overflows


class Index:
    """A table, packed once for all its censuses.

    Each row becomes one long integer, with a byte for each class, attribute and value. The
    bytes that describe the row hold its weight, so adding up rows fills every contingency table.
    """

    def __init__(self, root: Rows, criterion: str) -> None:
        table = root.table
        self.gini, self.classes = criterion == "gini", len(table.classes)
        self.terms = [n * n if self.gini else n * log2(n or 1) for n in range(int(root.total) + 1)]
        weights = [int(root.weights.get(row, 0)) for row in range(len(table))]
        self.is_unit, self.batch = max(weights) == 1, _BYTE // max(weights)
        spell = cache(lambda label, times: bytes([label or 0]) * times)
        self.spelt = list(map(spell, table.labels, weights))  # a row's class, once for each unit
        self.labels = bytes([label or 0 for label in table.labels])
        self.runs = re.compile("|".join(rf"\x{c:02x}+" for c in range(self.classes)).encode())
        self.spans: dict[str, slice] = {}
        flags: list[bytes] = []
        for attribute, cells in zip(table.attributes, table.cells):
            end = len(flags) + len(attribute.values)
            fits = end * self.classes * len(table) <= _MOST_PACKED_BYTES
            if fits and 0 < len(attribute.values) <= _MOST_VALUES:
                codes = bytes(gather(cells)({**attribute.positions, None: _BYTE}))
                if _BYTE not in codes:
                    self.spans[attribute.name] = slice(len(flags), end)
                    for code in range(len(attribute.values)):
                        flags.append(codes.translate(bytes(code) + b"\1" + bytes(_BYTE - code)))
        width = self.width = len(flags)
        matrix = bytearray(width * len(table))
        for position, column in enumerate(flags):
            matrix[position::width] = column
        self.packed = [
            weights[row] * int.from_bytes(matrix[row * width : (row + 1) * width], "little")
            << 8 * width * label
            for row, label in enumerate(self.labels if width else b"")
        ]

    @classmethod
    def of(cls, root: Rows, criterion: str) -> Index | None:
        """Return an index, if a census applies to this table."""
        is_light = set(root.weights.values()).issubset(range(1, _MOST_WEIGHT + 1))
        is_light = is_light and root.total <= _MOST_MEAN_WEIGHT * len(root.weights)
        return cls(root, criterion) if is_light and len(root.tally) <= _MOST_CLASSES else None

    def count(self, rows: Sequence[int]) -> list[Sequence[int]]:
        """Return, for each class, the weight of the rows with each attribute's each value."""
        packed, size = gather(rows)(self.packed), self.width * self.classes
        sums = [
            sum(packed[start : start + self.batch]).to_bytes(size, "little")
            for start in range(0, len(rows), self.batch)
        ]
        counts: Sequence[int] = sums[0] if len(sums) == 1 else list(map(sum, zip(*sums)))
        return [counts[start : start + self.width] for start in range(0, size, self.width)]

    def impurities(self, by_class: Sequence[Sequence[int]]) -> Iterator[float]:
        """Yield weight * impurity of each column of counts."""
        term = self.terms.__getitem__
        sizes, sums = iter(by_class[0]), map(term, by_class[0])
        for counts in by_class[1:]:
            sizes, sums = map(add, sizes, counts), map(add, sums, map(term, counts))
        if self.gini:
            return (size - squares / (size or 1) for size, squares in zip(sizes, sums))
        return map(sub, map(term, sizes), sums)


class Census:
    """One node's packed counts, and the best boundaries between its runs of one class."""

    def __init__(self, rows: SortedRows, index: Index) -> None:
        self._rows, self._index = rows, index
        criterion = "gini" if index.gini else "gain"
        self.impurity = weighted_impurity([rows.tally], criterion) / rows.total
        self._counts = index.count(list(rows.weights)) if index.width else []
        self._boundaries: dict[str, tuple[bytes, list[int]]] = {}

    def bounds(self, attributes: Sequence[Attribute]) -> Iterator[float]:
        """Yield for each attribute a score that none of its tests can beat."""
        index, rows = self._index, self._rows
        present = [counts for counts, weight in zip(self._counts, rows.tally) if weight]
        running = list(accumulate(index.impurities(present), initial=0.0)) if present else []
        for attribute in attributes:
            span = index.spans.get(attribute.name)
            if span:
                yield self.impurity - (running[span.stop] - running[span.start]) / rows.total
            else:
                yield inf if attribute.type == NOMINAL else self._best_boundary(attribute)

    def crosstab(self, attribute: Attribute, least: float) -> Crosstab | None:
        """Return a crosstab in which a test reaches the attribute's bound, if one is at hand."""
        span, size = self._index.spans.get(attribute.name), len(self._rows.weights)
        if span is None:
            return None if attribute.type == NOMINAL else self._between_runs(attribute, least)
        groups, tallies = [], []
        for group, counts in zip(singletons(attribute), zip(*[c[span] for c in self._counts])):
            if any(counts):
                groups.append(group)
                tallies.append(list(map(float, counts)))
        return Crosstab(attribute, groups, tallies, 0.0, size)

    def _between_runs(self, attribute: Attribute, least: float) -> Crosstab | None:
        """Keep the best boundaries between runs, if they are all admissible cuts."""
        labels, cuts = self._boundaries[attribute.name]
        order, cells = self._rows.ordered(attribute), self._rows.table.cells_of[attribute.name]
        if not cuts or min(cuts[0], len(labels) - cuts[-1]) < least:
            return None
        places = cuts  # how many rows lie below each cut, which is given as a weight
        if len(labels) > len(order):
            below = list(accumulate(gather(order)(self._rows.weights), initial=0.0))
            places = [bisect_left(below, cut) for cut in cuts]
        if any(cells[order[place - 1]] == cells[order[place]] for place in places):
            return None
        ends = zip([0, *places], [*places, len(order)])
        groups = [(cells[order[start]], cells[order[end - 1]]) for start, end in ends]
        tallies = [
            [float(labels.count(label, start, end)) for label in range(self._index.classes)]
            for start, end in zip([0, *cuts], [*cuts, len(labels)])
        ]
        return Crosstab(attribute, groups, tallies, self._rows.total - len(labels), len(order))

    def _best_boundary(self, attribute: Attribute) -> float:
        """Score each cut between two runs of a class. Note the best, and return their score."""
        index, order = self._index, self._rows.ordered(attribute)
        pick, terms, gini = gather(order), index.terms, index.gini
        labels = bytes(pick(index.labels)) if index.is_unit else b"".join(pick(index.spelt))
        below, above = [0] * index.classes, list(map(labels.count, range(index.classes)))
        size_below, size_above = 0, len(labels)
        sum_below, sum_above = 0.0, sum(map(terms.__getitem__, above))
        before = (
            size_above - sum_above / (size_above or 1) if gini else terms[size_above] - sum_above
        )
        slack = MARGIN * self._rows.total
        lowest, worth_noting, noted = before, before + slack, []
        for run in index.runs.findall(labels)[:-1]:
            label, length = run[0], len(run)
            old_below, old_above = below[label], above[label]
            below[label] = new_below = old_below + length
            above[label] = new_above = old_above - length
            sum_below += terms[new_below] - terms[old_below]
            sum_above += terms[new_above] - terms[old_above]
            size_below += length
            size_above -= length
            if gini:
                after = len(labels) - sum_below / size_below - sum_above / size_above
            else:
                after = terms[size_below] - sum_below + terms[size_above] - sum_above
            if after < worth_noting:
                noted.append((size_below, after))
                if after < lowest:
                    lowest, worth_noting = after, after + slack
        cuts = [cut for cut, after in noted if after < worth_noting < before]
        self._boundaries[attribute.name] = labels, cuts
        return (before - lowest) / self._rows.total
