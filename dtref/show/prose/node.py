# SPDX-License-Identifier: MIT
"""The working at one node: its rows, its attributes, their ranking and the choice."""

from __future__ import annotations

from collections.abc import Iterator
from math import fsum

from ...base.words import show_names
from ...tables import show_name, show_weight
from ..page.blocks import Block, Grid, Lines, Words, figure
from ..working.nodes import Record
from .attribute import FRACTIONS_NOTE, MOST_BRANCH_LINES, AttributeStory, as_fractions
from .story import node_heading

_RANKED_IN_BRIEF = 8


class NodeStory(AttributeStory):
    """Tells a node at which the attributes' tests compete by a score."""

    highest = "the highest"

    def __init__(self, record: Record, node: Record) -> None:
        super().__init__(record, node)
        self._most = record["limits"]["attributes"]
        order = {name: rank for rank, name in enumerate([node["winner"], *node["tied"]])}
        self.ranked = sorted(
            node["attributes"],
            key=lambda offer: (order.get(offer["attribute"], len(order)), -offer.get("score", -1)),
        )

    def blocks(self) -> Iterator[Block]:
        node = self.node
        yield node_heading(node)
        yield from self.opening()
        workable = [offer for offer in self.ranked if offer["test"] or "scan" in offer]
        worked = {offer["attribute"] for offer in workable[: self._most]}
        if len(workable) > len(worked):
            yield Words(f"The best {len(worked)} of {len(workable)} attributes are worked in full.")
        for offer in node["attributes"]:
            if offer["attribute"] in worked:
                yield from self.attribute(offer)
        if node["attributes"]:
            yield from self._ranking()
        if node["winner"] is None:
            yield self.leaf(self.answer())
        else:
            yield from self._outcome(self.ranked[0])

    def opening(self) -> Iterator[Block]:
        if self.present:
            yield self.tally()
        yield from self.rows()
        if len(self.present) > 1:
            yield Lines([self.worked(self.impurity, self.node)])

    def rows(self) -> Iterator[Block]:
        if self.unit == "rows" and any(weight % 1 for weight in self.node["weights"]):
            yield FRACTIONS_NOTE
        yield from super().rows()

    def answer(self) -> str:
        weights, label = self.node["weights"], self.node["majority"]
        tied = len(self.present) > 1 and weights.count(max(weights)) > 1
        first = ", the first of the tied classes" if tied else ""
        return ("its parent's class" if label is None else show_name(label)) + first

    def before_the_ranking(self) -> Iterator[Block]:
        yield from ()

    def _ranking(self) -> Iterator[Block]:
        node = self.node
        yield self.heading("Ranking", is_decisive=True)
        yield from self.before_the_ranking()
        keys = {self.gain: self.gain_key}
        if self.by_ratio:
            keys.update({"split info": "split_info", "gain ratio": "score"})
        rows = []
        most = _RANKED_IN_BRIEF if "lines" in self.record["limits"] else 2 * MOST_BRANCH_LINES
        for offer in self.ranked[: max(self._most, most)]:
            test = offer["test"]
            figures = [self.figure(offer[key]) if test else "" for key in keys.values()]
            notes = [
                "wins" if offer["attribute"] == node["winner"] else "",
                "tied" if offer["attribute"] in node["tied"] else "",
                "many-valued, so not in the mean" if test and offer.get("many_valued") else "",
                offer["objection"],
            ]
            remark = "; ".join(filter(None, notes))
            rows.append([test or show_name(offer["attribute"]), *figures, remark])
        yield Grid([["test", *keys, ""], *rows], left=(0, len(keys) + 1))
        if len(rows) < len(self.ranked):
            yield Words(f"The best {len(rows)} of {len(self.ranked):,} attributes are listed.")

    def _outcome(self, winner: Record) -> Iterator[Block]:
        score, tied = self.figure(winner["score"]), self.node["tied"]
        text = f"The test is {winner['test']}: its {self.score}, {score}, is {self.highest}."
        tie = f" It ties with {show_names(tied)}, and comes first in the table." if tied else ""
        yield Words(text + tie, stays=True)
        if winner["unknown"]:
            yield from self._shared_out(winner["branches"], winner["unknown"])

    def _shared_out(self, branches: list[Record], unknown: float) -> Iterator[Block]:
        branches = [branch for branch in branches if any(branch["weights"])]
        sizes, weight = [fsum(branch["weights"]) for branch in branches], show_weight(unknown)
        lines = [
            f"{branch['answer']}: {share} × {weight} = {figure(unknown * size / fsum(sizes))}"
            for branch, share, size in zip(branches[:MOST_BRANCH_LINES], as_fractions(sizes), sizes)
        ]
        yield self.heading("Missing cells", is_decisive=False)
        yield Words(f"It is missing for a weight of {weight}, which is shared out:")
        yield Lines(lines)
