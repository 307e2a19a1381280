# SPDX-License-Identifier: MIT
"""Where the rows go whose tested cell is missing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ..dialects import Dialect
from ..problem import Problem
from .scores import LEEWAY
from .targets import Examples

Policy = Callable[[Sequence[Examples], Examples], list[Examples]]


def share_out(parts: Sequence[Examples], unknown: Examples) -> list[Examples]:
    """Give each branch its part of them."""
    sizes = list(map(_weight_of, parts))
    known = sum(sizes)
    return [
        part + [(row, w * (1 if size == known else size / known)) for row, w in unknown if size]
        for part, size in zip(parts, sizes)
    ]


def to_side(side: int | None, parts: Sequence[Examples], unknown: Examples) -> list[Examples]:
    """Give them all to one branch, or to none."""
    return [part + unknown if branch == side else list(part) for branch, part in enumerate(parts)]


def _weight_of(rows: Examples) -> float:
    return sum(weight for _, weight in rows)


def _to_the_largest(
    size: Callable[[Examples], float], tie: int | None, parts: Sequence[Examples], unknown: Examples
) -> list[Examples]:
    """Send them all down the largest branch. `tie` picks among equals, or None leaves them."""
    floor = max(map(size, parts)) - LEEWAY
    largest = [branch for branch, part in enumerate(parts) if size(part) >= floor]
    taker = None if tie is None and largest[1:] else largest[tie or 0]
    return to_side(taker, parts, unknown)


# Any one of these may serve a whole tree. The first two are rpart's where it has no surrogate:
# if it may look for one, the heaviest branch unless two tie; if not, no branch.
ONE_SIDE: list[Policy] = [
    partial(_to_the_largest, _weight_of, None),
    lambda parts, unknown: list(parts),
    *(partial(_to_the_largest, size, tie) for size in (_weight_of, len, bool) for tie in (0, -1)),
]


def policies_for(problem: Problem, dialect: Dialect) -> list[Policy]:
    """Return the ways with missing cells that a dialect leaves open on this table."""
    is_open = "missing-to-one-side" in dialect.names and "missing" in problem.features
    if is_open and not dialect.by_side:
        return ONE_SIDE
    return [share_out]
