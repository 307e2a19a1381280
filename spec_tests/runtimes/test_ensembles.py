"""An exported ensemble or CHAID tree gives dtref's own answers, on each real target."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

import dtref
from dtref import fit

from ..support import data, exported
from ..support.ensembles import models_and_rows
from . import test_c, test_databases, test_regression, test_scripts
from .databases import OPENERS

fewer = settings(max_examples=settings().max_examples // 2)
RULES = ["side", "fractional"]
DEFAULTS = [dtref.Forest(), dtref.AdaBoost(), dtref.Boosting()]


def in_c(folder, model, rows):
    return test_c.run(folder, model, rows, test_c.C)


@pytest.fixture(scope="module", params=list(OPENERS))
def engine(request):
    with OPENERS[request.param]() as database:
        yield request.param, database


def as_floats(rows):
    return [{k: float(v) if type(v) is int else v for k, v in row.items()} for row in rows]


@pytest.mark.parametrize("run", [test_scripts.on_node, test_scripts.on_micropython, in_c])
@fewer
@given(models_and_rows())
def test_a_program_equals_classify(tmp_path, run, case):
    assert run(tmp_path, *case) == exported.expected(*case)


@pytest.mark.parametrize("run", [test_regression.on_node, test_regression.in_c_plus_plus])
@fewer
@given(models_and_rows("regression"))
def test_a_program_equals_estimate(tmp_path, run, case):
    assert run(tmp_path, *case) == test_regression.expected(*case)


def assert_query_agrees(engine, model, rows):
    rows = as_floats(rows)
    for named in (True, False):
        if model.classes:
            found = test_databases.answers_for_rows(engine, model, rows, named)
            assert found == exported.expected(model, rows)
        else:
            found = test_regression.in_sql(engine, model, rows, named)
            assert found == test_regression.expected(model, rows)


@fewer
@given(models_and_rows() | models_and_rows("regression"))
def test_a_query_gives_the_same(engine, case):
    assert_query_agrees(engine, *case)


def tennis_and_rows(learner):
    rows = data("tennis").rows()
    odd = [{**rows[0], "Humidity": None}, {**rows[3], "Outlook": "Snow"}, dict.fromkeys(rows[0])]
    return fit(data("tennis"), learner), [*rows[:4], *odd]


@pytest.mark.parametrize("missing", RULES)
@pytest.mark.parametrize("learner", DEFAULTS, ids=lambda learner: learner.algorithm)
def test_the_default_sizes_on_every_database(engine, learner, missing):
    model, rows = tennis_and_rows(replace(learner, missing=missing))
    expected = exported.expected(model, rows)
    assert test_databases.answers_for_rows(engine, model, rows, named=True) == expected
    assert exported.on_sqlite(model, rows) == expected
    assert exported.on_sqlite(model, rows, "portable") == expected


@pytest.mark.parametrize(
    "learner",
    [
        *(dtref.Forest(15, missing=missing) for missing in RULES),
        *(dtref.AdaBoost(missing=missing) for missing in RULES),
        *(dtref.Boosting(20, missing=missing) for missing in RULES),
        dtref.CHAID(0.5, 1),
    ],
    ids=str,
)
def test_on_an_avr_and_as_c_plus_plus(tmp_path, learner):
    model, rows = tennis_and_rows(learner)
    for target in (test_c.MEGA, test_c.C_PLUS_PLUS):
        found = test_c.run(tmp_path, model, rows, target)
        assert found == exported.expected(model, rows, test_c.roughly)
