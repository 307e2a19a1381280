# SPDX-License-Identifier: MIT
"""C4.5's pair of files: STEM.names declares the columns, and STEM.data holds the rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import Optional

from ..base import limits
from ..data.values import parse_iso
from ..errors import DataError, excerpt
from .declared import Declaration, declare_columns, read_row
from .faults import Refusal
from .sheet import Entry, Roles, Sheet, check_size
from .text import Text

# An escaped character, a comment, a separator, or other text. A period separates only at the
# end of a word, so that 1.5 is one value.
_PIECE = re.compile(r"\\(.)|(\|.*)|([,:\n]|\.(?![^\s|]))|([^\\|,:\n.]+|[.\\])")
_TYPE = re.compile(r"continuous|ignore|label|discrete \d+|date|time|timestamp|=.*")
_SAMPLED = 200  # entries
_Listed = tuple[int, Optional[str], list[str]]  # its line, the name before a colon, and its items


def declares_columns(names: Text) -> bool:
    """Tell C4.5's declarations, even with a slip in them, from a description in prose."""
    entries = list(islice(_entries(names, named=True), 1, _SAMPLED))
    declarations = [
        name is not None and (len(items) > 1 or bool(items and _TYPE.fullmatch(items[0])))
        for _, name, items in entries
    ]
    return sum(declarations) * 2 >= len(entries) > 0


def read_pair(names: Text, data: Text, sheet: Sheet, **remedy: str) -> None:
    """Fill in the sheet. The class comes last, unless the first entry names one."""
    entries = _entries(names, named=True)
    _, with_thresholds, classes = next(entries, (0, None, []))
    columns, ignored, chosen = [], [], {}
    for line, name, items in entries:
        if name is None or not items:
            raise Refusal(
                f"line {line} of the .names file is not 'NAME: continuous.' or 'NAME: a, b.'; "
                "correct it, or read the .data file alone with --input-format csv",
                **remedy,
            )
        if name in ("attributes excluded", "attributes included"):
            chosen[name.split()[1]] = items
            continue
        columns.append(_declaration(name, items))
        if items in (["ignore"], ["label"]):
            ignored.append(name)
        check_size(0, len(columns))
    taken = {column.name for column in columns}
    if with_thresholds in taken:
        target = excerpt(with_thresholds)
        raise DataError(f"C5.0's thresholds on the target {target} are not read; group it")
    if len(classes) == 1 and classes[0] in taken:
        target = classes[0]
    else:
        target = "class"
        while target in taken:
            target += "_"
        columns.append(Declaration.nominal(target, classes))
    ignored += [*chosen.get("excluded", ()), *taken - set(chosen.get("included", taken))]

    def rows() -> Iterator[Entry]:
        for line, _, items in _entries(data, named=False):
            try:
                yield line, read_row(columns, [None if x == "?" else x for x in items], line)
            except DataError as error:
                raise DataError(f"line {line} of the rows: {error}") from None

    declare_columns(sheet, columns)
    weight = "case weight" if "case weight" in taken - {target} else None
    sheet.entries, sheet.roles = rows, Roles(target, weight, [x for x in ignored if x != target])
    sheet.skim = lambda: filter(re.compile(r"[^|]*[^\s,|]\s*(\||$)").match, data.lines())


def _declaration(name: str, items: list[str]) -> Declaration:
    if items == ["continuous"]:
        return Declaration.numeric(name)
    if items == ["date"]:
        wanted = "a date such as 2024/01/31"
        return Declaration(name, lambda text: parse_iso(text.replace("/", "-")), wanted)
    if len(items) == 1 and re.fullmatch(r"ignore|label|discrete \d+", items[0]):
        return Declaration(name, str, "text")
    if items[0].startswith("="):
        raise DataError(f"{excerpt(name)} is defined by a formula; store its values instead")
    if items[0].startswith("[ordered]"):
        raise DataError(
            f"{excerpt(name)} is [ordered], which dtref cannot use; "
            "remove that word to read it as nominal, or number its values"
        )
    if items in (["time"], ["timestamp"]):
        raise DataError(f"{excerpt(name)} has C5.0's type {items[0]}; make it a date or a number")
    return Declaration.nominal(name, items)


def _entries(text: Text, named: bool) -> Iterator[_Listed]:
    """Yield lists of items. A period ends one, and so does a line that leaves nothing open."""
    line, name, word = 1, None, ""
    items: list[str] = []
    pieces = (_PIECE.finditer(content.rstrip("\n") + "\n") for content in text.lines())
    for escaped, _, separator, other in (piece.groups("") for each in pieces for piece in each):
        if separator == ":" and named and name is None and not items:
            name, word = " ".join(word.split()), ""
        elif separator in ("", ":") or (separator == "." and not named):
            word += escaped + other + separator
        elif separator == "," or word.strip():
            word = " ".join(word.split())
            items.append(word if named or separator == "," else word.removesuffix(".").rstrip())
            word = ""
            if separator != ",":
                yield line, name, items
                name, items = None, []
        if len(word) > limits.CELL_LENGTH or len(items) > limits.ROWS:
            raise DataError(f"line {line} is over the limit for a cell or a list; shorten it")
        line += separator == "\n"
    if items or name is not None:
        yield line - 1, name, items
