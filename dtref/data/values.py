# SPDX-License-Identifier: MIT
"""Single values: their plain Python form, their text, and when two texts mean the same."""

from __future__ import annotations

import re
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from math import isfinite
from numbers import Integral, Real
from typing import Any
from unicodedata import normalize

from ..tables import Label, exact_number

EPOCH = datetime(1970, 1, 1)
MICROSECOND = timedelta(microseconds=1)
DAY = timedelta(days=1) // MICROSECOND
LONGEST_NUMBER = 400  # the largest float has 309 digits
_USUAL_MISSING = "? NA N/A n/a N.A. n.a. #N/A #NA <NA> NaN nan NULL null"
MISSING = frozenset(["", *_USUAL_MISSING.split()])  # as text spells it

_PLAIN = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_BIN = re.compile(r"[(\[][^ ,]+, [^ ,]+[)\]]")
_ISO_DATE = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?)?"
    r"(?: ?(?:Z|([+-])(\d\d)(?::?(\d\d))?))?",
    re.ASCII,
)


def plain(value: Any) -> Any:
    """Return other libraries' scalars as Python's own, and every form of missing as None."""
    if value is None or (type(value) in (str, int, bool, float) and value == value):
        return value
    kind = type(value).__name__
    if kind in ("NAType", "NaTType", "MaskedConstant"):
        return None
    if kind in ("datetime64", "timedelta64"):
        return value.astype(f"{kind}[us]").item()
    if kind in ("bool", "bool_"):
        return bool(value)
    if isinstance(value, str) or kind == "Interval":
        return str.__str__(value) if isinstance(value, str) else str(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, (Real, Decimal)):
        return None if value != value else float(value)
    return plain(value.as_py()) if hasattr(value, "as_py") else value


def spelling(value: Label | date) -> str:
    """Return a value as the text of a nominal cell, in which 5 and 5.0 are the same."""
    if isinstance(value, date):
        return value.isoformat()
    return value if isinstance(value, str) else str(exact_number(value))


def meaning(text: str, fold_case: bool) -> object:
    """Return what is left of a nominal value, whichever program has written it out again.

    >>> pairs = [("5", "5.0"), ("TRUE", "true"), ("(0, 9]", "(0.0, 9.0]"), ("5", "05"), ("a", "A")]
    >>> [meaning(one, False) == meaning(other, False) for one, other in pairs]
    [True, True, True, False, False]
    """
    text = normalize("NFC", text).strip()
    if not is_code(text) and (number := plain_number(text)) is not None:
        return number
    if _BIN.fullmatch(text):
        text = re.sub(r"\.0\b", "", text)
    return parse_iso(text) or (folded(text) if fold_case or is_truth(text) else text)


def is_truth(text: str) -> bool:
    return text.lower() in ("true", "false")


def is_code(text: str) -> bool:
    """Tell whether digits start with a zero, as those of a postcode may and a count's do not."""
    return text[:1] == "0" and len(text) > 1 and text.isdigit()


def folded(text: str) -> str:
    """Return the form in which texts that differ only in case, width or spacing are equal."""
    return " ".join(normalize("NFKC", text).casefold().split())


def plain_number(text: str) -> float | None:
    """Read a number as programs write it. Whole numbers keep every digit."""
    if len(text) > LONGEST_NUMBER or not _PLAIN.fullmatch(text):
        return None
    number = float(text)
    if not isfinite(number):
        return None
    return int(text) if abs(number) >= 2**53 and text.lstrip("+-").isdigit() else number


def microseconds(moment: date) -> int:
    """Count from 1970. A moment with a time zone is first moved to UTC."""
    if not isinstance(moment, datetime):
        moment = datetime(moment.year, moment.month, moment.day)
    elif moment.utcoffset() is not None:
        moment = moment.astimezone(timezone.utc).replace(tzinfo=None)
    return int((moment - EPOCH) // MICROSECOND)


def parse_iso(text: str) -> datetime | None:
    """Read an ISO 8601 date. `fromisoformat` accepts different forms on different Pythons."""
    match = _ISO_DATE.fullmatch(text)
    if match is None:
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    fraction, sign, hours, minutes = match.groups("")[6:]
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    try:
        moment = datetime(year, month, day, hour, minute, second, int(fraction.ljust(6, "0")[:6]))
        return moment + offset if sign == "-" else moment - offset
    except (ValueError, OverflowError):
        return None
