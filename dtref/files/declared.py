# SPDX-License-Identifier: MIT
"""What ARFF and C4.5's files share: columns whose type is declared before the rows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..base.words import counted, show_names
from ..data.columns import refuse_repeats
from ..data.values import plain_number
from ..errors import DataError, excerpt
from .numbers import INFINITIES
from .sheet import Sheet, check_cell


@dataclass
class Declaration:
    """A column, with the function that reads one of its cells or returns None."""

    name: str
    parse: Callable[[str], Any]
    wanted: str  # what a cell should be, in words
    values: list[str] | None = None

    @classmethod
    def numeric(cls, name: str) -> Declaration:
        return cls(name, declared_number, "a finite number")

    @classmethod
    def nominal(cls, name: str, values: list[str]) -> Declaration:
        refuse_repeats(values, f"value of {excerpt(name)}:")
        wanted = f"one of its declared values ({show_names(values, 6)})"
        return cls(name, dict(zip(values, values)).get, wanted, values)

    def read(self, text: str | None) -> Any:
        if text is None:
            return None
        value = self.parse(text)
        if value is None and not (self.parse is declared_number and text.lower() == "nan"):
            raise DataError(
                f"{excerpt(text)} in column {excerpt(self.name)} is not {self.wanted}; "
                "correct it, or write ? for missing"
            )
        return value


def declared_number(text: str) -> float | None:
    return INFINITIES.get(text) or plain_number(text)


def read_row(columns: Sequence[Declaration], texts: Sequence[str | None], line: int) -> list[Any]:
    if len(texts) != len(columns):
        raise DataError(
            f"{counted(len(texts), 'value')} for {counted(len(columns), 'attribute')}; "
            "give one for each, with ? for missing"
        )
    check_cell(max(len(text or "") for text in texts), line)
    return [column.read(text) for column, text in zip(columns, texts)]


def declare_columns(sheet: Sheet, columns: Sequence[Declaration]) -> None:
    sheet.header = sheet.names = [column.name for column in columns]
    refuse_repeats(sheet.names, "attribute name")
    sheet.declared = {each.name: each.values for each in columns if each.values is not None}
