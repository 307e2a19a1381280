# SPDX-License-Identifier: MIT
"""Rows that inherit each attribute's sorted order from the nodes above them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import compress
from operator import itemgetter
from typing import Any

from ..data.table import Table
from ..learners.rows import Rows
from ..model.groups import missing_branch
from ..rows import Weights
from ..tables import Attribute
from ..trees import Test
from .dividing import by_branch

_RESORT_BELOW = 5  # a part under a fifth of an order sorts faster than it filters
_HANDFUL = 32  # and so do this many


def gather(rows: Sequence[Any]) -> Callable[[Any], Sequence[Any]]:
    """Return a function that picks these rows from a column."""
    return itemgetter(*rows) if len(rows) > 1 else lambda column: [column[row] for row in rows]


class SortedRows(Rows):
    """`plan` is whatever a subclass keeps for the whole fit."""

    def __init__(
        self, table: Table, weights: Weights, negligible: float, plan: Any, whole: bool
    ) -> None:
        self.plan = plan
        self.whole = whole  # the weights are the root's, and whole numbers, so sums are exact
        self._marks: bytearray | None = None
        self.orders: dict[str, list[int]] = {}  # of these rows, or of more
        self._own: set[str] = set()
        self._parts_are_whole = whole
        super().__init__(table, weights, negligible)

    def count(self) -> list[float]:
        if not self.whole:
            return super().count()
        labels, tally = self.table.labels, [0.0] * len(self.table.classes)
        for row, weight in self.weights.items():
            tally[labels[row]] += weight
        return tally

    def by_branch(self, test: Test) -> tuple[list[Weights], Weights]:
        parts, unknown = by_branch(test, self.table.cells_of[test.attribute.name], self.weights)
        self._parts_are_whole = self.whole and (not unknown or missing_branch(test) is not None)
        return parts, unknown

    def part(self, weights: Weights) -> SortedRows:
        part = type(self)(self.table, weights, self.negligible, self.plan, self._parts_are_whole)
        if len(weights) > _HANDFUL:
            part.orders.update(self.orders)
        return part

    def ordered(self, attribute: Attribute) -> list[int]:
        """Return the rows whose cell is known, from its lowest value to its highest."""
        name, order = attribute.name, self.orders.get(attribute.name)
        if order is None or len(order) > _RESORT_BELOW * len(self.weights):
            cells = self.table.cells_of[name]
            order = [row for row in self.weights if cells[row] is not None]
            order.sort(key=cells.__getitem__)
        elif name not in self._own and len(self.weights) < len(self.table.labels):
            order = list(compress(order, gather(order)(self._members())))
        self.orders[name] = order
        self._own.add(name)
        return order

    def _members(self) -> bytearray:
        """Mark these rows. Bytes are looked up faster than keys, being so compact."""
        if self._marks is None:
            self._marks = marks = bytearray(len(self.table))
            for row in self.weights:
                marks[row] = 1
        return self._marks
