# SPDX-License-Identifier: MIT
"""Random choices that are the same on every Python."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

_Item = TypeVar("_Item")


class Dice:
    """A seeded stream. Everything comes from `random`, the one method that every Python keeps."""

    def __init__(self, seed: int) -> None:
        self.draw = Random(seed).random

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[int(self.draw() * len(items))]

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self.draw())


def table_seed(seed: int, number: int) -> int:
    """Return the seed of one table in a run. Each further stream for it adds its own offset."""
    return seed * 1_000_003 + number
