# SPDX-License-Identifier: MIT
"""CART: two-way tests, and pruning by cost and complexity."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from ..core.attribute import NOMINAL, Attribute
from ..core.draft import Draft, solve
from ..core.learner import Grow, Learner, Missing
from ..core.options import amount, one_of, whole
from ..core.questions import Groups, Test
from ..core.record import Recorder
from ..core.rows import Crosstab, Rows
from ..core.stream import checked_seed
from ..core.table import REGRESSION, Table
from ..core.ties import VARIANCE, Offer, first_best
from ..core.validation import Validation
from ..discretize import best_cut
from ..errors import OptionError
from .choosing_alpha import ALPHA_RULES, validate
from .cost_complexity import prune_weakest_links
from .regression import NumberRows, offers_for_numbers
from .subsets import best_subset, check_ordinal, divisions, ordinal_names


@dataclass(frozen=True, repr=False)
class CART(Learner):
    """Midpoint thresholds, the best subset of nominal values, and cost-complexity pruning.

        score = gini before the split - gini_split
        score = variance before the split - the average after it, if the target is a number

    >>> import dtref
    >>> print(dtref.fit(dtref.sample("weather"), CART(max_depth=1)))
    Outlook = Overcast: Yes (4)
    Outlook != Overcast: No (10/5)
    >>> print(dtref.fit(dtref.sample("rents"), CART(max_depth=1)))
    Area <= 66: 641 (10)
    Area > 66: 1075 (6)
    """

    algorithm: ClassVar[str] = "cart"
    criterion: Literal["gini", "gain"] = "gini"
    alpha: float | Literal["cv", "1se"] = 0.0  # the price of a leaf, and 0 prunes nothing
    min_leaf: float = 1
    max_depth: int | None = None
    missing: Missing = "fractional"  # or "drop"
    min_split: float = 0  # a node that weighs less is a leaf
    min_gain: float = 0  # and so is one whose best score is less
    folds: int = 10  # of the cross-validation that chooses alpha, for "cv" and "1se"
    seed: int = 0
    ordinal: Sequence[str] = ()  # nominal attributes that may be cut only in their values' order

    def start(self, table: Table) -> Rows:
        """Return the rows at the root, which tally classes or a number."""
        if table.task == REGRESSION and self.criterion != "gini":
            raise OptionError("criterion does not apply to regression, which lowers the variance")
        check_ordinal(table, self.ordinal)
        return self.root_rows(table, NumberRows if table.task == REGRESSION else Rows)

    def choose(self, rows: Rows, attributes: Sequence[Attribute]) -> Offer[Test] | None:
        """Choose as ID3 does: the first of the highest scores, even if that is 0."""
        if isinstance(rows, NumberRows):
            ranked = offers_for_numbers(
                rows, rows.crosstabs(attributes), self.min_leaf, self.ordinal
            )
            best = next((offer for offer, is_best in ranked if is_best), None)
        else:
            best = first_best(map(self.offer, rows.crosstabs(attributes)), self.criterion)
        if best and isinstance(best.test, Groups) and best.test.attribute.name in self.ordinal:
            attribute, last = best.test.attribute, best.test.groups[0][-1]
            lower = attribute.values[: attribute.positions[last] + 1]  # present here or not
            best.test = Groups.two_way(attribute, lower)
        return best

    def offer(self, crosstab: Crosstab) -> Offer[Test] | None:
        """Return an attribute's best way to divide the rows in two."""
        if crosstab.attribute.type != NOMINAL:
            return best_cut(crosstab, self.criterion, "midpoint", self.min_leaf)
        is_ordered = crosstab.attribute.name in self.ordinal
        subsets = divisions(crosstab.tallies, self.min_leaf, self.criterion, is_ordered)
        return best_subset(crosstab, subsets, self.criterion)

    def cut_back(
        self, root: Draft, rows: Rows, recorder: Recorder, grow: Grow
    ) -> Validation | None:
        """Cut the subtrees that are not worth `alpha` for each leaf that they add."""
        criterion, found = VARIANCE if isinstance(rows, NumberRows) else self.criterion, None
        if isinstance(self.alpha, str):

            def grown(table: Table) -> Draft:
                part = self.start(table)
                part.recorder = recorder.aside()
                return solve(grow(part, self))

            found = validate(root, rows, grown, criterion, self.alpha, self.folds, self.seed)
        prune_weakest_links(root, criterion, found.alpha if found else float(self.alpha), recorder)
        return found

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        super().__post_init__()
        one_of("criterion", self.criterion, ("gini", "gain"))
        if isinstance(self.alpha, str):
            one_of("alpha, if it is not a number,", self.alpha, ALPHA_RULES)
        else:
            self.settle("alpha", amount("alpha", self.alpha))
        self.settle("folds", whole("folds", self.folds, 2))
        self.settle("seed", checked_seed(self.seed))
        self.settle("ordinal", ordinal_names(self.ordinal))
