# SPDX-License-Identifier: MIT
"""What the three ensembles share: their rows, their members' learner, and the limits."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from ..base import limits
from ..data.counts import merged
from ..data.folds import in_canonical_order
from ..data.intake import full_table
from ..data.table import Table
from ..errors import DataError, OptionError, amount, one_of, whole
from ..learners.base import PLAINLY, EnsembleLearner
from ..learners.cart.learner import CART
from ..learners.grower import Grower
from ..model.ensemble import Ensemble, Member
from ..model.fitted import FORMAT_VERSION

if TYPE_CHECKING:
    from concurrent.futures import Executor

_HIGHEST_RATE = 1000


class CartEnsemble(EnsembleLearner):
    """A learner whose trees are CART's, unpruned."""

    missing_rules: ClassVar[tuple[str, ...]] = ("side", "fractional", "drop")
    criterion: Literal["gini", "gain"] = "gini"  # not an option of those whose trees give numbers

    @cached_property
    def cart(self) -> CART:
        """The learner of its members."""
        missing: Any = "side" if self.missing == "side" else "fractional"  # rows are dropped once
        return CART(
            self.criterion, min_leaf=self.min_leaf, max_depth=self.max_depth, missing=missing
        )

    @abstractmethod
    def build(self, table: Table, empty: Ensemble, grower: Grower, executor: Any) -> Ensemble:
        """Fill in an ensemble. Each of the table's rows has a target, and a weight above 0."""

    def learn(
        self, table: Any, grower: Grower = PLAINLY, executor: Executor | None = None
    ) -> Ensemble:
        """Fit. The rows are sorted first, so that their order cannot show even in the last bit."""
        table = full_table(table)
        # This only finds the rows to learn from, which needs no stand-ins for missing cells.
        missing: Any = "drop" if self.missing == "drop" else "fractional"
        rows = replace(self.cart, missing=missing).start(table)
        usable = rows.table.take(in_canonical_order(rows.table, rows.weights))
        # Every member has the ensemble's values and classes, whatever its own rows weigh.
        usable = replace(usable, declared=frozenset([*table.cells_of, table.target]))
        root = CART(max_depth=0).learn(weighed(usable)).root
        columns, start = (table.attributes, table.target, table.classes), (0.0,) * len(root.weights)
        empty = Ensemble(*columns, self, root, (), start, reading=table.reading, costs=table.costs)
        return self.build(usable, replace(empty, first_version=FORMAT_VERSION), grower, executor)

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        super().__post_init__()
        one_of("criterion", self.criterion, ("gini", "gain"))


def checked_members(name: str, given: object) -> int:
    """Return a number of trees or rounds."""
    members = whole(name, given, 1)
    if members > limits.MEMBERS:
        raise OptionError(f"{name} is over the limit of {limits.MEMBERS:,}")
    return members


def checked_rate(given: object) -> float:
    """Return the factor on each round's vote."""
    rate = amount("rate", given)
    if not 0 < rate <= _HIGHEST_RATE:
        raise OptionError(f"rate must be above 0 and at most {_HIGHEST_RATE:,}")
    return rate


def weighed(table: Table) -> Table:
    """Merge equal rows, so that counts and repeated rows are one table, and apply the costs."""
    table = merged(table)
    return replace(table, weights=tuple(table.fitting_weights()), costs=())


def within_limits(members: Iterable[Member], planned: int) -> tuple[Member, ...]:
    """Take members as they come. Refuse once they pass the limit, or are set to pass it by half."""
    taken, nodes = [], 0
    for member in members:
        taken.append(member)
        nodes += len(member.tree.nodes)
        most = min(limits.ENSEMBLE_NODES, limits.NODE_WEIGHTS // len(member.tree.root.weights))
        if nodes > most or (len(taken) > 1 and nodes / len(taken) * planned > 1.5 * most):
            raise DataError(
                f"{planned:,} trees of about {nodes // len(taken):,} nodes would pass the limit of "
                f"{most:,} nodes in all; grow fewer, raise min_leaf or lower max_depth"
            )
    return tuple(taken)
