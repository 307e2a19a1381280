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
from itertools import count
from math import fsum, log
from operator import mul
from typing import Any, ClassVar

from ..data.table import REGRESSION, Table
from ..discretize import plus
from ..errors import DataError
from ..learners.grower import Grower
from ..learners.rows import Rows
from ..measures import Counts
from ..model.ensemble import Ensemble, Member, step_name
from ..model.learner import Missing
from ..model.tree import Tree
from ..rows import Weights
from ..trees import Test
from .base import CartEnsemble, checked_members, checked_rate, weighed, within_limits
from .losses import Standing

_Leaves = dict[int, Weights]  # the rows of each leaf, by its position in the tree
_LARGEST_RESIDUAL = 1e150  # whose square is still a number
_FLATTEST = 1e-150  # with less curvature than this for each unit of weight, the step is 0


@dataclass(frozen=True, repr=False)
class Boosting(CartEnsemble):
    """For a number, by squared error; or for classes, by log loss."""

    algorithm: ClassVar[str] = "boosting"
    title: ClassVar[str] = "Gradient boosting"
    has_softmax: ClassVar[bool] = True
    adds_steps: ClassVar[bool] = True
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

    def work(self, table: Table) -> float:
        trees_in_a_round = len(table.classes) if len(table.classes) > 2 else 1
        return table.total_weight * self.rounds * trees_in_a_round

    def __post_init__(self) -> None:
        """Refuse options that are out of range."""
        super().__post_init__()
        self.set_checked("rounds", checked_members("rounds", self.rounds))
        self.set_checked("rate", checked_rate(self.rate))

    def _rounds(
        self, table: Table, model: Ensemble, moved: Sequence[int], grower: Grower
    ) -> Iterator[Member]:
        standing = Standing.at(table, model, [[start] * len(table) for start in model.start])
        if not model.classes and not max(map(abs, standing.residuals[0])) < _LARGEST_RESIDUAL:
            raise DataError("the residuals overflow; scale the target down")
        factor = (len(moved) - 1) / len(moved) if len(moved) > 2 else 1.0
        for done in range(self.rounds if moved else 0):
            trees, steps = {}, {}
            for number, output in enumerate(moved, done * len(moved)):
                own, name = tuple(standing.residuals[output]), step_name(model, output)
                part = replace(table, target=name, classes=(), labels=own, task=REGRESSION)
                tree, leaves = self._tree(part, grower.aside(number))
                if model.classes:
                    tree = _with_newton_steps(tree, leaves, own, factor)
                trees[output], steps[output] = tree, _steps(tree, leaves, table.weights)
            vote = float(self.rate)
            while (after := standing.moved(steps, vote)).is_worse_than(standing):
                vote /= 2
            standing = after
            yield from (Member(tree, vote, output=output) for output, tree in trees.items())

    def _tree(self, residuals: Table, grower: Grower) -> tuple[Tree, _Leaves]:
        """Grow a regression tree, and note the rows of each leaf."""
        leaves, positions = {}, count()  # nodes are grown in the tree's own order

        def choose(rows: Rows) -> Test | None:
            test, position = self.cart.choose(rows), next(positions)
            if test is None:
                leaves[position] = rows.weights
            return test

        return self.cart.learn(residuals, grower, choose), leaves


def _with_newton_steps(
    tree: Tree, leaves: _Leaves, residuals: Sequence[float], factor: float
) -> Tree:
    """Replace each node's mean by sum(weight * residual) / sum(weight * p * (1 - p)).

    A residual's size is p or 1 - p. An inner node's sums are those of its children.
    """
    nodes, sums = list(tree.nodes), dict[int, Counts]()
    for position, node in reversed(list(enumerate(nodes))):
        if node.children:
            sums[position] = plus(*(sums[child] for child in node.children))
        else:
            own = [residuals[row] for row in leaves[position]]
            pulls = list(map(mul, leaves[position].values(), own))
            bends = [abs(pull) * (1 - abs(residual)) for pull, residual in zip(pulls, own)]
            sums[position] = fsum(pulls), fsum(bends)
        pull, curvature = sums[position]
        is_flat = curvature < _FLATTEST * node.weights[0] or not curvature
        nodes[position] = replace(node, label=0.0 if is_flat else factor * (pull / curvature))
    return replace(tree, nodes=tuple(nodes))


def _steps(tree: Tree, leaves: _Leaves, weights: Sequence[float]) -> list[float]:
    """Return each row's step: that of its leaf, or if it was shared out a blend of several."""
    steps = [0.0] * len(weights)
    for position, rows in leaves.items():
        step = float(tree.nodes[position].label)
        for row, weight in rows.items():
            steps[row] += weight / weights[row] * step
    return steps
