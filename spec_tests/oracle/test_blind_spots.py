"""Faults that need odd weights, many values, other options or odd queries; and slow programs."""

import json
import sys

import pytest

from dtref import CART, ID3
from dtref.oracle import assert_conforms, check
from dtref.oracle.conformance import run_trials
from dtref.oracle.dialects import Dialect
from dtref.oracle.problem import Problem
from dtref.oracle.run.examiner import examine
from dtref.oracle.run.program import Misbehaviour, Program
from dtref.oracle.run.sending import Run
from dtref.oracle.run.summary import summarize
from dtref.oracle.tables.plan import Manner, Schedule

from ..support import line
from ..support.submitted import dtref_itself, first_failure, kinds, node
from .correct_learners import Textbook, single

pytestmark = pytest.mark.untraced


def small_trials(schedule, tables=12):
    names = [name for name in schedule.names(False, tables, 0) if not name.startswith("hard")]
    return [each for each in map(schedule.trial, names) if len(each.problem.rows) < 50]


def run(answer, learner, **manner):
    schedule = Schedule(Dialect.of(learner), Manner(**manner))
    return run_trials(answer, schedule, small_trials(schedule), 10, (), False, False)


@pytest.mark.parametrize(
    "change",
    [lambda w: round(w * 4) / 4, lambda w: round(w, 3), lambda w: min(w, 255), single],
    ids=["quarters", "thousandths", "a byte", "32 bits"],
)
def test_a_weight_that_is_held_badly_is_caught_without_stated_weights(change):
    def answer(request):
        weights = request.get("weights", [1] * len(request["rows"]))
        reply = Textbook.answer({**request, "weights": list(map(change, weights))})
        return json.loads(json.dumps(reply).replace('"weights"', '"unsaid"'))

    assert run(answer, ID3()).failed


def test_rounding_excuses_a_test_of_a_pure_node_only_if_weights_are_not_round():
    tree = node("x", "a", "a", threshold=1)
    for weights, status in ([0.1, 2.7], "passed"), ([0.25, 2.75], "failed"):
        learner = CART(min_leaf=0)
        problem = Problem.of(line([1, 2], "aa", weights=weights), learner)
        assert examine(lambda _: tree, problem, Dialect.of(learner)).status == status


def test_over_ten_values_are_checked_for_two_classes():
    table = line("abcdefghijkl" * 2, "yn" * 12)
    assert check(table, node("x", "y", "n", subset=list("acegik")), CART())
    assert kinds(table, node("x", "y", "n", subset=list("acegi")), CART())[0] == "not-best"


def test_and_each_run_has_them():
    class InTheirOwnOrder(Textbook):
        def subsets(self, values):
            cuts = [values[:size] for size in range(1, len(values))]
            return cuts if len(values) > 10 else super().subsets(values)

    assert [each["case"] for each in run(InTheirOwnOrder.answer, CART()).failed_cases] == [
        "eleven-values"
    ]


@pytest.mark.long
def test_a_naive_search_of_all_subsets_passes_the_seeded_wide_tables():
    schedule = Schedule(Dialect.of(CART()))
    for name in schedule.names(False, 300, 0)[-3:]:
        problem = schedule.trial(name).problem
        assert (problem.sizes["values"] > 10, problem.sizes["classes"]) == (True, 2)
        assert examine(Textbook.answer, problem, schedule.dialect).status == "passed"


def deaf_to(option):
    def answer(request):
        usual = getattr(CART(), option)
        return dtref_itself({**request, "learner": {**request["learner"], option: usual}})

    return answer


def with_odd_queries(is_odd, change):
    def answer(request):
        values = [each.get("values") for each in request["attributes"]]
        queries = [
            [change(known) if is_odd(cell, known) else cell for cell, known in zip(query, values)]
            for query in request.get("queries", ())
        ]
        return dtref_itself({**request, "queries": queries})

    return answer


def is_unseen(cell, values):
    return values and cell is not None and cell not in values


def is_missing(cell, values):
    return cell is None


def first(values):
    return values[0] if values else -1e9


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (deaf_to("max_depth"), "with max_depth="),
        (deaf_to("min_leaf"), "min_leaf="),
        (with_odd_queries(is_unseen, lambda _: {}["new"]), "unseen values, it raised KeyError"),
        (with_odd_queries(is_missing, first), "?"),
    ],
    ids=["max_depth", "min_leaf", "unseen", "missing"],
)
@pytest.mark.long
def test_some_faults_show_only_in_a_thorough_run(answer, words):
    usual, thorough = run(answer, CART()), run(answer, CART(), thorough=True)
    assert (bool(usual), "--thorough" in str(usual)) == (True, True)
    assert (bool(thorough), "--thorough" in str(thorough)) == (False, False)
    assert words in thorough.failures[0].reason


