# SPDX-License-Identifier: MIT
"""A place in a submitted tree, and the name by which `explain` opens it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from ...tables import NOMINAL, show_name
from ..claims import Claim
from ..verdict import Finding, Verdict
from .search import Search, send
from .targets import Examples, Sums

MOST_FAULTS = 100


@dataclass(eq=False)
class Place:
    """A node, with the rows that reach it and the way there."""

    claim: Claim
    rows: Examples
    counts: Sums = field(default_factory=list)
    steps: tuple[tuple[Claim, int], ...] = ()

    def used(self) -> frozenset[str]:
        return frozenset(claim.attribute.name for claim, _ in self.steps if claim.attribute)

    def path(self) -> tuple[str, ...]:
        return tuple(claim.condition(branch) for claim, branch in self.steps)


PlacedFaults = list[tuple[Place, Finding]]


class Judge(Search, ABC):
    """Knows what a learner would do with the rows at any place."""

    def top(self, root: Claim) -> Place:
        return Place(root, self.root, self.count(self.root))

    def below(self, place: Place, claim: Claim) -> list[Place]:
        """Return the places to which a test sends a node's rows."""
        return [
            Place(child, rows, self.count(rows), (*place.steps, (claim, branch)))
            for branch, (child, rows) in enumerate(
                zip(claim.children, self.parts(claim, place.rows))
            )
        ]

    @abstractmethod
    def parts(self, test: Claim, rows: Examples) -> list[Examples]:
        """Return the rows of each branch, those with a missing cell among them."""

    @abstractmethod
    def right_tests(self, place: Place) -> list[Claim]:
        """Return the tests that the finished tree may have here."""

    @abstractmethod
    def grown_test(self, place: Place) -> Claim | None:
        """Return the test that dtref's own learner grows here, if that is beyond doubt."""

    def variants(self) -> Iterator[Judge]:
        """Yield the judges by whose rules the tree may have been grown instead."""
        yield from ()

    def needed_test(self, place: Place) -> Claim | None:
        """Return a test that may stand here, if a leaf may not."""
        return next(iter(self.right_tests(place)), None)

    def strays(self, place: Place) -> dict[str, Examples]:
        """Return the rows of each value for which a node's test has no branch."""
        column, groups = self.problem.column(place.claim.attribute), defaultdict(list)
        for pair in send(place.claim, place.rows, column)[2]:
            groups[pair[0][column]].append(pair)
        return groups

    def verdict(
        self, nodes: int, faults: PlacedFaults, most: int, doubts: Sequence[Finding] = ()
    ) -> Verdict:
        """Sum up. Whoever asks for one fault only is searching, and needs no way to its working."""
        faults, doubts = faults[:most], tuple(doubts)
        left_out = [*islice(self._missing_nodes(faults), most - len(faults))]
        names = self._node_names([place for place, _ in faults + left_out]) if most > 1 else {}
        failures, missing = (
            tuple(replace(finding, node=names.get(place)) for place, finding in each)
            for each in (faults, left_out)
        )
        return Verdict(nodes, failures, doubts, missing_nodes=missing)

    def _missing_nodes(self, faults: PlacedFaults) -> Iterator[tuple[Place, Finding]]:
        """Yield the nodes with rows that belong below an early leaf or a missing branch."""
        early, gapped, needless = (
            dict.fromkeys(place for place, fault in faults if fault.kind == kind)
            for kind in ("should-split", "missing-branch", "should-be-leaf")
        )
        lost = [end for place in gapped if place not in needless for end in self._lost(place)]
        waiting, charged = deque([*early, *lost]), {*early, *lost}
        while waiting:
            if test := self.needed_test(place := waiting.popleft()):
                test = replace(test, children=[Claim() for _ in test.children])
                waiting += [child for child in self.below(place, test) if child.rows]
            if place not in charged:
                what = f"a test, such as {test.test()}," if test else "a leaf"
                finding = Finding("missing-node", f"{what} is missing here", place.path())
                counts = self.target.shown(place.counts)
                yield place, replace(finding, counts=counts, task=self.problem.task)

    def _lost(self, place: Place) -> list[Place]:
        """Return the places to which the branches that a test lacks would lead."""
        claim, lost = place.claim, self.strays(place)
        values, own = dict(claim.values or {}), len(claim.children)
        groups = [[*lost]] if lost and self.dialect.is_binary else [[value] for value in lost]
        for branch, group in enumerate(groups, own):
            values.update(dict.fromkeys(group, branch))
        whole = replace(claim, values=values, children=claim.children + [Claim() for _ in groups])
        return self.below(place, whole)[own:] if lost else []

    def _node_names(self, places: Collection[Place]) -> dict[Place, str]:
        """Name places for `explain`: by number within dtref's own tree, and else by conditions."""
        inner = {claim for place in places for claim, _ in place.steps}
        waiting = [(self.top(place.steps[0][0]), "") for place in places if place.steps][:1]
        numbers = {}
        while waiting:
            place, prefix = waiting.pop()
            own = self.grown_test(place)
            pairs = branch_pairs(place.claim, own, place, self) if own else {}
            if not pairs:
                continue
            for branch, child in enumerate(self.below(place, place.claim)):
                if own and branch in pairs:
                    numbers[child.claim] = f"{prefix}{self._number(own, *pairs[branch]) + 1}"
                    if child.claim in inner:
                        waiting.append((child, f"{numbers[child.claim]}."))
        return {
            place: numbers.get(place.claim) or " AND ".join(map(_in_full, place.steps)) or "root"
            for place in places
        }

    def _number(self, own: Claim, branch: int, cell: Any) -> int:
        """dtref has a branch even for a value that no row has."""
        return own.attribute.positions[cell] if own.attribute and own.values else branch


def branch_pairs(test: Claim, other: Claim, place: Place, judge: Judge) -> dict[Any, Any]:
    """Map each branch of a test to the other's and a cell that takes it, if they divide alike."""
    if test.attribute != other.attribute:
        return {}
    column = judge.problem.column(test.attribute)
    cells = {row[column] for row, _ in place.rows} - (set() if judge.dialect.by_side else {None})
    pairs = {(test.branch(cell), other.branch(cell)): cell for cell in cells}
    is_alike = all(len(set(side) - {None}) == len(pairs) for side in zip(*pairs))
    return {own: (theirs, cell) for (own, theirs), cell in pairs.items()} if is_alike else {}


def no_branch_for(claim: Claim, value: str) -> str:
    return f"{claim.test()} has no branch for {show_name(value)}"


def _in_full(step: tuple[Claim, int]) -> str:
    claim, branch = step
    assert claim.attribute
    if claim.attribute.type != NOMINAL:
        return claim.condition(branch)
    values = {value for value in claim.attribute.values if claim.branch(value) == branch}
    name = show_name(claim.attribute.name)
    if branch == claim.missing and not values:
        return f"{name} is missing"
    condition = f"{name} {claim.attribute.among(values)}"
    return f"{condition} or missing" if branch == claim.missing else condition
