# SPDX-License-Identifier: MIT
"""CART as scikit-learn grows it: on a random draw of attributes, and with its own rounding."""

from __future__ import annotations

from math import inf, sqrt
from sys import float_info

from ..dialects import Dialect, in_32_bits
from ..judge.choices import Options
from ..judge.places import Place
from ..judge.referee import Referee
from ..judge.scores import Division
from ..judge.targets import Examples
from ..problem import Problem

DIALECTS = ("min-leaf-in-rows", "min-gain-by-share", "idle-tests")
_SAME_CELL = 1.001e-7  # it takes cells for equal if they are within 1e-7, as it rounds that


class ScikitLearnReferee(Referee):
    """Examines one tree, each of whose nodes has drawn at least `features` attributes."""

    def __init__(self, problem: Problem, dialect: Dialect, features: int) -> None:
        super().__init__(problem, dialect)
        self._features = features

    def rounding(self, rows: Examples) -> float:
        """A branch's sums are its parent's less its sibling's, so the root's errors reach it."""
        weight = sum(weight for _, weight in rows) or self.total
        size = self.target.mean_square(self.root_sums) * self.total / weight
        return super().rounding(rows) + float_info.epsilon * (1 + 8 * sqrt(len(self.root)) * size)

    def must_consider(self, division: Division) -> bool:
        low, high = division.description or (inf, inf)
        is_narrow = low < inf and high <= in_32_bits(low + _SAME_CELL)
        return not is_narrow and super().must_consider(division)

    def options(self, place: Place) -> dict[int, Options]:
        """Return those of the weakest attributes that could have been drawn.

        A draw has the tested attribute; or at a leaf, one whose cells differ, if there is one.
        """
        columns, claim = self.columns(place), place.claim
        if self._features >= len(columns):
            return super().options(place)
        sure = [self.problem.column(claim.attribute)] if claim.attribute else []
        bar = self.division_by(claim, place.rows).score(self.dialect.criterion) if sure else -inf
        options, scores = {}, {}
        for column in dict.fromkeys([*sure, *columns]):
            finalists = self.finalists(self.divisions(place.rows, column) or [], column)
            options[column] = [(None, each) for each in finalists]
            scores[column] = min(x.score(self.dialect.criterion) if x else -1 for x in finalists)
            if sum(score <= bar or x in sure for x, score in scores.items()) >= self._features:
                break  # no weaker draw is needed
        weakest = sorted(scores, key=scores.__getitem__)
        sure = sure or [x for x in weakest if len({row[x] for row, _ in place.rows}) > 1][:1]
        drawn = list(dict.fromkeys([*sure, *weakest]))[: self._features]
        return {column: options[column] for column in drawn}
