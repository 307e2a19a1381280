# SPDX-License-Identifier: MIT
"""Judging a submitted ID3 or CART tree, node by node, on the rows that reach each node.

A wrong test is one fault, and the nodes below it are judged on the rows that it sends them.
When thresholds are chosen once, one choice must serve the whole tree, so each node crosses off
the fixed thresholds that would make it wrong.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from ...tables import NOMINAL, Attribute, show_name
from ..claims import Claim
from ..dialects import Dialect
from ..problem import Problem
from ..verdict import Finding, Verdict
from .choices import Choices, Options
from .missing import ONE_SIDE, Policy, share_out
from .places import MOST_FAULTS, Place, PlacedFaults, no_branch_for
from .prices import Prices, TooManyTies
from .scores import Division, beats
from .search import SEARCHED_IN_FULL, best, send

_Named = tuple[str, Division]


class _Fault(Exception):
    """Ends the examination of a node: (kind, reason, the test taken, the best test)."""


def judge_greedy(problem: Problem, dialect: Dialect, root: Claim, most_faults: int) -> Verdict:
    """Judge a tree by whichever way with missing cells fits it best."""
    is_open = "missing-to-one-side" in dialect.names and any(None in row for row in problem.rows)
    verdicts = []
    for policy in ONE_SIDE if is_open else [share_out]:
        verdicts.append(Referee(problem, dialect, policy).judge(root, most_faults))
        if not verdicts[-1].failures:
            break
    return min(verdicts, key=lambda verdict: (len(verdict.failures), -verdict.nodes))


class Referee(Choices):
    """Examines one tree."""

    def __init__(self, problem: Problem, dialect: Dialect, policy: Policy = share_out) -> None:
        super().__init__(problem, dialect, policy)
        self._prices = Prices(self)
        self._unchecked: list[Finding] = []

    def judge(self, root: Claim, most_faults: int = MOST_FAULTS) -> Verdict:
        failures: PlacedFaults = []
        waiting, seen = [self.top(root)], []
        while waiting and len(failures) < most_faults:
            place = waiting.pop()
            seen.append(place if self.dialect.alpha else None)
            place.claim.reached = place.counts if place.rows else None
            failures += [(place, each) for each in islice(self._faults(place), most_faults)]
            if place.claim.attribute:
                waiting += reversed(self.below(place, place.claim))
        if self.dialect.alpha and len(failures) < most_faults:
            at_fault = {place for place, _ in failures}
            for place, price in reversed([*self._prices.overpriced(list(filter(None, seen)))]):
                reason = f"{place.claim.test()} should be pruned: {self._compared(place, price)}"
                if place not in at_fault:
                    failures.append((place, self._finding(place, "should-be-leaf", reason)))
        for place, column in self.unsearched[:MOST_FAULTS]:
            name = show_name(self.problem.attributes[column].name)
            reason = f"{name} has over {SEARCHED_IN_FULL} values here"
            self._unchecked.append(self._finding(place, "too-many-values", reason))
        return self.verdict(len(seen), failures, most_faults, self._unchecked)

    def excuse(self, place: Place) -> str:
        """Say why a choice that seems wrong here may yet be right; nothing if it cannot be."""
        return ""

    def needed_test(self, place: Place) -> Claim | None:
        if self._forgone(place) and (not self.dialect.alpha or self._prices.pays(place)):
            return super().needed_test(place)
        return None

    def _faults(self, place: Place) -> Iterator[Finding]:
        """Yield a node's faults, so that none hides another: in its figures, branches and test."""
        claim = place.claim
        if claim.attribute is None and (early := [*self._choice_fault(place, self._examine_leaf)]):
            yield from early  # it should be no leaf, so there is no right answer for it to give
            return
        kind, wrong = (
            self.target.wrong_answer(claim, place.rows, place.counts) if place.rows else ("", "")
        )
        if wrong := wrong or self.target.wrong_weights(claim, place.counts):
            yield self._finding(place, kind or "wrong-weights", wrong)
        if claim.attribute is None:
            return
        stop = self.barrier(place)
        if self.is_settled(place) and "idle-tests" not in self.dialect.names:
            stop = self.target.settled if place.rows else "no rows reach it"
        if stop:
            reason = f"it tests {claim.test()}, but must be a leaf: {stop}"
            yield from self._unless_excused(place, "should-be-leaf", reason)
            return
        for value in self.strays(place):
            reason = f"{no_branch_for(claim, value)}, which rows here have"
            yield self._finding(place, "missing-branch", reason)
        yield from self._choice_fault(place, self._examine_test)

    def _choice_fault(self, place: Place, examine: Callable[[Place], None]) -> Iterator[Finding]:
        try:
            examine(place)
        except _Fault as fault:
            yield from self._unless_excused(place, *fault.args)

    def _unless_excused(self, place: Place, *fault: Any) -> Iterator[Finding]:
        if excuse := self.excuse(place):
            self._unchecked.append(self._finding(place, "in-doubt", excuse))
        else:
            yield self._finding(place, *fault)

    def _examine_leaf(self, place: Place) -> None:
        doubts, reason = len(self.unsearched), "it is a leaf, but a test divides its rows"
        if (rival := self._forgone(place)) and self.dialect.alpha:
            reason = self._why_not_pruned(place, doubts)
        if rival and reason:
            raise _Fault("should-split", reason, None, rival)

    def _forgone(self, place: Place) -> _Named | None:
        """Return the best test that a leaf here would pass over, unless it may."""
        if self.needs_no_test(place):
            return None
        return self._rival(self.options(place), lambda each: self.may_forgo(place, each))

    def _why_not_pruned(self, place: Place, doubts: int) -> str:
        try:
            price = self._prices.bargain(place)
        except TooManyTies:
            reason = "too many tests tie below this leaf to tell whether it was rightly pruned"
            self._unchecked.append(self._finding(place, "pruned", reason))
            return ""
        if price is None or len(self.unsearched) > doubts:
            return ""
        return f"it should not be pruned: {self._compared(place, price)}"

    def _compared(self, place: Place, as_tree: float) -> str:
        as_leaf = self._prices.as_leaf(place)
        return f"with alpha for each leaf, it costs {as_leaf:.9g}, and its subtree {as_tree:.9g}"

    def _examine_test(self, place: Place) -> None:
        claim, criterion = place.claim, self.dialect.criterion
        column = self.problem.column(claim.attribute)
        if column not in self.columns(place):
            raise _Fault("not-drawn", f"it tests {claim.test()}, an attribute not drawn here")
        parts, unknown, strays = send(claim, place.rows, column)
        if strays and self.dialect.subsets and parts[1:]:
            return  # either branch may have been meant for them
        if strays:  # judge the test as if it had the branches that it lacks
            parts += [strays] if self.dialect.subsets else self.strays(place).values()
        division, options = self.divide(parts, unknown), self.options(place)
        taken = (claim.test(), division)
        groups = [{row[column] for row, _ in part} for part in parts if part]
        if not self.may_take(division):
            self._examine_idle(place, options, taken, len(groups))
            return
        nominal = self.problem.attributes[column].type == NOMINAL
        if nominal and (wrong := self._form_fault(groups, self.problem.attributes[column])):
            raise _Fault("wrong-form", wrong, taken)
        if "no-reuse" in self.dialect.names and self._is_reused(place):
            raise _Fault("not-best", "the attribute is used again", taken)
        if self.is_settled(place):
            return
        own = [] if nominal else options.pop(column, [])
        gap = None if nominal else (max(groups[0]), min(groups[1]))
        matching = [(cut, each) for cut, each in own if each and each.description == gap]
        rival = self._rival(options, lambda each: not beats(each, division, criterion))
        if rival:
            cut = best([each for _, each in own if each], criterion)
            if cut and beats(cut, rival[1], criterion):
                rival = self._named(column, cut)
            raise _Fault("not-best", f"{claim.test()} is not the best by {criterion}", taken, rival)
        if not nominal and not matching:
            where = "the whole table" if self.dialect.once else "these rows"
            by = self.dialect.threshold_criterion
            better = next((self._named(column, each) for _, each in own if each), None)
            reason = f"{claim.test()} is not at the best threshold by {by} for {where}"
            raise _Fault("not-best", reason, taken, better, by)
        if self.must_forgo(place, division):
            raise _Fault("should-be-leaf", f"{claim.test()} scores less than min_gain", taken)
        self._narrow(column, matching)

    def _examine_idle(
        self, place: Place, options: dict[int, Options], taken: _Named, used: int
    ) -> None:
        """Judge a test that is not admissible, and that sends rows down `used` branches."""
        claim, criterion = place.claim, self.dialect.criterion
        is_customary = claim.threshold is None and used == 1 and not self._is_reused(place)
        idle = is_customary and not self.learner.min_gain
        is_struck_off = "no-reuse" in self.dialect.names and self._is_reused(place)
        idle |= used < 2 and "idle-tests" in self.dialect.names and not is_struck_off
        rival = self._rival(options, lambda each: idle and each.gains_nothing(criterion))
        if rival or not idle:
            fault = "divides no rows" if used < 2 else "lacks two branches of min_leaf"
            kind = "inadmissible" if rival else "should-be-leaf"
            raise _Fault(kind, f"{claim.test()} {fault}", taken, rival)

    def _is_reused(self, place: Place) -> bool:
        return bool(place.claim.attribute and place.claim.attribute.name in place.used())

    def _form_fault(self, groups: Sequence[set[Any]], attribute: Attribute) -> str:
        if attribute.name in self.dialect.ordinal:
            low, *high = sorted(
                sorted(map(attribute.positions.__getitem__, each)) for each in groups
            )
            return (
                "the test is no cut in the values' order"
                if high[1:] or low[-1] > high[0][0]
                else ""
            )
        if not self.dialect.subsets:
            return "ID3 gives each value its own branch" if max(map(len, groups)) > 1 else ""
        if "one-vs-rest" in self.dialect.names and (groups[2:] or min(map(len, groups)) > 1):
            return "the test is not one value against the rest"
        return "CART's tests have two branches" if groups[2:] else ""

    def _rival(
        self, options: dict[int, Options], harmless: Callable[[Division], bool]
    ) -> _Named | None:
        """Return the best test of the attributes that have no harmless option."""
        rivals = {}
        for column, choices in options.items():
            kept = [(cut, each) for cut, each in choices if each is None or harmless(each)]
            if kept:
                self._narrow(column, kept)
            else:
                rivals.update({each: column for _, each in choices if each})
        leader = best(rivals, self.dialect.criterion)
        return self._named(rivals[leader], leader) if leader else None

    def _narrow(self, column: int, kept: Sequence[tuple[Any, Division | None]]) -> None:
        if column in self.fixed:
            self.fixed[column] = list(dict.fromkeys(cut for cut, _ in kept))

    def _named(self, column: int, division: Division) -> _Named:
        return self.claim(column, division).test(), division

    def _finding(
        self,
        place: Place,
        kind: str,
        reason: str,
        taken: Any = None,
        rival: Any = None,
        by: str = "",
    ) -> Finding:
        def evidence(test: str, division: Division) -> dict[str, Any]:
            score = max(float(division.score(by or self.dialect.criterion)), 0.0) + 0.0
            score *= division.unit
            branches = [list(self.target.shown(branch).values()) for branch in division.branches]
            return {"test": test, "score": score, "branches": branches, "unknown": division.unknown}

        tests = taken and evidence(*taken), rival and evidence(*rival)
        counts = self.target.shown(place.counts)
        return Finding(kind, reason, place.path(), counts, *tests, task=self.problem.task)
