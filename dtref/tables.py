# SPDX-License-Identifier: MIT
# ruff: noqa: PYI019, UP007, RUF100  # written for Python 3.9
"""The training data, stored by column. A cell is text, a number, or None if it is missing.

The second half of the file is how names and numbers are written, which a first reading can skip.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, isnan, log10
from sys import float_info
from typing import Any, Final, Literal, TypeVar, Union

from .errors import NUMERAL, DataError, excerpt, visible

__all__ = ["Table"]

Label = Union[str, int, float]  # a class
NOMINAL: Final = "nominal"
NUMERIC: Final = "numeric"
AnyTable = TypeVar("AnyTable", bound="Table")


@dataclass(frozen=True)
class Attribute:
    """A column that a tree may test: nominal if it holds categories, and otherwise ordered."""

    name: str
    type: Literal["nominal", "numeric", "date"]  # only a subclass knows dates
    values: tuple[str, ...] = ()  # of a nominal attribute, in the order that settles ties

    @cached_property
    def positions(self) -> dict[str, int]:
        """The position of each nominal value."""
        return {value: position for position, value in enumerate(self.values)}

    def cell(self, value: Any) -> Any:
        """Return the cell that holds a Python value. None and NaN are missing.

        A nominal cell is text. A number or a boolean may stand for the value that it spells.
        """
        if _is_missing(value):
            return None
        if isinstance(value, str if self.type == NOMINAL else (int, float)):
            return value
        if (is_number(value) or type(value) is bool) and str(exact_number(value)) in self.positions:
            return str(exact_number(value))
        wanted = "text" if self.type == NOMINAL else "a number"
        raise DataError(f"column {excerpt(self.name)} takes {wanted} or None, not {excerpt(value)}")

    def is_unseen(self, cell: object) -> bool:
        """Tell whether a cell holds a nominal value that this attribute does not have."""
        return self.type == NOMINAL and cell is not None and cell not in self.positions

    def midpoint(self, low: float, high: float) -> float:
        """Return (low + high) / 2. Each is halved first, because their sum could overflow."""
        return low / 2 + high / 2

    def value(self, cell: float) -> Any:
        """Return an ordered cell as it is shown: 80.0 as 80."""
        return exact_number(cell)

    def show(self, cell: float) -> str:
        """Write an ordered cell with every digit that it has."""
        return str(self.value(cell))

    def among(self, values: Collection[str]) -> str:
        """Say that a nominal cell is one of some values. On ID3's branches there is just one."""
        return "= " + " or ".join(map(show_name, sorted(values)))

    def to_json(self) -> dict[str, Any]:
        """Describe the attribute for the model file."""
        values = {"values": list(self.values)} if self.type == NOMINAL else {}
        return {"name": self.name, "type": self.type, **values}


@dataclass(frozen=True)
class Table:
    """Rows to learn from. Make one with `Table.from_rows`."""

    attributes: tuple[Attribute, ...]
    target: str  # the name of the column that holds the classes
    classes: tuple[Label, ...]
    weights: tuple[float, ...]  # how many times each row counts
    cells: tuple[tuple[Any, ...], ...]  # one tuple for each attribute
    labels: tuple[Any, ...]  # each row's position in `classes`, or None

    @classmethod
    def from_rows(
        cls, rows: Sequence[Sequence[Any]], columns: Sequence[str], *, weights: Any = None
    ) -> Table:
        """Make a table from a list of cells for each row. The class comes last.

        A column of text or booleans is nominal, and one of numbers is numeric. Values and
        classes are sorted. A row's weight is how many rows it stands for: 1 unless given. So
        a row of weight 0 is left out. Scale shares up to average 1, or no branch will reach
        ID3's `min_leaf` of 1.

        >>> table = Table.from_rows([["u", 1.5, "yes"], ["v", None, "no"]], ["a", "x", "class"])
        >>> table.cells, table.classes, table.labels
        ((('u', 'v'), (1.5, None)), ('no', 'yes'), (1, 0))
        """
        _check_shape(rows, columns)
        weights = _weights(weights, len(rows))
        *given, targets = zip(*[row for row, weight in zip(rows, weights) if weight > 0])
        attributes = tuple(map(_attribute_for, columns, given))
        cells = tuple(tuple(map(each.cell, column)) for each, column in zip(attributes, given))
        classes = tuple(sorted(_distinct(columns[-1], targets)))
        positions = {label: position for position, label in enumerate(classes)}
        labels = tuple(map(positions.get, targets))
        return cls(attributes, columns[-1], classes, tuple(filter(None, weights)), cells, labels)

    def __len__(self) -> int:
        """Count the rows."""
        return len(self.labels)

    @cached_property
    def cells_of(self) -> dict[str, tuple[Any, ...]]:
        """Each attribute's cells, by its name."""
        return {attribute.name: cells for attribute, cells in zip(self.attributes, self.cells)}

    def recoded(
        self: AnyTable, new: Attribute, code: Callable[[Any], int], values: Sequence[Any]
    ) -> AnyTable:
        """Replace the attribute of this name, and each of its known cells by values[code(cell)].

        >>> table = Table.from_rows([[1, "a"], [9, "b"], [None, "b"]], ["x", "class"])
        >>> size = Attribute("x", "nominal", ("small", "large"))
        >>> table.recoded(size, lambda cell: cell > 5, size.values).cells
        (('small', 'large', None),)
        """
        column = self.cells_of[new.name]
        changed = tuple(None if cell is None else values[code(cell)] for cell in column)
        attributes = tuple(new if old.name == new.name else old for old in self.attributes)
        cells = tuple({**self.cells_of, new.name: changed}.values())
        return replace(self, attributes=attributes, cells=cells)


