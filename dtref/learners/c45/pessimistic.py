# SPDX-License-Identifier: MIT
"""C4.5's pruning: keep a subtree only if a gloomy estimate of its errors is the lowest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum, inf, sqrt
from statistics import NormalDist
from struct import pack, unpack

from ...base.recursion import Recursion, solve
from ...measures import Counts
from ...trees import Draft, Test
from ..base import make_leaf
from ..observer import Observer
from ..rows import Rows
from .j48 import at_least, is_zero, training_errors

COLLAPSE_SLACK = 0.001  # a subtree must save more training errors than this
PRUNING_SLACK = 0.1  # the simpler form wins even with this many more estimated errors


@dataclass
class Collapse:
    """A subtree that became a leaf, because it made no fewer training errors than one."""

    leaf_errors: float
    tree_errors: float


@dataclass
class Pruning:
    """Three estimates of a node's errors, and the form that it took."""

    weights: Counts
    as_leaf: float
    as_tree: float
    as_branch: float
    branches: Sequence[float]  # the parts of `as_tree`
    test: Test
    largest: int
    decision: str  # "leaf", "raise" or "keep"


def collapse_subtrees(root: Draft, observer: Observer) -> None:
    """From the root down, make a leaf of each subtree that gets no more rows right than one."""
    below: dict[Draft, float] = {}
    for node in reversed(root.preorder()):
        errors = [below[child] for child in node.children] or [training_errors(node.weights)]
        below[node] = fsum(errors)
    waiting = [(root, observer)]
    while waiting:
        node, observer = waiting.pop()
        if node.test and below[node] >= training_errors(node.weights) - COLLAPSE_SLACK:
            observer.pruned(Collapse(training_errors(node.weights), below[node]))
            make_leaf(node)
        elif node.test:
            observers = [observer.below(node.test, branch) for branch in range(node.test.branches)]
            waiting += reversed(list(zip(node.children, observers)))


def estimated_errors(weights: Counts, confidence: float) -> float:
    """Return the upper limit, at this confidence, of the errors of a leaf.

    For a leaf of weight n with e errors, let f = (e + 0.5) / n, and z be the `deviate`:

        limit = n * (f + z*z/(2*n) + z * sqrt(f/n - f*f/n + z*z/(4*n*n))) / (1 + z*z/n)
        limit = n * (1 - confidence ** (1 / n)), if it has no errors

    >>> round(estimated_errors([6, 0], 0.25), 3), round(estimated_errors([9, 5], 0.25), 3)
    (1.238, 6.761)
    """
    total, errors = fsum(weights), training_errors(weights)
    return 0.0 if is_zero(total) else errors + _added_errors(total, errors, _single(confidence))


def deviate(confidence: float) -> float:
    """Return z, the point of the normal curve above which `confidence` of it lies."""
    return NormalDist().inv_cdf(_single(1 - _single(confidence)))


def _added_errors(total: float, wrong: float, confidence: float) -> float:
    if confidence > 0.5:
        return 0.0
    if wrong < 1:  # exact for no errors, and a straight line from there to one error
        for_none: float = total * (1 - confidence ** (1 / total))
        return for_none + wrong * (_added_errors(total, 1, confidence) - for_none)
    if wrong + 0.5 >= total:
        return max(total - wrong, 0.0)
    z, n, f = deviate(confidence), total, (wrong + 0.5) / total
    spread = z * sqrt(f / n - f * f / n + z * z / (4 * n * n))
    upper_rate = (f + z * z / (2 * n) + spread) / (1 + z * z / n)
    return total * upper_rate - wrong


def _single(number: float) -> float:
    """Round to single precision, in which J48 holds its confidence."""
    return float(unpack("f", pack("f", number))[0])


def prune_by_estimates(
    root: Draft, every_row: Rows, confidence: float, raising: bool, observer: Observer
) -> None:
    """From the leaves up, replace each subtree by a leaf or by its largest branch, if better."""

    def visit(node: Draft, rows: Rows, observer: Observer) -> Recursion[float]:
        """Prune below a node, and return the estimated errors of what is left."""
        as_leaf = estimated_errors(node.weights, confidence)
        while node.test:
            test, parts = node.test, rows.divide(node.test)
            branches = yield [
                visit(child, part, observer.below(test, branch))
                for branch, (child, part) in enumerate(zip(node.children, parts))
            ]
            largest = _largest_branch(node)
            as_tree = fsum(branches)
            as_branch = _trial(node.children[largest], rows, confidence) if raising else inf
            decision = _decide(as_leaf, as_tree, as_branch)
            observer.pruned(
                Pruning(
                    node.weights, as_leaf, as_tree, as_branch, branches, test, largest, decision
                )
            )
            if decision == "keep":
                return as_tree
            if decision == "leaf":
                make_leaf(node)
            else:
                _raise(node, node.children[largest], rows)  # and prune it again
        return as_leaf

    solve(visit(root, every_row, observer))


def _decide(as_leaf: float, as_tree: float, as_branch: float) -> str:
    if at_least(min(as_tree, as_branch) + PRUNING_SLACK, as_leaf):
        return "leaf"
    return "raise" if at_least(as_tree + PRUNING_SLACK, as_branch) else "keep"


def _largest_branch(node: Draft) -> int:
    """Return the heaviest branch, the last of equals."""
    largest, record = 0, 0.0
    for branch, child in enumerate(node.children):
        if at_least(fsum(child.weights), record):
            largest, record = branch, fsum(child.weights)
    return largest


def _trial(subtree: Draft, rows: Rows, confidence: float) -> float:
    """Return a subtree's estimated errors if it were given all these rows."""
    leaves = [part.tally for node, part in _send_down(subtree, rows) if not node.test]
    return fsum(estimated_errors(weights, confidence) for weights in leaves)


def _raise(node: Draft, child: Draft, rows: Rows) -> None:
    """Put a child's subtree in its parent's place, and give it the parent's rows."""
    node.test, node.children = child.test, child.children
    for below, part in _send_down(node, rows):
        below.weights = part.tally


def _send_down(root: Draft, rows: Rows) -> Iterator[tuple[Draft, Rows]]:
    waiting = [(root, rows)]
    while waiting:
        node, part = waiting.pop()
        yield node, part
        if node.test:
            waiting += zip(node.children, part.divide(node.test))
