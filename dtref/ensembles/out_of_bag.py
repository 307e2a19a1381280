# SPDX-License-Identifier: MIT
"""Testing a forest for free: each row was left out of about a third of the bags."""

from __future__ import annotations

from math import fsum

from ..accelerated.answers import answer_of, answers_by_row, probabilities_of
from ..data.table import Table
from ..discretize import plus
from ..measures import Counts, majority
from ..model.ensemble import OutOfBag
from ..model.tree import Tree

ByRow = dict[int, Counts]  # by row: the probabilities, or how far the number is from the row's own


def answers_outside(tree: Tree, bag: Table) -> ByRow:
    outside = [row for row, weight in enumerate(bag.weights) if not weight]
    if tree.classes:
        return dict(answers_by_row(probabilities_of, tree, bag, outside))
    numbers = answers_by_row(answer_of, tree, bag, outside)
    return {row: [float(number) - bag.labels[row]] for row, number in numbers.items()}


class OutOfBagScore:
    """Adds up each row's answers, tree by tree."""

    def __init__(self, table: Table, costs: Counts) -> None:
        self._table, self._costs = table, costs  # which its weights include, but the score must not
        self._sums: ByRow = {}  # with the number of trees last

    def add(self, found: ByRow) -> None:
        for row, answer in found.items():
            counted = [*answer, 1.0]
            self._sums[row] = plus(self._sums[row], counted) if row in self._sums else counted

    def result(self) -> OutOfBag:
        table, scores = self._table, []
        for row, (*sums, trees) in self._sums.items():
            mean = [each / trees for each in sums]
            own = majority(mean) == table.labels[row] if table.classes else mean[0] ** 2
            cost = self._costs[table.labels[row]] if self._costs else 1
            scores.append((table.weights[row] / cost, own))
        total = fsum(weight for weight, _ in scores)
        score = fsum(weight * own for weight, own in scores) / total if scores else None
        return OutOfBag(score, len(scores), len(table) - len(scores))
