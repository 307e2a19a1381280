# SPDX-License-Identifier: MIT
"""Judging CART's pruning by its definition, and not by weakest links.

    price(tree) = the sum over its leaves of (share of the weight * impurity + alpha)

The pruned tree has the lowest price of all that can be cut from the whole one. So each test that
it keeps must pay, and below each of its leaves there must be a way to grow on that does not.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf

from ...base.recursion import Recursion, solve
from .choices import Choices
from .places import Place

_PRICE_NOISE = 2e-12  # for each leaf that a subtree could have; for a number, times its variance
_SPARE_NODES = 2000  # with ten more for each row: how far ties are followed below one leaf


class TooManyTies(Exception):
    """There are too many ways to grow on below a leaf."""


class Prices:
    """Prices the nodes of one tree."""

    def __init__(self, choices: Choices) -> None:
        self._choices, self._alpha = choices, choices.dialect.alpha
        self._known: dict[object, float] = {}
        self._most_nodes, self._noise = 0.0, _PRICE_NOISE
        if choices.dialect.criterion == "variance":
            self._noise *= choices.target.impurity(choices.count(choices.root), "variance")

    def as_leaf(self, place: Place) -> float:
        impurity = self._choices.target.impurity(place.counts, self._choices.dialect.criterion)
        return self._choices.share(place) * impurity + self._alpha

    def overpriced(self, places: Sequence[Place]) -> Iterator[tuple[Place, float]]:
        """Yield each test that does not pay, with its subtree's price. Parents must come first."""
        prices = {}
        for place in reversed(places):
            prices[place.claim] = as_leaf = self.as_leaf(place)
            if place.claim.children:
                as_tree = sum(prices[child] for child in place.claim.children)
                prices[place.claim] = min(as_leaf, as_tree)
                if as_tree > as_leaf + self._margin(place):
                    yield place, as_tree

    def bargain(self, place: Place) -> float | None:
        """Return the price of a leaf's subtree, if that is lower however its ties are broken."""
        self._most_nodes = _SPARE_NODES + 10 * len(place.rows)
        for breadth in (1, None):  # one way of breaking ties nearly always settles it
            self._known = {}
            price = solve(self._dearest(place, breadth))
            if price == self.as_leaf(place):
                return None
        return price

    def pays(self, place: Place) -> bool:
        """Tell whether growing on from a leaf lowers its price, if ties go to the first."""
        if self._most_nodes < inf:  # from now on one subtree's prices serve the next
            self._most_nodes, self._known = inf, {}
        return solve(self._dearest(place, 1)) < self.as_leaf(place)

    def _dearest(self, place: Place, breadth: int | None) -> Recursion[float]:
        """Return the highest price that some rows can have, once grown and pruned."""
        choices, as_leaf = self._choices, self.as_leaf(place)
        floor = as_leaf - self._margin(place)
        if 2 * self._alpha >= floor or choices.needs_no_test(place):
            return as_leaf
        key = (
            tuple((id(row), weight) for row, weight in place.rows),
            choices.learner.max_depth and len(place.steps),
            "no-reuse" in choices.dialect.names and place.used(),
        )
        if key in self._known:
            return self._known[key]
        if len(self._known) > self._most_nodes:
            raise TooManyTies
        options, highest = choices.options(place), 0.0
        if all(any(not d or choices.may_forgo(place, d) for _, d in x) for x in options.values()):
            highest = as_leaf
        tests = (
            pair for pair in choices.winners(options) if not choices.must_forgo(place, pair[1])
        )
        for column, division in islice(tests, breadth):
            if highest >= floor:
                break
            children = choices.below(place, choices.claim(column, division))
            prices = yield [self._dearest(child, breadth) for child in children]
            highest = max(highest, sum(prices))
        self._known[key] = as_leaf if highest >= floor else highest
        return self._known[key]

    def _margin(self, place: Place) -> float:
        rounding = self._choices.rounding(place.rows) * self._choices.share(place)
        return (self._noise + rounding) * (len(place.rows) + 1)
