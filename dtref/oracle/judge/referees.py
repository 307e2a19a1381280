# SPDX-License-Identifier: MIT
"""Which referee judges which learner's trees."""

from __future__ import annotations

from ..claims import Claim
from ..dialects import Dialect
from ..problem import Problem
from ..verdict import Verdict
from .chaid.referee import ChaidReferee
from .j48.referee import J48Referee
from .missing import Policy, policies_for, share_out
from .referee import Referee


def referee_for(
    problem: Problem, dialect: Dialect, policy: Policy = share_out
) -> Referee | J48Referee | ChaidReferee:
    """Return the referee of a dialect's learner. Only ID3 and CART have a choice of `policy`."""
    if dialect.learner.algorithm == "c45":
        return J48Referee(problem, dialect)
    if dialect.learner.algorithm == "chaid":
        return ChaidReferee(problem, dialect)
    return Referee(problem, dialect, policy)


def judge_tree(problem: Problem, dialect: Dialect, root: Claim, most_faults: int) -> Verdict:
    """Judge a tree by whichever way with missing cells fits it best."""
    verdicts = []
    for policy in policies_for(problem, dialect):
        verdicts.append(referee_for(problem, dialect, policy).judge(root, most_faults))
        if not verdicts[-1].failures:
            break
    return min(verdicts, key=lambda verdict: (len(verdict.failures), -verdict.nodes))
