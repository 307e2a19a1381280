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
from ..working.nodes import Record, name_of_missing
from .attribute import AFTER, impurity_formula, names_of_scores
from .c45 import MDL_NOTE
from .pruning import how_errors_are_estimated
from .story import node_heading, options_in_words

BLANK, _SHARE, _LONG = "_____", "___/___", "_" * 30
_MOST_BLANK_LINES, _MOST_BLANK_CLASSES, _SPARE_NODES, _TREE_LINES = 30, 12, 3, 12
_CUTS_ACROSS = 12


class Worksheet:
    """Lays out the blanks for one table, as ID3 needs them. Its subclasses are the others."""

    def __init__(self, record: Record, attributes: Sequence[Attribute]) -> None:
        self.record, self._attributes, self.learner = record, attributes, record["learner"]
        self.classes = list(map(show_name, record["classes"][:_MOST_BLANK_CLASSES]))
        self.impurity, self.gain, score = names_of_scores(record)
        self.scores = [self.gain, "split info", score] if score == "gain ratio" else [score]

    def blocks(self, name: str) -> Iterator[Block]:
        """Lay out the whole sheet, which calls the learner by `name`."""
        record, first = self.record, self.record["nodes"][0]
        yield Heading(1, f"Worksheet: how {name} learns {show_name(record['target'])}")
        yield Words(f"Name: {_LONG}")
        start = "the subtree below the given node" if first["conditions"] else "its tree"
        absent = "" if "table" in record else ", and is too large to show here"
        size = f"The table has {counted(record['rows'], 'row')}{absent}."
        yield Words(f"{size} Grow {start} by {name}, and fill in each blank.")
        yield Words(options_in_words(self.learner))
        if "table" in record:
            yield table_grid(record["table"])
        yield node_heading(first)
        shown = self._attributes[: WORKSHEET_TABLE[1]]
        if len(shown) < len(self._attributes):
            yield Words(
                f"These are the first {len(shown)} of {len(self._attributes):,} attributes."
            )
        if len(self.classes) < (classes := len(record["classes"])):
            yield Words(f"These are the first {len(self.classes)} of {classes:,} classes.")
        yield from self._first_node(shown)
        yield Heading(2, "The nodes below")
        yield Words("Do the same at each node that needs a test. Use as many of these as it takes.")
        for _ in range(_SPARE_NODES):
            yield from self._spare_node(shown)
        yield from self.pruning()
        yield Heading(2, "The tree")
        yield Words("Write a line for each branch, indented under the branch that leads to it.")
        yield Lines([_LONG + BLANK * 2] * _TREE_LINES)

    def _first_node(self, attributes: Sequence[Attribute]) -> Iterator[Block]:
        """Leave a blank for every step."""
        yield Words(self._tally())
        yield from self.own_impurity()
        for attribute in attributes:
            yield Heading(3, show_name(attribute.name))
            yield from self.attribute(attribute)
        yield Heading(3, "Ranking")
        yield _blank_grid(["attribute", *self.scores], [show_name(a.name) for a in attributes])
        yield from self.after_the_ranking()
        yield Words(f"The test is {BLANK * 3}, or else this is a leaf that says {BLANK}.")

    def _spare_node(self, attributes: Sequence[Attribute]) -> Iterator[Block]:
        """Leave a line for each attribute: its counts and its scores."""
        yield Heading(3, f"Reached by: {_LONG}")
        header = ["attribute", "each branch's rows", *self.steps(), *self.scores]
        blanks = [BLANK * 4, *[BLANK] * (len(header) - 2)]
        yield Grid([header, *([show_name(each.name), *blanks] for each in attributes)], (0, 1))
        yield Words(self._tally())
        yield Words(f"The test is {BLANK * 3}.")

    def _tally(self) -> str:
        counts = ", ".join(f"{name} {BLANK}" for name in self.classes or ["mean"])
        return f"Rows: {BLANK} ({counts})."

    def steps(self) -> list[str]:
        """Name the figures between an attribute's counts and its scores."""
        return [AFTER[self.impurity]]

    def own_impurity(self) -> Iterator[Block]:
        yield Lines([self._formula(self.impurity)])

    def after_the_ranking(self) -> Iterator[Block]:
        yield from ()

    def two_way_tests(self, attribute: Attribute) -> list[str] | None:
        """Name the two-way tests of a nominal attribute; None if it has a branch for each value."""
        return None

    def is_charged(self) -> bool:
        """Tell whether a cut pays for having been chosen."""
        return False

    def pruning(self) -> Iterator[Block]:
        yield from ()

    def attribute(self, attribute: Attribute) -> Iterator[Block]:
        answers = _answers_of(attribute)
        is_cut = attribute.type != NOMINAL
        if is_cut:
            yield from self._cuts(attribute)
            answers = [f"<= {BLANK}", f"> {BLANK}"]
        elif (tests := self.two_way_tests(attribute)) is not None:
            header = ["one side", "its rows", "the other rows", self.gain]
            yield _blank_grid(header, tests)
            answers = [BLANK * 2] * 2
        columns = [*self.classes, "rows"] if self.classes else ["rows", "mean", "squared error"]
        yield _blank_grid(["", *columns], answers)
        lines = [self._formula(f"{self.impurity}({each.removeprefix('= ')})") for each in answers]
        average = terms([f"{_SHARE} × {BLANK}"] * len(answers))
        lines += [f"{AFTER[self.impurity]} = {average} = {BLANK}"]
        is_shared_out = self.has_missing_cells(attribute, under="fractional")
        fall = f"{_SHARE} × ({BLANK} - {BLANK})" if is_shared_out else f"{BLANK} - {BLANK}"
        lines += [f"{self.gain} = {fall} = {BLANK}"]
        if is_cut and self.is_charged():
            lines += [f"MDL charge = log2({BLANK} cuts) / {BLANK} = {BLANK}"]
            lines += [f"charged gain = {BLANK} - {BLANK} = {BLANK}"]
        if "gain ratio" in self.scores:
            shares = [_SHARE] * len(answers)
            if is_shared_out:
                shares.append(_SHARE)
            lines += [f"split info = {impurity_formula('entropy', shares)} = {BLANK}"]
            lines += [f"gain ratio = {BLANK} / {BLANK} = {BLANK}"]
        yield Lines(lines)
        if is_cut and self.is_charged():
            yield MDL_NOTE

    def _formula(self, name: str) -> str:
        if self.impurity == "variance":
            return f"{name} = {BLANK} / {BLANK} = {BLANK}"
        shares = [_SHARE] * len(self.classes)
        return f"{name} = {impurity_formula(self.impurity, shares)} = {BLANK}"

    def has_missing_cells(self, attribute: Attribute, under: str) -> bool:
        """Tell whether an attribute lacks some cells, and the learner has this rule for them."""
        return self.learner["missing"] == under and None in self._cells(attribute)

    def _cells(self, attribute: Attribute) -> set[str | None]:
        table = self.record.get("table")
        if not table:
            return set()
        return {row[table["columns"].index(attribute.name)] for row in table["rows"]}

    def _cuts(self, attribute: Attribute) -> Iterator[Block]:
        """Leave a column for each gap between two values."""
        values = len(self._cells(attribute) - {None}) or 6
        if self.has_missing_cells(attribute, under="side"):
            values += 1  # for the cut between known and missing
        gaps = min(values, _MOST_BLANK_LINES) - 1
        for done in range(0, gaps, _CUTS_ACROSS):
            header = ["threshold", *[BLANK] * min(gaps - done, _CUTS_ACROSS)]
            yield _blank_grid(header, ["at most", "above", self.gain])


