# SPDX-License-Identifier: MIT
"""A tree with the table that it was grown from, which can be judged in any dialect."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from ..claims import Claim
from ..dialects import Dialect, in_32_bits
from ..problem import Problem
from ..verdict import Verdict
from .answers import Answers
from .places import MOST_FAULTS
from .referees import judge_tree


@dataclass(eq=False)
class Submission:
    """What a program has made of a problem."""

    problem: Problem
    root: Claim
    answers: Answers = field(default_factory=Answers)
    varied: dict[str, Any] = field(default_factory=dict)  # options that differ for this table
    is_rounded: bool = False  # whether rounding excuses a test, or a leaf, where nothing gains

    def rules(self, dialect: Dialect) -> Dialect:
        """Return a run's dialect as it applies to this table."""
        if self.is_rounded and dialect.learner.algorithm in ("id3", "cart"):
            names = dialect.names | {"idle-tests"}
            dialect = replace(dialect, names=names, stops_at_zero_gain=True)
        return replace(dialect, learner=replace(dialect.learner, **self.varied))

    def verdict(self, dialect: Dialect, most_faults: int = MOST_FAULTS) -> Verdict:
        """Judge the tree, and if that is right the answers.

        In single precision a threshold may be a double, or a 32-bit number in few digits.
        Or the cells too may be doubles, and only the sums be rounded.
        """
        dialect = self.rules(dialect)
        verdict = self._judged(self.root, dialect, most_faults)
        if verdict.failures and "single-precision" in dialect.names:
            second = self._judged(_with_32_bit_thresholds(self.root), dialect, 1)
            if second.failures:
                second = self._judged(self.root, replace(dialect, double_cells=True), 1)
            return verdict if second.failures else second
        return verdict

    def _judged(self, root: Claim, dialect: Dialect, most_faults: int) -> Verdict:
        problem = self.problem
        if dialect.by_side:  # the sides that are filled in hold for this dialect only
            root = root.copied()[0]
        verdict = judge_tree(problem, dialect, root, most_faults)
        if not verdict.failures and self.answers:
            fault = self.answers.fault(problem, dialect, root)
            verdict = replace(verdict, failures=(fault,) if fault else ())
        if "weights" not in problem.features:
            return verdict
        failures, unchecked, missing = (
            tuple(replace(each, weighted=True) for each in findings)
            for findings in (verdict.failures, verdict.unchecked, verdict.missing_nodes)
        )
        return replace(verdict, failures=failures, unchecked=unchecked, missing_nodes=missing)


def _with_32_bit_thresholds(root: Claim) -> Claim:
    copies = root.copied()
    for claim in copies:
        if claim.threshold is not None and claim.threshold < inf:
            claim.threshold = in_32_bits(claim.threshold)
    return copies[0]
