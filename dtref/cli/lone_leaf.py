# SPDX-License-Identifier: MIT
"""Why a fit made no test, and what to try."""

from __future__ import annotations

from dataclasses import replace

from ..accelerated.fitting import quick_grower
from ..data.table import Table
from ..learners.base import EnsembleLearner, TreeLearner
from ..learners.c45.learner import C45
from ..learners.chaid import CHAID
from ..learners.chaid.reasons import consider_merging
from ..learners.reasons import reconsider
from ..learners.rows import Rows
from ..model.either import Model
from ..model.learner import Learner
from ..tables import show_name

_REASONS_SHOWN = 3
_BY_SIDES = "--algorithm cart --missing side"


def why_no_test(model: Model, table: Table) -> str:
    """Say why a model answers the same for every row."""
    learner = model.learner.cart if isinstance(model.learner, EnsembleLearner) else model.learner
    assert isinstance(learner, TreeLearner)
    rows = learner.start(model.learner.usable(table), quick_grower())
    found = _why_no_search(rows, learner)
    reason, advice = found or _why_none_was_kept(rows, learner, model.learner)
    return f"{model.learner.title} made no test, because {reason}; {advice}"


def _why_no_search(rows: Rows, learner: TreeLearner) -> tuple[str, str] | None:
    if rows.is_pure() and 0 in rows.table.costs:
        return "only one class has a cost above 0", "check --class-weight"
    if rows.is_pure():
        kind = "class" if rows.table.classes else "number"
        return f"all the rows have one {kind}", "check --target"
    if learner.max_depth == 0:
        return "the maximum depth is 0", "raise --max-depth"
    if getattr(learner, "max_leaves", None) == 1:
        return "it may have only one leaf", "raise --max-leaves"
    columns = [set(map(cells.__getitem__, rows.weights)) for cells in rows.table.cells]
    if all(len(cells) == 1 for cells in columns):
        return "no column tells any two rows apart", "check --ignore, or add a column"
    if learner.missing == "fractional" and all(len(cells - {None}) < 2 for cells in columns):
        return "the rows differ only in which cells are missing", "try " + _BY_SIDES
    return None


def _why_none_was_kept(rows: Rows, learner: TreeLearner, asked: Learner) -> tuple[str, str]:
    if learner.is_too_light(rows):
        return f"the rows weigh less than min_split, {learner.min_split}", "lower --min-split"
    if isinstance(learner, CHAID):
        found = consider_merging(rows, learner)
        return found.reason, "lower --min-leaf" if found.winner else "try a higher --alpha-split"
    choice = reconsider(rows, learner)
    if choice.tied:
        return _why_undone(rows, learner, asked)
    objections = [
        f"{show_name(each.attribute.name)}: {each.objection}"
        for each in choice.appraisals
        if each.objection
    ]
    details = f" ({'; '.join(objections[:_REASONS_SHOWN])})" if objections else ""
    reason = f"at the root {choice.reason}{details}"
    if isinstance(learner, C45):
        return reason, _way_to_a_test(rows.table, learner)
    has_offer = any(each.offer for each in choice.appraisals)
    return reason, "lower --min-gain" if has_offer else "lower --min-leaf"


def _why_undone(rows: Rows, learner: TreeLearner, asked: Learner) -> tuple[str, str]:
    """Say what became of the test that the root had."""
    if isinstance(learner, C45):
        reason = "its tests were not expected to save any errors, and were pruned"
        return reason, _laxer(learner, ["prune", "collapse"])
    if learner is asked:
        return "its tests were not worth their price, and were pruned", "try --alpha 0"
    if asked.draws and rows.table.costs:
        return "the costs left one class in every bag", "bring those of --class-weight closer"
    return "no tree found one in what it had to learn", "try --algorithm cart"


def _way_to_a_test(table: Table, learner: C45) -> str:
    """Advise only flags under which the root has a test."""

    def has_a_test(other: C45) -> bool:
        return other.choose(other.start(table, quick_grower())) is not None

    if learner.j48 and has_a_test(replace(learner, j48=False)):
        return "drop --j48"
    if has_a_test(replace(learner, mdl=False, min_leaf=min(learner.min_leaf, 1))):
        return _laxer(learner, ["mdl"])
    return "try --algorithm id3"


def _laxer(learner: C45, switches: list[str]) -> str:
    """Advise the flags that would let C4.5 grow more, of those that are not yet given."""
    flags = [f"--no-{name}" for name in switches if getattr(learner, name)]
    if learner.min_leaf > 1:
        flags.append("--min-leaf 1")
    return "try " + ", or ".join(filter(None, [" ".join(flags), "--algorithm id3"]))
