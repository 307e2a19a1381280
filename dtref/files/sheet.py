# SPDX-License-Identifier: MIT
"""What every table format is read into, and the options that steer the reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from operator import itemgetter, length_hint
from typing import Any, TypeVar

from ..base import limits
from ..base.options import expect, name_list
from ..base.words import show_names
from ..data.conventions import check_conventions
from ..data.table import Task
from ..data.values import folded
from ..errors import DataError, OptionError, excerpt, one_of, whole
from .faults import Faults

Entry = tuple[int, Sequence[Any]]  # a row: the line that it starts on, and its cells
_Row = TypeVar("_Row", bound=Entry)
FORMATS = ("csv", "arff", "c45")
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_BATCH_BYTES, _CELL_BYTES = 2**21, 64


@dataclass
class FileOptions:
    """How to read a file. None means that the file itself must make it clear."""

    input_format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    skip: int | None = None
    skip_footer: int | None = None
    decimal: str | None = None
    date_order: str | None = None
    na: Sequence[str] | None = None
    fold_case: bool = False

    def __post_init__(self) -> None:
        for name in ("encoding", "delimiter"):
            expect(name, getattr(self, name), (str, type(None)), "text")
        expect("header", self.header, (int, type(None)), "True or False")
        if self.input_format is not None:
            one_of("input_format", self.input_format, FORMATS)
        for name in ("skip", "skip_footer"):
            if getattr(self, name) is not None:
                whole(name, getattr(self, name))
        if isinstance(self.na, Mapping):
            raise OptionError("na is one list of spellings for all columns, not a dict")
        if self.na is not None:
            self.na = name_list("na", self.na)
        if self.delimiter is not None:
            self.delimiter = _DELIMITER_NAMES.get(self.delimiter, self.delimiter)
        self.fold_case = bool(self.fold_case)
        check_conventions(self.delimiter, self.decimal, self.date_order)


@dataclass
class Roles:
    """What the user, or a file, has said about the columns."""

    target: str | None = None
    weight: str | None = None
    ignore: Sequence[str] = ()
    nominal: Sequence[str] = ()
    numeric: Sequence[str] = ()
    only: Sequence[str] | None = None  # the columns of a model that is being checked
    task: Task | None = None  # if none, classification, unless the target looks like a measurement
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)  # orders, by column


@dataclass
class Sheet:
    """A file's header, and some of its rows by column. In CSV the cells are raw text."""

    faults: Faults
    header: list[str] = field(default_factory=list)  # as written, so perhaps blank or repeated
    names: list[str] = field(default_factory=list)  # the same, but each column has its own
    entries: Callable[[], Iterable[Entry]] = list  # one cell more than `names` is a weight
    skim: Callable[[], Iterable[object]] = list  # something for each row, to count them by
    finish: Callable[[Sheet], None] | None = None  # looks at the last rows
    header_line: int = 0
    length: int = 0  # in lines
    footer: int = 0  # rows dropped from the end
    order_matters: bool = False  # nothing but its position tells which row an answer is for
    delimiter: str | None = None  # set for CSV only
    declared: dict[str, list[str]] = field(default_factory=dict)
    roles: Roles = field(default_factory=Roles)
    notes: dict[str, None] = field(default_factory=dict)
    columns: dict[str, Sequence[Any]] = field(default_factory=dict)
    lines: Sequence[int] = ()  # where each row starts in the file
    weights: Sequence[float] | None = None

    def whole(self) -> Sheet:
        """Return all the rows. If they may be too many, count them before keeping any.

        The count is what makes a refusal past the limit quick, and small in memory. So it stays
        here, and not in quick/, which a copy may lack. A table within the limit gains nothing.
        """
        most = min(limits.ROWS, limits.CELLS // len(self.names))
        if self.length > most:
            check_size(sum(1 for _ in islice(self.skim(), most + 1)), len(self.names))
        entries = [(line, tuple(cells)) for line, cells in islice(self.entries(), most + 1)]
        check_size(len(entries), len(self.names))
        return self._holding(entries, last=True)

    def batches(self) -> Iterator[Sheet]:
        """Yield the rows in batches. The last is a long one, to tell a footer by."""
        entries = iter(self.entries())
        held, coming = take_batch(entries), take_batch(entries)
        while after := take_batch(entries):
            yield self._holding(held, last=False)
            held, coming = coming, after
        yield self._holding(held + coming, last=True)

    def _holding(self, entries: Sequence[Entry], last: bool) -> Sheet:
        if not entries:
            raise DataError("there is a header but no rows that fit it; add at least one")
        lines, rows = [line for line, _ in entries], [cells for _, cells in entries]
        columns = [tuple(map(itemgetter(place), rows)) for place in range(min(map(len, rows)))]
        weights = columns.pop() if len(columns) > len(self.names) else None
        sheet = replace(self, columns=dict(zip(self.names, columns)), lines=lines, weights=weights)
        if last and self.finish:
            self.finish(sheet)
        return sheet

    def note(self, warning: str) -> None:
        self.notes[warning] = None

    def find(self, name: str) -> str | None:
        """Return the column with this name, or else the only one that differs just in case."""
        if name in self.names:
            return name
        similar = [column for column in self.names if folded(column) == folded(name)]
        return similar[0] if len(similar) == 1 else None

    def require(self, names: Iterable[str], flag: str) -> list[str]:
        found = [(name, self.find(name)) for name in names]
        for name in [name for name, column in found if column is None]:
            choices = show_names(self.names)
            self.faults.add(f"no column {excerpt(name)} for {flag}; choose from {choices}")
        columns = [column for _, column in found if column is not None]
        self.refuse_repeated(columns)
        return columns

    def refuse_repeated(self, names: Collection[str]) -> None:
        for name, count in Counter(self.header).items():
            if count > 1 and name in names:
                self.faults.add(f"duplicate column name {excerpt(name)}; rename or remove one")

    def place(self, name: str, cell: object) -> str:
        """Say where a cell first occurs."""
        return f"line {self.lines[self.columns[name].index(cell)]}, column {excerpt(name)}"


def take_batch(entries: Iterator[_Row]) -> list[_Row]:
    """Take the next rows: about two megabytes of them, and five at least."""
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        size += _CELL_BYTES * (len(entry[1]) + 4) + sum(map(length_hint, entry[1]))
        if size > _BATCH_BYTES and len(batch) > 4:
            break
    return batch


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is over a limit."""
    for count, limit, noun in (
        (columns, limits.COLUMNS, "columns"),
        (rows, limits.ROWS, "rows"),
        (rows * columns, limits.CELLS, "cells"),
    ):
        if count > limit:
            raise DataError(f"over the limit of {limit:,} {noun}; use part of the table")


def check_cell(length: int, line: int) -> None:
    if length > limits.CELL_LENGTH:
        raise DataError(
            f"line {line} has a cell over the limit of {limits.CELL_LENGTH:,} characters; "
            "shorten it, or close its quote"
        )
