"""The table behind a choice of alpha (rules R10 to R12)."""

from dataclasses import replace

import pytest

import dtref
from dtref import CART, fit
from dtref.evaluate import holdout
from dtref.learners.cart.choosing_alpha import chosen_stage
from dtref.learners.cart.path_table import error_meaning, path_rows, thinned
from dtref.model.validation import ValidatedStage, Validation

from ..support import close, data, line, refuses
from ..support.regression import noisy_rows, numbers, regression
from .test_choosing_alpha import assert_chosen_by_definition

CHOOSING = CART(alpha="cv", folds=2)


def scaled(unit):
    return regression([[*cells, y * unit] for *cells, y in noisy_rows(3, 12)])


@pytest.mark.parametrize("table", [data("tennis"), scaled(1), scaled(1e-9), scaled(1e9)])
def test_r10_typing_a_printed_alpha_gives_that_tree_and_its_training_error(table):
    """An alpha is rounded up, whatever the target's unit, and never as far as the next."""
    tree = fit(table, CHOOSING)
    for (alpha, leaves, *_), stage in zip(path_rows(tree), tree.validation.stages):
        pruned = fit(table, CART(alpha=float(alpha)))
        figures = holdout(pruned, table)
        error = 1 - figures.accuracy if table.classes else figures.rmse**2
        assert (pruned.leaves, stage.training_error) == (int(leaves), pytest.approx(error, 1e-9, 0))


@pytest.mark.parametrize(
    ("alphas", "unit", "printed"),
    [
        ([0, 0.1234561, 0.2], 1, ["0", "0.123457", "0.2"]),
        ([0.1234561, 0.1234565, 0.123457 + 5e-13], 1, ["0.1234561", "0.1234565", "0.123457"]),
        ([0.25 + 4e-13, 0.5 + 6e-13], 1, ["0.25", "0.500001"]),
        ([0.25 + 4e-10, 0.5 + 6e-10], 1000, ["0.25", "0.500001"]),
        ([0, 1e-12, 1], 1, ["0", "5e-13", "1"]),
    ],
)
def test_r10_an_alpha_has_six_digits_or_as_many_as_keep_it_from_the_next(alphas, unit, printed):
    """Half of the pruning's tolerance is forgiven, so that a round alpha is printed round."""
    errors = [0] * (len(alphas) - 1) + [unit]
    stages = tuple(ValidatedStage(a, 1, error, 0, 0) for a, error in zip(alphas, errors))
    tables = [numbers([1, 2], [1, 2])] + [line([1, 2], "ab")] * (unit == 1)
    for table in tables:
        tree = replace(fit(table, CART()), validation=Validation(0, stages))
        assert [row[0] for row in path_rows(tree)] == printed


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_r11_the_targets_unit_changes_no_choice(unit):
    """Every tolerance is relative to the variance."""
    plain, other = (fit(scaled(each), CHOOSING).validation.stages for each in (1, unit))
    assert [(s.leaves, s.error / unit**2) for s in other] == [
        (s.leaves, close(s.error)) for s in plain
    ]


def test_r11_risks_are_tied_within_a_billionth_of_the_unit():
    """Of tied stages, the last has the smallest tree."""
    stages = [ValidatedStage(0, 3 - n, 0, error, 0) for n, error in enumerate([0, 4e-9, 5e-9])]
    assert chosen_stage(stages, "cv", 4).leaves == 2
    with refuses("scale the target up"):
        fit(numbers(range(4), [0, 1e-150] * 2), CHOOSING)


def test_r12_without_costs_an_error_is_a_mistake():
    """Each then costs 1."""
    assert_chosen_by_definition(line(range(9), "aabaabbbb"), "cv")
    models = [fit(data("tennis"), CHOOSING, class_weight=each) for each in (None, {"No": 2})]
    meanings = [error_meaning(model) for model in (*models, fit(scaled(1), CHOOSING))]
    assert [word in each for word, each in zip(["wrong", "cost", "squared"], meanings)] == [1] * 3


def test_r11_a_declared_value_is_known_even_if_only_the_fold_has_it():
    """It takes the side of the values that were not chosen, and does not stop at the test."""
    table = numbers("aaabbbc", [0, 0, 0, 7, 7, 7, 7], values={"x": "abc"})
    assert fit(table, CART(alpha="cv", folds=7)).validation.stages[0].error == 0


def test_a_long_table_keeps_its_end_its_choices_and_an_even_sample():
    """Half of the rows that may be shown go to the smallest trees."""
    rows = [[number, "cv" * (number == 5)] for number in range(30)]
    assert [row[0] for row in thinned(rows, 7)] == [0, 5, 11, 22, 27, 28, 29]
    assert thinned(rows[:7], 7) == rows[:7]


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_r10_a_link_that_is_worth_nothing_is_cut_by_any_alpha_but_0(unit):
    """XOR's first test removes nothing, so its stage begins at the tolerance."""
    table = numbers([0, 0, 1, 1], [0, 2 * unit, 0, 2 * unit])
    assert [fit(table, CART(alpha=alpha)).leaves for alpha in (0, 5e-324)] == [2, 1]
    alphas = [stage.alpha for stage in dtref.pruning_path(fit(table, CART()))]
    assert alphas == [0, pytest.approx(1e-12 * unit**2, 1e-9, 0)]
    assert [stage.leaves for stage in fit(table, CHOOSING).validation.stages] == [2, 1]
