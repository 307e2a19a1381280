# SPDX-License-Identifier: MIT
"""Checking and typing the Python values that a table is built from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from math import fsum, isfinite
from sys import float_info
from typing import Any

from ..base import limits
from ..base.words import counted
from ..errors import DataError, excerpt
from ..tables import NOMINAL, NUMERIC, Label
from .attribute import DATE, Attribute
from .values import plain

_NONE = type(None)
_KIND_OF = {str: NOMINAL, bool: NOMINAL, int: NUMERIC, float: NUMERIC}


def refuse_repeats(items: Iterable[object], noun: str) -> None:
    """Raise if any item comes twice."""
    for item, count in Counter(items).items():
        if count > 1:
            raise DataError(f"duplicate {noun} {excerpt(item)}; rename or remove one")


def typed_column(
    name: str, cells: Sequence[Any], nominal: bool, declared: Iterable[Any] | None
) -> tuple[Attribute, tuple[Any, ...]]:
    """Return the attribute that a column's values imply, and its cells."""
    distinct = _distinct_text(cells)
    kinds = {str} if distinct else set(map(type, cells)) - {_NONE}
    if kinds == {float} and not nominal and all(map(isfinite, filter(None, cells))):
        return Attribute(name, NUMERIC), tuple([0.0 if cell == 0 else cell for cell in cells])
    if declared is not None:
        declared = tuple(map(Attribute(name, NOMINAL).cell, declared))
        distinct = distinct if distinct <= {*declared, None} else set()
    if kinds != {str} or (declared and not distinct):
        cells = [plain(cell) for cell in cells]
        known = tuple(value for value in declared or () if value is not None)
        attribute = Attribute(name, NOMINAL, known) if nominal else _implied(name, cells)
        cells = [attribute.cell(cell) for cell in cells]
        if attribute.type != NOMINAL:
            _refuse_infinite(name, cells)
            return attribute, tuple(cells)
    return Attribute(name, NOMINAL, _order(name, distinct or set(cells), declared)), tuple(cells)


def _distinct_text(cells: Sequence[Any]) -> set[Any]:
    """Return the distinct cells if they are all text or None, which one pass can show."""
    with suppress(TypeError):
        distinct = set(cells) if cells and type(cells[0]) is str else set()
        if set(map(type, distinct)) <= {str, _NONE}:
            return distinct
    return set()


def _implied(name: str, cells: Sequence[Any]) -> Attribute:
    first_rows: dict[Any, int] = {}  # of each kind of cell
    for row, cell in enumerate(cells):
        if cell is not None:
            kind = _KIND_OF.get(type(cell), DATE if isinstance(cell, date) else "duration")
            if kind == "duration" and not isinstance(cell, timedelta):
                raise DataError(
                    f"row {row + 1}, column {excerpt(name)}: cannot learn from {excerpt(cell)}; "
                    "make it text, a number, a date or a duration"
                )
            first_rows.setdefault(kind, row)
    if len(first_rows) > 1:
        found = " and ".join(f"{excerpt(cells[i])} (row {i + 1})" for i in first_rows.values())
        raise DataError(f"column {excerpt(name)} mixes {found}; use one type, or make it nominal")
    only: Any = next(iter(first_rows), NUMERIC)
    return Attribute(name, NUMERIC, (), True) if only == "duration" else Attribute(name, only)


def _refuse_infinite(name: str, cells: Sequence[Any]) -> None:
    for number, cell in enumerate(cells, 1):
        if cell is not None and abs(cell) > float_info.max:
            raise DataError(
                f"row {number}, column {excerpt(name)}: {excerpt(cell)} is not a finite number; "
                "use a large number, or leave the cell missing"
            )


def _order(name: str, present: set[Any], declared: Iterable[Any] | None) -> tuple[Any, ...]:
    """Return a column's values as declared, or else sorted, with numbers before text."""
    found = sorted(present - {None}, key=lambda value: (isinstance(value, str), value))
    if declared is None:
        return tuple(found)
    order = tuple(declared)
    refuse_repeats(order, f"value of {excerpt(name)}:")
    allowed = set(order)
    if None in allowed:
        raise DataError(f"column {excerpt(name)} declares a missing value; leave it out")
    strangers = [value for value in found if value not in allowed]
    if strangers:
        raise DataError(f"column {excerpt(name)} holds {excerpt(strangers[0])}; declare it too")
    return order


def class_column(
    name: str, cells: Sequence[Any], declared: Iterable[Any] | None
) -> tuple[tuple[Label, ...], tuple[int | None, ...]]:
    """Return the classes, which keep their type, and each row's position among them."""
    if set(map(type, cells)) != {str}:
        cells = [_class_of(name, cell) for cell in cells]
        if len(set(cells)) != len({(type(cell), cell) for cell in cells}):
            raise DataError(f"the target {excerpt(name)} mixes types, as in 1 and 1.0; use one")
    if declared is not None:
        declared = [_class_of(name, label) for label in declared]
    classes = _order(name, set(cells), declared)
    positions = {label: position for position, label in enumerate(classes)}
    return classes, tuple(map(positions.get, cells))


def _class_of(name: str, value: object) -> Label | None:
    label = plain(value)
    if label is None or isinstance(label, (str, bool)):
        return label
    if isinstance(label, (int, float)) and abs(label) <= float_info.max:
        return label + 0  # -0.0 becomes 0.0
    raise DataError(f"the target {excerpt(name)} has {excerpt(value)}; use text or finite numbers")


def number_column(name: str, cells: Sequence[Any]) -> tuple[Any, ...]:
    """Return the targets of a regression: floats, or None."""
    numbers = list(map(plain, cells))
    for row, cell in enumerate(numbers, 1):
        if cell is not None and not (type(cell) in (int, float) and abs(cell) <= float_info.max):
            raise DataError(
                f"row {row}, column {excerpt(name)}: {excerpt(cell)} is not a finite number, "
                "as the target of a regression must be; correct it, or leave it missing"
            )
    return tuple(None if cell is None else cell + 0.0 for cell in numbers)


def row_weights(weights: Sequence[Any] | None, rows: int) -> tuple[float, ...]:
    """Return one weight for each row: 1 unless given."""
    if weights is None:
        return (1.0,) * rows
    given = [plain(weight) for weight in weights]
    if len(given) != rows:
        raise DataError(f"{counted(len(given), 'weight')} for {counted(rows, 'row')}; give 1 each")
    for number, weight in enumerate(given, 1):
        if not isinstance(weight, (int, float)) or not 0 <= weight <= limits.TOTAL_WEIGHT:
            raise DataError(
                f"row {number} has the weight {excerpt(weight)}; "
                f"use a number from 0 to {limits.TOTAL_WEIGHT:g}"
            )
    if fsum(given) > limits.TOTAL_WEIGHT:
        raise DataError(f"the weights add up to over {limits.TOTAL_WEIGHT:g}; scale them down")
    return tuple(weight + 0.0 for weight in given)
