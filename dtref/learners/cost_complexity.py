# SPDX-License-Identifier: MIT
"""CART's pruning: each leaf has a price, alpha, and a subtree must be worth its leaves.

    cost(node) = its share of all the weight * its impurity, or its variance
    link(node) = (cost(node) - the summed cost of its leaves) / (its leaves - 1)

The weakest link is cut, again and again, while it is worth no more than alpha.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import fsum

from .. import measures
from ..base.display import Displayable
from ..base.stored import Stored
from ..measures import Counts
from ..model.either import expect_tree
from ..model.ties import VARIANCE
from ..model.tree import Tree
from ..trees import Draft
from .base import make_leaf
from .observer import Observer

WEIGHT, SQUARED_ERROR = 0, 2  # their places in the tally of a number, with the mean between
ALPHA_TOLERANCE = 1e-12  # in `cost_unit`s: links that are this close are cut together


@dataclass(frozen=True)
class PruningStage(Stored, Displayable):
    """The tree that CART keeps from this `alpha` up to the next stage's."""

    alpha: float
    cost: float
    leaves: int


@dataclass
class Link:
    """A weakest link: the price of a leaf at which a subtree stops paying for itself."""

    alpha: float
    leaf_cost: float
    tree_cost: float
    leaves: int
    pruned: bool


def cost(tally: Counts, total: float, criterion: str) -> float:
    """Return a node's impurity times its share of the `total` weight."""
    if criterion == VARIANCE:
        return tally[SQUARED_ERROR] / total
    impurity = measures.gini if criterion == "gini" else measures.entropy
    return fsum(tally) / (total or 1.0) * impurity(tally)


def node_weight(node: Draft, criterion: str) -> float:
    return node.weights[WEIGHT] if criterion == VARIANCE else fsum(node.weights)


def cost_unit(root: Draft, criterion: str) -> float:
    """Return what tolerances are relative to: the variance of all the numbers, or for classes 1."""
    return cost(root.weights, root.weights[WEIGHT], criterion) if criterion == VARIANCE else 1.0


def prune_weakest_links(root: Draft, criterion: str, alpha: float, observer: Observer) -> None:
    """Cut the links worth `alpha` or less. An alpha of 0 cuts nothing."""
    if alpha == 0 and not observer.listening:
        return
    observers = {root: observer}
    for node in root.preorder():
        for branch, child in enumerate(node.children):
            assert node.test
            observers[child] = observers[node].below(node.test, branch)
    tolerance = ALPHA_TOLERANCE * cost_unit(root, criterion)
    for node, link in list(weakest_links(root, criterion)):  # all found before any is cut
        link.pruned = alpha > 0 and link.alpha <= alpha + tolerance
        observers[node].pruned(link)
        if link.pruned:
            make_leaf(node)


def pruning_path(tree: Tree) -> list[PruningStage]:
    """Return the nested trees that rising alphas leave of this one, from itself to one leaf.

    >>> import dtref
    >>> tree = dtref.fit(dtref.sample("tennis"), dtref.CART())
    >>> [(round(stage.alpha, 3), stage.leaves) for stage in pruning_path(tree)]
    [(0.0, 6), (0.089, 2), (0.102, 1)]
    """
    expect_tree(tree)
    drafts = [Draft(node.tally, node.test) for node in tree.nodes]
    for draft, node in zip(drafts, tree.nodes):
        draft.children = [drafts[child] for child in node.children]
    return stages_of(drafts[0], tree.impurity, weakest_links(drafts[0], tree.impurity))


def stages_of(
    root: Draft, criterion: str, links: Iterable[tuple[Draft, Link]]
) -> list[PruningStage]:
    total, tolerance = node_weight(root, criterion), ALPHA_TOLERANCE * cost_unit(root, criterion)
    costs = [cost(node.weights, total, criterion) for node in root.preorder() if not node.test]
    stages = [PruningStage(0.0, fsum(costs), len(costs))]
    for _, link in links:
        last, alpha = stages[-1], max(link.alpha, tolerance, 5e-324)
        if last.alpha > 0 and alpha <= last.alpha + tolerance:
            alpha = stages.pop().alpha
        added = link.leaf_cost - link.tree_cost
        stages.append(PruningStage(alpha, last.cost + added, last.leaves - link.leaves + 1))
    return stages


def weakest_links(root: Draft, criterion: str) -> Iterator[tuple[Draft, Link]]:
    """Yield the inner nodes in the order in which they would be cut. Changes nothing."""
    nodes, total = root.preorder(), node_weight(root, criterion)
    parents = {child: node for node in nodes for child in node.children}
    own = {node: cost(node.weights, total, criterion) for node in nodes}
    below, leaves = dict(own), dict.fromkeys(nodes, 1)
    for node in reversed(nodes):
        if node.children:
            below[node] = fsum(below[child] for child in node.children)
            leaves[node] = sum(leaves[child] for child in node.children)

    def worth(node: Draft) -> float:
        return max(own[node] - below[node], 0.0) / (leaves[node] - 1)

    # Cutting the weakest link only strengthens those above it, so a stale entry can wait.
    heap = [(worth(node), position) for position, node in enumerate(nodes) if node.children]
    heapify(heap)
    while heap:
        alpha, position = heappop(heap)
        node = nodes[position]
        if leaves[node] == 1:
            continue
        if worth(node) > alpha:
            heappush(heap, (worth(node), position))
            continue
        yield node, Link(alpha, own[node], below[node], leaves[node], pruned=False)
        added, removed = own[node] - below[node], leaves[node] - 1
        ancestor = parents.get(node)
        while ancestor:
            below[ancestor] += added
            leaves[ancestor] -= removed
            ancestor = parents.get(ancestor)
        gone = [node]
        while gone:
            node = gone.pop()
            leaves[node] = 1
            gone += [child for child in node.children if leaves[child] > 1]
