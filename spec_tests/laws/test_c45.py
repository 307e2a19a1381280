"""J48's cut-offs, where a table can be made to lie on one (rules C3 to C10)."""

import json
from dataclasses import replace
from datetime import date, datetime
from math import fsum, log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtref
from dtref import fit
from dtref.api.fitting import fit_observed
from dtref.learners.c45.pessimistic import Pruning, estimated_errors
from dtref.learners.observer import Observer
from dtref.oracle import check
from dtref.show import explain
from dtref.store.model import model_from_json

from ..support import close, line, refuses, shape
from ..support.strategies import (
    NUMERIC,
    c45s,
    raw_tables,
    tables,
    to_table,
)

pytestmark = pytest.mark.usefixtures("plain_and_quick")


def bits(counts):
    """Return weight * entropy as J48 adds it up, with no term for a count under a millionth."""
    terms = [count * log2(count) if count >= 1e-6 else 0 for count in (fsum(counts), *counts)]
    return terms[0] - fsum(terms[1:])


@given(st.lists(st.sampled_from([1e-7, 8e-7, 0.5, 2]), min_size=5, max_size=5))
def test_c3_a_count_under_a_millionth_adds_no_term(weights):
    """Such a term is worth up to 2e-5 bits, which is more than J48's margin for a tie."""
    table = line([*"uuvv", None, "u", "v"], "ababaab", weights=[*weights, 2, 2])
    offer = root_offer(table, dtref.C45())
    branches = [[weights[0] + 2, weights[1]], [weights[2], weights[3] + 2]]
    saved = bits([*map(fsum, zip(*branches))]) - fsum(map(bits, branches))
    assert offer["charged_gain"] == close(saved / fsum(table.weights))
    assert offer["score"] == close(saved / bits([*map(fsum, branches), weights[4]]))


def root_offer(table, learner):
    return json.loads(explain(table, learner).render("json"))["nodes"][0]["attributes"][0]


@pytest.mark.parametrize(("scale", "counts"), [(0.5, False), (0.9, True), (1.5, True)])
def test_c3_a_gain_is_nothing_if_it_saves_under_a_millionth_of_a_bit_in_all(scale, counts):
    """The gain here is 1.4e-6 bits for each unit of weight."""
    weights = [scale * share for share in (0.25035, 0.24965, 0.24965, 0.25035)]
    offer = root_offer(line([1, 1, 2, 2], "abab", weights=weights), dtref.C45(min_leaf=0.1))
    assert (bool(offer["test"]), offer.get("score", 0) > 1e-6) == (counts, counts)


@pytest.mark.parametrize(("declared", "has_gain"), [("uv", True), ("wuv", False)])
def test_c4_under_binary_only_the_first_declared_value_keeps_a_negligible_score(declared, has_gain):
    """Any other value must beat a record of 0 by more than a millionth."""
    table = line("uuvv", "abab", weights=[1001, 1000, 1000, 1001], values={"x": declared})
    offer = root_offer(table, dtref.C45(binary=True))
    assert (offer["test"], offer["subsets_tried"]) == ("x = u", 2)
    assert (offer["score"] > 0, offer["charged_gain"] > 0) == (has_gain, has_gain)


@pytest.mark.parametrize(
    ("low", "high", "midpoint"),
    [
        (date(2024, 1, 1), date(2024, 1, 4), datetime(2024, 1, 2, 12)),
        (
            datetime(2400, 1, 1, 0, 0, 0, 1),
            datetime(2400, 1, 1, 0, 0, 0, 5),
            datetime(2400, 1, 1, 0, 0, 0, 3),
        ),
        (1e16 + 2, 1e16 + 4, 1e16 + 2),
    ],
)
def test_c6_a_threshold_is_the_midpoint_unless_that_rounds_up(low, high, midpoint):
    """A threshold equal to the higher value would no longer part the two."""
    table = line([low, low, high, high], "aabb")
    assert [
        dtref.fit(table, dtref.C45(snap=snap)).nodes[0].threshold for snap in (False, True)
    ] == [midpoint, low]


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ([1], 0.75),
        ([6, 0], 1.237796844),
        ([15, 1], 2.475714632),
        ([9, 5], 6.761119807),
        ([2, 0.5], 1.503867829),
        ([0.8, 0.4], 0.973214211),
        ([0, 0], 0),
        ([0.45, 0.45, 0.45, 0.1], 1.45),
    ],
)
def test_c9_estimated_errors_are_j48s(weights, expected):
    """They are the upper confidence limit of the error rate, times the weight."""
    assert estimated_errors(weights, 0.25) == pytest.approx(expected, abs=1e-9)


