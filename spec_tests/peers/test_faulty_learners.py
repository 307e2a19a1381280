"""Whole runs against each faulty learner. They need no peer, only more time than the default."""

import pytest

import dtref
from dtref.oracle import conform
from dtref.oracle.dialects import Dialect
from dtref.oracle.run.examiner import examine, guarded
from dtref.oracle.tables.plan import Manner, Schedule

from ..oracle.correct_regressor import Regressor
from ..oracle.faulty import (
    FAULTY,
    FIRST_SHORTCUTS,
    SECOND_SHORTCUTS,
    SIMPLE_SHORTCUTS,
    j48,
    regression,
)
from ..support.submitted import small_tables

NEED_MANY_ROWS = {
    "AtMost256Thresholds",
    "EpsilonTies",
    "FirstThousandRows",
    "HiddenDepthLimit",
    "NearlyPureIsPure",
    "ScoresRounded",
    "ShortcutAboveEightValues",
}
NEED_MANY_ROWS |= {kind.__name__ for kind in SIMPLE_SHORTCUTS}
ON_EVERY_SEED = [*SIMPLE_SHORTCUTS, *FIRST_SHORTCUTS]


def uncaught(answers, learner, seed=0, without=(), most_rows=10**6, task="classification"):
    """Send a default run's tables to each of some programs, until it fails. Name those left."""
    schedule = Schedule(Dialect.of(learner, task=task), Manner(without=frozenset(without)))
    names = sorted(schedule.names(False, 300, seed), key=lambda name: not name.startswith("hard"))
    for trial in schedule.trials(names):
        if trial.problem.is_learnable() and len(trial.problem.rows) <= most_rows:
            answers = {
                name: answer
                for name, answer in answers.items()
                if examine(guarded(answer), trial.problem, schedule.dialect).status != "failed"
            }
        if not answers:
            break
    return list(answers)


@pytest.mark.parametrize("kind", FAULTY, ids=lambda kind: kind.__name__)
def test_a_fault_is_caught_and_shrunk_to_eight_rows_unless_it_needs_more(kind):
    if kind.__name__ in NEED_MANY_ROWS:
        assert uncaught({kind.__name__: kind.answer}, kind.learner) == []
    else:
        report = small_tables(kind.answer, kind.learner, tables=300, shrinking=True)
        report = report if report.failed else conform(kind.answer, kind.learner, tables=0)
        assert min(len(each.request["rows"]) for each in report.failures) <= 8


def shortcuts_left(kinds, learner, seed):
    """Name those that pass, if they decline weights, missing cells and tables of over 600 rows."""
    answers = {kind.__name__: kind.answer for kind in kinds if kind.learner == learner}
    return uncaught(answers, learner, seed, ["missing", "weights"], 600)


def learners_of(kinds):
    return list(dict.fromkeys(kind.learner for kind in kinds))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("learner", learners_of(ON_EVERY_SEED), ids=str)
def test_a_shortcut_is_caught_on_every_seed(learner, seed):
    assert shortcuts_left(ON_EVERY_SEED, learner, seed) == []


@pytest.mark.parametrize("learner", learners_of(SECOND_SHORTCUTS), ids=str)
def test_a_subtler_shortcut_is_caught_on_the_default_seed(learner):
    assert shortcuts_left(SECOND_SHORTCUTS, learner, 0) == []


@pytest.mark.parametrize("name", j48.MISTAKES)
def test_a_rule_of_j48_that_is_left_out_is_caught(name):
    assert uncaught({name: j48.mistaken(name)}, dtref.C45(j48=True)) == []


SHOWN_BY_MIN_LEAF = ["RowCountStop"]
WITHIN_ROUNDING = ["NoWeightSlack"]  # a branch within 1e-9 of min_leaf may count or not


@pytest.mark.parametrize("min_leaf", [1, 4])
def test_a_mistake_in_regression_is_caught(min_leaf):
    answers = {
        kind.__name__: kind.answer
        for kind in regression.MISTAKES
        if (kind.__name__ in SHOWN_BY_MIN_LEAF) == (min_leaf > 1)
        if kind.__name__ not in WITHIN_ROUNDING
    }
    assert uncaught(answers, dtref.CART(min_leaf=min_leaf), task="regression") == []


@pytest.mark.parametrize("learner", [dtref.CART(), dtref.CART(min_leaf=4, max_depth=3)], ids=str)
def test_a_correct_regression_raises_no_alarm(learner):
    report = conform(Regressor.answer, learner, task="regression", seed=1)
    assert (report.failed, report.passed > 650) == (0, True), str(report)
