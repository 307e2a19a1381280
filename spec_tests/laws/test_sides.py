"""Where CART sends missing cells and absent values, and its limit on leaves (G17 to G21)."""

import json
import pickle
import re
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref import CART, classify, fit, to_rules, trace
from dtref.learners.cart import absent
from dtref.oracle import check
from dtref.show import explain

from ..support import close, line, refuses
from ..support.regression import number_tables, regression, regressors
from ..support.strategies import (
    NOMINAL,
    NUMERIC,
    carts,
    probes,
    sided_carts,
    tables,
    to_table,
)

pytestmark = pytest.mark.usefixtures("plain_and_quick")
fewer = settings(max_examples=settings().max_examples // 2)
SIDE = CART(missing="side")


@st.composite
def sided_fits(draw):
    """Return a table of classes or numbers, and its tree. Some nominal attributes are ordinal."""
    table = draw(tables() | number_tables())
    learner = draw(sided_carts if table.classes else regressors)
    ordinal = [each.name for each in table.attributes if each.values and draw(st.booleans())]
    return table, fit(table, replace(learner, missing="side", ordinal=ordinal))


@given(sided_fits())
def test_g17_each_test_is_the_best_with_the_missing_cells_on_either_side(case):
    """The checker tries both sides for itself, and known against missing."""
    verdict = check(*case)
    assert not verdict.failures, str(verdict)


@pytest.mark.parametrize(
    ("cells", "labels", "text"),
    [
        ([1, 2, 3, None], "abba", "x <= 1.5 or missing: a (2)\nx > 1.5: b (2)"),
        ([1, 2, 3, None], "abbb", "x <= 1.5: a (1)\nx > 1.5 or missing: b (3)"),
        ([1, 2, None, None], "aabb", "x is known: a (2)\nx is missing: b (2)"),
        ([1, 1, None], "aab", "x is known: a (2)\nx is missing: b (1)"),
        ([*"uvw", None], "abba", "x = u or missing: a (2)\nx != u: b (2)"),
        ([*"uv", None], "aab", "x is known: a (2)\nx is missing: b (1)"),
    ],
)
def test_g17_being_missing_can_tell_the_class(cells, labels, text):
    """Each of these is the one test that parts the classes."""
    assert str(fit(line(cells, labels), SIDE)) == text


def test_g17_a_tie_goes_to_the_second_side():
    """The two missing rows are one of each class, so either side gains the same."""
    tree = fit(line([1, 2, None, None], "abab"), replace(SIDE, max_depth=1))
    assert tree.root.to_json()["missing"] == 1


@pytest.mark.parametrize(("weights", "label"), [([2, 1], "a"), ([1, 1], "b"), ([1, 2], "b")])
@pytest.mark.parametrize("cells", [[1, 2], "uv"])
def test_g18_where_no_row_lacked_the_cell_it_takes_the_heavier_child(cells, weights, label):
    """Of equals, it takes the second."""
    assert classify(fit(line(cells, "ab", weights=weights), SIDE), {"x": None}) == label


@fewer
@given(sided_fits(), st.data())
def test_g18_a_row_reaches_one_leaf_and_an_unseen_value_goes_as_a_missing_one(case, data):
    """So exactly one rule holds for any row at all, and it is that leaf's."""
    table, tree = case
    rules = to_rules(tree)
    for row in data.draw(probes(table)):
        [path] = trace(tree, row).paths
        blanked = {name: None if cell == "unseen" else cell for name, cell in row.items()}
        assert trace(tree, blanked).paths[0].node == path.node
        assert not tree.nodes[path.node].children
        assert [rule.label for rule in rules if rule.matches(row)] == [path.label]
        assert (classify if table.classes else dtref.estimate)(tree, row) == path.label


def test_g18_the_reason_says_what_became_of_the_cell():
    """A row whose cell is known is not told of missing ones."""
    tree = fit(line([*"uvw", None], "abba"), SIDE)
    assert [str(trace(tree, {"x": cell})) for cell in ("u", None, "z")] == [
        "x = u",
        "x is missing",
        "x = z (unseen in training: taken as missing)",
    ]


@fewer
@given(tables(pools=[*NUMERIC[:2], *NOMINAL[:2]]), sided_carts)
def test_g18_simplified_rules_hold_for_missing_cells_too_and_have_no_needless_condition(
    table, learner
):
    """Missing is one more value to widen into."""
    tree = fit(table, learner)
    rules = to_rules(tree, simplify=True)
    names = [attribute.name for attribute in table.attributes]
    space = product(*([*(each.values or range(5)), None] for each in table.attributes))
    rows = [(row, classify(tree, row)) for row in (dict(zip(names, cells)) for cells in space)]
    for row, label in rows:
        assert {rule.label for rule in rules if rule.matches(row)} == {label}
    for rule in rules:
        assert "inf" not in str(rule)
        for dropped in rule.conditions:
            others = [condition for condition in rule.conditions if condition is not dropped]
            assert any(c != rule.label and all(o.holds(row) for o in others) for row, c in rows)


@fewer
@given(sided_fits())
def test_g18_a_tree_with_sides_is_stored_whole(case):
    """So are its rules."""
    _, tree = case
    assert dtref.loads(dtref.dumps(tree)) == pickle.loads(pickle.dumps(tree)) == tree
    assert pickle.loads(pickle.dumps(to_rules(tree))) == to_rules(tree)


@pytest.mark.parametrize("side", ['"missing":2', '"missing":0', '"missing":null', '"side":1'])
def test_g18_a_model_file_must_give_each_test_a_side_that_it_has(side):
    """Known against missing has no first side for them."""
    text = dtref.dumps(fit(line([1, None], "ab"), SIDE))
    with refuses("'missing'"):
        dtref.loads(text.replace('"missing":1', side))


@fewer
@given(sided_fits())
def test_g17_the_working_shows_the_tests_of_the_tree_with_all_their_rows(case):
    """A node that is named by its conditions has the same rows."""
    table, tree = case
    working = explain(table, tree.learner, depth=1)
    assert "inf" not in re.findall(r"\w+", working.render("html"))
    root, *below = json.loads(working.render("json"))["nodes"]
    for offer in [each for each in root["attributes"] if each["attribute"] == root["winner"]]:
        for branch, child, node in zip(offer["branches"], tree.root.children, below):
            assert branch["answer"] == tree.answer(child)
            assert branch["weights"] == close(list(tree.nodes[child].weights))
            given = explain(table, tree.learner, node=tree.condition(child)).render("json")
            assert json.loads(given)["nodes"][0]["weights"] == close(node["weights"])


def rows_at(table, tree):
    """Map each node to the complete training rows that reach it."""
    found = {}
    for row, weight in zip(table.rows(), table.weights):
        position = trace(tree, row).paths[0].node if weight else None
        while position is not None:
            found.setdefault(position, []).append(row)
            position = tree.parents[position][0] if position else None
    return found


@pytest.mark.parametrize("most_listed", [absent.MOST_LISTED, 0])
@fewer
@given(tables(missing=False, pools=NOMINAL), carts | sided_carts)
def test_g19_a_value_that_no_row_at_a_node_has_goes_with_the_heavier_child(
    most_listed, table, learner
):
    """Of equals, it goes with the second. That holds however the subset is written."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(absent, "MOST_LISTED", most_listed)
        tree = fit(table, learner)
    for position, rows in rows_at(table, tree).items():
        if test := tree.nodes[position].test:
            first, second = (sum(tree.nodes[n].weights) for n in tree.nodes[position].children)
            for value in set(test.attribute.values) - {row[test.attribute.name] for row in rows}:
                assert test.branch(value) == (first < second + 1e-9)
            if tree.unseen_is_missing:
                assert test.missing == (first < second + 1e-9)
    assert not check(table, tree).failures


def test_g19_a_subset_does_not_list_a_great_many_absent_values():
    """The children change places instead."""
    values = {"x": ["u", "v", *map(str, range(101))]}
    tree = fit(line("uuuv", "aaab", values=values), CART())
    assert (str(tree), classify(tree, {"x": "7"})) == ("x = v: b (1)\nx != v: a (3)", "a")


@fewer
@given(tables(pools=[list("pqrst")]), carts | sided_carts)
def test_g20_a_printed_branch_names_nothing_that_its_path_has_ruled_out(table, learner):
    """That goes for "or missing" too."""
    tree = fit(table, learner)
    possible = {0: {each.name: {*each.values, "missing"} for each in table.attributes}}
    for (_, test, branch, child), text in zip(tree.branches(), str(tree).split("\n")):
        before, name = possible[tree.parents[child][0]], test.attribute.name
        assert set(re.findall(r"\b(?:[p-t]|missing)\b", text)) <= before[name]
        taken = {*test.values(branch), *["missing"] * (getattr(test, "missing", None) == branch)}
        possible[child] = {**before, name: before[name] & taken}


@fewer
@given(tables() | number_tables(), st.integers(1, 6), st.sampled_from(["fractional", "side"]))
def test_g21_a_limit_on_the_leaves_keeps_the_tests_that_gain_most(table, leaves, missing):
    """The checker grows the best leaf first for itself."""
    whole, tree = (fit(table, CART(missing=missing, max_leaves=n)) for n in (None, leaves))
    assert tree.leaves == min(leaves, whole.leaves)
    assert not check(table, tree).failures


def test_g21_of_equal_gains_the_older_leaf_is_split_and_the_working_says_why_the_other_is_not():
    """The two halves are alike."""
    table = to_table([[half, x, half + "xy"[x]] for half in "uv" for x in (0, 0, 0, 1)])
    learner = CART(max_leaves=3)
    assert [node.attribute for node in fit(table, learner).nodes] == ["x0", "x1", None, None, None]
    assert "used up max_leaves" in explain(table, learner, node="2").render()
    with refuses("max_leaves"):
        CART(max_leaves=0)


def test_g17_the_working_says_where_the_listed_cuts_have_the_missing_rows():
    """Known against missing is no threshold, and is not listed as one."""
    above, below = (
        explain(line([1, 2, 3, None], each), SIDE).render() for each in ("aaab", "abba")
    )
    assert ('under "above"' in above, 'under "at most"' in below) == (True, True)
    assert re.search(r"known +\[3, 0\] +\[0, 1\] +0.3750? +best", above)


@pytest.mark.parametrize(
    ("labels", "text"),
    [
        ("abbba", "x = s or missing: a (2)\nx != s: b (3)"),
        ("aaabb", "x != xl: a (3)\nx = xl or missing: b (2)"),
        ("aaaab", "x is known: a (4)\nx is missing: b (1)"),
        ("abaab", "x in {s, m} or missing: b (3/1)\nx in {l, xl}: a (2)"),
    ],
)
def test_g17_an_ordinal_attribute_is_cut_in_its_order_and_missing_cells_take_either_side(
    labels, text
):
    """In the last case a subset could part the classes, but no cut can."""
    sizes = ["s", "m", "l", "xl"]
    table = line([*sizes, None], labels, values={"x": sizes})
    assert str(fit(table, replace(SIDE, ordinal=["x"], max_depth=1))) == text


@pytest.mark.parametrize(("values", "first"), [(100, "x != v"), (101, "x = v")])
def test_g19_the_children_change_places_from_101_absent_values_and_the_working_follows(
    values, first
):
    """Each branch keeps its own rows."""
    table = line("uuuv", "aaab", values={"x": ["u", "v", *map(str, range(values))]})
    working = explain(table, CART())
    [offer] = json.loads(working.render("json"))["nodes"][0]["attributes"]
    weights = [list(node.weights) for node in working.tree.nodes[1:]]
    assert (offer["test"], offer["score"], offer["unknown"]) == (first, close(0.375), 0)
    assert [branch["weights"] for branch in offer["branches"]] == weights


@pytest.mark.parametrize("unit", [1, 1e-9, 1e9])
@pytest.mark.parametrize("weight", [1, 1e9])
def test_g21_a_leafs_gain_is_its_score_times_its_share_in_any_unit(unit, weight):
    """The first half has the higher score, 4 against 2.25, but only a fifth of the rows."""
    cells = [["u", 0, 0], ["u", 1, 4], *[["v", 0, 100], ["v", 1, 103]] * 4]
    table = regression([[*row[:2], row[2] * unit] for row in cells], [weight] * 10)
    tree = fit(table, CART(max_leaves=3))
    assert [node.attribute for node in tree.nodes] == ["x0", None, "x1", None, None]


def test_g21_each_fold_has_the_limit_too_and_its_missing_cells_take_their_side():
    """Two leaves are enough: only the rows without the cell are b."""
    table = line([1, 2, None] * 4, "aab" * 4)
    tree = fit(table, replace(SIDE, alpha="cv", folds=4, max_leaves=2))
    assert [stage.error for stage in tree.validation.stages] == close([0, 1 / 3])
