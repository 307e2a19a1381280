# SPDX-License-Identifier: MIT
"""Judging each of a model's trees, on the weights or the residuals that it was grown from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import exp, fsum, isclose, log
from sys import float_info
from typing import Any

from ...data.table import REGRESSION, Table
from ...data.values import plain
from ...errors import DataError, OptionError
from ...learners.cart.learner import CART
from ..claims import Claim, ClaimReader, claim_from_json
from ..dialects import Dialect
from ..judge.ensembles.figures import (
    Judged,
    Steps,
    leaves_reached,
    left_over,
    moved_on,
    steps_of,
    wrong_figure,
)
from ..judge.scores import LEEWAY
from ..judge.search import as_program_holds
from ..problem import Problem
from ..verdict import Finding, Verdict
from . import reading
from .referee import DIALECTS, ScikitLearnReferee

_EPSILON = float_info.epsilon
_ADVICE = "give the data of the fit, as (X, y) or (X, y, sample_weight)"


def judge_model(table: Table, model: Any, kind: str, dialects: Sequence[str]) -> Verdict:
    """Stop at the first tree that is wrong."""
    if bool(table.classes) != hasattr(model, "classes_"):
        task = "regression" if table.classes else "classification"
        raise OptionError(f"the model is for {task}, so read the table with that task")
    reading.require_judged(model)
    family = _Family(table, model, dialects)
    judges = {
        "tree": family.tree,
        "forest": family.forest,
        "adaboost": family.adaboost,
        "boosting": family.boosting,
    }
    nodes = 0
    for member, verdict in judges[kind]():
        nodes += verdict.nodes
        if not verdict:
            failures, unchecked = (
                tuple(replace(each, member=member, node=None, foreign=True) for each in findings)
                for findings in (verdict.failures, verdict.unchecked)
            )
            return Verdict(nodes, failures, unchecked)
    return Verdict(nodes)


class _Family:
    """Has a method for each kind of model."""

    def __init__(self, table: Table, model: Any, dialects: Sequence[str]) -> None:
        self._model, self._dialects = model, (*dialects, *DIALECTS)
        self._has_costs = bool(table.costs)  # which then stand in for the model's class_weight
        self._has_begun = False
        given = Problem.of(table, CART())
        self._names = reading.names_of(model, [each.name for each in given.attributes])
        single = Dialect(given.learner, frozenset(["single-precision"]))
        kept = [n for n, each in enumerate(given.attributes) if each.name in self._names]
        self._problem = replace(
            given,
            attributes=tuple(given.attributes[column] for column in kept),
            classes=ClaimReader(given, reading.classes_of(model)).their_classes,
            rows=tuple(
                tuple(map(as_program_holds(row, given, single).__getitem__, [*kept, -1]))
                for row in given.rows
            ),
        )
        is_known = not table.classes or {row[-1] for row in given.rows} <= {*self._problem.classes}
        if not is_known or len(kept) < len(self._names):
            raise DataError("the model was fitted on other classes or columns than these")
        for each in self._problem.attributes:
            if each.values:
                raise DataError(f"{each.name!r} is nominal; give the numbers that it was fitted on")

    def tree(self) -> Judged:
        yield None, self._judge(self._model, self._weighted(self._model, self._problem.weights))[1]

    def forest(self) -> Judged:
        """Weights and class weights bear on the drawing of a bag, which is taken as stated."""
        model, problem = self._model, self._problem
        yield None, _figure("number of trees", len(model.estimators_), model.n_estimators)
        self._require_its_rows()
        for number, (tree, bag) in enumerate(zip(model.estimators_, model.estimators_samples_), 1):
            picks = Counter(bag.tolist())
            weights = tuple(picks[row] for row in range(len(problem.rows)))
            if not model.bootstrap:
                part = self._weighted(model, problem.weights, problem.weights)
            elif model.class_weight == "balanced_subsample":
                part = self._weighted(model, weights, weights)
            else:
                part = replace(problem, weights=weights)
            yield number, self._judge(tree, part)[1]

    def _require_its_rows(self) -> None:
        """Refuse further rows, which would otherwise pass for ones that no bag has drawn."""
        model, given = self._model, len(self._problem.rows)
        if model.max_samples is None:  # then a bag has as many picks as there were rows
            fitted = len(model.estimators_samples_[0])
        else:
            fitted = getattr(model, "_n_samples", given)
        if fitted != given:
            raise DataError(
                f"the forest was fitted on {fitted} rows, but is given {given}; {_ADVICE}"
            )

    def adaboost(self) -> Judged:
        """SAMME. No weight but 0 falls below a double's epsilon."""
        model, problem = self._model, self._problem
        weights, classes, error = problem.weights, len(problem.classes), 1.0
        for done, tree in enumerate(model.estimators_):
            total = fsum(weights)
            weights = tuple(
                max(weight / total, _EPSILON) if given else 0.0
                for weight, given in zip(weights, problem.weights)
            )
            root, verdict = self._judge(tree, self._weighted(tree, weights))
            yield done + 1, verdict
            wrong = [
                leaves_reached(root, row, problem)[0][0].label != row[-1] for row in problem.rows
            ]
            error = fsum(w for w, is_wrong in zip(weights, wrong) if is_wrong) / fsum(weights)
            if error > 1 - 1 / classes + LEEWAY or (not error and model.estimators_[done + 1 :]):
                yield done + 1, _fault("boosting should have stopped here")
            vote = model.learning_rate * log((1 - error) / error * (classes - 1)) if error else 1.0
            yield done + 1, _figure("error", model.estimator_errors_[done], error)
            yield done + 1, _figure("vote", model.estimator_weights_[done], vote, LEEWAY)
            shrink = exp(-model.estimator_weights_[done])
            weights = tuple(w * (1 if is_wrong else shrink) for w, is_wrong in zip(weights, wrong))
        unused = model.estimator_weights_[len(model.estimators_) :]
        yield None, _figure("vote for trees that it lacks", abs(unused).sum(), 0)
        if len(unused) and error and not self._may_stop(weights):
            yield None, _fault("it stopped early, though one more tree would do better than chance")

    def _may_stop(self, weights: Sequence[float]) -> bool:
        """AdaBoost drops a tree that is no better than chance, and stops where weights overflow."""
        tree, tally = self._model.estimators_[-1], self._tally(weights)
        if max(self._model.estimator_weights_) > log(float_info.max) or tree.class_weight:
            return True
        is_even = isclose(min(tally.values()), max(tally.values()), rel_tol=LEEWAY)
        referee = self._referee(tree, replace(self._problem, weights=tuple(weights)))
        return is_even and not referee.judge(Claim(max(tally, key=tally.__getitem__))).failures

    def boosting(self) -> Judged:
        model, problem = self._model, self._problem
        present = list(range(len(problem.classes)))
        outputs = (present if present[2:] else present[1:]) or [0]
        yield None, _figure("number of rounds", len(model.estimators_), model.n_estimators)
        stated, right, slack = self._starts()
        for pair in zip(stated, right):
            yield None, _figure("start", *pair, slack)
        start = [log(min(max(p, _EPSILON), 1 - _EPSILON)) for p in stated] if present else stated
        scores = [start] * len(problem.rows)
        for done, trees in enumerate(model.estimators_):
            residuals = [
                left_over(problem, r[-1], s, present) for r, s in zip(problem.rows, scores)
            ]
            steps = {}
            for number, (output, tree) in enumerate(zip(outputs, trees), done * len(outputs) + 1):
                rows = tuple((*r[:-1], each[output]) for r, each in zip(problem.rows, residuals))
                part = replace(problem, classes=(), rows=rows, task=REGRESSION)
                root, verdict = self._judge(tree, part, len(present))
                yield number, verdict
                steps[output] = steps_of(root, problem)
            scores = moved_on(scores, steps, model.learning_rate)

    def _starts(self) -> tuple[list[float], list[float], float]:
        """Return the mean or the classes' shares that boosting starts from: stated, and right."""
        first, problem = self._model.init_, self._problem
        total = fsum(problem.weights)
        if problem.classes:
            shares = [weight / total for weight in self._tally(problem.weights).values()]
            return first.class_prior_.tolist(), shares, 1e-12
        mean = fsum(row[-1] * weight for row, weight in zip(problem.rows, problem.weights)) / total
        return [first.constant_.item()], [mean], 1e-13 * max(abs(row[-1]) for row in problem.rows)

    def _tally(self, weights: Sequence[float]) -> dict[Any, float]:
        tally = dict.fromkeys(self._problem.classes, 0.0)
        for row, weight in zip(self._problem.rows, weights):
            tally[row[-1]] += weight
        return tally

    def _weighted(self, model: Any, weights: Sequence[float], by: Sequence[float] = ()) -> Problem:
        """Apply a `class_weight`. To balance classes, rows are counted, or weighed `by` these."""
        problem, given = self._problem, getattr(model, "class_weight", None)
        costs = {}
        if isinstance(given, str):
            tally = {c: w for c, w in self._tally(by or [1] * len(weights)).items() if w}
            costs = {c: fsum(tally.values()) / (len(tally) * w) for c, w in tally.items()}
        elif given:
            costs = {c: given.get(own, 1) for c, own in zip(problem.classes, self._model.classes_)}
        if not self._has_costs:
            weights = [float(w * costs.get(row[-1], 1)) for row, w in zip(problem.rows, weights)]
        return replace(problem, weights=tuple(weights))

    def _judge(self, tree: Any, problem: Problem, steps_for: int = 0) -> tuple[Claim, Verdict]:
        """Judge one tree, whose leaves may be Newton's steps for so many classes."""
        referee = self._referee(tree, problem)
        if not self._has_begun:
            self._require_its_data(tree.tree_, problem.weights)
        self._has_begun = True
        root = claim_from_json(reading.tree_json(tree.tree_, self._names, problem.classes), problem)
        if steps_for:
            referee.target = Steps(problem, steps_for, 16 * _EPSILON)
        verdict = referee.judge(root)
        is_weighted = "weights" in problem.features
        failures = tuple(replace(each, weighted=is_weighted) for each in verdict.failures)
        return root, replace(verdict, failures=failures)

    def _require_its_data(self, tree: Any, weights: Sequence[float]) -> None:
        """Rows or weights that were left out are no fault of the model's."""
        rows, weight = int(tree.n_node_samples[0]), float(tree.weighted_n_node_samples[0])
        own_rows, own_weight = sum(map(bool, weights)), fsum(weights)
        is_bag = getattr(self._model, "bootstrap", False)
        if (rows != own_rows and not is_bag) or not isclose(weight, own_weight, rel_tol=1e-6):
            raise DataError(
                f"a tree was fitted on {rows} rows of weight {weight:.7g}, but is given "
                f"{own_rows} of weight {own_weight:.7g}; {_ADVICE}"
            )

    def _referee(self, tree: Any, problem: Problem) -> ScikitLearnReferee:
        learner = reading.learner_of(tree, len(problem.rows))
        dialect = Dialect.of(learner, self._dialects, stops_at_zero_gain=True, task=problem.task)
        return ScikitLearnReferee(problem, dialect, tree.max_features_)


def _figure(name: str, stated: Any, right: float, slack: float = 1e-12) -> Verdict:
    return Verdict(0, tuple(wrong_figure(name, plain(stated), right, slack)))


def _fault(reason: str) -> Verdict:
    return Verdict(0, (Finding("wrong-rounds", reason),))
