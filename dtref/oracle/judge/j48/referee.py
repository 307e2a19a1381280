# SPDX-License-Identifier: MIT
"""Judging a submitted C4.5 tree. J48 is deterministic, so this looks for differences.

Below a test that differs, J48 is run again on the rows of each branch.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import fsum
from typing import Any

from ....tables import Label, show_name
from ...claims import Claim
from ...dialects import Dialect
from ...problem import Problem
from ...verdict import Finding, FindingKind, Verdict
from ..places import Place, PlacedFaults, no_branch_for
from ..weights import weights_fault
from .growth import BLIND_SPOTS, TINY, Candidate, J48Node, first_clear_best
from .pruning import J48

_RULES = {
    4: "candidate tests",
    5: "choosing the test",
    6: "threshold snapping",
    7: "partitioning",
    8: "collapse",
    9: "pruning",
}
_Difference = tuple[FindingKind, int, str]  # its kind, the rule that decides, and the reason


class J48Referee(J48):
    """Examines one tree."""

    def __init__(
        self, problem: Problem, dialect: Dialect, spots: frozenset[str] = BLIND_SPOTS
    ) -> None:
        super().__init__(problem, dialect, spots)
        self._expected: dict[tuple[tuple[Claim, int], ...], J48Node] = {}

    def expected(self, place: Place) -> J48Node:
        """Return the node that J48 has here."""
        if place.steps[-1:] not in self._expected:
            self._expected[place.steps[-1:]] = self.tree(place.rows, len(place.steps))
        return self._expected[place.steps[-1:]]

    def below(self, place: Place, claim: Claim) -> list[Place]:
        node = self.expected(place)
        for child, branch in zip(node.children, _child_order(claim, node.test) or ()):
            self._expected[((claim, branch),)] = child
        return super().below(place, claim)

    def right_tests(self, place: Place) -> list[Claim]:
        return list(filter(None, [self.expected(place).test]))

    def grown_test(self, place: Place) -> Claim | None:
        node = self.expected(place)
        grown = node.winner.test if node.winner else None
        return grown if node.test in (None, grown) else None  # or else a branch was raised

    def variants(self) -> Iterator[J48Referee]:
        """Unless the learner is J48 to the letter, a tree may be free of any blind spots."""
        if self.options.j48:
            return
        for size in range(len(BLIND_SPOTS)):
            for kept in map(frozenset, combinations(sorted(BLIND_SPOTS), size)):
                if not self.spots_met <= kept:
                    yield J48Referee(self.problem, self.dialect, kept)

    def judge(self, root: Claim, most_faults: int) -> Verdict:
        """Judge a tree by whichever variant it comes closest to."""
        verdict = self._compare(root, most_faults)
        for other in self.variants():
            if not verdict.failures:
                break
            verdict = min(verdict, other._compare(root, most_faults), key=_distance)
        return verdict

    def _compare(self, root: Claim, most_faults: int) -> Verdict:
        failures: PlacedFaults = []
        waiting, nodes = [(top := self.top(root), top.counts)], 0
        while waiting and len(failures) < most_faults:
            (place, parents), nodes = waiting.pop(), nodes + 1
            claim, node = place.claim, self.expected(place)
            claim.reached = voters = node.counts if fsum(node.counts) >= TINY else parents
            label = self.problem.classes[first_clear_best(voters) or 0]
            faults = islice(self._differences(place, node, label), most_faults)
            failures += [(place, self._finding(place, node, *each)) for each in faults]
            if claim.attribute:
                waiting += [(child, voters) for child in reversed(self.below(place, claim))]
        return self.verdict(nodes, failures, most_faults)

    def _candidate(self, claim: Claim, node: J48Node) -> Candidate | None:
        """Return what J48 made of the attribute that is tested in place of its own."""
        is_weighed = claim.attribute and node.candidates
        return node.candidates[self.problem.column(claim.attribute)] if is_weighed else None

    def _differences(self, place: Place, node: J48Node, label: Label) -> Iterator[_Difference]:
        claim = place.claim
        if _child_order(claim, node.test) is None:
            difference = _test_difference(claim, node, self._candidate(claim, node))
            strays = self.strays(place) if claim.attribute and node.test else {}
            if difference[0] != "missing-branch" or not strays:
                yield difference
            for value in strays:
                reason = f"{no_branch_for(claim, value)}; J48 has one for each declared value"
                yield "missing-branch", 4, reason
        elif claim.attribute is None and claim.label != label:
            reason = f"J48's leaf says {show_name(label)}, not {show_name(claim.label)}"
            yield "wrong-label", 7, reason
        elif reason := weights_fault(claim, self.problem.classes, node.counts):
            yield "wrong-weights", 7, reason

    def _finding(
        self, place: Place, node: J48Node, kind: FindingKind, rule: int, reason: str
    ) -> Finding:
        claim, classes, theirs = (
            place.claim,
            self.problem.classes,
            self._candidate(place.claim, node),
        )
        counts = dict(zip(classes, map(float, node.counts)))
        taken = theirs if theirs and _child_order(claim, theirs.test) else None
        reason = f"{reason} (rule C{rule}, {_RULES[rule]})"
        return Finding(kind, reason, place.path(), counts, _evidence(taken), _evidence(node.winner))


def _distance(verdict: Verdict) -> tuple[int, int]:
    """Count the faults in a tree's shape, and then all of them."""
    kinds = [fault.kind for fault in verdict.failures]
    return len(kinds) - kinds.count("wrong-label") - kinds.count("wrong-weights"), len(kinds)


