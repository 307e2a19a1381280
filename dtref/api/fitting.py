# SPDX-License-Identifier: MIT
"""Fitting any learner to any table."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from .. import induce, tables
from ..accelerated.fitting import quick_grower
from ..data.costs import ClassWeight, with_costs
from ..data.intake import full_table
from ..data.table import CLASSIFICATION, REGRESSION, Table
from ..errors import OptionError, excerpt
from ..learners.base import EnsembleLearner, TreeLearner
from ..learners.c45 import C45
from ..learners.cart import CART
from ..learners.id3 import ID3
from ..learners.observer import Observer
from ..model.either import Model
from ..model.ensemble import Ensemble
from ..model.learner import Learner
from ..model.tree import Tree
from .identifiers import refuse_identifiers

if TYPE_CHECKING:
    from concurrent.futures import Executor


@overload
def fit(  # type: ignore[overload-overlap]
    table: tables.Table,
    learner: EnsembleLearner,
    *,
    class_weight: ClassWeight = None,
    executor: Executor | None = None,
) -> Ensemble: ...
@overload
def fit(
    table: tables.Table,
    learner: Learner | induce.ID3 | None = None,
    *,
    class_weight: ClassWeight = None,
    executor: Executor | None = None,
) -> Tree: ...
def fit(
    table: tables.Table,
    learner: Learner | induce.ID3 | None = None,
    *,
    class_weight: ClassWeight = None,
    executor: Executor | None = None,
) -> Model:
    """Learn a `Tree`, or an `Ensemble`. The default learner is `C45()`, or for regression `CART()`.

    The table says which column is the class, by default the last. Its columns of numbers or
    dates are ordered, and all others are nominal. With `class_weight={"No": 5}`, a mistake on
    a No costs 5, so each such row counts five times; "balanced" makes the classes weigh the same.
    A forest grows its trees through the `executor`, which changes nothing but the time.

    >>> import dtref
    >>> print(fit(dtref.sample("weather"), ID3(max_depth=1)))
    Outlook = Overcast: Yes (4)
    Outlook = Rainy: Yes (5/2)
    Outlook = Sunny: No (5/2)
    """
    return fit_observed(with_costs(full_table(table), class_weight), learner, None, executor)


def fit_observed(
    table: Table, learner: object, observer: Observer | None, executor: Any = None
) -> Model:
    """Fit, and tell an observer of each step."""
    if not (executor is None or hasattr(executor, "submit") or hasattr(executor, "map")):
        raise OptionError(f"executor: expected a concurrent.futures one, not {excerpt(executor)}")
    chosen = or_default(learner, table.task)
    model: Model
    if isinstance(chosen, EnsembleLearner):
        model = chosen.learn(table, quick_grower(observer), executor)
    else:
        model = chosen.learn(table, quick_grower(observer))
    refuse_identifiers(model, table)
    return model


def or_default(learner: object, task: str = CLASSIFICATION) -> TreeLearner | EnsembleLearner:
    """Return the given learner, the kernel's ID3 in full, or for None the task's usual one."""
    if isinstance(learner, (TreeLearner, EnsembleLearner)):
        return learner
    if type(learner) is induce.ID3:
        return ID3(**vars(learner))
    if learner is not None:
        raise OptionError(f"a learner is one such as ID3() or CART(), not {excerpt(learner)}")
    return CART() if task == REGRESSION else C45()
