"""CHAID and the ensembles go through every command, or say what to do instead."""

import json
import pickle
from dataclasses import replace

import pytest
from hypothesis import given, settings

import dtref
from dtref import CHAID, AdaBoost, Boosting, Forest, fit
from dtref.base import limits
from dtref.ensembles.base import within_limits
from dtref.estimator import TreeClassifier, TreeRegressor
from dtref.export import export
from dtref.files.tables import sample_text
from dtref.model.ensemble import Member
from dtref.oracle import check
from dtref.show import draw, explain

from ..support import GOLDEN, TENNIS, close, data, line, refuses
from ..support.ensembles import models_and_rows
from ..support.exported import expected, on_python, on_sqlite
from ..support.regression import numbers

fewer = settings(max_examples=settings().max_examples // 2)
SMALL = {
    "chaid": "--alpha-split 1 --alpha-merge 0.5",
    "forest": "--trees 5 --seed 3",
    "adaboost": "--rounds 4",
    "boosting": "--rounds 3 --rate 0.5",
}


def learning(algorithm):
    return "--algorithm", algorithm, *SMALL[algorithm].split()


@pytest.mark.parametrize("algorithm", SMALL)
def test_the_main_job(cli, algorithm):
    status, output, _ = cli("fit", TENNIS, *learning(algorithm), "--importance", "-o", "m.json")
    model, rows = dtref.load("m.json"), data("tennis").rows()
    assert (status, output.startswith(str(model)), "importance" in output) == (0, True, True)
    assert sum(dtref.feature_importance(model).values()) == close(1)
    lines = cli("predict", "m.json", TENNIS, "--probabilities")[1].splitlines()[1:]
    assert [text.split(",")[0] for text in lines] == [dtref.classify(model, row) for row in rows]
    figures = json.loads(cli("evaluate", TENNIS, "--model", "m.json", "--json")[1])
    right = [dtref.classify(model, row) == row["Decision"] for row in rows]
    assert (figures["accuracy"], figures["leaves"]) == (sum(right) / 14, model.leaves)
    assert "7-fold" in cli("evaluate", TENNIS, *learning(algorithm), "--folds", 7)[1]
    for form in ("text", "markdown", "html", "json"):
        assert cli("explain", TENNIS, *learning(algorithm), "--format", form)[0] == 0
    status, verdict, _ = cli("check", TENNIS, "m.json")
    assert (status, verdict.split(":")[0]) == (0, "passed")


@pytest.mark.parametrize("algorithm", ["forest", "boosting"])
def test_the_main_job_for_a_number(cli, write, algorithm):
    rents, flags = write(sample_text("rents")), ("--task", "regression", *learning(algorithm))
    assert cli("fit", rents, *flags, "-o", "m.json")[0] == 0
    first = dtref.estimate(dtref.load("m.json"), dtref.sample("rents").rows()[0])
    assert float(cli("predict", "m.json", rents)[1].split()[1]) == first
    figures = json.loads(cli("evaluate", rents, *flags, "--folds", 4, "--json")[1])
    assert figures["rmse"] < figures["baseline_rmse"]
    assert cli("check", rents, "m.json")[1].startswith("passed")
    assert "variance gain" in cli("explain", rents, *flags, "--member", 2)[1]


@pytest.mark.parametrize(
    "words", ["rules m.json", "predict m.json DATA --why", "export m.json --format svg"]
)
def test_what_needs_one_tree_says_how_to_open_a_member(cli, words):
    cli("fit", TENNIS, *learning("forest"), "-o", "m.json")
    words = [TENNIS if word == "DATA" else word for word in words.split()]
    status, output, said = cli(*words)
    assert (status, output, "open one with --member 1" in said) == (2, "", True)
    assert "from 1 to 5" in cli(*words, "--member", 6)[2]
    dtref.save(dtref.load("m.json").members[1].tree, "second.json")
    alone = [("second.json" if word == "m.json" else word) for word in words]
    assert cli(*words, "--member", 2)[:2] == (0, cli(*alone)[1])


def test_and_so_do_the_functions():
    model = fit(data("tennis"), AdaBoost(2))
    for function in (dtref.to_rules, dtref.pruning_path, draw, lambda m: dtref.trace(m, {})):
        with refuses("take one, such as members[0].tree"):
            function(model)
    with refuses("no form for adaboost"):
        export(model, "weka")
    with refuses("the row lacks"):
        dtref.classify(model, {})
    with refuses("simplify does not apply to CHAID"):
        dtref.to_rules(fit(data("tennis"), CHAID(1, 1)), simplify=True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("fit --trees 5", "give --algorithm forest"),
        ("fit --algorithm forest --trees 10001", "over the limit of 10,000"),
        ("fit --algorithm boosting --rounds 0", "rounds must be a whole number >= 1"),
        ("fit --algorithm boosting --rate 0", "rate must be above 0"),
        ("fit --algorithm forest --criterion gain_ratio", "criterion must be one of"),
        ("fit --algorithm forest --jobs 0", "--jobs must be a whole number >= 1"),
        (
            "fit --algorithm adaboost --task regression --target Humidity",
            "give cart, forest, boosting",
        ),
        ("fit --algorithm chaid --missing fractional", "'category', 'drop'"),
        ("fit --algorithm chaid --alpha-merge 0", "above 0 and at most 1"),
        ("fit --algorithm chaid --ordinal Outlook=Rain,Sunny", "has Overcast, Rain, Sunny"),
        ("explain --member 1", "applies to forests and boosting only"),
        ("explain --algorithm forest --node 1", "name a member"),
        ("explain --algorithm adaboost --rounds 2 --member 3", "it has 2 trees"),
    ],
)
def test_a_bad_option_is_refused(cli, words, message):
    command, *flags = words.split()
    status, _, said = cli(command, TENNIS, *flags)
    assert (status, message in said) == (2, True), said


