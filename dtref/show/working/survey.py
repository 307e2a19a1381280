# SPDX-License-Identifier: MIT
"""Every admissible cut of one attribute at one node, for a table of the best and a plot of all."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum

from ...discretize import gaps
from ...learners.rows import Crosstab, Rows, ScoredCuts
from ...measures import Branches
from ...tables import Attribute


@dataclass
class Survey:
    """Cuts are numbered from low to high."""

    ends: Sequence[tuple[float, float]]  # the values on either side of each
    scores: Sequence[float]
    sides: Callable[[list[int]], list[Branches]]  # the class weights of some, in rising order
    values: int  # how many distinct ones there are
    unknown: float
    known: float


@dataclass
class ScoredGap:
    low: float
    high: float
    gain: float
    sides: Branches


def survey_cuts(
    rows: Rows, attribute: Attribute, score: Callable[[Rows, Crosstab], list[ScoredGap]]
) -> Survey:
    """Take the rows' own scan if they have one, or else `score` the gaps of their crosstab."""
    if scan := rows.scan(attribute):
        return _from_scan(scan)
    crosstab = rows.crosstab(attribute)
    scored = score(rows, crosstab)
    return Survey(
        ends=[(gap.low, gap.high) for gap in scored],
        scores=[gap.gain for gap in scored],
        sides=lambda some: [scored[number].sides for number in some],
        values=len(crosstab.groups),
        unknown=crosstab.unknown,
        known=fsum(map(fsum, crosstab.tallies)),
    )


def _from_scan(scan: ScoredCuts) -> Survey:
    def sides(some: list[int]) -> list[Branches]:
        crosstab = scan.crosstab([scan.cuts[number] for number in some])
        return [both for _, _, both in gaps(crosstab)]

    return Survey(
        ends=[(scan.values[cut - 1], scan.values[cut]) for cut in scan.cuts],
        scores=scan.scores,
        sides=sides,
        values=len(set(scan.values)),
        unknown=scan.unknown,
        known=scan.known,
    )
