# SPDX-License-Identifier: MIT
# ruff: noqa: PYI019, RUF100  # written for Python 3.9
"""The rows that reach a node: counting them, dividing them, and comparing the tests on offer.

A *tally* is the weight of some rows in each class. A row counts as its weight, which is 1 unless
given. Here the classes are no and yes:

>>> from .tables import Table
>>> from .trees import Values
>>> cells = [["dry", "yes"], ["dry", "yes"], ["dry", "no"], ["wet", "no"], [None, "no"]]
>>> rows = Rows.of(Table.from_rows(cells, ["sky", "walk"]))
>>> rows.tally
[3.0, 2.0]
>>> sky = rows.crosstab(rows.table.attributes[0])
>>> sky.values, sky.tallies, sky.unknown
(['dry', 'wet'], [[1.0, 2.0], [1.0, 0.0]], 1.0)

The last row has no sky. As 3 of the 4 known rows are dry, 3/4 of it goes down that branch:

>>> [part.tally for part in rows.divide(Values(sky.attribute))]
[[1.75, 2.0], [1.25, 0.0]]
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import fsum, ulp
from typing import Any, TypeVar

from .errors import DataError, OptionError, excerpt
from .measures import TOLERANCE, Branches, is_whole
from .tables import NOMINAL, Attribute, Table
from .trees import Test

Weights = dict[int, float]  # the weight of each row, by its position in the table
AnyRows = TypeVar("AnyRows", bound="Rows")
_ROUNDING = 1e-12  # scores that come from whole counts are equal if they are this close


@dataclass
class Crosstab:
    """An attribute's contingency table at one node: a tally for each of its values there."""

    attribute: Attribute
    values: Sequence[Any]  # those present, in the attribute's order or from low to high
    tallies: Branches  # one for each value
    unknown: float  # the weight of the rows whose cell is missing

    def neighbours(self) -> Iterable[tuple[Any, Any]]:
        """Pair each value with the next."""
        return zip(self.values, self.values[1:])


class Rows:
    """Some rows of a table, each with the part of its weight that has come this far."""

    def __init__(self, table: Table, weights: Weights) -> None:
        self.table = table
        self.weights = weights
        self.depth = 0  # how many tests they have passed
        self.tally = self.count()

    @classmethod
    def of(cls, table: Table) -> Rows:
        """Return the rows at the root: all that have a class and some weight."""
        if not isinstance(table, Table):
            raise DataError(f"table: expected a Table from Table.from_rows, not {excerpt(table)}")
        weights = {
            row: weight
            for row, weight in enumerate(table.weights)
            if weight > 0 and table.labels[row] is not None
        }
        target = excerpt(table.target)
        if not weights:
            raise DataError(f"no row has both a class in {target} and a weight above 0")
        if not table.classes:
            raise OptionError(f"this needs classes, but {target} is read as a number")
        return cls(table, weights)

    def count(self) -> list[float]:
        """Return the weight of each class. With `fsum`, row order cannot show in the last bit."""
        labels, by_class = self.table.labels, defaultdict(list)
        for row, weight in self.weights.items():
            by_class[labels[row]].append(weight)
        tally = [0.0] * len(self.table.classes)
        for label, weights in by_class.items():
            tally[label] = fsum(weights)
        return tally

    def is_pure(self) -> bool:
        """Tell whether all the weight, if there is any, is in one class: the others have 0."""
        return self.tally.count(0.0) >= len(self.tally) - 1

    def crosstab(self, attribute: Attribute) -> Crosstab:
        """Count the rows by their value and their class."""
        tallies, unknown = self.by_value(self.table.cells_of[attribute.name])
        order = attribute.positions.__getitem__ if attribute.type == NOMINAL else None
        values = sorted(tallies, key=order)
        return Crosstab(attribute, values, [tallies[value] for value in values], unknown)

    def by_value(self, cells: Sequence[Any]) -> tuple[dict[Any, list[float]], float]:
        """Return the tally of each value in a column, and the weight of the rows that have none."""
        labels = self.table.labels
        tallies: dict[Any, list[float]] = defaultdict(lambda: [0.0] * len(self.tally))
        for row, weight in self.weights.items():
            tallies[cells[row]][labels[row]] += weight
        unknown = fsum(tallies.pop(None, ()))
        return tallies, unknown

    def divide(self: AnyRows, test: Test) -> list[AnyRows]:
        """Return the rows of each branch."""
        parts, unknown = self.by_branch(test)
        if unknown:
            self.share_out(test, parts, unknown)
        children = [self.part(weights) for weights in parts]
        for child in children:
            child.depth = self.depth + 1
        return children

    def by_branch(self, test: Test) -> tuple[list[Weights], Weights]:
        """Return the rows that take each branch, and those whose cell is missing."""
        cells = self.table.cells_of[test.attribute.name]
        parts: list[Weights] = [{} for _ in range(test.branches)]
        unknown: Weights = {}
        for row, weight in self.weights.items():
            part = unknown if cells[row] is None else parts[test.branch(cells[row])]
            part[row] = weight
        return parts, unknown

    def share_out(self, test: Test, parts: list[Weights], unknown: Weights) -> None:
        """Add to each branch its share of every row whose cell is missing.

        The share is that of the known weight, whatever the `test`. A subclass may ask the test.
        """
        sizes = [fsum(part.values()) for part in parts]
        known = fsum(sizes)
        for part, size in zip(parts, sizes):
            if share := size / known:
                part.update({row: weight * share for row, weight in unknown.items()})

    def part(self: AnyRows, weights: Weights) -> AnyRows:
        """Return some of these rows, as the same kind of `Rows`."""
        return type(self)(self.table, weights)


@dataclass
class Offer:
    """A test that could be made, the tally that it would send down each branch, and its score."""

    test: Test
    branches: Branches  # known rows only; a branch without rows may be left out
    unknown: float
    score: float


def first_best(offers: Sequence[Offer], criterion: str) -> Offer | None:
    """Return the offer with the highest score, the first of equals; None if there is none.

    Scores that differ only by rounding are equal. Fractional counts are rounded more.
    The `criterion` is not needed for that, but a rule that compared exactly would need it.
    """
    top = max((offer.score for offer in offers), default=0.0)
    close = [offer for offer in offers if offer.score >= top - TOLERANCE]
    counts = [count for offer in close for tally in offer.branches for count in tally]
    if is_whole(counts) and is_whole([offer.unknown for offer in close]):
        close = [offer for offer in close if offer.score >= top - _ROUNDING]
    return close[0] if close else None


def is_admissible(sizes: Iterable[float], min_leaf: float) -> bool:
    """Tell whether a test really divides: at least two of its branches weigh `min_leaf` each."""
    least = least_weight(min_leaf)
    return len([size for size in sizes if size >= least]) >= 2


def least_weight(min_leaf: float) -> float:
    """Return the least sum above 0 that counts as `min_leaf`: three thirds may add to under 1."""
    return max(min_leaf - TOLERANCE * min(min_leaf, 1), ulp(0.0))  # the least float above 0
