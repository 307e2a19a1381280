# SPDX-License-Identifier: MIT
"""What the user of a learner may want to know of a table, though the fit follows its rules."""

from __future__ import annotations

from collections.abc import Iterator
from math import fsum

from ..base.words import counted
from ..data.counts import row_counts
from ..data.table import Table
from ..errors import excerpt
from ..learners.c45.learner import C45, MANY_VALUES
from ..learners.cart.learner import CART
from ..learners.cart.subsets import EXHAUSTIVE_LIMIT
from ..learners.chaid import CHAID
from ..measures import is_whole
from ..model.learner import Learner
from ..tables import show_weight

_HEAVY = 2  # a mean weight over which it matters whether the weights are counts
_LIGHT = 0.75  # and one under which the tree is plainly smaller


def remarks(table: Table, learner: Learner, is_resampled: bool = False) -> Iterator[str]:
    """Yield them. `is_resampled` says that the rows will be dealt into folds."""
    if _rests_on_counts(table, learner, is_resampled):
        yield from _taken_as_counts(table)
    if not learner.resists_many_values:
        yield from _many_valued(table)


def lesser_remarks(table: Table, learner: Learner, is_resampled: bool) -> Iterator[str]:
    """Yield what a command may mention too, but is not worth a warning in a program."""
    if isinstance(learner, C45) and not _rests_on_counts(table, learner, is_resampled):
        yield from _taken_as_counts(table)
    mean = fsum(table.weights) / (len(table) - table.weights.count(0) or 1)
    if 0 < mean < _LIGHT and learner.min_leaf:
        yield (
            f"the weights average {show_weight(mean)}, and a weight of 1 is taken for one row, so "
            "the tree stops sooner than it would without them; to undo that, divide them by their "
            "mean"
        )


def _rests_on_counts(table: Table, learner: Learner, is_resampled: bool) -> bool:
    if isinstance(learner, CHAID) or (isinstance(learner, CART) and learner.alpha == "1se"):
        return True  # a p-value or a standard error takes any weights for counts
    return (is_resampled or learner.draws) and is_whole(table.weights)


def _taken_as_counts(table: Table) -> Iterator[str]:
    rows, total = len(table) - table.weights.count(0), fsum(table.weights)
    if total > _HEAVY * rows:
        yield (
            f"the weights are taken as counts, so these {counted(rows, 'row')} stand for "
            f"{show_weight(total)} people or cases; if they are survey weights, divide them by "
            "their mean, or noise will pass for evidence"
        )


def _many_valued(table: Table) -> Iterator[str]:
    """Name each column that can fit any target by chance. One with a value per row is an ID."""
    rows = sum(row_counts(table.weights))
    for attribute, cells in zip(table.attributes, table.cells):
        if len(attribute.values) <= EXHAUSTIVE_LIMIT:
            continue
        values = len(set(cells) - {None})
        if max(MANY_VALUES * rows, EXHAUSTIVE_LIMIT) < values < rows:
            yield (
                f"column {excerpt(attribute.name)} has {values:,} values in {rows:,} rows, so it "
                "can fit them by chance and crowd out better columns; compare a fit without it, "
                "or group its values"
            )
