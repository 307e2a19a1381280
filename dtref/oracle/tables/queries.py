# SPDX-License-Identifier: MIT
"""Rows to ask a program about: ordinary ones, those near its thresholds, and odd ones."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Any

from ...tables import NOMINAL
from ..claims import Claim
from ..problem import Example, Problem
from .dice import Dice

_FEWEST_MIXTURES, _MOST_MIXTURES = 60, 400
_MIXED_ROWS, _ODD_ROWS = 8, 12


def first_queries(problem: Problem) -> tuple[Example, ...]:
    """Return the training rows with their gaps filled, and a few mixtures of them."""
    rows = [row[:-1] for row, weight in zip(problem.rows, problem.weights) if weight > 0]
    columns = [[cell for cell in cells if cell is not None] for cells in zip(*rows)]
    if not all(columns):
        return ()
    queries = [
        tuple(known[0] if cell is None else cell for cell, known in zip(row, columns))
        for row in rows
    ]
    queries += [
        tuple(known[number * (2 * step + 3) % len(known)] for step, known in enumerate(columns))
        for number in range(_MIXED_ROWS)
    ]
    return told_apart(queries, problem)


def threshold_queries(problem: Problem, root: Claim) -> tuple[Example, ...]:
    """Return a row on each of a tree's thresholds, and one half-way to the values on each side."""
    queries, waiting = [], [(root, list(problem.queries))]
    while waiting:
        claim, rows = waiting.pop()
        if claim.attribute is None or not rows:
            continue
        column, threshold = problem.column(claim.attribute), claim.threshold
        parts: dict[int | None, list[Example]] = {}
        for row in (each for each in rows if each[column] is not None):
            parts.setdefault(claim.branch(row[column]), []).append(row)
        waiting += [(claim.children[b], part) for b, part in parts.items() if b is not None]
        if parts and threshold is not None and threshold < inf:
            near = [min(p, key=lambda row: abs(row[column] - threshold)) for p in parts.values()]
            for cell in (threshold, *(row[column] / 2 + threshold / 2 for row in near)):
                queries.append((*near[0][:column], cell, *near[0][column + 1 :]))
    return told_apart(queries, problem)


def told_apart(queries: Sequence[Example], problem: Problem) -> tuple[Example, ...]:
    """Never ask as many as there are rows: a program may answer for those, unasked."""
    distinct = tuple(dict.fromkeys(queries))
    return distinct + distinct[:1] if len(distinct) == len(problem.rows) else distinct


def blind_queries(problem: Problem, keeps_gaps: bool) -> list[Example]:
    """Return the training rows and mixtures of them, some with a number between or beyond theirs.

    Every full tree gives a training row its own class. Mixtures show which tests it made.
    """
    dice, columns = Dice(len(problem.rows)), _values(problem)
    rows = _rows(problem, columns, keeps_gaps)
    queries = list(rows)
    for turn in range(min(max(2 * len(rows), _FEWEST_MIXTURES), _MOST_MIXTURES)):
        cells = [dice.pick(pair) for pair in zip(dice.pick(rows), dice.pick(rows))]
        column = dice.pick(range(len(cells)))
        if turn % 3 == 1:
            cells[column] = dice.pick(columns[column])
        elif turn % 3 == 2 and problem.attributes[column].type != NOMINAL:
            cells[column] = _new_number(dice, columns[column])
        queries.append(tuple(cells))
    return queries


def odd_queries(problem: Problem, with_gaps: bool) -> list[Example]:
    """Return training rows in which a cell is missing, or has a value that no row has."""
    dice, columns = Dice(len(problem.rows)), _values(problem)
    rows = dice.shuffled(_rows(problem, columns, False))[:_ODD_ROWS]
    queries: list[Example] = [(None,) * len(columns)] if with_gaps else []
    for row in rows:
        for column in dice.shuffled(range(len(columns)))[:4]:
            attribute, known = problem.attributes[column], columns[column]
            if attribute.type == NOMINAL:
                absent = [value for value in attribute.values if value not in known]
                cells: list[Any] = [*absent[:1], f"{max(attribute.values)} unseen"]
            else:
                cells = [min(known) - 1000, max(known) + 1000]
            if with_gaps:
                cells.append(None)
            queries += [(*row[:column], cell, *row[column + 1 :]) for cell in cells]
    return queries


def has_odd_queries(problem: Problem) -> bool:
    """Tell whether a query has an undeclared value, or a gap in a table that has none."""
    return any(
        "missing" not in problem.features if cell is None else attribute.is_unseen(cell)
        for query in problem.queries
        for attribute, cell in zip(problem.attributes, query)
    )


def _values(problem: Problem) -> list[list[Any]]:
    """Return each column's known values, or one that it might have had."""
    return [
        sorted(set(cells) - {None}) or [*attribute.values, 0.0][:1]
        for attribute, cells in zip(problem.attributes, zip(*problem.rows))
    ]


def _rows(problem: Problem, columns: list[list[Any]], keeps_gaps: bool) -> list[Example]:
    return [
        tuple(known[0] if x is None and not keeps_gaps else x for x, known in zip(row, columns))
        for row in problem.rows
    ]


def _new_number(dice: Dice, known: list[float]) -> float:
    low, high = dice.pick([*zip([known[0] - 2, *known], [*known, known[-1] + 2])])
    return low / 2 + high / 2
