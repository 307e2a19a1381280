# SPDX-License-Identifier: MIT
"""Which rows a tree learns from, and which it is tested on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import fsum, sqrt
from operator import truediv
from random import Random
from typing import TYPE_CHECKING, Any, cast

from ..api.fitting import fit_observed, or_default
from ..api.identifiers import refuse_identifiers
from ..base.random_stream import checked_seed
from ..base.workers import in_order
from ..data.columns import number_column
from ..data.costs import ClassWeight, with_costs
from ..data.folds import Fold, all_but, dealt, in_fold, random_folds
from ..data.intake import full_table
from ..data.table import REGRESSION, Table, build_table
from ..data.values import folded
from ..errors import DataError, OptionError, excerpt, whole
from ..learners.cart.choosing_alpha import folds_to_fill
from ..learners.observer import Observer
from ..model.classes import class_attribute
from ..model.either import Model, expect_model
from ..model.learner import Learner
from ..model.tree import Tree
from ..predict import Row, verdict
from ..tables import NOMINAL, Label
from .classes import ClassScore, Evaluation
from .context import ratio
from .numbers import NumberScore, RegressionEvaluation

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Case = tuple[Row, Any, float]  # a row, its class or number if it has one, and its weight
if TYPE_CHECKING:

    class Result(Evaluation, RegressionEvaluation):
        """An `Evaluation`, or for regression a `RegressionEvaluation`.

        The table decides which, and its type does not say. With a union, every caller would have
        to ask. So a type checker is shown the figures of both, each with its own type.
        """


def cross_validate(
    table: Table,
    learner: Learner | None = None,
    *,
    folds: int = 10,
    seed: int = 0,
    class_weight: ClassWeight = None,
    executor: Executor | None = None,
) -> Result:
    """Test each fold on a tree fitted to the others. The folds have the table's class mix.

    All is learnt anew for each fold: alpha, and "balanced" class weights too. The folds are
    fitted through the `executor`, which changes nothing but the time.

    >>> import dtref
    >>> result = cross_validate(dtref.sample("weather"), dtref.ID3(), folds=14)
    >>> round(result.accuracy, 3), round(result.baseline, 3)
    (0.786, 0.643)
    """
    return cross_validate_observed(table, learner, folds, seed, class_weight, None, executor)[0]


def cross_validate_observed(
    table: Table,
    learner: Learner | None,
    folds: int,
    seed: int,
    class_weight: ClassWeight,
    observer: Observer | None,
    executor: Executor | None,
) -> tuple[Result, Model]:
    """Cross-validate, telling the observer of each step. Also return the tree of all the rows."""
    table = full_table(table)
    parts = _folds(table, whole("folds", folds, 2), whole("seed", seed))
    whole_tree = _fit(with_costs(table, class_weight), learner, observer, executor)
    named = dict(zip(table.classes, whole_tree.costs)) or None
    costs = class_weight if isinstance(class_weight, str) else named
    jobs = [(fold, whole_tree.learner, costs, None if executor else observer) for fold in parts]
    trees = in_order(executor, _fit_without, table, jobs)
    score = _new_score(whole_tree, None)
    scores = []
    for fold, tree in zip(parts, trees):
        refuse_identifiers(tree, table)
        scores.append(score.add(tree, _examples(tree, in_fold(table, fold))))
    kind = "stratified cross-validation" if table.classes else "cross-validation"
    score.weighted = table.weights.count(1.0) + table.weights.count(0.0) < len(table)
    score.rows = len(_with_a_target(table))  # a row that counts for several is in several folds
    result = score.summary(f"{folds}-fold {kind}, seed {seed}")
    result = replace(result, fold_scores=tuple(each for each in scores if each is not None))
    return _in_context(result, whole_tree, table), whole_tree


def holdout(tree: Model, table: Table, *, class_weight: ClassWeight = None) -> Result:
    """Test a fitted tree on another table, whose columns are bound by name.

    Mistakes cost what they did in training, unless `class_weight` says otherwise.
    """
    expect_model(tree)
    table = full_table(table)
    if table.task != tree.task:
        raise DataError(
            f"the tree is for {tree.task}, but {excerpt(table.target)} was read for {table.task}; "
            f"read the table with task={tree.task!r}, target={excerpt(tree.target)}"
        )
    return score_examples(tree, _examples(tree, table), class_weight, None)


def score_examples(
    tree: Model, examples: Iterable[_Case], class_weight: ClassWeight, training: Table | None
) -> Result:
    """Test a tree on any number of rows, none of which is kept."""
    score = _new_score(tree, class_weight)
    score.add(tree, examples)
    return _in_context(score.summary("held-out test"), tree, training)


def _new_score(
    tree: Model, class_weight: ClassWeight, ranks: bool = True
) -> ClassScore | NumberScore:
    if tree.task == REGRESSION:
        if class_weight is not None:
            raise OptionError("class_weight applies to classes only; give the rows weights instead")
        return NumberScore()
    own = dict(zip(tree.classes, tree.costs)) or None
    return ClassScore(tree.classes, own if class_weight is None else class_weight, ranks)


def _in_context(
    result: Evaluation | RegressionEvaluation, tree: Model, training: Table | None
) -> Result:
    score = _new_score(tree, None, ranks=False)
    own = score.add(tree, _examples(tree, training)) if training else None
    own = _score_in_leaves(tree) if own is None else own
    return cast("Result", replace(result, leaves=tree.leaves, depth=tree.depth, training_score=own))


def _score_in_leaves(tree: Model) -> float | None:
    """Return a tree's training score without the rows. One with a missing cell counts in parts."""
    if not isinstance(tree, Tree):
        return None
    leaves = [(i, node) for i, node in enumerate(tree.nodes) if not node.children]
    if tree.task == REGRESSION:
        return sqrt(fsum(leaf.squared_error or 0 for _, leaf in leaves) / tree.root.weights[0])
    costs = tree.costs or [1] * len(tree.classes)
    if 0 in costs:  # that class has left no trace
        return None
    answers = [(leaf, tree.classes.index(verdict(tree, i))) for i, leaf in leaves]
    right = fsum(leaf.weights[label] / costs[label] for leaf, label in answers)
    return ratio(right, fsum(map(truediv, tree.root.weights, costs)))