def test_c9_a_confidence_above_one_half_adds_nothing():
    """The upper limit would then lie below the observed rate."""
    assert estimated_errors([9, 5], 0.51) == 5
    assert estimated_errors([9, 5], 0.5) == close(5.5)


class Steps(Observer):
    def __init__(self):
        self.changes = 0

    def pruned(self, step):
        self.changes += isinstance(step, Pruning) and step.decision != "keep"


@given(tables(most=40), c45s)
def test_c9_pruning_never_enlarges_a_tree_and_each_step_costs_at_most_a_tenth(table, learner):
    """A simpler form is taken only if its estimated errors are within 0.1 of the subtree's."""

    def estimate(tree):
        return fsum(
            estimated_errors(n.weights, learner.confidence) for n in tree.nodes if not n.children
        )

    grown, steps = fit(table, replace(learner, prune=False)), Steps()
    pruned = fit_observed(table, replace(learner, prune=True), steps)
    assert len(pruned.nodes) <= len(grown.nodes)
    assert estimate(pruned) <= estimate(grown) + (0.1 + 1e-6) * steps.changes + 1e-9


def test_c10_a_leaf_is_labelled_by_its_weights_and_predicts_by_its_probabilities():
    """The same millionth is a wide margin on shares, and a narrow one on weights."""
    tree = dtref.fit(line("uu", "ab", weights=[5, 5.000002]))
    assert (tree.nodes[0].label, dtref.classify(tree, {})) == ("b", "a")


def test_c10_a_tree_without_weight_gives_even_shares():
    """J48 keeps rows of weight 0. Its own probabilities are then 0, and do not add up to 1."""
    table = line("uv", "ab", weights=[0, 0])
    tree = dtref.fit(table, dtref.C45(j48=True))
    assert dtref.probabilities(tree, {}) == {"a": 0.5, "b": 0.5}
    assert dtref.probabilities(dtref.fit(table, dtref.C45(laplace=True, j48=True)), {}) == {
        "a": 0.5,
        "b": 0.5,
    }
    assert model_from_json(tree.to_json()) == tree
    with refuses("no row has both a class"):
        dtref.fit(table)


def leaves_by_default_and_in_j48(table):
    return [fit(table, dtref.C45(j48=j48)).leaves for j48 in (False, True)]


def test_c13_heavy_rows_can_be_cut():
    """J48 wants 50 rows for a cut with a weight of 25 on each side."""
    table = line([1, 2, 3], "aab", weights=[400, 500, 600])
    assert leaves_by_default_and_in_j48(table) == [2, 1]


@pytest.mark.parametrize(("usual", "rare", "leaves"), [(0, 1, [2, 1]), ("no", "yes", [2, 2])])
def test_c13_a_rare_flag_is_found_whether_it_is_words_or_numbers(usual, rare, leaves):
    """J48 wants 25 of the 1,000 rows on each side of a cut, but only 2 on a nominal branch."""
    table = line([usual] * 992 + [rare] * 8, "a" * 992 + "b" * 8)
    assert leaves_by_default_and_in_j48(table) == leaves
    assert check(table, dtref.fit(table))
    assert bool(check(table, dtref.fit(table), dtref.C45(j48=True))) == (leaves == [2, 2])


def test_c13_a_row_without_a_class_does_not_unmake_a_flag():
    """It is not learnt from, so its value gives no other cut."""
    table = line([0] * 992 + [1] * 8 + [8], [*"a" * 992, *"b" * 8, None])
    assert leaves_by_default_and_in_j48(table) == [2, 1]
    assert check(table, dtref.fit(table))


def test_c13_a_column_of_three_numbers_is_no_flag():
    """It has a choice of cuts, so one near its end may look good by luck."""
    table = line([0, 1] * 496 + [2] * 8, "a" * 992 + "b" * 8)
    assert leaves_by_default_and_in_j48(table) == [1, 1]
    assert check(table, dtref.fit(table))


