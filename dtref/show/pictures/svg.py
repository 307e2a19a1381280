# SPDX-License-Identifier: MIT
"""A tidy drawing of a tree, as SVG.

Each subtree has a strip of the page to itself, so nothing can overlap. The font is monospaced,
so the width of a label is known without measuring it. A tree that would be too wide with its
root at the top is drawn with its root at the left.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate, cycle
from math import fsum, inf

from ...base.grid import width
from ...base.words import counted
from ...model.tree import Tree
from ...tables import show_name, show_weight
from .outline import (
    OTHER_COLOURS,
    PALETTE,
    Card,
    Outline,
    class_name,
    colours,
    edge_width,
    extremes,
    wrap,
)

MOST_BRANCHES, _MOST_TIPS = 30, 32
FONT = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_LETTER, _SMALL_LETTER, _LINE = 8.2, 6.9, 16  # of the 13 and 11 pixel fonts, with room to spare
_PAD, _GAP, _BAR, _STEM = 8, 12, 8, 16
_HAIR = 1  # between the pieces of a bar
_COLUMNS, _MOST_LINES, _WIDEST = 30, 3, 1000
_INK, _FAINT, _TRACK, _EDGE = "#1a1a1a", "#5c5c5c", "#d9dde1", "#a9b0b7"
_SMALL_LINE = 13
_FRAMES = {
    "test": f'fill="#f1f3f5" stroke="{_FAINT}"',
    "leaf": f'fill="#fff" rx="10" stroke="{_FAINT}"',
    "folded": f'fill="#f1f3f5" stroke-dasharray="4 3" stroke="{_FAINT}"',
}


@dataclass
class _Shape:
    """A box's words, its size, and where its top left corner is."""

    title: list[str]
    details: list[str]
    answer: list[str]
    width: float
    height: float
    flow: float  # the width of the edge that leads here
    level: int = 0
    x: float = 0
    y: float = 0
    fork: float = 0  # where its edges part: the same for a whole level, clear of all its boxes

    @classmethod
    def of(cls, box: Card) -> _Shape:
        title = wrap(box.title, _COLUMNS, _MOST_LINES)
        details = [line for each in box.details for line in wrap(each, _COLUMNS + 2, _MOST_LINES)]
        wide = max(max(map(width, title)) * _LETTER, max(map(width, details)) * _SMALL_LETTER, 56)
        tall = len(title) * _LINE + len(details) * _SMALL_LINE + _BAR + 17
        answer = wrap(box.answer, _COLUMNS, _MOST_LINES)
        return cls(title, details, answer, wide + 2 * _PAD, tall, edge_width(box))

    @property
    def answer_width(self) -> float:
        return max(map(width, self.answer)) * _LETTER

    @property
    def answer_height(self) -> float:
        return len(self.answer) * _LINE


def to_svg(
    tree: Tree,
    depth: int | None = None,
    links: Mapping[int, str] | None = None,
    widest: float = inf,
) -> str:
    """Return the drawing. `links` makes some nodes, by position, lead to a place in the page.

    Without a `depth`, it is folded until it has few tips, and is no wider than `widest`.
    """
    outline, palette = Outline(tree, MOST_BRANCHES), colours(tree)
    limits = range(_MOST_TIPS, 0, -1) if depth is None else [inf]
    for tips in limits:
        boxes = outline.boxes(depth, tips)
        shapes = {box: _Shape.of(box) for box in boxes}
        downward = _arrange(boxes, shapes, downward=True)[0] <= _WIDEST
        wide, tall = _arrange(boxes, shapes, downward)
        if wide <= widest:
            break
    legend, wide, tall = _legend(tree, palette, wide, tall)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide:.0f}" height="{tall:.0f}" '
        f'viewBox="0 0 {wide:.0f} {tall:.0f}" font-family="{FONT}" font-size="13" fill="{_INK}">',
        f"<title>Decision tree for {escape(show_name(tree.target))}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    for box in boxes:
        parts += _edges(shapes[box], [shapes[child] for child in box.children], downward)
        group = "".join(_box(tree, box, shapes[box], palette))
        link = (links or {}).get(-1 if box.node is None else box.node)
        parts.append(f'<a href="{escape(link)}">{group}</a>' if link else group)
    return "\n".join([*parts, *legend, "</svg>", ""])


def _arrange(
    boxes: Sequence[Card], shapes: dict[Card, _Shape], downward: bool
) -> tuple[float, float]:
    """Place every shape, and return the width and height of the whole."""

    def across(shape: _Shape) -> float:
        if downward:
            return max(shape.width, shape.answer_width) + _GAP
        return max(shape.height, 2 * shape.answer_height + 6 + shape.flow) + _GAP

    strips: dict[Card, float] = {}  # from the leaves up: how much room each subtree takes across
    for box in reversed(boxes):
        strips[box] = max(across(shapes[box]), sum(strips[child] for child in box.children))
    starts, levels = {boxes[0]: _GAP / 2}, [[shapes[boxes[0]]]]
    for box in boxes:
        sizes = [strips[child] for child in box.children]
        first = starts[box] + (strips[box] - sum(sizes)) / 2
        for child, start in zip(box.children, accumulate(sizes, initial=first)):
            starts[child], shapes[child].level = start, shapes[box].level + 1
            levels += [[] for _ in range(shapes[child].level + 1 - len(levels))]
            levels[shapes[child].level].append(shapes[child])
    offsets, reach = [], float(_GAP)  # how far from the root's edge of the page each level starts
    for number, level in enumerate(levels):
        labels = max(each.answer_height if downward else each.answer_width for each in level)
        offsets.append(reach + (labels + 2 * _STEM + _PAD if number else 0))
        reach = offsets[-1] + max(each.height if downward else each.width for each in level)
        for each in level:
            each.fork = reach + _STEM
    middles: dict[Card, float] = {}  # each box is centred on its children, within its own strip
    for box in reversed(boxes):
        shape, half = shapes[box], across(shapes[box]) / 2
        ends = [middles[child] for child in box.children[:1] + box.children[-1:]]
        middle = sum(ends) / 2 if ends else starts[box] + strips[box] / 2
        middles[box] = min(max(middle, starts[box] + half), starts[box] + strips[box] - half)
        if downward:
            shape.x, shape.y = middles[box] - shape.width / 2, offsets[shape.level]
        else:
            shape.x, shape.y = offsets[shape.level], middles[box] - shape.height / 2
    size = strips[boxes[0]] + _GAP, reach + _GAP
    return size if downward else size[::-1]


