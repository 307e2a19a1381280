# SPDX-License-Identifier: MIT
"""Reading a table to learn from."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from io import BytesIO
from pkgutil import get_data
from typing import Literal, get_args

from ..base import limits
from ..base.disk import FilePath, naming
from ..base.options import expect, name_list
from ..data.table import CLASSIFICATION, REGRESSION, TASKS, Table, Task
from ..errors import DataError, OptionError, excerpt, one_of
from .arff import looks_like_arff, read_arff
from .csv.layout import keep_named, read_csv
from .faults import Faults, completely
from .names import declares_columns, read_pair
from .roles import to_table
from .sheet import FileOptions, Roles, Sheet
from .text import Inputs, Text

SampleName = Literal["tennis", "weather", "buys_computer", "homework", "rents"]
SAMPLES = get_args(SampleName)
_JSON = re.compile(r'\s*(\{\s*"[^\n]*"\s*:|\[\s*[\[{"\]]|\[[-\d.,\s]+\]\s*\Z)')


def read(
    path: FilePath,
    target: str | None = None,
    *,
    ignore: str | Iterable[str] = (),
    nominal: str | Iterable[str] = (),
    numeric: str | Iterable[str] = (),
    weight: str | None = None,
    input_format: Literal["csv", "arff", "c45"] | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    skip_footer: int | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy"] | None = None,
    na: Sequence[str] | None = None,
    fold_case: bool = False,
    task: Task | None = None,
    values: Mapping[str, Iterable[str]] | None = None,
) -> Table:
    """Read a CSV, ARFF or C4.5 file, or "-" for standard input.

    The target defaults to the last column. It holds classes, or numbers if `task` is
    "regression". `values` declares the values of nominal columns, or the classes, in their order.
    What is ambiguous or probably wrong raises a `DataError` that names the option to give. What
    is right, but may be worth knowing, is listed in the table's `notes`.
    """
    layout, cells = (delimiter, header, skip, skip_footer), (decimal, date_order, na, fold_case)
    options = FileOptions(input_format, encoding, *layout, *cells)
    if not isinstance(path, (str, os.PathLike)):
        wanted = "the name of a file; Table.from_rows takes rows and frames"
        raise OptionError(f"path: expected {wanted}; got a {type(path).__name__}")
    for name, column in (("target", target), ("weight", weight)):
        expect(name, column, (str, type(None)), "the name of a column")
    if task is not None:
        one_of("task", task, TASKS)
    ignore, nominal = name_list("ignore", ignore), name_list("nominal", nominal)
    roles = Roles(target, weight, ignore, nominal, name_list("numeric", numeric), task=task)
    expect("values", values, (Mapping, type(None)), "a dict from column names to lists")
    roles.values = {name: name_list("values", values[name]) for name in values} if values else {}
    return read_table(path, options, roles)


def read_table(path: FilePath, given: FileOptions, roles: Roles) -> Table:
    def attempt(faults: Faults) -> Table:
        options, expected = faults.applied(given), [roles.target] if roles.target else []
        sheet = read_sheet(inputs, path, options, faults, expected).whole()
        defaults = vars(FileOptions(options.input_format, options.encoding))
        if sheet.delimiter:
            keep_named(sheet)
        elif unused := [name for name, value in vars(options).items() if value != defaults[name]]:
            raise OptionError(f"--{unused[0].replace('_', '-')} applies to CSV only; drop it")
        return to_table(sheet, options, faults.applied(roles))

    with naming(path), Inputs(limits.FILE_BYTES) as inputs:
        return completely(attempt)


def sample(name: SampleName) -> Table:
    """Return a small table: tennis, weather, buys_computer, homework, or for regression rents."""
    return table_in(sample_text(name).encode(), REGRESSION if name == "rents" else CLASSIFICATION)


def table_in(content: bytes, task: Task = CLASSIFICATION) -> Table:
    """Read one of the package's own files."""
    text = Text(partial(BytesIO, content), None, ExitStack())
    sheet = Sheet(Faults(), length=text.length)
    _read_one(text, sheet, FileOptions(), (), None)
    return to_table(sheet.whole(), FileOptions(), Roles(task=task))


def sample_text(name: str) -> str:
    one_of("the sample", name, SAMPLES)
    content = get_data(__package__ or "", f"samples/{name}.csv") or b""
    return content.decode("ascii").replace("\r", "")  # as a checkout may have added


def pair_of(path: FilePath) -> list[str]:
    """Return the names of the .names and .data files that would go with a file."""
    stem, extension = os.path.splitext(path)
    return [stem + (end.upper() if extension.isupper() else end) for end in (".names", ".data")]


def read_sheet(
    inputs: Inputs,
    path: FilePath,
    options: FileOptions,
    faults: Faults,
    expected: Collection[str],
    usual: str | None = None,
) -> Sheet:
    """Read a file's header, in whichever format. `usual` is the delimiter if it shows none."""
    names, data = pair_of(path)
    extension, kind = os.path.splitext(path)[1].lower(), options.input_format
    paired = extension == ".names" or (extension in (".data", ".test") and os.path.exists(names))
    files, notes = [path], []
    if kind is None and paired and extension != ".names" and _is_prose(inputs, names, options):
        paired, notes = False, ["the .names file beside it is prose, so this is read as CSV"]
    if kind == "c45" or (kind is None and paired):
        files = [names, data if extension == ".names" else path]
        if absent := [excerpt(file) for file in files if not os.path.exists(file)]:
            raise DataError(f".names and .data files go together, but there is no {absent[0]}")
    texts = [inputs.text(file, options.encoding) for file in files]
    sheet = Sheet(faults, length=texts[-1].length, notes=dict.fromkeys(notes))
    if len(texts) == 2:
        remedy = {} if extension == ".names" else {"input_format": "csv"}
        read_pair(texts[0], texts[1], sheet, **remedy)
    else:
        options = replace(options, input_format=kind or ("arff" if extension == ".arff" else None))
        _read_one(texts[0], sheet, options, expected, usual)
    return sheet


def _is_prose(inputs: Inputs, names: str, options: FileOptions) -> bool:
    with naming(names):
        return not declares_columns(inputs.text(names, options.encoding))


def _read_one(
    text: Text, sheet: Sheet, options: FileOptions, expected: Collection[str], usual: str | None
) -> None:
    kind = options.input_format
    if kind is None and _JSON.match(text.start()):
        raise DataError("this is JSON, not a table; give CSV, ARFF or a .names and .data pair")
    if kind == "arff" or (kind is None and looks_like_arff(text.start())):
        read_arff(text, sheet)
    else:
        read_csv(text, sheet, options, expected, usual)
