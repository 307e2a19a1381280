# SPDX-License-Identifier: MIT
"""Trees with scikit-learn's interface. They need neither scikit-learn nor NumPy."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, inf, log
from typing import Any, Literal

from ..api.answers import classify, estimate, probabilities
from ..api.catalogue import Algorithm
from ..base.misses import Misses
from ..base.words import show_names
from ..data.costs import ClassWeight
from ..data.frames import to_list
from ..discretize import Thresholds
from ..measures import Criterion, centred
from ..model.classes import class_matcher
from ..model.learner import Learner, Missing
from .arrays import (
    as_array,
    classes_in,
    features_of,
    give_warnings,
    labels_array,
    numbers_in,
    sample_weights,
)
from .base import TreeEstimator, bound_rows, fitted_tree
from .fitting import fit_columns

__all__ = ["Algorithm", "TreeClassifier", "TreeRegressor"]


class TreeClassifier(TreeEstimator):
    """A dtref tree for `Pipeline`, `GridSearchCV` and the like, with no encoding step.

    `algorithm` is a name such as "c45" or "forest", or a learner such as `ID3("gini")`. An option
    left at None keeps that learner's value. `nominal` names the columns whose numbers are codes,
    and `numeric` those whose text is numbers. `class_weight` is as in `dtref.fit`. `random_state`
    stands in for a `seed`, and `n_jobs` processes grow a forest; other learners ignore both.

    >>> model = TreeClassifier("id3").fit([["u", 1], ["u", 2], ["v", 3]], ["no", "no", "yes"])
    >>> print(model.predict([["v", None]])[0])
    yes
    """

    _estimator_type = "classifier"
    # These defaults serve a pickle that was made without them.
    min_split: float | None = None
    min_gain: float | None = None
    folds: int | None = None
    seed: int | None = None
    class_weight: ClassWeight = None
    ordinal: Sequence[str] | None = None
    alpha_merge: float | None = None
    alpha_split: float | None = None
    bonferroni: bool | None = None
    bins: int | None = None
    trees: int | None = None
    features: int | None = None
    rounds: int | None = None
    rate: float | None = None
    j48: bool | None = None

    def __init__(
        self,
        algorithm: Algorithm | Learner = "c45",
        *,
        criterion: Criterion | None = None,
        min_leaf: float | None = None,
        max_depth: int | None = None,
        missing: Missing | Literal["category"] | None = None,
        thresholds: Thresholds | None = None,
        discretize: Literal["node", "once"] | None = None,
        alpha: float | Literal["cv", "1se"] | None = None,
        confidence: float | None = None,
        prune: bool | None = None,
        raising: bool | None = None,
        collapse: bool | None = None,
        binary: bool | None = None,
        laplace: bool | None = None,
        mdl: bool | None = None,
        snap: bool | None = None,
        nominal: Sequence[str] = (),
        min_split: float | None = None,
        min_gain: float | None = None,
        folds: int | None = None,
        seed: int | None = None,
        class_weight: ClassWeight = None,
        ordinal: Sequence[str] | None = None,
        alpha_merge: float | None = None,
        alpha_split: float | None = None,
        bonferroni: bool | None = None,
        bins: int | None = None,
        trees: int | None = None,
        features: int | None = None,
        rounds: int | None = None,
        rate: float | None = None,
        j48: bool | None = None,
        max_leaves: int | None = None,
        numeric: Sequence[str] = (),
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.algorithm = algorithm
        self.criterion = criterion
        self.min_leaf = min_leaf
        self.max_depth = max_depth
        self.missing = missing
        self.thresholds = thresholds
        self.discretize = discretize
        self.alpha = alpha
        self.confidence = confidence
        self.prune = prune
        self.raising = raising
        self.collapse = collapse
        self.binary = binary
        self.laplace = laplace
        self.mdl = mdl
        self.snap = snap
        self.nominal = nominal
        self.min_split = min_split
        self.min_gain = min_gain
        self.folds = folds
        self.seed = seed
        self.class_weight = class_weight
        self.ordinal = ordinal
        self.alpha_merge = alpha_merge
        self.alpha_split = alpha_split
        self.bonferroni = bonferroni
        self.bins = bins
        self.trees = trees
        self.features = features
        self.rounds = rounds
        self.rate = rate
        self.j48 = j48
        self.max_leaves = max_leaves
        self.numeric = numeric
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> TreeClassifier:
        """Learn a tree, kept as `tree_`. A row of weight 0 is left out, as scikit-learn expects."""
        frame = features_of(X)
        classes, labels = classes_in(y, len(frame))
        weights = sample_weights(sample_weight, len(frame))
        fit_columns(self, frame, getattr(y, "name", None), labels, weights, classes)
        self.classes_ = labels_array(classes)
        return self

    def predict(self, X: Any) -> Any:
        """Return each row's class: an array if NumPy is installed, or else a list."""
        tree = fitted_tree(self)
        labels = [classify(tree, row) for row in bound_rows(self, X)]
        return as_array(labels, getattr(self.classes_, "dtype", None))

    def predict_proba(self, X: Any) -> Any:
        """Return each row's probabilities, in the order of `classes_`."""
        tree = fitted_tree(self)
        return as_array([list(probabilities(tree, row).values()) for row in bound_rows(self, X)])

    def predict_log_proba(self, X: Any) -> Any:
        """Return their natural logarithms. That of 0 is -inf."""
        tree = fitted_tree(self)
        rows = [probabilities(tree, row).values() for row in bound_rows(self, X)]
        return as_array([[log(share) if share else -inf for share in shares] for shares in rows])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy."""
        predicted = to_list(self.predict(X), "classes")
        _, labels = classes_in(y, len(predicted))
        weights = sample_weights(sample_weight, len(predicted))
        truth = list(map(class_matcher(self.tree_), labels))
        if set(truth).isdisjoint(self.tree_.classes):
            message = f"y has none of the trained classes, {show_names(self.tree_.classes)}"
            give_warnings([message], stacklevel=3)
        right = [weight for one, other, weight in zip(predicted, truth, weights) if one == other]
        return fsum(right) / fsum(weights)


class TreeRegressor(TreeEstimator):
    """The same for a number, by "cart", "forest" or "boosting".

    >>> model = TreeRegressor(max_depth=1).fit([[1], [2], [3], [4]], [10, 12, 30, 34])
    >>> print(model.predict([[1]])[0])
    11.0
    """

    _estimator_type = "regressor"

    def __init__(
        self,
        algorithm: Literal["cart", "forest", "boosting"] | Learner = "cart",
        *,
        min_leaf: float | None = None,
        max_depth: int | None = None,
        missing: Missing | None = None,
        alpha: float | Literal["cv", "1se"] | None = None,
        nominal: Sequence[str] = (),
        min_split: float | None = None,
        min_gain: float | None = None,
        folds: int | None = None,
        seed: int | None = None,
        ordinal: Sequence[str] | None = None,
        trees: int | None = None,
        features: int | None = None,
        rounds: int | None = None,
        rate: float | None = None,
        max_leaves: int | None = None,
        numeric: Sequence[str] = (),
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.algorithm = algorithm
        self.min_leaf = min_leaf
        self.max_depth = max_depth
        self.missing = missing
        self.alpha = alpha
        self.nominal = nominal
        self.min_split = min_split
        self.min_gain = min_gain
        self.folds = folds
        self.seed = seed
        self.ordinal = ordinal
        self.trees = trees
        self.features = features
        self.rounds = rounds
        self.rate = rate
        self.max_leaves = max_leaves
        self.numeric = numeric
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> TreeRegressor:
        """Learn a tree, kept as `tree_`. A row of weight 0 is left out, as scikit-learn expects."""
        frame = features_of(X)
        numbers, weights = numbers_in(y, len(frame)), sample_weights(sample_weight, len(frame))
        fit_columns(self, frame, getattr(y, "name", None), numbers, weights, ())
        return self

    def predict(self, X: Any) -> Any:
        """Return each row's number: an array if NumPy is installed, or else a list."""
        tree = fitted_tree(self)
        return as_array([estimate(tree, row) for row in bound_rows(self, X)], float)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return R2. If y is constant, that is 1 for perfect answers, and otherwise 0."""
        predicted = to_list(self.predict(X), "numbers")
        actual = numbers_in(y, len(predicted))
        weights = sample_weights(sample_weight, len(predicted))
        mean, _ = centred(actual, weights)
        error, spread = Misses(), Misses()
        for number, answer, weight in zip(actual, predicted, weights):
            error.add(number - answer, weight)
            spread.add(number - mean, weight)
        if not spread.root:
            return float(not error.root)
        unexplained = error.root / spread.root
        return 1 - unexplained * unexplained
