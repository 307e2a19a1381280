# SPDX-License-Identifier: MIT
"""CSV: noticing a row at the foot of a table that sums up the others."""

from __future__ import annotations

import re
from functools import partial
from itertools import starmap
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
_ROUNDED = 0.05  # of a mean, as when it is written with two digits
_FEWEST_ADDED = 3  # one number is often the sum of two others


def look_for_totals(sheet: Sheet) -> None:
    """Refuse a row that calls itself a total, and a last row that adds up like one."""
    rows = len(sheet.lines)
    for row in range(max(rows - _LAST_ROWS, 2), rows):
        column = next((column for column in sheet.columns.values() if column[row]), None)
        if column is None or column.count(column[row]) > 1:
            continue
        label, word = column[row], folded(column[row])
        if _SURE.fullmatch(word) or (_LIKELY.fullmatch(word) and _may_sum_up(sheet, row)):
            sign = f"looks like a totals row ({excerpt(label)})"
        elif row == rows - 1 >= _FEWEST_ADDED and _sums(sheet, row) > looks_ordered(label):
            sign = "holds the totals of the rest"  # a lone 6 below 1, 2 and 3 does not count
        else:
            continue
        dropped = rows - row + sheet.faults.remedies.get("skip_footer", 0)  # with a footnote
        advice = f"give --skip-footer {dropped} to drop it, or --skip-footer 0 to keep it"
        raise Refusal(f"line {sheet.lines[row]} {sign}; {advice}", skip_footer=dropped)


def _may_sum_up(sheet: Sheet, row: int) -> bool:
    """Tell whether a row has a blank cell, or holds the sums or the means of those above it."""
    has_a_blank = any(column[row] == "" for column in sheet.columns.values())
    return bool(has_a_blank or _sums(sheet, row) or _sums(sheet, row, row, _ROUNDED))


def _sums(sheet: Sheet, row: int, divisor: int = 1, tolerance: float = 1e-9) -> int:
    """Count a row's numbers other than 0, if each is the sum of those above it, over a divisor."""
    is_close = partial(isclose, rel_tol=tolerance)
    for mark in ".,":
        numeric = [cells for cells in sheet.columns.values() if parse_number(cells[row], mark)]
        columns = ([parse_number(cell, mark) or 0 for cell in cells] for cells in numeric)
        pairs = ((sum(map(float, each[:row])) / divisor, each[row]) for each in columns)
        if numeric and all(starmap(is_close, pairs)):
            return len(numeric)
    return 0
