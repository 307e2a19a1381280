# SPDX-License-Identifier: MIT
"""CSV: reading numbers and dates. Where a guess at their convention could be wrong, this asks.

A long file comes in batches. A cell means the same wherever they are cut, because a doubt is
settled by the whole file, and a column keeps the convention that it has once shown.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import repeat, takewhile
from operator import is_not
from typing import Any, NamedTuple

from ..base.words import show_names
from ..data.attribute import DATE
from ..data.reading import Reading
from ..data.values import MISSING, folded
from ..errors import excerpt
from .cells import ORDERED_TYPES, UNITS_HINT, Cells, OrderedType, may_be_a_unit
from .dates import SHORT_YEARS, has_short_year
from .numbers import INFINITIES, UNITS, numbers_at_once, parse_number
from .sheet import FileOptions, Sheet

_FAR_YEAR = 2050  # a two-digit year that is read as this or later is more likely a century back


class _Place(NamedTuple):
    """Some cells that must all follow one convention."""

    option: str  # that would name it
    spelling: str  # of a date with two readings; otherwise empty
    column: str


class Interpreter(Cells):
    """Turns a file's text into values, given the options and what a model was trained on."""

    def __init__(
        self, options: FileOptions, trained: Reading, batches: Callable[[], Iterable[Sheet]]
    ) -> None:
        na = trained.na if options.na is None else tuple(options.na)
        super().__init__(na, options.fold_case or trained.fold_case)
        self._options, self._trained, self._batches = options, trained, batches
        self._ways: dict[_Place, str] = {}  # the conventions that are settled
        self._evidence: dict[str, dict[_Place, str]] = {}  # from `_shown`, by option
        self._symbols: dict[str, set[str]] = defaultdict(set)
        self._bare: dict[str, str] = {}  # each column's first number without a %, and where it is
        self.number: str | None = None  # the target of a regression
        self.tested: Collection[str] = ()  # the only columns that can overrule a model's convention

    def conventions(self) -> dict[str, Any]:
        """Return the fields of a `Reading` that the cells turned out to follow."""
        marks = {way for place, way in self._ways.items() if place.option == "decimal"}
        dates = {(place.spelling[0], way) for place, way in self._ways.items() if place.spelling}
        dates = dates - {(".", "dmy")} or dates  # that one goes without saying
        order = _only({way for _, way in dates})
        return {
            "decimal": self._options.decimal or _only(marks),
            "date_order": self._options.date_order or order,
            "date_marks": tuple(sorted(mark for mark, _ in dates if order)),
            "na": self.na,
            "fold_case": self.fold_case,
            "percent": tuple(filter(self.is_percent, list(self._symbols))),
        }

    def is_percent(self, name: str) -> bool:
        return "%" in self._symbols[name]

    def ordered(self, sheet: Sheet, name: str, type_name: str, **remedy: Any) -> list[Any]:
        """Return a column as numbers or as dates. `remedy` is for one that is neither."""
        kind, known = ORDERED_TYPES[type_name], self.known(sheet, name)
        infinite = INFINITIES.keys() & known if type_name != DATE else ()
        values: dict[str, Any] = {text: INFINITIES[text] for text in infinite}
        texts = [text for text in known if text not in values and text not in MISSING]
        strays = []
        for spelling, group in _by_spelling(kind, texts).items():
            read = self._read(sheet, _Place(kind.option, spelling, name), kind, group)
            values.update(zip(group, read))
            strays += [text for text, value in zip(group, read) if value is None]
        if strays:
            self._refuse(sheet, name, kind, strays, remedy)
        else:
            self._remark(sheet, name, texts)
            if type_name == DATE:
                years = {values[text].year for text in texts if has_short_year(text)}
                _doubt_century(sheet, name, years, is_training=bool(remedy))
        return list(map(values.get, sheet.columns[name]))

    def _read(self, sheet: Sheet, place: _Place, kind: OrderedType, texts: list[str]) -> list[Any]:
        """Read texts by the convention that fits them all, or else by the one that fits most."""
        given = getattr(self._options, kind.option) or self._ways.get(place)
        ways = [given] if given else kind.conventions
        tried = _fitting(kind, ways, texts)
        fits = list(tried)
        if not fits:
            readings = ([kind.parse(text, way) for text in texts] for way in ways)
            return min(readings, key=lambda values: values.count(None))
        if len(fits) == 1:
            self._ways[place] = fits[0]
        elif tried[fits[0]] != tried[fits[1]]:
            doubtful = next(t for t, one, other in zip(texts, *tried.values()) if one != other)
            self._ways[place] = self._settle(sheet, place, kind, doubtful)
        return tried[self._ways.get(place, fits[0])]

    def _settle(self, sheet: Sheet, place: _Place, kind: OrderedType, doubtful: str) -> str:
        """Choose a convention for cells that fit both: by the rest of the file, or the model."""
        option, spelling, name = place
        if option not in self._evidence:
            self._evidence[option] = self._shown(kind)
        evidence = self._evidence[option]
        if place in evidence:
            return evidence[place]
        trained: str | None = getattr(self._trained, option)
        if option == "decimal":
            usual = "." if "," not in doubtful and sheet.delimiter in (",", None) else None
            way = trained or usual
            if sheet.delimiter != self._trained.delimiter:  # it is from some other program
                way, trained = usual if way == usual else None, None
        else:
            usual, marks = "dmy" if spelling[0] == "." else None, self._trained.date_marks
            trained = trained if not marks or spelling[0] in marks else None
            way = trained or usual
        witnesses = {at.column: way for at, way in evidence.items() if at.spelling == spelling}
        if shown := _only(set(witnesses.values())):
            way = shown if usual in (None, shown) else trained
            if trained not in (None, way) and witnesses.keys().isdisjoint(self.tested):
                way = None
        if way is None:
            way = max(evidence.values(), default=kind.conventions[0])
            readings = " or ".join(_brief(kind.parse(doubtful, each)) for each in kind.conventions)
            message = f"{excerpt(doubtful)} could be {readings}; give --{option.replace('_', '-')}"
            sheet.faults.add(f"{sheet.place(name, doubtful)}: {message}", option, **{option: way})
        return way

    def _shown(self, kind: OrderedType) -> dict[_Place, str]:
        """Find, in the whole file, each column and spelling that fits only one convention."""
        fits: dict[_Place, Sequence[str]] = defaultdict(lambda: kind.conventions)
        for sheet in self._batches():
            for name in sheet.columns:
                known = [text for text in self.known(sheet, name) if isinstance(text, str)]
                for spelling, texts in _by_spelling(kind, known).items():
                    place = _Place(kind.option, spelling, name)
                    fits[place] = list(_fitting(kind, fits[place], texts))
        return {place: ways[0] for place, ways in fits.items() if len(ways) == 1}

    def _refuse(
        self, sheet: Sheet, name: str, kind: OrderedType, strays: list[str], remedy: dict[str, Any]
    ) -> None:
        """Note the cells that are not of their column's type. A few words may mean missing."""
        first = strays[0]
        message = kind.misfit(sheet, name, first)
        if kind.reads(first):
            message += " written like the others"
        if may_be_a_unit(sheet, name, first):
            message += UNITS_HINT
        if len(strays) > 1:
            message += f", nor is {show_names(strays[1:], 4)}"
        advice = "correct it, name it as missing with --na, "
        if name == self.number:
            advice += "or choose another --target"
        else:
            advice += "or --ignore it" if remedy else "or leave it empty"
        if "nominal" in remedy:
            advice = f"give --nominal if the column holds codes; or else {advice}"
        is_all = len(strays) == len(self.known(sheet, name)) > 1
        remedy = (not is_all and self.as_missing(sheet, strays)) or remedy
        sheet.faults.add(f"{message}; {advice}", ("stray", name), **remedy)

    def _remark(self, sheet: Sheet, name: str, texts: Collection[str]) -> None:
        """Note a column's units. Units that differ are a fault."""
        symbols, column = self._symbols[name], f"column {excerpt(name)}"
        joined = "".join(texts)
        symbols.update(symbol for symbol in UNITS if symbol in joined)
        bare = next((text for text in texts if "%" not in text and text != "0"), None)
        if bare and name not in self._bare:
            self._bare[name] = f"{sheet.place(name, bare)}: {excerpt(bare)}"
        if len(symbols) > 1:
            mixed = f"{column} mixes {show_names(sorted(symbols))}; use one unit"
            other = "" if name == self.number else ", or --nominal"
            sheet.faults.add(mixed + other, ("unit", name))
        elif "%" in symbols and name in self._bare:
            sheet.faults.add(f"{self._bare[name]} has no % but others do; write them all alike")
        elif symbols:
            sheet.note(f"{column} is read without its {min(symbols)}")
        elif bare and folded(name) in map(folded, self._trained.percent):
            self._doubt_fractions(sheet, name)

    def _doubt_fractions(self, sheet: Sheet, name: str) -> None:
        """Refuse a column that was in % in training, if now it could be one of fractions."""
        message = f"column {excerpt(name)} was in % in training, so 70% is 70 and not 0.7"
        if message in sheet.notes or message in sheet.faults.messages:
            return
        texts = (text for batch in self._batches() for text in self.known(batch, name))
        if any(abs(parse_number(text, ".") or parse_number(text, ",") or 0) > 1 for text in texts):
            sheet.note(message)
        else:
            sheet.faults.add(f"{message}, but none is over 1; write each with its %", message)