def _check_shape(rows: Any, columns: Any) -> None:
    """Refuse all but a list of names, and a list of rows with a cell for each."""
    is_names = isinstance(columns, (list, tuple)) and set(map(type, columns)) == {str}
    if not is_names or len(set(columns)) < len(columns):
        raise DataError(f"columns must be a list of different names, not {excerpt(columns)}")
    if not isinstance(rows, (list, tuple)) or not rows:
        raise DataError(f"rows must be a list of at least one row, not {excerpt(rows)}")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, (list, tuple)) or len(row) != len(columns):
            raise DataError(f"row {number} must list {len(columns)} cells, not {excerpt(row)}")


def _attribute_for(name: str, column: Sequence[Any]) -> Attribute:
    """Return the attribute that a column's cells imply.

    Numbers that are still text, as from `csv.reader`, would each be a category and teach nothing.
    """
    values = _distinct(name, column)
    texts = [value for value in values if isinstance(value, str) and any(map(str.isdigit, value))]
    if len(texts) > 10 and len(list(filter(NUMERAL.fullmatch, texts))) >= 0.95 * len(texts):
        raise DataError(f"column {excerpt(name)} has numbers as text; use float(), or add a letter")
    if any(isinstance(value, (str, bool)) for value in values):
        return Attribute(name, NOMINAL, tuple(sorted(map(str, values))))
    return Attribute(name, NUMERIC)


def _distinct(name: str, column: Sequence[Any]) -> set[Any]:
    """Return a column's values, which must be all text, all booleans or all finite numbers."""
    known = [value for value in column if not _is_missing(value)]
    is_nominal = isinstance(next(iter(known), 0), (str, bool))
    for value in known:
        if not (type(value) is type(known[0]) if is_nominal else is_number(value)):
            wanted = "all text, all booleans or all finite ints and floats, with None for missing"
            found = " and ".join(dict.fromkeys(map(excerpt, (known[0], value))))
            raise DataError(f"column {excerpt(name)} must be {wanted}, but has {found}")
    return set(known)


def _weights(given: Any, rows: int) -> tuple[float, ...]:
    """Return one weight for each row."""
    if given is None:
        return (1.0,) * rows
    is_list = isinstance(given, (list, tuple)) and len(given) == rows and all(map(is_number, given))
    if not is_list or min(given) < 0 or not 0 < sum(map(float, given)) <= 1e15:
        raise DataError("weights must list a number >= 0 per row: not all 0, at most 1e15 in all")
    return tuple(map(float, given))


def is_number(value: Any) -> bool:
    """Tell whether a value is a finite number, and not True or False."""
    is_numeric = isinstance(value, (int, float)) and not isinstance(value, bool)
    return is_numeric and abs(value) <= float_info.max


def _is_missing(value: object) -> bool:
    """Tell whether a value is None or NaN."""
    return value is None or (isinstance(value, float) and isnan(value))


def show_name(name: object) -> str:
    """Write a name, value or class: bare, or in quotes where bare could be misread."""
    text = str(name)
    if text and text == text.strip() == visible(text) and "," not in text and text[0] != '"':
        return text
    return '"' + visible(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def exact_number(number: float) -> float:
    """Return a whole float as an int, which prints without a point and without rounding."""
    if isinstance(number, float) and number.is_integer() and abs(number) < 1e21:
        return int(number)
    return number


def show_weight(weight: float) -> str:
    """Write a weight of rows to two decimals, or if it is below 1 to three digits."""
    if weight < 1:
        return f"{weight:.3g}"
    return f"{weight:.2f}".rstrip("0").rstrip(".")


def show_share(share: float) -> str:
    """Write a share as a percentage, keeping 0% and 100% for none and all."""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1 - 1e-12:
        return ">99.9%"
    return f"{100 * share:.1f}".rstrip("0").rstrip(".") + "%"


def show_number(number: float, spread: float = 0.0) -> str:
    """Write six digits of a mean, or more if they are whole or its rows' `spread` needs them.

    >>> show_number(44.33333333), show_number(1000000000.7512817, 0.5)
    ('44.3333', '1000000000.7513')
    """
    size = log10(abs(number) or 1)
    before_point = floor(size) + 1 if size < 15 else 0
    digits = max(6, before_point, floor(size - log10(spread)) + 5 if spread else 0)
    return str(exact_number(float(f"{number:.{min(digits, 17)}g}")))


def show_mean(mean: float, deviation: float) -> str:
    """Write the mean of some rows. If they all agree on a short number, that is written in full."""
    in_full = str(exact_number(mean))
    if not deviation and len(in_full) < 16:
        return in_full
    return show_number(mean, deviation or min(abs(mean), 1))
