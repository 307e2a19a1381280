# SPDX-License-Identifier: MIT
"""A table may be read correctly, and yet not be what its owner meant.

Where a tree from it would probably be wrong, that is a fault, and the message names the flags.
Where the tree will be right, or the type was declared, it is only a note.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from shlex import quote

from ..base.words import counted, show_names
from ..data.attribute import Attribute
from ..data.cautions import (
    FEW_VALUES,
    MANY_CLASSES,
    is_measurement,
    like_an_id,
    likeness,
    name_in_words,
    odd_target,
    seldom_recur,
    signs_of_an_id,
)
from ..data.table import Table
from ..data.values import folded, is_code
from ..errors import NUMERAL, excerpt
from ..tables import NOMINAL
from .cells import Cells, looks_ordered
from .numbers import parse_number
from .sheet import Roles, Sheet

_DATE_LIKE = re.compile(
    r"\d\d?([-.])\d\d?\1\d\d|(19|20)\d\d[-/]\d\d|[A-Z][a-z]{2}[- ](\d\d){1,2}|\d\d?(:\d\d){1,2}"
)
_WITH_UNIT = re.compile(
    r"\(?[+-]?\d[\d.,]*(\)| ?[^\d\s.,-]{1,8})|[^\d\s]{1,3} \d[\d.,]*"
    r"|[A-Z]{0,2}[$€£¥₹]\d[\d.,]* ?[A-Za-z]{0,3}"  # as in R$5 and $55K
)
_CODE_NAME = re.compile(
    r"(code|(?<![a-z])(zip|zcta|postal|(tele)?phone|plz|cp|cep|fips|id))s?(?![a-z])"
)
_CLASS_NAMES = ("class", "classes", "label")
_TARGET_NAMES = (*_CLASS_NAMES, "target", "outcome", "decision")
_TASKS = "give --task regression to predict a number, or --task classification for classes"
_SAMPLED = 1000  # values


def without_identifiers(table: Table, sheet: Sheet, chosen: Collection[str]) -> Table:
    """Leave out the sure IDs, and mark the likely ones as `suspects`. Obey a declared type.

    The only attribute is never left out, as nothing would remain to learn from.
    """
    kept, suspects = {}, []
    for attribute, cells in zip(table.attributes, table.cells):
        name = attribute.name
        signs = 0 if name in chosen else signs_of_an_id(attribute, cells)
        if signs == 2 and sheet.delimiter and len(table.attributes) > 1:
            keeping = f"--{attribute.type} {quote(name)}"
            sheet.note(f"{like_an_id(name)}, so it is left out; {keeping} keeps it")
            continue
        kept[attribute] = cells
        if signs and sheet.delimiter and (signs == 2 or _is_likely_id(attribute, table)):
            suspects.append(name)
        if signs:
            sheet.note(id_note(name))
    columns = tuple(kept.values())
    return replace(table, attributes=tuple(kept), cells=columns, suspects=tuple(suspects))


def _is_likely_id(attribute: Attribute, table: Table) -> bool:
    """Tell it from a small example, and from a lone series such as the doses 1, 2, 3."""
    is_long, is_alone = len(table) > FEW_VALUES, len(table.attributes) == 1
    if attribute.type == NOMINAL:
        return is_long or not is_alone
    return is_long and not is_alone


def id_note(name: str) -> str:
    return f"{like_an_id(name)}; if it is one, leave it out with --ignore"


def doubt_values(table: Table, sheet: Sheet, cells: Cells, chosen: Collection[str]) -> None:
    """Look at the values of each nominal column. The user has `chosen` the type of some."""
    target = Attribute(table.target, NOMINAL, tuple(map(str, table.classes)))
    for attribute in (*table.attributes, target):
        is_settled = attribute.name in chosen or not sheet.delimiter
        if attribute.name not in table.declared:
            _lookalikes(attribute, sheet, is_settled)
        if not is_settled and attribute is not target:
            _hidden_numbers(attribute, sheet, cells)
            _leading_zeros(attribute, sheet)
    for attribute, column in zip(table.attributes, table.cells):
        if column.count(None) == len(column):
            sheet.note(f"column {excerpt(attribute.name)} has no values")


def _lookalikes(attribute: Attribute, sheet: Sheet, is_settled: bool) -> None:
    """Name the first values that differ only in case, a final point or the form of a number."""
    groups: dict[object, list[str]] = {}
    for value in attribute.values:
        groups.setdefault(likeness(value), []).append(value)
    alike = next((group for group in groups.values() if len(group) > 1), None)
    if alike is None:
        return
    column, examples = f"column {excerpt(attribute.name)}", " and ".join(map(excerpt, alike[:3]))
    otherwise = "or give --nominal to keep them apart"
    if is_settled:
        sheet.note(f"{column} keeps {examples} apart")
    elif len(set(map(folded, alike))) < len(alike):
        what = "case" if len(set(map(str.casefold, alike))) < len(alike) else "spacing or width"
        message = f"{column} has {examples}, which differ only in {what}; give --fold-case to merge"
        sheet.faults.add(f"{message} them, {otherwise}", fold_case=True)
    else:
        sheet.faults.add(f"{column} has {examples}; write them alike, {otherwise}")


def _hidden_numbers(attribute: Attribute, sheet: Sheet, cells: Cells) -> None:
    """Say why a column that nearly holds numbers or dates is nominal. Refuse it if it has many."""
    name, values = attribute.name, attribute.values[:: len(attribute.values) // _SAMPLED + 1]
    words = [value for value in values if not looks_ordered(value)]
    is_many, remedy = len(values) > FEW_VALUES, {"nominal": [name]}
    if 0 < len(words) < len(values) <= FEW_VALUES or 0 < len(words) * 2 <= len(values):
        cause = f"is nominal because of {show_names(words, 3)}"
        advice = "or --na for what means missing"
        remedy = cells.as_missing(sheet, words) or remedy
        if not any(map(str.isdigit, "".join(words))):
            is_many |= seldom_recur(len(values) - len(words), len(sheet.lines))
    elif values and all(map(_DATE_LIKE.fullmatch, values)):
        cause = f"is nominal, but {excerpt(values[0])} looks like a date or a time"
        advice = "or write it as 2024-01-31 or as a number"
    elif len(values) > 4 and _mostly_have_units(values):
        cause = f"is nominal, but {excerpt(values[0])} looks like a number with a unit"
        advice = "or remove the units"
    else:
        return
    message = f"column {excerpt(name)} {cause}; give --nominal if this is right, {advice}"
    if is_many:
        sheet.faults.add(f"{message}, or --ignore it", **remedy)
    else:
        sheet.note(message)


def _leading_zeros(attribute: Attribute, sheet: Sheet) -> None:
    """Say why a column of digits is nominal. Ask if it may well hold amounts, such as 034."""
    name, values = attribute.name, attribute.values
    codes = list(filter(is_code, values))
    if not codes or not all(map(str.isdigit, values)):
        return
    cause = f"{sheet.place(name, codes[0])}: {excerpt(codes[0])} starts with a zero"
    are_postcodes = not any(map(NUMERAL.fullmatch, codes))
    if len(values) <= FEW_VALUES or are_postcodes or _CODE_NAME.search(name_in_words(name)):
        sheet.note(f"{cause}, so the column is read as codes; give --numeric if they are amounts")
    else:
        sheet.faults.add(
            f"{cause}; give --numeric if the column holds amounts, --nominal if it holds codes, "
            "or --ignore it"
        )


def _mostly_have_units(values: Sequence[str]) -> bool:
    with_units = [each for each in values if _WITH_UNIT.fullmatch(each) and not looks_ordered(each)]
    return len(with_units) * 2 > len(values)


def doubt_target(table: Table, sheet: Sheet, roles: Roles, nominal: Collection[str]) -> None:
    """Ask whether the target is the one that was meant, and whether it holds classes."""
    name = table.target
    if roles.task is None and name not in (*nominal, *table.declared):
        _doubt_classes(table, sheet, roles)
    if roles.target is None and sheet.roles.target is None and folded(name) not in _TARGET_NAMES:
        for other in (each for each in table.cells_of if folded(each) in _TARGET_NAMES):
            sheet.note(
                f"the target is the last column, {excerpt(name)}; to predict {excerpt(other)} "
                f"instead, give --target {other}"
            )
    if len(set(table.labels) - {None}) == 1:
        sheet.note(f"every row has the same {excerpt(name)}; is that the right --target?")
    if None in table.labels:
        rows, line = table.labels.count(None), sheet.lines[table.labels.index(None)]
        sheet.note(
            f"left out {counted(rows, 'row')} with no {'class' if table.classes else 'target'}, "
            f"from line {line} (a total or a note?)"
        )


def _doubt_classes(table: Table, sheet: Sheet, roles: Roles) -> None:
    name, count = table.target, len(table.classes)
    is_ordered = all(looks_ordered(str(label)) for label in table.classes)  # such as dates
    if name in map(sheet.find, roles.numeric):
        message = f"--numeric names the target {excerpt(name)}; {_TASKS}"
        sheet.faults.add(message, task="classification")
    elif _has_class_codes(table):
        return
    elif holds_amounts(table):
        sheet.faults.add(f"{odd_target(name, count, True)}; {_TASKS}", task="classification")
    elif count > MANY_CLASSES and _mostly_have_units(list(map(str, table.classes))):
        doubt = f"{odd_target(name, count, True)} with a unit, as in {excerpt(table.classes[0])}"
        sheet.faults.add(f"{doubt}; remove the units and {_TASKS}")
    elif seldom_recur(count, len(table)) or (is_ordered and count > MANY_CLASSES):
        doubt = odd_target(name, count, is_ordered)
        if count > FEW_VALUES and roles.target is None:
            sheet.faults.add(f"{doubt}; name the --target, whether it is this column or another")
        else:
            sheet.note(f"{doubt}, but each is taken as a class")


def holds_amounts(table: Table) -> bool:
    """Tell whether the classes look like a measurement. A few may be words, such as "unknown"."""
    texts = map(str, table.classes)
    read = (parse_number(text, "," if parse_number(text, ".") is None else ".") for text in texts)
    numbers = [number for number in read if number is not None]
    return len(numbers) * 2 > len(table.classes) and is_measurement(numbers, len(table))


def _has_class_codes(table: Table) -> bool:
    """Tell whether the target's name and cells both say classes, as with `label` from 0 to 25."""
    return (
        folded(table.target) in _CLASS_NAMES
        and all(str(label).isdecimal() for label in table.classes)
        and not seldom_recur(len(table.classes), len(table))
    )
