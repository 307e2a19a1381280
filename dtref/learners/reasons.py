# SPDX-License-Identifier: MIT
"""A learner's choice at one node with all its reasons, for `explain`.

A fit keeps only the winner. This puts the same question to the same learner again, on the same
rows, and keeps the rest.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ..model.ties import tied_best
from ..rows import Offer
from ..tables import NOMINAL, Attribute
from .base import TreeLearner
from .c45.learner import C45
from .cart.learner import CART
from .cart.scores import split_score
from .cart.sides import StandIn, searched
from .cart.subsets import divisions
from .choice import Appraisal, Choice, too_light
from .id3 import ID3
from .rows import Crosstab, Rows


def reconsider(
    rows: Rows, learner: TreeLearner, attributes: Sequence[Attribute] | None = None
) -> Choice:
    """Return what each attribute offers at a node, even one that cannot win. By default, all."""
    if reason := learner.why_no_search(rows):
        return Choice(reason=reason)
    attributes = rows.table.attributes if attributes is None else attributes
    crosstabs = list(map(rows.crosstab, searched(rows, attributes)))
    if isinstance(learner, C45):
        return learner.consider(rows, crosstabs)
    if isinstance(learner, CART):
        appraisals, tied = _cart_offers(rows, crosstabs, learner)
    else:
        assert isinstance(learner, ID3)
        appraisals, tied = _id3_offers(crosstabs, learner)
    if not tied:
        return Choice(appraisals, reason="no test divides its rows")
    if reason := learner.why_not_worth_it(rows, tied[0]):
        return Choice(appraisals, (), reason)
    return Choice(appraisals, tied)


def _id3_offers(crosstabs: Sequence[Crosstab], learner: ID3) -> tuple[list[Appraisal], list[Offer]]:
    """Return what each attribute offers, and the offers that tie for the best."""
    appraisals = [_appraisal(each, learner.offer(each), learner) for each in crosstabs]
    offers = [each.offer for each in appraisals if each.offer]
    return appraisals, tied_best(offers, learner.criterion)


def _cart_offers(
    rows: Rows, crosstabs: Sequence[Crosstab], learner: CART
) -> tuple[list[Appraisal], list[Offer]]:
    """Do the same for CART, with one stand-in an attribute, and each test in its final form."""
    criterion = learner.criterion_for(rows)
    offers, tied = learner.contest(rows, crosstabs)
    searches = [
        _cart_appraisal(crosstab, offer, learner, criterion)
        for crosstab, offer in zip(crosstabs, offers)
    ]
    appraisals, winners = [], []
    for _, group in groupby(searches, key=lambda each: each.attribute.name):
        rivals = list(group)
        winning = [each for each in rivals if any(each.offer is offer for offer in tied)]
        best = winning[0] if winning else _better_stand_in(rivals, criterion)
        if best.offer:
            best.offer = learner.completed(best.offer, rows)
            if winning:
                winners.append(best.offer)
        appraisals.append(best)
    return appraisals, winners


def _better_stand_in(rivals: Sequence[Appraisal], criterion: str) -> Appraisal:
    """Choose between one attribute's stand-ins as a fit would: the first, unless it is beaten.

    Both have the test of known against missing, so their scores often differ by rounding alone.
    """
    first, last = rivals[0], rivals[-1]
    if last.offer is None or last is first:
        return first
    if first.offer is None:
        return last
    # A regression's offers are in the target's units, but its ties are between shares of variance.
    scored = [
        replace(offer, score=split_score(criterion, offer.branches, offer.unknown))
        for offer in (first.offer, last.offer)
    ]
    return first if tied_best(scored, criterion)[0] is scored[0] else last


def _appraisal(crosstab: Crosstab, offer: Offer | None, learner: TreeLearner) -> Appraisal:
    return Appraisal(crosstab.attribute, offer, "" if offer else too_light(learner.min_leaf))


def _cart_appraisal(
    crosstab: Crosstab, offer: Offer | None, learner: CART, criterion: str
) -> Appraisal:
    """Also count the subsets that were tried, and name the attribute that a stand-in is for."""
    attribute, appraisal = crosstab.attribute, _appraisal(crosstab, offer, learner)
    if attribute.type == NOMINAL:
        is_ordered = attribute.name in learner.ordinal
        tried = divisions(crosstab.tallies, learner.min_leaf, criterion, is_ordered)
        appraisal.tried = len(tried) + crosstab.merged
    if isinstance(attribute, StandIn):
        appraisal.attribute, appraisal.stand_in = attribute.original, attribute
    return appraisal