def test_c13_a_column_with_many_values_is_not_barred_by_one_that_offers_nothing():
    """J48 then has no gain to average."""
    table = to_table([[colour, 1, colour.upper()] for colour in "rgby" * 3])
    assert leaves_by_default_and_in_j48(table) == [4, 1]


@pytest.mark.parametrize(("low", "high"), [(2e-6, 3e-6), (1e-5, 2e-5), (1000, 1000.000001)])
def test_c13_close_values_can_be_parted(low, high):
    """J48 takes them for one value."""
    assert leaves_by_default_and_in_j48(line([low, high] * 9, "ab" * 9)) == [2, 1]


@given(raw_tables(pools=NUMERIC[:3], most=40), c45s, st.sampled_from([2**-30, 2**-200, 2**40]))
def test_c13_the_unit_of_a_column_changes_no_test(rows, learner, unit):
    """A power of two scales every value and midpoint exactly."""
    scaled = [[*(cell and cell * unit for cell in row[:-1]), row[-1]] for row in rows]
    first, second = (fit(to_table(each), replace(learner, j48=False)) for each in (rows, scaled))
    assert [(n.attribute, n.threshold and n.threshold * unit, n.weights) for n in first.nodes] == [
        (n.attribute, n.threshold, n.weights) for n in second.nodes
    ]


def test_c13_a_step_that_j48_overlooks_is_charged_for_unless_the_column_has_five_decimals():
    """Of the two cuts, J48 sees only the one between 0.00002 and 1."""
    for middle, charged in ((0.00002, 1), (0.000015, 2)):
        table = line([0.00001] * 4 + [middle] * 4 + [1] * 4, "a" * 4 + "b" * 8)
        offer = root_offer(table, dtref.C45())
        assert (offer["test"], offer["charge"]) == ("x <= 1e-05", close(log2(charged) / 12))
        assert check(table, fit(table))


@given(tables(pools=[[0, 1e-6, 2e-6, 1], [1.00001, 1.00002, 1.00003, 1.00004], "uvwxyz"]), c45s)
def test_c13_the_checker_takes_either_reading_unless_it_is_told_to_take_j48s(table, learner):
    """It grows the tree under each."""
    ours, j48s = (replace(learner, j48=j48) for j48 in (False, True))
    mended, literal = fit(table, ours), fit(table, j48s)
    assert [bool(check(table, tree, ours)) for tree in (mended, literal)] == [True, True]
    if shape(mended) != shape(literal):
        assert not check(table, mended, j48s)


@given(st.lists(st.sampled_from("ab"), min_size=8, max_size=20), st.sampled_from([5, 6, 14]))
def test_c13_nor_does_it_matter_that_even_steps_are_as_small_as_j48s_gap(labels, decimals):
    """Each of those steps is charged for, though J48 overlooks about half."""
    whole = range(1, len(labels) + 1)
    tiny = [float(f"{step}e-{decimals}") for step in whole]
    first, second = (fit(line(cells, labels)) for cells in (whole, tiny))
    assert [node.weights for node in first.nodes] == [node.weights for node in second.nodes]


@pytest.mark.parametrize(("weight", "is_many"), [(3, True), (4, False)])
def test_c13_many_values_are_many_for_the_weight_of_the_table(weight, is_many):
    """Four values are 0.3 for each row of a table of 13, and two are not."""
    rows = [[value, value in "pq", "ab"[value in "pq"]] for value in "pqrs"]
    assert root_offer(to_table(rows, [weight] * 4), dtref.C45())["many_valued"] == is_many


@pytest.mark.parametrize(("last", "charged"), [(1.00018, 2), (1.00022, 1)])
def test_c13_overlooked_steps_are_free_only_if_the_values_are_ten_steps_apart(last, charged):
    """That is on average: three values must span 0.0002. J48 overlooks the first step here."""
    table = line([1.00001] * 4 + [1.00002] * 4 + [last] * 4, "a" * 4 + "b" * 8)
    assert root_offer(table, dtref.C45())["charge"] == close(log2(charged) / 12)
