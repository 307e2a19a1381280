# SPDX-License-Identifier: MIT
"""Letting an object with `fit` and `predict` answer the protocol's requests."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cached_property, partial
from inspect import signature
from math import nan
from typing import Any

from ...data.table import CLASSIFICATION, REGRESSION, Task
from ...errors import OptionError
from ...model.learner import Learner
from ...tables import NOMINAL
from ..claims import as_json
from ..problem import Problem
from .program import Misbehaviour

_OWN_NAMES = {"max_depth": ("max_depth",), "min_leaf": ("min_samples_leaf", "min_leaf")}


def is_estimator(implementation: Any) -> bool:
    return all(callable(getattr(implementation, name, None)) for name in ("fit", "predict"))


def task_of(model: Any) -> Task:
    """Ask in scikit-learn's two ways whether it predicts numbers."""
    if isinstance(model, type):
        return CLASSIFICATION  # only an object can be asked, and `Estimator` says so
    kind = getattr(model, "_estimator_type", None)
    with suppress(AttributeError, ImportError):
        kind = model.__sklearn_tags__().estimator_type
    return REGRESSION if kind == "regressor" else CLASSIFICATION


class Estimator:
    """Fits a fresh copy of one object for each request."""

    def __init__(self, model: Any, learner: Learner) -> None:
        if isinstance(model, type):
            raise OptionError(f"give an object, such as {model.__name__}(), and not its class")
        try:
            self._model, self._learner = deepcopy(model), learner
        except Exception as error:
            raise OptionError(f"the object is copied for each table, but: {error}") from error
        has = model.get_params() if hasattr(model, "get_params") else dir(model)
        self.options: dict[str, str] = {}  # those that can be varied, with its names for them
        for option, names in _OWN_NAMES.items():
            for name in names:
                if name in has and self._can_set(name):
                    self.options[option] = name

    def _can_set(self, name: str) -> bool:
        """Tell an option from a read-only property, or a field of a frozen record."""
        if hasattr(self._model, "set_params"):
            return True
        model = deepcopy(self._model)
        try:
            setattr(model, name, getattr(model, name, None))
        except AttributeError:
            return False
        return True

    @property
    def dialects(self) -> list[str]:
        """The conventions that it has by being one of scikit-learn's trees."""
        is_theirs = any(k.__module__.startswith("sklearn.tree") for k in type(self._model).__mro__)
        return ["min-leaf-in-rows", "min-gain-by-share"] if is_theirs else []

    def numbered(self, problem: Problem) -> Problem:
        """Name the classes that have rows by whole numbers, as most such objects need."""
        if problem.task == REGRESSION:
            return problem
        present = {row[-1] for row in problem.rows}
        first, step = (1, 2) if self._takes_any_numbers else (0, 1)
        labels = [label for label in problem.classes if label in present]
        numbers = {label: first + step * place for place, label in enumerate(labels)}
        known = problem.keeping([n for n, row in enumerate(problem.rows) if row[-1] in numbers])
        rows = tuple((*row[:-1], numbers[row[-1]]) for row in known.rows)
        return replace(known, rows=rows, classes=tuple(numbers.values()))

    @cached_property
    def _takes_any_numbers(self) -> bool:
        """Tell whether it means to: it lists them in `classes_`, or turns them into positions."""
        cells, classes = _array([[0.0], [1.0]] * 20), _array([1, 3] * 20)
        with suppress(Exception), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            model = deepcopy(self._model)
            model.fit(cells, classes)
            has_positions = _flat(model.predict(cells), len(cells)) == [0, 1] * 20
            return has_positions or list(model.classes_) == [1, 3]
        return False

    def other_uses(self) -> dict[str, Callable[[dict[str, Any]], Any]]:
        """Return what else a thorough run does with it, under words for a report."""
        return {
            "given whole numbers as integers": partial(self, in_integers=True),
            "fitted and asked once before, with one target for all rows": partial(self, twice=True),
        }

    def __call__(
        self, request: dict[str, Any], in_integers: bool = False, twice: bool = False
    ) -> dict[str, Any]:
        model = deepcopy(self._model)
        if "weights" in request and not _takes_weights(model):
            return {"unsupported": "its fit takes no sample_weight"}
        for option, name in self.options.items():
            value = request["learner"][option]
            if value == getattr(self._learner, option):
                continue
            if hasattr(model, "set_params"):
                model.set_params(**{name: value})
            else:
                setattr(model, name, value)
        if twice:
            rows = [[*row[:-1], request["rows"][0][-1]] for row in request["rows"]]
            _fit_and_ask(model, {**request, "rows": rows}, in_integers)
        return _fit_and_ask(model, request, in_integers)


def _fit_and_ask(model: Any, request: dict[str, Any], in_integers: bool) -> dict[str, Any]:
    rows, queries, has_classes = request["rows"], request["queries"], "classes" in request
    targets = [row[-1] if has_classes or in_integers else float(row[-1]) for row in rows]
    weights = [float(weight) for weight in request.get("weights", ())]
    more = {"sample_weight": _array(weights)} if weights else {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a test suite may have made them errors
        _call(model, "fit", _cells(rows, request, in_integers), _array(targets), **more)
        predictions = _call(model, "predict", _cells(queries, request))
        reply = {"predictions": _flat(predictions, len(queries))}
        if has_classes and hasattr(model, "predict_proba"):
            reply["probabilities"] = _call(model, "predict_proba", _cells(queries, request))
    return reply


def _call(model: Any, method: str, *arguments: Any, **options: Any) -> Any:
    try:
        return getattr(model, method)(*arguments, **options)
    except Exception as error:
        if method == "predict_proba" and isinstance(error, NotImplementedError):
            return None
        reason = f"its {method} raised {type(error).__name__}: {error}"
        raise Misbehaviour("crash", reason) from error


def _takes_weights(model: Any) -> bool:
    parameters = signature(model.fit).parameters.values()
    return any(each.name == "sample_weight" or each.kind == each.VAR_KEYWORD for each in parameters)


def _cells(rows: list[list[Any]], request: dict[str, Any], in_integers: bool = False) -> Any:
    """Return X. A missing number is NaN, and a missing text None."""
    is_text = [attribute["type"] == NOMINAL for attribute in request["attributes"]]

    def number(cell: float | None) -> float:
        if cell is None:
            return nan
        return cell if in_integers else float(cell)

    cells = [[x if text else number(x) for x, text in zip(row, is_text)] for row in rows]
    return _array(cells, object if any(is_text) else None)


def _array(items: list[Any], kind: type | None = None) -> Any:
    try:
        import numpy  # type: ignore[import, unused-ignore]
    except ImportError:
        return items
    return numpy.array(items, dtype=kind)


def _flat(predictions: Any, count: int) -> Any:
    """Take a column, or any other sequence, for a list."""
    items = as_json(predictions)
    if isinstance(items, list) and len(items) == count:
        return [each[0] if isinstance(each, list) and len(each) == 1 else each for each in items]
    got = f"{len(items)} answers" if isinstance(items, list) else type(predictions).__name__
    raise Misbehaviour("malformed", f"asked about {count} rows, its predict gave {got}")
