# SPDX-License-Identifier: MIT
"""Putting one table to a program, and judging what comes back."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ...errors import Error, ModelError, excerpt, visible
from ...tables import show_name
from ..claims import Claim, claim_from_json
from ..dialects import Dialect
from ..judge.answers import Answers, asked_about
from ..judge.by_answers import AnswerSheet, WrongAnswer
from ..judge.submission import Submission
from ..problem import Problem
from ..tables.plan import PLAINLY, VARIED, Manner
from ..tables.queries import (
    blind_queries,
    first_queries,
    has_odd_queries,
    odd_queries,
    threshold_queries,
    told_apart,
)
from .estimators import Estimator
from .program import Misbehaviour

Implementation = Callable[[dict[str, Any]], Any]
FATAL = {"hang", "flood"}  # each of these wastes much time
SLOW = "slow"  # the kind of a table that was too large to be answered in time
_NEVER_SLOW = 16  # rows; no reply for so few is a hang
_EXACT_WEIGHT = 0.25  # doubles add its multiples exactly
_ASKED_TWICE = 100  # rows


@dataclass
class Outcome:
    """What became of one table."""

    status: str  # "passed", "failed", "declined" or "unchecked"
    problem: Problem  # as it was last sent
    kind: str = ""
    reason: str = ""
    submission: Submission | None = None  # if the reply was a tree

    @property
    def cause(self) -> tuple[str, str]:
        """Return what two failures share if they are likely to be one bug."""
        gist = re.sub(r"""'[^']*'|"[^"]*"|[-+\d.]*\d""", "", self.reason.split(" | ")[-1])
        return self.kind, "" if self.submission else re.sub(r"\(.*?\)", "", gist)[:80]


def guarded(function: Implementation) -> Implementation:
    def ask(request: dict[str, Any]) -> Any:
        try:
            return function(request)
        except Exception as error:
            raise Misbehaviour("crash", f"it raised {type(error).__name__}: {error}") from error

    return ask


def examine(
    ask: Implementation, problem: Problem, dialect: Dialect, manner: Manner = PLAINLY
) -> Outcome:
    """Ask for a tree, or for answers. If all is well, ask again with harder queries."""
    if isinstance(ask, Estimator):
        problem = ask.numbered(problem)
    if manner.answers_only:
        queries = told_apart([*problem.queries, *blind_queries(problem, dialect.by_side)], problem)
    else:
        queries = problem.queries or first_queries(problem)
    outcome = _ask_once(ask, replace(problem, queries=queries), dialect, manner)
    reply = outcome.submission
    if outcome.status != "passed" or not reply or not reply.answers:
        return outcome
    if len(problem.rows) > _ASKED_TWICE or (problem.queries and not manner.answers_only):
        return outcome
    rounds = [threshold_queries(reply.problem, reply.root)]
    if manner.thorough:
        rounds.append(told_apart(odd_queries(problem, "missing" not in manner.without), problem))
    for queries in filter(None, rounds):
        again = _ask_once(ask, replace(problem, queries=queries), dialect, manner)
        if again.status == "failed" or again.kind == SLOW:
            return again
    uses = ask.other_uses() if manner.thorough and isinstance(ask, Estimator) else {}
    for words, use in uses.items():
        again = _ask_once(use, reply.problem, dialect, manner)
        if again.status == "failed":
            return replace(again, reason=f"{words}:\n{again.reason}")
    return outcome


def _ask_once(ask: Implementation, problem: Problem, dialect: Dialect, manner: Manner) -> Outcome:
    try:
        reply = ask(problem.request())
    except Misbehaviour as error:
        if error.kind == "hang" and len(problem.rows) > _NEVER_SLOW:
            return Outcome("unchecked", problem, SLOW, "too slow on a large table; raise --timeout")
        reason = visible(str(error))
        if has_odd_queries(problem):
            reason = f"asked about missing or unseen values, {reason}"
        return Outcome("failed", problem, error.kind, reason)
    if isinstance(reply, dict) and reply.get("unsupported") is not None:
        return Outcome("declined", problem, "", f"unsupported: {excerpt(reply['unsupported'])}")
    try:
        submission = _sheet(reply, problem) if manner.answers_only else _tree(reply, problem)
    except Error as error:
        return Outcome("failed", problem, "malformed", str(error))
    options = {name: getattr(problem.learner, name) for name in VARIED}
    submission.varied = {k: n for k, n in options.items() if n != getattr(dialect.learner, k)}
    verdict = submission.verdict(dialect, most_faults=1)
    if verdict.failures:
        fault = verdict.failures[0]
        if isinstance(fault, WrongAnswer):
            problem = replace(problem, queries=(fault.query,))
        return Outcome("failed", problem, fault.kind, str(fault), submission)
    if verdict.unchecked:
        doubt = verdict.unchecked[0]
        return Outcome("unchecked", problem, "", f"unchecked: {doubt.kind}", submission)
    return Outcome("passed", problem, submission=submission)


def _tree(reply: Any, problem: Problem) -> Submission:
    try:
        root, answers = claim_from_json(reply, problem), Answers.of(reply, problem)
    except Error as error:
        is_bare = isinstance(reply, dict) and reply.keys() <= {"predictions", "probabilities"}
        why = "it has answers alone; give --answers-only" if is_bare and reply else error
        raise ModelError(f"its reply is not a tree for this table: {why}") from None
    is_rounded = any(weight % _EXACT_WEIGHT for weight in problem.weights)
    return Submission(problem, root, answers, is_rounded=is_rounded)


def _sheet(reply: Any, problem: Problem) -> AnswerSheet:
    answers = Answers.of(reply, problem) if isinstance(reply, dict) else Answers()
    if not answers.predictions or None in answers.predictions:
        raise ModelError("its reply needs 'predictions', with an answer for each of the 'queries'")
    for query, label in zip(problem.queries, answers.predictions):
        if problem.classes and label not in problem.classes:
            reason = f"it predicts {show_name(label)}, which is no class of the table"
            if "." in str(label):
                reason += "; for numbers, the task is regression"
            raise ModelError(f"{asked_about(query)}, {reason}")
    return AnswerSheet(problem, Claim(), answers)
