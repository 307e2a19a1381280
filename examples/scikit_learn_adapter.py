"""Answer dtref's protocol with scikit-learn. docs/oracle.md has the flags under which it passes."""

import json
import sys

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def for_classes(request, cells, queries, options):
    classes = request["classes"]
    criterion = {"gini": "gini", "gain": "entropy"}[request["learner"]["criterion"]]
    model = DecisionTreeClassifier(criterion=criterion, **options)
    model.fit(cells, [classes.index(row[-1]) for row in request["rows"]], request.get("weights"))
    probabilities = np.zeros((len(queries), len(classes)))
    probabilities[:, model.classes_] = model.predict_proba(queries)
    answers = {
        "predictions": [classes[label] for label in model.predict(queries)],
        "probabilities": probabilities.tolist(),
    }
    leaves = [{"class": classes[model.classes_[value.argmax()]]} for value in model.tree_.value]
    return model.tree_, leaves, answers


def for_numbers(request, cells, queries, options):
    model = DecisionTreeRegressor(**options)
    model.fit(cells, [float(row[-1]) for row in request["rows"]], request.get("weights"))
    leaves = [{"value": value.item()} for value in model.tree_.value]
    return model.tree_, leaves, {"predictions": model.predict(queries).tolist()}


def fit(request):
    learner, rows = request["learner"], request["rows"]
    if learner["algorithm"] != "cart":
        return {"unsupported": "only CART"}
    if learner["missing"] != "side" and any(None in row for row in rows):
        return {"unsupported": "missing cells, unless they go to one side"}
    if any(attribute["type"] != "numeric" for attribute in request["attributes"]):
        return {"unsupported": "nominal attributes"}
    cells = np.array([row[:-1] for row in rows], dtype=float)
    if (abs(cells) > 3e38).any():
        return {"unsupported": "too large for single precision"}
    options = {
        "min_samples_leaf": learner["min_leaf"],
        "min_samples_split": max(learner["min_split"], 2),
        "min_impurity_decrease": learner["min_gain"],
        "max_depth": learner["max_depth"],
        "max_leaf_nodes": learner.get("max_leaves"),
        "ccp_alpha": learner["alpha"],
        "random_state": 0,
    }
    grow = for_numbers if request.get("task") == "regression" else for_classes
    queries = np.array(request.get("queries", cells), dtype=float)
    tree, leaves, answers = grow(request, cells, queries, options)
    return {
        **answers,
        "nodes": [
            leaves[node]
            if tree.children_left[node] < 0
            else {
                "attribute": request["attributes"][tree.feature[node]]["name"],
                "threshold": None if np.isinf(tree.threshold[node]) else tree.threshold[node],
                "missing": int(not tree.missing_go_to_left[node]),
                "children": [int(tree.children_left[node]), int(tree.children_right[node])],
            }
            for node in range(tree.node_count)
        ],
    }


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(fit(json.loads(line))), flush=True)
