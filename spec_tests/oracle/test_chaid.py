"""The checker's CHAID, against the learner, chaidr's recorded trees, and trees that are spoilt."""

import json
from copy import deepcopy
from math import erfc, exp, log, sqrt
from random import Random

import pytest

import dtref
from dtref import CHAID, Table, fit
from dtref.api.catalogue import learner_from_json
from dtref.learners.chaid import learner as chaid_learner
from dtref.learners.chaid import merging, significance
from dtref.oracle import check
from dtref.oracle.judge.chaid import chance

from ..support import GOLDEN, data, line, refuses
from ..support.submitted import (
    dtref_itself,
    every_node,
    first_failure,
    kinds,
    leaf,
    node,
    small_tables,
)

LOOSE = CHAID(alpha_split=0.6, alpha_merge=0.3)
COLOURS = line("r" * 20 + "g" * 20 + "b" * 20, "y" * 18 + "nn" + "y" * 17 + "nnn" + "n" * 20)


def survey(seed, size=150):
    random, rows = Random(seed), []
    for _ in range(size):
        age, job, grade = random.randrange(40), random.choice("abcdef"), random.choice("12345")
        odds = 0.1 + 0.4 * (age > 15) + 0.3 * (job in "ad") + 0.15 * (grade > "3")
        cells = [None if random.random() < 0.1 else x for x in (age, job, f"g{grade}")]
        label = random.choice("yyz") if random.random() < odds else "n"
        rows.append([*cells, max(0, random.randrange(-40, 9)), label])
    weights = [random.choice([1, 1, 0.3, 2]) for _ in rows] if seed % 2 else None
    return Table.from_rows(rows, ["age", "job", "grade", "spend", "class"], weights=weights)


@pytest.mark.parametrize("statistic", [0.01, 0.9, 3.5, 7, 40, 900])
def test_the_tail_is_that_of_the_closed_forms(statistic):
    half = statistic / 2
    assert chance.log_p(statistic, 1) == pytest.approx(log(erfc(sqrt(half))), rel=1e-11)
    assert chance.log_p(statistic, 2) == pytest.approx(-half, rel=1e-11)
    six = log(1 + half + half**2 / 2) - half
    assert chance.log_p(statistic, 6) == pytest.approx(six, rel=1e-11, abs=1e-14)


def test_the_multipliers_are_kasss():
    kinds = [(False, False), (True, False), (True, True)]
    assert [chance.multiplier(6, 3, *kind) for kind in kinds] == [90, 10, 22]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "learner",
    [
        CHAID(),
        LOOSE,
        CHAID(alpha_split=1, alpha_merge=1, max_depth=2, bins=3),
        CHAID(bonferroni=False, min_leaf=12, min_split=30, ordinal=["grade"]),
        CHAID(alpha_split=0.5, missing="drop", bins=50),
    ],
    ids=range(5),
)
def test_the_learners_trees_pass(learner, seed):
    table, costs = survey(seed), [None, None, {"y": 7.3}, {"z": 0, "n": 2}][seed]
    tree = fit(table, learner, class_weight=costs)
    verdict = check(table, tree)
    assert (verdict.status, verdict.nodes) == ("passed", len(tree.nodes)), str(verdict)


RECORDED = json.loads((GOLDEN / "chaid" / "expected.json").read_text())


@pytest.mark.parametrize("case", RECORDED, ids=lambda case: case["name"])
def test_chaidrs_trees_pass_with_their_figures(case):
    table = dtref.read(GOLDEN / "chaid" / f"{case['name']}.csv", "y")
    for each in every_node(tree := deepcopy(case["tree"])):
        each["class"] = case["classes"][each["weights"].index(max(each["weights"]))]
    assert check(table, tree, learner_from_json(case["learner"]))


def test_groups_may_come_in_any_order_and_as_a_subset():
    for tree in (
        node("x", "n", "y", groups=[["b"], ["r", "g"]]),
        node("x", "y", "n", groups=[["g", "r"], ["b"]]),
        node("x", "n", "y", subset=["b"]),
    ):
        assert check(COLOURS, tree, CHAID())


def test_either_of_two_pairs_that_tie_may_merge():
    table = line([1] * 20 + [2] * 20 + [3] * 20, "y" * 14 + "n" * 16 + "y" * 16 + "n" * 14)
    learner = CHAID(alpha_split=0.5, max_depth=1)
    assert check(table, node("x", "y", "n", thresholds=[1.5]), learner)
    assert check(table, node("x", "y", "n", thresholds=[2]), learner)
    assert kinds(table, node("x", "y", "y", "n", thresholds=[1, 2]), learner) == ["wrong-groups"]


