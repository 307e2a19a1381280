# SPDX-License-Identifier: MIT
"""The few kinds of block that a worked solution is made of, and its plain-text forms."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Union

from ...base.grid import align
from ...model.validation import Validation

_WIDTH, _MOST_TERMS = 100, 12


@dataclass
class Heading:
    level: int
    text: str
    anchor: str = ""
    rank: float = 0  # if set, a long page may fold what follows; the lowest ranks first


@dataclass
class Words:
    text: str
    stays: bool = False  # in sight, even if its part of the page is folded


@dataclass
class Note(Words):
    """A term or a tolerance, which is explained only where it first appears."""

    stays: bool = True


@dataclass
class Lines:
    """Formulas or a printed tree, whose spacing matters."""

    lines: Sequence[str]


@dataclass
class Grid:
    """A table whose first row is its header."""

    rows: Sequence[Sequence[str]]
    left: Sequence[int] = (0,)


@dataclass
class Plot:
    """An attribute's scan of thresholds. Only HTML draws it."""

    attribute: str
    measure: str
    scan: dict[str, Any]
    unit: float  # the impurity of the node, beside which a gain may be only rounding


@dataclass
class PathPlot:
    """The errors of the trees on a pruning path. Only HTML draws it."""

    validation: Validation


Block = Union[Heading, Words, Lines, Grid, Plot, PathPlot]


def figure(number: float, decimals: int = 3) -> str:
    """Write three decimals, as the documents do; a whole number bare; a tiny one to one digit."""
    if abs(number - round(number)) < 1e-12:
        return str(round(number))
    return f"{number:.{decimals}f}" if round(number, decimals) else f"{number:.1g}"


def terms(parts: Sequence[str], sign: str = " + ") -> str:
    """Join the terms of a sum, leaving out the middle of a very long one."""
    if len(parts) > _MOST_TERMS:
        first = parts[: _MOST_TERMS - 2]
        parts = [*first, f"... ({len(parts) - len(first) - 1:,} more)", parts[-1]]
    return sign.join(parts)


def notes_once(blocks: Iterable[Block]) -> Iterator[Block]:
    said: list[Block] = []
    for block in blocks:
        if block not in said:
            yield block
            if isinstance(block, Note):
                said.append(block)


def to_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(lines) for lines in map(_text, blocks) if lines) + "\n"


def _text(block: Block) -> list[str]:
    if isinstance(block, Heading):
        rule = {1: "#", 2: "="}.get(block.level, "-")
        return [block.text, rule * min(len(block.text), _WIDTH)]
    if isinstance(block, Words):
        return textwrap.wrap(block.text, _WIDTH, break_on_hyphens=False, break_long_words=False)
    if isinstance(block, (Plot, PathPlot)):
        return []
    lines = block.lines if isinstance(block, Lines) else align(block.rows, block.left)
    return [f"  {line}" for line in lines]


def to_markdown(blocks: Iterable[Block]) -> str:
    parts = ("\n".join(_markdown(block)) for block in blocks)
    return "\n\n".join(filter(None, parts)) + "\n"


def _markdown(block: Block) -> Iterator[str]:
    if isinstance(block, Heading):
        yield f"{'#' * block.level} {_escaped(block.text)}"
    elif isinstance(block, Words):
        yield _escaped(block.text)
    elif isinstance(block, Lines):
        ticks = max((len(run) for line in block.lines for run in re.findall("`+", line)), default=0)
        fence = "`" * max(3, ticks + 1)
        yield from (f"{fence}text", *block.lines, fence)
    elif isinstance(block, Grid):
        rows = [[*map(_escaped, row)] for row in block.rows]
        rows.insert(1, [":--" if i in block.left else "--:" for i in range(len(rows[0]))])
        yield from (f"| {' | '.join(row)} |" for row in rows)


def _escaped(text: str) -> str:
    """Keep text from becoming markup, HTML, a link, mathematics or a list."""
    text = re.sub(r"[\\`*_\[\]|#~$@]|:(?=\S)|(?<=www)\.|^[-+=]", r"\\\g<0>", text)
    text = re.sub(r"^(\d+)([.)] )", r"\1\\\2", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
