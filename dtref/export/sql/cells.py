# SPDX-License-Identifier: MIT
"""A row's cells as the tests compare them, whatever types its columns have."""

from __future__ import annotations

from collections.abc import Mapping
from string import Template

from ...data.attribute import DATE, Attribute
from ...data.values import parse_iso
from ...tables import NOMINAL
from ..flat import Flat, Spellings
from .dialects import ENGINES
from .literals import printed_forms, sql_name, sql_string, sql_strings


def of_column(template: str, attribute: Attribute, dialect: str) -> str:
    # Qualified, or SQLite would read the name of an absent column as a string.
    return Template(template).substitute(x=f"source.{sql_name(attribute.name, dialect)}")


class Cells:
    """The columns of the subquery `cell`.

    A test says NOT for the values outside its subset, which must not hold for an unseen one.
    So in such a column, unseen values become one stand-in, or in a sided model NULL.
    """

    def __init__(self, flat: Flat, dialect: str) -> None:
        self._is_sided, self._dialect = flat.is_sided, dialect
        self._closed = {
            each.attribute.name for each in flat.nodes if each.attribute and each.others
        }
        cells = (f"  {self._cell(each)} AS {sql_name(each.name, dialect)}" for each in flat.tested)
        self.text = ",\n".join(cells)

    def stand_in(self, attribute: Attribute) -> str | None:
        """Return the text that stands for an unseen value, unless NULL does."""
        text = "unseen"
        while text in attribute.positions:
            text += "?"
        return None if self._is_sided else text

    def _cell(self, attribute: Attribute) -> str:
        """Return a column as a nominal value, a number or a moment."""
        engine = ENGINES[self._dialect]
        ordered = engine.duration if attribute.is_duration else engine.number
        nominal = engine.dated_text if any(map(parse_iso, attribute.values)) else engine.text
        template = {NOMINAL: nominal, DATE: engine.moment}.get(attribute.type, ordered)
        text = of_column(template, attribute, self._dialect)
        return self._matched(text, attribute) if attribute.type == NOMINAL else text

    def _matched(self, text: str, attribute: Attribute) -> str:
        """Return the nominal value that a cell's text stands for."""
        spellings, bare = Spellings.of(attribute), f"trim({text})"
        by_number: dict[str, str | None] = {
            form: value for n, value in spellings.numbers.items() for form in printed_forms(n)
        }
        if by_number:
            by_number.update({"NaN": None, "nan": None})
        is_decimal = f"{bare} LIKE '%._%' AND {bare} NOT LIKE '%e%'"
        trimmed = f"CASE WHEN {is_decimal} THEN rtrim({bare}, '0') || '0' ELSE {bare} END"
        others = {form: value for form, value in spellings.exact.items() if form != value}
        values, last = sql_strings(attribute.values, self._dialect), bare
        if attribute.name in self._closed:
            whens = f"WHEN {bare} IN ({values}) THEN {bare}"
            if unseen := self.stand_in(attribute):
                whens += f" WHEN {bare} IS NOT NULL THEN '{unseen}'"
            last = f"CASE {whens} END"
        matched = self._lookup(trimmed, by_number, last)
        matched = self._lookup(f"lower({bare})", spellings.lowered, matched)
        matched = self._lookup(bare, others, matched)
        is_changed_by_trimming = any(value != value.strip() for value in attribute.values)
        if matched == last and not is_changed_by_trimming:
            return last
        return f"CASE WHEN {text} IN ({values}) THEN {text}\n    ELSE {matched} END"

    def _lookup(self, key: str, values: Mapping[str, str | None], otherwise: str) -> str:
        whens = [f"WHEN {self._string(k)} THEN {self._string(v)}" for k, v in values.items()]
        return f"CASE {key} {' '.join(whens)} ELSE {otherwise} END" if whens else otherwise

    def _string(self, text: str | None) -> str:
        return "NULL" if text is None else sql_string(text, self._dialect)
