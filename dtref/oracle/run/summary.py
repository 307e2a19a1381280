# SPDX-License-Identifier: MIT
"""From a run to its report: failures in groups, a small example of each, and what was covered."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from ...data.table import CLASSIFICATION
from ..advice.hints import Hints
from ..dialects import Dialect
from ..judge.by_answers import AnswerSheet
from ..judge.submission import Submission
from ..problem import Problem
from ..report import Failure, Report
from ..tables.plan import INCOMPLETE, LARGE, ORDINARY, STAGES, VARIED, Trial
from .estimators import Estimator
from .examiner import FATAL, SLOW, Outcome, examine
from .sending import Run
from .shrink import shrink

_Group = list[tuple[Trial, Outcome]]
_SHRINK_SECONDS = 8.0  # for all groups together
_MOST_GROUPS, _SHRUNK = 20, 5  # and how many failures of each group are shrunk
_ENOUGH = 0.25  # of the tables must have been checked
_MUST_ANSWER = 70  # rows; a program that is too slow for so few misses random tables too
_KEPT_RIGHT = 150  # small trees that passed, and must still pass under a hint
_FEATURE_TRAITS = {
    "numeric": "numeric attributes",
    "nominal": "nominal attributes",
    "missing": "missing cells",
    "weights": "weights",
}
_SIZE_TRAITS = ((20, "rows"), (LARGE, "rows"), (6, "attributes"), (2, "classes"), (10, "values"))


def summarize(run: Run, strict: bool, shrinking: bool = True, interrupted: bool = False) -> Report:
    """Report on a run. If it was interrupted, nothing more is sent or searched for."""
    outcomes = [outcome for _, outcome in run.results]
    statuses = Counter(outcome.status for outcome in outcomes)
    skips = Counter(each.reason for each in outcomes if each.status in ("declined", "unchecked"))
    skips += run.unsent
    checked = [o.submission for o in outcomes if o.submission and o.status != "unchecked"]
    objection = caveat = ""
    if run.too_slow:
        caveat = f"no reply came in time for a table of {min(run.too_slow):,} rows, so not all "
        caveat += "tables of that size or more were checked; raise --timeout"
    if interrupted:
        objection = "the run was interrupted"
    elif not statuses["failed"] and 0 < len(checked) < _ENOUGH * run.planned:
        objection = f"only {len(checked)} of {run.planned} tables were checked, which is too few"
    elif not statuses["failed"] and any(rows <= _MUST_ANSWER for rows in run.too_slow):
        objection = caveat
    elif strict and skips:
        objection = "tables were skipped, and the run is strict"
    if run.skipped_by_name:
        skips[f"left out on request: {', '.join(run.skipped_by_name)}"] = len(run.skipped_by_name)
    groups = _groups(run)
    report = Report(
        statuses["passed"],
        statuses["failed"],
        sum(skips.values()),
        tuple(_failure(title, group, *group[0]) for title, group in groups[:_MOST_GROUPS]),
        dict(skips),
        tuple({"case": t.id, "kind": o.kind} for _, group in groups for t, o in group),
        None if groups or objection or not checked else [],
        _exercised(checked, run.plan.dialect.task),
        run.replaced,
        objection,
        run.plan.manner.thorough or run.planned < 2,
        caveat,
    )
    if interrupted or not groups:
        return report
    return _Inquiry(run, _SHRINK_SECONDS if shrinking else 0).completed(report, groups)


def _exercised(trees: Sequence[Submission], task: str) -> dict[str, int]:
    """Count the trees whose tables or answers have each trait."""
    counts = {}
    for feature, trait in _FEATURE_TRAITS.items():
        counts[trait] = sum(feature in tree.problem.features for tree in trees)
    for most, size in _SIZE_TRAITS:
        counts[f"over {most} {size}"] = sum(tree.problem.sizes[size] > most for tree in trees)
    counts["predictions"] = sum(bool(tree.answers.predictions) for tree in trees)
    counts["probabilities"] = sum(bool(tree.answers.probabilities) for tree in trees)
    if task != CLASSIFICATION:
        del counts["over 2 classes"], counts["probabilities"]
    return counts


def _groups(run: Run) -> list[tuple[str, _Group]]:
    """Group the failures by their cause. Edge cases are kept apart, and come last."""
    groups: dict[tuple[str, object], _Group] = {}
    failed = [pair for pair in run.results if pair[1].status == "failed"]
    failed.sort(key=lambda pair: (STAGES.index(pair[0].stage), len(pair[0].problem.rows)))
    for trial, outcome in failed:
        joins = trial.stage == INCOMPLETE and (ORDINARY, outcome.cause) in groups
        key = ORDINARY if joins else trial.stage, outcome.cause
        groups.setdefault(key, []).append((trial, outcome))
    return [(stage, group) for (stage, _), group in groups.items()]


def _failure(stage: str, group: _Group, trial: Trial, outcome: Outcome) -> Failure:
    cases = tuple(each.id for each, _ in group)
    request = outcome.problem.request()
    return Failure(trial.id, outcome.kind, outcome.reason, request, "", cases, stage)


class _Inquiry:
    """Looks into the failures of a finished run."""

    def __init__(self, run: Run, seconds: float) -> None:
        self._run, self._dialect, self._seconds = run, run.plan.dialect, seconds
        outcomes = [outcome for _, outcome in run.results]
        self._hints = Hints([each.submission for each in outcomes if each.submission])
        right = [o.submission for o in outcomes if o.submission and o.status == "passed"]
        self._right = right[:_KEPT_RIGHT]
        self._is_stuck = False

    def completed(self, report: Report, groups: Sequence[tuple[str, _Group]]) -> Report:
        failures, deadline = [], monotonic() + self._seconds
        for position, (stage, group) in enumerate(groups[:_MOST_GROUPS]):
            is_last = position + 1 == len(groups)
            end = deadline if is_last else (deadline + monotonic()) / 2
            shrunk = [(t, self._shrunk(t.problem, o, end)) for t, o in group[:_SHRUNK]]
            trial, outcome = min(shrunk, key=lambda pair: _bulk(pair[1].problem))
            failures.append(_failure(stage, group, trial, self._explained(outcome)))
        failures.sort(key=lambda each: (STAGES.index(each.stage), len(each.request["rows"])))
        wrong = [outcome.submission for _, group in groups for _, outcome in group]
        flags = None
        if wrong[0] and all(wrong):
            flags = self._hints.conforms_as(self._dialect, wrong[0])
        if flags and not self._still_passes(flags[-1].dialect, [t for t, _ in groups[0][1]]):
            flags = None
        words = [word for each in flags or () for word in each.words]
        return replace(report, failures=tuple(failures), conforms_as=words or None)

    def _still_passes(self, amended: Dialect, trials: Sequence[Trial]) -> bool:
        """Send some tables again if a flag changes the request, which the program may obey."""
        if amended.learner == self._dialect.learner or self._is_stuck:
            return True
        if isinstance(self._run.ask, Estimator):  # it takes no options from a request
            return True
        problems = [replace(each.problem, learner=amended.learner) for each in trials[-_SHRUNK:]]
        return all(
            examine(self._run.ask, each, amended, self._run.plan.manner).status != "failed"
            for each in problems
            if each.is_learnable()
        )

    def _shrunk(self, problem: Problem, first: Outcome, deadline: float) -> Outcome:
        """Shrink a failure to one with the same cause."""
        latest = first

        def failing(smaller: Problem) -> Problem | None:
            nonlocal latest
            outcome = self._again(smaller)
            if outcome.status != "failed" or outcome.cause != first.cause:
                return None
            latest = outcome
            return _to_shrink(smaller, outcome)

        def is_spent() -> bool:
            return self._is_stuck or first.kind in FATAL or monotonic() >= deadline

        shrink(_to_shrink(problem, first), failing, is_spent)
        return latest

    def _again(self, problem: Problem) -> Outcome:
        outcome = examine(self._run.ask, problem, self._dialect, self._run.plan.manner)
        self._is_stuck |= outcome.kind in (*FATAL, SLOW)
        return outcome

    def _explained(self, outcome: Outcome) -> Outcome:
        own, usual = outcome.problem.learner, self._dialect.learner
        options = [f"{k}={getattr(own, k)}" for k in VARIED if getattr(own, k) != getattr(usual, k)]
        if options:
            outcome = replace(outcome, reason=f"with {' and '.join(options)}:\n{outcome.reason}")
        if outcome.submission is None:
            return outcome
        hints = self._hints.valid_if(self._dialect, outcome.submission, self._right)
        lines = [outcome.reason, *(f"valid if {each}" for each in hints)]
        if not self._is_stuck and self._again(outcome.problem).status != "failed":
            doubt = "is state kept between requests, or is it random?"
            lines.append(f"it did not fail when sent again: {doubt}")
        return replace(outcome, reason="\n".join(lines))


def _to_shrink(problem: Problem, outcome: Outcome) -> Problem:
    """Keep the query that was answered wrongly. Where there is a tree, that shows what to ask."""
    is_blind = isinstance(outcome.submission, AnswerSheet)
    return replace(problem, queries=outcome.problem.queries) if is_blind else problem


def _bulk(problem: Problem) -> tuple[int, int]:
    return len(problem.rows), len(problem.attributes)
