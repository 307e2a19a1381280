# SPDX-License-Identifier: MIT
"""A model that tests a row's ID has learnt nothing about new rows."""

from __future__ import annotations

from shlex import quote

from ..data.cautions import like_an_id
from ..data.table import Table
from ..errors import DataError
from ..model.either import Model


def refuse_identifiers(model: Model, table: Table) -> None:
    """Refuse a model that tests a column which the table's reader took for a likely ID."""
    tested = [model.tested[name] for name in table.suspects if name in model.tested]
    if tested:
        dropping = " ".join(f"--ignore {quote(each.name)}" for each in tested)
        keeping = " ".join(f"--{each.type} {quote(each.name)}" for each in tested)
        raise DataError(
            f"{'; '.join(like_an_id(each.name) for each in tested)}, and the model tests it, "
            f"which says nothing of new rows; give {dropping} to leave it out, or {keeping} to "
            "keep it"
        )
