# SPDX-License-Identifier: MIT
"""The parts of a query: cells, a plain CASE for complete rows, and a walk for the others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import floor, inf, nextafter
from string import Template

from ...data.attribute import DATE, Attribute
from ...data.values import EPOCH, MICROSECOND, parse_iso
from ...tables import NOMINAL
from ..flat import Flat, FlatNode, Spellings
from .dialects import ENGINES, PORTABLE
from .literals import printed_forms, sql_labels, sql_name, sql_number, sql_string
from .walk import FIRST_OF_TIED, LIST, SCAN, TOTAL, steps_text, walk_query

_Pairs = Iterable[tuple[int, float]]


class SqlWriter:
    def __init__(self, flat: Flat, dialect: str) -> None:
        self.flat, self.dialect, self._engine = flat, dialect, ENGINES[dialect]
        self._tests = [list(self._conditions(node)) for node in flat.nodes]
        self._needs = [0] * len(flat.nodes)  # the fewest levels of CASE that can hold each subtree
        for position, node in reversed(list(enumerate(flat.nodes))):
            *others, most = sorted(self._needs[child] for child in node.children) or [0]
            self._needs[position] = max(most, max(others) + 1) if others else most

    def label(self) -> tuple[str, str]:
        """Return the class as a plain CASE and as a walk. Every column is such a pair."""
        labels, flat = sql_labels(self.flat.classes, self.dialect), self.flat
        result = (SCAN if flat.scans else FIRST_OF_TIED) % flat.tolerance
        walk = self._walk(result, lambda node: node.votes)
        named = "".join(f"\n    WHEN {label} THEN {text}" for label, text in enumerate(labels))
        return self.plain(lambda node: labels[node.verdict]), f"CASE {walk}{named}\n  END"

    def probability(self, label: int) -> tuple[str, str]:
        return self.total(lambda node: self._chance(node, label))

    def total(self, number: Callable[[FlatNode], float]) -> tuple[str, str]:
        """Blend a number that each node has."""
        walk = self._walk(TOTAL, lambda node: [(0, number(node))])
        plain = self.plain(lambda node: self.number(number(node)))
        return f"CAST({plain} AS DOUBLE PRECISION)", f"CAST({walk} AS DOUBLE PRECISION)"

    def probabilities(self) -> tuple[str, str]:
        """Return them all as one list, which takes one walk."""

        def listed(node: FlatNode) -> str:
            return f"[{', '.join(self.number(n) for n in self._chances(node))}]"

        labels = range(len(self.flat.classes))
        result = LIST % ", ".join(f"SUM(CASE label WHEN {n} THEN share ELSE 0 END)" for n in labels)
        walk = self._walk(result, lambda node: (p for p in enumerate(self._chances(node)) if p[1]))
        return f"CAST({self.plain(listed)} AS DOUBLE[])", walk

    def _chance(self, node: FlatNode, label: int) -> float:
        vote = dict(node.votes).get(label, 0.0)
        return node.smoothing + vote * (1 - node.smoothing * len(self.flat.classes))

    def _chances(self, node: FlatNode) -> list[float]:
        return [self._chance(node, label) for label in range(len(self.flat.classes))]

    def cell(self, attribute: Attribute) -> str:
        """Return a column as a nominal value, a number or a moment, whatever it is stored as."""
        engine = self._engine
        ordered = engine.duration if attribute.is_duration else engine.number
        nominal = engine.dated_text if any(map(parse_iso, attribute.values)) else engine.text
        template = {NOMINAL: nominal, DATE: engine.moment}.get(attribute.type, ordered)
        text = self._of_column(template, attribute)
        return self._matched(text, attribute) if attribute.type == NOMINAL else text

    def _matched(self, text: str, attribute: Attribute) -> str:
        """Return the nominal value that a cell's text stands for."""
        spellings, bare = Spellings.of(attribute), f"trim({text})"
        by_number: dict[str, str | None] = {
            form: value for n, value in spellings.numbers.items() for form in printed_forms(n)
        }
        by_number.update({"NaN": None, "nan": None} if by_number else {})
        is_decimal = f"{bare} LIKE '%._%' AND {bare} NOT LIKE '%e%'"
        trimmed = f"CASE WHEN {is_decimal} THEN rtrim({bare}, '0') || '0' ELSE {bare} END"
        others = {form: value for form, value in spellings.exact.items() if form != value}
        matched = self._lookup(trimmed, by_number, bare)
        matched = self._lookup(f"lower({bare})", spellings.lowered, matched)
        matched = self._lookup(bare, others, matched)
        if matched == bare:
            return bare
        values = ", ".join(map(self._string, attribute.values))
        return f"CASE WHEN {text} IN ({values}) THEN {text}\n    ELSE {matched} END"

    def _lookup(self, key: str, values: Mapping[str, str | None], otherwise: str) -> str:
        whens = [f"WHEN {self._string(k)} THEN {self._string(v)}" for k, v in values.items()]
        return f"CASE {key} {' '.join(whens)} ELSE {otherwise} END" if whens else otherwise

    def plain(self, answer: Callable[[FlatNode], str], root: int = 0) -> str:
        spare = 3 if self.flat.combination else 0  # for the query around the scores
        return self._case(root, answer, self._engine.nesting - spare, "  ")

    def _case(
        self, position: int, answer: Callable[[FlatNode], str], room: int, indent: str
    ) -> str:
        """Nest a CASE for each test. If room is short, the neediest branch goes on in this one."""
        nodes, needs, lines = self.flat.nodes, self._needs, []
        if not nodes[position].children or not room:
            return "NULL" if nodes[position].children else answer(nodes[position])
        while True:
            children, tests = nodes[position].children, self._tests[position]
            neediest = max(children, key=needs.__getitem__)
            goes_on = needs[neediest] >= room and bool(nodes[neediest].children)
            for child, test in zip(children, tests):
                if not (goes_on and child == neediest):
                    below = self._case(child, answer, room - 1, indent + "  ")
                    lines.append(f"WHEN {test} THEN {below}")
            if not goes_on:
                break
            lines.append(f"WHEN ({tests[neediest - children.start]}) IS NOT TRUE THEN NULL")
            position = neediest
        return "CASE\n" + "".join(f"{indent}  {line}\n" for line in lines) + f"{indent}END"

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
            steps.append(own)
        return steps

    def _conditions(self, node: FlatNode) -> Iterator[str]:
        if node.attribute:
            cell = self._name(node.attribute)
            for group in node.groups:
                values = ", ".join(map(self._string, group)) or "NULL"
                yield f"{cell} = {values}" if len(group) == 1 else f"{cell} IN ({values})"
            yield from (self._comparison(node.attribute, *bound) for bound in node.bounds())
            if not (node.groups or node.thresholds):
                yield f"{cell} IS NOT NULL"
            if not node.groups and len(node.children) > len(node.thresholds) + 1:
                yield f"{cell} IS NULL"

    def _comparison(self, attribute: Attribute, relation: str, threshold: float) -> str:
        cell = self._name(attribute)
        if attribute.type == DATE:
            moment = EPOCH + int(threshold) * MICROSECOND
            return f"{cell} {relation} '{moment.isoformat(' ', 'microseconds')}'"
        longest = 2**63 if self.dialect == PORTABLE else 1e38
        if not (self._engine.integer and 2**53 <= abs(threshold) < longest):
            return f"{cell} {relation} {self.number(threshold)}"
        below = nextafter(threshold, -inf) if float(threshold) > threshold else float(threshold)
        whole = self._of_column(self._engine.integer, attribute)
        rounded = f"{cell} {relation} {self.number(below)}"
        return f"COALESCE({whole} {relation} {floor(threshold)}, {rounded})"

    def _of_column(self, template: str, attribute: Attribute) -> str:
        # Qualified, or SQLite would read the name of an absent column as a string.
        return Template(template).substitute(x=f"source.{sql_name(attribute.name, self.dialect)}")

    def _name(self, attribute: Attribute) -> str:
        return f"cell.{sql_name(attribute.name, self.dialect)}"

    def number(self, number: float) -> str:
        return sql_number(number, self.dialect)

    def _string(self, text: str | None) -> str:
        return "NULL" if text is None else sql_string(text, self.dialect)
