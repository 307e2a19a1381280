# SPDX-License-Identifier: MIT
"""A tree as a program that needs no dtref. A vendored copy may delete this folder."""

from __future__ import annotations

from typing import Literal, get_args

from ..base.options import expect, switch
from ..errors import OptionError, one_of
from ..model.either import Model, expect_model
from .c.writer import to_c
from .flat import flatten
from .javascript import to_javascript
from .python import to_python
from .sql.query import to_sql
from .weka import to_weka

__all__ = ["ExportFormat", "SqlDialect", "export"]

ExportFormat = Literal["python", "javascript", "c", "sql", "weka"]
SqlDialect = Literal["sqlite", "postgresql", "duckdb", "portable"]


def export(
    tree: Model,
    format: ExportFormat,
    *,
    table: str = "data",
    name: str | None = None,
    probabilities: bool = False,
    sql_dialect: SqlDialect = "portable",
) -> str:
    """Return a model as "python", "javascript", "c", "sql" (over `table`) or J48's text ("weka").

    Each program gives what `classify` or `estimate` gives, for missing and unseen values too.
    `name` is the prefix of C's names, or the name of SQL's first column. `sql_dialect` is "sqlite",
    "postgresql" or "duckdb"; by default the query runs on all three, but reads fewer column types.
    """
    expect_model(tree)
    expect("table", table, str, "the name of a table")
    expect("name", name, (str, type(None)), "text")
    one_of("format", format, get_args(ExportFormat))
    one_of("sql_dialect", sql_dialect, get_args(SqlDialect))
    probabilities = switch("probabilities", probabilities)
    if name is not None and format not in ("c", "sql"):
        raise OptionError("name applies to C and SQL only; drop it")
    if not tree.classes and (probabilities or format == "weka"):
        needy = "probabilities need" if probabilities else "J48's text needs"
        raise OptionError(f"{needy} classes, but this tree predicts a number")
    if format == "weka":
        if probabilities:
            raise OptionError("probabilities applies to programs only; drop it")
        return to_weka(tree)
    flat = flatten(tree)
    if format == "sql":
        column = flat.target if name is None else name
        return to_sql(flat, probabilities, sql_dialect, table, column)
    if format == "c":
        return to_c(flat, probabilities, "dtref" if name is None else name)
    return (to_python if format == "python" else to_javascript)(flat, probabilities)
