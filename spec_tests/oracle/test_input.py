"""What `check` takes, and what it refuses as bad input."""

import json

import pytest

import dtref
from dtref import ID3, fit
from dtref.estimator import TreeClassifier
from dtref.oracle import check

from ..support import data, line, refuses
from ..support.strategies import (
    to_table,
)
from ..support.submitted import kinds, leaf, node

WEATHER = data("weather")


def test_a_fitted_estimator_brings_its_tree():
    assert check(to_table([[1, "a"], [2, "b"]]), TreeClassifier("id3").fit([[1], [2]], ["a", "b"]))


@pytest.mark.parametrize("algorithm", ["c45", "cart", "forest"])
def test_arrays_are_read_as_the_model_read_them(algorithm):
    X, y, weights = [[3, 1], [1, 2], [2, 3], [3, 4], [1, 5]] * 2, "ababb" * 2, [1, 2] * 5
    model = TreeClassifier(algorithm, nominal=["x0"]).fit(X, list(y), weights)
    assert check((X, list(y), weights), model)
    assert check((X, list(y)), model).failures


def test_beside_a_tree_that_does_not_say_a_y_with_fractions_is_a_number():
    X, tree = [[1], [2]], node("x0", {"value": 0.5}, {"value": 2}, threshold=1)
    assert check((X, [0.5, 2]), tree, dtref.CART())
    assert check(({"size": [1, 2]}, [0.0, 1.0]), "size <= 1: 0\nsize > 1: 1", ID3())


@pytest.mark.parametrize(
    ("arrays", "words"),
    [
        (([[1]],), "not 1 item"),
        (([[1], [2]], ["a"]), "one target for each row"),
        (([[1], [2]], ["a", "b"], [1]), "weight"),
    ],
)
def test_arrays_that_do_not_fit_together_are_refused(arrays, words):
    with refuses(words, dtref.DataError):
        check(arrays, leaf("a"), ID3())


def test_a_failing_assert_shows_the_report():
    verdict = check(line([1, 2], "ab"), leaf("a"), ID3())
    assert repr(verdict).startswith("failed: 1 fault and 2 nodes missing below, 3 in all\nat the")


def nest(levels):
    tree = leaf("a")
    for _ in range(levels):
        tree = node("x", "a", tree, threshold=1)
    return tree


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        ("[]", "a tree is a JSON object"),
        ("{", "not valid JSON"),
        ({}, "neither 'class' nor 'attribute'"),
        ({"tree": 3}, "a node is a JSON object"),
        (leaf([]), "a class must be text"),
        ({"nodes": []}, "from 1 to"),
        ({"nodes": [node("x", 0, 1, threshold=1), leaf("a")]}, "cycle"),
        ({"nodes": [node("x", 1, 1, threshold=1), leaf("a")]}, "shared"),
        ({"nodes": [node("x", 1, 2, threshold=1), leaf("a")]}, "bad index"),
        (node("y", "a", "b", threshold=1), "no attribute 'y'; there are x"),
        (node("x", "a", threshold=1), "needs 2 children"),
        (node("x", "a", "b", values=[1, 2]), "needs a 'threshold'"),
        (node("x", "a", "b", threshold="1"), "must be a finite number"),
        ({**leaf("a"), "weights": [1]}, "one for each class"),
        (
            {"classes": ["a", "z"], "tree": {**leaf("a"), "weights": [1, 1]}},
            "not a class of the table",
        ),
        ({**fit(WEATHER).to_json(), "version": 99}, "newer"),
        (nest(201), "deeper than the limit of 200"),
        ("hello", "line 1: cannot read 'hello': the attributes are x"),
        ("x <= 1: a (1.0)", "lacks a branch"),
        ("x <= 1: a (1.0)\nx > 2: b (1.0)", "does not belong"),
        ("|   x <= 1: a (1.0)", "indented under no test"),
    ],
)
def test_a_malformed_tree_is_bad_input_and_no_verdict(tree, words):
    with refuses(words, dtref.ModelError):
        check(line([1, 2], "ab"), tree, ID3())


def test_a_tree_may_nest_two_hundred_levels():
    assert kinds(line([1, 2], "ab"), json.dumps(nest(200)), ID3()) == ["should-be-leaf"] * 100


def test_check_needs_a_table_a_learner_and_rows():
    with refuses("give a learner"):
        check(WEATHER, leaf("Yes"))
    with refuses("expected a Table"):
        check("weather.csv", leaf("Yes"), ID3())
    with refuses("no row is left"):
        check(line([None], "a"), leaf("a"), ID3(missing="drop"))


def test_an_estimator_that_has_not_been_fitted_is_told_so():
    with refuses("this TreeClassifier has not been fitted", dtref.ModelError):
        check(([[1], [2]], ["a", "b"]), TreeClassifier())


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart", "forest"])
@pytest.mark.parametrize(("last", "label"), [(["w", 2], "a"), (["w", 2], "c"), (["u", 2], "c")])
def test_a_row_of_weight_0_may_hold_what_the_model_lacks(algorithm, last, label):
    X, y = [["u", 1], ["v", 3]] * 3 + [last], [*"ababab", label]
    weights = [1] * 6 + [0]
    model = TreeClassifier(algorithm).fit(X, y, weights)
    assert check((X, y, weights), model)
    assert check((X, y, weights), model.tree_)
    rows = [[*cells, target] for cells, target in zip(X, y)]
    table = dtref.Table.from_rows(rows, ["x0", "x1", "class"], weights=weights)
    assert check((X, y, weights), fit(table, model.tree_.learner))


@pytest.mark.parametrize("learner", [dtref.Forest(3), dtref.AdaBoost(2), dtref.Boosting(1)])
def test_an_ensemble_whose_nodes_lack_weights_is_refused(learner):
    document = fit(WEATHER, learner).to_json()
    for record in document["members"][0]["nodes"]:
        if "children" not in record:
            del record["weights"]
    with refuses("member 1: a node lacks its 'weights'", dtref.ModelError):
        check(WEATHER, document)


@pytest.mark.parametrize("learner", [dtref.C45(), dtref.Forest(trees=2), dtref.AdaBoost(rounds=2)])
def test_a_model_that_has_the_values_of_weightless_rows_is_checked_with_them(learner):
    rows, names = [["u", "a"], ["v", "b"], ["w", "c"]] * 3, ["k", "y"]
    values, weights = {"k": ["u", "v", "w"], "y": ["a", "b", "c"]}, [1, 1, 0] * 3
    declared = dtref.Table.from_rows(rows, names, weights=weights, values=values)
    plain = dtref.Table.from_rows(rows, names, weights=weights)
    assert check(plain, fit(declared, learner))
    assert check(plain, fit(plain, learner))
