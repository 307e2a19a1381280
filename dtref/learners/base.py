# SPDX-License-Identifier: MIT
"""The seam between the one growing procedure and the learners that plug into it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import fsum
from typing import ClassVar

from .. import _limits, _options
from .._candidate import TOLERANCE, is_whole
from .._draft import Draft
from .._record import Choice, Recorder
from .._sample import Sample
from .._tests import Test
from .._text import excerpt
from ..errors import DataError
from ..table import Table

MISSING = ("fractional", "drop")


class Learner(ABC):
    """A frozen record of options. `ID3`, `C45` and `CART` are the three kinds."""

    algorithm: ClassVar[str]
    min_leaf: float
    max_depth: int | None
    missing: str

    def __post_init__(self) -> None:
        """Check the options that all learners have."""
        self._set("min_leaf", _options.amount("min_leaf", self.min_leaf))
        if self.max_depth is not None:
            self._set("max_depth", _options.whole("max_depth", self.max_depth))
        _options.one_of("missing", self.missing, MISSING)

    def _set(self, option: str, value: object) -> None:
        object.__setattr__(self, option, value)

    @abstractmethod
    def _strategy(self, table: Table) -> Strategy:
        """Prepare to fit one table."""

    @property
    def _impurity(self) -> str:
        """Name the impurity that the learner lowers: "gain" for entropy, or "gini"."""
        return "gini" if getattr(self, "criterion", None) == "gini" else "gain"

    def _majority(self, weights: Sequence[float]) -> int:
        """Return the heaviest class, the first of equals."""
        top = max(weights)
        total = fsum(weights)
        if top == total or is_whole(weights):
            return weights.index(top)
        floor = top - TOLERANCE * total
        return next(label for label, weight in enumerate(weights) if weight >= floor)

    def _verdict(self, weights: Sequence[float]) -> int:
        """Return the class to predict from a leaf's weights."""
        return self._majority(weights)

    def _class_shares(self, weights: Sequence[float]) -> list[float]:
        if self._is_empty(weights):
            return [0.0] * len(weights)
        total = fsum(weights)
        return [weight / total for weight in weights]

    def _probabilities(self, weights: Sequence[float]) -> list[float]:
        return self._class_shares(weights)

    def _is_empty(self, weights: Sequence[float]) -> bool:
        return not any(weights)


class Strategy(ABC):
    """A learner at work on one table. It holds all the state of that fit."""

    negligible = 0.0  # a share of the missing rows that is too small to hand to a branch

    def __init__(self, learner: Learner, table: Table, *, keep_weightless: bool = False) -> None:
        if learner.missing == "drop":
            rows = zip(table._labels, *table._cells)
            table = table._take([row for row, cells in enumerate(rows) if None not in cells])
            if not len(table):
                raise DataError("every row has a missing cell; use --missing fractional")
        self.table = table
        self.max_depth = learner.max_depth
        self.root = Sample.of(table, keep_weightless=keep_weightless)
        self._most_nodes = min(_limits.NODES, _limits.NODE_WEIGHTS // len(table.classes))
        self._nodes = 1

    @abstractmethod
    def choose(self, sample: Sample, thorough: bool) -> Choice:
        """Pick the test for a node. If `thorough`, score even the attributes that cannot win."""

    def prune(self, root: Draft, recorder: Recorder) -> None:  # noqa: B027 (ID3 prunes nothing)
        """Cut back the grown tree in place."""

    def divide(self, sample: Sample, test: Test) -> list[Sample]:
        """Send the rows down the branches of a new node."""
        self._nodes += test.branches
        if self._nodes > self._most_nodes:
            raise DataError(
                f"the tree passed the limit of {self._most_nodes:,} nodes at a test on "
                f"{excerpt(test.attribute.name)} with {test.branches:,} branches; "
                "leave out columns with many values (--ignore), or raise --min-leaf"
            )
        return sample.partition(test, self.negligible)
