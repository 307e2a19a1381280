"""Checking a tree against J48."""

import json
from dataclasses import replace

import pytest
from hypothesis import given

import dtref
from dtref import C45, fit
from dtref.api import catalogue
from dtref.export import export
from dtref.oracle import check
from dtref.oracle.problem import Problem

from ..support import GOLDEN, close, data, line, nested, outline, plain
from ..support.strategies import (
    DATES,
    NOMINAL,
    NUMERIC,
    c45s,
    tables,
    to_table,
)
from ..support.submitted import every_node, kinds, leaf, node

WEATHER = data("weather")


@given(tables(pools=[*NUMERIC[:3], *NOMINAL, DATES[:2]]), c45s)
def test_j48s_text_passes_with_or_without_the_rest_of_wekas_report(table, learner):
    text = export(fit(table, learner), "weka")
    assert check(
        table, f"=== Classifier model ===\n\n{text}\nTime taken\n".replace("\n", "\r\n"), learner
    )
    assert check(table, text.split("-\n", 1)[1], learner)


J48 = export(fit(data("tennis")), "weka")


@pytest.mark.parametrize(
    ("table", "tree", "learner", "kind", "words"),
    [
        (data("tennis"), J48.replace("75", "77.5"), C45(), "wrong-threshold", "rule C6"),
        (data("tennis"), J48.replace("75", "75.000001"), C45(), "wrong-threshold", "rule C6"),
        (data("tennis"), J48.replace("75", "85"), C45(), "not-best", "rule C4"),
        (data("tennis"), J48.replace("(4.0)", "(4.0/0.01)"), C45(), "wrong-weights", "[4, 0]"),
        (data("tennis"), J48.replace("Yes (4", "No (4"), C45(), "wrong-label", "says Yes, not No"),
        (
            data("tennis"),
            J48.replace("Outlook = Overcast: Yes (4.0)\n", ""),
            C45(),
            "missing-branch",
            "each declared value",
        ),
        (
            data("tennis"),
            node("Temperature", "Yes", "No", threshold=83),
            C45(),
            "not-best",
            "MDL charge takes all its gain (rule C4",
        ),
        (
            data("tennis"),
            node("Wind", "No", "Yes", values=["Strong", "Weak"]),
            C45(),
            "not-best",
            "below the mean (rule C5",
        ),
        (
            WEATHER,
            node("Humidity", "No", "Yes", values=["High", "Normal"]),
            C45(),
            "not-best",
            "ratio is higher (rule C5",
        ),
        (WEATHER, leaf("Yes"), C45(), "should-split", "it keeps Outlook"),
        (WEATHER, leaf("Yes"), C45(prune=False), "should-split", "rule C5"),
        (
            WEATHER,
            node("Outlook", "No", "Yes", equals="Sunny"),
            C45(binary=True, max_depth=1, prune=False, collapse=False),
            "not-best",
            "the one value",
        ),
        (
            line("uv", "ab"),
            node("x", "a", "b", values=[*"uv"]),
            C45(),
            "should-be-leaf",
            "twice the minimum for a branch (rule C5",
        ),
        (
            line("uuuvvv", "aaaaab"),
            node("x", "a", "a", values=[*"uv"]),
            C45(),
            "should-be-leaf",
            "rule C8",
        ),
        (
            line("uuuuuvvvvv", "aaaabaabbb"),
            node("x", "a", "b", values=[*"uv"]),
            C45(confidence=0.01),
            "should-be-leaf",
            "it prunes x",
        ),
        (
            to_table([[*"uua"], [*"vvb"]] * 4),
            node("x1", "a", "b", values=[*"uv"]),
            C45(),
            "not-best",
            "a tie goes to the first",
        ),
    ],
)
def test_a_difference_from_j48_names_the_rule_that_decides(table, tree, learner, kind, words):
    finding, *others = check(table, tree, learner).failures
    assert [each.path[:-1] for each in others] == [finding.path] * len(others)
    assert finding.kind == kind
    assert words in finding.reason


@pytest.mark.long
@given(tables(most=40), c45s, c45s)
def test_a_c45_tree_passes_exactly_when_it_is_j48s(table, one, other):
    other = replace(other, binary=one.binary)
    same = nested(fit(table, one)) == nested(fit(table, other))
    assert bool(check(table, fit(table, one), other)) == same


RECORDS = [json.loads(text) for text in (GOLDEN / "j48" / "random.jsonl").read_text().splitlines()]


