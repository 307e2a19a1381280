"""Exported Python, and SQL on SQLite, equal `classify`. The other targets are in `runtimes`."""

import ast
import json
import re
import sqlite3
from contextlib import closing
from datetime import date, datetime
from math import inf, nextafter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtref
from dtref import classify, fit
from dtref.export import export

from ..support import AWKWARD, TENNIS, awkward_table, chain, data, line, refuses
from ..support.exported import (
    RESPELT,
    as_text,
    expected,
    labels,
    on_python,
    on_sqlite,
    trees_and_rows,
)
from ..support.strategies import to_table

both_dialects = pytest.mark.parametrize("dialect", ["sqlite", "portable"])
DAYS = line([date(2024, 3, 1), date(2024, 3, 2)], "ab")


@given(trees_and_rows())
def test_python_and_sql_equal_classify(case):
    tree, rows = case
    right = expected(tree, rows)
    assert on_python(tree, rows) == right
    assert on_python(tree, [{k: as_text(v) for k, v in row.items()} for row in rows]) == right
    assert on_sqlite(tree, rows, "sqlite", AWKWARD[1]) == right
    assert on_sqlite(tree, rows, "portable") == right


@both_dialects
@given(st.floats(allow_nan=False, min_value=-1e308, max_value=1e308) | st.floats(0, 1))
def test_sql_holds_any_threshold_exactly(dialect, low):
    pair = [low, nextafter(low, inf)]
    tree = fit(line(pair, "ab"), dtref.ID3())
    assert labels(on_sqlite(tree, [{"x": x} for x in pair], dialect)) == ["a", "b"]


