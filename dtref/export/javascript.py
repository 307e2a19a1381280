# SPDX-License-Identifier: MIT
"""A tree as an ES module with no imports."""

from __future__ import annotations

import json
from collections.abc import Iterator

from ..data.attribute import DATE, Attribute
from ..tables import exact_number
from .flat import Flat, FlatNode, Spellings
from .javascript_program import functions

_VALUES = "const VALUES = new Map(COLUMNS.map(([name, , values]) => [name, values]));\n"


def to_javascript(flat: Flat, probabilities: bool) -> str:
    """Return a module that exports `classify` or `estimate`. Names are only string literals."""
    branches = "".join(_javascript_ifs(flat, flat.nodes[0], "  ")) if flat.fits_in_ifs() else ""
    constants = ""
    if how := flat.combination:
        numbers = how.start, how.divisor, how.names_classes, how.softmax
        constants = (
            f"\nconst [START, DIVISOR, NAMES_CLASSES, SOFTMAX] = {_literal(numbers)};\n"
            f"const TREES = {_literal(how.roots)}; // [first node, vote]\n"
        )
    pieces = [functions(flat, probabilities, branches, constants)]
    if flat.classes:
        pieces.append(f"\nconst CLASSES = {_literal(flat.classes)};\n")
    pieces += [
        "\n// [name, kind, values by spelling, and by lower case or number]\nconst COLUMNS = [\n",
        *(f"  {_literal(_javascript_column(attribute))},\n" for attribute in flat.tested),
        "];\n",
    ]
    if flat.has_others and not flat.is_sided:
        pieces.append(_VALUES)
    if flat.needs_table(probabilities):
        pieces += _javascript_table(flat)
    return "".join(pieces)


def _javascript_table(flat: Flat) -> Iterator[str]:
    ending = flat.words()["ending"]
    yield "\n// [column, thresholds or value => branch, first child, "
    if flat.is_sided:
        yield "the branch for a missing cell]\n"
        yield f"// Other values take branch 1. A leaf is [null, {ending}]."
    else:
        yield f"the children's shares,\n//  {ending}]"
    yield "\nconst NODES = [\n"
    for node in flat.nodes:
        yield f"  {_literal(flat.entry(node, node.thresholds))},\n"
    yield "];\n"


def _javascript_ifs(flat: Flat, node: FlatNode, indent: str) -> Iterator[str]:
    for child, opening in zip(node.children, _javascript_openings(node)):
        yield f"{indent}{opening}\n"
        if flat.nodes[child].children:
            yield from _javascript_ifs(flat, flat.nodes[child], indent + "  ")
        else:
            yield f"{indent}  return {_literal(flat.answer(flat.nodes[child]))};\n"
    if node.children:
        yield f"{indent}}}\n"


def _javascript_openings(node: FlatNode) -> list[str]:
    """Return the line that begins each branch."""
    if node.attribute is None:
        return []
    cell = f"row[{_literal(node.attribute.name)}]"
    first, *later = _javascript_tests(node, node.attribute, cell)
    if node.missing == 0:
        return [f"if ({first} || Number.isNaN({cell})) {{", "} else {"]
    if node.missing == 1:
        return [f"if ({first}) {{", "} else { // a missing cell too"]
    return [f"if ({first}) {{", *(f"}} else if ({test}) {{" for test in later)]


def _javascript_tests(node: FlatNode, attribute: Attribute, cell: str) -> Iterator[str]:
    for values in node.groups:
        among = f"{_literal(values)}.includes({cell})"
        yield f"{cell} === {_literal(values[0])}" if len(values) == 1 else among
    if node.others:
        yield f"VALUES.get({_literal(attribute.name)}).has({cell})"
    if not (node.groups or node.thresholds):
        yield f"!Number.isNaN({cell})"
    for relation, threshold in node.bounds():
        is_date, shown = attribute.type == DATE, _literal(attribute.show(threshold))
        yield f"{cell} {relation} {f'moment({shown})' if is_date else _literal(threshold)}"


def _javascript_column(attribute: Attribute) -> tuple[object, ...]:
    spellings = Spellings.of(attribute)
    return attribute.name, attribute.type, spellings.exact, spellings.loose


def _literal(value: object) -> str:
    """Write a value. Text cannot end a script element, and a large integer keeps every digit."""
    if isinstance(value, dict):
        return f"new Map({_literal(list(value.items()))})"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, int) and abs(value) > 2**53:
        return f"{value}n"
    text = json.dumps(exact_number(value) if isinstance(value, float) else value)
    return text.replace("<", "\\u003c")  # or </script> would end a page's inline module
