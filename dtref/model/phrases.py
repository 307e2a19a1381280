# SPDX-License-Identifier: MIT
"""Reading a condition, such as "Humidity <= 70", as dtref prints it or as people type it.

A name may hold any character, so a phrase is tried at each place where it could be divided, until
both parts are the table's own names. What cannot be read gives None.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from itertools import islice
from math import inf

from .. import tables
from ..base.words import show_names
from ..data.attribute import DATE, Attribute
from ..data.table import Table
from ..data.values import folded, is_truth, meaning, parse_iso, plain_number
from ..rules import Condition, Interval, OneOf
from ..tables import NOMINAL, show_name

MOST_SIGNS = 50  # in one name or value, of those that also divide a phrase
_RELATION = re.compile(
    r"<=|>=|!=|<>|==|[≤≥≠∈∉<>=:]|\b(?:is not|not in|is in|is|in)\b", re.IGNORECASE
)
_SYNONYMS = {"≤": "<=", "≥": ">=", **dict.fromkeys(("≠", "<>", "∉", "is not", "not in"), "!=")}
_AND = re.compile(r"(\sand\s|&&?|[∧^])", re.IGNORECASE)
_LISTED = re.compile(r'\s*("(?:[^"\\]|\\.)*"|[^,]+)')
_WRAPPED = re.compile(r"""["'“‘`(\[{](.*)["'”’`)\]}]""", re.DOTALL)


class Names:
    """Finds a name as it is spelt, or else the only one that differs in case or spacing alone."""

    def __init__(self, names: Iterable[str]) -> None:
        self._known = Attribute("", NOMINAL, tuple(names))
        self._shown = {show_name(name): name for name in self._known.values}
        self._loose: dict[object, str | None] = {}
        for name in self._known.values:
            self._loose[self._key(name)] = None if self._key(name) in self._loose else name

    @staticmethod
    def _key(text: str) -> object:
        return meaning(re.sub(r"[ _]", "", folded(text)), True)

    def find(self, text: str) -> str | None:
        trimmed = text.strip().rstrip(".,;:?")
        for form in (text.strip(), unwrapped(text), trimmed, unwrapped(trimmed)):
            name = self._shown.get(form) or self._known.match(form)
            found = name if name in self._known.positions else self._loose.get(self._key(form))
            if found is not None:
                return found
        return None


def unwrapped(text: str) -> str:
    """Take off one pair of quotes or brackets."""
    inner = _WRAPPED.fullmatch(text.strip())
    return inner[1] if inner else text.strip()


class Phrases:
    """Reads conditions on the attributes of one table."""

    def __init__(self, table: Table, read_date: Callable[[str], date | None] = parse_iso) -> None:
        self._read_date, self._attributes = read_date, {a.name: a for a in table.attributes}
        self._names, self._cells = Names(self._attributes), dict(zip(self._attributes, table.cells))
        self._values: dict[str, Names] = {}
        self._sorted: dict[str, list[float]] = {}
        self.strict: dict[tuple[str, float], float] = {}  # the "< t" that a "<= u" was written as

    def attribute(self, text: str) -> tables.Attribute | None:
        name = self._names.find(text)
        return None if name is None else self._attributes[name]

    def conjunction(self, text: str) -> list[Condition] | None:
        """Read conditions that are joined by AND. Going backwards, a value may hold an "and"."""
        pieces, found, pending = _AND.split(text), [], list[str]()
        while pieces and len(pending) < 2 * MOST_SIGNS:
            pending.insert(0, pieces.pop())
            if len(pieces) % 2 == 0 and (condition := self.condition("".join(pending))):
                found.append(condition)
                pending, pieces[-1:] = [], []
        return None if pending else found[::-1]

    def condition(self, text: str) -> Condition | None:
        """Read a name and an answer, or an interval such as "1 < x <= 2"."""
        for form in dict.fromkeys((text, unwrapped(text))):
            if found := self._one_sided(form):
                return found
        denial = re.match(r"(?i)\s*(?:not\b|[!¬])", text)
        switch = self.attribute(text[denial.end() if denial else 0 :])
        if switch and len(switch.values) == 2 and all(map(is_truth, switch.values)):
            return self.answer(switch, str(not denial))  # as in "IF NOT Windy"
        low, sign, rest = [*re.split(r"(<=?|≤)", text, maxsplit=1), "", ""][:3]
        upper = self._one_sided(rest)
        lower = upper and self.answer(upper.attribute, (">" if sign == "<" else ">=") + low)
        return both(lower, upper) if lower and isinstance(upper, Interval) else None

    def _one_sided(self, text: str) -> Condition | None:
        for sign in islice(_RELATION.finditer(text), MOST_SIGNS):
            attribute = self.attribute(text[: sign.start()])
            if attribute and (found := self.answer(attribute, text[sign.start() :])):
                return found
        return None

    def answer(self, attribute: tables.Attribute, text: str) -> Condition | None:
        """Read what follows an attribute's name. A nominal value needs no "=" before it."""
        sign = _RELATION.match(text := text.strip())
        relation = _SYNONYMS.get(sign[0].lower(), sign[0]) if sign else ""
        operand, is_order = text[sign.end() if sign else 0 :], relation in ("<", "<=", ">", ">=")
        if attribute.type != NOMINAL:
            return self._side(attribute, relation, operand) if is_order else None
        if is_order:  # it may be part of a value, such as "<=30"
            operand = relation + operand
        values = self._listed(attribute, operand)
        if values is not None:
            return (
                opposite(OneOf(attribute, values)) if relation == "!=" else OneOf(attribute, values)
            )
        values = self._listed(attribute, text)
        return None if values is None else OneOf(attribute, values)

    def _listed(self, attribute: tables.Attribute, text: str) -> frozenset[str] | None:
        if attribute.name not in self._values:
            self._values[attribute.name] = Names(attribute.values)
        find = self._values[attribute.name].find
        if (value := find(text)) is not None:
            return frozenset([value])
        parts = [
            find(part)
            for item in _LISTED.findall(unwrapped(text.rstrip(" :")))
            for part in ([item] if find(item) is not None else re.split(r"(?i) or ", item))
        ]
        is_read = None not in parts and (parts or text.strip() == "{}")
        return frozenset(part for part in parts if part is not None) if is_read else None

    def _side(self, attribute: tables.Attribute, relation: str, operand: str) -> Interval | None:
        """Read one side of a cut. "< t" is "<= the value before t", if the table has a t."""
        text, name = unwrapped(operand.strip().rstrip(".,;:?")), attribute.name
        value = self._read_date(text) if attribute.type == DATE else typed_number(text)
        if value is None:
            return None
        cut = written = attribute.cell(value)
        if relation in ("<", ">="):
            cells = self.distinct(attribute)
            position = bisect_left(cells, cut)
            if cells[position : position + 1] == [cut]:
                cut = cells[position - 1] if position else cut - max(abs(cut) / 1e9, 1)
                self.strict[name, cut] = written
        return Interval(attribute, -inf, cut) if "<" in relation else Interval(attribute, cut)

    def distinct(self, attribute: tables.Attribute) -> list[float]:
        """Return an ordered attribute's values, from low to high."""
        if attribute.name not in self._sorted:
            self._sorted[attribute.name] = sorted(set(self._cells[attribute.name]) - {None})
        return self._sorted[attribute.name]

    def subject(self, text: str) -> tables.Attribute | None:
        """Return the attribute that a condition names, even if the rest cannot be read."""
        signs = islice(_RELATION.finditer(text), MOST_SIGNS)
        named = (self.attribute(text[: sign.start()]) for sign in signs)
        return next(filter(None, named), None)

    def advice(self, text: str, attribute: tables.Attribute | None = None) -> str:
        """Say what a condition that could not be read may hold."""
        attribute = self.subject(text) or attribute
        if attribute is None:
            return f"the attributes are {show_names(self._attributes)}"
        name = show_name(attribute.name)
        if attribute.type == NOMINAL:
            return f"{name} has the values {show_names(attribute.values)}"
        kind = "a date such as 2024-01-31" if attribute.type == DATE else "a number"
        return f"{name} is tested by <= or > and {kind}, unless it is read as nominal"


def typed_number(text: str) -> float | None:
    """Read a number, whose decimal mark may be a comma if that cannot be marking thousands."""
    is_decimal = re.fullmatch(r"[^.,]*,(?!\d{3}$)\d+", text)
    return plain_number((text.replace(",", ".") if is_decimal else text).replace("\u2212", "-"))


def both(first: Condition, second: Condition) -> Condition:
    """Return the condition that two on one attribute make together."""
    if isinstance(first, Interval) and isinstance(second, Interval):
        bounds = max(first.above, second.above), min(first.at_most, second.at_most)
        return Interval(first.attribute, *bounds)
    assert isinstance(first, OneOf)
    assert isinstance(second, OneOf)
    return replace(first, values=first.values & second.values)


def opposite(condition: Condition) -> Condition:
    """Return the other values, or the other side of a cut."""
    if isinstance(condition, OneOf):
        return replace(condition, values=frozenset(condition.attribute.values) - condition.values)
    is_low = condition.above == -inf
    bounds = (condition.at_most, inf) if is_low else (-inf, condition.above)
    return Interval(condition.attribute, *bounds)
