# SPDX-License-Identifier: MIT
"""The part of a model file that only an ensemble has."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..base import limits
from ..errors import Error, ModelError
from ..learners.base import EnsembleLearner
from ..model.ensemble import Ensemble, Member, OutOfBag, step_name
from ..model.tree import Tree
from .nodes import nodes_from_json
from .strict_json import finite, list_of, required


def ensemble_from_json(document: Mapping[str, Any], bare: Tree) -> Ensemble:
    """Read the members. `bare` has the model's columns and learner, and no nodes."""
    learner = bare.learner
    assert isinstance(learner, EnsembleLearner)
    model = _without_members(document, bare, learner)
    records = list_of(document, "members", dict)
    if sum(len(required(record, "nodes", list)) for record in records) > limits.ENSEMBLE_NODES:
        raise ModelError(f"the members have over the limit of {limits.ENSEMBLE_NODES:,} nodes")
    if learner.averaged and not len(records) == model.divisor == learner.averaged:
        raise ModelError("a forest needs as many 'members' as 'trees', and that 'divisor'")
    bare_member = replace(bare, learner=learner.cart, costs=())
    members = []
    for number, record in enumerate(records, 1):
        try:
            members.append(_member(record, model, bare_member))
        except Error as fault:
            raise ModelError(f"member {number}: {fault}") from None
    return replace(
        model,
        members=tuple(members),
        out_of_bag=_out_of_bag(document),
        stopped=required(document, "stopped", str) if "stopped" in document else "",
    )


def _without_members(document: Mapping[str, Any], bare: Tree, learner: EnsembleLearner) -> Ensemble:
    (root,) = nodes_from_json([required(document, "root", dict)], bare)
    start = tuple(finite({"start": each}, "start") for each in required(document, "start", list))
    divisor = finite(document, "divisor")
    if len(start) != len(root.weights) or not any(root.weights) or divisor <= 0:
        raise ModelError("it needs a 'start' for each score, and a 'root' and 'divisor' above 0")
    return Ensemble(
        attributes=bare.attributes,
        target=bare.target,
        classes=bare.classes,
        learner=learner,
        root=root,
        members=(),
        start=start,
        divisor=divisor,
        reading=bare.reading,
        costs=bare.costs,
        first_version=bare.first_version,
    )


def _member(record: Mapping[str, Any], model: Ensemble, bare: Tree) -> Member:
    """Read one member. In gradient boosting its tree answers with a step for one of the scores."""
    is_step = model.learner.adds_steps
    output = required(record, "output", int) if is_step else 0
    if not 0 <= output < len(model.start) or finite(record, "vote") <= 0:
        raise ModelError("it needs a 'vote' above 0, and an 'output' among the scores")
    if is_step:
        bare = replace(bare, target=step_name(model, output), classes=())
    tree = replace(bare, nodes=nodes_from_json(list_of(record, "nodes", dict), bare))
    error = finite(record, "error") if model.names_classes else None
    return Member(tree=tree, vote=finite(record, "vote"), error=error, output=output)


def _out_of_bag(document: Mapping[str, Any]) -> OutOfBag | None:
    if "out_of_bag" not in document:
        return None
    record = required(document, "out_of_bag", dict)
    return OutOfBag(
        score=None if record.get("score") is None else abs(finite(record, "score")),
        rows=required(record, "rows", int),
        left_out=required(record, "left_out", int),
    )
