# SPDX-License-Identifier: MIT
"""Widening a tree's rules as far as they go without changing the class of any complete row."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from math import fsum, inf
from typing import Any

from ..errors import OptionError
from ..rules import Box, Interval, OneOf
from ..tables import Label
from ..trees import Cuts
from .groups import MissingBranch
from .tree import Node, Tree

Widened = tuple[Box, list[int], list[int]]  # a box, the leaves wholly in it, and those partly in it


def widened_boxes(
    tree: Tree, boxes: Mapping[int, Box], labels: Mapping[int, Label]
) -> list[Widened]:
    """Cover the tree with few boxes of one class each, given each node's box and leaf's class.

    Each subtree of one class starts a box, the heaviest first, unless an earlier box has
    already taken in all its leaves. At the end, boxes that the others cover are dropped.
    """
    if isinstance(tree.root.test, MissingBranch):
        raise OptionError("simplify does not apply to CHAID, whose branches are already merged")
    verdicts = _shared_verdicts(tree, labels)
    found: dict[int, Widened] = {}
    coverage: Counter[int] = Counter()
    seeds = list(_seeds(tree, boxes, verdicts))
    for seed in sorted(seeds, key=lambda each: -fsum(tree.nodes[each].weights)):
        if not all(coverage[leaf] for leaf in _reach(tree, boxes[seed], seed)):
            wide, top = _widen(tree, boxes, verdicts, seed)
            found[seed] = (wide, *_contents(tree, boxes, wide, top))
            coverage.update(found[seed][1])
    for seed, (_, leaves, _) in reversed(list(found.items())):
        if all(coverage[leaf] > 1 for leaf in leaves):
            coverage.subtract(leaves)
            del found[seed]
    return [found[seed] for seed in seeds if seed in found]


def _shared_verdicts(tree: Tree, labels: Mapping[int, Label]) -> list[Label | None]:
    """Return for each node the class of all the leaves below it, or None if they differ."""
    verdicts: list[Label | None] = [None] * len(tree.nodes)
    for position in reversed(range(len(tree.nodes))):
        below = {verdicts[child] for child in tree.nodes[position].children}
        if len(below) < 2:
            verdicts[position] = below.pop() if below else labels[position]
    return verdicts


def _seeds(tree: Tree, boxes: Mapping[int, Box], verdicts: list[Label | None]) -> Iterator[int]:
    """Yield the largest subtrees that have one class."""
    waiting = [0]
    while waiting:
        position = waiting.pop()
        node = tree.nodes[position]
        if verdicts[position] is not None or node.test is None:
            yield position
        else:
            entered = set(_entered(node, boxes[position]))
            waiting += [child for child in reversed(node.children) if child in entered]


def _widen(
    tree: Tree, boxes: Mapping[int, Box], verdicts: list[Label | None], seed: int
) -> tuple[Box, int]:
    """Relax the tests above a subtree, the nearest first, while the tree still agrees.

    Return the box, and a node that has all of it below: no search need start higher.
    """

    def agrees(start: int) -> bool:
        waiting = [start]
        while waiting:
            position = waiting.pop()
            if verdicts[position] is None:
                waiting += _entered(tree.nodes[position], box)
            elif verdicts[position] != verdicts[seed]:
                return False
        return True

    # For each attribute and side, the ever looser bounds on the way up, and its highest test.
    bounds: dict[tuple[str, int], list[float]] = {}
    highest, position, top, box = {}, seed, seed, dict(boxes[seed])
    while position:
        position, test, branch = tree.parents[position]
        key = test.attribute.name, branch if isinstance(test, Cuts) else 0
        bounds.setdefault(key, []).extend(test.thresholds if isinstance(test, Cuts) else ())
        highest[key] = position
    for (name, side), thresholds in bounds.items():
        old = new = box[name]
        start = min(top, highest[name, side])  # a node comes before all that are below it
        if isinstance(old, OneOf):
            added, useful = set(), set()
            for value in set(old.attribute.values) - old.values:
                box[name] = OneOf(old.attribute, frozenset([value]))
                if agrees(start):
                    added.add(value)
                    useful.update([value] if _contents(tree, boxes, _tidy(box), start)[0] else [])
            is_all = len(added) + len(old.values) == len(old.attribute.values)
            new = OneOf(old.attribute, old.values | (added if is_all else useful))  # to save a rule
        else:
            for bound in [*sorted(thresholds, reverse=side == 1)[1:], -inf if side else inf]:
                box[name] = replace(old, above=bound) if side else replace(old, at_most=bound)
                if not agrees(start):
                    break
                new = box[name]
        box[name], top = (old, top) if new == old else (new, start)
    return _tidy(box), top


def _tidy(box: Box) -> Box:
    return {name: condition for name, condition in box.items() if not _is_vacuous(condition)}


def _is_vacuous(condition: Interval | OneOf) -> bool:
    if isinstance(condition, OneOf):
        return len(condition.values) == len(condition.attribute.values)
    return condition == Interval(condition.attribute)


def _entered(node: Node, box: Box) -> Iterable[int]:
    """Return the children that some row in the box would go to."""
    test: Any = node.test
    condition = box.get(test.attribute.name)
    if condition is None:
        return node.children
    if isinstance(condition, OneOf):
        return {node.children[test.branch(value)] for value in condition.values}
    (threshold,) = test.thresholds
    return node.children[condition.above >= threshold : 1 + (condition.at_most > threshold)]


def _reach(tree: Tree, box: Box, start: int) -> Iterator[int]:
    """Yield each leaf below `start` that overlaps the box."""
    waiting = [start]
    while waiting:
        position = waiting.pop()
        node = tree.nodes[position]
        if node.test is None:
            yield position
        else:
            waiting += _entered(node, box)


def _contents(
    tree: Tree, boxes: Mapping[int, Box], box: Box, top: int
) -> tuple[list[int], list[int]]:
    """Return the leaves wholly in a box, and the other leaves with rows that it overlaps."""
    inside, partly = [], []
    open_yet = [(name, each) for name, each in box.items() if boxes[top].get(name) is not each]
    for leaf in _reach(tree, box, top):
        if all(_within(boxes[leaf].get(name), condition) for name, condition in open_yet):
            inside.append(leaf)
        elif any(tree.nodes[leaf].weights):
            partly.append(leaf)
    return sorted(inside), partly


def _within(inner: Interval | OneOf | None, outer: Interval | OneOf) -> bool:
    if isinstance(inner, Interval) and isinstance(outer, Interval):
        return outer.above <= inner.above and inner.at_most <= outer.at_most
    return isinstance(inner, OneOf) and isinstance(outer, OneOf) and inner.values <= outer.values
