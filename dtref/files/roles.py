# SPDX-License-Identifier: MIT
"""Making a table of a sheet: which column is the target, and what type the others have."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from math import inf
from typing import Any

from ..base import limits
from ..data.reading import Reading
from ..data.table import CLASSIFICATION, REGRESSION, Table, build_table
from ..data.values import spelling
from ..errors import DataError, OptionError, excerpt
from ..tables import NOMINAL, NUMERIC
from .doubts import doubt_target, doubt_values, without_identifiers
from .faults import Refusal
from .ordered import Interpreter
from .sheet import FileOptions, Roles, Sheet


def to_table(sheet: Sheet, options: FileOptions, roles: Roles) -> Table:
    """Type the columns. What the user says of one comes before what the file says."""
    if len(sheet.columns) == 1 and sheet.delimiter:
        message = "there is only one column; a table needs two, so check the --delimiter"
        raise Refusal(message, **({"delimiter": "space"} if " " in sheet.header[0] else {}))
    own, nominal = sheet.roles, sheet.require(roles.nominal, "--nominal")
    numeric = sheet.require(roles.numeric, "--numeric")
    orders = dict(zip(sheet.require(map(str, roles.values), "values"), roles.values.values()))
    if roles.only is None and (both := [name for name in numeric if name in nominal]):
        raise OptionError(f"column {excerpt(both[0])} is both --numeric and --nominal; choose one")
    nominal += [name for name in orders if name not in nominal]
    named = sheet.require([] if roles.target is None else [roles.target], "--target")
    ignored = set(sheet.require(roles.ignore, "--ignore"))
    weight = sheet.require([] if roles.weight is None else [roles.weight], "--weight")
    if not weight and own.weight and own.weight not in (*ignored, *named):
        weight = [own.weight]
        sheet.note(f"column {excerpt(own.weight)} is read as the rows' weights")
    kept = _kept(sheet, options, roles, ignored.union(weight, set(own.ignore) - set(named)))
    target = _target(sheet, kept, named[0] if named else own.target)
    interpreter = Interpreter(options, Reading(), lambda: [sheet])
    weights = weights_in(sheet, interpreter, weight[0]) if weight else sheet.weights
    if sheet.delimiter and weights and 0 in weights and any(weights):
        sheet, weights = _without_weightless(sheet, weights), list(filter(None, weights))
    is_regression = roles.task == REGRESSION
    interpreter.classes = () if is_regression else set(sheet.columns[target])
    interpreter.number = target if is_regression else None
    columns: dict[str, Sequence[Any]] = {}
    for name in kept:
        cells = sheet.columns[name]
        if name == target and is_regression:
            cells = interpreter.ordered(sheet, name, NUMERIC) if is_text(cells) else cells
            sheet.declared.pop(name, None)
        elif name in numeric and name != target and is_text(cells):
            cells = interpreter.ordered(sheet, name, NUMERIC, ignore=[name])
            sheet.declared.pop(name, None)
        elif sheet.delimiter is None and name == target:
            cells = [None if cell is None else spelling(cell) for cell in cells]
        elif sheet.delimiter:
            kind = NOMINAL if name in (target, *nominal) else interpreter.type_of(sheet, name)
            if kind == NOMINAL:
                cells = interpreter.text(sheet, name)
            else:
                cells = interpreter.ordered(sheet, name, kind, nominal=[name])
        columns[name] = finite_cells(sheet, name, cells, name == target)
    if not is_regression and len(set(columns[target]) - {None}) > limits.CLASSES:
        raise DataError(
            f"the target {excerpt(target)} has over the limit of {limits.CLASSES:,} classes; "
            "choose another target, group its values, or for a number give --task regression"
        )
    declared = {
        name: values for name, values in (sheet.declared | orders).items() if name in columns
    }
    chosen = sorted(columns.keys() & nominal)
    task = roles.task or CLASSIFICATION
    table = build_table(columns, target, chosen, (), weights, declared, task)
    typed = {*nominal, *numeric, *(() if roles.only is None else kept)}  # by the user, or a model
    table = without_identifiers(table, sheet, typed)
    doubt_values(table, sheet, interpreter, typed)
    doubt_target(table, sheet, roles, nominal)
    layout = {"delimiter": sheet.delimiter, "header": options.header is not False}
    conventions = {**layout, **interpreter.conventions(), "columns": tuple(sheet.columns)}
    return replace(table, notes=tuple(sheet.notes), reading=replace(table.reading, **conventions))


def is_text(cells: Sequence[Any]) -> bool:
    return all(cell is None or isinstance(cell, str) for cell in cells)


def _kept(sheet: Sheet, options: FileOptions, roles: Roles, ignored: set[str]) -> list[str]:
    """Return the columns to learn from, with the target."""
    if roles.only is not None:
        ignored |= set(sheet.columns) - set(sheet.require(roles.only, "the model"))
    if options.header is False:  # what follows a trailing separator is no column
        ignored.update(name for name, cells in sheet.columns.items() if not any(cells))
    return [name for name in sheet.columns if name not in ignored]


def _without_weightless(sheet: Sheet, weights: Sequence[float]) -> Sheet:
    """Leave out the rows that count for nothing, so that they bring no value or class with them."""
    columns: dict[str, Sequence[Any]] = {
        name: tuple(compress(cells, weights)) for name, cells in sheet.columns.items()
    }
    return replace(sheet, columns=columns, lines=tuple(compress(sheet.lines, weights)))


def _target(sheet: Sheet, kept: Sequence[str], target: str | None) -> str:
    target = target or next(reversed(kept), None)
    if target is None or target not in kept:
        raise DataError("the target column is ignored; ignore other columns only")
    if all(cell in (None, "") for cell in sheet.columns[target]):
        raise DataError(f"the target {excerpt(target)} has no values; name another with --target")
    return target


def finite_cells(sheet: Sheet, name: str, values: Sequence[Any], is_target: bool) -> Sequence[Any]:
    """Refuse an infinity, which a tree can answer for, but beside which no threshold lies."""
    if inf not in values and -inf not in values:
        return values
    cells = list(dict.fromkeys(c for c, v in zip(sheet.columns[name], values) if v in (inf, -inf)))
    others = "" if is_target else ", or --ignore the column"
    remedy: dict[str, Any] = {} if is_target else {"ignore": [name]}
    sheet.faults.add(
        f"{sheet.place(name, cells[0])}: {excerpt(cells[0])} is not a number that can be learnt "
        f"from; write a large one, name it as missing with --na{others}",
        **remedy,
    )
    return [None] * len(values)


def weights_in(sheet: Sheet, interpreter: Interpreter, name: str) -> Sequence[float]:
    cells = sheet.columns[name]
    weights = interpreter.ordered(sheet, name, NUMERIC) if is_text(cells) else cells
    for cell, weight in zip(cells, weights):
        if not isinstance(weight, (int, float)) or not 0 <= weight < inf:
            sheet.faults.add(
                f"{sheet.place(name, cell)}: the weight {excerpt(cell)} is negative or missing; "
                "use a number >= 0",
                ("stray", name),
            )
            return [1.0] * len(cells)
    return weights
