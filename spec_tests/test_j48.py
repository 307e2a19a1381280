"""What Weka's J48 did on our own small tables. `peers` repeats this live."""

import json

import pytest

import dtref
from dtref.export import export
from dtref.files.model import from_json, to_json
from dtref.learners import catalogue
from dtref.oracle.problem import Problem

from .support import GOLDEN, assert_same_as_j48, data, j48_learner, line, refuses

EDGES = sorted((GOLDEN / "j48").glob("*.arff"))
RECORDED = [json.loads(text) for text in (GOLDEN / "j48" / "random.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("path", EDGES, ids=[path.stem for path in EDGES])
def test_each_edge_case_under_each_set_of_options(path):
    table, runs = dtref.read(path), json.loads(path.with_suffix(".json").read_text())["runs"]
    assert len(runs) == 10
    for flags, run in runs.items():
        assert_same_as_j48(table, dtref.fit(table, j48_learner(flags)), run)


@pytest.mark.parametrize("number", range(len(RECORDED)))
def test_recorded_random_tables(number):
    request, run = RECORDED[number]["request"], RECORDED[number]["reply"]
    table = Problem.from_request(request, None).table()
    assert_same_as_j48(
        table, dtref.fit(table, catalogue.from_json(request["learner"])), run, text=False
    )


def test_c45_is_the_default_and_prints_as_weka_does():
    values = {"Outlook": ["Sunny", "Overcast", "Rain"], "Decision": ["Yes", "No"]}
    tree = dtref.fit(dtref.Table.from_rows(data("tennis").rows(), values=values))
    assert export(tree, "weka") == (
        "J48 pruned tree\n------------------\n\n"
        "Outlook = Sunny\n|   Humidity <= 75: Yes (2.0)\n|   Humidity > 75: No (3.0)\n"
        "Outlook = Overcast: Yes (4.0)\n"
        "Outlook = Rain\n|   Wind = Strong: No (2.0)\n|   Wind = Weak: Yes (3.0)\n\n"
        "Number of Leaves  : \t5\n\nSize of the tree : \t8\n"
    )


def test_a_tree_without_weight_gives_zeros_or_laplaces_even_shares():
    table = line("uv", "ab", weights=[0, 0])
    assert dtref.probabilities(dtref.fit(table), {}) == {"a": 0, "b": 0}
    assert dtref.probabilities(dtref.fit(table, dtref.C45(laplace=True)), {}) == {
        "a": 0.5,
        "b": 0.5,
    }
    assert from_json(to_json(dtref.fit(table))) == dtref.fit(table)


def test_a_leaf_is_labelled_by_its_weights_and_predicts_by_its_probabilities():
    tree = dtref.fit(line("uu", "ab", weights=[5, 5.000002]))
    assert (tree.nodes[0].label, dtref.classify(tree, {})) == ("b", "a")


def test_j48s_text_cannot_hold_a_subset_of_several_values():
    with refuses("no form for a subset", dtref.ModelError):
        export(dtref.fit(line("pqrs", "aabb"), dtref.CART()), "weka")
