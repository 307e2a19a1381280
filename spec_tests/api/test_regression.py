"""A regression tree goes wherever a tree of classes does."""

import json
import pickle
import re
import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import dtref
from dtref import CART, estimate, fit
from dtref.estimator import TreeRegressor
from dtref.evaluate import cross_validate, holdout
from dtref.export import export
from dtref.files.tables import sample_text
from dtref.show import draw, explain

from ..support import TENNIS, close, data, refuses
from ..support.exported import as_text, quoted
from ..support.regression import noisy_rows, numbers, regression, regression_trees_and_rows

RENTS = dtref.sample("rents")
STUMP = fit(RENTS, CART(max_depth=1))  # 641 for 10 flats up to 66, and 1075 for 6
NUMBER = "--task", "regression"


@pytest.fixture
def rents(cli, write):
    """Write the table, and save its stump as model.json."""
    path = write(sample_text("rents"))
    assert cli("fit", path, *NUMBER, "--max-depth", 1, "-o", "model.json")[0] == 0
    return path


def test_fit_predict_and_rules(cli, rents, write):
    _, output, said = cli("fit", rents, *NUMBER, "--max-depth", 1, "--importance")
    assert output.startswith("Area <= 66: 641 (10)\nArea > 66: 1075 (6)\n")
    assert ("Area 1.000" in " ".join(output.split()), "target: Rent (a number)" in said) == (
        True,
        True,
    )
    assert cli("predict", "model.json", write("Area\n40\n?\n", "new.csv"), "--why")[1] == (
        "Rent,why\n641,Area <= 66\n"
        '803.75,"62.5%: Area <= 66 (missing) -> 641; 37.5%: Area > 66 (missing) -> 1075"\n'
    )
    assert cli("rules", "model.json", "--top", 1)[1] == (
        "IF Area <= 66 THEN Rent = 641 (support 10, standard deviation 106.626)\n"
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("fit DATA --task regression --algorithm id3", "--algorithm id3 does not apply"),
        ("fit DATA --task regression --criterion gini", "--criterion does not apply"),
        ("fit DATA --task regression --class-weight 700=2", "applies to classes only"),
        ("fit DATA --task regression --nominal Rent", "cannot be nominal"),
        ("fit DATA --task regression --target District", "line 2, column 'District': 'Centre'"),
        ("fit DATA --task regression --alpha best", "give a number, cv or 1se"),
        ("fit DATA --task regression --alpha cv --folds 17", "17 folds need as many rows"),
        ("fit DATA --task regression --alpha cv --seed 18446744073709551616", "under 2**64"),
        ("fit DATA --task regression --target Balcony", "or choose another --target"),
        ("predict model.json DATA --probabilities", "predicts a number"),
        ("export model.json --format weka", "predicts a number"),
        ("export model.json --format c --probabilities", "predicts a number"),
        ("evaluate DATA --model model.json --task classification", "is for regression"),
        ("evaluate DATA --model model.json --path", "fitted with --alpha cv"),
        ("evaluate DATA --model model.json --class-weight balanced", "applies to classes only"),
        ("evaluate DATA --model model.json --target Balcony", "column 'Balcony': 'No'"),
        ("check DATA model.json --task classification", "the tree is for regression"),
    ],
)
def test_what_makes_no_sense_is_refused(cli, rents, words, message):
    status, output, said = cli(*(rents if word == "DATA" else word for word in words.split()))
    assert (status, output, message in said) == (2, "", True), said


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "x,y\n1,2.5\n2,3\n3,cheap\n", "line 4, column 'y': 'cheap'"),
        ("a.csv", "x,y\n1,2.5\n2,inf\n", "line 3, column 'y': 'inf'"),
        ("a.arff", "@relation r\n@attribute x real\n@attribute y {a}\n@data\n1,a\n", "line 5, col"),
    ],
)
def test_a_target_that_is_no_number_is_named_by_its_cell(write, name, text, message):
    with refuses(message):
        dtref.read(write(text, name), task="regression")


def test_without_the_task_a_measurement_is_refused(cli, rents):
    status, _, said = cli("fit", rents)
    assert (status, "--task regression" in said) == (2, True)
    assert "(15 classes)" in cli("fit", rents, "--task", "classification")[2]


def test_each_kind_of_tree_says_which_function_answers():
    for function in (dtref.classify, dtref.probabilities):
        with refuses("use estimate"):
            function(STUMP, {"Area": 1})
    with refuses("use classify"):
        estimate(fit(data("tennis")), data("tennis").rows()[0])
    with refuses("grown by CART"):
        fit(RENTS, dtref.ID3())
    with refuses("read the table with task='regression', target="):
        holdout(STUMP, data("tennis"))


