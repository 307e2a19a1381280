"""Warnings come before the fit, from the estimator as from the command line."""

import json

import pytest

import dtref
from dtref import estimator
from dtref.cli import commands
from dtref.estimator import TreeClassifier
from dtref.evaluate import holdout
from dtref.oracle import check
from dtref.show import draw, explain

from ..support import close, line

SIZES, HALVES = [row / 2 for row in range(40)], ["a"] * 20 + ["b"] * 20
DOUBTS = {
    "column 'x' looks like an ID": ([f"r{row}" for row in range(40)], HALVES, [1] * 40),
    "looks like a measurement": (SIZES, [row * 100 for row in range(40)], [1] * 40),
    "40 rows add up to only 1, and": (SIZES, HALVES, [1 / 40] * 40),
}


def interrupt(*arguments, **options):
    raise KeyboardInterrupt


@pytest.mark.parametrize("words", DOUBTS)
def test_the_estimators_warning_does_not_wait_for_the_fit(monkeypatch, words):
    cells, labels, weights = DOUBTS[words]
    monkeypatch.setattr(estimator.fitting, "fit", interrupt)
    with pytest.warns(UserWarning, match=words) as caught, pytest.raises(KeyboardInterrupt):
        TreeClassifier().fit([{"x": cell} for cell in cells], labels, weights)
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize("command", ["fit", "evaluate", "explain"])
def test_nor_does_a_commands(cli, write, monkeypatch, command):
    for module in (commands, dtref.evaluate.trials, dtref.show.explanation):
        monkeypatch.setattr(module, "fit_observed", interrupt)
    rows = [f"{row},{SIZES[row]},{HALVES[row]},0.025\n" for row in range(40)]
    status, _, said = cli(command, write("id,x,y,w\n" + "".join(rows)), "--weight", "w")
    assert (status, "'id' looks like an ID" in said, "add up to only 1" in said) == (
        130,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("weights", "shares"), [([1e-8, 3e-8], [0.25, 0.75]), ([0, 0], [0.5, 0.5])]
)
def test_probabilities_add_up_to_1_however_little_the_rows_weigh(weights, shares):
    tree = dtref.fit(line("uv", "ab", weights=weights), dtref.C45(j48=True))
    assert list(dtref.probabilities(tree, {}).values()) == close(shares)


@pytest.mark.parametrize(
    ("weights", "noun", "other"), [(None, "rows", "weight"), ([2] * 4, "weight", "rows")]
)
def test_a_weight_is_not_called_a_number_of_rows(cli, weights, noun, other):
    table = line("uuvv", "aabb", weights=weights)
    dtref.save(dtref.fit(table), "model.json")
    tree = dtref.load("model.json")
    assert (noun in draw(tree, "dot"), other in draw(tree, "dot").replace("font-weight", "")) == (
        True,
        False,
    )
    assert f"class  {noun}" in str(holdout(tree, table))
    assert f"{noun.title()}: {4 * table.weights[0]:.0f} (" in str(explain(table))
    assert f"  {noun} here: a" in str(check(table, {"class": "a"}, dtref.ID3()))
    assert ("by weight" in cli("rules", "model.json")[2]) == bool(weights)
    assert json.dumps(holdout(tree, table).to_json()).count("weighted") == bool(weights)


@pytest.mark.parametrize("rows", [1000, 1001])
def test_a_likely_id_is_named_before_a_long_fit(cli, write, monkeypatch, rows):
    monkeypatch.setattr(commands, "fit_observed", interrupt)
    path = write("who,y\n" + "".join(f"p{row},{'ab'[row % 2]}\n" for row in range(rows)))
    assert ("'who' looks like an ID" in cli("fit", path)[2]) == (rows > 1000)
