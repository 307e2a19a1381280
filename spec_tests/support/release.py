"""Write down what a release promises. Run it once, with that release first on the path:

    PYTHONPATH=RELEASE python spec_tests/support/release.py golden/releases/VERSION

The tests ask today's code the same questions, through these same functions.
"""

import argparse
import dataclasses
import importlib
import inspect
import json
import pickle
import re
import sys
from datetime import date, timedelta
from pathlib import Path

import dtref
from dtref.cli.arguments import parser
from dtref.estimator import TreeClassifier, TreeRegressor
from dtref.oracle import check, conform
from dtref.show import explain

TEACHING = ["measures", "discretize", "induce", "predict", "rules"]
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


def parameters(function):
    """List each parameter as [name, kind, default]. A leading underscore is no part of a name."""
    return [
        [each.name.lstrip("_"), each.kind.name, None if each.default is each.empty else shown(each)]
        for each in inspect.signature(function).parameters.values()
    ]


def shown(parameter):
    plain = isinstance(parameter.default, (str, int, float, tuple, type(None)))
    return repr(parameter.default) if plain else "..."


def members(value):
    """Map the public attributes of a class or an instance to their parameters, if they have any."""
    kind = value if isinstance(value, type) else type(value)
    fields = [each.name for each in dataclasses.fields(kind)] if is_record(kind) else []
    found = {}
    for name in sorted({*dir(value), *fields} - set(dir(ValueError)) - set(dir(object))):
        if not name.startswith("_") or name in ("__len__", "__iter__", "__getitem__", "__bool__"):
            member = getattr(kind, name, None)
            found[name] = parameters(member) if callable(member) else None
    return found


def is_record(kind):
    return dataclasses.is_dataclass(kind)


def names():
    """Map each public name, and each attribute of the values that they return, to its signature."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            is_error = isinstance(value, type) and issubclass(value, Exception)
            found[path] = parameters(value) if callable(value) and not is_error else None
            if isinstance(value, type):
                found.update({f"{path}.{key}": each for key, each in members(value).items()})
            if is_error:
                found.update({f"{path} is a {base.__name__}": None for base in value.__mro__})
    values = stored_values()
    conditions = [each for rule in values["rules"] for each in rule.conditions]
    for noun, value in {
        "an attribute": values["table"].attributes[0],
        "a node": values["tree cart"].nodes[0],
        "a stage": values["pruning path"][0],
        "a failure": values["report"].failures[0],
        "an explanation": values["explanation"],
        "a fitted estimator": values["estimator"],
        "a fitted regressor": values["regressor"],
        "a member": values["tree forest"].members[0],
        "an out-of-bag score": values["tree forest"].out_of_bag,
        "a validation": values["tree cart-cv"].validation,
        "a validated stage": values["tree cart-cv"].validation.stages[0],
        **{f"a condition on a {each.attribute.type}": each for each in conditions},
    }.items():
        found.update({f"{noun}: {key}": each for key, each in members(value).items()})
    return found


def promised(found, folder):
    """Leave out the members of classes whose names are in no earlier release, nor in api.md."""
    manual = (folder.parents[2] / "docs/api.md").read_text("utf-8")
    listed = set(re.findall(r"`(\w+)[`(]", manual))
    earlier = [each / "names.json" for each in folder.parent.iterdir() if each != folder]
    kept = {name for path in earlier for name in json.loads(path.read_text())}
    learners = {name.removesuffix(".algorithm") for name in found if name.endswith(".algorithm")}

    def is_public(name):
        owner, last = re.fullmatch(r"(.*?)[.: ]*(\w+)", name).groups()
        is_member = owner not in MODULES and " is a" not in owner
        is_option = last in [each[0] for each in found.get(owner) or ()] and owner in learners
        return not is_member or name in kept or last in listed or is_option or "__" in last

    return {name: signature for name, signature in found.items() if is_public(name)}


def flags():
    """Map each command's flags and arguments to how they parse."""
    top = parser()
    (commands,) = [each for each in top._actions if isinstance(each, argparse._SubParsersAction)]
    found = {}
    for command, each in {"": top, **commands.choices}.items():
        positionals = [action for action in each._actions if not action.option_strings]
        for action in each._actions:
            for word in action.option_strings or [f"argument {positionals.index(action) + 1}"]:
                found[f"dtref {command} {word}"] = {
                    "nargs": action.nargs,
                    "required": action.required,
                    "default": action.default,
                    "repeatable": isinstance(action, argparse._AppendAction),
                    "choices": action.choices and list(action.choices),
                }
    return found


def write_lines(path, record):
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main(folder):
    folder.mkdir()  # a release's folder is never rewritten
    values = stored_values()
    write_lines(folder / "names.json", promised(names(), folder))
    write_lines(folder / "flags.json", flags())
    write_lines(folder / "answers.json", {name: answers(value) for name, value in values.items()})
    for protocol in (0, 4):  # these rebuild an object in different ways
        (folder / f"protocol-{protocol}.pickle").write_bytes(pickle.dumps(values, protocol))
    for name, value in values.items():
        if isinstance(value, (dtref.Tree, dtref.Ensemble)):
            dtref.save(value, folder / f"{name.replace(' ', '-')}.json")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
