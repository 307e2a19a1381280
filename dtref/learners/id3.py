# SPDX-License-Identifier: MIT
"""The kernel's ID3, with exact ties and a few more options."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from .. import induce
from ..data.table import Table
from ..discretize import Thresholds
from ..errors import one_of
from ..measures import Criterion
from ..model.groups import Groups
from ..model.learner import Missing
from ..model.ties import exactly_best
from ..rows import Offer
from ..tables import NOMINAL, Attribute
from ..trees import Values
from .base import PLAINLY, TreeLearner
from .grower import Grower
from .rows import Rows


@dataclass(frozen=True)
class _FirstOptions:
    """These come before the kernel's `min_leaf` and `max_depth`, wherever options are listed."""

    criterion: Criterion = "gain"
    thresholds: Thresholds = "observed"
    discretize: Literal["node", "once"] = "node"  # once: on the whole table, before growing


@dataclass(frozen=True, repr=False)
class ID3(TreeLearner, induce.ID3, _FirstOptions):
    """A branch for each nominal value, the best threshold for a number, and no pruning.

        score = the gain, the gain ratio, or the fall in Gini

    >>> import dtref
    >>> rows = ID3().start(dtref.sample("weather"))
    >>> best = ID3().best(rows, rows.table.attributes)
    >>> best.test.attribute.name, round(best.score, 3)
    ('Outlook', 0.247)
    """

    algorithm: ClassVar[str] = "id3"
    title: ClassVar[str] = "ID3"
    extras: ClassVar[tuple[str, ...]] = ("min_split", "min_gain")
    missing: Missing = "fractional"  # or "drop", which first removes each row with a missing cell
    min_split: float = 0  # a node that weighs less is a leaf
    min_gain: float = 0  # and so is one whose best score is less

    def best(self, rows: Rows, attributes: Sequence[Attribute]) -> Offer | None:
        """Take the kernel's choice. In a full tree, every nominal test is one of `Groups`."""
        best = self.best_offer(rows.crosstabs(attributes))
        if best and isinstance(best.test, Values):
            best.test = Groups.each_value(best.test.attribute)
        return best

    def pick(self, offers: Sequence[Offer], criterion: str) -> Offer | None:
        """Settle ties exactly (rule G6)."""
        return exactly_best(offers, criterion)

    def start(self, table: Table, grower: Grower = PLAINLY) -> Rows:
        """Return the rows at the root: if thresholds are chosen once, with no other cuts left."""
        rows = super().start(table, grower)
        if self.discretize == "once":
            return super().start(self._with_one_gap(rows), grower)
        return rows

    def _with_one_gap(self, rows: Rows) -> Table:
        """Move every number to the nearer end of its attribute's best gap, so no other is left."""
        table = rows.table
        for attribute in [each for each in table.attributes if each.type != NOMINAL]:
            crosstab = rows.crosstab(attribute)
            if best := self.offer(crosstab):
                branch = best.test.branch
                gap = next((low, high) for low, high in crosstab.neighbours() if branch(high))
                table = table.recoded(attribute, branch, gap)
        return table

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        TreeLearner.__post_init__(self)
        induce.ID3.__post_init__(self)
        one_of("discretize", self.discretize, ("node", "once"))
