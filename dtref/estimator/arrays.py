# SPDX-License-Identifier: MIT
"""Taking X, y and weights as scikit-learn gives them, and answering in its arrays."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from ..data.columns import class_column, number_column, row_weights
from ..data.frames import Frame, to_frame, to_list
from ..data.values import plain
from ..errors import DataError, OptionError, excerpt


def features_of(X: Any, shared_keys: bool = False) -> Frame:
    """Return X's columns. The odd wording is what scikit-learn's own checks look for."""
    if getattr(getattr(X, "dtype", None), "kind", None) == "c":
        raise DataError("Complex data not supported; give X real numbers")
    frame = to_frame(X, shared_keys=shared_keys, noun="rows of X")
    if not frame.columns:
        shape = f"shape=({getattr(X, 'shape', [0])[0]}, 0)"
        raise DataError(
            f"X has no rows or no columns: 0 feature(s) ({shape}) while a minimum of 1 is required."
        )
    return frame


def from_scikit_learn(name: str, otherwise: type) -> Any:
    """Return one of its exceptions, if it is in use."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)


def give_warnings(messages: Iterable[str], stacklevel: int) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=stacklevel)


def _target_column(y: Any, rows: int, noun: str) -> list[Any]:
    if y is None:
        raise OptionError("this requires y to be passed, but the target y is None")
    if len(getattr(y, "shape", ())) == 2:
        y, *others = to_frame(y).columns.values()
        if others:
            raise DataError(f"y has {len(others) + 1} columns; give one {noun} for each row")
        kind = from_scikit_learn("DataConversionWarning", UserWarning)
        message = "A column-vector y was passed when a 1d array was expected"
        warnings.warn(message, kind, stacklevel=4)
    given = to_list(y, "classes in y" if noun == "class" else "numbers in y")
    given = [each[0] if isinstance(each, list) and len(each) == 1 else each for each in given]
    if len(given) != rows:
        raise DataError(f"X has {rows} rows and y has {len(given)}; give a {noun} for each row")
    return given


def classes_in(y: Any, rows: int) -> tuple[Sequence[Any], list[Any]]:
    """Return the classes, and each row's class."""
    classes, positions = class_column("y", _target_column(y, rows, "class"), None)
    if None in positions:
        raise DataError(f"y has no class in row {positions.index(None) + 1}; drop that row")
    for label in classes:
        if isinstance(label, float) and not label.is_integer():
            raise DataError(
                f"Unknown label type: y is continuous ({excerpt(label)}), not classes; "
                "use TreeRegressor"
            )
    return classes, [classes[position or 0] for position in positions]


def numbers_in(y: Any, rows: int) -> Sequence[Any]:
    numbers = number_column("y", _target_column(y, rows, "number"))
    if None in numbers:
        raise DataError(f"y has no number (NaN) in row {numbers.index(None) + 1}; drop that row")
    return numbers


def sample_weights(sample_weight: Any, rows: int) -> Sequence[float]:
    if isinstance(plain(sample_weight), (int, float)):
        sample_weight = [sample_weight] * rows
    given = None if sample_weight is None else to_list(sample_weight, "sample_weight")
    weights = row_weights(given, rows)
    if not any(weights):
        raise DataError("every sample weight is zero; give some row a weight")
    return weights


def labels_array(classes: Sequence[Any]) -> Any:
    is_mixed = len(set(map(type, classes))) > 1
    return as_array(list(classes), object if is_mixed or isinstance(classes[0], str) else None)


def as_array(values: list[Any], kind: Any = None) -> Any:
    try:
        import numpy  # type: ignore[import, unused-ignore]
    except ImportError:
        return values
    return numpy.array(values, dtype=kind)
