# SPDX-License-Identifier: MIT
"""Numbers in Python data that are not yet plain floats: text, and single precision."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from struct import Struct
from typing import Any

from ..base.words import show_names
from ..errors import DataError, OptionError, excerpt
from .frames import Frame
from .values import MISSING, plain, plain_number

_LAYOUTS = {32: (Struct("f"), range(6, 10)), 16: (Struct("e"), range(3, 6))}  # with their digits


def with_numbers(frame: Frame, numeric: Collection[str], nominal: Collection[str]) -> Frame:
    """Return the frame with its `numeric` columns read, even those that were categorical."""
    columns = dict(frame.columns)
    for name in numeric:
        if name not in columns:
            raise DataError(f"no column {excerpt(name)}; choose from {show_names(columns)}")
        if name in nominal:
            raise OptionError(f"column {excerpt(name)} is both numeric and nominal; choose one")
        columns[name] = read_numbers(name, columns[name])
    categories = {name: order for name, order in frame.categories.items() if name not in numeric}
    return replace(frame, columns=columns, categories=categories)


def read_numbers(name: str, cells: Sequence[Any]) -> list[Any]:
    """Read the cells that are text. Missing is spelt as in CSV.

    >>> read_numbers("x", ["1.5", " 2", "", "NA", 3])
    [1.5, 2.0, None, None, 3]
    """
    numbers = list(cells)
    for row, cell in enumerate(cells):
        if isinstance(cell, str):
            numbers[row] = plain_number(cell.strip())
            if numbers[row] is None and cell.strip() not in MISSING:
                raise DataError(
                    f"row {row + 1}, column {excerpt(name)}: {excerpt(cell)} is not a plain "
                    "number such as 1234.5; convert it, or give None for missing"
                )
    return numbers


def widened(frame: Frame, exempt: Collection[str]) -> dict[str, Sequence[Any]]:
    """Return the columns, with each narrow float as the higher of the two doubles that it becomes.

    A float32 0.7 comes back as 0.7 from a CSV file or a database, and as 0.699999988 from the
    frame. A threshold is a cell, or lies above one. So if the cell is the higher of the two, both
    are at most the threshold, and the row takes one branch by either road.

    >>> widened(Frame({"x": [0.699999988079071, 0.30000001192092896]}, True, bits={"x": 32}), ())
    {'x': [0.7, 0.30000001192092896]}
    """
    columns, higher = dict(frame.columns), cache(_higher_form)
    for name in frame.bits.keys() - exempt:
        bits, cells = frame.bits[name], map(plain, columns[name])
        columns[name] = [higher(cell, bits) if type(cell) is float else cell for cell in cells]
    return columns


def _higher_form(number: float, bits: int) -> float:
    layout, lengths = _LAYOUTS[bits]
    for digits in lengths:
        printed = float(f"{number:.{digits}g}")
        with suppress(OverflowError):
            if layout.unpack(layout.pack(printed)) == (number,):
                return max(printed, number)
    return number
