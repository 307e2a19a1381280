# SPDX-License-Identifier: MIT
"""The checker's own J48, written straight from rules C1 to C7. It shares nothing with `C45`."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import fsum, log2
from typing import Any

from ....base.recursion import Recursion
from ....data.attribute import DATE
from ....tables import NOMINAL, show_weight
from ...claims import Claim
from ...dialects import Dialect
from ...problem import Problem
from ..places import Judge
from ..scores import Division
from ..search import send
from ..targets import Examples

TINY = 1e-6
BLIND_SPOTS = frozenset({"row counts", "close values", "nothing to average", "rare flags"})  # C13


@dataclass(eq=False)
class Candidate:
    """The test that an attribute offers, or why it offers none or may not win."""

    test: Claim | None = None
    division: Division = field(default_factory=lambda: Division([], 0))
    gain: float = 0.0
    ratio: float = 0.0
    objection: str = ""


@dataclass(eq=False, repr=False)
class J48Node:
    """A node, with the reasons for it."""

    counts: Sequence[float]
    test: Claim | None = None
    children: Sequence[J48Node] = ()
    candidates: Sequence[Candidate] = ()  # one for each attribute
    winner: Candidate | None = None
    why_leaf: str = ""
    decisions: list[tuple[str, str]] = field(default_factory=list)  # (what became of it, why)


def first_clear_best(scores: Iterable[float], record: float = 0.0) -> int | None:
    """Rule C1: an item takes over only if it beats the record by more than `TINY`."""
    winner = None
    for position, score in enumerate(scores):
        if score - record > TINY:
            winner, record = position, score
    return winner


def j48_errors(counts: Sequence[float]) -> float:
    return fsum(counts) - counts[first_clear_best(counts) or 0]


def _bits(counts: Sequence[float]) -> float:
    """Return total * log2(total) - sum(count * log2(count)), without the terms under `TINY`."""
    total = fsum(counts)
    if total < TINY:
        return 0.0
    return fsum([n * log2(total / n if n >= TINY else total) for n in counts if n])


def _j48_gain(division: Division) -> float:
    known = fsum(division.sizes)
    saved = _bits(division.totals) - fsum(map(_bits, division.branches))
    saved *= known / ((known + division.unknown) or 1)
    return saved / known if abs(saved) >= TINY else 0.0


def _rated(test: Claim, division: Division, gain: float) -> Candidate:
    known = fsum(division.sizes)
    split = _bits([*division.sizes, division.unknown]) if known > TINY else 0.0
    ratio = gain / (split / (known + division.unknown)) if split >= TINY else 0.0
    return Candidate(test, division, gain, ratio)


def _needs_five_decimals(values: Sequence[float]) -> bool:
    """Rule C13's exception, which holds only if the values are on average 1e-4 apart or more."""
    needs_five = all(round(x, 5) == x for x in values) and any(round(x, 4) != x for x in values)
    return needs_five and values[-1] - values[0] >= 10 * 1e-5 * (len(values) - 1)


