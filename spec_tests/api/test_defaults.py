"""Small tables on which a learner could easily go wrong in silence, under its default options."""

import csv
import json
from pathlib import Path

import pytest

import dtref
from dtref.api.catalogue import ALGORITHMS
from dtref.base import limits
from dtref.estimator import TreeClassifier, TreeRegressor

from ..support import line

SAMPLES = Path(__file__).parent / "samples"
ENSEMBLES = ["forest", "adaboost", "boosting"]


@pytest.fixture
def run(cli):
    """Run a command on a sample, and return what it printed and what it said."""

    def on_sample(command, name, *flags):
        status, output, said = cli(command, SAMPLES / f"{name}.csv", *flags)
        assert status == 0, said
        return output, said

    return on_sample


@pytest.fixture
def fitted(run):
    def model(name, *flags):
        run("fit", name, *flags, "-o", "model.json")
        return dtref.load("model.json")

    return model


def test_a_table_of_counts_is_judged_as_its_rows_are(run, fitted):
    """The best rule is right for 734 of the 946."""
    result = json.loads(run("evaluate", "counts-folds", "--weight", "n", "--json")[0])
    assert (result["accuracy"], result["weighted"]) == (734 / 946, True)
    assert result["method"].endswith("seed 0, 8 rows")
    assert (
        fitted("counts-folds", "--weight", "n", "--algorithm", "cart", "--alpha", "cv").leaves == 3
    )
    out_of_bag = fitted("counts-folds", "--weight", "n", "--algorithm", "forest").out_of_bag
    assert (out_of_bag.score, out_of_bag.rows) == (734 / 946, 946)


def test_a_forest_from_counts_has_their_shares(fitted):
    model = fitted("counts-forest", "--weight", "n", "--algorithm", "forest")
    chances = [dtref.probabilities(model, {"vaccinated": each})["no"] for each in ("yes", "no")]
    assert chances == pytest.approx([0.95, 0.15], abs=0.01)


@pytest.mark.parametrize(
    ("name", "flags", "test", "leaves"),
    [
        ("counts-c45", ["--weight", "n"], "dose <= 2", 2),
        ("small-numbers", [], "conc_mol <= 2e-06", 2),
        ("four-colours", [], "colour = green", 4),
    ],
)
def test_c45_finds_what_j48_overlooks(cli, fitted, name, flags, test, leaves):
    tree = fitted(name, *flags)
    assert (str(tree).split(":")[0], tree.leaves) == (test, leaves)
    checking = ("check", SAMPLES / f"{name}.csv", "model.json", *flags)
    assert [cli(*checking, *more)[0] for more in ([], ["--j48"])] == [0, 1]
    assert fitted(name, *flags, "--j48").leaves == 1


@pytest.mark.parametrize(("name", "column"), [("rare-flag", "alarm"), ("mostly-zero", "smoker")])
def test_chaid_tests_a_rare_flag(fitted, name, column):
    assert fitted(name, "--algorithm", "chaid").root.attribute == column


@pytest.mark.parametrize("algorithm", ENSEMBLES)
def test_an_ensemble_learns_from_a_cell_being_missing(run, algorithm):
    result = json.loads(run("evaluate", "missing-tells", "--algorithm", algorithm, "--json")[0])
    assert result["accuracy"] == 1


def test_boosting_gives_a_missing_cell_the_commoner_answer(fitted):
    """Of the 20 rows, 11 are yes."""
    assert dtref.classify(fitted("blank", "--algorithm", "boosting"), {"plan": None}) == "yes"


def test_beside_an_unseen_value_the_other_columns_still_count(fitted):
    model = fitted("unseen", "--task", "regression", "--algorithm", "boosting")
    unseen, missing = (
        [dtref.estimate(model, {"shop": shop, "kilos": kilos}) for kilos in (1, 10)]
        for shop in ("west", None)
    )
    assert (unseen, unseen[1] - unseen[0]) == (missing, pytest.approx(18, abs=0.01))


