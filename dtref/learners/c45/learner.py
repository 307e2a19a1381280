# SPDX-License-Identifier: MIT
"""C4.5, as Weka's J48 computes it, less its blind spots. docs/specification.md has the rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any, ClassVar

from ...base.options import switch
from ...data.table import Table
from ...errors import OptionError, amount
from ...model.learner import Missing
from ...model.voting import Voting, scan_winner
from ...rows import Offer
from ...tables import NOMINAL, Attribute
from ...trees import Draft
from ..base import PLAINLY, TreeLearner
from ..choice import Appraisal, Choice
from ..grower import Grower
from ..observer import Observer
from ..rows import Crosstab, Rows
from .j48 import EPSILON, Scoring, at_least, exceeds, is_zero, training_errors
from .offers import appraise_nominal, appraise_ordered
from .pessimistic import collapse_subtrees, prune_by_estimates

MANY_VALUES = 0.3  # values per row, from which an attribute is left out of the mean gain
MEAN_GAIN_SLACK = 0.001  # how far below the mean gain a test may be and still win


@dataclass(frozen=True, repr=False)
class C45(TreeLearner):
    """Gain ratio among the tests of at least average gain, then pessimistic pruning.

        gain ratio = (gain - charge) / split_info

    Only a threshold is charged: log2(cuts tried) / rows, the bits that it takes to name it.

    >>> import dtref
    >>> dtref.fit(dtref.sample("tennis"), C45()).leaves
    5
    """

    algorithm: ClassVar[str] = "c45"
    title: ClassVar[str] = "C4.5"
    resists_many_values: ClassVar[bool] = True
    extras: ClassVar[tuple[str, ...]] = ("j48",)
    confidence: float = 0.25  # J48's -C; lower prunes more
    min_leaf: float = 2  # -M
    prune: bool = True  # False is -U
    raising: bool = True  # False is -S
    collapse: bool = True  # False is -O
    binary: bool = False  # -B
    laplace: bool = False  # -A
    mdl: bool = True  # False is -J
    snap: bool = True  # False is -doNotMakeSplitPointActualValue
    max_depth: int | None = None
    missing: Missing = "fractional"  # or "drop"
    j48: bool = False  # whether to keep J48's blind spots too (rule C13)

    def best(self, rows: Rows, attributes: Sequence[Attribute]) -> Offer | None:
        """Return the winner of `consider`."""
        tied = self.consider(rows, rows.crosstabs(attributes)).tied
        return tied[0] if tied else None

    def consider(self, rows: Rows, crosstabs: Iterable[Crosstab]) -> Choice:
        """Unless the node must be a leaf, let each attribute make its offer, and decide."""
        if exceeds(2 * self.min_leaf, rows.total):
            return Choice(reason="its weight is under twice the minimum for a branch")
        if is_zero(training_errors(rows.tally)):
            return Choice(reason="it is pure, to within 1e-6")
        return self.decide([self.appraise(rows, crosstab, Scoring()) for crosstab in crosstabs])

    def decide(self, appraisals: Sequence[Appraisal]) -> Choice:
        """Take the best gain ratio among the tests whose gain is at least the mean (rule C5)."""
        standing = [each for each in appraisals if each.offer]
        if not self.j48 and all(each.many_valued for each in standing):
            for each in standing:
                each.many_valued = False  # or there would be nothing to average
        gains = [each.gain for each in standing if not each.many_valued]
        if not gains:
            kind = "only many-valued attributes offer" if standing else "no attribute offers"
            return Choice(appraisals, reason=f"{kind} a test")
        mean = fsum(gains) / len(gains)
        for each in standing:
            if each.gain < mean - MEAN_GAIN_SLACK:
                each.objection = "its gain is below the mean"
        eligible = [each.offer for each in standing if each.offer and not each.objection]
        winner = scan_winner([offer.score for offer in eligible], EPSILON)
        if winner is None:
            return Choice(appraisals, reason="no test has a gain ratio above 0", mean_gain=mean)
        top = eligible[winner].score
        tied = [offer for offer in eligible[winner:] if at_least(offer.score, top)]
        return Choice(appraisals, tied, mean_gain=mean)

    def appraise(self, rows: Rows, crosstab: Crosstab, scoring: Scoring) -> Appraisal:
        """Return the test that one attribute offers (rule C4)."""
        if crosstab.attribute.type != NOMINAL:
            return appraise_ordered(rows, crosstab, self, scoring)
        appraisal = appraise_nominal(crosstab, len(rows.tally), self.min_leaf, self.binary, scoring)
        size = len(rows.table) if self.j48 else rows.table.total_weight
        if _has_many_values(crosstab.attribute, size):
            everything = rows.table.attributes  # if all are like that, none is left out of the mean
            appraisal.many_valued = not all(_has_many_values(each, size) for each in everything)
        return appraisal

    def usable(self, table: Table) -> Table:
        """Return the table to learn from. Only in J48 has a row that weighs nothing a say."""
        table = super().usable(table)
        weights = table.fitting_weights()
        if self.j48 or all(weights):
            return table
        return table.take([row for row, weight in enumerate(weights) if weight])

    def start(self, table: Table, grower: Grower = PLAINLY) -> Rows:
        """Return the rows at the root (rules C2 and C7)."""
        rows = Rows.at_root(self.usable(table), keep_weightless=True, negligible=EPSILON)
        return grower.quicken(rows, self)

    def cut_back(self, root: Draft, rows: Rows, grower: Grower) -> None:
        """Drop the subtrees that save no training errors, then those not expected to save any."""
        observer = grower.observer or Observer()
        if self.collapse:
            collapse_subtrees(root, observer)
        if self.prune:
            prune_by_estimates(root, rows, self.confidence, self.raising, observer)

    @property
    def voting(self) -> Voting:
        """Classes that are within `EPSILON` are tied (rules C1 and C10)."""
        return Voting(EPSILON, self.laplace)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A learner that was pickled without `j48` followed J48 to the letter."""
        super().__setstate__({"j48": True, **state})

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        super().__post_init__()
        for name in ("prune", "raising", "collapse", "binary", "laplace", "mdl", "snap", "j48"):
            self.set_checked(name, switch(name, getattr(self, name)))
        self.set_checked("confidence", amount("confidence", self.confidence))
        if not 1e-7 <= self.confidence < 1:  # for less, 1 - confidence rounds to 1 in J48
            raise OptionError(f"confidence must be from 1e-7 to below 1, not {self.confidence}")


def _has_many_values(attribute: Attribute, rows: float) -> bool:
    return attribute.type == NOMINAL and at_least(len(attribute.values), MANY_VALUES * rows)
