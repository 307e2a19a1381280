# SPDX-License-Identifier: MIT
"""What bad input raises, and the checks that raise it. A first reading can skip this file."""

import re
from collections.abc import Sequence
from numbers import Integral, Real
from sys import float_info

__all__ = ["DataError", "Error", "ModelError", "OptionError"]

# Controls, halves of surrogate pairs, line breaks, and marks that reverse the direction of text.
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
# A number as text, such as "-1.5" or "$1,200". "034" may be one, but "02134" is a postcode.
NUMERAL = re.compile(r"\s*[-+$€£]*(?!0[1-9]\d{3}$)(\d[\d,]*(\.\d*)?|\.\d+)([eE][-+]?\d+|%)?\s*")


class Error(ValueError):
    """Bad input of any kind. The message is one line that names the cause."""


class DataError(Error):
    """A table, a row or a count that cannot be used."""


class OptionError(Error):
    """An option that is out of range or does not apply."""


class ModelError(Error):
    """A model file or a submitted tree that is damaged, or that a format cannot hold."""


def one_of(name: str, value: object, choices: Sequence[str]) -> None:
    """Refuse a value that is not among the choices."""
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise OptionError(f"{name} must be one of {listed}, not {excerpt(value)}")


def amount(name: str, value: object) -> float:
    """Return a finite number that is not negative, and refuse anything else."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = int(value) if isinstance(value, Integral) else float(value)
        if 0 <= number <= float_info.max:
            return number
    raise OptionError(f"{name} must be a finite number >= 0, not {excerpt(value)}")


def whole(name: str, value: object, least: int = 0) -> int:
    """Return a whole number that is at least `least`, and refuse anything else."""
    if isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least:
        return int(value)
    raise OptionError(f"{name} must be a whole number >= {least}, not {excerpt(value)}")


def excerpt(value: object) -> str:
    """Quote a value in an error message, on one short line."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge integer"
    try:
        text = visible(repr(value))
    except RecursionError:
        return "a deeply nested value"
    return text if len(text) <= 60 else text[:57] + "..."


def visible(text: str) -> str:
    """Spell out the characters that would break a line, steer a terminal or reorder text."""
    return _INVISIBLE.sub(lambda found: ascii(found[0])[1:-1], text)
