"""Reading a table to learn from."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pkgutil import get_data
from typing import Any
from unicodedata import normalize

from .. import _limits, _options
from .._attribute import NOMINAL, NUMERIC, spelling
from .._text import excerpt
from ..errors import DataError
from ..table import Reading, Table, build
from .advice import advise, missing_words
from .arff import looks_like_arff, read_arff
from .cells import Interpreter
from .disk import Path, naming, read_text
from .layout import read_csv
from .names import read_pair
from .sheet import FileOptions, Sheet

SAMPLES = ("tennis", "weather", "buys_computer", "homework")


def read(
    path: Path,
    target: str | None = None,
    *,
    ignore: str | Iterable[str] = (),
    nominal: str | Iterable[str] = (),
    numeric: str | Iterable[str] = (),
    weight: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    skip_footer: int | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    na: Sequence[str] | None = None,
    fold_case: bool = False,
) -> Table:
    """Read a CSV, ARFF or C4.5 file, or "-" for standard input.

    The target defaults to the last column. What is ambiguous raises a `DataError` that names
    the option to give; what is only suspicious is listed in the table's `notes`.
    """
    options = FileOptions(
        input_format, encoding, delimiter, header, skip, skip_footer, decimal, date_order, na, fold_case
    )
    with naming(path):
        sheet = read_sheet(path, options, [target] if isinstance(target, str) else [])
        return _table(sheet, options, target, weight, *map(_options.names, (ignore, nominal, numeric)))


def sample(name: str) -> Table:
    """Return one of the documents' tables: tennis, weather, buys_computer or homework."""
    options = FileOptions()
    return _table(read_csv(sample_text(name), options), options, None, None, (), (), ())


def sample_text(name: str) -> str:
    _options.one_of("the sample", name, SAMPLES)
    return (get_data(__package__ or "", f"samples/{name}.csv") or b"").decode("ascii")


def read_sheet(path: Path, options: FileOptions, expected: Collection[str]) -> Sheet:
    """Read a file in whichever format it is."""
    notes = []

    def text_of(file: Path) -> str:
        text, remarks = read_text(file, _limits.FILE_BYTES, options.encoding)
        notes.extend(remarks)
        return normalize("NFC", text)

    stem, extension = os.path.splitext(path)
    names, data = (stem + (end.upper() if extension.isupper() else end) for end in (".names", ".data"))
    extension, kind = extension.lower(), options.input_format
    paired = extension == ".names" or (extension in (".data", ".test") and os.path.exists(names))
    if kind == "c45" or (kind is None and paired):
        rows = data if extension == ".names" else path
        for file in (names, rows):
            if not os.path.exists(file):
                raise DataError(f"a .names and a .data file go together, but there is no {excerpt(file)}")
        sheet = read_pair(text_of(names), text_of(rows))
    else:
        text = text_of(path)
        if kind == "arff" or (kind is None and (extension == ".arff" or looks_like_arff(text))):
            sheet = read_arff(text)
        else:
            sheet = read_csv(text, options, expected)
    sheet.notes[:0] = notes
    return sheet


def _table(
    sheet: Sheet,
    options: FileOptions,
    target: str | None,
    weight: str | None,
    ignore: Sequence[str],
    nominal: Sequence[str],
    numeric: Sequence[str],
) -> Table:
    nominal, numeric = sheet.require(nominal, "--nominal"), sheet.require(numeric, "--numeric")
    ignored = {*sheet.require(ignore, "--ignore"), *sheet.ignore}
    interpreter, weights = Interpreter(sheet, options, Reading()), sheet.weights
    if weight is not None:
        (weight,) = sheet.require([weight], "--weight")
        weights = _weights(sheet, interpreter, weight)
        ignored.add(weight)
    kept = [name for name in sheet.columns if name not in ignored]
    target = _target(sheet, kept, target)
    columns: dict[str, Sequence[Any]] = {}
    words = []
    for name in kept:
        cells = sheet.columns[name]
        if name in numeric and name != target and is_text(cells):
            columns[name] = interpreter.ordered(name, NUMERIC, "drop --numeric")
            sheet.declared.pop(name, None)
        elif sheet.delimiter is None and name == target:
            columns[name] = [None if cell is None else spelling(cell) for cell in cells]
        elif sheet.delimiter is None:
            columns[name] = cells
        elif name in (target, *nominal) or (kind := interpreter.type_of(name)) == NOMINAL:
            columns[name] = interpreter.text(name)
            words.append(name)
        else:
            columns[name] = interpreter.ordered(name, kind, "keep the column as text with --nominal")
    declared = {name: values for name, values in sheet.declared.items() if name in columns}
    table = build(columns, target, [name for name in nominal if name in columns], (), weights, declared)
    notes = (
        *sheet.notes,
        *missing_words(sheet, words, interpreter.missing if options.na is None else frozenset()),
        *advise(table, sheet, nominal),
    )
    return replace(table, notes=notes, _reading=interpreter.reading())


def is_text(cells: Sequence[Any]) -> bool:
    return all(cell is None or isinstance(cell, str) for cell in cells)


def _target(sheet: Sheet, kept: Sequence[str], target: str | None) -> str:
    if len(sheet.columns) == 1 and sheet.delimiter:
        raise DataError("there is only one column; a table needs two, so check the --delimiter")
    if target is not None:
        (target,) = sheet.require([target], "--target")
    else:
        target = sheet.target or next(reversed(kept), None)
    if target is None or target not in kept:
        raise DataError("the target column is ignored; ignore other columns only")
    if all(cell in (None, "") for cell in sheet.columns[target]):
        raise DataError(f"the target {excerpt(target)} has no values; name another with --target")
    return target


def _weights(sheet: Sheet, interpreter: Interpreter, name: str) -> Sequence[float]:
    cells = sheet.columns[name]
    weights = interpreter.ordered(name, NUMERIC, "drop --weight") if is_text(cells) else cells
    for cell, weight in zip(cells, weights):
        if not isinstance(weight, (int, float)) or weight < 0:
            raise DataError(
                f"{sheet.place(name, cell)}: the weight {excerpt(cell)} is negative or missing; "
                "use a number >= 0"
            )
    return weights
