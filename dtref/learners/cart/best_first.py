# SPDX-License-Identifier: MIT
"""A limit on the leaves: the tree that is left by always splitting the leaf that gains most.

    gain of a leaf = its best test's score * its share of the weight

>>> import dtref
>>> print(dtref.fit(dtref.sample("rents"), dtref.CART(max_leaves=3)))
Area <= 66: 641 (10)
Area > 66
|   District = Centre: 1300 (3)
|   District != Centre: 850 (3)
"""

from __future__ import annotations

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from ...rows import Offer
from ...trees import Draft
from ..grower import Choose
from ..rows import Rows
from .regression import NumberRows

_DECIMALS = 10  # gains that agree to so many are equal, and the older leaf goes first


def best_first(rows: Rows, worth_making: Callable[[Rows], Offer | None], leaves: int) -> Choose:
    """Settle which tests are made, and return a `choose` that gives them in the order of `grow`."""
    whole = rows.total * ((rows.variance or 1.0) if isinstance(rows, NumberRows) else 1.0)
    waiting: list[tuple[float, int, Draft, Rows, Offer]] = []
    ages = count()

    def leaf(part: Rows) -> Draft:
        node = Draft(part.tally)
        if best := worth_making(part):
            gain = round(best.score * part.total / whole, _DECIMALS)
            heappush(waiting, (-gain, next(ages), node, part, best))
        return node

    root = leaf(rows)
    while waiting and leaves > 1:
        _, _, node, part, best = heappop(waiting)
        node.test, node.children = best.test, list(map(leaf, part.divide(best.test)))
        leaves -= 1
    tests = (node.test for node in root.preorder())
    return lambda _: next(tests)
