# SPDX-License-Identifier: MIT
"""The rule `missing="side"`: the rows without the tested cell go together to one side.

It needs no search of its own. An attribute with missing cells is searched through stand-ins that
have none:

    a number       once with each missing cell above every value, and once below
    a nominal one  once, with missing as one more value

The cut just under those that were put above is the test "is the cell known?".

>>> import dtref
>>> cells = [[1, "a"], [2, "b"], [3, "b"], [None, "a"]]
>>> print(dtref.fit(dtref.Table.from_rows(cells, ["x", "class"]), dtref.CART(missing="side")))
x <= 1.5 or missing: a (2)
x > 1.5: b (2)
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from math import inf
from typing import Any

from ... import tables
from ...data.attribute import Attribute
from ...data.table import Table
from ...model.groups import Groups, SidedCuts, SidedGroups
from ...tables import NOMINAL, NUMERIC
from ...trees import Cuts, Test
from ..rows import Rows

_Cells = tuple[Any, ...]


@dataclass(frozen=True)
class StandIn(Attribute):
    """An attribute whose missing cells have been filled in."""

    original: Any = None
    filling: Any = None  # infinity, minus infinity, or a value that the attribute does not have


@dataclass(frozen=True, repr=False)
class SidedTable(Table):
    """A table with stand-ins for each attribute that has missing cells."""

    stand_ins: Mapping[str, Sequence[tuple[StandIn, _Cells]]] = field(default_factory=dict)

    @cached_property
    def cells_of(self) -> dict[str, _Cells]:
        filled = {each.name: cells for some in self.stand_ins.values() for each, cells in some}
        return {**super().cells_of, **filled}

    def take(self, rows: Sequence[int]) -> Table:
        """Return some of the rows as a plain table."""
        return Table(**_plain_fields(self)).take(rows)


def with_stand_ins(table: Table, ordinal: Collection[str]) -> SidedTable:
    """Add the stand-ins to a table, unless it has them."""
    if isinstance(table, SidedTable):
        return table
    stand_ins, names = {}, set(table.cells_of)
    for attribute, cells in zip(table.attributes, table.cells):
        if None in cells:
            made = _stand_ins(attribute, cells, attribute.name in ordinal, names)
            stand_ins[attribute.name] = list(made)
    return SidedTable(**_plain_fields(table), stand_ins=stand_ins)


def searched(rows: Rows, attributes: Sequence[tables.Attribute]) -> Sequence[tables.Attribute]:
    """Return what to search in place of some attributes: their stand-ins, where rows lack cells."""
    table = rows.table
    if not isinstance(table, SidedTable):
        return attributes
    found: list[tables.Attribute] = []
    for attribute in attributes:
        if attribute.name in table.stand_ins and _lacks_cells(rows, attribute):
            found += [stand_in for stand_in, _ in table.stand_ins[attribute.name]]
        else:
            found.append(attribute)
    return found


def on_the_original(test: Test, rows: Rows) -> SidedCuts | SidedGroups:
    """Turn the test of a stand-in into one that says which side takes the missing cells."""
    stand_in = test.attribute
    assert isinstance(stand_in, StandIn)
    original, side = stand_in.original, test.branch(stand_in.filling)
    if isinstance(test, Groups):
        subset = tuple(value for value in test.groups[0] if value != stand_in.filling)
        return SidedGroups(original, (subset,), True, side)
    assert isinstance(test, Cuts)
    cells, (threshold,) = rows.table.cells_of[stand_in.name], test.thresholds
    known = {cells[row] for row in rows.weights} - {stand_in.filling}
    if not min(known) <= threshold < max(known):
        threshold, side = inf, 1  # known against missing
    if original.type == NOMINAL:
        last = max(position for position in known if position <= threshold)
        return SidedGroups(original, (original.values[: last + 1],), True, side)
    return SidedCuts(original, (threshold,) if threshold < inf else (), side)


def with_side(test: Test, side: int) -> SidedCuts | SidedGroups:
    """Give a side to a test at which no training row lacked the cell."""
    if isinstance(test, Groups):
        return SidedGroups(test.attribute, test.groups, True, side)
    assert isinstance(test, Cuts)
    return SidedCuts(test.attribute, test.thresholds, side)


def _stand_ins(
    attribute: Attribute, cells: _Cells, is_ordinal: bool, names: set[str]
) -> Iterator[tuple[StandIn, _Cells]]:
    """Yield each with its cells. An ordinal attribute is searched by its values' positions."""
    kind, values = attribute.type, attribute.values
    fillings: Sequence[Any] = (inf, -inf)
    if kind == NOMINAL and is_ordinal:
        kind, values, cells = NUMERIC, (), tuple(map(attribute.positions.get, cells))
    elif kind == NOMINAL:
        fillings = (_unused("(missing)", values),)
        values = (*values, *fillings)
    for filling in fillings:
        name = _unused(attribute.name, names)
        names.add(name)
        stand_in = StandIn(name, kind, values, original=attribute, filling=filling)
        yield stand_in, tuple([filling if cell is None else cell for cell in cells])


def _unused(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name += "'"
    return name


def _lacks_cells(rows: Rows, attribute: tables.Attribute) -> bool:
    return None in map(rows.table.cells_of[attribute.name].__getitem__, rows.weights)


def _plain_fields(table: Table) -> dict[str, Any]:
    return {each.name: getattr(table, each.name) for each in fields(Table)}
