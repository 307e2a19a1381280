# SPDX-License-Identifier: MIT
"""The words that give another command the same table and learner."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..api import catalogue
from ..data.table import REGRESSION, Table
from ..data.values import spelling
from ..files.doubts import holds_amounts
from ..files.sheet import FileOptions, Roles
from ..model.learner import Learner
from ..store.flags import flag
from .csv_out import csv_line


def learner_words(learner: Mapping[str, Any]) -> list[str]:
    """Return the flags for a learner as JSON: its algorithm, and each option that is not usual."""
    usual = catalogue.learner_to_json(catalogue.kind_of(learner["algorithm"])(), every=True)
    return _words({n: v for n, v in learner.items() if n == "algorithm" or v != usual.get(n)})


def table_words(
    path: str, table: Table, learner: Learner, roles: Roles, reading: FileOptions
) -> list[str]:
    """Return the file and its flags, those that a model file stood in for among them."""
    used = [*(attribute.name for attribute in table.attributes), table.target, roles.weight]
    unused = [name for name in table.reading.columns if name not in used]
    record = catalogue.learner_to_json(learner, task=table.task)
    ordinal = record.pop("ordinal", ())
    ordered = [attribute for attribute in table.attributes if attribute.name in ordinal]
    flags = {
        "ordinal": [f"{each.name}={csv_line(each.values, raw=True).strip()}" for each in ordered],
        "task": table.task if table.task == REGRESSION or holds_amounts(table) else None,
        "target": roles.target,
        "weight": roles.weight,
        "ignore": roles.ignore if roles.only is None else unused,
        "nominal": list(dict.fromkeys(roles.nominal)),
        "numeric": list(dict.fromkeys(roles.numeric)),
        "class_weight": [f"{spelling(c)}={cost}" for c, cost in zip(table.classes, table.costs)],
        **vars(reading),
        "fold_case": reading.fold_case or None,
    }
    return [path, *learner_words(record), *_words(flags)]


def _words(options: Mapping[str, Any]) -> list[str]:
    words = []
    for name, given in options.items():
        for value in given if isinstance(given, (list, tuple)) else [given]:
            pair = [] if value is None else flag(name, value)
            words += ["=".join(pair)] if str(value).startswith("-") else pair
    return words
