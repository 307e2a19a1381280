# SPDX-License-Identifier: MIT
"""The two kinds of learner: of one tree, and of many."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..data.intake import full_table
from ..data.table import Table
from ..model.ensemble import Ensemble
from ..model.learner import Combining, Learner
from ..model.ties import falls_short
from ..model.tree import Tree
from ..model.validation import Validation
from ..rows import Offer
from ..tables import Attribute
from ..trees import Draft, Test
from .grower import Choose, Grower
from .rows import Rows

if TYPE_CHECKING:
    from concurrent.futures import Executor

PLAINLY = Grower()


class TreeLearner(Learner, ABC):
    """A way to choose a node's test, and perhaps to prune.

    A new one is a frozen dataclass with an `algorithm`, the options `min_leaf`, `max_depth` and
    `missing`, and the method `best`.
    """

    def learn(self, table: Any, grower: Grower = PLAINLY, choose: Choose | None = None) -> Tree:
        """Grow a tree, prune it and label its nodes. An ensemble may have its own `choose`."""
        table = full_table(table)
        rows = self.start(table, grower)
        root = grower.grow(rows, choose or self.chooser(rows))
        return Tree.of(root, table, self, self.cut_back(root, rows, grower))

    def start(self, table: Table, grower: Grower = PLAINLY) -> Rows:
        """Return the rows at the root."""
        return grower.quicken(Rows.at_root(self.usable(table)), self)

    def chooser(self, root: Rows) -> Choose:
        """Return what chooses the tests of one tree. As a rule, each node is decided alone."""
        return self.choose

    def choose(self, rows: Any) -> Test | None:
        """Return the test for some rows, or None to make them a leaf."""
        best = self.worth_making(rows)
        return best.test if best else None

    def worth_making(self, rows: Rows) -> Offer | None:
        """Return the best offer, unless a rule for stopping makes these rows a leaf."""
        if self.why_no_search(rows):
            return None
        best = self.best(rows, rows.table.attributes)
        if best is None or self.why_not_worth_it(rows, best):
            return None
        return best

    def why_no_search(self, rows: Rows) -> str:
        """Say why some rows are a leaf whatever tests there are; nothing if they need not be."""
        if rows.is_pure():
            if not rows.total:
                return "no rows reach it"
            return f"all its rows have one {'class' if rows.table.classes else 'number'}"
        if self.max_depth is not None and rows.depth >= self.max_depth:
            return "it is at the maximum depth"
        return ""

    @abstractmethod
    def best(self, rows: Rows, attributes: Sequence[Attribute]) -> Offer | None:
        """Return the best test on any of these attributes, or None if there is none."""

    def why_not_worth_it(self, rows: Rows, best: Offer) -> str:
        """Say why even the best test is not worth making; nothing if it is."""
        if self.is_too_light(rows):
            return f"its weight is under min_split, {self.min_split}"
        if falls_short(best.score, self.min_gain):
            return f"its best score is under min_gain, {self.min_gain}"
        return ""

    def is_too_light(self, rows: Rows) -> bool:
        return falls_short(rows.total, self.min_split)

    def cut_back(self, root: Draft, rows: Rows, grower: Grower) -> Validation | None:
        """Prune the tree that was grown from these rows, in place. By default, do nothing.

        A learner that grows more trees to decide how far to prune returns what it found.
        """
        return None


class EnsembleLearner(Combining, ABC):
    """A way to grow many trees, whose answers are combined."""

    @abstractmethod
    def learn(
        self, table: Any, grower: Grower = PLAINLY, executor: Executor | None = None
    ) -> Ensemble:
        """Fit an ensemble. The executor changes nothing but the time."""

    @property
    @abstractmethod
    def cart(self) -> TreeLearner:
        """The learner of its members."""

    @abstractmethod
    def shortened(self, members: int) -> EnsembleLearner:
        """Return a learner that grows the same first members, and few or none after them."""

    def attributes_at(
        self, member: int, branches: Iterable[int], rows: Rows
    ) -> Sequence[Attribute]:
        """Return what a node may test: in a member counted from 0, at the end of some branches."""
        return rows.table.attributes


def make_leaf(node: Draft) -> None:
    """Prune all that is below a node."""
    node.test, node.children = None, ()
