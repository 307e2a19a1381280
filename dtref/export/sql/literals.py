# SPDX-License-Identifier: MIT
"""Names, text and numbers, written so that each database reads exactly them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import isfinite, ulp

from ...errors import ModelError, excerpt
from ...tables import Label
from ..flat import storable
from .dialects import PORTABLE

_BIGGEST_POWER = 62
_ON_SQLITE = ("sqlite", PORTABLE)
_LONGEST_NAME = 63  # bytes; PostgreSQL cuts a name short there
_NAME_PART = r'"(?:[^"]|"")+"|[^."]+'


def sql_name(text: str, dialect: str) -> str:
    if dialect == "postgresql" and len(storable(text, "SQL").encode()) > _LONGEST_NAME:
        raise ModelError(
            f"{dialect} takes no name as long as {excerpt(text)}; keep to {_LONGEST_NAME} bytes"
        )
    if not text and dialect not in _ON_SQLITE:
        raise ModelError(f"{dialect} takes no empty name; rename that column")
    return '"' + storable(text, "SQL").replace('"', '""') + '"'


def table_name(text: str, dialect: str) -> str:
    """Quote each part of schema.table. A part with a dot of its own is given in quotes."""
    parts = [text]
    if "." in text and re.fullmatch(rf"({_NAME_PART})(\.({_NAME_PART})){{0,2}}", text):
        written = re.findall(_NAME_PART, text)
        parts = [part[1:-1].replace('""', '"') if part[0] == '"' else part for part in written]
    return ".".join(sql_name(part, dialect) for part in parts)


def sql_string(text: str, dialect: str) -> str:
    quoted = "'" + storable(text, "SQL").replace("'", "''") + "'"
    if dialect == "postgresql" and "\\" in text:  # safe whatever standard_conforming_strings is
        return "E" + quoted.replace("\\", "\\\\")
    return quoted


def sql_strings(texts: Iterable[str], dialect: str) -> str:
    """Return a list for IN, which may not be empty."""
    return ", ".join(sql_string(text, dialect) for text in texts) or "NULL"


def require_finite(number: float) -> None:
    """Refuse an infinity, as when a tree's vote is multiplied by a step that is too large."""
    if not isfinite(number):
        raise ModelError("a tree's vote times its answer overflows, and SQL cannot hold the result")


def sql_number(number: float, dialect: str) -> str:
    """Return an exact literal. SQLite misrounds some decimals, so there those become products."""
    require_finite(number)
    if number == int(number) and abs(number) < 2**63:
        return str(int(number))
    if float(number) != number:
        raise ModelError(f"SQL has no type that holds {excerpt(number)}; export to Python")
    text = repr(float(number))
    if "e" not in text and dialect in ("duckdb", PORTABLE):
        text += "e0"  # or DuckDB would read a DECIMAL
    if dialect not in _ON_SQLITE:
        return text
    if 1e-9 < abs(number) < 1e19 and abs(Fraction(text) - Fraction(number)) < 0.45 * ulp(number):
        return text
    power = Fraction(ulp(number))
    exponent = power.numerator.bit_length() - power.denominator.bit_length()
    whole, rest = divmod(abs(exponent), _BIGGEST_POWER)
    sign = "*" if exponent > 0 else "/"
    steps = [f" {sign} {2**bits}" for bits in [rest, *[_BIGGEST_POWER] * whole]]
    return f"(CAST({Fraction(number) / power} AS DOUBLE PRECISION){''.join(steps)})"


def printed_forms(number: float) -> list[str]:
    """Return how the databases print a number, once a decimal is cut to end in a single 0."""
    exact = Decimal(repr(number)).normalize()
    digits, (mantissa, exponent) = f"{exact:f}", f"{exact:e}".split("e")
    decimal = f"{digits}0" if "." in digits else f"{digits}.0"
    forms = [digits, decimal, re.sub(r"^(-?)0\.", r"\1.", decimal)]
    if not 1e-4 <= abs(number) < 1e6 and number:
        points = [mantissa] if "." in mantissa else [mantissa, f"{mantissa}.0"]
        forms += [f"{each}e{int(exponent):+03}" for each in points]
    return forms


def sql_labels(classes: tuple[Label, ...], dialect: str) -> list[str]:
    """Return the classes. Only SQLite has columns of several types; elsewhere those are text."""
    kinds = {float if type(label) is int else type(label) for label in classes}
    if len(kinds) > 1 and dialect not in _ON_SQLITE:
        classes = tuple(map(str, classes))

    def literal(label: Label) -> str:
        if isinstance(label, (str, bool)):
            return sql_string(label, dialect) if isinstance(label, str) else str(label).upper()
        is_cast = type(label) is float and dialect not in _ON_SQLITE
        return f"({sql_number(label, dialect)})::float8" if is_cast else sql_number(label, dialect)

    return list(map(literal, classes))