@pytest.mark.parametrize("rows", [10, 12, 30, 32, 60])
def test_both_forms_of_each_program_on_either_side_of_their_depth_limits(rows):
    tree, cells = fit(chain(rows), dtref.ID3()), [{"x": x} for x in [*range(rows), None]]
    for run in (on_python, on_sqlite):
        assert labels(run(tree, cells)) == [*"ab" * (rows // 2), "a"]


def test_a_complete_row_needs_no_walk_in_sql_however_deep_it_goes():
    query = export(fit(chain(60), dtref.ID3()), "sql")
    without_walk = query.replace("SELECT 0, CAST(1", "SELECT NULL, CAST(1")
    assert without_walk != query
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE data (x)")
        database.executemany("INSERT INTO data VALUES (?)", [[x] for x in [*range(60), None]])
        assert [row[0] for row in database.execute(without_walk)] == [*"ab" * 30, None]


@pytest.mark.parametrize("values", [90, 6000])
@pytest.mark.long
def test_a_very_wide_test_compiles(values):
    tree = fit(line(map(str, range(values)), "ab" * values, nominal="x"), dtref.ID3())
    for run in (on_python, on_sqlite):
        assert labels(run(tree, [{"x": "7"}, {"x": 8}, {"x": None}])) == ["b", "a", "a"]


def test_python_reads_like_the_tutorial_and_imports_nothing():
    source = export(fit(data("tennis"), dtref.ID3(discretize="once")), "python")
    assert "    elif row['Outlook'] == 'Sunny':\n        if row['Humidity'] <= 80:\n" in source
    assert not [
        n for n in ast.walk(ast.parse(source)) if isinstance(n, (ast.Import, ast.ImportFrom))
    ]


@pytest.mark.parametrize(
    "moment",
    [
        "2024-03-01",
        "2024-03-01T00:00:00.000001",
        "2024-03-01 02:00+02:00",
        "2024-02-29T23:00-01:01",
        "2024-03-01T00:00:01Z",
        "2024-03-01 00:00:01+00",
        "2024-03-01 02:00:00.0+0200",
        "2024-03-01 02:01+0200",
        datetime(1900, 1, 1),
    ],
)
def test_python_and_sqlite_read_dates_as_classify_does(moment):
    tree, rows = fit(DAYS, dtref.ID3()), [{"x": moment}]
    assert on_python(tree, rows) == on_sqlite(tree, rows) == expected(tree, rows)


@pytest.mark.parametrize("cell", ["2023-02-29", "2024-04-31", "2024-01-01T25:00"])
def test_python_refuses_a_moment_that_never_was(cell):
    with pytest.raises(ValueError, match="is not a date"):
        on_python(fit(DAYS, dtref.ID3()), [{"x": cell}])


@pytest.mark.parametrize(("value", "cell"), RESPELT)
def test_a_nominal_value_in_another_spelling(value, cell):
    tree, rows = fit(line([value, "z", "z"], "abb", nominal="x"), dtref.ID3()), [{"x": cell}]
    assert on_python(tree, rows) == on_sqlite(tree, rows) == expected(tree, rows) == [("a", [1, 0])]


@both_dialects
def test_sqlite_reads_a_csv_file_that_was_imported_as_text(dialect):
    tree = fit(line([9, 10, 10], "abb"), dtref.ID3())
    answers = on_sqlite(tree, [{"x": x} for x in ["9", "10", "9.5", ""]], dialect, declared="TEXT")
    assert answers == [("a", [1, 0]), ("b", [0, 1]), ("b", [0, 1]), ("b", [1 / 3, 2 / 3])]


@pytest.mark.parametrize(
    ("table", "cell", "dialect", "words"),
    [
        (line([1, 2], "ab"), "1,5", "sqlite", "not a number: 1,5"),
        (line([1, 2], "ab"), "NA", "portable", "integer overflow"),
        (DAYS, "03/01/2024", "sqlite", "not an ISO date: 03/01/2024"),
        (DAYS, "2024-02-31", "sqlite", "not an ISO date: 2024-02-31"),
        (DAYS, "2024-99-99", "portable", "integer overflow"),
        (DAYS, 2460371, "sqlite", "not an ISO date: 2460371"),
        (DAYS, 1709251200, "portable", "integer overflow"),
        (DAYS, "2024-03-01 00:10+00:30", "portable", "integer overflow"),
    ],
)
def test_a_cell_that_sqlite_cannot_read_is_an_error(table, cell, dialect, words):
    with refuses(words, sqlite3.OperationalError):
        on_sqlite(fit(table, dtref.ID3()), [{"x": cell}], dialect)


def test_a_view_with_a_named_answer_over_a_table_in_a_schema(cli):
    cli("fit", TENNIS, "-o", "model.json")
    flags = ["--table", "main.days", "--name", "my guess", "--probabilities"]
    status, query, _ = cli("export", "model.json", "--format", "sql", *flags)
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE days (Outlook, Temperature, Humidity, Wind, Play)")
        database.execute("INSERT INTO days VALUES ('Overcast', 70, 70, 'Weak', '?')")
        database.execute(f"CREATE VIEW scored AS {query}")
        found = database.execute('SELECT "my guess", "P(No)", "P(Yes)", Play FROM scored')
        assert (status, list(found)) == (0, [("Yes", 0, 1, "?")])


@pytest.mark.parametrize(
    ("language", "options", "words"),
    [
        ("c", {"name": "a; b"}, "a name for C is"),
        ("python", {"name": "a"}, "name applies to C and SQL"),
        ("weka", {"probabilities": True}, "applies to programs"),
        ("sql", {"sql_dialect": "oracle"}, "postgresql"),
        ("sql", {"sql_dialect": "postgresql", "name": "é" * 32}, "as long as"),
    ],
)
def test_options_that_do_not_fit_are_refused(language, options, words):
    with refuses(words):
        export(fit(DAYS, dtref.ID3()), language, **options)


@pytest.mark.parametrize("classes", [[0, 7], [False, True], [0.1, 2.5]])
def test_labels_that_are_not_text(classes):
    tree, rows = fit(line([1, 2], classes), dtref.ID3()), [{"x": 1}, {"x": 2}]
    assert repr(labels(on_python(tree, rows))) == repr(classes)
    assert labels(on_sqlite(tree, rows)) == classes


@pytest.mark.parametrize("language", ["c", "javascript"])
def test_names_reach_a_program_only_as_data(language):
    def code(table):
        text = re.sub(r'"(\\.|[^"\\\n])*"', '""', export(fit(table, dtref.ID3()), language))
        text = re.sub(r'(, \["", ""\])+', "", text)  # some values have more spellings
        return re.sub(r"(('\w'|\d+), )+", "", text)  # C spells a nominal value byte by byte

    tame = {text: f"name{rank:02}" for rank, text in enumerate(sorted(AWKWARD))}
    rows = [{tame[k]: tame.get(v, v) for k, v in row.items()} for row in awkward_table().rows()]
    assert code(awkward_table()) == code(dtref.Table.from_rows(rows))


def test_an_absent_column_is_an_error_in_sql():
    query = export(fit(line([1, 2], "ab"), dtref.ID3()), "sql")
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE data (y)")
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        database.execute(query)
    database.close()


@pytest.mark.parametrize(
    ("table", "language", "words"),
    [
        (line(["a\0", "b"], "ab"), "c", "C cannot hold the NUL"),
        (line(["\ud800", "b"], "ab"), "sql", "SQL cannot hold"),
        (line([10**30 + 1, 10**30 + 2], "ab"), "c", "C has no type"),
        (line([10**30 + 1, 10**30 + 2], "ab"), "sql", "SQL has no type"),
        (dtref.Table.from_rows([[1, 1, "a"], [2, 1, "b"]], ["x", "X", "c"]), "sql", "twin in case"),
        (to_table([["u", "a"], ["u", "b"], ["v", "a"]], [1e12, 1e12 + 1, 1]), "sql", "too close"),
    ],
)
def test_what_a_language_cannot_express_is_refused(table, language, words):
    tree = fit(table, dtref.ID3())
    with refuses(words, dtref.ModelError):
        export(tree, language)
    assert on_python(tree, table.rows()) == expected(tree, table.rows())


@pytest.mark.parametrize(
    ("values", "cells"), [([True, False], [True, 1, 1.0]), ([1, 2], [1, 1.0, "1"])]
)
def test_booleans_and_codes_however_they_are_stored(values, cells):
    tree = fit(line([*values, values[1]], "abb", nominal="x"), dtref.ID3())
    rows = [{"x": cell} for cell in cells]
    assert (
        [classify(tree, row) for row in rows]
        == labels(on_python(tree, rows))
        == labels(on_sqlite(tree, rows))
        == ["a"] * 3
    )


@both_dialects
@pytest.mark.parametrize("learner", [dtref.ID3(), dtref.CART(), dtref.CART(missing="side")])
@pytest.mark.parametrize("values", [["NY", "NY "], [" NY", "NY"], ["", " "], [" NY", "NY "]])
def test_values_that_differ_only_in_their_spaces_stay_apart(values, learner, dialect):
    cells = [*values, "LA"]
    tree, rows = fit(line(cells, "abc"), learner), [{"x": cell} for cell in cells]
    assert labels(on_python(tree, rows)) == labels(on_sqlite(tree, rows, dialect)) == list("abc")


@pytest.mark.parametrize("missing", ["side", "fractional"])
def test_sql_refuses_a_step_that_overflows(missing):
    table = line([1, 2], [0, 100], task="regression")
    document = fit(table, dtref.Boosting(1, missing=missing)).to_json()
    document["members"][0]["vote"] = 1e308
    with refuses("overflows", dtref.ModelError):
        export(dtref.loads(json.dumps(document)), "sql")


def test_sql_refuses_a_step_that_overflows_only_for_an_unseen_value():
    table = line("uv", [0, 100], task="regression")
    document = fit(table, dtref.Boosting(1, missing="fractional")).to_json()
    document["members"][0]["vote"] = 10
    document["members"][0]["nodes"][0]["mean"] = 1e308
    with refuses("overflows", dtref.ModelError):
        export(dtref.loads(json.dumps(document)), "sql")
