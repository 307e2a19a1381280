# SPDX-License-Identifier: MIT
"""Rows that inherit each attribute's sorted order from the nodes above them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from math import inf
from operator import itemgetter
from typing import Any

from ..data.table import Table
from ..learners.cart.sides import SidedTable, StandIn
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
        if attribute.name not in self._own:
            self.orders[attribute.name] = self._order(attribute)
            self._own.add(attribute.name)
        return self.orders[attribute.name]

    def _order(self, attribute: Attribute) -> list[int]:
        cells, order = self.table.cells_of[attribute.name], self.orders.get(attribute.name)
        if order is not None and len(self.weights) == len(self.table.labels):
            return order
        if isinstance(attribute, StandIn) and attribute.filling == -inf:
            return self._with_the_missing_first(attribute)
        if order is not None and len(order) <= _RESORT_BELOW * len(self.weights):
            return list(compress(order, gather(order)(self._members())))
        known: Iterable[int] = self.weights
        if not isinstance(self.table, SidedTable) or attribute.name in self.table.stand_ins:
            known = [row for row in known if cells[row] is not None]
        return sorted(known, key=cells.__getitem__)

    def _with_the_missing_first(self, stand_in: StandIn) -> list[int]:
        """Take the order that has them last, and move them to the front."""
        assert isinstance(self.table, SidedTable)
        (last, cells), _ = self.table.stand_ins[stand_in.original.name]
        order = self.ordered(last)
        known = len(order)
        while known and cells[order[known - 1]] == inf:
            known -= 1
        return order[known:] + order[:known]

    def _members(self) -> bytearray:
        """Mark these rows. Bytes are looked up faster than keys, being so compact."""
        if self._marks is None:
            self._marks = marks = bytearray(len(self.table))
            for row in self.weights:
                marks[row] = 1
        return self._marks
