# SPDX-License-Identifier: MIT
"""Every admissible cut of one attribute at one node, for a table of the best and a plot of all."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum

from ...discretize import gaps
from ...learners.rows import Crosstab, Rows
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
    if hasattr(rows, "scan"):  # an accelerator's crosstab has lost most cuts, but its scan has not
        scan = rows.scan(attribute)
        return Survey(
            [(scan.values[cut - 1], scan.values[cut]) for cut in scan.cuts],
            scan.scores,
            lambda some: [both for _, _, both in gaps(scan.crosstab([scan.cuts[n] for n in some]))],
            len(set(scan.values)),
            scan.unknown,
            scan.known,
        )
    crosstab = rows.crosstab(attribute)
    scored = score(rows, crosstab)
    return Survey(
        [(gap.low, gap.high) for gap in scored],
        [gap.gain for gap in scored],
        lambda some: [scored[number].sides for number in some],
        len(crosstab.groups),
        crosstab.unknown,
        fsum(map(fsum, crosstab.tallies)),
    )
