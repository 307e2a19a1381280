# SPDX-License-Identifier: MIT
"""What both estimators do for scikit-learn: parameters, routing, and binding columns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from inspect import signature
from typing import Any, TypeVar

from ..base.words import show_names
from ..data.cautions import Unseen, respellings
from ..data.frames import Frame
from ..data.numbers import read_numbers
from ..errors import DataError, ModelError, OptionError, excerpt, one_of
from ..learners.importance import feature_importance
from ..model.either import Model
from ..model.learner import Learner
from ..tables import NOMINAL
from .arrays import as_array, features_of, from_scikit_learn, give_warnings

_UNCHANGED = "$UNCHANGED$"  # scikit-learn's default for a request
_Self = TypeVar("_Self", bound="TreeEstimator")


class TreeEstimator:
    """A subclass's constructor names its parameters, and does nothing but keep them."""

    _estimator_type: str
    algorithm: str | Learner
    nominal: Sequence[str]
    folds: int | None
    tree_: Model
    n_features_in_: int
    feature_names_in_: Any
    _labels: Sequence[str] = ()  # of the training frame's columns
    _numeric: Sequence[str] = ()  # the columns whose text it read as numbers
    # These defaults serve a pickle that was made without them.
    max_leaves: int | None = None
    numeric: Sequence[str] = ()
    random_state: Any = None
    n_jobs: int | None = None

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor's arguments."""
        return {name: getattr(self, name) for name in signature(type(self)).parameters}

    def set_params(self: _Self, **params: Any) -> _Self:
        """Change some of the constructor's arguments."""
        for name, value in params.items():
            one_of("a parameter", name, list(self.get_params()))
            setattr(self, name, value)
        return self

    def keep_columns(self, frame: Frame, numeric: Sequence[str]) -> None:
        """Keep what a fit knew of its columns, to bind new rows by."""
        self._labels, self._numeric = frame.labels, numeric
        self.n_features_in_ = len(frame.columns)
        self.__dict__.pop("feature_names_in_", None)
        if frame.named:
            self.feature_names_in_ = as_array(list(frame.columns), object)

    @property
    def feature_importances_(self) -> Any:
        """Each column's share of the fall in impurity."""
        return as_array(list(feature_importance(fitted_tree(self)).values()))

    def set_fit_request(self: _Self, *, sample_weight: bool | str | None = _UNCHANGED) -> _Self:
        """Say whether scikit-learn's metadata routing should bring weights to `fit`."""
        return self._request("fit", sample_weight)

    def set_score_request(self: _Self, *, sample_weight: bool | str | None = _UNCHANGED) -> _Self:
        """Say the same for `score`."""
        return self._request("score", sample_weight)

    def get_metadata_routing(self) -> Any:
        """Return those requests. Until one is made, scikit-learn refuses to route weights."""
        from sklearn.utils.metadata_routing import MetadataRequest, get_routing_for_object  # type: ignore[import, unused-ignore]

        if hasattr(self, "_metadata_request"):  # by this name, `clone` copies it
            return get_routing_for_object(self._metadata_request)
        request = MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=None)
        return request

    def _request(self: _Self, method: str, alias: bool | str | None) -> _Self:
        from sklearn import get_config  # type: ignore[import, unused-ignore]

        if not get_config()["enable_metadata_routing"]:
            raise OptionError("first call sklearn.set_config(enable_metadata_routing=True)")
        request = self.get_metadata_routing()
        if alias != _UNCHANGED:
            getattr(request, method).add_request(param="sample_weight", alias=alias)
        self._metadata_request: Any = request
        return self

    def __repr__(self) -> str:
        """Show the arguments that were set."""
        given = {name: value for name, value in self.get_params().items() if value is not None}
        shown = [f"{name}={value!r}" for name, value in given.items() if repr(value) != "()"]
        return f"{type(self).__name__}({', '.join(shown)})"

    def __sklearn_tags__(self) -> Any:
        """Tell scikit-learn what this accepts. Only scikit-learn calls it."""
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags  # type: ignore[import, unused-ignore]

        is_classifier = self._estimator_type == "classifier"
        return Tags(
            estimator_type=self._estimator_type,
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags() if is_classifier else None,
            regressor_tags=None if is_classifier else RegressorTags(),
            input_tags=InputTags(allow_nan=True, string=True, categorical=True, sparse=True),
        )


def fitted_tree(model: TreeEstimator) -> Model:
    if not hasattr(model, "tree_"):
        raise not_fitted(f"this {type(model).__name__} is not fitted yet; call fit first")
    return model.tree_


class NotFittedError(ModelError, AttributeError):
    """It is pickled by its maker, as the other process may have scikit-learn loaded, or not."""

    def __reduce__(self) -> tuple[Any, ...]:
        return not_fitted, self.args


def not_fitted(message: str) -> Exception:
    """Return an error that is also scikit-learn's own NotFittedError, if that is in use."""
    theirs = from_scikit_learn("NotFittedError", AttributeError)
    error: Exception = type("NotFittedError", (NotFittedError, theirs), {})(message)
    return error


def bound_rows(model: TreeEstimator, X: Any) -> list[dict[str, Any]]:
    """Bind columns by name if both sides have names, and otherwise by position."""
    frame, tree, unseen = features_of(X, shared_keys=True), model.tree_, Unseen()
    columns = frame.columns
    if not (frame.named and hasattr(model, "feature_names_in_")):
        columns = dict(zip((each.name for each in tree.attributes), _in_order(model, frame)))
    absent = [name for name in tree.tested if name not in columns]
    if absent:
        raise DataError(f"X lacks {show_names(absent)} in some or all rows; give None for missing")
    for name, attribute in tree.tested.items():
        if attribute.type == NOMINAL:
            columns[name] = list(map(attribute.cell, columns[name]))
            values = dict.fromkeys(columns[name])
            unseen.look(attribute, values)
            for value, meant in respellings(attribute, values):
                raise DataError(
                    f"column {excerpt(name)}: {excerpt(value)} was {excerpt(meant)} in training; "
                    "write it so"
                )
        elif name in model._numeric:
            columns[name] = read_numbers(name, columns[name])
    give_warnings(unseen.notes(), stacklevel=4)
    return [dict(zip(columns, row)) for row in zip(*columns.values())]


def _in_order(model: TreeEstimator, frame: Frame) -> Iterable[Sequence[Any]]:
    """Return columns by position, unless their labels, such as 1 and 0, say otherwise."""
    own, cells = [each.name for each in model.tree_.attributes], list(frame.columns.values())
    if len(cells) != len(own):
        raise DataError(
            f"X has {len(cells)} features, but {type(model).__name__} is expecting "
            f"{len(own)} features as input"
        )
    labels = list(frame.labels or (frame.columns if frame.named else ()))
    numbers = model._labels or [str(position) for position in range(len(own))]
    for trained in (numbers, own):
        if set(labels) == set(trained) and len(set(labels)) == len(own):
            return map(dict(zip(labels, cells)).__getitem__, trained)
    unlike = f"X has columns {show_names(labels)}, not {show_names(model._labels or own)}"
    if model._labels and labels and not frame.named and not hasattr(model, "feature_names_in_"):
        raise DataError(f"{unlike}; give those, or to bind by position give X as an array")
    if frame.named or (model._labels and labels):
        give_warnings([f"{unlike}, so they are bound by position"], stacklevel=5)
    return cells
