"""Answer dtref's protocol with one tree of XGBoost. docs/oracle.md has the flags.

With squared error, no penalty, a rate of 1 and a start of 0, that is CART's regression tree.
"""

import json
import sys

import numpy as np
import xgboost

PLAIN_TREE = {"tree_method": "exact", "lambda": 0, "eta": 1, "base_score": 0, "nthread": 1}


def why_not(request):
    learner = request["learner"]
    if request.get("task") != "regression":
        return "only regression"
    if learner["alpha"] or learner["min_gain"] or learner["min_split"] or learner.get("max_leaves"):
        return "no limits but max_depth and min_leaf"
    if learner["max_depth"] == 0:
        return "a max_depth of 0 means no limit"
    if sum(request.get("weights", [1] * len(request["rows"]))) < learner["min_leaf"]:
        return "a whole table that is lighter than min_leaf gets the answer 0"
    if any(attribute["type"] != "numeric" for attribute in request["attributes"]):
        return "nominal attributes"
    if any(abs(cell or 0) > 1e15 for row in request["rows"] for cell in row):
        return "too large for single precision"
    return None


def flat(tree, names):
    nodes = []
    for node, number in enumerate(tree["split_conditions"]):
        record = {"value": number}
        if tree["left_children"][node] >= 0:
            record = {
                "attribute": names[tree["split_indices"][node]],
                "less_than": float(np.float32(number)),
                "missing": int(not tree["default_left"][node]),
                "children": [tree["left_children"][node], tree["right_children"][node]],
            }
        nodes.append(record)
    return nodes


def fit(request):
    if reason := why_not(request):
        return {"unsupported": reason}
    learner, rows = request["learner"], np.array(request["rows"], dtype=float)
    limits = {"max_depth": learner["max_depth"] or 10**6, "min_child_weight": learner["min_leaf"]}
    data = xgboost.DMatrix(rows[:, :-1], rows[:, -1], weight=request.get("weights"), nthread=1)
    model = xgboost.train({**PLAIN_TREE, **limits}, data, 1)
    [tree] = json.loads(model.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
    reply = {"nodes": flat(tree, [attribute["name"] for attribute in request["attributes"]])}
    if "queries" in request:
        queries = np.array(request["queries"], dtype=float)
        reply["predictions"] = model.inplace_predict(queries).tolist()
    return reply


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(fit(json.loads(line))), flush=True)