@pytest.mark.parametrize("flags", [["cart"], ["forest", "--features", 2], ["boosting"]])
def test_a_value_that_a_node_never_met_joins_its_30_rows_and_not_its_one(fitted, flags):
    """A tree that may ask only for the plan does meet premium, in five rows that all leave."""
    model = fitted("absent", "--algorithm", *flags)
    assert dtref.classify(model, {"region": "north", "plan": "premium"}) == "stay"


def test_in_a_default_forest_only_the_trees_that_met_the_value_may_say_otherwise(fitted):
    """Of two columns, a node draws one. If the root gets the plan, premium is not absent there."""
    row, said = {"region": "north", "plan": "premium"}, set()
    for member in fitted("absent", "--algorithm", "forest").members:
        said.add((member.tree.root.attribute, dtref.classify(member.tree, row)))
    assert {label for asked, label in said if asked == "region"} == {"stay"}
    assert ("plan", "leave") in said


def test_rare_classes_do_not_throw_boosting_out(run, fitted):
    """Of the 80 rows, 69 have the commonest class of the rows with their cells."""
    model = fitted("rare-classes", "--algorithm", "boosting", "--rate", 1, "--rounds", 20)
    result = json.loads(run("evaluate", "rare-classes", "--model", "model.json", "--json")[0])
    assert (result["accuracy"], min(each.vote for each in model.members) < 1) == (69 / 80, True)


def test_a_cost_makes_a_forest_name_that_class_more_often():
    table = line([row % 10 for row in range(200)], ["ab"[row * 7 % 13 < 3] for row in range(200)])
    named = []
    for cost in (1, 9):
        model = dtref.fit(table, dtref.Forest(20), class_weight={"b": cost})
        named.append({dtref.classify(model, {"x": x}) for x in range(10)})
    assert named == [{"a"}, {"b"}]


def test_a_default_forest_for_a_number_on_50000_rows_is_within_the_limit():
    """A bag has under two thirds of the rows, each may have a leaf, and a node takes 130 bytes."""
    nodes = dtref.Forest().trees * 2 * 50_000 * 2 // 3
    assert (nodes < limits.ENSEMBLE_NODES, nodes * 130 < limits.MODEL_BYTES) == (True, True)


@pytest.mark.parametrize("algorithm", ["cart", "forest", "boosting"])
def test_weights_that_are_shares_are_scaled_to_average_1(cli, run, algorithm):
    flags = ("--task", "regression", "--algorithm", algorithm, "--numeric", "x")
    output, said = run("fit", "shares", *flags, "--weight", "w", "-o", "model.json")
    assert output == run("fit", "shares", *flags, "--ignore", "w")[0]
    assert "add up to only 1, and a weight of 1 is taken for one row, so they were scaled" in said
    checking = ("check", SAMPLES / "shares.csv", "model.json", "--weight", "w", "--numeric", "x")
    assert cli(*checking)[0] == 0


def test_the_estimators_scale_them_too():
    with (SAMPLES / "shares.csv").open() as file:
        rows = [{name: float(cell) for name, cell in row.items()} for row in csv.DictReader(file)]
    cells, numbers = [[row["x"]] for row in rows], [row["y"] for row in rows]
    with pytest.warns(UserWarning, match="scaled to average 1"):
        model = TreeRegressor().fit(cells, numbers, [row["w"] for row in rows])
    assert list(model.predict(cells)) == numbers


@pytest.mark.filterwarnings("ignore:.*(scaled to average 1|taken as counts|were multiplied)")
@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("weight", [1e-8, 0.01, 0.1, 0.24, 1, 3, 1e6])
def test_no_scale_of_weights_or_costs_stops_a_clear_cut(algorithm, weight):
    cells, labels = [[x] for x in range(20)], list("a" * 10 + "b" * 10)
    few = {"forest": {"trees": 5}, "boosting": {"rounds": 5}}.get(algorithm, {})
    weighted = TreeClassifier(algorithm, **few).fit(cells, labels, [weight] * 20)
    costs = dict.fromkeys("ab", weight)
    costed = TreeClassifier(algorithm, class_weight=costs, **few).fit(cells, labels)
    assert [list(each.predict([[0], [19]])) for each in (weighted, costed)] == [["a", "b"]] * 2


