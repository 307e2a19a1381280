# SPDX-License-Identifier: MIT
"""The worked solution of any table, by any learner."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args

from ..accelerated.fitting import quick_grower
from ..api import catalogue
from ..api.answers import to_rules
from ..api.fitting import fit_observed, or_default
from ..base.options import switch
from ..data.costs import ClassWeight, with_costs
from ..data.intake import full_table
from ..data.table import Table
from ..errors import OptionError, excerpt, one_of, whole
from ..learners.base import EnsembleLearner
from ..learners.c45.pessimistic import Pruning
from ..learners.cost_complexity import Link
from ..learners.importance import feature_importance
from ..learners.rows import Rows
from ..model.either import Model
from ..model.ensemble import Ensemble
from ..model.learner import Learner
from ..model.tree import Tree
from ..tables import Attribute, show_name
from .page import webpage
from .page.blocks import Block, notes_once, to_markdown, to_text
from .page.small_table import SMALL_TABLE, WORKSHEET_TABLE, rows_record, table_record
from .pictures.svg import to_svg
from .prose import solution
from .prose.abridged import MOST_LINES, abridgements
from .prose.by_learner import ENSEMBLE_PROSE, TREE_PROSE
from .working.by_learner import working_for
from .working.given_node import open_given_node
from .working.log import FitLog, MemberWatcher, Watcher, parse_path
from .working.nodes import Record
from .working.pruning import pruning_record
from .working.rounds import ROUNDS, Roots

_DEFAULT_DEPTH, _DEFAULT_CUTS, _DEFAULT_ATTRIBUTES = 2, 15, 8
_WIDEST_DRAWING = 1500  # pixels, which can still be read on a printed page
_LINKS_SHOWN = 30  # CART's weakest, besides those at opened nodes
WorkingFormat = Literal["text", "markdown", "html", "json"]


class Explanation:
    """What `explain` returns. `print` shows it, and so does a notebook."""

    _is_worksheet = False  # for a pickle from before there were worksheets
    _may_abridge = False  # and from before long workings were cut short

    def __init__(
        self,
        tree: Any,
        record: Record,
        links: dict[int, str],
        worksheet: bool = False,
        may_abridge: bool = False,
    ) -> None:
        self.tree = tree  # or the ensemble
        self._record, self._links, self._is_worksheet = record, links, worksheet
        self._may_abridge = may_abridge

    def render(self, format: WorkingFormat = "text") -> str:
        """Return the solution as "text", "markdown", "html" or "json"."""
        one_of("format", format, get_args(WorkingFormat))
        if format == "json" and self._is_worksheet:
            raise OptionError("a worksheet is text, markdown or html; JSON would hold the answers")
        if format == "json":
            return json.dumps({**self._record, "tree": self.tree.to_json()}) + "\n"
        if format == "html":
            kind = "Worksheet" if self._is_worksheet else "Decision tree"
            return webpage.page(f"{kind} for {show_name(self.tree.target)}", self._repr_html_())
        write = to_text if format == "text" else to_markdown
        text = write(self._blocks(self._record))
        if not self._may_abridge:
            return text
        for record in abridgements(self._record):
            if text.count("\n") < MOST_LINES:
                break
            text = write(self._blocks(record))
        return text

    def __str__(self) -> str:
        """Return the solution as text."""
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        if self._is_worksheet:
            return webpage.exercise(self._blocks(self._record))
        is_drawn = isinstance(self.tree, Tree)
        drawing = to_svg(self.tree, links=self._links, widest=_WIDEST_DRAWING) if is_drawn else ""
        return webpage.fragment(self._blocks(self._record), drawing)

    def _blocks(self, record: Record) -> list[Block]:
        if self._is_worksheet:
            prose = TREE_PROSE[self.tree.learner.algorithm]
            worksheet = prose.worksheet(record, self.tree.attributes)
            return list(notes_once(worksheet.blocks(prose.name)))
        return list(notes_once(self._solution(record)))

    def _solution(self, record: Record) -> Iterator[Block]:
        yield from solution.introduction(record)
        if isinstance(self.tree, Tree):
            yield from solution.working(record, self.tree)
            yield from solution.listing(record, "The tree", self.tree, "dtref fit", rank=1)
            yield from solution.listing(
                record, "Rules", to_rules(self.tree), "dtref rules", rank=0.01
            )
        else:
            yield from ENSEMBLE_PROSE[self.tree.learner.algorithm].story(record, self.tree).blocks()
        yield from solution.importance(record)
        yield from solution.closing(record)


def explain(
    table: Table,
    learner: Learner | None = None,
    *,
    node: str | None = None,
    depth: int | None = None,
    cuts: int | None = None,
    attributes: int | None = None,
    class_weight: ClassWeight = None,
    member: int | None = None,
    worksheet: bool = False,
) -> Explanation:
    """Fit a tree, and keep the arithmetic of its nodes down to `depth` (by default 2).

    `node` starts from one node instead, such as "2.1": the root's second branch, then its first.
    Or it gives conditions, such as "Outlook = Sunny AND Wind = Weak", which the tree need not have.
    A `worksheet` is the same as an exercise, with the table and no answers.
    At each node the best `attributes` (8) are worked in full, and the best `cuts` (15) listed.
    If none of those three limits is given, a large table's text is kept under 600 lines.
    An ensemble shows its rounds, or if a `member` is given, from 1, that tree's working.

    >>> import dtref
    >>> text = explain(dtref.sample("weather"), dtref.ID3()).render()
    >>> "info = 4/14 × 0 + 5/14 × 0.971 + 5/14 × 0.971 = 0.694" in text
    True
    """
    if isinstance(learner, EnsembleLearner) and member is None:
        _refuse_without_a_member(depth=depth, cuts=cuts, attributes=attributes)
    is_unasked = depth is None and cuts is None and attributes is None
    cuts = whole("cuts", _DEFAULT_CUTS if cuts is None else cuts, 1)
    attributes = whole("attributes", _DEFAULT_ATTRIBUTES if attributes is None else attributes, 1)
    usual_depth = _DEFAULT_DEPTH if node is None else 0
    depth = whole("depth", usual_depth if depth is None else depth)
    table = full_table(table)
    table = with_costs(table, class_weight)
    learner = or_default(learner, table.task)
    is_worksheet = switch("worksheet", worksheet)
    if isinstance(learner, EnsembleLearner):
        if is_worksheet:
            raise OptionError("a worksheet is for one tree; choose id3, c45, cart or chaid")
        if member is None:
            return _of_ensemble(table, learner, node)
        member = whole("member", member, 1)
    elif member is not None:
        raise OptionError("member applies to forests and boosting only; drop it")
    model, log = _followed_fit(table, learner, member, node, depth)
    tree = model if isinstance(model, Tree) else model.members[(member or 1) - 1].tree
    record, shown = _opening(table, tree), table
    if isinstance(model, Ensemble):
        shown = log.grown[0][1].table  # a bag, or a round's weights or residuals
        record.update(member=member, member_of=learner.algorithm)
        if ROUNDS[learner.algorithm].reweighs_rows:
            record["weighted"] = True
    record.update(table_record(shown, WORKSHEET_TABLE if is_worksheet else SMALL_TABLE))
    limits = {"node": node or "root", "depth": depth, "cuts": cuts, "attributes": attributes}
    record.update(limits=limits, grown=log.nodes, nodes=[])
    working = working_for(tree.learner, bool(tree.classes))(table, tree.learner, cuts)
    for watcher, rows in log.grown:
        each = working.node(watcher, rows, _attributes_at(learner, member, watcher, rows))
        if "table" in record:
            each["rows"] = rows_record(rows, shown, learner.missing == "drop")
        record["nodes"].append(each)
    record.update(_pruning(log, tree))
    links = {} if log.is_given else _links(tree, log)
    may_abridge = is_unasked and "table" not in record and not is_worksheet
    return Explanation(tree, record, links, is_worksheet, may_abridge)


def _refuse_without_a_member(**limits: int | None) -> None:
    """An ensemble's rounds open no nodes, so a limit on nodes would do nothing."""
    for name, limit in limits.items():
        if limit is not None:
            raise OptionError(f"{name} applies to one tree; name a member (--member), or drop it")


