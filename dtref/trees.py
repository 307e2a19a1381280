# SPDX-License-Identifier: MIT
# ruff: noqa: I001, UP007, RUF100  # written for lines of 100, and Python 3.9
"""The two kinds of test, a tree while it grows, the finished tree, and that tree as JSON.

A finished tree keeps its nodes in one flat tuple, and a node names its children by their
positions there. Nothing nests, so no depth is too great to compare, print or store.

Some of `Tree`'s methods, such as `is_empty` and `probabilities`, do next to nothing. They are the
places where a subclass can answer in another way.
"""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import fsum, isclose
from types import SimpleNamespace
from typing import Any, TypeVar, Union

from .errors import ModelError, amount, excerpt
from .measures import Counts, majority
from .tables import NOMINAL, Attribute, Label, exact_number, is_number, show_name, show_weight

__all__ = ["Tree", "dumps", "loads"]

_DEEPEST_INDENT = 60
_AnyNode = TypeVar("_AnyNode", bound="Node")


@dataclass(frozen=True)
class Cuts:
    """A test of a number: is it at most the threshold? Branch 0 is yes, and branch 1 no."""

    attribute: Attribute
    thresholds: tuple[float, ...]  # ID3's tests have just one

    @property
    def branches(self) -> int:
        """The number of branches."""
        return len(self.thresholds) + 1

    def branch(self, cell: float) -> int:
        """Return the branch that a known cell takes: how many thresholds lie below it."""
        return bisect_left(self.thresholds, cell)

    def answer(self, branch: int) -> str:
        """Put a branch into words, such as "<= 80"."""
        return ("<= " if branch == 0 else "> ") + self.attribute.show(self.thresholds[0])

    def to_json(self) -> dict[str, Any]:
        """Describe the test for the model file."""
        # Should a subclass add other ordered types, such as dates, they are written as text.
        write = self.attribute.value if self.attribute.type == "numeric" else self.attribute.show
        return {"attribute": self.attribute.name, "threshold": write(self.thresholds[0])}


@dataclass(frozen=True)
class Values:
    """A test of a nominal attribute: which value has it? There is a branch for each."""

    attribute: Attribute

    @property
    def branches(self) -> int:
        """The number of branches."""
        return len(self.attribute.values)

    def branch(self, cell: str) -> int:
        """Return the branch that a known cell takes; for an unseen value, one past the last."""
        return self.attribute.positions.get(cell, self.branches)

    def values(self, branch: int) -> tuple[str, ...]:
        """Return the values that take a branch."""
        return (self.attribute.values[branch],)

    def answer(self, branch: int) -> str:
        """Put a branch into words, such as "= Sunny"."""
        return self.attribute.among(set(self.values(branch)))

    def to_json(self) -> dict[str, Any]:
        """Describe the test for the model file."""
        return {"attribute": self.attribute.name, "values": list(self.attribute.values)}


Test = Union[Cuts, Values]


def condition(test: Test, branch: int) -> str:
    """Say what is true of the rows that take a branch, such as "Humidity <= 80"."""
    return f"{show_name(test.attribute.name)} {test.answer(branch)}"


@dataclass(eq=False, repr=False)
class Draft:
    """A node of a tree that is still growing. Without a test it is a leaf."""

    weights: Counts  # of the training rows that came here, by class
    test: Test | None = None
    children: Sequence[Draft] = ()

    def preorder(self) -> list[Draft]:
        """List this node and all below it, each before its children."""
        nodes, waiting = [], [self]
        while waiting:
            node = waiting.pop()
            nodes.append(node)
            waiting.extend(reversed(node.children))
        return nodes


@dataclass(frozen=True)
class Node:
    """A node of a finished tree: a leaf, or a test with a child for each branch."""

    label: Label  # its commonest class, or if no rows came here its parent's
    weights: tuple[float, ...]  # of the training rows that came here, by class
    children: tuple[int, ...] = ()  # positions in `Tree.nodes`, all after this node's own
    test: Test | None = None

    @property
    def attribute(self) -> str | None:
        """The name of the tested attribute; None for a leaf."""
        return self.test.attribute.name if self.test else None

    @property
    def threshold(self) -> Any:
        """The largest value that goes to the first child, if the test has one threshold."""
        if isinstance(self.test, Cuts) and len(self.test.thresholds) == 1:
            return self.test.attribute.value(self.test.thresholds[0])
        return None

    def to_json(self) -> dict[str, Any]:
        """Describe the node for the model file."""
        weights = [exact_number(weight) for weight in self.weights]
        if self.test is None:
            return {"class": self.label, "weights": weights}
        return {**self.test.to_json(), "children": list(self.children), "weights": weights}


