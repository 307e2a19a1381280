"""Work the documents out with a copy named `trees`: `python copied.py ITS_FOLDER GOLDEN`.

The copy is the kernel, in one file or as files, or a package. It uses only what all of those have,
and prints how many entries came out as they should.
"""

import copy
import csv
import json
import pickle
import sys
from importlib import import_module
from pathlib import Path


def cell(text):
    return int(text) if text.isdigit() else text


def outline(tree, position=0):
    node = tree.nodes[position]
    children = [outline(tree, child) for child in node.children]
    if not children:
        return node.label
    values = next(each.values for each in tree.attributes if each.name == node.attribute)
    return node.attribute, node.threshold, dict(zip(values or (0, 1), children))


def stated(node):
    if "children" not in node:
        return node["class"]
    children = dict(zip(node.get("values", (0, 1)), map(stated, node["children"])))
    return node["attribute"], node.get("threshold"), children


def agrees(trees, golden, entry):
    """Return whether the copy gives an entry's true value; None if that is not dtref's to give."""
    quantity, inputs, truth = entry["quantity"], entry["inputs"], entry["true"]
    if quantity in ("entropy", "gini", "info", "gini_split", "gain", "split_info", "gain_ratio"):
        ours = getattr(trees.measures, quantity)(inputs.get("branches") or inputs["counts"])
        return abs(ours - truth) < 1e-14
    if (
        quantity not in ("thresholds", "best_threshold", "best_attribute")
        and "learner" not in inputs
    ):
        return None
    with open(golden / "data" / f"{inputs['table']}.csv", newline="") as file:
        rows = [{name: cell(text) for name, text in row.items()} for row in csv.DictReader(file)]
    wanted = inputs.get("rows_with", {}).items()
    cells = [list(row.values()) for row in rows if wanted <= row.items()]
    table = trees.tables.Table.from_rows(cells, list(rows[0]))
    if quantity == "thresholds":
        cuts = trees.discretize.candidates(table, inputs["attribute"])
        return [cut.threshold for cut in cuts] == truth
    if quantity == "best_threshold":
        return trees.discretize.best_threshold(table, inputs["attribute"]).threshold == truth
    if quantity == "best_attribute":
        return (
            trees.induce.fit(table, trees.induce.ID3(inputs["criterion"])).nodes[0].attribute
            == truth
        )
    options = {name: value for name, value in inputs["learner"].items() if name != "algorithm"}
    if options.pop("discretize", "node") == "once":
        return None  # the kernel chooses thresholds at each node
    tree = trees.induce.fit(table, trees.induce.ID3(**options))
    tree = trees.trees.loads(trees.trees.dumps(copy.deepcopy(pickle.loads(pickle.dumps(tree)))))
    if quantity == "tree":
        return outline(tree) == stated(truth)
    if quantity == "leaves":
        return tree.leaves == truth
    if quantity == "prediction":
        return trees.predict.classify(tree, inputs["row"]) == truth
    rules = [([*map(str, rule.conditions)], rule.label) for rule in trees.rules.to_rules(tree)]
    return ([f"{name} = {value}" for name, value in truth["if"].items()], truth["then"]) in rules


def main(folder, golden):
    sys.path.insert(0, folder)
    trees, right, wrong = import_module("trees"), 0, []
    for name in ("tables", "trees", "induce", "predict", "rules") * hasattr(trees, "__path__"):
        import_module(f"trees.{name}")
    for name in ("slides", "tutorial", "lecture"):
        for entry in json.loads((golden / f"{name}.json").read_text("utf-8"))["entries"]:
            outcome = agrees(trees, golden, entry)
            right += outcome is True
            wrong += [entry["id"]] * (outcome is False)
    print(json.dumps({"right": right, "wrong": wrong}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
