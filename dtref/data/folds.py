# SPDX-License-Identifier: MIT
"""Dealing rows into folds, in a way that does not depend on the order of a table's rows."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import Any

from ..base.random_stream import shuffled, split_mix
from ..errors import OptionError
from .table import Table


def in_canonical_order(table: Table, rows: Iterable[int]) -> list[int]:
    """Sort rows by their cells, then their target, then their weight. Missing comes last."""
    columns: list[Any] = [
        [inf if cell is None else attribute.positions.get(cell, cell) for cell in cells]
        for attribute, cells in zip(table.attributes, table.cells)
    ]
    return sorted(rows, key=list(zip(*columns, table.labels, table.weights)).__getitem__)


def random_folds(table: Table, rows: Iterable[int], folds: int, seed: int) -> list[list[int]]:
    """Shuffle some rows, and deal them out like cards."""
    deck = shuffled(in_canonical_order(table, rows), split_mix(seed))
    require_rows(folds, len(deck))
    return [deck[fold::folds] for fold in range(folds)]


def require_rows(folds: int, rows: int) -> None:
    if rows < folds:
        advice = "use fewer" if rows > 1 else "cross-validation needs a larger table"
        raise OptionError(f"{folds} folds need as many rows, but there are {rows}; {advice}")
