# SPDX-License-Identifier: MIT
"""What deserves a warning in any table, whether it came from a file or from a frame."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..base.words import counted, show_names
from ..errors import excerpt
from ..tables import NOMINAL, NUMERIC
from .attribute import Attribute
from .table import Table
from .values import folded

_FEWEST_ROWS = 4  # below this, every column looks like an ID
_MOST_UNSEEN = 1000  # values to remember for each column
_ID_NAME = re.compile(r"(.*[ _.-])?(id|no|nr|number|index|key|#)\.?|id[ _.-].*")
# What pandas, Arrow and R call row labels that were once saved as a column.
_OLD_INDEX = re.compile(r"Unnamed: 0(\.\d+)*|level_0|__index_level_\d__|\.\.\.1")


def identifiers(table: Table) -> Iterator[str]:
    """Name each column that tells the rows apart, and so can tell nothing of new ones."""
    for attribute, cells in zip(table.attributes, table.cells):
        name = excerpt(attribute.name)
        if _OLD_INDEX.fullmatch(attribute.name):
            yield f"column {name} looks like an ID, the row labels of an earlier table"
        elif _is_identifier(attribute, [cell for cell in cells if cell is not None]):
            yield f"column {name} looks like an ID, different on each row"


def _is_identifier(attribute: Attribute, known: Sequence[Any]) -> bool:
    is_count = attribute.type == NUMERIC and all(cell % 1 == 0 for cell in known)
    if len(known) < _FEWEST_ROWS or not (is_count or attribute.type == NOMINAL):
        return False
    words = folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", attribute.name))  # as in PassengerId
    may_be = not is_count or max(known) - min(known) == len(known) - 1 or _ID_NAME.fullmatch(words)
    return bool(may_be) and len(set(known)) >= 0.95 * len(known)


def odd_target(table: Table, numbers: Sequence[float] | None) -> Iterator[str]:
    """Say if the classes look like no classes. `numbers` are their values, if all have one."""
    count = len(table.classes)
    is_graded = numbers is not None and (count > 20 or (count > 2 and any(n % 1 for n in numbers)))
    if is_graded or (count >= _FEWEST_ROWS and count * 2 > len(table)):
        yield (
            f"the target {excerpt(table.target)} has {count:,} different values and looks like "
            f"{'an ID' if numbers is None else 'a measurement'}, but each is taken as a class"
        )


class Unseen:
    """Gathers the values of new rows that a model does not have."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[Attribute, dict[str, None]]] = {}

    def look(self, attribute: Attribute, cells: Iterable[Any]) -> None:
        for cell in filter(attribute.is_unseen, cells):
            _, values = self._found.setdefault(attribute.name, (attribute, {}))
            if len(values) < _MOST_UNSEEN:
                values[cell] = None

    def notes(self, folding: str = "") -> Iterator[str]:
        """Yield a line for each column. `folding` is how to ignore case, if there is a way."""
        for name, (attribute, values) in self._found.items():
            by_case = set(map(folded, values)) & set(map(folded, attribute.values))
            yield (
                f"column {excerpt(name)} has {'at least ' * (len(values) == _MOST_UNSEEN)}"
                f"{counted(len(values), 'value')} unseen in training: {show_names(values, 5)}"
                + ("; some differ only in case" if by_case else "")
                + (f", which {folding} ignores" if by_case and folding else "")
            )
