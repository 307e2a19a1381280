# SPDX-License-Identifier: MIT
"""From an estimator's parameters and X to a table, a learner and a model."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

from .. import induce
from ..api import catalogue
from ..api.fitting import fit, or_default
from ..api.remarks import remarks
from ..api.weight_scale import scaled_up
from ..base.options import name_list
from ..base.workers import processes
from ..data.attribute import Attribute
from ..data.cautions import (
    is_measurement,
    like_an_id,
    odd_target,
    plain_numbers,
    seldom_recur,
    signs_of_an_id,
)
from ..data.costs import with_costs
from ..data.counts import row_counts
from ..data.frames import Frame
from ..data.numbers import with_numbers
from ..data.table import CLASSIFICATION, REGRESSION, Table, table_of_frame
from ..data.values import spelling
from ..errors import DataError, whole
from ..learners.cart.choosing_alpha import folds_to_fill
from ..learners.cart.learner import CART
from ..learners.ordinal import check_ordinal
from ..model.learner import Learner
from ..tables import NOMINAL
from .arrays import give_warnings
from .base import TreeEstimator

_NOT_THE_LEARNERS = ("nominal", "numeric", "class_weight", "random_state", "n_jobs")
_HOW_TO_DECLARE = "make it an ordered categorical column, or give numbers"


def fit_columns(
    model: TreeEstimator,
    frame: Frame,
    name: object,
    targets: Sequence[Any],
    weights: Sequence[float],
    classes: Sequence[Any],
) -> None:
    """Learn classes, or if there are none, a number."""
    target = name if isinstance(name, str) else "class" if classes else "y"
    while target in frame.columns:
        target += "_"
    nominal, numeric = (_columns_for(option, model, frame) for option in ("nominal", "numeric"))
    frame = with_numbers(frame, numeric, nominal)
    kept = [row for row, weight in enumerate(weights) if weight > 0]
    columns = {
        name: cells if len(kept) == len(frame) else [cells[row] for row in kept]
        for name, cells in {**frame.columns, target: targets}.items()
    }
    declared = {**frame.categories, **({target: classes} if classes else {})}
    task, weights = CLASSIFICATION if classes else REGRESSION, [weights[row] for row in kept]
    rows = replace(frame, columns=columns)
    table = table_of_frame(rows, target, nominal, (), weights, declared, task)
    table, learner = with_costs(table, _class_weight(model, classes)), _learner(model)
    check_ordinal(table, getattr(learner, "ordinal", ()), _HOW_TO_DECLARE)
    table, changes = scaled_up(table, learner)
    learner = _with_folds(model, learner, table)
    doubts = _doubts(table, frame.named, chosen=[*nominal, *numeric])
    give_warnings([*table.notes, *doubts, *changes, *remarks(table, learner)], stacklevel=4)
    with processes(_process_count(model.n_jobs), "n_jobs") as executor:
        model.tree_ = fit(table, learner, executor=executor)
    model.keep_columns(frame, numeric)


def _columns_for(option: str, model: TreeEstimator, frame: Frame) -> list[str]:
    """Return the columns that an option names. Whatever its name, the first is also x0."""
    aliases = {f"x{position}": name for position, name in enumerate(frame.columns)}
    given = name_list(option, getattr(model, option))
    return [each if each in frame.columns else aliases.get(each, each) for each in given]


def _class_weight(model: TreeEstimator, classes: Sequence[Any]) -> Any:
    """Drop the costs of classes that y lacks, as one fold may, unless they could be misspelt."""
    given = getattr(model, "class_weight", None)
    if not isinstance(given, Mapping):
        return given
    column = Attribute("class_weight", NOMINAL, tuple(map(spelling, classes)))
    present = {
        label: cost
        for label, cost in given.items()
        if label in classes or column.cell(label) in column.positions
    }
    return present if len(present) == len(classes) or len(classes) == 1 else given


def _learner(model: TreeEstimator) -> Learner:
    given = model.get_params().items()
    options = {n: value for n, value in given if value is not None and n not in _NOT_THE_LEARNERS}
    if isinstance(model.algorithm, (Learner, induce.ID3)):
        learner = catalogue.with_options(or_default(options.pop("algorithm")), options)
    else:
        learner = catalogue.learner_from_json(options)
    if model.random_state is None or "seed" in options or not learner.draws:
        return learner
    return replace(learner, seed=_seed(model.random_state))


def _with_folds(model: TreeEstimator, learner: Learner, table: Table) -> Learner:
    """Use fewer folds than ten to choose alpha by, if there are fewer rows and none were asked."""
    if not (isinstance(learner, CART) and learner.chooses_alpha):
        return learner
    if sum(row_counts(table.weights)) == 1:
        raise DataError("alpha cannot be chosen from 1 sample; give more rows, or a number")
    is_given = model.folds is not None or isinstance(model.algorithm, Learner)
    return learner if is_given else replace(learner, folds=folds_to_fill(learner, table))


def _seed(random_state: Any) -> int:
    if hasattr(random_state, "randint"):  # NumPy's RandomState, which each fit advances
        return int(random_state.randint(0, 2**31 - 1))
    return whole("random_state", random_state)


def _process_count(n_jobs: Any) -> Any:
    """Read n_jobs as scikit-learn does: -1 is every processor, and -2 all but one."""
    if isinstance(n_jobs, Integral) and int(n_jobs) < 0:
        return max((os.cpu_count() or 1) + 1 + int(n_jobs), 1)
    return n_jobs


def _doubts(table: Table, named: bool, chosen: Sequence[str]) -> Iterator[str]:
    """Yield warnings only, as the types of X and the choice of a classifier are obeyed."""
    is_bare = not named and len(table.attributes) == 1  # such as the 0, 1, 2 of an example
    for attribute, cells in zip(table.attributes, table.cells):
        is_meant = attribute.name in chosen or (is_bare and attribute.type != NOMINAL)
        if not is_meant and signs_of_an_id(attribute, cells):
            yield f"{like_an_id(attribute.name)}; if it is one, drop it from X"
    count, numbers = len(table.classes), plain_numbers(table.classes)
    if is_measurement(numbers, len(table)) or seldom_recur(count, len(table)):
        yield (
            f"{odd_target(table.target, count, bool(numbers))}, but each is taken as a class; "
            "choose another y, group its values, or use TreeRegressor"
        )
