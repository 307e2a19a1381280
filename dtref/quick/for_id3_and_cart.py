# SPDX-License-Identifier: MIT
"""Coarser crosstabs for the learners that take the highest score: only what comes close to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import fsum, inf

from ..learners.cart.learner import CART
from ..learners.cart.subsets import best_subset, divisions
from ..learners.id3 import ID3
from ..learners.rows import Crosstab
from ..measures import TOLERANCE, Counts
from ..model.groups import subset_of
from ..tables import NOMINAL, Attribute
from .census import Census, Index
from .scan import MARGIN, Scan, fall, spread, weighted_impurity
from .sorted_rows import SortedRows, gather

# An attribute's best fall in impurity, to within rounding, and a crosstab that holds that test.
# The fall is minus infinity if no test is admissible.
_Found = tuple[float, Crosstab]


@dataclass
class Plan:
    learner: ID3 | CART
    least: float
    index: Index | None


class RowsForTheBest(SortedRows):
    plan: Plan

    def scan(self, attribute: Attribute) -> Scan:
        """Score every admissible cut."""
        scan = Scan(self, attribute, self.table.labels)
        scan.admit(self.plan.least, self.table.cells_of[attribute.name])
        scan.score(self.plan.learner.impurity)
        return scan

    def crosstab(self, attribute: Attribute) -> Crosstab:
        return self._search(attribute)[1]

    def crosstabs(self, attributes: Sequence[Attribute]) -> list[Crosstab]:
        by_ratio = self.plan.learner.criterion == "gain_ratio"
        census = Census(self, self.plan.index) if self.whole and self.plan.index else None
        if census is None:
            present = gather([label for label, weight in enumerate(self.tally) if weight])
            found = [self._search(attribute, present) for attribute in attributes]
        elif by_ratio:  # a bound on the gain is no bound on the ratio
            bounds = census.bounds(attributes)
            found = [self._reach(census, *pair) for pair in zip(attributes, bounds)]
        else:
            found = self._that_can_win(census, attributes)
        if by_ratio:
            return _near_the_best_ratio(each for each in found if each[0] > -inf)
        floor = max([score for score, _ in found], default=0.0) - MARGIN
        return [crosstab for score, crosstab in found if score > floor]

    def _that_can_win(self, census: Census, attributes: Sequence[Attribute]) -> list[_Found]:
        """Search the attributes from the highest bound down, until none can catch up."""
        bounds, found = [], {}
        for position, bound in enumerate(census.bounds(attributes)):
            bounds.append(bound)
            if bound >= census.impurity - MARGIN:
                found[position] = self._reach(census, attributes[position], bound)
                if _is_perfect(*found[position]):
                    return list(found.values())  # a later attribute could only tie
        record = -inf
        for position in sorted(range(len(bounds)), key=bounds.__getitem__, reverse=True):
            if bounds[position] < record - MARGIN:
                break
            if position not in found:
                found[position] = self._reach(census, attributes[position], bounds[position])
            record = max(record, found[position][0])
        return [found[position] for position in sorted(found)]

    def _reach(self, census: Census, attribute: Attribute, bound: float) -> _Found:
        """Find an attribute's best test, which is often the one that gave its bound."""
        crosstab = census.crosstab(attribute, self.plan.least)
        if crosstab is None:
            return self._search(attribute)
        return self._nominal(crosstab, bound) if attribute.type == NOMINAL else (bound, crosstab)

    def _search(self, attribute: Attribute, present: Callable[[Counts], Counts] = list) -> _Found:
        """`present` may leave out the classes that no row here has: they add to no score."""
        scan = None if attribute.type == NOMINAL else self.scan(attribute)
        crosstab = scan.crosstab(scan.near_best()) if scan else super().crosstab(attribute)
        crosstab.tallies = list(map(present, crosstab.tallies))
        return (max(scan.scores, default=-inf), crosstab) if scan else self._nominal(crosstab, None)

    def _nominal(self, crosstab: Crosstab, known_fall: float | None) -> _Found:
        learner, least = self.plan.learner, self.plan.least
        if isinstance(learner, CART):
            return self._best_two_groups(crosstab, learner)
        if sum([fsum(tally) >= least for tally in crosstab.tallies]) < 2:
            return -inf, crosstab
        if known_fall is None:
            return fall(crosstab.tallies, crosstab.unknown, learner.impurity), crosstab
        return known_fall, crosstab

    def _best_two_groups(self, crosstab: Crosstab, learner: CART) -> _Found:
        """Merge the values of the best subset, and the others."""
        is_ordered = crosstab.attribute.name in learner.ordinal
        subsets = divisions(crosstab.tallies, learner.min_leaf, learner.criterion, is_ordered)
        if not subsets:
            return -inf, crosstab
        impurities = [weighted_impurity(both, learner.criterion) for _, both in subsets]
        ceiling = min(impurities) + MARGIN * self.total
        close = [subset for subset, impurity in zip(subsets, impurities) if impurity <= ceiling]
        best = best_subset(crosstab, close, learner.criterion) if close[1:] else None
        values = [value for (value,) in crosstab.groups]
        inside = subset_of(best.test if best else None) or tuple(values[i] for i in close[0][0]())
        both, members = best.branches if best else close[0][1], set(inside)
        groups = [inside, tuple(value for value in values if value not in members)]
        attribute, unknown = crosstab.attribute, crosstab.unknown
        merged = Crosstab(attribute, groups, both, unknown, crosstab.known_rows, len(subsets) - 1)
        return fall(both, unknown, learner.criterion), merged


def _is_one_test(crosstab: Crosstab) -> bool:
    return crosstab.attribute.type == NOMINAL or len(crosstab.groups) == 2


def _is_perfect(score: float, crosstab: Crosstab) -> bool:
    """Tell whether a test is admissible, known on every row, and leaves pure branches."""
    if score == -inf or crosstab.unknown or not _is_one_test(crosstab):
        return False
    return all(tally.count(0.0) >= len(tally) - 1 for tally in crosstab.tallies)


def _near_the_best_ratio(found: Iterable[_Found]) -> list[Crosstab]:
    """Leave out those whose ratio is lower even if each gain and divisor is off by `TOLERANCE`."""
    record, highest = -inf, []
    for gain, crosstab in found:
        divisor = spread(crosstab.tallies, crosstab.unknown) if _is_one_test(crosstab) else 0.0
        if divisor > 2 * TOLERANCE:
            record = max(record, (gain - TOLERANCE) / (divisor + TOLERANCE))
            highest.append(((gain + TOLERANCE) / (divisor - TOLERANCE), crosstab))
        else:
            highest.append((inf, crosstab))
    return [crosstab for ratio, crosstab in highest if ratio > record - MARGIN]
