# SPDX-License-Identifier: MIT
# mypy: ignore-errors
"""What pickles of 1.0 find under this module's name."""

from ..learners.cost_complexity import PruningStage, pruning_path

__all__ = ["PruningStage", "pruning_path"]
