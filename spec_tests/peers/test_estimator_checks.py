"""The estimators follow scikit-learn's conventions, by every algorithm."""

import pickle
import re
import warnings
from functools import partial
from typing import get_args

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    check_regressors_train,
    estimator_checks_generator,
)

import dtref
from dtref.estimator import Algorithm, TreeClassifier, TreeRegressor

from ..support import ROOT, refuses

SMALL = {"forest": {"trees": 5}, "adaboost": {"rounds": 5}, "boosting": {"rounds": 10, "rate": 0.5}}
CHOSEN = [{"alpha": "cv"}, {"alpha": "1se", "folds": 3}]
MODELS = [
    *(TreeClassifier(name, **SMALL.get(name, {})) for name in get_args(Algorithm)),
    *(TreeRegressor(name, **SMALL.get(name, {})) for name in ("cart", "forest", "boosting")),
    *(kind("cart", **options) for kind in (TreeClassifier, TreeRegressor) for options in CHOSEN),
]
with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".* does not inherit from")
    CHECKS = [pair for model in MODELS for pair in estimator_checks_generator(model)]
CHECKS.append((TreeClassifier(), partial(check_dataframe_column_names_consistency, "dtref")))
DECLINED = {  # and by which algorithms
    "check_dataframe_column_names_consistency": get_args(Algorithm),
    "check_class_weight_classifiers": ["adaboost"],
    "check_regressors_train": ["forest", "boosting"],
}


def test_the_manual_names_the_checks_that_are_declined():
    named = re.findall(r"`(check_\w+)`", (ROOT / "docs" / "api.md").read_text("utf-8"))
    assert set(named) - {"check_estimator"} == DECLINED.keys()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("model", "test"), CHECKS, ids=[f"{model}-{test.func.__name__}" for model, test in CHECKS]
)
def test_scikit_learns_own_checks_pass_unless_they_are_declined(model, test):
    if model.algorithm in DECLINED.get(test.func.__name__, ()):
        with pytest.raises((AssertionError, dtref.Error)):
            test(model)
    else:
        test(model)


class WithoutAlpha(TreeRegressor):
    alpha = property(lambda self: None, lambda self, value: None)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("algorithm", DECLINED["check_regressors_train"])
def test_the_check_of_training_fails_only_because_it_sets_alpha(algorithm):
    check_regressors_train("dtref", WithoutAlpha(algorithm, **SMALL[algorithm]))


X = [[row * 7 % 11, row * 5 % 13 / 2] for row in range(30)]
Y = [0, 1] * 10 + [2, 1] * 5


@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_random_state_is_the_seed_and_n_jobs_changes_nothing(kind):
    def forest(**options):
        return kind("forest", trees=4, **options).fit(X, Y).tree_

    assert forest(random_state=7) == forest(seed=7) != forest()
    assert forest(seed=7, random_state=8) == forest(random_state=7, n_jobs=2) == forest(seed=7)
    assert forest(n_jobs=-1) == forest()
    assert forest(random_state=np.random.RandomState(1)) == forest(
        random_state=np.random.RandomState(1)
    )
    assert kind(random_state=7, n_jobs=2).fit(X, Y).tree_ == kind().fit(X, Y).tree_
    for name, value in (("random_state", "seven"), ("n_jobs", 0)):
        with refuses(f"{name} must be a whole number"):
            forest(**{name: value})


def test_a_scalar_weight_and_log_probabilities_are_as_in_scikit_learn():
    cells, labels = [[0], [0], [0], [1]], [0, 0, 1, 1]
    ours = TreeClassifier("cart").fit(cells, labels, sample_weight=2)
    theirs = DecisionTreeClassifier().fit(cells, labels, sample_weight=2)
    assert sum(ours.tree_.nodes[0].weights) == theirs.tree_.weighted_n_node_samples[0] == 8
    with np.errstate(divide="ignore"):
        assert np.allclose(ours.predict_log_proba(cells), theirs.predict_log_proba(cells))


def test_class_weight_may_name_a_class_that_a_fold_lacks():
    for kind in (DecisionTreeClassifier, TreeClassifier):
        model = kind(class_weight={0: 1, 1: 2, 2: 5})
        assert len(cross_val_score(model, X, Y, cv=TimeSeriesSplit(3), error_score="raise")) == 3
        with pytest.raises(ValueError, match="class_weight"):
            kind(class_weight={0: 1, 11: 2}).fit(X[:20], Y[:20])
    assert model.fit(X[:20], Y[:20]).tree_.costs == (1, 2)


def test_the_error_of_an_unfitted_model_can_cross_between_processes():
    with pytest.raises(NotFittedError) as caught:
        TreeClassifier().predict(X)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (isinstance(copy, NotFittedError), isinstance(copy, dtref.ModelError)) == (True, True)
    assert str(copy) == str(caught.value)
