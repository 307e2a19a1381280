"""What Weka's J48 did on our own small tables. `peers` repeats this live."""

import json

import pytest

import dtref
from dtref.api import catalogue
from dtref.export import export
from dtref.oracle import check
from dtref.oracle.problem import Problem

from ..support import GOLDEN, ROOT, assert_same_as_j48, data, j48_learner, tiny_share_table

pytestmark = pytest.mark.usefixtures("plain_and_quick")

EDGES = sorted((GOLDEN / "j48").glob("*.json"))

RECORDED = [json.loads(text) for text in (GOLDEN / "j48" / "random.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("path", EDGES, ids=[path.stem for path in EDGES])
def test_each_edge_case_under_each_set_of_options(path):
    table = dtref.read(ROOT / "dtref" / "oracle" / "j48" / f"{path.stem}.arff")
    runs = json.loads(path.read_text())["runs"]
    assert len(runs) == 10
    for flags, run in runs.items():
        assert_same_as_j48(table, dtref.fit(table, j48_learner(flags)), run)


@pytest.mark.parametrize("number", range(len(RECORDED)))
def test_recorded_random_tables(number):
    request, run = RECORDED[number]["request"], RECORDED[number]["reply"]
    table = Problem.from_request(request, None).table()
    learner = catalogue.learner_from_json({**request["learner"], "j48": True})
    assert_same_as_j48(table, dtref.fit(table, learner), run, text=False)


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


@pytest.mark.parametrize(
    ("weight", "weights", "label"), [(1, (1, 0), "a"), (7, (7, 12e6 * 7 / 6_000_007), "b")]
)
def test_c7_a_leaf_answers_from_the_rows_that_arrive(weight, weights, label):
    """In the first case J48 has the same weights, but says b: `peers` holds that."""
    table = tiny_share_table(weight)
    tree = dtref.fit(table, dtref.C45(prune=False, collapse=False))
    assert (tree.nodes[3].weights, tree.nodes[3].label) == (pytest.approx(weights), label)
    assert dtref.probabilities(tree, {"x": "w"})["a"] == pytest.approx(weights[0] / sum(weights))
    assert check(table, tree)
