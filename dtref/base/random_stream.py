# SPDX-License-Identifier: MIT
"""Random draws that are the same in any language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..errors import OptionError, excerpt, whole

_WORD = 2**64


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
    deck = list(items)
    for place, draw in zip(range(len(deck)), stream):
        other = place + draw % (len(deck) - place)
        deck[place], deck[other] = deck[other], deck[place]
    return deck
