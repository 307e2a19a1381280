# SPDX-License-Identifier: MIT
"""Reading JSON that may be damaged, and checking it field by field."""

from __future__ import annotations

import json
from collections.abc import Mapping
from sys import float_info
from typing import Any, TypeVar

from ..base import limits
from ..errors import ModelError, excerpt

_Field = TypeVar("_Field")
_NOUNS = {
    str: "text",
    list: "a list",
    dict: "an object",
    int: "a whole number",
    bool: "true or false",
}


def parse_json(text: str | bytes) -> Any:
    """Return the value that the text holds. Its size must already have been limited."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ModelError(f"line {error.lineno}: not valid JSON ({error.msg})") from None
    except UnicodeError:
        raise ModelError("not valid JSON, which is in UTF-8, 16 or 32") from None
    except ValueError:
        raise ModelError("the JSON holds a number too long to read") from None
    except RecursionError:
        raise ModelError(
            "the JSON nests deeper than Python can read; give a deep tree as a flat list of nodes"
        ) from None


def required(record: Mapping[str, Any], key: str, kind: type[_Field]) -> _Field:
    """Return a field that must be there, and of exactly this type."""
    if key not in record:
        raise ModelError(f"{key!r} is missing")
    if type(record[key]) is not kind:
        raise ModelError(f"{key!r} must be {_NOUNS[kind]}, not {excerpt(record[key])}")
    value: _Field = record[key]
    return value


def nullable(record: Mapping[str, Any], key: str, kind: type[_Field]) -> _Field | None:
    return None if record.get(key) is None else required(record, key, kind)


def list_of(record: Mapping[str, Any], key: str, kind: type[_Field]) -> list[_Field]:
    items = required(record, key, list)
    if not set(map(type, items)) <= {kind}:
        raise ModelError(f"each item of {key!r} must be {_NOUNS[kind]}")
    return items


def is_number(value: object) -> bool:
    """Tell whether a value is a finite number, and not true or false."""
    return type(value) in (int, float) and abs(value) <= float_info.max  # type: ignore[arg-type]


def finite(record: Mapping[str, Any], key: str) -> float:
    if not is_number(record.get(key)):
        raise ModelError(f"{key!r} must be a finite number, not {excerpt(record.get(key))}")
    return float(record[key])


def numbers_of(record: Mapping[str, Any], key: str, classes: int) -> tuple[float, ...]:
    """Return a list of weights, one for each class."""
    weights = required(record, key, list)
    fits = len(weights) == classes and set(map(type, weights)) <= {int, float}
    if not (fits and all(0 <= weight <= 2 * limits.TOTAL_WEIGHT for weight in set(weights))):
        raise ModelError(f"{key!r} must be {classes} finite numbers >= 0, one for each class")
    floats = {weight: weight + 0.0 for weight in set(weights)}  # many classes share one 0.0
    return tuple(map(floats.__getitem__, weights))
