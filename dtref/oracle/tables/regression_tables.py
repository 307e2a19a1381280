# SPDX-License-Identifier: MIT
"""Tables whose target is a number: those with classes made over, and edge cases of their own."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...data.table import REGRESSION, Table
from ...files.tables import sample
from ...tables import NOMINAL, NUMERIC
from ..problem import Problem
from .cases import Case, fixed_cases
from .dice import Dice

# From a class's place, in some order, to a whole number: evenly, skewed, or with an outlier.
_LEVELS: Sequence[Callable[[int], int]] = (
    lambda place: place,
    lambda place: place * place + place,
    lambda place: 3 * place + place % 2,
    lambda place: place if place else -12,
)
# A factor and then a shift. Neither may change a test, and neither strains a double.
_UNITS = ((1, 0), (1, 0), (1, -3), (0.25, 0), (-1, 40), (0.1, 0.05), (1e-4, 0), (2500, 90_000))


def with_levels(problem: Problem, dice: Dice) -> Problem:
    """Give each class a whole number of its own."""
    level = dice.pick(_LEVELS)
    numbers = {label: level(place) for place, label in enumerate(dice.shuffled(problem.classes))}
    return _retargeted(problem, lambda label: numbers[label])


def with_noise(problem: Problem, dice: Dice) -> Problem:
    noise = dice.pick(((0,), (0,), (-1, 0, 0, 1), (0, 0, 0, 0, 9), range(10), None))
    return _retargeted(problem, lambda y: y + (dice.pick(noise) if noise else dice.draw()))


def in_other_units(problem: Problem, dice: Dice) -> Problem:
    factor, shift = dice.pick(_UNITS)
    return _retargeted(problem, lambda y: y * factor + shift)


def _retargeted(problem: Problem, number: Callable[[Any], float]) -> Problem:
    rows = tuple((*row[:-1], number(row[-1]) + 0.0) for row in problem.rows)
    return replace(problem, classes=(), rows=rows, task=REGRESSION)


def regression_cases() -> Iterator[Case]:
    yield Case("rents", "the tutorial's table", sample("rents"))
    for case in [each for each in fixed_cases() if "cart" in each.algorithms]:
        numbers = tuple(label * (label + 2.0) for label in case.table.labels)
        yield replace(case, table=replace(case.table, classes=(), labels=numbers, task=REGRESSION))
    for kind, values in ((NOMINAL, "uv"), (NUMERIC, (0, 1))):
        yield from _arithmetic(kind, *values)
    rows = [[f"v{value:02}", value * 5 % 14 + extra] for value in range(14) for extra in (0, 3)]
    yield Case("fourteen-values", "many values are cut in the order of their means", _numbers(rows))
    rows = [[f"v{value:02}", mean] for value, mean in enumerate([0, 6, 8, 9, 7, 1, 7, 8, 5, 5, 1])]
    yield Case("uneven-values", "that order is not by their sums", _numbers(rows + rows[7:9] * 5))
    rows = [[f"v{value}", mean] for value, mean in enumerate([0, 5, 5, 3, 1, 5, 20, 3, 1, 9])]
    light = _numbers(rows, weights=[quarters / 4 for quarters in (1, 2, 1, 3, 2, 3, 2, 1, 2, 1)])
    yield Case("light-values", "where min_leaf binds, no ordering finds the best subset", light)


def _numbers(rows: Sequence[Sequence[Any]], **options: Any) -> Table:
    columns = [f"x{position}" for position in range(len(rows[0]) - 1)]
    return Table.from_rows(rows, [*columns, "value"], task=REGRESSION, **options)


def _arithmetic(kind: str, u: Any, v: Any) -> Iterator[Case]:
    def three_columns(factor: float, shift: float) -> Table:
        """The middle column matters most, then the last, then the first."""
        bits = [(row & 1, row >> 1 & 1, row >> 2) for row in range(8)]
        numbers = [(2 * a + 7 * b + 6 * c) * factor + shift for a, b, c in bits]
        return _numbers([[*((u, v)[bit] for bit in row), y] for row, y in zip(bits, numbers)])

    def near_tie(second: float) -> Table:
        """Two against two and one against three are tied if this is 4 - sqrt(12) = 0.53589838."""
        return _numbers([[u, u, 0], [u, v, second], [v, v, 1], [v, v, 1]])

    sliver = _numbers([[u, 0], [v, 1], [None, 9]], weights=[99_999, 1, 1])
    for name, reason, table in (
        ("near-tie-variance", "a lead of 1e-7 is no tie", near_tie(0.5358983)),
        ("near-tie-variance-reversed", "a lead of 1e-7 is no tie", near_tie(0.5358985)),
        ("tiny-share", "the least part of a row counts in a mean", sliver),
        ("large-offset", "squares of large targets lose the variance", three_columns(1 / 64, 1e9)),
        ("tiny-scale", "no variance is too small to split", three_columns(1e-12, 0)),
        ("huge-scale", "no tolerance or sentinel suits every unit", three_columns(1e100, 0)),
        ("constant-target", "equal targets make a leaf", _numbers([[x, 0.1] for x in (u, v) * 5])),
        ("mean-not-median", "a leaf is the mean", _numbers([[u, 1], [u, 2], [u, 10]])),
        ("weighted-mean", "weights count in a mean", _numbers([[u, 1], [u, 5]], weights=[3, 1])),
        ("unrounded-mean", "a mean keeps every digit", _numbers([[u, 0], [u, 0], [u, 1]])),
        ("negative-means", "a sign changes no test", three_columns(-1, -5)),
    ):
        yield Case(f"{name}-{kind}", reason, table)
