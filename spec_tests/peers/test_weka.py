import json
import os
import re
from functools import partial
from math import fsum

import pytest

import dtref
from dtref.export import export
from dtref.oracle import check, conform
from dtref.oracle.problem import Problem

from ..support import (
    GOLDEN,
    LEARNERS,
    assert_same_as_j48,
    both_ways,
    drops_a_share,
    j48_learner,
    tiny_share_table,
)
from .weka import command, live_weka, random_problem

NAMES = [
    "breast-cancer",
    "contact-lenses",
    "credit-g",
    "diabetes",
    "glass",
    "hypothyroid",
    "ionosphere",
    "iris",
    "labor",
    "segment-challenge",
    "soybean",
    "vote",
    "weather.nominal",
    "weather.numeric",
]


@pytest.fixture(scope="module")
def weka():
    with live_weka() as ask:
        yield ask


@pytest.mark.usefixtures("plain_and_quick")
@pytest.mark.parametrize("name", NAMES)
def test_the_recorded_trees_of_the_public_data_sets(shared, name):
    table = dtref.read(shared / "data" / f"{name}.arff")
    runs = json.loads((shared / "j48" / f"{name}.json").read_text())["runs"]
    assert len(runs) == 7
    for flags, run in runs.items():
        assert_same_as_j48(table, dtref.fit(table, j48_learner(flags, j48=False)), run)
    for flags in ("-C 0.25 -M 2", "-B"):
        assert check(table, runs[flags]["text"], j48_learner(flags))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("algorithm", [learner.algorithm for learner in LEARNERS])
def test_the_main_job_on_the_public_data_sets(shared, cli, name, algorithm):
    path = shared / "data" / f"{name}.arff"
    assert cli("fit", path, "--algorithm", algorithm, "-o", "model.json")[0] == 0
    status, output, _ = cli("predict", "model.json", path, "--why")
    assert (status, output.count("\n")) == (0, len(dtref.read(path)) + 1)
    assert cli("rules", "model.json")[1].count("\n") == dtref.load("model.json").leaves
    assert cli("check", path, "model.json")[0] == 0


def is_on_a_half_hundredth(tree):
    """Then the order of J48's sums decides the last digit that it prints."""
    leaves = [node.weights for node in tree.nodes if not node.children]
    counts = [count for each in leaves for count in (fsum(each), fsum(each) - max(each))]
    return any(abs(count * 100 % 1 - 0.5) < 1e-6 for count in counts)


def held_to_j48(table, learner, run, usual):
    tree = dtref.fit(table, learner)
    assert_same_as_j48(table, tree, run, usual and not is_on_a_half_hundredth(tree), usual)
    return tree


@pytest.mark.parametrize("batch", range(int(os.environ.get("DTREF_WEKA_BATCHES", "10"))))
def test_random_tables_against_live_weka(weka, batch):
    unusual = 0
    for seed in range(500 * batch, 500 * (batch + 1)):
        problem = random_problem(seed)
        table, run = problem.table(), weka(problem.request())
        print(seed, end=" ")
        usual = not drops_a_share(run["tree"])
        unusual += not usual
        tree, quick = both_ways(partial(held_to_j48, table, problem.learner, run, usual))
        assert tree == quick
        assert check(table, tree)  # and so the checker's own J48 is held to Weka too
        assert re.sub(": .*", "", export(tree, "weka")) == re.sub(": .*", "", run["text"])
    print(f"{unusual} of 500 trees dropped a share")
    assert unusual < 25


def test_j48_labels_a_leaf_by_the_share_that_it_dropped(weka):
    problem = Problem.of(tiny_share_table(1), dtref.C45(prune=False, collapse=False))
    leaf = weka(problem.request())["tree"]["children"][2]
    assert (leaf["weights"], leaf["class"]) == ([1, 0], "b")


def test_the_golden_records_are_what_weka_says(weka):
    for text in (GOLDEN / "j48" / "random.jsonl").read_text().splitlines():
        record = json.loads(text)
        assert weka(record["request"])["tree"] == record["reply"]["tree"]


@pytest.mark.parametrize(
    "number", [0.0000005, 0.0078125, 2.5e-6, 1.2345675, -1e-9, 1e15 / 3, 1.5e22, -7.0]
)
@pytest.mark.parametrize("binary", [False, True])
def test_thresholds_are_printed_as_java_prints_them(weka, number, binary):
    rows = [[number, "a"]] * 2 + [[abs(number) * 2 + 1, "b"]] * 2
    problem = Problem.of(dtref.Table.from_rows(rows, ["x", "class"]), dtref.C45(binary=binary))
    tree = dtref.fit(problem.table(), problem.learner)
    assert export(tree, "weka") == weka(problem.request())["text"]


def test_weka_conforms(tmp_path, monkeypatch):
    monkeypatch.setenv("WEKA_HOME", str(tmp_path))
    report = conform(command(), timeout=60)
    assert report, str(report)
    assert report.passed > 600
    assert report.exercised["probabilities"] > 600
