# SPDX-License-Identifier: MIT
"""Every way in which CHAID may merge one attribute's categories at one node."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import exp, log
from typing import Any, Optional

from ..prices import TooManyTies
from ..scores import LEEWAY
from ..search import forgiving
from .chance import exceeds, log_p, may_exceed, multiplier, pearson

Group = tuple[int, ...]  # the positions of its categories
Grouping = tuple[Group, ...]  # both are sorted
_Step = Callable[[Grouping], Iterator[Optional[Grouping]]]  # None, if it may end as it is
_MOST_GROUPINGS = 1000
_IDENTICAL = 1e-20  # a chi-square


class Categories:
    """Those of one attribute, in order, with missing last. Unless `wide`, the first tie wins."""

    def __init__(
        self, tallies: dict[Any, list[float]], is_ordered: bool, learner: Any, wide: bool
    ) -> None:
        self.names, self._tallies = list(tallies), list(tallies.values())
        self._is_ordered, self._learner, self._wide = is_ordered, learner, wide
        self._waiting = (len(tallies) - 1,) if is_ordered and None in tallies else None
        self.tally, self._test = cache(self._add_up), cache(self._work_out)

    def merged(self) -> list[Grouping]:
        """Return what rules H5 and H6 may leave."""
        apart = tuple((position,) for position in range(len(self.names)))
        return _ends(_ends([apart], self._merge_alike), self._place_missing)

    def without_light_groups(self, grouping: Grouping) -> list[Grouping]:
        """Return what rule H9 may leave, which may be one group."""
        return _ends([grouping], self._absorb)

    def figures(self, grouping: Grouping) -> dict[str, float]:
        statistic, df, chance = self._test(grouping)
        figures = {"chi_square": statistic, "df": df, "log_p": chance}
        adjusted = exp(self.log_adjusted_p(grouping))
        return {**figures, "multiplier": self._multiplier(grouping), "adjusted_p": adjusted}

    def log_p(self, grouping: Grouping) -> float:
        return self._test(grouping)[2]

    def log_adjusted_p(self, grouping: Grouping) -> float:
        return min(self.log_p(grouping) + log(self._multiplier(grouping)), 0.0)

    def _multiplier(self, grouping: Grouping) -> int:
        kind = self._is_ordered, None in self.names
        return multiplier(len(self.names), len(grouping), *kind) if self._learner.bonferroni else 1

    def _add_up(self, group: Group) -> list[float]:
        return list(map(sum, zip(*(self._tallies[position] for position in group))))

    def _work_out(self, grouping: Grouping) -> tuple[float, int, float]:
        statistic, df = pearson([self.tally(group) for group in grouping])
        return statistic, df, log_p(statistic, df)

    def _merge_alike(self, grouping: Grouping) -> Iterator[Grouping | None]:
        groups = [group for group in grouping if group != self._waiting]
        if len(groups) <= 2:
            yield None
            return
        pairs, alpha = self._most_alike(self._pairs(groups)), log(self._learner.alpha_merge)
        if not all(exceeds(self.log_p(pair), alpha) for pair in pairs):
            yield None
        is_confluent = all(self._test(pair)[0] < _IDENTICAL for pair in pairs)
        if is_confluent and pairs[1:] and self._test(tuple(groups))[0] >= _IDENTICAL:
            pairs = pairs[:1]  # groups with the same shares end up together in any order
        yield from (_joined(grouping, p) for p in pairs if may_exceed(self.log_p(p), alpha))

    def _place_missing(self, grouping: Grouping) -> Iterator[Grouping | None]:
        if not self._waiting or self._waiting not in grouping or len(grouping) <= 2:
            yield None
            return
        for pair in self._most_alike((group, self._waiting) for group in grouping[:-1]):
            joined, apart = self.log_p(_joined(grouping, pair)), self.log_p(grouping)
            if may_exceed(joined, apart):
                yield None
            if not exceeds(joined, apart):
                yield _joined(grouping, pair)

    def _absorb(self, grouping: Grouping) -> Iterator[Grouping | None]:
        sizes, least = [sum(self.tally(group)) for group in grouping], self._learner.min_leaf
        if len(grouping) == 1 or min(sizes) >= forgiving(least):
            yield None
        is_exact = all(isinstance(size, int) for size in sizes)
        margin = 0 if is_exact else LEEWAY
        if len(grouping) > 1 and min(sizes) < least + margin:
            for light in [g for g, size in zip(grouping, sizes) if size <= min(sizes) + 2 * LEEWAY]:
                pairs = self._most_alike(pair for pair in self._pairs(grouping) if light in pair)
                yield from (_joined(grouping, pair) for pair in pairs)
                if not self._wide:
                    return

    def _pairs(self, groups: Sequence[Group]) -> list[Grouping]:
        return [
            (groups[one], groups[other])
            for one, other in combinations(range(len(groups)), 2)
            if not self._is_ordered or other == one + 1 or groups[other] == self._waiting
        ]

    def _most_alike(self, pairs: Iterable[Grouping]) -> list[Grouping]:
        chances = {pair: self.log_p(pair) for pair in pairs}
        top = max(chances.values())
        tied = [pair for pair, chance in chances.items() if not exceeds(top, chance)]
        return tied if self._wide else tied[:1]


def _joined(grouping: Grouping, pair: Grouping) -> Grouping:
    others = [group for group in grouping if group not in pair]
    return tuple(sorted([*others, tuple(sorted(pair[0] + pair[1]))]))


def _ends(starts: Sequence[Grouping], step: _Step) -> list[Grouping]:
    """Take a step in every way, again and again, and return where that may end."""
    reached, seen, ends = list(starts), set(starts), []
    for grouping in reached:
        for following in dict.fromkeys(step(grouping)):
            if following is None:
                ends.append(grouping)
            elif following not in seen:
                seen.add(following)
                reached.append(following)
        if len(reached) > _MOST_GROUPINGS:
            raise TooManyTies
    return ends
