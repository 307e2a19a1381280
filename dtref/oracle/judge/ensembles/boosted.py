# SPDX-License-Identifier: MIT
"""Judging boosted trees round by round, on the weights or residuals that earlier ones leave."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import exp, frexp, fsum, log, sqrt
from typing import Any

from ....data.table import REGRESSION
from ....store.model import first_version_of
from ...claims import Claim
from ...dialects import Dialect
from ...problem import Example, Problem
from ...verdict import Finding, Verdict
from ..places import Place
from ..referee import Referee
from ..scores import LEEWAY
from ..targets import Numbers
from .figures import (
    Judged,
    Scores,
    Steps,
    leaves_reached,
    left_over,
    likeliest,
    moved_on,
    steps_of,
    wrong_figure,
)

_LOST_IN_ROUNDING = 1e-6  # of the numbers that residuals are differences of


def _named_class(root: Claim, row: Example, problem: Problem) -> Any:
    ends = leaves_reached(root, row, problem)
    if len(ends) == 1:
        return ends[0][0].label
    return likeliest(ends, problem)


def judge_adaboost(
    problem: Problem,
    dialect: Dialect,
    learner: Any,
    model: Mapping[str, Any],
    roots: Sequence[Claim],
) -> Judged:
    weights, total = problem.weights, fsum(problem.weights)
    classes = len({row[-1] for row in problem.rows})
    for done, (root, member) in enumerate(zip(roots, model["members"])):
        weights = tuple(max(weight, total / 2**52) for weight in weights)
        yield done + 1, Referee(replace(problem, weights=weights), dialect).judge(root)
        wrong = [_named_class(root, row, problem) != row[-1] for row in problem.rows]
        error = fsum(w for w, is_wrong in zip(weights, wrong) if is_wrong) / fsum(weights)
        is_last = not 0 < error < 1 - 1 / classes - LEEWAY
        vote = 1.0 if is_last else learner.rate * log((1 - error) / error * (classes - 1))
        faults = wrong_figure("error", member.get("error"), error)
        faults += wrong_figure("vote", member.get("vote"), vote)
        if is_last and (roots[done + 1 :] or (error and done)):
            faults.append(Finding("wrong-rounds", "boosting should have stopped here"))
        has_stopped = is_last or done + 1 < learner.rounds
        if done + 1 == len(roots) and bool(model.get("stopped")) != has_stopped:
            faults.append(Finding("wrong-rounds", "what it says of having stopped early is untrue"))
        yield done + 1, Verdict(0, tuple(faults))
        if is_last:
            return
        shrunk = [w * (1 if is_wrong else exp(-vote)) for w, is_wrong in zip(weights, wrong)]
        scale = total / fsum(shrunk)
        weights = tuple(weight * scale for weight in shrunk)
    if len(roots) < learner.rounds:
        reason = "it stops at a tree that it does not keep, which cannot be checked"
        yield None, Verdict(0, unchecked=(Finding("stopped", reason),))


def judge_boosting(
    problem: Problem,
    dialect: Dialect,
    learner: Any,
    model: Mapping[str, Any],
    roots: Sequence[Claim],
) -> Judged:
    """Scores are carried on from the model's own numbers, once those have been found right."""
    present = [
        k for k, label in enumerate(problem.classes) if any(r[-1] == label for r in problem.rows)
    ]
    moved = [0]
    if problem.classes:
        moved = present if len(present) > 2 else present[1:]
    scores = [list(model["start"]) for _ in problem.rows]
    size = 0.0 if problem.classes else max(abs(row[-1]) for row in problem.rows)
    members = list(zip(roots, model["members"]))
    for first in range(0, len(members), len(moved) or 1):
        residuals = [left_over(problem, r[-1], s, present) for r, s in zip(problem.rows, scores)]
        in_round = dict(zip(moved, members[first : first + len(moved)]))
        steps = {output: steps_of(root, problem) for output, (root, _) in in_round.items()}
        loss_at = partial(_loss, problem, scores, steps, present)
        vote = members[first][1].get("vote")
        if first_version_of(model) < 3:  # no round was shortened then
            vote = learner.rate
        elif not _is_rightly_halved(vote, learner.rate, loss_at, size):
            vote = _halved(learner.rate, loss_at)
        for number, (output, (root, member)) in enumerate(in_round.items(), first + 1):
            rows = tuple((*row[:-1], each[output]) for row, each in zip(problem.rows, residuals))
            part = replace(problem, classes=(), rows=rows, task=REGRESSION)
            yield number, _ResidualReferee(part, dialect, len(present), size).judge(root)
            faults = wrong_figure("output", member.get("output"), output)
            faults += wrong_figure("vote", member.get("vote"), vote, 0)
            yield number, Verdict(0, tuple(faults))
        scores = moved_on(scores, steps, vote)


def _loss(
    problem: Problem,
    scores: Scores,
    steps: Mapping[int, Sequence[float]],
    present: list[int],
    vote: float,
) -> float:
    """Return the mean loss after a round with this vote: for a number, as a root mean square."""
    losses = []
    for row, weight, each in zip(problem.rows, problem.weights, moved_on(scores, steps, vote)):
        if problem.classes:
            top, own = max(each[k] for k in present), each[problem.classes.index(row[-1])]
            losses.append(weight * (top - own + log(fsum(exp(each[k] - top) for k in present))))
        else:
            losses.append(weight * (row[-1] - each[0]) * (row[-1] - each[0]))
    mean = sum(losses) / fsum(problem.weights)
    return mean if problem.classes else sqrt(mean)


def _is_rightly_halved(
    vote: Any, rate: float, loss_at: Callable[[float], float], size: float
) -> bool:
    """Rule T4. A change in the loss that could be rounding may count as a rise, or not."""
    if type(vote) not in (int, float) or not 0 < vote <= rate or frexp(vote)[0] != frexp(rate)[0]:
        return False
    before = loss_at(0)
    noise = LEEWAY * before + 1e-13 * (size or 1)
    is_enough = loss_at(vote) <= before + noise
    return is_enough and (vote == rate or loss_at(2 * vote) >= before - noise)


def _halved(vote: float, loss_at: Callable[[float], float]) -> float:
    before = loss_at(0)
    while loss_at(vote) > before:
        vote /= 2
    return vote


class _ResidualReferee(Referee):
    def __init__(self, problem: Problem, dialect: Dialect, classes: int, size: float) -> None:
        super().__init__(problem, dialect)
        self.target = numbers = Steps(problem, classes) if classes else Numbers(problem)
        numbers.slack += 1e-13 * size
        self._size = size

    def excuse(self, place: Place) -> str:
        numbers = [row[-1] for row, _ in place.rows] or [0]
        size = self._size or max(map(abs, numbers))
        is_noise = max(numbers) - min(numbers) < _LOST_IN_ROUNDING * size
        if is_noise and place.rows:
            return "its residuals differ by little more than their rounding"
        return ""
