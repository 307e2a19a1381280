# SPDX-License-Identifier: MIT
"""A model of either kind, and refusing an argument that is not the kind wanted."""

from __future__ import annotations

from typing import Union

from .. import trees
from ..data.table import CLASSIFICATION
from ..errors import ModelError
from .ensemble import Ensemble
from .tree import Tree

Model = Union[Tree, Ensemble]


def expect_model(model: object, task: str | None = None) -> None:
    """Refuse all but a full tree or an ensemble, and if a task is given one that has another."""
    if not isinstance(model, (Tree, Ensemble)):
        trees.require_tree(model)
        raise ModelError(
            "this needs more than the kernel's tree; give dtref.loads(dtref.dumps(tree))"
        )
    if task and bool(model.classes) != (task == CLASSIFICATION):
        what = "a class; use classify" if model.classes else "a number, not a class; use estimate"
        raise ModelError(f"this tree or ensemble predicts {what}")


def expect_tree(model: object) -> None:
    """Refuse all but one full tree."""
    expect_model(model)
    refuse_ensemble(model)


def refuse_ensemble(model: object) -> None:
    if isinstance(model, Ensemble):
        raise ModelError("this needs one tree, not an ensemble; take one, such as members[0].tree")
