# SPDX-License-Identifier: MIT
"""A column of a query: a plain CASE, and a walk for the rows that a tree shares out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import floor, inf, nextafter
from string import Template

from ...base import limits
from ...data.attribute import DATE, Attribute
from ...data.values import EPOCH, MICROSECOND
from ...errors import ModelError
from ..flat import Flat, FlatNode
from .cases import Answer, Cases
from .cells import Cells, of_column
from .dialects import ENGINES, PORTABLE
from .literals import sql_labels, sql_name, sql_number, sql_string, sql_strings
from .walk import FIRST_OF_TIED, LIST, SCAN, TOTAL, steps_text, walk_query

_Pairs = Iterable[tuple[int, float]]


class TooLong(ModelError):
    """The query has passed the limit on its length."""


def double(number: str) -> str:
    return f"CAST({number} AS DOUBLE PRECISION)"


class SqlWriter:
    def __init__(self, flat: Flat, dialect: str) -> None:
        self.flat, self.dialect, self.engine = flat, dialect, ENGINES[dialect]
        self._cells = Cells(flat, dialect)
        self._tests = [self._conditions(node) for node in flat.nodes]
        self._cases = Cases(flat, self._tests)
        self._written = 0  # characters of the trees so far

    def _counted(self, text: str) -> str:
        """Stop as soon as the trees alone are too long, without writing the rest."""
        self._written += len(text)
        if self._written > limits.QUERY_LENGTH:
            raise TooLong
        return text

    def column(self, plain: str, walk: Callable[[], str]) -> str:
        """Return an answer from a row's cells. Only a model that shares rows out needs the walk."""
        if not self._cells.text:
            return plain
        parts = {"cells": self._cells.text, "plain": plain}
        if self.flat.is_sided:
            return Template(self.engine.plain_column).substitute(parts)
        return Template(self.engine.column).substitute(parts, walk=walk())

    def label(self) -> str:
        """Return the column of a lone tree's class."""
        labels, flat = sql_labels(self.flat.classes, self.dialect), self.flat
        result = (SCAN if flat.scans else FIRST_OF_TIED) % flat.tolerance
        return self.column(
            self.plain(lambda node: labels[node.verdict]),
            lambda: self.named(self._walk(result, lambda node: node.votes)),
        )

    def named(self, position: str) -> str:
        """Return the class that has a position."""
        labels = enumerate(sql_labels(self.flat.classes, self.dialect))
        whens = "".join(f"\n    WHEN {label} THEN {text}" for label, text in labels)
        return f"CASE {position}{whens}\n  END"

    def probability(self, label: int) -> str:
        return self.total(lambda node: self._chance(node, label))

    def total(self, number: Callable[[FlatNode], float]) -> str:
        """Return the column of a number that each node has."""
        return self.column(
            double(self.plain(lambda node: self.number(number(node)))),
            lambda: double(self._walk(TOTAL, lambda node: [(0, number(node))])),
        )

    def probabilities(self) -> str:
        """Return them all as one list, which takes one walk."""

        def listed(node: FlatNode) -> str:
            return f"[{', '.join(self.number(n) for n in self._chances(node))}]"

        def votes(node: FlatNode) -> _Pairs:
            return (pair for pair in enumerate(self._chances(node)) if pair[1])

        labels = range(len(self.flat.classes))
        result = LIST % ", ".join(f"SUM(CASE label WHEN {n} THEN share ELSE 0 END)" for n in labels)
        return self.column(
            f"CAST({self.plain(listed)} AS DOUBLE[])", lambda: self._walk(result, votes)
        )

    def _chance(self, node: FlatNode, label: int) -> float:
        vote = dict(node.votes).get(label, 0.0)
        return node.smoothing + vote * (1 - node.smoothing * len(self.flat.classes))

    def _chances(self, node: FlatNode) -> list[float]:
        return [self._chance(node, label) for label in range(len(self.flat.classes))]

    def plain(self, answer: Answer, root: int = 0) -> str:
        """Return a CASE for one tree. It is NULL for a row that does not reach just one leaf."""
        spare = 3 if self.flat.combination else 0  # for the query around the scores
        return self._counted(self._cases.text(root, answer, self.engine.nesting - spare))

    def _walk(self, result: str, votes: Callable[[FlatNode], _Pairs]) -> str:
        return walk_query(self.steps(range(len(self.flat.nodes)), votes), result)

    def steps(
        self, positions: range, votes: Callable[[FlatNode], _Pairs], first: int = 0
    ) -> list[str]:
        """Return where the walk goes from each of some nodes, which it numbers from `first`."""
        nodes, steps, shift = self.flat.nodes, [], first - positions.start
        for position in positions:
            node = nodes[position]
            own = steps_text((-1 - label, share) for label, share in votes(node))
            if node.attribute:
                every = [(child + shift, nodes[child].share) for child in node.children]
                shared = steps_text(pair for pair in every if pair[1])
                whens = [f"WHEN {self._name(node.attribute)} IS NULL THEN {shared}"]
                for child, test in zip(node.children, self._tests[position]):
                    whens.append(f"WHEN {test} THEN {steps_text([(child + shift, 1)])}")
                own = f"CASE {' '.join(whens)} ELSE {own} END"
            steps.append(self._counted(own))
        return steps

    def _conditions(self, node: FlatNode) -> list[str]:
        """Return what is true of the rows of each branch, once those before it have failed."""
        if node.attribute is None:
            return []
        cell = self._name(node.attribute)
        tests = [self._comparison(node.attribute, *bound) for bound in node.bounds()]
        tests += [self._among(cell, group) for group in node.groups]
        if node.others:
            excluded = list(node.groups[0])
            if unseen := self._cells.stand_in(node.attribute):
                excluded.append(unseen)
            tests.append(f"NOT {self._among(cell, excluded)}")
        if not tests:
            tests.append(f"{cell} IS NOT NULL")
        if len(tests) < len(node.children):
            tests.append(f"{cell} IS NULL")
        elif node.missing is not None:
            tests[node.missing] = f"({tests[node.missing]} OR {cell} IS NULL)"
        return tests

    def _among(self, cell: str, values: Sequence[str]) -> str:
        equalities = [f"{cell} = {sql_string(value, self.dialect)}" for value in values]
        if len(values) == 1:
            return equalities[0]
        if self.flat.combination and len(values) in self.engine.spelt_out:
            return f"({' OR '.join(equalities)})"
        return f"{cell} IN ({sql_strings(values, self.dialect)})"

    def _comparison(self, attribute: Attribute, relation: str, threshold: float) -> str:
        cell = self._name(attribute)
        if attribute.type == DATE:
            moment = EPOCH + int(threshold) * MICROSECOND
            return f"{cell} {relation} '{moment.isoformat(' ', 'microseconds')}'"
        longest = 2**63 if self.dialect == PORTABLE else 1e38
        if not (self.engine.integer and 2**53 <= abs(threshold) < longest):
            return f"{cell} {relation} {self.number(threshold)}"
        below = nextafter(threshold, -inf) if float(threshold) > threshold else float(threshold)
        whole = of_column(self.engine.integer, attribute, self.dialect)
        rounded = f"{cell} {relation} {self.number(below)}"
        return f"COALESCE({whole} {relation} {floor(threshold)}, {rounded})"

    def _name(self, attribute: Attribute) -> str:
        return f"cell.{sql_name(attribute.name, self.dialect)}"

    def number(self, number: float) -> str:
        return sql_number(number, self.dialect)
