# SPDX-License-Identifier: MIT
"""Rows that inherit each attribute's sorted order from the nodes above them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import compress
from operator import itemgetter
from typing import Any
from weakref import WeakValueDictionary

from ..core.attribute import Attribute
from ..core.questions import Test
from ..core.rows import Rows, Source
from .dividing import by_branch

_RESORT_BELOW = 5  # a part under a fifth of an order sorts faster than it filters
_HANDFUL = 32  # and so do this many


def gather(rows: Sequence[Any]) -> Callable[[Any], Sequence[Any]]:
    """Return a function that picks these rows from a column."""
    return itemgetter(*rows) if len(rows) > 1 else lambda column: [column[row] for row in rows]


class TableOrders(dict[str, list[int]]):
    """The orders of all of a table's rows. Fits share them while any rows hold them."""

    cells: object  # held, so that no other table's cells can take their id


_TABLE_ORDERS: WeakValueDictionary[object, TableOrders] = WeakValueDictionary()


class SortedRows(Rows):
    """`plan` is whatever a subclass keeps for the whole fit."""

    def __init__(self, source: Source, weights: dict[int, float], plan: Any, whole: bool) -> None:
        self.plan = plan
        self.whole = whole  # the weights are the root's, and whole numbers, so sums are exact
        self._marks: bytearray | None = None
        self._orders: dict[str, list[int]] = {}  # of these rows, or of more
        self._own: set[str] = set()
        super().__init__(source, weights)

    def share_orders(self) -> SortedRows:
        """At the root, sort a table only once for all the rounds of boosting."""
        key = id(self.table.cells), *self.source.columns
        self._shared = _TABLE_ORDERS.setdefault(key, TableOrders())  # this keeps the entry alive
        self._shared.cells = self.table.cells
        if len(self.weights) == len(self.table):
            self._orders = self._shared
        return self

    def count(self) -> list[float]:
        if not self.whole:
            return super().count()
        labels, tally = self.table.labels, [0.0] * len(self.table.classes)
        for row, weight in self.weights.items():
            tally[labels[row]] += weight
        return tally

    def by_branch(self, test: Test) -> tuple[list[dict[int, float]], dict[int, float]]:
        return by_branch(test, self.source.columns[test.attribute.name], self.weights)

    def part(self, weights: dict[int, float], shared: bool) -> Rows:
        part = type(self)(self.source, weights, self.plan, self.whole and not shared)
        if len(weights) > _HANDFUL:
            part._orders.update(self._orders)
        return part

    def ordered(self, attribute: Attribute) -> list[int]:
        """Return the rows whose cell is known, from its lowest value to its highest."""
        name, order = attribute.name, self._orders.get(attribute.name)
        if order is None or len(order) > _RESORT_BELOW * len(self.weights):
            cells = self.source.columns[name]
            order = [row for row in self.weights if cells[row] is not None]
            order.sort(key=cells.__getitem__)
        elif name not in self._own and len(self.weights) < len(self.table.labels):
            order = list(compress(order, gather(order)(self._members())))
        self._orders[name] = order
        self._own.add(name)
        return order

    def _members(self) -> bytearray:
        """Mark these rows. Bytes are looked up faster than keys, being so compact."""
        if self._marks is None:
            self._marks = marks = bytearray(len(self.table))
            for row in self.weights:
                marks[row] = 1
        return self._marks
