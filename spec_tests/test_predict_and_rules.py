from collections import OrderedDict
from dataclasses import replace
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from itertools import product
from math import fsum, inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtref
from dtref import classify, fit, probabilities, to_rules, trace

from .strategies import NOMINAL, NUMERIC, greedy_learners, learners, probes, tables, to_table
from .support import close, data, line, refuses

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
def test_the_class_is_the_first_of_the_most_probable(table, learner, data):
    tree = fit(table, learner)
    for row in data.draw(probes(table)):
        shares = probabilities(tree, row)
        top = max(shares.values())
        assert classify(tree, row) == next(c for c, share in shares.items() if share >= top - 1e-9)


@given(tables(), greedy_learners)
def test_a_row_with_nothing_known_gets_the_class_shares_of_the_table(table, learner):
    tree = fit(table, learner)
    root = tree.nodes[0].weights
    shares = probabilities(tree, {attribute.name: None for attribute in table.attributes})
    assert list(shares.values()) == close([weight / fsum(root) for weight in root])


@given(tables(), learners, st.data())
def test_rules_are_exclusive_and_exhaustive_and_agree_with_the_tree(table, learner, data):
    """For complete rows with known values: such a row reaches exactly one leaf."""
    tree = fit(table, learner)
    rules = to_rules(tree)
    assert len(rules) == tree.leaves
    assert fsum(rule.support for rule in rules) == close(fsum(tree.nodes[0].weights))
    for row in data.draw(probes(table, known=True)):
        assert [rule.label for rule in rules if rule.matches(row)] == [classify(tree, row)]


@given(tables(), learners, st.booleans(), st.data())
def test_a_rule_set_classifies_any_row_as_its_tree_does(table, learner, simplify, data):
    tree = fit(table, learner)
    rules = to_rules(tree, simplify=simplify)
    for row in data.draw(probes(table)):
        assert rules.classify(row) == classify(tree, row)


@given(tables(pools=[*NUMERIC[:2], *NOMINAL[:2]]), learners)
def test_simplified_rules_keep_every_prediction_and_no_needless_condition(table, learner):
    tree = fit(table, learner)
    rules = to_rules(tree, simplify=True)
    names = [attribute.name for attribute in table.attributes]
    space = product(*(attribute.values or range(6) for attribute in table.attributes))
    rows = [(row, classify(tree, row)) for row in (dict(zip(names, cells)) for cells in space)]
    assert len(rules) <= tree.leaves
    for row, label in rows:
        assert {rule.label for rule in rules if rule.matches(row)} == {label}
    for rule in rules:
        for dropped in rule.conditions:
            others = [condition for condition in rule.conditions if condition is not dropped]
            assert any(c != rule.label and all(o.holds(row) for o in others) for row, c in rows)


@given(tables(missing=False), greedy_learners, st.booleans())
def test_support_and_confidence_count_the_rows_that_a_rule_covers(table, learner, simplify):
    for rule in to_rules(fit(table, learner), simplify=simplify):
        covered = [(r["class"], w) for r, w in zip(table.rows(), table.weights) if rule.matches(r)]
        support = fsum(weight for _, weight in covered)
        assert rule.support <= support + 1e-9
        if rule.exact and support:
            assert rule.support == close(support)
            assert rule.confidence == close(
                fsum(w for c, w in covered if c == rule.label) / support
            )


def test_how_rules_read():
    assert str(to_rules(fit(line("uvv", "abb", values={"x": "uvw"}), dtref.ID3()))).split("\n") == [
        "IF x = u THEN class = a (support 1, confidence 100%)",
        "IF x = v THEN class = b (support 2, confidence 100%)",
        "IF x = w THEN class = b (support 0, confidence 66.7%)",
    ]
    assert (
        str(to_rules(fit(line("u", "a")))[0])
        == "IF TRUE THEN class = a (support 1, confidence 100%)"
    )
    subsets = to_rules(fit(line("pqrst", "aabbb"), dtref.CART()))
    assert [str(rule.conditions[0]) for rule in subsets] == ["x in {p, q}", "x not in {p, q}"]


def test_a_rule_takes_any_number_and_no_missing_value():
    low, high = to_rules(fit(line([1, 2], "ab"), dtref.ID3()))
    assert [low.matches({"x": x}) for x in (-inf, 1, 1.5, None)] == [True, True, False, False]
    assert high.matches({"x": inf})
    with refuses("the row lacks x"):
        low.matches({})


