# SPDX-License-Identifier: MIT
"""Warnings about weights on a scale that stops a learner, which takes 1 to be one row."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import fsum

from ..accelerated.fitting import quick_grower
from ..base.words import counted, show_names
from ..data.table import Table
from ..learners.c45.learner import C45
from ..learners.c45.offers import SIDE_CAP, side_minimum
from ..learners.rows import Rows
from ..model.learner import Learner
from ..tables import NOMINAL, show_weight

_LIGHT = 0.25  # rows that average less have lost most of their say


def weight_warnings(table: Table, learner: Learner) -> Iterator[str]:
    """Say how the scale of the weights, and not the data, will keep the tree small."""
    own = [weight for weight in table.weights if weight]
    if getattr(learner, "alpha", 0) == "1se" and not len(own) / 2 <= fsum(own) <= 2 * len(own):
        yield (
            f"1se takes the weights of these {counted(len(own), 'row')} for "
            f"{show_weight(fsum(own))} rows, which changes its standard error; "
            "unless they are counts, scale them to average 1"
        )
    if learner.algorithm == "chaid" and len(set(table.costs)) > 1:
        yield (
            "CHAID takes class weights for more rows, so its p-values no longer hold and it will "
            "find tests in noise; lower alpha_split, or use CART with its alpha chosen by cv"
        )
    table = replace(table, weights=tuple(table.fitting_weights()), costs=())
    weights = [weight for weight in table.weights if weight]
    if weights.count(1.0) == len(weights):
        return
    total, rows, is_c45 = fsum(weights), len(weights), isinstance(learner, C45)
    is_light = total < _LIGHT * rows and (is_c45 or learner.min_leaf >= 1)
    if (
        is_light
        or total < 2 * learner.min_leaf <= rows
        or (isinstance(learner, C45) and _stalls(table, learner, total / rows))
    ):
        also = ", and C4.5 also charges its tests and prunes by weight" if is_c45 else ""
        yield (
            f"the weights of {counted(rows, 'row')} add up to only {show_weight(total)}, so the "
            f"tree will stop early: min_leaf is a weight{also}; scale them to average 1"
        )
    elif is_c45 and total > rows and (names := list(_too_few_rows(table, learner.min_leaf))):
        yield (
            f"with these weights C4.5 may not cut {show_names(names)} where it should: as in J48, "
            "a cut needs twice as many rows, whatever they weigh, as the weight that it must leave "
            "on each side; repeat each row as often as it counts, or use ID3 or CART"
        )


def _stalls(table: Table, learner: C45, mean: float) -> bool:
    """Tell whether the root finds no test, but would if the weights averaged 1."""

    def has_test(rows: Rows) -> bool:
        return learner.best(rows, rows.table.attributes) is not None

    if mean >= 1 or has_test(learner.start(table, quick_grower())):
        return False
    scaled = replace(table, weights=tuple(weight / mean for weight in table.weights))
    return has_test(learner.start(scaled, quick_grower()))


def _too_few_rows(table: Table, min_leaf: float) -> Iterator[str]:
    """Name the numbers that rule C4 bars at the root, or at every node with few rows."""
    classes = len(table.classes)
    for attribute, cells in zip(table.attributes, table.cells):
        known = [weight for weight, cell in zip(table.weights, cells) if cell is not None]
        if attribute.type != NOMINAL and len(known) > 1:
            rows = min(len(known), 2 * SIDE_CAP - 1)  # in a node that the cap does not save
            weight = rows * fsum(known) / len(known)
            if weight >= 2 * side_minimum(weight, classes, min_leaf) > rows:
                yield attribute.name
