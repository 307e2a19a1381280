# SPDX-License-Identifier: MIT
"""AdaBoost for any number of classes, K (SAMME: Zhu, Zou, Rosset and Hastie 2009).

    in each round:
        grow a small tree on the working weights
        error = the share of those weights that it gets wrong
        vote  = rate * (ln((1 - error) / error) + ln(K - 1))
        multiply the weights of the rows that it got right by exp(-vote), and rescale them all

A class scores its share of the votes, times K / (K - 1) ** 2. The probabilities are the softmax of
the scores. They rank rows well, but are timid: of two classes, neither gets over 0.881.

>>> import dtref
>>> table = dtref.Table.from_rows(list(zip(range(1, 9), "00011011")), ["x", "class"])
>>> model = dtref.fit(table, AdaBoost(rounds=3))
>>> [(round(member.error, 3), round(member.vote, 3)) for member in model.members]
[(0.125, 1.946), (0.143, 1.792), (0.208, 1.335)]
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import exp, fsum, log
from typing import Any, ClassVar, Literal

from ..accelerated.answers import answers_by_row
from ..data.table import Table
from ..errors import OptionError
from ..learners.grower import Grower
from ..measures import TOLERANCE
from ..model.ensemble import Ensemble, Member
from ..model.learner import Missing
from ..predict import answer
from .base import CartEnsemble, weighed, within_limits

_LEAST_SHARE = 2**-52  # of the weight: no row may vanish


@dataclass(frozen=True, repr=False)
class AdaBoost(CartEnsemble):
    """For classes only."""

    algorithm: ClassVar[str] = "adaboost"
    rounds: int = 50
    rate: float = 1.0
    max_depth: int | None = 1
    min_leaf: float = 0  # since it sees the working weights, which become very small
    criterion: Literal["gini", "gain"] = "gini"
    missing: Missing = "side"  # or "fractional", or "drop"

    def build(self, table: Table, empty: Ensemble, grower: Grower, executor: Any) -> Ensemble:
        if not table.classes:
            raise OptionError("AdaBoost needs classes; for a number, use boosting or a forest")
        table = self.cart.usable(weighed(table))
        classes, reasons = len(set(table.labels)), [""]
        members = within_limits(self._rounds(table, classes, grower, reasons), self.rounds)
        votes = fsum(member.vote for member in members)
        divisor = votes * max(classes - 1, 1) ** 2 / classes
        return replace(empty, members=members, divisor=divisor, stopped=reasons[-1])

    def shortened(self, members: int) -> AdaBoost:
        return replace(self, rounds=min(members, self.rounds))

    def _rounds(
        self, table: Table, classes: int, grower: Grower, reasons: list[str]
    ) -> Iterator[Member]:
        rows, actual = range(len(table)), table.targets()
        weights, total = table.weights, fsum(table.weights)
        for done in range(self.rounds):
            weights = tuple(max(weight, _LEAST_SHARE * total) for weight in weights)
            tree = self.cart.learn(replace(table, weights=weights), grower.aside(done))
            named = answers_by_row(answer, tree, table, rows)
            wrong = [named[row] != actual[row] for row in rows]
            error = fsum(w for w, is_wrong in zip(weights, wrong) if is_wrong) / fsum(weights)
            if error == 0 or error >= 1 - 1 / classes - TOLERANCE:
                why = "was no better than chance" if error else "made no error"
                reasons.append(f"round {done + 1} {why}")
                if error == 0 or done == 0:
                    yield Member(tree, 1.0, error)
                return
            vote = self.rate * (log((1 - error) / error) + log(classes - 1))
            yield Member(tree, vote, error)
            shrunk = [w if is_wrong else w * exp(-vote) for w, is_wrong in zip(weights, wrong)]
            scale = total / fsum(shrunk)
            weights = tuple(weight * scale for weight in shrunk)
