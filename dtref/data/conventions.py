# SPDX-License-Identifier: MIT
"""The conventions that a file can follow."""

from __future__ import annotations

from ..errors import OptionError, excerpt, one_of

DATE_ORDERS = ("dmy", "mdy")


def check_conventions(delimiter: str | None, decimal: str | None, date_order: str | None) -> None:
    """Refuse what no file could follow, whether an option or a model file says it."""
    if decimal is not None:
        one_of("decimal", decimal, (".", ","))
    if date_order is not None:
        one_of("date_order", date_order, DATE_ORDERS)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n\0'):
        raise OptionError(f"a delimiter is one character, not {excerpt(delimiter)}")
