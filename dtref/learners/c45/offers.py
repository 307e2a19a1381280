# SPDX-License-Identifier: MIT
"""The one test that each attribute offers to C4.5 at a node (rules C4 and C6)."""

from __future__ import annotations

from bisect import bisect_right
from math import fsum, log2
from typing import Any

from ...data.attribute import DATE
from ...data.table import Table
from ...discretize import Gap, gaps
from ...measures import Branches, Counts
from ...model.groups import Groups
from ...model.voting import scan_winner
from ...rows import Offer
from ...tables import Attribute, show_weight
from ...trees import Cuts, Test
from ..choice import Appraisal, too_light
from ..rows import Crosstab, Rows
from .j48 import EPSILON, Scoring, at_least, exceeds

VALUE_GAP = 1e-5  # in J48, no cut falls between values that are this close
_GAP_DECIMALS = 5
_SPARSE = 10  # such gaps, on average, from one value to the next
SIDE_SHARE = 0.1  # each side of a cut needs this share of the average class's weight,
SIDE_CAP = 25  # but no more than this


def appraise_nominal(
    crosstab: Crosstab, classes: int, min_leaf: float, binary: bool, scoring: Scoring
) -> Appraisal:
    """Offer a branch for each value, or if `binary` one value against the rest."""
    attribute = crosstab.attribute
    tallies = {value: tally for (value,), tally in zip(crosstab.groups, crosstab.tallies)}
    if at_least(0, min_leaf):  # with a minimum of 0, even an empty branch counts
        tallies = {value: tallies.get(value, [0.0] * classes) for value in attribute.values}
    heavy = {value: tally for value, tally in tallies.items() if at_least(fsum(tally), min_leaf)}
    if binary:
        return _one_against_the_rest(crosstab, heavy, min_leaf, scoring)
    if len(heavy) < 2:
        return Appraisal(attribute, objection=too_light(min_leaf))
    return _scored(Groups.each_value(attribute), list(tallies.values()), crosstab.unknown, scoring)


def _one_against_the_rest(
    crosstab: Crosstab, tallies: dict[str, Counts], min_leaf: float, scoring: Scoring
) -> Appraisal:
    """Of these values, take the one with the best gain ratio."""
    attribute, known = crosstab.attribute, [fsum(column) for column in zip(*crosstab.tallies)]
    values, appraisals = [], []
    for value, tally in tallies.items():
        rest = [abs(total - own) for total, own in zip(known or tally, tally)]
        if at_least(fsum(rest), min_leaf):
            values.append(value)
            test = Groups.two_way(attribute, (value,))
            appraisals.append(_scored(test, [tally, rest], crosstab.unknown, scoring))
    if not appraisals:
        return Appraisal(attribute, objection=too_light(min_leaf))
    ratios = [each.offer.score for each in appraisals if each.offer]
    first_leads = values[0] == attribute.values[0]  # it takes the record whatever its score
    winner = scan_winner(ratios, EPSILON, ratios[0] if first_leads else 0.0)
    best = appraisals[winner or 0]
    if winner is None and not first_leads and best.offer:
        best.gain = best.offer.score = 0.0
    best.tried = len(appraisals)
    return best


def appraise_ordered(rows: Rows, crosstab: Crosstab, options: Any, scoring: Scoring) -> Appraisal:
    """Take the cut with the best gain, and charge for having had a choice of cuts."""
    attribute, unknown = crosstab.attribute, crosstab.unknown
    minimum = side_minimum(rows, attribute, fsum(map(fsum, crosstab.tallies)), options)
    if options.j48 and exceeds(2 * minimum, crosstab.known_rows):
        needed = show_weight(2 * minimum)
        return Appraisal(attribute, objection=f"it is known on fewer than {needed} rows")
    cuts = admissible_gaps(crosstab, minimum, options.j48)
    if not cuts:
        needed = show_weight(minimum)
        return Appraisal(attribute, objection=f"too few rows: a cut needs {needed} on each side")
    tried, gains = len(cuts) + crosstab.merged, [scoring.gain(both, unknown) for _, _, both in cuts]
    if is_charged_as_in_j48(rows.table, attribute):
        tried = max(tried - sum(is_too_close(low, high) for low, high, _ in cuts), 1)
    best = scan_winner(gains, EPSILON)
    if best is None:
        return Appraisal(attribute, None, "no cut has any gain", tried)
    charge = log2(tried) / rows.total if options.mdl else 0.0
    gain = gains[best] - charge
    if at_least(0, gain):
        return Appraisal(attribute, None, "the MDL charge takes all its gain", tried, gain, charge)
    low, high, branches = cuts[best]
    test = Cuts(attribute, (_j48_threshold(rows, attribute, low, high, options.snap),))
    offer = Offer(test, branches, unknown, scoring.ratio(gain, branches, unknown))
    return Appraisal(attribute, offer, "", tried, gain, charge, (low, high))


def side_minimum(rows: Rows, attribute: Attribute, known: float, options: Any) -> float:
    """Return the weight that each side of a cut needs. The cap can bring it below `min_leaf`.

    A flag, with only two values, has no choice of cuts. It needs no more than it would as words.
    """
    min_leaf: float = options.min_leaf
    minimum = SIDE_SHARE * known / len(rows.tally)
    if at_least(min_leaf, minimum):
        return min_leaf
    minimum = SIDE_CAP if exceeds(minimum, SIDE_CAP) else minimum
    is_flag = not options.j48 and attribute.name in rows.table.flags
    return min(minimum, min_leaf) if is_flag else minimum


def admissible_gaps(crosstab: Crosstab, minimum: float, j48: bool) -> list[Gap]:
    """Return the gaps with enough weight on each side. For J48 they must be wide enough too."""
    return [
        (low, high, branches)
        for low, high, branches in gaps(crosstab)
        if at_least(min(map(fsum, branches)), minimum)
        if not (j48 and is_too_close(low, high))
    ]


def is_too_close(low: float, high: float) -> bool:
    """Tell whether J48 overlooks the gap between two values."""
    return not low + VALUE_GAP < float(high)


def is_charged_as_in_j48(table: Table, attribute: Attribute) -> bool:
    """Tell whether the gaps that J48 overlooks are free of charge, though they may be cut.

    In a column with five decimals, rounding hides some of the smallest steps from J48. Not to
    charge for those keeps the trees that J48 grows from such data. That is done only where such
    steps are rare, so that the charge hardly depends on the column's unit.
    """
    if table.decimals(attribute) != _GAP_DECIMALS:
        return False
    values = table.distinct(attribute)
    return values[-1] - values[0] >= _SPARSE * VALUE_GAP * (len(values) - 1)


def _j48_threshold(rows: Rows, attribute: Attribute, low: float, high: float, snap: bool) -> float:
    """Return the midpoint, or with `snap` the nearest value below it in the whole table."""
    # In doubles, as J48 does: their rounding decides whether snapping reaches a value.
    middle = (low + high) // 2 if attribute.type == DATE else (float(low) + float(high)) / 2
    if not low <= middle < high:
        middle = low
    if not snap:
        return middle
    values = rows.table.distinct(attribute)
    return values[bisect_right(values, middle) - 1]


def _scored(test: Test, branches: Branches, unknown: float, scoring: Scoring) -> Appraisal:
    gain = scoring.gain(branches, unknown)
    offer = Offer(test, branches, unknown, scoring.ratio(gain, branches, unknown))
    return Appraisal(test.attribute, offer, gain=gain)
