# SPDX-License-Identifier: MIT
"""Seeded tables of up to 600 rows, each with a reason to fail: a recipe, and then close rivals."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...data.attribute import Attribute
from ...data.table import REGRESSION
from ...tables import NOMINAL, NUMERIC
from ..dialects import Dialect
from ..judge.search import SEARCHED_IN_FULL
from ..problem import Problem
from .bounds import Bounds
from .dice import Dice, table_seed
from .patterns import PATTERNS
from .random_tables import unround
from .recipes import RECIPES, WIDE_SUBSETS, Columns
from .regression_tables import in_other_units, with_levels
from .rivals import with_rivals

# The recipes take turns, so that a short run has some of each.
ROUND = [
    recipe
    for turn in range(max(each.times for each in RECIPES))
    for recipe in RECIPES
    if turn < recipe.times
] + [WIDE_SUBSETS] * WIDE_SUBSETS.times
_MOST_CATEGORIES = 14  # for CHAID, whose merging takes cubic time
_FULL_SEARCH_CELLS = 45_000  # rows times subsets: a naive CART must still reply in time

# From a rank among some distinct values to a number. Single precision keeps them all apart.
_SCALES: Sequence[Callable[[int, int], float]] = (
    lambda rank, distinct: rank,
    lambda rank, distinct: rank - distinct // 2,
    lambda rank, distinct: (rank - distinct // 3 + 0.5) / 1000,
    lambda rank, distinct: 1_000_000 + 3 * rank,
    lambda rank, distinct: rank**3 / 64,
    lambda rank, distinct: rank + 10**6 // (distinct - rank) ** 2 - 10**6 // (rank + 1) ** 2,
    lambda rank, distinct: rank + 10**6 // (distinct - rank),
    lambda rank, distinct: 1 + rank / 1024 if rank + 1 < distinct else 50_000,
)


def hard_problem(seed: int, number: int, bounds: Bounds, dialect: Dialect) -> Problem:
    """Return one table. Its rivals are close by the dialect's own score."""
    dice, recipe = Dice(table_seed(seed, number) * 7 + 2**40), ROUND[number % len(ROUND)]
    size = min(dice.pick(recipe.rows), bounds.rows)
    sorts = [each for each in recipe.columns for _ in range(dice.pick(each.how_many))]
    sorts = sorts[: bounds.attributes]
    classes = min(dice.pick(recipe.classes), bounds.classes, size // 2)
    labels = _dealt(dice.shuffled(_portions(dice, recipe.shares, size, classes)))
    kinds = [each.kind if each.kind in bounds.kinds else dice.pick(bounds.kinds) for each in sorts]
    ranks = []
    for sort, kind in zip(sorts, kinds):
        most = _most_values(size, bounds, dialect) if kind == NOMINAL else size
        if recipe is WIDE_SUBSETS:
            most = min(size, bounds.values)
        ranks.append(_ranks(dice, sort, labels, min(dice.pick(sort.distinct), most)))
    if recipe.extra in PATTERNS:
        labels, ranks = PATTERNS[recipe.extra](dice, labels, ranks)
    problem = _assembled(dice, kinds, ranks, labels, dialect)
    if dialect.task == REGRESSION:
        problem = with_levels(problem, dice)
    if recipe.extra == "twins":
        problem = _with_a_twin(dice, problem)
    elif recipe.extra not in PATTERNS and recipe.shares != "even":
        problem = with_rivals(problem, dialect, dice, recipe.levels)
    if dialect.task == REGRESSION:
        problem = in_other_units(problem, dice)
    return _roughened(dice, problem, "" if recipe.extra in bounds.without else recipe.extra)


def _most_values(size: int, bounds: Bounds, dialect: Dialect) -> int:
    if dialect.learner.algorithm == "chaid":
        return min(_MOST_CATEGORIES, size, bounds.values)
    if not dialect.subsets or "one-vs-rest" in dialect.names:
        return min(size, bounds.values)
    return min(SEARCHED_IN_FULL, (_FULL_SEARCH_CELLS // size).bit_length(), size, bounds.values)


def _portions(dice: Dice, shape: str, total: int, parts: int) -> list[int]:
    """Divide a total into parts of at least 1."""
    if shape in ("skewed", "sparse", "rare"):
        large = min(dice.pick((2, 3)), parts - 1) if shape == "rare" else 1
        scale = dice.pick((1, 2, 3, 8, total // 12) if shape == "skewed" else (1, 2, 3, 5))
        scale = min(scale, total // (2 * parts))
        small = [1 + int(dice.draw() * scale) for _ in range(parts - large)]
        return _portions(dice, "uneven", total - sum(small), large) + small
    weights = [
        {"tailed": 6000 // (part + 1), "uneven": 100 + int(400 * dice.draw())}.get(shape, 1)
        for part in range(parts)
    ]
    counts = [1 + (total - parts) * weight // sum(weights) for weight in weights]
    spare = total - sum(counts)
    return [count + (part < spare) for part, count in enumerate(counts)]


def _dealt(counts: Sequence[int]) -> list[int]:
    return [position for position, count in enumerate(counts) for _ in range(count)]


def _ranks(dice: Dice, sort: Columns, labels: Sequence[int], distinct: int) -> list[int]:
    """Return a column as ranks. Each class has a stretch of them that its rows lean towards."""
    spread, strength = dice.pick(sort.spread), dice.pick(sort.strength)
    rows = dice.shuffled(range(len(labels)))
    if spread == "balanced":  # every class is spread evenly over the values
        rows.sort(key=labels.__getitem__)
        dealt = [turn % distinct for turn in range(len(rows))]
    else:
        classes = max(labels) + 1
        width = dice.pick((0.02, 0.3, 1, 1, 2)) / classes
        centres = dice.shuffled(position / (classes - 1) for position in range(classes))
        leanings = [
            centres[label] + width * (dice.draw() - 0.5) if dice.draw() < strength else dice.draw()
            for label in labels
        ]
        rows.sort(key=leanings.__getitem__)
        dealt = _dealt(dice.shuffled(_portions(dice, spread, len(rows), distinct)))
    return [rank for _, rank in sorted(zip(rows, dealt))]


def _assembled(
    dice: Dice, kinds: Sequence[str], ranks: list[list[int]], labels: list[int], dialect: Dialect
) -> Problem:
    attributes, columns = [], list[list[Any]]()
    for position, (kind, column) in enumerate(dice.shuffled(zip(kinds, ranks))):
        distinct = max(column) + 1
        if kind == NUMERIC:
            scale = dice.pick(_SCALES)
            attributes.append(Attribute(f"x{position}", NUMERIC))
            columns.append([float(scale(rank, distinct)) for rank in column])
        else:
            values = _serial_names("v", distinct)
            attributes.append(Attribute(f"n{position}", NOMINAL, values))
            columns.append(list(map(dice.shuffled(values).__getitem__, column)))
    classes = _serial_names("c", max(labels) + 1)
    rows = tuple(zip(*columns, map(classes.__getitem__, labels)))
    return Problem(tuple(attributes), classes, rows, (1.0,) * len(rows), dialect.learner)


def _with_a_twin(dice: Dice, problem: Problem) -> Problem:
    """Make one attribute a copy of another, but for a few cells."""
    columns, attributes = list(map(list, zip(*problem.rows))), list(problem.attributes)
    source, twin = (dice.shuffled(range(len(attributes))) * 2)[:2]
    attributes[twin] = replace(attributes[source], name=attributes[twin].name)
    columns[twin] = list(columns[source])
    for row in dice.shuffled(range(len(problem.rows)))[: dice.pick((2, 3, 6))]:
        columns[twin][row] = dice.pick(columns[source])
    return replace(problem, attributes=tuple(attributes), rows=tuple(zip(*columns)))


def _serial_names(letter: str, count: int) -> tuple[str, ...]:
    return tuple(f"{letter}{number:0{len(str(count - 1))}}" for number in range(count))


def _roughened(dice: Dice, problem: Problem, extra: str) -> Problem:
    """Put the rows in some order, and add any weights or missing cells."""
    rows, order = dice.shuffled(problem.rows), dice.pick((None, None, None, 0, -1))
    if order is not None:
        rows.sort(key=lambda row: row[order])
    if extra == "missing":
        rows = [(*(None if dice.draw() < 0.06 else x for x in row[:-1]), row[-1]) for row in rows]
    scale = dice.pick([(1, 1, 1, 2, 5, 40), (1, 1.25, 1.5, 3)]) if extra == "weights" else (1,)
    weights = [float(dice.pick(scale)) for _ in rows]
    if extra == "weights":
        weights = unround(dice, weights)
    return replace(problem, rows=tuple(rows), weights=tuple(weights))
