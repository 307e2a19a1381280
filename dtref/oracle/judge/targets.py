# SPDX-License-Identifier: MIT
"""What the checker adds up for some rows: the weight of each class, or a number's exact sums.

For a number, with W = sum(w), T = sum(w * y) and Q = sum(w * y * y),

    squared error = Q - T * T / W
    a test's fall = sum(T * T / W) over its branches - T * T / W of their rows together

In floats these would cancel to nothing. Here they are whole numbers and fractions.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import isclose
from sys import float_info
from typing import Any, Literal

from ...data.table import REGRESSION
from ...errors import DataError
from ...tables import exact_number, show_name
from ..claims import Claim
from ..problem import Example, Problem
from ..verdict import FindingKind
from .scores import LEEWAY, NOISE, Division, impurity_of
from .weights import weights_fault

Examples = list[tuple[Example, float]]  # each with the weight that it has left
Sums = Sequence[Any]  # of some rows; adding two lists item by item gives those of both
Divider = Callable[[Sequence[Sums], Any, Sequence[float]], Division]  # see `Division`
Objection = tuple[Literal[FindingKind, ""], str]  # with the reason; both empty if there is none


class Classes:
    """Sums are class weights."""

    settled = "its rows have one class"

    def __init__(self, problem: Problem, precision: float = 0.0) -> None:
        self._classes, self._precision = problem.classes, precision
        self.positions = {label: position for position, label in enumerate(problem.classes)}

    def count(self, rows: Examples) -> Sums:
        counts: list[float] = [0] * len(self.positions)
        for row, weight in rows:
            counts[self.positions[row[-1]]] += weight
        return counts

    def divider(self, known: Sequence[Sums], unknown: Examples) -> Divider:
        """Return what makes the divisions of a node that has these sums and these other rows."""
        lost = sum(weight for _, weight in unknown)
        return lambda branches, description, rows: Division(branches, lost, description, rows)

    def weight(self, sums: Sums) -> Any:
        return sum(sums)

    def is_settled(self, sums: Sums) -> bool:
        return sum(count > 0 for count in sums) < 2

    def impurity(self, sums: Sums, criterion: str) -> float:
        return float(impurity_of(sums, criterion == "gini", float))

    def mean_square(self, sums: Sums) -> float:
        """Return the size of the terms that a program subtracts to find an impurity."""
        return 1.0

    def majorities(self, sums: Sums) -> list[Any]:
        """Return the classes that a leaf may have."""
        total = sum(sums)
        floor = max(sums) - (
            0 if isinstance(total, int) else (LEEWAY + NOISE + self._precision) * total
        )
        return [label for label, count in zip(self._classes, sums) if count >= floor]

    def wrong_answer(self, claim: Claim, rows: Examples, sums: Sums) -> Objection:
        allowed = self.majorities(sums)
        if claim.attribute or claim.label in allowed:
            return "", ""
        said = "nothing" if claim.label is None else show_name(claim.label)
        reason = f"the leaf says {said}, but the majority is"
        return "wrong-label", f"{reason} {' or '.join(map(show_name, allowed))}"

    def wrong_weights(self, claim: Claim, sums: Sums) -> str:
        return weights_fault(claim, self._classes, sums)

    def shown(self, sums: Sums) -> dict[Any, float]:
        return dict(zip(self._classes, sums))


class Numbers(Classes):
    """Sums are [the weight, as rounded as it is given; W; T; Q], with y scaled to be whole."""

    settled = "its rows have one number"

    def __init__(self, problem: Problem, precision: float = 0.0) -> None:
        exact = {row[-1]: Fraction(row[-1]) for row in problem.rows if row[-1] is not None}
        self._scale = max((each.denominator for each in exact.values()), default=1)
        self.positions = {number: int(each * self._scale) for number, each in exact.items()}
        self.slack = rounding_slack(problem, precision)

    def count(self, rows: Examples) -> Sums:
        sums: list[Any] = [0, 0, 0, 0]
        for row, weight in rows:
            w, y = weight if type(weight) is int else Fraction(weight), self.positions[row[-1]]
            sums = [sums[0] + weight, sums[1] + w, sums[2] + w * y, sums[3] + w * y * y]
        return sums

    def divider(self, known: Sequence[Sums], unknown: Examples) -> Divider:
        lost = self.count(unknown)
        node = [sum(column) for column in zip(lost, *known)][:4]
        variance = self.impurity(node, "")
        return lambda branches, description, rows: _NumberDivision(
            branches, lost[0], description, rows, node, variance
        )

    def weight(self, sums: Sums) -> Any:
        return sums[0]

    def is_settled(self, sums: Sums) -> bool:
        return not _spread(sums)

    def impurity(self, sums: Sums, criterion: str) -> float:
        """Return the variance."""
        variance = Fraction(_spread(sums), ((sums[1] or 1) * self._scale) ** 2)
        if variance * max(sums[1], 1) > float_info.max:
            raise DataError("the squared errors of the target overflow; scale it down")
        return float(variance)

    def mean(self, sums: Sums) -> float:
        return float(Fraction(sums[2], (sums[1] or 1) * self._scale))

    def mean_square(self, sums: Sums) -> float:
        return self.impurity(sums, "") + self.mean(sums) * self.mean(sums)

    def right_answer(self, rows: Examples, sums: Sums) -> tuple[str, float, float]:
        """Return what a node's number is called, what it is, and by how much it may be missed."""
        numbers = [row[-1] for row, _ in rows]
        return "mean", self.mean(sums), self.slack + LEEWAY * (max(numbers) - min(numbers))

    def wrong_answer(self, claim: Claim, rows: Examples, sums: Sums) -> Objection:
        name, mean, slack = self.right_answer(rows, sums)
        slack += claim.blur
        if claim.label is None and claim.attribute:
            return "", ""  # an inner node need not state its number
        if claim.label is not None and abs(float(claim.label) - mean) <= slack:
            return "", ""
        said = "nothing" if claim.label is None else exact_number(float(claim.label))
        noun = "node" if claim.attribute else "leaf"
        return "wrong-value", f"the {noun} says {said}, but the {name} is {exact_number(mean)}"

    def wrong_weights(self, claim: Claim, sums: Sums) -> str:
        stated, error = claim.squared_error, self.impurity(sums, "") * sums[0]
        slack = sums[0] * self.slack * self.slack + 1e-300
        if stated is None or isclose(stated, error, rel_tol=1e-6, abs_tol=slack):
            return weights_fault(claim, (), sums[:1])
        return f"it states the squared error {stated}, but its rows have {error}"

    def shown(self, sums: Sums) -> dict[Any, float]:
        return {"weight": sums[0], "mean": self.mean(sums)}


