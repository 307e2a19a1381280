"""Pruning chosen by cross-validation (rules R11 and R12), and costs (rule A9)."""

from dataclasses import replace
from math import fsum, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref import CART, fit
from dtref.data.folds import random_folds

from ..support import close, data, shape
from ..support.regression import noisy_rows, number_tables, numbers, regression
from ..support.strategies import learners, raw_tables, tables, to_table

fewer = settings(max_examples=settings().max_examples // 3)


def by_refitting(table, learner, costs=None):
    """Return each stage's risk and its standard error, with a fit for every fold and stage."""
    alphas = [stage.alpha for stage in dtref.pruning_path(fit(table, learner, class_weight=costs))]
    betas = [*(sqrt(a) * sqrt(b) for a, b in zip(alphas, alphas[1:])), 1e300]
    used = [row for row, weight in enumerate(table.weights) if weight]
    rows, total, found = table.rows(), fsum(table.weights), []
    for beta in betas:
        errors = []
        for fold in random_folds(table, used, learner.folds, learner.seed):
            kept = [row for row in used if table.weights[row] > fold.get(row, 0)]
            rest = dtref.Table.from_rows(  # anew, so that it has only its own rows' values
                [rows[row] for row in kept],
                weights=[table.weights[row] - fold.get(row, 0) for row in kept],
                nominal=[each.name for each in table.attributes if each.values],
                values={"class": table.classes} if table.classes else {},
                task=table.task,
            )
            tree = fit(rest, replace(learner, alpha=beta), class_weight=costs)
            for row in fold:
                actual, answer = rows[row]["class"], dtref.trace(tree, rows[row]).label
                is_number = table.task == "regression"
                loss = (actual - answer) ** 2 if is_number else (actual != answer)
                errors.append((fold[row], loss * (costs or {}).get(actual, 1)))
        risk = fsum(w * e for w, e in errors) / total
        found.append((risk, sqrt(fsum(w * (e - risk) ** 2 for w, e in errors)) / total))
    return found


def assert_chosen_by_definition(table, rule, costs=None, missing="fractional"):
    folds = min(3, len(table) - table.weights.count(0))
    learner = CART(folds=folds, seed=7, max_depth=3, missing=missing)
    tree = fit(table, replace(learner, alpha=rule), class_weight=costs)
    stages, risks = tree.validation.stages, by_refitting(table, learner, costs)
    assert [(each.error, each.standard_error) for each in stages] == list(map(close, risks))
    last_within = lambda limit: max(k for k, (r, _) in enumerate(risks) if r <= limit + 1e-9)  # noqa: E731
    chosen = last_within(min(risks)[0])
    chosen = last_within(sum(risks[chosen])) if rule == "1se" else chosen
    assert (tree.validation.alpha, tree.leaves) == (stages[chosen].alpha, stages[chosen].leaves)
    again = fit(table, replace(learner, alpha=tree.validation.alpha), class_weight=costs)
    assert again.nodes == tree.nodes


def has_two_rows(table):
    return len(table) - table.weights.count(0) > 1


@fewer
@given(number_tables().filter(has_two_rows), st.sampled_from(["cv", "1se"]))
def test_r11_one_tree_for_each_fold_gives_the_risks_of_refitting_at_every_alpha(table, rule):
    """Pruned trees nest, so one tree holds them all."""
    assert_chosen_by_definition(table, rule)


@fewer
@given((tables() | number_tables()).filter(has_two_rows))
def test_r11_so_it_does_when_missing_cells_take_a_side(table):
    """A held-out row follows the side, and so does a value that only its fold has."""
    assert_chosen_by_definition(table, "cv", missing="side")


@pytest.mark.parametrize("rule", ["cv", "1se"])
def test_r11_on_a_table_where_the_two_rules_differ(rule):
    """Small tables mostly choose one leaf by both."""
    table = regression(noisy_rows(3, 60))
    assert_chosen_by_definition(table, rule)
    cv, wider = (fit(table, CART(alpha=r, folds=3, seed=7, max_depth=3)) for r in ("cv", "1se"))
    assert 1 < wider.leaves < cv.leaves


def test_r11_a_value_that_only_the_fold_has_is_unseen():
    """Each of the eight rare values gets the mean of the 19 other rows, and not b's 10."""
    cells = [*"aaaaaabbbbbb", *"cdefghij"]
    tree = fit(numbers(cells, [10 * (x == "b") for x in cells]), CART(alpha="cv", folds=20))
    assert (tree.leaves, tree.validation.stages[0].error) == (2, close(8 / 20 * (60 / 19) ** 2))


def test_r11_folds_are_dealt_from_the_canonical_order():
    """The first shuffle of the stream 0 begins with these draws, and the file's order is moot."""
    table = data("tennis")
    folds = list(map(list, random_folds(table, range(14), 7, 0)))
    order = [7, 12, 13, 3, 6, 5, 4, 14, 10, 9, 8, 11, 2, 1]
    assert folds[0][0] + 1 == order[0xE220A8397B1DCDAF % 14]
    backwards = table.take(range(13, -1, -1))
    assert [
        [13 - row for row in fold] for fold in random_folds(backwards, range(14), 7, 0)
    ] == folds


@fewer
@given(tables().filter(has_two_rows), st.sampled_from(["cv", "1se"]), st.sampled_from([1, 5, 0.5]))
def test_r12_for_classes_an_error_is_the_cost_of_the_mistake(table, rule, cost):
    """The weights that the risk is a mean over are the rows' own."""
    assert_chosen_by_definition(table, rule, {table.classes[0]: cost})


@fewer
@given(raw_tables(), learners, st.sampled_from([2, 5, 0.5]))
def test_a9_a_class_weight_multiplies_the_weights_of_its_rows(rows, learner, cost):
    """So every learner has costs, with no rule of its own."""
    dear = rows[0][-1]
    weighted = fit(to_table(rows, [cost if row[-1] == dear else 1 for row in rows]), learner)
    costed = fit(to_table(rows), learner, class_weight={dear: cost})
    assert (shape(costed), costed.nodes) == (shape(weighted), weighted.nodes)


def test_a9_balanced_classes_weigh_the_same_and_keep_the_total():
    """Tennis has 5 of No and 9 of Yes."""
    tree = fit(data("tennis"), class_weight="balanced")
    assert (tree.costs, tree.nodes[0].weights) == (close([7 / 5, 7 / 9]), close([7, 7]))
