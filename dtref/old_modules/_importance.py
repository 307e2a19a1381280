# SPDX-License-Identifier: MIT
# mypy: ignore-errors
"""What pickles of 1.0 find under this module's name."""

from .learners.importance import feature_importance

__all__ = ["feature_importance"]
