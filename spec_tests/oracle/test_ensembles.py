"""`check` on an ensemble whose model file has one mistake."""

from dataclasses import replace

import pytest

import dtref
from dtref import CART, AdaBoost, Boosting, Forest, fit
from dtref.model.ensemble import Member
from dtref.oracle import check, conform

from ..support import data, line, refuses
from ..support.regression import numbers
from ..support.strategies import to_table

TENNIS, RENTS = data("tennis"), dtref.sample("rents")


def found(table, document):
    return [(finding.kind, finding.member) for finding in check(table, document).failures][:1]


def leaf_of(member):
    return next(node for node in member["nodes"] if "children" not in node)


@pytest.mark.parametrize(
    ("table", "learner", "edit", "expected"),
    [
        (TENNIS, Forest(3), lambda m: m["learner"].update(seed=1), ("wrong-weights", 1)),
        (TENNIS, Forest(3), lambda m: m["members"].reverse(), ("not-drawn", 1)),
        (TENNIS, Forest(3), lambda m: m["members"].pop(), ("wrong-figure", None)),
        (TENNIS, Forest(3), lambda m: m["members"][1].update(vote=2), ("wrong-figure", None)),
        (TENNIS, Forest(3), lambda m: m["out_of_bag"].update(score=1), ("wrong-figure", None)),
        (RENTS, Forest(3), lambda m: m["out_of_bag"].update(score=1), ("wrong-figure", None)),
        (TENNIS, AdaBoost(3), lambda m: m.update(stopped="it did"), ("wrong-rounds", 3)),
        (TENNIS, Boosting(3), lambda m: m["classes"].reverse(), ("wrong-figure", None)),
        (TENNIS, Forest(3, 4), lambda m: m["learner"].update(features=1), ("not-drawn", 1)),
        (TENNIS, Forest(3, 1), lambda m: m["learner"].update(features=4), ("not-best", 1)),
        (TENNIS, AdaBoost(3), lambda m: m["members"][1].update(error=0.4), ("wrong-figure", 2)),
        (TENNIS, AdaBoost(3), lambda m: m["learner"].update(rate=0.5), ("wrong-figure", 1)),
        (TENNIS, AdaBoost(3), lambda m: m.update(divisor=1), ("wrong-figure", None)),
        (TENNIS, Boosting(3), lambda m: m.update(start=[0, 0]), ("wrong-figure", None)),
        (TENNIS, Boosting(3), lambda m: m["members"][2].update(vote=1), ("wrong-figure", 3)),
        (TENNIS, Boosting(3), lambda m: m["members"][0].update(output=0), ("wrong-figure", 1)),
        (
            TENNIS,
            Boosting(3),
            lambda m: leaf_of(m["members"][1]).update(value=1),
            ("wrong-value", 2),
        ),
        (RENTS, Boosting(3), lambda m: m["learner"].update(max_depth=4), ("should-split", 1)),
        (
            RENTS,
            Boosting(3),
            lambda m: m["members"].__setitem__(2, m["members"][1]),
            ("wrong-weights", 3),
        ),
        (RENTS, Boosting(3), lambda m: m["learner"].update(rounds=4), ("wrong-figure", None)),
    ],
)
def test_the_first_wrong_tree_or_figure_is_named(table, learner, edit, expected):
    document = fit(table, learner).to_json()
    assert check(table, document)
    edit(document)
    assert found(table, document) == [expected]


def test_the_order_of_columns_values_and_classes_is_the_models():
    order = {"Decision": ["Yes", "No"], "Outlook": ["Sunny", "Rain", "Overcast"]}
    columns = ["Wind", "Humidity", "Outlook", "Temperature", "Decision"]
    other = dtref.Table.from_rows(TENNIS.rows(), columns, values=order)
    for learner in (Forest(5), AdaBoost(3), Boosting(3)):
        assert check(TENNIS, fit(other, learner))
    with refuses("are not those of this table"):
        check(TENNIS, {**fit(TENNIS, Boosting(1)).to_json(), "classes": ["Yes", "Maybe"]})


