# SPDX-License-Identifier: MIT
"""Boosting's residuals and losses for classes, worked out a column at a time, to the same bits."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp, fsum, log, log1p
from operator import sub


def by_column(
    labels: Sequence[int], scores: Sequence[Sequence[float]], tally: Sequence[float]
) -> tuple[list[list[float]], list[float]]:
    """Return a column of residuals for each class, and each row's loss."""
    present = [label for label, weight in enumerate(tally) if weight]
    tops = list(map(max, zip(*(scores[label] for label in present))))
    powers = [[0.0] * len(labels) for _ in tally]
    for label in present:
        powers[label] = list(map(exp, map(sub, scores[label], tops)))
    totals = list(map(fsum, zip(*powers)))
    residuals = [[-power / total for power, total in zip(column, totals)] for column in powers]
    for row, label in enumerate(labels):
        residuals[label][row] = 0.0
    losses = []
    for row, (label, others) in enumerate(zip(labels, list(map(fsum, zip(*residuals))))):
        residuals[label][row] = abs(others)
        if others > -0.5:
            losses.append(-log1p(others))
        else:
            losses.append(tops[row] - scores[label][row] - log(1 / totals[row]))
    return residuals, losses
