"""An argument of the wrong type gets a `dtref.Error` that names it, from every public function."""

import inspect
import re
from collections import Counter

import pytest

import dtref
from dtref import discretize, evaluate, measures
from dtref.estimator import TreeClassifier, TreeRegressor
from dtref.export import export
from dtref.oracle import check, conform
from dtref.show import draw, explain

from ..support import TENNIS, close, data, line, refuses

TABLE = data("tennis")
TREE, ROW, BRANCHES = dtref.fit(TABLE), TABLE.rows()[0], [[2, 3], [4, 0]]
RULES, RENTS = dtref.to_rules(TREE), dtref.sample("rents")
CALLS = [
    (dtref.read, TENNIS),
    (dtref.sample, "tennis"),
    (dtref.Table.from_rows, [[1, "a"]], ["x", "y"]),
    *(
        (function, TABLE)
        for function in (dtref.fit, discretize.discretize, evaluate.cross_validate, explain)
    ),
    *((function, TREE, ROW) for function in (dtref.classify, dtref.probabilities, dtref.trace)),
    *(
        (function, TREE)
        for function in (dtref.to_rules, dtref.feature_importance, dtref.pruning_path, draw)
    ),
    (dtref.estimate, dtref.fit(RENTS), RENTS.rows()[0]),
    (TreeRegressor().fit, [[1]], [2.5]),
    (dtref.save, TREE, "model.json"),
    (dtref.load, "model.json"),
    (export, TREE, "sql"),
    (evaluate.holdout, TREE, TABLE),
    (check, TABLE, TREE),
    (conform, lambda request: {"skip": "all"}, dtref.ID3()),
    *(
        (function, TABLE, "Humidity")
        for function in (discretize.candidates, discretize.best_threshold)
    ),
    *((learner,) for learner in (dtref.ID3, dtref.C45, dtref.CART, dtref.CHAID)),
    *((learner,) for learner in (dtref.Forest, dtref.AdaBoost, dtref.Boosting)),
    *(
        (getattr(measures, name), [9, 5] if name in ("entropy", "gini", "variance") else BRANCHES)
        for name in measures.__all__
    ),
    *((function, ROW) for function in (RULES.classify, RULES[0].matches)),
    (TreeClassifier().fit, [[1]], ["a"]),
]
WRONG = [None, 3.5, object(), [[object()]], {"x": object()}, b"x", "no/such", TABLE, TREE]
OTHER_NAMES = {  # by which a message may call an argument
    "rows": "row",
    "X": "X|row",
    "columns": "column",
    "weights": "weight",
    "sample_weight": "weight",
    "branches": "branches|counts",
    "name": "sample|^name",
    "without": "without|feature",
    "implementation": "implementation|command",
    "path": "path|no/such",
    "y": r"\by\b",
}


@pytest.mark.parametrize(
    "call",
    [pytest.param(call, marks=[pytest.mark.long] * (call[0] is conform)) for call in CALLS],
    ids=lambda call: call[0].__name__,
)
def test_every_argument_of_every_function(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function, *good = call
    parameters = inspect.signature(function).parameters
    quick = {"tables": 0, "without": ["numeric", "weights"]} if function is conform else {}
    unnamed, refusals = [], 0
    for name in [
        name
        for name in parameters
        if name not in ("simplify", "fold_case", "extreme", "allow_zero_gain_stop")
    ]:
        for wrong in WRONG:
            try:
                function(**{**dict(zip(parameters, good)), **quick, name: wrong})
            except dtref.Error as error:
                refusals += 1
                is_of_the_type = isinstance(wrong, (str, dict))
                if not (is_of_the_type or re.search(OTHER_NAMES.get(name, name), str(error))):
                    unnamed.append((name, wrong, str(error)))
    assert (unnamed, refusals > 4) == ([], True)


def test_counts_may_have_keys():
    assert measures.entropy(Counter([1, 0, 1])) == close(0.9182958340544896)
    assert measures.gini(Counter("aab")) == close(4 / 9)
    branches = {"u": Counter("nnyyy"), "v": Counter("yyyy"), "w": Counter("yynnn")}
    for each in (branches, list(branches.values())):
        assert (measures.gain(each), measures.split_info(each)) == pytest.approx(
            (0.247, 1.577), abs=5e-4
        )
    for each in ([Counter("ab"), [1, 1]], iter([[1, 0], [0, 1]])):
        with refuses("branches:"):
            measures.gain(each)


@pytest.mark.parametrize(
    ("values", "weights"),
    [
        (5, None),
        (["a"], None),
        ([1, 2], [1]),
        ({1: 2, 3: 4}, None),
        ([-1e200, 1e200], None),
        ([10**400, 0], None),
        ([0, 1, 2], [1, float("inf"), float("-inf")]),
    ],
)
def test_a_variance_needs_finite_numbers_with_a_weight_each(values, weights):
    with refuses("values must be finite numbers"):
        measures.variance(values, weights)


def test_no_values_have_no_variance():
    assert measures.variance([]) == 0


def test_given_its_min_leaf_the_public_search_takes_the_learners_threshold():
    table = line([1, 2, 3, 4], "abbb", weights=[0.5, 1, 1, 1])
    assert discretize.best_threshold(table, "x").threshold == 1
    assert discretize.best_threshold(table, "x", min_leaf=1).threshold == 2
    assert dtref.fit(table, dtref.ID3(discretize="once")).nodes[0].threshold == 2
    assert discretize.discretize(table).attributes[0].values == ("<= 1", "> 1")
    assert discretize.discretize(table, min_leaf=1).attributes[0].values == ("<= 2", "> 2")


@pytest.mark.parametrize("option", ["criterion", "thresholds"])
def test_an_option_is_checked_even_where_it_is_not_needed(option):
    with refuses(f"{option} must be one of"):
        discretize.discretize(data("weather"), **{option: "bogus"})
