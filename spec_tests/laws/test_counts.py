"""Whole weights are counts (rules A10 and A11)."""

from dataclasses import replace
from math import fsum, sqrt
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref import CART, Forest, fit
from dtref.base import random_stream
from dtref.base.random_stream import apportioned, split_mix
from dtref.data import counts
from dtref.data.folds import random_folds
from dtref.evaluate import cross_validate
from dtref.oracle import check
from dtref.show import explain

from ..support import all_weights, close, line, refuses, shape
from ..support.ensembles import boostings, chaids_for, ensembles, forests
from ..support.regression import number_rows, regression, regressors
from ..support.strategies import c45s, greedy_learners, raw_tables, sided_carts, to_table

fewer = settings(max_examples=settings().max_examples // 2)
trees = greedy_learners | sided_carts | c45s.map(lambda learner: replace(learner, j48=False))
choosing = st.builds(CART, alpha=st.sampled_from(["cv", "1se"]), folds=st.just(2))


@st.composite
def counted_and_repeated(draw, for_numbers=False):
    """Return a table of counts, and the same with each row repeated in its place."""
    rows = draw(number_rows(most=8) if for_numbers else raw_tables(most=10))
    times = [4, *(draw(st.sampled_from([1, 2, 3, 30])) for _ in rows[1:])]
    repeated = [row for row, count in zip(rows, times) for _ in range(count)]
    make = regression if for_numbers else to_table
    return make(rows, times), make(repeated)


@given(counted_and_repeated(), st.data())
def test_a10_counts_give_the_tree_of_the_rows_repeated(pair, data):
    """No rule asks how many rows there are, but only what they weigh."""
    learner = data.draw(trees | choosing | chaids_for(pair[0]))
    counted, repeated = (fit(table, learner) for table in pair)
    assert (shape(counted), all_weights(counted)) == (shape(repeated), close(all_weights(repeated)))


@fewer
@given(counted_and_repeated(for_numbers=True), regressors | choosing)
def test_a10_so_they_do_for_a_number(pair, learner):
    """The means may differ in the last digit."""
    counted, repeated = (fit(table, learner) for table in pair)
    assert [node.test for node in counted.nodes] == [node.test for node in repeated.nodes]
    assert [node.label for node in counted.nodes] == close([n.label for n in repeated.nodes])


@fewer
@given(
    st.tuples(counted_and_repeated(), ensembles, st.sampled_from([None, "balanced"]))
    | st.tuples(counted_and_repeated(for_numbers=True), forests | boostings, st.none())
)
def test_a10_and_the_same_ensemble_with_the_same_score_out_of_bag(case):
    """The checker, which repeats the rows to pick its bags, agrees."""
    pair, learner, costs = case
    counted, repeated = (fit(table, learner, class_weight=costs) for table in pair)
    assert counted == repeated
    assert not check(pair[0], counted).failures


@fewer
@given(counted_and_repeated(), trees | choosing | forests, st.integers(0, 3))
def test_a10_and_the_same_cross_validation(pair, learner, seed):
    """The copies of a row are dealt into the folds one by one."""
    learner = replace(learner, missing=learner.missing.replace("drop", "fractional"))
    counted, repeated = (cross_validate(table, learner, folds=3, seed=seed) for table in pair)
    assert (counted.confusion, counted.fold_scores) == (repeated.confusion, repeated.fold_scores)


@fewer
@given(raw_tables(), trees | ensembles)
def test_a10_a_count_of_0_is_no_row(rows, learner):
    """The rows of weight 0 here have the values of others, moved a little if they are numbers."""
    ghosts = [[x - 0.01 if type(x) is float else x for x in row] for row in rows]
    haunted = to_table(rows + ghosts, [1] * len(rows) + [0] * len(ghosts))
    assert fit(haunted, learner) == fit(to_table(rows), learner)


@fewer
@given(raw_tables(), trees | ensembles)
def test_a10_a_count_of_0_brings_no_value_or_class(rows, learner):
    """Each row of weight 0 here has a class of its own, and values of its own where it has text."""
    ghosts = [["A ghost" if type(x) is str else x for x in row[:-1]] + ["A ghost"] for row in rows]
    haunted = to_table(ghosts + rows, [0] * len(ghosts) + [1] * len(rows))
    model = fit(haunted, learner)
    assert model == fit(to_table(rows), learner) == learner.learn(haunted)
    assert not check(haunted, model).failures


def test_a10_a_value_of_weight_0_is_unseen_unless_it_is_declared():
    """The root answers for an unseen value, and 3 of its 5 rows are a."""
    rows, names, weights = [["w", "c"], ["u", "a"], ["v", "b"]], ["x", "y"], [0, 3, 2]
    table = dtref.Table.from_rows(rows, names, weights=weights)
    assert dtref.probabilities(fit(table, CART()), {"x": "w"}) == {"a": 0.6, "b": 0.4}
    assert [list(row.values()) for row in table.rows()] == rows
    assert list(cross_validate(table, folds=2).classes) == ["a", "b"]
    assert explain(table, CART()).tree == fit(table, CART())
    declared = dtref.Table.from_rows(rows, names, weights=weights, values={"y": "abc"})
    assert dtref.probabilities(fit(declared, CART()), {"x": "w"}) == {"a": 0.6, "b": 0.4, "c": 0}


def survey(scale):
    """Three quarters of the rows can be classified rightly."""
    return line("uuvv", "abab", weights=[3 * scale, scale, scale, 3 * scale])


@pytest.mark.parametrize("scale", [3000, 10**9, 10**14])
def test_a11_beyond_the_limit_the_figures_are_those_of_so_many_rows(scale):
    """Their error shrinks as the root of the total."""
    table, nearly = survey(scale), pytest.approx(0.75, abs=1e-9)
    assert cross_validate(table).accuracy == nearly
    assert fit(table, CART(alpha="cv")).validation.stages[0].error == close(0.25)
    forest = fit(table, Forest(50))
    assert (forest.out_of_bag.score, forest.out_of_bag.rows) == (nearly, 8 * scale)
    assert dtref.probabilities(forest, {"x": "u"})["a"] == pytest.approx(0.75, abs=1 / sqrt(scale))
    assert [each.kind for each in check(table, forest).unchecked] == ["bags"]


def test_a11_beyond_the_limit_the_work_does_not_grow_with_the_counts():
    """The work is counted in draws."""
    draws = []
    for scale in (10**4, 10**9):
        with patch.object(random_stream, "_binomial", wraps=random_stream._binomial) as binomial:
            cross_validate(survey(scale), Forest(3), folds=2)
        draws.append(binomial.call_count)
    assert 0 < draws[1] <= 2 * draws[0] < 400


@pytest.mark.parametrize("total", [4, 60, 10**6])
def test_a11_apportioned_numbers_have_the_mean_and_variance_of_single_picks(total):
    """Each is binomial. Of 2,000 draws, the mean has an error of a 45th of a deviation."""
    stream, sizes = split_mix(total), [1, 7, 2]
    draws = [apportioned(total, sizes, stream) for _ in range(2000)]
    assert set(map(sum, draws)) == {total}
    for size, column in zip(sizes, zip(*draws)):
        mean, variance = total * size / 10, total * size / 10 * (1 - size / 10)
        assert fsum(column) / 2000 == pytest.approx(mean, abs=4 * sqrt(variance / 2000))
        assert fsum((n - mean) ** 2 for n in column) / 2000 == pytest.approx(variance, rel=0.15)


def test_a11_beyond_the_limit_a_copy_is_still_out_of_about_a_third_of_the_bags(monkeypatch):
    """The chance is 1/e, whether its row counts for one or for many."""
    monkeypatch.setattr(counts, "TAKEN_SINGLY", 0)
    table = line(range(600), "ab" * 300, weights=[1, 3, 40] * 200)
    found = fit(table, Forest(1, max_depth=0)).out_of_bag
    assert found.rows + found.left_out == 8800
    assert found.rows / 8800 == pytest.approx(0.368, abs=0.04)


def test_a11_the_limit_is_20000_or_four_for_each_row():
    """Up to there the folds are dealt, and so are even."""
    for rows, total in ((2, 20_000), (6000, 24_000)):
        for extra in (0, 10):
            weights = [total // rows + extra, *[total // rows] * (rows - 1)]
            folds = random_folds(line(range(rows), "a" * rows, weights=weights), range(rows), 10, 0)
            assert (len({sum(fold.values()) for fold in folds}) == 1) == (not extra)
    with refuses("folds is over the limit of 20,000"):
        cross_validate(survey(10**9), folds=20_001)
