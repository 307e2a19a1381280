# SPDX-License-Identifier: MIT
"""A tree as C99 that is also C++: constant tables and a loop, with no heap and no recursion."""

from __future__ import annotations

import re
from collections.abc import Iterable
from string import Template

from ...data.attribute import DATE, Attribute
from ...errors import OptionError, excerpt
from ..flat import Flat
from .guards import precision_guard, size_guard
from .literals import c_string, fixed_point
from .program import template
from .tables import avr_bytes, letters, tables_of


def to_c(flat: Flat, probabilities: bool, name: str) -> str:
    """Return a file that defines NAME_classify or NAME_estimate. Users' text is only data in it."""
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name):
        raise OptionError(
            f"a name for C is a letter and then letters, digits or _, not {excerpt(name)}"
        )
    text, tables, how = template(flat, probabilities), tables_of(flat), flat.combination
    largest = max(len(flat.classes), len(flat.columns), letters(tables), *map(len, tables.values()))
    index, index_bytes = ("short", 2) if largest < 2**15 else ("long", 4)
    sizes = avr_bytes(flat, tables, index_bytes)
    written = {table: size for table, size in sizes.items() if f"${table}" in text}
    # The program is renamed before the tree goes in, whose text must stay as it is.
    text = text.replace("dtref_", "${lower}_").replace("DTREF_", "${upper}_")
    return Template(text).substitute(
        {table: _lines(rows) for table, rows in tables.items()},
        lower=name,
        upper=name.upper(),
        example=_example(flat, name.upper()),
        guards=size_guard(flat, written) + precision_guard(flat, name.upper()),
        index=index,
        column_count=len(flat.columns),
        tested_count=len(flat.tested),
        class_count=len(flat.classes),
        names=_lines([*(c_string(each.name) for each in flat.columns), "0"]),
        classes=_lines(c_string(str(label)) for label in flat.classes),
        tolerance=fixed_point(flat.tolerance),
        tree_count=how and len(how.roots),
        score_count=how and len(how.start),
        divisor=how and how.divisor,
    )


def _example(flat: Flat, macro: str) -> str:
    """Return the cells of a row that the tree can be asked about."""
    cuts = {node.attribute: node.thresholds[0] for node in flat.nodes[::-1] if node.thresholds}

    def cell(attribute: Attribute) -> str:
        if attribute in cuts and attribute.type == DATE:
            return f"DATE({cuts[attribute]}LL)"
        if attribute in cuts:
            return f"NUMBER({float(cuts[attribute])!r})"
        is_text = attribute.values and attribute in flat.tested
        return f"TEXT({c_string(attribute.values[0])})" if is_text else "MISSING"

    cells = [f"{macro}_{cell(each)}, // {c_string(each.name)}" for each in flat.columns]
    return "".join(f" *         {each}\n" for each in cells or [f"{macro}_MISSING"])


def _lines(items: Iterable[str]) -> str:
    return "".join(f"    {item},\n" for item in items)
