# SPDX-License-Identifier: MIT
"""CHAID's choice at one node with all its reasons, for `explain` and a fit that makes no test."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field
from math import exp, floor, log

from ...tables import show_name
from ..rows import Rows
from .learner import CHAID, most_significant
from .merging import Merger


@dataclass
class Mergers:
    ranked: list[Merger] = field(default_factory=list)  # each attribute's groups, as they competed
    winner: Merger | None = None  # after its light groups have been merged too
    reason: str = ""  # why the node is a leaf


def consider_merging(rows: Rows, learner: CHAID) -> Mergers:
    if reason := learner.why_no_search(rows):
        return Mergers(reason=reason)
    if learner.is_too_light(rows):
        return Mergers(reason=f"its weight is under min_split, {learner.min_split}")
    ranked = [learner.merged(rows, attribute) for attribute in rows.table.attributes]
    best = most_significant(ranked)
    if best is None:
        return Mergers(ranked, reason="no attribute has two categories")
    name, chance = show_name(best.attribute.name), show_p(best.judged().log_adjusted_p)
    if not learner.is_significant(best):
        reason = f"nothing is significant: the least adjusted p, {chance} for {name}, is over"
        return Mergers(ranked, reason=f"{reason} alpha_split, {learner.alpha_split}")
    winner = copy(best)
    winner.steps = []
    if winner.absorb_light_groups(learner.min_leaf):
        return Mergers(ranked, winner)
    return Mergers(ranked, winner, f"{name} is best, but lacks two groups of min_leaf")


def show_p(log_p: float) -> str:
    """Write a probability to four digits, even one that is too small for a float.

    >>> show_p(-2.995732274), show_p(-1004.026741959)
    ('0.05', '9.052e-437')
    """
    if log_p > -700:
        return f"{exp(log_p):.4g}"
    power = floor(log_p / log(10))
    return f"{exp(log_p - power * log(10)):.4g}e{power}"
