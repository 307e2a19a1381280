# SPDX-License-Identifier: MIT
"""Text, shares and thresholds, written so that a C compiler reads exactly them."""

from __future__ import annotations

import struct
from decimal import Context, Decimal
from math import floor, inf, isclose, nextafter

from ...errors import ModelError, excerpt
from ..flat import storable

_LONG_LONG, _WHOLE_ROW = 2**63 - 1, 2**62


def fixed_point(share: float) -> str:
    return f"{max(round(share * _WHOLE_ROW), int(share > 0))}LL"


def c_bounds(threshold: float) -> tuple[str, str]:
    number = float(threshold)
    if number != threshold and abs(threshold) > _LONG_LONG:
        raise ModelError(
            f"C has no type that holds the threshold {excerpt(threshold)}; export to Python"
        )
    integer = min(floor(threshold), _LONG_LONG)
    whole = f"{integer}LL" if integer >= -_LONG_LONG else f"-{_LONG_LONG}LL - 1"
    short = short_decimal(threshold)
    if short is not None and short > threshold:  # in 32 bits, 0.6499999999999999 would be 0.65
        (bits,) = struct.unpack("i", struct.pack("f", short))
        (below,) = struct.unpack("f", struct.pack("i", bits - 1 if short > 0 else bits + 1))
        return f"sizeof(double) < 8 ? {below!r} : {number!r}", whole
    return repr(nextafter(number, -inf) if number > threshold else number), whole


def short_decimal(threshold: float) -> float | None:
    """Return the decimal of 7 digits that a threshold is, but for the rounding of a midpoint."""
    short = float(f"{threshold:.7g}")
    is_in_range = not threshold or 1e-37 < abs(threshold) < 1e7
    if not (is_in_range and isclose(short, threshold, rel_tol=1e-12)):
        return None
    # In a few ranges, such as just under 0.001, 32 bits cannot tell such decimals apart.
    digits, decimal = Context(prec=7), Decimal(repr(short))
    near = map(float, (digits.next_minus(decimal), decimal, digits.next_plus(decimal)))
    return short if not short or len({struct.pack("f", each) for each in near}) == 3 else None


def c_string(text: str) -> str:
    """Return a literal. Octal escapes end after three digits, and leave no trigraph or comment."""
    data = storable(text, "C").encode()
    safe = [chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?*' else None for byte in data]
    return '"' + "".join(letter or f"\\{byte:03o}" for letter, byte in zip(safe, data)) + '"'


def braced(*items: object) -> str:
    return "{" + ", ".join(map(str, items)) + "}"
