# SPDX-License-Identifier: MIT
"""Reading rows for a fitted tree: by its column names and its types, a batch at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import repeat, takewhile
from typing import Any

from ..base.disk import FilePath, naming
from ..base.words import counted, show_names
from ..data.attribute import Attribute
from ..data.cautions import Unseen, respellings
from ..data.values import folded
from ..errors import DataError, excerpt
from ..files.cells import ORDERED_TYPES, UNITS_HINT
from ..files.faults import Faults, completely
from ..files.numbers import INFINITIES
from ..files.ordered import Interpreter
from ..files.roles import finite_cells, is_text, weights_in
from ..files.sheet import FileOptions, Sheet
from ..files.tables import read_sheet
from ..files.text import Inputs
from ..model.classes import class_attribute
from ..model.either import Model
from ..model.tree import Tree
from ..tables import NOMINAL, NUMERIC
from ..trees import Cuts

_LARGEST_RATIO = 10  # a model that cuts above this was not trained on fractions

UNWEIGHTED = "the model learnt from weights, but each row counts once; see --weight"


@dataclass
class Batch:
    """The tested cells of some rows, and whatever else was asked for."""

    rows: list[dict[str, Any]]
    labels: Sequence[Any]
    weights: Sequence[float]
    kept: list[Sequence[Any]]  # by column, as the file has them


@dataclass
class Queries:
    """A file of rows to answer for. Going through it fills `notes`."""

    path: FilePath
    tree: Model
    options: FileOptions
    target: str | None = None  # the column of true answers, if they are wanted
    weight: str | None = None
    needs_weight: bool = True  # or else a file without that column counts each row once
    keep: Sequence[str] = ()
    notes: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[Batch]:
        """Yield batches up to the first fault, and then refuse the file with all that it needs."""
        with naming(self.path), Inputs(None) as inputs:
            faults = Faults()
            with suppress(DataError):
                yield from takewhile(lambda _: not faults.messages, self._batches(inputs, faults))
                if not faults.messages:
                    return
            completely(lambda found: deque(self._batches(inputs, found), maxlen=0))  # keeps none
            raise DataError("the file changed while it was being read; try again")

    def _batches(self, inputs: Inputs, faults: Faults) -> Iterator[Batch]:
        tree, options, unseen = self.tree, faults.applied(self.options), Unseen()
        if options.header is None and not tree.reading.header:
            options = replace(options, header=False)
        names = [*(attribute.name for attribute in tree.attributes), tree.target]
        sheet = read_sheet(inputs, self.path, options, faults, names, tree.reading.delimiter)
        sheet.order_matters = self.target is None and not self.keep
        if options.header is False and sheet.delimiter:
            _name_by_position(sheet, tree)
        wanted = list(tree.tested.values())
        if self.target is not None:
            number = Attribute(self.target, NUMERIC)
            wanted.append(class_attribute(tree, self.target) if tree.classes else number)
        interpreter = Interpreter(options, tree.reading, sheet.batches)
        wanted = [replace(each, fold_case=interpreter.fold_case) for each in wanted]
        found, kept = _bind(sheet, wanted, names), sheet.require(self.keep, "--keep")
        names_found = {each.name: name for each, name in found.items()}
        interpreter.tested = [name for each, name in found.items() if each.type != NOMINAL]
        weight = sheet.roles.weight if self.target is not None else None
        if self.weight is not None and (self.needs_weight or sheet.find(self.weight)):
            weight = next(iter(sheet.require([self.weight], "--weight")), None)
        for done, batch in enumerate(sheet.batches()):
            if sheet.delimiter and not done:
                _doubt_units(batch, interpreter, tree, set(found.values()))
                _doubt_first_row(batch, interpreter, tree, self.options)
            columns = {
                each.name: _values_of(batch, interpreter, name, each, unseen)
                for each, name in found.items()
            }
            labels = columns.pop(self.target, ()) if self.target is not None else ()
            if not tree.classes and self.target in names_found:
                labels = finite_cells(batch, names_found[self.target], labels, is_target=True)
            if None in labels:
                batch.note(f"left out the rows with no {excerpt(self.target)}")
            cells = zip(*columns.values()) if columns else repeat((), len(batch.lines))
            rows = [dict(zip(columns, row)) for row in cells]
            weights = weights_in(batch, interpreter, weight) if weight else batch.weights
            if tree.reading.weighted and self.target is not None and not weights:
                batch.note(UNWEIGHTED)
            for each, name in found.items():
                is_new = each.type != NOMINAL and each.name not in tree.reading.percent
                if is_new and interpreter.is_percent(name):
                    _refuse_percent(sheet, tree, each.name)
            copies = [batch.columns[name] for name in kept]
            yield Batch(rows, labels, weights or [1.0] * len(rows), copies)
        self.notes = [*sheet.notes, *unseen.notes()]


def _name_by_position(sheet: Sheet, tree: Model) -> None:
    """Take a file without a header to have the training columns, with or without the target."""
    trained = tree.reading.columns
    untargeted = [name for name in trained if name != tree.target]
    if len(sheet.names) not in (len(trained), len(untargeted)):
        raise DataError(
            f"without a header it needs the training columns, with or without the target: "
            f"{show_names(trained)}; it has {len(sheet.names)}, so add a header"
        )
    sheet.header = sheet.names = list(trained) if len(sheet.names) == len(trained) else untargeted


def _bind(sheet: Sheet, wanted: Sequence[Attribute], taken: Sequence[str]) -> dict[Attribute, str]:
    """Find each attribute's column. One that is named exactly for another cannot stand in."""
    found, header = {}, set(sheet.header)
    for attribute in wanted:
        column = sheet.find(attribute.name)
        if column in header and (column == attribute.name or column not in taken):
            found[attribute] = str(column)
    absent = [attribute.name for attribute in wanted if attribute not in found]
    if absent:
        sheet.faults.add(
            f"the model needs {counted(len(absent), 'column')} that the file lacks: "
            f"{show_names(absent)}; it has {show_names(filter(None, sheet.header))}"
        )
    sheet.refuse_repeated(set(found.values()))
    return found


