# SPDX-License-Identifier: MIT
"""Editing a table until its best test has close rivals, at the root and on a way down from it.

A rival is another attribute's best test, with rows moved between its branches until it scores
within a hair of the leader, above or below. A score that is slightly wrong then takes the wrong
one half of the time, and so does a search that overlooks either. If the leader has many
thresholds, a distant one of those is made a rival too.

Below the root, a row trades its cell with a row of the same class in a sibling node. No count
changes further up, so an attribute that is useless there can become decisive here.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import log2
from typing import Any

from ...tables import NOMINAL
from ..dialects import Dialect
from ..judge.scores import Division, beats
from ..judge.search import Search, send
from ..problem import Problem
from .dice import Dice

_Cells = list[Any]
_RIVALS, _SMALLEST_NODE, _MANY_CUTS = 2, 12, 16
_IDLE_TRIES = 220
_NEAR = 3e-4  # a rival within this of the leader needs no editing
_NO_TIE = 1e-8  # a rival stays this far from the leader, so that doubles can tell them apart


def with_rivals(problem: Problem, dialect: Dialect, dice: Dice, levels: int) -> Problem:
    """Return an edited copy of a table that has no weights or missing cells."""
    editor, columns = _Editor(problem, dialect, dice), range(len(problem.attributes))
    free = list(columns)  # those that no node above has tested
    for _ in range(levels):
        tests = {column: editor.best(column) for column in columns}
        leader = _leading(tests, dialect.criterion)
        if leader is None or len(editor.here) < _SMALLEST_NODE:
            break
        rivals = [column for column in dice.shuffled(free) if tests[column] and column != leader[0]]
        for column in rivals[:_RIVALS]:
            tests[column] = editor.bring_close(column, tests[column], leader[1])
        column, division = _leading(tests, dialect.criterion) or leader
        if column in free and problem.attributes[column].type != NOMINAL:
            division = editor.add_distant_cut(column, division)
        free = [each for each in free if each != column]
        editor.descend(column, division)
    return replace(problem, rows=tuple(map(tuple, editor.rows)))


def _leading(tests: dict[int, Division | None], criterion: str) -> tuple[int, Division] | None:
    leader = None
    for column, division in tests.items():
        if division and (leader is None or beats(division, leader[1], criterion)):
            leader = column, division
    return leader


@cache
def _n_log2_n(count: int) -> int:
    """In whole units, so that no platform's rounding decides which table is made."""
    return round(count * log2(count) * 2**32) if count else 0


