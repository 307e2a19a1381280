# SPDX-License-Identifier: MIT
"""Dealing rows into folds, in a way that does not depend on the order of a table's rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from math import inf
from typing import Any

from ..base.random_stream import apportioned, shuffled, split_mix
from ..errors import OptionError
from .counts import most_taken_singly, row_counts
from .table import Table

Fold = dict[int, float]  # the weight of each row that is in it


def in_canonical_order(table: Table, rows: Iterable[int]) -> list[int]:
    """Sort rows by their cells, then their target, then their weight. Missing comes last."""
    columns: list[Any] = [
        [inf if cell is None else attribute.positions.get(cell, cell) for cell in cells]
        for attribute, cells in zip(table.attributes, table.cells)
    ]
    return sorted(rows, key=list(zip(*columns, table.labels, table.weights)).__getitem__)


def random_folds(table: Table, rows: Iterable[int], folds: int, seed: int) -> list[Fold]:
    """Shuffle some rows, and deal them out like cards."""
    order = in_canonical_order(table, rows)
    return dealt(table, order, folds, seed, lambda deck: shuffled(deck, split_mix(seed)))


def dealt(
    table: Table, rows: list[int], folds: int, seed: int, shuffle: Callable[[list[int]], list[int]]
) -> list[Fold]:
    """Deal out a shuffled deck, in which a row of weight 3 is three cards.

    >>> table = Table.from_rows([[1, "a"], [2, "b"]], ["x", "y"], weights=[3, 1])
    >>> dealt(table, [0, 1], 2, 0, list)
    [{0: 2.0}, {0: 1.0, 1: 1.0}]
    """
    counts = dict(zip(rows, row_counts([table.weights[row] for row in rows])))
    total, most = sum(counts.values()), most_taken_singly(len(rows))
    if total < folds:
        advice = "use fewer" if total > 1 else "cross-validation needs a larger table"
        raise OptionError(f"{folds} folds need as many rows, but there are {total}; {advice}")
    if folds > most:
        raise OptionError(f"folds is over the limit of {most:,} for this table")
    if total <= most:
        deck = shuffle([row for row, count in counts.items() for _ in range(count)])
        hands = [Counter(deck[fold::folds]) for fold in range(folds)]
    else:
        hands = _dealt_by_chance(counts, folds, split_mix(seed))
    card = {row: table.weights[row] / count for row, count in counts.items()}  # what one weighs
    return [{row: cards * card[row] for row, cards in hand.items()} for hand in hands]


def in_fold(table: Table, fold: Fold) -> Table:
    """Return the rows of a fold."""
    return replace(table.take(list(fold)), weights=tuple(fold.values()))


def all_but(table: Table, rows: Iterable[int], fold: Fold) -> Table:
    """Return what is left of some rows without a fold."""
    left = {row: weight for row in rows if (weight := table.weights[row] - fold.get(row, 0))}
    return in_fold(table, left)


def without_unused_values(table: Table) -> Table:
    """Forget the undeclared values that no row has, so that a tree takes them as unseen."""
    attributes = []
    for attribute, cells in zip(table.attributes, table.cells):
        if attribute.values and attribute.name not in table.declared:
            used = tuple(filter(set(cells).__contains__, attribute.values))
            attributes.append(replace(attribute, values=used))
        else:
            attributes.append(attribute)
    return replace(table, attributes=tuple(attributes))


def _dealt_by_chance(
    counts: dict[int, int], folds: int, stream: Iterator[int]
) -> list[Counter[int]]:
    hands: list[Counter[int]] = [Counter() for _ in range(folds)]
    for row, count in counts.items():
        for hand, cards in zip(hands, apportioned(count, [1] * folds, stream)):
            if cards:
                hand[row] = cards
    return hands
