# SPDX-License-Identifier: MIT
"""CSV: finding the header among the titles, and the names in it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice, takewhile
from operator import not_

from ...base.words import counted
from ...data.columns import refuse_repeats
from ...data.values import MISSING, folded
from ...errors import DataError
from ..cells import looks_ordered
from ..faults import Refusal
from ..sheet import FileOptions, Sheet, take_batch
from ..text import Text
from .body import filled, rectangular, with_blank_cells
from .delimited import Line, find_delimiter, skim_rows, split
from .totals import look_for_totals

_SAMPLED = 200  # rows
_RULE = re.compile("(?=.*[-=])[-=+:]{3,}")  # +++ alone may be a grade
_ORANGE_TYPES = ("discrete", "continuous", "string", "text", "time")
_ORANGE_ROLES = {"", "class", "meta", "ignore", "weight", *"miw"}
_ORANGE_NAME = re.compile("([cmiw][CDST]?|[CDST][cmiw])#.")


def read_csv(
    text: Text, sheet: Sheet, options: FileOptions, expected: Collection[str], usual: str | None
) -> None:
    """Fill in the sheet. `expected` names, if any are found, mark the header."""
    delimiter, skip = find_delimiter(text, options, expected, usual)
    sheet.delimiter, sheet.footer = delimiter, options.skip_footer or 0
    start = take_batch(islice(split(text, delimiter, skip), _SAMPLED))
    one_column = all(len(cells) < 2 for _, cells in start)
    rows = filled(split(text, delimiter, skip), one_column, replace(sheet, notes={}))
    records = take_batch(islice(rows, 2 * _SAMPLED))
    if not records:
        raise DataError("there are no rows; give a header line and at least one row")
    has_header = options.header is not False
    if options.skip is None and has_header:
        records = _without_titles(records, sheet, expected)
    line, sheet.header = records[0]
    is_underlined = has_header and not one_column and len(records) > 1 and _is_rule(records[1][1])
    rule = records.pop(1) if is_underlined else None
    if not has_header:
        sheet.header = [f"column{i}" for i in range(1, len(sheet.header) + 1)]
    elif _has_row_names(text, records, delimiter):
        sheet.header = ["", *sheet.header]
    elif len(records) > 1:
        _check_second_row(records, delimiter, options.header is None)
        if options.header is None:
            _check_header(records, expected, sheet)
    if any(map(_ORANGE_NAME.match, sheet.header)):
        message = "Orange's flags before a # are read as part of a name"
        if expected:
            sheet.note(message)
        else:
            sheet.faults.add(f"{message}; name the --target, and --ignore what is no attribute")
    if not has_header and one_column:  # a blank first line is a row too
        line = skip + 1
    has_blank_cells = one_column and not _is_double_spaced(start)
    refuses_header = has_header and _is_unlike_data(sheet.header, records[1:])

    def entries() -> Iterator[Line]:
        below_header: Iterator[Line]
        below_header = islice(split(text, delimiter, line - 1), has_header, None)
        below_header = filter(rule.__ne__, below_header) if rule else below_header
        below_header = with_blank_cells(below_header) if has_blank_cells else below_header
        return rectangular(filled(below_header, one_column, sheet), sheet, refuses_header)

    sheet.names, sheet.header_line, sheet.entries = _distinct(sheet.header), line, entries
    extra = has_header + is_underlined + sheet.footer  # records that are not rows
    sheet.skim = lambda: islice(skim_rows(text, delimiter, line - 1), extra, None)
    sheet.finish = look_for_totals if options.skip_footer is None else None


def _is_unlike_data(header: Sequence[str], sample: Sequence[Line]) -> bool:
    """Tell whether a row that equals the header must be the header again.

    With just two names it could be data, if each is a number or a value of some other row.
    """
    if len(header) == 1:
        return False
    if len(set(header)) > 2:
        return True
    others = {pair for _, cells in sample if cells != header for pair in enumerate(cells)}
    words = [pair for pair in enumerate(header) if pair[1] and not looks_ordered(pair[1])]
    return not others.issuperset(words)


def _is_rule(cells: Sequence[str]) -> bool:
    """Tell whether a record only underlines the header, as in Markdown."""
    return all(map(_RULE.fullmatch, filter(None, cells)))


def _is_double_spaced(start: Sequence[Line]) -> bool:
    """Tell whether a blank line follows every record, as when a line end was doubled."""
    gaps = start[1::2]
    return len(gaps) > 1 and not any(cells for _, cells in gaps)


def _distinct(header: Sequence[str]) -> list[str]:
    """Put a spare name in the place of each that is blank or repeated."""
    written, names = set(header), dict[str, None]()
    spare = (name for number in count(1) if (name := f"column{number}") not in written)
    for name in header:
        names[name if name and name not in names else next(spare)] = None
    return list(names)


def _has_row_names(text: Text, records: Sequence[Line], delimiter: str) -> bool:
    """Tell whether the header has no cell for a first column of labels, as R writes it.

    Labels without quotes could be data whose last column has no name, or the 1 of 1,5. They pass
    only between tabs or spaces, or if they count the rows and no comma follows.
    """
    width, rows = len(records[0][1]) + 1, [cells for _, cells in records[1:]]
    if not rows or {len(cells) for cells in rows} != {width} or not any(row[-1] for row in rows):
        return False
    labels, *columns = zip(*rows)
    is_quoted = next(text.lines(records[1][0] - 1)).startswith('"')
    is_count = delimiter != "," and labels == tuple(map(str, range(1, len(rows) + 1)))
    is_data = any(map(looks_ordered, rows[0])) or any(map(_first_recurs, columns))
    are_labels = len(set(labels)) == len(rows) and (is_quoted or is_count or delimiter in "\t ")
    return are_labels and is_data


def _first_recurs(cells: Sequence[str]) -> bool:
    return cells.count(cells[0]) > 1


def _check_second_row(records: Sequence[Line], delimiter: str, is_guess: bool) -> None:
    """Refuse one that goes on with the header, or is so wide that the first may be a title."""
    (_, names), (line, cells), (_, third) = records[0], records[1], records[:3][-1]
    is_typed = all(cell in ("", *_ORANGE_TYPES, *"dcst") or " " in cell for cell in cells)
    type_words = cells.count("discrete") + cells.count("continuous")
    has_types = is_typed and type_words >= (1 if delimiter == "\t" else 2)
    has_roles = "class" in third and set(third) <= _ORANGE_ROLES and delimiter == "\t"
    if is_guess and (has_roles or has_types):
        raise DataError(
            f"lines {line} and {line + 1} look like Orange's types and roles; delete them, "
            "and name the --target; or give --header if they are data"
        )
    if any(cells[len(names) :]):
        raise Refusal(
            f"line {line} has {counted(len(cells), 'cell')} for {counted(len(names), 'column')}; "
            "quote cells that hold the delimiter, or --skip the lines above the header, "
            "or name a column of row labels",
            **({} if any(map(looks_ordered, cells)) else {"skip": line - 1}),
        )


def _width(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def _fills(cells: Sequence[str], width: int) -> bool:
    """Tell whether a row is as wide as the table. A header's corner may be blank."""
    corner = len(list(takewhile(not_, cells))) if _width(cells) > 1 else 0
    return _width(cells) + corner >= width


