# SPDX-License-Identifier: MIT
"""The observer that `explain` hands to a fit. It keeps what the learner reports, and no more."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ...learners.c45.pessimistic import Collapse, Pruning
from ...learners.cost_complexity import Link
from ...learners.observer import Observer
from ...learners.rows import Rows
from ...model.branch_words import within
from ...rules import narrowed
from ...trees import Test, condition
from ..pictures.svg import MOST_BRANCHES


@dataclass
class FitLog:
    """What was seen of one fit."""

    start: tuple[int, ...]  # the branches that lead to the first node to open
    depth: int  # how many levels to open below it
    grown: list[tuple[Watcher, Rows]] = field(default_factory=list)
    pruning: list[tuple[Watcher, Collapse | Pruning | Link]] = field(default_factory=list)
    origins: dict[int, Watcher] = field(default_factory=dict)  # by the id of the test chosen there
    nodes: int = 0
    is_given: bool = False  # whether `start` leads through tests of the user's own


class Watcher(Observer):
    """The observer for one place in the tree."""

    listening = True
    stayed_a_leaf = False

    def __init__(
        self,
        log: FitLog,
        above: Watcher | None = None,
        test: Test | None = None,
        branch: int = 0,
    ) -> None:
        self._log, self._above, self.test, self.branch = log, above, test, branch
        self.level: int = above.level + 1 if above else 0
        self._on_the_way: bool = above is None or above._leads_on(branch)
        self.watching = self._on_the_way and 0 <= self.level - len(log.start) <= log.depth

    def _leads_on(self, branch: int) -> bool:
        """Tell whether a branch leads to the first node to open, or below that is drawn."""
        start = self._log.start
        if self.level < len(start):
            return self._on_the_way and branch == start[self.level]
        return self._on_the_way and branch < MOST_BRANCHES

    def below(self, test: Test, branch: int) -> Watcher:
        return Watcher(self._log, self, test, branch)

    def grew(self, rows: Rows, test: Test | None) -> None:
        self._log.nodes += 1
        self.stayed_a_leaf = test is None
        if self.watching:
            self._log.grown.append((self, rows))
        if test:
            self._log.origins[id(test)] = self

    def pruned(self, step: Collapse | Pruning | Link) -> None:
        self._log.pruning.append((self, step))

    def _ways(self) -> list[tuple[Watcher, Test, int]]:
        """List the places from the root to here, each with its test and the branch taken."""
        watcher, ways = self, []
        while watcher._above and watcher.test:
            ways.append((watcher._above, watcher.test, watcher.branch))
            watcher = watcher._above
        return ways[::-1]

    def _steps(self) -> list[tuple[Test, int]]:
        return [(test, branch) for _, test, branch in self._ways()]

    @property
    def branches(self) -> list[int]:
        return [branch for _, branch in self._steps()]

    @property
    def path(self) -> str:
        """Name the place by its branches, counted from 1: "2.1" is the second, then the first."""
        numbers = [str(branch + 1) for branch in self.branches]
        if self._log.is_given:
            numbers[: len(self._log.start)] = ["given"]
        return ".".join(numbers) or "root"

    def has_tested(self, name: str) -> bool:
        return any(test.attribute.name == name for test, _ in self._steps())

    @property
    def conditions(self) -> list[str]:
        return [condition(above.worded(test), branch) for above, test, branch in self._ways()]

    def worded(self, test: Test) -> Test:
        """Return a test here, less the values that the way here has ruled out."""
        known = None
        for earlier, branch in self._steps():
            if earlier.attribute.name == test.attribute.name:
                known = narrowed(earlier, branch, known)
        return within(test, known)


@dataclass
class MemberWatcher(Observer):
    """Opens the log for one member of an ensemble."""

    watcher: Watcher
    member: int

    def aside(self, member: int | None = None) -> Watcher | None:
        return self.watcher if member == self.member else None


def parse_path(path: str) -> tuple[int, ...] | None:
    """Return the branches of a node that is named by them."""
    if re.fullmatch(r"[1-9][0-9]{0,8}(\.[1-9][0-9]{0,8})*", str(path)):
        return tuple(int(number) - 1 for number in str(path).split("."))
    return () if path == "root" else None
