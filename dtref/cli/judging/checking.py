# SPDX-License-Identifier: MIT
"""The command that judges one tree."""

from __future__ import annotations

import json
import re
import shlex
from argparse import Namespace
from dataclasses import replace
from typing import Any

from ...base import limits
from ...base.disk import naming
from ...base.words import show_names
from ...data.costs import with_costs
from ...data.table import REGRESSION, Table
from ...errors import DataError, ModelError, OptionError
from ...files.faults import Archive
from ...files.sheet import FileOptions, Roles
from ...files.tables import read_table
from ...files.text import Inputs
from ...store import strict_json
from ...store.model import KINDS, attribute_from_json, reading_of
from ...tables import NOMINAL, NUMERIC
from ..flags import class_weight_of, file_options_of, learner_of, roles_of
from ..ordinal import with_orders
from ..queries import UNWEIGHTED
from ..same_table import table_words
from ..terminal import display, progress, tell, warn
from ..training import describe

FAILED_CHECK = 1


def check_command(options: Namespace) -> int:
    from ...oracle import checking  # type: ignore[import, unused-ignore]
    from ...oracle.verdict import SEE  # type: ignore[import, unused-ignore]

    with progress():
        roles, file_options = roles_of(options), file_options_of(options)
        with naming(options.tree, ModelError):
            tree, own = checking.document_and_learner(tree_text(options.tree, options.encoding), [])
            if own:
                _read_as_trained(tree, roles, file_options)
                roles.task = options.task = options.task or KINDS[tree["kind"]]
        if own is None and options.algorithm is None and roles.task != REGRESSION:
            raise OptionError(f"{options.tree} is not a dtref model, so give its --algorithm")
        learner, table = learner_of(options, own), read_table(options.data, file_options, roles)
    warn(options.data, table.notes)
    if (
        own
        and (reading_of(tree).weighted or reading_of(tree).scaled)
        and not table.reading.weighted
    ):
        warn(options.data, [UNWEIGHTED])
    if own:
        table = _in_trained_order(table, tree)
    else:
        table = _typed_as_tested(table, tree, roles, options.tree)
    if options.ordinal:
        table, learner = with_orders(table, learner)
    with progress(), naming(options.tree):
        verdict = checking.check(
            table,
            tree,
            learner,
            allow_zero_gain_stop=options.allow_zero_gain_stop,
            dialect=options.dialect,
            class_weight=class_weight_of(options),
        )
    describe(table)
    if learner.chooses_alpha:
        tell("the tree is checked at the alpha that it records; the choice of that is not checked")
    if options.json:
        display(json.dumps(verdict.to_json()))
    elif verdict:
        display(verdict)
    else:
        costs = None
        if own:
            learner, costs = checking.as_recorded(tree, learner, table)
        table = with_costs(table, class_weight_of(options) or costs)
        words = shlex.join(table_words(options.data, table, learner, roles, file_options))
        display(re.sub(f"(?m)^{SEE}(.*)", lambda see: f"{SEE}dtref {see[1]} {words}", str(verdict)))
    is_in_doubt = not verdict and (options.strict or not verdict.nodes)
    return FAILED_CHECK if verdict.failures or is_in_doubt else 0


def tree_text(path: str, encoding: str | None) -> str:
    """Read a file with a tree. The table's `encoding` serves only if the file is not Unicode."""
    with Inputs(limits.MODEL_BYTES) as inputs:
        try:
            text = inputs.text(path)
        except Archive:
            raise ModelError("this is a document or an archive; save it as plain text") from None
        except DataError:
            if encoding is None:
                raise
            text = inputs.text(path, encoding)
        return "".join(text.lines())


def _typed_as_tested(table: Table, tree: Any, roles: Roles, path: str) -> Table:
    """Take a column of numbers as nominal if the tree has a branch for each value, and say so."""
    from ...oracle.written import typed_as_tested  # type: ignore[import, unused-ignore]

    with naming(path):
        typed: Table = typed_as_tested(tree, table)
    names = [new.name for old, new in zip(table.attributes, typed.attributes) if old != new]
    if declared := [name for name in names if name in roles.numeric]:
        raise OptionError(f"{path} tests {show_names(declared)} by value; drop --numeric")
    if names:
        tell(f"taken as nominal, as the tree tests by value: {show_names(names)}")
    roles.nominal = [*roles.nominal, *names]
    return typed


def _in_trained_order(table: Table, model: dict[str, Any]) -> Table:
    """Give the model's order to its ordinal attributes, as a CSV file cannot."""
    ordinal = model["learner"].get("ordinal", ())
    attributes = {each.name: each for each in table.attributes}
    for trained in map(attribute_from_json, model["attributes"]):
        own = attributes.get(trained.name)
        if own and own.name in ordinal and set(own.values) <= set(trained.values):
            attributes[own.name] = replace(own, values=trained.values)
    return replace(table, attributes=tuple(attributes.values()))


def _read_as_trained(model: dict[str, Any], roles: Roles, options: FileOptions) -> None:
    """Fill in the data flags that were not given, from what a dtref model records."""
    attributes = list(map(attribute_from_json, strict_json.list_of(model, "attributes", dict)))
    roles.target = roles.target or strict_json.required(model, "target", str)
    roles.only = [roles.target, *(attribute.name for attribute in attributes)]
    roles.nominal = [*roles.nominal, *(each.name for each in attributes if each.type == NOMINAL)]
    roles.numeric = [*roles.numeric, *(each.name for each in attributes if each.type == NUMERIC)]
    reading = reading_of(model)
    options.na = options.na or reading.na
    options.date_order = options.date_order or reading.date_order
    options.fold_case |= reading.fold_case