class _NumberDivision(Division):
    """Its score is the fall in squared error as a share of the node's; `unit` is the variance."""

    def __init__(
        self,
        branches: Sequence[Sums],
        unknown: float,
        description: Any,
        rows: Sequence[float],
        node: Sums,
        variance: float,
    ) -> None:
        super().__init__([branch[:1] for branch in branches], unknown, description, rows)
        self.branches, self.unit = branches, variance
        top, bottom = 0, 1  # of the sum of T * T / W
        for _, weight, total, _ in branches:
            if weight:
                top, bottom = top * weight + total * total * bottom, bottom * weight
        weight, total = (sum(branch[place] for branch in branches) for place in (1, 2))
        fall, spread = top * weight - total * total * bottom, _spread(node)
        self._share = float(fall * node[1] / (bottom * weight * spread)) if fall else 0.0

    def score(self, criterion: str) -> float:
        return self._share

    def gains_nothing(self, criterion: str) -> bool:
        return self._share <= LEEWAY + NOISE + self.slack


def _spread(sums: Sums) -> Any:
    """Return W times the squared error."""
    return sums[3] * sums[1] - sums[2] * sums[2]


def rounding_slack(problem: Problem, precision: float = 0.0) -> float:
    """Return how far adding up a table's numbers may move a mean."""
    pairs = zip(problem.rows, problem.weights)
    largest = max((abs(row[-1] or 0.0) for row, weight in pairs if weight), default=0.0)
    return (precision or 1e-13) * largest


def target_of(problem: Problem, precision: float = 0.0) -> Classes:
    return (Numbers if problem.task == REGRESSION else Classes)(problem, precision)
