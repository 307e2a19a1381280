"""Regression, the choice of alpha and costs, beside scikit-learn and rpart and on public data."""

import csv
import json
import subprocess
from math import sqrt
from pathlib import Path
from random import Random

import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.class_weight import compute_class_weight

import dtref
from dtref import CART, estimate, fit
from dtref.data.folds import random_folds
from dtref.estimator import TreeRegressor
from dtref.evaluate import holdout
from dtref.oracle import check
from dtref.show import explain

from ..support import close
from ..support.regression import noisy_rows, regression
from ..support.strategies import to_table

pytestmark = pytest.mark.usefixtures("plain_and_quick")


def arrays(rows):
    return np.array(rows)[:, :-1], np.array(rows)[:, -1]


def estimates(tree, rows):
    return [estimate(tree, row) for row in regression(rows).rows()]


def fold_numbers(table, folds):
    dealt = random_folds(table, range(len(table)), folds, 0)
    return [next(n for n, fold in enumerate(dealt) if row in fold) for row in range(len(table))]


@pytest.mark.parametrize("seed", range(20))
def test_scikit_learns_answers_path_and_importances(seed):
    """With at least 5 rows in a leaf nothing ties, so new rows agree too."""
    rows, new, least = noisy_rows(seed), noisy_rows(seed + 1000, 60), (5, 10)[seed % 2]
    weights = [1 - Random(seed * 1000 + row).random() * (seed % 4 > 1) / 2 for row in range(200)]
    table, options = regression(rows, weights), {"min_weight_fraction_leaf": least / sum(weights)}
    options = options if seed % 4 > 1 else {"min_samples_leaf": least}
    working = json.loads(explain(table, CART(min_leaf=least), depth=99).render("json"))
    assert not any(node["tied"] for node in working["nodes"])
    path = DecisionTreeRegressor(**options).cost_complexity_pruning_path(*arrays(rows), weights)
    stages = dtref.pruning_path(fit(table, CART(min_leaf=least)))
    assert [stage.alpha for stage in stages] == close(list(path.ccp_alphas))
    assert [stage.cost for stage in stages] == close(list(path.impurities))
    for alpha in (0, 0.05):
        theirs = DecisionTreeRegressor(ccp_alpha=alpha, **options).fit(*arrays(rows), weights)
        ours = fit(table, CART(alpha=alpha, min_leaf=least))
        assert estimates(ours, new) == close(list(theirs.predict(arrays(new)[0])))
        shares = list(dtref.feature_importance(ours).values())
        assert shares == close(list(theirs.feature_importances_))


@pytest.mark.parametrize("seed", range(10))
def test_whatever_its_ties_the_training_rows_agree_and_check_takes_its_tree(seed):
    rows, least = noisy_rows(seed), 1 + seed % 2
    theirs = DecisionTreeRegressor(min_samples_leaf=least, random_state=seed).fit(*arrays(rows))
    ours = fit(regression(rows), CART(min_leaf=least))
    assert estimates(ours, rows) == close(list(theirs.predict(arrays(rows)[0])))
    assert check(regression(rows), theirs)
    theirs.set_params(splitter="random").fit(*arrays(rows))
    assert check(regression(rows), theirs, CART(min_leaf=least)).failures


@pytest.mark.parametrize("seed", range(5))
def test_every_risk_is_that_of_refitting_scikit_learn(seed):
    rows = noisy_rows(seed)
    (cells, targets), folds = arrays(rows), np.array(fold_numbers(regression(rows), 5))
    stages = fit(regression(rows), CART(alpha="cv", min_leaf=10, folds=5)).validation.stages
    for stage, after in zip(stages, stages[1:]):
        model = DecisionTreeRegressor(
            min_samples_leaf=10, ccp_alpha=sqrt(stage.alpha * after.alpha)
        )
        errors = [
            model.fit(cells[folds != n], targets[folds != n]).predict(cells[folds == n])
            - targets[folds == n]
            for n in range(5)
        ]
        assert stage.error == close(np.mean(np.concatenate(errors) ** 2))


def rpart(folder, table, folds, least, depth):
    with (folder / "table.csv").open("w", newline="") as file:
        rows = [[*row.values(), n + 1] for row, n in zip(table.rows(), fold_numbers(table, folds))]
        csv.writer(file).writerows([[*(a.name for a in table.attributes), "y", "fold"], *rows])
    script = Path(__file__).with_name("rpart.R")
    command = ["Rscript", script, folder / "table.csv", str(least), str(depth)]
    return json.loads(subprocess.check_output(command))


