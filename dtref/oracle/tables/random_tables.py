# SPDX-License-Identifier: MIT
"""Seeded random tables: small, and rich in ties, duplicates and missing cells."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...data.table import Table
from .bounds import Bounds
from .dice import Dice, table_seed

_SIZES = (3, 4, 5, 6, 6, 7, 7, 8, 8, 8, 10, 12, 16, 24, 40, 70)
_NUMBERS: Sequence[Sequence[float]] = (
    (0, 1),
    range(4),
    range(4),
    range(-5, 13),
    range(100),
    [tenths / 10 for tenths in range(-10, 20)],
    [1 + step / 1024 for step in range(9)],
)


def unround(dice: Dice, weights: Sequence[float]) -> list[float]:
    """Half of the time, make weights that no small integer or binary fraction holds."""
    factors = dice.pick([(1,), (1,), (0.1, 1 / 3, 0.7, 1.1, 1.1, 2.6), (1, 45, 130, 300)])
    return [weight * dice.pick(factors) for weight in weights]


def random_table(seed: int, number: int, bounds: Bounds) -> Table:
    """Return one table, which within its bounds depends on the seed and its number alone."""
    dice = Dice(table_seed(seed, number))
    draw, pick, kinds, without = dice.draw, dice.pick, bounds.kinds, bounds.without
    size = min(pick(_SIZES), bounds.rows)
    classes = "abcd"[: min(pick((2, 2, 2, 3, 3, 4)), bounds.classes)]
    gaps = 0 if "missing" in without else pick((0, 0, 0.15, 0.3))
    pools: dict[str, Sequence[Any]] = {}
    declared: dict[str, Sequence[Any]] = {"class": classes}
    for position in range(min(pick((1, 2, 2, 3, 3, 4)), bounds.attributes)):
        if pick(kinds) == "numeric":
            pools[f"x{position}"] = pick(_NUMBERS)
        else:
            values = "uvwyz"[: min(pick((2, 2, 3, 3, 4, 5)), bounds.values)]
            pools[f"n{position}"] = declared[f"n{position}"] = values
    signal, rows = pick((0, 0, 0.6, 0.85)), []
    for _ in range(size):
        draws = [draw() for _ in pools]
        planted = classes[int((draws[0] + draws[-1] / 2) * len(classes)) % len(classes)]
        cells = [pool[int(each * len(pool))] for pool, each in zip(pools.values(), draws)]
        cells = [None if draw() < gaps else cell for cell in cells]
        rows.append([*cells, planted if draw() < signal else pick(classes)])
    scale = (1,) if "weights" in without else pick([*[(1,)] * 6, (1, 2, 3, 7), (0.5, 1, 1.25, 2)])
    weights = [pick(scale) for _ in rows]
    if scale[1:]:
        weights = unround(dice, weights)
    return Table.from_rows(rows, [*pools, "class"], weights=weights, values=declared)
