# SPDX-License-Identifier: MIT
"""Comparing two scores exactly, when their counts are whole.

A Gini score is a fraction. An entropy, times its number of rows, is a sum of whole multiples
of logarithms: n log n - sum(c log c). Rewritten over numbers that share no factor, such a sum
is zero only if every multiple is zero, which proves a tie. Any other sum is worked out to as
many digits as it takes to see its sign.

Two gain ratios are cross-multiplied, which gives a sum of products of two logarithms. If its
multiples all cancel, that is again a proof. That it cannot be zero otherwise is conjectured
(Schanuel) and not proved, so `_MOST_DIGITS` of agreement also count as a tie.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import product
from math import gcd, prod

_Tallies = Sequence[Sequence[float]]
Split = tuple[_Tallies, float]  # the known rows of each branch, and the unknown weight
_Sum = dict[int, int]  # {n: k} stands for the sum of k * log(n)
_MOST_DIGITS = 1280


def compare(criterion: str, first: Split, second: Split, handicap: float = 0) -> int:
    """Return 1, 0 or -1 as the first of two splits of one node scores more, the same or less.

    `handicap` is first taken from its score.

    >>> splits = ([[1, 1], [89, 112]], 0), ([[24, 29], [66, 84]], 0)
    >>> compare("gain", *splits), compare("gain", *splits, handicap=1e-9)
    (1, -1)
    """
    less, scale = handicap.as_integer_ratio()
    weight = int(sum(map(sum, first[0])) + first[1])
    if criterion == "gini":
        difference = scale * (_gini_gain(first[0]) - _gini_gain(second[0])) - less * weight
        return (difference > 0) - (difference < 0)
    sums = [_gain(first[0]), _gain(second[0])]
    if criterion == "gain_ratio":
        sums += [_split_info(*first), _split_info(*second)]
    if sums[0::2] == sums[1::2]:
        return -(less > 0)
    base = _coprime_base({number for terms in sums for number in terms})
    first_gain, second_gain, *divisors = [_over(base, terms) for terms in sums]
    multiples: Counter[tuple[int, ...]] = Counter()
    if not divisors:
        multiples.update({(each,): scale * (first_gain[each] - second_gain[each]) for each in base})
        multiples[2,] -= less * weight
        return _sign(multiples)
    for one, other in product(base, repeat=2):
        lead = first_gain[one] * divisors[1][other] - second_gain[one] * divisors[0][other]
        both = divisors[0][one] * divisors[1][other]
        multiples[min(one, other), max(one, other)] += scale * lead - less * both
    return _sign(multiples)


def _gini_gain(branches: _Tallies) -> Fraction:
    """Return the Gini gain times the node's weight."""

    def purity(counts: Iterable[float]) -> Fraction:
        present = [int(count) for count in counts if count]
        return Fraction(sum(count * count for count in present), sum(present) or 1)

    return sum(map(purity, branches), -purity(map(sum, zip(*branches))))


def _gain(branches: _Tallies) -> _Sum:
    """Return the gain times the node's weight."""
    sizes = list(map(sum, branches))
    cells = [count for branch in branches for count in branch if count > 1]
    return _n_log_n([sum(sizes), *cells], [*sizes, *map(sum, zip(*branches))])


def _split_info(branches: _Tallies, unknown: float) -> _Sum:
    """Return the split information times the node's weight."""
    sizes = [*map(sum, branches), unknown]
    return _n_log_n([sum(sizes)], sizes)


def _n_log_n(added: Iterable[float], subtracted: Iterable[float]) -> _Sum:
    terms: _Sum = {}
    for sign, counts in ((1, added), (-1, subtracted)):
        for count in counts:
            if count > 1:
                terms[int(count)] = terms.get(int(count), 0) + sign * int(count)
    return {number: multiple for number, multiple in terms.items() if multiple}


def _coprime_base(numbers: Iterable[int]) -> list[int]:
    """Return numbers with no common factor, whose powers multiply to each given number."""
    base: list[int] = []
    waiting = list(numbers)
    while waiting:
        number = waiting.pop()
        sharer = next((other for other in base if gcd(number, other) > 1), None)
        if sharer is not None:
            base.remove(sharer)
            common = gcd(number, sharer)
            waiting += [common, number // common, sharer // common]
        elif number > 1:
            base.append(number)
    return base


def _over(base: list[int], terms: _Sum) -> _Sum:
    rewritten = dict.fromkeys(base, 0)
    for number, multiple in terms.items():
        rest = number
        for factor in base:
            while rest % factor == 0:
                rest //= factor
                rewritten[factor] += multiple
    return rewritten


def _sign(terms: dict[tuple[int, ...], int]) -> int:
    """Return the sign of the sum of multiple * log(a) * log(b) ... over the terms."""
    digits = 40
    while any(terms.values()) and digits <= _MOST_DIGITS:
        with localcontext(Context(prec=digits, traps=[])):
            values = [
                prod((Decimal(number).ln() for number in numbers), start=Decimal(multiple))
                for numbers, multiple in terms.items()
                if multiple
            ]
            total = sum(values, Decimal(0))
            if abs(total) > max(map(Decimal.copy_abs, values)) * Decimal(10) ** (10 - digits):
                return 1 if total > 0 else -1
        digits *= 2
    return 0
