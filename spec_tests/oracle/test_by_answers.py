"""Judging by answers alone: one table at a time, and whole runs on objects and programs."""

import json
import shlex
import sys
from threading import Lock

import pytest

import dtref
from dtref import C45, CART, CHAID, ID3
from dtref.estimator import TreeClassifier, TreeRegressor
from dtref.oracle import assert_conforms, conform
from dtref.oracle.claims import Claim
from dtref.oracle.dialects import Dialect
from dtref.oracle.judge.answers import Answers
from dtref.oracle.judge.by_answers import AnswerSheet
from dtref.oracle.problem import Problem
from dtref.oracle.tables.cases import fixed_cases
from dtref.oracle.tables.plan import Manner, Schedule

from ..support import ROOT, line, refuses
from ..support.submitted import dtref_itself, first_failure

LARGE = [case.id for case in fixed_cases() if len(case.table) > 50 and "cart" in case.algorithms]
QUICK = {"tables": 6, "skip_case": LARGE}


def table(rows, **options):
    names = [f"x{column}" for column in range(len(rows[0]) - 1)]
    return dtref.Table.from_rows(rows, [*names, "y"], **options)


def accepted(data, learner, query, answers=None, **rules):
    """Return those of some answers, by default the classes, that pass for one query."""
    problem = Problem(**{**vars(Problem.of(data, learner)), "queries": (tuple(query),)})
    dialect = Dialect.of(learner, task=data.task, **rules)
    sheets = {x: AnswerSheet(problem, Claim(), Answers([x])) for x in answers or data.classes}
    return [answer for answer, sheet in sheets.items() if sheet.verdict(dialect)]


@pytest.mark.parametrize(("x", "right"), [(0, "a"), (2, "a"), (2.1, "ab"), (5.9, "ab"), (6, "b")])
def test_a_value_inside_the_gap_may_go_either_way(x, right):
    assert accepted(line([1, 2, 6, 7], "aabb"), CART(), [x]) == list(right)


def test_every_tied_test_is_followed_but_no_other():
    rows = [[0, 0, 0, "a"], [0, 0, 1, "a"], [1, 1, 1, "b"], [1, 1, 1, "b"]]
    assert accepted(table(rows), CART(), [0, 1, 0]) == ["a", "b"]
    assert accepted(table(rows), CART(), [1, 1, 0]) == ["b"]


def test_every_tied_class_is_right():
    assert accepted(line([1] * 5, "aabbc"), CART(), [1]) == ["a", "b"]


def test_a_number_is_the_mean_of_a_leaf():
    data = table([[1, 1], [2, 2], [3, 30]], task="regression")
    assert accepted(data, CART(max_depth=1), [2.5], [1.5, 1.5001, 2, 30]) == [1.5, 30]


def test_a_gain_of_zero_stops_only_where_that_is_allowed_or_rounding_could():
    xor = [[a, b, "ab"[a != b]] for a in (0, 1) for b in (0, 1)]
    assert accepted(table(xor), CART(), [0, 0]) == ["a"]
    assert accepted(table(xor), CART(), [0, 0], stops_at_zero_gain=True) == ["a", "b"]
    assert accepted(table(xor * 3), CART(), [0, 0]) == ["a", "b"]


@pytest.mark.parametrize(
    ("learner", "right"),
    [
        (CART(), "a"),
        (CART(alpha=0.05), "a"),
        (CART(alpha=0.2), "b"),
        (CART(max_leaves=2), "b"),
        (CART(max_leaves=4), "a"),
        (CART(min_leaf=3), "b"),
    ],
    ids=str,
)
def test_pruning_and_limits_count(learner, right):
    """The first cut saves 0.309, and that which sets the last row apart 0.178."""
    assert accepted(line(range(9), "aaaabbbba"), learner, [8]) == [right]


def test_a_missing_cell_takes_its_side_or_else_the_heavier_child():
    side = CART(missing="side")
    assert accepted(line([1, 2, 3, 4, None], "abbba"), side, [None]) == ["a"]
    assert accepted(line([1, 2, 3, 4], "abbb"), side, [None]) == ["b"]


def test_a_value_that_a_node_lacks_may_have_any_class_but_a_known_one_may_not():
    data = line("uuvw", "aabc", values={"x": "uvwz"})
    assert accepted(data, ID3(), ["z"]) == accepted(data, ID3(), ["new"]) == ["a", "b", "c"]
    assert accepted(data, ID3(), ["v"]) == accepted(data, CART(), ["v"]) == ["b"]


@pytest.mark.long
@pytest.mark.parametrize(
    "learner",
    [
        ID3("gain_ratio", discretize="once"),
        C45(),
        CART(missing="side", min_split=5),
        CART(alpha=0.02, missing="drop"),
        CART(max_leaves=4),
        CHAID(alpha_split=0.5),
    ],
    ids=str,
)
def test_dtrefs_own_answers_pass(learner):
    assert first_failure(dtref_itself, learner, 12, answers_only=True, thorough=True) is None