def _fit_without(
    table: Table, fold: Fold, learner: Any, costs: ClassWeight, observer: Observer | None
) -> Model:
    """Fit to the other rows."""
    training = _as_if_read_alone(all_but(table, range(len(table)), fold))
    if isinstance(costs, dict):
        costs = {label: cost for label, cost in costs.items() if label in training.classes}
    return _fit(with_costs(training, costs), learner, observer, None)


def _fit(table: Table, learner: Any, observer: Observer | None, executor: Executor | None) -> Model:
    """Fit, choosing alpha by no more folds than the rows can fill."""
    if or_default(learner, table.task).chooses_alpha:
        learner = replace(learner, folds=folds_to_fill(learner, table))
    return fit_observed(table, learner, observer, executor)


def _folds(table: Table, folds: int, seed: int) -> list[Fold]:
    if table.task != REGRESSION:
        return stratified_folds(table, folds, seed)
    return random_folds(table, _with_a_target(table), folds, checked_seed(seed))


def stratified_folds(table: Table, folds: int, seed: int) -> list[Fold]:
    """Shuffle the rows of each class, and deal them out like cards."""

    def by_class(deck: list[int]) -> list[int]:
        draw = Random(seed).random  # the one method whose stream every Python keeps the same
        return sorted(deck, key=lambda row: (table.labels[row], draw()))

    return dealt(table, _with_a_target(table), folds, seed, by_class)


def _with_a_target(table: Table) -> list[int]:
    pairs = enumerate(zip(table.labels, table.weights))
    return [row for row, (label, weight) in pairs if label is not None and weight]


def _as_if_read_alone(table: Table) -> Table:
    """Forget the undeclared values and classes that only other rows had."""
    orders = {each.name: each.values for each in table.attributes if each.type == NOMINAL}
    declared: dict[str, Sequence[Label]] = {**orders, table.target: table.classes}
    declared = {name: values for name, values in declared.items() if name in table.declared}
    columns = table.columns()
    return build_table(columns, table.target, list(orders), (), table.weights, declared, table.task)


def _examples(tree: Model, table: Table) -> Iterator[_Case]:
    """Match a table to a tree, as a file of new rows is matched."""
    columns, fold_case = table.columns(), tree.reading.fold_case or table.reading.fold_case
    for name in [name for name in (*tree.tested, tree.target) if name not in columns]:
        similar = [other for other in columns if folded(other) == folded(name)]
        if len(similar) == 1 and similar[0] not in [each.name for each in tree.attributes]:
            columns[name] = columns[similar[0]]
    target = tree.target if tree.target in columns else table.target
    if target != tree.target and any(
        folded(each.name) == folded(target) for each in tree.attributes
    ):
        raise DataError(
            f"the table lacks the target, {excerpt(tree.target)}; its own is {excerpt(target)}, "
            "which the model has as an attribute"
        )
    matched = [*tree.tested.values(), *([class_attribute(tree, target)] if tree.classes else ())]
    for attribute in matched:
        if fold_case and attribute.type == NOMINAL and attribute.name in columns:
            folding = replace(attribute, fold_case=True)
            columns[attribute.name] = list(map(folding.cell, columns[attribute.name]))
    rows = (dict(zip(columns, cells)) for cells in zip(*columns.values()))
    actual = columns[target] if tree.classes else number_column(target, columns[target])
    return zip(rows, actual, table.weights)
