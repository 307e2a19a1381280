# SPDX-License-Identifier: MIT
"""`class_weight`: what a mistake on each class costs. A fit counts a row that many times."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import fsum
from typing import Any, Literal, Optional, Union

from ..base.options import expect
from ..base.words import show_names
from ..errors import OptionError, amount, excerpt
from ..measures import Counts
from ..rows import Rows
from ..tables import NOMINAL, Label
from .attribute import Attribute
from .columns import row_weights
from .table import Table
from .values import spelling

ClassWeight = Optional[Union[Mapping[Any, float], Literal["balanced"]]]


def with_costs(table: Table, class_weight: ClassWeight) -> Table:
    """Return the table with a cost for each class."""
    if class_weight is None:
        return table
    tally = Rows.of(table).tally if table.classes else ()
    table = replace(table, costs=class_costs(table.classes, tally, class_weight))
    if not any(table.fitting_weights()):
        raise OptionError("with this class_weight no row counts; give some class a cost above 0")
    row_weights(table.fitting_weights(), len(table))  # they too must be within the limit
    return table


def class_costs(classes: Sequence[Label], tally: Counts, given: Any) -> tuple[float, ...]:
    """Return a cost for each class, which is 1 unless given. "balanced" evens out the tally."""
    if not classes:
        raise OptionError("class_weight applies to classes only; give the rows weights instead")
    if isinstance(given, str) and given == "balanced":
        each = fsum(tally) / sum(map(bool, tally))
        return tuple(each / weight if weight else 1.0 for weight in tally)
    expect("class_weight", given, Mapping, "'balanced', or a dict from classes to costs")
    column, costs = Attribute("class_weight", NOMINAL, tuple(map(spelling, classes))), {}
    for label, cost in given.items():
        position = (
            classes.index(label) if label in classes else column.positions.get(column.cell(label))
        )
        if position is None or position in costs:
            raise OptionError(
                f"class_weight names {excerpt(label)}{'' if position is None else ' again'}; "
                f"the classes are {show_names(classes)}"
            )
        costs[position] = float(amount(f"the class_weight of {excerpt(label)}", cost))
    return tuple(costs.get(position, 1.0) for position in range(len(classes)))
