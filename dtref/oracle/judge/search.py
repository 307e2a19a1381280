# SPDX-License-Identifier: MIT
"""Brute force: every test that each attribute could make on a node's rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain, combinations
from math import inf
from typing import Any

from ...tables import NOMINAL, NUMERIC, Attribute
from ..claims import Claim
from ..dialects import Dialect, in_32_bits
from ..problem import Example, Problem, is_learnt_from
from .scores import LEEWAY, NOISE, Division, beats
from .targets import Divider, Examples, Sums, target_of

SEARCHED_IN_FULL = 10
ALL_KNOWN = (inf, inf)  # the gap of the cut that sets known cells against missing ones
_Line = Sums  # of some rows, and then their number
_Way = tuple[Sequence[_Line], Any]  # the branches of a test, and its description


class Search:
    """Counts and compares for one problem, in one dialect."""

    def __init__(self, problem: Problem, dialect: Dialect) -> None:
        self.problem, self.dialect, self.learner = problem, dialect, dialect.learner
        self.target = target_of(problem, dialect.precision)
        self.count = self.target.count
        self.root: Examples = [
            (as_program_holds(row, problem, dialect), int(weight) if weight % 1 == 0 else weight)
            for row, weight in zip(problem.rows, problem.weights)
            if is_learnt_from(row, weight, self.learner)
        ]

    def divide(self, parts: Sequence[Examples], unknown: Examples) -> Division:
        branches = list(map(self.count, parts))
        division = self.target.divider(branches, unknown)(branches, None, [*map(len, parts)])
        self._blur([division], [*chain(*parts), *unknown])
        return division

    @cached_property
    def root_sums(self) -> Sums:
        return self.count(self.root)

    def rounding(self, rows: Examples) -> float:
        """Return how far the judged program's arithmetic may move the impurity of some rows."""
        if not self.dialect.precision:
            return 0.0
        sizes = map(self.target.mean_square, (self.count(rows), self.root_sums))
        return self.dialect.precision * sum(sizes)

    def _blur(self, divisions: Sequence[Division], rows: Examples) -> None:
        if divisions and (rounding := self.rounding(rows)):
            for each in divisions:
                each.slack = rounding / (each.unit or 1)

    def divisions(self, rows: Examples, column: int) -> list[Division] | None:
        """Return an attribute's tests, admissible or not; None if there are too many to try."""
        attribute = self.problem.attributes[column]
        groups: dict[Any, Examples] = {}
        for pair in rows:
            groups.setdefault(pair[0][column], []).append(pair)
        unknown = groups.pop(None, [])
        values = sorted(groups, key=attribute.positions.get if attribute.values else None)  # type: ignore[arg-type]
        lines: list[_Line] = [[*self.count(groups[v]), len(groups[v])] for v in values]
        is_sided = self.dialect.by_side and bool(unknown)
        is_wide = attribute.type == NOMINAL and len(values) + is_sided > SEARCHED_IN_FULL
        is_wide &= self.dialect.subsets and "one-vs-rest" not in self.dialect.names
        is_wide &= attribute.name not in self.dialect.ordinal
        scored = [*lines, self.count(unknown if is_sided else [])]
        if is_wide and self.problem.classes and sum(map(any, zip(*scored))) > 2:
            return None
        ways = self._ways(attribute, values, lines, is_wide)
        if is_sided:
            everything = tuple(values) if attribute.type == NOMINAL else ALL_KNOWN
            found = self._sided(list(ways), everything, lines, unknown)
        else:
            make = self.target.divider(lines, unknown)
            found = [_made(make, *way) for way in ways]
        self._blur(found, rows)
        criterion = self.dialect.criterion
        top = best(found, criterion) if is_wide else None
        is_in_doubt = top and (top.gains_nothing(criterion) or not self.must_consider(top))
        return None if is_in_doubt else found

    def _ways(
        self, attribute: Attribute, values: list[Any], lines: list[_Line], is_wide: bool
    ) -> Iterable[_Way]:
        """Return the ways to divide the known values."""
        if attribute.type != NOMINAL:
            return zip(zip(*_before_and_after(lines)), zip(values, values[1:]))
        if attribute.name in self.dialect.ordinal:
            return _prefixes(values, lines)
        if "one-vs-rest" in self.dialect.names:
            return _each_against_the_rest(values, lines)
        if self.dialect.subsets:
            return (self._by_mean if is_wide else _subsets)(dict(zip(values, lines)))
        return [(lines, tuple(values))]

    def _by_mean(self, lines: dict[str, _Line]) -> Iterator[_Way]:
        """The best of all subsets is a cut in the order of the means (Fisher 1958).

        Of two classes, the share of either is such a mean.
        """
        first = next(place for place, n in enumerate(next(iter(lines.values()))) if n)

        def mean(value: str) -> Fraction:
            line = lines[value]
            part, whole = (line[first], sum(line[:-1])) if self.problem.classes else line[2:0:-1]
            return Fraction(part) / Fraction(whole)

        values = sorted(lines, key=mean)
        return _prefixes(values, [lines[value] for value in values])

    def _sided(
        self, ways: list[_Way], everything: Any, lines: list[_Line], unknown: Examples
    ) -> list[Division]:
        """Try each way with the missing cells on each side, and those against all the others."""
        lost = [*self.count(unknown), len(unknown)]
        make = self.target.divider([*lines, lost], [])
        tries = [(1, [first, _added([second, lost])], name) for (first, second), name in ways]
        if lines:
            tries.append((1, [_added(lines), lost], everything))
        tries += [(0, [_added([first, lost]), second], name) for (first, second), name in ways]
        found = []
        for side, branches, description in tries:
            found.append(_made(make, branches, description))
            found[-1].missing = side
        return found

    def claim(self, column: int, division: Division) -> Claim:
        """Return a node that makes one of an attribute's tests."""
        attribute, description = self.problem.attributes[column], division.description
        claim = Claim(attribute=attribute, children=[Claim() for _ in division.branches])
        claim.missing = division.missing
        if attribute.type != NOMINAL:
            claim.threshold = description[0]
        elif self.dialect.subsets:
            claim.subset = frozenset(description)
        else:
            claim.values = {value: branch for branch, value in enumerate(description)}
        return claim

    def sizes(self, division: Division) -> Sequence[float]:
        """Return what `min_leaf` is compared with."""
        return division.rows if "min-leaf-in-rows" in self.dialect.names else division.sizes

    def may_take(self, division: Division) -> bool:
        """Tell whether two branches have `min_leaf`, or are within rounding of it."""
        floor = forgiving(self.learner.min_leaf)
        if not division.is_whole:
            floor *= 1 - self.dialect.precision
        return len([size for size in self.sizes(division) if size > 0 and size >= floor]) >= 2

    def must_consider(self, division: Division) -> bool:
        """Tell whether two branches have `min_leaf` beyond doubt.

        Beside fractions even a whole weight is in doubt: 3.4 - 2.4 is under 1.
        """
        is_exact = "min-leaf-in-rows" in self.dialect.names or division.is_whole
        least = self.learner.min_leaf
        floor = least + (0 if is_exact else LEEWAY + self.dialect.precision * least)
        return len([size for size in self.sizes(division) if size > 0 and size >= floor]) >= 2

    def finalists(self, divisions: Sequence[Division], column: int) -> list[Division | None]:
        """Return each test that an attribute may put forward, and None if it may put none."""
        nominal = self.problem.attributes[column].type == NOMINAL
        criterion = self.dialect.criterion if nominal else self.dialect.threshold_criterion
        allowed = [each for each in divisions if self.may_take(each)]
        leader = best(filter(self.must_consider, allowed), criterion)
        if leader is None:
            return [None, *allowed]
        return [each for each in allowed if not beats(leader, each, criterion)]


