# SPDX-License-Identifier: MIT
"""The #error lines that stop a compiler for a chip on which the model would be wrong or too big."""

from __future__ import annotations

from collections.abc import Mapping

from ...data.attribute import DATE
from ..flat import Flat
from .literals import short_decimal

_LARGEST_ARRAY = 32_767  # bytes, on AVR

_PRECISION = """
#include <float.h>
#if DBL_MANT_DIG < 53 && !defined({macro}_ALLOW_FLOAT)
#error "a 32-bit double cannot hold the threshold {threshold!r}, so answers near it could change; \
rescale or round that column and fit again, or define {macro}_ALLOW_FLOAT to accept this"
#endif
"""

_RANGE = """
#include <float.h>
#if DBL_MANT_DIG < 53
#error "a 32-bit double cannot hold the answer {mean!r}; rescale the target and fit again"
#endif
"""

_SIZE = """
#ifdef __AVR__
#error "avr-gcc takes no array over {limit:,} bytes, but this model of {nodes:,} nodes needs \
{size:,} for its {table}; {advice}"
#endif
"""


def size_guard(flat: Flat, sizes: Mapping[str, int]) -> str:
    """Stop a compiler for AVR if a table is too large for it. `sizes` are their bytes there."""
    table = max(sizes, key=sizes.__getitem__)
    if sizes[table] <= _LARGEST_ARRAY:
        return ""
    advice = "fit fewer or shallower trees" if flat.combination else "fit a smaller tree"
    if table == "words":
        advice = "use fewer or shorter nominal values"
    figures = {"limit": _LARGEST_ARRAY, "nodes": len(flat.nodes), "size": sizes[table]}
    return _SIZE.format(**figures, table=table, advice=advice)


def precision_guard(flat: Flat, macro: str) -> str:
    """Stop a compiler whose `double` has 32 bits, unless that is enough for every threshold."""
    numbers = [node.mean for node in flat.nodes if not flat.classes]
    if flat.combination:  # a step that is too small for 32 bits would change nothing
        steps = [value for node in flat.nodes for _, value in node.votes if abs(value) > 1]
        numbers = [*flat.combination.start, *steps, *([max(numbers, key=abs)] if numbers else [])]
    for number in numbers:
        if number and not 1e-37 < abs(number) < 1e37:
            return _RANGE.format(mean=number)
    for node in flat.nodes:
        if node.attribute is None or node.attribute.type == DATE:
            continue
        parent = flat.nodes[node.parent]
        above = parent.thresholds if parent.attribute == node.attribute else ()
        nearby = {*node.thresholds, *above}
        for threshold in node.thresholds:
            short = short_decimal(threshold)
            if short is None or short in map(short_decimal, nearby - {threshold}):
                return _PRECISION.format(macro=macro, threshold=threshold)
    return ""
