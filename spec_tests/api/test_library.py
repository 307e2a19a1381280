"""The Python functions' defaults, wording and refusals."""

from dataclasses import replace
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from math import inf, nan

import pytest

import dtref
from dtref import classify, fit, probabilities, to_rules, trace
from dtref.api import catalogue
from dtref.base import limits
from dtref.discretize import best_threshold, candidates, discretize
from dtref.export import export
from dtref.measures import entropy, gain, gain_ratio, gini, gini_gain, split_info

from ..support import close, data, line, refuses
from ..support.strategies import to_table

WEATHER = fit(data("weather"), dtref.ID3())


@pytest.mark.parametrize("count", [-1, -0.5, inf, -inf, nan, "3", None, 10**400])
def test_a_count_must_be_a_finite_number_and_not_negative(count):
    for measure in (entropy, gini):
        with refuses("counts must be finite numbers >= 0", dtref.DataError):
            measure([1, count])
    for measure in (gain, gini_gain, split_info, gain_ratio):
        with refuses("counts must be"):
            measure([[1, 2], [3, count]])
        with refuses("counts must be"):
            measure([[1, 2], [3, 4]], count)


def test_branches_must_form_a_table():
    with refuses("one count for each class"):
        gain([[1, 2], [3]])
    with refuses("a list of class counts"):
        gain([9, 5])


def test_the_defaults_are_gain_and_observed_values():
    table = line(range(7), "abacbcc")
    assert best_threshold(table, "x").threshold == 2
    assert discretize(table).attributes[0].values == ("<= 2", "> 2")
    assert candidates(table, "x")[0].threshold == 0


def test_cross_validation_keeps_the_order_of_discretized_values():
    table = discretize(data("tennis"))
    assert table.declared == {"Temperature", "Humidity"}


def test_dates_print_as_dates():
    assert "D <= 2015-02-28" in str(dtref.fit(data("homework", ignore=list("IABEF")), dtref.ID3()))


def test_bad_requests_name_the_choices():
    with refuses("'Outlook' is not a numeric or date attribute; there are: Temperature, Humidity"):
        candidates(data("tennis"), "Outlook")
    with refuses("there are: none"):
        best_threshold(data("weather"), "Outlook")
    with refuses("thresholds must be one of"):
        candidates(data("tennis"), "Humidity", thresholds="mean")
    with refuses("criterion must be one of"):
        best_threshold(data("tennis"), "Humidity", criterion="entropy")


@pytest.mark.parametrize(
    "make",
    [
        lambda: dtref.ID3("entropy"),
        lambda: dtref.ID3(thresholds="mean"),
        lambda: dtref.ID3(discretize="never"),
        lambda: dtref.ID3(min_leaf=-1),
        lambda: dtref.ID3(min_leaf=float("nan")),
        lambda: dtref.ID3(min_leaf=True),
        lambda: dtref.ID3(max_depth=1.5),
        lambda: dtref.ID3(max_depth=-1),
        lambda: dtref.CART("gain_ratio"),
        lambda: dtref.CART(alpha=-0.1),
        lambda: dtref.CART(missing="impute"),
        lambda: dtref.C45(confidence=0),
        lambda: dtref.C45(confidence=1),
        lambda: dtref.C45(prune="false"),
        lambda: dtref.fit(data("tennis"), dtref.ID3),
    ],
)
def test_a_bad_option_is_refused(make):
    with pytest.raises(dtref.OptionError):
        make()


def test_there_must_be_something_to_learn_from():
    with refuses("every row has a missing cell"):
        dtref.fit(line([None], "a"), dtref.ID3(missing="drop"))
    with refuses("no row has both a class"):
        dtref.fit(line([1, 2], ["a", None], weights=[0, 1]), dtref.ID3())
    with refuses("expected a Table"):
        dtref.fit([[1, "a"]])


def test_a_tree_that_would_exhaust_memory_is_refused(monkeypatch):
    table = line([*"uvw", None, None], "abcab")
    monkeypatch.setattr(limits, "ROW_COPIES", 6)
    monkeypatch.setattr(limits, "NODES", 4)
    assert dtref.fit(table, dtref.ID3()).leaves == 3
    for name, limit, words in (
        ("NODE_WEIGHTS", 11, "limit of 3 nodes"),
        ("NODES", 3, "limit of 3 nodes"),
        ("ROW_COPIES", 5, "over 5 part rows"),
    ):
        with monkeypatch.context() as patch, refuses(words):
            patch.setattr(limits, name, limit)
            dtref.fit(table, dtref.ID3())


def test_learners_go_to_json_and_back():
    for learner in (dtref.ID3("gini"), dtref.C45(binary=True), dtref.CART(alpha=0.5)):
        assert catalogue.learner_from_json(catalogue.learner_to_json(learner)) == learner
    with refuses("'alpha' does not apply to id3, whose options are criterion, thresholds"):
        catalogue.learner_from_json({"algorithm": "id3", "alpha": 1})
    with refuses("algorithm must be one of"):
        catalogue.learner_from_json({})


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


def test_j48s_text_cannot_hold_a_subset_of_several_values():
    with refuses("no form for a subset", dtref.ModelError):
        export(dtref.fit(line("pqrs", "aabb"), dtref.CART()), "weka")
