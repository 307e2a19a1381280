# SPDX-License-Identifier: MIT
"""Checks on options, shared so that every option is refused in the same words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..errors import Error, OptionError, excerpt


def expect(
    name: str, value: object, kind: Any, wanted: str, error: type[Error] = OptionError
) -> None:
    """Refuse an argument of the wrong type, before it fails somewhere deep inside."""
    if not isinstance(value, kind):
        raise error(f"{name}: expected {wanted}, not {excerpt(value)}")


def switch(name: str, value: object) -> bool:
    """Return a true-or-false option. NumPy's booleans pass; the text "false" does not."""
    if type(value).__name__ not in ("bool", "bool_"):
        raise OptionError(f"{name} must be True or False, not {excerpt(value)}")
    return bool(value)


def name_list(name: str, value: str | Iterable[str]) -> tuple[str, ...]:
    """Return one name or several as a tuple, so that a lone name is not read by letter."""
    names = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
    for each in names:
        expect(name, each, str, "text, or a list of texts")
    return names
