# SPDX-License-Identifier: MIT
"""The command that judges another program."""

from __future__ import annotations

import json
import shlex
import signal
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from ...base.disk import naming
from ...data.table import CLASSIFICATION
from ...errors import OptionError
from ...store import strict_json
from ...store.flags import flag
from ..flags import given_options, learner_of, learning_flags
from ..same_table import learner_words
from ..terminal import display, progress
from .checking import FAILED_CHECK

if TYPE_CHECKING:
    from ...oracle.report import Failure, Report  # type: ignore[import, unused-ignore]

_LONGEST_REPLAY = 4000


def conform_command(options: Namespace) -> int:
    from ...oracle.conformance import Interrupted, run_trials  # type: ignore[import, unused-ignore]
    from ...oracle.dialects import Dialect  # type: ignore[import, unused-ignore]
    from ...oracle.problem import Problem  # type: ignore[import, unused-ignore]
    from ...oracle.tables.plan import (  # type: ignore[import, unused-ignore]
        USUAL_TABLES,
        Manner,
        Schedule,
        Trial,
    )

    if options.measures:
        return _measures_command(options)
    learner, replayed = learner_of(options), None
    if options.replay is not None:
        with naming("--replay"):
            replayed = Problem.from_request(strict_json.parse_json(options.replay), learner)
        learner = replayed.learner
    task = replayed.task if replayed else options.task or CLASSIFICATION
    dialect = Dialect.of(learner, options.dialect, options.allow_zero_gain_stop, task)
    without = frozenset(options.without or ())
    plan = Schedule(dialect, Manner(options.answers_only, options.thorough, without=without))
    trials: Iterable[Trial]
    if replayed:
        count, trials = 1, [Trial("replay", replayed)]
    elif options.case is not None:
        count, trials = 1, [plan.trial(options.case)]
    else:
        tables = USUAL_TABLES if options.tables is None else options.tables
        names = plan.names(options.extreme, tables, options.seed)
        count, trials = len(names), plan.trials(names)
    try:
        with progress() as state, _ending_cleanly():
            state.start("checking", count)
            report = run_trials(
                options.program,
                plan,
                state.counting(trials),
                timeout=options.timeout,
                left_out=options.skip_case,
                strict=options.strict,
                shrinking=replayed is None,
            )
    except Interrupted as interruption:
        _print_report(interruption.report, options)
        raise
    _print_report(report, options)
    return 0 if report else FAILED_CHECK


def _measures_command(options: Namespace) -> int:
    from ...oracle import conform  # type: ignore[import, unused-ignore]

    names = ["task", "dialect", "allow_zero_gain_stop", "extreme", "case", "replay"]
    names += ["answers_only", "thorough", "tables"]
    if unused := learning_flags(options) + _given(options, names):
        advice = "which asks for no tree; drop it"
        raise OptionError(f"{unused[0]} does not apply to --measures, {advice}")
    with progress(), _ending_cleanly():
        report = conform(
            options.program,
            measures=True,
            without=options.without or (),
            seed=options.seed,
            timeout=options.timeout,
            skip_case=options.skip_case,
            strict=options.strict,
        )
    display(json.dumps(report.to_json()) if options.json else report)
    return 0 if report else FAILED_CHECK


def _given(options: Namespace, names: Iterable[str]) -> list[str]:
    """Return the flags of those options that were given. A 0 counts, and an unset switch not."""
    values = given_options(options, names)
    return [flag(name, True)[0] for name, value in values.items() if value is not False]


def _print_report(report: Report, options: Namespace) -> None:
    failures = tuple(replace(each, replay=_replay(each, options)) for each in report.failures)
    report = replace(report, failures=failures)
    display(json.dumps(report.to_json()) if options.json else report)


@contextmanager
def _ending_cleanly() -> Iterator[None]:
    """Treat being terminated like Ctrl-C, so that the program under test is ended too."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    previous = [signal.signal(number, signal.default_int_handler) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, previous):
            signal.signal(number, handler)


def _replay(failure: Failure, options: Namespace) -> str:
    request = dict(failure.request)
    if failure.kind not in ("wrong-prediction", "wrong-probabilities"):
        request.pop("queries", None)
    words = ["dtref", "conform", *learner_words(request.pop("learner"))]
    if "task" in request:
        words += flag("task", request["task"])
    if options.allow_zero_gain_stop:
        words.append("--allow-zero-gain-stop")
    if options.answers_only:
        words.append("--answers-only")
    if options.thorough:
        words.append("--thorough")
    words += [word for name in options.dialect for word in flag("dialect", name)]
    text = json.dumps(request, separators=(",", ":"))
    if len(text) <= _LONGEST_REPLAY or options.replay is not None:
        if options.thorough and "missing" in (options.without or ()):
            words.append("--no-missing")
        words += ["--replay", text]
    else:
        words += [*(f"--no-{feature}" for feature in options.without or ()), "--case", failure.case]
    return shlex.join([*words, "--", *options.program])
