# SPDX-License-Identifier: MIT
"""How predicted numbers compare with the true ones.

RMSE = sqrt(mean((actual - predicted) ** 2))        MAE = mean(abs(actual - predicted))
R2   = 1 - RMSE ** 2 / variance(actual)
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import isfinite, sqrt
from typing import Any

from ..api.answers import estimate
from ..base.display import Displayable
from ..base.grid import align
from ..base.misses import Misses
from ..base.words import counted
from ..errors import DataError
from ..model.either import Model
from ..predict import Row
from ..tables import show_number
from .context import InContext, context_json, context_lines, ratio, show_rate

_FIGURES = ("rmse", "mae", "r2", "baseline_rmse", "baseline_mae", "baseline_r2")


@dataclass(frozen=True)
class RegressionEvaluation(InContext, Displayable):
    """How far predictions are from the truth. Rows count by their weight."""

    method: str
    rmse: float
    mae: float
    r2: float | None  # None if the test rows all have one number
    baseline_rmse: float  # the same three for always answering with the training rows' mean
    baseline_mae: float
    baseline_r2: float | None
    weighted: bool = False
    leaves: int | None = None  # of the tree; in cross-validation, of the one from all rows
    depth: int | None = None
    training_score: float | None = None  # that tree's RMSE on the rows that it learnt from
    fold_scores: tuple[float, ...] = ()  # the RMSE on each fold

    def to_json(self) -> dict[str, Any]:
        """Return the figures as plain lists and dicts."""
        figures = {name: getattr(self, name) for name in ("method", *_FIGURES)}
        return {**figures, **({"weighted": True} if self.weighted else {}), **context_json(self)}

    def __str__(self) -> str:
        """Lay out the figures for reading."""
        rows = [
            ["", "model", "mean as baseline"],
            ["RMSE", show_number(self.rmse), show_number(self.baseline_rmse)],
            ["MAE", show_number(self.mae), show_number(self.baseline_mae)],
            ["R2", show_rate(self.r2), show_rate(self.baseline_r2)],
        ]
        title = f"{self.method}, counted by weight" if self.weighted else self.method
        return "\n".join([title, "", *align(rows), "", *context_lines(self, "RMSE", show_number)])


class NumberScore:
    """The errors so far: the trees', the training means', and those about the rows' own mean."""

    def __init__(self) -> None:
        self._trees, self._baseline, self._spread = Misses(), Misses(), Misses()
        self.rows, self._weight, self.weighted = 0, 0.0, False
        self._first, self._mean = 0.0, 0.0  # the mean is measured from the first number

    def add(self, tree: Model, examples: Iterable[tuple[Row, Any, float]]) -> float | None:
        """Estimate each row whose number is known, and return the RMSE on these."""
        own, total, usual = Misses(), 0.0, float(tree.root.label)
        for row, actual, weight in examples:
            if actual is not None:
                self.rows, self.weighted = self.rows + 1, self.weighted or weight != 1
            if actual is not None and weight:
                miss = actual - estimate(tree, row)
                own.add(miss, weight)
                self._trees.add(miss, weight)
                self._baseline.add(actual - usual, weight)
                self._count(actual, weight)
                total += weight
        return ratio(own.root, sqrt(total))

    def _count(self, actual: float, weight: float) -> None:
        """Move the mean, and add to the spread about it (Welford 1962)."""
        before, self._weight = self._weight, self._weight + weight
        self._first = self._first if before else actual
        step = actual - self._first - self._mean
        self._mean += step * (weight / self._weight)
        self._spread.add(step, weight * (before / self._weight))

    def summary(self, method: str) -> RegressionEvaluation:
        if not self._weight:
            raise DataError("no test row has both a number and a weight above 0")
        figures: list[Any] = []
        for each in (self._trees, self._baseline):
            left = ratio(each.root, self._spread.root)
            r2 = None if left is None else 1 - left * left
            figures += [each.root / sqrt(self._weight), each.absolute / self._weight, r2]
        if not all(map(isfinite, filter(None, figures))):
            raise DataError("the errors overflow; check the test rows' target, or scale it down")
        title = f"{method}, {counted(self.rows, 'row')}"
        return RegressionEvaluation(title, **dict(zip(_FIGURES, figures)), weighted=self.weighted)
