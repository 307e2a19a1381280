"""Judging CART with `missing="side"`, and with `max_leaves`."""

from dataclasses import replace
from random import Random

import pytest

import dtref
from dtref import CART
from dtref.oracle import check
from dtref.oracle.claims import claim_from_json
from dtref.oracle.dialects import Dialect
from dtref.oracle.judge.answers import Answers
from dtref.oracle.judge.submission import Submission
from dtref.oracle.problem import Problem

from ..support import line, refuses
from ..support.strategies import to_table
from ..support.submitted import kinds, node

SIDE, STUMP = CART(missing="side"), CART(missing="side", max_depth=1)


def gappy_table(seed):
    """Few values, so many ties; a number, a nominal and an ordinal column; either task."""
    random = Random(seed)
    rows = [
        [random.choice([*cells, None]) for cells in ([1, 2, 3, 4], "uvwx", "pqr")]
        + [random.randrange(3)]
        for _ in range(random.randrange(4, 40))
    ]
    return dtref.Table.from_rows(
        [[1, "u", "p", 0], *rows],
        ["x", "c", "o", "y"],
        weights=[random.choice([1, 2, 0.3][: 1 + seed % 3]) for _ in range(len(rows) + 1)],
        task=("classification", "regression")[seed % 2],
    )


@pytest.mark.parametrize("seed", range(60))
def test_dtrefs_tree_passes_whether_or_not_it_states_its_sides(seed):
    table = gappy_table(seed)
    learner = replace(SIDE, ordinal=["o"], min_leaf=seed % 4, alpha=0.01 * (seed % 5 == 0))
    document = dtref.fit(table, learner).to_json()
    assert check(table, document)
    for record in document["nodes"]:
        record.pop("weights")
        if record.get("threshold", 0) is None:
            record["threshold"] = 99
        record.pop("missing", None)
    assert check(table, document)


def test_the_side_is_part_of_the_test():
    table = line([1, 2, 3, None], "abba")
    assert check(table, node("x", "a", "b", threshold=1.5, missing=0), STUMP)
    [fault] = check(table, node("x", "a", "b", threshold=1.5, missing=1), STUMP).failures
    assert (fault.kind, fault.best["test"]) == ("not-best", "x <= 1 or missing")
    assert (fault.best["score"], fault.best["branches"]) == (0.5, [[2, 0], [0, 2]])


@pytest.mark.parametrize(
    ("cells", "tree"),
    [
        ([1, 2], node("x", "a", "b", threshold=None, missing=1)),
        ([1, 2], node("x", "a", "b", threshold=2)),
        ([1, 2], node("x", "b", "a", less_than=0, missing=0)),
        (["u", "v"], node("x", "a", "b", subset=["u", "v"], missing=1)),
    ],
)
def test_known_against_missing_is_a_test_however_it_is_written(cells, tree):
    table = line([*cells, None], "aab")
    assert check(table, tree, SIDE)
    assert kinds(table, {"class": "a"}, SIDE) == ["should-split"]
    assert "(--missing side)" in str(check(table, tree, CART()))


def test_missing_rows_count_towards_min_leaf():
    table, tree = line([1, 2, 3, None], "abba"), node("x", "a", "b", threshold=1.5)
    assert check(table, tree, replace(SIDE, min_leaf=2))
    assert kinds(table, tree, replace(SIDE, min_leaf=3)) == ["should-be-leaf"]


@pytest.mark.parametrize("side", [0, 1, None])
def test_where_no_row_lacks_the_cell_any_side_will_do(side):
    assert check(line([1, 2, 3], "abb"), node("x", "a", "b", threshold=1, missing=side), SIDE)


def test_a_side_must_be_a_child():
    with refuses("'missing' must be a child's position", dtref.ModelError):
        check(line([1, 2], "ab"), node("x", "a", "b", threshold=1, missing=2), SIDE)


@pytest.mark.parametrize("subset", [["u"], ["u", "w"]])
def test_an_absent_value_may_be_on_either_side(subset):
    table = dtref.Table.from_rows([["u", "a"], ["v", "b"]], ["x", "y"], values={"x": [*"uvw"]})
    assert check(table, node("x", "a", "b", subset=subset), CART())


@pytest.mark.parametrize(
    ("query", "learner", "right"), [(None, SIDE, "a"), ("new", SIDE, "ab"), (None, CART(), "ab")]
)
def test_a_missing_cell_is_answered_by_its_side_and_an_unseen_value_freely(query, learner, right):
    problem = replace(Problem.of(line(["u", "v"], "ab"), learner), queries=((query,),))
    root = claim_from_json(node("x", "a", "b", subset=["u"], missing=0), problem)
    for label in "ab":
        verdict = Submission(problem, root, Answers([label])).verdict(Dialect.of(learner))
        assert bool(verdict) == (label in right)


@pytest.mark.parametrize("seed", range(40))
def test_dtrefs_tree_passes_under_its_own_limit_on_leaves_only(seed):
    table = gappy_table(seed)
    learner = CART(max_leaves=2 + seed % 7, missing=("side", "fractional")[seed // 2 % 2])
    tree = dtref.fit(table, learner)
    leaves = sum(not record.get("children") for record in tree.to_json()["nodes"])
    assert check(table, tree)
    assert not check(table, dtref.fit(table, replace(learner, alpha=0.02))).failures
    if leaves > 2:
        assert "too-many-leaves" in kinds(table, tree, replace(learner, max_leaves=leaves - 1))
    if dtref.fit(table, replace(learner, max_leaves=None)).nodes != tree.nodes:
        assert "should-split" in kinds(table, tree, replace(learner, max_leaves=leaves + 1))


def test_the_leaf_that_saves_most_must_be_split_first():
    """Below the root, dividing 0 from 1 saves 0.5, and dividing 100 from 110 saves 50."""
    rows = [[1, 0], [2, 1], [3, 100], [4, 110]]
    table, learner = dtref.Table.from_rows(rows, ["x", "y"], task="regression"), CART(max_leaves=3)
    low = node("x", {"value": 0}, {"value": 1}, threshold=1)
    high = node("x", {"value": 100}, {"value": 110}, threshold=3)
    assert check(table, node("x", {"value": 0.5}, high, threshold=2), learner)
    [fault] = check(table, node("x", low, {"value": 105}, threshold=2), learner).failures
    assert (fault.kind, fault.path) == ("should-split", ("x > 2",))
    assert fault.reason == "it should have been split before the node at x <= 2"


def test_a_leaf_that_both_pruning_and_the_limit_may_explain_is_in_doubt():
    table = to_table([[x, label] for x, label in enumerate("aaabbbccc")])
    tree = node("x0", "a", "b", threshold=2)
    assert [each.kind for each in check(table, tree, CART(alpha=0.01, max_leaves=3)).unchecked] == [
        "in-doubt"
    ]