class J48Growth(Judge):
    """Grows the tree for one problem."""

    def __init__(
        self, problem: Problem, dialect: Dialect, spots: frozenset[str] = BLIND_SPOTS
    ) -> None:
        """`spots` are those of J48's blind spots that are kept."""
        super().__init__(problem, dialect)
        self.options: Any = dialect.learner
        self.spots = spots
        self.spots_met: set[str] = set()  # those that may have made a difference so far
        pairs = list(zip(problem.rows, problem.weights))
        pairs = [pair for pair in pairs if self.options.missing != "drop" or None not in pair[0]]
        size: float = len(pairs)
        if any(weight != 1 for _, weight in pairs) and not self._keeps("row counts"):
            pairs = [pair for pair in pairs if pair[1]]
            size = fsum(weight for _, weight in pairs)
        self.root = [pair for pair in pairs if pair[0][-1] is not None]
        self._values = cache(lambda column: sorted({row[column] for row, _ in pairs} - {None}))
        self._has_five_decimals = cache(lambda column: _needs_five_decimals(self._values(column)))
        self._is_flag = cache(lambda n: len({row[n] for row, _ in self.root} - {None}) == 2)
        many = [
            each.type == NOMINAL and 0.3 * size - len(each.values) <= TINY
            for each in problem.attributes
        ]
        self._in_the_mean = [all(many) or not each for each in many]

    def _keeps(self, spot: str) -> bool:
        """Note that a blind spot has been met, and tell whether it is kept."""
        self.spots_met.add(spot)
        return spot in self.spots

    def parts(self, test: Claim, rows: Examples) -> list[Examples]:
        """Rule C7."""
        parts, unknown, strays = send(test, rows, self.problem.column(test.attribute))
        sizes = [fsum(weight for _, weight in part) for part in parts]
        known = fsum([*sizes, *(weight for _, weight in strays)])
        shares = [size / known if known > TINY else 1 / len(sizes) for size in sizes]
        return [
            part + [(row, weight * share) for row, weight in unknown if share > TINY]
            for part, share in zip(parts, shares)
        ]

    def grown(self, rows: Examples, depth: int = 0) -> Recursion[J48Node]:
        node = J48Node(self.count(rows))
        if sum(count > 0 for count in node.counts) < 2:
            node.why_leaf = (
                "all its rows have one class" if any(node.counts) else "no rows reach it"
            )
        elif self.options.max_depth is not None and depth >= self.options.max_depth:
            node.why_leaf = "it is at the maximum depth"
        elif 2 * self.options.min_leaf - fsum(node.counts) > TINY:
            node.why_leaf = "its weight is under twice the minimum for a branch"
        elif j48_errors(node.counts) < TINY:
            node.why_leaf = "it is pure, to within 1e-6"
        else:
            node.candidates = [
                self._nominal(rows, column) if each.type == NOMINAL else self._cut(rows, column)
                for column, each in enumerate(self.problem.attributes)
            ]
            self._choose(node)
        if node.winner and node.winner.test:
            node.test = node.winner.test
            node.children = yield [
                self.grown(part, depth + 1) for part in self.parts(node.test, rows)
            ]
        return node

    def _choose(self, node: J48Node) -> None:
        """Rule C5."""
        standing = [each for each in node.candidates if each.test]
        gains = [
            c.gain for c, counts in zip(node.candidates, self._in_the_mean) if c.test and counts
        ]
        if standing and not gains and not self._keeps("nothing to average"):
            gains = [each.gain for each in standing]
        if not gains:
            kind = "only many-valued attributes offer" if standing else "no attribute offers"
            node.why_leaf = f"{kind} a test"
            return
        for each in standing:
            if each.gain < fsum(gains) / len(gains) - 0.001:
                each.objection = "its gain is below the mean"
        eligible = [each for each in standing if not each.objection]
        winner = first_clear_best(each.ratio for each in eligible)
        node.winner = None if winner is None else eligible[winner]
        node.why_leaf = "no test has a gain ratio above 0"

    def _nominal(self, rows: Examples, column: int) -> Candidate:
        attribute, least = self.problem.attributes[column], self.options.min_leaf
        children = [Claim()] * len(attribute.values)
        tests = [Claim(attribute=attribute, values=attribute.positions, children=children)]
        present = (self.divisions(rows, column) or [])[0]
        lines, empty = dict(zip(present.description, present.branches)), self.count([])
        ways = [[lines.get(value, empty) for value in attribute.values]]
        if self.options.binary:
            tests = [
                Claim(attribute=attribute, subset=frozenset([value]), children=[Claim()] * 2)
                for value in attribute.values
            ]
            totals = present.totals or empty
            ways = [[own, [abs(n - m) for n, m in zip(totals, own)]] for own in ways[0]]
        divisions = [Division(way, present.unknown) for way in ways]
        offers = [
            _rated(test, division, _j48_gain(division))
            for test, division in zip(tests, divisions)
            if sum(least - size < TINY for size in division.sizes) >= 2
        ]
        if not offers:
            return Candidate(objection=f"it lacks two branches of {show_weight(least)} or more")
        first_leads = offers[0].test is tests[0]
        ratios = [each.ratio for each in offers]
        winner = first_clear_best(ratios, ratios[0] if first_leads else 0.0)
        if winner is None and not first_leads:
            return Candidate(offers[0].test, offers[0].division)
        return offers[winner or 0]

    def _cut(self, rows: Examples, column: int) -> Candidate:
        known = [weight for row, weight in rows if row[column] is not None]
        least = self._least_side(fsum(known), column)
        is_heavy = fsum(known) > len(known)
        if 2 * least - len(known) > TINY and (not is_heavy or self._keeps("row counts")):
            return Candidate(objection=f"it is known on fewer than {show_weight(2 * least)} rows")
        cuts = [
            each
            for each in self.divisions(rows, column) or ()
            if least - min(each.sizes) < TINY
            if each.description[0] + 1e-5 < float(each.description[1])
            or not self._keeps("close values")
        ]
        if not cuts:
            return Candidate(objection=f"no cut has a weight of {show_weight(least)} on each side")
        gains = list(map(_j48_gain, cuts))
        winner = first_clear_best(gains)
        if winner is None:
            return Candidate(objection="no cut has any gain")
        cut = cuts[winner]
        charged = len(cuts)
        if self._has_five_decimals(column):
            charged = sum(each.description[0] + 1e-5 < each.description[1] for each in cuts) or 1
        charge = log2(charged) / (fsum(known) + cut.unknown) if self.options.mdl else 0.0
        if gains[winner] - charge < TINY:
            return Candidate(objection="the MDL charge takes all its gain")
        test = self.claim(column, cut)
        test.threshold = self._threshold(column, *cut.description)
        return _rated(test, cut, gains[winner] - charge)

    def _least_side(self, known: float, column: int) -> float:
        """Step 1 of rule C4."""
        least, for_a_branch = 0.1 * known / len(self.problem.classes), float(self.options.min_leaf)
        if least - for_a_branch < TINY:
            return for_a_branch
        if least - 25 > TINY:
            least = 25
        if least > for_a_branch and self._is_flag(column):
            return least if self._keeps("rare flags") else for_a_branch
        return least

    def _threshold(self, column: int, low: float, high: float) -> float:
        """Rule C6."""
        is_date = self.problem.attributes[column].type == DATE
        middle = (low + high) // 2 if is_date else (float(low) + float(high)) / 2
        if not low <= middle < high:
            middle = low
        values: list[float] = self._values(column)
        return values[bisect_right(values, middle) - 1] if self.options.snap else middle