def _without_titles(records: list[Line], sheet: Sheet, expected: Collection[str]) -> list[Line]:
    """Drop the short rows above the header: lone cells, or a block that a blank line ends."""
    widths = Counter(_width(cells) for _, cells in records[:_SAMPLED])
    width = max(widths, key=lambda each: (each > 1, widths[each], each))
    header = next(i for i, (_, cells) in enumerate(records) if _fills(cells, width))
    if header == 0 or (len(records[0][1]) == width > 1 and records[0][1][-1] in expected):
        return records
    lone = all(_width(cells) == 1 for _, cells in records[:header])
    set_apart = records[header][0] > records[header - 1][0] + 1
    if not (lone or set_apart) or any(map(looks_ordered, records[header][1])):
        return records
    sheet.note(
        f"skipped {counted(header, 'title row')} above the header on line {records[header][0]} "
        "(--skip sets how many lines to skip)"
    )
    return records[header:]


def _check_header(records: list[Line], expected: Collection[str], sheet: Sheet) -> None:
    """Refuse a first row that looks like the rows below it."""
    (line, first), body = records[0], [cells for _, cells in records[1 : _SAMPLED + 1]]
    body = [cells for cells in body if cells != first] if len(set(first)) > 2 else body
    if not body or set(map(folded, expected)) & set(map(folded, first)):
        return
    like_data, recurs = False, []
    for position, name in enumerate(first):
        below = {cells[position] for cells in body if position < len(cells)} - MISSING
        if below and name not in MISSING:
            if all(map(looks_ordered, below)):
                if not looks_ordered(name):
                    return
                like_data = True
            recurs.append(name in below)
    advice = "give --no-header if it is data, or --header if it names the columns"
    if like_data or sum(recurs) * 2 > len(recurs):
        raise Refusal(f"line {line} looks like data, not column names; {advice}", header=False)
    if any(recurs):
        sheet.note(f"a name on line {line} is also a value below it; {advice}")
    columns = list(zip(*body))
    if len(body) > 3 and len(columns) > 1 and not any(map(looks_ordered, body[0])):
        few_classes = len(set(columns[-1])) * 2 <= len(body) + 1
        if few_classes and not any(map(_first_recurs, columns)):
            second = records[1][0]
            sheet.faults.add(
                f"nothing on line {second} occurs again; give --skip {second - 1} if it names the "
                "columns, or --header if it is data"
            )


def keep_named(sheet: Sheet) -> None:
    """Leave out the columns without a name, before learning: row labels, or empty ones."""
    line, labels = sheet.header_line, len(list(takewhile(not_, sheet.header)))
    first_row = [cells[0] for cells in sheet.columns.values()]
    is_names = all(first_row[labels:]) and not any(map(looks_ordered, first_row))
    remedy = {"skip": sheet.lines[0] - 1} if is_names else {}
    try:
        refuse_repeats(filter(None, sheet.header), "column name")
    except DataError as error:
        raise Refusal(f"line {line}: {error}, or --skip a line above the names", **remedy) from None
    for place, (name, own) in enumerate(zip(sheet.header, sheet.names), 1):
        if not name and any(sheet.columns.pop(own)):
            if place > labels:
                advice = "name it, or --skip the lines above the column names"
                message = f"line {line}: column {place} has cells but no name; {advice}"
                raise Refusal(message, **remedy)
            sheet.note(f"left out column {place}, which has no name and labels the rows")
    sheet.header = sheet.names = list(sheet.columns)
