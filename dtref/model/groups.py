# SPDX-License-Identifier: MIT
"""Tests that the kernel lacks: groups of nominal values, and a branch for missing cells."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .. import tables
from ..base.stored import Stored
from ..data.attribute import Attribute
from ..trees import Test, Values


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
        return self.routes.get(cell, len(self.groups))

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


def missing_branch(test: Test | None) -> int | None:
    """Return the branch that takes the missing cells, or None if all share them."""
    return test.missing if isinstance(test, MissingBranch) else None
