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
from itertools import compress
from math import fsum, hypot, log, log1p, sqrt
from operator import mul, sub

from ..accelerated.fitting import quick_log_loss
from ..data.table import Table
from ..model.ensemble import Ensemble
from .model import softmax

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
            given = table.labels, scores, model.root.weights
            residuals, losses = quick_log_loss(*given) or _for_classes(*given)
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
    by_row, losses = [], []
    for label, own in zip(labels, zip(*scores)):
        chances = softmax(own, tally)
        others = fsum(chances[:label] + chances[label + 1 :])  # 1 - p, without losing its digits
        by_row.append([others if each == label else -p for each, p in enumerate(chances)])
        if others < 0.5:
            losses.append(-log1p(-others))
        else:  # p may have underflowed, but the highest chance has not
            losses.append(max(compress(own, tally)) - own[label] - log(max(chances)))
    return list(map(list, zip(*by_row))), losses
