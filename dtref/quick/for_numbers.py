# SPDX-License-Identifier: MIT
"""Coarser crosstabs for a numeric target: only the cuts that come close to the best.

A row's term is its weight times its z. Where the terms add up to 0, a cut removes

    (the sum of the terms below it) ** 2 / (the weight below * the weight above)

of their variance. Where cells are missing, the known rows' terms are moved to add up to 0, and the
score is scaled by their share. Inside a block of m rows, that sum strays from the mean of its
values at the two ends by at most sqrt(m * sum(term ** 2)) / 2 (Cauchy and Schwarz). So most blocks
need no search. The two outermost always get one, as a side's weight there comes close to 0.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, starmap, zip_longest
from math import fsum, hypot, inf, sqrt
from operator import mul

from ..learners.cart.regression import NumberRows
from ..learners.rows import Crosstab
from ..tables import NOMINAL, Attribute
from .scan import MARGIN, SAFE
from .sorted_rows import SortedRows, gather

_STRIDE = 32  # rows
_LIGHTEST = 1e-9  # a side with a smaller share of the weight could be lost in the rounding
_DRIFT = 1e-13  # a mean of z that is as good as 0


@dataclass
class NumberPlan:
    least: float  # the weight of a branch
    unit: bool  # whether every weight at the root is 1
    terms: list[float]  # by row, for the node that is being searched


class RowsForNumbers(SortedRows, NumberRows):
    plan: NumberPlan

    def count(self) -> list[float]:
        """Take the plain steps, to the last bit, without multiplying by weights of 1.

        No part's squared error is more than the root's, which the plain code found to be finite.
        """
        if not (self.whole and self.plan.unit):
            return NumberRows.count(self)
        numbers = gather(list(self.weights))(self.table.labels)
        least, size = min(numbers), float(len(numbers))
        rises = [number - least for number in numbers]
        mean = fsum(rises) / size
        self.deviations = deviations = [rise - mean for rise in rises]
        return [size, least + mean, fsum(map(mul, deviations, deviations))]

    def crosstabs(self, attributes: Sequence[Attribute]) -> Iterable[Crosstab]:
        lightest = 1.0 if self.whole else min(self.weights.values())
        is_safe = 1 / SAFE < self.variance < SAFE and lightest > 1 / SAFE
        if max(lightest, self.plan.least) < _LIGHTEST * self.total or not is_safe:
            return super().crosstabs(attributes)
        terms, scale = self.plan.terms, 1 / sqrt(self.variance)
        for (row, weight), deviation in zip(self.weights.items(), self.deviations):
            terms[row] = weight * deviation * scale
        sweeps = [None if each.type == NOMINAL else _Sweep(self, each) for each in attributes]
        floor = -1.0  # under any score; it rises soonest if the highest bounds go first
        for sweep in sorted(filter(None, sweeps), key=lambda each: -each.promise):
            floor = sweep.search(floor)
        found = [
            sweep.crosstab(floor) if sweep else self.crosstab(attribute)
            for attribute, sweep in zip(attributes, sweeps)
        ]
        return filter(None, found)


class _Sweep:
    """A node's known rows in the order of one attribute. Cut k has the first k below it."""

    def __init__(self, rows: RowsForNumbers, attribute: Attribute) -> None:
        self._rows, self._attribute = rows, attribute
        self._order = order = rows.ordered(attribute)
        pick, size = gather(order), len(order)
        self._terms = terms = pick(rows.plan.terms)
        if rows.whole and rows.plan.unit:
            weights: Sequence[float] = (1.0,) * size
            self._below: Sequence[float] = range(size + 1)
            self._above: Sequence[float] = self._below[::-1]
        else:
            weights = pick(rows.weights)
            self._below = list(accumulate(weights, initial=0.0))
            self._above = list(accumulate(reversed(weights), initial=0.0))[::-1]
        self._weights, known = weights, self._above[0]
        if abs(drift := sum(terms) / (known or 1)) > _DRIFT:
            self._terms = [term - weight * drift for term, weight in zip(terms, weights)]
        self._share = known / rows.total
        self._noted: list[tuple[int, float]] = []
        self._sums, self._bounds, self.promise = [0.0], [inf], 0.0
        if size > 3 * _STRIDE:
            self._bound_the_blocks()

    def _bound_the_blocks(self) -> None:
        blocks = list(zip_longest(*[iter(self._terms)] * _STRIDE, fillvalue=0.0))
        self._sums = sums = list(accumulate(map(sum, blocks), initial=0.0))
        products = [b * a for b, a in zip(self._below[::_STRIDE], self._above[::_STRIDE])]
        root, quarter = sqrt(_STRIDE), self._share / 4
        ends = zip(sums[1:], sums[2:], starmap(hypot, blocks[1:-1]), products[1:], products[2:])
        inner = [
            (abs(start + end) + root * norm) ** 2 * quarter / (first if first < last else last)
            for start, end, norm, first, last in ends
        ]
        self._bounds, self.promise = [inf, *inner, inf], max(inner)

    def search(self, floor: float) -> float:
        """Note the admissible cuts that score over the floor, which rises with the best."""
        bounds, order, terms = self._bounds, self._order, self._terms
        below, above, least = self._below, self._above, self._rows.plan.least
        cells, share = self._rows.table.cells_of[self._attribute.name], self._share
        step = _STRIDE if bounds[1:] else len(order)
        hopeful = [block for block, bound in enumerate(bounds) if bound >= floor]
        for block in sorted(hopeful, key=bounds.__getitem__, reverse=True):
            if bounds[block] < floor:
                break
            total, start = self._sums[block], block * step
            for cut, term in enumerate(terms[start : min(start + step, len(order) - 1)], start + 1):
                total += term
                score = total * total * share / (below[cut] * above[cut])
                is_open = score >= floor and below[cut] >= least and above[cut] >= least
                if is_open and cells[order[cut - 1]] < cells[order[cut]]:
                    self._noted.append((cut, score))
                    floor = max(floor, score - MARGIN)
        return floor

    def crosstab(self, floor: float) -> Crosstab | None:
        """Return the crosstab in which only the cuts that reach the floor are left, if any do."""
        cuts = sorted([cut for cut, score in self._noted if score >= floor])
        if not cuts:
            return None
        rows, order = self._rows, self._order
        cells, groups, tallies = rows.table.cells_of[self._attribute.name], [], []
        for start, end in zip([0, *cuts], [*cuts, len(order)]):
            groups.append((cells[order[start]], cells[order[end - 1]]))
            tallies.append([fsum(self._weights[start:end]), sum(self._terms[start:end])])
        is_known = len(order) == len(rows.weights)
        unknown = 0.0 if is_known else fsum(w for r, w in rows.weights.items() if cells[r] is None)
        return Crosstab(self._attribute, groups, tallies, unknown, len(order))
