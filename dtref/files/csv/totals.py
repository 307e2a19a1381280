# SPDX-License-Identifier: MIT
"""CSV: noticing a row at the foot of a table that sums up the others."""

from __future__ import annotations

import re
from math import isclose

from ...data.values import folded
from ...errors import excerpt
from ..faults import Refusal
from ..numbers import parse_number
from ..sheet import Sheet

_SURE = re.compile(r"(grand |sub-? ?)?totals?( result)?:?")
_LIKELY = re.compile(r"(grand )?total\b.*|(sum|summe|gesamt|all|average|mean)( result)?:?")
_LAST_ROWS = 3
_FEWEST_ADDED = 3  # one number is often the sum of two others


def look_for_totals(sheet: Sheet) -> None:
    """Refuse a row that calls itself a total. Warn of one that only adds up like one."""
    rows = len(sheet.lines)
    for row in range(max(rows - _LAST_ROWS, 2), rows):
        cells = [column[row] for column in sheet.columns.values()]
        column = next((column for column in sheet.columns.values() if column[row]), None)
        if column is None or column.count(column[row]) > 1:
            continue
        label, word = column[row], folded(column[row])
        likely = _LIKELY.fullmatch(word)
        dropped = rows - row + sheet.faults.remedies.get("skip_footer", 0)  # with a footnote
        advice = f"give --skip-footer {dropped} to drop it, or --skip-footer 0 to keep it"
        if _SURE.fullmatch(word) or (likely and ("" in cells or _adds_up(sheet, row))):
            raise Refusal(
                f"line {sheet.lines[row]} looks like a totals row ({excerpt(label)}); {advice}",
                skip_footer=dropped,
            )
        if row == rows - 1 >= _FEWEST_ADDED and word and _adds_up(sheet, row):
            sheet.note(f"line {sheet.lines[row]} holds the totals of the rest; {advice}")


def _adds_up(sheet: Sheet, row: int) -> bool:
    """Tell whether a row has numbers, and each is the sum of those above it."""
    for mark in ".,":
        numeric = [cells for cells in sheet.columns.values() if parse_number(cells[row], mark)]
        columns = ([parse_number(cell, mark) or 0 for cell in cells] for cells in numeric)
        if numeric and all(isclose(sum(map(float, each[:row])), each[row]) for each in columns):
            return True
    return False
