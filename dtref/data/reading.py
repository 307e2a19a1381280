# SPDX-License-Identifier: MIT
"""The conventions of the file that a table came from."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from ..base.stored import Stored


@dataclass(frozen=True)
class Reading(Stored):
    """How a file's cells were read. A model keeps it, to read new files in the same way."""

    delimiter: str | None = None
    decimal: str | None = None
    date_order: str | None = None
    na: tuple[str, ...] | None = None
    fold_case: bool = False
    percent: tuple[str, ...] = ()  # the columns whose numbers carried a %
    header: bool = True
    columns: tuple[str, ...] = ()  # all of them, in order, for binding a file without a header
    weighted: bool = False  # whether some row's weight was not 1
    date_marks: tuple[str, ...] = ()  # the separators that showed `date_order`; if none, any
    scaled: bool = False  # whether the weights were scaled to average 1

    def to_json(self) -> dict[str, Any]:
        """Describe it for the model file. The last three keys are written only when set."""
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in asdict(self).items()
            if value or key not in ("weighted", "date_marks", "scaled")
        }
