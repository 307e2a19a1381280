# SPDX-License-Identifier: MIT
"""The recorder that `explain` hands to a fit. It keeps what the learner reports, and no more."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ...core.questions import Test, condition
from ...core.record import Recorder
from ...core.rows import Rows
from ...learners.cost_complexity import Link
from ...learners.pessimistic import Collapse, Pruning
from ..pictures.svg import MOST_BRANCHES


@dataclass
class Notebook:
    """The record of one fit."""

    start: tuple[int, ...]  # the branches that lead to the first node to open
    depth: int  # how many levels to open below it
    grown: list[tuple[Page, Rows]] = field(default_factory=list)
    pruning: list[tuple[Page, Collapse | Pruning | Link]] = field(default_factory=list)
    origins: dict[int, Page] = field(default_factory=dict)  # by the id of the test chosen there
    nodes: int = 0
    is_given: bool = False  # whether `start` leads through tests of the user's own


class Page(Recorder):
    """The recorder for one place in the tree."""

    listening = True

    def __init__(
        self,
        notebook: Notebook,
        above: Page | None = None,
        test: Test | None = None,
        branch: int = 0,
    ) -> None:
        self._notebook, self._above, self.test, self.branch = notebook, above, test, branch
        self.level: int = above.level + 1 if above else 0
        self._on_the_way: bool = above is None or above._leads_on(branch)
        self.watching = self._on_the_way and 0 <= self.level - len(notebook.start) <= notebook.depth

    def _leads_on(self, branch: int) -> bool:
        """Tell whether a branch leads to the first node to open, or below that is drawn."""
        start = self._notebook.start
        if self.level < len(start):
            return self._on_the_way and branch == start[self.level]
        return self._on_the_way and branch < MOST_BRANCHES

    def below(self, test: Test, branch: int) -> Page:
        return Page(self._notebook, self, test, branch)

    def grew(self, rows: Rows, test: Test | None) -> None:
        self._notebook.nodes += 1
        if self.watching:
            self._notebook.grown.append((self, rows))
        if test:
            self._notebook.origins[id(test)] = self

    def pruned(self, step: Collapse | Pruning | Link) -> None:
        self._notebook.pruning.append((self, step))

    def _steps(self) -> list[tuple[Test, int]]:
        """List the tests from the root to here, each with the branch taken."""
        page, steps = self, []
        while page._above and page.test:
            steps.append((page.test, page.branch))
            page = page._above
        return steps[::-1]

    @property
    def path(self) -> str:
        """Name the place by its branches, counted from 1: "2.1" is the second, then the first."""
        numbers = [str(branch + 1) for _, branch in self._steps()]
        if self._notebook.is_given:
            numbers[: len(self._notebook.start)] = ["given"]
        return ".".join(numbers) or "root"

    def has_tested(self, name: str) -> bool:
        return any(test.attribute.name == name for test, _ in self._steps())

    @property
    def conditions(self) -> list[str]:
        return [condition(test, branch) for test, branch in self._steps()]


@dataclass
class MemberPage(Recorder):
    """Opens the notebook for one member of an ensemble."""

    page: Page
    member: int

    def aside(self, member: int | None = None) -> Page | None:
        return self.page if member == self.member else None


def parse_path(path: str) -> tuple[int, ...] | None:
    """Return the branches of a node that is named by them."""
    if re.fullmatch(r"[1-9][0-9]{0,8}(\.[1-9][0-9]{0,8})*", str(path)):
        return tuple(int(number) - 1 for number in str(path).split("."))
    return () if path == "root" else None
