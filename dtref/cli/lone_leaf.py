# SPDX-License-Identifier: MIT
"""Why a fit made no test, and what to try."""

from __future__ import annotations

from typing import Any

from ..accelerated.fitting import quick_grower
from ..data.table import Table
from ..learners.base import TreeLearner
from ..learners.c45.learner import C45
from ..learners.chaid import CHAID
from ..learners.chaid.reasons import consider_merging
from ..learners.reasons import reconsider
from ..learners.rows import Rows
from ..model.either import Model
from ..model.learner import Learner
from ..tables import show_name

_REASONS_SHOWN = 3


def why_no_test(model: Model, table: Table) -> str:
    """Say why a model answers the same for every row."""
    learner: Any = getattr(model.learner, "cart", model.learner)  # that of its members
    rows = learner.start(model.learner.usable(table), quick_grower())
    reason, advice = _reason_and_advice(rows, learner, model.learner)
    return f"{_name(model.learner)} made no test, because {reason}; {advice}"


def _name(learner: Learner) -> str:
    return "C4.5" if isinstance(learner, C45) else type(learner).__name__


def _reason_and_advice(rows: Rows, learner: TreeLearner, asked: Learner) -> tuple[str, str]:
    if rows.is_pure():
        return learner.why_no_search(rows).replace("its", "the"), "check --target"
    if learner.max_depth == 0:
        return "the maximum depth is 0", "raise --max-depth"
    if not any(_has_two_values(rows, name) for name in rows.table.cells_of):
        return "no column tells any two rows apart", "check --ignore, or add a column"
    if learner.is_too_light(rows):
        return f"the rows weigh less than min_split, {learner.min_split}", "lower --min-split"
    if isinstance(learner, CHAID):
        found = consider_merging(rows, learner)
        return found.reason, "lower --min-leaf" if found.winner else "try a higher --alpha-split"
    choice = reconsider(rows, learner)
    if choice.tied:
        return _why_undone(learner, asked)
    objections = [
        f"{show_name(each.attribute.name)}: {each.objection}"
        for each in choice.appraisals
        if each.objection
    ]
    details = f" ({'; '.join(objections[:_REASONS_SHOWN])})" if objections else ""
    reason = f"at the root {choice.reason}{details}"
    if isinstance(learner, C45):
        return reason, "try --min-leaf 1 --no-mdl, or --algorithm id3"
    return reason, "lower --min-gain" if "min_gain" in choice.reason else "lower --min-leaf"


def _has_two_values(rows: Rows, name: str) -> bool:
    cells = rows.table.cells_of[name]
    return len({cells[row] for row in rows.weights} - {None}) > 1


def _why_undone(learner: TreeLearner, asked: Learner) -> tuple[str, str]:
    """Say what became of the test that the root had."""
    if isinstance(learner, C45):
        return (
            "its tests were not expected to save any errors, and were pruned",
            "try --no-prune --no-collapse --min-leaf 1, or --algorithm id3",
        )
    if learner is asked:
        return "its tests were not worth their price, and were pruned", "try --alpha 0"
    return "no tree found one in what it had to learn", "try --algorithm cart"
