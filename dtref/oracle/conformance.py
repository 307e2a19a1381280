# SPDX-License-Identifier: MIT
"""Driving another implementation through many tables, and checking each tree that it grows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from types import ModuleType
from typing import Any

from ..api.fitting import or_default
from ..base.options import expect, name_list, switch
from ..data.table import CLASSIFICATION, Task
from ..errors import OptionError, amount, whole
from ..model.learner import Learner
from .dialects import Dialect, DialectName
from .report import Report
from .run.bare_measures import as_implementation, conform_measures
from .run.examiner import Implementation, guarded
from .run.program import Program
from .run.sending import Run
from .run.summary import summarize
from .tables.cases import Feature
from .tables.plan import USUAL_TABLES, Schedule, Trial


class Interrupted(KeyboardInterrupt):
    """Ends a run. Its message is the report so far."""

    def __init__(self, report: Report) -> None:
        super().__init__(f"\n{report}")
        self.report = report


def conform(
    implementation: Implementation | Sequence[str] | Mapping[str, Any] | ModuleType,
    learner: Learner | None = None,
    *,
    without: Feature | Iterable[Feature] = (),
    extreme: bool = False,
    tables: int = USUAL_TABLES,
    seed: int = 0,
    timeout: float = 10,
    allow_zero_gain_stop: bool = False,
    dialect: DialectName | Iterable[DialectName] = (),
    skip_case: str | Iterable[str] = (),
    strict: bool = False,
    task: Task = CLASSIFICATION,
    measures: bool = False,
) -> Report:
    """Send random tables, hard tables and edge cases to a function, or to a command.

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
    if switch("measures", measures):
        if learner or dialect or extreme or allow_zero_gain_stop or task != CLASSIFICATION:
            raise OptionError("measures are bare formulas; drop the learner and its options")
        is_whole, seed = "weights" in name_list("without", without), whole("seed", seed)
        with _started(as_implementation(implementation), timeout) as ask:
            left_out = name_list("skip_case", skip_case)
            return conform_measures(ask, seed, is_whole, left_out, switch("strict", strict))
    rules = Dialect.of(or_default(learner, task), dialect, allow_zero_gain_stop, task)
    plan = Schedule(rules, name_list("without", without))
    trials = plan.trials(plan.names(extreme, tables, seed))
    left_out = name_list("skip_case", skip_case)
    return run_trials(implementation, plan, trials, timeout, left_out, switch("strict", strict))


def assert_conforms(
    implementation: Implementation | Sequence[str] | Mapping[str, Any] | ModuleType,
    learner: Learner | None = None,
    *,
    without: Feature | Iterable[Feature] = (),
    dialect: DialectName | Iterable[DialectName] = (),
    task: Task = CLASSIFICATION,
    **options: Any,
) -> None:
    """Call `conform` from a test, and fail that test with the report."""
    __tracebackhide__ = True
    report = conform(
        implementation, learner, without=without, dialect=dialect, task=task, **options
    )
    if not report:
        raise AssertionError(f"\n{report}")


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
        yield guarded(implementation)
        return
    command = "a command as a list of words"
    expect("implementation", implementation, Sequence, f"a function, or {command}")
    for word in implementation:
        expect("implementation", word, (str, bytes, PathLike), command)
    if isinstance(implementation, str) or not implementation:
        raise OptionError("give the command as a list of words; on the command line, after --")
    if not 0 < amount("timeout", timeout) <= 1e6:
        raise OptionError("timeout must be above 0 and at most a million seconds")
    program, finished = Program(implementation, timeout), False
    try:
        yield program
        finished = True
    finally:
        program.close(patiently=finished)
