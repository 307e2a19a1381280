# SPDX-License-Identifier: MIT
"""Widening a tree's rules as far as they go without changing the class of any complete row.

Under `missing="side"` a missing cell is one more value, and so no row's class changes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from math import fsum, inf
from typing import Any

from ..errors import OptionError
from ..rules import Box, Condition, Interval, OneOf
from ..tables import Label
from ..trees import Cuts
from .conditions import sided
from .groups import missing_branch
from .tree import Node, Tree

Widened = tuple[Box, list[int], list[int]]  # a box, the leaves wholly in it, and those partly in it


def widened_boxes(
    tree: Tree, boxes: Mapping[int, Box], labels: Mapping[int, Label]
) -> list[Widened]:
    """Cover the tree with few boxes of one class each, given each node's box and leaf's class.

    Each subtree of one class starts a box, the heaviest first, unless an earlier box has
    already taken in all its leaves. At the end, boxes that the others cover are dropped.
    """
    if tree.root.significance:
        raise OptionError("simplify does not apply to CHAID, whose branches are already merged")
    verdicts = _shared_verdicts(tree, labels)
    found: dict[int, Widened] = {}
    coverage: Counter[int] = Counter()
    seeds = list(_seeds(tree, boxes, verdicts))
    for seed in sorted(seeds, key=lambda each: -fsum(tree.nodes[each].weights)):
        if not all(coverage[leaf] for leaf in _reach(tree, boxes[seed], seed)):
            wide, top = _Widening(tree, boxes, verdicts, seed).widest()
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


class _Widening:
    """Relaxes the tests above one subtree, the nearest first, while the tree still agrees."""

    def __init__(
        self, tree: Tree, boxes: Mapping[int, Box], verdicts: list[Label | None], seed: int
    ) -> None:
        self._tree, self._boxes, self._verdicts, self._seed = tree, boxes, verdicts, seed
        self._box = dict(boxes[seed])
        self._top = seed  # a node that has all the box below it: no search need start higher

    def widest(self) -> tuple[Box, int]:
        """Return the box, and a node that has all of it below."""
        # For each attribute and side, the ever looser bounds on the way up, and its highest test.
        bounds: dict[tuple[str, int], list[float]] = {}
        highest, position = {}, self._seed
        while position:
            position, test, branch = self._tree.parents[position]
            key = test.attribute.name, branch if isinstance(test, Cuts) else 0
            bounds.setdefault(key, []).extend(test.thresholds if isinstance(test, Cuts) else ())
            highest[key] = position
        for (name, side), thresholds in bounds.items():
            old = self._box[name]
            start = min(self._top, highest[name, side])  # a node comes before all that are below it
            if isinstance(old, OneOf):
                self._keep(self._more_values(old, start), start)
            else:
                self._keep(self._looser(old, side, thresholds, start), start)
        for name in list(self._box) if self._tree.unseen_is_missing else ():
            start = min(self._top, *(node for key, node in highest.items() if key[0] == name))
            old = self._box[name]
            self._keep(sided(old, old.missing or self._agrees(sided(old, True), start)), start)
        return _tidy(self._tree, self._box), self._top

    def _keep(self, condition: Condition, start: int) -> None:
        if condition != self._box[condition.attribute.name]:
            self._box, self._top = self._with(condition), start

    def _with(self, condition: Condition) -> Box:
        return {**self._box, condition.attribute.name: condition}

    def _agrees(self, condition: Condition, start: int) -> bool:
        """Tell whether all the box would still have the seed's class, under this condition."""
        box, waiting = self._with(condition), [start]
        while waiting:
            position = waiting.pop()
            if self._verdicts[position] is None:
                waiting += _entered(self._tree.nodes[position], box)
            elif self._verdicts[position] != self._verdicts[self._seed]:
                return False
        return True

    def _more_values(self, old: OneOf, start: int) -> OneOf:
        """Add the values that agree: all of them to save a condition, or those that save a rule."""
        added, useful = set(), set()
        for value in set(old.attribute.values) - old.values:
            alone = OneOf(old.attribute, frozenset([value]))
            if self._agrees(alone, start):
                added.add(value)
                box = _tidy(self._tree, self._with(alone))
                leaves, _ = _contents(self._tree, self._boxes, box, start)
                useful.update([value] if leaves else [])
        is_all = len(added) + len(old.values) == len(old.attribute.values)
        return replace(old, values=old.values | (added if is_all else useful))

    def _looser(self, old: Interval, side: int, thresholds: list[float], start: int) -> Interval:
        """Move one bound out, from threshold to threshold."""
        widest = old
        for bound in [*sorted(thresholds, reverse=side == 1)[1:], -inf if side else inf]:
            wider = replace(old, above=bound) if side else replace(old, at_most=bound)
            if not self._agrees(wider, start):
                break
            widest = wider
        return widest


def _tidy(tree: Tree, box: Box) -> Box:
    """Drop the conditions that every row meets."""
    return {
        name: condition
        for name, condition in box.items()
        if not _takes_every_value(condition) or (tree.unseen_is_missing and not condition.missing)
    }


def _takes_every_value(condition: Interval | OneOf) -> bool:
    if isinstance(condition, OneOf):
        return len(condition.values) == len(condition.attribute.values)
    return (condition.above, condition.at_most) == (-inf, inf)


def _entered(node: Node, box: Box) -> Iterable[int]:
    """Return the children that some row in the box would go to."""
    test: Any = node.test
    condition = box.get(test.attribute.name)
    if condition is None:
        return node.children
    if isinstance(condition, OneOf):
        branches = set(map(test.branch, condition.values))
    else:
        threshold = min(test.thresholds, default=inf)
        has_values = condition.above < condition.at_most
        goes = (condition.above < threshold, condition.at_most > threshold)
        branches = {branch for branch in (0, 1) if has_values and goes[branch]}
    if condition.missing:
        branches.add(missing_branch(test))
    return [node.children[branch] for branch in sorted(branches)]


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
    if inner is None or inner.missing > outer.missing:
        return False
    if isinstance(inner, Interval) and isinstance(outer, Interval):
        is_inside = outer.above <= inner.above and inner.at_most <= outer.at_most
        return is_inside or inner.above == inf
    return isinstance(inner, OneOf) and isinstance(outer, OneOf) and inner.values <= outer.values
