# SPDX-License-Identifier: MIT
"""A branch in words, without the values that the path to it has already ruled out."""

from __future__ import annotations

from dataclasses import replace

from ..rules import Condition, OneOf, narrowed
from ..trees import Test, Tree
from .groups import Groups, MissingBranch, SidedCuts, SidedGroups, subset_of


def within(test: Test, known: Condition | None) -> Test:
    """Return a test as it is to be worded, given what is already known of its attribute."""
    if known is None:
        return test
    if isinstance(test, (SidedCuts, SidedGroups)) and not known.missing:
        test = replace(test, missing=None)
    is_grouped = subset_of(test) is not None or isinstance(test, MissingBranch)
    if is_grouped and isinstance(test, Groups) and isinstance(known, OneOf):
        possible = sorted(known.values, key=test.attribute.positions.__getitem__)
        groups = [tuple(filter(known.values.__contains__, group)) for group in test.groups]
        attribute = replace(test.attribute, values=tuple(possible))
        return replace(test, attribute=attribute, groups=tuple(groups))
    return test


class BranchWords:
    """Words the branches of one tree."""

    def __init__(self, tree: Tree) -> None:
        self._parents = tree.parents
        self._known: dict[int, Condition] = {}  # of the attribute whose test leads to each node

    def answer(self, position: int) -> str:
        """Word the branch that leads to a node, such as "in {red, green}"."""
        _, test, branch = self._parents[position]
        above = self._last_asked(position, test)
        return within(test, None if above is None else self._known_at(above)).answer(branch)

    def _last_asked(self, position: int, test: Test) -> int | None:
        """Find the nearest node above that a test of the same attribute leads to."""
        position, _, _ = self._parents[position]
        while position:
            parent, other, _ = self._parents[position]
            if other.attribute.name == test.attribute.name:
                return position
            position = parent
        return None

    def _known_at(self, position: int) -> Condition:
        """Return all that the path says of the attribute whose test leads to a node."""
        _, test, _ = self._parents[position]
        chain: list[int] = []
        above: int | None = position
        while above is not None and above not in self._known:
            chain.append(above)
            above = self._last_asked(above, test)
        for below in reversed(chain):
            _, test, branch = self._parents[below]
            earlier = None if above is None else self._known[above]
            self._known[below] = narrowed(test, branch, earlier)
            above = below
        return self._known[position]