class C45Worksheet(Worksheet):
    def after_the_ranking(self) -> Iterator[Block]:
        yield Lines([f"mean gain = ({BLANK * 4}) / {BLANK} = {BLANK}"])

    def two_way_tests(self, attribute: Attribute) -> list[str] | None:
        return [BLANK * 2] * 3 if self.learner["binary"] else None

    def is_charged(self) -> bool:
        return bool(self.learner["mdl"])

    def pruning(self) -> Iterator[Block]:
        if self.learner["prune"]:
            yield Heading(2, "Pruning", "pruning")
            yield from how_errors_are_estimated(self.learner)
            header = ["test", "N", "E", "as a leaf: N × U(E, N)", "as it is", "stays?"]
            yield _blank_grid(header, [BLANK * 2] * (_SPARE_NODES + 1))


class CartWorksheet(Worksheet):
    def two_way_tests(self, attribute: Attribute) -> list[str]:
        values = list(attribute.values)
        is_ordinal = attribute.name in self.learner.get("ordinal", ())
        if self.has_missing_cells(attribute, under="side") and not is_ordinal:
            values.append(name_of_missing(attribute))
        if not 1 < len(values) <= VALUES_LISTED:
            return [BLANK * 2] * 3
        first, *others = values
        if is_ordinal:
            return [show_names([first, *others[:n]]) for n in range(len(others))]
        ways = (some for size in range(len(others)) for some in combinations(others, size))
        return [show_names([first, *some]) for some in ways]

    def pruning(self) -> Iterator[Block]:
        if self.learner["alpha"]:
            yield Heading(2, "Pruning", "pruning")
            header = ["test", "cost as a leaf", "cost of its leaves", "leaves", "link", "stays?"]
            yield _blank_grid(header, [BLANK * 2] * (_SPARE_NODES + 1))


class ChaidWorksheet(Worksheet):
    def __init__(self, record: Record, attributes: Sequence[Attribute]) -> None:
        super().__init__(record, attributes)
        self.scores = ["groups", "chi-square", "p", "multiplier", "adjusted p"]

    def own_impurity(self) -> Iterator[Block]:
        yield from ()

    def steps(self) -> list[str]:
        return []

    def attribute(self, attribute: Attribute) -> Iterator[Block]:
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


def _answers_of(attribute: Attribute) -> list[str]:
    values = attribute.values[:_MOST_BLANK_LINES]
    return [f"= {show_name(value)}" for value in values] or [BLANK * 2] * 3


def _blank_grid(header: Sequence[str], names: Sequence[str]) -> Grid:
    return Grid([header, *([name, *[BLANK] * (len(header) - 1)] for name in names)])
