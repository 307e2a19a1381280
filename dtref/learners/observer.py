# SPDX-License-Identifier: MIT
"""How `explain` and the progress line follow a fit. An observer never changes what is learnt."""

from __future__ import annotations

from typing import Any

from ..trees import Test
from .rows import Rows


class Observer:
    """Is told what happens at one place in the tree. This one keeps nothing."""

    listening = False  # whether to work out even the pruning steps that will not be taken

    def below(self, test: Test, branch: int) -> Observer:
        """Return the observer for a child of this node."""
        return self

    def aside(self, member: int | None = None) -> Observer | None:
        """Return the observer for an ensemble's member, or a tree grown only to choose alpha."""
        return None

    def grew(self, rows: Rows, test: Test | None) -> None:
        """Hear of a node's rows, and of the test that they got: None for a leaf."""

    def pruned(self, step: Any) -> None:
        """Hear of a pruning decision at this node, as the learner describes it."""
