# SPDX-License-Identifier: MIT
"""(X, y) or (X, y, sample_weight), as the table that a model was fitted on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..base.words import counted
from ..data.frames import Frame, to_frame, to_list
from ..data.numbers import with_numbers
from ..data.table import CLASSIFICATION, REGRESSION, Table, Task, table_of_frame
from ..data.values import plain
from ..errors import DataError, excerpt
from ..store import strict_json
from ..store.model import KINDS, attribute_from_json
from ..tables import NUMERIC


def for_scikit_learn(data: tuple[Any, ...], model: Any) -> Table:
    """It takes every cell for a number: booleans, categories and text too."""
    frame, y, weights = _unpacked(data, getattr(model, "feature_names_in_", None))
    columns = {name: _numbers(name, cells) for name, cells in frame.columns.items()}
    task: Task = CLASSIFICATION if hasattr(model, "classes_") else REGRESSION
    return _table(Frame(columns, True), y, weights, {}, task)


def for_document(data: tuple[Any, ...], document: Any) -> Table:
    """A dtref model says what its columns and its task are. Else a y with fractions is a number."""
    if isinstance(document, dict) and document.get("format") == "dtref":
        own = list(map(attribute_from_json, strict_json.list_of(document, "attributes", dict)))
        frame, y, weights = _unpacked(data, [attribute.name for attribute in own])
        declared = {attribute.name: attribute.values for attribute in own if attribute.values}
        numeric = [attribute.name for attribute in own if attribute.type == NUMERIC]
        frame = with_numbers(frame, numeric, ())
        return _table(frame, y, weights, declared, KINDS[document["kind"]])
    frame, y, weights = _unpacked(data, None)
    is_number = any(isinstance(each, float) and not each.is_integer() for each in map(plain, y))
    task: Task = REGRESSION if is_number else CLASSIFICATION
    return _table(frame, y, weights, frame.categories, task)


def _unpacked(data: tuple[Any, ...], names: Any) -> tuple[Frame, list[Any], list[Any] | None]:
    if len(data) not in (2, 3):
        raise DataError(f"give (X, y) or (X, y, sample_weight), not {counted(len(data), 'item')}")
    X, y, weights = (*data, None)[:3]
    frame = to_frame(X, names, noun="rows of X")
    targets = [*to_frame(y).columns.values()] if len(getattr(y, "shape", ())) == 2 else [y]
    y = to_list(targets[0], "targets in y")
    if len(targets) > 1 or not frame.columns or len(y) != len(frame):
        raise DataError("y must have one target for each row of X")
    if isinstance(plain(weights), (int, float)):
        weights = [weights] * len(y)
    return frame, y, None if weights is None else to_list(weights, "sample weights")


def _numbers(name: str, cells: Any) -> Sequence[Any]:
    try:
        return [None if cell is None else float(cell) for cell in map(plain, cells)]
    except (TypeError, ValueError):
        raise DataError(f"{excerpt(name)} must hold the numbers that the model was given") from None


def _table(frame: Frame, y: Any, weights: Any, declared: Any, task: Task) -> Table:
    target = "y"
    while target in frame.columns:
        target += "_"
    frame = replace(frame, columns={**frame.columns, target: y})
    return table_of_frame(frame, target, (), (), weights, declared, task)
