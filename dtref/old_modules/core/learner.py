# SPDX-License-Identifier: MIT
# mypy: ignore-errors
"""What pickles of 1.1 find under this module's name."""

from ..model.learner import Learner

__all__ = ["Learner"]
