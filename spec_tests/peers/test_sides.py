"""Missing cells on one side, a limit on leaves, and costs in a forest, beside scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtref
from dtref import CART, Forest, fit
from dtref.evaluate import cross_validate

from ..support.ensembles import answer
from ..support.strategies import to_table


def with_gaps(seed, rows, is_number):
    """Return cells that 32 bits hold, and a target. Two columns have gaps, and one's gaps tell."""
    random = np.random.default_rng(seed)
    cells = random.integers(0, 4096, (rows, 4)) / 1024
    gaps = random.random((rows, 4)) < [0.25, 0.1, 0, 0]
    target = cells @ [1, -1, 0.5, 0] + 2 * gaps[:, 0] * (seed % 2) + random.normal(size=rows)
    cells[gaps] = np.nan
    return cells, target if is_number else np.digitize(target, [0, 2])


def as_table(cells, target, **options):
    return to_table([[*row, y] for row, y in zip(cells.tolist(), target.tolist())], **options)


@pytest.mark.parametrize("is_number", [False, True])
@pytest.mark.parametrize("limit", ["depth", "leaves"])
@pytest.mark.parametrize("seed", range(15))
def test_a_tree_with_sides_gives_scikit_learns_answers(seed, limit, is_number):
    """Weights near 1 rule out ties, and leave the heavier child the one with more rows.

    Where both children have as many rows, the two programs' rules differ, so no row asks there.
    """
    cells, target = with_gaps(seed, 301, is_number)
    weights = 1 + np.random.default_rng(seed).random(301) / 1000
    depth, leaves = (3, None) if limit == "depth" else (None, 7)
    kind = DecisionTreeRegressor if is_number else DecisionTreeClassifier
    theirs = kind(max_depth=depth, max_leaf_nodes=leaves, min_samples_leaf=15, random_state=0)
    theirs.fit(cells, target, weights)
    task = "regression" if is_number else "classification"
    learner = CART(missing="side", max_depth=depth, max_leaves=leaves, min_leaf=15)
    ours = fit(as_table(cells, target, weights=weights.tolist(), task=task), learner)
    new, their_target = with_gaps(seed + 100, 200, is_number)
    new[::7, 2] = np.nan  # no training row lacks this cell
    grown = theirs.tree_
    is_even = (
        grown.n_node_samples[grown.children_left] == grown.n_node_samples[grown.children_right]
    )
    lacks_cell = np.isnan(new[:, grown.feature]) & (grown.children_left > 0)
    kept = ~(theirs.decision_path(new).toarray() & lacks_cell & is_even).any(axis=1)
    new, their_target = new[kept], their_target[kept]
    assert len(new) > 150
    expected = theirs.predict(new) if is_number else theirs.predict_proba(new)
    answers = [answer(ours, row) for row in as_table(new, their_target, task=task).rows()]
    assert np.allclose(answers, expected, atol=1e-9, rtol=0)


def test_a_forest_with_costs_names_the_dear_class_about_as_often_as_scikit_learns():
    cells, target = with_gaps(1, 400, False)
    new, unused = with_gaps(2, 400, False)
    rows, shares = as_table(new, unused).rows(), []
    for cost in (1, 8):
        ours = fit(as_table(cells, target), Forest(60), class_weight={0: cost})
        theirs = RandomForestClassifier(60, class_weight={0: cost, 1: 1, 2: 1}, random_state=0)
        shares.append(np.mean([dtref.classify(ours, row) == 0 for row in rows]))
        expected = np.mean(theirs.fit(cells, target).predict(new) == 0)
        assert shares[-1] == pytest.approx(expected, abs=0.05)
    assert shares[1] > 1.3 * shares[0]


def test_with_costs_a_forest_beats_rejecting_everyone(shared):
    """That costs 700 on the German credit data."""
    table = dtref.read(shared / "data" / "credit-g.arff")
    assert cross_validate(table, Forest(30), folds=3, class_weight={"bad": 5}).cost < 630
