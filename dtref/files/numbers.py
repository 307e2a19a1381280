# SPDX-License-Identifier: MIT
"""Numbers as people write them: either decimal mark, grouped digits, a currency or per cent."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress

from ..base import parts
from ..data.values import LONGEST_NUMBER, plain_number

INFINITIES = {
    sign + word: float(sign + "inf")
    for sign in ("", "+", "-")
    for word in ("inf", "Inf", "INF", "infinity", "Infinity", "∞")
}
UNITS = "$€£¥₹%"
_SAME = {code + 0xFEE0: code for code in b"0123456789.,-+"}  # full-width forms
_SAME.update(str.maketrans("\u2212\u00a0\u202f\u2009\u2019", "-   '"))  # minus, spaces, quote
_DECORATED = re.compile(f"([+-]?)([{UNITS}]?) ?([^{UNITS}]*[^ {UNITS}]) ?([{UNITS}]?)")


def _pattern(mark: str, groups: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<group>[{groups}])(?:\d{{3}}(?P=group))*\d{{3}}"
    lakhs = rf"[1-9]\d?(?:[{groups[0]}]\d\d)+[{groups[0]}]\d{{3}}"
    digits = rf"(?:\d+|{grouped}|{lakhs})(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[+-]?(?:{digits})(?:[eE][+-]?\d+)?", re.ASCII)


_PATTERNS = {".": _pattern(".", ", '"), ",": _pattern(",", ". '")}
_TO_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def parse_number(text: str, mark: str) -> float | None:
    """Read a number whose decimal mark is `mark`, or return None.

    >>> parse_number("1.234,5", ","), parse_number("-$1,234", "."), parse_number("1,5", ".")
    (1234.5, -1234.0, None)
    """
    number = plain_number(text) if mark == "." or "." not in text else None
    if number is not None or len(text) > LONGEST_NUMBER:
        return number
    found = _DECORATED.fullmatch(text.translate(_SAME))
    if not found:
        return None
    sign, before, digits, after = found.groups()
    if (before and after) or not _PATTERNS[mark].fullmatch(sign + digits):
        return None
    return plain_number((sign + digits).translate(_TO_PLAIN[mark]))


def numbers_at_once(texts: Collection[str], mark: str) -> list[float] | None:
    """Return what `parse_number` would for each of many texts, if the accelerator can."""
    if len(texts) > parts.PLAIN_ROWS:
        with suppress(ModuleNotFoundError):
            from ..quick.plain_numbers import short_numbers  # type: ignore[import, unused-ignore]

            numbers: list[float] | None = short_numbers(texts, mark)
            return numbers
    return None
