"""`check` on scikit-learn's fitted models: never a false alarm, and no spoilt one passes."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import ensemble
from sklearn.base import clone, is_classifier
from sklearn.ensemble import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtref
from dtref.estimator import TreeClassifier
from dtref.oracle import check

from ..support import refuses

pytestmark = pytest.mark.filterwarnings("ignore:divide by zero")  # AdaBoost, at a weight of 0
MODELS = [
    DecisionTreeClassifier(),
    DecisionTreeClassifier(criterion="entropy", class_weight="balanced", min_samples_leaf=0.05),
    DecisionTreeClassifier(class_weight={0: 2.5}, max_leaf_nodes=6),
    DecisionTreeClassifier(max_features=2, min_impurity_decrease=0.005),
    DecisionTreeClassifier(ccp_alpha=0.01, min_samples_split=0.1),
    DecisionTreeRegressor(),
    DecisionTreeRegressor(max_leaf_nodes=7, max_features="sqrt"),
    RandomForestClassifier(3),
    RandomForestClassifier(2, class_weight="balanced_subsample", max_samples=30),
    RandomForestClassifier(2, class_weight="balanced", bootstrap=False, max_depth=3),
    RandomForestRegressor(2, min_samples_leaf=2),
    AdaBoostClassifier(n_estimators=8),
    AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), n_estimators=4, learning_rate=0.5),
    GradientBoostingClassifier(n_estimators=3),
    GradientBoostingRegressor(n_estimators=4, learning_rate=1, max_features=3),
]


def data_for(model, seed):
    """Ties, tenths, cells within 1e-7, and in turn weights, missing cells and odd scales."""
    random = np.random.default_rng(seed)
    X = random.integers(0, [3, 10, 1000, 40], (40, 4)) / [1, 10, 7, 3e7]
    signal = X[:, 0] + 2 * X[:, 1] + random.normal(size=40)
    y = np.argsort(np.argsort(signal)) * (2 + seed % 2) // 40
    if not is_classifier(model):
        y = [signal, signal.round() / 10, signal + 1e4, signal * 1e-3][seed % 4]
    if seed % 5 > 1 and model.__sklearn_tags__().input_tags.allow_nan:
        X[random.random(X.shape) < 0.2] = np.nan
    return X, y, [None, random.random(40), random.integers(0, 4, 40)][seed % 3]


def fitted(model, seed):
    data = data_for(model, seed)
    return data, clone(model).set_params(random_state=seed).fit(*data)


def trees_of(model):
    members = getattr(model, "estimators_", [model])
    return [each.tree_ for each in getattr(members, "flat", members)]


def kinds(data, model):
    return {(each.member, each.kind) for each in check(data, model).failures}


@pytest.mark.parametrize("model", MODELS, ids=range(len(MODELS)))
@pytest.mark.parametrize("seed", range(10))
def test_it_passes_until_a_leaf_or_a_threshold_is_spoilt(model, seed):
    data, model = fitted(model, seed)
    assert check(data, model)
    trees = trees_of(model)
    number = len(trees) if hasattr(model, "estimators_") else None
    leaf = trees[-1].value[-1, 0]
    leaf[leaf.argmin()] += 1e-3
    [(member, kind)] = kinds(data, model)
    assert (member, kind in ("wrong-value", "wrong-weights")) == (number, True)
    column = data[0][:, trees[0].feature[0]]
    low, high = np.nanquantile(column, [0.2, 0.8])
    trees[0].threshold[0] = low - 1e-9 if trees[0].threshold[0] > (low + high) / 2 else high + 1e-9
    first = check(data, model).failures[0]
    assert (first.member, first.path) == (number and 1, ())
    assert first.kind in ("not-best", "inadmissible")


@pytest.mark.parametrize("scale", [1e-9, 1, 1e30])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_its_rounding_of_a_target_is_no_fault(scale, offset):
    X, y, weights = data_for(DecisionTreeRegressor(), 4)
    data = X, (y + offset) * scale, weights**8
    assert check(data, DecisionTreeRegressor(random_state=0).fit(*data))


def test_a_long_run_of_boosting_is_no_fault():
    """Weights fall to 1e-16, and probabilities come as near to 1."""
    X, y = np.arange(12.0)[:, None], [0, 0, 1, 1, 1, 0, 0, 2, 2, 0, 1, 1]
    assert check((X, y), AdaBoostClassifier(n_estimators=150, learning_rate=2).fit(X, y))
    assert check((X, y), GradientBoostingClassifier(n_estimators=60, learning_rate=1).fit(X, y))


@pytest.mark.parametrize(
    ("grown", "claimed", "kind"),
    [
        ({"max_features": 1}, {"max_features_": 3}, "not-best"),
        ({"splitter": "random", "max_features": 1}, {"splitter": "best"}, "not-best"),
        ({"max_depth": 2, "max_features": 1}, {"max_depth": None}, "should-split"),
        ({"max_depth": 2}, {"max_depth": None, "max_leaf_nodes": 4}, "should-split"),
        ({"max_leaf_nodes": 8}, {"max_leaf_nodes": 7}, "too-many-leaves"),
        ({"criterion": "entropy"}, {"criterion": "gini"}, "not-best"),
    ],
)
def test_a_tree_that_was_grown_otherwise_than_it_says_fails(grown, claimed, kind):
    random = np.random.default_rng(0)
    data = random.random((120, 4)), random.integers(0, 3, 120)
    model = DecisionTreeClassifier(**grown, random_state=0).fit(*data)
    vars(model).update(claimed)
    assert (None, kind) in kinds(data, model)


def test_probabilities_that_do_not_add_up_fail():
    data = [[1], [2], [3]], [0, 1, 1], 2.0
    model = DecisionTreeClassifier().fit(*data)
    model.tree_.value[1] *= 1.1
    assert kinds(data, model) == {(None, "wrong-weights")}


@pytest.mark.parametrize("model", [TreeClassifier("c45"), DecisionTreeRegressor()])
def test_narrow_floats_are_read_as_the_model_read_them(model):
    X, y = np.float32([[0.7], [0.7], [0.9], [0.9]]), np.float32([0, 0, 1, 1])
    y = y if is_classifier(model) else y + np.float32(0.7)
    assert check((X, y), clone(model).fit(X, y))


def test_a_spoilt_side_fails():
    data = [[1], [2], [3], [np.nan]], [0, 1, 1, 0]
    model = DecisionTreeClassifier().fit(*data)
    model.tree_.missing_go_to_left[0] = 0
    assert (None, "not-best") in kinds(data, model)


def test_spoilt_votes_starts_and_bags_fail():
    data, model = fitted(AdaBoostClassifier(n_estimators=4), 0)
    model.estimator_weights_[3] *= 1.001
    assert kinds(data, model) == {(4, "wrong-figure")}
    model.estimators_.pop()
    assert kinds(data, model) == {(None, "wrong-figure")}
    model.estimator_weights_[3] = 0
    assert kinds(data, model) == {(None, "wrong-rounds")}
    data, model = fitted(GradientBoostingRegressor(n_estimators=2), 0)
    assert (2, "wrong-value") in kinds(data, model.set_params(learning_rate=0.11))
    model.init_.constant_ += 1e-6
    assert kinds(data, model) == {(None, "wrong-figure")}
    data, model = fitted(RandomForestClassifier(2), 0)
    model.estimators_[1].random_state += 1
    assert {member for member, _ in kinds(data, model)} == {2}


def test_adaboost_may_stop_at_a_perfect_tree_or_at_chance():
    for data in (([[0], [1]], [0, 1]), ([[0], [0], [0]], [0, 0, 1])):
        model = AdaBoostClassifier().fit(*data)
        assert len(model.estimators_) < 5
        assert check(data, model)


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (DecisionTreeClassifier(splitter="random"), "splitter='random'"),
        (DecisionTreeClassifier(min_weight_fraction_leaf=0.1), "min_weight_fraction_leaf=0.1"),
        (DecisionTreeClassifier(monotonic_cst=np.ones(4, int)), "monotonic_cst="),
        (DecisionTreeClassifier(ccp_alpha=0.1, max_leaf_nodes=3), "0.1 and max_leaf_nodes=3"),
        (DecisionTreeRegressor(criterion="absolute_error"), "criterion='absolute_error'"),
        (RandomForestClassifier(2, ccp_alpha=0.1), "0.1 and max_features='sqrt'"),
        (AdaBoostClassifier(LogisticRegression(), n_estimators=2), "LogisticRegression"),
        (GradientBoostingClassifier(n_estimators=2, subsample=0.5), "subsample=0.5"),
        (GradientBoostingClassifier(n_estimators=2, init="zero"), "init='zero'"),
        (GradientBoostingRegressor(n_estimators=2, loss="huber"), "loss='huber'"),
        (GradientBoostingRegressor(n_estimators=2, n_iter_no_change=1), "n_iter_no_change=1"),
        (ensemble.ExtraTreesClassifier(2), "ExtraTreesClassifier cannot"),
        (ensemble.AdaBoostRegressor(n_estimators=2), "AdaBoostRegressor cannot"),
        (ensemble.HistGradientBoostingClassifier(max_iter=1), "HistGradientBoostingClassifier"),
        (make_pipeline(DecisionTreeClassifier()), "Pipeline cannot"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_judged_is_refused_by_name(model, words):
    X, y, _ = data_for(model, 0)
    with refuses(words, dtref.OptionError):
        check((X, y), model.fit(X, y))


def test_other_data_than_the_fits_is_refused_and_not_failed():
    (X, y, weights), model = fitted(DecisionTreeClassifier(), 1)
    for data, words in [
        ((X, y), r"as \(X, y\) or \(X, y, sample_weight\)"),
        ((X[1:], y[1:], weights[1:]), "fitted on 40 rows"),
        ((X[:, 1:], y, weights), "4 features, and the table 3"),
        ((X, y + 1, weights), "other classes or columns"),
        ((np.full(X.shape, "a"), y), "must hold the numbers"),
    ]:
        with pytest.raises(dtref.Error, match=words):
            check(data, model)
    with refuses("has not been fitted"):
        check((X, y), RandomForestClassifier())
    with refuses("give no learner"):
        check((X, y), RandomForestClassifier(1).fit(X, y), dtref.Forest())


def test_frames_bind_by_name_and_sparse_arrays_by_position():
    X, y, _ = data_for(DecisionTreeClassifier(), 0)
    frame = pd.DataFrame({"y": X[:, 1], "flag": X[:, 0] > 0, "grade": pd.Categorical(X[:, 0])})
    labels = pd.Series(np.where(y, "yes", "no"))
    model = RandomForestClassifier(2, class_weight={"no": 3}, bootstrap=False).fit(frame, labels)
    assert check((frame[frame.columns[::-1]], labels.to_frame()), model)
    assert check((frame.to_numpy(float), labels), model)
    thin = sparse.csr_matrix(X[:, :3])
    assert check((thin, y), DecisionTreeClassifier().fit(thin, y))


def test_a_failure_reads_as_a_report():
    data = [[1], [2], [3], [4]], [1.0, 2.0, 6.0, 7.0]
    model = GradientBoostingRegressor(n_estimators=1, max_depth=1).fit(*data)
    model.estimators_[0, 0].tree_.value[2] = 3
    assert repr(check(data, model)).splitlines() == [
        "failed: 1 fault",
        "in tree 1, at x0 > 2.5: the leaf says 3, but the mean is 2.5",
        "  rows here: 2, mean 2.5",
    ]


def test_a_class_that_only_a_row_of_weight_0_has_stays_for_scikit_learn():
    rows, weights = [[1, "a"], [2, "a"], [3, "b"], [4, "c"], [5, "b"]], [1, 1, 1, 0, 1]
    forest = RandomForestClassifier(3, random_state=0)
    forest.fit([row[:1] for row in rows], [row[1] for row in rows], weights)
    assert check(dtref.Table.from_rows(rows, ["x", "y"], weights=weights), forest)


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_data_that_it_cannot_have_been_fitted_on_is_no_fault_of_the_model(model):
    X, y = np.arange(160.0).reshape(40, 4) % 7, np.arange(40) % 2
    model = clone(model).fit(X, y)
    with refuses("row 1 has no target", dtref.DataError):
        check((X, [np.nan, *y[1:]]), model)
    with refuses("no row has any weight", dtref.DataError):
        check((X, y, np.zeros(40)), model)


@pytest.mark.parametrize("max_samples", [None, 20, 0.5])
def test_a_forest_is_not_passed_on_more_rows_than_it_was_fitted_on(max_samples):
    X, y = np.arange(120.0).reshape(60, 2) % 7, np.arange(60) % 2
    weights = np.arange(30) % 4
    forest = RandomForestClassifier(3, max_samples=max_samples, random_state=0)
    assert check((X[:30], y[:30], weights), forest.fit(X[:30], y[:30], weights))
    with refuses("fitted on 30 rows, but is given 60", dtref.DataError):
        check((X, y), forest.fit(X[:30], y[:30]))
