# SPDX-License-Identifier: MIT
"""A step of pruning as plain lists and dicts."""

from __future__ import annotations

from dataclasses import asdict
from math import fsum, inf

from ...learners.c45.pessimistic import Collapse, Pruning
from ...learners.cost_complexity import Link
from ...model.learner import Learner
from ...trees import condition
from .log import Watcher
from .nodes import Record, name_of


def pruning_record(watcher: Watcher, step: Collapse | Pruning | Link, learner: Learner) -> Record:
    place = {
        "step": type(step).__name__.lower(),
        "path": watcher.path,
        "conditions": watcher.conditions,
    }
    if not isinstance(step, Pruning):
        return {**place, **asdict(step)}
    total = fsum(step.weights)
    return {
        **place,
        "test": name_of(step.test),
        "weight": total,
        "errors": total - step.weights[learner.voting.majority(step.weights)],
        "upper_rate": step.as_leaf / (total or 1),
        "as_leaf": step.as_leaf,
        "branches": list(step.branches),
        "as_tree": step.as_tree,
        "largest": condition(step.test, step.largest),
        "as_branch": None if step.as_branch == inf else step.as_branch,
        "decision": step.decision,
    }