class Stump:
    """The least that an estimator can be. It is a right CART of depth 0."""

    def fit(self, X, y):
        assert not hasattr(self, "label"), "it was not copied"
        self.label = max(set(y), key=list(y).count)

    def predict(self, X):
        return [self.label] * len(X)


def test_an_estimator_is_copied_and_sent_only_plain_numbers():
    sent = []

    class Spy(Stump):
        def fit(self, X, y):
            sent.append((X, y))
            super().fit(X, y)

    spy = Spy()
    assert "--thorough" in str(conform(spy, CART(max_depth=0), **QUICK))
    assert not hasattr(spy, "label")
    for cells, classes in sent[1:]:  # the first asks whether it has `classes_`
        assert all(isinstance(x, float) and abs(x) < 1e9 for row in cells for x in row)
        assert sorted(set(classes)) == list(range(max(classes) + 1))


def test_without_numpy_it_gets_lists(monkeypatch):
    class Listed(Stump):
        def fit(self, X, y):
            assert (type(X), type(X[0]), type(y)) == (list, list, list)
            super().fit(X, y)

    monkeypatch.setitem(sys.modules, "numpy", None)
    assert_conforms(Listed(), CART(max_depth=0), **QUICK)


def test_a_failure_is_a_few_rows_and_one_query_with_the_reason():
    report = conform(Stump(), CART(max_depth=1), **QUICK)
    failure = report.failures[0]
    assert (len(failure.request["rows"]), len(failure.request["queries"])) == (2, 1)
    assert "it predicts 0, but the right answer is 1" in failure.reason
    assert "why: for 2 rows the best test is " in failure.reason


@pytest.mark.long
def test_the_task_is_read_from_a_regressor_and_weights_are_sent_on_request():
    assert_conforms(TreeRegressor(max_depth=2), CART(max_depth=2), **QUICK)
    report = conform(TreeClassifier("cart", max_depth=1), CART(max_depth=1), without=(), **QUICK)
    assert report.exercised["weights"] > 0, str(report)
    assert report.exercised["nominal attributes"] > 0
    declined = conform(Stump(), CART(max_depth=0), without=["nominal", "missing"], **QUICK)
    assert "its fit takes no sample_weight" in str(declined)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda X: 1 / 0, "its predict raised ZeroDivisionError"),
        (lambda X: [0], "rows, its predict gave 1 answers"),
        (lambda X: None, "its predict gave NoneType"),
        (lambda X: [0.5] * len(X), "no class of the table; for numbers, the task is regression"),
        (lambda X: [None] * len(X), "an answer for each"),
    ],
)
def test_an_answer_that_is_none_is_named(answer, words):
    broken = type("Broken", (Stump,), {"predict": staticmethod(answer)})()
    assert words in conform(broken, CART(max_depth=0), tables=0, skip_case=LARGE).failures[0].reason


def test_a_bad_call_is_refused():
    with refuses("not its class"):
        conform(Stump, CART())
    locked = Stump()
    locked.lock = Lock()
    with refuses("is copied for each table"):
        conform(locked, CART())
    with refuses("both alpha and max_leaves"):
        conform(Stump(), CART(alpha=0.1, max_leaves=3))


def program(change=""):
    return [
        sys.executable,
        "-c",
        f"import json, sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from spec_tests.support.submitted import dtref_itself\n"
        "for line in sys.stdin:\n"
        f"    request = json.loads(line); {change}\n"
        "    print(json.dumps({'predictions': dtref_itself(request)['predictions']}), flush=True)",
    ]


@pytest.mark.slow
@pytest.mark.long
def test_a_program_is_judged_by_its_answers_and_a_failure_replays(cli):
    flags = "conform", "--algorithm", "cart", "--case", "tennis"
    assert "give --answers-only" in cli(*flags, "--", *program())[1]
    assert cli(*flags, "--answers-only", "--", *program())[0] == 0
    shallow = program("request['learner']['max_depth'] = 1")
    status, output, _ = cli(*flags, "--answers-only", "--json", "--", *shallow)
    [failure] = json.loads(output)["failures"]
    assert (status, failure["kind"], len(failure["request"]["rows"])) == (1, "wrong-prediction", 3)
    status, output, _ = cli(*shlex.split(failure["replay"])[1:])
    assert (status, failure["reason"].splitlines()[0] in output) == (1, True)


def test_only_an_estimator_is_spared_the_cases_that_need_doubles():
    def names(extreme, **manner):
        return Schedule(Dialect.of(CART()), Manner(**manner)).names(extreme, 0, 0)

    assert "tiny-floats" in names(False, answers_only=True)
    assert "tiny-floats" in names(True, is_gentle=True)
    assert "tiny-floats" not in names(False, is_gentle=True)