def freeze(
    root: Draft, make: Callable[[Draft, tuple[int, ...], _AnyNode | None], _AnyNode]
) -> tuple[_AnyNode, ...]:
    """Lay a draft out flat. Each node is make(its draft, its children's positions, its parent)."""
    drafts = root.preorder()
    positions = {draft: position for position, draft in enumerate(drafts)}
    parents: dict[Draft, _AnyNode] = {}
    nodes = []
    for draft in drafts:
        children = tuple([positions[child] for child in draft.children])
        node = make(draft, children, parents.get(draft))
        nodes.append(node)
        parents.update(dict.fromkeys(draft.children, node))
    return tuple(nodes)


def labelled(root: Draft, classes: Sequence[Label]) -> tuple[Node, ...]:
    """Freeze a draft, giving each node its commonest class, or without rows its parent's."""

    def make(draft: Draft, children: tuple[int, ...], parent: Node | None) -> Node:
        label = classes[majority(draft.weights)]
        if parent and not any(draft.weights):
            label = parent.label
        return Node(label, tuple(draft.weights), children, draft.test)

    return freeze(root, make)


@dataclass(frozen=True)
class Tree:
    """What `fit` returns. `print` shows it."""

    attributes: tuple[Attribute, ...]
    target: str
    classes: tuple[Label, ...]
    nodes: tuple[Node, ...]  # the root first
    learner: Any = field(compare=False)  # the `algorithm` that grew it, and its options

    @property
    def leaves(self) -> int:
        """The number of leaves, empty ones included."""
        return sum(not node.children for node in self.nodes)

    @property
    def depth(self) -> int:
        """The most tests on the way to any leaf."""
        return max((depth + 1 for depth, _, _, _ in self.branches()), default=0)

    @cached_property
    def tested(self) -> Mapping[str, Attribute]:
        """The attributes that some node tests, by name."""
        names = {node.attribute for node in self.nodes}
        return {each.name: each for each in self.attributes if each.name in names}

    @cached_property
    def parents(self) -> dict[int, tuple[int, Test, int]]:
        """Map each node but the root to its parent, the parent's test and the branch taken."""
        return {
            child: (position, node.test, branch)
            for position, node in enumerate(self.nodes)
            if node.test
            for branch, child in enumerate(node.children)
        }

    def branches(self) -> Iterator[tuple[int, Test, int, int]]:
        """Yield (depth, test, branch, the child's position) for each branch, as it is printed."""
        waiting = [(0, child) for child in reversed(self.nodes[0].children)]
        while waiting:
            depth, position = waiting.pop()
            _, test, branch = self.parents[position]
            yield depth, test, branch, position
            waiting += [(depth + 1, child) for child in reversed(self.nodes[position].children)]

    def is_empty(self, weights: Counts) -> bool:
        """Tell whether no training rows reached a node with these class weights."""
        return not any(weights)

    def winner(self, weights: Counts) -> Label:
        """Return the class that some class weights vote for."""
        return self.classes[majority(weights)]

    def shares(self, weights: Counts) -> list[float]:
        """Return each class's share of some class weights; of no weight at all, equal shares."""
        total = fsum(weights)
        return [weight / total if total else 1 / len(weights) for weight in weights]

    def probabilities(self, weights: Counts) -> list[float]:
        """Return the probabilities at a node with these class weights: their shares."""
        return self.shares(weights)

    def branch_shares(self, node: Node) -> list[float]:
        """Return the part of a row without a cell that goes down each of a node's branches."""
        tallies, total = [self.nodes[child].weights for child in node.children], fsum(node.weights)
        return [0.0 if self.is_empty(tally) else fsum(tally) / total for tally in tallies]

    def condition(self, position: int) -> str:
        """Put the branch that leads to a node into words."""
        _, test, branch = self.parents[position]
        return condition(test, branch)

    def reason(self, position: int, cell: Any) -> str:
        """Say why a row with this cell took the branch that leads to a node."""
        return self.condition(position) + (" (missing)" if cell is None else "")

    def __str__(self) -> str:
        """Write a line for each branch."""
        lines = []
        for depth, _, _, position in self.branches():
            indent = "|   " * min(depth, _DEEPEST_INDENT)
            level = f"[{depth}] " if depth > _DEEPEST_INDENT else ""
            ending = "" if self.nodes[position].children else ": " + self.leaf_text(position)
            lines.append(indent + level + self.condition(position) + ending)
        return "\n".join(lines) or self.leaf_text(0)

    def leaf_text(self, position: int) -> str:
        """Write a leaf's class, its weight, and after a slash the weight in other classes."""
        leaf = self.nodes[position]
        total = fsum(leaf.weights)
        wrong = total - leaf.weights[self.classes.index(leaf.label)]
        errors = "/" + show_weight(wrong) if wrong > 0 else ""
        return f"{show_name(leaf.label)} ({show_weight(total)}{errors})"

    def to_json(self) -> dict[str, Any]:
        """Describe the tree for the model file."""
        return {
            "format": "dtref",
            "version": 3,
            "kind": "classification-tree",
            "target": self.target,
            "classes": list(self.classes),
            "attributes": [attribute.to_json() for attribute in self.attributes],
            "learner": {"algorithm": self.learner.algorithm, **vars(self.learner)},
            "nodes": [node.to_json() for node in self.nodes],
        }


