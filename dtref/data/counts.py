# SPDX-License-Identifier: MIT
"""Whole weights are counts: a row of weight 3 stands for three rows that are alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import fsum

from ..measures import is_whole
from .table import Table


def row_counts(weights: Sequence[float]) -> list[int]:
    """Return how many rows each stands for: its weight if all are whole, and otherwise one.

    >>> row_counts([3, 0, 1]), row_counts([3, 0, 0.5])
    ([3, 0, 1], [1, 0, 1])
    """
    if is_whole(weights):
        return list(map(int, weights))
    return [int(weight > 0) for weight in weights]


def averaging_one(table: Table) -> Table:
    """Return the table with its weights scaled so that those above 0 average 1."""
    rows, total = len(table) - table.weights.count(0), fsum(table.weights)
    # Rounded, so that forty weights of 1/40 become 1 and not the float beside it.
    weights = tuple(float(f"{weight / total * rows:.15g}") for weight in table.weights)
    reading = replace(table.reading, weighted=not set(weights) <= {1.0}, scaled=True)
    return replace(table, weights=weights, reading=reading)
