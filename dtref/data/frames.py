# SPDX-License-Identifier: MIT
"""The one door for Python data. Rows, arrays and frames all become named columns of values.

No library is imported. NumPy, pandas, polars and Arrow are known by their attributes.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from typing import Any

from ..base.words import counted, show_names
from ..errors import DataError, excerpt
from .columns import refuse_repeats
from .values import plain

_LISTERS = ("to_pylist", "tolist", "to_list")
# Single and half precision, as each library names them. Arrow's `float` is the first.
_NARROW = re.compile(r"(?i)(?:sparse\[)?(?:(float16|halffloat)|float32|float(?=$|\[))")


@dataclass
class Frame:
    """Columns by name. If they came without names, they are called x0, x1 and so on."""

    columns: dict[str, Sequence[Any]]
    named: bool
    labels: Sequence[str] = ()  # such as a frame's column numbers, which are no names but may move
    categories: dict[str, Any] = field(default_factory=dict)  # their order, or None for no order
    bits: dict[str, int] = field(default_factory=dict)  # of the columns of 32-bit or 16-bit floats

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))


def to_frame(data: Any, names: Any = None, shared_keys: bool = False, noun: str = "rows") -> Frame:
    """Return the data's columns, or those of `names`, which also name columns that have none.

    Dicts must all have the same keys, unless only their `shared_keys` are wanted.
    """
    names = None if names is None else _checked(names)
    record_fields = getattr(getattr(data, "dtype", None), "names", None)
    labels = record_fields or _labels(data)
    if labels is None:
        frame = _from_rows(to_list(data, noun), names, shared_keys)
        for name, cells in frame.columns.items():
            if bits := _bits(data, cells):
                frame.bits[name] = bits
        return frame
    labels = list(labels)
    texts = ["_".join(filter(None, map(str, x))) if type(x) is tuple else str(x) for x in labels]
    named = any(isinstance(label, (str, tuple)) for label in labels)
    own = _checked(texts) if named else _numbered(len(labels))
    if names and (record_fields or not named) and len(names) == len(own):
        own = _renamed(own, names) if named else names
    frame, positions = Frame({}, named or bool(names), texts), dict(zip(own, range(len(own))))
    for name in names or own:
        if name not in positions:
            raise DataError(f"no column {excerpt(name)}; choose from {show_names(own)}")
        place = positions[name]
        series = data.iloc[:, place] if hasattr(type(data), "iloc") else data[labels[place]]
        frame.columns[name] = to_list(series, f"cells of {excerpt(name)}")
        frame.categories.update(zip([name], _categories(series)))
        if bits := _bits(series, frame.columns[name]):
            frame.bits[name] = bits
    lengths = set(map(len, frame.columns.values()))
    if not any(lengths):
        raise DataError("the table has no rows or no columns; give at least one of each")
    if len(lengths) > 1:
        raise DataError(
            f"columns differ in length, from {min(lengths)} to {max(lengths)}; pad them"
        )
    return frame


def _labels(data: Any) -> Any:
    """Return the labels of a frame's columns. Its class is asked, as a column may have any name."""
    if hasattr(type(data), "collect"):
        raise DataError(f"a {type(data).__name__} has no cells yet; collect() it first")
    if isinstance(data, Mapping) and not hasattr(data, "toarray"):
        return data
    labels = getattr(data, "column_names" if hasattr(type(data), "column_names") else "columns", 0)
    return labels if isinstance(labels, Iterable) else None


def to_list(values: Any, noun: str) -> list[Any]:
    """Return an array, a series or any other sequence as a list of Python values."""
    if str(getattr(values, "dtype", "")) == "category":  # by code: beside a NaN, 40 becomes 40.0
        (order,) = _categories(values)
        codes = getattr(values, "cat", values).codes.tolist()
        return [None if code < 0 else order[code] for code in codes]
    values = values.toarray() if hasattr(values, "toarray") else values
    method = next((name for name in _LISTERS if hasattr(values, name)), None)
    if method is None and hasattr(values, "__array__"):
        values, method = values.__array__(), "tolist"
    if hasattr(values, "astype") and hasattr(values, "strides") and values.dtype.kind in "mM":
        values = values.astype(f"{values.dtype.kind}8[us]")  # or `tolist` may give bare integers
    values = getattr(values, method)() if method else values
    if isinstance(values, (str, Mapping)) or not isinstance(values, Iterable):
        raise DataError(f"the {noun} must be a list or an array, not {excerpt(values)}")
    return list(values)


