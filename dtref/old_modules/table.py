# SPDX-License-Identifier: MIT
# mypy: ignore-errors
"""What pickles of 1.0 find under this module's name."""

from .data.reading import Reading
from .data.table import Table

__all__ = ["Reading", "Table"]
