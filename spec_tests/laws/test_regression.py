"""Regression trees (rules R1 to R10)."""

from fractions import Fraction
from math import fsum, inf
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref import CART, estimate, fit, measures
from dtref.base import parts
from dtref.oracle import check

from ..support import close, refuses
from ..support.regression import (
    FOURTEEN,
    number_rows,
    number_tables,
    numbers,
    regression,
    regressors,
    splits,
)

both_ways = pytest.mark.usefixtures("plain_and_quick")
fewer = settings(max_examples=settings().max_examples // 2)


def test_r1_the_target_is_a_finite_number_and_rows_without_one_are_left_out():
    """The third row has no target, and the fourth no weight."""
    assert str(fit(numbers([1, 1, 2, 3], [1, 3, None, 9], weights=[1, 1, 1, 0]))) == "2 (2)"
    for cell in ("7", True, inf):
        with refuses(f"row 2, column 'class': {cell!r} is not a finite number"):
            numbers([1, 2], [1, cell])
    with refuses("no row has both a number"):
        fit(numbers([1], [None]))
    with refuses("overflow"):
        fit(numbers([1, 2], [-1e200, 1e200]))


@fewer
@given(number_tables(missing=False), regressors)
def test_r2_a_leaf_is_the_mean_of_its_rows_and_holds_their_squared_error(table, learner):
    """The sums are done again, in fractions."""
    tree, reached = fit(table, learner), {}
    for row, weight in zip(table.rows(), table.weights):
        if weight:
            pair = Fraction(weight), Fraction(row["class"])
            reached.setdefault(dtref.trace(tree, row).paths[0].node, []).append(pair)
    assert len(reached) == tree.leaves
    for position, rows in reached.items():
        total = sum(w for w, _ in rows)
        mean = sum(w * y for w, y in rows) / total
        error = sum(w * (y - mean) ** 2 for w, y in rows)
        assert tree.nodes[position].tally == close([total, mean, error])


@fewer
@given(number_rows(), regressors, st.sampled_from([(1, 1e9), (1e-12, 0), (-3, 7), (1e100, 0)]))
def test_r3_shifting_or_scaling_the_target_changes_no_test(rows, learner, change):
    """Scores are shares of the node's variance, worked from deviations."""
    moved = [[*row[:-1], row[-1] * change[0] + change[1]] for row in rows]
    rows, moved = (regression(each) for each in (rows, moved))
    is_by_order = change[0] < 0 and any(len(each.values) > 10 for each in rows.attributes)
    assert is_by_order or splits(fit(moved, learner)) == splits(fit(rows, learner))


@both_ways
@pytest.mark.parametrize(
    "targets",
    [[0, 0, 1e-9, 1e-9], [0, 0, 1e-200, 1e-200], [1e9, 1e9, 1e9 + 1, 1e9 + 1]],
    ids=["an absolute epsilon", "squares that underflow", "cancellation"],
)
def test_r3_no_scale_or_offset_hides_a_cut(targets):
    """These are the pitfalls of a variance that is worked from a sum of squares."""
    tree = fit(numbers([1, 2, 3, 4], targets))
    assert [node.threshold for node in tree.nodes] == [2.5, None, None]
    assert [node.label for node in tree.nodes[1:]] == targets[1:3]
    variance = ((targets[2] - targets[0]) / 2) ** 2
    assert measures.variance(targets) == tree.nodes[0].squared_error / 4 == variance


@both_ways
@fewer
@given(number_tables(), regressors, st.sampled_from([0, 0, 0.05]), st.sampled_from([0, 0, 0.1]))
def test_r4_each_test_has_the_greatest_fall_in_exact_fractions(table, learner, alpha, min_gain):
    """The checker tries every test by the definition, and shares no code with the learner."""
    learner = CART(**{**vars(learner), "alpha": alpha, "min_gain": min_gain})
    verdict = check(table, fit(table, learner))
    assert not verdict.failures, str(verdict)


@fewer
@given(number_tables(), regressors)
def test_r4_the_squared_error_never_rises_at_a_split(table, learner):
    """Each child's own mean fits its rows at least as well as the parent's did."""
    nodes = fit(table, learner).nodes
    for node in [each for each in nodes if each.children]:
        below = fsum(nodes[child].squared_error for child in node.children)
        assert below <= node.squared_error * (1 + 1e-12)


@fewer
@given(number_rows(), regressors, st.data())
def test_a_weight_of_two_is_two_rows(rows, learner, data):
    """Only sums of weights enter a score."""
    weights = data.draw(st.lists(st.sampled_from([1, 2]), min_size=len(rows), max_size=len(rows)))
    weighted = fit(regression(rows, weights), learner)
    repeated = fit(regression([r for r, w in zip(rows, weights) for _ in range(w)]), learner)
    assert splits(weighted) == splits(repeated)
    assert [node.tally for node in weighted.nodes] == [close(n.tally) for n in repeated.nodes]


@given(number_tables(most=40), regressors, st.randoms())
def test_neither_the_accelerators_nor_the_order_of_the_rows_changes_a_tree(table, learner, random):
    """Ties are decided with a tolerance that is far above the rounding of any order of sums."""
    with patch.object(parts, "PLAIN_ROWS", 0):
        quick = fit(table.take(random.sample(range(len(table)), len(table))), learner)
    assert quick == fit(table, learner)


@both_ways
def test_r5_a_threshold_is_a_midpoint():
    """The jump lies between 2 and 7."""
    assert str(fit(numbers([1, 2, 7], [5, 5, 8]))) == "x <= 4.5: 5 (2)\nx > 4.5: 8 (1)"


@both_ways
def test_r6_over_ten_values_are_cut_in_the_order_of_their_means():
    """The odd values are high and the even ones low, and the subset holds the first."""
    tree = fit(numbers(FOURTEEN, [value % 2 * 100 + value for value in range(14)]))
    assert tree.nodes[0].subset == tuple(FOURTEEN[::2])


@both_ways
@pytest.mark.parametrize(("lead", "threshold"), [(0, 1.5), (1e-10, 1.5), (1e-8, 2.5)])
@pytest.mark.parametrize("unit", [1, 1e-12, 1e12])
def test_r7_falls_within_a_billionth_of_the_squared_error_are_tied(lead, threshold, unit):
    """Of -1, 0, 1 + lead, the upper cut leads by half of `lead`, as a share of the error."""
    tree = fit(numbers([1, 2, 3], [-unit, 0, (1 + lead) * unit]))
    assert tree.nodes[0].threshold == threshold


@both_ways
@pytest.mark.parametrize("target", [1000.1, 0.1])
def test_r8_equal_targets_make_a_leaf_but_a_fall_of_zero_does_not(target):
    """Three of either add up to what a third of is not that number. XOR needs an idle test."""
    assert [node.tally for node in fit(numbers([1, 2, 3], [target] * 3)).nodes] == [(3, target, 0)]
    assert fit(regression([[a, b, a ^ b] for a in (0, 1) for b in (0, 1)])).leaves == 4


@both_ways
def test_r9_a_missing_cell_blends_the_means_and_an_unseen_value_takes_the_nodes():
    """u has three quarters of the weight, and so takes w, which was declared but never met."""
    rows = [["u", 1, 10], ["u", 1, 10], ["u", 2, 16], ["v", 2, 100]]
    table = dtref.Table.from_rows(rows, "axy", values={"a": "uvw"}, task="regression")
    answers = [estimate(fit(table), {"a": a, "x": 2}) for a in ("u", None, "z", "w")]
    assert answers == [16, 0.75 * 16 + 0.25 * 100, 34, 16]


@fewer
@given(number_tables(), regressors)
def test_r10_each_alpha_on_the_path_gives_its_stage(table, learner):
    """A stage's cost is the squared error of its leaves, over the weight."""
    for stage in dtref.pruning_path(fit(table, learner))[:6]:
        tree = fit(table, CART(**{**vars(learner), "alpha": stage.alpha}))
        error = fsum(node.squared_error for node in tree.nodes if not node.children)
        assert (tree.leaves, error / tree.nodes[0].weights[0]) == (stage.leaves, close(stage.cost))
