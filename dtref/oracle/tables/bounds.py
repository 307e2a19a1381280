# SPDX-License-Identifier: MIT
"""The bounds that a generated table must keep to."""

from __future__ import annotations

from dataclasses import dataclass
from sys import maxsize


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
