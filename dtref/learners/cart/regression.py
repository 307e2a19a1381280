# SPDX-License-Identifier: MIT
"""CART for a number (Breiman, Friedman, Olshen and Stone 1984, chapter 8).

A leaf answers with its rows' mean, and a test is worth the variance that it removes. So in place
of class weights, a crosstab tallies [weight, sum] for each value. What is summed is

    z = (target - the node's mean) / the node's standard deviation

so a score is the share of the node's variance that a test removes. Neither the target's origin
nor its unit can then change a choice, or what counts as a tie.

>>> import dtref
>>> cells = [[1, 10], [2, 10], [3, 30], [3, 30]]
>>> table = dtref.Table.from_rows(cells, ["x", "y"], task="regression")
>>> rows = NumberRows.at_root(table)
>>> rows.tally  # weight, mean, squared error
[4.0, 20.0, 400.0]
>>> rows.crosstab(table.attributes[0]).tallies
[[1.0, -1.0], [1.0, -1.0], [2.0, 2.0]]
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import fsum, inf, sqrt
from typing import Any

from ... import measures
from ...data.table import REGRESSION, Table
from ...discretize import cut_between, gaps
from ...errors import DataError, excerpt
from ...measures import TOLERANCE
from ...model.ties import VARIANCE, tied_best
from ...rows import Offer, Weights
from ...tables import NOMINAL
from ..rows import Crosstab, Rows
from .scores import divides, variance_gain
from .subsets import divisions, first_subset, scored_subsets


class NumberRows(Rows):
    """Rows whose target is a number."""

    task = REGRESSION

    def __init__(self, table: Table, weights: Weights, negligible: float = 0.0) -> None:
        super().__init__(table, weights, negligible)
        self.total, self.mean, error = self.tally
        self.variance = error / self.total

    def count(self) -> list[float]:
        """Return the rows' weight, mean and squared error."""
        labels, weights = self.table.labels, list(self.weights.values())
        with suppress(OverflowError):
            mean, self.deviations = measures.centred([labels[r] for r in self.weights], weights)
            error = fsum([w * d * d for w, d in zip(weights, self.deviations)])
            if error < inf:
                return [fsum(weights), mean, error]
        raise DataError(
            f"the squared errors of {excerpt(self.table.target)} overflow; scale it down"
        )

    def is_pure(self) -> bool:
        """Tell whether all the targets are equal."""
        return not any(self.deviations)

    @cached_property
    def sums(self) -> dict[int, float]:
        """Each row's weight times its z."""
        reach = max(map(abs, self.deviations)) or 1.0  # or tiny squares would underflow
        scaled, weights = [d / reach for d in self.deviations], list(self.weights.values())
        spread = sqrt(measures.variance(scaled, weights)) or 1.0
        return {row: w * d / spread for row, w, d in zip(self.weights, weights, scaled)}

    def by_value(self, cells: Sequence[Any]) -> tuple[dict[Any, list[float]], float]:
        tallies: dict[Any, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for (row, weight), term in zip(self.weights.items(), self.sums.values()):
            tally = tallies[cells[row]]
            tally[0] += weight
            tally[1] += term
        return tallies, tallies.pop(None, [0.0])[0]


def offers_for_numbers(
    rows: NumberRows, crosstabs: Iterable[Crosstab], min_leaf: float, ordinal: Sequence[str]
) -> Iterator[tuple[Offer | None, bool]]:
    """Yield each attribute's test, scored in the target's units, and whether it ties for the best.

    Every test is tied that comes within `TOLERANCE` of the best of any attribute.
    """
    finalists = [
        (crosstab, tied_best(_every_offer(crosstab, min_leaf, ordinal), VARIANCE))
        for crosstab in crosstabs
    ]
    floor = max((one.score for _, offers in finalists for one in offers), default=0) - TOLERANCE
    for crosstab, offers in finalists:
        if not offers:
            yield None, False
            continue
        tied = [offer for offer in offers if offer.score >= floor]
        if crosstab.attribute.type == NOMINAL:
            first = first_subset(crosstab, tied or offers)
        else:
            first = (tied or offers)[0]
        yield replace(first, score=first.score * rows.variance), bool(tied)


def _every_offer(crosstab: Crosstab, min_leaf: float, ordinal: Sequence[str]) -> list[Any]:
    attribute, unknown = crosstab.attribute, crosstab.unknown
    if attribute.type == NOMINAL:
        subsets = divisions(crosstab.tallies, min_leaf, VARIANCE, attribute.name in ordinal)
        return scored_subsets(crosstab, subsets, VARIANCE)
    offers = []
    for low, high, branches in gaps(crosstab):
        if divides(branches, min_leaf, VARIANCE):
            test = cut_between(attribute, low, high, "midpoint")
            offers.append(Offer(test, branches, unknown, variance_gain(branches, unknown)))
    return offers
