# SPDX-License-Identifier: MIT
"""Putting one table to a program, and judging what comes back."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ...errors import Error, excerpt, visible
from ..claims import claim_from_json
from ..dialects import Dialect
from ..judge.answers import Answers, first_queries, threshold_queries
from ..judge.submission import Submission
from ..problem import Problem
from .program import Misbehaviour

Implementation = Callable[[dict[str, Any]], Any]
FATAL = {"hang", "flood"}  # each of these wastes much time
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
        return self.kind, "" if self.submission else gist[:80]


def guarded(function: Implementation) -> Implementation:
    def ask(request: dict[str, Any]) -> Any:
        try:
            return function(request)
        except Exception as error:
            raise Misbehaviour("crash", f"it raised {type(error).__name__}: {error}") from error

    return ask


def examine(ask: Implementation, problem: Problem, dialect: Dialect) -> Outcome:
    """Ask for a tree. If answers come with it, ask again, now about its own thresholds."""
    asked = replace(problem, queries=problem.queries or first_queries(problem))
    outcome = _ask_once(ask, asked, dialect)
    reply = outcome.submission
    if outcome.status != "passed" or not reply or not reply.answers:
        return outcome
    if problem.queries or len(problem.rows) > _ASKED_TWICE:
        return outcome
    queries = threshold_queries(asked, reply.root)
    again = _ask_once(ask, replace(problem, queries=queries), dialect) if queries else outcome
    return again if again.status == "failed" else outcome


def _ask_once(ask: Implementation, problem: Problem, dialect: Dialect) -> Outcome:
    try:
        reply = ask(problem.request())
    except Misbehaviour as error:
        return Outcome("failed", problem, error.kind, visible(str(error)))
    if isinstance(reply, dict) and reply.get("unsupported") is not None:
        return Outcome("declined", problem, "", f"unsupported: {excerpt(reply['unsupported'])}")
    try:
        root, answers = claim_from_json(reply, problem), Answers.of(reply, problem)
    except Error as error:
        reason = f"its reply is not a tree for this table: {error}"
        return Outcome("failed", problem, "malformed", reason)
    submission = Submission(problem, root, answers)
    verdict = submission.verdict(dialect, most_faults=1)
    for fault in verdict.failures:
        return Outcome("failed", problem, fault.kind, str(fault), submission)
    for doubt in verdict.unchecked:
        return Outcome("unchecked", problem, "", f"unchecked: {doubt.kind}", submission)
    return Outcome("passed", problem, submission=submission)
