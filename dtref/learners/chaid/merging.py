# SPDX-License-Identifier: MIT
"""CHAID's merging of one attribute's categories into groups (rules H5, H6 and H9)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import fsum, log
from typing import Any

from ...base import limits
from ...discretize import plus
from ...errors import DataError, excerpt
from ...measures import TOLERANCE, Counts
from ...model.ties import falls_short
from ...tables import NOMINAL, Attribute
from ...trees import Test
from ..rows import Rows
from .merged_tests import MergedCuts, MergedGroups
from .significance import Significance, is_above, ways_to_merge

Group = tuple[Any, ...]  # of values, or of the upper edges of bins; None, for missing, is last
Pair = tuple[Group, Group]


class Merger:
    """One attribute's categories at one node, as they are merged into groups."""

    def __init__(self, rows: Rows, attribute: Attribute, is_ordered: bool, adjusts: bool) -> None:
        self.attribute, self.is_ordered, self._adjusts = attribute, is_ordered, adjusts
        crosstab, cells = rows.crosstab(attribute), rows.table.cells_of[attribute.name]
        self.tallies: dict[Group, Counts] = dict(zip(crosstab.groups, crosstab.tallies))
        if crosstab.unknown:
            unknown = {row: weight for row, weight in rows.weights.items() if cells[row] is None}
            self.tallies[None,] = rows.part(unknown).tally
        self.categories = dict(self.tallies)
        self.steps: list[tuple[str, Pair, float, bool]] = []  # (rule, pair, ln p, merged)
        self._log_p: dict[Pair, float] = {}
        if len(self.categories) > limits.CATEGORIES:
            raise DataError(
                f"{excerpt(attribute.name)} has over the limit of {limits.CATEGORIES} categories "
                "for CHAID; ignore it, group its values, or use fewer bins"
            )

    def merge_alike(self, alpha: float) -> None:
        """Merge the pair with the largest p, for as long as that is above alpha."""
        while len(groups := self._settled()) > 2:
            pair, log_p = self._most_alike(self._pairs(groups))
            if not self._decide("alike", pair, is_above(log_p, log(alpha))):
                return

    def place_missing(self) -> None:
        """Let missing rows that have waited join the most alike group, unless p then rises."""
        groups = self._settled()
        if len(self.tallies) > len(groups) > 1:
            pair, _ = self._most_alike([(group, (None,)) for group in groups])
            joined, apart = (
                Significance.of(list(t.values())) for t in (self.after(pair), self.tallies)
            )
            self._decide("missing", pair, not is_above(joined.log_p, apart.log_p))

    def absorb_light_groups(self, min_leaf: float) -> bool:
        """Merge each group that is too light into the most alike. Tell whether two are left."""
        while True:
            sizes = {group: fsum(tally) for group, tally in self.tallies.items()}
            light = next(g for g, size in sizes.items() if size <= min(sizes.values()) + TOLERANCE)
            if not falls_short(sizes[light], min_leaf) or len(sizes) == 2:
                return not falls_short(sizes[light], min_leaf)
            pairs = [pair for pair in self._pairs(list(sizes)) if light in pair]
            self._decide("light", self._most_alike(pairs)[0], True)

    def judged(self) -> Significance:
        """Test the groups as they now are."""
        kind = self.is_ordered, (None,) in self.categories
        ways = ways_to_merge(len(self.categories), len(self.tallies), *kind) if self._adjusts else 1
        return Significance.of(list(self.tallies.values()), ways)

    def test(self) -> Test:
        missing = next((branch for branch, g in enumerate(self.tallies) if None in g), None)
        known = tuple(tuple(each for each in group if each is not None) for group in self.tallies)
        if self.attribute.type == NOMINAL:
            return MergedGroups(
                self.attribute, known, False, missing, self.judged(), self.is_ordered
            )
        edges = [group[-1] for group in known if group]
        return MergedCuts(self.attribute, tuple(edges[:-1]), missing, self.judged())

    def after(self, pair: Pair) -> dict[Group, Counts]:
        """Return the groups with two of them merged, in the place of the first."""
        members = {*pair[0], *pair[1]}
        union = tuple(each for (each,) in self.categories if each in members)
        merged = union, plus(*map(self.tallies.__getitem__, pair))
        return dict(
            merged if g == pair[0] else (g, t) for g, t in self.tallies.items() if g != pair[1]
        )

    def _settled(self) -> list[Group]:
        """List the groups, less the missing rows of an ordered attribute, which wait."""
        return [group for group in self.tallies if group != (None,) or not self.is_ordered]

    def _pairs(self, groups: Sequence[Group]) -> list[Pair]:
        """List those that may merge. The missing rows alone are everyone's neighbour."""
        every = combinations(enumerate(groups), 2)
        return [
            (a, b) for (i, a), (j, b) in every if not self.is_ordered or j == i + 1 or b == (None,)
        ]

    def _most_alike(self, pairs: Sequence[Pair]) -> tuple[Pair, float]:
        for pair in [each for each in pairs if each not in self._log_p]:
            self._log_p[pair] = Significance.of([self.tallies[group] for group in pair]).log_p
        top = max(map(self._log_p.__getitem__, pairs))
        return next((p, self._log_p[p]) for p in pairs if not is_above(top, self._log_p[p]))

    def _decide(self, rule: str, pair: Pair, merges: bool) -> bool:
        self.steps.append((rule, pair, self._log_p[pair], merges))
        self.tallies = self.after(pair) if merges else self.tallies
        return merges
