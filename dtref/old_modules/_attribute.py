# SPDX-License-Identifier: MIT
# mypy: ignore-errors
"""What pickles of 1.0 find under this module's name."""

from .data.attribute import Attribute

__all__ = ["Attribute"]