@pytest.mark.parametrize("learner", [CART(), CART(alpha="1se", folds=4, seed=3)])
def test_a_model_and_a_pickle_open_whole(tmp_path, learner):
    tree = fit(RENTS, learner)
    dtref.save(tree, tmp_path / "model.json")
    document = json.loads((tmp_path / "model.json").read_text())
    assert (document["version"], document["kind"]) == (3, "regression-tree")
    assert {"value" in node for node in document["nodes"] if "children" not in node} == {True}
    assert dtref.load(tmp_path / "model.json") == pickle.loads(pickle.dumps(tree)) == tree


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"value":641.0', '"value":"641"', "'value'"),
        ('"squared_error":113690.0', '"squared_error":-1', "squared_error"),
        ('"version": 3', '"version": 1', "'kind'"),
        ('"alpha": 0.0', '"alpha": "cv"', "validation"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, write, old, new, message):
    dtref.save(STUMP, tmp_path / "model.json")
    with refuses(message):
        dtref.load(write((tmp_path / "model.json").read_text().replace(old, new)))


@pytest.mark.parametrize("unit", [1, 1e-170, 1e100])
def test_the_figures_of_an_evaluation(unit):
    tree = fit(numbers([1, 2], [0, 10 * unit]))
    test = numbers([1, 2, 2, 2], [3 * unit, 6 * unit, None, 12 * unit], weights=[2, 1, 1, 1])
    result = holdout(tree, test)  # misses of 3, 3, 4 and 2; about 5, of 2, 2, 1 and 7
    assert (result.rmse / unit, result.mae / unit, result.r2) == close((9.5**0.5, 3, 1 - 38 / 54))
    baseline = result.baseline_rmse / unit, result.baseline_mae / unit, result.baseline_r2
    assert baseline == close((14.5**0.5, 3, 1 - 58 / 54))
    assert (result.leaves, result.training_score, result.weighted) == (2, 0, True)
    assert holdout(tree, numbers([1, 2], [unit, unit])).r2 is None


def test_leaving_one_out_scores_each_row_by_the_mean_of_the_others():
    result = cross_validate(numbers("uuu", [0, 3, 9]), folds=3)
    assert sorted(result.fold_scores) == close([1.5, 6, 7.5])
    assert (result.mae, result.baseline_mae, result.training_score) == close((5, 5, 14**0.5))
    assert result.fold_deviation == close(9.75**0.5)


def test_evaluate_prints_them_and_a_saved_model_gives_the_same(cli, rents):
    fresh = cli("evaluate", rents, *NUMBER, "--max-depth", 1, "--test", rents)[1]
    assert cli("evaluate", rents, "--model", "model.json")[1] == fresh
    assert re.search(r"RMSE +173.789 +272.669\nMAE .*\nR2 +0.594 +0.000", fresh)
    figures = json.loads(cli("evaluate", rents, *NUMBER, "--folds", 4, "--json")[1])
    assert (figures["rmse"] < figures["baseline_rmse"], len(figures["fold_scores"])) == (True, 4)


def test_every_alpha_that_the_path_prints_gives_its_tree(cli, rents):
    output = cli("evaluate", rents, *NUMBER, "--path", "--folds", 4)[1]
    rows = [text.split() for text in output.split("standard error\n")[1].splitlines()]
    assert [fit(RENTS, CART(alpha=float(row[0]))).leaves for row in rows] == [*range(15, 0, -1)]
    assert [row[1] for row in rows] == [str(leaves) for leaves in range(15, 0, -1)]
    for rule in ("cv", "1se"):
        said = cli("fit", rents, *NUMBER, "--alpha", rule, "--folds", 4, "-o", "chosen.json")[2]
        (row,) = [row for row in rows if rule in row]
        assert f"chose alpha {row[0]}, which keeps {row[1]} of 15 leaves" in said
    saved = json.loads(cli("evaluate", rents, "--model", "chosen.json", "--path", "--json")[1])
    assert [stage["error"] for stage in saved["path"]] == pytest.approx(
        [float(row[3]) for row in rows], rel=1e-5
    )


def test_the_working_is_in_the_targets_units():
    text = " ".join(explain(RENTS, CART(max_depth=1)).render().split())
    for line in (
        "variance = 1189575 / 16 = 74348.4",
        "variance after = 10/16 × 11369 + 6/16 × 61591.7 = 30202.5",
        "variance gain = 74348.4 - 30202.5 = 44145.9",
        "66 10, mean 641 6, mean 1075 44145.9 best",
        "It says 1075.",
    ):
        assert line in text


