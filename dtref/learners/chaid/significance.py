# SPDX-License-Identifier: MIT
"""How unlikely a table of counts is by chance, in logarithms because p itself underflows."""

from __future__ import annotations

from dataclasses import dataclass
from math import comb, erfc, exp, fsum, lgamma, log, pi, sqrt

from ... import measures
from ...base.stored import Stored
from ...measures import TOLERANCE, Branches


@dataclass(frozen=True)
class Significance(Stored):
    """Pearson's test of some groups, with Bonferroni's multiplier for having chosen them."""

    chi_square: float
    df: int
    log_p: float
    multiplier: int = 1

    @classmethod
    def of(cls, groups: Branches, multiplier: int = 1) -> Significance:
        """Test some groups against the classes that occur in them.

        >>> test = Significance.of([[8, 2], [3, 7]])
        >>> round(test.chi_square, 4), test.df, round(test.adjusted_p, 5)
        (5.0505, 1, 0.02462)
        """
        df = (len(groups) - 1) * (sum(map(any, zip(*groups))) - 1)
        statistic = measures.chi_square(groups)
        return cls(statistic, df, log_tail(statistic, df), multiplier)

    @property
    def log_adjusted_p(self) -> float:
        return min(self.log_p + log(self.multiplier), 0.0)

    @property
    def adjusted_p(self) -> float:
        """min(1, multiplier * p)"""
        return exp(self.log_adjusted_p)

    def to_json(self) -> dict[str, float]:
        """Give its figures for the model file."""
        return {**vars(self), "adjusted_p": self.adjusted_p}


def log_tail(statistic: float, df: int) -> float:
    """Return ln p, where p is the chance of a chi-square at least this large. With h its half,

        p = sum(exp(-h) * h ** a / a!) for a = df/2 - 1, df/2 - 2, ... down to 0 or 1/2
            + erfc(sqrt(h)) if df is odd

    >>> round(exp(log_tail(3.841458821, 1)), 9), round(log_tail(2000, 6), 6)
    (0.05, -986.875637)
    """
    half = statistic / 2
    if df < 1 or half <= 0:
        return 0.0
    powers = [df / 2 - step for step in range(1, df // 2 + 1)]
    logs = [power * log(half) - half - lgamma(power + 1) for power in powers]
    logs += [_log_erfc_of_root(half)] if df % 2 else []
    top = max(logs)
    return min(top + log(fsum([exp(each - top) for each in logs])), 0.0)


def _log_erfc_of_root(half: float) -> float:
    if half <= 600:
        return log(erfc(sqrt(half)))
    step = 1 / (2 * half)  # past this erfc underflows, and its asymptotic series is exact enough
    return log(1 - step + 3 * step**2 - 15 * step**3 + 105 * step**4) - half - log(pi * half) / 2


def ways_to_merge(categories: int, groups: int, is_ordered: bool, has_missing: bool) -> int:
    """Count the ways to make so many groups of so many categories: Bonferroni's multiplier.

    >>> [ways_to_merge(6, 3, *kind) for kind in [(False, False), (True, False), (True, True)]]
    [90, 10, 22]
    """
    if is_ordered and has_missing:  # it stands alone, or joins any group
        return comb(categories - 2, groups - 2) + groups * comb(categories - 2, groups - 1)
    if is_ordered:
        return comb(categories - 1, groups - 1)
    ways = [1] + [0] * groups  # Stirling's numbers: each category joins a group, or starts one
    for _ in range(categories):
        ways = [0, *(count * ways[count] + ways[count - 1] for count in range(1, groups + 1))]
    return ways[groups]


def is_above(first: float, second: float) -> bool:
    """Tell whether one logarithm is the greater, and not by rounding alone."""
    return first - second > TOLERANCE * max(1.0, abs(first), abs(second))
