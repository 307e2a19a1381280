# SPDX-License-Identifier: MIT
"""The record of a pruning level that was chosen by cross-validation."""

from __future__ import annotations

from dataclasses import dataclass

from ..base.stored import Stored


@dataclass(frozen=True)
class ValidatedStage(Stored):
    """A tree on the pruning path. An error is a mean: of squares, or of mistakes by their cost."""

    alpha: float
    leaves: int
    training_error: float
    error: float  # cross-validated
    standard_error: float


@dataclass(frozen=True)
class Validation(Stored):
    """The alpha that was chosen, and the stages that it was chosen from."""

    alpha: float
    stages: tuple[ValidatedStage, ...]
