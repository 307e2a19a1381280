# SPDX-License-Identifier: MIT
"""A learner's choice at one node with all its reasons, for `explain`.

A fit keeps only the winner. This puts the same question to the same learner again, on the same
rows, and keeps the rest.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..model.ties import VARIANCE, tied_best
from ..rows import Offer
from ..tables import NOMINAL, Attribute
from .base import TreeLearner
from .c45.learner import C45
from .cart.learner import CART
from .cart.regression import NumberRows, offers_for_numbers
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
    crosstabs = map(rows.crosstab, rows.table.attributes if attributes is None else attributes)
    if isinstance(learner, C45):
        return learner.consider(rows, crosstabs)
    assert isinstance(learner, (ID3, CART))
    if isinstance(rows, NumberRows) and isinstance(learner, CART):
        listed = list(crosstabs)
        ranked = list(offers_for_numbers(rows, listed, learner.min_leaf, learner.ordinal))
        appraisals = [_appraisal(c, o, learner, VARIANCE) for c, (o, _) in zip(listed, ranked)]
        tied = [offer for offer, is_best in ranked if offer and is_best]
    else:
        appraisals = [
            _appraisal(c, learner.offer(c), learner, learner.criterion) for c in crosstabs
        ]
        tied = tied_best([each.offer for each in appraisals if each.offer], learner.criterion)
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
    return appraisal
