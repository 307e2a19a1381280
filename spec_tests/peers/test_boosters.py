"""One tree of XGBoost and of LightGBM: spoilt ones fail, and only a real departure shows."""

from random import Random

import pytest

from dtref import CART, Table
from dtref.oracle import check
from dtref.oracle.problem import Problem
from examples import lightgbm_adapter, xgboost_adapter

ROUNDING = ["single-precision", "idle-tests"]
DEPARTURES = {xgboost_adapter: "tiny-gain-stop", lightgbm_adapter: "drops-idle-attributes"}
each_library = pytest.mark.parametrize("adapter", DEPARTURES, ids=["xgboost", "lightgbm"])


def grown(adapter, rows, learner, weights=None):
    table = Table.from_rows(rows, ["a", "b", "y"], weights=weights, task="regression")
    return table, adapter.fit(Problem.of(table, learner).request())


def judged(table, tree, learner, *more):
    return check(table, tree, learner, allow_zero_gain_stop=True, dialect=[*ROUNDING, *more])


@each_library
@pytest.mark.parametrize("seed", range(6))
def test_it_passes_until_a_leaf_or_a_threshold_is_spoilt(adapter, seed):
    random, rows = Random(seed), []
    for _ in range(24):
        a, b = random.randrange(-4, 6) / 10, random.gauss(0, 1)
        rows.append([a, None if seed % 2 and random.random() < 0.2 else b, 9 * a + b + seed])
    weights = [random.uniform(0.5, 2) for _ in rows] if seed % 3 == 0 else None
    learner = CART(missing="side", min_leaf=1 + seed % 3, max_depth=3)
    table, tree = grown(adapter, rows, learner, weights)
    assert judged(table, tree, learner, DEPARTURES[adapter])
    root, *_, leaf = tree["nodes"]
    leaf["value"] += 1e-3
    [fault] = judged(table, tree, learner, DEPARTURES[adapter]).failures
    assert fault.kind == "wrong-value"
    root["threshold" if "threshold" in root else "less_than"] += 0.2
    fault = judged(table, tree, learner, DEPARTURES[adapter]).failures[0]
    assert (fault.kind in ("not-best", "inadmissible"), fault.path) == (True, ())


@pytest.mark.parametrize(
    ("adapter", "rows"),
    [
        (xgboost_adapter, [[1, 1, 0], [2, 1, 0.001]]),
        (lightgbm_adapter, [[2, 1, 1], [1, 1, 0], [2, 2, 1], [2, 2, 0]]),
    ],
    ids=["xgboost", "lightgbm"],
)
def test_its_departure_is_no_rounding(adapter, rows):
    verdict = judged(*grown(adapter, rows, CART()), CART())
    assert [fault.kind for fault in verdict.failures] == ["should-split"]
    assert f"(--dialect {DEPARTURES[adapter]})" in str(verdict)
    [other] = set(DEPARTURES) - {adapter}
    assert judged(*grown(other, rows, CART()), CART())
