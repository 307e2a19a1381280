# SPDX-License-Identifier: MIT
"""A fitted scikit-learn tree, as JSON and a learner."""

from __future__ import annotations

from math import ceil, fsum, inf
from typing import Any

from ..data.table import Table
from ..data.values import plain
from ..errors import ModelError, OptionError
from ..learners.cart.learner import CART

_USUAL = {
    "min_weight_fraction_leaf": 0,
    "max_leaf_nodes": None,
    "class_weight": None,
    "monotonic_cst": None,
}
SCIKIT_LEARN_DIALECTS = ("min-leaf-in-rows", "min-gain-by-share")


def is_scikit_learn(tree: Any) -> bool:
    return hasattr(getattr(tree, "tree_", None), "children_left")


def scikit_learn_learner(model: Any, table: Table) -> CART:
    """Return the CART that a scikit-learn tree's parameters ask for, if there is one."""
    unlike = [
        f"{name}={getattr(model, name)!r}"
        for name, usual in _USUAL.items()
        if getattr(model, name, usual) != usual
    ]
    if model.criterion in ("absolute_error", "poisson"):
        unlike.append(f"criterion={model.criterion!r}")
    if table.classes and not hasattr(model, "classes_"):
        raise OptionError("the tree is for regression, so read the table with that task")
    if any(None in cells for cells in table.cells):
        unlike.append("its own way with missing cells")
    if unlike:
        raise OptionError(
            f"this scikit-learn tree was grown with {unlike[0]}, which CART lacks; "
            "refit it, or name the learner to check it against"
        )
    min_leaf, min_split = (
        ceil(least * len(table)) if isinstance(least, float) else least
        for least in (model.min_samples_leaf, model.min_samples_split)
    )
    return CART(
        criterion="gain" if model.criterion in ("entropy", "log_loss") else "gini",
        alpha=model.ccp_alpha,
        min_leaf=min_leaf,
        max_depth=model.max_depth,
        min_split=min_split,
        min_gain=model.min_impurity_decrease,
    )


def scikit_learn_json(model: Any, names: list[str]) -> dict[str, Any]:
    """Return a fitted tree as flat JSON. Without names of its own, its features take these."""
    if model.n_outputs_ != 1:
        raise ModelError("the tree has several outputs; check a tree with one")
    tree, classes = model.tree_, [plain(label) for label in getattr(model, "classes_", ())]
    names = list(getattr(model, "feature_names_in_", names))
    if len(names) != tree.n_features:
        raise ModelError(f"the tree has {tree.n_features} features, and the table {len(names)}")
    nodes = []
    for node in range(tree.node_count):
        shares, weight = tree.value[node][0].tolist(), float(tree.weighted_n_node_samples[node])
        record: dict[str, Any] = {"weights": [weight], "value": shares[0]}
        if classes:
            scale, label = weight / fsum(shares), classes[shares.index(max(shares))]
            record = {"weights": [share * scale for share in shares], "class": label}
        if tree.children_left[node] >= 0:
            record["attribute"] = str(names[tree.feature[node]])
            record["threshold"] = (
                None if tree.threshold[node] == inf else float(tree.threshold[node])
            )
            record["missing"] = int(not tree.missing_go_to_left[node])
            record["children"] = [int(tree.children_left[node]), int(tree.children_right[node])]
        nodes.append(record)
    return {"classes": classes, "nodes": nodes}
