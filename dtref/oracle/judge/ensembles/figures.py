# SPDX-License-Identifier: MIT
"""The figures that every judge of an ensemble works out: answers, residuals and steps."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import exp, fsum, inf, isclose
from typing import Any, Optional

from ...claims import Claim
from ...problem import Example, Problem
from ...verdict import Finding, Verdict
from ..scores import LEEWAY
from ..targets import Examples, Numbers, Sums

Judged = Iterator[tuple[Optional[int], Verdict]]  # on the tree so numbered from 1, or on the model
Scores = list[list[float]]  # for each row


def wrong_figure(name: str, stated: Any, right: float, slack: float = 1e-12) -> list[Finding]:
    """Compare a number in a model with what it should be."""
    if type(stated) in (int, float) and isclose(stated, right, rel_tol=LEEWAY, abs_tol=slack):
        return []
    return [Finding("wrong-figure", f"its {name} is {stated!r:.40}, but should be {right!r}")]


def leaves_reached(claim: Claim, row: Example, problem: Problem) -> list[tuple[Claim, float]]:
    """Return the leaves that a training row reaches in a judged tree, with its share in each."""
    ends, waiting = [], [(claim, 1.0)]
    while waiting:
        claim, share = waiting.pop()
        cell = row[problem.column(claim.attribute)] if claim.attribute else None
        if claim.attribute is None:
            ends.append((claim, share))
        elif cell is not None or claim.missing is not None:
            waiting.append((claim.children[claim.branch(cell) or 0], share))
        else:
            sizes = [fsum(child.weights or ()) for child in claim.children]
            waiting += [(c, share * n / fsum(sizes)) for c, n in zip(claim.children, sizes) if n]
    return ends


def likeliest(ends: Sequence[tuple[Claim, float]], problem: Problem) -> Any:
    """Blend the class shares of some leaves, and return the first of the best."""
    votes = [[part * w / fsum(end.weights or ()) for w in end.weights or ()] for end, part in ends]
    shares = list(map(fsum, zip(*votes)))
    return next(c for c, share in zip(problem.classes, shares) if share >= max(shares) - LEEWAY)


def steps_of(root: Claim, problem: Problem) -> list[float]:
    """Return a judged tree's number for each training row."""
    return [
        fsum(share * float(end.label or 0) for end, share in leaves_reached(root, row, problem))
        for row in problem.rows
    ]


def moved_on(scores: Scores, steps: Mapping[int, Sequence[float]], vote: float) -> Scores:
    return [
        [score + vote * steps[k][row] if k in steps else score for k, score in enumerate(each)]
        for row, each in enumerate(scores)
    ]


def left_over(
    problem: Problem, target: Any, scores: Sequence[float], present: list[int]
) -> dict[int, float]:
    """Return a row's residual for each score."""
    if not problem.classes:
        return {0: target - scores[0]}
    top, own = max(scores[k] for k in present), problem.classes.index(target)
    powers = {k: exp(scores[k] - top) for k in present}
    chances = {k: power / fsum(powers.values()) for k, power in powers.items()}
    return {
        k: fsum(chances[j] for j in present if j != k) if k == own else -chances[k] for k in present
    }


class Steps(Numbers):
    """For classes, a node's number is Newton's step."""

    def __init__(self, problem: Problem, classes: int, blur: float = 0.0) -> None:
        """`blur` is how far the judged program's rounding may move each probability."""
        super().__init__(problem)
        self.classes, self._blur = classes, blur

    def right_answer(self, rows: Examples, sums: Sums) -> tuple[str, float, float]:
        bend = fsum(weight * abs(row[-1]) * (1 - abs(row[-1])) for row, weight in rows)
        if bend < 1e-150 * sums[0] or not bend:
            return "step", 0.0, inf if self._blur else 0.0
        factor = (self.classes - 1) / self.classes if self.classes > 2 else 1
        reach = fsum(weight * abs(row[-1]) for row, weight in rows) / bend
        slack = LEEWAY * reach + self._blur * (1 + reach) * sums[0] / bend
        return "step", factor * self.mean(sums) * sums[0] / bend, slack
