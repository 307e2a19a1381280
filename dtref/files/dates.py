# SPDX-License-Identifier: MIT
"""Dates in their usual spellings, and in the patterns that an ARFF file declares."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from datetime import datetime

from ..data.values import parse_iso
from ..errors import DataError, excerpt

SHORT_YEARS = "has two-digit years, which are read as 1969 to 2068"
_MONTHS = "january february march april may june july august september october november december"
# The groups bear Java's letters: y M d, H m s, a for am or pm, Z for a zone. f is a fraction.
_TIME = (
    r"(?:(?:,? |T)(?P<H>\d\d?):(?P<m>\d\d)(?::(?P<s>\d\d)(?:[.,](?P<f>\d{1,9}))?)?"
    r"(?: ?(?P<a>[ap])\.?m\.?)?(?: ?(?P<Z>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?))?)?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY, _NAME = r"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<M>[a-z]{3,9})\.?"
_SPELLINGS = [
    re.compile(spelling + _TIME, re.ASCII | re.IGNORECASE)
    for spelling in (
        r"(?P<y>\d{4})([-/.])(?P<M>\d\d?)\2(?P<d>\d\d?)",
        r"(?P<y>\d{4})年(?P<M>\d\d?)月(?P<d>\d\d?)日",
        r"(?P<first>\d\d?)([-/.]) ?(?P<second>\d\d?)\2 ?(?P<y>\d{4})",
        r"(?P<first>\d\d?)/(?P<second>\d\d?)/(?P<y>\d\d)",
        r"(?P<first>\d\d)([-.])(?P<second>\d\d)\2(?P<y>\d\d)",
        _WEEKDAY + _DAY + "[-/ ]" + _NAME + r"[-/, ] ?(?P<y>\d{4}|\d\d)",
        _WEEKDAY + _NAME + " " + _DAY + r",? (?P<y>\d{4})",
    )
]
_JAVA_FIELDS = {
    **dict.fromkeys("dHhms", r"\d\d?"),
    "y": r"\d{4}|\d\d",
    "M": r"\d\d?|[a-z]{3,9}",
    "S": r"\d{1,3}",
    "E": r"[a-z]{3,9}",
    "a": r"[ap](?=m)",
    "Z": r"Z|UTC|GMT|[+-]\d\d(?::?\d\d)?",
}


def _fields(text: str) -> dict[str, str]:
    matches = (spelling.fullmatch(text) for spelling in _SPELLINGS)
    return next((match.groupdict("") for match in matches if match), {})


def parse_date(text: str, order: str) -> datetime | None:
    """Read a date, or return None. `order` settles 01/02/2024: "dmy" or "mdy".

    >>> parse_date("01/02/2024", "dmy").date().isoformat(), parse_date("31/02/2024", "dmy")
    ('2024-02-01', None)
    """
    fields = _fields(text)
    if "first" in fields:
        pair = fields["first"], fields["second"]
        fields["d"], fields["M"] = pair if order == "dmy" else pair[::-1]
    return _moment(fields) if fields else None


def has_short_year(text: str) -> bool:
    return len(_fields(text).get("y", "")) == 2


def date_spelling(text: str) -> str:
    """Return the separator of a date such as 01/02/2024, and "yy" if its year is short."""
    match = re.match(r"\d\d?([-/.]) ?\d\d?\1 ?(\d{4})?", text)
    return match[1] + ("" if match[2] else "yy") if match else ""


def java_pattern(pattern: str) -> re.Pattern[str]:
    """Turn the pattern of an ARFF date attribute, such as yyyy-MM-dd, into an expression."""
    parts, seen = [], set()
    for token in re.finditer(r"'([^']*)'|([A-Za-z])\2*|.", pattern, re.DOTALL):
        letter = {"X": "Z", "z": "Z"}.get(token[2], token[2])
        if letter is None:
            parts.append(re.escape(token[0] if token[1] is None else token[1] or "'"))
        elif letter in _JAVA_FIELDS and letter not in seen:
            seen.add(letter)
            digits = r"\d\d" if token[0] == "yy" else _JAVA_FIELDS[letter]
            parts.append(f"(?P<{letter}>{digits})" + ("m" if letter == "a" else ""))
        else:
            raise DataError(f"cannot read {token[0][:9]} in the date pattern {excerpt(pattern)}")
    return re.compile("".join(parts), re.ASCII | re.IGNORECASE)


def parse_with(
    pattern: re.Pattern[str], on_short_year: Callable[[], None], text: str
) -> datetime | None:
    match = pattern.fullmatch(text)
    if not match:
        return None
    fields = match.groupdict("")
    if len(fields.get("y", "")) == 2:
        on_short_year()
    if "h" in fields:
        fields["H"], fields["a"] = fields["h"], fields.get("a", "a")
    return _moment({**fields, "f": fields.get("S", "").zfill(3)})


def _moment(fields: Mapping[str, str]) -> datetime | None:
    year, month = int(fields.get("y", 1970)), fields.get("M", "1").lower()
    if len(fields.get("y", "")) == 2:
        year += 1900 if year >= 69 else 2000
    if not month.isdigit():
        months = enumerate(_MONTHS.split(), 1)
        month = next((str(number) for number, name in months if name.startswith(month)), "0")
    hour, minute, second = (int(fields.get(letter) or 0) for letter in "Hms")
    if fields.get("a") and hour <= 12:
        hour = hour % 12 + (12 if fields["a"].lower() == "p" else 0)
    zone = fields.get("Z", "")
    return parse_iso(
        f"{year:04}-{int(month):02}-{int(fields.get('d', 1)):02}T{hour:02}:{minute:02}:{second:02}"
        f".{fields.get('f') or 0}{'' if zone.isalpha() else zone}"
    )