@pytest.mark.parametrize(
    ("flags", "is_said"),
    [
        (["--algorithm", "chaid"], True),
        (["--algorithm", "forest", "--trees", 1], True),
        (["--algorithm", "cart", "--alpha", "1se"], True),
        ([], True),
        (["--algorithm", "cart"], False),
    ],
)
def test_where_it_matters_heavy_weights_are_said_to_be_taken_as_counts(run, flags, is_said):
    said = run("fit", "survey", "--weight", "wt", *flags)[1]
    assert ("taken as counts" in said and "divide them by their mean" in said) == is_said


@pytest.mark.parametrize(("algorithm", "is_named"), [("forest", True), ("c45", False)])
def test_a_column_that_can_fit_by_chance_is_named(run, algorithm, is_named):
    said = run("fit", "many-streets", "--algorithm", algorithm)[1]
    assert ("column 'street' has 53 values in 120 rows" in said) == is_named


LEAVES = {
    "all the rows have one class; check --target": ("x,y\nu,a\nv,a\n", []),
    "no column tells any two rows apart; check --ignore": ("x,y\nu,a\nu,b\nu,b\n", []),
    "the maximum depth is 0; raise --max-depth": ("x,y\nu,a\nv,b\n", ["--max-depth", 0]),
    "--min-leaf": ("x,y\n" + "u,a\nv,b\n" * 9, ["--min-leaf", 10]),
}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("words", LEAVES)
def test_a_lone_leaf_says_why_and_what_to_try(cli, write, algorithm, words):
    text, flags = LEAVES[words]
    status, _, said = cli("fit", write(text), "--algorithm", algorithm, *flags)
    assert (status, "made no test, because" in said, words in said) == (0, True, True)


def test_a_leaf_that_pruning_left_says_so_and_its_advice_works(run):
    output, said = run("fit", "lone-leaf")
    assert (output, "were pruned; try --no-prune" in said) == ("no (4/1)\n", True)
    advice = said.split("; try ")[1].strip().split(", or ")
    for flags in advice:
        assert "made no test" not in run("fit", "lone-leaf", *flags.split())[1]


XOR = "x,z,y\n" + "u,u,a\nu,v,b\nv,u,b\nv,v,a\n" * 3
PLAIN = "x,y\n" + "u,a\nv,b\n" * 5


@pytest.mark.parametrize(
    ("text", "flags", "ending"),
    [
        ("x,y\n" + "1,a\n?,b\n" * 5, "", "are missing; try --algorithm cart --missing side"),
        (PLAIN, "--algorithm cart --max-leaves 1", "raise --max-leaves"),
        (PLAIN, "--algorithm cart --alpha 1", "were pruned; try --alpha 0"),
        (PLAIN, "--algorithm id3 --min-split 11", "lower --min-split"),
        (PLAIN, "--class-weight a=0", "has a cost above 0; check --class-weight"),
        (PLAIN, "--algorithm forest --trees 2 --class-weight a=1e6", "--class-weight closer"),
        (XOR, "", "above 0; try --algorithm id3"),
        ("x,y\n1,a\n2,b\n", "", "; try --no-mdl --min-leaf 1, or --algorithm id3"),
        ("x,y\n" + "0,a\n" * 200 + "1,b\n" * 3, "--j48", "on each side); drop --j48"),
        ("x,y\n1,a\n1,b\n2,a\n2,b\n", "", "has any gain); try --algorithm id3"),
        (XOR, "--no-mdl --min-leaf 1", "; try --algorithm id3"),
    ],
)
def test_the_reason_for_a_lone_leaf_is_the_true_one(cli, write, text, flags, ending):
    assert cli("fit", write(text), *flags.split())[2].endswith(ending + "\n")


@pytest.mark.parametrize(("weight", "is_said"), [(0.3, True), (0.74, True), (0.75, False)])
def test_weights_that_are_kept_but_light_are_said_to_stop_the_tree_sooner(
    cli, write, weight, is_said
):
    path = write("x,w,y\n" + f"u,{weight},a\nv,{weight},b\n" * 20)
    assert ("the tree stops sooner" in cli("fit", path, "--weight", "w")[2]) == is_said
