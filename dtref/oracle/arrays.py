# SPDX-License-Identifier: MIT
"""(X, y) or (X, y, sample_weight), as the table that a model was fitted on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..base.words import counted
from ..data.attribute import Attribute
from ..data.columns import class_column, row_weights
from ..data.frames import Frame, to_frame, to_list
from ..data.numbers import with_numbers
from ..data.table import CLASSIFICATION, REGRESSION, Table, Task, table_of_frame
from ..data.values import plain, spelling
from ..errors import DataError, excerpt
from ..store import strict_json
from ..store.model import KINDS, attribute_from_json, is_model_document, stored_classes
from ..tables import NUMERIC, Label


def for_scikit_learn(data: tuple[Any, ...], model: Any) -> Table:
    """It takes every cell for a number: booleans, categories and text too."""
    frame, y, weights = _unpacked(data, getattr(model, "feature_names_in_", None))
    columns = {name: _numbers(name, cells) for name, cells in frame.columns.items()}
    task: Task = CLASSIFICATION if hasattr(model, "classes_") else REGRESSION
    return _table(Frame(columns, True), y, weights, {}, task)


def for_document(data: tuple[Any, ...], document: Any, from_an_estimator: bool) -> Table:
    """A dtref model says what its columns and its task are. Else a y with fractions is a number."""
    if is_model_document(document):
        return _for_our_model(data, document, from_an_estimator)
    frame, y, weights = _unpacked(data, None)
    is_number = any(isinstance(each, float) and not each.is_integer() for each in map(plain, y))
    task: Task = REGRESSION if is_number else CLASSIFICATION
    return _table(frame, y, weights, frame.categories, task)


def _for_our_model(
    data: tuple[Any, ...], document: dict[str, Any], from_an_estimator: bool
) -> Table:
    """Leave out the rows that the fit did.

    An estimator leaves out every row of weight 0. `fit` leaves out only those that would bring
    a value or a class of their own, since J48 counts the others.
    """
    own = list(map(attribute_from_json, strict_json.list_of(document, "attributes", dict)))
    frame, y, weights = _unpacked(data, [attribute.name for attribute in own])
    task = KINDS[document["kind"]]
    declared = {attribute.name: attribute.values for attribute in own if attribute.values}
    weightless = {row for row, weight in enumerate(row_weights(weights, len(y))) if not weight}
    classes = None
    if weights and 0 < len(weightless) < len(y):
        strangers = _with_unknown_values(frame, own, weightless)
        if task == CLASSIFICATION:
            classes, of_other_classes = _classes_in_use(y, stored_classes(document), weightless)
            strangers |= of_other_classes
        left_out = weightless if from_an_estimator else strangers
        frame = replace(
            frame, columns={name: _without(own, left_out) for name, own in frame.columns.items()}
        )
        y, weights = _without(y, left_out), _without(weights, left_out)
    numeric = [attribute.name for attribute in own if attribute.type == NUMERIC]
    return _table(with_numbers(frame, numeric, ()), y, weights, declared, task, classes)


def _with_unknown_values(frame: Frame, attributes: Sequence[Attribute], rows: set[int]) -> set[int]:
    """Return those of some rows that have a nominal value which the model lacks."""
    found = set()
    for attribute in attributes:
        if attribute.values and attribute.name in frame.columns:
            cells = frame.columns[attribute.name]
            known = {*attribute.values, None}
            found |= {row for row in rows if attribute.cell(cells[row]) not in known}
    return found


def _classes_in_use(
    y: Sequence[Any], of_the_model: Sequence[Label], weightless: set[int]
) -> tuple[list[Label], set[int]]:
    """Return y's classes that have weight or that the model has, and the rows of the others."""
    classes, labels = class_column("y", y, None)
    known = set(map(spelling, of_the_model))
    used = {place for place, label in enumerate(classes) if spelling(label) in known}
    used |= {place for place in _without(labels, weightless) if place is not None}
    others = {row for row in weightless if labels[row] is not None and labels[row] not in used}
    return [classes[place] for place in sorted(used)], others


def _without(cells: Sequence[Any], rows: set[int]) -> list[Any]:
    return [cell for row, cell in enumerate(cells) if row not in rows]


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


def _table(
    frame: Frame, y: Any, weights: Any, declared: Any, task: Task, classes: Any = None
) -> Table:
    target = "y"
    while target in frame.columns:
        target += "_"
    frame = replace(frame, columns={**frame.columns, target: y})
    if classes:
        declared = {**declared, target: classes}
    return table_of_frame(frame, target, (), (), weights, declared, task)