class _Editor(Search):
    """Edits the rows `here`, at one node. Those of its siblings are `outside`; a root has none."""

    def __init__(self, problem: Problem, dialect: Dialect, dice: Dice) -> None:
        super().__init__(problem, dialect)
        self._dice, self._criterion = dice, dialect.criterion
        self.rows: list[Any] = [list(row) for row in problem.rows]
        self.here, self.outside = self.rows, list[_Cells]()

    def best(self, column: int) -> Division | None:
        return self.finalists(self._tests(column), column)[0]

    def _tests(self, column: int) -> list[Division]:
        return self.divisions([(row, 1) for row in self.here], column) or []

    def descend(self, column: int, test: Division) -> None:
        """Go down to the largest branch, of those with several classes if there are any."""
        sent = send(self.claim(column, test), [(row, 1) for row in self.here], column)[0]
        parts: list[list[Any]] = [[row for row, _ in part] for part in sent]
        self.here = max(parts, key=lambda part: (len({row[-1] for row in part}) > 1, len(part)))
        self.outside = [row for part in parts if part is not self.here for row in part]

    def bring_close(self, column: int, rival: Division | None, leader: Division) -> Division | None:
        """Edit a column, and return its best test. That may be a new one, so try twice."""
        by, target = self._criterion, _walk_for(leader, self._criterion).score()
        for _ in range(2):
            if rival is None or _NO_TIE < abs(_walk_for(rival, by).score() - target) < _NEAR:
                break
            self._trade(self.here, self.outside, column, rival, target, by)
            rival = self.best(column)
        return rival

    def add_distant_cut(self, column: int, leader: Division) -> Division:
        """Bring another cut close, by moving only rows on its side of the leader."""
        cuts = self._tests(column)
        if len(cuts) < _MANY_CUTS:
            return leader
        own = [each.description for each in cuts].index(leader.description)
        distant = [cut for place, cut in enumerate(cuts) if abs(place - own) > len(cuts) // 4]
        plain = "variance" if self._criterion == "variance" else "gini"
        rival = max(distant, key=lambda cut: _walk_for(cut, plain).score())
        side, by = self.claim(column, leader).branch, self.dialect.threshold_criterion
        movable, partners = (
            [row for row in rows if side(row[column]) == side(rival.description[0])]
            for rows in (self.here, self.outside)
        )
        self._trade(movable, partners, column, rival, _walk_for(leader, by).score(), by)
        return self.best(column) or leader

    def _trade(
        self,
        movable: Sequence[_Cells],
        partners: Sequence[_Cells],
        column: int,
        rival: Division,
        target: float,
        criterion: str,
    ) -> None:
        """Move rows at random, never far from the target, and keep the closest approach."""
        test, walk = self.claim(column, rival), _walk_for(rival, criterion)
        pick, is_root = self._dice.pick, not self.outside
        wanted = pick((1e-3, 1e-4, 1e-5, 1e-6))
        donors: dict[object, list[_Cells]] = {}  # at the root, copies that serve every class
        offered = list(map(list, movable)) if is_root else partners
        for row in offered:
            key = test.branch(row[column]), None if is_root else row[-1]
            donors.setdefault(key, []).append(row)
        gap = abs(walk.score() - target)
        closest = gap if gap > _NO_TIE else 1.0
        stride = (1 if criterion in ("gini", "variance") else 3) / len(movable)  # about one move
        idle, swaps = 0, []  # the tries and the trades since the closest approach
        while (idle := idle + 1) < _IDLE_TRIES:
            row, destination = pick(movable), pick(range(len(test.children)))
            origin = test.branch(row[column]) or 0
            pool = donors.get((destination, None if is_root else row[-1]))
            if origin == destination or not pool or walk.sizes[origin] == 1:
                continue
            walk.move(self.target.positions[row[-1]], origin, destination)
            new_gap = abs(walk.score() - target)
            if new_gap > max(gap, stride):
                walk.move(self.target.positions[row[-1]], destination, origin)
                continue
            gap, donor = new_gap, list(pick(pool)) if is_root else pool.pop()
            row[column], donor[column] = donor[column], row[column]
            if not is_root:
                donors.setdefault((origin, row[-1]), []).append(donor)
            swaps.append((row, donor))
            if _NO_TIE < gap < closest:
                closest, idle, swaps = gap, 0, []
            if closest < wanted:
                break
        for row, donor in reversed(swaps):
            row[column], donor[column] = donor[column], row[column]


class _Walk:
    """A test's counts and its score, kept up to date as rows move between its branches."""

    def __init__(self, branches: Sequence[Sequence[float]], criterion: str) -> None:
        self._criterion = criterion
        self._counts = [list(map(int, branch)) for branch in branches]
        self.sizes = list(map(sum, self._counts))
        self._terms = list(map(self._impurity, self._counts))
        self._total, self._after = sum(self.sizes), sum(self._terms)
        self._before = self._impurity([sum(each) for each in zip(*self._counts)])
        self._split = _n_log2_n(self._total) - sum(map(_n_log2_n, self.sizes))

    def score(self) -> float:
        by_ratio = self._criterion == "gain_ratio"
        return (self._before - self._after) / (self._split if by_ratio else self._total * 2**32)

    def move(self, label: int, origin: int, destination: int) -> None:
        for branch, step in ((origin, -1), (destination, 1)):
            size, old = self.sizes[branch], self._terms[branch]
            self._counts[branch][label] += step
            self.sizes[branch] += step
            self._terms[branch] = self._impurity(self._counts[branch])
            self._split += _n_log2_n(size) - _n_log2_n(size + step)
            self._after += self._terms[branch] - old

    def _impurity(self, counts: list[int]) -> int:
        """Return a branch's size times its impurity, in the same whole units."""
        size = sum(counts)
        if self._criterion == "gini":
            return (size * size - sum([n * n for n in counts])) * 2**32 // (size or 1)
        return _n_log2_n(size) - sum(map(_n_log2_n, counts))


class _NumberWalk:
    """The same for whole numbers. The score is the share of the squared error that is removed."""

    def __init__(self, branches: Sequence[Sequence[float]]) -> None:
        self.sizes, self._sums = ([int(branch[place]) for branch in branches] for place in (1, 2))
        self._before = sum(self._sums) ** 2 / sum(self.sizes)
        self._error = sum(branch[3] for branch in branches) - self._before

    def score(self) -> float:
        first, second = (total * total / size for total, size in zip(self._sums, self.sizes))
        return (first + second - self._before) / (self._error or 1)

    def move(self, number: int, origin: int, destination: int) -> None:
        for branch, step in ((origin, -1), (destination, 1)):
            self.sizes[branch] += step
            self._sums[branch] += step * number


def _walk_for(test: Division, criterion: str) -> _Walk | _NumberWalk:
    branches = test.branches
    return _NumberWalk(branches) if criterion == "variance" else _Walk(branches, criterion)
