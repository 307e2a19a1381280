# SPDX-License-Identifier: MIT
"""What a model keeps of the learner that made it: its name, its options and its voting."""

from __future__ import annotations

from dataclasses import fields
from typing import Any, ClassVar, Literal

from ..base.stored import Stored
from ..data.table import CLASSIFICATION, Table
from ..errors import DataError, amount, one_of, whole
from .voting import Voting

Missing = Literal["fractional", "side", "drop"]


class Learner(Stored):
    """The options of an algorithm, in a frozen dataclass."""

    algorithm: ClassVar[str]
    title: ClassVar[str] = "The learner"  # its name in a sentence
    resists_many_values: ClassVar[bool] = False  # so a column of noise cannot win by having them
    missing_rules: ClassVar[tuple[str, ...]] = ("fractional", "drop")  # the usual one first
    extras: ClassVar[tuple[str, ...]] = ()  # options that are worth a mention only when set
    min_leaf: float
    max_depth: int | None
    missing: Any  # a `Missing`, except in CHAID
    min_split: float = 0
    min_gain: float = 0

    def __post_init__(self) -> None:
        """Check the options that all learners have."""
        for name in ("min_leaf", "min_split", "min_gain"):
            self.set_checked(name, amount(name, getattr(self, name)))
        if self.max_depth is not None:
            self.set_checked("max_depth", whole("max_depth", self.max_depth))
        one_of(f"missing, for {self.algorithm},", self.missing, self.missing_rules)

    def set_checked(self, option: str, value: object) -> None:
        """Replace an option by its checked form, while the learner is being made."""
        object.__setattr__(self, option, value)

    def usable(self, table: Table) -> Table:
        """Return the table, less the rows that `missing="drop"` leaves out."""
        if self.missing != "drop":
            return table
        cells = enumerate(zip(table.labels, *table.cells))
        complete = [row for row, each in cells if None not in each]
        if not complete:
            usual = self.missing_rules[0]
            raise DataError(f"every row has a missing cell; set missing to {usual!r}")
        return table.take(complete)

    def unset_extras(self) -> list[str]:
        """Name the `extras` that are at their defaults."""
        extras = [each for each in fields(self) if each.name in self.extras]
        return [each.name for each in extras if getattr(self, each.name) == each.default]

    def __repr__(self) -> str:
        """Write the call that makes this learner."""
        names = [each.name for each in fields(self) if each.name not in self.unset_extras()]
        options = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({options})"

    def to_json(self, task: str = CLASSIFICATION) -> dict[str, Any]:
        """Give the algorithm and its options, but not those that a user's subclass adds."""
        kind: Any = next(each for each in type(self).__mro__ if "algorithm" in vars(each))
        described: dict[str, Any] = {"algorithm": self.algorithm}
        for option in fields(kind):
            value = getattr(self, option.name)
            if option.name != "criterion" or task == CLASSIFICATION:
                described[option.name] = list(value) if isinstance(value, tuple) else value
        return described

    @property
    def chooses_alpha(self) -> bool:
        """Whether it cross-validates, to decide how far to prune."""
        return False

    @property
    def draws(self) -> bool:
        """Whether it draws rows at random, and so has a `seed`."""
        return self.chooses_alpha

    def work(self, table: Table) -> float:
        """Return the weight that will reach leaves, in all the trees that one fit grows."""
        return table.total_weight

    @property
    def voting(self) -> Voting:
        """How the leaves of its trees answer."""
        return Voting(unseen_is_missing=self.missing == "side")

    @property
    def impurity(self) -> str:
        """The impurity that it lowers: "gain" for entropy, or "gini"."""
        return "gini" if getattr(self, "criterion", None) == "gini" else "gain"


class Combining(Learner):
    """What an ensemble keeps of its learner: how the members' answers are put together too."""

    names_classes: ClassVar[bool] = False  # a member gives its whole vote to one class
    has_softmax: ClassVar[bool] = False  # the scores are not yet probabilities
    adds_steps: ClassVar[bool] = False  # a member corrects those before it, and is no model alone

    @property
    def averaged(self) -> int | None:
        """How many members it has, if its answer is their plain mean."""
        return None
