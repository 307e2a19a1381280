# SPDX-License-Identifier: MIT
"""Where a two-way test sends the nominal values that no row at its node has: with the most rows.

Here no row in the north is premium, and such a row would join the 3 that stay:

>>> import dtref
>>> cells = [["north", "basic", "stay"]] * 3 + [["north", "trial", "leave"]]
>>> cells += [["south", plan, "leave"] for plan in ("basic", "premium", "trial")] * 2
>>> print(dtref.fit(dtref.Table.from_rows(cells, ["region", "plan", "class"]), dtref.CART()))
region = north
|   plan != trial: stay (3)
|   plan = trial: leave (1)
region = south: leave (6)
"""

from __future__ import annotations

from dataclasses import replace

from ...model.groups import Groups, SidedGroups
from ..rows import Rows

MOST_LISTED = 100  # absent values in one subset


def absent_values_first(test: Groups, rows: Rows) -> Groups:
    """Change a test, whose first child is the heavier, so that this child takes absent values.

    Values outside the subset go second. So the absent ones join the subset; or, lest every node
    should list thousands, the children change places.
    """
    attribute = test.attribute
    present = set(map(rows.table.cells_of[attribute.name].__getitem__, rows.weights)) - {None}
    lighter = present.difference(test.groups[0])
    if len(attribute.values) - len(present) <= MOST_LISTED or not lighter:
        heavier = tuple(value for value in attribute.values if value not in lighter)
        return replace(test, groups=(heavier,))
    test = replace(test, groups=(tuple(sorted(lighter, key=attribute.positions.__getitem__)),))
    return replace(test, missing=int(not test.missing)) if isinstance(test, SidedGroups) else test
