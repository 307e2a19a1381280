# SPDX-License-Identifier: MIT
"""CHAID's working at one node, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter

from ...learners.chaid.reasons import show_p
from ...tables import show_name
from ..page.blocks import Block, Grid, Lines, Words, figure
from ..working.nodes import Record
from .story import Story, node_heading

_MOST_LINES_OF_GROUPS = 30
_VERDICTS = {
    ("alike", True): "merged: p is over alpha_merge",
    ("alike", False): "kept apart, so merging ends",
    ("missing", True): "missing joins, as the whole table's p does not rise",
    ("missing", False): "missing stays apart, as the whole table's p would rise",
    ("light", True): "merged: one is lighter than min_leaf",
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
        rows = [[*s["pair"], show_p(s["log_p"]), _VERDICTS[s["rule"], s["merged"]]] for s in steps]
        if rows:
            yield Grid([["the most alike", "and", "p", ""], *rows], left=(0, 1, 3))
        if any(step["merged"] for step in steps):
            yield from self._groups("group", offer["groups"])
        chance, ways, groups = show_p(offer["log_p"]), offer["multiplier"], len(offer["groups"])
        meaning = f", the ways to merge {len(offer['categories'])} categories into {groups} groups"
        classes = sum(map(bool, self.node["weights"]))
        lines = [
            f"chi-square = sum((count - expected)^2 / expected) = {figure(offer['chi_square'])}",
            f"degrees of freedom = ({groups} groups - 1) × "
            f"({classes} classes - 1) = {offer['df']}, so p = {chance}",
            f"multiplier = {ways}{meaning if self.record['learner']['bonferroni'] else ''}",
            f"adjusted p = min(1, {ways} × {chance}) = {show_p(offer['log_adjusted_p'])}",
        ]
        yield Lines(lines)

    def _ranking(self, ranked: Sequence[Record]) -> Iterator[Block]:
        yield self.heading("Ranking", is_decisive=True)
        rows = [["attribute", "groups", "chi-square", "p", "multiplier", "adjusted p", ""]]
        for each in ranked[: 2 * _MOST_LINES_OF_GROUPS]:
            test = str(len(each["groups"])), figure(each["chi_square"]), show_p(each["log_p"])
            adjusted = str(each["multiplier"]), show_p(each["log_adjusted_p"])
            verdict = "wins" if each["attribute"] == self.node["winner"] else ""
            rows.append([show_name(each["attribute"]), *test, *adjusted, verdict])
        yield Grid(rows, left=(0, 6))
