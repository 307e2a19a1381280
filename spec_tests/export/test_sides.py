"""Under `missing="side"` an export follows one path through each tree, and blends nothing."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref import fit
from dtref.export import export

from ..support import close, data, line
from ..support.export_cases import GAPS, HARD_CASES, SIDED, WORD_GAPS, hard_case, models_under
from ..support.exported import (
    estimates_on_python,
    estimates_on_sqlite,
    expected,
    labels,
    on_python,
    on_sqlite,
)

fewer = settings(max_examples=settings().max_examples // 2)
LOW_GAPS = line([1, None, 3, 4, 5], "aabbb")


def python_without_probabilities(model, rows):
    names = {}
    exec(export(model, "python"), names)
    return list(map(names["classify"], rows))


@pytest.mark.parametrize("missing", ["side", "fractional"])
@fewer
@given(drawn=st.data())
def test_python_and_sql_equal_classify(missing, drawn):
    model, rows = drawn.draw(models_under(missing))
    right = expected(model, rows)
    assert on_python(model, rows) == right
    assert python_without_probabilities(model, rows) == labels(right)
    assert on_sqlite(model, rows) == right
    assert on_sqlite(model, rows, "portable") == right


@pytest.mark.parametrize("missing", ["side", "fractional"])
@fewer
@given(drawn=st.data())
def test_python_and_sql_equal_estimate(missing, drawn):
    model, rows = drawn.draw(models_under(missing, "regression"))
    right = close([dtref.estimate(model, row) for row in rows])
    assert estimates_on_python(model, rows) == right
    assert estimates_on_sqlite(model, rows) == right


@pytest.mark.parametrize("name", HARD_CASES)
def test_deep_bushy_and_wide_models(name):
    model, rows = hard_case(name)
    assert on_python(model, rows) == expected(model, rows)
    assert on_sqlite(model, rows) == expected(model, rows)


def test_an_unseen_value_goes_where_a_missing_one_does_though_that_side_is_lighter():
    tree = fit(line(["u", None, "v", "v", "v"], "aabbb"), SIDED)
    rows = [{"x": cell} for cell in ("u", None, "new", "v")]
    assert labels(on_python(tree, rows)) == labels(on_sqlite(tree, rows)) == [*"aaab"]


@pytest.mark.parametrize("learner", [SIDED, dtref.Forest(3), dtref.AdaBoost(3), dtref.Boosting(3)])
@pytest.mark.parametrize("language", ["python", "javascript", "c", "sql"])
def test_no_program_shares_a_row_out(learner, language):
    def blending(missing):
        model = fit(data("tennis"), replace(learner, missing=missing))
        return re.findall(r"blend|RECURSIVE", export(model, language, probabilities=True))

    assert blending("fractional")
    assert not blending("side")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "if row['x'] <= 2 or row['x'] is _MISSING:\n        return 'a'\n    else:\n"),
        ("javascript", 'if (row["x"] <= 2 || Number.isNaN(row["x"])) {\n    return "a";\n'),
        ("sql", "WHEN (cell.\"x\" <= 2 OR cell.\"x\" IS NULL) THEN 'a'\n    ELSE 'b'\n"),
    ],
)
def test_a_program_shows_the_side(language, text):
    assert text in export(fit(LOW_GAPS, SIDED), language)


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        (LOW_GAPS, "x <= 2 or missing: a (2.0)\nx > 2: b (3.0)"),
        (GAPS, "x is known: a (4.0)\nx is missing: b (3.0)"),
        (WORD_GAPS, "x is known: a (4.0)\nx is missing: b (3.0)"),
        (line([*"uvwz", None], "aabbb"), "x in {u, v}: a (2.0)\nx in {w, z} or missing: b (3.0)"),
    ],
)
def test_j48s_text_shows_the_side(table, lines):
    assert f"\n\n{lines}\n\n" in export(fit(table, SIDED), "weka")
