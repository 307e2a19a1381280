# SPDX-License-Identifier: MIT
"""Pearson's test and Bonferroni's multiplier, by other formulas than the learner's."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from math import comb, exp, factorial, lgamma, log, log1p

from ..scores import LEEWAY

_SETTLED = 1e-15


def pearson(table: Sequence[Sequence[float]]) -> tuple[float, int]:
    """Return the chi-square of some groups' class weights, and its degrees of freedom.

    >>> pearson([[10, 0, 0], [0, 10, 0]])
    (20.0, 1)
    """
    sizes, totals = list(map(sum, table)), list(map(sum, zip(*table)))
    weight = sum(sizes)
    statistic = sum(
        (cell * weight - size * total) / (size * total) * (cell * weight - size * total) / weight
        for line, size in zip(table, sizes)
        for cell, total in zip(line, totals)
        if total
    )
    return statistic, (len(table) - 1) * (sum(total > 0 for total in totals) - 1)


def log_p(statistic: float, df: int) -> float:
    """Return ln Q(df / 2, statistic / 2), where Q is the upper incomplete gamma ratio.

    Below the mean, 1 - Q is a power series. Above it, Q is Legendre's continued fraction.

    >>> round(exp(log_p(3.841458821, 1)), 9), round(exp(log_p(2, 4)), 6)
    (0.05, 0.735759)
    """
    a, x = df / 2, statistic / 2
    if not (a and x):
        return 0.0
    front = a * log(x) - x - lgamma(a)
    if x < a + 1:
        terms = [1 / a]
        while terms[-1] > _SETTLED * terms[0]:
            terms.append(terms[-1] * x / (a + len(terms)))
        return log1p(-exp(front) * sum(terms))
    previous = 0.0
    for doublings in count(4):
        tail = 0.0
        for n in range(2**doublings, 0, -1):
            tail = n * (a - n) / (x + 2 * n + 1 - a + tail)
        if abs(tail - previous) <= _SETTLED * (x + abs(tail)):
            break
        previous = tail
    return front - log(x + 1 - a + tail)


def multiplier(categories: int, groups: int, is_ordered: bool, has_missing: bool) -> int:
    """Count the ways to make so many groups (Kass 1980)."""
    if not is_ordered:
        terms = ((-1) ** n * comb(groups, n) * (groups - n) ** categories for n in range(groups))
        return int(sum(terms) // factorial(groups))
    if has_missing:
        return comb(categories - 2, groups - 2) + groups * comb(categories - 2, groups - 1)
    return comb(categories - 1, groups - 1)


def exceeds(first: float, second: float) -> bool:
    """Tell whether one logarithm is the greater, beyond doubt."""
    return first - second > 2 * LEEWAY * max(1, abs(first), abs(second))


def may_exceed(first: float, second: float) -> bool:
    """Tell whether one logarithm is the greater, or so nearly that rounding could decide."""
    return first - second > LEEWAY / 2 * max(1, abs(first), abs(second))
