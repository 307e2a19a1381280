# SPDX-License-Identifier: MIT
"""Warnings about a table that was read correctly, but may not be what its owner meant."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from ..base.words import counted, show_names
from ..data.attribute import Attribute
from ..data.cautions import identifiers, odd_target
from ..data.table import Table
from ..data.values import folded, plain_number
from ..errors import excerpt
from .cells import FEW_VALUES, looks_ordered
from .numbers import parse_number
from .sheet import Sheet

_DATE_LIKE = re.compile(
    r"\d\d?([-.])\d\d?\1\d\d|(19|20)\d\d[-/]\d\d|[A-Z][a-z]{2}[- ](\d\d){1,2}|\d\d?(:\d\d){1,2}"
)
_WITH_UNIT = re.compile(r"\(?[+-]?\d[\d.,]*(\)| ?[^\d\s.,-]{1,8})|[^\d\s]{1,3} \d[\d.,]*")


def advise(table: Table, sheet: Sheet, chosen_nominal: Sequence[str]) -> Iterator[str]:
    """Yield a line for each thing that deserves a second look."""
    yield from (f"{warning}; leave it out with --ignore" for warning in identifiers(table))
    for attribute, cells in zip(table.attributes, table.cells):
        if cells.count(None) == len(cells):
            yield f"column {excerpt(attribute.name)} has no values"
        if attribute.name not in table.declared:
            yield from _lookalikes(attribute.name, attribute.values)
            if attribute.name not in chosen_nominal:
                yield from _hidden_numbers(attribute)
    if table.target not in table.declared:
        classes = [str(label) for label in table.classes]
        yield from _lookalikes(table.target, classes)
        if table.target not in chosen_nominal:
            numbers = [parse_number(text, ".") or parse_number(text, ",") or 0 for text in classes]
            is_ordered = all(map(looks_ordered, classes))
            remedy = "choose another --target, or group the values"
            if is_ordered and any(numbers):
                remedy = f"to predict a number, give --task regression; or else {remedy}"
            for warning in odd_target(table, numbers if is_ordered else None):
                yield f"{warning}; {remedy}"
    if len(set(table.labels) - {None}) == 1:
        yield f"every row has the same {excerpt(table.target)}; is that the right --target?"
    if None in table.labels:
        rows, line = table.labels.count(None), sheet.lines[table.labels.index(None)]
        yield (
            f"left out {counted(rows, 'row')} with no {'class' if table.classes else 'target'}, "
            f"from line {line} (a total or a note?)"
        )


def _lookalikes(name: str, values: Iterable[str]) -> Iterator[str]:
    """Name the first values that differ only in case, a final point or the form of a number."""
    groups: dict[object, list[str]] = {}
    for value in values:
        number = None if value.startswith("0") and value.isdigit() else plain_number(value)
        key = (folded(value).rstrip(".") or value) if number is None else number
        groups.setdefault(key, []).append(value)
    alike = next((group for group in groups.values() if len(group) > 1), None)
    if alike:
        remedy = "correct one?"
        if len(set(map(folded, alike))) < len(alike):
            remedy = "they differ only in case; in CSV, --fold-case merges them"
        examples = " and ".join(map(excerpt, alike[:3]))
        yield f"column {excerpt(name)} keeps {examples} apart: {remedy}"


def _hidden_numbers(attribute: Attribute) -> Iterator[str]:
    """Say why a nominal column that nearly holds numbers or dates was not read as them."""
    values, name = attribute.values[:1000], excerpt(attribute.name)
    words = [value for value in values if not looks_ordered(value)]
    if 0 < len(words) < len(values) <= FEW_VALUES or 0 < len(words) * 2 <= len(values):
        yield (
            f"column {name} is nominal because of {show_names(words, 3)}; "
            "give --na if that means missing, or --nominal if this is right"
        )
    elif values and all(map(_DATE_LIKE.fullmatch, values)):
        yield (
            f"column {name} is nominal, but {excerpt(values[0])} looks like a date or a time; "
            "write it as 2024-01-31 or as a number, or give --nominal if this is right"
        )
    elif len(values) > 4 and len(list(filter(_WITH_UNIT.fullmatch, words))) * 2 > len(values):
        yield (
            f"column {name} is nominal, but {excerpt(values[0])} looks like a number with a unit; "
            "remove the units, or give --nominal if this is right"
        )


def missing_words(sheet: Sheet, names: Iterable[str], missing: frozenset[str]) -> Iterator[str]:
    """Name the words read as missing in columns of text, where NA might be North America."""
    for name in names:
        cells = sheet.columns[name]
        for word in sorted(missing.intersection(cells) - {"", "?"}):
            yield (
                f"column {excerpt(name)}: {excerpt(word)} is read as missing in "
                f"{counted(cells.count(word), 'row')}; if it is a value, give --na '?'"
            )
