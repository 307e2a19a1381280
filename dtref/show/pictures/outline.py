# SPDX-License-Identifier: MIT
"""What a drawing shows of a tree: its boxes, their words and the classes' colours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import fsum, inf

from ...base.grid import width
from ...base.words import counted, show_names
from ...model.groups import Groups
from ...model.tree import Node, Tree
from ...tables import exact_number, show_name, show_weight

# Okabe and Ito's colours, which stay distinct under the common forms of colour blindness.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
# For more classes, each in turn is as far as can be from those before it.
_MORE_COLOURS = (
    *("#441177", "#551111", "#666611", "#113322", "#DD4455", "#77BB44"),
    *("#332244", "#7777EE", "#EEAA77", "#55DDDD", "#AA1177", "#BBCC88"),
    *("#55EE99", "#995522", "#116611", "#BBAAEE", "#117777"),
)
OTHER_COLOURS = ("#8c8c8c", "#cfcfcf")  # taken in turn, so that even these neighbours differ
_DEEPEST, _MOST_COUNTS, _ONE_LINE = 10, 4, 30


@dataclass(eq=False)
class Card:
    """A node as drawn."""

    node: int | None  # None for a box that stands for several branches
    answer: str  # on the edge that leads here
    title: str
    details: list[str]
    weights: Sequence[float]
    kind: str  # "test", "leaf" or "folded"
    share: float  # of the root's weight
    height: float = 0.0  # of a regression's mean: 0 is the lowest leaf's, and 1 the highest's
    children: list[Card] = field(default_factory=list)


class Outline:
    """Decides which nodes of one tree are drawn, and what their boxes say."""

    def __init__(self, tree: Tree, most_branches: int | None = None) -> None:
        self._tree, self._most_branches = tree, most_branches
        self._totals = [fsum(node.weights) for node in tree.nodes]
        self._leaves = [1] * len(tree.nodes)
        for position, node in reversed(list(enumerate(tree.nodes))):
            self._leaves[position] = sum(self._leaves[child] for child in node.children) or 1
        self._range = [0.0, 0.0] if tree.classes else [float(n.label) for n in extremes(tree)]

    def boxes(self, depth: int | None, most_tips: float = inf) -> list[Card]:
        """Return the boxes, each before its children.

        The heaviest node is always the next to be opened, so none that is folded for lack of
        room outweighs one that is open. A drawing that is folded to fit is also kept shallow.
        """
        root, tips = self._box(0, ""), 1
        waiting = [(0.0, 0, 0, root)] if root.kind == "folded" and depth != 0 else []
        while waiting:
            _, level, position, box = heappop(waiting)
            children = self._children(position)
            tips += len(children) - 1
            is_too_deep = level == _DEEPEST and depth is None and most_tips < inf
            if (level and tips > most_tips) or is_too_deep:
                break
            box.kind, box.children = "test", children
            box.details = self._details(position, "test")
            for child in children if level + 1 != depth else ():
                if child.node and child.kind == "folded":
                    heappush(waiting, (-child.share, level + 1, child.node, child))
        boxes, rest = [], [root]
        while rest:
            boxes.append(rest.pop())
            rest += reversed(boxes[-1].children)
        return boxes

    def _children(self, position: int) -> list[Card]:
        """Branches without rows share one box, and so do the lightest if there are too many."""
        node, totals = self._tree.nodes[position], self._totals
        assert node.test
        branches = {child: branch for branch, child in enumerate(node.children)}
        empty = [child for child in branches if not totals[child]]
        empty = empty if empty[1:] and isinstance(node.test, Groups) else []
        others = sorted(branches.keys() - {*empty}, key=lambda child: (-totals[child], child))
        shown = sorted(others[: self._most_branches], key=branches.__getitem__)
        boxes = [self._box(child, node.test.answer(branches[child])) for child in shown]
        if rest := [self._tree.nodes[child].weights for child in others[len(shown) :]]:
            title = counted(len(rest), "more branch", "more branches")
            weights = [*map(fsum, zip(*rest))]
            details, share = [self._rows(fsum(weights))], fsum(weights) / totals[0]
            boxes.append(Card(None, "", title, details, weights, "folded", share))
        if empty and isinstance(node.test, Groups):
            values = [value for child in empty for value in node.test.values(branches[child])]
            boxes.append(self._box(empty[0], f"in {{{show_names(values, 6)}}}"))
        return boxes

    def _box(self, position: int, answer: str) -> Card:
        """Return a node's box, which is folded unless it is a leaf."""
        node, (low, high) = self._tree.nodes[position], self._range
        kind = "folded" if node.test else "leaf"
        title = show_name(node.attribute) if node.test else node.answer()
        height = (float(node.label) - low) / (high - low) if high > low else 0.0
        share = self._totals[position] / (self._totals[0] or 1)
        details = self._details(position, kind)
        return Card(position, answer, title, details, node.weights, kind, share, height)

    def _details(self, position: int, kind: str) -> list[str]:
        tree, node, total = self._tree, self._tree.nodes[position], self._totals[position]
        details = [self._rows(total) + (_leaf_error(tree, node) if kind == "leaf" else "")]
        if kind != "leaf" and not tree.classes:
            details[0] += f", mean {node.answer()}"
        counts = [
            f"{show_name(c)} {show_weight(n)}" for c, n in zip(tree.classes, node.weights) if n
        ]
        if 1 < len(counts) <= _MOST_COUNTS:
            details += [line] if len(line := ", ".join(counts)) <= _ONE_LINE else counts
        if kind == "folded":
            details += [f"commonest: {node.answer()}"] * bool(tree.classes)
            details.append(f"{self._leaves[position]:,} leaves folded")
        return details

    def _rows(self, total: float) -> str:
        if not total:
            return "no rows"
        if not self._tree.counts_rows:
            return f"weight {show_weight(total)}"
        return f"{show_weight(total)} row{'' if total == 1 else 's'}"


def edge_width(box: Card) -> float:
    """Return the pixels of the edge that leads to a box: a hair, and ten more for all the rows."""
    return round(0.75 + 10 * box.share, 1)


def _leaf_error(tree: Tree, leaf: Node) -> str:
    if not tree.classes:
        return f", sd {exact_number(float(f'{leaf.deviation:.3g}'))}" if leaf.deviation else ""
    wrong = fsum(leaf.weights) - leaf.weights[tree.classes.index(leaf.label)]
    return f", {show_weight(wrong)} wrong" if wrong > 0 else ""


def extremes(tree: Tree) -> tuple[Node, Node]:
    """Return a regression tree's leaves with the lowest and the highest mean."""
    leaves = sorted((n for n in tree.nodes if not n.children), key=lambda n: float(n.label))
    return leaves[0], leaves[-1]


def colours(tree: Tree) -> dict[int, str]:
    """Return a colour for each of the heaviest classes, by position. The rest are grey."""
    weights = tree.nodes[0].weights if tree.classes else ()
    heaviest, first = sorted(range(len(weights)), key=lambda label: -weights[label]), len(PALETTE)
    order = [*sorted(heaviest[:first]), *heaviest[first:]]
    return dict(sorted(zip(order, (*PALETTE, *_MORE_COLOURS))))


def wrap(text: str, columns: int, most_lines: int) -> list[str]:
    """Break text into lines, at spaces where it can. What does not fit ends in an ellipsis."""
    lines = [""]
    for letter in text:
        if width(lines[-1] + letter) > columns:
            if len(lines) == most_lines:
                return [*lines[:-1], lines[-1][:-1] + "…"]
            head, space, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if space and width(head) > columns // 3 else [lines[-1], ""]
        lines[-1] += letter
    return lines
