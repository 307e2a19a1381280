# SPDX-License-Identifier: MIT
"""The working as an exercise.

It is written from the table's columns and the learner alone. So nothing on it, not even the number
of its blanks, depends on which test wins or on the shape of the tree.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from ...base.words import counted, show_names
from ...tables import NOMINAL, Attribute, show_name
from ..page.blocks import Block, Grid, Heading, Lines, Words, terms
from ..page.small_table import WORKSHEET_TABLE, table_grid
from ..working.by_learner import VALUES_LISTED
from ..working.nodes import Record
from .attribute import AFTER, impurity_formula, names_of_scores
from .c45 import MDL_NOTE
from .pruning import how_errors_are_estimated
from .solution import LEARNER_NAMES, options_in_words
from .story import node_heading

BLANK, _SHARE, _LONG = "_____", "___/___", "_" * 30
_MOST_BLANK_LINES, _MOST_BLANK_CLASSES, _SPARE_PAGES = 30, 12, 2


class Worksheet:
    """Lays out the blanks for one table, as ID3 needs them. Its subclasses are the others."""

    def __init__(self, record: Record, attributes: Sequence[Attribute]) -> None:
        self.record, self._attributes, self.learner = record, attributes, record["learner"]
        self.classes = list(map(show_name, record["classes"][:_MOST_BLANK_CLASSES]))
        self.impurity, self.gain, score = names_of_scores(record)
        self.scores = [self.gain, "split info", score] if score == "gain ratio" else [score]

    def blocks(self) -> Iterator[Block]:
        record, first = self.record, self.record["nodes"][0]
        name = LEARNER_NAMES[self.learner["algorithm"]]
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
        if len(self.classes) < (classes := len(record["classes"])):
            yield Words(f"These are the first {len(self.classes)} of {classes:,} classes.")
        for spare in range(_SPARE_PAGES):
            yield Heading(2, "A node below")
            if not spare:
                yield Words(
                    "Do the same at each node that needs a test. Use as many of these as it takes."
                )
            yield Words(f"Reached by: {_LONG}. Its rows: {_LONG}.")
            yield from self._node([None] * min(len(shown), 3))
        yield from self.pruning()
        yield Heading(2, "The tree")
        yield Words("Write a line for each branch, indented under the branch that leads to it.")
        yield Lines([_LONG * 2] * 10)
        yield Words(options_in_words(self.learner))

    def _node(self, attributes: Sequence[Attribute | None]) -> Iterator[Block]:
        counts = ", ".join(f"{name} {BLANK}" for name in self.classes or ["mean"])
        yield Words(f"Rows: {BLANK} ({counts}).")
        yield from self.own_impurity()
        for attribute in attributes:
            yield Heading(3, show_name(attribute.name) if attribute else f"Attribute: {_LONG}")
            yield from self.attribute(attribute)
        yield Heading(3, "Ranking")
        names = [show_name(each.name) if each else BLANK * 2 for each in attributes]
        yield _blank_grid(["attribute", *self.scores], names)
        yield from self.after_the_ranking()
        yield Words(f"The test is {_LONG}, or else this is a leaf that says {BLANK}.")

    def own_impurity(self) -> Iterator[Block]:
        yield Lines([self._formula(self.impurity)])

    def after_the_ranking(self) -> Iterator[Block]:
        yield from ()

    def two_way_tests(self, attribute: Attribute | None) -> list[str] | None:
        """Name the two-way tests of a nominal attribute; None if it has a branch for each value."""
        return None

    def is_charged(self) -> bool:
        """Tell whether a cut pays for having been chosen."""
        return False

    def pruning(self) -> Iterator[Block]:
        yield from ()

    def attribute(self, attribute: Attribute | None) -> Iterator[Block]:
        answers = _answers_of(attribute)
        is_cut = attribute is not None and attribute.type != NOMINAL
        if attribute and is_cut:
            header = ["threshold", "at most", "above", self.gain]
            yield _blank_grid(header, [BLANK] * self._gaps(attribute))
            answers = [f"<= {BLANK}", f"> {BLANK}"]
        elif (tests := self.two_way_tests(attribute)) is not None:
            header = ["one side", "its rows", "the other rows", self.gain]
            yield _blank_grid(header, tests)
            answers = [BLANK * 2] * 2
        columns = [*self.classes, "rows"] if self.classes else ["rows", "mean", "squared error"]
        yield _blank_grid(["", *columns, self.impurity], answers)
        lines = [self._formula(f"{self.impurity}({each.removeprefix('= ')})") for each in answers]
        average = terms([f"{_SHARE} × {BLANK}"] * len(answers))
        lines += [f"{AFTER[self.impurity]} = {average} = {BLANK}"]
        has_missing = None in self._cells(attribute) and self.learner["missing"] != "drop"
        fall = f"{_SHARE} × ({BLANK} - {BLANK})" if has_missing else f"{BLANK} - {BLANK}"
        lines += [f"{self.gain} = {fall} = {BLANK}"]
        if is_cut and self.is_charged():
            yield MDL_NOTE
            lines += [f"MDL charge = log2({BLANK} cuts) / {BLANK} = {BLANK}"]
            lines += [f"charged gain = {BLANK} - {BLANK} = {BLANK}"]
        if "gain ratio" in self.scores:
            shares = [_SHARE] * (len(answers) + has_missing)
            lines += [f"split info = {impurity_formula('entropy', shares)} = {BLANK}"]
            lines += [f"gain ratio = {BLANK} / {BLANK} = {BLANK}"]
        yield Lines(lines)

    def _formula(self, name: str) -> str:
        if self.impurity == "variance":
            return f"{name} = {BLANK} / {BLANK} = {BLANK}"
        shares = [_SHARE] * len(self.classes)
        return f"{name} = {impurity_formula(self.impurity, shares)} = {BLANK}"

    def _cells(self, attribute: Attribute | None) -> set[str | None]:
        table = self.record.get("table")
        if not (table and attribute):
            return set()
        return {row[table["columns"].index(attribute.name)] for row in table["rows"]}

    def _gaps(self, attribute: Attribute) -> int:
        return min(len(self._cells(attribute) - {None}) or 6, _MOST_BLANK_LINES) - 1


class C45Worksheet(Worksheet):
    def after_the_ranking(self) -> Iterator[Block]:
        yield Lines([f"mean gain = ({_LONG}) / {BLANK} = {BLANK}"])

    def two_way_tests(self, attribute: Attribute | None) -> list[str] | None:
        return [BLANK * 2] * 3 if self.learner["binary"] else None

    def is_charged(self) -> bool:
        return bool(self.learner["mdl"])

    def pruning(self) -> Iterator[Block]:
        if self.learner["prune"]:
            yield Heading(2, "Pruning")
            yield from how_errors_are_estimated(self.learner)
            header = ["test", "N", "E", "as a leaf: N × U(E, N)", "as it is", "stays?"]
            yield _blank_grid(header, [BLANK * 2] * 5)


class CartWorksheet(Worksheet):
    def two_way_tests(self, attribute: Attribute | None) -> list[str]:
        if not (attribute and 1 < len(attribute.values) <= VALUES_LISTED):
            return [BLANK * 2] * 3
        first, *others = attribute.values
        if attribute.name in self.learner.get("ordinal", ()):
            return [show_names([first, *others[:n]]) for n in range(len(others))]
        ways = (some for size in range(len(others)) for some in combinations(others, size))
        return [show_names([first, *some]) for some in ways]

    def pruning(self) -> Iterator[Block]:
        if self.learner["alpha"]:
            yield Heading(2, "Pruning")
            header = ["test", "cost as a leaf", "cost of its leaves", "leaves", "link", "stays?"]
            yield _blank_grid(header, [BLANK * 2] * 5)


class ChaidWorksheet(Worksheet):
    def __init__(self, record: Record, attributes: Sequence[Attribute]) -> None:
        super().__init__(record, attributes)
        self.scores = ["groups", "chi-square", "p", "multiplier", "adjusted p"]

    def own_impurity(self) -> Iterator[Block]:
        yield from ()

    def attribute(self, attribute: Attribute | None) -> Iterator[Block]:
        answers = _answers_of(attribute)
        yield _blank_grid(["", *self.classes], answers)
        header = ["the most alike", "and", "p", "merged?"]
        yield _blank_grid(header, [BLANK * 2] * (len(answers) - 1))
        yield Lines(
            [
                f"chi-square = sum((count - expected)^2 / expected) = {BLANK}",
                f"degrees of freedom = ({BLANK} groups - 1) × ({BLANK} classes - 1) = {BLANK}",
                f"adjusted p = min(1, {BLANK} × {BLANK}) = {BLANK}",
            ]
        )


WORKSHEETS = {"id3": Worksheet, "c45": C45Worksheet, "cart": CartWorksheet, "chaid": ChaidWorksheet}


def _answers_of(attribute: Attribute | None) -> list[str]:
    values = attribute.values[:_MOST_BLANK_LINES] if attribute else ()
    return [f"= {show_name(value)}" for value in values] or [BLANK * 2] * 3


def _blank_grid(header: Sequence[str], names: Sequence[str]) -> Grid:
    return Grid([header, *([name, *[BLANK] * (len(header) - 1)] for name in names)])
