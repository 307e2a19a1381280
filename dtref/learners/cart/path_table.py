# SPDX-License-Identifier: MIT
"""The table behind a choice of alpha, in words, for `evaluate` and `explain`."""

from __future__ import annotations

from decimal import ROUND_CEILING, Context
from math import inf

from ...model.either import Model
from ...tables import show_number
from ..cost_complexity import ALPHA_TOLERANCE
from .choosing_alpha import ALPHA_RULES, chosen_stage

PATH_HEADER = ["alpha", "leaves", "training error", "cross-validated error", "standard error", ""]


def path_rows(tree: Model) -> list[list[str]]:
    """Return a row for each stage. The last cell names the rules that would choose it."""
    assert tree.validation
    stages = tree.validation.stages
    unit = 1.0 if tree.classes else stages[-1].training_error
    choices = {rule: chosen_stage(stages, rule, unit) for rule in ALPHA_RULES}
    ends = [*(stage.alpha for stage in stages[1:]), inf]
    return [
        [
            _rounded_up(stage.alpha, end, ALPHA_TOLERANCE * unit),
            str(stage.leaves),
            *map(show_number, (stage.training_error, stage.error, stage.standard_error)),
            ", ".join(rule for rule, choice in choices.items() if choice is stage),
        ]
        for stage, end in zip(stages, ends)
    ]


def _rounded_up(alpha: float, end: float, tolerance: float) -> str:
    """Round an alpha up, and not as far as the next, so that typing it gives the same tree."""
    for digits in range(6, 17):
        short = float(Context(digits, ROUND_CEILING).create_decimal(max(alpha - tolerance / 2, 0)))
        if short + tolerance < end:
            return f"{short:.{digits}g}"
    return repr(alpha) if alpha else "0"


def error_meaning(tree: Model) -> str:
    if not tree.classes:
        return "the mean squared error"
    return "the mean cost of a row" if tree.costs else "the share of rows that are wrong"


def choice_in_words(tree: Model) -> str:
    """Say which alpha was chosen."""
    assert tree.validation
    rule, folds = (getattr(tree.learner, name) for name in ("alpha", "folds"))
    alphas = [stage.alpha for stage in tree.validation.stages]
    rows = path_rows(tree)
    alpha, leaves, *_ = rows[alphas.index(tree.validation.alpha)]
    return (
        f"{folds}-fold cross-validation ({rule}) chose alpha {alpha}, "
        f"which keeps {leaves} of {rows[0][1]} leaves"
    )


def thinned(rows: list[list[str]], most: int) -> list[list[str]]:
    """Keep about `most` rows: the smallest trees, the chosen ones, and some of the rest evenly."""
    last, step = len(rows) - most // 2, len(rows) // (most // 2) + 1
    return [
        r for i, r in enumerate(rows) if len(rows) <= most or i >= last or r[-1] or i % step == 0
    ]
