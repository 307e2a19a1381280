# SPDX-License-Identifier: MIT
"""A sum of errors, and of their squares, at any scale."""

from __future__ import annotations

from math import sqrt


class Misses:
    """Adds up errors. Squares are in units of the largest, so that none overflows or vanishes.

    `math.hypot` would do that too, but its last digit differs between Pythons.
    """

    def __init__(self) -> None:
        self.absolute, self._unit, self._squares = 0.0, 0.0, 0.0

    def add(self, miss: float, weight: float) -> None:
        self.absolute += weight * abs(miss)
        size = sqrt(weight) * abs(miss)
        if size > self._unit:
            self._squares *= (self._unit / size) * (self._unit / size)
            self._unit = size
        if size:
            self._squares += (size / self._unit) * (size / self._unit)

    @property
    def root(self) -> float:
        """The square root of the sum of the squares."""
        return self._unit * sqrt(self._squares)