def _of_ensemble(table: Table, learner: EnsembleLearner, node: str | None) -> Explanation:
    if node is not None:
        raise OptionError("an ensemble has many trees; name a member (--member) whose node to open")
    roots = Roots()
    model = learner.learn(table, quick_grower(roots))
    rounds = ROUNDS[learner.algorithm](model).record(table, roots)
    record = {**_opening(table, model), "limits": {}, **rounds, **table_record(table, SMALL_TABLE)}
    return Explanation(model, record, {})


def _opening(table: Table, model: Model) -> Record:
    return {
        "target": model.target,
        "classes": list(model.classes),
        "rows": len(table),
        **({"weighted": True} if table.reading.weighted or table.costs else {}),
        **({"class_weight": list(table.costs)} if table.costs else {}),
        "learner": catalogue.learner_to_json(model.learner, task=model.task),
        "importance": feature_importance(model),
    }


def _followed_fit(
    table: Table, learner: Learner, member: int | None, node: str | None, depth: int
) -> tuple[Model, FitLog]:
    """Fit, and keep the rows of the nodes to open. An ensemble stops soon after its `member`."""
    start = () if node is None else parse_path(node)
    if start is None:
        log = open_given_node(table, learner, node or "", depth)
        return fit_observed(table, learner, None), log
    log = FitLog(start, depth)
    model: Model
    if isinstance(learner, EnsembleLearner) and member:
        watcher = MemberWatcher(Watcher(log), member - 1)
        model = learner.shortened(member).learn(table, quick_grower(watcher))
        if member > len(model.members):
            raise OptionError(f"there is no member {member:,}: it has {len(model.members):,} trees")
    else:
        model = fit_observed(table, learner, Watcher(log))
    if not log.grown:
        raise OptionError(f"the grown tree has no node {excerpt(node)}; try a shorter path")
    return model, log


