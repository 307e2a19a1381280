# SPDX-License-Identifier: MIT
"""Random draws that are the same in any language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import exp, log1p, sqrt

from ..errors import OptionError, excerpt, whole

_WORD = 2**64
_MANY = 50  # expected successes


def checked_seed(seed: object) -> int:
    """Refuse a seed that the stream's state cannot hold, which would repeat a smaller one."""
    number = whole("seed", seed)
    if number >= _WORD:
        raise OptionError(f"seed must be under 2**64, not {excerpt(seed)}")
    return number


def split_mix(seed: int) -> Iterator[int]:
    """Yield the outputs of SplitMix64 (Steele, Lea and Flood 2014).

    >>> f"{next(split_mix(0)):x}"
    'e220a8397b1dcdaf'
    """
    state = seed
    while True:
        state = (state + 0x9E3779B97F4A7C15) % _WORD
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % _WORD
        yield mixed ^ mixed >> 31


def shuffled(items: Iterable[int], stream: Iterable[int]) -> list[int]:
    """Swap each place with itself or a later one."""
    return list(drawn_in_turn(items, stream))


def drawn_in_turn(items: Iterable[int], stream: Iterable[int]) -> Iterator[int]:
    """Yield the shuffled items, and draw from the stream only as they are asked for."""
    deck = list(items)
    for place, draw in zip(range(len(deck)), stream):
        other = place + draw % (len(deck) - place)
        deck[place], deck[other] = deck[other], deck[place]
        yield deck[place]


def fraction(draw: int) -> float:
    """Turn an output into a number between 0 and 1, and never either."""
    return ((draw >> 12) + 0.5) / 2**52


def apportioned(total: int, sizes: Sequence[float], stream: Iterator[int]) -> list[int]:
    """Let each of `total` things fall to a place, by chance in proportion to its size.

    The time does not depend on the total: each place takes its binomial part of what is left.

    >>> [round(part / 10**9, 3) for part in apportioned(10**9, [1, 3], split_mix(0))]
    [0.25, 0.75]
    """
    parts, rests = [], list(accumulate(reversed(sizes)))
    for size, rest in zip(sizes, reversed(rests)):
        parts.append(_binomial(total, size / rest, fraction(next(stream))))
        total -= parts[-1]
    return parts


def _binomial(trials: int, chance: float, quantile: float) -> int:
    """Return a quantile of the number of successes. If many are expected, it is the normal one."""
    if chance > 0.5:
        return trials - _binomial(trials, 1 - chance, quantile)
    mean = trials * chance
    if mean > _MANY:
        from statistics import NormalDist  # it is slow to import, and seldom needed

        return min(
            max(round(NormalDist(mean, sqrt(mean * (1 - chance))).inv_cdf(quantile)), 0), trials
        )
    successes, term = 0, exp(trials * log1p(-chance))
    while quantile > term > 0 and successes < trials:
        quantile -= term
        term *= (trials - successes) / (successes + 1) * chance / (1 - chance)
        successes += 1
    return successes
