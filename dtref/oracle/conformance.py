# SPDX-License-Identifier: MIT
"""Driving another implementation through many tables, and checking each tree that it grows."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from types import ModuleType
from typing import Any, Protocol, Union

from ..api.fitting import or_default
from ..base.options import expect, name_list, switch
from ..data.table import CLASSIFICATION, Task
from ..errors import OptionError, amount, whole
from ..model.learner import Learner
from .dialects import Dialect, DialectName
from .report import Report
from .run.bare_measures import as_implementation, conform_measures
from .run.estimators import Estimator, is_estimator, task_of
from .run.examiner import Implementation, guarded
from .run.program import Program
from .run.sending import Run
from .run.summary import summarize
from .tables.cases import Feature
from .tables.plan import USUAL_TABLES, Manner, Schedule, Trial


class Interrupted(KeyboardInterrupt):
    """Ends a run. Its message is the report so far."""

    def __init__(self, report: Report) -> None:
        super().__init__(f"\n{report}")
        self.report = report


class Fits(Protocol):
    """An object in scikit-learn's manner."""

    def fit(self, X: Any, y: Any, /) -> Any: ...

    def predict(self, X: Any, /) -> Any: ...


Candidate = Union[Fits, Implementation, Sequence[str], Mapping[str, Any], ModuleType]


def conform(
    implementation: Candidate,
    learner: Learner | None = None,
    *,
    without: Feature | Iterable[Feature] | None = None,
    extreme: bool = False,
    tables: int = USUAL_TABLES,
    seed: int = 0,
    timeout: float = 10,
    allow_zero_gain_stop: bool = False,
    dialect: DialectName | Iterable[DialectName] = (),
    skip_case: str | Iterable[str] = (),
    strict: bool = False,
    task: Task | None = None,
    measures: bool = False,
    answers_only: bool = False,
    thorough: bool = False,
) -> Report:
    """Send random tables, hard tables and edge cases to an estimator, a function or a command.

    An estimator has `fit` and `predict`, and is judged by its answers alone, as the others are
    with `answers_only`. Unless `without` is given, it gets only complete, unweighted numbers.
    If `thorough`, `max_depth` and `min_leaf` vary too, and queries have missing and unseen values.

    A function takes a request and returns a reply, both as dicts. A command is a list of words.
    `without` names what to leave out: "numeric", "nominal", "missing" or "weights". `dialect`
    names the program's conventions, and `skip_case` its known failures. If `strict`, to decline
    a table is to fail. If `task` is "regression", each table's target is a number.

    With `measures`, it is asked for entropy, gini, gain, split_info and gain_ratio, and not for
    trees. It may then also be a dict or a module that has some of these as bare functions.

    >>> from math import log
    >>> def entropy(counts):
    ...     return -sum(n / sum(counts) * log(n / sum(counts)) for n in counts if n)
    >>> print(conform({"entropy": entropy}, measures=True).failures[0].reason)
    entropy([9, 5]) is 0.940286, but it gave 0.6517566
    slip: it takes natural logarithms, not those to base 2
    """
    manner = Manner(switch("answers_only", answers_only), switch("thorough", thorough))
    extreme, strict = switch("extreme", extreme), switch("strict", strict)
    allow_zero_gain_stop = switch("allow_zero_gain_stop", allow_zero_gain_stop)
    names = list(name_list("dialect", dialect))
    features = name_list("without", () if without is None else without)
    if switch("measures", measures):
        is_for_trees = learner or names or extreme or allow_zero_gain_stop or manner != Manner()
        if is_for_trees or task not in (None, CLASSIFICATION):
            raise OptionError("measures are bare formulas; drop the learner and its options")
        if tables != USUAL_TABLES:
            raise OptionError("measures are asked on counts, and no table is sent; drop tables")
        is_whole, seed = "weights" in features, whole("seed", seed)
        with _started(as_implementation(implementation), timeout) as ask:
            left_out = name_list("skip_case", skip_case)
            return conform_measures(ask, seed, is_whole, left_out, strict)
    if task is None:
        task = task_of(implementation)
    learner = or_default(learner, task)
    if is_estimator(implementation):
        implementation = estimator = Estimator(implementation, learner)
        manner = replace(manner, answers_only=True, varies=tuple(estimator.options), is_gentle=True)
        if learner.algorithm in ("id3", "cart"):
            names += estimator.dialects
        if without is None:
            features = ("nominal", "weights")
            if learner.missing != "side":
                features += ("missing",)
    manner = replace(manner, without=frozenset(features))
    plan = Schedule(Dialect.of(learner, names, allow_zero_gain_stop, task), manner)
    trials = plan.trials(plan.names(extreme, tables, seed))
    left_out = name_list("skip_case", skip_case)
    return run_trials(implementation, plan, trials, timeout, left_out, strict)


def assert_conforms(
    implementation: Candidate,
    learner: Learner | None = None,
    *,
    without: Feature | Iterable[Feature] | None = None,
    dialect: DialectName | Iterable[DialectName] = (),
    task: Task | None = None,
    **options: Any,
) -> None:
    """Call `conform` from a test, and fail that test with the report. A partial pass warns."""
    __tracebackhide__ = True
    report = conform(
        implementation, learner, without=without, dialect=dialect, task=task, **options
    )
    if not report:
        raise AssertionError(f"\n{report}")
    if report.caveat:
        warnings.warn(f"only a partial pass: {report.caveat}", stacklevel=2)


def run_trials(
    implementation: Any,
    plan: Schedule,
    trials: Iterable[Trial],
    timeout: float,
    left_out: Sequence[str],
    strict: bool,
    shrinking: bool = True,
) -> Report:
    for name in left_out:
        plan.require(name)
    with _started(implementation, timeout) as ask:
        run = Run(ask, plan, left_out)
        try:
            run.send_all(trials)
            return summarize(run, strict, shrinking)
        except KeyboardInterrupt:
            raise Interrupted(summarize(run, strict, interrupted=True)) from None


@contextmanager
def _started(implementation: Any, timeout: float) -> Iterator[Implementation]:
    if callable(implementation):
        yield implementation if isinstance(implementation, Estimator) else guarded(implementation)
        return
    command = "a command as a list of words"
    expect("implementation", implementation, Sequence, f"an estimator, a function, or {command}")
    for word in implementation:
        expect("implementation", word, (str, bytes, PathLike), command)
    if isinstance(implementation, str) or not implementation:
        raise OptionError(
            "give the program to test after --, as in: dtref conform -- python learner.py; "
            "in Python, give it as a list of words"
        )
    if not 0 < amount("timeout", timeout) <= 1e6:
        raise OptionError("timeout must be above 0 and at most a million seconds")
    program, finished = Program(implementation, timeout), False
    try:
        yield program
        finished = True
    finally:
        program.close(patiently=finished)
