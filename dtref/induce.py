# SPDX-License-Identifier: MIT
"""Growing a tree from the top down, and ID3, the plainest way to choose its tests.

    grow(rows):
        if the rows all have one class: this is a leaf
        count    each attribute's values against the classes
        score    each of those tables
        take     the best test; if there is none, this is a leaf
        divide   the rows by the test's answers
        repeat   on each part

This file is the heart. It counts and divides with `rows`, scores with `measures`, and finds
thresholds with `discretize`. `tables` holds what goes in and `trees` what comes out, which
`predict` and `rules` then use.

>>> days = '''Sunny High False No        Sunny High True No       Overcast High False Yes
...           Rainy High False Yes       Rainy Normal False Yes   Rainy Normal True No
...           Overcast Normal True Yes   Sunny High False No      Sunny Normal False Yes
...           Rainy Normal False Yes     Sunny Normal True Yes    Overcast High True Yes
...           Overcast Normal False Yes  Rainy High True No'''.split()
>>> cells = [days[start : start + 4] for start in range(0, len(days), 4)]
>>> print(fit(Table.from_rows(cells, ["Outlook", "Humidity", "Windy", "Play"]), ID3()))
Outlook = Overcast: Yes (4)
Outlook = Rainy
|   Windy = False: Yes (3)
|   Windy = True: No (2)
Outlook = Sunny
|   Humidity = High: No (3)
|   Humidity = Normal: Yes (2)

A row whose tested cell is missing is shared among the branches. So a leaf may read (1.5/0.5):
its weight, and the part of that in other classes.

>>> print(fit(Table.from_rows([[1, "a"], [2, "b"], [None, "b"]], ["x", "class"]), ID3()))
x <= 1: a (1.5/0.5)
x > 1: b (1.5)
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any, ClassVar, cast

from .discretize import Thresholds, best_cut, check_options
from .errors import OptionError, excerpt, whole
from .measures import Criterion, score
from .rows import AnyRows, Crosstab, Offer, Rows, first_best, is_admissible
from .tables import NOMINAL, Table
from .trees import Draft, Test, Tree, Values, labelled

__all__ = ["ID3", "fit", "grow"]


def grow(rows: AnyRows, choose: Callable[[AnyRows], Test | None]) -> Draft:
    """Give each node the test that `choose` picks for its rows. Where it picks none is a leaf.

    The textbook calls itself on each part. Here the parts wait in a list, so that Python's limit
    on recursion does not limit the depth. The order is the same: a node, then all that is below
    its first branch, and so on.
    """
    root = Draft(rows.tally)
    waiting = [(root, rows)]
    while waiting:
        node, rows = waiting.pop()
        node.test = choose(rows)
        if node.test:
            parts = rows.divide(node.test)
            node.children = [Draft(part.tally) for part in parts]
            waiting.extend(reversed(list(zip(node.children, parts))))
    return root


@dataclass(frozen=True)
class ID3:
    """A branch for each nominal value, the best threshold for a number, and no pruning."""

    algorithm: ClassVar[str] = "id3"
    criterion: Criterion = "gain"  # the fall in entropy; or "gain_ratio", "gini"
    thresholds: Thresholds = "observed"  # or "midpoint"
    min_leaf: float = 1  # the weight that two branches of a test must each have
    max_depth: int | None = None  # the most tests on the way to a leaf

    def learn(self, table: Table) -> Tree:
        """Grow a tree from all the rows, and give each node its class."""
        root = grow(Rows.of(table), self.choose)
        nodes = labelled(root, table.classes)
        return Tree(table.attributes, table.target, table.classes, nodes, self)

    def choose(self, rows: Rows) -> Test | None:
        """Return the test for some rows, or None to make them a leaf.

        The best test is taken even if it gains 0: on XOR, no first question tells anything.
        """
        if rows.is_pure() or rows.depth == self.max_depth:
            return None
        best = self.best_offer(map(rows.crosstab, rows.table.attributes))
        return best.test if best else None

    def best_offer(self, crosstabs: Iterable[Crosstab]) -> Offer | None:
        """Let each attribute offer its test, and take the highest score."""
        offers = [offer for offer in map(self.offer, crosstabs) if offer]
        return self.pick(offers, self.criterion)

    def offer(self, crosstab: Crosstab) -> Offer | None:
        """Score an attribute's test. It has none unless two branches weigh `min_leaf` each.

        So no attribute need be struck off for having been used. Below its own test, a nominal
        one has a single value left, and offers nothing. A number may be cut again.
        """
        if crosstab.attribute.type != NOMINAL:
            return best_cut(crosstab, self.criterion, self.thresholds, self.min_leaf, self.pick)
        branches, unknown = crosstab.tallies, crosstab.unknown
        if not is_admissible(map(fsum, branches), self.min_leaf):
            return None
        test = Values(crosstab.attribute)  # even for values that no row here has
        return Offer(test, branches, unknown, score(self.criterion, branches, unknown))

    def pick(self, offers: Sequence[Offer], criterion: str) -> Offer | None:
        """Take the best offer. Of equals, the first attribute wins, and the lowest threshold.

        A subclass may settle ties in another way.
        """
        return first_best(offers, criterion)

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        check_options(self.criterion, self.thresholds, self.min_leaf)
        if self.max_depth is not None:
            whole("max_depth", self.max_depth)


def fit(table: Table, learner: Any) -> Tree:
    """Learn a tree from a table. A learner is `ID3()`, or any other object with `learn`."""
    if isinstance(learner, type) or not hasattr(learner, "learn"):
        raise OptionError(f"a learner is one such as ID3(), not {excerpt(learner)}")
    return cast(Tree, learner.learn(table))
