"""The checker's own J48 where its cut-offs decide, and the reasons that it gives."""

from datetime import date, datetime

import pytest

from dtref import C45, fit
from dtref.oracle import check
from dtref.oracle.dialects import Dialect
from dtref.oracle.judge.j48.growth import first_clear_best
from dtref.oracle.judge.j48.referee import J48Referee
from dtref.oracle.problem import Problem

from ..support import chain, close, data, line
from ..support.strategies import to_table
from ..support.submitted import node

BARE = {"prune": False, "collapse": False, "mdl": False}
SPLIT = node("x0", "a", "a", values=[*"uv"])


def first_reason(*arguments):
    return check(*arguments).failures[0].reason


def referee(table, learner):
    return J48Referee(Problem.of(table, learner), Dialect.of(learner))


@pytest.mark.parametrize(
    ("rows", "weights", "learner", "reason"),
    [
        (["ua", "va"], None, C45(), "all its rows have one class"),
        (["ua", "vb"], [0, 0], C45(), "no rows reach it"),
        (["ua", "vb"], None, C45(max_depth=0), "it is at the maximum depth"),
        (["ua", "vb"], [9, 1e-7], C45(), "it is pure"),
        (["ua", "ub", "ua", "vb"], None, C45(), "no attribute offers a test"),
        ([["u", 0, "a"], ["v", 0, "b"]] * 2, None, C45(), "only many-valued attributes offer a"),
        (["ua", "ub", "va", "vb"], None, C45(), "no test has a gain ratio above 0"),
    ],
)
def test_a_leaf_has_its_reason(rows, weights, learner, reason):
    j48 = referee(to_table([*map(list, rows)], weights), learner)
    assert j48.tree(j48.root, 0).why_leaf.startswith(reason)


@pytest.mark.parametrize(
    ("cells", "test", "objection"),
    [
        ("u" * 11 + "v", {"values": [*"uv"]}, "it lacks two branches of 3 or more"),
        ([1, 2, *[None] * 10], {"threshold": 1}, "it is known on fewer than 6 rows"),
        ([1] * 11 + [2], {"threshold": 1}, "no cut has a weight of 3 on each side"),
        ([1, 2] * 6, {"threshold": 1}, "no cut has any gain"),
    ],
)
def test_a_test_that_is_ruled_out_has_its_objection(cells, test, objection):
    table = to_table([*zip("u" * 6 + "v" * 6, cells, "a" * 6 + "b" * 6)])
    assert objection in first_reason(table, node("x1", "a", "b", **test), C45(min_leaf=3))


def past_the_cap(rare, rows):
    return line([int(row >= rare) for row in range(rows)], "a" * rare + "b" * (rows - rare))


@pytest.mark.parametrize(
    ("table", "learner", "leaves"),
    [
        (past_the_cap(25, 510), C45(j48=True), 2),
        (past_the_cap(24, 510), C45(j48=True), 1),
        (line([date(2020, 1, 1), date(2020, 1, 2)] * 2, "abab"), C45(snap=False), 2),
        (line([datetime(2300, 1, 1, 0, 0, 0, n) for n in (1, 8)] * 2, "abab"), C45(snap=False), 2),
        (line([2**53 + 2, 2**53 + 4] * 2, "abab"), C45(snap=False), 2),
        (chain(8), C45(min_leaf=1, max_depth=2, **BARE), 3),
        (line("uuuuuvvvvv", "aaaabaabbb"), C45(confidence=0.9), 2),
        (line("uuuuuvvvvv", "aaaabaabbb", weights=[0.5] * 10), C45(0.6), 2),
    ],
)
def test_at_a_cut_off_it_agrees_with_the_learner(table, learner, leaves):
    tree = fit(table, learner)
    assert (tree.leaves, check(table, tree).status) == (leaves, "passed")


def test_above_a_confidence_of_one_half_the_estimates_are_the_errors():
    words = first_reason(data("weather"), "Yes", C45(confidence=0.6))
    assert "5.000 as a leaf, 0.000 as it is" in words


def test_below_a_wrong_test_the_depth_still_counts():
    table = to_table([*zip("uuuuvvvv", "ppqqppqq", "aabbaabb")])
    assert [each.kind for each in check(table, SPLIT, C45(max_depth=1)).failures] == ["not-best"]


def test_missing_rows_are_shared_evenly_where_the_known_weigh_under_a_millionth():
    def shares(weight):
        j48 = referee(line(["u", "v", None], "aba", weights=[weight, 3 * weight, 8]), C45())
        test = j48.claim(0, j48.divisions(j48.root, 0)[0])
        return [part[-1][1] for part in j48.parts(test, j48.root)]

    assert [shares(2e-7), shares(3e-7)] == [close([4, 4]), close([2, 6])]


@pytest.mark.parametrize("declared", ["uvw", "wuv"])
@pytest.mark.parametrize("weights", [[1e5, 1e5, 1e5, 1e5 + 50], [5e-7, 1, 1, 5e-7], [3e-7] * 4])
def test_negligible_scores_are_the_learners(declared, weights):
    """Under `binary`, only the first declared value keeps a ratio of under a millionth."""
    table = line("uuvv", "abab", weights=weights, values={"x": declared})
    learner = C45(min_leaf=1e-7 if weights[0] < 1 else 2, binary=True, **BARE)
    j48, rows = referee(table, learner), learner.start(table)
    theirs = learner.consider(rows, rows.crosstabs(table.attributes)).appraisals
    ours = j48.tree(j48.root, 0).candidates
    assert [(each.gain, each.ratio, each.division.branches) for each in ours] == [
        (
            pytest.approx(each.gain, 1e-5, 1e-15),
            pytest.approx(each.offer.score, 1e-5, 1e-15),
            each.offer.branches,
        )
        for each in theirs
    ]
    assert all(each.test for each in ours)


def test_a_lead_of_exactly_a_millionth_takes_no_record():
    assert [first_clear_best([lead]) for lead in (1e-6, 1.1e-6)] == [None, 0]


def test_a_threshold_of_0_may_be_rounded_for_print():
    table = line([-1, 0, 0, 1, 1, 2, 2], "aaabbbb")
    assert check(table, "x <= 0.0000004: a\nx > 0.0000004: b", C45())
