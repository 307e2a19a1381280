# SPDX-License-Identifier: MIT
"""The part of a model file that only an ensemble has."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..base import limits
from ..errors import Error, ModelError
from ..model.ensemble import Ensemble, Member, OutOfBag, step_name
from ..model.tree import Tree
from .nodes import nodes_from_json
from .strict_json import finite, list_of, required


def ensemble_from_json(document: Mapping[str, Any], bare: Tree) -> Ensemble:
    """Read the members. `bare` has the model's columns and learner, and no nodes."""
    learner: Any = bare.learner
    (root,) = nodes_from_json([required(document, "root", dict)], bare)
    start = tuple(finite({"start": each}, "start") for each in required(document, "start", list))
    divisor, records = finite(document, "divisor"), list_of(document, "members", dict)
    if len(start) != len(root.weights) or not any(root.weights) or divisor <= 0:
        raise ModelError("it needs a 'start' for each score, and a 'root' and 'divisor' above 0")
    if sum(len(required(record, "nodes", list)) for record in records) > limits.ENSEMBLE_NODES:
        raise ModelError(f"the members have over the limit of {limits.ENSEMBLE_NODES:,} nodes")
    columns = bare.attributes, bare.target, bare.classes
    model = Ensemble(
        *columns, learner, root, (), start, divisor, None, "", bare.reading, bare.costs
    )
    if learner.algorithm == "forest" and not len(records) == divisor == learner.trees:
        raise ModelError("a forest needs as many 'members' as 'trees', and that 'divisor'")
    members, is_step = [], learner.algorithm == "boosting"
    for number, record in enumerate(records, 1):
        try:
            tree = replace(bare, learner=learner.cart, costs=())
            output = required(record, "output", int) if is_step else 0
            if not 0 <= output < len(start) or finite(record, "vote") <= 0:
                raise ModelError("it needs a 'vote' above 0, and an 'output' among the scores")
            tree = replace(tree, target=step_name(model, output), classes=()) if is_step else tree
            tree = replace(tree, nodes=nodes_from_json(list_of(record, "nodes", dict), tree))
            error = finite(record, "error") if model.names_classes else None
            members.append(Member(tree, finite(record, "vote"), error, output))
        except Error as fault:
            raise ModelError(f"member {number}: {fault}") from None
    if "out_of_bag" in document:
        found = required(document, "out_of_bag", dict)
        score = None if found.get("score") is None else abs(finite(found, "score"))
        counts = (required(found, key, int) for key in ("rows", "left_out"))
        model = replace(model, out_of_bag=OutOfBag(score, *counts))
    stopped = required(document, "stopped", str) if "stopped" in document else ""
    return replace(model, members=tuple(members), stopped=stopped, first_version=bare.first_version)
