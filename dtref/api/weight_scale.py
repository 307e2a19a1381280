# SPDX-License-Identifier: MIT
"""A learner takes a weight of 1 for one row. So shares, such as 0.025, must be scaled up first."""

from __future__ import annotations

from dataclasses import replace
from math import fsum

from ..accelerated.fitting import quick_grower
from ..base.words import counted
from ..data.counts import averaging_one
from ..data.table import Table
from ..learners.c45.learner import C45
from ..model.learner import Learner
from ..tables import show_number, show_weight

_LIGHT = 0.25  # rows that average less have lost most of their say


def scaled_up(table: Table, learner: Learner) -> tuple[Table, list[str]]:
    """Scale weights and costs that are so small as to stop the learner. Say what was done.

    >>> import dtref
    >>> shares = dtref.Table.from_rows([[1, "a"], [2, "b"]], ["x", "y"], weights=[0.25, 0.75])
    >>> scaled_up(shares, dtref.CART())[0].weights
    (0.5, 1.5)
    """
    notes = []
    if _is_too_light(replace(table, costs=()), learner):
        rows = counted(len(table) - table.weights.count(0), "row")
        notes.append(
            f"the weights of {rows} add up to only {show_weight(fsum(table.weights))}, and a "
            "weight of 1 is taken for one row, so they were scaled to average 1"
        )
        table = averaging_one(table)
    if table.costs and _is_too_light(table, learner):
        factor = 1 / min(filter(None, table.costs))
        if factor > 1:
            notes.append(
                "a class weight of 1 is taken for one row, and these are much less, so they "
                f"were multiplied by {show_number(factor)}"
            )
            table = replace(table, costs=tuple(cost * factor for cost in table.costs))
    return table, notes


def _is_too_light(table: Table, learner: Learner) -> bool:
    """Tell whether the scale of the weights, and not the data, would keep the tree small."""
    weights = [weight for weight in table.fitting_weights() if weight]
    total, rows = fsum(weights), len(weights)
    if total >= rows or getattr(learner, "j48", False):
        return False
    if total < 2 * learner.min_leaf <= rows:
        return True
    if isinstance(learner, C45):  # it also charges its tests, and prunes, by weight
        return total < _LIGHT * rows or _stalls(table, learner)
    return total < _LIGHT * rows and learner.min_leaf >= 1


def _stalls(table: Table, learner: C45) -> bool:
    """Tell whether the root finds no test, but would if the weights averaged 1."""

    def has_test(weighted: Table) -> bool:
        return learner.choose(learner.start(weighted, quick_grower())) is not None

    plain = replace(table, weights=tuple(table.fitting_weights()), costs=())
    return not has_test(plain) and has_test(averaging_one(plain))
