"""Warnings come before the fit, from the estimator as from the command line."""

import json
from math import fsum

import pytest

import dtref
from dtref import estimator
from dtref.api.weight_scale import weight_warnings
from dtref.cli import commands
from dtref.data.costs import with_costs
from dtref.estimator import TreeClassifier
from dtref.evaluate import holdout
from dtref.oracle import check
from dtref.show import draw, explain

from ..support import SAMPLES, close, line

SIZES, HALVES = [row / 2 for row in range(40)], ["a"] * 20 + ["b"] * 20
DOUBTS = {
    "column 'x' looks like an ID": ([f"r{row}" for row in range(40)], HALVES, [1] * 40),
    "looks like a measurement": (SIZES, [row * 100 for row in range(40)], [1] * 40),
    "40 rows add up to only 1, so the tree will stop early": (SIZES, HALVES, [1 / 40] * 40),
    "a cut needs twice as many rows, whatever they weigh": (SIZES, HALVES, [100] * 40),
}


def interrupt(*arguments):
    raise KeyboardInterrupt


@pytest.mark.parametrize("words", DOUBTS)
def test_a_warning_does_not_wait_for_the_fit(cli, write, monkeypatch, words):
    cells, labels, weights = DOUBTS[words]
    for module, name in (
        (estimator.base, "fit"),
        (commands, "fit_observed"),
        (dtref.evaluate.trials, "fit_observed"),
        (dtref.show.explanation, "fit_observed"),
    ):
        monkeypatch.setattr(module, name, interrupt)
    with pytest.warns(UserWarning, match=words) as caught, pytest.raises(KeyboardInterrupt):
        TreeClassifier().fit([{"x": cell} for cell in cells], labels, weights)
    assert [each.filename for each in caught] == [__file__]
    path = write("x,y,w\n" + "".join(f"{x},{y},{w}\n" for x, y, w in zip(*DOUBTS[words])))
    for command in ("fit", "evaluate", "explain"):
        status, _, said = cli(command, path, "--weight", "w")
        assert (status, words in said) == (130, True)


def test_counts_as_weights_give_j48s_leaf_and_the_reason(cli):
    _, tree, said = cli("fit", SAMPLES / "counts.csv", "--weight", "n")
    assert (tree, "C4.5 may not cut dose" in said) == ("no (200/90)\n", True)
    _, tree, said = cli("fit", SAMPLES / "counts.csv", "--weight", "n", "--algorithm", "cart")
    assert (tree.count("dose"), "warning" in said) == (2, False)


@pytest.mark.parametrize("learner", [dtref.C45(), dtref.C45(min_leaf=0), dtref.CART()])
@pytest.mark.parametrize("weight", [1e-8, 0.01, 0.1, 0.3, 0.5, 1, 3, 20, 1e6])
def test_weights_never_stop_a_clear_cut_in_silence(learner, weight):
    table = line(SIZES[14:26], HALVES[14:26], weights=[weight] * 12)
    tree, warned = dtref.fit(table, learner), list(weight_warnings(table, learner))
    assert warned if tree.leaves == 1 else weight < 0.25 or not warned
    assert fsum(dtref.probabilities(tree, {"x": None}).values()) == close(1)


@pytest.mark.parametrize("weight", [1 / 40, 1e-8])
def test_with_a_min_leaf_of_0_the_estimator_scales_shares_up(weight):
    with pytest.warns(UserWarning, match="scaled to average 1"):
        model = TreeClassifier(min_leaf=0).fit([[x] for x in SIZES], HALVES, [weight] * 40)
    assert str(model.tree_) == "x0 <= 9.5: a (20)\nx0 > 9.5: b (20)"


@pytest.mark.parametrize(
    ("weights", "shares"), [([1e-8, 3e-8], [0.25, 0.75]), ([0, 0], [0.5, 0.5])]
)
def test_probabilities_add_up_to_1_however_little_the_rows_weigh(weights, shares):
    tree = dtref.fit(line("uv", "ab", weights=weights))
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


def cut(rows, weight):
    return line(range(rows), "a" * (rows // 2) + "b" * (rows - rows // 2), weights=[weight] * rows)


STOPS, PRUNES, BARS = "min_leaf is a weight;", "also charges its tests", "may not cut x"


@pytest.mark.parametrize(
    ("table", "learner", "words"),
    [
        *[(cut(8, weight), dtref.CART(alpha="1se"), "") for weight in (0.5, 2)],
        *[(cut(8, weight), dtref.CART(alpha="1se"), "1se takes") for weight in (0.49, 2.01)],
        (cut(40, 0.24), dtref.ID3(), STOPS),
        (cut(40, 0.24), dtref.C45(min_leaf=0), PRUNES),
        (cut(40, 0.25), dtref.ID3(), ""),
        (cut(40, 0.24), dtref.ID3(min_leaf=0.9), ""),
        (cut(8, 0.9), dtref.ID3(min_leaf=4), STOPS),
        (cut(8, 0.75), dtref.ID3(min_leaf=3), ""),
        (cut(8, 0.9), dtref.ID3(min_leaf=5), ""),
        (line("uuvvvvvv", "aabbbbbb", weights=[0.9] * 8), dtref.C45(), PRUNES),
        (line("uvvvvvvv", "aabbbbbb", weights=[0.9] * 8), dtref.C45(), ""),
        (cut(12, 0.9), dtref.C45(), ""),
        (with_costs(cut(40, 1), {"a": 0.2, "b": 0.2}), dtref.ID3(), STOPS),
        (with_costs(cut(40, 1), {"a": 0.3, "b": 0.3}), dtref.CHAID(), ""),
        (with_costs(cut(40, 1), {"a": 2}), dtref.CHAID(), "p-values"),
        (with_costs(cut(40, 1), {"a": 2}), dtref.CART(), ""),
        (cut(40, 10), dtref.C45(), ""),
        *[(table, dtref.C45(), BARS) for table in (cut(40, 10.1), cut(200, 99), cut(2, 2))],
        (line([1, None], "ab", weights=[99, 99]), dtref.C45(), ""),
        (line("uv", "ab", weights=[99, 99]), dtref.C45(), ""),
    ],
)
def test_a_warning_about_weights_starts_where_they_begin_to_matter(table, learner, words):
    assert [words in each for each in weight_warnings(table, learner)] == [True] * bool(words)
