# SPDX-License-Identifier: MIT
"""The leaves and tests of a written tree, and what to say of a line that is neither."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice
from math import inf

from ... import tables
from ...base.words import show_names
from ...data.attribute import DATE, Attribute
from ...data.conventions import DATE_ORDERS
from ...data.table import Table
from ...data.values import EPOCH, parse_iso, plain_number, spelling
from ...errors import ModelError, excerpt
from ...files.dates import parse_date
from ...model.phrases import MOST_SIGNS, Names, Phrases, opposite, typed_number, unwrapped
from ...rules import Condition, Interval, OneOf
from ...tables import NOMINAL, show_name
from ..claims import Claim
from .items import DICT_EXAMPLE, Item

_COUNTS = re.compile(r" ?\( *(\d[\d.e+-]*) *(?:/ *(\d[\d.e+-]*) *)?\)[.,;]?$", re.IGNORECASE)
_REMARK = re.compile(r"[(\[][^()\[\]]*[)\]][.;]?$")
_LEAD = r"(?i:--?>|=>|[:=→⇒]|\b(?:then|return|is)\b)\s*"
_ARROW = re.compile(r"--?>|==?>|[:→⇒]| [-\u2013\u2014] |\b(?:then|return)\b", re.IGNORECASE)
_NO_ANSWER = ("none", "null", "?")  # for a branch without rows
_HALF_A_DIGIT = 5.0001e-7  # J48 prints thresholds to six decimals


class Wording(Phrases):
    """Reads the parts of one tree."""

    def __init__(self, table: Table, text: str = "", is_dict: bool = False) -> None:
        super().__init__(table, self._date)
        self._table, self._is_dict = table, is_dict
        self._is_wekas = bool(re.search(r"\(\d+\.\d+(?:E-?\d+)?[/)]", text))
        printed = re.search(r"(?m)^\|--- .* <= -?\d+\.(\d+)\s*$", text)  # by scikit-learn
        self._decimals = len(printed[1]) if printed else 0
        self._labels = {spelling(label): label for label in table.classes}
        self._classes = Names(self._labels)
        self._targets = Names({table.target: 0, "class": 0, "value": 0})

    def _date(self, text: str) -> date | None:
        """Read a date as the table's file spelt it, or as Weka does: in milliseconds."""
        number = plain_number(text) if self._is_wekas else None
        if number is not None:
            is_date = -62_135_596_800_000 <= number < 253_402_300_800_000
            return EPOCH + timedelta(microseconds=round(number * 1000)) if is_date else None
        known = self._table.reading.date_order
        dates = {parse_date(text, order) for order in ([known] if known else DATE_ORDERS)} - {None}
        return parse_iso(text) or (dates.pop() if len(dates) == 1 else None)

    def leaf(self, text: str) -> Claim | None:
        """Read an answer, perhaps after the target's name, and before its counts or a remark."""
        counts = _COUNTS.search(text)
        figures = [plain_number(each) for each in counts.groups("0")] if counts else [None]
        if counts and None not in figures and (claim := self._answer(text[: counts.start()])):
            claim.printed = figures[0] or 0, figures[1] or 0
            return claim
        return self._answer(text) or self._answer(_REMARK.sub("", text))

    def _answer(self, text: str) -> Claim | None:
        text = text.strip()
        forms = [text, re.sub(f"^{_LEAD}", "", text), bare := re.sub(f"^(?:{_LEAD})+", "", text)]
        for lead in islice(re.finditer(_LEAD, bare), MOST_SIGNS):
            if self._targets.find(bare[: lead.start()]) is not None:
                forms.append(bare[lead.end() :])
        for form in dict.fromkeys(forms):
            if (name := self._classes.find(form)) is not None:
                return Claim(self._labels[name])
            number = None if self._labels else typed_number(digits := unwrapped(form.rstrip(".;")))
            if number is not None:
                return Claim(number, blur=_rounding(digits, number))
        return Claim() if forms[-1].lower() in _NO_ANSWER else None

    def divided(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield each way to take a line as a branch and what it leads to, from the left."""
        for arrow in list(_ARROW.finditer(text))[-MOST_SIGNS:]:
            yield text[: arrow.start()], text[arrow.end() :]

    def test(self, answers: Sequence[Condition], possible: Condition | None = None) -> Claim:
        """Return the test that has these branches. A cut's lower side must come first."""
        first = answers[0]
        claim = Claim(attribute=first.attribute)
        if isinstance(first, Interval):
            key = first.attribute.name, first.at_most
            claim.threshold, claim.is_strict = self.strict.get(key, key[1]), key in self.strict
            claim.blur = _HALF_A_DIGIT
            return claim
        groups = [each.values for each in answers if isinstance(each, OneOf)]
        every = possible.values if isinstance(possible, OneOf) else set(first.attribute.values)
        is_whole = len(groups) == 2 and groups[0] | groups[1] >= every
        if is_whole and (len(first.attribute.values) > 2 or not all(groups)):
            claim.subset = first.values
        else:
            claim.values = {v: branch for branch, group in enumerate(groups) for v in sorted(group)}
        return claim

    def refuse_rounded(self, item: Item, answer: Condition) -> None:
        """Refuse a threshold of scikit-learn's text whose rounding may have moved some rows."""
        if self._decimals and isinstance(answer, Interval):
            cells, half = self.distinct(answer.attribute), 0.5000001 * 0.1**self._decimals
            near = cells[bisect_left(cells, answer.at_most - half) :][:1]
            is_close = near and near[0] <= answer.at_most + half
            if is_close and any(round(cell, self._decimals - 1) != cell for cell in cells):
                raise item.error(
                    f"{excerpt(item.text)} is rounded too far to tell which rows it parts; "
                    "print the tree by export_text(..., decimals=17)"
                )

    def unreadable(
        self, item: Item, attribute: tables.Attribute | None, example: str = ""
    ) -> ModelError:
        """Name the line, what it may hold, and a form that can be read."""
        advice = self.advice(re.sub(r"(?i)^if ", "", item.text), attribute)
        advice = advice.replace("read as nominal", "read as nominal (--nominal)")
        classes = f", and the classes are {show_names(self._labels)}"
        classes = classes if self._labels else ", and a leaf is a plain number such as 1075.5"
        return item.error(
            f"cannot read {excerpt(item.text)}: {advice}{classes}; {example or self.example()}"
        )

    def example(self, is_rule: bool = False) -> str:
        if self._is_dict:
            return f"write {DICT_EXAMPLE}"
        first, target = (*self._table.attributes, Attribute("x", ""))[0], self._table.target
        value = "<= 2024-01-31" if first.type == DATE else "<= 5"
        if first.type == NOMINAL and first.values:
            value = f"= {show_name(first.values[0])}"
        branch, label = f"{show_name(first.name)} {value}", show_name((*self._labels, 2.5)[0])
        if is_rule:
            return f"write each rule like 'IF {branch} AND ... THEN {show_name(target)} = {label}'"
        return f"write a line like '{branch}: {label}', or '{branch}' with more indented under it"


def is_cut(answers: Sequence[Condition]) -> bool:
    """Tell whether two answers are the lower and the upper side of one threshold."""
    low = answers[0]
    return isinstance(low, Interval) and low.above == -inf and [*answers] == [low, opposite(low)]


def _rounding(digits: str, number: float) -> float:
    """Return how far a written mean may be off: half its last digit, or of its second if less."""
    exact = Decimal(digits.replace(",", ".").replace("\u2212", "-"))
    place = min(int(exact.as_tuple().exponent), exact.adjusted() - 1)
    if exact.adjusted() >= 15:  # dtref writes six digits of such a number, and then zeros
        place = max(place, exact.adjusted() - 5)
    return 0.5000001 * 10.0**place if number else 0.0
