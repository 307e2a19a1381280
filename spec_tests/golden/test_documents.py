"""Every figure, threshold, tree, rule and prediction that the three documents work out."""

import csv
import json
from decimal import ROUND_HALF_UP, Decimal

import pytest

import dtref
from dtref import discretize, measures
from dtref.api import catalogue

from ..support import GOLDEN, data, nested, outline, plain

DRIFT = 0.003
ENTRIES = [
    entry
    for name in ("slides", "tutorial", "lecture")
    for entry in json.loads((GOLDEN / f"{name}.json").read_text("utf-8"))["entries"]
]


def entries(wanted):
    chosen = [entry for entry in ENTRIES if wanted(entry)]
    assert chosen
    return pytest.mark.parametrize("entry", chosen, ids=[entry["id"] for entry in chosen])


def is_figure(entry):
    return isinstance(entry["true"], float)


def prints_as_the_truth(entry):
    if not is_figure(entry):
        return entry["printed"] == entry["true"]
    printed = Decimal(entry["printed"])
    return Decimal(entry["true"]).quantize(printed, ROUND_HALF_UP) == printed


def table_of(inputs):
    wanted = inputs.get("rows_with", {}).items()
    rows = data(inputs["table"]).rows()
    return dtref.Table.from_rows([row for row in rows if wanted <= row.items()])


def work_out(formulas, entry):
    quantity, inputs = entry["quantity"], entry["inputs"]
    if quantity == "weighted_entropy":
        return float(formulas.entropy(inputs["counts"])) * sum(inputs["counts"]) / inputs["total"]
    return float(getattr(formulas, quantity)(inputs.get("branches") or inputs["counts"]))


@entries(lambda entry: entry["kind"] == "rounded")
def test_a_rounded_entry_is_the_truth_to_its_printed_digits(entry):
    assert prints_as_the_truth(entry)


@entries(lambda entry: entry["kind"] == "drifted")
def test_a_drifted_entry_is_near_the_truth_but_not_its_rounding(entry):
    assert not prints_as_the_truth(entry)
    assert abs(float(entry["printed"]) - entry["true"]) < DRIFT


@entries(lambda entry: entry["kind"] == "erratum")
def test_an_erratum_is_wrong_by_more_than_drift_unless_it_follows_from_another(entry):
    assert not prints_as_the_truth(entry)
    if is_figure(entry) and "follows from" not in entry["note"]:
        assert abs(float(entry["printed"]) - entry["true"]) > DRIFT


def test_every_entry_has_a_place_and_one_of_the_three_kinds():
    assert {entry["kind"] for entry in ENTRIES} == {"rounded", "drifted", "erratum"}
    assert all(entry["where"] for entry in ENTRIES)
    assert {"0.940", "0.247", "1.577", "0.342"} <= {e["printed"] for e in ENTRIES if is_figure(e)}


@entries(is_figure)
def test_a_true_figure_comes_from_the_definition_and_dtref_gives_it(entry):
    if entry["quantity"] == "entropy_term":  # one term of a sum, which dtref gives only whole
        count, total = entry["inputs"]["count"], entry["inputs"]["total"]
        truth = float(plain.entropy_term(count, total))
        rest = float(plain.entropy_term(total - count, total))
        ours = measures.entropy([count, total - count]) - rest
    else:
        truth, ours = work_out(plain, entry), work_out(measures, entry)
    assert entry["true"] == pytest.approx(truth, abs=1e-15)
    assert ours == pytest.approx(entry["true"], abs=1e-14)


@entries(lambda entry: "classes" in entry["inputs"])
def test_counts_are_those_of_the_table(entry):
    inputs = entry["inputs"]
    with open(GOLDEN / "data" / f"{inputs['table']}.csv", newline="") as file:
        rows = [r for r in csv.DictReader(file) if inputs.get("rows_with", {}).items() <= r.items()]
    if "values" in inputs:
        parts = [[r for r in rows if r[inputs["attribute"]] == v] for v in inputs["values"]]
    elif "threshold" in inputs:
        above = [r for r in rows if float(r[inputs["attribute"]]) > inputs["threshold"]]
        parts = [[r for r in rows if r not in above], above]
    else:
        parts = [rows]
    counts = [
        [sum([*r.values()][-1] == c for r in part) for c in inputs["classes"]] for part in parts
    ]
    stated = inputs.get("branches") or inputs.get("counts") or entry["true"]
    assert stated == (counts if "attribute" in inputs else counts[0])


