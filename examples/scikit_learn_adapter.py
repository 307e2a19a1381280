"""Answer dtref's protocol with scikit-learn's DecisionTreeClassifier.

dtref conform --algorithm cart --no-nominal --no-missing -- python scikit_learn_adapter.py
"""

import json
import sys

import numpy as np
from sklearn.tree import DecisionTreeClassifier


def fit(request):
    learner, rows = request["learner"], request["rows"]
    if learner["algorithm"] != "cart" or any(None in row for row in rows):
        return {"unsupported": "only CART on complete rows"}
    if any(attribute["type"] != "numeric" for attribute in request["attributes"]):
        return {"unsupported": "nominal attributes"}
    if "weights" in request and (learner["min_leaf"] != 1 or min(request["weights"]) < 1):
        return {"unsupported": "min_samples_leaf counts rows, not weight"}
    cells = np.array([row[:-1] for row in rows], dtype=float)
    if abs(cells).max() > 3e38:
        return {"unsupported": "too large for single precision"}
    model = DecisionTreeClassifier(
        criterion={"gini": "gini", "gain": "entropy"}[learner["criterion"]],
        min_samples_leaf=learner["min_leaf"],
        max_depth=learner["max_depth"],
        random_state=0,
    )
    labels = [request["classes"].index(row[-1]) for row in rows]
    tree = model.fit(cells, labels, request.get("weights")).tree_
    return {
        "nodes": [
            {"class": request["classes"][model.classes_[tree.value[node].argmax()]]}
            if tree.children_left[node] < 0
            else {
                "attribute": request["attributes"][tree.feature[node]]["name"],
                "threshold": tree.threshold[node],
                "children": [int(tree.children_left[node]), int(tree.children_right[node])],
            }
            for node in range(tree.node_count)
        ]
    }


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(fit(json.loads(line))), flush=True)