def require_tree(tree: object) -> None:
    """Refuse anything that is not one tree."""
    if not isinstance(tree, Tree):
        raise ModelError(f"tree: expected a Tree from fit or load, not {excerpt(tree)}")


def dumps(tree: Tree) -> str:
    """Return a tree as the text of a model file."""
    require_tree(tree)
    return json.dumps(tree.to_json(), default=float)


def loads(text: str) -> Tree:
    """Read an ID3 tree from the text of a model file. Nothing in it is ever executed.

    >>> from .induce import ID3, fit
    >>> from .tables import Table
    >>> tree = fit(Table.from_rows([[1, "a"], [2, "b"]], ["x", "class"]), ID3())
    >>> loads(dumps(tree)) == tree
    True
    """
    try:
        document = json.loads(text)
        if document["learner"]["algorithm"] != "id3" or document["version"] not in (1, 2, 3):
            raise ValueError("it is by another algorithm, or of a later version")
        tree = _tree_from(document)
        written = {**tree.to_json(), "version": document["version"]}
        if any(document[key] != written[key] for key in written):  # any difference is damage
            raise ValueError("its parts do not agree with each other")
        return tree
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise ModelError(f"cannot read this as a dtref model of an ID3 tree: {cause}") from None


def _tree_from(document: Any) -> Tree:
    """Rebuild a tree. Repeated names are dropped, so that `loads` finds a difference."""
    attributes = {}
    for record in document["attributes"]:
        name, kind, values = record["name"], record["type"], dict(record).get("values", ())
        if kind not in ("nominal", "numeric") or dict(document.get("reading", ())).get("fold_case"):
            raise ValueError(f"{excerpt(name)} is neither numeric, nor nominal with exact spelling")
        attributes[name] = Attribute(str(name), kind, tuple(dict.fromkeys(map(str, values))))
    classes = tuple(dict.fromkeys(document["classes"]))
    ready: dict[int, Draft] = {}  # from the last node back, so each child is ready and used once
    for position, record in reversed(list(enumerate(document["nodes"]))):
        node = Draft([float(amount("a weight", weight)) for weight in record["weights"]])
        if "children" in record:
            tested = attributes[record["attribute"]]
            is_nominal = tested.type == NOMINAL
            node.test = Values(tested) if is_nominal else Cuts(tested, (record["threshold"],))
            node.children = [ready.pop(child, Draft(())) for child in record["children"]]
        if len(node.weights) != len(classes) or fsum(node.weights) > 1e16 or not _is_sound(node):
            raise ValueError(f"node {position} has the wrong weights, threshold or children")
        ready[position] = node
    nodes, learner = labelled(ready[0], classes), SimpleNamespace(**document["learner"])
    return Tree(tuple(attributes.values()), str(document["target"]), classes, nodes, learner)


def _is_sound(node: Draft) -> bool:
    """Tell whether a node is a leaf, or has a proper test whose children have all its weight."""
    if node.test is None:
        return True
    below = [fsum(column) for column in zip(*(child.weights for child in node.children))]
    adds_up = any(below) and all(map(partial(isclose, rel_tol=1e-6), below, node.weights))
    is_proper = isinstance(node.test, Values) or is_number(node.test.thresholds[0])
    return adds_up and is_proper and len(node.children) == node.test.branches
