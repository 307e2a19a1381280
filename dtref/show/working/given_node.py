# SPDX-License-Identifier: MIT
"""Opening a node that is named by its conditions, which dtref's own tree need not have."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from ...accelerated.fitting import quick_grower
from ...data.table import REGRESSION, Table
from ...errors import OptionError, excerpt
from ...learners.base import TreeLearner
from ...learners.cart.regression import NumberRows
from ...learners.grower import Grower
from ...learners.rows import Rows
from ...model.groups import Groups
from ...model.learner import Learner
from ...model.phrases import Phrases
from ...rules import Condition, OneOf
from ...trees import Cuts, Test
from .by_learner import working_for
from .log import FitLog, Watcher


class _Portion(Rows):
    """Rows that are only divided, so that a part may be empty whatever the target."""

    def count(self) -> list[float]:
        return []


def open_given_node(table: Table, learner: Learner, text: str, depth: int) -> FitLog:
    """Send the rows through some tests, and let the learner carry on from there."""
    phrases = Phrases(table)
    conditions = phrases.conjunction(text) if isinstance(text, str) else None
    if not conditions:
        raise OptionError(
            f"a node is 'root', branch numbers such as 2.1, or conditions joined by AND, "
            f"not {excerpt(text)}; {phrases.advice(str(text))}"
        )
    if not isinstance(learner, TreeLearner) or not working_for(learner, True).opens_given_nodes:
        raise OptionError(f"a node of {learner.algorithm} is opened by branch numbers, such as 2.1")
    steps = [step for each in conditions for step in _tests_for(each)]
    log = FitLog(tuple(branch for _, branch in steps), depth, is_given=True)
    kind = NumberRows if table.task == REGRESSION else Rows
    start = learner.start(table, quick_grower())
    as_read = learner.usable(table)  # `start` may have moved the numbers
    rows: Rows = _Portion(as_read, dict(start.weights), start.negligible)
    watcher = Watcher(log)
    for test, branch in steps:
        rows, watcher = rows.divide(test)[branch], watcher.below(test, branch)
    if kind is NumberRows and not rows.weights:
        raise OptionError(f"no rows reach {excerpt(text)}, so it has no mean")
    rows = kind(start.table, rows.weights, start.negligible)
    rows.depth, grower = len(steps), Grower(watcher)
    root = grower.grow(rows, learner.choose)
    if working_for(learner, True).prunes_given_nodes:
        learner.cut_back(root, rows, grower)
    return log


def _tests_for(condition: Condition) -> Iterator[tuple[Test, int]]:
    attribute = condition.attribute
    if isinstance(condition, OneOf):
        yield Groups.two_way(attribute, tuple(condition.values)), 0
        return
    for branch, bound in ((1, condition.above), (0, condition.at_most)):
        if abs(bound) != inf:
            yield Cuts(attribute, (bound,)), branch
