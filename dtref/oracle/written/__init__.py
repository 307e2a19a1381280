# SPDX-License-Identifier: MIT
"""Trees as people write them: indented lines, IF-THEN rules and nested dicts."""

from __future__ import annotations

from typing import Any

from ...data.table import Table
from ..claims import Claim, claim_from_json
from ..judge.places import Judge
from .branches import BranchReader
from .if_then import are_rules, claim_from_rules
from .items import is_json_tree, items_of_lines, items_of_value, lines_of, literal_of
from .wording import Wording


def read_claim(tree: Any, table: Table, judge: Judge) -> Claim:
    """Read a tree in any form. Rules do not say which test came first, so the judge is asked."""
    names = [attribute.name for attribute in table.attributes]
    if isinstance(tree, str):
        tree = literal_of(tree, names)
    if not isinstance(tree, str):
        if is_json_tree(tree, names):
            return claim_from_json(tree, judge.problem)
        return BranchReader(Wording(table, is_dict=True)).tree(items_of_value(tree))
    lines, wording = lines_of(tree, names), Wording(table, text=tree)
    if are_rules(lines, wording):
        return claim_from_rules(lines, wording, judge)
    return BranchReader(wording, judge.dialect.is_binary).tree(items_of_lines(lines))
