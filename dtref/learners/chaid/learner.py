# SPDX-License-Identifier: MIT
"""CHAID (Kass 1980): merge the categories that do not differ, and split where the rest do.

    for each attribute:
        while over two groups are left, and the most alike pair has p > alpha_merge: merge it
        adjusted p = the p of all the groups * the number of ways to have made so many
    take the attribute with the least adjusted p, if that is at most alpha_split

Each p is that of `measures.chi_square`. A number's categories are bins, and missing is one more.
If the categories have an order, only neighbours merge, and missing then finds its own place.

>>> import dtref
>>> print(dtref.fit(dtref.sample("weather"), CHAID()))  # 14 rows make nothing significant
Yes (14/5)
>>> print(dtref.fit(dtref.sample("weather"), CHAID(alpha_split=0.1, max_depth=1)))
Humidity = High: No (7/3)
Humidity = Normal: Yes (7/1)
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from math import ceil, fsum, log
from operator import mul
from typing import ClassVar, Literal

from ...base.options import switch
from ...data.table import Table
from ...errors import OptionError, amount, whole
from ...rows import Offer
from ...tables import NOMINAL, Attribute
from ...trees import Draft
from ..base import PLAINLY, TreeLearner
from ..grower import Grower
from ..ordinal import check_ordinal, ordinal_names
from ..rows import Rows
from .merging import Merger
from .significance import is_above

_ROUNDING = 1e-8  # of a bin


@dataclass(frozen=True, repr=False)
class CHAID(TreeLearner):
    """Many-way tests, made only where they are significant. There is no pruning."""

    algorithm: ClassVar[str] = "chaid"
    title: ClassVar[str] = "CHAID"
    resists_many_values: ClassVar[bool] = True
    missing_rules: ClassVar[tuple[str, ...]] = ("category", "drop")
    alpha_merge: float = 0.05  # 1 merges nothing
    alpha_split: float = 0.05
    bonferroni: bool = True
    bins: int = 10
    ordinal: Sequence[str] = ()  # nominal attributes whose values' order has a meaning
    min_split: float = 2
    min_leaf: float = 1
    max_depth: int | None = None
    missing: Literal["category", "drop"] = "category"

    def start(self, table: Table, grower: Grower = PLAINLY) -> Rows:
        """Return the rows at the root, with each number raised to the upper edge of its bin."""
        check_ordinal(table, self.ordinal)
        rows = super().start(table, grower)
        table = rows.table
        # A cost is no evidence, so the rows weigh what they do without one until `cut_back`.
        rows = rows.part({row: table.weights[row] for row in rows.weights})
        for attribute in [each for each in table.attributes if each.type != NOMINAL]:
            if edges := bin_edges(rows, attribute, self.bins):
                table = table.recoded(attribute, partial(bisect_left, edges[:-1]), edges)
        return Rows(table, rows.weights)

    def cut_back(self, root: Draft, rows: Rows, grower: Grower) -> None:
        """Prune nothing, but let the classes' costs bear on what each node answers."""
        for node in root.preorder() if rows.table.costs else ():
            node.weights = list(map(mul, node.weights, rows.table.costs))

    def best(self, rows: Rows, attributes: Sequence[Attribute]) -> Offer | None:
        """Take the most significant attribute, and then merge away its groups that are light."""
        best = most_significant([self.merged(rows, attribute) for attribute in attributes])
        if best and self.is_significant(best) and best.absorb_light_groups(self.min_leaf):
            return Offer(best.test(), list(best.tallies.values()), 0, best.judged().chi_square)
        return None

    def merged(self, rows: Rows, attribute: Attribute) -> Merger:
        is_ordered = attribute.type != NOMINAL or attribute.name in self.ordinal
        merger = Merger(rows, attribute, is_ordered, self.bonferroni)
        merger.merge_alike(self.alpha_merge)
        merger.place_missing()
        return merger

    def is_significant(self, merger: Merger) -> bool:
        return not is_above(merger.judged().log_adjusted_p, log(self.alpha_split))

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        super().__post_init__()
        for name in ("alpha_merge", "alpha_split"):
            self.set_checked(name, amount(name, getattr(self, name)))
            if not 0 < getattr(self, name) <= 1:
                raise OptionError(f"{name} must be above 0 and at most 1")
        self.set_checked("bonferroni", switch("bonferroni", self.bonferroni))
        self.set_checked("bins", min(whole("bins", self.bins, 2), 10**15))
        self.set_checked("ordinal", ordinal_names(self.ordinal))


def bin_edges(rows: Rows, attribute: Attribute, bins: int) -> list[float]:
    """Return each bin's largest value. A value's bin is ceil(bins * the share at or below it).

    But few values have a bin each, and so has a value that could fill a bin alone.

    >>> table = Table.from_rows([[x, "a"] for x in (0, 0, 0, 0, 0, 0, 1, 2, 3)], ["x", "class"])
    >>> [bin_edges(Rows.at_root(table), table.attributes[0], bins) for bins in (2, 4)]
    [[0.0, 3.0], [0.0, 1.0, 2.0, 3.0]]
    """
    crosstab = rows.crosstab(attribute)
    values, weights = [value for (value,) in crosstab.groups], list(map(fsum, crosstab.tallies))
    if len(values) <= bins:
        return values
    below = list(accumulate(weights))
    edges: dict[tuple[int, float | None], float] = {}
    for value, weight, so_far in zip(values, weights, below):
        number = max(1, ceil(bins * so_far / below[-1] - _ROUNDING))
        fills_a_bin = bins * weight / below[-1] >= 1 - _ROUNDING
        edges[number, value if fills_a_bin else None] = value
    return sorted(edges.values())


def most_significant(mergers: Iterable[Merger]) -> Merger | None:
    """Return the least adjusted p; of equals, the least p; and of those, the first."""
    tests = {each: each.judged() for each in mergers if len(each.tallies) > 1}
    for key in ("log_adjusted_p", "log_p"):
        least = min((getattr(test, key) for test in tests.values()), default=0.0)
        tests = {m: test for m, test in tests.items() if not is_above(getattr(test, key), least)}
    return next(iter(tests), None)
