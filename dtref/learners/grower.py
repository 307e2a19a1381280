# SPDX-License-Identifier: MIT
"""The kernel's `grow`, with what a caller may put around it: a limit, an observer and speed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Optional

from .. import induce
from ..base import limits
from ..errors import DataError, excerpt
from ..model.learner import Learner
from ..trees import Draft, Test
from .observer import Observer
from .rows import Rows

Choose = Callable[[Rows], Optional[Test]]


def as_they_are(rows: Rows, learner: Learner) -> Rows:
    return rows


@dataclass(frozen=True)
class Grower:
    """Grows trees for a learner. Neither of its fields can change one."""

    observer: Observer | None = None
    quicken: Callable[[Rows, Learner], Rows] = as_they_are  # gives the same rows, counted sooner

    def grow(self, rows: Rows, choose: Choose) -> Draft:
        choose = _within_the_limit(choose, len(rows.tally))
        return induce.grow(rows, _observed(choose, self.observer) if self.observer else choose)

    def aside(self, member: int | None = None) -> Grower:
        """Return the grower for an ensemble's member, or a tree grown only to choose alpha."""
        return replace(self, observer=self.observer and self.observer.aside(member))


def _within_the_limit(choose: Choose, classes: int) -> Choose:
    nodes, most = 1, min(limits.NODES, limits.NODE_WEIGHTS // (classes or 1))

    def counting(rows: Rows) -> Test | None:
        nonlocal nodes
        test = choose(rows)
        if test:
            nodes += test.branches
            if nodes > most:
                raise DataError(
                    f"the tree passed the limit of {most:,} nodes at a test on "
                    f"{excerpt(test.attribute.name)} with {test.branches:,} branches; "
                    "ignore columns with many values, or raise min_leaf"
                )
        return test

    return counting


def _observed(choose: Choose, at_root: Observer) -> Choose:
    waiting = [at_root]  # in step with the nodes that wait in `grow`

    def telling(rows: Rows) -> Test | None:
        observer, test = waiting.pop(), choose(rows)
        observer.grew(rows, test)
        if test:
            waiting.extend(observer.below(test, each) for each in reversed(range(test.branches)))
        return test

    return telling
