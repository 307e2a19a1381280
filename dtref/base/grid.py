# SPDX-License-Identifier: MIT
"""Lining up text in columns, as a terminal shows it."""

from __future__ import annotations

from collections.abc import Sequence
from unicodedata import category, east_asian_width


def width(text: str) -> int:
    """Count the columns that text takes: two for a CJK letter, none for an accent."""
    if text.isascii():
        return len(text)
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> int:
    if category(letter) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if east_asian_width(letter) in "WF" else 1


def align(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> list[str]:
    """Return a line for each row. The columns in `left` are flush left, the others right."""
    widths = [max(map(width, column)) for column in zip(*rows)]

    def pad(position: int, cell: str) -> str:
        spaces = " " * (widths[position] - width(cell))
        return cell + spaces if position in left else spaces + cell

    return ["  ".join(pad(i, cell) for i, cell in enumerate(row)).rstrip() for row in rows]
