# SPDX-License-Identifier: MIT
"""A tree as one SELECT.

Plain CASE answers for a row whose values are all known, however deep it goes. Where that gives
NULL, a walk takes the row down every branch that it might belong to, as `predict` does.
"""

from __future__ import annotations

from collections import Counter
from string import Template

from ...errors import ModelError, excerpt
from ...model.voting import Voting
from ..flat import Flat
from .combining import combined_columns
from .dialects import ENGINES
from .literals import sql_name, table_name
from .writer import SqlWriter

_MOST_SQL_NODES = 1_000_000  # times the columns of the answer, each of which repeats the tree
_MOST_ENSEMBLE_NODES = 300_000


def to_sql(flat: Flat, probabilities: bool, dialect: str, table: str, name: str) -> str:
    """Return a query for the answer, then any probabilities, then the table's own columns."""
    _refuse_inexpressible(flat, probabilities, dialect)
    writer, engine = SqlWriter(flat, dialect), ENGINES[dialect]
    cells = [f"  {writer.cell(each)} AS {sql_name(each.name, dialect)}" for each in flat.tested]

    def column(plain: str, walk: str) -> str:
        template = Template(engine.column if cells else "$plain")
        return template.substitute(cells=",\n".join(cells), plain=plain, walk=walk)

    source = f"{table_name(table, dialect)} AS source"
    labels = range(len(flat.classes) if probabilities else 0)
    if flat.combination:
        texts = combined_columns(writer, column, probabilities)
    else:
        texts = [column(*writer.label() if flat.classes else writer.total(lambda node: node.mean))]
        if labels and engine.has_lists:
            source += f",\nLATERAL (SELECT {column(*writer.probabilities())}) AS chances (shares)"
            texts += [f"chances.shares[{label + 1}]" for label in labels]
        else:
            texts += [column(*writer.probability(label)) for label in labels]
    answers = zip([name, *(f"P({label})" for label in flat.classes)], texts)
    columns = "".join(f"{text} AS {sql_name(title, dialect)},\n" for title, text in answers)
    return f"SELECT {engine.note}{columns}source.*\nFROM {source};\n"


def _refuse_inexpressible(flat: Flat, probabilities: bool, dialect: str) -> None:
    spellings = Counter(each.name.encode("utf-8", "replace").lower() for each in flat.columns)
    for name in [each.name for each in flat.tested if dialect != "postgresql"]:
        if spellings[name.encode("utf-8", "replace").lower()] > 1:
            raise ModelError(
                f"SQLite and DuckDB cannot tell {excerpt(name)} from its twin in case; rename one"
            )
    voting = Voting(flat.tolerance if flat.scans else 0.0)
    if how := flat.combination:
        scores = len(how.start) if how.names_classes or not how.softmax else 1  # that a node is in
        columns = 1 + len(flat.classes) if probabilities else 1
        if len(flat.nodes) * scores * columns > _MOST_ENSEMBLE_NODES:
            raise ModelError(
                f"SQL would repeat the trees to over {_MOST_ENSEMBLE_NODES:,} nodes; "
                "grow fewer or smaller ones, drop the probabilities, or export to Python or C"
            )
    for node in flat.nodes if flat.classes and (not how or how.names_classes) else ():
        if node.votes[voting.majority([share for _, share in node.votes])][0] != node.verdict:
            raise ModelError("a node's classes are too close for SQL's sums; export to Python or C")
    if probabilities and len(flat.nodes) * len(flat.classes) > _MOST_SQL_NODES:
        raise ModelError(
            f"with probabilities, SQL takes at most {_MOST_SQL_NODES:,} nodes times classes; "
            "drop them, or grow a smaller tree"
        )
