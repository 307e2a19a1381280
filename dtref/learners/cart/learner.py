# SPDX-License-Identifier: MIT
"""CART: two-way tests, and pruning by cost and complexity."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from ...base.random_stream import checked_seed
from ...data.table import REGRESSION, Table
from ...discretize import best_cut
from ...errors import OptionError, amount, one_of, whole
from ...measures import majority
from ...model.groups import Groups
from ...model.learner import Missing
from ...model.ties import VARIANCE, exactly_best, tied_best
from ...model.validation import Validation
from ...rows import Offer
from ...tables import NOMINAL, Attribute
from ...trees import Draft
from ..base import PLAINLY, TreeLearner
from ..cost_complexity import prune_weakest_links
from ..grower import Choose, Grower
from ..observer import Observer
from ..ordinal import check_ordinal, ordinal_names
from ..rows import Crosstab, Rows
from .absent import absent_values_first
from .best_first import best_first
from .choosing_alpha import ALPHA_RULES, validate
from .regression import NumberRows, offers_for_numbers
from .scores import branch_weights
from .sides import StandIn, on_the_original, searched, with_side, with_stand_ins
from .subsets import best_subset, divisions


@dataclass(frozen=True, repr=False)
class CART(TreeLearner):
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
    title: ClassVar[str] = "CART"
    extras: ClassVar[tuple[str, ...]] = (
        "min_split",
        "min_gain",
        "max_leaves",
        "folds",
        "seed",
        "ordinal",
    )
    missing_rules: ClassVar[tuple[str, ...]] = ("fractional", "side", "drop")
    criterion: Literal["gini", "gain"] = "gini"
    alpha: float | Literal["cv", "1se"] = 0.0  # the price of a leaf, and 0 prunes nothing
    min_leaf: float = 1
    max_depth: int | None = None
    missing: Missing = "fractional"  # or "side", or "drop"
    min_split: float = 0  # a node that weighs less is a leaf
    min_gain: float = 0  # and so is one whose best score is less
    folds: int = 10  # of the cross-validation that chooses alpha, for "cv" and "1se"
    seed: int = 0
    ordinal: Sequence[str] = ()  # nominal attributes that may be cut only in their values' order
    max_leaves: int | None = None  # if given, the leaf that gains most is always split next

    @property
    def chooses_alpha(self) -> bool:
        return isinstance(self.alpha, str)

    def work(self, table: Table) -> float:
        return table.total_weight * (self.folds if self.chooses_alpha else 1)

    def usable(self, table: Table) -> Table:
        """Return the table to learn from: under `missing="side"`, with its stand-ins."""
        if self.missing == "side":
            return with_stand_ins(table, self.ordinal)
        return super().usable(table)

    def chooser(self, root: Rows) -> Choose:
        """Decide each node alone, unless the leaves must vie for a limited number of places."""
        if self.max_leaves is None:
            return self.choose
        return best_first(root, self.worth_making, self.max_leaves)

    def start(self, table: Table, grower: Grower = PLAINLY) -> Rows:
        """Return the rows at the root, which tally classes or a number."""
        if table.task == REGRESSION and self.criterion != "gini":
            raise OptionError("criterion does not apply to regression, which lowers the variance")
        check_ordinal(table, self.ordinal)
        kind = NumberRows if table.task == REGRESSION else Rows
        return grower.quicken(kind.at_root(self.usable(table)), self)

    def best(self, rows: Rows, attributes: Sequence[Attribute]) -> Offer | None:
        """Choose as ID3 does: the first of the highest scores, even if that is 0."""
        _, tied = self.contest(rows, rows.crosstabs(searched(rows, attributes)))
        return self.completed(tied[0], rows) if tied else None

    def contest(
        self, rows: Rows, crosstabs: Iterable[Crosstab]
    ) -> tuple[list[Offer | None], list[Offer]]:
        """Return each attribute's offer, if it has one, and the offers that tie for the best."""
        if isinstance(rows, NumberRows):
            ranked = list(offers_for_numbers(rows, crosstabs, self.min_leaf, self.ordinal))
            tied = [offer for offer, is_best in ranked if offer and is_best]
            return [offer for offer, _ in ranked], tied
        offers = list(map(self.offer, crosstabs))
        return offers, tied_best([offer for offer in offers if offer], self.criterion)

    def completed(self, offer: Offer, rows: Rows) -> Offer:
        """Say where a test sends what no row here shows: missing cells, and absent values."""
        first, second = branch_weights(offer.branches, self.criterion_for(rows))
        heavier = 1 - majority([second, first])  # of equals, the second
        test = offer.test
        if isinstance(test.attribute, StandIn):
            test = on_the_original(test, rows)
        elif self.missing == "side":
            test = with_side(test, heavier)
        attribute = test.attribute
        if isinstance(test, Groups) and attribute.name in self.ordinal:
            last = attribute.positions[test.groups[0][-1]]
            test = replace(test, groups=(attribute.values[: last + 1],))  # present here or not
        elif isinstance(test, Groups) and heavier == 0:
            heavy_value, test = test.groups[0][0], absent_values_first(test, rows)
            if test.branch(heavy_value):
                return Offer(test, offer.branches[::-1], offer.unknown, offer.score)
        return Offer(test, offer.branches, offer.unknown, offer.score)

    def offer(self, crosstab: Crosstab) -> Offer | None:
        """Return an attribute's best way to divide the rows in two."""
        if crosstab.attribute.type != NOMINAL:
            return best_cut(crosstab, self.criterion, "midpoint", self.min_leaf, exactly_best)
        is_ordered = crosstab.attribute.name in self.ordinal
        subsets = divisions(crosstab.tallies, self.min_leaf, self.criterion, is_ordered)
        return best_subset(crosstab, subsets, self.criterion)

    def criterion_for(self, rows: Rows) -> str:
        """Name the impurity to lower: for a number it is always the variance."""
        return VARIANCE if isinstance(rows, NumberRows) else self.criterion

    def cut_back(self, root: Draft, rows: Rows, grower: Grower) -> Validation | None:
        """Cut the subtrees that are not worth `alpha` for each leaf that they add."""
        criterion, observer = self.criterion_for(rows), grower.observer or Observer()
        if not isinstance(self.alpha, str):
            prune_weakest_links(root, criterion, float(self.alpha), observer)
            return None

        def grown(table: Table) -> Draft:
            training = self.start(table, grower)
            return grower.aside().grow(training, self.chooser(training))

        found = validate(root, rows, grown, criterion, self)
        prune_weakest_links(root, criterion, found.alpha, observer)
        return found

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        super().__post_init__()
        one_of("criterion", self.criterion, ("gini", "gain"))
        if isinstance(self.alpha, str):
            one_of("alpha, if it is not a number,", self.alpha, ALPHA_RULES)
        else:
            self.set_checked("alpha", amount("alpha", self.alpha))
        if self.max_leaves is not None:
            self.set_checked("max_leaves", whole("max_leaves", self.max_leaves, 1))
        self.set_checked("folds", whole("folds", self.folds, 2))
        self.set_checked("seed", checked_seed(self.seed))
        self.set_checked("ordinal", ordinal_names(self.ordinal))
