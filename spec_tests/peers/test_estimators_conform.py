"""Runs of `conform` on objects with `fit` and `predict`: scikit-learn's, and model-written ones."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtref import CART
from dtref.oracle import assert_conforms, conform
from dtref.oracle.run.sending import Run

from ..oracle.faulty.estimators import FAULTY, Classifier, Regressor

NEED_A_THOROUGH_RUN = {"StaleClassesOnRefit", "MeanKeepsIntegerType", "StalePredictionCache"}


def task_of(kind):
    return "regression" if issubclass(kind, Regressor) else "classification"


@pytest.fixture
def fails(monkeypatch):
    """Return a function that runs `conform` up to its first failure, with named cases first."""

    class Caught(Exception):
        pass

    def send_all(run, trials):
        for trial in trials:
            if run._send(trial) == "failed":
                raise Caught

    def fails(*arguments, **options):
        try:
            conform(*arguments, **{**options, "tables": 0})
            conform(*arguments, **options)
        except Caught:
            return True
        return False

    monkeypatch.setattr(Run, "send_all", send_all)
    return fails


@pytest.mark.parametrize(("kind", "options"), FAULTY, ids=[kind.__name__ for kind, _ in FAULTY])
def test_each_faulty_estimator_is_caught(kind, options, fails):
    thorough = kind.__name__ in NEED_A_THOROUGH_RUN
    assert fails(kind(**options), CART(**options), task=task_of(kind), thorough=thorough)


@pytest.mark.parametrize("kind", [Classifier, Regressor])
def test_the_right_ones_pass(kind):
    assert_conforms(kind(3), CART(max_depth=3), task=task_of(kind), thorough=True, tables=30)


@pytest.mark.parametrize(
    ("model", "learner", "options"),
    [
        (DecisionTreeClassifier(max_depth=3), CART(max_depth=3), {"tables": 300}),
        (DecisionTreeRegressor(), CART(), {"thorough": True}),
        (DecisionTreeClassifier(criterion="entropy"), CART("gain"), {"thorough": True}),
        (DecisionTreeClassifier(), CART(missing="side"), {"without": "nominal", "thorough": True}),
        (DecisionTreeRegressor(max_leaf_nodes=5), CART(max_leaves=5), {}),
        (DecisionTreeClassifier(ccp_alpha=0.02), CART(alpha=0.02), {}),
    ],
    ids=range(6),
)
def test_scikit_learn_passes_as_it_is(model, learner, options):
    assert_conforms(model.set_params(random_state=0), learner, **{"tables": 30, **options})


class MovedThreshold(DecisionTreeClassifier):
    def fit(self, X, y):
        super().fit(X, y).tree_.threshold[0] += 1


class SpoiltLeaf(DecisionTreeRegressor):
    def fit(self, X, y):
        super().fit(X, y).tree_.value[-1] *= 1.000001


class SmoothedShares(DecisionTreeClassifier):
    def predict_proba(self, X):
        return np.clip(super().predict_proba(X), 1e-4, 1)


@pytest.mark.parametrize("kind", [MovedThreshold, SpoiltLeaf, SmoothedShares])
def test_and_fails_once_it_is_spoilt(kind, fails):
    assert fails(kind(max_depth=3), CART(max_depth=3))
