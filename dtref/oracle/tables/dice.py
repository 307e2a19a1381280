# SPDX-License-Identifier: MIT
"""Random choices that are the same on every Python, and the bounds that a table must keep to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from sys import maxsize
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


@dataclass(frozen=True)
class Bounds:
    """What a generated table must do without, and the most that it may have."""

    without: frozenset[str] = frozenset()
    rows: int = maxsize
    attributes: int = maxsize
    classes: int = maxsize
    values: int = maxsize  # of a nominal attribute

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in ("numeric", "nominal") if kind not in self.without]