def _categories(series: Any) -> list[Any]:
    """Return [the order of a column's categories], [None] if they have none, or else []."""
    kind = getattr(series, "dtype", getattr(series, "type", None))
    if hasattr(kind, "pyarrow_dtype"):
        return _categories(getattr(series, "array", series).__arrow_array__())
    if hasattr(kind, "index_type"):  # Arrow's dictionary, in the order of first use unless ordered
        whole = series.combine_chunks() if hasattr(series, "chunks") else series
        return [whole.dictionary.to_pylist() if getattr(kind, "ordered", False) else None]
    if type(kind).__name__ not in ("CategoricalDtype", "Enum"):
        return []
    order = map(plain, getattr(kind, "categories", ()))
    return [[each if isinstance(each, (str, int, float, date)) else str(each) for each in order]]


def _bits(source: Any, cells: Sequence[Any]) -> int | None:
    """Return 32 or 16 if a column, or else its first cell, is of such floats."""
    first = next((cell for cell in cells if plain(cell) is not None), None)
    for each in (source, first):
        if found := _NARROW.match(str(getattr(each, "dtype", getattr(each, "type", "")))):
            return 16 if found[1] else 32
    return None


def _numbered(count: int) -> list[str]:
    return [f"x{position}" for position in range(count)]


def _checked(names: Iterable[Any]) -> list[str]:
    names = list(map(plain, names))
    if not all(isinstance(name, str) for name in names):
        raise DataError(f"column names must be text, not {excerpt(names)}")
    refuse_repeats(names, "column name")
    return names


def _from_rows(rows: list[Any], names: list[str] | None, shared_keys: bool) -> Frame:
    if not rows:
        raise DataError("the table has no rows; give at least one")
    are_lists = set(map(type, rows)) <= {list, tuple}
    rows = rows if are_lists else [_row(row, number, names) for number, row in enumerate(rows, 1)]
    named = names is not None or isinstance(rows[0], Mapping)
    if names is None and named:
        dicts = [row for row in rows if isinstance(row, Mapping)]
        names = _checked(dict.fromkeys(chain.from_iterable(dicts)))
        names = [name for name in names if not shared_keys or all(name in row for row in dicts)]
    elif names is None:
        names = _numbered(len(rows[0]))
    if not are_lists or set(map(len, rows)) != {len(names)}:
        rows = [_row_cells(row, number, names) for number, row in enumerate(rows, 1)]
    cells = tuple(chain.from_iterable(rows))
    return Frame({name: cells[place :: len(names)] for place, name in enumerate(names)}, named)


def _row(row: Any, number: int, names: Sequence[str] | None) -> Any:
    """Return a dict if the row's cells have names, as a series' or a named tuple's do."""
    if isinstance(row, Mapping):
        return row
    if isinstance(row, (str, bytes)) or not (isinstance(row, Iterable) or hasattr(row, "__len__")):
        raise DataError(
            f"row {number} is {excerpt(row)}. Reshape your data: give a list or dict for each row"
        )
    cells: Any = row
    keys = getattr(row, "_fields", getattr(getattr(row, "dtype", None), "names", None)) or ()
    keys = list(row.keys() if hasattr(row, "keys") else keys)
    if str not in map(type, keys):
        return list(cells)
    is_renamed = names and len(names) == len(keys) and not hasattr(row, "iloc")
    return dict(zip(_renamed(keys, names or ()) if is_renamed else keys, cells))


def _renamed(own: Sequence[str], names: Sequence[str]) -> list[str]:
    """Give a record's fields other names, unless that would move one name to another field."""
    return list(own if any(new != old and new in own for old, new in zip(own, names)) else names)


def _row_cells(row: Any, number: int, names: Sequence[str]) -> Sequence[Any]:
    if isinstance(row, Mapping):
        absent = [name for name in names if name not in row]
        if absent:
            raise DataError(f"row {number} lacks {show_names(absent)}; give None for missing")
        return [row[name] for name in names]
    if len(row) != len(names):
        raise DataError(
            f"row {number} has {counted(len(row), 'cell')} for "
            f"{counted(len(names), 'column')}; give None for a missing cell"
        )
    return list(row)
