# SPDX-License-Identifier: MIT
"""The training data: an immutable table, stored by column."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from math import fsum
from typing import Any, Literal, get_args

from .. import tables
from ..base import limits
from ..base.display import Displayable
from ..base.options import expect, name_list
from ..base.stored import Stored
from ..base.words import counted, show_names
from ..errors import DataError, excerpt, one_of
from ..tables import NOMINAL
from .attribute import Attribute, ignoring_case
from .cautions import MANY_CLASSES, numbers_as_text, odd_target, plain_numbers
from .columns import class_column, number_column, row_weights, typed_column
from .frames import Frame, to_frame, to_list
from .numbers import widened, with_numbers
from .reading import Reading

Task = Literal["classification", "regression"]
TASKS: tuple[Task, ...] = get_args(Task)
CLASSIFICATION, REGRESSION = TASKS


@dataclass(frozen=True, repr=False)
class Table(Stored, Displayable, tables.Table):
    """Rows to learn from. Make one with `dtref.read` or `Table.from_rows`.

    In regression there are no `classes`, and each row's label is its number.
    """

    attributes: tuple[Attribute, ...]
    declared: frozenset[str] = field(default=frozenset(), compare=False)
    reading: Reading = field(default=Reading(), compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)  # the reader's warnings
    task: Task = CLASSIFICATION
    costs: tuple[float, ...] = ()  # of a mistake on each class, if `class_weight` gave them
    suspects: tuple[str, ...] = field(default=(), compare=False)  # likely IDs, not to be tested

    def __post_init__(self) -> None:
        if self.reading.fold_case:
            object.__setattr__(self, "attributes", ignoring_case(self.attributes))

    @classmethod
    def from_rows(
        cls,
        rows: Any,
        columns: Iterable[str] | None = None,
        target: str | None = None,
        *,
        nominal: str | Iterable[str] = (),
        numeric: str | Iterable[str] = (),
        ignore: str | Iterable[str] = (),
        weights: Iterable[float] | None = None,
        values: Mapping[str, Iterable[Any]] | None = None,
        task: Task | None = None,
    ) -> Table:
        """Make a table from lists, dicts, an array or a frame. By default the target is last.

        Text and booleans are nominal; numbers, dates and durations ordered; None and NaN missing.
        `numeric` names columns of text to read as numbers, such as `csv.DictReader` gives.
        `values` declares the values of nominal columns, or the classes, in their order.
        The target holds classes, or numbers if `task` is "regression". One that looks like a
        measurement needs a `task`.

        >>> Table.from_rows([["u", 1.5, "no"], ["v", None, "yes"]], ["a", "x", "class"])
        <Table: 2 rows, 2 attributes, 2 classes of 'class'>
        """
        expect("columns", columns, (Iterable, type(None)), "a list of names")
        expect("target", target, (str, type(None)), "the name of a column")
        expect("values", values or {}, Mapping, "a dict from column names to lists")
        frame = to_frame(rows, columns)
        if not frame.named:
            raise DataError("the rows are not dicts, so name their cells with columns=[...]")
        nominal, ignore = name_list("nominal", nominal), name_list("ignore", ignore)
        weights = None if weights is None else to_list(weights, "weights")
        frame = with_numbers(frame, name_list("numeric", numeric), (*nominal, *(values or ())))
        declared = {**frame.categories, **(values or {})}
        kind = CLASSIFICATION if task is None else task
        table = table_of_frame(frame, target, nominal, ignore, weights, declared, kind)
        is_settled = task is not None or table.target in (*nominal, *declared)
        return table if is_settled else _with_doubt_of_task(table)

    def rows(self) -> list[dict[str, Any]]:
        """Return each row as a dict, class included, in the form that `classify` takes."""
        columns = self.columns()
        return [dict(zip(columns, row)) for row in zip(*columns.values())]

    def __repr__(self) -> str:
        """Summarise the table, which may be far too long to print."""
        sizes = f"{counted(len(self), 'row')}, {counted(len(self.attributes), 'attribute')}"
        classes = counted(len(self.classes), "class", "classes")
        kind = "numbers" if self.task == REGRESSION else classes
        return f"<Table: {sizes}, {kind} of {self.target!r}>"

    def fitting_weights(self) -> Sequence[float]:
        """Return each row's weight times the cost of a mistake on it."""
        pairs = zip(self.weights, self.labels if self.costs else ())
        return [w if label is None else w * self.costs[label] for w, label in pairs] or self.weights

    @cached_property
    def total_weight(self) -> float:
        """The sum of the `fitting_weights`, which is the number of rows if each weighs 1."""
        return fsum(self.fitting_weights())

    def distinct(self, attribute: tables.Attribute) -> list[float]:
        """Return an ordered attribute's distinct values, from low to high."""
        if attribute.name not in self._distinct:
            self._distinct[attribute.name] = sorted(set(self.cells_of[attribute.name]) - {None})
        return self._distinct[attribute.name]

    @cached_property
    def flags(self) -> frozenset[str]:
        """The attributes that have just two values, in the rows that have a target."""
        has_target = [label is not None for label in self.labels]
        return frozenset(
            attribute.name
            for attribute, cells in zip(self.attributes, self.cells)
            if len(set(compress(cells, has_target)) - {None}) == 2
        )

    def decimals(self, attribute: tables.Attribute) -> int | None:
        """Return how many decimals an ordered attribute's values need; None if it is over 5."""
        if attribute.name not in self._decimals:
            cells = self.cells_of[attribute.name]
            enough = (n for n in range(6) if all(round(x, n) == x for x in filter(None, cells)))
            self._decimals[attribute.name] = next(enough, None)
        return self._decimals[attribute.name]

    @cached_property
    def _decimals(self) -> dict[str, int | None]:
        return {}

    @cached_property
    def _distinct(self) -> dict[str, list[float]]:
        return {}

    def recoded(
        self, new: tables.Attribute, code: Callable[[Any], int], values: Sequence[Any]
    ) -> Table:
        """Replace an attribute and its cells. The values of a nominal one are then declared."""
        declared = self.declared | {new.name} if new.values else self.declared
        return replace(super().recoded(new, code, values), declared=declared)

    def columns(self) -> dict[str, Sequence[Any]]:
        """Return each column, the target last, as the Python values that it was built from."""
        columns: dict[str, Sequence[Any]] = {}
        for attribute, cells in zip(self.attributes, self.cells):
            values = (None if cell is None else attribute.value(cell) for cell in cells)
            columns[attribute.name] = cells if attribute.type == NOMINAL else list(values)
        return {**columns, self.target: self.targets()}

    def targets(self) -> list[Any]:
        """Return each row's class or number."""
        return [self.classes[i] if self.classes and i is not None else i for i in self.labels]

    def take(self, rows: Sequence[int]) -> Table:
        """Return some of the rows, with the same attributes and classes."""
        columns = self.weights, self.labels, *self.cells
        weights, labels, *cells = (tuple(map(each.__getitem__, rows)) for each in columns)
        return replace(self, weights=weights, cells=tuple(cells), labels=labels)


