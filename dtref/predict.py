# SPDX-License-Identifier: MIT
"""Using a tree: follow a row's answers from the root to a leaf.

    P(class | row) = sum(share * P(class | leaf)) over the leaves that the row reaches

A complete row reaches one leaf, with a share of 1. Where its cell is missing, a row goes down
every branch, shared out as the training rows were. A value that the attribute does not have
stops at the node that tests it, and that node's own rows answer.

P(class | leaf) is the class's share of the leaf's weight. The answer is the most probable class,
the first of equals.

A tree without classes has a number at each leaf, and answers with sum(share * that number). ID3
grows no such tree, so a first reading can skip `estimate` and each line for that case.

>>> from .induce import ID3, fit
>>> from .tables import Table
>>> cells = [["dry", "walk"], ["dry", "walk"], ["dry", "walk"], ["wet", "stay"]]
>>> tree = fit(Table.from_rows(cells, ["sky", "plan"]), ID3())
>>> classify(tree, {"sky": "wet"})
'stay'
>>> probabilities(tree, {"sky": None})
{'stay': 0.25, 'walk': 0.75}
>>> print(trace(tree, {"sky": None}))
75%: sky = dry (missing) -> walk; 25%: sky = wet (missing) -> stay
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import fsum
from typing import Any

from .errors import DataError, ModelError, excerpt
from .measures import Counts, centred
from .tables import Attribute, Label, show_name, show_number, show_share
from .trees import Tree, require_tree

__all__ = ["Path", "Prediction", "classify", "estimate", "probabilities", "trace"]

Row = Mapping[str, Any]  # from column names to values, with None for a missing one
Ends = list[tuple[int, float]]  # the positions of the nodes where a row ends, each with its share
_PATHS_SHOWN = 8


def classify(tree: Tree, row: Row) -> Label:
    """Return the most probable class of a row."""
    require_classes(tree, True)
    return answer(tree, walk(tree, row))


def probabilities(tree: Tree, row: Row) -> dict[Label, float]:
    """Return each class's probability."""
    require_classes(tree, True)
    return dict(zip(tree.classes, blend(tree, walk(tree, row), tree.probabilities)))


def estimate(tree: Tree, row: Row) -> float:
    """Return the number for a row, from a tree whose leaves hold numbers."""
    require_classes(tree, False)
    return float(answer(tree, walk(tree, row)))


def walk(tree: Tree, row: Row) -> Ends:
    """Follow a row down from the root, which is node 0."""
    require_columns(row, tree.tested)
    ends, waiting = [], [(0, 1.0)]
    while waiting:
        position, share = waiting.pop()
        node = tree.nodes[position]
        if node.test is None:
            ends.append((position, share))
            continue
        attribute = node.test.attribute
        cell = attribute.cell(row[attribute.name])
        if cell is None:
            parts = zip(node.children, tree.branch_shares(node))
            waiting += reversed([(child, share * part) for child, part in parts if part > 0])
        elif (branch := node.test.branch(cell)) == len(node.children):
            ends.append((position, share))  # the test has no branch for this value
        else:
            waiting.append((node.children[branch], share))
    return ends


def voters(tree: Tree, position: int) -> Counts:
    """Return the class weights that answer for a node: its own, or if it has none its parent's."""
    if position and tree.is_empty(tree.nodes[position].weights):
        position, _, _ = tree.parents[position]
    return tree.nodes[position].weights


def verdict(tree: Tree, position: int) -> Label:
    """Return the class, or the number, of a row that ends at one node."""
    if not tree.classes:
        return tree.nodes[position].label
    return tree.winner(voters(tree, position))


def blend(tree: Tree, ends: Ends, vote: Callable[[Counts], Counts]) -> list[float]:
    """Add up each class's vote at each end, times the share of the row that ended there."""
    votes = [[share * p for p in vote(voters(tree, end))] for end, share in ends]
    return [fsum(column) for column in zip([0.0] * len(tree.classes), *votes)]


def answer(tree: Tree, ends: Ends) -> Label:
    """Return the class, or the number, of a row that ends at these nodes."""
    if len(ends) == 1:
        return verdict(tree, ends[0][0])
    if tree.classes:
        return tree.winner(blend(tree, ends, tree.shares))
    numbers = [float(verdict(tree, end)) for end, _ in ends]
    mean, _ = centred(numbers, [share for _, share in ends])
    return mean


@dataclass(frozen=True)
class Path:
    """One way that a row took through the tree."""

    steps: tuple[str, ...]
    node: int  # where it ended, as a position in `Tree.nodes`
    share: float
    label: Label  # the class that this path votes for most, or its number


@dataclass(frozen=True)
class Prediction:
    """A row's class and probabilities, or its number and none, with the paths to them."""

    label: Label
    probabilities: dict[Label, float]
    paths: tuple[Path, ...]

    def __str__(self) -> str:
        """Say why, on one line."""
        if len(self.paths) == 1:
            return " AND ".join(self.paths[0].steps) or "the tree is a single leaf"
        parts = []
        for path in sorted(self.paths, key=lambda path: -path.share)[:_PATHS_SHOWN]:
            label = show_name(path.label) if self.probabilities else show_number(float(path.label))
            parts.append(f"{show_share(path.share)}: {' AND '.join(path.steps)} -> {label}")
        if len(self.paths) > _PATHS_SHOWN:
            parts.append(f"and {len(self.paths) - _PATHS_SHOWN} smaller paths")
        return "; ".join(parts)


def trace(tree: Tree, row: Row) -> Prediction:
    """Return the class or number, any probabilities and the reasons, all from one walk."""
    require_tree(tree)
    ends = walk(tree, row)
    paths = [Path(_steps(tree, row, end), end, share, verdict(tree, end)) for end, share in ends]
    chances = dict(zip(tree.classes, blend(tree, ends, tree.probabilities)))
    return Prediction(answer(tree, ends), chances, tuple(paths))


def _steps(tree: Tree, row: Row, end: int) -> tuple[str, ...]:
    """Put the way to a node into words, working back up to the root."""
    steps, node = [], tree.nodes[end]
    if node.test:
        name, value = map(show_name, (node.attribute, cell_in(row, node.test.attribute)))
        steps.append(f"{name} = {value} (unseen in training: this node answers)")
    position = end
    while position:
        parent, test, _ = tree.parents[position]
        steps.append(tree.reason(position, cell_in(row, test.attribute)))
        position = parent
    if end and tree.is_empty(node.weights):
        steps[0] += " (no training rows: the node above answers)"
    return tuple(dict.fromkeys(reversed(steps)))  # each is said once


def require_classes(tree: Tree, wanted: bool) -> None:
    """Refuse a tree that predicts a number when a class is wanted, or the reverse."""
    require_tree(tree)
    if bool(tree.classes) != wanted:
        what = "a class; use classify" if tree.classes else "a number, not a class; use estimate"
        raise ModelError(f"this tree predicts {what}")


def require_columns(row: Row, names: Iterable[str]) -> None:
    """Refuse a row that lacks a column. That is a mistake, and not the same as a missing value."""
    if not hasattr(row, "keys"):
        raise DataError(f"a row is a dict from column names to values, not {excerpt(row)}")
    if absent := [show_name(name) for name in names if name not in row]:
        raise DataError(f"the row lacks {', '.join(absent[:12])}; give None for a missing value")


def cell_in(row: Row, attribute: Attribute) -> Any:
    """Return a row's cell for one attribute."""
    require_columns(row, [attribute.name])
    return attribute.cell(row[attribute.name])
