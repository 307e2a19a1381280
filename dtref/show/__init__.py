# SPDX-License-Identifier: MIT
"""Worked solutions and drawings. A vendored copy may delete this folder."""

from .drawing import draw
from .explanation import Explanation, explain

__all__ = ["Explanation", "draw", "explain"]
