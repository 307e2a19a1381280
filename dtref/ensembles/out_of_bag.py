# SPDX-License-Identifier: MIT
"""Testing a forest for free: each row was left out of about a third of the bags."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum

from ..accelerated.answers import answers_by_row, chances_at
from ..discretize import plus
from ..measures import Counts, majority
from ..model.ensemble import OutOfBag
from ..model.tree import Tree
from ..predict import answer
from .bags import Urn

ByCopy = dict[int, Counts]  # the probabilities, or how far the number is from the row's own


def answers_outside(tree: Tree, urn: Urn, left_out: Sequence[int]) -> ByCopy:
    """Ask a tree about the copies that its bag lacks."""
    table, rows = urn.table, {urn.rows[copy] for copy in left_out}
    if tree.classes:
        answers = answers_by_row(chances_at, tree, table, rows)
    else:
        numbers = answers_by_row(answer, tree, table, rows)
        answers = {row: [float(number) - table.labels[row]] for row, number in numbers.items()}
    return {copy: answers[urn.rows[copy]] for copy in left_out}


class OutOfBagScore:
    """Adds up each copy's answers, tree by tree."""

    def __init__(self, urn: Urn) -> None:
        self._urn = urn
        self._sums: ByCopy = {}  # with the number of trees last

    def add(self, found: ByCopy) -> None:
        for copy, said in found.items():
            counted = [*said, 1.0]
            self._sums[copy] = plus(self._sums[copy], counted) if copy in self._sums else counted

    def result(self) -> OutOfBag:
        urn, table, scores = self._urn, self._urn.table, []
        for copy, (*sums, trees) in self._sums.items():
            mean = [each / trees for each in sums]
            own = majority(mean) == table.labels[urn.rows[copy]] if table.classes else mean[0] ** 2
            scores.append((urn.weight(copy), own))
        total = fsum(weight for weight, _ in scores)
        score = fsum(weight * own for weight, own in scores) / total if scores else None
        scored = sum(urn.sizes[copy] for copy in self._sums)
        return OutOfBag(score, scored, sum(urn.counts) - scored)
