# SPDX-License-Identifier: MIT
"""Lists and counts in messages. The kernel's `tables` writes single names and numbers."""

from __future__ import annotations

from collections.abc import Iterable

from ..tables import show_name

_LONGEST_NAME = 60


def show_names(names: Iterable[object], most: int = 12) -> str:
    """List names in a message, stopping after `most` of them."""
    listed = list(names)
    more = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(_shortened(show_name(name)) for name in listed[:most]) + more


def counted(number: int, noun: str, plural: str = "") -> str:
    """Write a count with its noun: 1 row, 2 rows."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 3] + "..."