def test_any_class_is_right_for_an_unseen_value_but_null_is_not():
    assert run(with_odd_queries(is_unseen, first), ID3(), thorough=True)

    def silent(request):
        reply = dtref_itself(request)
        pairs = zip(request.get("queries", ()), reply["predictions"])
        return {**reply, "predictions": [None if "unseen" in str(q) else x for q, x in pairs]}

    assert "that is no answer" in first_failure(silent, ID3(), 0, thorough=True).reason


@pytest.mark.parametrize("answers_only", [False, True])
def test_a_missing_cell_that_takes_the_wrong_side_is_caught(answers_only):
    answer, learner = with_odd_queries(is_missing, first), CART(missing="side")
    assert first_failure(answer, learner, 0, thorough=True, answers_only=answers_only)
    assert run(dtref_itself, learner, thorough=True, answers_only=answers_only)


def timing_out(is_too_long, more=()):
    sizes = []

    def answer(request):
        if is_too_long(request):
            sizes.append(len(request["rows"]))
            raise Misbehaviour("hang", "no reply")
        return Textbook.answer(request)

    schedule = Schedule(Dialect.of(ID3()))
    sending = Run(answer, schedule)
    sending.send_all([*small_trials(schedule, 60), *map(schedule.trial, more)])
    return summarize(sending, False, False), sizes


def test_a_program_that_is_slow_on_small_tables_is_not_hung_but_does_not_pass():
    report, waits = timing_out(lambda request: len(request["rows"]) > 20)
    assert (bool(report), report.failed) == (False, 0)
    assert 0 < len(waits) < min(7, report.skipped)
    assert "too slow on a large table; raise --timeout" in str(report)
    assert f"FAILED: no reply came in time for a table of {min(waits)} rows" in str(report)
    report, _ = timing_out(lambda request: len(request["rows"]) == 2)
    assert {each.kind for each in report.failures} == {"hang"}


def test_a_program_that_is_slow_only_on_large_tables_has_a_partial_pass(monkeypatch):
    report, _ = timing_out(lambda request: len(request["rows"]) > 70, ["many-rows-nominal"])
    assert (bool(report), report.skipped) == (True, 1)
    assert str(report).splitlines()[-2] == f"ONLY A PARTIAL PASS: {report.to_json()['caveat']}"
    monkeypatch.setattr("dtref.oracle.conformance.conform", lambda *_, **__: report)
    with pytest.warns(UserWarning, match="only a partial pass: no reply came in time"):
        assert_conforms(["program"])


def test_a_table_whose_harder_queries_get_no_reply_has_not_passed():
    requests = []

    def answer(request):
        requests.append(request)
        if requests[1:]:
            raise Misbehaviour("hang", "no reply")
        return dtref_itself(request)

    schedule = Schedule(
        Dialect.of(CART()), Manner(without=frozenset(["nominal", "missing", "weights"]))
    )
    problem = next(t.problem for t in small_trials(schedule) if len(t.problem.rows) > 20)
    outcome = examine(answer, problem, schedule.dialect)
    assert (len(requests), outcome.status, outcome.kind) == (2, "unchecked", "slow")


@pytest.mark.slow
def test_a_late_reply_is_not_taken_for_the_next_one():
    echo = "import sys, time\nfor x in sys.stdin: time.sleep(2 * ('late' in x)); print(x, end='')"
    program = Program([sys.executable, "-u", "-c", echo], 0.5)
    try:
        with pytest.raises(Misbehaviour, match="no reply"):
            program({"reply": "late"})
        program._timeout = 60
        assert program({"reply": "next"}) == {"reply": "next"}
    finally:
        program.close(patiently=False)


@pytest.mark.slow
def test_but_a_run_in_which_nothing_was_answered_does_not_pass(cli):
    sleeper = sys.executable, "-c", "import time; time.sleep(99)"
    status, output, _ = cli("conform", "--case", "deep", "--timeout", 0.2, "--", *sleeper)
    assert (status, "raise --timeout" in output) == (1, True)
