# SPDX-License-Identifier: MIT
"""Judging a submitted ID3 or CART tree, node by node, on the rows that reach each node.

A wrong test is one fault, and the nodes below it are judged on the rows that it sends them.
When thresholds are chosen once, one choice must serve the whole tree, so each node crosses off
the fixed thresholds that would make it wrong.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import islice
from typing import Any, Literal

from ...tables import NOMINAL, Attribute, show_name
from ..claims import Claim
from ..dialects import Dialect
from ..problem import Problem
from ..verdict import Finding, FindingKind, Verdict
from .best_first import passed_over
from .choices import Choices, Options
from .missing import Policy, share_out, to_side
from .places import MOST_FAULTS, Place, PlacedFaults, no_branch_for
from .prices import Prices, TooManyTies
from .scores import LEEWAY, NOISE, Division, beats
from .search import ALL_KNOWN, SEARCHED_IN_FULL, best, send

_Named = tuple[str, Division]


class _Fault(Exception):
    """Ends the examination of a node: (kind, reason, the test taken, the best test)."""


class Referee(Choices):
    """Examines one tree."""

    def __init__(self, problem: Problem, dialect: Dialect, policy: Policy = share_out) -> None:
        super().__init__(problem, dialect, policy)
        self._prices = Prices(self)
        self._unchecked: list[Finding] = []
        self._is_full = False  # whether growth may have stopped at `max_leaves`
        self._has_guessed = False  # whether tied sides for missing cells had to be chosen among

    def judge(self, root: Claim, most_faults: int = MOST_FAULTS) -> Verdict:
        """Judge a tree. Where it leaves out the side of missing cells, that is filled in."""
        most, top = self.dialect.max_leaves, self.top(root)
        leaves = sum(not claim.children for claim in root.copied()) if most else 0
        self._is_full = bool(most and (leaves >= most or self.dialect.alpha))
        nodes, failures = self._judge_from(top, most_faults)
        if most and leaves > most:
            reason = f"it has {leaves} leaves, and max_leaves is {most}"
            failures.append((top, self._finding(top, "too-many-leaves", reason)))
        elif self._is_full and not failures:
            failures += self._out_of_turn(top, leaves == most)
        for place, column in self.unsearched[:MOST_FAULTS]:
            name = show_name(self.problem.attributes[column].name)
            reason = f"{name} has over {SEARCHED_IN_FULL} values here"
            self._unchecked.append(self._finding(place, "too-many-values", reason))
        return self.verdict(nodes, failures, most_faults, self._unchecked)

    def _judge_from(self, top: Place, most_faults: int) -> tuple[int, PlacedFaults]:
        failures: PlacedFaults = []
        waiting, seen = [top], []
        while waiting and len(failures) < most_faults:
            place = waiting.pop()
            seen.append(place if self.dialect.alpha else None)
            if self.dialect.by_side and place.claim.attribute:
                self._choose_side(place)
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
        return len(seen), failures

    def _out_of_turn(self, top: Place, has_all: bool) -> Iterator[tuple[Place, Finding]]:
        """Yield the leaves that should have been split before `max_leaves` was reached."""
        places, savings, rivals = [top], {}, {}
        for place in places:
            savings[place.claim] = 0.0
            if place.claim.attribute:
                places += self.below(place, place.claim)
                savings[place.claim] = self.saving(place, self.division_by(place.claim, place.rows))
            elif rival := self._forgone(place):
                rivals[place], savings[place.claim] = rival, self.sure_saving(place)
        if not has_all:
            leaf = next(filter(self._why_not_pruned, rivals), None)
            if leaf is not None:
                reason = "pruning hides whether max_leaves left this a leaf"
                self._unchecked.append(self._finding(leaf, "in-doubt", reason))
            return
        unit = self.target.impurity(top.counts, "") if self.dialect.criterion == "variance" else 1
        margin = (LEEWAY + NOISE) * unit + 2 * self.rounding(top.rows)
        for leaf, instead in passed_over(places, savings, margin):
            reason = f"it should have been split before the node at {' AND '.join(instead.path())}"
            if self._has_guessed:
                reason += ", unless missing cells went to the other of two tied sides"
                self._unchecked.append(self._finding(leaf, "in-doubt", reason))
            else:
                yield leaf, self._finding(leaf, "should-split", reason, None, rivals[leaf])

    def _choose_side(self, place: Place) -> None:
        """Of sides that tie, take the first under which the subtree is right."""
        claim = place.claim
        sides = self.sides(claim, place.rows)
        self._has_guessed |= len(sides) > 1
        for side in sides[:-1]:
            trial = replace(claim.copied()[0], missing=side)
            referee = copy(self)
            referee.unsearched, referee._unchecked = [], []
            if not referee._judge_from(replace(place, claim=trial), 1)[1]:
                claim.missing, claim.children = side, trial.children
                return
        claim.missing = sides[-1] if sides else None

    def excuse(self, place: Place) -> str:
        """Say why a choice that seems wrong here may yet be right; nothing if it cannot be."""
        return ""

    def needed_test(self, place: Place) -> Claim | None:
        if self.dialect.max_leaves:
            return None  # what belongs below depends on the rest of the tree
        if self._forgone(place) and (not self.dialect.alpha or self._prices.pays(place)):
            return super().needed_test(place)
        return None

    def _faults(self, place: Place) -> Iterator[Finding]:
        """Yield a node's faults, so that none hides another: in its figures, branches and test."""
        claim = place.claim
        if claim.attribute is None and (early := [*self._choice_fault(place, self._examine_leaf)]):
            yield from early  # it should be no leaf, so there is no right answer for it to give
            return
        kind: FindingKind | Literal[""] = ""
        wrong = ""
        if place.rows:
            kind, wrong = self.target.wrong_answer(claim, place.rows, place.counts)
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
        if self._is_full:
            return
        reason = "it is a leaf, but a test divides its rows"
        if (rival := self._forgone(place)) and self.dialect.alpha:
            reason = self._why_not_pruned(place)
        if rival and reason:
            raise _Fault("should-split", reason, None, rival)

    def _forgone(self, place: Place) -> _Named | None:
        """Return the best test that a leaf here would pass over, unless it may."""
        if self.needs_no_test(place):
            return None
        return self._rival(self.options(place), lambda each: self.may_forgo(place, each))

    def _why_not_pruned(self, place: Place) -> str:
        doubts = len(self.unsearched)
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
        claim = place.claim
        column = self.problem.column(claim.attribute)
        if column not in self.columns(place):
            raise _Fault("not-drawn", f"it tests {claim.test()}, an attribute not drawn here")
        parts, unknown, strays = send(claim, place.rows, column)
        if strays and self.dialect.subsets and parts[1:]:
            return  # either branch may have been meant for them
        # The test is judged as if it had the branches that it lacks.
        if strays and self.dialect.subsets:
            parts.append(strays)
        elif strays:
            parts += self.strays(place).values()
        groups = [{row[column] for row, _ in part} for part in parts if part]
        side = claim.missing if self.dialect.by_side and unknown else None
        if side is not None:
            parts, unknown = to_side(side, parts, unknown), []
        division, options = self.divide(parts, unknown), self.options(place)
        taken = (claim.test(), division)
        if not self.may_take(division):
            self._examine_idle(place, options, taken, sum(map(bool, parts)))
            return
        nominal = self.problem.attributes[column].type == NOMINAL
        if nominal and (wrong := self._form_fault(groups, self.problem.attributes[column])):
            raise _Fault("wrong-form", wrong, taken)
        if "no-reuse" in self.dialect.names and self._is_reused(place):
            raise _Fault("not-best", "the attribute is used again", taken)
        if not self.is_settled(place):
            own = [] if nominal else options.pop(column, [])
            self._examine_score(place, options, taken, own, _at_the_cut(own, groups, side))

    def _examine_score(
        self,
        place: Place,
        options: dict[int, Options],
        taken: _Named,
        own: Options,
        matching: Options,
    ) -> None:
        """Judge an admissible test. A cut must be among the `matching` of its `own` options."""
        claim, criterion, division = place.claim, self.dialect.criterion, taken[1]
        column = self.problem.column(claim.attribute)
        rival = self._rival(options, lambda each: not beats(each, division, criterion))
        if rival:
            cut = best([each for _, each in own if each], criterion)
            if cut and beats(cut, rival[1], criterion):
                rival = self._named(column, cut)
            raise _Fault("not-best", f"{claim.test()} is not the best by {criterion}", taken, rival)
        if claim.threshold is not None and not matching:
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
        if not groups[1:]:
            return ""  # it sets the known values against the missing cells
        if attribute.name in self.dialect.ordinal:
            low, *high = sorted(
                sorted(map(attribute.positions.__getitem__, each)) for each in groups
            )
            if high[1:] or low[-1] > high[0][0]:
                return "the test is no cut in the values' order"
            return ""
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
        kind: FindingKind,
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


def _at_the_cut(options: Options, groups: Sequence[set[Any]], side: int | None) -> Options:
    """Return the options that cut between these known values, with missing cells on this side."""
    gap, side = ((max(groups[0]), min(groups[1])), side) if groups[1:] else (ALL_KNOWN, 1)
    return [(cut, x) for cut, x in options if x and (x.description, x.missing) == (gap, side)]
