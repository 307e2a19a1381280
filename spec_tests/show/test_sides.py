"""The working and the worksheet under `missing="side"`."""

import json
from random import Random

import pytest

from dtref import CART, Boosting
from dtref.show import explain

from ..support import line
from ..support.regression import regression
from ..support.strategies import to_table

SIDE = CART(missing="side")
# In each, the best test on x0 is known against missing, and rounding scores it higher with the
# missing cells below all values than with them above.
ONE_VALUE = [[None, 2, 2], [2, 2, 7], [None, 3, 7], [None, None, 2], [2, 1, 2]]
TWO_VALUES = [[2, 3, 4], [2, 1, 7], [3, 3, 6], [None, 2, 0], [None, 0, 7]]


def assert_the_marked_cuts_are_the_tests(nodes):
    scanned = [offer for node in nodes for offer in node["attributes"] if "scan" in offer]
    for offer in scanned:
        (marked,) = [cut["threshold"] for cut in offer["scan"]["listed"] if cut["chosen"]]
        test = "is known" if marked == "known" else f"<= {marked}"
        assert offer["test"].removesuffix(" or missing") == f"{offer['attribute']} {test}"


def nodes_of(explanation):
    return json.loads(explanation.render("json"))["nodes"]


@pytest.mark.parametrize("rows", [ONE_VALUE, TWO_VALUES])
@pytest.mark.parametrize(("learner", "member"), [(SIDE, None), (Boosting(2), 1)])
def test_known_against_missing_is_worked_with_the_missing_above(rows, learner, member):
    nodes = nodes_of(explain(regression(rows), learner, member=member))
    first = nodes[0]["attributes"][0]
    assert (first["test"], first["scan"]["missing_are_above"]) == ("x0 is known", True)
    assert_the_marked_cuts_are_the_tests(nodes)


@pytest.mark.usefixtures("plain_and_quick")
@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize("weights", [[1], [0.1, 1 / 3, 1, 2.5]])
def test_the_working_chooses_the_tests_of_the_tree(task, weights):
    """It asks the same learner about the same rows, so it gets the same answer at every node."""
    for seed in range(150):
        choose = Random(seed).choice
        columns = [[1, 2, None], [1, 2, 3, None], ["u", "v", "w", None], [1.5, 2, 7]]
        rows = [[1, 1, "u", 2], *(list(map(choose, columns)) for _ in range(2 + seed % 9))]
        table = to_table(rows, [choose(weights) for _ in rows], task=task)
        explanation = explain(table, SIDE, depth=99)
        tree, nodes = explanation.tree, nodes_of(explanation)
        worked = [
            offer["test"]
            for node in nodes
            for offer in node["attributes"]
            if offer["attribute"] == node["winner"]
        ]
        assert worked == [tree.condition(node.children[0]) for node in tree.nodes if node.test]
        assert_the_marked_cuts_are_the_tests(nodes)


@pytest.mark.parametrize(
    ("missing", "fall"),
    [
        ("fractional", "___/___ × (_____ - _____)"),
        ("side", "_____ - _____"),
        ("drop", "_____ - _____"),
    ],
)
def test_a_worksheet_has_the_known_share_only_where_rows_are_shared_out(missing, fall):
    sheet = explain(line([1, 2, None], "abb"), CART(missing=missing), worksheet=True)
    assert f"gini gain = {fall} = _____" in str(sheet)


@pytest.mark.parametrize(("missing", "cuts"), [("fractional", 1), ("side", 2)])
def test_a_worksheet_has_room_for_the_cut_between_known_and_missing(missing, cuts):
    sheet = explain(line([1, 2, None], "abb"), CART(missing=missing), worksheet=True)
    assert ["threshold", *["_____"] * cuts] in map(str.split, str(sheet).splitlines())


@pytest.mark.parametrize(
    ("missing", "subsets"), [("fractional", ["u"]), ("side", ["u", "u, v", "u, (missing)"])]
)
def test_a_worksheet_lists_the_subsets_that_its_solution_does(missing, subsets):
    sheet = explain(line(["u", "v", None], "abb"), CART(missing=missing), worksheet=True)
    names = [text.split("_")[0].strip() for text in str(sheet).splitlines()]
    assert [name for name in names if name.split(",")[0] == "u"] == subsets
