# SPDX-License-Identifier: MIT
"""A small table at the top of its working, and the part of it that reaches each node."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...data.table import Table
from ...data.values import spelling
from ...learners.rows import Rows
from ...tables import show_name, show_weight
from .blocks import Grid

SMALL_TABLE, WORKSHEET_TABLE = (30, 12), (100, 30)  # the most rows and attributes to show


def table_record(table: Table, most: tuple[int, int]) -> dict[str, Any]:
    """Return the keys that a small table adds to a record."""
    if len(table) > most[0] or len(table.attributes) > most[1]:
        return {}
    columns = table.columns()
    rows = [[None if c is None else spelling(c) for c in row] for row in zip(*columns.values())]
    return {"table": {"columns": [*columns], "rows": rows, "weights": [*table.fitting_weights()]}}


def rows_record(rows: Rows, shown: Table, drops_incomplete: bool) -> list[list[float]]:
    """List a node's rows by their number in the table, each with the weight that it has left."""
    cells = enumerate(zip(shown.labels, *shown.cells))
    kept = [row for row, each in cells if not (drops_incomplete and None in each)]
    if len(rows.table) < len(kept):  # the learner has also dropped those that weigh nothing
        kept = [row for row in kept if shown.fitting_weights()[row]]
    return [[kept[row] + 1, weight] for row, weight in sorted(rows.weights.items()) if weight]


def table_grid(table: dict[str, Any], chosen: Sequence[Sequence[Any]] | None = None) -> Grid:
    """Lay out the table, or some rows of it with their weights."""
    chosen = list(enumerate(table["weights"], 1)) if chosen is None else chosen
    is_weighted = any(weight != 1 for _, weight in chosen)
    header = ["row", *map(show_name, table["columns"])]
    if is_weighted:
        header.append("weight")
    rows = [header]
    for number, weight in chosen:
        row = [str(number), *map(show_cell, table["rows"][number - 1])]
        if is_weighted:
            row.append(show_weight(weight))
        rows.append(row)
    return Grid(rows, left=range(1, len(table["columns"]) + 1))


def show_cell(cell: str | None) -> str:
    """Write a missing cell as ?, and so the text ? in quotes."""
    return "?" if cell is None else '"?"' if cell == "?" else show_name(cell)
