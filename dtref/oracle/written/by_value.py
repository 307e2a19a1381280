# SPDX-License-Identifier: MIT
"""Columns of numbers that a written tree takes as categories, with a branch for each value."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ...data.columns import typed_column
from ...data.table import Table
from ...tables import NUMERIC, Attribute
from .items import Item
from .wording import Wording

_BETWEEN_CONDITIONS = re.compile(r"(?i)\b(?:else|elif|if|when|and|then)\b|&&?|[∧^]|--?>|=>|[→⇒]")
_SIGN = re.compile(r"(?i)[<>≤≥]|!?==?|\b(?:is|in)\b")
_VALUE = re.compile(r"""(?i)\s*(?:==?|is\b|in\b)?\s*["'“‘{\[(]?[-+]?\.?\d""")
_CUT = re.compile(r"\s*[<>≤≥]")


def tested_by_value(items: list[Item], wording: Wording) -> set[str]:
    """Name the numeric columns whose branches are like "x = 1", and never like "x <= 1"."""
    by_value, by_cut, waiting = set(), set(), list(items)
    while waiting:
        item = waiting.pop()
        waiting += item.children
        for attribute, answer in _answers(item, wording):
            if attribute.type == NUMERIC and _CUT.match(answer):
                by_cut.add(attribute.name)
            elif attribute.type == NUMERIC and _VALUE.match(answer):
                by_value.add(attribute.name)
    return by_value - by_cut


def _answers(item: Item, wording: Wording) -> Iterator[tuple[Attribute, str]]:
    """Yield each attribute that an item asks about, with the start of an answer."""
    if heading := wording.heading(item):
        yield from ((heading, child.text) for child in item.children)
    for piece in _BETWEEN_CONDITIONS.split(item.text):
        sign = _SIGN.search(piece)
        if sign and (attribute := wording.attribute(piece[: sign.start()].lstrip("( "))):
            yield attribute, piece[sign.start() :]


def with_nominal(table: Table, names: set[str]) -> Table:
    """Return the table as if some of its columns had been read as nominal."""
    columns = [
        typed_column(attribute.name, cells, True, None)
        if attribute.name in names
        else (attribute, cells)
        for attribute, cells in zip(table.attributes, table.cells)
    ]
    attributes, cells = zip(*columns)
    return replace(table, attributes=attributes, cells=cells)
