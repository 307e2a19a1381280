# SPDX-License-Identifier: MIT
"""A tree for programs that lay out graphs themselves: Graphviz's DOT, and Mermaid."""

from __future__ import annotations

import re

from ...model.tree import Tree
from .outline import OTHER_COLOURS, Card, Outline, colours, edge_width, wrap

_GRAPH_COLUMNS, _GRAPH_LINES = 40, 12
_PALE, _DARK = (0xB3, 0xD9, 0xF0), (0x00, 0x3C, 0x64)
_MERMAID_EDGES, _MERMAID_LENGTH = 500, 50_000  # its own limits, which a diagram cannot raise


def to_dot(tree: Tree, depth: int | None = None) -> str:
    palette = colours(tree)
    lines = [
        "digraph tree {",
        '  node [shape=box, fontname="Helvetica"];',
        '  edge [fontname="Helvetica", color="#9aa0a6", arrowhead=none];',
    ]
    for box in Outline(tree).boxes(depth):
        style = ", style=dashed" if box.kind == "folded" else ""
        if box.kind == "leaf":
            style = f', style=rounded, penwidth=2, color="{_colour(tree, box, palette)}"'
        label = "\\n".join(map(_dot, [box.title, *box.details]))
        lines.append(f'  n{box.node} [label="{label}"{style}];')
        lines += [
            f'  n{box.node} -> n{c.node} [label=" {_dot(c.answer)}", penwidth={edge_width(c)}];'
            for c in box.children
        ]
    return "\n".join([*lines, "}", ""])


def to_mermaid(tree: Tree, depth: int | None = None) -> str:
    """Return the largest drawing, down to `depth`, that Mermaid will take."""
    depth = tree.depth if depth is None else depth
    branches = _MERMAID_EDGES  # fewer, if even the root's alone are too long
    while True:
        outline = Outline(tree, branches)
        if text := _flowchart(tree, outline.boxes(depth, most_tips=1)):
            break
        branches = branches * 3 // 4
    fits, too_many = 1, _MERMAID_EDGES + 1
    while too_many - fits > 1:
        tips = (fits + too_many) // 2
        if larger := _flowchart(tree, outline.boxes(depth, tips)):
            fits, text = tips, larger
        else:
            too_many = tips
    return text


def _flowchart(tree: Tree, boxes: list[Card]) -> str | None:
    """Return None if it would be past Mermaid's limits."""
    palette, lines, edges = colours(tree), ["flowchart TD"], dict[int, list[str]]()
    if len(boxes) - 1 > _MERMAID_EDGES:
        return None
    names = {box: f"more{i}" if box.node is None else f"n{box.node}" for i, box in enumerate(boxes)}
    for box, name in names.items():
        label = f'"{"<br/>".join(map(_mermaid, [box.title, *box.details]))}"'
        lines.append(f"  {name}({label})" if box.kind == "leaf" else f"  {name}[{label}]")
        if box.kind == "leaf":
            lines.append(f"  style {name} stroke:{_colour(tree, box, palette)},stroke-width:3px")
        for child in box.children:
            answer = f'|"{_mermaid(child.answer)}"|' if child.answer else ""
            lines.append(f"  {name} -->{answer} {names[child]}")
    for number, child in enumerate(child for box in boxes for child in box.children):
        edges.setdefault(round(edge_width(child)), []).append(str(number))
    lines += [f"  linkStyle {','.join(edges[n])} stroke-width:{n}px" for n in sorted(edges)]
    text = "\n".join([*lines, ""])
    return text if len(text.encode("utf-16")) // 2 <= _MERMAID_LENGTH else None


def _colour(tree: Tree, box: Card, palette: dict[int, str]) -> str:
    if not tree.classes:  # from pale for the lowest mean to dark for the highest
        return "#" + "".join(f"{round(a + (b - a) * box.height):02X}" for a, b in zip(_PALE, _DARK))
    return palette.get(tree.classes.index(tree.nodes[box.node or 0].label), OTHER_COLOURS[0])


def _dot(text: str) -> str:
    """Escape a label. Graphviz reads backslashes and HTML's entities, even inside quotes."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return "\\n".join(line.translate(escapes) for line in wrap(text, _GRAPH_COLUMNS, _GRAPH_LINES))


def _mermaid(text: str) -> str:
    """Escape a label. Mermaid reads HTML, Markdown and its own directives, so little is safe.

    Even inside quotes, "direction TB" takes its whole line, and "1. " starts a list. Formulas,
    icons and line breaks are found even after unescaping, so an invisible joiner splits them.
    """
    unsafe = r"[^\w ,.=]|_|\.(?!\d)|d(?=irection)"
    text = " ".join(wrap(text, _GRAPH_COLUMNS * _GRAPH_LINES, 1))
    text = re.sub(r"\$(?=\$)|:(?=fa-)|\\(?=n)", "\\g<0>\u2060", text)
    return re.sub(unsafe, lambda letter: f"#{ord(letter[0])};", text)
