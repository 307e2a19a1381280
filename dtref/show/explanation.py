# SPDX-License-Identifier: MIT
"""The worked solution of any table, by any learner."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, get_args

from ..core.costs import ClassWeight, with_costs
from ..core.learner import Learner
from ..core.options import one_of, switch, whole
from ..core.table import Table, expect_table
from ..core.tree import Model, Tree
from ..core.words import excerpt, show_name
from ..errors import OptionError
from ..induce import fit_recorded, fit_tree, or_default
from ..learners import catalogue
from ..learners.cost_complexity import Link
from ..learners.importance import feature_importance
from ..rules import to_rules
from .page import webpage
from .page.blocks import Block, notes_once, to_markdown, to_text
from .page.small_table import SMALL_TABLE, WORKSHEET_TABLE, rows_record, table_record
from .pictures.svg import to_svg
from .prose import solution
from .prose.merges import merging_record
from .prose.rounds import Roots, rounds_record, rounds_story
from .prose.worksheet import Worksheet
from .working.given_node import open_given_node
from .working.log import MemberPage, Notebook, Page, parse_path
from .working.nodes import Record, Working, pruning_record

_DEFAULT_DEPTH = 2
_WIDEST_DRAWING = 1500  # pixels, which can still be read on a printed page
_LINKS_SHOWN = 30  # CART's weakest, besides those at opened nodes
WorkingFormat = Literal["text", "markdown", "html", "json"]


class Explanation:
    """What `explain` returns. `print` shows it, and so does a notebook."""

    _is_worksheet = False  # for a pickle from before there were worksheets

    def __init__(
        self, tree: Any, record: Record, links: dict[int, str], depth: int, worksheet: bool = False
    ) -> None:
        self.tree = tree  # or the ensemble
        self._record, self._links = record, links  # `depth` is only for callers of release 1.0
        self._is_worksheet = worksheet

    def render(self, format: WorkingFormat = "text") -> str:
        """Return the solution as "text", "markdown", "html" or "json"."""
        one_of("format", format, get_args(WorkingFormat))
        if format == "json" and self._is_worksheet:
            raise OptionError("a worksheet is text, markdown or html; JSON would hold the answers")
        if format == "json":
            from ..store.model import model_to_json

            return json.dumps({**self._record, "tree": model_to_json(self.tree)}) + "\n"
        if format == "html":
            kind = "Worksheet" if self._is_worksheet else "Decision tree"
            return webpage.page(f"{kind} for {show_name(self.tree.target)}", self._repr_html_())
        return (to_text if format == "text" else to_markdown)(self._blocks())

    def __str__(self) -> str:
        """Return the solution as text."""
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        is_drawn = isinstance(self.tree, Tree) and not self._is_worksheet
        drawing = to_svg(self.tree, links=self._links, widest=_WIDEST_DRAWING) if is_drawn else ""
        return webpage.fragment(self._blocks(), drawing, self._is_worksheet)

    def _blocks(self) -> list[Block]:
        if self._is_worksheet:
            return list(notes_once(Worksheet(self._record, self.tree.attributes).blocks()))
        return list(notes_once(self._solution()))

    def _solution(self) -> Iterator[Block]:
        yield from solution.introduction(self._record)
        if isinstance(self.tree, Tree):
            yield from solution.working(self._record, self.tree)
            yield from solution.listing("The tree", self.tree, "dtref fit", rank=1)
            yield from solution.listing("Rules", to_rules(self.tree), "dtref rules", rank=0.01)
        else:
            yield from rounds_story(self._record, self.tree)
        yield from solution.importance(self._record)
        yield from solution.closing(self._record)


def explain(
    table: Table,
    learner: Learner | None = None,
    *,
    node: str | None = None,
    depth: int | None = None,
    cuts: int = 15,
    attributes: int = 8,
    class_weight: ClassWeight = None,
    member: int | None = None,
    worksheet: bool = False,
) -> Explanation:
    """Fit a tree, and keep the arithmetic of its nodes down to `depth` (by default 2).

    `node` starts from one node instead, such as "2.1": the root's second branch, then its first.
    Or it gives conditions, such as "Outlook = Sunny AND Wind = Weak", which the tree need not have.
    A `worksheet` is the same as an exercise, with the table and no answers.
    At each node the best `attributes` are worked in full, and the best `cuts` of each listed.
    An ensemble shows its rounds, or if a `member` is given, from 1, that tree's working.

    >>> import dtref
    >>> text = explain(dtref.sample("weather"), dtref.ID3()).render()
    >>> "info = 4/14 × 0 + 5/14 × 0.971 + 5/14 × 0.971 = 0.694" in text
    True
    """
    cuts, attributes = whole("cuts", cuts, 1), whole("attributes", attributes, 1)
    usual_depth = _DEFAULT_DEPTH if node is None else 0
    depth = whole("depth", usual_depth if depth is None else depth)
    expect_table(table)
    table = with_costs(table, class_weight)
    learner = or_default(learner, table.task)
    is_ensemble = hasattr(learner, "assemble")
    if switch("worksheet", worksheet) and is_ensemble:
        raise OptionError("a worksheet is for one tree; choose id3, c45, cart or chaid")
    if member is not None and not is_ensemble:
        raise OptionError("member applies to forests and boosting only; drop it")
    if is_ensemble and member is None:
        if node is not None:
            raise OptionError(
                "an ensemble has many trees; name a member (--member) whose node to open"
            )
        return _of_ensemble(table, learner)
    start = () if node is None else parse_path(node)
    if start is None:
        notebook = open_given_node(table, learner, node or "", depth)
        tree = fit_tree(table, learner, None)
    else:
        notebook = Notebook(start, depth)
        tree = _recorded_tree(table, learner, member, Page(notebook))
    if not notebook.grown:
        raise OptionError(f"the grown tree has no node {excerpt(node)}; try a shorter path")
    record, shown = _opening(table, tree), table
    if member is not None:
        shown = notebook.grown[0][1].table  # a bag, or a round's weights or residuals
        record.update(member=member, member_of=learner.algorithm)
        if learner.algorithm != "boosting":
            record["weighted"] = True
    record.update(table_record(shown, WORKSHEET_TABLE if worksheet else SMALL_TABLE))
    limits = {"node": node or "root", "depth": depth, "cuts": cuts, "attributes": attributes}
    record.update(limits=limits, grown=notebook.nodes, nodes=[])
    working, is_chaid = Working(table, tree.learner, cuts), learner.algorithm == "chaid"
    for page, rows in notebook.grown:
        each = merging_record(page, rows, learner) if is_chaid else working.node(page, rows)
        if "table" in record:
            each["rows"] = rows_record(rows, shown)
        record["nodes"].append(each)
    record["pruning_steps"] = len(notebook.pruning)
    record["pruning"] = [
        pruning_record(page, step, tree.learner)
        for number, (page, step) in enumerate(notebook.pruning)
        if page.watching or (isinstance(step, Link) and number < _LINKS_SHOWN)
    ]
    links = {} if notebook.is_given else _links(tree, notebook)
    return Explanation(tree, record, links, depth, worksheet)


def _of_ensemble(table: Table, learner: Learner) -> Explanation:
    roots = Roots()
    model: Any = fit_recorded(table, learner, roots)
    record = {**_opening(table, model), "limits": {}, "members": rounds_record(model, roots)}
    if model.out_of_bag:
        record["features"] = model.learner.to_draw(table)
    return Explanation(model, {**record, **table_record(table, SMALL_TABLE)}, {}, 0)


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


def _recorded_tree(table: Table, learner: Any, member: int | None, page: Page) -> Tree:
    """Grow the tree, or no more of an ensemble than it takes: a larger only extends a smaller."""
    if member is None:
        return fit_tree(table, learner, page)
    member = whole("member", member, 1)
    size = "trees" if learner.algorithm == "forest" else "rounds"
    shorter = replace(learner, **{size: min(member, getattr(learner, size))})
    model: Any = fit_recorded(table, shorter, MemberPage(page, member - 1))
    if member > len(model.members):
        raise OptionError(f"there is no member {member:,}: it has {len(model.members):,} trees")
    tree: Tree = model.members[member - 1].tree
    return tree


def _links(tree: Tree, notebook: Notebook) -> dict[int, str]:
    """Find where each node of the result is worked. Pruning may have raised it from elsewhere."""
    opened = {page.path for page, _ in notebook.grown}
    raises = any(getattr(step, "decision", "") == "raise" for _, step in notebook.pruning)
    pages, links = {0: Page(notebook)}, {}
    for position, node in enumerate(tree.nodes):
        page = pages.get(position)
        if page is None:
            continue
        grown_at = notebook.origins[id(node.test)] if raises and node.test else page
        if grown_at.path in opened:
            links[position] = f"#node-{grown_at.path}"
        elif raises and not notebook.start:
            links[position] = "#pruning"
        if node.test and (raises or page.level < len(notebook.start) + notebook.depth):
            pages.update({c: grown_at.below(node.test, i) for i, c in enumerate(node.children)})
    return links
