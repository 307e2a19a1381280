# SPDX-License-Identifier: MIT
# mypy: ignore-errors
"""What pickles of 1.0 find under this module's name."""

from .rules import Interval, OneOf

__all__ = ["Interval", "OneOf"]
