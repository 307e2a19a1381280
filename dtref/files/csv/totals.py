# SPDX-License-Identifier: MIT
"""CSV: noticing a row at the foot of a table that sums up the others."""

from __future__ import annotations

import re
from math import isclose

from ...data.values import folded
from ...errors import excerpt
from ..cells import looks_ordered
from ..faults import Refusal
from ..numbers import parse_number
from ..sheet import Sheet

_SURE = re.compile(r"(grand |sub-? ?)?totals?( result)?:?")
_LIKELY = re.compile(r"(grand )?total\b.*|(sum|summe|gesamt|all|average|mean)( result)?:?")
_LAST_ROWS = 3
_FEWEST_ADDED = 3  # one number is often the sum of two others


def look_for_totals(sheet: Sheet) -> None:
    """Refuse a row that calls itself a total, and a last row that adds up like one."""
    rows = len(sheet.lines)
    for row in range(max(rows - _LAST_ROWS, 2), rows):
        cells = [column[row] for column in sheet.columns.values()]
        column = next((column for column in sheet.columns.values() if column[row]), None)
        if column is None or column.count(column[row]) > 1:
            continue
        label, word = column[row], folded(column[row])
        likely = _LIKELY.fullmatch(word)
        if _SURE.fullmatch(word) or (likely and ("" in cells or _sums(sheet, row))):
            sign = f"looks like a totals row ({excerpt(label)})"
        elif row == rows - 1 >= _FEWEST_ADDED and _sums(sheet, row) > looks_ordered(label):
            sign = "holds the totals of the rest"  # a lone 6 below 1, 2 and 3 does not count
        else:
            continue
        dropped = rows - row + sheet.faults.remedies.get("skip_footer", 0)  # with a footnote
        advice = f"give --skip-footer {dropped} to drop it, or --skip-footer 0 to keep it"
        raise Refusal(f"line {sheet.lines[row]} {sign}; {advice}", skip_footer=dropped)


def _sums(sheet: Sheet, row: int) -> int:
    """Count a row's numbers other than 0, if each is the sum of those above it."""
    for mark in ".,":
        numeric = [cells for cells in sheet.columns.values() if parse_number(cells[row], mark)]
        columns = ([parse_number(cell, mark) or 0 for cell in cells] for cells in numeric)
        if numeric and all(isclose(sum(map(float, each[:row])), each[row]) for each in columns):
            return len(numeric)
    return 0
