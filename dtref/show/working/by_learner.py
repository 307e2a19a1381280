# SPDX-License-Identifier: MIT
"""What differs between the workings of ID3, C4.5, CART and a regression tree."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from math import fsum, sqrt
from typing import Any

from ... import measures
from ...accelerated.fitting import quick_grower
from ...data.table import Table
from ...learners.c45.j48 import EPSILON, Scoring
from ...learners.c45.offers import admissible_gaps, side_minimum
from ...learners.cart.regression import NumberRows
from ...learners.cart.scores import variance_gain
from ...learners.cart.subsets import EXHAUSTIVE_LIMIT, divisions
from ...learners.choice import Appraisal
from ...learners.rows import Crosstab, Rows
from ...measures import TOLERANCE, Branches
from ...model.learner import Learner
from ...model.ties import VARIANCE
from ...rows import Offer
from ...tables import NOMINAL, NUMERIC, Attribute
from ...trees import Cuts
from .merges import ChaidWorking
from .nodes import Record, ScoreWorking, Working, branch_record, name_of
from .survey import ScoredGap

VALUES_LISTED = 5  # which have 15 subsets
_FEW_CODES = 6  # whole numbers that may well stand for categories


class _ManyWayWorking(ScoreWorking):
    """For a learner that would give a nominal attribute a branch for each value."""

    def remarks(self, appraisal: Appraisal, is_root: bool) -> Record:
        """Score a few whole numbers as categories too, which is what an exercise often means."""
        attribute = appraisal.attribute
        if not is_root or attribute.type != NUMERIC:
            return {}
        cells = self.table.distinct(attribute)
        if not 2 < len(cells) <= _FEW_CODES or any(cell % 1 for cell in cells):
            return {}
        crosstab = Rows.at_root(self.learner.usable(self.table)).crosstab(attribute)
        gain = measures.score(self.criterion, crosstab.tallies, crosstab.unknown)
        return {"gain_as_nominal": gain}


class Id3Working(_ManyWayWorking):
    def __init__(self, table: Table, learner: Any, most_cuts: int) -> None:
        super().__init__(table, learner, most_cuts)
        self.thresholds = learner.thresholds

    def fixed_on(self, attribute: Attribute) -> Rows | None:
        return self._fixed.get(attribute.name)

    @cached_property
    def _fixed(self) -> dict[str, Rows]:
        if self.learner.discretize != "once":
            return {}
        root = replace(self.learner, discretize="node").start(self.table, quick_grower())
        ordered = [each for each in self.table.attributes if each.type != NOMINAL]
        return {each.name: root for each in ordered if self.learner.offer(root.crosstab(each))}


class C45Working(_ManyWayWorking):
    thresholds = "observed"
    prunes_given_nodes = True

    def remarks(self, appraisal: Appraisal, is_root: bool) -> Record:
        return {
            **super().remarks(appraisal, is_root),
            "charged_gain": appraisal.gain,
            "charge": appraisal.charge,
            "many_valued": appraisal.many_valued,
        }

    def division(self, appraisal: Appraisal, offer: Offer, rows: Rows) -> Record:
        worked = super().division(appraisal, offer, rows)
        if not isinstance(offer.test, Cuts):
            return worked
        gap = [appraisal.attribute.show(value) for value in appraisal.gap]
        return {"gap": gap, "snapped": self.learner.snap, **worked}

    def scored_gaps(self, rows: Rows, crosstab: Crosstab) -> list[ScoredGap]:
        known = fsum(map(fsum, crosstab.tallies))
        minimum = side_minimum(rows, crosstab.attribute, known, self.learner)
        return [
            ScoredGap(low, high, Scoring().unrounded_gain(sides, crosstab.unknown), sides)
            for low, high, sides in admissible_gaps(crosstab, minimum, self.learner.j48)
        ]

    def least_side(self, rows: Rows, attribute: Attribute, known: float) -> float:
        return side_minimum(rows, attribute, known, self.learner) - EPSILON


class CartWorking(ScoreWorking):
    plain_rows = Rows

    def subsets(self, rows: Rows, attribute: Attribute, tried: int) -> Record:
        """Count the two-way tests, and if they are few list them, with no accelerator's help."""
        plain = self.plain_rows(rows.table, rows.weights)
        crosstab = plain.crosstab(attribute)
        names = [name for (name,) in crosstab.groups]
        is_ordinal = attribute.name in self.learner.ordinal
        has_many = len(names) > EXHAUSTIVE_LIMIT
        record: Record = {"subsets_tried": tried, "ordered_by_share": has_many and not is_ordinal}
        if has_many or tried >= 2 ** (VALUES_LISTED - 1):
            return record
        listed = []
        tests = divisions(crosstab.tallies, self.learner.min_leaf, self.criterion, is_ordinal)
        for members, both in tests:
            inside = [names[position] for position in members()]
            outside = [name for name in names if name not in inside]
            gain, sides = self.gain_and_sides(plain, both, crosstab.unknown)
            listed.append(
                {"values": [inside, outside], "sides": list(map(list, sides)), "gain": gain}
            )
        return {**record, "subsets": listed}


class NumberWorking(CartWorking):
    """A gain is in the target's units, and a side of a test is a weight and a mean."""

    plain_rows = NumberRows
    criterion = VARIANCE

    def own_figures(self, rows: Rows) -> Record:
        weight, mean, error = rows.tally
        return {
            "weights": [weight],
            "mean": mean,
            "squared_error": error,
            "impurity": error / weight,
        }

    def division(self, appraisal: Appraisal, offer: Offer, rows: NumberRows) -> Record:
        """Work a test the long way, by the variance of the known rows on each side."""
        test, cells = offer.test, rows.table.cells_of[appraisal.attribute.name]
        weights = {row: weight for row, weight in rows.weights.items() if cells[row] is not None}
        known = NumberRows(rows.table, rows.weights if appraisal.stand_in else weights)
        parts = known.divide(test)
        return {
            "test": name_of(test),
            "score": offer.score,
            "branches": [
                {**branch_record(test, branch), **self.own_figures(part)}
                for branch, part in enumerate(parts)
            ],
            "unknown": offer.unknown,
            "before": known.variance,
            "after": fsum(part.tally[2] for part in parts) / known.total,
            "gain": offer.score,
        }

    def gain_and_sides(
        self, rows: NumberRows, sides: Branches, unknown: float
    ) -> tuple[float, Branches]:
        deviation = sqrt(rows.variance)
        means = [(weight, rows.mean + deviation * total / weight) for weight, total in sides]
        return variance_gain(sides, unknown) * rows.variance, means

    def least_side(self, rows: Rows, attribute: Attribute, known: float) -> float:
        least: float = self.learner.min_leaf
        return least

    def unit_and_tolerance(self, rows: NumberRows) -> tuple[float, float]:
        unit = rows.variance or 1.0
        return unit, unit * TOLERANCE

    def more_of_a_cut(self, sides: Branches, unknown: float) -> Record:
        return {}


_FOR_CLASSES: dict[str, type[Working]] = {
    "id3": Id3Working,
    "c45": C45Working,
    "cart": CartWorking,
    "chaid": ChaidWorking,
}


def working_for(learner: Learner, has_classes: bool) -> type[Working]:
    """Return the kind of working for a learner of one tree."""
    return _FOR_CLASSES[learner.algorithm] if has_classes else NumberWorking
