# SPDX-License-Identifier: MIT
"""Tests that the kernel lacks: groups of nominal values, and a branch for missing cells."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .. import tables
from ..base.stored import Stored
from ..data.attribute import Attribute
from ..trees import Cuts, Test, Values

OR_MISSING = " or missing"


@dataclass(frozen=True)
class Groups(Stored, Values):
    """In which group is the nominal value?"""

    groups: tuple[tuple[str, ...], ...]
    others: bool = False  # whether one more branch takes the values that are in no group

    @classmethod
    def each_value(cls, attribute: tables.Attribute) -> Groups:
        """Return the test with a branch for each of the attribute's values."""
        return cls(attribute, singletons(attribute))

    @classmethod
    def two_way(cls, attribute: tables.Attribute, subset: tuple[str, ...]) -> Groups:
        """Return the test of some values against the rest."""
        return cls(attribute, (subset,), others=True)

    @property
    def branches(self) -> int:
        return len(self.groups) + self.others

    @cached_property
    def routes(self) -> dict[str, int]:
        """The branch of each value that is in a group."""
        return {value: branch for branch, group in enumerate(self.groups) for value in group}

    def branch(self, cell: str) -> int:
        is_other = self.others and cell in self.attribute.positions
        return self.routes.get(cell, len(self.groups) if is_other else self.branches)

    def values(self, branch: int) -> tuple[str, ...]:
        if branch < len(self.groups):
            return self.groups[branch]
        return tuple(value for value in self.attribute.values if value not in self.routes)

    def to_json(self) -> dict[str, Any]:
        if self.others:
            return {"attribute": self.attribute.name, "subset": list(self.groups[0])}
        return super().to_json()


def singletons(attribute: tables.Attribute) -> tuple[tuple[str], ...]:
    """Return each of a full attribute's values as a group of its own."""
    assert isinstance(attribute, Attribute)
    return attribute.singletons


def subset_of(test: Test | None) -> tuple[str, ...] | None:
    """Return the values of the first branch, if a test sets them against the rest."""
    return test.groups[0] if isinstance(test, Groups) and test.others else None


class MissingBranch:
    """A test one of whose branches may take the missing cells whole, where others share them."""

    missing: int | None

    def or_missing(self, words: str, branch: int) -> str:
        """Add to the words for a branch's known cells, if it takes the missing ones too."""
        return words + OR_MISSING if branch == self.missing else words


@dataclass(frozen=True)
class SidedCuts(Stored, MissingBranch, Cuts):
    """Intervals. A branch for missing cells alone comes last."""

    missing: int | None = None

    @property
    def branches(self) -> int:
        return max(len(self.thresholds), self.missing or 0) + 1

    def answer(self, branch: int) -> str:
        if branch > len(self.thresholds):
            return "is missing"
        low, high = [None, *map(self.attribute.show, self.thresholds), None][branch : branch + 2]
        if low and high:
            words = f"in ({low}, {high}]"
        elif low or high:
            words = f"> {low}" if low else f"<= {high}"
        else:
            words = "is known"
        return self.or_missing(words, branch)

    def to_json(self) -> dict[str, Any]:
        known_or_not = {"attribute": self.attribute.name, "threshold": None}
        described = super().to_json() if self.thresholds else known_or_not
        return {**described, "missing": self.missing}


@dataclass(frozen=True)
class SidedGroups(MissingBranch, Groups):
    """A subset against the rest. One side takes the missing cells, and unseen values with them."""

    missing: int | None = None

    def branch(self, cell: str) -> int:
        if self.missing is not None and self.attribute.is_unseen(cell):
            return self.missing
        return super().branch(cell)

    def answer(self, branch: int) -> str:
        if len(self.groups[0]) == len(self.attribute.values):
            return ("is known", "is missing")[branch]
        return self.or_missing(super().answer(branch), branch)

    def to_json(self) -> dict[str, Any]:
        return {**super().to_json(), "missing": self.missing}


def missing_branch(test: Test | None) -> int | None:
    """Return the branch that takes the missing cells, or None if all share them."""
    return test.missing if isinstance(test, MissingBranch) else None
