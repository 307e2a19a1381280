# SPDX-License-Identifier: MIT
"""Opening a node that is named by its conditions, which dtref's own tree need not have."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from ...core.conditions import Condition, OneOf
from ...core.draft import solve
from ...core.learner import Learner
from ...core.phrases import Phrases
from ...core.questions import Cuts, Groups, Test
from ...core.rows import Rows, Source
from ...core.table import REGRESSION, Table
from ...core.words import excerpt
from ...errors import OptionError
from ...induce import grow
from ...learners.catalogue import CLASSICS
from ...learners.regression import NumberRows
from .log import Notebook, Page


class _Portion(Rows):
    """Rows that are only divided, so that a part may be empty whatever the target."""

    def count(self) -> list[float]:
        return []


def open_given_node(table: Table, learner: Learner, text: str, depth: int) -> Notebook:
    """Send the rows through some tests, and let the learner carry on from there."""
    phrases = Phrases(table)
    conditions = phrases.conjunction(text) if isinstance(text, str) else None
    if not conditions:
        raise OptionError(
            f"a node is 'root', branch numbers such as 2.1, or conditions joined by AND, "
            f"not {excerpt(text)}; {phrases.advice(str(text))}"
        )
    if learner.algorithm not in CLASSICS:
        raise OptionError(f"a node of {learner.algorithm} is opened by branch numbers, such as 2.1")
    steps = [step for each in conditions for step in _tests_for(each)]
    notebook = Notebook(tuple(branch for _, branch in steps), depth, is_given=True)
    kind = NumberRows if table.task == REGRESSION else Rows
    start = learner.start(table)
    as_read = learner.root_rows(table, kind).table  # `start` may have moved the numbers
    rows: Rows = _Portion(Source(as_read, start.source.negligible), dict(start.weights))
    page = Page(notebook)
    for test, branch in steps:
        rows, page = rows.partition(test)[branch], page.below(test, branch)
    if kind is NumberRows and not rows.weights:
        raise OptionError(f"no rows reach {excerpt(text)}, so it has no mean")
    rows = kind(Source(start.table, start.source.negligible), rows.weights)
    rows.recorder, limit = page, learner.max_depth
    root = solve(grow(rows, learner, page.level if limit is None else min(page.level, limit)))
    if learner.algorithm == "c45":  # CART's pruning weighs a subtree against the whole tree
        learner.cut_back(root, rows, page, grow)
    return notebook


def _tests_for(condition: Condition) -> Iterator[tuple[Test, int]]:
    attribute = condition.attribute
    if isinstance(condition, OneOf):
        yield Groups.two_way(attribute, tuple(condition.values)), 0
        return
    for branch, bound in ((1, condition.above), (0, condition.at_most)):
        if abs(bound) != inf:
            yield Cuts(attribute, (bound,)), branch
