"""`class_weight`, and the figures that go beside an accuracy."""

import json

import pytest

import dtref
from dtref import CART, ID3, fit
from dtref.estimator import TreeClassifier
from dtref.evaluate import cross_validate, holdout, trials
from dtref.oracle import check
from dtref.show import explain

from ..support import TENNIS, close, data, line, refuses

STUMP = "--algorithm", "id3", "--max-depth", 1  # Sunny has 3 of No, Rain 2, and Overcast none
SKEWED = line("uuuuuvvvvv", "aaaabaaabb")


def test_costs_change_the_answers_but_real_rows_are_counted(cli):
    costs = "--class-weight", "No=5"
    _, tree, said = cli("fit", TENNIS, *STUMP, *costs, "-o", "model.json")
    assert ("Outlook = Rain: No (13/3)" in tree, "costs of a mistake: No=5" in said) == (True, True)
    fresh = cli("evaluate", TENNIS, *STUMP, *costs, "--test", TENNIS)[1]
    assert cli("evaluate", TENNIS, "--model", "model.json")[1] == fresh
    assert "cost      5  (best constant answer 9)" in fresh
    figures = json.loads(cli("evaluate", TENNIS, "--model", "model.json", "--json")[1])
    assert (figures["confusion"], "weighted" in figures) == ([[5, 0], [5, 4]], False)
    assert (figures["baseline"], figures["training_score"]) == close((9 / 14, 9 / 14))
    other = cli("evaluate", TENNIS, "--model", "model.json", "--class-weight", "Yes=2")[1]
    assert "cost      10  (best constant answer 5)" in other
    assert cli("check", TENNIS, "model.json")[0] == 0
    assert cli("check", TENNIS, "model.json", "--class-weight", "No=1")[0] == 1
    assert "include the class weights" in cli("rules", "model.json")[2]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("No", "takes CLASS=COST"),
        ("No=five", "takes CLASS=COST"),
        ("No=2 No=3", "once for each class"),
        ("balanced No=2", "balanced alone"),
        ("Maybe=2", "the classes are No, Yes"),
        ("No=-1", "must be a finite number >= 0"),
        ("No=0 Yes=0", "no row counts"),
        ("No=1e300", "use a number from 0"),
    ],
)
def test_a_bad_cost_is_refused(cli, given, message):
    status, _, said = cli("fit", TENNIS, *(f"--class-weight={each}" for each in given.split()))
    assert (status, message in said) == (2, True), said


def test_a_class_is_named_as_in_any_row_and_may_hold_an_equals_sign(cli, write):
    assert fit(line("uv", [0, 1]), class_weight={"1": 3}).costs == (1, 3)
    with refuses("names '1' again"):
        fit(line("uv", [0, 1]), class_weight={1: 2, "1": 3})
    table = write("x,y\nu,<=50K\nu,>50K\nu,>50K\n")
    assert cli("fit", table, "--class-weight", "<=50K=5")[1] == "<=50K (7/2)\n"


def test_a_model_keeps_its_costs(tmp_path):
    tree = fit(data("tennis"), CART(alpha="cv"), class_weight="balanced")
    dtref.save(tree, tmp_path / "model.json")
    assert dtref.load(tmp_path / "model.json") == tree
    assert check(data("tennis"), tree)


def test_the_estimator_and_the_working_take_costs():
    cells, labels = [[x] for x in "uuuuuvvvvv"], list("aaaabaaabb")
    assert list(TreeClassifier("id3").fit(cells, labels).predict([["u"], ["v"]])) == ["a", "a"]
    model = TreeClassifier("id3", class_weight={"b": 2}).fit(cells, labels)
    assert list(model.predict([["u"], ["v"]])) == ["a", "b"]
    assert "Weight: 13 (a 7, b 6)." in str(explain(SKEWED, ID3(), class_weight={"b": 2}))


def test_the_area_under_the_curve_counts_a_tie_as_half():
    """Of the 21 pairs of an a and a b, 8 are ranked rightly and 10 are tied."""
    assert holdout(fit(SKEWED, ID3()), SKEWED).auc == close(13 / 21)
    assert holdout(fit(SKEWED, ID3()), line("uv", "aa")).auc is None
    assert cross_validate(line("uvwuvw", "abcabc"), ID3(), folds=2).auc is None


def test_cross_validation_gives_the_size_the_training_score_and_each_fold():
    result = cross_validate(data("weather"), ID3(), folds=14)
    assert (result.leaves, result.depth, result.training_score) == (5, 2, 1)
    assert sorted(result.fold_scores) == [0] * 3 + [1] * 11
    assert "accuracy from 0.000 to 1.000, standard deviation 0.426" in str(result)


def test_nothing_is_learnt_from_a_test_fold(monkeypatch):
    """Each fold's tree is the one that its training rows alone give: alpha and balance too."""
    grown, fit_observed = [], trials.fit_observed

    def noting(table, learner, *others):
        grown.append((table, fit_observed(table, learner, *others)))
        return grown[-1][1]

    monkeypatch.setattr(trials, "fit_observed", noting)
    cross_validate(data("tennis"), CART(alpha="cv", folds=3), folds=2, class_weight="balanced")
    assert [len(table) for table, _ in grown] == [14, 7, 7]
    for table, tree in grown[1:]:
        alone = dtref.Table.from_rows(table.rows())
        assert tree == fit(alone, CART(alpha="cv", folds=3), class_weight="balanced")


def test_a_class_that_a_fold_lacks_still_costs_and_folds_shrink_to_fit():
    table = line("uuuv", "aaab")
    result = cross_validate(table, CART(alpha="cv", folds=4), folds=4, class_weight={"b": 5})
    assert (result.cost, result.baseline_cost, result.baseline) == (5, 3, 0.75)  # only b is wrong
    assert cross_validate(table, ID3(), folds=4, class_weight={"a": 0.5}).cost == 1


def test_the_top_rules_have_the_most_support_and_never_none(cli):
    tree = fit(line("uvvvww", "abbbaa", values={"x": "uvwz"}), ID3())
    assert [rule.support for rule in dtref.to_rules(tree)] == [1, 3, 2, 0]
    assert [rule.support for rule in dtref.to_rules(tree, top=9)] == [3, 2, 1]
    assert [rule.support for rule in dtref.to_rules(tree, top=2)] == [3, 2]
    with refuses("top must be a whole number >= 1"):
        dtref.to_rules(tree, top=0)
