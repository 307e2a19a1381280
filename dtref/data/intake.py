# SPDX-License-Identifier: MIT
"""Taking in a caller's table, as every fit, check and evaluation does first."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import compress
from typing import Any

from .. import tables
from ..errors import DataError, excerpt
from .attribute import Attribute
from .columns import class_column
from .table import Table, plain_reading


def full_table(table: object) -> Table:
    """Return the table to work on, given ours or the kernel's plain one. Refuse anything else."""
    if isinstance(table, Table):
        return _without_weightless_values(table)
    if not isinstance(table, tables.Table):
        raise DataError(
            f"table: expected a Table from read or Table.from_rows, not {excerpt(table)}"
        )
    attributes = tuple(Attribute(each.name, each.type, each.values) for each in table.attributes)
    reading = plain_reading([*table.cells_of, table.target], table.weights)
    rows = table.weights, table.cells, table.labels
    return Table(attributes, table.target, table.classes, *rows, reading=reading)


def _without_weightless_values(table: Table) -> Table:
    """Forget the undeclared values and classes that only rows of weight 0 have, and those rows.

    A row of weight 0 is no row. Yet a value that it alone brought would not count as unseen.
    """
    if all(table.weights) or not any(table.weights):
        return table
    columns = {each.name: table.cells_of[each.name] for each in table.attributes if each.values}
    if table.classes:
        columns[table.target] = tuple(table.targets())
    lost: dict[str, set[Any]] = {}
    dropped: set[int] = set()
    for name in columns.keys() - table.declared:
        cells = columns[name]
        lost[name] = set(cells) - set(compress(cells, table.weights)) - {None}
        dropped.update(row for row, cell in enumerate(cells) if cell in lost[name])
    if not dropped:
        return table
    return _forgetting(table.take([row for row in range(len(table)) if row not in dropped]), lost)


def _forgetting(table: Table, lost: Mapping[str, Collection[Any]]) -> Table:
    """Take some values and classes, which no row has, out of their columns' lists."""
    attributes = []
    for attribute in table.attributes:
        values = [each for each in attribute.values if each not in lost.get(attribute.name, ())]
        attributes.append(replace(attribute, values=tuple(values)))
    table = replace(table, attributes=tuple(attributes))
    if not lost.get(table.target):
        return table
    is_kept = [label not in lost[table.target] for label in table.classes]
    classes, labels = class_column(table.target, table.targets(), compress(table.classes, is_kept))
    costs = tuple(compress(table.costs, is_kept))
    return replace(table, classes=classes, labels=labels, costs=costs)
