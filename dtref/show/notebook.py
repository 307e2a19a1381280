# SPDX-License-Identifier: MIT
"""What a notebook's cell shows of a table, a prediction or any other result."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from ..data.table import Table
from ..data.values import spelling
from ..discretize import Cut
from ..learners.cost_complexity import PruningStage
from ..model.tree import Tree
from ..predict import Prediction
from ..tables import show_name, show_number, show_share
from .page.blocks import Block, Grid, Lines, Words, to_text
from .page.small_table import SMALL_TABLE, table_grid, table_record
from .page.webpage import cell_html
from .pictures.svg import to_svg

_ROWS_IN_A_CELL, _LINES_IN_A_CELL = 10, 200


def cell_forms(value: Any) -> dict[str, str]:
    blocks = list(_cell_blocks(value))
    is_text = len(blocks) == 1 and isinstance(blocks[0], Lines)
    text = str(value) if is_text else to_text(blocks).rstrip("\n")
    if isinstance(value, Tree):
        return {"text/plain": text, "image/svg+xml": to_svg(value)}
    return {"text/plain": text, "text/html": cell_html(blocks)}


def _cell_blocks(value: Any) -> Iterator[Block]:
    if isinstance(value, Table):
        top = value if len(value) <= SMALL_TABLE[0] else value.take(range(_ROWS_IN_A_CELL))
        yield table_grid(table_record(top, (len(top), len(top.attributes)))["table"])
        shown = f"; these are the first {len(top)}" if len(top) < len(value) else ""
        yield Words(f"{repr(value)[len('<Table: ') : -1]}{shown}.")
    elif isinstance(value, Prediction):
        show = show_name if value.probabilities else show_number
        yield Words(f"{show(value.label)}, because {value}")  # type: ignore[arg-type]
        shares = [[show_name(label), show_share(p)] for label, p in value.probabilities.items()]
        if shares:
            yield Grid([["class", "probability"], *shares])
    elif isinstance(value, (Cut, PruningStage)):
        names = [each.name for each in fields(value)]
        yield Grid([names, [_cell_figure(getattr(value, name)) for name in names]], left=())
    else:
        lines = str(value).split("\n")
        yield Lines(lines[:_LINES_IN_A_CELL])
        if lines[_LINES_IN_A_CELL:]:
            yield Words(
                f"These are the first {_LINES_IN_A_CELL} of {len(lines):,} lines; print shows all."
            )


def _cell_figure(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_cell_figure, value))}]"
    return show_number(value) if isinstance(value, float) else spelling(value)
