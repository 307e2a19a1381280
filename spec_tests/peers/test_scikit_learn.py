import pickle
from random import Random

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context, metrics
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.exceptions import UnsetMetadataPassedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier

import dtref
from dtref.estimator import TreeClassifier
from dtref.evaluate import holdout
from dtref.oracle import check, conform
from dtref.show import explain
from examples import scikit_learn_adapter

from ..support import close, refuses
from ..support.exported import python_classes
from ..support.strategies import to_table


def numeric_rows(seed, size=120):
    random = Random(seed)
    cells = [[random.randrange(2**20) / 2**10 for _ in range(3)] for _ in range(size)]
    return cells, [int(a + b + random.gauss(0, 300)) // 700 % 3 for a, b, _ in cells]


@pytest.mark.parametrize("criterion", ["gini", "gain"])
@pytest.mark.parametrize("seed", range(25))
def test_where_nothing_ties_trees_alphas_and_importances_are_the_same(seed, criterion):
    """Random weights, and a depth that leaves every node many rows, rule out ties."""
    cells, labels = numeric_rows(seed, 400)
    weights = [1 + Random(seed * 1000 + row).random() for row in range(len(cells))]
    table = to_table([[*row, label] for row, label in zip(cells, labels)], weights)
    assert "It ties with" not in " ".join(
        str(explain(table, dtref.CART(criterion, max_depth=3))).split()
    )
    theirs = DecisionTreeClassifier(criterion=criterion.replace("gain", "entropy"), max_depth=3)
    path = theirs.cost_complexity_pruning_path(cells, labels, weights)
    stages = dtref.pruning_path(dtref.fit(table, dtref.CART(criterion, max_depth=3)))
    assert [stage.alpha for stage in stages] == close(list(path.ccp_alphas))
    assert [stage.cost for stage in stages] == close(list(path.impurities))
    for alpha in path.ccp_alphas * (1 + 1e-9):  # exactly on a link, its rounding decides
        theirs.set_params(ccp_alpha=alpha).fit(cells, labels, weights)
        ours = dtref.fit(table, dtref.CART(criterion, alpha, max_depth=3))
        tests = zip(theirs.tree_.feature, theirs.tree_.threshold)
        expected = [(f"x{f}", t) if f >= 0 else (None, None) for f, t in tests]
        assert [(node.attribute, node.threshold) for node in ours.nodes] == expected
        assert list(dtref.feature_importance(ours).values()) == close(
            list(theirs.feature_importances_)
        )


@pytest.mark.parametrize("seed", range(20))
def test_check_takes_a_fitted_tree_whatever_its_ties(seed):
    cells, labels = numeric_rows(seed)
    table = to_table([[*row, label] for row, label in zip(cells, labels)])
    options = {
        "random_state": seed,
        "criterion": ["gini", "entropy"][seed % 2],
        "min_samples_leaf": [1, 3, 0.05][seed % 3],
    }
    assert check(table, DecisionTreeClassifier(**options).fit(cells, labels))
    at_random = DecisionTreeClassifier(splitter="random", **options).fit(cells, labels)
    assert check(table, at_random, dtref.CART()).failures
    for limit in ({"ccp_alpha": 0.01}, {"min_samples_split": 0.1}, {"min_impurity_decrease": 0.01}):
        model = DecisionTreeClassifier(**limit, **options).fit(cells, labels)
        assert check(table, model)
        assert check(table, model.set_params(**dict.fromkeys(limit, 0.2))).failures


@pytest.mark.filterwarnings("ignore:The number of unique classes")  # one case has forty
def test_a_function_may_reply_with_numpys_values():
    def answer(request):
        reply = scikit_learn_adapter.fit(request)
        for node in reply.get("nodes", ()):
            node.update({key: np.array(value)[()] for key, value in node.items()})
        return (
            {**reply, "probabilities": np.array(reply["probabilities"])}
            if "nodes" in reply
            else reply
        )

    dialect = ["single-precision", "min-leaf-in-rows"]
    report = conform(
        answer, dtref.CART(), without=["nominal", "missing"], dialect=dialect, tables=30
    )
    assert report, str(report)


def test_the_figures_of_an_evaluation():
    (cells, labels), (new_cells, truth) = numeric_rows(1), numeric_rows(2)
    tree = dtref.fit(to_table([[*row, label] for row, label in zip(cells, labels)]))
    weights = [1 + row % 3 / 2 for row in range(len(truth))]
    test = to_table([[*row, label] for row, label in zip(new_cells, truth)], weights)
    result, guesses = holdout(tree, test), [dtref.classify(tree, row) for row in test.rows()]
    assert result.kappa == close(metrics.cohen_kappa_score(truth, guesses, sample_weight=weights))
    assert np.allclose(
        result.confusion, metrics.confusion_matrix(truth, guesses, sample_weight=weights)
    )
    theirs = metrics.precision_recall_fscore_support(truth, guesses, sample_weight=weights)
    assert np.allclose(
        [list(each.values()) for each in (result.precision, result.recall, result.f1)], theirs[:3]
    )


@pytest.fixture
def frame():
    rows = range(120)
    return pd.DataFrame(
        {
            "text": [["red", "green", None][row % 3] for row in rows],
            "grade": pd.Categorical([[3, 1, 2, None][row % 4] for row in rows], [3, 2, 1]),
            "band": pd.cut(list(rows), 3),
            "flag": [row % 5 == 0 for row in rows],
            "day": pd.to_datetime(
                [f"2024-01-{row % 28 + 1:02}" if row % 11 else None for row in rows]
            ),
            "count": pd.array([row % 7 or None for row in rows], "Int64"),
            "maybe": pd.array([[True, False, None][row // 3 % 3] for row in rows], "boolean"),
            "size": np.array([row % 13 / 8 for row in rows], "float32"),
        }
    )


@pytest.mark.parametrize(
    "column", ["text", "grade", "band", "flag", "day", "count", "maybe", "size"]
)
def test_each_kind_of_pandas_column_is_learnt_and_bound_by_name(frame, column):
    known = frame[frame[column].notna()]
    labels = np.where(known[column] == known[column].iloc[0], "same", "other")
    model = TreeClassifier("id3").fit(known[[column]], labels)
    assert list(model.predict(known[known.columns[::-1]])) == list(labels)
    assert np.allclose(model.predict_proba(frame).sum(axis=1), 1)
    kind = {"day": "date", "count": "numeric", "size": "numeric"}.get(column, "nominal")
    assert model.tree_.attributes[0].type == kind
    with refuses(f"lacks {column}"):
        model.predict(frame.drop(columns=column))


def test_numpy_and_pandas_scalars_in_a_row(frame):
    tree = (
        TreeClassifier("id3")
        .fit(frame.drop(columns="band"), [row % 2 + row // 60 for row in range(120)])
        .tree_
    )
    rows = [{name: frame[name].iloc[row] for name in frame} for row in range(120)]
    assert [dtref.classify(tree, row) for row in rows] == python_classes(tree, rows)
    days = np.array([["2024-01-01"], ["2024-01-02"]], "datetime64[ns]")
    model = TreeClassifier("id3").fit(days, ["a", "b"])
    assert str(model.tree_).startswith("x0 <= 2024-01-01: a")
    assert dtref.classify(model.tree_, {"x0": days[1, 0]}) == "b"


def test_pipelines_searches_ensembles_and_pickles(frame):
    labels = pd.Series(np.where(frame["flag"] | (frame["size"] > 1), "yes", "no"), name="outcome")
    pipeline = Pipeline([("same", FunctionTransformer()), ("tree", TreeClassifier())])
    assert cross_val_score(pipeline, frame, labels, cv=3).min() > 0.9
    grid = {"tree__algorithm": ["cart", dtref.ID3()], "tree__max_depth": np.array([0, 3])}
    search = GridSearchCV(pipeline, grid, cv=3, scoring="roc_auc", error_score="raise").fit(
        frame, labels
    )
    assert search.best_params_["tree__max_depth"] == 3
    bag = BaggingClassifier(TreeClassifier(), random_state=0).fit(
        frame.drop(columns="band"), labels
    )
    assert bag.score(frame.drop(columns="band"), labels) > 0.95
    model = clone(search.best_estimator_[-1]).fit(frame, labels)
    assert pickle.loads(pickle.dumps(model)).tree_ == model.tree_
    assert model.feature_importances_[[3, 7]].sum() == close(1)


def test_metadata_routing():
    cells, labels = [[row % 2 * 50 + row] for row in range(12)], [0, 1] * 6
    weights = np.array([1, 3] * 6)
    with refuses("enable_metadata_routing=True"):
        TreeClassifier().set_fit_request(sample_weight=True)
    with config_context(enable_metadata_routing=True):
        assert list(
            cross_val_score(make_pipeline(TreeClassifier("cart")), cells, labels, cv=2)
        ) == [1, 1]
        with pytest.raises(UnsetMetadataPassedError):
            make_pipeline(TreeClassifier()).fit(cells, labels, sample_weight=weights)
        model = TreeClassifier("cart", max_depth=0).set_fit_request(sample_weight="importance")
        model = clone(pickle.loads(pickle.dumps(model.set_fit_request())))
        for wanted, score in ((True, 0.75), (False, 0.5)):
            params = {"importance": weights, **({"sample_weight": weights} if wanted else {})}
            model.set_score_request(sample_weight=wanted)
            assert list(cross_val_score(model, cells, labels, cv=2, params=params)) == [score] * 2


@pytest.mark.filterwarnings("ignore:the weights of")
@pytest.mark.parametrize("algorithm", ["c45", "id3", "cart"])
def test_the_manuals_advice_for_adaboost_works(algorithm):
    cells, labels = [[row] for row in range(20)], ["a"] * 10 + ["b"] * 10
    boosted = AdaBoostClassifier(TreeClassifier(algorithm, min_leaf=0))
    assert boosted.fit(cells, labels).score(cells, labels) == 1


def test_check_takes_small_weights_and_refuses_several_outputs():
    (cells, labels), weights = (
        numeric_rows(0),
        [1 / 128] * 120,
    )  # inexact sums make it split pure nodes
    table = to_table([[*row, label] for row, label in zip(cells, labels)], weights)
    assert check(table, DecisionTreeClassifier().fit(cells, labels, weights))
    with refuses("several outputs"):
        check(table, DecisionTreeClassifier().fit(cells, np.c_[labels, labels]))


@pytest.mark.filterwarnings("ignore:.* looks like an ID")
def test_names_bind_wherever_pandas_has_them():
    mixed = pd.DataFrame({"a": [1, 2, 3, 4], 2020: [4, 3, 2, 1]})
    model = TreeClassifier("id3").fit(mixed, pd.cut([1, 1, 9, 9], 2))
    assert list(model.predict(mixed[[2020, "a"]])) == list(model.classes_[[0, 0, 1, 1]])
    series = [row for _, row in pd.DataFrame({"x": [1], "c": ["a"]}).iterrows()]
    assert dtref.Table.from_rows(series, ["c", "x"]).rows() == [{"c": "a", "x": 1}]
    flags = pd.DataFrame({"f": [True, False]})
    assert list(TreeClassifier("id3").fit(flags, ["a", "b"]).predict(flags.to_numpy(float))) == [
        "a",
        "b",
    ]