def _doubt_century(sheet: Sheet, name: str, years: Collection[int], is_training: bool) -> None:
    """Refuse two-digit years such as 65 and 72, which would be learnt in the wrong order."""
    message = f"column {excerpt(name)} {SHORT_YEARS}"
    if is_training and years and min(years) < 2000 and max(years) >= _FAR_YEAR:
        sheet.faults.add(
            f"{message}, so they run from {min(years)} to {max(years)}; write the years in full, "
            "or --ignore the column"
        )
    elif years:
        sheet.note(message)


def _only(ways: set[str]) -> str | None:
    return min(ways) if len(ways) == 1 else None


def _by_spelling(kind: OrderedType, texts: list[str]) -> dict[str, list[str]]:
    if kind.spelling is None:
        return {"": texts} if texts else {}
    groups = defaultdict(list)
    for text in texts:
        groups[kind.spelling(text)].append(text)
    return groups


def _fitting(kind: OrderedType, ways: Iterable[str], texts: list[str]) -> dict[str, list[Any]]:
    """Map each convention that can read all the texts to their values."""
    is_read = partial(is_not, None)
    tried = {
        way: (kind.option == "decimal" and numbers_at_once(texts, way))
        or list(takewhile(is_read, map(kind.parse, texts, repeat(way))))
        for way in ways
    }
    return {way: values for way, values in tried.items() if len(values) == len(texts)}


def _brief(value: Any) -> str:
    return f"{value:.15g}" if isinstance(value, (int, float)) else str(value.date())
