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
        ({**fit(WEATHER).to_json(), "version": 3}, "newer"),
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