@settings(max_examples=settings().max_examples // 4)
@given(regression_trees_and_rows())
def test_each_gain_in_the_working_is_the_fall_that_it_shows(case):
    tree, rows = case
    table = dtref.Table.from_rows([row for row in rows if "class" in row], task="regression")
    explanation = explain(table, tree.learner)
    for node in json.loads(explanation.render("json"))["nodes"]:
        for offer in [each for each in node["attributes"] if each["test"]]:
            known = 1 - offer["unknown"] / node["weights"][0]
            assert offer["gain"] == close(known * (offer["before"] - offer["after"]))
    assert "<svg" in explanation.render("html")


def test_the_report_plots_the_path_and_lists_its_end():
    page = explain(regression(noisy_rows(0, 120)), CART(alpha="1se", folds=3), depth=0)
    (plot,) = re.findall(r"<svg[^\n]*error against leaves.*?</svg>", page.render("html"))
    assert len(ElementTree.fromstring(plot).findall("polyline")) == 2
    assert "the JSON form has all" in page.render()


def test_drawings_show_means():
    texts = [each.text for each in ElementTree.fromstring(draw(STUMP)).findall(".//{*}text")]
    assert {"16 rows, 100% of all", "mean 803.75", "641", "6 rows, 37.5% of all", "sd 248"} <= set(
        texts
    )
    assert texts[-1] == "mean Rent, from 641 to 1075"
    assert 'label="1075\\n6 rows, 37.5% of all\\nsd 248"' in draw(STUMP, "dot")
    assert '("641<br/>10 rows, 62.5#37; of all<br/>sd 107")' in draw(STUMP, "mermaid")


@settings(max_examples=settings().max_examples // 2)
@given(regression_trees_and_rows())
def test_python_and_sql_equal_estimate(case):
    (tree, rows), names = case, {}
    expected = close([estimate(tree, row) for row in rows])
    exec(export(tree, "python"), names)
    assert ([names["estimate"](row) for row in rows], "classify" in names) == (expected, False)
    columns = [each.name for each in tree.attributes]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE data ({', '.join(map(quoted, columns))})")
        database.executemany(
            f"INSERT INTO data VALUES ({', '.join('?' * len(columns))})",
            [[as_text(row[name]) for name in columns] for row in rows],
        )
        query = export(tree, "sql", sql_dialect="sqlite")
        assert [row[0] for row in database.execute(query)] == expected


def test_the_estimator():
    rows = RENTS.rows()
    targets = [row.pop("Rent") for row in rows]
    model = pickle.loads(pickle.dumps(TreeRegressor(max_depth=1).fit(rows, targets)))
    assert list(model.predict([{"Area": 90}, {"Area": None}])) == [1075, 803.75]
    assert model.score(rows, targets) == close(1 - 483240 / 1189575)
    assert repr(model) == "TreeRegressor(algorithm='cart', max_depth=1)"
    assert not {"class_weight", "alpha_merge", "alpha_split", "bonferroni", "bins"} & {*dir(model)}
    for target, message in ((None, "no number (NaN) in row 2"), ("a", "row 2, column 'y'")):
        with refuses(message):
            TreeRegressor().fit([[1], [2]], [1, target])


def test_folds_fit_a_small_table_unless_they_were_given(cli, write):
    path = write("x,y\n1,1\n2,2\n3,5\n4,9\n?,3\n5,?\n")
    for command in ("fit", "evaluate"):
        assert "5-fold cross-validation (cv)" in cli(command, path, *NUMBER, "--alpha", "cv")[2]
        said = cli(command, path, *NUMBER, "--alpha", "cv", "--missing", "drop")[2]
        assert "4-fold cross-validation (cv)" in said
    assert "--folds has no effect" in cli("fit", path, *NUMBER, "--folds", 3)[2]


def test_a_long_path_is_thinned_but_keeps_its_choices(cli, write):
    path = write("x,y\n" + "".join(f"{row[0]},{row[-1]}\n" for row in noisy_rows(0, 400)))
    output = cli("evaluate", path, *NUMBER, "--path", "--test", path, "--folds", 2)[1]
    assert (output.count("\n") < 220, output.endswith("--json has all.\n")) == (True, True)
    assert re.search(r"\d  (cv, )?1se\n", output)


def test_dates_are_not_sent_to_regression(cli, write):
    path = write("x,y\n" + "".join(f"{n % 3},2024-01-{n:02}\n" for n in range(1, 29)))
    said = cli("fit", path)[2]
    assert ("a measurement" in said, "--task" in said) == (True, False)


def test_a_path_needs_cart(cli):
    assert "give --algorithm cart" in cli("evaluate", TENNIS, "--path")[2]
