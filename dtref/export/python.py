# SPDX-License-Identifier: MIT
"""A tree as a Python module with no imports, which also runs on MicroPython."""

from __future__ import annotations

from collections.abc import Iterator

from ..data.attribute import DATE, Attribute
from ..tables import exact_number
from .flat import Flat, FlatNode, Spellings
from .python_program import functions


def to_python(flat: Flat, probabilities: bool) -> str:
    """Return a module that defines `classify` or `estimate`. Names are only string literals."""
    branches = "".join(_python_ifs(flat, flat.nodes[0], "    ")) if flat.fits_in_ifs() else ""
    pieces = [functions(flat, probabilities, branches), '\n\n_MISSING = float("nan")\n']
    if flat.classes:
        pieces.append(f"_CLASSES = {list(flat.classes)!a}\n")
    if how := flat.combination:
        pieces.append(
            f"_START, _DIVISOR = {list(how.start)}, {how.divisor}\n"
            f"_NAMES_CLASSES, _SOFTMAX = {how.names_classes}, {how.softmax}\n"
            f"_TREES = {how.roots}  # (first node, vote)\n"
        )
    pieces += [
        "\n# (name, kind, values by spelling, and by lower case or number)\n_COLUMNS = [\n",
        *(f"    {_python_column(attribute)!a},\n" for attribute in flat.tested),
        "]\n",
    ]
    if flat.has_others and not flat.is_sided:
        pieces.append("_VALUES = {column[0]: column[2] for column in _COLUMNS}\n")
    if flat.needs_table(probabilities):
        pieces += _python_table(flat)
    return "".join(pieces)


def _python_table(flat: Flat) -> Iterator[str]:
    ending = flat.words()["ending"]
    yield "\n# (column, thresholds or {value: branch}, first child, "
    if flat.is_sided:
        yield "the branch for a missing cell)\n"
        yield f"# Other values take branch 1. A leaf is (None, {ending})."
    else:
        yield f"the children's shares,\n#  {ending})"
    yield "\n_NODES = [\n"
    for node in flat.nodes:
        yield f"    {flat.entry(node, tuple(map(exact_number, node.thresholds)))!a},\n"
    yield "]\n"


def _python_ifs(flat: Flat, node: FlatNode, indent: str) -> Iterator[str]:
    for child, opening in zip(node.children, _python_openings(node)):
        yield f"{indent}{opening}\n"
        if flat.nodes[child].children:
            yield from _python_ifs(flat, flat.nodes[child], indent + "    ")
        else:
            yield f"{indent}    return {flat.answer(flat.nodes[child])!a}\n"


def _python_openings(node: FlatNode) -> list[str]:
    """Return the line that begins each branch."""
    if node.attribute is None:
        return []
    cell = f"row[{node.attribute.name!a}]"
    first, *later = _python_tests(node, node.attribute, cell)
    if node.missing == 0:
        return [f"if {first} or {cell} is _MISSING:", "else:"]
    if node.missing == 1:
        return [f"if {first}:", "else:  # a missing cell too"]
    return [f"if {first}:", *(f"elif {test}:" for test in later)]


def _python_tests(node: FlatNode, attribute: Attribute, cell: str) -> Iterator[str]:
    for values in node.groups:
        yield f"{cell} == {values[0]!a}" if len(values) == 1 else f"{cell} in {values!a}"
    if node.others:
        yield f"{cell} in _VALUES[{attribute.name!a}]"
    if not (node.groups or node.thresholds):
        yield f"{cell} == {cell}" if node.missing is None else f"{cell} is not _MISSING"
    for relation, threshold in node.bounds():
        shown = attribute.show(threshold)
        bound = f"_moment({shown!a})" if attribute.type == DATE else shown
        yield f"{cell} {relation} {bound}"


def _python_column(attribute: Attribute) -> tuple[object, ...]:
    spellings = Spellings.of(attribute)
    kind = "duration" if attribute.is_duration else attribute.type
    return attribute.name, kind, spellings.exact, spellings.loose
