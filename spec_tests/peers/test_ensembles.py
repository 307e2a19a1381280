"""The ensembles beside scikit-learn and on a Dask cluster, and CHAID's p beside SciPy's."""

import numpy as np
import pytest
from distributed import Client, LocalCluster
from scipy import stats
from sklearn.ensemble import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
)

import dtref
from dtref import AdaBoost, Boosting, Forest, fit
from dtref.evaluate import cross_validate
from dtref.learners.chaid.significance import Significance, log_tail
from dtref.oracle import check

from ..support import close
from ..support.ensembles import answer
from ..support.regression import noisy_rows, regression
from ..support.strategies import to_table


def split(seed, classes):
    """Return a table, its arrays and weights, and new rows. Random weights rule out ties."""
    rows, weights = noisy_rows(seed), 1 + np.random.default_rng(seed).random(200)
    edges = np.quantile([row[-1] for row in rows], np.arange(1, classes) / max(classes, 1))
    rows = [[*r[:-1], int(np.searchsorted(edges, r[-1])) if classes else r[-1]] for r in rows]
    table = (to_table if classes else regression)(rows, weights)
    new = noisy_rows(seed + 1000, 60)
    arrays = np.array(rows)[:, :-1], np.array(rows)[:, -1], weights
    return table, arrays, regression(new).rows(), np.array(new)[:, :-1]


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("seed", range(6))
def test_gradient_boosting_gives_scikit_learns_answers(seed, classes):
    (table, arrays, rows, cells), depth = split(seed, classes), 1 + seed % 2
    kind = GradientBoostingClassifier if classes else GradientBoostingRegressor
    least = 30 / len(table) / np.mean(table.weights)
    theirs = kind(n_estimators=15, max_depth=depth, min_weight_fraction_leaf=least).fit(*arrays)
    ours = fit(table, Boosting(15, max_depth=depth, min_leaf=30))
    expected = theirs.predict_proba(cells) if classes else theirs.predict(cells)
    assert np.allclose([answer(ours, row) for row in rows], expected, atol=1e-9, rtol=0)
    assert list(dtref.feature_importance(ours).values()) == close(list(theirs.feature_importances_))
    assert seed > 1 or check(table, ours)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(6))
def test_adaboost_gives_scikit_learns_answers(seed, classes):
    (table, arrays, rows, cells), rate = split(seed, classes), (1, 0.5)[seed % 2]
    theirs, ours = (
        AdaBoostClassifier(learning_rate=rate).fit(*arrays),
        fit(table, AdaBoost(rate=rate)),
    )
    assert [member.vote for member in ours.members] == close(list(theirs.estimator_weights_))
    expected = theirs.predict_proba(cells)
    assert np.allclose([answer(ours, row) for row in rows], expected, atol=1e-9, rtol=0)
    assert list(dtref.feature_importance(ours).values()) == close(list(theirs.feature_importances_))
    assert check(table, ours)


@pytest.mark.filterwarnings("ignore")
def test_a_local_dask_cluster_grows_the_same_forest():
    table, learner = split(0, 3)[0], Forest(trees=12)
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        executor = client.get_executor()
        assert fit(table, learner, executor=executor) == fit(table, learner)
        spread = cross_validate(table, learner, folds=3, executor=executor)
    assert spread == cross_validate(table, learner, folds=3)


@pytest.mark.parametrize("name", ["labor", "vote", "iris"])
@pytest.mark.parametrize(
    "learner", [Forest(10), AdaBoost(10), Boosting(5)], ids=lambda x: x.algorithm
)
def test_the_checker_passes_them_on_public_data(shared, name, learner):
    table = dtref.read(shared / "data" / f"{name}.arff")
    model = fit(table, learner)
    verdict, doubts = check(table, model), ["stopped"] * ("chance" in model.stopped)
    assert (verdict.failures, [each.kind for each in verdict.unchecked]) == ((), doubts)


def test_chi_square_and_its_tail_are_scipys():
    for df in (1, 2, 3, 10, 51, 200):
        for statistic in (1e-6, 0.7, 12, 190, 1100):
            assert log_tail(statistic, df) == close(stats.chi2.logsf(statistic, df))
    counts = np.random.default_rng(0).integers(1, 50, (5, 3))
    ours, theirs = (
        Significance.of(counts.tolist()),
        stats.chi2_contingency(counts, correction=False),
    )
    assert (ours.chi_square, ours.df) == close((theirs.statistic, theirs.dof))
