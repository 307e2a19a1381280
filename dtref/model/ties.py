# SPDX-License-Identifier: MIT
"""Ties between tests, settled exactly where the counts are whole (rules G5 to G7)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from math import fsum
from typing import Protocol, TypeVar

from ..measures import TOLERANCE, Branches, is_whole
from ..rows import Offer, least_weight
from .exact import compare

VARIANCE = "variance"  # the criterion of a regression, where a tally is [weight, sum]
_NOISE_PER_ROW = 1e-14  # a gain ratio's rounding error grows with the weight of its rows


class Scored(Protocol):
    """An `Offer`, or anything else that is scored as one is."""

    branches: Branches
    unknown: float
    score: float


_Scored = TypeVar("_Scored", bound=Scored)


def exactly_best(offers: Sequence[Offer], criterion: str) -> Offer | None:
    """Return the offer with the highest score, the first of equals; None if there is none."""
    best = tied_best(offers, criterion)
    return best[0] if best else None


def tied_best(offers: Sequence[_Scored], criterion: str) -> list[_Scored]:
    """Return the offers with the highest score, in their given order.

    Scores that rounding could have swapped are compared again: exactly if their counts are
    whole, and otherwise within `TOLERANCE`. The exact comparison mends rounding and no more.
    If a measure has been changed so that it calls two unlike tests equal, they are equal.
    """
    if len(offers) < 2:
        return list(offers)
    top = max(offer.score for offer in offers)
    weight = fsum(map(fsum, offers[0].branches)) + offers[0].unknown
    doubt = max(TOLERANCE, _NOISE_PER_ROW * weight)
    close = [offer for offer in offers if offer.score >= top - doubt]
    is_exact = all(is_whole([one.unknown, *chain(*one.branches)]) for one in close)
    if criterion == VARIANCE or not is_exact:
        return [offer for offer in close if offer.score >= top - TOLERANCE]
    best = close[:1]
    for rival in close[1:]:
        pair = (rival.branches, rival.unknown), (best[0].branches, best[0].unknown)
        order = compare(criterion, *pair)
        if order > 0 and compare(criterion, *pair, handicap=10 * doubt) < 0:
            best = [rival]
        elif order >= 0:
            best.append(rival)
    return best


def falls_short(amount: float, least: float) -> bool:
    """Tell whether a weight or a score is under a minimum, and not by rounding alone."""
    return least > 0 and amount < least_weight(least)