def _child_order(claim: Claim, test: Claim | None) -> list[int] | None:
    """Return the claim's child for each of J48's branches; None if the tests differ."""
    if test is None or claim.attribute is None:
        return [] if test is None and claim.attribute is None else None
    if claim.attribute != test.attribute:
        return None
    if test.threshold is not None:
        same = claim.threshold == test.threshold and not claim.is_strict
        return [0, 1] if same or claim.may_be_rounded_from(test.threshold) else None
    pairs = {(test.branch(value) or 0, claim.branch(value)) for value in claim.attribute.values}
    order = [theirs for _, theirs in sorted(pairs, key=lambda pair: pair[0]) if theirs is not None]
    one_to_one = len(pairs) == len(set(order)) == len(test.children) == len(claim.children)
    return order if one_to_one else None


def _test_difference(claim: Claim, node: J48Node, theirs: Candidate | None) -> _Difference:
    test, winner = node.test, node.winner
    ours = test.test() if test else "a leaf"
    has = f"J48 has {ours} here, not {claim.test() if claim.attribute else 'a leaf'}"
    kind: FindingKind = "not-best" if claim.attribute else "should-split"
    if test is None:
        kind = "should-be-leaf"
    changes = [each for each in node.decisions if each[0] != "keeps"]
    if changes or (node.decisions and claim.attribute is None):
        action, why = (changes or node.decisions)[0 if test else -1]
        return kind, 8 if action == "collapse" else 9, f"{has}: {why}"
    if test is None or winner is None:
        return kind, 5, f"{has}: {node.why_leaf}"
    if theirs is None:
        return kind, 5, f"{has}: that test is eligible, and has a gain ratio above 0"
    if theirs is winner:
        return _same_attribute(claim, test, winner.division.description, has)
    if theirs.objection:
        return kind, 5 if theirs.test else 4, f"{has}, which is ruled out: {theirs.objection}"
    tied = winner.ratio - theirs.ratio < TINY
    why = "a tie goes to the first attribute" if tied else "its gain ratio is higher"
    return kind, 5, f"{has}: {why}"


def _same_attribute(claim: Claim, test: Claim, gap: Sequence[float], has: str) -> _Difference:
    if test.threshold is not None:
        if list(map(claim.branch, gap)) == [0, 1]:
            return "wrong-threshold", 6, f"{has}, although both divide these rows alike"
        why = "of the admissible cuts, it takes the first with the best gain"
        return "not-best", 4, f"{has}: {why}"
    if test.subset is not None:
        return "not-best", 4, f"{has}: it tests the one value with the best gain ratio"
    return "missing-branch", 4, "J48 has one branch for each declared value here, even if empty"


def _evidence(candidate: Candidate | None) -> dict[str, Any] | None:
    if candidate is None or candidate.test is None:
        return None
    division = candidate.division
    return {
        "test": candidate.test.test(),
        "score": candidate.ratio,
        "branches": [list(branch) for branch in division.branches if any(branch)],
        "unknown": division.unknown,
    }
