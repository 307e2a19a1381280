# SPDX-License-Identifier: MIT
"""What a program says that it implements: a learner, and the conventions in which it differs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from struct import pack, unpack
from typing import Literal, get_args

from ..api import catalogue
from ..base.options import name_list
from ..data.table import CLASSIFICATION, REGRESSION, TASKS
from ..errors import OptionError, one_of
from ..model.learner import Learner

DialectName = Literal[
    "one-vs-rest",
    "threshold-by-ratio",
    "no-reuse",
    "idle-tests",
    "min-leaf-in-rows",
    "single-precision",
    "missing-to-one-side",
    "min-gain-by-share",
    "tiny-gain-stop",
    "drops-idle-attributes",
]
DIALECTS = {
    "one-vs-rest": "a nominal test is one value against the others",
    "threshold-by-ratio": "thresholds are chosen by ratio",
    "no-reuse": "no attribute is used twice on a path",
    "idle-tests": "where nothing gains, a node may have a test that tells nothing",
    "min-leaf-in-rows": "min_leaf and min_split count rows, not weight",
    "single-precision": "numbers are held as 32-bit floats",
    "missing-to-one-side": "rows with a missing cell all take one branch, or none",
    "min-gain-by-share": "a score is scaled by its node's share of the weight for min_gain",
    "tiny-gain-stop": "growth may stop where weight times score is under 1e-6",
    "drops-idle-attributes": "an attribute that gains nothing is not tried again further down",
}
_LARGEST_SINGLE = 3.4028234663852886e38


@dataclass(frozen=True)
class Dialect:
    """The rules by which a tree is judged."""

    learner: Learner
    names: frozenset[str] = frozenset()  # some of `DIALECTS`
    stops_at_zero_gain: bool = False
    task: str = CLASSIFICATION
    double_cells: bool = False  # whether single precision spares the cells, as LightGBM's does

    @classmethod
    def of(
        cls,
        learner: Learner,
        names: str | Iterable[str] = (),
        stops_at_zero_gain: bool = False,
        task: str = CLASSIFICATION,
    ) -> Dialect:
        """Check the options. Of a subclass of a learner, only the options are kept."""
        require_checkable(learner)
        one_of("task", task, TASKS)
        if task == REGRESSION and (learner.algorithm, learner.impurity) != ("cart", "gini"):
            raise OptionError("a regression tree is grown by CART, with no criterion")
        if learner.chooses_alpha:
            raise OptionError(
                "another program's folds cannot be checked; give the alpha that it chose"
            )
        names = name_list("dialect", names)
        for name in names:
            one_of("a dialect", name, get_args(DialectName))
        if learner.algorithm == "chaid" and (names or stops_at_zero_gain):
            raise OptionError("--dialect and --allow-zero-gain-stop do not apply to chaid")
        if learner.algorithm == "c45" and stops_at_zero_gain:
            raise OptionError("--allow-zero-gain-stop does not apply to c45, which always stops")
        if learner.algorithm == "c45" and names:
            raise OptionError(
                "--dialect does not apply to c45, which is exactly J48; "
                "for another C4.5, give --algorithm id3 --criterion gain_ratio"
            )
        learner = catalogue.learner_from_json(catalogue.learner_to_json(learner))
        return cls(learner, frozenset(names), bool(stops_at_zero_gain), task)

    @property
    def criterion(self) -> str:
        own: str = getattr(self.learner, "criterion", "gain_ratio")
        return "variance" if self.task == REGRESSION else own

    @property
    def threshold_criterion(self) -> str:
        by_gain = self.criterion == "gain_ratio" and "threshold-by-ratio" not in self.names
        return "gain" if by_gain else self.criterion

    @property
    def is_binary(self) -> bool:
        return self.subsets or getattr(self.learner, "binary", False)

    @property
    def subsets(self) -> bool:
        """Whether a nominal test has two branches, and not one for each value."""
        return self.learner.algorithm == "cart" or "one-vs-rest" in self.names

    @property
    def by_side(self) -> bool:
        """Whether the rows that lack a cell go to one child, which is part of the test."""
        return bool(self.learner.missing == "side")

    @property
    def precision(self) -> float:
        """The share of a weight, a target or a score that a few roundings may lose."""
        return 1e-6 if "single-precision" in self.names else 0.0

    @property
    def once(self) -> bool:
        return getattr(self.learner, "discretize", "") == "once"

    @property
    def ordinal(self) -> tuple[str, ...]:
        return getattr(self.learner, "ordinal", ())

    @property
    def alpha(self) -> float:
        return getattr(self.learner, "alpha", 0)

    @property
    def max_leaves(self) -> int | None:
        return getattr(self.learner, "max_leaves", None)


def require_checkable(learner: Learner, known: Sequence[str] = catalogue.SINGLE_TREES) -> None:
    one_of("an algorithm that can be checked", getattr(learner, "algorithm", None), known)
    if not isinstance(learner, catalogue.kind_of(learner.algorithm)):
        raise OptionError(f"the checker does not know {type(learner).__name__}")


def in_32_bits(number: float) -> float:
    """Round to single precision. What would overflow becomes the largest number."""
    return float(unpack("f", pack("f", min(max(number, -_LARGEST_SINGLE), _LARGEST_SINGLE)))[0])
