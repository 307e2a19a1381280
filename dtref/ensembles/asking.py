# SPDX-License-Identifier: MIT
"""Asking a new member about the training rows, as every ensemble does after each tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from ..core import parts
from ..core.table import Table
from ..core.tree import Tree
from ..predict import Row

_Said = TypeVar("_Said")


def answers(
    ask: Callable[[Tree, Row], _Said], tree: Tree, table: Table, rows: Iterable[int]
) -> dict[int, _Said]:
    """Map some of a table's rows, by position and in no set order, to the tree's answers.

    >>> import dtref
    >>> table = dtref.sample("weather")
    >>> answers(dtref.classify, dtref.fit(table), table, [0, 2])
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
            from ..quick.dividing import by_leaf

            return by_leaf(tree, table, rows)
    return [[row] for row in rows]
