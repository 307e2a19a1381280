# SPDX-License-Identifier: MIT
"""A column's name and type, and the conversion of Python values into its cells.

A nominal cell is text. A numeric cell is a float, or an int where a float would round it.
A date cell is a count of microseconds since 1970, so the learners see only a number.
A duration is a number of seconds. A missing cell is None.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any, Final, Literal

from .. import tables
from ..base.stored import Stored
from ..errors import DataError, excerpt
from ..tables import NOMINAL, NUMERIC, exact_number, show_name
from .values import DAY, EPOCH, MICROSECOND, meaning, microseconds, parse_iso, plain, spelling

AttributeType = Literal["nominal", "numeric", "date"]
DATE: Final = "date"
_AS_GOOD_AS: dict[object, object] = {"true": 1, "false": 0, 1: "true", 0: "false"}


@dataclass(frozen=True)
class Attribute(Stored, tables.Attribute):
    """A column that a tree may test. `type` is "nominal", "numeric" or "date"."""

    is_duration: bool = field(default=False, repr=False)
    fold_case: bool = field(default=False, repr=False, compare=False)

    @cached_property
    def singletons(self) -> tuple[tuple[str], ...]:
        """Each value as a group of its own. All the tests on this attribute share them."""
        return tuple((value,) for value in self.values)

    @cached_property
    def _meanings(self) -> dict[object, str]:
        return {meaning(value, self.fold_case): value for value in reversed(self.values)}

    def match(self, text: str) -> str:
        """Return the nominal value that a text stands for, or else the text, which is unseen.

        Rows from files, frames and dicts all meet a model by this rule, and so do classes.

        >>> windy = Attribute("windy", "nominal", ("TRUE", "FALSE"))
        >>> [windy.match(text) for text in ("True", "0", "maybe")]
        ['TRUE', 'FALSE', 'maybe']
        """
        if text in self.positions or not self.values:
            return text
        key = meaning(text, self.fold_case)
        return self._meanings.get(key, self._meanings.get(_AS_GOOD_AS.get(key), text))

    def cell(self, value: object) -> Any:
        """Return the cell that holds a Python value."""
        value = plain(value)
        if value is None:
            return None
        if self.type == NOMINAL and isinstance(value, (str, int, float, date)):
            return self.match(spelling(value))
        if self.is_duration and isinstance(value, timedelta):
            return value.total_seconds()
        if self.type == NUMERIC and isinstance(value, (int, float)):
            return _number(value)
        if self.type == DATE:
            with suppress(OverflowError):
                moment = parse_iso(value) if isinstance(value, str) else value
                if isinstance(moment, date):
                    return microseconds(moment)
        wanted = {NOMINAL: "text", NUMERIC: "a number", DATE: "a date such as 2024-01-31"}
        raise DataError(
            f"column {excerpt(self.name)} takes {wanted[self.type]} or None, not {excerpt(value)}"
        )

    def midpoint(self, low: float, high: float) -> float:
        """Return the point halfway between two cells. Between two days it is a whole day."""
        if self.type != DATE:
            return super().midpoint(low, high)
        unit = DAY if low % DAY == high % DAY == 0 else 1
        return (low + high) // (2 * unit) * unit

    def value(self, cell: float) -> float | date:
        """Return the number or date that an ordered cell stands for."""
        if self.type != DATE:
            return exact_number(cell)
        moment = EPOCH + int(cell) * MICROSECOND
        return moment if cell % DAY else moment.date()

    def show(self, cell: float) -> str:
        """Write an ordered cell with every digit that it has."""
        return spelling(self.value(cell))

    def among(self, values: Collection[str]) -> str:
        """Name a set of nominal values, or the other values when those are fewer."""
        if len(values) == 1:
            return super().among(values)
        inside = [show_name(value) for value in self.values if value in values]
        outside = [show_name(value) for value in self.values if value not in values]
        if len(outside) == 1:
            return "!= " + outside[0]
        if 0 < len(outside) < len(inside):
            return "not in {" + ", ".join(outside) + "}"
        return "in {" + ", ".join(inside) + "}"

    def to_json(self) -> dict[str, Any]:
        """Describe the attribute for the model file."""
        unit = {"unit": "seconds"} if self.is_duration else {}
        return {**super().to_json(), **unit}


def ignoring_case(attributes: Iterable[Attribute]) -> tuple[Attribute, ...]:
    """Return the attributes of a table that was read with `fold_case`."""
    return tuple(each if each.fold_case else replace(each, fold_case=True) for each in attributes)


def _number(value: float) -> float:
    """Give equal numbers one form, so that row order cannot choose between 0.0 and -0.0."""
    with suppress(OverflowError):
        if float(value) == value:
            return value + 0.0
    return value
