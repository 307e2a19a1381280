# SPDX-License-Identifier: MIT
"""Judging a CHAID tree, node by node. Wherever two p are equal, either choice will do."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, log
from typing import Any

from ....tables import NOMINAL, show_name
from ...claims import Claim
from ...dialects import Dialect
from ...problem import Problem
from ...verdict import Finding, FindingKind, Verdict
from ..missing import to_side
from ..places import Judge, Place, no_branch_for
from ..prices import TooManyTies
from ..scores import LEEWAY
from ..search import forgiving, send
from ..targets import Examples
from ..ways import AllTrees, Ways
from .chance import exceeds, may_exceed, pearson
from .groupings import Categories, Grouping

_BIN_ROUNDING = Fraction(1, 10**8)
_Offer = tuple[int, Categories, Grouping]  # a column, and one way to merge it


class ChaidReferee(Judge):
    """Examines one tree. Its counts include the classes' costs, but no choice does."""

    def __init__(self, problem: Problem, dialect: Dialect) -> None:
        super().__init__(problem, dialect)
        self._options: Any = dialect.learner
        self._costs = {c: n for c, n in zip(problem.classes, problem.costs) if n != 1}
        self._edges = {
            column: self._bin_edges(column)
            for column, attribute in enumerate(problem.attributes)
            if attribute.type != NOMINAL
        }

    def parts(self, test: Claim, rows: Examples) -> list[Examples]:
        return to_side(test.missing, *send(test, rows, self.problem.column(test.attribute))[:2])

    def right_tests(self, place: Place) -> list[Claim]:
        return list(self.ways(place, wide=False).tests)

    def grown_test(self, place: Place) -> Claim | None:
        return None

    def ways(self, place: Place, wide: bool) -> Ways:
        """Return what may stand here: however ties are broken if `wide`, and else by the first."""
        weight = sum(weight for _, weight in self._evidence(place.rows))
        if self.learner.max_depth is not None and len(place.steps) >= self.learner.max_depth:
            return Ways(place, "it is at the maximum depth")
        if self.target.is_settled(place.counts):
            return Ways(place, self.target.settled)
        is_light = weight < self.learner.min_split + (0 if isinstance(weight, int) else LEEWAY)
        ways = Ways(place, "it weighs less than min_split" if is_light else "")
        if weight < forgiving(self.learner.min_split):
            return ways
        winners, alpha = self._winners(place, wide), log(self._options.alpha_split)
        if not winners:
            ways.stop = "no attribute has two categories"
        for column, categories, merged in winners:
            name, chance = self.problem.attributes[column].name, categories.log_adjusted_p(merged)
            if may_exceed(chance, alpha):
                least = f"{categories.figures(merged)['adjusted_p']:.4g} for {show_name(name)}"
                ways.stop = f"the least adjusted p, {least}, is over alpha_split"
            if exceeds(chance, alpha):
                continue
            for final in categories.without_light_groups(merged):
                if final[1:]:
                    test = self._test(column, categories, final)
                    ways.tests[test] = categories.figures(final)["chi_square"]
                else:
                    ways.stop = f"{show_name(name)} is best, but lacks two groups of min_leaf"
        return ways

    def judge(self, root: Claim, most_faults: int) -> Verdict:
        failures: list[Finding] = []
        doubts, waiting, nodes = [], [self.top(root)], 0
        while waiting and len(failures) < most_faults:
            place, nodes = waiting.pop(), nodes + 1
            place.claim.reached = place.counts if place.rows else None
            try:
                if place.rows:
                    failures += self._faults(place)
            except TooManyTies:
                reason = "too many pairs of categories tie here to follow them all"
                doubts.append(self._finding(place, "too-many-ties", reason))
            if place.claim.attribute:
                waiting += reversed(self.below(place, place.claim))
        return Verdict(nodes, tuple(failures[:most_faults]), tuple(doubts))

    def _evidence(self, rows: Examples) -> Examples:
        costs = self._costs
        return [(row, w / costs[row[-1]] if row[-1] in costs else w) for row, w in rows]

    def _bin_edges(self, column: int) -> list[float]:
        """Return the largest value of each bin, by rule H2 in exact fractions."""
        weights: dict[float, Fraction] = {}
        for row, weight in self._evidence(self.root):
            if row[column] is not None:
                weights[row[column]] = weights.get(row[column], 0) + Fraction(weight)
        values, bins, total = sorted(weights), self._options.bins, sum(weights.values())
        names, below = [], Fraction(0)
        for value in values:
            below += weights[value]
            is_alone = len(values) <= bins or bins * weights[value] / total >= 1 - _BIN_ROUNDING
            number = max(1, ceil(bins * below / total - _BIN_ROUNDING))
            names.append((number, value if is_alone else None))
        return [x for x, name, after in zip(values, names, [*names[1:], None]) if name != after]

    def _categories(self, place: Place, column: int, wide: bool) -> Categories:
        attribute, edges = self.problem.attributes[column], self._edges.get(column)
        groups: dict[Any, Examples] = {}
        for row, weight in self._evidence(place.rows):
            cell = row[column]
            if edges and cell is not None:
                cell = edges[bisect_left(edges, cell)]
            groups.setdefault(cell, []).append((row, weight))
        order = [*(attribute.values if edges is None else edges), None]
        tallies = {name: list(self.count(groups[name])) for name in order if name in groups}
        is_ordered = edges is not None or attribute.name in self.dialect.ordinal
        return Categories(tallies, is_ordered, self._options, wide)

    def _winners(self, place: Place, wide: bool) -> list[_Offer]:
        """Return each grouping that no other attribute is sure to beat."""
        offers = []
        for column in range(len(self.problem.attributes)):
            categories = self._categories(place, column, wide)
            if categories.names[1:]:
                offers.append([(column, categories, merged) for merged in categories.merged()])
        return [
            mine
            for own in offers
            for mine in own
            if all(any(not _beats(o, mine) for o in other) for other in offers if other is not own)
        ]

    def _test(self, column: int, categories: Categories, grouping: Grouping) -> Claim:
        groups = [[categories.names[position] for position in group] for group in grouping]
        test = Claim(attribute=self.problem.attributes[column], children=[Claim() for _ in groups])
        branches = {name: branch for branch, group in enumerate(groups) for name in group}
        test.missing, test.figures = branches.pop(None, None), categories.figures(grouping)
        if column in self._edges:
            tops = {branch: edge for edge, branch in branches.items()}
            test.thresholds = tuple(tops.values())[:-1]
        else:
            test.values = branches
        return test

    def _faults(self, place: Place) -> Iterator[Finding]:
        claim = place.claim
        if claim.attribute and (lacking := self._without_a_branch(place)):
            yield self._finding(place, "missing-branch", f"{lacking}, which rows here have")
            return
        for wide in (False, True):  # the first of equals nearly always settles it
            ways = self.ways(place, wide)
            same = [test for test in ways.tests if self._divide_alike(test, place)]
            if same or (ways.stop and not claim.attribute):
                break
        else:
            yield self._wrong_choice(ways)
            return
        kind, wrong = self.target.wrong_answer(claim, place.rows, place.counts)
        if wrong := wrong or self.target.wrong_weights(claim, place.counts):
            yield self._finding(place, kind or "wrong-weights", wrong)
        if not same:
            return
        for name, stated in claim.figures.items():
            right = same[0].figures[name]
            if abs(Fraction(stated) - Fraction(right)) * 10**6 > 1 + abs(Fraction(right)):
                reason = f"it states the {name} {stated}, but its groups have {right}"
                yield self._finding(place, "wrong-figure", reason)

    def _without_a_branch(self, place: Place) -> str:
        claim, column = place.claim, self.problem.column(place.claim.attribute)
        if claim.missing is None and any(row[column] is None for row, _ in place.rows):
            return f"{claim.test()} has no branch for missing cells"
        return next((no_branch_for(claim, value) for value in self.strays(place)), "")

    def _divide_alike(self, test: Claim, place: Place) -> bool:
        if test.attribute != place.claim.attribute:
            return False
        cells = {row[self.problem.column(test.attribute)] for row, _ in place.rows}
        pairs = {(test.branch(cell), place.claim.branch(cell)) for cell in cells}
        return all(len(set(side)) == len(pairs) for side in zip(*pairs))

    def _wrong_choice(self, ways: Ways) -> Finding:
        place, claim = ways.place, ways.place.claim
        if not ways.tests:
            reason = f"it tests {claim.test()}, but must be a leaf: {ways.stop}"
            return self._finding(place, "should-be-leaf", reason)
        best = min(ways.tests, key=lambda test: test.attribute != claim.attribute)
        chance = f"an adjusted p of {best.figures['adjusted_p']:.4g}"
        kind: FindingKind
        if claim.attribute is None:
            kind, reason = "should-split", f"it is a leaf, but {best.test()} has {chance}"
        elif claim.attribute != best.attribute:
            kind, reason = "not-best", f"it tests {claim.test()}, but {best.test()} has {chance}"
        else:
            kind, reason = "wrong-groups", f"merging does not leave these groups of {best.test()}"
        taken = self._shown(claim, place) if claim.attribute else None
        finding = self._finding(place, kind, reason)
        return replace(finding, taken=taken, best=self._shown(best, place))

    def _shown(self, test: Claim, place: Place) -> dict[str, Any]:
        """Describe a test. Its score is its chi-square."""
        parts = dict(enumerate(self.parts(test, self._evidence(place.rows))))
        used = {test.condition(branch): list(self.count(p)) for branch, p in parts.items() if p}
        table = list(used.values())
        score = pearson(table)[0]
        return {"test": " | ".join(used), "score": score, "branches": table, "unknown": 0}

    def _finding(self, place: Place, kind: FindingKind, reason: str) -> Finding:
        node = None if place.steps else "root"
        return Finding(kind, reason, place.path(), self.target.shown(place.counts), node=node)


class ChaidTrees(AllTrees):
    """Every tree that CHAID may grow."""

    judge: ChaidReferee

    def work_out(self, place: Place) -> Ways:
        return self.judge.ways(place, wide=True)


def _beats(first: _Offer, second: _Offer) -> bool:
    """Compare the adjusted p, or if both have been capped at 1, the p."""
    one, other = (categories.log_adjusted_p(merged) for _, categories, merged in (first, second))
    if one == other == 0:
        one, other = (categories.log_p(merged) for _, categories, merged in (first, second))
    return exceeds(other, one)
