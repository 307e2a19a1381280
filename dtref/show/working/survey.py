# SPDX-License-Identifier: MIT
"""Every admissible cut of one attribute at one node, for a table of the best and a plot of all."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum, sqrt

from ... import measures
from ...core.attribute import Attribute
from ...core.learner import Learner
from ...core.rows import Rows
from ...core.ties import VARIANCE, Branches, is_admissible
from ...discretize import gaps
from ...learners.c45 import C45
from ...learners.c45_offers import admissible_gaps, side_minimum
from ...learners.j48 import EPSILON, Scoring
from ...learners.regression import NumberRows


@dataclass
class Survey:
    """Cuts are numbered from low to high."""

    ends: Sequence[tuple[float, float]]  # the values on either side of each
    scores: Sequence[float]
    sides: Callable[[list[int]], list[Branches]]  # the class weights of some, in rising order
    values: int  # how many distinct ones there are
    unknown: float
    minimum: float  # the weight that each side needs


def survey_cuts(rows: Rows, attribute: Attribute, learner: Learner) -> Survey:
    if hasattr(rows, "scan"):  # an accelerator's crosstab has lost most cuts, but its scan has not
        scan = rows.scan(attribute)
        return Survey(
            [(scan.values[cut - 1], scan.values[cut]) for cut in scan.cuts],
            scan.scores,
            lambda some: [both for _, _, both in gaps(scan.crosstab([scan.cuts[n] for n in some]))],
            len(set(scan.values)),
            scan.unknown,
            _least_side(learner, scan.known, rows),
        )
    crosstab = rows.crosstab(attribute)
    known, unknown = fsum(map(fsum, crosstab.tallies)), crosstab.unknown
    if isinstance(learner, C45):
        cuts = admissible_gaps(crosstab, side_minimum(known, len(rows.tally), learner.min_leaf))
        scored = [(Scoring().unrounded_gain(both, unknown), both) for _, _, both in cuts]
    else:
        criterion = criterion_for(rows, learner)
        cuts = [gap for gap in gaps(crosstab) if is_admissible(gap[2], learner.min_leaf, criterion)]
        scored = [gain_and_sides(rows, criterion, both, unknown) for _, _, both in cuts]
    return Survey(
        [(low, high) for low, high, _ in cuts],
        [gain for gain, _ in scored],
        lambda some: [scored[number][1] for number in some],
        len(crosstab.groups),
        unknown,
        _least_side(learner, known, rows),
    )


def criterion_for(rows: Rows, learner: Learner) -> str:
    return VARIANCE if isinstance(rows, NumberRows) else learner.impurity


def gain_and_sides(
    rows: Rows, criterion: str, sides: Branches, unknown: float
) -> tuple[float, Branches]:
    """Score a test. For a number the gain is in its units, and a side is a weight and a mean."""
    gain = measures.score(criterion, sides, unknown)
    if not isinstance(rows, NumberRows):
        return gain, sides
    means = [(weight, rows.mean + sqrt(rows.variance) * total / weight) for weight, total in sides]
    return gain * rows.variance, means


def _least_side(learner: Learner, known: float, rows: Rows) -> float:
    if isinstance(learner, C45):
        return side_minimum(known, len(rows.tally), learner.min_leaf) - EPSILON
    return learner.min_leaf if isinstance(rows, NumberRows) else float(learner.min_leaf)
