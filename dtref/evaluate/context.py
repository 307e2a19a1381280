# SPDX-License-Identifier: MIT
"""What a score is to be read beside: the tree's size, its training score, and each fold's."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import fsum, sqrt
from typing import Any

from ..base.misses import Misses
from ..base.stored import Stored
from ..base.words import counted


class InContext(Stored):
    """The part that both kinds of evaluation have."""

    leaves: int | None
    depth: int | None
    training_score: float | None
    fold_scores: Sequence[float]

    @property
    def fold_deviation(self) -> float | None:
        """The sample standard deviation of the folds' scores."""
        scores = self.fold_scores
        if len(scores) < 2:
            return None
        mean, misses = fsum(scores) / len(scores), Misses()
        for score in scores:
            misses.add(score - mean, 1)
        return misses.root / sqrt(len(scores) - 1)


def context_json(result: InContext) -> dict[str, Any]:
    names = ("leaves", "depth", "training_score", "fold_deviation")
    given = {name: getattr(result, name) for name in names if getattr(result, name) is not None}
    return {**given, "fold_scores": list(result.fold_scores)} if result.fold_scores else given


def context_lines(result: InContext, score: str, show: Callable[[float], str]) -> Iterator[str]:
    if result.fold_deviation is not None:
        spread = f"from {show(min(result.fold_scores))} to {show(max(result.fold_scores))}"
        yield f"folds     {score} {spread}, standard deviation {show(result.fold_deviation)}"
    if result.leaves is not None:
        size = f"{counted(result.leaves, 'leaf', 'leaves')}, depth {result.depth}"
        own = result.training_score
        training = "" if own is None else f", {score} {show(own)} on its training rows"
        yield f"size      {size}{training}"


def ratio(part: float, divisor: float) -> float | None:
    return part / divisor if divisor else None


def show_rate(rate: float | None) -> str:
    return "n/a" if rate is None else f"{rate:.3f}"