@pytest.mark.parametrize("seed", range(12))
def test_rparts_answers_and_table_of_errors(tmp_path, seed):
    table = regression(noisy_rows(seed))
    theirs, tree = rpart(tmp_path, table, 5, 10, 30), fit(table, CART(min_leaf=10))
    assert [estimate(tree, row) for row in table.rows()] == close(theirs["fitted"])
    stages = fit(table, CART(alpha="cv", min_leaf=10, folds=5)).validation.stages[::-1]
    keys = {
        "CP": "alpha",
        "rel error": "training_error",
        "xerror": "error",
        "xstd": "standard_error",
    }
    for key, name in keys.items():
        shares = [getattr(stage, name) / stages[0].training_error for stage in stages]
        assert shares == close(theirs[key]), key


@pytest.mark.parametrize("levels", [(3, 6), (14,)])
@pytest.mark.parametrize("seed", range(4))
def test_rparts_subsets(tmp_path, seed, levels):
    table = regression(noisy_rows(seed, levels=levels))
    tree = fit(table, CART(max_depth=3))
    assert any(node.subset for node in tree.nodes)
    assert [estimate(tree, row) for row in table.rows()] == close(
        rpart(tmp_path, table, 2, 1, 3)["fitted"]
    )


def test_the_worked_example_of_the_golf_players(shared):
    table = dtref.read(shared / "data" / "golf_players.csv", task="regression")
    tree = fit(table, CART(max_depth=2))
    six = lambda figures: pytest.approx(figures, abs=1e-6)  # noqa: E731
    assert tree.nodes[0].tally == six((14, 39.785714, 1216.357143))
    assert [n.label for n in tree.nodes if not n.children] == six([44.333333, 52, 39.625, 27.5])
    assert estimate(tree, {"Outlook": None, "Temperature": "Hot"}) == six(32.309524)
    offers = json.loads(explain(table).render("json"))["nodes"][0]["attributes"]
    assert [14 * each["gain"] for each in offers] == six(
        [234.007143, 87.14881, 68.642857, 47.14881]
    )
    assert fold_numbers(table, 7) == [4, 6, 1, 6, 5, 3, 2, 4, 0, 5, 1, 2, 0, 3]
    for rule in ("cv", "1se"):
        chosen = fit(table, CART(alpha=rule, max_depth=2, folds=7))
        assert chosen.leaves == 1
        assert [list(vars(stage).values()) for stage in chosen.validation.stages] == [
            six([0, 4, 50.217262, 157.905820, 51.522870]),
            six([3.148810, 3, 53.366071, 186.688826, 51.485024]),
            six([16.758291, 1, 86.882653, 111.408730, 27.395598]),
        ]


def test_the_figures_of_an_evaluation_are_scikit_learns():
    rows, new, weights = noisy_rows(1), noisy_rows(2), [1 + row % 3 / 2 for row in range(200)]
    tree = fit(regression(rows), CART(min_leaf=5))
    result, pair = holdout(tree, regression(new, weights)), (arrays(new)[1], estimates(tree, new))
    theirs = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    assert [result.rmse, result.mae, result.r2] == close(
        [each(*pair, sample_weight=weights) for each in theirs]
    )
    rows, new = ([[*row[:-1], int(row[-1] > 4)] for row in each] for each in (rows, new))
    tree, test = fit(to_table(rows), class_weight="balanced"), to_table(new, weights)
    balance = compute_class_weight("balanced", classes=np.array([0, 1]), y=arrays(rows)[1])
    assert tree.costs == close(list(balance))
    chances = [dtref.probabilities(tree, row)[1] for row in test.rows()]
    area = metrics.roc_auc_score(arrays(new)[1], np.round(chances, 12), sample_weight=weights)
    assert holdout(tree, test).auc == close(area)


def test_a_search_over_the_regressor():
    grid = {"alpha": [0, "1se"]}
    search = GridSearchCV(TreeRegressor(folds=3), grid, cv=3).fit(*arrays(noisy_rows(0)))
    assert (search.best_params_, search.best_score_ > 0.4) == ({"alpha": "1se"}, True)
