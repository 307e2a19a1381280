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
from .base import CartEnsemble, checked_members, checked_rate, weighed, within_limits

_LEAST_SHARE = 2**-52  # of the weight: no row may vanish


@dataclass(frozen=True, repr=False)
class AdaBoost(CartEnsemble):
    """For classes only."""

    algorithm: ClassVar[str] = "adaboost"
    title: ClassVar[str] = "AdaBoost"
    names_classes: ClassVar[bool] = True
    has_softmax: ClassVar[bool] = True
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
        classes = len(set(table.labels))
        members = within_limits(self._rounds(table, classes, grower), self.rounds)
        error, stopped = members[-1].error or 0.0, ""
        if reason := _why_stop(error, classes):
            stopped = f"round {len(members)} {reason}"
            if error and len(members) > 1:  # a useless tree is kept only if it is the first
                members = members[:-1]
        votes = fsum(member.vote for member in members)
        divisor = votes * max(classes - 1, 1) ** 2 / classes
        return replace(empty, members=members, divisor=divisor, stopped=stopped)

    def shortened(self, members: int) -> AdaBoost:
        return replace(self, rounds=min(members, self.rounds))

    def work(self, table: Table) -> float:
        return table.total_weight * self.rounds

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        super().__post_init__()
        self.set_checked("rounds", checked_members("rounds", self.rounds))
        self.set_checked("rate", checked_rate(self.rate))

    def _rounds(self, table: Table, classes: int, grower: Grower) -> Iterator[Member]:
        rows, actual = range(len(table)), table.targets()
        weights, total = table.weights, fsum(table.weights)
        for done in range(self.rounds):
            weights = tuple(max(weight, _LEAST_SHARE * total) for weight in weights)
            tree = self.cart.learn(replace(table, weights=weights), grower.aside(done))
            named = answers_by_row(answer, tree, table, rows)
            wrong = [named[row] != actual[row] for row in rows]
            error = fsum(w for w, is_wrong in zip(weights, wrong) if is_wrong) / fsum(weights)
            if _why_stop(error, classes):
                yield Member(tree, 1.0, error)
                return
            vote = self.rate * (log((1 - error) / error) + log(classes - 1))
            yield Member(tree, vote, error)
            shrunk = [w if is_wrong else w * exp(-vote) for w, is_wrong in zip(weights, wrong)]
            scale = total / fsum(shrunk)
            weights = tuple(weight * scale for weight in shrunk)


def _why_stop(error: float, classes: int) -> str:
    """Say why a round with this error is the last; nothing if it need not be."""
    if error == 0:
        return "made no error"
    return "was no better than chance" if error >= 1 - 1 / classes - TOLERANCE else ""
