# SPDX-License-Identifier: MIT
"""Random forests (Breiman 2001): the mean of many trees, each made different by chance.

    for each tree:
        pick n of the n rows, with replacement and in proportion to their weights: its bag
        grow CART on the bag, but let each node choose among a few attributes, drawn anew

Each tree, and each node, has a random stream of its own. So trees can be grown in any order, and
one seed gives one forest, on any Python and in any other language.

>>> import dtref
>>> print(dtref.fit(dtref.sample("tennis"), Forest()))
Random forest for Decision: 100 trees, 874 nodes, depth 6
Out of bag: accuracy 0.429 on 14 rows
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from math import fsum, isqrt
from typing import Any, ClassVar, Literal

from ..accelerated.fitting import quick_grower
from ..base.random_stream import checked_seed, drawn_in_turn, split_mix
from ..base.workers import in_order
from ..data.table import Table
from ..errors import OptionError, whole
from ..learners.grower import Grower
from ..learners.rows import Rows
from ..model.ensemble import Ensemble, Member
from ..model.learner import Missing
from ..model.tree import Tree
from ..rows import Offer
from ..tables import Attribute
from ..trees import Test
from .bags import Urn
from .base import CartEnsemble, checked_members, within_limits
from .out_of_bag import ByCopy, OutOfBagScore, answers_outside


@dataclass(frozen=True, repr=False)
class Forest(CartEnsemble):
    """For classes or a number. Its answer is the mean of its trees' probabilities or numbers."""

    algorithm: ClassVar[str] = "forest"
    title: ClassVar[str] = "Random forest"
    trees: int = 100
    features: int | None = None  # to draw of p attributes: sqrt(p), or for a number p / 3
    seed: int = 0
    min_leaf: float = 1
    max_depth: int | None = None
    criterion: Literal["gini", "gain"] = "gini"
    missing: Missing = "side"  # or "fractional", or "drop"

    def build(self, table: Table, empty: Ensemble, grower: Grower, executor: Any) -> Ensemble:
        if (self.features or 0) > len(table.attributes):
            raise OptionError(f"features is over the {len(table.attributes)} attributes there are")
        urn, observer = Urn.of(table), grower.observer
        score = OutOfBagScore(urn)
        jobs = [
            (seed, quick_grower() if executor else grower.aside(number))
            for number, seed in enumerate(islice(split_mix(self.seed), self.trees))
        ]
        everything = self.cart.start(replace(table, costs=())) if executor and observer else None

        def members() -> Iterator[Member]:
            for tree, answers in in_order(executor, self.grow_one, urn, jobs):
                score.add(answers)
                if observer and everything:
                    observer.grew(everything, None)  # as it could not follow that tree's leaves
                yield Member(tree)

        found = within_limits(members(), self.trees)
        return replace(empty, members=found, divisor=float(self.trees), out_of_bag=score.result())

    def grow_one(self, urn: Urn, seed: int, grower: Grower) -> tuple[Tree, ByCopy]:
        """Return a tree, and its answers for the rows that are not in its bag."""
        stream = split_mix(seed)
        keys = [next(stream)]  # of the nodes that wait to be grown, the next one last
        bag, left_out = urn.bag(stream)

        def choose(rows: Rows) -> Test | None:
            key = keys.pop()
            if self.cart.why_no_search(rows):
                return None
            _, best = self.draw(rows, key)
            if best is None:
                return None
            keys.extend(reversed(_keys_below(key)))
            return best.test

        if type(self) is not Forest:  # a subclass may choose otherwise than the accelerators expect
            grower = Grower(grower.observer)
        tree = self.cart.learn(bag, grower, choose)
        return tree, answers_outside(tree, urn, left_out)

    def draw(self, rows: Rows, key: int) -> tuple[list[Attribute], Offer | None]:
        """Let CART choose among some attributes. While none of them has a test, draw one more."""
        attributes, first = rows.table.attributes, self.to_draw(rows.table)
        order = drawn_in_turn(range(len(attributes)), islice(split_mix(key), 2, None))
        drawn: list[Attribute] = []
        for places in chain([sorted(islice(order, first))], ([place] for place in order)):
            new = [attributes[place] for place in places]
            drawn += new
            if best := self.cart.best(rows, new):
                return drawn, best
        return drawn, None

    def attributes_at(
        self, member: int, branches: Iterable[int], rows: Rows
    ) -> Sequence[Attribute]:
        """Return those that were drawn for the node."""
        if self.cart.why_no_search(rows):
            return ()
        key = next(split_mix(next(islice(split_mix(self.seed), member, None))))
        for branch in branches:
            key = _keys_below(key)[branch]
        drawn, _ = self.draw(rows, key)
        return drawn

    def shortened(self, members: int) -> Forest:
        return replace(self, trees=min(members, self.trees))

    @property
    def draws(self) -> bool:
        return True

    @property
    def averaged(self) -> int:
        return self.trees

    def work(self, table: Table) -> float:
        return fsum(table.weights) * self.trees  # costs add no picks

    def to_draw(self, table: Table) -> int:
        attributes = len(table.attributes)
        return self.features or max(isqrt(attributes) if table.classes else attributes // 3, 1)

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        super().__post_init__()
        self.set_checked("trees", checked_members("trees", self.trees))
        self.set_checked("seed", checked_seed(self.seed))
        if self.features is not None:
            self.set_checked("features", whole("features", self.features, 1))


def _keys_below(key: int) -> list[int]:
    """Return the keys of a node's two children: the first outputs of its own stream."""
    return list(islice(split_mix(key), 2))
