# SPDX-License-Identifier: MIT
"""Every legitimate tree of a table at once: at each node, all the ways to go on.

Trees that break a tie differently soon meet the same rows again, so they share those nodes.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf

from ...base.recursion import Recursion, solve
from ...tables import NOMINAL
from ..claims import Claim
from .choices import Choices
from .places import Judge, Place
from .prices import Prices, TooManyTies
from .scores import LEEWAY, NOISE, Division

_SPARE_NODES = 1500  # with four more for each row: how far ties are followed in one table


@dataclass(eq=False)
class Ways:
    """What may stand at one place."""

    place: Place
    stop: str = ""  # why a leaf may; nothing if none may
    tests: dict[Claim, float | None] = field(default_factory=dict)  # each with any score
    untold: list[int] = field(default_factory=list)  # columns that may be tested, dividing nothing


class AllTrees:
    """The trees of a learner that leaves no choice. Subclasses have ties."""

    def __init__(self, judge: Judge) -> None:
        self.judge, self.dialect = judge, judge.dialect
        self._known: dict[object, Ways] = {}
        self._children: dict[Claim, list[Place]] = {}
        self.root = judge.top(Claim())
        self.spare = _SPARE_NODES + 4 * len(judge.root)

    def at(self, place: Place) -> Ways:
        """Return the ways of a finished tree."""
        return self.grown(place)

    def grown(self, place: Place) -> Ways:
        key = (
            tuple(sorted((id(row), weight) for row, weight in place.rows)),
            self.dialect.learner.max_depth and len(place.steps),
            "no-reuse" in self.dialect.names and place.used(),
            "drops-idle-attributes" in self.dialect.names and place.steps,
        )
        if key not in self._known:
            self._spend()
            self._known[key] = self.work_out(place)
        return self._known[key]

    def work_out(self, place: Place) -> Ways:
        tests = self.judge.right_tests(place)
        return Ways(place, "" if tests else "the learner has one here", dict.fromkeys(tests))

    def below(self, ways: Ways, test: Claim) -> list[Place]:
        if test not in self._children:
            self._children[test] = self.judge.below(ways.place, test)
        return self._children[test]

    def _spend(self) -> None:
        self.spare -= 1
        if self.spare < 0:
            raise TooManyTies


class GreedyTrees(AllTrees):
    """Those of ID3 or CART."""

    judge: Choices

    def __init__(self, judge: Choices) -> None:
        super().__init__(judge)
        self._prices = Prices(judge)
        self._priced: dict[Ways, tuple[float, float]] = {}
        self._finished: dict[Ways, Ways] = {}
        impurity = judge.target.impurity(self.root.counts, self.dialect.criterion)
        self._margin = 2 * ((LEEWAY + NOISE) * impurity + judge.rounding(judge.root))

    def at(self, place: Place) -> Ways:
        if self.dialect.max_leaves and not self._finished:
            self._grow_best_first(self.dialect.max_leaves)
        ways = self.grown(place)
        if self.dialect.alpha:
            solve(self._prune(ways))
        return self._finished.get(ways, ways)

    def work_out(self, place: Place) -> Ways:
        judge = self.judge
        if barrier := judge.barrier(place):
            return Ways(place, barrier)
        if judge.is_settled(place):
            return Ways(place, judge.target.settled, untold=self._idle_columns(place, True))
        options = judge.options(place)
        if judge.unsearched:
            raise TooManyTies
        ways, offers = Ways(place), [[each for _, each in own] for own in options.values()]
        for column, division in judge.winners(options):
            if not judge.must_forgo(place, division):
                score = max(division.score(self.dialect.criterion), 0.0) * division.unit
                ways.tests[judge.claim(column, division)] = score
        if not ways.tests or judge.needs_no_test(place):
            ways.stop = "no test is allowed"
        elif all(any(self._may_forgo(place, each) for each in own) for own in offers):
            ways.stop = "no test gains enough"
        if all(any(map(self._gains_nothing, own)) for own in offers):
            ways.untold = self._idle_columns(place, False)
        return ways

    def _gains_nothing(self, division: Division | None) -> bool:
        return division is None or division.gains_nothing(self.dialect.criterion)

    def _may_forgo(self, place: Place, division: Division | None) -> bool:
        """Rounding can take a gain of 0 below 0, unless each division is by a power of two."""
        if division is None or self.judge.may_forgo(place, division):
            return True
        is_exact = all(size in (1, 2, 4, 8) for size in (*division.sizes, division.weight))
        if is_exact and not self.judge.problem.classes:
            is_exact = all(row[-1] % 1 == 0 and abs(row[-1]) < 1e6 for row, _ in place.rows)
        return not is_exact and self._gains_nothing(division)

    def _idle_columns(self, place: Place, is_settled: bool) -> list[int]:
        """Return the columns whose test may send all rows one way, where nothing gains."""
        columns = list(enumerate(self.judge.problem.attributes))
        if "idle-tests" in self.dialect.names:
            return [column for column, _ in columns]
        return [
            column
            for column, attribute in columns
            if attribute.type == NOMINAL and not is_settled
            if len({row[column] for row, _ in place.rows} - {None}) == 1
        ]

    def _prune(self, ways: Ways) -> Recursion[tuple[float, float]]:
        """Keep what may pay. Return the lowest and highest price that the rows can end with."""
        if ways in self._priced:
            return self._priced[ways]
        as_leaf, margin = self._prices.as_leaf(ways.place), self._margin
        kept = Ways(ways.place, ways.stop, {}, ways.untold)
        prices = [as_leaf] if ways.stop else []
        for test, score in ways.tests.items():
            lowest = highest = 2 * self.dialect.alpha
            if lowest <= as_leaf + margin:
                children = yield [self._prune(self.grown(each)) for each in self.below(ways, test)]
                lowest, highest = map(sum, zip(*children))
            if lowest <= as_leaf + margin:
                kept.tests[test] = score
            if highest >= as_leaf - margin:
                kept.stop = kept.stop or "what could grow here is not worth alpha for each leaf"
            prices += [min(lowest, as_leaf), min(highest, as_leaf)]
        self._finished[ways], self._priced[ways] = kept, (min(prices), max(prices))
        return self._priced[ways]

    def _grow_best_first(self, most: int) -> None:
        """Keep the leaves and the tests that some order of breaking ties ends with."""
        waiting = [frozenset([self.grown(self.root)])]
        seen = set(waiting)
        while waiting:
            self._spend()
            leaves = waiting.pop()
            savings = {}
            if len(leaves) < most:
                savings = {
                    (ways, test): (score or 0.0) * self.judge.share(ways.place)
                    for ways in leaves
                    for test, score in ways.tests.items()
                }
            due = max((n for (ways, _), n in savings.items() if not ways.stop), default=-inf)
            for ways in leaves:
                kept = self._finished.setdefault(ways, Ways(ways.place, untold=ways.untold))
                if due == -inf:
                    kept.stop = ways.stop or "the tree has max_leaves leaves"
            for (ways, test), saving in savings.items():
                if saving >= due - self._margin:
                    self._finished[ways].tests[test] = ways.tests[test]
                    larger = leaves - {ways} | set(map(self.grown, self.below(ways, test)))
                    if larger not in seen:
                        waiting.append(larger)
                        seen.add(larger)
