# SPDX-License-Identifier: MIT
"""Sending a run's tables to a program, and finding others for those that it declines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ..tables.plan import Schedule, Trial, is_generated
from .examiner import FATAL, SLOW, Implementation, Outcome, examine
from .program import Program

_BADLY_WRONG = 0.2  # of the tables
_FIRST_BREAKDOWNS, _MOST_RESTARTS, _MOST_HANGS, _MOST_WAITS = 5, 20, 3, 2


class Run:
    """What has been sent so far, and what became of it."""

    def __init__(self, ask: Implementation, plan: Schedule, left_out: Iterable[str] = ()) -> None:
        self.ask, self.plan, self.left_out = ask, plan, set(left_out)
        self.results: list[tuple[Trial, Outcome]] = []
        self.unsent: Counter[str] = Counter()  # by the reason
        self.skipped_by_name: list[str] = []
        self.planned = self.replaced = 0
        self._statuses: Counter[str] = Counter()
        self._breakdowns: Counter[str] = Counter()  # by the stage
        self._hangs = 0
        self.too_slow: list[int] = []  # the rows of each table that took too long

    def send_all(self, trials: Iterable[Trial]) -> None:
        for trial in trials:
            self.planned += self._send(trial) is not None
        taken = [outcome.problem for _, outcome in self.results if outcome.submission]
        declined = [pair for pair in self.results if pair[1].status == "declined"]
        if not taken or self.planned < 2:
            return
        for family in ("random", "hard"):
            endings = self.plan.stand_ins(family, taken, [each.problem for _, each in declined])
            for trial, _ in declined:
                if is_generated(trial.id) and trial.id.startswith(family):
                    self._replace(trial.id, endings)

    def _replace(self, name: str, endings: list[str]) -> None:
        """Send stand-ins until one is taken. What worked is tried first for the next table."""
        for position, ending in enumerate(endings):
            status = self._send(self.plan.trial(name + ending))
            if status == "declined":
                self.results.pop()
            elif status == "unsent":
                return
            elif status:
                self.replaced += 1
                endings.insert(0, endings.pop(position))
                return

    def _send(self, trial: Trial) -> str | None:
        """Return a table's status; None if it is not one to send."""
        if not trial.problem.is_learnable():
            return None
        if {trial.id, trial.id.partition(".")[0]} & self.left_out:
            self.skipped_by_name.append(trial.id)
            return None
        if reason := self._reason_to_hold_back(trial):
            self.unsent[reason] += 1
            return "unsent"
        outcome = examine(self.ask, trial.problem, self.plan.dialect, self.plan.manner)
        self.results.append((trial, outcome))
        is_broken = outcome.kind in ("crash", "nonsense", *FATAL)
        self._statuses["broken" if is_broken else outcome.status] += 1
        self._breakdowns[trial.stage] += is_broken
        self._hangs += outcome.kind in FATAL
        if outcome.kind == SLOW:
            self.too_slow.append(len(trial.problem.rows))
        return outcome.status

    def _reason_to_hold_back(self, trial: Trial) -> str:
        sent, broken = sum(self._statuses.values()), self._statuses["broken"]
        is_dead = broken == sent and (broken >= _FIRST_BREAKDOWNS or self._hangs > 0)
        is_often_broken = self._breakdowns[trial.stage] >= _MOST_RESTARTS
        is_costly = is_often_broken and isinstance(self.ask, Program)
        if is_dead or is_costly or self._hangs >= _MOST_HANGS:
            return "not sent, because the program had broken down"
        if sum(rows <= len(trial.problem.rows) for rows in self.too_slow) >= _MOST_WAITS:
            return "not sent, because it was too slow on smaller tables; raise --timeout"
        checked = self._statuses["failed"] + self._statuses["passed"]
        is_hopeless = self._statuses["failed"] > _BADLY_WRONG * checked
        if is_hopeless and trial.is_large:
            return "large, and not sent because so many smaller tables had failed"
        return ""
