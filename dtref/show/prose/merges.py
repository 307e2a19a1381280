# SPDX-License-Identifier: MIT
"""CHAID's working at one node: as a record, and in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING

from ...core.learner import Learner
from ...core.rows import Rows
from ...core.words import show_name, show_names
from ..page.blocks import Block, Grid, Lines, Words, figure
from ..working.log import Page
from ..working.nodes import Record
from .story import Story, node_heading

if TYPE_CHECKING:
    from ...learners.merging import Group, Merger

_MOST_LINES_OF_GROUPS = 30
_VERDICTS = {
    ("alike", True): "merged: p is over alpha_merge",
    ("alike", False): "kept apart, so merging ends",
    ("missing", True): "missing joins, as the whole table's p does not rise",
    ("missing", False): "missing stays apart, as the whole table's p would rise",
    ("light", True): "merged: one is lighter than min_leaf",
}


def merging_record(page: Page, rows: Rows, learner: Learner) -> Record:
    from ...learners.chaid_working import consider_merging

    found = consider_merging(rows, learner, page.level)
    return {
        "path": page.path,
        "conditions": page.conditions,
        "weights": rows.tally,
        "majority": rows.table.classes[learner.voting.majority(rows.tally)],
        "attributes": [_merger_record(each) for each in found.ranked if len(each.tallies) > 1],
        "winner": None if found.reason or not found.winner else found.winner.attribute.name,
        "final": _merger_record(found.winner) if found.winner and found.winner.steps else None,
        "leaf_because": found.reason or None,
    }


def _merger_record(merger: Merger) -> Record:
    attribute, test = merger.attribute, merger.judged()

    def name(group: Group) -> str:
        known = [each for each in group if each is not None]
        words = [show_names(known, 6)] * bool(known)
        if known and not attribute.values:
            ends = dict.fromkeys(map(attribute.show, (known[0], known[-1])))
            words = [f"{'edges' if known[1:] else 'edge'} {' to '.join(ends)}"]
        return ", ".join(words + ["(missing)"] * (None in group))

    return {
        "attribute": attribute.name,
        "is_binned": not attribute.values,
        "categories": [{"name": name(g), "weights": list(t)} for g, t in merger.categories.items()],
        "steps": [
            {"rule": rule, "pair": list(map(name, pair)), "log_p": log_p, "merged": merged}
            for rule, pair, log_p, merged in merger.steps
        ],
        "groups": [{"name": name(g), "weights": list(t)} for g, t in merger.tallies.items()],
        **vars(test),
        "log_adjusted_p": test.log_adjusted_p,
    }


class MergeStory(Story):
    """Tells a node at which each attribute's categories are merged, and then tested."""

    most_classes = 12

    def blocks(self) -> Iterator[Block]:
        node = self.node
        yield node_heading(node)
        yield self.tally()
        if (classes := sum(map(bool, node["weights"]))) > len(self.classes):
            yield Words(f"Only the first {len(self.classes)} of its {classes} classes are listed.")
        yield from self.rows()
        ranked = sorted(node["attributes"], key=itemgetter("log_adjusted_p", "log_p"))
        worked = ranked[: self.record["limits"]["attributes"]]
        for offer in [each for each in node["attributes"] if each in worked]:
            yield self.heading(show_name(offer["attribute"]), offer["attribute"] == node["winner"])
            title = "bin, by its largest value" if offer["is_binned"] else ""
            yield from self._groups(title, offer["categories"])
            yield from self._merges(offer)
        if ranked:
            yield from self._ranking(ranked)
        if node["final"]:
            name = show_name(node["final"]["attribute"])
            yield self.heading(f"The light groups of {name}", is_decisive=True)
            yield from self._merges(node["final"])
        if node["winner"] is None:
            yield self.leaf(show_name(node["majority"]))
        else:
            reason = "its adjusted p is the least, and within alpha_split"
            yield Words(f"The test is on {show_name(node['winner'])}: {reason}.", stays=True)

    def _groups(self, title: str, groups: Sequence[Record]) -> Iterator[Block]:
        shown = groups[:_MOST_LINES_OF_GROUPS]
        rows = [[group["name"], *self.counts(group["weights"])] for group in shown]
        yield Grid([[title, *self.classes], *rows])
        if len(shown) < len(groups):
            yield Words(f"The first {len(shown)} of {len(groups)} are listed.")

    def _merges(self, offer: Record) -> Iterator[Block]:
        steps = offer["steps"][-_MOST_LINES_OF_GROUPS:]
        rows = [
            [*s["pair"], _p_value(s["log_p"]), _VERDICTS[s["rule"], s["merged"]]] for s in steps
        ]
        if rows:
            yield Grid([["the most alike", "and", "p", ""], *rows], left=(0, 1, 3))
        if any(step["merged"] for step in steps):
            yield from self._groups("group", offer["groups"])
        chance, ways, groups = _p_value(offer["log_p"]), offer["multiplier"], len(offer["groups"])
        meaning = f", the ways to merge {len(offer['categories'])} categories into {groups} groups"
        classes = sum(map(bool, self.node["weights"]))
        lines = [
            f"chi-square = sum((count - expected)^2 / expected) = {figure(offer['chi_square'])}",
            f"degrees of freedom = ({groups} groups - 1) × "
            f"({classes} classes - 1) = {offer['df']}, so p = {chance}",
            f"multiplier = {ways}{meaning if self.record['learner']['bonferroni'] else ''}",
            f"adjusted p = min(1, {ways} × {chance}) = {_p_value(offer['log_adjusted_p'])}",
        ]
        yield Lines(lines)

    def _ranking(self, ranked: Sequence[Record]) -> Iterator[Block]:
        yield self.heading("Ranking", is_decisive=True)
        rows = [["attribute", "groups", "chi-square", "p", "multiplier", "adjusted p", ""]]
        for each in ranked[: 2 * _MOST_LINES_OF_GROUPS]:
            test = str(len(each["groups"])), figure(each["chi_square"]), _p_value(each["log_p"])
            adjusted = str(each["multiplier"]), _p_value(each["log_adjusted_p"])
            verdict = "wins" if each["attribute"] == self.node["winner"] else ""
            rows.append([show_name(each["attribute"]), *test, *adjusted, verdict])
        yield Grid(rows, left=(0, 6))


def _p_value(log_p: float) -> str:
    from ...learners.chaid_working import show_p  # a vendored copy may lack CHAID

    return show_p(log_p)
