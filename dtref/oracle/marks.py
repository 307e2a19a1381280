# SPDX-License-Identifier: MIT
"""A mark from 0 to 100 for a tree that a student has worked out.

1. The root starts with 100 points. A test keeps half of its points, and shares the other half
   among its branches by their rows. A leaf keeps all of its points.
2. A node earns its points if it is right for the rows that reach it, whatever is above it.
3. For rows that end at a wrong class, or at no leaf, the tests above earn only half.

So a test is worth as much as all that is below it, and a fault in it cannot be made up there.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum

from ..base import limits
from ..data.table import Table
from ..errors import ModelError, OptionError
from ..model.groups import OR_MISSING
from ..model.learner import Learner
from ..tables import show_name
from .checking import document_and_learner
from .claims import Claim
from .dialects import Dialect
from .judge.places import Judge, Place
from .judge.referees import referee_for
from .judge.submission import Submission
from .problem import Problem
from .verdict import FindingKind, Verdict
from .written import read_claim, typed_as_tested
from .written.slips import without_slips

FULL_MARKS = 100
MARKED = ("id3", "c45", "cart")  # the algorithms
_KEPT_BY_A_TEST, _FOR_A_WRONG_CLASS = 1 / 2, 1 / 2


@dataclass(frozen=True)
class Mark:
    """What one answer earns, and why."""

    points: int | None  # None if some node could not be checked
    verdict: Verdict
    notes: tuple[str, ...]  # what was overlooked in reading it


class Marker:
    """Marks the answers to one exercise, all by the same table and learner."""

    def __init__(
        self,
        table: Table,
        learner: Learner,
        dialect: Iterable[str] = (),
        allow_zero_gain_stop: bool = False,
    ) -> None:
        if learner.algorithm not in MARKED:
            raise OptionError(f"{learner.algorithm} cannot be marked; give id3, c45 or cart")
        self._table = table
        self._rules = Dialect.of(learner, dialect, allow_zero_gain_stop, table.task)
        Problem.of(table, learner).require_learnable()

    def mark(self, text: str) -> Mark:
        """Raise `ModelError` if the answer cannot be read, even without its slips."""
        notes: list[str] = []
        try:
            root, judge = self._read(text)
        except ModelError:
            text, notes = without_slips(text, self._table)
            root, judge = self._read(text)
        verdict = Submission(judge.problem, root).verdict(self._rules, limits.NODES)
        if verdict.unchecked:
            return Mark(None, verdict, tuple(notes))
        if not verdict.failures:
            return Mark(FULL_MARKS, verdict, tuple(notes))
        points = round(FULL_MARKS * _earned(root, judge, verdict), 9)  # halves round alike
        return Mark(min(round(points), FULL_MARKS - 1), verdict, tuple(notes))

    def _read(self, text: str) -> tuple[Claim, Judge]:
        tree, _ = document_and_learner(
            text, [attribute.name for attribute in self._table.attributes]
        )
        table = typed_as_tested(tree, self._table)
        for given, taken in zip(self._table.attributes, table.attributes):
            if given != taken and len(taken.values) > 2:  # two values make the same test either way
                raise ModelError(
                    f"it has a branch for each value of {show_name(given.name)}, which is a "
                    "number; if the exercise means categories, mark with --nominal"
                )
        judge = referee_for(Problem.of(table, self._rules.learner), self._rules)
        root = read_claim(tree, table, judge, may_be_unfinished=True)
        _forget_counts(root)
        return root, judge


def _forget_counts(root: Claim) -> None:
    """Counts after a leaf are not marked: a student's "(4/4)" does not mean what J48's does."""
    waiting = [root]
    while waiting:
        claim = waiting.pop()
        claim.printed = None
        waiting += claim.children


def _earned(root: Claim, judge: Judge, verdict: Verdict) -> float:
    """Follow the rows down the tree, and return what they earn on average, from 0 to 1."""
    faults = defaultdict(set)
    for fault in verdict.failures:
        faults[_without_sides(fault.path)].add(fault.kind)
    top = judge.top(root)
    parts, waiting = [], [(top, 1.0, 0.0)]
    while waiting:
        place, left, earned = waiting.pop()  # of each row's one point
        kinds, weight = faults[_without_sides(place.path())], _weight(place)
        if place.claim.attribute is None:
            is_wrong = kinds and judge.target.wrong_answer(place.claim, place.rows, place.counts)[0]
            if not kinds:
                earned += left
            parts.append(weight * earned * (_FOR_A_WRONG_CLASS if is_wrong else 1))
            continue
        if _is_right_test(place, kinds, judge):
            earned += left * _KEPT_BY_A_TEST
        below = [child for child in judge.below(place, place.claim) if child.rows]
        waiting += [(child, left * (1 - _KEPT_BY_A_TEST), earned) for child in below]
        parts.append((weight - fsum(map(_weight, below))) * earned * _FOR_A_WRONG_CLASS)
    return fsum(parts) / _weight(top)


def _is_right_test(place: Place, kinds: set[FindingKind], judge: Judge) -> bool:
    """A missing branch costs only its own rows. But two subsets must place every value."""
    if kinds == {"missing-branch"}:
        return not (judge.dialect.subsets and place.claim.children[1:])
    return not kinds


def _weight(place: Place) -> float:
    return fsum(weight for _, weight in place.rows)


def _without_sides(path: tuple[str, ...]) -> tuple[str, ...]:
    """A finding names the side that the judge took for missing cells, where the answer has none."""
    return tuple(condition.removesuffix(OR_MISSING) for condition in path)
