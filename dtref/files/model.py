# SPDX-License-Identifier: MIT
"""What pickles of 1.0 find under this module's name."""

from ..store.model import load, save  # type: ignore[import, unused-ignore]

__all__ = ["load", "save"]