@pytest.mark.long
@pytest.mark.parametrize("start", range(0, 150, 30))
def test_cutting_any_subtree_off_j48s_tree_is_found_there_with_the_reason_it_stayed(start):
    for record in RECORDS[start : start + 30]:
        table, tree = Problem.from_request(record["request"], None).table(), record["reply"]["tree"]
        learner, nodes = (
            catalogue.learner_from_json({**record["request"]["learner"], "j48": True}),
            list(every_node(tree)),
        )
        if len(table) > 30:
            continue
        assert check(table, tree, learner).nodes == len(nodes)
        position, victim = [pair for pair in enumerate(nodes) if "children" in pair[1]][-1]
        original = dict(victim)
        victim.clear()
        victim.update(leaf("c0"))
        verdict, left = check(table, tree, learner), len(list(every_node(tree)))
        victim.clear()
        victim.update(original)
        (finding,) = verdict.failures
        assert (finding.kind, verdict.nodes, bool(finding.path)) == (
            "should-split",
            left,
            position > 0,
        )
        assert list(finding.counts.values()) == pytest.approx(original["weights"], abs=1e-8)
        assert finding.reason.startswith(f"J48 has {original['attribute']}")
        assert ("rule C9" if learner.prune else "rule C5") in finding.reason
        assert (
            "it raises" in finding.reason
            or finding.best["test"].split()[0] == original["attribute"]
        )


def test_a_difference_from_j48_gives_both_gain_ratios():
    weather = data("weather")
    tree = nested(fit(weather, C45()))
    tree["children"][2] = node("Windy", "No", "No", values=["False", "True"])
    (finding,) = check(weather, tree, replace(C45(), prune=False)).failures
    assert finding.path == ("Outlook = Sunny",)
    assert finding.reason.startswith("J48 has Humidity here, not Windy,")
    assert (finding.taken["test"], finding.best["test"]) == ("Windy", "Humidity")
    for test, branches in ((finding.taken, [[2, 1], [1, 1]]), (finding.best, [[3, 0], [0, 2]])):
        assert (test["branches"], test["score"]) == (
            branches,
            close(float(plain.gain_ratio(branches))),
        )


def test_a_threshold_at_the_lower_end_of_j48s_gap_is_a_matter_of_snapping():
    tree = nested(fit(data("tennis")))
    tree["children"][2]["threshold"] = 70
    (finding,) = check(data("tennis"), tree, dtref.C45()).failures
    assert finding.reason.startswith("J48 has Humidity <= 75 here, not Humidity <= 70,")
    assert (finding.kind, finding.taken, finding.best["test"]) == (
        "wrong-threshold",
        None,
        "Humidity <= 75",
    )


@pytest.mark.parametrize(
    ("old", "new", "ending"),
    [
        ("Yes (4.0)", "No (4.0)", "says Yes, not No (rule C7, partitioning)"),
        ("(4.0)", "(5.0)", "[4, 0] (rule C7, partitioning)"),
        ("75", "85", "the first with the best gain (rule C4, candidate tests)"),
        (
            "Outlook = Overcast: Yes (4.0)\n",
            "",
            "for Overcast; J48 has one for each declared value (rule C4, candidate tests)",
        ),
    ],
)
def test_a_fault_ends_with_what_is_right_and_its_rule(old, new, ending):
    assert check(data("tennis"), J48.replace(old, new), C45()).failures[0].reason.endswith(ending)


def test_a_branch_without_rows_is_needed_and_has_its_parents_class():

    table = to_table([[x, y] for x, y in zip("uuuuvvvvvvvv", "aaaabbbbbbbb")], values={"x0": "uvw"})
    trees = [node("x0", "a", "b", empty, values=[*"uvw"]) for empty in "ab"]
    assert [kinds(table, tree, C45()) for tree in trees] == [["wrong-label"], []]
    (finding,) = check(table, node("x0", "a", "b", values=[*"uv"]), C45()).failures
    assert finding.reason.endswith("even if empty (rule C4, candidate tests)")


def test_below_a_raised_branch_the_tree_is_j48s_and_not_one_grown_anew():
    raised = 0
    for record in RECORDS:
        problem = Problem.from_request(record["request"], None)
        if len(problem.rows) <= 30 and getattr(problem.learner, "raising", False):
            table, tree = problem.table(), record["reply"]["tree"]
            if outline(tree) != outline(
                nested(fit(table, replace(problem.learner, raising=False)))
            ):
                raised += 1
                assert check(table, tree, problem.learner)
    assert raised


def test_rules_for_j48_are_put_in_its_order():
    rules = "\n".join(map(str, dtref.to_rules(fit(data("tennis")))))
    assert check(data("tennis"), rules, C45())
