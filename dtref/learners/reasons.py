# SPDX-License-Identifier: MIT
"""A learner's choice at one node with all its reasons, for `explain`.

A fit keeps only the winner. This puts the same question to the same learner again, on the same
rows, and keeps the rest.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import inf

from ..model.ties import VARIANCE, tied_best
from ..rows import Offer
from ..tables import NOMINAL, Attribute
from .base import TreeLearner
from .c45.learner import C45
from .cart.learner import CART
from .cart.regression import NumberRows, offers_for_numbers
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
    assert isinstance(learner, (ID3, CART))
    if isinstance(rows, NumberRows) and isinstance(learner, CART):
        ranked = list(offers_for_numbers(rows, crosstabs, learner.min_leaf, learner.ordinal))
        appraisals = [_appraisal(c, o, learner, VARIANCE) for c, (o, _) in zip(crosstabs, ranked)]
        tied = [offer for offer, is_best in ranked if offer and is_best]
    else:
        appraisals = [
            _appraisal(c, learner.offer(c), learner, learner.criterion) for c in crosstabs
        ]
        tied = tied_best([each.offer for each in appraisals if each.offer], learner.criterion)
    if isinstance(learner, CART):
        appraisals, tied = _completed(appraisals, tied, rows, learner)
    reason = learner.why_not_worth_it(rows, tied[0]) if tied else "no test divides its rows"
    return Choice(appraisals, () if reason else tied, reason)


def _appraisal(
    crosstab: Crosstab, offer: Offer | None, learner: TreeLearner, criterion: str
) -> Appraisal:
    appraisal = Appraisal(crosstab.attribute, offer, "" if offer else too_light(learner.min_leaf))
    if isinstance(learner, CART) and crosstab.attribute.type == NOMINAL:
        is_ordered = crosstab.attribute.name in learner.ordinal
        tried = divisions(crosstab.tallies, learner.min_leaf, criterion, is_ordered)
        appraisal.tried = len(tried) + crosstab.merged
    if isinstance(crosstab.attribute, StandIn):
        appraisal.attribute, appraisal.stand_in = crosstab.attribute.original, crosstab.attribute
    return appraisal


def _completed(
    appraisals: list[Appraisal], tied: list[Offer], rows: Rows, learner: CART
) -> tuple[list[Appraisal], list[Offer]]:
    """Keep the better of an attribute's two stand-ins, and give each test its final form."""

    def merit(appraisal: Appraisal) -> float:
        if any(appraisal.offer is offer for offer in tied):
            return inf
        return appraisal.offer.score if appraisal.offer else -inf

    kept, winners = [], []
    for _, rivals in groupby(appraisals, key=lambda each: each.attribute.name):
        best = max(rivals, key=merit)
        offer = best.offer and learner.completed(best.offer, rows)
        kept.append(replace(best, offer=offer))
        if offer and merit(best) == inf:
            winners.append(offer)
    return kept, winners
