# SPDX-License-Identifier: MIT
"""The way in for a fit: the rows at the root, made quick."""

from __future__ import annotations

from ..learners.c45.learner import C45
from ..learners.cart.learner import CART
from ..learners.cart.regression import NumberRows
from ..learners.id3 import ID3
from ..learners.rows import Rows
from ..model.learner import Learner
from ..rows import least_weight
from .census import Index
from .for_c45 import Packed, RowsForC45
from .for_id3_and_cart import Plan, RowsForTheBest
from .for_numbers import NumberPlan, RowsForNumbers
from .scan import SAFE
from .sorted_rows import SortedRows


class Accelerator:
    """Serves one fit. The rounds of boosting have the same cells, and so share one sort."""

    def __init__(self) -> None:
        self._cells: object = None
        self._orders: dict[str, list[int]] = {}  # of all the rows that have those cells

    def quicken(self, rows: Rows, learner: Learner) -> Rows:
        """Return the same rows, made quick: but not for a subclass, which may choose otherwise."""
        weights, least = set(rows.weights.values()), least_weight(learner.min_leaf)
        if min(filter(None, weights), default=1) < 1 / SAFE:
            return rows
        whole = all(map(float.is_integer, weights))
        given = rows.table, rows.weights, rows.negligible
        if type(learner) is C45:
            return RowsForC45(*given, Packed(learner, rows.table), whole)
        if type(learner) is CART and isinstance(rows, NumberRows):
            scratch = NumberPlan(least, weights == {1.0}, [0.0] * len(rows.table))
            return self._sharing_orders(RowsForNumbers(*given, scratch, whole))
        if type(learner) is ID3 or type(learner) is CART:
            plan = Plan(learner, least, Index.of(rows, learner.impurity))
            return self._sharing_orders(RowsForTheBest(*given, plan, whole))
        return rows

    def _sharing_orders(self, root: SortedRows) -> SortedRows:
        if root.table.cells is not self._cells:
            self._cells, self._orders = root.table.cells, {}
        if len(root.weights) == len(root.table):
            root.orders = self._orders
        return root