def test_the_paths_of_a_row_with_a_missing_cell():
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


def test_why_mentions_empty_branches_single_leaves_and_paths_left_out():
    table = to_table(
        [[*row] for row in ("pua", "pvb", "pvb", "qua", "qva", "qva")], values={"x1": "uvw"}
    )
    assert str(trace(fit(table, dtref.ID3()), {"x0": "p", "x1": "w"})) == (
        "x0 = p AND x1 = w (no training rows: the node above answers)"
    )
    assert probabilities(fit(table, dtref.ID3()), {"x0": "p", "x1": "w"}) == close(
        {"a": 1 / 3, "b": 2 / 3}
    )
    assert str(trace(fit(line("u", "a")), {})) == "the tree is a single leaf"
    why = str(trace(fit(line("pqrstuvwxy", "ab" * 5), dtref.ID3()), {"x": None}))
    assert why.count("->") == 8
    assert why.endswith("; and 2 smaller paths")


def test_a_value_outside_a_subset_goes_second_unless_the_attribute_lacks_it():
    tree = fit(line("uuuv", "aaab", values={"x": "uvw"}), dtref.CART())
    assert [classify(tree, {"x": value}) for value in "uvwz"] == list("abba")


@pytest.mark.parametrize(
    ("cells", "value", "label"),
    [
        (["False", "True", "False"], True, "b"),
        ([False, True, False], "True", "b"),
        (["4", "5", "4"], 5.0, "b"),
        ([1, 2, 2], nan, "b"),
        ([1, 2, 2], Decimal("0.5"), "a"),
        ([1, 2, 2], -(10**400), "a"),
        ([date(2024, 1, 1), date(2024, 1, 2), date(2024, 1, 2)], "2024-01-01", "a"),
        ([date(2024, 1, 1), date(2024, 1, 2), date(2024, 1, 2)], "2024-01-01T01:00+02:00", "a"),
        (
            [date(2024, 1, 1), date(2024, 1, 2), date(2024, 1, 2)],
            datetime(2024, 1, 1, 1, tzinfo=timezone(timedelta(hours=2))),
            "a",
        ),
    ],
)
def test_a_value_may_come_in_another_python_type(cells, value, label):
    labels = ["b" if cell == cells[1] else "a" for cell in cells]
    assert classify(fit(line(cells, labels), dtref.ID3()), {"x": value}) == label


def test_a_bad_row_is_refused():
    with refuses("column 'x' takes a number or None, not '70'", dtref.DataError):
        classify(fit(line([1, 2], "ab"), dtref.ID3()), {"x": "70"})
    with refuses("a row is a dict"):
        classify(WEATHER, ["Sunny", "Hot", "High", "True"])
    for ask in (lambda row: classify(WEATHER, row), to_rules(WEATHER).classify):
        with refuses("the row lacks Humidity, Windy"):
            ask({"Outlook": "Overcast"})


def test_a_rule_set_answers_from_its_rules_and_asks_the_tree_only_when_it_must():
    rules = to_rules(
        fit(to_table([["u", 1, "a"], ["u", 2, "b"], ["v", 1, "c"], ["v", 2, "c"]]), dtref.ID3())
    )
    relabelled = replace(rules, rules=tuple(replace(rule, label="by rule") for rule in rules))
    rows = [{"x0": x0, "x1": x1} for x0, x1 in (("u", 1), ("u", None), ("w", 1))]
    assert [relabelled.classify(row) for row in rows] == ["by rule", "a", "c"]


def test_a_rule_says_when_its_support_is_only_a_lower_bound():
    table = to_table([[a, b, "u" in (a, b)] for a in "uv" for b in "uv"])
    rules = to_rules(fit(table, dtref.ID3()), simplify=True)
    assert [(rule.exact, "at least" in str(rule)) for rule in rules] == [
        (True, False),
        (False, True),
        (True, False),
    ]


def test_a_missing_value_takes_no_empty_branch():
    tree = fit(line("uv", "ab", values={"x": "uvw"}), dtref.ID3())
    assert [path.share for path in trace(tree, {"x": None}).paths] == [0.5, 0.5]
