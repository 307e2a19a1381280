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
from ..predict import Row, answer, blend, walk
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
    return blend(tree, found[1] if found else walk(tree, row), tree.probabilities)


def _shortcut(tree: Tree) -> Any:
    """Make and keep a function from a row to its answer and its ends, or None for the walk."""
    tree.memo["shortcut"] = lambda row: None
    if fsum(tree.root.weights) > parts.PLAIN_ROWS:
        with suppress(ModuleNotFoundError):
            from ..quick.shortcut import Shortcut  # type: ignore[import, unused-ignore]

            tree.memo["shortcut"] = Shortcut(tree).walk
    return tree.memo["shortcut"]


def answers_by_row(
    ask: Callable[[Tree, Row], _Said], tree: Tree, table: Table, rows: Iterable[int]
) -> dict[int, _Said]:
    """Map some of a table's rows, by position and in no set order, to the tree's answers.

    >>> import dtref
    >>> table = dtref.sample("weather")
    >>> answers_by_row(answer_of, dtref.fit(table), table, [0, 2])
    {0: 'No', 2: 'Yes'}
    """
    groups, found = _alike(tree, table, rows), {}
    for group, first in zip(groups, table.take([group[0] for group in groups]).rows()):
        found.update(dict.fromkeys(group, ask(tree, first)))
    return found


def _alike(tree: Tree, table: Table, rows: Iterable[int]) -> list[list[int]]:
    """Return each row in a group of its own, unless an accelerator finds which end together."""
    if len(table) > parts.PLAIN_ROWS:
        with suppress(ModuleNotFoundError):
            from ..quick.dividing import by_leaf  # type: ignore[import, unused-ignore]

            groups: list[list[int]] = by_leaf(tree, table, rows)
            return groups
    return [[row] for row in rows]
