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
from ...learners.cart.sides import with_side
from ...learners.grower import Grower
from ...learners.rows import Rows
from ...model.conditions import sided
from ...model.groups import OR_MISSING, Groups, subset_of
from ...model.learner import Learner
from ...model.phrases import Phrases, unwrapped
from ...rules import Condition, Interval, OneOf
from ...tables import NOMINAL, Attribute
from ...trees import Cuts, Test
from .by_learner import working_for
from .log import FitLog, Watcher


class _Portion(Rows):
    """Rows that are only divided, so that a part may be empty whatever the target."""

    def count(self) -> list[float]:
        return []


class _SidedPhrases(Phrases):
    """Also reads "x <= 5 or missing", "x is missing" and "x is known"."""

    def condition(self, text: str) -> Condition | None:
        if plain := super().condition(text):
            return plain
        for form in (text.strip(), unwrapped(text)):
            if form.endswith(OR_MISSING) and (known := self.condition(form[: -len(OR_MISSING)])):
                return sided(known, True)
            name, _, state = form.rpartition(" is ")
            if state in ("missing", "known") and (attribute := self.attribute(name)):
                return _being(attribute, state == "missing")
        return None


def _being(attribute: Attribute, missing: bool) -> Condition:
    if attribute.type == NOMINAL:
        return sided(OneOf(attribute, frozenset(() if missing else attribute.values)), missing)
    return sided(Interval(attribute, inf if missing else -inf), missing)


def open_given_node(table: Table, learner: Learner, text: str, depth: int) -> FitLog:
    """Send the rows through some tests, and let the learner carry on from there."""
    is_sided = learner.missing == "side"
    phrases = _SidedPhrases(table) if is_sided else Phrases(table)
    conditions = phrases.conjunction(text) if isinstance(text, str) else None
    if not conditions:
        raise OptionError(
            f"a node is 'root', branch numbers such as 2.1, or conditions joined by AND, "
            f"not {excerpt(text)}; {phrases.advice(str(text))}"
        )
    if not isinstance(learner, TreeLearner) or not working_for(learner, True).opens_given_nodes:
        raise OptionError(f"a node of {learner.algorithm} is opened by branch numbers, such as 2.1")
    tests_for = _sided_tests_for if is_sided else _tests_for
    steps = [step for each in conditions for step in tests_for(each)]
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


def _sided_tests_for(condition: Condition) -> Iterator[tuple[Test, int]]:
    attribute = condition.attribute
    steps = [step for step in _tests_for(condition) if subset_of(step[0]) != ()]
    for test, branch in steps:
        yield with_side(test, branch if condition.missing else 1 - branch), branch
    if not steps and attribute.type == NOMINAL:
        yield with_side(Groups.two_way(attribute, attribute.values), 1), 1
    elif not steps:
        yield with_side(Cuts(attribute, ()), 1), int(condition.missing)
