# SPDX-License-Identifier: MIT
"""The kernel's rows, with what the other learners need: costs, limits and coarser crosstabs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any, Protocol

from .. import rows as kernel
from ..base import limits
from ..data.table import CLASSIFICATION, Table
from ..errors import DataError, OptionError, excerpt
from ..model.groups import missing_branch
from ..rows import Weights
from ..tables import Attribute
from ..trees import Test


@dataclass
class Crosstab(kernel.Crosstab):
    """A contingency table in which each line is for a group of values.

    A group has one value, unless an accelerator has merged neighbours, or those that belong in
    one subset. Of a run of numbers it lists only the two ends.
    """

    known_rows: int  # how many rows have a cell, whatever they weigh
    merged: int = 0  # the admissible tests lost by merging: for C4.5's charge, and CART's working

    @property
    def groups(self) -> Sequence[tuple[Any, ...]]:
        """The values of each line."""
        return self.values

    def neighbours(self) -> Iterable[tuple[Any, Any]]:
        return ((lower[-1], upper[0]) for lower, upper in super().neighbours())


class ScoredCuts(Protocol):
    """Every admissible cut of one attribute. Cut k has the first k known rows below it."""

    cuts: list[int]
    scores: list[float]  # one for each cut
    known: float  # the weight of the rows that have a cell
    unknown: float

    @property
    def values(self) -> Sequence[float]:
        """The known rows' cells, from low to high."""

    def crosstab(self, cuts: Sequence[int]) -> Crosstab:
        """Return the crosstab in which only these cuts are left."""


class Rows(kernel.Rows):
    """`negligible` is a share of the rows without a cell that is too small to hand to a branch."""

    task = CLASSIFICATION
    table: Table

    def __init__(self, table: Table, weights: Weights, negligible: float = 0.0) -> None:
        super().__init__(table, weights)
        self.total = fsum(self.tally)
        self.negligible = negligible

    @classmethod
    def at_root(cls, table: Table, keep_weightless: bool = False, negligible: float = 0.0) -> Rows:
        """Return the rows that have a target and some weight, which includes their class's cost."""
        if table.task != cls.task:
            raise OptionError(
                f"this needs classes, but {excerpt(table.target)} is read as a number; "
                "regression trees are grown by CART, Forest and Boosting"
            )
        weights = {
            row: weight
            for row, (label, weight) in enumerate(zip(table.labels, table.fitting_weights()))
            if label is not None and (weight > 0 or keep_weightless)
        }
        if not weights:
            raise DataError(
                f"no row has both a {'class' if cls.task == CLASSIFICATION else 'number'} in "
                f"{excerpt(table.target)} and a weight above 0; check the target"
            )
        return cls(table, weights, negligible)

    def crosstab(self, attribute: Attribute) -> Crosstab:
        plain, cells = super().crosstab(attribute), self.table.cells_of[attribute.name]
        groups = [(value,) for value in plain.values]
        unknown_rows = [cells[row] for row in self.weights].count(None)
        known_rows = len(self.weights) - unknown_rows
        return Crosstab(attribute, groups, plain.tallies, plain.unknown, known_rows)

    def crosstabs(self, attributes: Sequence[Attribute]) -> Iterable[Crosstab]:
        """Return each attribute's crosstab. An accelerator leaves out those that cannot win."""
        return map(self.crosstab, attributes)

    def scan(self, attribute: Attribute) -> ScoredCuts | None:
        """Score every cut, if these rows' `crosstab` leaves some out, as only a quick one does."""
        return None

    def share_out(self, test: Test, parts: list[Weights], unknown: Weights) -> None:
        """Share as the kernel does, unless the test has a branch for the missing cells."""
        if (missing := missing_branch(test)) is not None:
            parts[missing].update(unknown)
            return
        if len(unknown) * sum(map(bool, parts)) > limits.ROW_COPIES:
            raise DataError(
                f"sharing the missing cells of {excerpt(test.attribute.name)} among its values "
                f"makes over {limits.ROW_COPIES:,} part rows; ignore it, or set missing to 'drop'"
            )
        if not self.negligible and any(parts):
            super().share_out(test, parts, unknown)
            return
        sizes = [fsum(part.values()) for part in parts]  # rule C7, or no row has a cell
        known = fsum(sizes)
        for part, size in zip(parts, sizes):
            share = size / known if known > self.negligible else 1 / len(parts)
            if share > self.negligible:
                part.update({row: weight * share for row, weight in unknown.items()})

    def part(self, weights: Weights) -> Rows:
        return type(self)(self.table, weights, self.negligible)
