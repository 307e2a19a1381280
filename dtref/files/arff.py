# SPDX-License-Identifier: MIT
"""Weka's ARFF: quotes and escapes, dates, sparse rows and row weights."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from ..data.values import EPOCH, parse_iso, plain_number
from ..errors import DataError, excerpt
from .dates import SHORT_YEARS, java_pattern, parse_with
from .declared import Declaration, declare_columns, declared_number, read_row
from .sheet import Entry, Sheet, check_cell, check_size
from .text import Text

_TOKEN = re.compile(
    r"""(?P<quoted>'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*")"""
    r"""|(?P<comment>%.*)|[{}]|(?P<gap>,[ \t]*,)|[^ \t\f,{}%'"][^ \t\f,{}%]*|(?P<open>['"])"""
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|([0-3][0-7]{2})|(.))")
_LETTERS = {"n": "\n", "r": "\r", "t": "\t"}
_LONGEST_LINE = 20  # times the longest cell


class _Token(NamedTuple):
    text: str
    quoted: bool = False


_OPEN, _CLOSE, _UNKNOWN = _Token("{"), _Token("}"), _Token("?")


def looks_like_arff(text: str) -> bool:
    first = re.search(r"^[ \t]*([^%\s].{0,12})", text, re.MULTILINE)
    return bool(first and re.match(r"@(relation|attribute)\b", first[1], re.IGNORECASE))


def read_arff(text: Text, sheet: Sheet) -> None:
    """Fill in the sheet, whose rows will have their cells converted."""
    columns: list[Declaration] = []
    pending: list[_Token] = []
    for start, content in enumerate(text.lines(), 1):
        with _on_line(start, content):
            pending += _tokens(content)
            if pending and not _is_unfinished(pending):
                if _declare(columns, pending, sheet):
                    break
                check_size(0, len(columns))
                pending = []
    else:
        raise DataError("there is no @data line; add it, and close each list of values with }")

    def entries() -> Iterator[Entry]:
        for line, content in enumerate(text.lines(start), start + 1):
            with _on_line(line, content):
                tokens = list(_tokens(content))
                if tokens:
                    weight = _take_weight(tokens)
                    read = _sparse_row if tokens[0] == _OPEN else _dense_row
                    yield line, [*read(columns, tokens, line), weight]

    declare_columns(sheet, columns)
    sheet.entries = entries
    sheet.skim = lambda: filter(re.compile(r"\s*[^%\s]").match, text.lines(start))


@contextmanager
def _on_line(line: int, content: str) -> Iterator[None]:
    check_cell(len(content) // _LONGEST_LINE, line)
    try:
        yield
    except DataError as error:
        raise DataError(f"line {line}: {error}") from None


def _is_unfinished(tokens: Sequence[_Token]) -> bool:
    """Tell whether a declaration goes on: its type, or more values, may be on the next line."""
    lacks_type = len(tokens) == 2 and tokens[0].text.lower() == "@attribute"
    return lacks_type or (_OPEN in tokens[:3] and tokens[-1] != _CLOSE)


def _tokens(content: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(content.rstrip("\n")):
        if match.lastgroup == "open":
            raise DataError("a quote is not closed; close it")
        if match.lastgroup == "gap":
            raise DataError("there is nothing between two commas; write ? for a missing value")
        if match.lastgroup == "quoted":
            yield _Token(_ESCAPE.sub(_unescape, match[0][1:-1]), quoted=True)
        elif match.lastgroup != "comment":
            yield _Token(match[0])


def _unescape(match: re.Match[str]) -> str:
    if match[3] is None:
        return chr(int(match[1], 16) if match[1] else int(match[2], 8))
    return _LETTERS.get(match[3], match[3])


def _declare(columns: list[Declaration], tokens: list[_Token], sheet: Sheet) -> bool:
    """Take in one line of the header, and tell whether it is the last."""
    keyword = tokens[0].text.lower()
    if keyword == "@attribute" and len(tokens) > 2:
        name, kind = tokens[1].text, tokens[2:]
        if _take_weight(kind) != 1:
            sheet.note(f"the weight of attribute {excerpt(name)} is not used")
        columns.append(_attribute(name, kind, sheet))
    elif keyword != "@relation" and not (keyword == "@data" and columns and len(tokens) == 1):
        found = excerpt(tokens[0].text)
        raise DataError(f"expected '@attribute NAME TYPE', or after those @data; found {found}")
    return keyword == "@data"


def _attribute(name: str, tokens: Sequence[_Token], sheet: Sheet) -> Declaration:
    kind = tokens[0].text.lower()
    if tokens[0] == _OPEN and _OPEN not in tokens[1:]:
        return Declaration.nominal(name, [token.text for token in tokens[1:-1]])
    if kind in ("numeric", "real", "integer"):
        return Declaration.numeric(name)
    if kind == "string":
        return Declaration(name, str, "text")
    if kind == "date" and len(tokens) == 1:
        return Declaration(name, parse_iso, "a date such as 2024-01-31T12:00:00")
    if kind == "date":
        pattern = " ".join(token.text for token in tokens[1:])
        warn = partial(sheet.note, f"column {excerpt(name)} {SHORT_YEARS}")
        parse = partial(parse_with, java_pattern(pattern), warn)
        return Declaration(name, parse, f"a date of the form {excerpt(pattern)}")
    raise DataError(
        f"cannot read the type {excerpt(tokens[0].text)} of {excerpt(name)}; use numeric, string, "
        "date or {a, b}, and quote a name that has spaces"
    )


def _take_weight(tokens: list[_Token]) -> float:
    """Remove a closing {weight} from a row or a type, and return it."""
    if len(tokens) < 4 or (tokens[-3], tokens[-1]) != (_OPEN, _CLOSE):
        return 1.0
    weight = plain_number(tokens[-2].text)
    if weight is None or weight < 0:
        raise DataError(f"the weight {excerpt(tokens[-2].text)} is negative or no number; use >= 0")
    del tokens[-3:]
    return weight


def _dense_row(columns: Sequence[Declaration], tokens: Sequence[_Token], line: int) -> list[Any]:
    return read_row(columns, [None if token == _UNKNOWN else token.text for token in tokens], line)


def _sparse_row(columns: Sequence[Declaration], tokens: Sequence[_Token], line: int) -> list[Any]:
    """Read {index value, ...}."""
    if tokens[-1] != _CLOSE or len(tokens) % 2:
        raise DataError("a sparse row is {index value, index value, ...}; correct it")
    given = {}
    for index, token in zip(tokens[1:-1:2], tokens[2::2]):
        position = int(index.text) if re.fullmatch("[0-9]{1,9}", index.text) else len(columns)
        if position >= len(columns) or position in given:
            raise DataError(f"the index {excerpt(index.text)} is repeated or names no attribute")
        check_cell(len(token.text), line)
        given[position] = columns[position].read(None if token == _UNKNOWN else token.text)
    return [given[i] if i in given else _zero(column) for i, column in enumerate(columns)]


def _zero(column: Declaration) -> Any:
    """Return what a sparse row means by leaving a cell out: the first declared value, or 0."""
    if column.values:
        return column.values[0]
    if column.values is not None or column.parse is str:
        raise DataError(f"a sparse row leaves out {excerpt(column.name)}; give its value or ?")
    return 0.0 if column.parse is declared_number else EPOCH
