# SPDX-License-Identifier: MIT
"""The `ordinal` option of CART and CHAID: nominal attributes whose values' order has a meaning."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..base.options import name_list
from ..base.words import show_names
from ..data.table import Table
from ..errors import OptionError, excerpt


def ordinal_names(given: Iterable[str]) -> tuple[str, ...]:
    """Return the `ordinal` option. A dict of orders is refused, or its orders would be lost."""
    if isinstance(given, Mapping):
        raise OptionError("ordinal takes names only; give each order as the table's `values`")
    return name_list("ordinal", given)


def check_ordinal(table: Table, names: Iterable[str]) -> None:
    """Refuse an `ordinal` that names no attribute."""
    known = [attribute.name for attribute in table.attributes]
    for name in [each for each in names if each not in known]:
        raise OptionError(f"ordinal names {excerpt(name)}; the attributes are {show_names(known)}")
