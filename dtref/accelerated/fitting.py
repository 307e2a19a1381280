# SPDX-License-Identifier: MIT
"""The grower that finds `quick/`."""

from __future__ import annotations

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
