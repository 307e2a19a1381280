"""`check` carries on below a fault, and says where each one is worked out."""

import json
import shlex
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import dtref
from dtref import C45, CART, ID3, fit
from dtref.oracle import check
from dtref.show import explain

from ..support import GOLDEN, TENNIS, close, data, line, nested, refuses
from ..support.strategies import awkward_tables, learners, tables
from ..support.submitted import every_node, kinds, node

WRONG_ROOT = """\
Humidity = High
    Outlook = Sunny: No
    Outlook = Overcast: Yes
    Outlook = Rainy
        Windy = True: No
        Windy = False: Yes
Humidity = Normal: Yes
"""


def found(*arguments):
    return [(each.kind, each.node) for each in check(*arguments).failures]


def left_out(*arguments):
    return [each.node for each in check(*arguments).missing_nodes]


def test_the_nodes_below_a_wrong_test_are_judged_on_their_own_rows():
    assert found(data("weather"), WRONG_ROOT, ID3()) == [
        ("not-best", "root"),
        ("should-split", "Humidity = Normal"),
    ]
    assert found(data("weather"), WRONG_ROOT.replace("Sunny: No", "Sunny: Yes"), ID3())[1] == (
        "wrong-label",
        "Humidity = High AND Outlook = Sunny",
    )


def test_below_a_wrong_test_j48_is_run_again():
    """Under High it grows Outlook, and finds too few rows for Windy; under Normal it prunes."""
    assert found(data("weather"), WRONG_ROOT, C45()) == [
        ("not-best", "root"),
        ("should-be-leaf", "Humidity = High AND Outlook = Rainy"),
    ]


def test_a_node_of_dtrefs_own_tree_is_named_by_its_branches():
    text = str(fit(data("weather"), ID3())).replace("High: No (3)", "High: Yes")
    for learner in (ID3(), C45()):
        assert found(data("weather"), text, learner) == [("wrong-label", "3.1")]


def test_a_wrong_leaf_hides_no_test_that_should_be_pruned():
    table, tree = line(range(4), "abba"), nested(fit(line(range(4), "abba"), CART()))
    before = kinds(table, tree, CART(alpha=0.9))
    tree["children"][0] = {"class": "b"}
    assert (before, kinds(table, tree, CART(alpha=0.9))) == (
        ["should-be-leaf"] * 2,
        ["wrong-label", *before],
    )


@pytest.mark.parametrize("learner", [ID3(), C45()])
def test_each_missing_branch_is_a_fault_and_hides_no_other(learner):
    assert kinds(data("weather"), "Outlook = Overcast: Yes", learner) == ["missing-branch"] * 2
    assert left_out(data("weather"), "Outlook = Overcast: Yes", learner) == [
        f"Outlook = {way}"
        for way in (
            "Sunny AND Humidity = High",
            "Sunny AND Humidity = Normal",
            "Rainy AND Windy = False",
            "Rainy AND Windy = True",
        )
    ]
    faults = kinds(data("weather"), "Temperature = Hot: No", learner)
    assert (faults.count("missing-branch"), faults.count("not-best")) == (2, 1)


@pytest.mark.parametrize("learner", [ID3(), C45(min_leaf=1)])
def test_a_missing_branch_keeps_its_share_of_the_missing_rows(learner):
    table = line(["u", "u", "v", "v", None], "aabba")
    assert kinds(table, "x = u: a (2.5)", learner) == ["missing-branch"]


def test_where_dtrefs_own_test_is_in_doubt_a_node_is_named_by_its_conditions():
    """The best cut under w, at 2, leaves exactly one row beside fractions."""
    rows = [
        *zip([*"wwww", None, *"vvvvvvv"], [1, 1, 2, 3, 1, 1, 2, 3, 3, 1, 1, 1], "nnyn" + "y" * 8)
    ]
    text = "A = v: y\nA = w\n  x <= 1: n\n  x > 1: n"
    assert found(dtref.Table.from_rows(rows, "AxT"), text, ID3())[-1][1] == "A = w AND x > 1"


def test_every_test_past_the_maximum_depth_is_a_fault():
    tree = node("x", "a", node("x", "b", "a", threshold=2), threshold=1)
    for learner in (ID3(max_depth=0), C45(max_depth=0, min_leaf=1, prune=False, mdl=False)):
        assert kinds(line([1, 2, 3], "aba"), tree, learner) == ["should-be-leaf"] * 2


@pytest.mark.long
@given(tables(), learners, learners, st.data())
def test_one_more_wrong_leaf_is_never_fewer_faults(table, grower, learner, data):
    tree = nested(fit(table, grower))
    before = {each.path for each in check(table, tree, learner).failures}
    victim = data.draw(st.sampled_from([each for each in every_node(tree) if "class" in each]))
    victim["class"] = "stranger"
    after = {each.path for each in check(table, tree, learner).failures}
    assert before <= after
    assert after or not any(victim["weights"]) or learner.missing == "drop"


@pytest.mark.parametrize("learner", [ID3(), C45()])
def test_each_node_below_an_early_leaf_is_a_fault(learner):
    verdict = check(data("weather"), "No", learner)
    assert str(verdict).startswith("failed: 1 fault and 7 nodes missing below, 8 in all\n")
    overcast, rainy, sunny, *_ = verdict.missing_nodes
    assert (overcast.node, overcast.reason) == ("1", "a leaf is missing here")
    assert (rainy.kind, rainy.path, rainy.node) == ("missing-node", ("Outlook = Rainy",), "2")
    assert (sunny.counts, "Humidity" in sunny.reason) == ({"No": 3, "Yes": 2}, True)