def test_limits_refuse_before_the_work_is_done(monkeypatch):
    with refuses("'x' has over the limit of 300 categories"):
        fit(line(map(str, range(302)), "ab" * 151, nominal="x"), CHAID())
    monkeypatch.setattr(limits, "ENSEMBLE_NODES", 1000)
    grown, grow_one = [], Forest.grow_one
    monkeypatch.setattr(Forest, "grow_one", lambda *given: grown.append(1) or grow_one(*given))
    with refuses("would pass the limit of 1,000 nodes in all"):
        fit(data("tennis"), Forest(trees=10_000))
    assert len(grown) == 2
    with refuses("scale"):
        fit(numbers([1, 2], [-1e152, 1e152]), Boosting())


def test_costs_are_no_part_of_an_out_of_bag_score():
    table = line("u" * 40, "aaab" * 10)
    model = fit(table, Forest(trees=99), class_weight={"b": 9})  # so it always says b
    assert (model.out_of_bag.score, bool(check(table, model))) == (close(0.25), True)


def test_chaids_reason_says_whether_the_cell_was_missing():
    tree = fit(line(["u", None, "v"], "aab", weights=[9] * 3), CHAID())
    assert str(tree).startswith("x = u or missing: a")
    assert [str(dtref.trace(tree, {"x": x})) for x in ("u", None)] == ["x = u", "x is missing"]


def test_chaid_says_why_it_made_no_test(cli):
    _, output, said = cli("fit", GOLDEN / "data" / "weather.csv", "--algorithm", "chaid")
    assert output == "Yes (14/5)\n"
    assert "nothing is significant: the least adjusted p, 0.09426 for Humidity, is over" in said


@pytest.mark.parametrize("algorithm", ["cart", "chaid"])
def test_an_order_can_be_given_and_is_always_said(cli, write, algorithm):
    path = write("size,y\n" + "low,a\nmedium,a\nhigh,b\n" * 9)
    flags = "--algorithm", algorithm, "-o", "m.json", "--ordinal"
    assert "sorted it is high, low, medium; list its values" in cli("fit", path, *flags, "size")[2]
    _, output, said = cli("fit", path, *flags, "size=low, medium, high")
    assert (output, "order low, medium, high\n" in said) == (
        "size != high: a (18)\nsize = high: b (9)\n",
        True,
    )
    assert cli("check", path, "m.json")[0] == 0


