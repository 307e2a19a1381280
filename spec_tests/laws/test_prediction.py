"""How a tree answers (rules A6 to A8)."""

from collections import OrderedDict
from math import fsum

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtref
from dtref import classify, fit, probabilities, trace

from ..support import close, data, line
from ..support.strategies import (
    greedy_learners,
    learners,
    probes,
    tables,
)

pytestmark = pytest.mark.usefixtures("plain_and_quick")

WEATHER = fit(data("weather"), dtref.ID3())


@given(tables(), learners, st.data())
def test_probabilities_sum_to_one(table, learner, data):
    """The shares of the branches do, and so do those of the classes at each leaf."""
    tree = fit(table, learner)
    for row in data.draw(probes(table)):
        shares = probabilities(tree, row)
        assert list(shares) == list(table.classes)
        assert min(shares.values()) >= 0
        assert fsum(shares.values()) == close(1)


@given(tables(), learners, st.data())
def test_the_class_and_its_explanation_agree(table, learner, data):
    """The quick way down, which only a plain dict takes, equals the full walk."""
    tree = fit(table, learner)
    for row in data.draw(probes(table)):
        prediction = trace(tree, row)
        assert classify(tree, row) == classify(tree, OrderedDict(row)) == prediction.label
        assert prediction.probabilities == probabilities(tree, row)
        assert fsum(path.share for path in prediction.paths) == close(1)


@given(tables(), greedy_learners, st.data())
def test_g8_the_class_is_the_first_of_the_most_probable(table, learner, data):
    """A blend is decided as a leaf is."""
    tree = fit(table, learner)
    for row in data.draw(probes(table)):
        shares = probabilities(tree, row)
        top = max(shares.values())
        assert classify(tree, row) == next(c for c, share in shares.items() if share >= top - 1e-9)


@given(tables(), greedy_learners)
def test_a7_a_row_with_nothing_known_gets_the_class_shares_of_the_table(table, learner):
    """Each leaf gets its share of the training weight, and the leaves add up to the root."""
    tree = fit(table, learner)
    root = tree.nodes[0].weights
    shares = probabilities(tree, {attribute.name: None for attribute in table.attributes})
    assert list(shares.values()) == close([weight / fsum(root) for weight in root])


def test_a7_a_missing_value_takes_no_empty_branch():
    """Its share of the training weight is 0."""
    tree = fit(line("uv", "ab", values={"x": "uvw"}), dtref.ID3())
    assert [path.share for path in trace(tree, {"x": None}).paths] == [0.5, 0.5]


def test_a7_the_paths_of_a_row_with_a_missing_cell():
    """A path's share is the product of its branches' shares, here 5/14, 5/14 and 4/14."""
    prediction = trace(WEATHER, {"Outlook": None, "Humidity": "High", "Windy": "Gale"})
    assert [(path.node, path.label) for path in prediction.paths] == [
        (1, "Yes"),
        (2, "Yes"),
        (6, "No"),
    ]
    assert prediction.probabilities == close({"No": 7 / 14, "Yes": 7 / 14})
    assert prediction.label == "No"
    assert str(prediction).split("; ") == [
        "35.7%: Outlook = Rainy (missing) AND Windy = Gale (unseen in training: this node "
        "answers) -> Yes",
        "35.7%: Outlook = Sunny (missing) AND Humidity = High -> No",
        "28.6%: Outlook = Overcast (missing) -> Yes",
    ]


def test_a8_a_value_that_the_attribute_lacks_gets_the_answer_of_the_node():
    """The second branch stands for the attribute's other values, not for any text."""
    tree = fit(line("uuvvvw", "aaabbb", values={"x": "uvwx"}), dtref.CART(max_depth=1))
    assert [classify(tree, {"x": value}) for value in "uvwxz"] == list("abbba")
