# SPDX-License-Identifier: MIT
# mypy: ignore-errors
"""What pickles of 1.0 find under this module's name."""

from .model.tree import Node, Tree

__all__ = ["Node", "Tree"]
