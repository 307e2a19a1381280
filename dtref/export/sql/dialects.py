# SPDX-License-Identifier: MIT
"""What differs between the databases: reading a cell of any type, and sparing complete rows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

_RUN = 100  # terms: a database limits how deep an expression goes


@dataclass(frozen=True)
class Bundle:
    """How several numbers are worked out together, once for a row, and then taken apart."""

    pack: Callable[[Sequence[str]], str]
    join: str  # what follows the table in FROM; $x is the packed numbers
    item: Callable[[int], str]  # by position, from 0


@dataclass(frozen=True)
class Engine:
    """In the first six templates, $x is a column of any type."""

    text: str  # a nominal cell
    dated_text: str  # one whose values are dates
    number: str
    duration: str
    moment: str  # in UTC
    integer: str | None  # a whole number with every digit, or NULL; if `number` may round it
    column: str  # an answer from a row's $cells: $plain, or if that is NULL, $walk
    plain_column: str  # the same, where $plain is never NULL
    fence: str  # ends a subquery, so that its expressions are not copied into each use of them
    bundle: Bundle | None  # if one subquery can give several columns
    nesting: int = 100  # how deep CASE may go
    has_lists: bool = False  # whether one walk is to give all of a lone tree's probabilities
    spelt_out: range = range(0)  # the lengths of list that an ensemble writes with OR, not IN
    note: str = ""


def in_runs(terms: Sequence[str], operator: str) -> str:
    """Join any number of terms, in brackets that keep the expression shallow."""
    if len(terms) <= _RUN:
        return operator.join(terms)
    runs = [terms[start : start + _RUN] for start in range(0, len(terms), _RUN)]
    return in_runs([f"({operator.join(run)})" for run in runs], operator)


def _json_numbers(numbers: Sequence[str]) -> str:
    """Write an array that holds one array. Unlike json_array, quote keeps every digit."""
    return "'[[' || " + in_runs([f"quote({each})" for each in numbers], " || ',' || ") + " || ']]'"


_JSON = Bundle(
    pack=_json_numbers,
    join="json_each($x) AS chances",  # SQLite has no LATERAL, but this function may see the row
    item=lambda position: f"json_extract(chances.value, '$[{position}]')",
)
_ARRAY = Bundle(
    pack=lambda numbers: f"ARRAY[{', '.join(numbers)}]",
    join="LATERAL (SELECT $x) AS chances (shares)",
    item=lambda position: f"chances.shares[{position + 1}]",
)

_ISO_PATTERN = (
    "'^([0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}(:[0-9]{2}){1,2}([.][0-9]+)? ?"
    "(Z|[+-][0-9]{2}(:?[0-9]{2}){0,2})?)?|-?infinity)$$'"
)

# A bad path is the one way for a SELECT to raise an error with words of its own.
_SQLITE_NUMBER = (
    "CASE WHEN $x = CAST($x AS NUMERIC) THEN CAST($x AS NUMERIC) "
    "WHEN $x <> '' THEN json_extract('{}', 'not a number: ' || $x) END"
)
_SQLITE = Engine(
    text="$x || ''",
    dated_text="$x || ''",
    number=_SQLITE_NUMBER,
    duration=_SQLITE_NUMBER,
    # SQLite's own functions keep only milliseconds, so the fraction is cut out and put back.
    # They also take a zone only as +02:00, and take the 31st of any month.
    moment="CASE WHEN $x <> '' THEN COALESCE((SELECT datetime(CASE "
    "WHEN iso GLOB '*:*[+-][0-9][0-9]' THEN iso || ':00' "
    "WHEN iso GLOB '*:*[+-][0-9][0-9][0-9][0-9]' "
    "THEN substr(iso, 1, length(iso) - 2) || ':' || substr(iso, -2) ELSE iso END) "
    "FROM (SELECT substr($x, 1, 19) || CASE WHEN substr($x, 20, 1) = '.' "
    "THEN ltrim(substr($x, 20), '.0123456789') ELSE substr($x, 20) END AS iso) "
    "WHERE date(substr(iso, 1, 10), '+0 days') = substr(iso, 1, 10)), "
    "json_extract('{}', 'not an ISO date: ' || $x)) || printf('.%06d', "
    "CASE WHEN substr($x, 20, 1) = '.' THEN 1e6 * CAST(substr($x, 20, 7) AS REAL) + 0.5 END) END",
    integer=None,
    column="(SELECT COALESCE(\n  $plain,\n  $walk)\nFROM (SELECT\n$cells) AS cell)",
    plain_column="(SELECT\n  $plain\nFROM (SELECT\n$cells) AS cell)",
    fence=" LIMIT 1 OFFSET 0",
    bundle=_JSON,
    spelt_out=range(3, 33),  # for each IN of 3 or more it builds an index, of about 90 KB
    nesting=10,  # before version 3.46 its parser has a stack of 100, and a CASE takes up to 6
)

_POSTGRESQL = Engine(
    text='$x::text COLLATE "C"',
    dated_text="(to_jsonb($x) #>> '{}')",  # JSON writes ISO 8601, whatever the DateStyle
    # By way of its text, so that a REAL 0.6 is the 0.6 that it is shown as.
    number="CASE $x::text WHEN 'true' THEN 1 WHEN 'false' THEN 0 "
    "ELSE NULLIF(NULLIF($x::text, '')::float8, 'NaN') END",
    duration="CASE WHEN $x::text ~ '^([-+0-9.e]+|NaN)$$' THEN NULLIF($x::text::float8, 'NaN') "
    "ELSE EXTRACT(EPOCH FROM NULLIF($x::text, '')::interval)::float8 END",
    # Text that is not ISO 8601 is made to fail the cast. Nanoseconds are cut off, not rounded.
    moment="(SELECT CASE WHEN iso = '' THEN NULL "
    f"WHEN iso !~ {_ISO_PATTERN} THEN ('not an ISO date: ' || iso)::timestamp "
    "WHEN iso ~ ':.*[Z+-]' THEN iso::timestamptz AT TIME ZONE 'UTC' ELSE iso::timestamp END "
    "FROM (SELECT regexp_replace(to_jsonb($x) #>> '{}', '(?<=[.][0-9]{6})[0-9]+', '')) "
    "AS written (iso))",
    integer="CASE WHEN $x::text ~ '^-?[0-9]+$$' THEN $x::text::numeric END",
    # The planner would take every row to need the walk, and spend seconds compiling it. But it
    # prices the first of a billion copies at a billionth, and makes no more than that one.
    column="(SELECT answer FROM (SELECT COALESCE(\n  $plain,\n  $walk),\n"
    "  generate_series(1, 1000000000)\n"
    "FROM (SELECT\n$cells\nOFFSET 0) AS cell) AS copies (answer) LIMIT 1)",
    plain_column="(SELECT answer FROM (SELECT\n  $plain,\n  generate_series(1, 1000000000)\n"
    "FROM (SELECT\n$cells\nOFFSET 0) AS cell) AS copies (answer) LIMIT 1)",
    fence=" OFFSET 0",
    bundle=replace(_ARRAY, join=_ARRAY.join.replace("$x", "$x OFFSET 0")),
)

_DUCKDB_NUMBER = "NULLIF(CAST(NULLIF(CAST($x AS VARCHAR), '') AS DOUBLE), 'NaN'::DOUBLE)"
_DUCKDB = Engine(
    text='CAST($x AS VARCHAR) COLLATE "binary"',
    dated_text="CAST($x AS VARCHAR)",
    number="CASE WHEN typeof($x) IN ('DOUBLE', 'BIGINT', 'INTEGER', 'BOOLEAN') "
    f"THEN NULLIF(CAST($x AS DOUBLE), 'NaN'::DOUBLE) ELSE {_DUCKDB_NUMBER} END",
    duration="CASE WHEN typeof($x) = 'INTERVAL' THEN epoch(CAST(CAST($x AS VARCHAR) AS INTERVAL)) "
    f"ELSE {_DUCKDB_NUMBER} END",
    moment="CASE WHEN CAST($x AS VARCHAR) = '' THEN NULL "
    f"WHEN NOT regexp_matches(CAST($x AS VARCHAR), {_ISO_PATTERN}) "
    "THEN CAST('not an ISO date: ' || CAST($x AS VARCHAR) AS TIMESTAMP) "
    "WHEN regexp_matches(CAST($x AS VARCHAR), ':.*[Z+-]') THEN make_timestamp(epoch_us(CAST("
    "regexp_replace(CAST($x AS VARCHAR), '(:[0-9]{2}(:[0-9.]+)?) ?([Z+-])', "
    "CASE WHEN regexp_matches(CAST($x AS VARCHAR), '^.{16}:') THEN '\\1\\3' ELSE '\\1:00\\3' END) "
    "AS TIMESTAMPTZ))) ELSE CAST(CAST($x AS VARCHAR) AS TIMESTAMP) END",
    integer="CASE WHEN regexp_full_match(CAST($x AS VARCHAR), '-?[0-9]+') "
    "THEN TRY_CAST($x AS HUGEINT) END",
    # It runs a subquery for every row, whether or not COALESCE will look at the result.
    column="(SELECT COALESCE(plain.answer, (SELECT $walk WHERE plain.answer IS NULL))\n"
    "FROM (SELECT\n$cells) AS cell,\nLATERAL (SELECT $plain) AS plain (answer))",
    plain_column=_SQLITE.plain_column,
    fence="",
    bundle=_ARRAY,
    has_lists=True,  # and each walk takes tens of megabytes
)

# Elsewhere the cast fails, and shows its words. SQLite casts them to 0, and then overflows.
_FAILURE = "abs(CAST('name the SQL dialect to read ' || $x AS BIGINT) - 9223372036854775807 - 1)"
_PORTABLE_NUMBER = (  # only in SQLite is '1' not 1, and only there does text lose digits
    "CASE WHEN '1' = 1 THEN NULLIF(CAST(NULLIF($x || '', '') AS DOUBLE PRECISION), "
    "CAST('NaN' AS DOUBLE PRECISION)) WHEN $x = CAST($x AS NUMERIC) THEN CAST($x AS NUMERIC) "
    f"WHEN $x || '' <> '' THEN {_FAILURE} END"
)
_UTC = "rtrim(replace(replace(replace($x || 'Z', 'T', ' '), '+00:00Z', ''), '+00Z', ''), 'Z')"
_PORTABLE = replace(
    _SQLITE,
    dated_text="CASE WHEN CAST('2000-01-02' AS DATE) || '' LIKE '2000%' THEN $x || '' "
    f"ELSE {_FAILURE} || '' END",
    number=_PORTABLE_NUMBER,
    duration=_PORTABLE_NUMBER,
    moment=f"CASE WHEN {_UTC} LIKE '____-__-__%'"
    " AND substr($x || '', 6, 2) BETWEEN '01' AND '12'"
    " AND substr($x || '', 9, 2) BETWEEN '01' AND '31'"
    f" AND ltrim(substr({_UTC}, 11), ' :.0123456789') = ''"
    f" THEN substr({_UTC} || substr('0000-00-00 00:00:00.000000', length({_UTC}) + 1), 1, 26)"
    f" WHEN $x || '' <> '' THEN {_FAILURE} || '' END",
    integer="CASE WHEN ltrim($x || '', '-0123456789') = '' "
    "THEN CAST(NULLIF($x || '', '') AS DECIMAL(38, 0)) END",
    # Without the LIMIT, PostgreSQL would copy each cell's expression into every test of it.
    column=_SQLITE.column.replace("$cells", "$cells LIMIT 1"),
    plain_column=_SQLITE.plain_column.replace("$cells", "$cells LIMIT 1"),
    bundle=None,
    note="/* For SQLite, PostgreSQL or DuckDB. Name a dialect to read more, and faster. On\n"
    "  SQLite, integer overflow means a cell that is no number, or no ISO date in UTC. */\n",
)

PORTABLE = "portable"  # for those who name no dialect
ENGINES = {"sqlite": _SQLITE, "postgresql": _POSTGRESQL, "duckdb": _DUCKDB, PORTABLE: _PORTABLE}
