# SPDX-License-Identifier: MIT
"""Sending many rows down a test at once, and down a whole tree."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Any

from ..data.table import Table
from ..model.groups import Groups, missing_branch
from ..model.tree import Tree
from ..rows import Weights
from ..trees import Cuts, Test


def by_branch(test: Test, cells: Sequence[Any], weights: Weights) -> tuple[list[Weights], Weights]:
    """Do as `Rows.by_branch` does, for a test of ID3, C4.5 or CART."""
    parts: list[Weights] = [{} for _ in range(test.branches)]
    unknown: Weights = {}
    if isinstance(test, Cuts):
        (below, above), threshold = parts, test.thresholds[0] if test.thresholds else inf
        for row, weight in weights.items():
            cell = cells[row]
            (unknown if cell is None else below if cell <= threshold else above)[row] = weight
    else:
        assert isinstance(test, Groups)
        ways: dict[Any, Any] = {value: parts[way] for value, way in test.routes.items()}
        ways[None] = unknown
        for row, weight in weights.items():
            ways.get(cells[row], parts[-1])[row] = weight
    return parts, unknown


def by_leaf(tree: Tree, table: Table, rows: list[int]) -> tuple[dict[int, list[int]], list[int]]:
    """Return the rows that reach each leaf whole, and those that are shared out on the way."""
    columns, at_leaves, shared = table.cells_of, {}, list[int]()
    waiting = [(0, dict.fromkeys(rows, 1.0))]
    while waiting:
        position, here = waiting.pop()
        node = tree.nodes[position]
        if node.test is None:
            at_leaves[position] = list(here)
            continue
        parts, unknown = by_branch(node.test, columns[node.test.attribute.name], here)
        if (side := missing_branch(node.test)) is None:
            shared += unknown
        else:
            parts[side].update(unknown)
        waiting += [(child, part) for child, part in zip(node.children, parts) if part]
    return at_leaves, shared
