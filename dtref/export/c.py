# SPDX-License-Identifier: MIT
"""A tree as C99 that is also C++: constant tables and a loop, with no heap and no recursion."""

from __future__ import annotations

import re
import struct
from collections.abc import Callable, Iterable
from decimal import Context, Decimal
from math import floor, inf, isclose, nextafter
from typing import Any

from ..data.attribute import DATE, Attribute
from ..errors import ModelError, OptionError, excerpt
from ..tables import NOMINAL, NUMERIC
from . import c_program
from .flat import Flat, storable

_LONG_LONG, _WHOLE_ROW = 2**63 - 1, 2**62
_CELL_KINDS = {NOMINAL: "'t'", NUMERIC: "'n'", DATE: "'d'"}


def to_c(flat: Flat, probabilities: bool, name: str) -> str:
    """Return a file that defines NAME_classify or NAME_estimate. Users' text is only data in it."""
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name):
        raise OptionError(
            f"a name for C is a letter and then letters, digits or _, not {excerpt(name)}"
        )
    tables = _tables(flat)
    letters = sum(word.count(",") + 1 for word in tables["words"])
    largest = max(len(flat.classes), len(flat.columns), letters, *map(len, tables.values()))
    return c_program.filled_in(
        name,
        flat,
        probabilities,
        example=_example(flat, name.upper()),
        precision=_precision_guard(flat, name.upper()),
        index="short" if largest < 2**15 else "long",
        column_count=len(flat.columns),
        class_count=len(flat.classes),
        names=_c_lines([*(_c_string(each.name) for each in flat.columns), "0"]),
        classes=_c_lines(_c_string(str(label)) for label in flat.classes),
        smoothings=_c_lines(_fixed_point(node.smoothing) for node in flat.nodes),
        tolerance=_fixed_point(flat.tolerance),
        **_combination(flat),
        **{table: _c_lines(rows) for table, rows in tables.items()},
    )


def _combination(flat: Flat) -> dict[str, Any]:
    how = flat.combination
    if not how:
        return {}
    starts = (_braced(start, int(label in how.softmax)) for label, start in enumerate(how.start))
    return {
        "trees": _c_lines([*(_braced(vote, root) for root, vote in how.roots), "{0.0, 0}"]),
        "starts": _c_lines(starts),
        "tree_count": len(how.roots),
        "score_count": len(how.start),
        "divisor": repr(how.divisor),
    }


def _tables(flat: Flat) -> dict[str, list[str]]:
    """Return the rows of each table. C has no empty arrays, so each ends with a spare."""
    kinds, words, nodes, limits, routes, votes = (list[str]() for _ in range(6))
    positions, starts, letters = {}, dict[tuple[int, ...], int](), 0
    written: Callable[[float], str] = repr if flat.combination else _fixed_point
    for column, attribute in enumerate(flat.tested):
        positions[attribute.name] = column
        place, kind = flat.columns.index(attribute), _CELL_KINDS[attribute.type]
        kinds.append(_braced(kind, place, letters, len(attribute.values)))
        for data in (storable(value, "C").encode() + b"\0" for value in attribute.values):
            words.append(", ".join(f"'{chr(b)}'" if bytes([b]).isalnum() else str(b) for b in data))
            letters += len(data)
    for node in flat.nodes:
        column, first = positions[node.attribute.name] if node.attribute else 0, len(limits)
        limits += [_braced(*_c_bounds(threshold)) for threshold in node.thresholds]
        if node.attribute and node.groups:
            branches = node.routes()
            route = tuple(branches.get(value, -1) for value in node.attribute.values)
            if route not in starts:  # nodes with the same test share one
                starts[route] = len(routes)
                routes += map(str, route)
            first = starts[route]
        links = node.parent, node.children.start, len(node.children)
        test = column, first, len(node.thresholds)
        answers = (len(votes), len(node.votes), node.verdict) if flat.has_votes else ()
        nodes.append(_braced(_fixed_point(node.share), *links, *test, *answers))
        votes += [_braced(written(n), label) for label, n in node.votes if flat.has_votes]
    return {
        "kinds": [*kinds, "{0, 0, 0, 0}"],
        "words": [*words, "0"],
        "nodes": nodes or ["{0, 0, 0, 0, 0, 0, 0, 0, 0, 0}"],
        "bounds": [*limits, "{0.0, 0}"],
        "routes": [*routes, "0"],
        "votes": votes or ["{0, 0}"],
        "means": [repr(node.mean) for node in flat.nodes if not flat.classes],
    }


