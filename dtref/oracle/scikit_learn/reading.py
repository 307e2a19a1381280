# SPDX-License-Identifier: MIT
"""What a fitted scikit-learn object is, how it was to be grown, and its trees as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, fsum, inf, isclose
from typing import Any

from ...data.table import Table
from ...data.values import plain
from ...errors import DataError, ModelError, OptionError
from ...learners.cart.learner import CART

_KINDS = {  # by the name of a class or of one that it inherits from
    "DecisionTreeClassifier": "tree",
    "DecisionTreeRegressor": "tree",
    "RandomForestClassifier": "forest",
    "RandomForestRegressor": "forest",
    "AdaBoostClassifier": "adaboost",
    "GradientBoostingClassifier": "boosting",
    "GradientBoostingRegressor": "boosting",
}
_CRITERIA: dict[str, Any] = {
    **dict.fromkeys(("gini", "squared_error", "friedman_mse"), "gini"),
    **dict.fromkeys(("entropy", "log_loss"), "gain"),
}
_JUDGED: dict[str, Sequence[Any]] = {  # the values of each parameter that can be judged
    "splitter": ["best"],
    "min_weight_fraction_leaf": [0],
    "monotonic_cst": [None],
    "loss": ["squared_error", "log_loss"],
    "subsample": [1],
    "init": [None],
    "n_iter_no_change": [None],
}


def kind_of(model: Any) -> str | None:
    """Return "tree", "forest", "adaboost" or "boosting"; None if it is not scikit-learn's."""
    if hasattr(getattr(model, "tree_", None), "children_left"):
        kind = "tree"
    else:
        bases = [each for each in type(model).__mro__ if each.__module__.startswith("sklearn.")]
        if not bases:
            return None
        kind = next((_KINDS[each.__name__] for each in bases if each.__name__ in _KINDS), "")
    name = type(model).__name__
    if not kind:
        raise OptionError(f"{name} cannot be checked; give one of {', '.join(_KINDS)}")
    fitted = "tree_" if kind == "tree" else "estimators_"
    if not hasattr(model, fitted):
        raise ModelError(f"this {name} has not been fitted; call its fit first")
    if getattr(model, "n_outputs_", 1) != 1:
        raise ModelError(f"this {name} has several outputs; check one with a single output")
    return kind


def require_judged(model: Any) -> None:
    """Refuse a parameter whose effect the judge cannot work out."""
    for name, values in _JUDGED.items():
        given = getattr(model, name, values[0])
        if not (isinstance(given, (str, int, float, type(None))) and given in values):
            raise _refusal(model, name)


def require_fittable(table: Table) -> None:
    """Refuse a table that scikit-learn would have refused. That is no fault of the model's."""
    advice = "so the model was not fitted on these rows; give the data of the fit"
    for number, target in enumerate(table.targets(), 1):
        if target is None:
            raise DataError(f"row {number} has no target, {advice}")
    if not any(table.weights):
        raise DataError(f"no row has any weight, {advice}")


def _refusal(model: Any, *names: str) -> OptionError:
    given = " and ".join(f"{name}={getattr(model, name)!r:.40}" for name in names)
    return OptionError(f"{type(model).__name__} cannot be checked with {given}; refit it without")


def learner_of(tree: Any, rows: int) -> CART:
    """Return the CART that a tree's parameters ask for, on so many rows."""
    if kind_of(tree) != "tree":
        raise OptionError(f"an ensemble of {type(tree).__name__} cannot be checked; give it trees")
    require_judged(tree)
    if tree.criterion not in _CRITERIA:
        raise _refusal(tree, "criterion")
    if tree.ccp_alpha and tree.max_leaf_nodes:  # what was pruned away cannot be grown again
        raise _refusal(tree, "ccp_alpha", "max_leaf_nodes")
    if tree.ccp_alpha and tree.max_features_ < tree.n_features_in_:
        raise _refusal(tree, "ccp_alpha", "max_features")
    min_leaf, min_split = (
        ceil(least * rows) if isinstance(plain(least), float) else least
        for least in (tree.min_samples_leaf, tree.min_samples_split)
    )
    return CART(
        criterion=_CRITERIA[tree.criterion],
        alpha=tree.ccp_alpha,
        min_leaf=min_leaf,
        max_depth=tree.max_depth,
        missing="side",
        min_split=min_split,
        min_gain=tree.min_impurity_decrease,
        max_leaves=tree.max_leaf_nodes,
    )


def names_of(model: Any, names: Sequence[str]) -> list[str]:
    """Return the names of a model's features. Without names of their own, they take these."""
    if hasattr(model, "feature_names_in_"):
        return list(map(str, model.feature_names_in_))
    if len(names) != model.n_features_in_:
        raise ModelError(f"it has {model.n_features_in_} features, and the table {len(names)}")
    return list(names)


def classes_of(model: Any) -> list[Any]:
    return list(map(plain, getattr(model, "classes_", ())))


def tree_json(tree: Any, names: Sequence[str], classes: Sequence[Any]) -> dict[str, Any]:
    """Return the arrays of a `tree_` as flat JSON. Without classes, its leaves are numbers."""
    nodes = []
    for node in range(tree.node_count):
        shares, weight = tree.value[node][0].tolist(), float(tree.weighted_n_node_samples[node])
        record: dict[str, Any] = {"weights": [weight], "value": shares[0]}
        if classes:
            scale = 1 if isclose(fsum(shares), weight) else weight  # before 1.4 they were weights
            label = classes[shares.index(max(shares))]
            record = {"weights": [max(share * scale, 0.0) for share in shares], "class": label}
        if tree.children_left[node] >= 0:
            threshold = float(tree.threshold[node])
            record["attribute"] = names[tree.feature[node]]
            record["threshold"] = min(threshold, 1e308)
            record["missing"] = int(not tree.missing_go_to_left[node])
            record["children"] = [int(tree.children_left[node]), int(tree.children_right[node])]
            if threshold == inf and record["missing"]:
                record["threshold"] = None
        nodes.append(record)
    return {"classes": list(classes), "nodes": nodes}
