# SPDX-License-Identifier: MIT
"""Rows to ask about where no tree shows what to ask, and rows that no table has prepared for."""

from __future__ import annotations

from typing import Any

from ...tables import NOMINAL
from ..problem import Example, Problem
from .dice import Dice

_FEWEST_MIXTURES, _MOST_MIXTURES = 60, 400
_ODD_ROWS = 12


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
            cells += [None] if with_gaps else []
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