def _doubt_units(sheet: Sheet, interpreter: Interpreter, tree: Model, read: set[str]) -> None:
    """Warn of a row of units that shows only in columns which are not read."""
    kinds = {folded(each.name): ORDERED_TYPES.get(each.type) for each in tree.attributes}
    kinds[folded(tree.target)] = None if tree.classes else ORDERED_TYPES[NUMERIC]
    for name, cells in sheet.columns.items():
        kind, first = kinds.get(folded(name)), cells[0]
        if not kind or name in read or first in interpreter.missing or first in INFINITIES:
            continue
        below = (cell for cell in cells[1:] if cell not in interpreter.missing)
        if not kind.reads(first) and kind.reads(next(below, "")):
            sheet.note(kind.misfit(sheet, name, first) + UNITS_HINT)
            return


def _doubt_first_row(
    sheet: Sheet, interpreter: Interpreter, tree: Model, given: FileOptions
) -> None:
    """Refuse what looks like a header, where only the training file says that there is none."""
    if tree.reading.header or given.header is not None:
        return
    nominal = [
        each for each in tree.attributes if each.type == NOMINAL and each.name in sheet.columns
    ]
    firsts = [(each, sheet.columns[each.name][0]) for each in nominal]
    known = [(each, cell) for each, cell in firsts if cell not in interpreter.missing]
    if len(known) > 1 and all(each.is_unseen(each.cell(cell)) for each, cell in known):
        line = sheet.lines[0]
        sheet.faults.add(
            f"no value on line {line} was seen in training; give --skip {line} if it names the "
            "columns, or --no-header if it is data"
        )


def _refuse_percent(sheet: Sheet, tree: Model, name: str) -> None:
    """Refuse a column in % if the model's cuts of it, or its answers, could be fractions."""
    trees = [tree] if isinstance(tree, Tree) else [member.tree for member in tree.members]
    nodes = [node for each in trees for node in each.nodes]
    cuts = [n.test for n in nodes if n.attribute == name and isinstance(n.test, Cuts)]
    seen = [threshold for test in cuts for threshold in test.thresholds]
    seen = seen if name in tree.tested else [float(node.label) for node in (tree.root, *nodes)]
    if seen and max(map(abs, seen)) <= _LARGEST_RATIO:
        sheet.faults.add(
            f"column {excerpt(name)} is in %, but was not in training, so on the model's scale "
            "10% could be 0.1 or 10; write it as in training, without the %"
        )


def _values_of(
    sheet: Sheet, interpreter: Interpreter, name: str, attribute: Attribute, unseen: Unseen
) -> Sequence[Any]:
    cells = sheet.columns[name]
    if attribute.type != NOMINAL:
        if is_text(cells):
            return interpreter.ordered(sheet, name, attribute.type)
        attribute.cell(next(cell for cell in cells if cell is not None))  # a number for a date?
        return cells
    known = interpreter.known(sheet, name) if sheet.delimiter else dict.fromkeys(cells)
    values = {cell: attribute.cell(cell) for cell in known}
    values.update({word: word for word in attribute.positions.keys() & interpreter.missing if word})
    unseen.look(attribute, values.values())
    if sheet.delimiter:
        strangers = [cell for cell, value in values.items() if attribute.is_unseen(value)]
        _refuse_respelt(sheet, name, attribute, strangers)
        if name in strangers:
            sheet.faults.add(f"{sheet.place(name, name)} repeats the header; remove it", "repeat")
    return list(map(values.get, cells))


def _refuse_respelt(sheet: Sheet, name: str, attribute: Attribute, values: list[str]) -> None:
    """Refuse an unseen value that is plainly one of the model's, such as sunny for Sunny."""
    for cell, meant in respellings(attribute, values):
        message = f"{sheet.place(name, cell)}: {excerpt(cell)} was {excerpt(meant)} in training"
        if folded(cell) == folded(meant):
            sheet.faults.add(f"{message}; give --fold-case", "case", fold_case=True)
        else:
            sheet.faults.add(f"{message}; write it so", ("respelt", name))
