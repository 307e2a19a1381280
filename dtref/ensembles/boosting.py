# SPDX-License-Identifier: MIT
"""Gradient boosting (Friedman 2001): each tree is grown on what those before it still get wrong.

    score = the mean, or for each class the logarithm of its share
    in each round:
        residual = the number - its score; for each class, (1 if it is the row's) - its probability
        grow a regression tree on the residuals, and give each node its step
        score += rate * the step that the tree gives the row

For a number the step is the mean residual. For classes it is Newton's, on the log loss:

    step = sum(residual) / sum(p * (1 - p)), and with K > 2 classes times (K - 1) / K

Two classes need only one tree in a round: the first class's score stays at 0.

>>> import dtref
>>> table = dtref.Table.from_rows(list(zip(range(1, 9), "00011011")), ["x", "class"])
>>> model = dtref.fit(table, Boosting(rounds=2, rate=0.5, max_depth=1))
>>> print(model.members[0].tree)
x <= 3.5: -2 (3)
x > 3.5: 1.2 (5)
>>> round(dtref.probabilities(model, {"x": 8})["1"], 3)
0.798
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import fsum, log
from operator import mul
from typing import Any, ClassVar

from ..core.learner import Missing
from ..core.questions import Test
from ..core.record import Recorder
from ..core.rows import Rows
from ..core.table import REGRESSION, Table
from ..core.ties import Counts
from ..core.tree import Tree
from ..errors import DataError
from ..induce import fit_tree
from ..predict import estimate
from .asking import answers
from .base import EnsembleLearner, within_limits
from .model import Ensemble, Member, softmax, step_name

_FLATTEST = 1e-150  # with less curvature than this for each unit of weight, the step is 0


@dataclass(frozen=True, repr=False)
class Boosting(EnsembleLearner):
    """For a number, by squared error; or for classes, by log loss."""

    algorithm: ClassVar[str] = "boosting"
    rounds: int = 100
    rate: float = 0.1
    max_depth: int | None = 3
    min_leaf: float = 1
    missing: Missing = "fractional"  # or "drop"

    def build(self, table: Table, empty: Ensemble, recorder: Recorder, executor: Any) -> Ensemble:
        tally = empty.root.weights
        present = [label for label, weight in enumerate(tally) if weight]
        moved = present[1:] if table.classes and len(present) <= 2 else present
        base = log(tally[present[0]] if len(present) == 2 else fsum(tally))
        start = [log(weight) - base if weight else 0.0 for weight in tally]
        model = replace(empty, start=tuple(start if table.classes else [float(empty.root.label)]))
        members = self._rounds(table, model, moved, recorder)
        return replace(model, members=within_limits(members, self.rounds * len(moved)))

    def _rounds(
        self, table: Table, model: Ensemble, moved: Sequence[int], recorder: Recorder
    ) -> Iterator[Member]:
        scores = [list(model.start) for _ in table.labels]
        factor = (len(moved) - 1) / len(moved) if len(moved) > 2 else 1.0
        for done in range(self.rounds if moved else 0):
            residuals = [_residuals(*pair, model) for pair in zip(table.labels, scores)]
            for place, output in enumerate(moved):
                own, name = tuple(each[output] for each in residuals), step_name(model, output)
                part = replace(table, target=name, classes=(), labels=own, task=REGRESSION)
                follows = recorder.aside(done * len(moved) + place)
                steps = _NewtonSteps(follows, [])
                tree = fit_tree(part, self.cart, steps if table.classes else follows)
                tree = steps.put_into(tree, factor) if table.classes else tree
                yield Member(tree, float(self.rate), output=output)
                for row, step in answers(estimate, tree, table, range(len(table))).items():
                    scores[row][output] += self.rate * step


def _residuals(target: Any, scores: Sequence[float], model: Ensemble) -> Counts:
    if not model.classes:
        if not abs(target - scores[0]) < 1e150:
            raise DataError("the residuals overflow; lower the rate, or scale the target down")
        return [target - scores[0]]
    chances = softmax(scores, model.root.weights)
    others = fsum(chances[:target] + chances[target + 1 :])  # 1 - p, without losing its digits
    return [others if label == target else -chance for label, chance in enumerate(chances)]


class _NewtonSteps(Recorder):
    """Works out each node's step while its rows are at hand. They come in the tree's order."""

    def __init__(self, follows: Recorder | None, steps: list[float]) -> None:
        self._follows, self._steps = follows, steps

    def below(self, test: Test, branch: int) -> _NewtonSteps:
        return _NewtonSteps(self._follows and self._follows.below(test, branch), self._steps)

    def grew(self, rows: Rows, test: Test | None) -> None:
        targets = rows.table.labels
        residuals = [targets[row] for row in rows.weights]
        pulls = list(map(mul, rows.weights.values(), residuals))
        # |residual| is p or 1 - p, so each of these terms is weight * p * (1 - p).
        curvature = fsum([abs(pull) * (1 - abs(each)) for pull, each in zip(pulls, residuals)])
        is_flat = curvature < _FLATTEST * rows.total or not curvature
        self._steps.append(0.0 if is_flat else fsum(pulls) / curvature)
        if self._follows:
            self._follows.grew(rows, test)

    def put_into(self, tree: Tree, factor: float) -> Tree:
        nodes = (replace(node, label=factor * step) for node, step in zip(tree.nodes, self._steps))
        return replace(tree, nodes=tuple(nodes))
