# SPDX-License-Identifier: MIT
"""Writing CSV in which text stays text, even in a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterable

from ..data.values import plain_number

_NEED_QUOTES = frozenset(',;\t"\r\n')


def csv_line(cells: Iterable[object], raw: bool = False) -> str:
    """Return one line. Unless `raw`, a ' goes before text that would run as a formula.

    >>> csv_line(["=1+1", "-5", "-", "a,b"])
    '\\'=1+1,-5,-,"a,b"\\n'
    """
    return ",".join(_quoted(str(cell) if raw else _defused(str(cell))) for cell in cells) + "\n"


def _defused(text: str) -> str:
    bare = text.lstrip()
    starts_formula = text.startswith(("\t", "\r")) or bare.startswith(("=", "+", "-", "@"))
    is_formula = starts_formula and text not in ("+", "-") and plain_number(text) is None
    return f"'{text}" if is_formula else text


def _quoted(text: str) -> str:
    """Quote by hand: `csv.writer` refuses NUL on some Pythons, and leaves ; and tab bare."""
    if text and text == text.strip() and _NEED_QUOTES.isdisjoint(text):
        return text
    return '"' + text.replace('"', '""') + '"'