def _edges(parent: _Shape, children: Sequence[_Shape], downward: bool) -> Iterator[str]:
    """Draw a trunk as wide as the parent's own edge, and a branch from it to each child."""
    middle, side = parent.x + parent.width / 2, parent.y + parent.height / 2
    fork = f"{middle:.1f} {parent.fork:.1f}" if downward else f"{parent.fork:.1f} {side:.1f}"
    trunk = f"V{parent.y + parent.height:.1f}" if downward else f"H{parent.x + parent.width:.1f}"
    if children:
        yield _path(f"M{fork}{trunk}", parent.flow)
    for child in children:
        if downward:
            x, top = child.x + child.width / 2, child.y - _PAD - child.answer_height
            gap = f"V{top - 2:.1f}M{x:.1f} {child.y - _PAD + 2:.1f}" if any(child.answer) else ""
            route, anchor = f"H{x:.1f}{gap}V{child.y:.1f}", "middle"
        else:
            y, x = child.y + child.height / 2, child.x - _PAD
            route, anchor = f"V{y:.1f}H{child.x:.1f}", "end"
            top = y - 3 - child.flow / 2 - child.answer_height
        yield _path(f"M{fork}{route}", child.flow)
        for number, line in enumerate(filter(None, child.answer)):
            yield _svg_text(line, x, top + number * _LINE, f'text-anchor="{anchor}"')


def _path(route: str, wide: float) -> str:
    return f'<path d="{route}" fill="none" stroke="{_EDGE}" stroke-width="{wide}"/>'


def _box(tree: Tree, box: Card, shape: _Shape, palette: Mapping[int, str]) -> Iterator[str]:
    present = [(label, n) for label, n in enumerate(box.weights) if n and tree.classes]
    counts = [f"{class_name(tree.classes[label])}: {show_weight(n)}" for label, n in present[:40]]
    tip = "\n".join(filter(None, [box.answer, box.title, *counts]))
    yield f'<g class="{box.kind}"><title>{escape(tip)}</title>'
    yield _rectangle(shape.x, shape.y, shape.width, shape.height, _FRAMES[box.kind])
    middle, y = shape.x + shape.width / 2, shape.y + 5
    for line in shape.title:
        yield _svg_text(line, middle, y, 'text-anchor="middle" font-weight="bold"')
        y += _LINE
    x, room = shape.x + _PAD, shape.width - 2 * _PAD
    total = fsum(box.weights)
    if not tree.classes:
        yield _rectangle(x, y + 2, room, _BAR, f'fill="{_TRACK}"')
        yield _rectangle(x, y + 2, 2 + (room - 2) * box.height, _BAR, f'fill="{PALETTE[0]}"')
    greys = cycle(OTHER_COLOURS)
    for label, weight in sorted(present, key=lambda pair: pair[0] not in palette):
        length = room * weight / total
        if length > _HAIR / 4:
            colour = palette.get(label) or next(greys)
            yield _rectangle(x, y + 2, length - min(_HAIR, length / 4), _BAR, f'fill="{colour}"')
        x += length
    style = f'text-anchor="middle" font-size="11" fill="{_FAINT}"'
    for number, line in enumerate(shape.details):
        yield _svg_text(line, middle, y + _BAR + 3 + number * _SMALL_LINE, style)
    yield "</g>"


def _legend(
    tree: Tree, palette: Mapping[int, str], wide: float, top: float
) -> tuple[list[str], float, float]:
    """Return the key to the colours, and the size of the page with it."""
    entries = [(colour, class_name(tree.classes[label])) for label, colour in palette.items()]
    if len(tree.classes) > len(palette):
        rest = len(tree.classes) - len(palette)
        entries.append((OTHER_COLOURS[0], counted(rest, "other class", "other classes")))
    entries = [(colour, wrap(name, _COLUMNS, 1)[0]) for colour, name in entries]
    if not tree.classes:
        (target,), (low, high) = wrap(show_name(tree.target), _COLUMNS, 1), extremes(tree)
        entries = [(PALETTE[0], f"mean {target}, from {low.answer()} to {high.answer()}")]
    parts, x, y = [], float(_GAP), top
    for colour, line in entries:
        length = _LINE + width(line) * _LETTER + _GAP
        if x > _GAP and x + length > wide:
            x, y = _GAP, y + _LINE + 4
        parts.append(_rectangle(x, y + 2, 11, 11, f'fill="{colour}"'))
        parts.append(_svg_text(line, x + _LINE, y, ""))
        x += length
        wide = max(wide, x)
    return parts, wide, y + _LINE + _GAP


def _rectangle(x: float, y: float, wide: float, tall: float, style: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{wide:.1f}" height="{tall:.1f}" {style}/>'


def _svg_text(line: str, x: float, top: float, style: str) -> str:
    return f'<text x="{x:.1f}" y="{top + 12:.1f}" {style}>{escape(line)}</text>'
