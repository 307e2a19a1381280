# SPDX-License-Identifier: MIT
"""A tree's answers, as the kernel's `predict` gives them, but sooner for a large table's tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from math import fsum
from typing import Any, TypeVar

from ..base import parts
from ..data.table import Table
from ..model.tree import Tree
from ..predict import Ends, Row, answer, blend, walk
from ..tables import Label

_Said = TypeVar("_Said")


def answer_of(tree: Tree, row: Row) -> Label:
    """Return a row's class or number."""
    found = (tree.memo.get("shortcut") or _shortcut(tree))(row)
    label: Label = found[0] if found else answer(tree, walk(tree, row))
    return label


def probabilities_of(tree: Tree, row: Row) -> list[float]:
    """Return a row's probabilities, in the order of the classes."""
    found = (tree.memo.get("shortcut") or _shortcut(tree))(row)
    return chances_at(tree, found[1] if found else walk(tree, row))


def _shortcut(tree: Tree) -> Any:
    """Make and keep a function from a row to its answer and its ends, or None for the walk."""
    tree.memo["shortcut"] = lambda row: None
    if fsum(tree.root.weights) > parts.PLAIN_ROWS:
        with suppress(ModuleNotFoundError):
            from ..quick.shortcut import Shortcut  # type: ignore[import, unused-ignore]

            tree.memo["shortcut"] = Shortcut(tree).walk
    return tree.memo["shortcut"]


def answers_by_row(
    say: Callable[[Tree, Ends], _Said], tree: Tree, table: Table, rows: Iterable[int]
) -> dict[int, _Said]:
    """Map some of a table's rows, by position, to what the tree says where each one ends.

    >>> import dtref
    >>> table = dtref.sample("weather")
    >>> answers_by_row(answer, dtref.fit(table), table, [0, 2])
    {0: 'No', 2: 'Yes'}
    """
    at_leaves, others = _at_leaves(tree, table, list(rows))
    cells = table.take(others).rows()
    found = {row: say(tree, walk(tree, each)) for row, each in zip(others, cells)}
    for leaf, group in at_leaves.items():
        found.update(dict.fromkeys(group, say(tree, [(leaf, 1.0)])))
    return found


def chances_at(tree: Tree, ends: Ends) -> list[float]:
    """Return the probabilities of a row that ends at these nodes."""
    return blend(tree, ends, tree.probabilities)


def _at_leaves(tree: Tree, table: Table, rows: list[int]) -> tuple[dict[int, list[int]], list[int]]:
    """Return the rows that an accelerator finds at each leaf, and those that are left to walk."""
    if len(table) > parts.PLAIN_ROWS:
        with suppress(ModuleNotFoundError):
            from ..quick.dividing import by_leaf  # type: ignore[import, unused-ignore]

            found: tuple[dict[int, list[int]], list[int]] = by_leaf(tree, table, rows)
            return found
    return {}, rows
