"""Checking CART's pruning."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtref
from dtref import CART, fit
from dtref.oracle import check
from dtref.oracle.judge import prices

from ..support import data, line, nested
from ..support.strategies import carts, raw_tables, tables, to_table
from ..support.submitted import kinds, leaf

pytestmark = pytest.mark.untraced

TENNIS = data("tennis")
alphas = st.sampled_from([1e-6, 0.003, 0.02, 0.05, 0.125])


@given(tables(), carts, alphas)
def test_a_pruned_tree_passes(table, learner, alpha):
    assert check(table, fit(table, replace(learner, alpha=alpha)))


@given(raw_tables(), carts, alphas)
def test_so_does_one_that_broke_its_ties_the_other_way(rows, learner, alpha):
    table = to_table(rows)
    names = [attribute.name for attribute in table.attributes][::-1]
    mirrored = dtref.Table.from_rows(table.rows(), [*names, "class"])
    assert check(table, fit(mirrored, replace(learner, alpha=alpha)))


def test_each_stage_of_the_path_passes_at_its_own_alphas_alone():
    """The links of the tennis tree are 0.089 and 0.102."""
    alphas = [0.01, 0.088, 0.09, 0.102, 0.103, 1]
    trees = [nested(fit(TENNIS, CART(alpha=alpha))) for alpha in (0, 0.095, 0.2)]
    found = [[kinds(TENNIS, tree, CART(alpha=alpha))[:1] for alpha in alphas] for tree in trees]
    right, too_large, too_small = [[]] * 2, [["should-be-leaf"]] * 2, [["should-split"]] * 2
    assert found == [
        right + too_large + too_large,
        too_small + right + too_large,
        too_small + too_small + right,
    ]


def test_a_test_that_gains_nothing_may_still_pay():
    """XOR costs 0.5 as a leaf, and nothing with three more leaves."""
    xor = to_table([[0, 0, "a"], [0, 1, "b"], [1, 0, "b"], [1, 1, "a"]])
    (finding,) = check(xor, leaf("a"), CART(alpha=0.15)).failures
    assert "it costs 0.65, and its subtree 0.6" in finding.reason
    assert check(xor, leaf("a"), CART(alpha=0.17))


@pytest.mark.long
def test_with_too_many_ties_the_verdict_is_unchecked(monkeypatch):
    table = line(range(40), "ab" * 20)
    assert kinds(table, leaf("a"), CART(alpha=0.001)) == ["should-split"]
    monkeypatch.setattr(prices, "_SPARE_NODES", -300)
    verdict = check(table, leaf("a"), CART(alpha=0.001))
    assert (verdict.status, verdict.unchecked[0].kind) == ("unchecked", "pruned")