def test_adaboost_must_stop_when_its_rule_says():
    model = fit(line([1, 2, 3, 4], "aabb"), AdaBoost())
    twice = replace(model, members=model.members * 2, divisor=1.0)
    assert found(line([1, 2, 3, 4], "aabb"), twice) == [("wrong-rounds", 1)]


def test_what_cannot_be_decided_is_unchecked():
    table = line("uuu", "aab")
    assert check(table, fit(table, AdaBoost())).unchecked[0].kind == "stopped"
    wide = line([f"v{n % 12}" for n in range(60)], "abcab" * 12)
    assert check(wide, fit(wide, Forest(1))).unchecked[0].kind == "too-many-values"
    table = numbers([1, 2], [1e9, 1e9 + 1e-3])
    model = fit(table, Boosting(1))
    stump = fit(numbers([1, 2], [y - model.start[0] for y in table.labels]), CART(max_depth=0))
    verdict = check(table, replace(model, members=(Member(stump, 0.1),)))
    assert (verdict.status, "in tree 1, at the root" in str(verdict)) == ("unchecked", True)


def test_other_learners_and_dialects_do_not_apply():
    model = fit(TENNIS, Forest(1))
    with refuses("by its own kind of learner"):
        check(TENNIS, model, CART())
    with refuses("single trees only"):
        check(TENNIS, model, dialect="no-reuse")
    with refuses("an algorithm that can be checked"):
        conform(print, Forest())


def holed(task, columns=3):
    """Three classes or numbers, with weights and missing cells."""
    rows = [
        [*(None if (r + c) % 5 == 0 else r * (c + 2) % 7 for c in range(columns)), r * r % 5]
        for r in range(10)
    ]
    return to_table(rows, [1, 2, 0.5, 1, 3] * 2, task=task)


THREE = holed("classification")


@pytest.mark.parametrize(
    ("table", "learner", "options"),
    [
        (THREE, Boosting(2, 0.5, 2), {}),
        (THREE, AdaBoost(3, max_depth=2), {}),
        (THREE, Forest(4), {"class_weight": {0: 3}}),
        (holed("regression", 12), Forest(2, max_depth=1), {}),
        (holed("regression"), Boosting(2, 0.5, 2), {}),
        (line(range(4), "aabb", values={"class": "acb"}), Boosting(2), {}),
        (line(range(4), "aabb"), AdaBoost(2), {}),
        (line("uuuu", "aabb"), AdaBoost(2), {}),
        (line(range(4), "abab"), AdaBoost(9, max_depth=2), {}),
        (line(range(4), "abaa"), AdaBoost(3, rate=1000), {}),
        (line(range(4), "aabb", weights=[1e14] * 4), Boosting(2, rate=180), {}),
        (line(range(4), "aabb"), Boosting(2, rate=1000), {}),
        (numbers(range(6), [0, 0, 0, 1e9, 1e9, 3e9]), Forest(3), {}),
    ],
)
def test_a_right_model_passes_whole_and_any_figure_in_it_that_is_off_is_named(
    table, learner, options
):
    model = fit(table, learner, **options)
    verdict, document = check(table, model), model.to_json()
    assert (verdict.status, verdict.nodes) == (
        "passed",
        sum(len(m.tree.nodes) for m in model.members),
    )
    last, bag = document["members"][-1], document.get("out_of_bag", {})
    figures = [
        (document, "divisor", "divisor"),
        (last, "error", "error"),
        (last, "output", "output"),
        *[(last, "vote", "vote")] * (not isinstance(learner, AdaBoost)),
        *[(leaf_of(last), "value", "the leaf says")] * isinstance(learner, Boosting),
        (bag, "score", "out-of-bag score"),
        (bag, "rows", "rows out of bag"),
        (bag, "left_out", "left out"),
    ]
    for record, key, words in [each for each in figures if each[0].get(each[1]) is not None]:
        right = record[key]
        record[key] = right + max(abs(right), 1) * 1e-7
        assert [words in each.reason for each in check(table, document).failures] == [True], key
        record[key] = right


