# SPDX-License-Identifier: MIT
"""Arrangements that chance would seldom make.

Each takes a table's labels, in order, and the ranks of its columns, and returns new ones. None
adds a column, a class or a value.
"""

from __future__ import annotations

from .dice import Dice

_Ranks = list[list[int]]
_Pattern = tuple[list[int], _Ranks]


def _parity(dice: Dice, labels: list[int], ranks: _Ranks) -> _Pattern:
    """No test gains anything until the last attribute is left."""
    columns = min(len(ranks), len(labels).bit_length() - 1)
    rows = range(len(labels) - len(labels) % 2**columns)
    bits = [[row >> column & 1 for row in rows] for column in range(columns)]
    return [sum(cells) % 2 for cells in zip(*bits)], bits


def _chain(dice: Dice, labels: list[int], ranks: _Ranks) -> _Pattern:
    """The class changes with every value, so each test cuts off one row."""
    return [rank % 2 for rank in ranks[0]], ranks


def _stairs(dice: Dice, labels: list[int], ranks: _Ranks) -> _Pattern:
    """Each attribute picks out one row, and all the other rows have the last class."""
    rows, columns, last = range(len(labels)), range(min(len(ranks), len(labels) - 1)), labels[-1]
    labels = [row % last if row in columns else last for row in rows]
    return labels, [[int(row == column) for row in rows] for column in columns]


def _runs(dice: Dice, labels: list[int], ranks: _Ranks) -> _Pattern:
    """The class changes a few times along the first attribute, so distant thresholds compete."""
    classes, top = labels[-1] + 1, max(ranks[0])
    ends = [int(top * dice.draw()) for _ in range(dice.pick((2, 3, 5, 8)))]
    near_an_edge = dice.pick((0, 1, top - 3, top - 1))
    if dice.pick((False, True)):
        ends.append(near_an_edge)
    labels = [sum(rank > end for end in ends) % classes for rank in ranks[0]]
    for row in dice.shuffled(range(len(labels)))[: dice.pick((0, 2, 6))]:
        labels[row] = (labels[row] + 1) % classes
    return labels, ranks


def _ends(dice: Dice, labels: list[int], ranks: _Ranks) -> _Pattern:
    """Only the outermost values of the first attribute matter. Its middle says nothing."""
    top, last = max(ranks[0]), labels[-1]
    reach = dice.pick((1, 2, 3, top // 16 + 1))
    labels = [last if rank > top - reach else int(rank < reach) for rank in ranks[0]]
    return labels, ranks


def _digits(dice: Dice, labels: list[int], ranks: _Ranks) -> _Pattern:
    """The attributes spell the class in binary, so the last two differ by a power of two."""
    columns = range(min(len(ranks), labels[-1].bit_length()))
    return labels, [[label >> column & 1 for label in labels] for column in columns]


def _near_copies(dice: Dice, labels: list[int], ranks: _Ranks) -> _Pattern:
    """Every attribute gives the class, but for a few rows."""
    classes, columns = labels[-1] + 1, []
    for distinct in (max(column) + 1 for column in ranks):
        wrong = dice.shuffled(range(len(labels)))[: dice.pick((0, 1, 1, 2, 3, 5))]
        columns.append([(n + (row in wrong)) % classes % distinct for row, n in enumerate(labels)])
    return labels, columns


def _echo(dice: Dice, labels: list[int], ranks: _Ranks) -> _Pattern:
    """Two nodes have the same class counts, but other best tests.

    The first attribute keeps them apart, with rows of the last class between them.
    """
    gate, last = max(ranks[0]), labels[-1]
    block = dice.shuffled(row for row, label in enumerate(labels) if label < last)
    block = block[: len(labels) // 5]
    copies = [block, dice.shuffled(block)]
    between = dice.shuffled(range(len(labels)))[: len(labels) - 2 * len(block)]
    labels = [labels[row] for row in block * 2] + [last] * len(between)
    first = [0] * len(block) + [gate] * len(block) + [gate // 2] * len(between)
    rest = [[column[row] for row in (*copies[0], *copies[1], *between)] for column in ranks[1:]]
    return labels, [first, *rest]


PATTERNS = {
    "parity": _parity,
    "chain": _chain,
    "stairs": _stairs,
    "runs": _runs,
    "ends": _ends,
    "digits": _digits,
    "near copies": _near_copies,
    "echo": _echo,
}
