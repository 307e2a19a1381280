# SPDX-License-Identifier: MIT
"""The quick way down a tree, for a dict of plain numbers, known values and None.

It gives up on anything else, and on a close vote. `predict` then takes the full walk.
A law holds the two equal.
"""

from __future__ import annotations

from copy import copy
from functools import cache
from math import inf
from operator import itemgetter
from typing import Any

from ..model.groups import Groups, SidedCuts
from ..model.tree import Tree
from ..predict import verdict, voters
from ..tables import NUMERIC
from ..trees import Cuts

_CLEAR = 1e-7  # a lead that no rounding or tolerance can take away


class Shortcut:
    """A tree as nested tuples of (column, threshold or None, first way, second way, position).

    A nominal test's ways are a dict by value, and one for the attribute's other values. A leaf has
    no column, and in place of a first way what `walk` returns. A test that needs the full walk has
    only None.
    """

    def __init__(self, tree: Tree) -> None:
        tree = copy(tree)  # the original will hold this, and a cycle would delay freeing them
        names = list(tree.tested)
        columns = {name: column for column, name in enumerate(names)}
        self._cells = itemgetter(*names, names[0]) if names else tuple  # always gives a tuple
        steps: list[Any] = [(None,) * 5] * len(tree.nodes)
        for here, node in reversed(list(enumerate(tree.nodes))):
            test, ways = node.test, [steps[child] for child in node.children]
            if test is None:
                steps[here] = (None, None, (verdict(tree, here), [(here, 1.0)]), None, here)
            elif isinstance(test, Groups):
                routes = {value: way for group, way in zip(test.groups, ways) for value in group}
                otherwise = (test.attribute.positions, ways[-1]) if test.others else None
                steps[here] = (columns[test.attribute.name], None, routes, otherwise, here)
            elif type(test) in (Cuts, SidedCuts) and test.attribute.type == NUMERIC:
                assert isinstance(test, Cuts)
                threshold = test.thresholds[0] if test.thresholds else inf
                steps[here] = (columns[test.attribute.name], threshold, *ways, here)

        @cache
        def forks(position: int) -> list[tuple[Any, float]]:
            parts = zip(tree.nodes[position].children, tree.branch_shares(tree.nodes[position]))
            return [(steps[child], part) for child, part in parts if part > 0][::-1]

        @cache
        def votes(position: int) -> list[tuple[int, float]]:
            return [vote for vote in enumerate(tree.shares(voters(tree, position))) if vote[1]]

        self._root, self._forks, self._votes = steps[0], forks, votes
        self._is_sided = tree.unseen_is_missing
        self._classes, self._lead = tree.classes, tree.voting.margin + _CLEAR

    def walk(self, row: Any) -> Any:
        """Return the answer and where the row ends, or None for the full walk."""
        if type(row) is not dict:
            return None
        try:
            cells = self._cells(row)
        except KeyError:
            return None
        step = _descend(self._root, cells)
        while self._is_sided and step[0] is not None and cells[step[0]] is None:
            [(side, _)] = self._forks(step[-1])
            step = _descend(side, cells)
        return step[2] if step[0] is None else self._share_out(step, cells)

    def _share_out(self, step: Any, cells: Any) -> Any:
        """Follow every branch of each test whose cell is missing, and add up the votes."""
        if len(self._classes) < 2:
            return None
        ends, waiting, totals = [], [(step, 1.0)], [0.0] * len(self._classes)
        while waiting:
            step, share = waiting.pop()
            column, _, answer, _, position = step if step[0] is None else _descend(step, cells)
            if column is None and answer:
                ends.append((position, share))
                for label, vote in self._votes(position):
                    totals[label] += share * vote
            elif column is None or cells[column] is not None:
                return None
            else:
                for way, part in self._forks(position):
                    waiting.append((way, share * part))
        ranked = sorted(totals)
        is_clear = ranked[-1] - ranked[-2] > self._lead
        return (self._classes[totals.index(ranked[-1])], ends) if is_clear else None


def _descend(step: Any, cells: Any) -> Any:
    """Go down as far as the cells are plain, and return the step at which to stop."""
    while True:
        column, threshold, first, second, _ = step
        if column is None:
            return step
        cell = cells[column]
        if threshold is not None:
            if (type(cell) is not float and type(cell) is not int) or cell != cell:
                return step
            step = first if cell <= threshold else second
        elif type(cell) is not str:
            return step
        elif cell in first:
            step = first[cell]
        elif second and cell in second[0]:
            step = second[1]
        else:
            return step