@pytest.mark.parametrize("unit", [1, 1e-9, 1e9])
def test_a_figure_may_be_off_by_the_rounding_of_the_tables_largest_number(unit):
    table = numbers(range(6), [unit * (1e6 + y) for y in (-1, 1, -1, 1, -1, 1)])
    forest, boosted = (fit(table, each).to_json() for each in (Forest(3), Boosting(1)))
    score, step = forest["out_of_bag"]["score"], leaf_of(boosted["members"][0])["value"]
    for error, is_right in ((0.9e-7, True), (1.1e-7, False)):
        forest["out_of_bag"]["score"] = score + error * unit * score**0.5
        leaf_of(boosted["members"][0])["value"] = step + error * unit
        assert [not found(table, each) for each in (forest, boosted)] == [is_right] * 2


def test_adaboost_keeps_no_later_tree_that_is_no_better_than_chance():
    table = line("uuu", "aab")
    model = fit(table, AdaBoost(2))
    second = Member(fit(replace(table, weights=(0.75, 0.75, 1.5)), CART()), 1.0, 0.5)
    kept = replace(model, members=(*model.members, second), divisor=model.divisor + 0.5)
    assert [each.reason for each in check(table, kept).failures] == [
        "boosting should have stopped here"
    ]
    (silent,) = check(table, replace(model, stopped="")).failures
    assert "stopped early is untrue" in silent.reason
    assert (check(table, model).nodes, "does not keep" in str(check(table, model))) == (1, True)


def test_residuals_that_differ_by_over_a_millionth_of_their_size_are_judged():
    def status(spread):
        table = numbers([1, 2, 3], [1e9, 1e9, 1e9 + spread])
        model = fit(table, Boosting(1))
        leaf = fit(
            numbers([1, 2, 3], [y - model.start[0] for y in table.labels]), CART(max_depth=0)
        )
        return check(table, replace(model, members=(Member(leaf, 0.1),))).status

    assert [status(900), status(1100)] == ["unchecked", "failed"]
    early = fit(THREE, Boosting(1, max_depth=0)).to_json()
    early["learner"]["max_depth"] = 1
    assert found(THREE, early) == [("should-split", 1)]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda m: m["start"].append(0), "its number of starts is 2, but should be 1"),
        (lambda m: m.update(start=[m["start"][0] + 1e-5]), "its start is"),
        (lambda m: m["root"].update(weights=[15]), "its root's weight is 15, but should be 16"),
        (lambda m: m["members"].pop(), "its number of trees is 1, but should be 2"),
    ],
)
def test_a_wrong_figure_of_the_whole_is_found_before_any_node_is_examined(edit, words):
    edit(document := fit(RENTS, Boosting(2)).to_json())
    verdict = check(RENTS, document)
    assert (verdict.nodes, [words in each.reason for each in verdict.failures]) == (0, [True])


def test_a_start_may_be_off_by_the_rounding_of_the_largest_number():
    table = numbers([1, 2], [-1e9, 1e9])
    document = fit(table, Boosting(1)).to_json()
    assert [check(table, {**document, "start": [x]}).nodes for x in (0.9e-4, 1.1e-4)] == [3, 0]


def test_a_fault_counts_the_nodes_up_to_it_and_is_opened_only_by_number():
    document = fit(TENNIS, AdaBoost(3)).to_json()
    leaf_of(document["members"][1]).update({"class": "stranger"})
    assert (check(TENNIS, document).nodes, check(TENNIS, document).unchecked) == (6, ())
    document["members"][0]["nodes"][0].update(attribute="Wind", subset=["Weak"])
    assert {each.node for each in check(TENNIS, document).failures} == {"root", None}


def test_a_model_that_does_not_fit_the_table_is_refused_where_it_does_not():
    document = fit(TENNIS, AdaBoost(2)).to_json()
    with refuses("member 2: "):
        check(TENNIS, {**document, "members": [document["members"][0], {"nodes": []}]})
    document["attributes"][0]["values"].pop()
    with refuses("its 'Outlook' has another type, or lacks a value"):
        check(TENNIS, document)


def test_a_row_without_weight_is_in_no_bag():
    table = line(range(6), "aabbab", weights=[1, 0, 1, 1, 1, 1])
    assert check(table, fit(table, Forest(2)))
