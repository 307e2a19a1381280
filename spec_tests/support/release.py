"""Write down what a release stores. Run it once, with that release first on the path:

    PYTHONPATH=RELEASE python spec_tests/support/release.py golden/releases/VERSION

The tests ask today's code the same questions, through these same functions.
"""

import json
import pickle
import sys
from datetime import date, timedelta
from pathlib import Path

import dtref
from dtref.estimator import TreeClassifier, TreeRegressor
from dtref.oracle import check, conform
from dtref.show import explain

TEACHING = ["measures", "discretize", "induce", "predict", "rules", "tables", "trees"]
OTHERS = ["errors", "evaluate", "estimator", "show", "export", "oracle"]
MODULES = ["dtref", *(f"dtref.{name}" for name in TEACHING + OTHERS)]
LEARNERS = {
    "id3": dtref.ID3(),
    "id3-once": dtref.ID3("gain_ratio", "midpoint", "once", min_leaf=2),
    "cart": dtref.CART(alpha=0.01),
    "c45": dtref.C45(min_leaf=1),
    "c45-binary": dtref.C45(binary=True, laplace=True, prune=False),
}


def mixed_table():
    """Every type of column, with missing cells, weights and a declared value that no row has."""
    rows = [
        [
            None if i % 11 == 3 else ["red", "green", "blue", "café"][i * i % 7 % 4],
            None if i % 13 == 5 else i * 37 % 23 / 4,
            date(2024, 1 + i * 5 % 12, 1 + i % 28),
            i % 3 == 0,
            "abc"[(i * i % 7 % 4 + (i * 37 % 23 > 12) + (i * 5 % 12 > 8)) % 3],
        ]
        for i in range(48)
    ]
    return dtref.Table.from_rows(
        rows,
        ["colour", "size", "day", "flag", "class"],
        weights=[(1, 2, 0.5)[i % 3] for i in range(48)],
        values={"colour": ["red", "green", "blue", "café", "grey"]},
    )


def number_table():
    """The same rows, with a number for a target."""
    table = mixed_table()
    rows = [
        {**row, "class": "abc".index(row["class"]) * 10 + i % 7 / 4}
        for i, row in enumerate(table.rows())
    ]
    values = {"colour": table.attributes[0].values}
    return dtref.Table.from_rows(rows, weights=table.weights, values=values, task="regression")


def probes():
    odd = [{"colour": colour} for colour in ("grey", "unseen", None)] + [{"day": None}]
    rows = mixed_table().rows()[:8]
    return [*rows, *({**rows[0], **cells} for cells in odd), dict.fromkeys(rows[0])]


def features(rows):
    return [{name: cell for name, cell in row.items() if name != "class"} for row in rows]


def fitted(estimator, table):
    """Fit, and leave out NumPy's arrays, which would tie a file to one version of that library."""
    estimator.fit(features(table.rows()), [row["class"] for row in table.rows()])
    for name in {"classes_", "feature_names_in_"} & vars(estimator).keys():
        setattr(estimator, name, list(map(str, getattr(estimator, name))))
    return estimator


def since_release_1_1():
    table, numbers, costs = mixed_table(), number_table(), {"b": 3}
    learners = {
        "chaid": dtref.CHAID(0.3, 0.3, bins=3, min_split=4, min_leaf=1, ordinal=["colour"]),
        "cart-cv": dtref.CART(alpha="cv", folds=3, seed=1, min_split=3, min_gain=0.001),
        "forest": dtref.Forest(trees=3, seed=2, max_depth=3),
        "adaboost": dtref.AdaBoost(rounds=3),
        "boosting": dtref.Boosting(rounds=2, max_depth=2),
    }
    models = {name: dtref.fit(table, learner) for name, learner in learners.items()}
    for name in ("cart-cv", "forest", "boosting"):
        models[f"{name}-numbers"] = dtref.fit(numbers, learners[name])
    models["cart-costs"] = dtref.fit(table, dtref.CART(alpha=0.02), class_weight=costs)
    waits = [[timedelta(minutes=i), "ab"[i > 2]] for i in range(6)]
    models["durations"] = dtref.fit(dtref.Table.from_rows(waits, ["wait", "plan"]))
    regression = models["cart-cv-numbers"]
    return {
        "table of numbers": numbers,
        **{f"learner {name}": learner for name, learner in learners.items()},
        **{f"tree {name}": model for name, model in models.items()},
        "estimator with a forest": fitted(TreeClassifier("forest", trees=2, max_depth=2), table),
        "estimator with costs": fitted(TreeClassifier(class_weight=costs), table),
        "regressor": fitted(TreeRegressor(max_depth=3), numbers),
        "rules by chaid": dtref.to_rules(models["chaid"]),
        "rules for a number": dtref.to_rules(regression, top=2),
        "prediction of a number": dtref.trace(regression, probes()[-1]),
        "evaluation with costs": dtref.evaluate.holdout(models["cart-costs"], table),
        "evaluation of numbers": dtref.evaluate.holdout(regression, numbers),
    }