def _fixed_point(share: float) -> str:
    return f"{max(round(share * _WHOLE_ROW), int(share > 0))}LL"


def _c_bounds(threshold: float) -> tuple[str, str]:
    number = float(threshold)
    if number != threshold and abs(threshold) > _LONG_LONG:
        raise ModelError(
            f"C has no type that holds the threshold {excerpt(threshold)}; export to Python"
        )
    integer = min(floor(threshold), _LONG_LONG)
    whole = f"{integer}LL" if integer >= -_LONG_LONG else f"-{_LONG_LONG}LL - 1"
    short = _short_decimal(threshold)
    if short is not None and short > threshold:  # in 32 bits, 0.6499999999999999 would be 0.65
        (bits,) = struct.unpack("i", struct.pack("f", short))
        (below,) = struct.unpack("f", struct.pack("i", bits - 1 if short > 0 else bits + 1))
        return f"sizeof(double) < 8 ? {below!r} : {number!r}", whole
    return repr(nextafter(number, -inf) if number > threshold else number), whole


def _short_decimal(threshold: float) -> float | None:
    """Return the decimal of 7 digits that a threshold is, but for the rounding of a midpoint."""
    short = float(f"{threshold:.7g}")
    is_in_range = not threshold or 1e-37 < abs(threshold) < 1e7
    if not (is_in_range and isclose(short, threshold, rel_tol=1e-12)):
        return None
    # In a few ranges, such as just under 0.001, 32 bits cannot tell such decimals apart.
    digits, decimal = Context(prec=7), Decimal(repr(short))
    near = map(float, (digits.next_minus(decimal), decimal, digits.next_plus(decimal)))
    return short if not short or len({struct.pack("f", each) for each in near}) == 3 else None


def _precision_guard(flat: Flat, macro: str) -> str:
    """Stop a compiler whose `double` has 32 bits, unless that is enough for every threshold."""
    numbers = [node.mean for node in flat.nodes if not flat.classes]
    if flat.combination:  # a step that is too small for 32 bits would change nothing
        steps = [value for node in flat.nodes for _, value in node.votes if abs(value) > 1]
        numbers = [*flat.combination.start, *steps, *([max(numbers, key=abs)] if numbers else [])]
    for number in numbers:
        if number and not 1e-37 < abs(number) < 1e37:
            return c_program.RANGE_GUARD.format(mean=number)
    for node in flat.nodes:
        parent = flat.nodes[node.parent]
        above = parent.thresholds if parent.attribute == node.attribute else ()
        nearby = {*node.thresholds, *above}
        for threshold in node.thresholds if node.attribute and node.attribute.type != DATE else ():
            short = _short_decimal(threshold)
            if short is None or short in map(_short_decimal, nearby - {threshold}):
                return c_program.PRECISION_GUARD.format(macro=macro, threshold=threshold)
    return ""


def _example(flat: Flat, macro: str) -> str:
    """Return the cells of a row that the tree can be asked about."""
    cuts = {node.attribute: node.thresholds[0] for node in flat.nodes[::-1] if node.thresholds}

    def cell(attribute: Attribute) -> str:
        if attribute in cuts and attribute.type == DATE:
            return f"DATE({cuts[attribute]}LL)"
        if attribute in cuts:
            return f"NUMBER({float(cuts[attribute])!r})"
        is_text = attribute.values and attribute in flat.tested
        return f"TEXT({_c_string(attribute.values[0])})" if is_text else "MISSING"

    cells = [f"{macro}_{cell(each)}, // {_c_string(each.name)}" for each in flat.columns]
    return "".join(f" *         {each}\n" for each in cells or [f"{macro}_MISSING"])


def _c_string(text: str) -> str:
    """Return a literal. Octal escapes end after three digits, and leave no trigraph or comment."""
    data = storable(text, "C").encode()
    safe = [chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?*' else None for byte in data]
    return '"' + "".join(letter or f"\\{byte:03o}" for letter, byte in zip(safe, data)) + '"'


def _braced(*items: object) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


def _c_lines(items: Iterable[str]) -> str:
    return "".join(f"    {item},\n" for item in items)
