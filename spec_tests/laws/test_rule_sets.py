"""What a set of rules does with the rows that no single rule settles."""

import pytest

import dtref
from dtref import CHAID, ID3, fit, measures, to_rules
from dtref.learners.cart.scores import variance_gain

from ..support import data, line, refuses
from ..support.regression import numbers


def test_a_row_that_meets_none_of_the_top_rules_is_left_to_the_tree():
    """So keeping fewer rules changes no answer."""
    rules, rows = to_rules(fit(data("weather"), ID3()), top=1), data("weather").rows()
    assert [rules.classify(row) for row in rows] == [row["Play"] for row in rows]
    with refuses("estimate"):
        to_rules(fit(numbers([1, 2], [1, 2]))).classify({"x": 1})


def test_the_top_rules_are_ordered_by_fractions_of_a_row_too():
    """Only rounding makes a tie."""
    tree = fit(line("uv", "ab", weights=[1.1, 1.2]), ID3())
    assert [rule.label for rule in to_rules(tree, top=2)] == ["b", "a"]


@pytest.mark.parametrize("cells", [[1, 2, None], ["u", "v", None]])
def test_chaids_rule_holds_for_a_missing_cell_on_the_branch_that_took_them(cells):
    """Missing is one of its categories."""
    rules = to_rules(fit(line(cells, "abb", weights=[20] * 3), CHAID()))
    assert [rule.matches({"x": None}) for rule in rules] == [False, True]


def test_a_rule_for_equal_numbers_has_no_deviation_and_no_confidence():
    """A confidence is a share of a class."""
    rule = to_rules(fit(numbers([1, 1, 2], [5, 5, 9])))[0]
    assert (rule.deviation, rule.confidence, rule.bounded) == (0, 0, False)


def test_a_bound_of_100_percent_is_no_bound():
    """Nothing could be more. Other bounds are rounded down."""
    rule = dtref.rules.Rule((), "y", "a", 1.009, 1, exact=False, bounded=True)
    assert str(rule).endswith("(support at least 1, confidence 100%)")


def test_by_default_no_weight_is_unknown():
    """Two rows at -1 and 1 lose all their variance."""
    assert variance_gain([[1, -1], [1, 1]]) == 1
    with refuses("weights: "):
        measures.variance([1, 2], [1, -1])
