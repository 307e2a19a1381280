# SPDX-License-Identifier: MIT
"""What finds `quick/` for a fit."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..base import parts
from ..learners.grower import Grower
from ..learners.observer import Observer
from ..learners.rows import Rows
from ..model.learner import Learner


class _Quickener:
    """Makes the rows of one fit quick, if they are many and the copy has `quick/`."""

    def __init__(self) -> None:
        self._accelerator: Any = None  # it keeps what the rounds of boosting can share

    def __call__(self, rows: Rows, learner: Learner) -> Rows:
        if len(rows.table) <= parts.PLAIN_ROWS:
            return rows
        if self._accelerator is None:
            with suppress(ModuleNotFoundError):
                from ..quick.fitting import Accelerator  # type: ignore[import, unused-ignore]

                self._accelerator = Accelerator()
        quick: Rows = self._accelerator.quicken(rows, learner) if self._accelerator else rows
        return quick


def quick_grower(observer: Observer | None = None) -> Grower:
    """Return a grower for one fit."""
    return Grower(observer, _Quickener())


def quick_log_loss(
    labels: Sequence[int], scores: Sequence[Sequence[float]], tally: Sequence[float]
) -> tuple[list[list[float]], list[float]] | None:
    """Return boosting's residuals and each row's loss, or None to leave them to the plain code."""
    found = None
    if len(labels) > parts.PLAIN_ROWS:
        with suppress(ModuleNotFoundError):
            from ..quick.log_loss import by_column  # type: ignore[import, unused-ignore]

            found = by_column(labels, scores, tally)
    return found
