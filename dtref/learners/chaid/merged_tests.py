# SPDX-License-Identifier: MIT
"""CHAID's two kinds of test: any number of branches, one of which may take the missing cells."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...model.groups import Groups, MissingBranch, SidedCuts
from ...tables import NUMERIC
from .significance import Significance


@dataclass(frozen=True)
class MergedCuts(SidedCuts):
    """Intervals, of which any number may be left after merging."""

    significance: Significance | None = None

    def to_json(self) -> dict[str, Any]:
        assert self.significance
        write = self.attribute.value if self.attribute.type == NUMERIC else self.attribute.show
        return {
            "attribute": self.attribute.name,
            "thresholds": [write(threshold) for threshold in self.thresholds],
            "missing": self.missing,
            **self.significance.to_json(),
        }


@dataclass(frozen=True)
class MergedGroups(MissingBranch, Groups):
    """Groups of the values that were present. That of the missing cells alone is empty."""

    missing: int | None = None
    significance: Significance | None = None
    is_ordered: bool = False

    @cached_property
    def routes(self) -> dict[str, int]:
        """An ordered value that was absent goes with the next that was present, or the last."""
        found = {value: branch for branch, group in enumerate(self.groups) for value in group}
        branch = max(found.values())
        for value in reversed(self.attribute.values) if self.is_ordered else ():
            branch = found.setdefault(value, branch)
        return found

    def values(self, branch: int) -> tuple[str, ...]:
        if not self.is_ordered:
            return self.groups[branch]
        return tuple(value for value in self.attribute.values if self.routes[value] == branch)

    def answer(self, branch: int) -> str:
        values = set(self.values(branch))
        if not values:
            return "is missing"
        return self.or_missing(self.attribute.among(values), branch)

    def to_json(self) -> dict[str, Any]:
        assert self.significance
        groups: list[list[str | None]] = [list(group) for group in self.groups]
        if self.missing is not None:
            groups[self.missing].append(None)
        return {"attribute": self.attribute.name, "groups": groups, **self.significance.to_json()}
