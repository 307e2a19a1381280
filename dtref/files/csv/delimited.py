# SPDX-License-Identifier: MIT
"""CSV: splitting the text into records, with whichever delimiter it uses."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from ...base import limits
from ...data.values import folded
from ...errors import DataError
from ..faults import Refusal
from ..sheet import FileOptions, check_cell, check_size
from ..text import Text

Line = tuple[int, list[str]]  # the line that it starts on, and its cells: none if it is blank

_DELIMITERS = ("\t", ",", ";", "|")
_STRAY = " \t\n\u00a0\u2007\u202f\u3000\u200b\ufeff\x1a"
_AS_R_WRITES = re.compile(r'"[^"\n]*"(( "[^"\n]*")+\n|\n"[^"\n]*" [^\s,;|])')


def find_delimiter(
    text: Text, options: FileOptions, expected: Collection[str], usual: str | None
) -> tuple[str, int]:
    """Return the delimiter, and how many lines come before the records."""
    skip = options.skip or 0
    start = text.start(skip)
    stated = re.match(r'"?sep=([^"\n])"?[,;\t]*\n', start, re.IGNORECASE)
    if stated:
        return options.delimiter or stated[1], skip + 1
    return options.delimiter or _sniff(start, expected, usual), skip


def split(text: Text, delimiter: str, skip: int) -> Iterator[Line]:
    """Yield the records, with their cells trimmed."""
    try:
        yield from _records(text.lines(skip), delimiter, skip)
    except _OpenQuote as error:  # perhaps only for spaces after a closing quote
        spaces, done = _STRAY.replace("\n", "").replace(delimiter, ""), error.line - 1
        padded_quote = re.compile(f'"[{spaces}]+(?=[{re.escape(delimiter)}\n]|$)')
        lines = (padded_quote.sub('"', line) for line in text.lines(done))
        yield from _records(lines, delimiter, done)


def skim_rows(text: Text, delimiter: str, skip: int) -> Iterator[object]:
    """Yield something for each row, without trimming or checking its cells.

    This only makes the refusal of too many rows quick. No table is ever built from it.
    """
    with suppress(csv.Error):
        yield from filter(any, csv.reader(text.lines(skip), delimiter=delimiter))


class _OpenQuote(DataError):
    line = 0


def _records(
    lines: Iterable[str], delimiter: str, skip: int, strict: bool = True
) -> Iterator[Line]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = skip + 1
    try:
        for raw in reader:
            if len(raw) > limits.COLUMNS or len("".join(raw)) > limits.CELL_LENGTH:
                check_size(0, len(raw))
                check_cell(max(map(len, raw)), line)
            yield line, [cell.strip(_STRAY) for cell in raw]
            line = skip + 1 + reader.line_num
    except csv.Error as error:
        if "limit" in str(error):
            check_cell(limits.CELL_LENGTH + 1, line)
        refusal = _OpenQuote(
            f"line {line} has a quote that is not closed where its cell ends; "
            'close it, and write a quote inside a cell as "", or check the --delimiter'
        )
        refusal.line = line
        raise refusal from None


def _widths(start: str, delimiter: str) -> Counter[int]:
    """Count the first records that have each number of cells. Between spaces none is empty."""
    widths: Counter[int] = Counter()
    with suppress(DataError):
        lines = (line + "\n" for line in start.split("\n") if line)
        for _, cells in islice(_records(lines, delimiter, 0, strict=False), 200):
            if any(cells):
                widths[len(cells) - (cells.count("") if delimiter == " " else 0)] += 1
    return widths


def _sniff(start: str, expected: Collection[str], usual: str | None) -> str:
    """Return the delimiter that gives the most records one width, of two cells or more."""
    first, _, rest = start.partition("\n")
    if _AS_R_WRITES.match(start):
        return " "
    agreement = {}
    for delimiter in _DELIMITERS:
        widths = _widths(start, delimiter)
        agreement[delimiter] = max((widths[each] for each in widths if each > 1), default=0)
    most = max(agreement.values())
    if most == 0 and _is_spaced(start, expected, usual):
        return " "
    if usual and not re.search(r"[\t,;|]", first) and not re.search(r"[\t;|]|,\D|\D,", rest):
        return usual  # one column, in which a comma can only be part of a number
    if most == 0:
        return max((",", *_DELIMITERS), key=start.count)
    best = [delimiter for delimiter in _DELIMITERS if agreement[delimiter] == most]
    if best[:2] == [",", ";"]:
        message = "commas and semicolons both divide every line evenly; give --delimiter"
        raise Refusal(message, delimiter="semicolon" if ";" in first.rstrip(";") else "comma")
    return best[0]


def _is_spaced(start: str, expected: Collection[str], usual: str | None) -> bool:
    """Tell whether spaces divide every line alike, and are not inside one column of a model."""
    first, names = folded(start.lstrip().partition("\n")[0]), set(map(folded, expected))
    if first in names or (usual and names.isdisjoint(first.split())):
        return False
    widths = _widths(start, " ")
    header = min(_widths(first, " "), default=0)
    if widths.keys() == {header, header + 1} and widths[header] == 1:
        return header > 1 and _numbers_its_rows(start)
    return header > 1 and len(widths) == 1


def _numbers_its_rows(start: str) -> bool:
    """Tell whether the lines below the header begin 1, 2, 3 as in R, or 0, 1, 2 as in pandas."""
    labels = [line.split()[0] for line in start.split("\n")[:200] if line.strip()][1:]
    return any(labels == [str(first + row) for row in range(len(labels))] for first in (0, 1))
