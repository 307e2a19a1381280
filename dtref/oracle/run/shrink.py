# SPDX-License-Identifier: MIT
"""Making a failing table as small and plain as it can be while it still fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from ...tables import NOMINAL
from ..problem import Problem

_FEW_ROWS = 16  # from here down, pairs of rows are tried too


def shrink(
    problem: Problem, failing: Callable[[Problem], Problem | None], spent: Callable[[], bool]
) -> Problem:
    """Take any simpler table that fails, until there is none or the budget is `spent`.

    `failing` returns such a table, with any queries that its failure needs.
    """
    tried = {problem}
    while True:
        for simpler in _simpler(problem):
            if spent():
                return problem
            if simpler not in tried and simpler.is_learnable():
                tried.add(simpler)
                if found := failing(simpler):
                    problem = found
                    tried.add(found)
                    break
        else:
            return problem


def _simpler(problem: Problem) -> Iterator[Problem]:
    rows, columns = range(len(problem.rows)), range(len(problem.attributes))
    size = len(rows) // 2
    while size:
        for start in rows[::size]:
            yield problem.keeping([*rows[:start], *rows[start + size :]])
        size //= 2
    if len(columns) > 1:
        for column in columns:
            yield replace(
                problem,
                attributes=problem.attributes[:column] + problem.attributes[column + 1 :],
                rows=tuple(row[:column] + row[column + 1 :] for row in problem.rows),
                queries=tuple(row[:column] + row[column + 1 :] for row in problem.queries),
            )
    if len(rows) <= _FEW_ROWS:
        for pair in combinations(rows, 2):
            yield problem.keeping([row for row in rows if row not in pair])
    yield replace(problem, weights=(1.0,) * len(rows))
    used = {row[-1] for row in problem.rows}
    yield replace(problem, classes=tuple(label for label in problem.classes if label in used))
    if not problem.classes:
        ranks = {number: rank + 0.0 for rank, number in enumerate(sorted(used - {None}))}
        yield replace(problem, rows=tuple((*row[:-1], ranks.get(row[-1])) for row in problem.rows))
    for column in columns:
        yield _plainer_column(problem, column)


def _plainer_column(problem: Problem, column: int) -> Problem:
    """Forget the unused values of a nominal attribute, or renumber a numeric one from 1."""
    attribute = problem.attributes[column]
    present = {row[column] for row in (*problem.rows, *problem.queries)} - {None}
    if attribute.type == NOMINAL:
        values = tuple(value for value in attribute.values if value in present)
        attributes = list(problem.attributes)
        attributes[column] = replace(attribute, values=values or attribute.values)
        return replace(problem, attributes=tuple(attributes))
    ranks: dict[Any, float] = {value: rank + 1.0 for rank, value in enumerate(sorted(present))}
    rows, queries = (
        tuple((*row[:column], ranks.get(row[column]), *row[column + 1 :]) for row in each)
        for each in (problem.rows, problem.queries)
    )
    return replace(problem, rows=rows, queries=queries)
