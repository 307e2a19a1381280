# SPDX-License-Identifier: MIT
"""An ensemble's working in words: its first few trees row by row, and then all in a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar

from ...base.words import counted
from ...measures import TOLERANCE
from ...model.ensemble import Ensemble
from ...tables import show_name, show_number
from ..page.blocks import Block, Grid, Heading, Lines, Words
from ..page.small_table import show_cell
from ..working.nodes import Record
from ..working.rounds import OPENED, ROWS_LISTED

_COLUMNS_LISTED, _MEMBERS_LISTED, _TREE_LINES = 6, 100, 30


class RoundsStory:
    """Tells the members of one ensemble. Its subclasses say how they were grown."""

    method: ClassVar[str]
    member_of: ClassVar[str]  # ends the sentence "This is tree 2 of ..."
    figures: ClassVar[dict[str, str]] = {}  # the keys that each member has besides, and titles
    weight = "weight"

    def __init__(self, record: Record, model: Ensemble) -> None:
        self.record, self.model = record, model

    def blocks(self) -> Iterator[Block]:
        members = self.record["members"]
        yield Words(self.method)
        yield Lines(str(self.model).split("\n"))
        yield from self.opening()
        for number, (each, member) in enumerate(zip(members[:OPENED], self.model.members), 1):
            yield Heading(2, f"Tree {number}" + (f": {each['target']}" if "target" in each else ""))
            yield self._rows_grid(each)
            if len(each["rows"]) == ROWS_LISTED < self.record["rows"]:
                yield Words(f"These are the first {ROWS_LISTED} rows, in sorted order.")
            lines = str(member.tree).split("\n")
            yield Lines(lines if len(lines) <= _TREE_LINES else [*lines[:_TREE_LINES], "..."])
            yield from self.after_a_tree(each)
        yield from self._all_the_trees(members)

    def opening(self) -> Iterator[Block]:
        yield from ()

    def after_a_tree(self, member: Record) -> Iterator[Block]:
        yield from ()

    def row_figures(self) -> dict[str, str]:
        """Return the keys that are shown of each row, with their titles."""
        return {"target": show_name(self.model.target), "weight": self.weight, "answer": "it says"}

    def remark(self, row: Record) -> str:
        return ""

    def _rows_grid(self, member: Record) -> Grid:
        names = [show_name(each.name) for each in self.model.attributes[:_COLUMNS_LISTED]]
        figures = self.row_figures()
        rows = [[*names, *figures.values(), ""]]
        for row in member["rows"]:
            cells = map(show_cell, row["cells"][:_COLUMNS_LISTED])
            rows.append([*cells, *(_shown(row[key]) for key in figures), self.remark(row)])
        return Grid(rows, left=(len(names) + len(figures),))

    def _all_the_trees(self, members: list[Record]) -> Iterator[Block]:
        yield Heading(2, "All the trees", "members")
        yield Words("Give --member with a number to open one as an ordinary tree, node by node.")
        rows = [["tree", "first test", "leaves", *self.figures.values()]]
        for number, each in enumerate(members[:_MEMBERS_LISTED], 1):
            test = "" if each["root"] is None else show_name(each["root"])
            figures = [show_number(each[key]) for key in self.figures]
            rows.append([str(number), test, str(each["leaves"]), *figures])
        yield Grid(rows, left=(1,))
        if len(members) > _MEMBERS_LISTED:
            trees = counted(len(members), "tree")
            yield Words(f"These are the first {_MEMBERS_LISTED} of {trees}.")


def _shown(value: Any) -> str:
    return show_number(value) if isinstance(value, float) else show_name(value)


class ForestStory(RoundsStory):
    method = (
        "Each tree is grown on a bag: as many rows as the table has, picked with replacement "
        "and in proportion to their weights. Each node chooses among a few attributes, drawn "
        "anew. The answer is the mean of the trees' answers."
    )
    member_of = (
        "a forest. A row's weight is that in its bag, and a node works only the attributes that "
        "were drawn for it."
    )
    weight = "weight in the bag"

    def opening(self) -> Iterator[Block]:
        yield Words(f"Attributes drawn at each node: {self.record['features']}.")


class AdaBoostStory(RoundsStory):
    method = (
        "Each round grows a tree on the working weights. Its error is the share of them that it "
        "gets wrong, and its vote is rate × (ln((1 - error) / error) + ln(classes - 1)). The "
        "weights of the rows that it got right are then multiplied by exp(-vote), and all rescaled."
    )
    member_of = "AdaBoost, on that round's working weights."
    figures: ClassVar[dict[str, str]] = {"error": "error", "vote": "vote"}

    def after_a_tree(self, member: Record) -> Iterator[Block]:
        error, total, vote = (show_number(member[key]) for key in ("error", "total", "vote"))
        wrong = show_number(member["error"] * member["total"])
        classes, rate = sum(map(bool, self.model.root.weights)), self.record["learner"]["rate"]
        if 0 < member["error"] < 1 - 1 / classes - TOLERANCE:
            vote = f"{rate} × (ln((1 - {error}) / {error}) + ln({classes - 1})) = {vote}"
        yield Lines([f"error = {wrong} / {total} = {error}", f"vote = {vote}"])

    def remark(self, row: Record) -> str:
        return "" if row["answer"] == row["target"] else "wrong"


class BoostingStory(RoundsStory):
    method = (
        "Each round grows a regression tree on the residuals: the number less its score, or for a "
        "class 1 or 0 less its probability. A leaf's step is its mean residual, or for classes "
        "sum(residual) / sum(p × (1 - p)), with K > 2 classes times (K - 1) / K. Each row's "
        "score moves by the round's vote × its step. The vote is the rate, halved for as long as "
        "the round would raise the training loss. For classes, the probabilities are the scores' "
        "softmax."
    )
    member_of = (
        "gradient boosting, on that round's residuals. For classes, each node's mean is "
        "afterwards replaced by its Newton step."
    )
    figures: ClassVar[dict[str, str]] = {
        "vote": "vote",
        "deviation": "standard deviation of the residuals",
    }

    def opening(self) -> Iterator[Block]:
        names = map(show_name, self.model.classes or [self.model.target])
        starts = [f"{name} {show_number(start)}" for name, start in zip(names, self.model.start)]
        yield Words(f"Every row's scores start at: {', '.join(starts[:20])}.")

    def row_figures(self) -> dict[str, str]:
        return {
            "actual": "actual",
            "before": "p" if self.model.classes else "score",
            "target": "residual",
            "weight": self.weight,
            "answer": "step",
        }
