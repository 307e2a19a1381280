# SPDX-License-Identifier: MIT
"""The `evaluate` command."""

from __future__ import annotations

import json
import shlex
from argparse import Namespace
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Optional

from ..api import catalogue
from ..api.fitting import fit_observed
from ..base.disk import naming
from ..base.grid import align
from ..base.words import show_names
from ..base.workers import processes
from ..data.counts import row_counts
from ..data.table import Table
from ..errors import DataError, OptionError, excerpt
from ..evaluate.classes import Evaluation
from ..evaluate.trials import cross_validate_observed, score_examples
from ..learners.cart.learner import CART
from ..learners.cart.path_table import (
    PATH_HEADER,
    choice_in_words,
    error_meaning,
    path_rows,
    thinned,
)
from ..model.either import Model
from ..store.model import load
from ..tables import show_name
from .flags import class_weight_of, file_options_of, given_options, learner_of, learning_flags
from .lone_leaf import why_no_test
from .queries import Queries
from .same_table import learner_words
from .terminal import display, progress, tell, warn
from .training import describe, read_training, with_folds

if TYPE_CHECKING:
    from ..evaluate.trials import Result

    _Outcome = tuple[Result, Model, Optional[Model]]  # the last holds the path, if that is wanted

_STAGES_PRINTED = 200


def evaluate_command(options: Namespace) -> None:
    result, tree, path = (_learn_and_test if options.model is None else _test_saved)(options)
    if tree.validation:
        tell(choice_in_words(tree))
    learner = catalogue.learner_to_json(tree.learner, task=tree.task)
    if options.json:
        figures = result.to_json()
        if options.model is None:
            figures["learner"] = learner
        if tree.validation:
            figures["alpha"] = tree.validation.alpha
        if path and path.validation:
            figures["path"] = list(map(asdict, path.validation.stages))
        display(json.dumps(figures))
    else:
        text = f"{result}\n\nlearner: {shlex.join(learner_words(learner))}"
        display(f"{text}\n\n{_path_text(path)}" if path else text)


def _test_saved(options: Namespace) -> _Outcome:
    names = ["folds", "seed", "jobs"] if options.seed else ["folds", "jobs"]  # 0 is its default
    if unused := learning_flags(options) + [f"--{name}" for name in given_options(options, names)]:
        raise OptionError(f"{unused[0]} does not apply to a saved --model; drop it")
    tree = load(options.model)
    if options.task not in (None, tree.task):
        raise OptionError(f"the model is for {tree.task}; drop --task")
    if options.path and not tree.validation:
        raise OptionError("only a model fitted with --alpha cv or 1se has a --path")
    return _test_on(options.data, tree, options, None), tree, tree if options.path else None


def _learn_and_test(options: Namespace) -> _Outcome:
    learner = learner_of(options)
    if options.path and not isinstance(learner, CART):
        raise OptionError("--path is the pruning path of CART; give --algorithm cart")
    if options.test and options.folds is not None and not (options.path or learner.chooses_alpha):
        raise OptionError("--folds is not allowed with --test, unless it is to choose alpha by")
    table, learner = read_training(options, learner)
    if learner.draws:
        learner = with_folds(replace(learner, seed=options.seed), table, options.folds)
    folds = _usual_folds(table) if options.folds is None else options.folds
    path_learner = learner  # differs if --path is wanted of a learner whose alpha is fixed
    if options.path and not learner.chooses_alpha:
        path_learner = with_folds(
            replace(learner, alpha="cv", seed=options.seed), table, options.folds
        )
    with progress() as state, processes(options.jobs, "--jobs") as executor, naming(options.data):
        work = learner.work(table) * (1 if options.test else folds)
        work += 0 if path_learner is learner else path_learner.work(table)
        state.start("fitting", work if options.test or not executor else 0)
        if options.test is None:
            plain, costs = replace(table, costs=()), class_weight_of(options)
            costs = dict(zip(table.classes, table.costs)) if isinstance(costs, dict) else costs
            result, tree = cross_validate_observed(
                plain, learner, folds, options.seed, costs, state, executor
            )
        else:
            tree = fit_observed(table, learner, state, executor)
        path = tree if path_learner is learner else fit_observed(table, path_learner, state)
    if options.test is not None:
        result = _test_on(options.test, tree, options, table)
    describe(table)
    if not tree.depth:
        tell(why_no_test(tree, table))
    return result, tree, path if options.path else None


def _usual_folds(table: Table) -> int:
    """Return ten, or one for each row that can be tested if there are fewer."""
    weights = [weight for label, weight in zip(table.labels, table.weights) if label is not None]
    return min(10, max(sum(row_counts(weights)), 2))


def _test_on(path: str, tree: Model, options: Namespace, training: Table | None) -> Result:
    is_saved = training is None
    target = options.target if is_saved and options.target else tree.target
    if target in tree.tested:
        raise OptionError(f"the model tests {show_name(target)}, so that cannot be the --target")
    queries = Queries(path, tree, file_options_of(options), target, options.weight, is_saved)
    with progress() as state:
        state.start("testing")
        examples = (each for b in queries for each in zip(b.rows, b.labels, b.weights))
        costs = class_weight_of(options) if is_saved else None
        result = score_examples(tree, state.counting(examples), costs, training)
    if isinstance(result, Evaluation) and not any(map(any, result.confusion[: len(tree.classes)])):
        with naming(path):
            raise DataError(
                f"{excerpt(target)} has {show_names(result.classes[len(tree.classes) :], 5)}, and "
                f"none of the model's classes, {show_names(tree.classes, 5)}; write them as in "
                "training, or check the --target"
            )
    warn(path, queries.notes)
    return result


def _path_text(tree: Model) -> str:
    title = f"The pruning path. An error is {error_meaning(tree)}; cv and 1se mark their choices."
    rows = path_rows(tree)
    shown = thinned(rows, _STAGES_PRINTED)
    lines = [title, "", *align([PATH_HEADER, *shown], left=(5,))]
    if shown != rows:
        lines.append(f"These are {len(shown)} of {len(rows):,} stages; --json has all.")
    return "\n".join(lines)
