# SPDX-License-Identifier: MIT
"""What a drawing shows of a tree: its boxes, their words and the classes' colours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import fsum, inf

from ...base.grid import width
from ...base.words import counted, show_names
from ...data.values import plain_number
from ...model.groups import Groups
from ...model.tree import Node, Tree
from ...tables import Label, exact_number, show_name, show_share, show_weight

# Okabe and Ito's colours, which stay distinct under the common forms of colour blindness.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
# For more classes, each in turn is as far as can be from those before it.
_MORE_COLOURS = (
    *("#441177", "#551111", "#666611", "#113322", "#DD4455", "#77BB44"),
    *("#332244", "#7777EE", "#EEAA77", "#55DDDD", "#AA1177", "#BBCC88"),
    *("#55EE99", "#995522", "#116611", "#BBAAEE", "#117777"),
)
OTHER_COLOURS = ("#8c8c8c", "#cfcfcf")  # taken in turn, so that even these neighbours differ
_DEEPEST, _MOST_CLASSES, _LONGEST_CLASS = 10, 4, 40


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
            if level + 1 == depth:
                continue
            for child in children:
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
        boxes = [self._box(child, self._tree.answer(child)) for child in shown]
        if rest := [self._tree.nodes[child].weights for child in others[len(shown) :]]:
            title = counted(len(rest), "more branch", "more branches")
            weights = [*map(fsum, zip(*rest))]
            details = [self._rows(fsum(weights)), *self._class_shares(weights)]
            share = fsum(weights) / totals[0]
            boxes.append(Card(None, "", title, details, weights, "folded", share))
        if empty and isinstance(node.test, Groups):
            values = [value for child in empty for value in node.test.values(branches[child])]
            boxes.append(self._box(empty[0], f"in {{{show_names(values, 6)}}}"))
        return boxes

    def _box(self, position: int, answer: str) -> Card:
        """Return a node's box, which is folded unless it is a leaf."""
        node, (low, high) = self._tree.nodes[position], self._range
        kind = "folded" if node.test else "leaf"
        title = show_name(node.attribute) if node.test else self._answer(node)
        height = (float(node.label) - low) / (high - low) if high > low else 0.0
        share = self._totals[position] / (self._totals[0] or 1)
        details = self._details(position, kind)
        return Card(position, answer, title, details, node.weights, kind, share, height)

    def _answer(self, node: Node) -> str:
        return class_name(node.label) if self._tree.classes else node.answer()

    def _details(self, position: int, kind: str) -> list[str]:
        node = self._tree.nodes[position]
        details = [self._rows(self._totals[position])]
        if self._tree.classes:
            details += self._class_shares(node.weights)
        elif kind != "leaf":
            details.append(f"mean {node.answer()}")
        elif node.deviation:
            details.append(f"sd {exact_number(float(f'{node.deviation:.3g}'))}")
        if kind == "folded":
            if self._tree.classes:
                details.append(f"commonest: {self._answer(node)}")
            details.append(f"{self._leaves[position]:,} leaves folded")
        return details

    def _rows(self, total: float) -> str:
        """Give the size of a node, and its share of the whole table."""
        if not total:
            return "no rows"
        size = f"{show_weight(total)} row{'' if total == 1 else 's'}"
        size = size if self._tree.counts_rows else f"weight {show_weight(total)}"
        return f"{size}, {show_share(total / self._totals[0])} of all"

    def _class_shares(self, weights: Sequence[float]) -> list[str]:
        """Give a line to each class that is there. Of many, the lightest share the last line."""
        present = [(class_name(label), n) for label, n in zip(self._tree.classes, weights) if n]
        if len(present) > _MOST_CLASSES:
            present.sort(key=lambda pair: -pair[1])
            rest = [weight for _, weight in present[_MOST_CLASSES - 1 :]]
            present[_MOST_CLASSES - 1 :] = [(f"{len(rest):,} other classes", fsum(rest))]
        return [
            f"{wrap(name, _LONGEST_CLASS, 1)[0]}: {show_share(weight / fsum(weights))}"
            for name, weight in present
        ]


def class_name(label: Label) -> str:
    """Name a class so that it cannot be taken for a count.

    >>> class_name("Yes"), class_name(0), class_name("1")
    ('Yes', 'class 0', 'class 1')
    """
    name = show_name(label)
    return name if plain_number(name) is None else f"class {name}"


def edge_width(box: Card) -> float:
    """Return the pixels of the edge that leads to a box: a hair, and ten more for all the rows."""
    return round(0.75 + 10 * box.share, 1)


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
