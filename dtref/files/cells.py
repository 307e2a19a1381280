# SPDX-License-Identifier: MIT
"""CSV: which cells are missing, and what type a column's other cells make it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from ..data.attribute import DATE
from ..data.conventions import DATE_ORDERS
from ..data.values import folded, is_code, plain_number
from ..errors import excerpt
from ..tables import NOMINAL, NUMERIC
from .dates import date_spelling, parse_date
from .numbers import numbers_at_once, parse_number
from .sheet import Sheet

_USUAL_MISSING = "? NA N/A n/a N.A. n.a. #N/A #NA <NA> NaN nan NULL null"
MISSING = frozenset(["", *_USUAL_MISSING.split()])
FEW_VALUES = 10  # up to this many, a column with words among its numbers is nominal
UNITS_HINT = " (if this is a row of units, delete it)"
# A dash, a spreadsheet's error, an infinity, or a number or a date gone wrong.
_NO_WORD = re.compile(r"(?i)[\W_]*|#.*[!?]|[+-]?(inf|infinity|[\d.,]+(e\d+)?)|\d+([-/])\d+\3\d.*")


@dataclass(frozen=True)
class OrderedType:
    """A type that can be written in two conventions. Each spelling of it may follow its own."""

    noun: str
    parse: Callable[[str, str], Any]
    conventions: tuple[str, ...]
    spelling: Callable[[str], str] | None
    option: str  # that names the convention

    def reads(self, text: str) -> bool:
        return any(self.parse(text, convention) is not None for convention in self.conventions)

    def misfit(self, sheet: Sheet, name: str, text: str) -> str:
        """Say where a column has a text that is not of this type."""
        return f"{sheet.place(name, text)}: {excerpt(text)} is not a {self.noun}"

    def reads_most(self, counts: Counter[str]) -> bool:
        """Tell whether over half of the cells are of this type, stopping once they cannot be."""
        half = sum(counts.values()) / 2
        unread = accumulate(rows for text, rows in counts.items() if not self.reads(text))
        return all(rows < half for rows in unread)


ORDERED_TYPES = {
    NUMERIC: OrderedType("number", parse_number, (".", ","), None, "decimal"),
    DATE: OrderedType("date", parse_date, DATE_ORDERS, date_spelling, "date_order"),
}


def looks_ordered(text: str) -> bool:
    return any(kind.reads(text) for kind in ORDERED_TYPES.values())


class Cells:
    """Reads columns of text, given the spellings of missing."""

    def __init__(self, na: tuple[str, ...] | None, fold_case: bool) -> None:
        self.na, self.fold_case = na, fold_case
        self.missing = MISSING if na is None else frozenset(["", *na])

    def known(self, sheet: Sheet, name: str) -> Counter[str]:
        """Count each text in a column that does not mean missing."""
        counts = Counter(sheet.columns[name])
        for spelling in (None, *self.missing):
            counts.pop(spelling, None)
        codes = {plain_number(text) for text in self.na or ()} - {None}  # -999 is -999.0 too
        if codes:
            for text in [text for text in counts if plain_number(str(text)) in codes]:
                del counts[text]
        return counts

    def type_of(self, sheet: Sheet, name: str) -> str:
        """Return the type that most of a column's cells have."""
        counts = self.known(sheet, name)
        if numbers_at_once(counts, "."):
            return NUMERIC
        code = next(filter(is_code, counts), None)
        if code and all(map(str.isdigit, counts)):
            sheet.note(
                f"{sheet.place(name, code)}: {excerpt(code)} starts with a zero, so the "
                "column is read as codes; give --numeric if they are amounts"
            )
            return NOMINAL
        if code:
            return NUMERIC if all(map(ORDERED_TYPES[NUMERIC].reads, counts)) else NOMINAL
        if len(counts) <= FEW_VALUES and any(_is_word(sheet, name, text) for text in counts):
            return NOMINAL
        for type_name, kind in ORDERED_TYPES.items():
            if kind.reads_most(counts):
                return type_name
        return NOMINAL

    def text(self, sheet: Sheet, name: str) -> list[str | None]:
        """Return a nominal column. Folding case keeps the commonest spelling of each value."""
        counts = self.known(sheet, name)
        spellings = dict(zip(counts, counts))
        if self.fold_case:
            usual = {folded(text): text for text in sorted(counts, key=lambda t: (counts[t], t))}
            spellings = {text: usual[folded(text)] for text in counts}
        return list(map(spellings.get, sheet.columns[name]))


def _is_word(sheet: Sheet, name: str, text: str) -> bool:
    """Tell whether a text is a category. A row of units, whose class is its own, holds none."""
    if looks_ordered(text) or _NO_WORD.fullmatch(text):
        return False
    last = next(reversed(sheet.columns.values()))
    return not (may_be_a_unit(sheet, name, text) and last.count(last[0]) == 1)


def may_be_a_unit(sheet: Sheet, name: str, text: str) -> bool:
    """Tell whether a text has no digits, and occurs only just below the header."""
    cells = sheet.columns[name]
    return cells[0] == text and cells.count(text) == 1 and not any(map(str.isdecimal, text))