def best(divisions: Iterable[Division], criterion: str) -> Division | None:
    leader = None
    for each in sorted(divisions, key=lambda each: -each.score(criterion)):
        if leader and leader.score(criterion) - each.score(criterion) > 1e-3:
            break  # no rounding is that large
        if leader is None or beats(each, leader, criterion):
            leader = each
    return leader


def as_program_holds(row: Example, problem: Problem, dialect: Dialect) -> Example:
    """Return a row's cells as the program holds them."""
    if "single-precision" not in dialect.names or dialect.double_cells:
        return row
    cells = [
        in_32_bits(cell) if attribute.type == NUMERIC and cell is not None else cell
        for attribute, cell in zip(problem.attributes, row)
    ]
    return (*cells, *row[len(cells) :])


def forgiving(least: float) -> float:
    """Return the smallest amount that may pass for a minimum."""
    return least - (LEEWAY + NOISE) * min(least, 1)


def send(claim: Claim, rows: Examples, column: int) -> tuple[list[Examples], Examples, Examples]:
    """Return the rows of each branch, those whose cell is missing, and those without a branch."""
    parts: list[Examples] = [[] for _ in claim.children]
    unknown: Examples = []
    strays: Examples = []
    for pair in rows:
        if pair[0][column] is None:
            unknown.append(pair)
        else:
            branch = claim.branch(pair[0][column])
            (strays if branch is None else parts[branch]).append(pair)
    return parts, unknown, strays


def _made(make: Divider, branches: Sequence[_Line], description: Any) -> Division:
    return make([line[:-1] for line in branches], description, [line[-1] for line in branches])


def _before_and_after(lines: Sequence[_Line]) -> tuple[list[_Line], list[_Line]]:
    """Return the sums of the lines before each gap between two, and of those after it."""
    before = list(accumulate(lines[:-1], lambda a, b: _added([a, b])))
    return before, list(accumulate(lines[:0:-1], lambda a, b: _added([a, b])))[::-1]


def _each_against_the_rest(values: Sequence[str], lines: Sequence[_Line]) -> Iterator[_Way]:
    if len(values) < 2:
        return
    before, after = _before_and_after(lines)
    for position, value in enumerate(values):
        rest = [*before[max(position - 1, 0) : position], *after[position : position + 1]]
        yield [lines[position], _added(rest)], (value,)


def _subsets(lines: dict[str, _Line]) -> Iterator[_Way]:
    values = list(lines)
    for size in range(len(values) - 1):
        for others in combinations(values[1:], size):
            subset = (values[0], *others)
            inside = _added([lines[value] for value in subset])
            outside = _added([lines[value] for value in values if value not in subset])
            yield [inside, outside], subset


def _prefixes(values: Sequence[str], lines: Sequence[_Line]) -> Iterator[_Way]:
    sides = zip(*_before_and_after(lines))
    return ((both, _Prefix(values, size)) for size, both in enumerate(sides, 1))


@dataclass
class _Prefix:
    """The first few values. To list each subset would take time quadratic in their number."""

    values: Sequence[str]
    size: int

    def __iter__(self) -> Iterator[str]:
        return iter(self.values[: self.size])


def _added(lines: Sequence[_Line]) -> _Line:
    return list(map(sum, zip(*lines)))
