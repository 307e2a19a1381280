"""What scikit-learn answered on our own tables, and the specification's worked examples."""

import json
from itertools import islice

import pytest

import dtref
from dtref import Forest, fit
from dtref.api.catalogue import learner_from_json
from dtref.base.random_stream import shuffled, split_mix
from dtref.data.folds import in_canonical_order
from dtref.oracle.judge.ensembles.bags import stream_output

from ..support import GOLDEN, close, data, line
from ..support.ensembles import answer
from ..support.regression import recorded_rows

CASES, EXAMPLES = (
    json.loads((GOLDEN / "ensembles" / f"{n}.json").read_text()) for n in ("expected", "examples")
)
EIGHT = line(*EXAMPLES["rows"].values())


def six(figures):
    return pytest.approx(figures, abs=1e-6)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_recorded_answers(case):
    path, task = GOLDEN / "ensembles" / f"{case['name']}.csv", case.get("task", "classification")
    table, rows = dtref.read(path, "y", task=task), recorded_rows("ensembles", case)
    model = fit(table, learner_from_json(case["learner"]))
    theirs = case.get("probabilities") or case["predictions"]
    assert [answer(model, row) for row in rows] == list(map(close, theirs))
    if "votes" in case:
        assert [member.vote for member in model.members] == close(case["votes"])
        assert [member.error for member in model.members] == close(case["errors"])
    else:
        first = fit(table, learner_from_json({**case["learner"], "rounds": 1}))
        assert [answer(first, row) for row in rows] == list(map(close, case["after_one_round"]))


@pytest.mark.parametrize("vector", EXAMPLES["stream"])
def test_the_random_stream_and_the_checkers_own(vector):
    outputs = [int(text, 16) for text in vector["outputs"]]
    assert list(islice(split_mix(vector["seed"]), 3)) == outputs
    assert [stream_output(vector["seed"], number) for number in range(3)] == outputs


def test_the_forest_of_the_tennis_table():
    example, table = EXAMPLES["forest"], data("tennis")
    model, order = fit(table, Forest()), in_canonical_order(table, range(14))
    assert [row + 1 for row in order] == example["canonical_order"]
    for seed, member, tree in zip(split_mix(0), model.members, example["trees"]):
        key, *draws = islice(split_mix(seed), 15)
        assert (f"{key:016x}", [draw % 14 for draw in draws]) == (tree["root_key"], tree["picked"])
        assert shuffled(range(4), islice(split_mix(key), 2, None)) == tree["root_shuffle"]
        picked = [table.labels[order[place]] for place in tree["picked"]]
        assert member.tree.root.weights == (picked.count(0), picked.count(1))
        assert member.tree.root.attribute == tree["root_attribute"]
    keys = islice(split_mix(int(example["trees"][0]["root_key"], 16)), 2)
    assert [f"{key:016x}" for key in keys] == example["first_child_keys"]
    assert sum(len(member.tree.nodes) for member in model.members) == example["nodes"]
    assert dtref.probabilities(model, table.rows()[0]) == close(example["first_row"])
    assert model.out_of_bag.score * 14 == close(example["right_out_of_bag"])


@pytest.mark.parametrize("algorithm", ["adaboost", "boosting"])
def test_a_few_rounds_on_eight_rows(algorithm):
    example = EXAMPLES[algorithm]
    model = fit(EIGHT, learner_from_json(example["learner"]))
    assert [member.tree.root.threshold for member in model.members] == example["thresholds"]
    assert [answer(model, row)[1] for row in EIGHT.rows()] == six(example["probability_of_1"])
    if algorithm == "adaboost":
        assert [member.error for member in model.members] == six(example["errors"])
        assert [member.vote for member in model.members] == six(example["votes"])
    else:
        steps = [[node.label for node in member.tree.nodes[1:]] for member in model.members]
        assert steps == list(map(six, example["steps"]))
