"""A program's predictions and probabilities are held to its own tree."""

import json
import shlex
import sys

import pytest

from dtref import C45, CART, ID3

from ..support import ROOT
from ..support.submitted import dtref_itself, small_tables
from .correct_learners import LastOfTiesAndMidpoints, Textbook

pytestmark = pytest.mark.untraced


def walk(node, query, request, above):
    names = [attribute["name"] for attribute in request["attributes"]]
    while "attribute" in node:
        cell = query[names.index(node["attribute"])]
        is_cut = "threshold" in node
        branch = above(cell, node["threshold"]) if is_cut else Textbook.route(None, node, cell)
        node = node["children"][branch]
    return node


def predicting(kind, above=lambda cell, threshold: cell > threshold, spoil=lambda reply: None):
    def answer(request):
        reply = kind.answer(request)
        leaves = [
            walk(reply["tree"], query, request, above) for query in request.get("queries", ())
        ]
        reply["predictions"] = [each["class"] for each in leaves]
        if kind is Textbook:
            weights = [each["weights"] for each in leaves]
            reply["probabilities"] = [[n / (sum(line) or 1) for n in line] for line in weights]
        spoil(reply)
        return reply

    return answer


def failures(answer, learner=Textbook.learner):
    return {each["kind"] for each in small_tables(answer, learner, tables=30).failed_cases}


@pytest.mark.long
@pytest.mark.parametrize("kind", [Textbook, LastOfTiesAndMidpoints])
def test_a_wrong_side_of_a_threshold_is_found_even_where_no_training_row_lies(kind):
    assert failures(predicting(kind), kind.learner) == set()
    at_least = predicting(kind, lambda cell, threshold: cell >= threshold)
    assert "wrong-prediction" in failures(at_least, kind.learner)


@pytest.mark.long
def test_so_is_another_threshold_than_the_one_reported():
    def rounding(cell, threshold):
        return cell > threshold + 0.5 if threshold % 1 == 0 and abs(cell) < 99 else cell > threshold

    assert "wrong-prediction" in failures(predicting(Textbook, rounding))


@pytest.mark.long
@pytest.mark.parametrize(
    ("key", "change", "expected"),
    [
        ("probabilities", lambda lines: [line[::-1] for line in lines], "wrong-probabilities"),
        (
            "probabilities",
            lambda lines: [[n * 0.99999 for n in x] for x in lines],
            "wrong-probabilities",
        ),
        ("probabilities", lambda lines: [None for _ in lines], "wrong-probabilities"),
        ("probabilities", lambda lines: [line[1:] for line in lines], "malformed"),
        ("predictions", lambda labels: [None for _ in labels], "wrong-prediction"),
        ("predictions", lambda labels: [], "malformed"),
        ("predictions", lambda labels: "a", "malformed"),
    ],
)
def test_answers_that_are_spoilt(key, change, expected):
    def spoil(reply):
        reply[key] = change(reply[key])

    assert failures(predicting(Textbook, spoil=spoil)) == {expected}


@pytest.mark.parametrize("learner", [C45(), C45(laplace=True), CART(alpha=0.02), ID3()], ids=str)
def test_dtref_answers_as_its_trees_do(learner):
    report = small_tables(dtref_itself, learner, tables=40)
    assert report, str(report)
    assert report.exercised["predictions"] == report.exercised["probabilities"] > 80


def test_answers_for_the_training_rows_are_not_taken_for_those_to_the_queries():
    """The first adapter for Weka sends these, with the classes as positions."""

    def answer(request):
        assert all(len(query) == len(request["attributes"]) for query in request.get("queries", ()))
        assert all(None not in query for query in request.get("queries", ()))
        return {**Textbook.answer(request), "predictions": [0] * len(request["rows"])}

    report = small_tables(answer, ID3())
    assert (bool(report), report.exercised["predictions"]) == (True, 0)


@pytest.mark.slow
def test_a_wrong_prediction_is_replayed_with_its_queries(cli):
    program = (
        f"import json, sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from spec_tests.oracle.test_answers import *\n"
        "answer = predicting(LastOfTiesAndMidpoints, lambda cell, threshold: cell >= threshold)\n"
        "for line in sys.stdin: print(json.dumps(answer(json.loads(line))), flush=True)"
    )
    flags = "--algorithm", "id3", "--case", "first-threshold", "--json"
    (failure,) = json.loads(cli("conform", *flags, "--", sys.executable, "-c", program)[1])[
        "failures"
    ]
    assert (len(failure["request"]["rows"]), [1.5] in failure["request"]["queries"]) == (2, True)
    status, output, _ = cli(*shlex.split(failure["replay"])[1:])
    assert (
        status,
        "asked about the row (1.5), it predicts b, but its own tree says a" in output,
    ) == (1, True)
