# SPDX-License-Identifier: MIT
"""Judging boosted trees round by round, on the weights or residuals that earlier ones leave."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import exp, frexp, fsum, inf, isclose, log, sqrt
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
from ..targets import Examples, Numbers, Sums

Scores = list[list[float]]  # for each row
_LOST_IN_ROUNDING = 1e-6  # of the numbers that residuals are differences of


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


def _named_class(root: Claim, row: Example, problem: Problem) -> Any:
    ends = leaves_reached(root, row, problem)
    if len(ends) == 1:
        return ends[0][0].label
    return likeliest(ends, problem)


def likeliest(ends: Sequence[tuple[Claim, float]], problem: Problem) -> Any:
    """Blend the class shares of some leaves, and return the first of the best."""
    votes = [[part * w / fsum(end.weights or ()) for w in end.weights or ()] for end, part in ends]
    shares = list(map(fsum, zip(*votes)))
    return next(c for c, share in zip(problem.classes, shares) if share >= max(shares) - LEEWAY)


def judge_adaboost(
    problem: Problem,
    dialect: Dialect,
    learner: Any,
    model: Mapping[str, Any],
    roots: Sequence[Claim],
) -> Iterator[Verdict]:
    weights, total = problem.weights, fsum(problem.weights)
    classes = len({row[-1] for row in problem.rows})
    for done, (root, member) in enumerate(zip(roots, model["members"])):
        weights = tuple(max(weight, total / 2**52) for weight in weights)
        yield (verdict := Referee(replace(problem, weights=weights), dialect).judge(root))
        wrong = [_named_class(root, row, problem) != row[-1] for row in problem.rows]
        error = fsum(w for w, is_wrong in zip(weights, wrong) if is_wrong) / fsum(weights)
        is_last = not 0 < error < 1 - 1 / classes - LEEWAY
        vote = 1.0 if is_last else learner.rate * log((1 - error) / error * (classes - 1))
        faults = wrong_figure("error", member.get("error"), error)
        faults += wrong_figure("vote", member.get("vote"), vote)
        if is_last and (roots[done + 1 :] or (error and done)):
            faults.append(Finding("wrong-rounds", "boosting should have stopped here"))
        if done + 1 == len(roots) and bool(model.get("stopped")) != (
            is_last or done + 1 < learner.rounds
        ):
            faults.append(Finding("wrong-rounds", "what it says of having stopped early is untrue"))
        yield replace(verdict, nodes=0, failures=tuple(faults), unchecked=())
        if is_last:
            return
        shrunk = [w * (1 if is_wrong else exp(-vote)) for w, is_wrong in zip(weights, wrong)]
        scale = total / fsum(shrunk)
        weights = tuple(weight * scale for weight in shrunk)
    if len(roots) < learner.rounds:
        reason = "it stops at a tree that it does not keep, which cannot be checked"
        yield Verdict(0, unchecked=(Finding("stopped", reason),))


def judge_boosting(
    problem: Problem,
    dialect: Dialect,
    learner: Any,
    model: Mapping[str, Any],
    roots: Sequence[Claim],
) -> Iterator[Verdict]:
    """Scores are carried on from the model's own numbers, once those have been found right."""
    present = [
        k for k, label in enumerate(problem.classes) if any(r[-1] == label for r in problem.rows)
    ]
    moved = (present if len(present) > 2 else present[1:]) if problem.classes else [0]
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
        for output, (root, member) in in_round.items():
            rows = tuple((*row[:-1], each[output]) for row, each in zip(problem.rows, residuals))
            part = replace(problem, classes=(), rows=rows, task=REGRESSION)
            yield _ResidualReferee(part, dialect, len(present), size).judge(root)
            faults = wrong_figure("output", member.get("output"), output)
            yield Verdict(0, tuple(faults + wrong_figure("vote", member.get("vote"), vote, 0)))
        scores = moved_on(scores, steps, vote)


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
        return "its residuals differ by little more than their rounding" * (
            is_noise and place.rows != []
        )