def test_the_working_of_chaid_shows_its_merges():
    text = " ".join(str(explain(data("weather"), CHAID())).split())
    assert "Rainy Sunny 0.5271 merged: p is over alpha_merge" in text
    assert "adjusted p = min(1, 3 × 0.07776) = 0.2333" in text
    table = line([1, 2, 3, None] * 2, "aaaabbbb", weights=[90, 50, 0, 40, 0, 50, 19, 45])
    text = " ".join(str(explain(table, CHAID(min_leaf=20, bins=50))).split())
    assert "edge 2, (missing) edge 3" in text.split("The light groups of x")[1]


def test_the_working_of_boosting_shows_its_rounds():
    table = line(range(1, 9), "00011011")
    text = " ".join(str(explain(table, AdaBoost(3))).split())
    assert "6 0 4 0 7 1 0.571429 1" in text  # after round 1, row 6 has half of the weight
    assert "error = 1.14286 / 8 = 0.142857" in text
    assert "vote = 1.0 × (ln((1 - 0.142857) / 0.142857) + ln(1)) = 1.79176" in text
    text = " ".join(str(explain(table, Boosting(2, 0.5, 1))).split())
    assert "x actual p residual weight step 1 0 0.5 -0.5 1 -2" in text
    assert "step 1 0 0.268941 -0.268941 1 -0.582824" in text  # p = 1 / (1 + e)
    assert ": -2.8 (1)" in str(fit(data("tennis"), Boosting(1)).members[0].tree)


def test_a_member_of_a_forest_is_worked_on_its_drawn_attributes():
    explanation = explain(data("tennis"), Forest(), member=2)
    root = json.loads(explanation.render("json"))["nodes"][0]
    assert [each["attribute"] for each in root["attributes"]] == ["Temperature", "Wind"]
    assert explanation.tree == fit(data("tennis"), Forest(2)).members[1].tree


@fewer
@given(models_and_rows() | models_and_rows("regression"))
def test_a_model_and_a_pickle_open_whole(tmp_path, case):
    model, _ = case
    dtref.save(model, tmp_path / "m.json")
    document = json.loads((tmp_path / "m.json").read_text())
    assert dtref.load(tmp_path / "m.json") == pickle.loads(pickle.dumps(model)) == model
    assert (document["version"], "attributes" in str(document.get("members"))) == (3, False)


