# SPDX-License-Identifier: MIT
"""How predicted classes compare with the true ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import fsum
from typing import Any

from ..api.answers import classify, probabilities
from ..base import limits
from ..base.display import Displayable
from ..base.grid import align
from ..base.words import counted
from ..data.costs import ClassWeight, class_costs
from ..errors import DataError
from ..model.classes import class_matcher
from ..model.either import Model
from ..predict import Row
from ..tables import Label, exact_number, show_name, show_weight
from .context import InContext, context_json, context_lines, ratio, show_rate

_WIDEST_MATRIX = 30


@dataclass(frozen=True)
class Evaluation(InContext, Displayable):
    """How predictions compare with the truth. Rows count by their weight."""

    method: str
    classes: tuple[Label, ...]
    confusion: tuple[tuple[float, ...], ...]  # [actual][predicted]
    accuracy: float
    baseline: float  # the accuracy of always naming the training rows' majority class
    kappa: float | None  # (accuracy - chance) / (1 - chance); None wherever a divisor is 0
    precision: dict[Label, float | None]  # right, of those predicted to be in the class
    recall: dict[Label, float | None]  # right, of those that are in the class
    f1: dict[Label, float | None]  # the harmonic mean of the two
    weighted: bool = False  # whether `confusion` holds weights, and not numbers of rows
    auc: float | None = None  # the area under the ROC curve, for two classes
    cost: float | None = None  # of all the mistakes, by `class_weight`
    baseline_cost: float | None = None  # of the best constant answer for these rows
    leaves: int | None = None  # of the tree; in cross-validation, of the one from all rows
    depth: int | None = None
    training_score: float | None = None  # that tree's accuracy on the rows that it learnt from
    fold_scores: tuple[float, ...] = ()  # the accuracy on each fold

    def to_json(self) -> dict[str, Any]:
        """Return the figures as plain lists and dicts."""
        optional = {name: getattr(self, name) for name in ("auc", "cost", "baseline_cost")}
        return {
            "method": self.method,
            "accuracy": self.accuracy,
            "baseline": self.baseline,
            "kappa": self.kappa,
            "classes": list(self.classes),
            "confusion": [list(map(exact_number, row)) for row in self.confusion],
            "precision": list(self.precision.values()),
            "recall": list(self.recall.values()),
            "f1": list(self.f1.values()),
            **({"weighted": True} if self.weighted else {}),
            **{name: exact_number(value) for name, value in optional.items() if value is not None},
            **context_json(self),
        }

    def __str__(self) -> str:
        """Lay out the figures for reading."""
        lines = [
            f"{self.method}, counted by weight" if self.weighted else self.method,
            "",
            f"accuracy  {show_rate(self.accuracy)}  (majority baseline {show_rate(self.baseline)})",
            f"kappa     {show_rate(self.kappa)}",
        ]
        if self.auc is not None:
            lines.append(f"AUC       {show_rate(self.auc)}")
        if self.cost is not None and self.baseline_cost is not None:
            constant = show_weight(self.baseline_cost)
            lines.append(f"cost      {show_weight(self.cost)}  (best constant answer {constant})")
        lines += context_lines(self, "accuracy", show_rate)
        scores = [["class", "weight" if self.weighted else "rows", "precision", "recall", "F1"]]
        for label, row in zip(self.classes, self.confusion):
            rates = (self.precision[label], self.recall[label], self.f1[label])
            scores.append([show_name(label), show_weight(fsum(row)), *map(show_rate, rates)])
        return "\n".join([*lines, "", *align(scores), "", *self._matrix()])

    def _matrix(self) -> list[str]:
        if len(self.classes) > _WIDEST_MATRIX:
            return ["The confusion matrix is too wide to show; --json has it."]
        names = headings = [show_name(label) for label in self.classes]
        if max(map(len, names)) > 8 and len(names) > 4:
            headings = [str(number) for number in range(1, len(names) + 1)]
            names = [f"{number:>2} {name}" for number, name in zip(headings, names)]
        rows = [[name, *map(show_weight, row)] for name, row in zip(names, self.confusion)]
        return align([["actual \\ predicted", *headings], *rows])


class ClassScore:
    """The weight of each pair of an actual and a predicted class, so far."""

    def __init__(self, known: Sequence[Label], class_weight: ClassWeight, ranks: bool) -> None:
        self._classes, self._class_weight = dict.fromkeys(known), class_weight
        self._cells: dict[tuple[Label, Label], float] = defaultdict(float)
        self._usual = Fraction()  # the weight that the training majority gets right
        self.rows, self.weighted = 0, False
        # For the AUC: the two classes, and their weights at each probability of the second.
        self._pair = known if ranks and len(known) == 2 else ()
        self._chances: dict[float, list[float]] = defaultdict(lambda: [0.0, 0.0])

    def add(self, tree: Model, examples: Iterable[tuple[Row, Any, float]]) -> float | None:
        """Classify each row whose class is known, and return the accuracy on these."""
        class_of, usual, right, total = class_matcher(tree), _majority(tree), 0.0, 0.0
        for row, label, weight in examples:
            if label is None:
                continue
            actual, predicted = class_of(label), classify(tree, row)
            self._cells[actual, predicted] += weight
            right, total = right + weight * (actual == predicted), total + weight
            self._usual += Fraction(weight) if actual == usual else 0
            self.rows, self.weighted = self.rows + 1, self.weighted or weight != 1
            self._classes[actual] = None
            if len(self._classes) > limits.CLASSES:
                fault = f"the test rows have over {limits.CLASSES:,} classes"
                raise DataError(f"{fault}; check the target")
            if actual in self._pair:
                chance = probabilities(tree, row).get(self._pair[1], 0.0)
                self._chances[round(chance, 12)][self._pair.index(actual)] += weight
        return ratio(right, total)

    def summary(self, method: str) -> Evaluation:
        """Work out the figures. A class that training never saw is added at the end."""
        classes, cells = tuple(self._classes), self._cells
        total = fsum(cells.values())
        if total == 0:
            raise DataError("no test row has both a class and a weight above 0")
        confusion = tuple(tuple(cells.get((a, p), 0.0) for p in classes) for a in classes)
        right = [cells[label, label] for label in classes]
        actual, predicted = list(map(fsum, confusion)), list(map(fsum, zip(*confusion)))
        accuracy, cost, baseline_cost = fsum(right) / total, None, None
        chance = fsum((a / total) * (p / total) for a, p in zip(actual, predicted))
        costs = (
            () if self._class_weight is None else class_costs(classes, actual, self._class_weight)
        )
        if costs:
            cost = fsum(each * (a - r) for each, a, r in zip(costs, actual, right))
            baseline_cost = fsum(sorted(each * a for each, a in zip(costs, actual))[:-1])
        return Evaluation(
            method=f"{method}, {counted(self.rows, 'row')}",
            classes=classes,
            confusion=confusion,
            accuracy=accuracy,
            baseline=(max(actual) if 0 in costs else float(self._usual)) / total,
            kappa=ratio(accuracy - chance, 1 - chance),
            precision=dict(zip(classes, map(ratio, right, predicted))),
            recall=dict(zip(classes, map(ratio, right, actual))),
            f1={c: ratio(2 * r, a + p) for c, r, a, p in zip(classes, right, actual, predicted)},
            weighted=self.weighted,
            auc=_area_under_curve(self._chances) if len(classes) == 2 else None,
            cost=cost,
            baseline_cost=baseline_cost,
        )


def _majority(tree: Model) -> Label:
    """Return the commonest class in training, whatever it cost. A cost of 0 has lost its count."""
    real = [weight / (cost or 1) for weight, cost in zip(tree.root.weights, tree.costs)]
    return tree.classes[tree.voting.majority(real)] if real else tree.root.label


def _area_under_curve(chances: Mapping[float, Sequence[float]]) -> float | None:
    """Return how often a row of the second class outranks one of the first. A tie counts half."""
    firsts, seconds = (fsum(pair[side] for pair in chances.values()) for side in (0, 1))
    if not (firsts and seconds):
        return None
    below, wins = 0.0, []
    for _, (first, second) in sorted(chances.items()):
        wins.append(second / seconds * (below + first / 2) / firsts)
        below += first
    return min(fsum(wins), 1.0)
