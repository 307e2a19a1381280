# SPDX-License-Identifier: MIT
# mypy: ignore-errors
"""What pickles of 1.1 find under this module's name."""

from ..model.tree import Tree

__all__ = ["Tree"]
