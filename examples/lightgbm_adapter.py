"""Answer dtref's protocol with one tree of LightGBM. docs/oracle.md has the flags.

With squared error, a rate of 1 and a bin for each value, that is CART's regression tree.
"""

import json
import sys

import lightgbm
import numpy as np

PLAIN_TREE = {
    "objective": "regression",
    "learning_rate": 1,
    "max_bin": 10_000,
    "min_data_in_bin": 1,
    "min_data_in_leaf": 0,
    "enable_bundle": False,  # columns that share bins are only approximate
    "feature_pre_filter": False,
    "num_threads": 1,
    "verbose": -1,
}


def why_not(request):
    learner = request["learner"]
    if request.get("task") != "regression":
        return "only regression"
    if learner["alpha"] or learner["min_gain"] or learner["min_split"]:
        return "no limits but max_depth, max_leaves and min_leaf"
    if learner["max_depth"] == 0 or learner.get("max_leaves") == 1:
        return "it must be allowed a test"
    if any(attribute["type"] != "numeric" for attribute in request["attributes"]):
        return "nominal attributes"
    if any(abs(cell or 0) > 1e15 for row in request["rows"] for cell in row):
        return "too large for single precision"
    return None


def flat(root, names):
    theirs, nodes = [root], []
    for node in theirs:
        record = {"value": node.get("leaf_value")}
        if "split_feature" in node:
            is_just_below_0 = -1e-34 < node["threshold"] < 0  # a cell that is on it counts as 0
            record = {
                "attribute": names[node["split_feature"]],
                "less_than" if is_just_below_0 else "threshold": node["threshold"],
                "children": [len(theirs), len(theirs) + 1],
            }
            if node["missing_type"] == "NaN":  # or else it takes a missing cell for 0
                record["missing"] = int(not node["default_left"])
            theirs += [node["left_child"], node["right_child"]]
        nodes.append(record)
    return nodes


def fit(request):
    if reason := why_not(request):
        return {"unsupported": reason}
    learner, rows = request["learner"], np.array(request["rows"], dtype=float)
    limits = {
        "max_depth": learner["max_depth"] or -1,
        "num_leaves": learner.get("max_leaves") or len(rows) + 1,
        "min_sum_hessian_in_leaf": max(learner["min_leaf"] - 1e-12, 1e-12),
    }
    data = lightgbm.Dataset(rows[:, :-1], rows[:, -1], weight=request.get("weights"))
    model = lightgbm.train({**PLAIN_TREE, **limits}, data, 1)
    [tree] = model.dump_model()["tree_info"]
    names = [attribute["name"] for attribute in request["attributes"]]
    reply = {"nodes": flat(tree["tree_structure"], names)}
    if "queries" in request:
        queries = np.array(request["queries"], dtype=float)
        reply["predictions"] = model.predict(queries, num_threads=1).tolist()
    return reply


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(fit(json.loads(line))), flush=True)
