# SPDX-License-Identifier: MIT
"""How much of a tree's work each attribute does."""

from __future__ import annotations

from math import fsum

from ..model.either import Model, expect_model
from ..model.tree import Tree
from .cost_complexity import cost

_ROUNDING = 1e-13


def feature_importance(tree: Model) -> dict[str, float]:
    """Return each attribute's share of the fall in impurity from the root to the leaves.

        importance = sum(cost(node) - cost(its children)) over the nodes that test it

    A node's cost is its impurity times its share of the weight. The impurity is the variance of
    a number, Gini if the learner's criterion is, or else entropy. If nothing falls, all are 0.
    A forest or AdaBoost averages its trees' shares by their votes; boosting adds up the falls.

    >>> import dtref
    >>> shares = feature_importance(dtref.fit(dtref.sample("weather"), dtref.ID3()))
    >>> {name: round(share, 3) for name, share in shares.items()}
    {'Outlook': 0.262, 'Temperature': 0.0, 'Humidity': 0.369, 'Windy': 0.369}
    """
    expect_model(tree)
    if isinstance(tree, Tree):
        return _as_shares(_falls(tree))
    measure = _falls if tree.learner.adds_steps else feature_importance
    each = [(member.vote, measure(member.tree)) for member in tree.members]
    names = [attribute.name for attribute in tree.attributes]
    return _as_shares({name: fsum(vote * parts[name] for vote, parts in each) for name in names})


def _as_shares(parts: dict[str, float]) -> dict[str, float]:
    everything = fsum(parts.values()) or 1.0
    return {name: part / everything for name, part in parts.items()}


def _falls(tree: Tree) -> dict[str, float]:
    total, criterion = fsum(tree.nodes[0].weights), tree.impurity
    costs = [cost(node.tally, total, criterion) for node in tree.nodes]
    falls: dict[str, list[float]] = {attribute.name: [] for attribute in tree.attributes}
    for node, own in zip(tree.nodes, costs):
        fall = own - fsum(costs[child] for child in node.children)
        if node.attribute is not None and fall > _ROUNDING * own:
            falls[node.attribute].append(fall)
    return {name: fsum(parts) for name, parts in falls.items()}
