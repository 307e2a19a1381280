# SPDX-License-Identifier: MIT
"""`--ordinal`, which may also give the order: CSV declares none, so its values are sorted."""

from __future__ import annotations

import csv
from dataclasses import replace
from shlex import quote
from typing import Any

from ..base.words import show_names
from ..data.table import Table
from ..errors import OptionError, excerpt
from ..learners.ordinal import check_ordinal
from ..model.learner import Learner
from ..tables import NOMINAL, show_name
from .terminal import tell


def with_orders(table: Table, learner: Any) -> tuple[Table, Learner]:
    """Put each COLUMN=LOW,...,HIGH in that order, and say which order each column has."""
    attributes, names = {each.name: each for each in table.attributes}, []
    for given in getattr(learner, "ordinal", ()):
        name, sign, listed = (given, "", "") if given in attributes else given.partition("=")
        if name in names:
            raise OptionError(f"--ordinal names {excerpt(name)} twice; give it once")
        names.append(name)
        if name in attributes and sign:
            old, cells = attributes[name], next(csv.reader([listed], skipinitialspace=True), [])
            order = tuple(map(old.match, cells))
            if old.type != NOMINAL or len(set(order)) < len(order) or set(old.values) - set(order):
                raise OptionError(
                    f"--ordinal must list each value of a nominal column once; {excerpt(name)} "
                    f"has {show_names(old.values) or 'numbers or dates'}"
                )
            attributes[name] = replace(old, values=order)
            table = replace(table, declared=table.declared | {name})
        if name in attributes and attributes[name].values:
            values = attributes[name].values
            example = f"--ordinal {quote(name)}=LOW,...,HIGH"
            check_ordinal(table, [name], f"list its values in order, as in {example}")
            told = f"{show_name(name)} is in the order {show_names(values)}"
            advice = "for another order, give COLUMN=LOW,...,HIGH"
            tell(told if name in table.declared else f"{told}; {advice}")
    table = replace(table, attributes=tuple(attributes.values()))
    return table, replace(learner, ordinal=names) if names else learner
