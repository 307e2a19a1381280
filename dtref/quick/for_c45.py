# SPDX-License-Identifier: MIT
"""Coarser crosstabs for C4.5: a rehearsal in quick arithmetic finds the one that will win."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress
from math import fsum, inf, log2, nextafter
from operator import add
from typing import Any

from ..data.table import Table
from ..learners.c45.j48 import EPSILON, Scoring, is_zero
from ..learners.c45.learner import C45
from ..learners.c45.offers import VALUE_GAP, is_charged_as_in_j48, is_too_close, side_minimum
from ..learners.rows import Crosstab
from ..measures import Branches
from ..model.groups import singletons
from ..model.voting import scan_winner
from ..tables import NOMINAL, Attribute
from .scan import Scan, fall, spread, weighted_impurity
from .sorted_rows import SortedRows, gather

_TINY = nextafter(EPSILON, 0)  # the largest count that adds no term
_SKIPPED_BITS = 1e-4  # more than those terms can come to, for each class, in two cuts
_CHAIN = 12  # near ties in a row, beyond which every cut is scored
_FEW_CLASSES = 4  # with more, halving is slower than scoring every cut
_BLURRED = 0.01  # and so it is under this mean weight, where the skipped terms blur every gain
_CODES = 256  # in a byte
_ONLY = [bytes(code == label for code in range(_CODES)) for label in range(_FEW_CLASSES)]


class _QuickScoring(Scoring):
    def unrounded_gain(self, branches: Branches, unknown: float) -> float:
        return fall(branches, unknown, "gain", _TINY)

    def split_info(self, branches: Branches, unknown: float) -> float:
        return spread(branches, unknown, _TINY)


class Packed:
    """A table's columns in few bytes, from which scattered rows are picked far sooner.

    A number is a double, unless that loses digits. A nominal cell and its row's class are one code.
    """

    def __init__(self, learner: C45, table: Table) -> None:
        classes, labels = len(table.classes), [label or 0 for label in table.labels]
        self.learner, self.labels = learner, bytes(labels) if classes <= _CODES else labels
        self.columns: dict[str, Sequence[Any]] = {}
        for attribute, cells in zip(table.attributes, table.cells):
            if attribute.type != NOMINAL:
                numbers = [cell or 0 for cell in cells]
                doubles = array("d", numbers)
                is_enough = learner.j48 or doubles.tolist() == numbers
                self.columns[attribute.name] = doubles if is_enough else numbers
            elif (len(attribute.values) + 1) * classes <= _CODES:
                starts = dict(zip((None, *attribute.values), range(0, _CODES, classes)))
                self.columns[attribute.name] = bytes(map(add, gather(cells)(starts), labels))


class RowsForC45(SortedRows):
    plan: Packed

    def scan(self, attribute: Attribute) -> Scan:
        """Score every admissible cut, as `appraise_ordered` would."""
        scan = self._admitted(attribute)
        scan.score("gain", _TINY)
        return scan

    def _admitted(self, attribute: Attribute) -> Scan:
        scan = Scan(self, attribute, self.plan.labels)
        doubles, gap = self.plan.columns[attribute.name], VALUE_GAP if self.plan.learner.j48 else 0
        minimum = side_minimum(self, attribute, scan.known, self.plan.learner)
        scan.admit(nextafter(minimum - EPSILON, minimum), doubles, gap)
        if is_charged_as_in_j48(self.table, attribute):
            values = scan.values
            scan.free = {cut for cut in scan.cuts if is_too_close(values[cut - 1], values[cut])}
        return scan

    def crosstab(self, attribute: Attribute) -> Crosstab:
        if attribute.type == NOMINAL:
            return super().crosstab(attribute)
        scan = self.scan(attribute)
        winner = _winner(scan) or 0
        return scan.crosstab(scan.cuts[winner : winner + 1])

    def crosstabs(self, attributes: Sequence[Attribute]) -> Iterator[Crosstab]:
        """Yield the winner alone, whose gain is then the mean; unless it is left out of that."""
        learner, crosstabs = self.plan.learner, list(self._contenders(attributes))
        appraisals = [learner.appraise(self, crosstab, _QuickScoring()) for crosstab in crosstabs]
        for winner in learner.decide(appraisals).tied[:1]:
            position = next(i for i, each in enumerate(appraisals) if each.offer is winner)
            yield from crosstabs if appraisals[position].many_valued else [crosstabs[position]]

    def _contenders(self, attributes: Sequence[Attribute]) -> Iterator[Crosstab]:
        """Leave out the numbers that cannot pay their charge."""
        pick = gather(list(self.weights))
        for attribute in attributes:
            if attribute.type != NOMINAL:
                scan = self._admitted(attribute)
                if scan.cuts and (cuts := self._leaders(scan)):
                    yield scan.crosstab(cuts)
            elif attribute.name in self.plan.columns:
                yield self._count(attribute, pick(self.plan.columns[attribute.name]))
            else:
                yield self.crosstab(attribute)

    @cached_property
    def _entropy(self) -> float:
        return weighted_impurity([self.tally], "gain") / self.total

    def _leaders(self, scan: Scan) -> list[int]:
        """Return some cuts, with the winner among them; or none if it cannot pay its charge.

        Gains more than `clear` apart keep their order in J48's arithmetic, by more than its margin.
        So if the best few are clear of the rest, they take the record as if the rest were not
        there. Halving shows only gains near the best, so the search for that gap stops short of
        their end; and if it finds none, every cut is scored.
        """
        charged = max(len(scan.cuts) - len(scan.free), 1)
        charge = log2(charged) / self.total if self.plan.learner.mdl else 0.0
        clear = 2 * EPSILON + _SKIPPED_BITS * (len(self.tally) + 1) / self.total
        if self._entropy < charge - clear:  # no cut gains more than all there is
            return []
        if len(self.tally) <= _FEW_CLASSES and self.total > _BLURRED * len(self.weights):
            gains = _by_halving(scan, self.total, charge, _CHAIN * clear)
            top = max(gains.values())
            if top < charge - clear:
                return []
            ranked = sorted(gains, key=gains.__getitem__, reverse=True)
            lower = [*map(gains.__getitem__, ranked[1:]), -inf]
            for count, (cut, following) in enumerate(zip(ranked[:_CHAIN], lower), 1):
                if gains[cut] < top - (_CHAIN - 2) * clear:
                    break
                if gains[cut] - following > clear:
                    return sorted(ranked[:count])
        scan.score("gain", _TINY)
        winner = _winner(scan)
        return [] if winner is None or scan.scores[winner] <= charge else [scan.cuts[winner]]

    def _count(self, attribute: Attribute, codes: Sequence[int]) -> Crosstab:
        """Count as `Rows.crosstab` does, but leave out the values that weigh nothing."""
        classes = len(self.tally)
        counts = [0.0] * (classes * (len(attribute.values) + 1))
        for code, weight in zip(codes, self.weights.values()):
            counts[code] += weight
        missing, *tallies = zip(*[iter(counts)] * classes)
        groups = list(compress(singletons(attribute), map(any, tallies)))
        known = len(bytes(codes).translate(None, bytes(range(classes))))
        return Crosstab(attribute, groups, list(filter(any, tallies)), fsum(missing), known)


def _by_halving(scan: Scan, total: float, charge: float, depth: float) -> dict[int, float]:
    """Return the gains of some cuts: all that come within `depth` of the best and of the charge.

    A range of cuts is halved for as long as one inside it could be that good. None can leave less
    entropy than the rows below the range, and those above it, have by themselves.
    """
    cuts, labels = scan.cuts, bytes(scan.labels)
    running = [  # for each class, the weight of its first 0, 1, 2 ... rows
        list(accumulate(compress(scan.weights, labels.translate(only)), initial=0.0))
        for only in _ONLY[: scan.classes]
    ]

    def sides(counts: list[int], start: int, cut: int) -> tuple[list[int], float, float]:
        """From each class's rows below one cut, find those below a later one, and its entropies."""
        counts = counts.copy()
        below = above = size = rest = 0.0
        for label, weights in enumerate(running):
            counts[label] = count = counts[label] + labels.count(label, start, cut)
            if weight := weights[count]:
                below -= weight * log2(weight)
                size += weight
            if weight := weights[-1] - weight:
                above -= weight * log2(weight)
                rest += weight
        return counts, below + size * log2(size or 1), above + rest * log2(rest or 1)

    none, _, before = sides([0] * scan.classes, 0, 0)
    found = {0: sides(none, 0, cuts[0]), len(cuts) - 1: sides(none, 0, cuts[-1])}
    lowest = min(before - charge * total, *[below + above for _, below, above in found.values()])
    ranges, slack = [(0, len(cuts) - 1)], depth * total
    for low, high in ranges:
        counts, below, _ = found[low]
        if high - low > 1 and below + found[high][2] <= lowest + slack:
            middle = (low + high) // 2
            _, below, above = found[middle] = sides(counts, cuts[low], cuts[middle])
            lowest = min(lowest, below + above)
            ranges += (low, middle), (middle, high)
    return {cuts[n]: (before - below - above) / total for n, (_, below, above) in found.items()}


def _winner(scan: Scan) -> int | None:
    gains = scan.scores
    if scan.known < 1:  # only then can rounding a gain to 0 change the winner
        gains = [0.0 if is_zero(gain * scan.known) else gain for gain in gains]
    return scan_winner(gains, EPSILON)
