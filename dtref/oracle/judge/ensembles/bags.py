# SPDX-License-Identifier: MIT
"""Judging a forest's trees, each on its own bag and each node on its own attributes."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from math import fsum, isqrt
from typing import Any

from ....store.model import first_version_of
from ....store.strict_json import required
from ...claims import Claim
from ...dialects import Dialect
from ...problem import Problem
from ...verdict import Finding, Verdict
from ..places import Place
from ..referee import Referee
from .figures import Judged, leaves_reached, likeliest, wrong_figure

Costs = Mapping[Any, float]  # of a mistake on each class; 1 if it is not there


def stream_output(seed: int, number: int) -> int:
    """Return an output of SplitMix64, counting from 0. Its state only ever steps evenly."""
    word = seed + (number + 1) * 0x9E3779B97F4A7C15
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        word %= 2**64
        word = (word ^ (word >> shift)) * factor
    return word


def judge_bags(
    problem: Problem,
    costs: Costs,
    dialect: Dialect,
    model: Mapping[str, Any],
    roots: Sequence[Claim],
) -> Judged:
    """The problem's rows must be in canonical order, and their weights without the costs."""
    forest: Any = problem.learner
    is_by_weight = first_version_of(model) >= 3  # before, a pick multiplied a row's own weight
    if is_by_weight and _are_counts(problem):
        if fsum(problem.weights) > max(20_000, 4 * len(problem.rows)):
            reason = "its weights count too many rows for the bags to have been picked one by one"
            yield 1, Verdict(0, unchecked=(Finding("bags", reason),))
            return
        problem = _with_counts_as_rows(problem)
    attributes, size = len(problem.attributes), len(problem.rows)
    features = forest.features or max(isqrt(attributes) if problem.classes else attributes // 3, 1)
    costed = [w * costs.get(row[-1], 1) for row, w in zip(problem.rows, problem.weights)]
    chances = costed if is_by_weight else [1.0] * size
    adds = [fsum(problem.weights) / size] * size if is_by_weight else costed  # for each pick
    outside: dict[int, list[Claim]] = {}  # for each row, the trees that never picked it
    for number, root in enumerate(roots):
        seed = stream_output(forest.seed, number)
        picks = _picks(seed, chances)
        bag = replace(problem, weights=tuple(adds[row] * picks[row] for row in range(size)))
        yield (
            number + 1,
            _DrawingReferee(bag, dialect, stream_output(seed, 0), features).judge(root),
        )
        for row in set(range(size)) - picks.keys():
            outside.setdefault(row, []).append(root)
    yield None, Verdict(0, tuple(_wrong_score(problem, model, outside)))


def _are_counts(problem: Problem) -> bool:
    return not any(weight % 1 for weight in problem.weights)


def _with_counts_as_rows(problem: Problem) -> Problem:
    rows = tuple(
        row for row, count in zip(problem.rows, problem.weights) for _ in range(int(count))
    )
    return replace(problem, rows=rows, weights=(1.0,) * len(rows))


def _picks(seed: int, chances: Sequence[float]) -> Counter[int]:
    """Rule F2."""
    draws = [stream_output(seed, number) for number in range(1, len(chances) + 1)]
    if len(set(chances)) == 1:
        return Counter(draw % len(chances) for draw in draws)
    *ends, total = accumulate(chances)
    return Counter(bisect_right(ends, (draw // 2**12 + 0.5) / 2**52 * total) for draw in draws)


def _wrong_score(
    problem: Problem, model: Mapping[str, Any], outside: dict[int, list[Claim]]
) -> list[Finding]:
    classes, weights, scores = problem.classes, [], []
    for number, roots in outside.items():
        row = problem.rows[number]
        ends = [
            (end, p / len(roots)) for root in roots for end, p in leaves_reached(root, row, problem)
        ]
        weights.append(problem.weights[number])
        if classes:
            scores.append(float(likeliest(ends, problem) == row[-1]))
        else:
            scores.append(fsum(p * (float(end.label or 0) - row[-1]) for end, p in ends) ** 2)
    stated = required(model, "out_of_bag", dict)
    faults = wrong_figure("number of rows out of bag", stated.get("rows"), len(outside))
    faults += wrong_figure(
        "number left out", stated.get("left_out"), len(problem.rows) - len(outside)
    )
    if not scores:
        return faults
    score = fsum(w * each for w, each in zip(weights, scores)) / fsum(weights)
    noise = 0.0 if classes else 1e-13 * max(abs(row[-1]) for row in problem.rows)
    return faults + wrong_figure(
        "out-of-bag score", stated.get("score"), score, noise * (noise + score**0.5)
    )


class _DrawingReferee(Referee):
    def __init__(self, problem: Problem, dialect: Dialect, key: int, features: int) -> None:
        super().__init__(problem, dialect)
        self._key, self._features = key, features
        self._drawn: dict[Place, list[int]] = {}

    def columns(self, place: Place) -> list[int]:
        if place not in self._drawn:
            self._drawn = {place: self._draw(place)}
        return self._drawn[place]

    def _draw(self, place: Place) -> list[int]:
        key, deck = self._key, list(range(len(self.problem.attributes)))
        for _, branch in place.steps:
            key = stream_output(key, branch)
        has_test = False
        for turn in range(len(deck)):
            other = turn + stream_output(key, 2 + turn) % (len(deck) - turn)
            deck[turn], deck[other] = deck[other], deck[turn]
            if not has_test:
                divisions = self.divisions(place.rows, deck[turn])
                has_test = divisions is None or any(map(self.may_take, divisions))
            if has_test and turn + 1 >= self._features:
                return sorted(deck[: turn + 1])
        return sorted(deck)

    def excuse(self, place: Place) -> str:
        """An attribute with too many values to search may yet have had no test."""
        claim, drawn = place.claim, self.columns(place)
        is_beyond = claim.attribute and self.problem.column(claim.attribute) not in drawn
        if is_beyond and any(self.divisions(place.rows, column) is None for column in drawn):
            return "whether more attributes were drawn depends on one with too many values"
        return ""
