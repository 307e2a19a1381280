# SPDX-License-Identifier: MIT
"""The `ordinal` option of CART and CHAID: nominal attributes whose values' order has a meaning."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..base.options import name_list
from ..base.words import show_names
from ..data.cautions import is_in_order
from ..data.table import Table
from ..errors import DataError, OptionError, excerpt

_HOW_TO_DECLARE = "make the table with values={COLUMN: [LOW, ..., HIGH]}"


def ordinal_names(given: Iterable[str]) -> tuple[str, ...]:
    """Return the `ordinal` option. A dict of orders is refused, or its orders would be lost."""
    if isinstance(given, Mapping):
        raise OptionError("ordinal takes names only; give each order as the table's `values`")
    return name_list("ordinal", given)


def check_ordinal(table: Table, names: Iterable[str], advice: str = _HOW_TO_DECLARE) -> None:
    """Refuse an `ordinal` that names no attribute, or one whose order is only the alphabet's."""
    known = {attribute.name: attribute.values for attribute in table.attributes}
    for name in names:
        if name not in known:
            raise OptionError(
                f"ordinal names {excerpt(name)}; the attributes are {show_names(known)}"
            )
        if name not in table.declared and not is_in_order(known[name]):
            raise DataError(
                f"column {excerpt(name)} is ordinal, but declares no order, and sorted it is "
                f"{show_names(known[name])}; {advice}"
            )