@pytest.mark.parametrize(
    ("learner", "old", "new", "message"),
    [
        (Forest(2), '"trees": 2', '"trees": 3', "as many 'members' as 'trees'"),
        (Forest(2), "classification-ensemble", "classification-tree", "is not made by 'forest'"),
        (Boosting(2), '"output":1', '"output":2', "member 1: it needs a 'vote' above 0, and an"),
        (Boosting(2), '"divisor": 1.0', '"divisor": 0', "'divisor' above 0"),
        (AdaBoost(2), '"children":[1,2]', '"children":[1,1]', "member 1: node 0"),
        (CHAID(1, 1, ordinal="Outlook"), '["Rain"]', '["Snow"]', "must hold values of 'Outlook'"),
        (CHAID(1, 1, False), '"missing":null', '"missing":99', "the position of a child"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, write, learner, old, new, message):
    table = replace(data("tennis"), declared=frozenset(["Outlook"]))
    dtref.save(fit(table, learner), tmp_path / "m.json")
    with refuses(message):
        dtref.load(write((tmp_path / "m.json").read_text().replace(old, new)))


@fewer
@given(models_and_rows())
def test_python_and_sql_give_dtrefs_own_answers(case):
    assert on_python(*case) == expected(*case)
    assert on_sqlite(*case) == expected(*case)


@fewer
@given(models_and_rows("regression"))
def test_and_for_a_number(case):
    (model, rows), names = case, {}
    exec(export(model, "python"), names)
    assert list(map(names["estimate"], rows)) == close([dtref.estimate(model, row) for row in rows])


def test_the_estimators_take_every_algorithm():
    cells, labels = [[x] for x in range(40)], ["a"] * 20 + ["b"] * 20
    for name, options in {
        "chaid": {"bins": 2},
        "forest": {"trees": 5},
        "adaboost": {},
        "boosting": {"rounds": 3},
    }.items():
        model = TreeClassifier(name, **options).fit(cells, labels)
        assert (list(model.predict([[0], [39]])), list(model.feature_importances_)) == (
            ["a", "b"],
            [1],
        )
    model = TreeRegressor("boosting", rounds=1, rate=0.5).fit([[0], [1]], [0, 8])
    assert list(model.predict([[0], [1]])) == [2, 6]


@pytest.mark.slow
def test_jobs_change_nothing(cli):
    one, two = (
        cli("fit", TENNIS, *learning("forest"), "--jobs", n, "-o", f"{n}.json") for n in (1, 2)
    )
    assert (one, dtref.load("1.json")) == (two, dtref.load("2.json"))
    one, two = (cli("evaluate", TENNIS, *learning("boosting"), "--jobs", n) for n in (1, 2))
    assert one == two


def test_an_ensemble_sums_itself_up():
    forest, rents = fit(data("tennis"), Forest(1)), fit(dtref.sample("rents"), Forest(30))
    assert repr(forest) == "<Ensemble for 'Decision': 1 tree, by Forest>"
    assert str(forest).splitlines() == [
        f"Random forest for Decision: 1 tree, {len(forest.members[0].tree.nodes)} nodes, "
        f"depth {forest.depth}",
        f"Out of bag: accuracy {forest.out_of_bag.score:.3f} on 4 rows",
        "Not scored, having been in every bag: 10 rows",
    ]
    assert float(str(rents).split("RMSE ")[1].split()[0]) ** 2 == pytest.approx(
        rents.out_of_bag.score, rel=1e-4
    )
    assert "no out-of-bag score" in str(fit(line([1], "a"), Forest(1)))


def test_an_ensemble_remembers_how_its_file_was_read():
    assert fit(data("tennis"), Forest(1)).reading.columns == data("tennis").reading.columns != ()


def test_a_boosted_tree_predicts_a_step_that_no_column_is_named_for():
    table = dtref.Table.from_rows([[1, "a"], [2, "b"]], ["step for b", "y"])
    assert fit(table, Boosting(1)).members[0].tree.target == "step for b_"
    assert fit(dtref.sample("rents"), Boosting(1)).members[0].tree.target == "step for Rent"


@pytest.mark.parametrize(
    ("work", "words"),
    [
        (lambda: Forest(features=0), "features must be a whole number >= 1"),
        (lambda: Forest(criterion="gain_ratio"), "criterion must be one of"),
        (lambda: fit(dtref.sample("rents"), AdaBoost()), "AdaBoost needs classes"),
        (lambda: fit(data("tennis"), Forest(), executor=4), "a concurrent.futures one, not 4"),
        (lambda: fit(data("tennis"), "forest"), "not 'forest'"),
    ],
)
def test_a_bad_argument_is_refused_before_any_tree_is_grown(work, words):
    with refuses(words):
        work()


def test_an_ensemble_may_have_as_many_nodes_as_the_limit_and_no_more(monkeypatch):
    table, stumps = line(range(8), "aaabbabb"), Boosting(4, max_depth=1)
    stump = fit(table, dtref.CART(max_depth=1))
    monkeypatch.setattr(limits, "ENSEMBLE_NODES", 12)
    assert len(fit(table, stumps).members) == 4
    monkeypatch.setattr(limits, "ENSEMBLE_NODES", 11)
    with refuses("4 trees of about 3 nodes would pass the limit of 11 nodes"):
        fit(table, stumps)
    monkeypatch.setattr(limits, "NODE_WEIGHTS", 5)
    with refuses("the limit of 2 nodes"):
        within_limits([Member(stump)], 1)


def test_a_fit_is_refused_early_only_if_it_is_set_to_pass_the_limit_by_half(monkeypatch):
    two = fit(line(range(8), "aaabbabb"), AdaBoost(2)).members
    monkeypatch.setattr(limits, "ENSEMBLE_NODES", 100)
    assert within_limits(two, 50) == two
    with refuses("51 trees of about 3 nodes"):
        within_limits(two, 51)


@pytest.mark.parametrize("worksheet", [False, True])
def test_a_working_that_lists_only_some_classes_says_so(worksheet):
    tables = [line("uv" * 7, [*range(classes), 0, 0]) for classes in (12, 13)]
    texts = [str(explain(table, CHAID(), worksheet=worksheet)) for table in tables]
    assert ["the first 12 of" in text for text in texts] == [False, True]
