"""The quick way down a tree, for a dict of plain numbers and known values.

It gives up on anything else, and `predict` then takes the full walk. A law holds the two equal.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ._attribute import NUMERIC, Label
from ._tests import Test, ThresholdTest, ValueTest


class Shortcut:
    """A tree as tuples of (column, threshold or None, first way, second way)."""

    def __init__(
        self, nodes: Sequence[tuple[Test | None, Sequence[int]]], verdicts: Sequence[Label | None]
    ) -> None:
        self._names = {test.attribute.name for test, _ in nodes if test}
        self._steps: list[tuple[Any, Any, Any, Any]] = []
        for (test, children), verdict in zip(nodes, verdicts):
            step: tuple[Any, Any, Any, Any]
            if isinstance(test, ThresholdTest) and test.attribute.type == NUMERIC:
                step = (test.attribute.name, test.threshold, children[0], children[1])
            elif isinstance(test, ValueTest):
                step = (test.attribute.name, None, dict(zip(test.attribute.values, children)), None)
            elif test is None or isinstance(test, ThresholdTest):
                step = (None, None, verdict, None)  # a leaf; or a date, which has no verdict
            else:
                otherwise = (test.attribute._positions, children[1])
                step = (test.attribute.name, None, dict.fromkeys(test.subset, children[0]), otherwise)
            self._steps.append(step)

    def classify(self, row: Any) -> Any:
        """Return the row's class, or None if it needs the full walk."""
        if type(row) is not dict or not row.keys() >= self._names:
            return None
        steps = self._steps
        name, threshold, first, second = steps[0]
        while name is not None:
            cell = row[name]
            if threshold is not None:
                if type(cell) is not float and type(cell) is not int:
                    return None
                if cell <= threshold:
                    name, threshold, first, second = steps[first]
                elif cell > threshold:
                    name, threshold, first, second = steps[second]
                else:
                    return None
            elif type(cell) is not str:
                return None
            elif cell in first:
                name, threshold, first, second = steps[first[cell]]
            elif second and cell in second[0]:
                name, threshold, first, second = steps[second[1]]
            else:
                return None
        return first