def since_release_2_0():
    table, numbers = mixed_table(), number_table()
    sided = dtref.CART(missing="side", max_leaves=12)
    gaps = [[None if i % 2 else i, "ab"[i % 2]] for i in range(6)]
    models = {
        "cart-side": dtref.fit(table, sided),
        "cart-side-numbers": dtref.fit(numbers, sided),
        "cart-known": dtref.fit(dtref.Table.from_rows(gaps, ["size", "class"]), sided),
        "c45-j48": dtref.fit(table, dtref.C45(j48=True)),
        "boosting-halved": dtref.fit(numbers, dtref.Boosting(rounds=2, rate=5, max_depth=1)),
    }
    return {
        "learner cart-side": sided,
        **{f"tree {name}": model for name, model in models.items()},
        "rules with sides": dtref.to_rules(models["cart-side"]),
        "simple rules with sides": dtref.to_rules(models["cart-side"], simplify=True),
        "estimator with a random state": fitted(
            TreeClassifier("forest", trees=2, max_depth=2, random_state=3), table
        ),
        "kernel tree": dtref.induce.fit(
            dtref.tables.Table.from_rows([*gaps, [9, "b"]], ["size", "class"]), dtref.induce.ID3()
        ),
    }


def stored_values():
    """One of everything that a user might pickle. Each has been used, so its caches are full."""
    table = mixed_table()
    trees = {name: dtref.fit(table, learner) for name, learner in LEARNERS.items()}
    values = {
        "table": table,
        "table from a file": dtref.sample("homework"),
        **{f"learner {name}": learner for name, learner in LEARNERS.items()},
        **{f"tree {name}": tree for name, tree in trees.items()},
        "tree from a file": dtref.fit(dtref.sample("tennis")),
        "estimator": fitted(TreeClassifier(dtref.CART(), max_depth=3), table),
        "rules": dtref.to_rules(trees["cart"], simplify=True),
        "prediction": dtref.trace(trees["c45"], probes()[-1]),
        "cut": dtref.discretize.best_threshold(table, "day"),
        "pruning path": dtref.pruning_path(trees["cart"]),
        "evaluation": dtref.evaluate.holdout(trees["c45"], table),
        "verdict": check(dtref.sample("weather"), {"class": "No"}, dtref.ID3()),
        "report": conform(lambda request: {"class": None}, dtref.ID3(), tables=0),
        "explanation": explain(dtref.sample("weather"), dtref.ID3(), depth=0),
        **since_release_1_1(),
        **since_release_2_0(),
    }
    for value in values.values():
        answers(value)
    return values


def answers(value):
    """Return what a stored value says when it is put to use, as JSON."""
    said = {"type": type(value).__name__, "text": str(value)}
    if isinstance(value, dtref.Table):
        said.update(rows=value.rows(), weights=value.weights, notes=value.notes)
        said.update(tree=str(dtref.fit(value)))
        said.update(folds=dtref.evaluate.cross_validate(value, folds=2).to_json())
    elif isinstance(value, dtref.Learner):
        said.update(tree=str(dtref.fit(mixed_table(), value)))
    elif isinstance(value, (dtref.Tree, dtref.Ensemble)):
        said.update(answers_of_a_model(value))
    elif isinstance(value, TreeClassifier):
        said.update(classes=list(value.predict(features(probes()))))
        said.update(probabilities=list(map(list, value.predict_proba(features(probes())))))
    elif isinstance(value, TreeRegressor):
        said.update(numbers=list(value.predict(features(probes()))))
    elif isinstance(value, dtref.rules.RuleSet) and value[0].deviation is None:
        said.update(classes=[value.classify(row) for row in probes()])
    return json.loads(json.dumps(said, default=str))


def answers_of_a_model(model):
    waits = [{"wait": timedelta(seconds=100)}, {"wait": 200}]
    rows = {"class": probes(), "plan": waits}.get(model.target) or dtref.sample("tennis").rows()
    said = {"learner": str(model.learner)}
    if isinstance(model, dtref.Ensemble):
        said.update(members=[[str(each.tree), each.vote] for each in model.members])
    else:
        said.update(rules=str(dtref.to_rules(model)))
        if model.validation:
            said.update(stages=[[each.alpha, each.error] for each in model.validation.stages])
    if model.costs:
        said.update(costs=model.costs)
    if not model.classes:
        return {**said, "numbers": [dtref.estimate(model, row) for row in rows]}
    said.update(classes=[dtref.classify(model, row) for row in rows])
    return {**said, "probabilities": [dtref.probabilities(model, row) for row in rows]}


def as_written_today(document):
    """Return an older model file as version 3 with every option, and with nothing else changed."""
    if document["version"] == 3:
        return document
    id3 = {"min_split": 0, "min_gain": 0}
    cart = {**id3, "folds": 10, "seed": 0, "ordinal": [], "max_leaves": None}
    defaults = {"id3": id3, "cart": cart, "c45": {"j48": True}}
    learner = {**defaults.get(document["learner"]["algorithm"], {}), **document["learner"]}
    return {**document, "version": 3, "first_version": 2, "learner": learner}


def write_lines(path, record):
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main(folder):
    folder.mkdir()  # a release's folder is never rewritten
    values = stored_values()
    write_lines(folder / "answers.json", {name: answers(value) for name, value in values.items()})
    for protocol in (0, 4):  # these rebuild an object in different ways
        (folder / f"protocol-{protocol}.pickle").write_bytes(pickle.dumps(values, protocol))
    for name, value in values.items():
        if isinstance(value, (dtref.Tree, dtref.Ensemble)):
            dtref.save(value, folder / f"{name.replace(' ', '-')}.json")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
