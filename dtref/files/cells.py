# SPDX-License-Identifier: MIT
"""CSV: which cells are missing, and what type a column's other cells make it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from shlex import quote
from typing import Any

from ..base.words import counted, show_names
from ..data.attribute import DATE
from ..data.cautions import FEW_VALUES
from ..data.conventions import DATE_ORDERS
from ..data.values import MISSING, folded, is_code, plain_number
from ..errors import excerpt
from ..tables import NOMINAL, NUMERIC
from .dates import date_spelling, parse_date
from .numbers import numbers_at_once, parse_number
from .sheet import Sheet

_MOST_MARKERS = 3  # more strays than this in a column are not ways to say "missing"
UNITS_HINT = " (if this is a row of units, delete it)"
# A dash, a spreadsheet's error, an infinity, or a number or a date gone wrong.
_NO_WORD = re.compile(r"(?i)[\W_]*|#.*[!?]|[+-]?(inf|infinity|[\d.,]+(e\d+)?)|\d+([-/])\d+\3\d.*")
_MEANS_MISSING = re.compile(
    r"(?i)[\W_]+|#.*[!?]|n\W?[ad]\W?|nan|nil|null|none|missing|unknown|error|tb[ad]|not? .*"
)
_CODE = re.compile(r"(?!(YES|NO|TRUE|FALSE|LOW|HIGH|MALE)$)[A-Z]{2,5}")  # such as EU or APAC
_PART_OF_THE_WORLD = re.compile(r"(?i)(eu|europe|asia|africa|oceania|apac|emea|latam)\b.*")
_NORTH_AMERICA = re.compile(r"(?i)n(orth|\.)?\W?am(erica)?|americas?|usa?|united states")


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
        self.classes: Collection[str] = ()  # never to be offered as spellings of missing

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
        if any(map(is_code, counts)):
            is_read = all(map(ORDERED_TYPES[NUMERIC].reads, counts))
            return NUMERIC if is_read and not all(map(str.isdigit, counts)) else NOMINAL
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
        if self.na is None:
            self._doubt_missing(sheet, name, counts)
        return list(map(spellings.get, sheet.columns[name]))

    def _doubt_missing(self, sheet: Sheet, name: str, values: Collection[str]) -> None:
        """Name the words that are read as missing. Ask about an NA that could be a value."""
        cells = sheet.columns[name]
        for word in sorted(self.missing.intersection(cells) - {"", "?"}):
            if word == "NA" and (doubt := _other_sense_of_na(values)):
                others = [each for each in self._spellings_in(sheet) if each != word]
                without = " ".join(f"--na {quote(each)}" for each in others or ["?"])
                with_it = " ".join(f"--na {quote(each)}" for each in [word, *others])
                sheet.faults.add(
                    f"{sheet.place(name, word)}: 'NA' could be {doubt}; "
                    f"give {without} if it is a value, or {with_it} if it means missing",
                    "NA",
                )
            else:
                sheet.note(
                    f"column {excerpt(name)}: {excerpt(word)} is read as missing in "
                    f"{counted(cells.count(word), 'row')}; if it is a value, give --na '?'"
                )

    def as_missing(self, sheet: Sheet, strays: Sequence[str]) -> dict[str, list[str]]:
        """Return the option that would read a few strays as missing, if they all say so."""
        if len(strays) > _MOST_MARKERS or not sheet.delimiter:
            return {}
        if any(text in self.classes or not _MEANS_MISSING.fullmatch(text) for text in strays):
            return {}
        return {"na": [*strays, *self._spellings_in(sheet)]}  # as it replaces the usual ones

    def _spellings_in(self, sheet: Sheet) -> list[str]:
        return sorted(self.missing.intersection(chain(*sheet.columns.values())) - {""})


def _other_sense_of_na(values: Collection[str]) -> str:
    """Say what NA could be among these values, if it could be anything but missing."""
    codes = sorted(filter(_CODE.fullmatch, values))
    if len(codes) * 2 >= len(values) > 0:
        return f"a code like {show_names(codes, 3)}"
    places = sorted(filter(_PART_OF_THE_WORLD.fullmatch, values))
    if places and not any(map(_NORTH_AMERICA.fullmatch, values)):
        return f"North America, beside {show_names(places, 3)}"
    return ""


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
