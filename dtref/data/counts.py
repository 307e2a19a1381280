# SPDX-License-Identifier: MIT
"""Whole weights are counts: a row of weight 3 stands for three rows that are alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import fsum

from ..measures import is_whole
from .table import Table

TAKEN_SINGLY = 20_000
_MEAN_COUNT = 4


def row_counts(weights: Sequence[float]) -> list[int]:
    """Return how many rows each stands for: its weight if all are whole, and otherwise one.

    >>> row_counts([3, 0, 1]), row_counts([3, 0, 0.5])
    ([3, 0, 1], [1, 0, 1])
    """
    if is_whole(weights):
        return list(map(int, weights))
    return [int(weight > 0) for weight in weights]


def most_taken_singly(rows: int) -> int:
    """Return the largest total at which a table's counted rows are picked or dealt one by one.

    Up to there, counts give exactly what repeated rows give. Beyond, that would take too long,
    so the numbers are drawn from the same distribution.
    """
    return max(TAKEN_SINGLY, _MEAN_COUNT * rows)


def merged(table: Table) -> Table:
    """If the weights are counts, let one row stand for each run of equal rows.

    >>> table = Table.from_rows([[1, "a"], [1, "a"], [2, "b"]], ["x", "y"], weights=[1, 2, 1])
    >>> merged(table).weights
    (3.0, 1.0)
    """
    if not is_whole(table.weights):
        return table
    contents = list(zip(table.labels, *table.cells))
    runs = [list(run) for _, run in groupby(range(len(table)), key=contents.__getitem__)]
    weights = tuple(fsum([table.weights[row] for row in run]) for run in runs)
    return replace(table.take([run[0] for run in runs]), weights=weights)


def averaging_one(table: Table) -> Table:
    """Return the table with its weights scaled so that those above 0 average 1."""
    rows, total = len(table) - table.weights.count(0), fsum(table.weights)
    # Rounded, so that forty weights of 1/40 become 1 and not the float beside it.
    weights = tuple(float(f"{weight / total * rows:.15g}") for weight in table.weights)
    reading = replace(table.reading, weighted=not set(weights) <= {1.0}, scaled=True)
    return replace(table, weights=weights, reading=reading)
