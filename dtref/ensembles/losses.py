# SPDX-License-Identifier: MIT
"""Where gradient boosting stands after a round: its scores, their loss, and the residuals.

    for a number    loss = sqrt(sum(weight * (number - score) ** 2))
    for classes     loss = sum(weight * -ln(the probability of the row's class))

Everything is kept by column: a list of the rows' figures for each class, or one for the number.

>>> import dtref
>>> table = dtref.Table.from_rows([[1, "a"], [2, "b"]], ["x", "class"])
>>> even = Standing.at(table, dtref.fit(table, dtref.Boosting(rounds=1)), [[0, 0], [0, 0]])
>>> round(even.loss, 3), even.residuals  # 2 * ln(2)
(1.386, [[0.5, -0.5], [-0.5, 0.5]])
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, fsum, hypot, log, log1p, sqrt
from operator import mul, sub

from ..data.table import Table
from ..model.ensemble import Ensemble

Columns = list[list[float]]
_ROUNDING = 1e-12  # a loss that grows by no more than this share has not risen


@dataclass(frozen=True)
class Standing:
    """The scores of the training rows, and what follows from them."""

    table: Table
    model: Ensemble
    scores: Columns
    residuals: Columns
    loss: float

    @classmethod
    def at(cls, table: Table, model: Ensemble, scores: Columns) -> Standing:
        """Work out the residuals and the loss."""
        if model.classes:
            residuals, losses = _for_classes(table.labels, scores, model.root.weights)
            return cls(table, model, scores, residuals, fsum(map(mul, table.weights, losses)))
        misses = list(map(sub, table.labels, scores[0]))
        root = hypot(*map(mul, map(sqrt, table.weights), misses))  # no square can underflow
        return cls(table, model, scores, [misses], root)

    def moved(self, steps: Mapping[int, Sequence[float]], vote: float) -> Standing:
        """Return the standing after some of the scores have moved by `vote` times their steps."""
        scores = list(self.scores)
        for output, column in steps.items():
            scores[output] = [score + vote * step for score, step in zip(scores[output], column)]
        return self.at(self.table, self.model, scores)

    def is_worse_than(self, other: Standing) -> bool:
        """Tell whether the loss has risen."""
        return self.loss > other.loss * (1 + _ROUNDING)


def _for_classes(
    labels: Sequence[int], scores: Columns, tally: Sequence[float]
) -> tuple[Columns, list[float]]:
    """Return the residuals, and each row's loss. A class without weight has no chance."""
    present = [label for label, weight in enumerate(tally) if weight]
    tops = list(map(max, zip(*(scores[label] for label in present))))  # or exp would overflow
    powers = [[0.0] * len(labels) for _ in tally]
    for label in present:
        powers[label] = list(map(exp, map(sub, scores[label], tops)))
    totals = list(map(fsum, zip(*powers)))
    residuals = [[-power / total for power, total in zip(column, totals)] for column in powers]
    for row, label in enumerate(labels):
        residuals[label][row] = 0.0
    losses = []
    for row, (label, others) in enumerate(zip(labels, list(map(fsum, zip(*residuals))))):
        residuals[label][row] = abs(others)  # 1 - p, without losing its digits
        if others > -0.5:
            losses.append(-log1p(others))
        else:
            losses.append(tops[row] - scores[label][row] + log(totals[row]))
    return residuals, losses