@pytest.mark.parametrize(
    ("tree", "kind"),
    [
        (leaf("y"), "should-split"),
        (node("x", "y", "y", "n", values=["r", "g", "b"]), "wrong-groups"),
        (node("x", "y", "y", groups=[["b"], ["r", "g"]]), "wrong-label"),
        (node("x", "n", "y", groups=[["b"], ["r"]]), "missing-branch"),
        (node("x", "n", "y", groups=[["b"], ["r", "g"]], multiplier=1), "wrong-figure"),
        (node("x", "n", node("x", "y", "y", subset=["r"]), subset=["b"]), "should-be-leaf"),
    ],
)
def test_a_spoilt_tree_fails(tree, kind):
    assert kinds(COLOURS, tree, CHAID()) == [kind]


def test_a_moved_threshold_or_missing_branch_fails():
    table = survey(0, 400)
    model = fit(table, CHAID()).to_json()
    root = model["nodes"][0]
    assert (root["attribute"], check(table, model).status) == ("age", "passed")
    for key, value in [
        ("thresholds", [each + 1 for each in root["thresholds"]]),
        ("missing", None),
        ("chi_square", root["chi_square"] + 0.01),
    ]:
        spoilt = deepcopy(model)
        spoilt["nodes"][0][key] = value
        if key == "missing" and root["missing"] > len(root["thresholds"]):
            spoilt["nodes"][0]["children"].pop()
        assert check(table, spoilt).failures[0].path == (), key


def test_a_finding_gives_both_groupings_and_a_hint_names_the_flag():
    verdict = check(COLOURS, node("x", "y", "y", "n", values=["r", "g", "b"]), CHAID())
    assert "best : x = b | x in {g, r}, score 42.000000, branches [20, 0] [5, 35]" in str(verdict)
    table = data("weather")
    tree = fit(table, CHAID(alpha_split=0.1, bonferroni=False))
    verdict = check(table, {"nodes": tree.to_json()["nodes"]}, CHAID(alpha_split=0.1))
    assert verdict.valid_if == ("no p is adjusted (--no-bonferroni)",)


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        (node("x", "n", "y", groups=[["b"], ["r", "b"]]), "'b'"),
        (node("x", "n", "y", groups=["b", "r"]), "groups"),
        (node("x", "n", "y", thresholds=[1]), "groups"),
        (node("x", "n", groups=[["b"], ["r"]]), "needs 2 children"),
    ],
)
def test_a_malformed_test_is_bad_input(tree, words):
    with refuses(words, dtref.ModelError):
        check(COLOURS, tree, CHAID())


def test_printed_trees_and_rules_are_not_guessed_at():
    tree = fit(table := survey(0), CHAID())
    for text in (str(tree), str(dtref.to_rules(tree))):
        assert str(check(table, text, CHAID())).startswith("unchecked: no node was examined\n")


def test_a_tree_can_be_walked_through_public_names():
    table = survey(0, 400)
    tree = fit(table, LOOSE)
    tests = {(bool(each.groups), each.thresholds is None) for each in tree.nodes if each.children}
    assert tests == {(True, True), (False, False)}
    for row in table.rows():
        at = tree.root
        while at.children:
            cell = row[at.attribute]
            if cell is None:
                branch = at.missing
            elif at.groups:
                branch = next(n for n, group in enumerate(at.groups) if cell in group)
            else:
                branch = sum(cell > threshold for threshold in at.thresholds)
            at = tree.nodes[at.children[branch]]
        assert at.label == dtref.classify(tree, row)
    figures = fit(COLOURS, CHAID()).root.significance
    assert (figures.chi_square, figures.df, figures.multiplier) == (pytest.approx(42), 1, 3)
    assert figures.adjusted_p == pytest.approx(3 * erfc(sqrt(21))) == 3 * exp(figures.log_p)


def test_the_learner_conforms():
    report = small_tables(dtref_itself, LOOSE, tables=40)
    assert (report.failed, report.passed > 80) == (0, True), str(report)


def yates(groups):
    totals = [*map(sum, zip(*groups))]
    pairs = [(n, sum(g) * t / sum(totals)) for g in groups for n, t in zip(g, totals) if t]
    return sum(max(abs(n - expected) - 0.5, 0) ** 2 / expected for n, expected in pairs)


MISTAKES = {
    "Yates's correction": (significance.measures, "chi_square", yates),
    "no multiplier": (merging, "ways_to_merge", lambda *_: 1),
    "one multiplier for all": (
        merging,
        "ways_to_merge",
        lambda c, r, *_, right=merging.ways_to_merge: right(c, r, False, False),
    ),
    "missing stays apart": (merging.Merger, "place_missing", lambda self: None),
    "light groups stay": (merging.Merger, "absorb_light_groups", lambda self, least: True),
    "one bin fewer": (
        chaid_learner,
        "bin_edges",
        lambda rows, each, bins, right=chaid_learner.bin_edges: right(rows, each, bins - 1),
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("answers_only", [False, True])
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_the_learner_is_caught(mistake, answers_only, monkeypatch):
    monkeypatch.setattr(*MISTAKES[mistake])
    learner = CHAID(alpha_split=0.3, min_leaf=3)
    assert first_failure(dtref_itself, learner, answers_only=answers_only)