def plain_reading(columns: Iterable[str], weights: Sequence[float]) -> Reading:
    return Reading(columns=tuple(columns), weighted=weights.count(1.0) < len(weights))


def _with_doubt_of_task(table: Table) -> Table:
    """Refuse many classes that are numbers with fractions. Whole ones may be codes for classes."""
    count, numbers = len(table.classes), plain_numbers(table.classes)
    if count <= MANY_CLASSES or not numbers:
        return table
    message = (
        f"{odd_target(table.target, count, True)}; give task='regression' to predict a number "
        "(and if it is text, name it in numeric=[...]), or task='classification' for classes"
    )
    if any(number % 1 for number in numbers):
        raise DataError(message)
    return replace(table, notes=(*table.notes, message))


def table_of_frame(
    frame: Frame,
    target: str | None,
    nominal: Sequence[str],
    ignore: Sequence[str],
    weights: Sequence[float] | None,
    declared: Mapping[str, Iterable[Any] | None],
    task: Task,
) -> Table:
    """Make a table from Python data, whose numbers may be narrow floats, or still be text."""
    last = [name for name in frame.columns if name not in ignore][-1:]
    chosen = {*nominal, *declared}
    columns = widened(frame, {*chosen, *ignore, *([target] if target else last)})
    table = build_table(columns, target, nominal, ignore, weights, declared, task)
    guessed = [each for each in table.attributes if each.name not in chosen]
    return replace(table, notes=tuple(numbers_as_text(guessed, len(table))))


def build_table(
    columns: Mapping[str, Sequence[Any]],
    target: str | None,
    nominal: Sequence[str],
    ignore: Sequence[str],
    weights: Sequence[float] | None,
    declared: Mapping[str, Iterable[Any] | None],
    task: Task = CLASSIFICATION,
) -> Table:
    """Make a table from named columns of Python values, all of one length.

    A column that is `declared` is nominal, with its values in that order unless it is None.
    """
    one_of("task", task, TASKS)
    for order in declared.values():
        expect("values", order, (Iterable, type(None)), "a list for each column")
    for name in (*([] if target is None else [target]), *nominal, *ignore, *declared):
        if name not in columns:
            raise DataError(f"no column {excerpt(name)}; choose from {show_names(columns)}")
    kept = [name for name in columns if name not in ignore]
    if target in ignore or not kept:
        raise DataError("the target column is ignored; ignore other columns only")
    target = kept[-1] if target is None else target
    if task == REGRESSION and target in nominal:
        raise DataError(f"the target {excerpt(target)} cannot be nominal in regression")
    if task == CLASSIFICATION:
        classes, labels = class_column(target, columns[target], declared.get(target))
    else:
        classes, labels = (), number_column(target, columns[target])
    if len(classes) > limits.CLASSES:
        raise DataError(
            f"the target {excerpt(target)} has {len(classes):,} classes, over the limit of "
            f"{limits.CLASSES:,}; choose another target, group its values, or if it is a number "
            "set task to 'regression'"
        )
    typed = [
        typed_column(name, columns[name], name in nominal or name in declared, declared.get(name))
        for name in kept
        if name != target
    ]
    weights = row_weights(weights, len(labels))
    attributes, cells = tuple(each for each, _ in typed), tuple(each for _, each in typed)
    ordered = frozenset(name for name, order in declared.items() if order is not None)
    reading = plain_reading(columns, weights)
    return Table(attributes, target, classes, weights, cells, labels, ordered, reading, task=task)
