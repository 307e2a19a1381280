# SPDX-License-Identifier: MIT
"""Rules that have been widened, with what the tree can still say of the rows that they cover."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, sqrt

from ..predict import verdict, voters
from ..rules import Box, Rule, boxes
from .simplify import widened_boxes
from .tree import Tree


def simplified_rules(tree: Tree) -> list[Rule]:
    """Widen each rule while the tree still agrees with it, and drop those left nothing to do."""
    paths = boxes(tree)
    labels = {node: verdict(tree, node) for node in paths if not tree.nodes[node].children}
    return [_rule(tree, *widened) for widened in widened_boxes(tree, paths, labels)]


def _rule(tree: Tree, box: Box, leaves: Sequence[int], partly: Sequence[int]) -> Rule:
    """Make the rule that covers some leaves of one class, and perhaps parts of others.

    At worst, those parts hold all their leaves' mistakes and nothing else.
    """
    label, weights = verdict(tree, leaves[0]), _weights(tree, leaves)
    support, confidence, deviation = fsum(weights), 0.0, None
    if tree.classes:
        own, worst = tree.classes.index(label), list(weights)
        for other, weight in enumerate(_weights(tree, partly)):
            if other != own:
                worst[other] += weight
        confidence = tree.shares(worst if any(worst) else voters(tree, (partly or leaves)[0]))[own]
    else:
        deviation = sqrt(fsum(tree.nodes[leaf].squared_error or 0 for leaf in leaves) / support)
    conditions = tuple(box.values())
    return Rule(
        conditions, tree.target, label, support, confidence, not partly, bool(partly), deviation
    )


def _weights(tree: Tree, leaves: Sequence[int]) -> list[float]:
    return [fsum(column) for column in zip(*(tree.nodes[leaf].weights for leaf in leaves))]
