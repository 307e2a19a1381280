# SPDX-License-Identifier: MIT
"""Trees as people and programs write them: indented lines, IF-THEN rules and nested dicts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...data.table import Table
from ...errors import ModelError
from ...tables import NUMERIC
from ..claims import Claim, claim_from_json
from ..judge.places import Judge
from .branches import BranchReader
from .by_value import tested_by_value, with_nominal
from .if_then import are_rules, claim_from_rules
from .items import Item, is_json_tree, items_of_lines, items_of_value, lines_of, literal_of
from .programs import refuse_by_name, rpart_lines
from .wording import Wording


def read_claim(tree: Any, table: Table, judge: Judge, may_be_unfinished: bool = False) -> Claim:
    """Read a tree in any form. Rules do not say which test came first, so the judge is asked.

    If it `may_be_unfinished`, a branch that leads nowhere is a leaf without an answer.
    """
    names, dialect = [attribute.name for attribute in table.attributes], judge.dialect
    with _naming_its_form(tree):
        if isinstance(tree, str):
            tree = literal_of(tree, names)
        if not isinstance(tree, str):
            if is_json_tree(tree, names):
                return claim_from_json(tree, judge.problem)
            wording = Wording(table, is_dict=True, by_side=dialect.by_side)
            return BranchReader(wording, True, may_be_unfinished).tree(items_of_value(tree))
        lines, wording = _lines(tree, names), Wording(table, tree, by_side=dialect.by_side)
        if are_rules(lines, wording):
            return claim_from_rules(lines, wording, judge, may_be_unfinished)
        reader = BranchReader(wording, dialect.is_binary, may_be_unfinished)
        return reader.tree(items_of_lines(lines))


def typed_as_tested(tree: Any, table: Table) -> Table:
    """Return the table, in which a column of numbers is nominal if the tree tests it by value."""
    if all(attribute.type != NUMERIC for attribute in table.attributes):
        return table
    names = [attribute.name for attribute in table.attributes]
    with _naming_its_form(tree):
        if isinstance(tree, str):
            tree = literal_of(tree, names)
        if isinstance(tree, str):
            items, wording = items_of_lines(_lines(tree, names)), Wording(table, tree)
        elif is_json_tree(tree, names):
            return table
        else:
            items, wording = items_of_value(tree), Wording(table)
    nominal = tested_by_value(items, wording)
    return with_nominal(table, nominal) if nominal else table


def _lines(text: str, names: list[str]) -> list[Item]:
    return rpart_lines(text) or lines_of(text, names)


@contextmanager
def _naming_its_form(tree: Any) -> Iterator[None]:
    try:
        yield
    except ModelError:
        if isinstance(tree, str):
            refuse_by_name(tree)
        raise