def test_the_values_that_a_two_way_test_leaves_out_share_a_branch():
    assert left_out(line("uuuuvvww", "aaaabbcc"), "x = u: a", CART()) == [
        "x != u AND x = v",
        "x != u AND x != v",
    ]
    assert left_out(line("uuuuvvww", "aaaabbcc"), "x = u: a", ID3()) == []


def test_nothing_is_missing_below_a_test_that_should_be_a_leaf():
    assert left_out(data("weather"), "Outlook = Overcast: Yes", ID3(min_gain=0.5)) == []


def test_missing_nodes_are_counted_up_to_the_limit_and_by_weight():
    verdict = check(line(range(120), "ab" * 60, weights=[2] * 120), "a", CART())
    assert len(verdict.failures + verdict.missing_nodes) == 100
    assert str(verdict).splitlines()[-1] == "and 96 more, which --json lists"
    assert "weight here" in str(verdict.missing_nodes[0])


@pytest.mark.long
@given(
    tables(missing=False, weighted=False),
    st.sampled_from([ID3(), CART(), CART(alpha=0.0123), C45(j48=True), C45(prune=False, j48=True)]),
    st.data(),
)
def test_a_subtree_that_is_left_out_costs_a_fault_for_each_of_its_nodes(table, learner, data):
    tree = nested(fit(table, learner))
    assume("children" in tree)
    victim = data.draw(st.sampled_from([each for each in every_node(tree) if "children" in each]))
    nodes = sum(any(each["weights"]) for each in every_node(victim))
    victim.clear()
    victim["class"] = table.classes[0]
    verdict = check(table, tree, learner)  # the tests above may no longer pay, and come later
    assert (verdict.failures[0].kind, len(verdict.missing_nodes)) == ("should-split", nodes - 1)


@pytest.mark.long
@settings(max_examples=150)
@given(tables() | awkward_tables(), learners, learners, st.booleans())
def test_each_fault_points_to_the_working_of_its_own_rows(table, grower, learner, is_own):
    tree = nested(fit(table, learner if is_own else replace(grower, missing=learner.missing)))
    for each in every_node(tree):
        each.update({"class": "stranger"} if "class" in each else {})
    for fault in check(table, tree, learner).failures[:6]:
        (worked,) = json.loads(explain(table, learner, node=fault.node).render("json"))["nodes"]
        assert worked["weights"] == close(list(fault.counts.values()))


@pytest.mark.parametrize(
    ("path", "fitted", "checked"),
    [
        (TENNIS, "--algorithm id3 --criterion gain_ratio", "--algorithm id3 --no-header --skip 1"),
        (
            TENNIS,
            "--algorithm cart --ordinal Outlook=Sunny,Rain,Overcast --class-weight No=2",
            "--criterion gain --max-depth 1",
        ),
        (
            GOLDEN / "data" / "homework.csv",
            "--algorithm id3 --nominal A --ignore I --target F",
            "--max-depth 0",
        ),
        (TENNIS, "--task regression --target Humidity", "--min-leaf 3"),
    ],
)
def test_the_command_in_a_fault_runs_as_it_is_printed(cli, write, path, fitted, checked):
    _, text, _ = cli(
        "fit",
        path,
        *fitted.split(),
        *checked.split()[2:] * ("header" in checked),
        "-o",
        "model.json",
    )
    tree = write(text, "tree.txt") if "header" in checked else "model.json"
    faults = json.loads(cli("check", path, tree, *checked.split(), "--json")[1])["failures"]
    printed = cli("check", path, tree, *checked.split())[1].splitlines()
    commands = [shlex.split(each)[3:] for each in printed if each.startswith("  see  : dtref ")]
    assert len(commands) == len(faults) > 0
    for fault, command in zip(faults, commands):
        (worked,) = json.loads(cli(*command, "--format", "json")[1])["nodes"]
        assert worked["weights"] == close(list(fault["counts"].values())[: len(worked["weights"])])


def test_a_fault_in_an_ensemble_names_its_member():
    table = data("weather")
    model = fit(table, dtref.AdaBoost(rounds=2)).to_json()
    model["members"][1]["nodes"][1]["class"] = "stranger"
    assert "see  : explain --member 2 --node 1" in str(check(table, model))


def test_a_node_that_is_named_by_conditions():
    text = str(explain(data("tennis"), ID3(), node="outlook != overcast and 70 < humidity <= 90"))
    assert "The rows where Outlook != Overcast AND Humidity > 70 AND Humidity <= 90" in text
    assert "Rows: 5 (No 3, Yes 2)" in text
    with refuses("conditions joined by AND, not 'Wind = Calm'; Wind has the values Strong, Weak"):
        explain(data("tennis"), ID3(), node="Wind = Calm")
    with refuses("opened by branch numbers"):
        explain(data("tennis"), dtref.CHAID(), node="Wind = Weak")
    with refuses("no rows reach"):
        explain(dtref.sample("rents"), node="Area > 500")
