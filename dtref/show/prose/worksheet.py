# SPDX-License-Identifier: MIT
"""The working as an exercise.

It is written from the table's columns and the learner alone. So nothing on it, not even the number
of its blanks, depends on which test wins or on the shape of the tree.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from ...core.attribute import NOMINAL, Attribute
from ...core.words import counted, show_name, show_names
from ..page.blocks import Block, Grid, Heading, Lines, Words, terms
from ..page.small_table import WORKSHEET_TABLE, table_grid
from ..working.nodes import VALUES_LISTED, Record
from .attribute import AFTER, MDL_NOTE, impurity_formula, names_of_scores
from .solution import LEARNER_NAMES, how_errors_are_estimated, options_in_words
from .story import node_heading

BLANK, _SHARE, _LONG = "_____", "___/___", "_" * 30
_MOST_BLANK_LINES, _MOST_BLANK_CLASSES, _SPARE_PAGES = 30, 12, 2


class Worksheet:
    """Lays out the blanks for one table and learner."""

    def __init__(self, record: Record, attributes: Sequence[Attribute]) -> None:
        self._record, self._attributes, self._learner = record, attributes, record["learner"]
        self._algorithm = self._learner["algorithm"]
        self._classes = list(map(show_name, record["classes"][:_MOST_BLANK_CLASSES]))
        self._impurity, self._gain, score = names_of_scores(record)
        self._scores = [self._gain, "split info", score] if score == "gain ratio" else [score]
        if self._algorithm == "chaid":
            self._scores = ["groups", "chi-square", "p", "multiplier", "adjusted p"]

    def blocks(self) -> Iterator[Block]:
        record, first, name = self._record, self._record["nodes"][0], LEARNER_NAMES[self._algorithm]
        yield Heading(1, f"Worksheet: how {name} learns {show_name(record['target'])}")
        yield Words(f"Name: {_LONG}")
        start = "the subtree below the given node" if first["conditions"] else "its tree"
        absent = "" if "table" in record else ", and is too large to show here"
        size = f"The table has {counted(record['rows'], 'row')}{absent}."
        yield Words(f"{size} Grow {start} by {name}, and fill in each blank.")
        if "table" in record:
            yield table_grid(record["table"])
        yield node_heading(first)
        shown = self._attributes[: WORKSHEET_TABLE[1]]
        yield from self._node(shown)
        if len(shown) < len(self._attributes):
            yield Words(
                f"These are the first {len(shown)} of {len(self._attributes):,} attributes."
            )
        if len(self._classes) < (classes := len(record["classes"])):
            yield Words(f"These are the first {len(self._classes)} of {classes:,} classes.")
        for spare in range(_SPARE_PAGES):
            yield Heading(2, "A node below")
            if not spare:
                yield Words(
                    "Do the same at each node that needs a test. Use as many of these as it takes."
                )
            yield Words(f"Reached by: {_LONG}. Its rows: {_LONG}.")
            yield from self._node([None] * min(len(shown), 3))
        yield from self._pruning()
        yield Heading(2, "The tree")
        yield Words("Write a line for each branch, indented under the branch that leads to it.")
        yield Lines([_LONG * 2] * 10)
        yield Words(options_in_words(self._learner))

    def _node(self, attributes: Sequence[Attribute | None]) -> Iterator[Block]:
        counts = ", ".join(f"{name} {BLANK}" for name in self._classes or ["mean"])
        yield Words(f"Rows: {BLANK} ({counts}).")
        if self._algorithm != "chaid":
            yield Lines([self._formula(self._impurity)])
        for attribute in attributes:
            yield Heading(3, show_name(attribute.name) if attribute else f"Attribute: {_LONG}")
            yield from self._attribute(attribute)
        yield Heading(3, "Ranking")
        names = [show_name(each.name) if each else BLANK * 2 for each in attributes]
        yield _blank_grid(["attribute", *self._scores], names)
        if self._algorithm == "c45":
            yield Lines([f"mean gain = ({_LONG}) / {BLANK} = {BLANK}"])
        yield Words(f"The test is {_LONG}, or else this is a leaf that says {BLANK}.")

    def _attribute(self, attribute: Attribute | None) -> Iterator[Block]:
        values = attribute.values[:_MOST_BLANK_LINES] if attribute else ()
        answers = [f"= {show_name(value)}" for value in values] or [BLANK * 2] * 3
        is_cut = attribute is not None and attribute.type != NOMINAL
        if self._algorithm == "chaid":
            yield from self._merging(answers)
            return
        if attribute and is_cut:
            header = ["threshold", "at most", "above", self._gain]
            yield _blank_grid(header, [BLANK] * self._gaps(attribute))
            answers = [f"<= {BLANK}", f"> {BLANK}"]
        elif self._algorithm == "cart" or self._learner.get("binary"):
            header = ["one side", "its rows", "the other rows", self._gain]
            yield _blank_grid(header, self._subsets(attribute))
            answers = [BLANK * 2] * 2
        columns = [*self._classes, "rows"] if self._classes else ["rows", "mean", "squared error"]
        yield _blank_grid(["", *columns, self._impurity], answers)
        lines = [self._formula(f"{self._impurity}({each.removeprefix('= ')})") for each in answers]
        average = terms([f"{_SHARE} × {BLANK}"] * len(answers))
        lines += [f"{AFTER[self._impurity]} = {average} = {BLANK}"]
        has_missing = None in self._cells(attribute) and self._learner["missing"] != "drop"
        fall = f"{_SHARE} × ({BLANK} - {BLANK})" if has_missing else f"{BLANK} - {BLANK}"
        lines += [f"{self._gain} = {fall} = {BLANK}"]
        if is_cut and self._learner.get("mdl"):
            yield MDL_NOTE
            lines += [f"MDL charge = log2({BLANK} cuts) / {BLANK} = {BLANK}"]
            lines += [f"charged gain = {BLANK} - {BLANK} = {BLANK}"]
        if "gain ratio" in self._scores:
            shares = [_SHARE] * (len(answers) + has_missing)
            lines += [f"split info = {impurity_formula('entropy', shares)} = {BLANK}"]
            lines += [f"gain ratio = {BLANK} / {BLANK} = {BLANK}"]
        yield Lines(lines)

    def _merging(self, answers: Sequence[str]) -> Iterator[Block]:
        yield _blank_grid(["", *self._classes], answers)
        header = ["the most alike", "and", "p", "merged?"]
        yield _blank_grid(header, [BLANK * 2] * (len(answers) - 1))
        yield Lines(
            [
                f"chi-square = sum((count - expected)^2 / expected) = {BLANK}",
                f"degrees of freedom = ({BLANK} groups - 1) × ({BLANK} classes - 1) = {BLANK}",
                f"adjusted p = min(1, {BLANK} × {BLANK}) = {BLANK}",
            ]
        )

    def _pruning(self) -> Iterator[Block]:
        if self._learner.get("prune"):
            header = ["test", "N", "E", "as a leaf: N × U(E, N)", "as it is", "stays?"]
        elif self._learner.get("alpha"):
            header = ["test", "cost as a leaf", "cost of its leaves", "leaves", "link", "stays?"]
        else:
            return
        yield Heading(2, "Pruning")
        if self._algorithm == "c45":
            yield from how_errors_are_estimated(self._learner)
        yield _blank_grid(header, [BLANK * 2] * 5)

    def _formula(self, name: str) -> str:
        if self._impurity == "variance":
            return f"{name} = {BLANK} / {BLANK} = {BLANK}"
        shares = [_SHARE] * len(self._classes)
        return f"{name} = {impurity_formula(self._impurity, shares)} = {BLANK}"

    def _cells(self, attribute: Attribute | None) -> set[str | None]:
        table = self._record.get("table")
        if not (table and attribute):
            return set()
        return {row[table["columns"].index(attribute.name)] for row in table["rows"]}

    def _gaps(self, attribute: Attribute) -> int:
        return min(len(self._cells(attribute) - {None}) or 6, _MOST_BLANK_LINES) - 1

    def _subsets(self, attribute: Attribute | None) -> list[str]:
        is_cart = self._algorithm == "cart"
        if not (attribute and is_cart and 1 < len(attribute.values) <= VALUES_LISTED):
            return [BLANK * 2] * 3
        first, *others = attribute.values
        if attribute.name in self._learner.get("ordinal", ()):
            return [show_names([first, *others[:n]]) for n in range(len(others))]
        ways = (some for size in range(len(others)) for some in combinations(others, size))
        return [show_names([first, *some]) for some in ways]


def _blank_grid(header: Sequence[str], names: Sequence[str]) -> Grid:
    return Grid([header, *([name, *[BLANK] * (len(header) - 1)] for name in names)])
