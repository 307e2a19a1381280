# SPDX-License-Identifier: MIT
"""Gradient boosting (Friedman 2001): each tree is grown on what those before it still get wrong.

    score = the mean, or for each class the logarithm of its share
    in each round:
        residual = the number - its score; for each class, (1 if it is the row's) - its probability
        grow a regression tree on the residuals, and give each node its step
        vote = rate, halved for as long as the round would raise the training loss
        score += vote * the step that the tree gives the row

For a number the step is the mean residual. For classes it is Newton's, on the log loss:

    step = sum(residual) / sum(p * (1 - p)), and with K > 2 classes times (K - 1) / K

Two classes need only one tree in a round: the first class's score stays at 0.

>>> import dtref
>>> table = dtref.Table.from_rows(list(zip(range(1, 9), "00011011")), ["x", "class"])
>>> model = dtref.fit(table, Boosting(rounds=2, rate=0.5, max_depth=1))
>>> print(model.members[0].tree)
x <= 3.5: -2 (3)
x > 3.5 or missing: 1.2 (5)
>>> round(dtref.probabilities(model, {"x": 8})["1"], 3)
0.798
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import fsum, log
from operator import mul
from typing import Any, ClassVar

from ..accelerated.answers import answer_of, answers_by_row
from ..data.table import REGRESSION, Table
from ..errors import DataError
from ..learners.grower import Grower
from ..learners.rows import Rows
from ..model.ensemble import Ensemble, Member, step_name
from ..model.learner import Missing
from ..model.tree import Tree
from ..trees import Test
from .base import CartEnsemble, weighed, within_limits
from .losses import Standing

_LARGEST_RESIDUAL = 1e150  # whose square is still a number
_FLATTEST = 1e-150  # with less curvature than this for each unit of weight, the step is 0


@dataclass(frozen=True, repr=False)
class Boosting(CartEnsemble):
    """For a number, by squared error; or for classes, by log loss."""

    algorithm: ClassVar[str] = "boosting"
    rounds: int = 100
    rate: float = 0.1
    max_depth: int | None = 3
    min_leaf: float = 1
    missing: Missing = "side"  # or "fractional", or "drop"

    def build(self, table: Table, empty: Ensemble, grower: Grower, executor: Any) -> Ensemble:
        tally = empty.root.weights
        present = [label for label, weight in enumerate(tally) if weight]
        moved = present[1:] if table.classes and len(present) <= 2 else present
        base = log(tally[present[0]] if len(present) == 2 else fsum(tally))
        start = [log(weight) - base if weight else 0.0 for weight in tally]
        model = replace(empty, start=tuple(start if table.classes else [float(empty.root.label)]))
        members = self._rounds(self.cart.usable(weighed(table)), model, moved, grower)
        return replace(model, members=within_limits(members, self.rounds * len(moved)))

    def shortened(self, members: int) -> Boosting:
        return replace(self, rounds=min(members, self.rounds))

    def _rounds(
        self, table: Table, model: Ensemble, moved: Sequence[int], grower: Grower
    ) -> Iterator[Member]:
        standing = Standing.at(table, model, [[start] * len(table) for start in model.start])
        if not model.classes and not max(map(abs, standing.residuals[0])) < _LARGEST_RESIDUAL:
            raise DataError("the residuals overflow; scale the target down")
        factor = (len(moved) - 1) / len(moved) if len(moved) > 2 else 1.0
        for done in range(self.rounds if moved else 0):
            trees = {}
            for number, output in enumerate(moved, done * len(moved)):
                own, name = tuple(standing.residuals[output]), step_name(model, output)
                part = replace(table, target=name, classes=(), labels=own, task=REGRESSION)
                trees[output] = self._tree(part, grower.aside(number), model, factor)
            steps = {output: _steps(tree, table) for output, tree in trees.items()}
            vote = float(self.rate)
            while (after := standing.moved(steps, vote)).is_worse_than(standing):
                vote /= 2
            standing = after
            yield from (Member(tree, vote, output=output) for output, tree in trees.items())

    def _tree(self, residuals: Table, grower: Grower, model: Ensemble, factor: float) -> Tree:
        """Grow a regression tree. For classes, replace each node's mean by its Newton step."""
        if not model.classes:
            return self.cart.learn(residuals, grower)
        steps = []

        def choose(rows: Rows) -> Test | None:
            steps.append(factor * _newton_step(rows))  # nodes are grown in the tree's own order
            return self.cart.choose(rows)

        tree = self.cart.learn(residuals, grower, choose)
        nodes = [replace(node, label=step) for node, step in zip(tree.nodes, steps)]
        return replace(tree, nodes=tuple(nodes))


def _steps(tree: Tree, table: Table) -> list[float]:
    """Return the step that a tree gives each row."""
    rows = range(len(table))
    answers = answers_by_row(answer_of, tree, table, rows)
    return [float(answers[row]) for row in rows]


def _newton_step(rows: Rows) -> float:
    """Return sum(weight * residual) / sum(weight * p * (1 - p)), where |residual| is p or 1 - p."""
    targets = rows.table.labels
    residuals = [targets[row] for row in rows.weights]
    pulls = list(map(mul, rows.weights.values(), residuals))
    curvature = fsum([abs(pull) * (1 - abs(each)) for pull, each in zip(pulls, residuals)])
    if curvature < _FLATTEST * rows.total or not curvature:
        return 0.0
    return fsum(pulls) / curvature
