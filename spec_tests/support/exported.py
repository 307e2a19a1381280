"""Running exported programs on rows. Each runner returns a (class, probabilities) for each row."""

import sqlite3
from contextlib import closing
from datetime import date

from hypothesis import strategies as st

import dtref
from dtref.export import export

from . import awkward_table, chain, close, line
from .strategies import awkward_tables, learners, probes

ODD_TABLES = {
    "awkward": awkward_table(),
    "deep": chain(30),
    "very deep": chain(1200),
    "long integers": line([2**62 + 1, 2**62 + 2, -(2**62) - 1], "aba"),
    "tied": line([*"uuuuuvvvv"], "aaabbbbbb"),
    "wide": line(map(str, range(90)), "ab" * 45, nominal="x"),
    "spaces": line(["NY", "NY ", " NY", "", " "], "abcde"),
    "one leaf": line("u", "a"),
}


@st.composite
def trees_and_rows(draw):
    """Rows with missing cells, unseen values, values on a threshold, dates and awkward names."""
    table = draw(awkward_tables())
    tree = dtref.fit(table, draw(learners))
    return tree, [*table.rows(), *draw(probes(table)), *on_thresholds(tree, table.rows()[0])]


def odd_tree_and_rows(name):
    rows = ODD_TABLES[name].rows()
    return dtref.fit(ODD_TABLES[name], dtref.ID3()), [*rows[-40:], dict.fromkeys(rows[0])]


def on_thresholds(tree, row):
    """Return a row again and again, with one cell on each of the tree's thresholds."""
    return [{**row, n.attribute: n.threshold} for n in tree.nodes if n.threshold is not None]


def expected(tree, rows, approximately=close):
    shares = [list(dtref.probabilities(tree, row).values()) for row in rows]
    return [(dtref.classify(tree, row), approximately(each)) for row, each in zip(rows, shares)]


def labels(answers):
    return [label for label, _ in answers]


def as_text(value):
    return value.isoformat() if isinstance(value, date) else value


def on_python(tree, rows):
    names = {}
    exec(export(tree, "python", probabilities=True), names)
    return [(names["classify"](row), list(names["probabilities"](row).values())) for row in rows]


def estimates_on_python(tree, rows):
    names = {}
    exec(export(tree, "python"), names)
    return list(map(names["estimate"], rows))


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def on_sqlite(tree, rows, dialect="sqlite", table="data", declared=""):
    query = export(tree, "sql", table=table, probabilities=True, sql_dialect=dialect)
    found = _selected(query, tree, rows, table, declared)
    return [(row[0], list(row[1 : 1 + len(tree.classes)])) for row in found]


def estimates_on_sqlite(tree, rows):
    return [row[0] for row in _selected(export(tree, "sql", sql_dialect="sqlite"), tree, rows)]


def _selected(query, tree, rows, table="data", declared=""):
    names = [attribute.name for attribute in tree.attributes]
    with closing(sqlite3.connect(":memory:")) as database:
        columns = ", ".join(f"{quoted(name)} {declared}" for name in names)
        database.execute(f"CREATE TABLE {quoted(table)} ({columns})")
        database.executemany(
            f"INSERT INTO {quoted(table)} VALUES ({', '.join('?' * len(names))})",
            [[as_text(row.get(name)) for name in names] for row in rows],
        )
        return database.execute(query).fetchall()


def python_classes(tree, rows):
    return labels(on_python(tree, rows))


def sql_classes(tree, rows):
    return labels(on_sqlite(tree, rows, "portable"))


RESPELT = [
    ("NY", " NY "),
    ("caf\xe9", "cafe\u0301"),
    ("(9, 20]", "(9.0, 20.0]"),
    ("(0.5, 20.0]", "(0.5, 20]"),
    ("2024-01-02", "2024-01-02T00:00:00Z"),
    ("0.00001", 1e-5),
]
