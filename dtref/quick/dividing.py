# SPDX-License-Identifier: MIT
"""Sending many rows down a test at once, and down a whole tree."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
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


def by_leaf(tree: Tree, table: Table, rows: Iterable[int]) -> list[list[int]]:
    """Group the rows that reach one leaf whole. A row that is shared out stands alone."""
    columns, groups = table.cells_of, []
    waiting = [(tree.root, dict.fromkeys(rows, 1.0))]
    while waiting:
        node, here = waiting.pop()
        if node.test and len(here) > 1:
            parts, unknown = by_branch(node.test, columns[node.test.attribute.name], here)
            if (side := missing_branch(node.test)) is not None:
                parts[side].update(unknown)
                unknown = {}
            waiting += zip([tree.nodes[child] for child in node.children], parts)
            groups += [[row] for row in unknown]
        elif here:
            groups.append(list(here))
    return groups