@entries(lambda entry: "threshold" in entry["inputs"] and is_figure(entry))
def test_the_scan_of_thresholds_gives_the_figure(entry):
    inputs = entry["inputs"]
    cuts = {
        cut.threshold: cut for cut in discretize.candidates(table_of(inputs), inputs["attribute"])
    }
    cut = cuts[inputs["threshold"]]
    assert [list(cut.below), list(cut.above)] == inputs["branches"]
    assert getattr(cut, entry["quantity"]) == pytest.approx(entry["true"], abs=1e-14)


@entries(lambda entry: "threshold" in entry["quantity"])
def test_thresholds(entry):
    inputs = entry["inputs"]
    table, name = data(inputs["table"]), inputs["attribute"]
    cuts = discretize.candidates(table, name)
    if entry["quantity"] == "thresholds":
        assert [cut.threshold for cut in cuts] == entry["true"]
    elif entry["quantity"] == "best_threshold":
        assert max(cuts, key=lambda cut: getattr(cut, inputs["by"])).threshold == entry["true"]
        assert discretize.best_threshold(table, name).threshold == entry["true"]
    else:
        rows = [
            r
            for r in discretize.discretize(table).rows()
            if inputs["rows_with"].items() <= r.items()
        ]
        assert [row[name] == "> 80" for row in rows] == entry["true"]


@entries(lambda entry: entry["quantity"] == "best_attribute")
def test_best_attributes(entry):
    tree = dtref.fit(table_of(entry["inputs"]), dtref.ID3(entry["inputs"]["criterion"]))
    assert tree.nodes[0].attribute == entry["true"]


@entries(lambda entry: "learner" in entry["inputs"])
def test_trees_rules_and_predictions(entry):
    inputs, truth = entry["inputs"], entry["true"]
    tree = dtref.fit(table_of(inputs), catalogue.learner_from_json(inputs["learner"]))
    if entry["quantity"] == "tree":
        assert outline(nested(tree)) == outline(truth)
    elif entry["quantity"] == "leaves":
        assert tree.leaves == len(dtref.to_rules(tree)) == truth
    elif entry["quantity"] == "prediction":
        assert dtref.classify(tree, inputs["row"]) == truth
    else:
        rules = [([*map(str, rule.conditions)], rule.label) for rule in dtref.to_rules(tree)]
        assert (
            [f"{name} = {value}" for name, value in truth["if"].items()],
            truth["then"],
        ) in rules


@pytest.mark.parametrize("criterion", ["gain_ratio", "gini"])
def test_the_weather_tree_is_the_same_by_every_criterion(criterion):
    by_gain = next(entry["true"] for entry in ENTRIES if entry["where"] == "slide 29")
    assert outline(nested(dtref.fit(data("weather"), dtref.ID3(criterion)))) == outline(by_gain)


@pytest.mark.parametrize(
    ("learner", "threshold"),
    [
        (dtref.ID3(discretize="once"), 80),
        (dtref.ID3(), 70),
        (dtref.ID3(thresholds="midpoint"), 77.5),
        (dtref.ID3(thresholds="midpoint", discretize="once"), 82.5),
        (dtref.C45(), 75),
    ],
)
def test_the_threshold_under_sunny_in_each_convention(learner, threshold):
    _, branches = outline(nested(dtref.fit(data("tennis"), learner)))
    assert branches["Sunny"] == ("Humidity", threshold, ["Yes", "No"])


def test_by_gain_ratio_at_each_node_temperature_wins_twice():
    tree = dtref.fit(data("tennis"), dtref.ID3("gain_ratio"))
    assert [(n.attribute, n.threshold) for n in tree.nodes[:2]] == [
        ("Temperature", 83),
        ("Temperature", 80),
    ]


@pytest.mark.parametrize(
    ("name", "threshold", "gain"),
    [
        ("I", "522", 0.433594),
        ("D", "2015-02-28", 0.302245),
        ("B", "47.23", 0.370871),
        ("E", "4", 0.845351),
    ],
)
def test_the_homework_that_the_slides_leave_to_the_reader(name, threshold, gain):
    best = discretize.best_threshold(data("homework"), name)
    assert (str(best.threshold), round(best.gain, 6)) == (threshold, gain)


def test_an_id_code_beats_outlook_even_by_gain_ratio():
    rows = [{"ID": str(i), **row} for i, row in enumerate(data("weather").rows())]
    branches = [[1, 0]] * 9 + [[0, 1]] * 5
    assert round(measures.gain(branches), 6) == 0.940286
    assert round(measures.gain_ratio(branches), 6) == 0.246966
    table = dtref.Table.from_rows(rows, nominal=["ID"])
    assert dtref.fit(table, dtref.ID3("gain_ratio")).nodes[0].attribute == "ID"


@pytest.mark.parametrize("name", ["tennis", "weather", "buys_computer", "homework"])
def test_the_samples_in_the_package_are_the_golden_tables(name):
    assert dtref.sample(name) == data(name)
