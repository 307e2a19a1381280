# SPDX-License-Identifier: MIT
"""The conditions of a rule below a test that has a branch for missing cells."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import Any

from ..base.stored import Stored
from ..predict import Row, cell_in
from ..rules import Condition, Interval, OneOf, narrowed
from ..tables import Attribute, show_name
from ..trees import Cuts
from .groups import MissingBranch, SidedGroups


@dataclass(frozen=True)
class IntervalOrMissing(Stored, Interval):
    """An interval that says whether a missing cell meets it. It may hold no number, or all."""

    missing: bool = field(default=True, repr=False)

    def __str__(self) -> str:
        if self.above == inf or -self.above == self.at_most == inf:
            return f"{show_name(self.attribute.name)} is {'missing' if self.missing else 'known'}"
        return f"({super().__str__()} or missing)"


@dataclass(frozen=True)
class OneOfOrMissing(Stored, OneOf):
    """A set of values, perhaps empty, that a missing cell meets too."""

    missing = True

    def __str__(self) -> str:
        if not self.values:
            return f"{show_name(self.attribute.name)} is missing"
        return f"({super().__str__()} or missing)"


@dataclass(frozen=True)
class OneOfOrUnknown(OneOfOrMissing):
    """The same under `missing="side"`, where an unseen value goes as a missing one does."""

    def holds(self, row: Row) -> bool:
        return super().holds(row) or self.attribute.is_unseen(cell_in(row, self.attribute))


def interval(attribute: Attribute, above: float, at_most: float, missing: bool) -> Interval:
    """Return the kernel's condition, unless that cannot say what is meant."""
    if missing or above == inf or -above == at_most == inf:
        return IntervalOrMissing(attribute, above, at_most, missing)
    return Interval(attribute, above, at_most)


def value_set(attribute: Attribute, values: frozenset[str], missing: bool) -> OneOf:
    """Return the kernel's condition, unless a missing cell meets it."""
    return (OneOfOrMissing if missing else OneOf)(attribute, values)


def sided(condition: Condition, missing: bool) -> Condition:
    """Return a condition that a missing cell meets, or does not, under `missing="side"`."""
    if isinstance(condition, Interval):
        return interval(condition.attribute, condition.above, condition.at_most, missing)
    return (OneOfOrUnknown if missing else OneOf)(condition.attribute, condition.values)


def _narrowed_with_missing(test: Any, branch: int, earlier: Condition | None) -> Condition:
    if isinstance(test, Cuts) and branch > len(test.thresholds):  # missing cells alone
        at_most = earlier.at_most if isinstance(earlier, Interval) else inf
        return interval(test.attribute, inf, at_most, True)
    known = narrowed.dispatch(object)(test, branch, earlier)
    missing = branch == test.missing and (earlier is None or earlier.missing)
    if isinstance(known, Interval) or isinstance(test, SidedGroups):
        return sided(known, missing)
    return value_set(test.attribute, known.values, missing)


narrowed.register(MissingBranch, _narrowed_with_missing)
