"""Models with `missing="side"`, and those that strain an export, on each real target."""

import subprocess

import pytest
from hypothesis import given, settings

import dtref
from dtref import fit
from dtref.export import export

from ..support import exported, line
from ..support.export_cases import GAPS, HARD_CASES, SIDED, THREE, hard_case, models_under
from . import test_c, test_databases, test_regression, test_scripts
from .databases import OPENERS
from .test_c import MEGA, SKETCH, avr, build
from .test_ensembles import assert_query_agrees, in_c

fewer = settings(max_examples=settings().max_examples // 3)
PROGRAMS = [test_scripts.on_node, test_scripts.on_micropython, in_c]


@pytest.fixture(scope="module", params=list(OPENERS))
def engine(request):
    with OPENERS[request.param]() as database:
        yield request.param, database


@pytest.mark.parametrize("run", PROGRAMS)
@fewer
@given(models_under("side"))
def test_a_program_equals_classify(tmp_path, run, case):
    assert run(tmp_path, *case) == exported.expected(*case)


@pytest.mark.parametrize("run", [test_regression.on_node, test_regression.in_c_plus_plus])
@fewer
@given(models_under("side", "regression"))
def test_a_program_equals_estimate(tmp_path, run, case):
    assert run(tmp_path, *case) == test_regression.expected(*case)


@fewer
@given(models_under("side") | models_under("side", "regression"))
def test_a_query_gives_the_same(engine, case):
    assert_query_agrees(engine, *case)


@pytest.mark.parametrize("run", PROGRAMS)
@pytest.mark.parametrize("name", HARD_CASES)
def test_hard_cases_as_programs(tmp_path, run, name):
    model, rows = hard_case(name)
    assert run(tmp_path, model, rows) == exported.expected(model, rows)


@pytest.mark.parametrize("name", HARD_CASES)
def test_hard_cases_as_queries(engine, name):
    model, rows = hard_case(name)
    types = {**test_databases.TYPES, "numeric": "BIGINT" if "integers" in name else "FLOAT8"}
    found = test_databases.answers_for_rows(engine, model, rows, True, types)
    assert found == exported.expected(model, rows)


@pytest.mark.parametrize("name", ["awkward", "known or not", "many values, shared out"])
def test_hard_cases_on_an_avr(tmp_path, name):
    model, rows = hard_case(name)
    assert test_c.run(tmp_path, model, rows, MEGA) == exported.expected(model, rows, test_c.roughly)


@pytest.mark.parametrize(
    ("learner", "rows"),
    [(SIDED, 1820), (dtref.CART(), 819)],  # 2 * rows - 1 nodes, of 9 bytes or of 20
    ids=["side", "fractional"],
)
def test_the_guard_stops_avr_gcc_just_where_the_compiler_would(tmp_path, learner, rows):
    def source(size):
        table = line(range(size), range(size), task="regression")
        return export(fit(table, learner), "c")

    sketch = SKETCH.replace("classify", "estimate")
    assert build(tmp_path, avr(MEGA), sketch, tree=source(rows)).exists()
    too_large = source(rows + 1)
    with pytest.raises(SyntaxError, match="no array over 32,767 bytes"):
        build(tmp_path, avr(MEGA), sketch, tree=too_large)
    with pytest.raises(SyntaxError, match="too large"):
        build(tmp_path, avr(MEGA), sketch, tree=too_large.replace("#error", "// "))
    assert build(tmp_path, test_c.C, sketch, tree=too_large).exists()


@pytest.mark.parametrize("learner", [SIDED, dtref.Boosting(2)], ids=str)
def test_in_c_a_cell_of_the_wrong_kind_is_reported(tmp_path, learner):
    main = '#include "tree.c"\nint main(void) {\n    dtref_cell row[] = {DTREF_TEXT("1")};\n'
    main += "    return dtref_classify(row) == -1 ? 7 : 0;\n}\n"
    program = build(tmp_path, test_c.C, main, tree=export(fit(GAPS, learner), "c"))
    assert subprocess.run([program]).returncode == 7


@pytest.mark.parametrize("level", ["-O0", "-O2", "-O3"])
@pytest.mark.parametrize("learner", [SIDED, dtref.Boosting(2)], ids=str)
def test_the_c_calls_no_library(tmp_path, learner, level):
    source = export(fit(THREE, learner), "c", probabilities=True)
    program = build(tmp_path, [*test_c.C, level, "-fno-stack-protector", "-c"], source)
    assert subprocess.check_output(["nm", "-u", program]) == b""
