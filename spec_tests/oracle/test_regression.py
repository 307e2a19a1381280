"""`check` and `conform` on a target that is a number."""

import json
import shlex
import sys

import pytest

import dtref
from dtref import CART, fit
from dtref.oracle import check, conform
from dtref.oracle.dialects import Dialect
from dtref.oracle.tables.plan import Schedule

from ..support import refuses
from ..support.regression import FOURTEEN, numbers, regression
from ..support.submitted import dtref_itself, kinds, node, small_tables

STEPS = numbers([1, 2, 3, 4], [1, 3, 10, 10])
MEAN_ONLY = """
import json, sys
for line in sys.stdin:
    targets = [row[-1] for row in json.loads(line)["rows"]]
    print(json.dumps({"value": sum(targets) / len(targets)}), flush=True)
"""


def cut(threshold, low, high):
    return node("x", {"value": low}, {"value": high}, threshold=threshold)


@pytest.mark.parametrize(
    ("tree", "learner", "expected"),
    [
        (cut(2.5, 2, 10), CART(max_depth=1), []),
        (cut(2, 2 + 1e-9, 10), CART(max_depth=1), []),
        (cut(2.5, 2 + 1e-8, 10), CART(max_depth=1), ["wrong-value"]),
        (cut(2.5, None, 10), CART(max_depth=1), ["wrong-value"]),
        (cut(1.5, 1, 23 / 3), CART(max_depth=1), ["not-best"]),
        (cut(2.5, 2, 10), CART(), ["should-split"]),
        (cut(2.5, 2, 10), CART(alpha=0.5), []),  # the lower cut saves 2 in 4 rows
        (cut(2.5, 2, 10), CART(alpha=0.49), ["should-split"]),
        (cut(2.5, 2, 10), CART(alpha=16.1), ["should-be-leaf"]),
        (cut(2.5, 2, 10), CART(min_gain=1.01), []),
        (cut(2.5, 2, 10), CART(min_gain=0.99), ["should-split"]),
        ({**cut(2.5, 2, 10), "mean": 7}, CART(max_depth=1), ["wrong-value"]),
        ({"value": 6, "weights": [4], "squared_error": 66}, CART(max_depth=0), []),
        ({"value": 6, "weights": [5]}, CART(max_depth=0), ["wrong-weights"]),
        ({"value": 6, "squared_error": 16.5}, CART(max_depth=0), ["wrong-weights"]),
    ],
)
def test_each_kind_of_fault(tree, learner, expected):
    assert kinds(STEPS, tree, learner) == expected


def test_a_finding_can_be_confirmed_by_hand():
    assert str(check(STEPS, cut(1.5, 1, 23 / 3), CART(max_depth=1))).split("\n")[2:5] == [
        "  rows here: 4, mean 6",
        "  taken: x <= 1.5, score 8.33333, branches [1, mean 1] [3, mean 7.66666666667]",
        "  best : x <= 2, score 16, branches [2, mean 2] [2, mean 10]",
    ]


def test_the_best_test_may_be_another_cut_of_the_same_attribute():
    """District beats this cut, but the one at 66 beats District."""
    stump = node("Area", {"value": 0}, {"value": 0}, threshold=52.5)
    finding, *leaves = check(dtref.sample("rents"), stump, CART(max_depth=1)).failures
    assert [each.kind for each in leaves] == ["wrong-value"] * 2
    assert finding.best["test"] == "Area <= 60"


@pytest.mark.parametrize(("unit", "offset"), [(1, 1e15), (1e-200, 0), (1e150, 0)])
def test_the_arithmetic_is_exact_at_any_scale(unit, offset):
    table = numbers([1, 2, 3, 4], [y * unit + offset for y in (1, 3, 10, 10)])
    right, wrong = (
        cut(t, *(y * unit + offset for y in ys)) for t, *ys in [(2, 2, 10), (1, 1, 23 / 3)]
    )
    assert [kinds(table, each, CART(max_depth=1)) for each in (right, wrong)] == [[], ["not-best"]]


def test_many_values_are_checked_unless_min_leaf_binds():
    table = numbers(FOURTEEN, [*range(13), 500])
    assert check(table, fit(table))
    wrong = node("x", {"value": 0}, {"value": 578 / 13}, subset=FOURTEEN[:1])
    assert kinds(table, wrong, CART(max_depth=1)) == ["not-best"]
    assert check(table, fit(table, CART(min_leaf=2))).unchecked[0].kind == "too-many-values"


def test_a_chosen_alpha_is_checked_as_recorded():
    rents = dtref.sample("rents")
    document = fit(rents, CART(alpha="1se")).to_json()
    assert check(rents, document)
    document["validation"]["alpha"] = 0
    assert set(kinds(rents, document)) == {"should-split"}
    with refuses("did not choose its alpha by cv"):
        check(rents, document, CART(alpha="cv"))
    with refuses("give the alpha that it chose"):
        check(STEPS, {"value": 6}, CART(alpha="cv"))


@pytest.mark.parametrize(
    ("tree", "learner", "message"),
    [
        ({"class": 6}, CART(), "neither 'value' nor 'attribute'"),
        ({"value": "6"}, CART(), "'value'"),
        ({"value": 6}, dtref.ID3(), "grown by CART"),
        (": six (4.0)", CART(), "cannot read"),
    ],
)
def test_what_is_no_regression_tree_is_refused(tree, learner, message):
    with refuses(message):
        check(STEPS, tree, learner)
    with refuses("overflow"):
        check(regression([[1, -1e200], [2, 1e200]]), {"value": 0}, CART())


def test_a_request_has_a_task_and_no_classes():
    schedule = Schedule(Dialect.of(CART(), task="regression"))
    for name in ("rents", "xor-nominal", "random-0-1", "hard-0-0"):
        request = schedule.trial(name).problem.request()
        assert (request["task"], "classes" in request) == ("regression", False)
        assert "criterion" not in request["learner"]
        assert {type(row[-1]) for row in request["rows"]} <= {int, float}


def test_dtref_conforms_and_its_answers_are_held_to_its_tree():
    report = small_tables(dtref_itself, CART(), tables=30, task="regression")
    assert (report.failed, report.exercised["predictions"] > 80) == (0, True), str(report)

    def rounding(request):
        reply = dtref_itself(request)
        return {**reply, "predictions": [round(each, 6) for each in reply["predictions"]]}

    report = small_tables(rounding, CART(max_depth=1), tables=0, task="regression")
    assert {each.kind for each in report.failures} == {"wrong-prediction"}


@pytest.mark.slow
def test_a_program_fails_with_a_command_that_replays_it(cli, write):
    program = sys.executable, write(MEAN_ONLY, "mean.py")
    flags = "conform", "--task", "regression", "--case", "rents"
    assert cli(*flags, "--max-depth", 0, "--", *program)[0] == 0
    status, output, _ = cli(*flags, "--json", "--", *program)
    (failure,) = json.loads(output)["failures"]
    assert (status, failure["kind"], len(failure["request"]["rows"])) == (1, "should-split", 2)
    status, output, _ = cli(*shlex.split(failure["replay"])[1:])
    assert (status, "rows here: 2, mean 0.5" in output) == (1, True)
    with refuses("task must be one of"):
        conform(dtref_itself, task="ranking")


@pytest.mark.parametrize("key", ["value", "members"])
def test_keys_of_regression_and_ensembles_are_still_ignored_in_a_tree_of_classes(key):
    assert check(dtref.sample("weather"), {"tree": {"class": "Yes"}, key: 1}, CART(max_depth=0))
