# SPDX-License-Identifier: MIT
"""A tree as one SELECT.

Plain CASE answers for a row whose values are all known, however deep it goes, and in a sided model
for every row. Where it gives NULL, a walk takes the row down every branch that it might belong to,
as `predict` does.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from string import Template

from ...base import limits
from ...errors import ModelError, excerpt
from ...model.voting import Voting
from ..flat import Flat
from .combining import bundled_columns, combined_columns
from .dialects import PORTABLE
from .literals import sql_name, table_name
from .scores import MOST_COLUMNS
from .writer import SqlWriter, TooLong


def to_sql(flat: Flat, probabilities: bool, dialect: str, table: str, name: str) -> str:
    """Return a query for the answer, then any probabilities, then the table's own columns."""
    _refuse_inexpressible(flat, dialect)
    try:
        return _query(SqlWriter(flat, dialect), probabilities, table, name)
    except TooLong:
        raise _too_long(flat, probabilities, dialect) from None


def _query(writer: SqlWriter, probabilities: bool, table: str, name: str) -> str:
    flat, dialect = writer.flat, writer.dialect
    texts, joins = _columns(writer, probabilities)
    titles = [name, *(f"P({label})" for label in flat.classes if probabilities)]
    sources = ",\n".join([f"{table_name(table, dialect)} AS source", *joins])
    head, tail = f"SELECT {writer.engine.note}", f"source.*\nFROM {sources};\n"
    columns, written = [], len(head) + len(tail)
    for title, text in zip(titles, texts):
        columns.append(f"{text} AS {sql_name(title, dialect)},\n")
        written += len(columns[-1])
        if written > limits.QUERY_LENGTH:
            raise TooLong
    return "".join([head, *columns, tail])


def _columns(writer: SqlWriter, probabilities: bool) -> tuple[Iterable[str], list[str]]:
    """Return the answer and any probabilities, and what the table must be joined to for them."""
    flat, bundle = writer.flat, writer.engine.bundle
    if flat.combination and probabilities and bundle:
        columns, join = bundled_columns(writer, bundle)
        return columns, [join]
    if flat.combination:
        return combined_columns(writer, probabilities), []
    answer = writer.label() if flat.classes else writer.total(lambda node: node.mean)
    labels = range(len(flat.classes) if probabilities else 0)
    if labels and bundle and writer.engine.has_lists:
        join = Template(bundle.join).substitute(x=writer.probabilities())
        return [answer, *map(bundle.item, labels)], [join]
    return chain([answer], map(writer.probability, labels)), []


def _too_long(flat: Flat, probabilities: bool, dialect: str) -> ModelError:
    advice = ["drop the probabilities"] if probabilities else []
    if probabilities and flat.combination and dialect == PORTABLE:
        advice.insert(0, "name a SQL dialect, which writes each tree once")
    return ModelError(
        f"the SQL would have over {limits.QUERY_LENGTH:,} characters; "
        + ", ".join([*advice, "fit a smaller model", "or export to Python or C"])
    )


def _refuse_inexpressible(flat: Flat, dialect: str) -> None:
    spellings = Counter(each.name.encode("utf-8", "replace").lower() for each in flat.columns)
    for name in [each.name for each in flat.tested]:
        if dialect != "postgresql" and spellings[name.encode("utf-8", "replace").lower()] > 1:
            raise ModelError(
                f"SQLite and DuckDB cannot tell {excerpt(name)} from its twin in case; rename one"
            )
    how, voting = flat.combination, Voting(flat.tolerance if flat.scans else 0.0)
    if how and len(flat.classes) > MOST_COLUMNS:
        raise ModelError(
            f"SQL takes an ensemble of at most {MOST_COLUMNS:,} classes; export to Python or C"
        )
    sums_decide = flat.classes and not flat.is_sided and (not how or how.names_classes)
    if not sums_decide:
        return
    for node in flat.nodes:
        if node.votes[voting.majority([share for _, share in node.votes])][0] != node.verdict:
            raise ModelError("a node's classes are too close for SQL's sums; export to Python or C")
