# SPDX-License-Identifier: MIT
"""CSV: the rows below the header, without the empty ones and the footer."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

from ...base.words import counted, show_names
from ..sheet import Sheet
from .delimited import Line

_LONGEST_FOOTNOTE, _MISFITS_SHOWN = 20, 10  # rows
_GAP = (
    "has only empty cells, and without an answer for it later answers would move up; put ? in a "
    "cell if it is a row, or else delete it, or give --keep to show which row each answer is for"
)


def with_blank_cells(records: Iterable[Line]) -> Iterator[Line]:
    """In a file of one column, make each blank line that a row follows a missing cell."""
    first_blank = 0
    for line, cells in records:
        if cells:
            yield from ((blank, [""]) for blank in range(first_blank or line, line))
            yield line, cells
            first_blank = 0
        else:
            first_blank = first_blank or line
    if first_blank:
        yield from ((blank, []) for blank in range(first_blank, line + 1))


def filled(records: Iterable[Line], one_column: bool, sheet: Sheet) -> Iterator[Line]:
    """Leave out empty rows and the footer. If there is only one column, "" is a row."""
    footer: deque[Line] = deque()
    first_empty, empty, skipped = 0, 0, 0
    gap = 0  # the first line of cells that are all empty, if such a line may not be skipped
    for line, cells in records:
        if any(cells) or (one_column and cells):
            footer.append((line, cells))
            skipped = empty
            if len(footer) > sheet.footer:
                if 0 < gap < footer[0][0]:
                    sheet.faults.add(f"line {gap} {_GAP}")
                yield footer.popleft()
        else:
            first_empty, empty = first_empty or line, empty + 1
            if one_column or len(cells) > 1:  # but blank lines may end a file without remark
                skipped = empty
            if sheet.order_matters and len(cells) >= max(len(sheet.header), 2):
                gap = gap or line
    if footer:
        sheet.note(f"dropped the rows from line {footer[0][0]} on (--skip-footer)")
    if skipped:
        sheet.note(f"skipped {counted(skipped, 'empty row')}, from line {first_empty}")


def rectangular(records: Iterable[Line], sheet: Sheet, refuses_header: bool) -> Iterator[Line]:
    """Yield rows as wide as the header. Only empty cells at the end may be added or dropped."""
    names, width = sheet.header, len(sheet.header)
    named = max((position for position, name in enumerate(names, 1) if name), default=0)
    misfits: dict[int, int] = {}  # the lines and widths of the first few
    trailing = 0  # misfits since the last good row
    for line, cells in records:
        if len(cells) != width and (len(cells) < named or any(cells[width:])):
            trailing += 1
            if len(misfits) < _MISFITS_SHOWN:
                misfits[line] = len(cells)
                sheet.faults.messages["width"] = _misfit(misfits, named)
        elif refuses_header and cells == names:
            advice = "remove it, or if it is data rename a column"
            sheet.faults.add(f"line {line} repeats the header; {advice}", "repeat")
        else:
            trailing = 0
            yield line, cells if len(cells) == width else (cells + [""] * width)[:width]
    if 0 < trailing <= _LONGEST_FOOTNOTE:
        advice = "give --skip-footer if it is a footnote, or "
        sheet.faults.messages["width"] = _misfit(misfits, named, advice)
        sheet.faults.remedies["skip_footer"] = sheet.footer + trailing


def _misfit(misfits: dict[int, int], named: int, advice: str = "") -> str:
    line, *others = misfits
    fault = f"line {line} has {counted(misfits[line], 'cell')} for {counted(named, 'column')}"
    if others:
        more = " and on" if len(misfits) == _MISFITS_SHOWN else ""
        fault += f" (see also line {show_names(others)}{more})"
    return f"{fault}; {advice}quote cells that hold the delimiter, and leave missing ones empty"
