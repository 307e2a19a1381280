# SPDX-License-Identifier: MIT
"""The leaves and tests of a written tree, and what to say of a line that is neither."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache, partial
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
from ...model.phrases import MOST_SIGNS, Names, Phrases, typed_number, unwrapped
from ...rules import Condition, Interval, OneOf
from ...tables import NOMINAL, show_name
from ..claims import Claim
from .items import DICT_EXAMPLE, Item
from .programs import Columns, class_codes
from .sides import is_known, is_missing, opposite, sided

_COUNTS = re.compile(r" ?\( *(\d[\d.e+-]*) *(?:/ *(\d[\d.e+-]*) *)?\)[.,;]?$", re.IGNORECASE)
_REMARK = re.compile(r"[(\[][^()\[\]]*[)\]][.;]?$")
_LEAD = r"(?i:--?>|=>|[:=→⇒]|\b(?:then|return|is)\b)\s*"
_ARROW = re.compile(r"--?>|==?>|[:→⇒]| [-\u2013\u2014] |\b(?:then|return)\b", re.IGNORECASE)
_FIGURES = re.compile(r"[(\[](?=[^()\[\]]*\d)[^()\[\]]*[)\]][:?]?\s*$")  # such as [4+, 6-]
_TITLE = re.compile(r"^(?:root(?: node)?|node|test|split(?: on)?)\b ?[:=]?", re.IGNORECASE)
_OR_MISSING = re.compile(r"\sor missing\s*:?\s*$", re.IGNORECASE)
_WHETHER_KNOWN = re.compile(r"\s*is (?:(missing)|known|not missing)\s*:?\s*", re.IGNORECASE)
_AGAINST_A_HALF = re.compile(r"(.*?)(<=?|>=?) *0\.50*\s*:?\s*")  # as 0 is parted from 1
_BLANK = re.compile(r"[?.…_]+|todo|tbd", re.IGNORECASE)
_WORDS_FOR_A_LEAF = ("class", "value", "leaf", "label", "answer", "predict", "prediction")
_REMEMBERED = 4096
_NO_ANSWER = ("none", "null", "?")  # for a branch without rows
_HALF_A_DIGIT = 5.0001e-7  # J48 prints thresholds to six decimals


class Wording(Phrases):
    """Reads the parts of one tree."""

    def __init__(
        self, table: Table, text: str = "", is_dict: bool = False, by_side: bool = False
    ) -> None:
        super().__init__(table, self._date)
        self._table, self._is_dict, self._by_side = table, is_dict, by_side
        self._is_wekas = bool(re.search(r"\(\d+\.\d+(?:E-?\d+)?[/)]", text))
        printed = re.search(r"(?m)^\|--- .* <= -?\d+\.(\d+)\s*$", text)  # by scikit-learn
        self._decimals = len(printed[1]) if printed else 0
        self._labels = {spelling(label): label for label in table.classes}
        self._classes = Names(self._labels)
        self._targets = Names(dict.fromkeys([table.target, *_WORDS_FOR_A_LEAF]))
        self._columns = Columns([attribute.name for attribute in table.attributes], text)
        self._codes = class_codes(table, text)
        # A line is tried at many divisions, whose pieces come again and again.
        self._remembered_attribute = lru_cache(_REMEMBERED)(self._attribute)
        self._remembered_condition = lru_cache(_REMEMBERED)(self._condition)

    def _date(self, text: str) -> date | None:
        """Read a date as the table's file spelt it, or as Weka does: in milliseconds."""
        number = plain_number(text) if self._is_wekas else None
        if number is not None:
            is_date = -62_135_596_800_000 <= number < 253_402_300_800_000
            return EPOCH + timedelta(microseconds=round(number * 1000)) if is_date else None
        known = self._table.reading.date_order
        orders = [known] if known else DATE_ORDERS
        dates = {parse_date(text, order) for order in orders} - {None}
        return parse_iso(text) or (dates.pop() if len(dates) == 1 else None)

    def attribute(self, text: str) -> tables.Attribute | None:
        """Find a column by its name, or as a program names it."""
        return self._remembered_attribute(text)

    def _attribute(self, text: str) -> tables.Attribute | None:
        own = None if self._columns.overrules(text) else super().attribute(text)
        if own or (name := self._columns.meant_by(text)) is None:
            return own
        return super().attribute(name)

    def heading(self, item: Item) -> tables.Attribute | None:
        """Find the attribute that stands alone above its answers, perhaps as "<Wind> (5 rows)"."""
        return self.title(item.text) if item.children else None

    def title(self, text: str) -> tables.Attribute | None:
        """Find the attribute that a text names and says no more of, as "Root: Wind" does."""
        if named := self.attribute(text):
            return named
        if self.condition(text):
            return None
        bare = _FIGURES.sub("", text).strip()
        forms = bare, _TITLE.sub("", text), _TITLE.sub("", bare).strip(" <>*")
        return next(filter(None, map(self.attribute, forms)), None)

    def is_blank(self, text: str) -> bool:
        """Tell whether a text stands for work that is still to do, as "..." does."""
        return bool(_BLANK.fullmatch(text.strip()))

    def condition(self, text: str) -> Condition | None:
        """Read a condition, which may take in the missing cells, or have counts after it."""
        return self._remembered_condition(text)

    def _condition(self, text: str) -> Condition | None:
        return self._decorated(super().condition, text) or self._of_a_dummy(text)

    def answer(self, attribute: tables.Attribute, text: str) -> Condition | None:
        """Read what follows an attribute's name."""
        plain = self._decorated(partial(super().answer, attribute), text)
        known = _WHETHER_KNOWN.fullmatch(text)
        if known and (self._by_side or not plain):
            return is_missing(attribute) if known[1] else is_known(attribute)
        return plain or self._of_a_switch(attribute, text)

    def _decorated(self, read: Callable[[str], Condition | None], text: str) -> Condition | None:
        """A value may be named "missing" too. Then the learner's rule decides which is meant."""
        for form in dict.fromkeys((text, _FIGURES.sub("", text))):
            plain, side = read(form), _OR_MISSING.search(inner := unwrapped(form))
            if side and (self._by_side or not plain) and (known := read(inner[: side.start()])):
                return sided(known, True)
            if plain:
                return plain
        return None

    def _of_a_switch(self, attribute: tables.Attribute, text: str) -> Condition | None:
        """Read "<= 0.5" of a column of true and false, which most programs hold as 1 and 0."""
        cut = _AGAINST_A_HALF.fullmatch(text.strip())
        if not cut or cut[1] or len(attribute.values) != 2:
            return None
        false, true = super().answer(attribute, "False"), super().answer(attribute, "True")
        return false and true and (false if "<" in cut[2] else true)

    def _of_a_dummy(self, text: str) -> Condition | None:
        """Read "Wind_Weak <= 0.5", which is of a column that one-hot encoding made of Wind."""
        cut = _AGAINST_A_HALF.fullmatch(text)
        if not cut:
            return None
        for joint in islice(re.finditer("[_=]", cut[1]), MOST_SIGNS):
            attribute = self.attribute(cut[1][: joint.start()])
            if attribute and (value := super().answer(attribute, "= " + cut[1][joint.end() :])):
                return opposite(value) if "<" in cut[2] else value
        return None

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
        for form in dict.fromkeys([*forms, *map(unwrapped, forms)]):
            if (name := self._classes.find(self._codes.get(form, form))) is not None:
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
        claim.missing = next((side for side, each in enumerate(answers) if each.missing), None)
        if isinstance(first, Interval):
            key = first.attribute.name, first.at_most
            claim.threshold, claim.is_strict = self.strict.get(key, key[1]), key in self.strict
            claim.blur = _HALF_A_DIGIT
            if claim.is_strict or not self._is_wekas:  # only J48's rounding may move a row
                claim.gap = self._gap_at(first)
            return claim
        groups = [each.values for each in answers if isinstance(each, OneOf)]
        every = possible.values if isinstance(possible, OneOf) else set(first.attribute.values)
        is_whole = len(groups) == 2 and groups[0] | groups[1] >= every
        if is_whole and (len(first.attribute.values) > 2 or not all(groups)):
            claim.subset = first.values
        else:
            claim.values = {v: branch for branch, group in enumerate(groups) for v in sorted(group)}
        return claim

    def _gap_at(self, lower_side: Interval) -> tuple[float, float]:
        """Return the table's last value on the lower side of a cut, and its first on the upper."""
        cells = self.distinct(lower_side.attribute)
        place = bisect_right(cells, lower_side.at_most)
        low = cells[place - 1] if place else -inf
        high = cells[place] if place < len(cells) else inf
        return low, high

    def refuse_rounded(self, item: Item, answer: Condition) -> None:
        """Refuse a threshold of scikit-learn's text whose rounding may have moved some rows."""
        if self._decimals and isinstance(answer, Interval) and answer.at_most < inf:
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
        advice = self._what_is_wrong(re.sub(r"(?i)^(?:el)?if ", "", item.text), attribute)
        if self._labels:
            classes = f", and the classes are {show_names(self._labels)}"
        else:
            classes = ", and a leaf is a plain number such as 1075.5"
        return item.error(
            f"cannot read {excerpt(item.text)}: {advice}{classes}; {example or self.example()}"
        )

    def _what_is_wrong(self, text: str, attribute: tables.Attribute | None) -> str:
        for head, tail in self.divided(text):
            if tail.strip() and (
                self.condition(head) or (attribute and self.answer(attribute, head))
            ):
                return f"{excerpt(tail.strip())} is no answer"
        advice, subject = self.advice(text, attribute), self.subject(text) or attribute
        if subject is None:
            if self._table.reading.header:
                return advice
            return f"the table has no header line, so {advice} (add one with the tree's names)"
        if subject.type != NOMINAL:
            return f"{advice} (--nominal)"
        if re.search(r"[<>]=? *-?\d", text):
            return f"{advice} (for a tree that was grown on codes, give the table of codes)"
        return advice

    def example(self, is_rule: bool = False) -> str:
        if self._is_dict:
            return f"write {DICT_EXAMPLE}"
        first, target = (*self._table.attributes, Attribute("x", "numeric"))[0], self._table.target
        value = "<= 2024-01-31" if first.type == DATE else "<= 5"
        if first.type == NOMINAL and first.values:
            value = f"= {show_name(first.values[0])}"
        branch, label = f"{show_name(first.name)} {value}", show_name((*self._labels, 2.5)[0])
        if is_rule:
            return f"write each rule like 'IF {branch} AND ... THEN {show_name(target)} = {label}'"
        return f"write a line like '{branch}: {label}', or '{branch}' with more indented under it"


def is_cut(answers: Sequence[Condition]) -> bool:
    """Tell whether two answers are the lower and the upper side of one threshold."""
    low, *others = (sided(answer, False) for answer in answers)
    is_low = isinstance(low, Interval) and low.above == -inf
    return is_low and others == [sided(opposite(low), False)]


def _rounding(digits: str, number: float) -> float:
    """Return how far a written mean may be off: half its last digit, or of its second if less."""
    exact = Decimal(digits.replace(",", ".").replace("\u2212", "-"))
    place = min(int(exact.as_tuple().exponent), exact.adjusted() - 1)
    if exact.adjusted() >= 15:  # dtref writes six digits of such a number, and then zeros
        place = max(place, exact.adjusted() - 5)
    return 0.5000001 * 10.0**place if number else 0.0