def _attributes_at(
    learner: Learner, member: int | None, watcher: Watcher, rows: Rows
) -> Sequence[Attribute]:
    if isinstance(learner, EnsembleLearner) and member:
        return learner.attributes_at(member - 1, watcher.branches, rows)
    return rows.table.attributes


def _pruning(log: FitLog, tree: Tree) -> Record:
    shown = [
        pruning_record(watcher, step, tree.learner)
        for number, (watcher, step) in enumerate(log.pruning)
        if watcher.watching or (isinstance(step, Link) and number < _LINKS_SHOWN)
    ]
    return {"pruning_steps": len(log.pruning), "pruning": shown}


def _links(tree: Tree, log: FitLog) -> dict[int, str]:
    """Find where each node of the result is worked. Pruning may have raised it from elsewhere."""
    opened = {watcher.path for watcher, _ in log.grown}
    raises = any(isinstance(step, Pruning) and step.decision == "raise" for _, step in log.pruning)
    watchers, links = {0: Watcher(log)}, {}
    for position, node in enumerate(tree.nodes):
        watcher = watchers.get(position)
        if watcher is None:
            continue
        grown_at = log.origins[id(node.test)] if raises and node.test else watcher
        if grown_at.path in opened:
            links[position] = f"#node-{grown_at.path}"
        elif raises and not log.start:
            links[position] = "#pruning"
        if node.test and (raises or watcher.level < len(log.start) + log.depth):
            watchers.update({c: grown_at.below(node.test, i) for i, c in enumerate(node.children)})
    return links
