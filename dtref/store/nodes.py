# SPDX-License-Identifier: MIT
"""The nodes of a model file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import fsum, isclose, isfinite
from typing import Any

from ..base import limits
from ..data.attribute import DATE
from ..data.columns import refuse_repeats
from ..errors import Error, ModelError, excerpt
from ..learners.c45.j48 import EPSILON
from ..learners.chaid.learner import CHAID
from ..learners.chaid.merged_tests import MergedCuts, MergedGroups
from ..learners.chaid.significance import Significance
from ..model.groups import Groups, SidedCuts, SidedGroups
from ..model.tree import Node, Tree
from ..tables import NOMINAL, Attribute
from ..trees import Cuts, Test
from .strict_json import finite, is_number, list_of, nullable, numbers_of, required


def _merged_test(record: Mapping[str, Any], attribute: Attribute, is_ordered: bool) -> Test:
    df, multiplier = (required(record, key, int) for key in ("df", "multiplier"))
    found = Significance(finite(record, "chi_square"), df, finite(record, "log_p"), multiplier)
    if multiplier < 1:
        raise ModelError("'multiplier' must be 1 or more")
    if attribute.type != NOMINAL:
        given = required(record, "thresholds", list)
        edges = tuple(threshold_of({"thresholds": each}, attribute, "thresholds") for each in given)
        missing = nullable(record, "missing", int)
        if list(edges) != sorted(set(edges)) or not 0 <= (missing or 0) <= len(edges) + 1:
            raise ModelError("'thresholds' must rise, and 'missing' be the position of a child")
        return MergedCuts(attribute, edges, missing, found)
    groups = list_of(record, "groups", list)
    values = [value for group in groups for value in group]
    is_known = all(v is None or (isinstance(v, str) and v in attribute.positions) for v in values)
    if not (is_known and all(groups) and set(values) - {None}):
        raise ModelError(f"each of 'groups' must hold values of {excerpt(attribute.name)}, or null")
    refuse_repeats(values, "value")
    known = tuple(tuple(value for value in group if value is not None) for group in groups)
    missing = next((branch for branch, group in enumerate(groups) if None in group), None)
    return MergedGroups(attribute, known, False, missing, found, is_ordered)


def nodes_from_json(records: Sequence[Mapping[str, Any]], tree: Tree) -> tuple[Node, ...]:
    if not 0 < len(records) <= limits.NODES:
        raise ModelError(f"'nodes' must hold from 1 to {limits.NODES:,} nodes")
    attributes = {attribute.name: attribute for attribute in tree.attributes}
    nodes: list[Node] = []
    parents = {0: 0}
    for position, record in enumerate(records):
        try:
            if position not in parents:
                raise ModelError("no earlier node has it as a child")
            above = nodes[parents[position]] if position else None
            node = _class_node(record, tree, above) if tree.classes else _number_node(record)
            if ("class" if tree.classes else "value") not in record:
                test, children = _test(record, attributes, tree), list_of(record, "children", int)
                if len(children) != test.branches or not any(node.weights):
                    raise ModelError(f"its test needs {test.branches} children, and some weight")
                node = Node(node.label, node.weights, tuple(children), test, node.squared_error)
            elif record.get("class", node.label) != node.label or "children" in record:
                label = excerpt(node.label)
                raise ModelError(f"a leaf with these weights is {label}, and childless")
            for child in node.children:
                if not position < child < len(records) or child in parents:
                    raise ModelError(f"child {excerpt(child)} is a bad index, shared, or a cycle")
                parents[child] = position
            nodes.append(node)
        except Error as error:
            raise ModelError(f"node {position}: {error}") from None
    for position, node in enumerate(nodes):
        below = fsum(fsum(nodes[child].weights) for child in node.children)
        slack = EPSILON * (len(node.children) + 1)  # J48 drops each share that is this small
        if node.children and not isclose(below, fsum(node.weights), rel_tol=slack):
            raise ModelError(f"node {position}: its children's weights do not add up to its own")
    return tuple(nodes)


def _class_node(record: Mapping[str, Any], tree: Tree, parent: Node | None) -> Node:
    weights = numbers_of(record, "weights", len(tree.classes))
    if tree.voting.is_empty(weights):
        return Node(parent.label if parent else tree.classes[0], weights)
    return Node(tree.classes[tree.voting.majority(weights)], weights)


def _number_node(record: Mapping[str, Any]) -> Node:
    mean = finite(record, "value" if "value" in record else "mean")
    error, weights = finite(record, "squared_error"), numbers_of(record, "weights", 1)
    if error < 0 or not weights[0] or not isfinite(error / weights[0]):
        raise ModelError("it needs some weight, and a 'squared_error' that its rows could have")
    return Node(mean, weights, squared_error=error)


def _test(record: Mapping[str, Any], attributes: Mapping[str, Attribute], tree: Tree) -> Test:
    name = required(record, "attribute", str)
    if name not in attributes:
        raise ModelError(f"there is no attribute {excerpt(name)}")
    attribute = attributes[name]
    if isinstance(tree.learner, CHAID):
        return _merged_test(record, attribute, name in tree.learner.ordinal)
    if tree.unseen_is_missing:
        return _sided_test(record, attribute)
    if attribute.type != NOMINAL:
        return Cuts(attribute, (threshold_of(record, attribute),))
    if "subset" not in record:
        if tuple(list_of(record, "values", str)) != attribute.values:
            raise ModelError(f"'values' must be those of {excerpt(name)}, in order")
        return Groups.each_value(attribute)
    return Groups.two_way(attribute, _subset(record, attribute))


def _sided_test(record: Mapping[str, Any], attribute: Attribute) -> Test:
    side = required(record, "missing", int)
    test: SidedCuts | SidedGroups
    if attribute.type == NOMINAL:
        test = SidedGroups(attribute, (_subset(record, attribute),), True, side)
        takes_every_value = len(test.groups[0]) == len(attribute.values)
    else:
        takes_every_value = record.get("threshold", 0) is None
        thresholds = () if takes_every_value else (threshold_of(record, attribute),)
        test = SidedCuts(attribute, thresholds, side)
    if side not in (0, 1) or (takes_every_value and side == 0):
        raise ModelError("'missing' must be 0 or 1, and 1 if every known cell goes first")
    return test


def _subset(record: Mapping[str, Any], attribute: Attribute) -> tuple[str, ...]:
    subset = tuple(list_of(record, "subset", str))
    refuse_repeats(subset, "value")
    if not subset or not all(value in attribute.positions for value in subset):
        raise ModelError(f"'subset' must hold some of the values of {excerpt(attribute.name)}")
    return subset


def threshold_of(record: Mapping[str, Any], attribute: Attribute, key: str = "threshold") -> float:
    """Return a node's threshold as a cell of its attribute."""
    given = record.get(key)
    if not (isinstance(given, str) if attribute.type == DATE else is_number(given)):
        wanted = "an ISO date" if attribute.type == DATE else "a finite number"
        raise ModelError(f"{key!r} must be {wanted}, not {excerpt(given)}")
    threshold: float = attribute.cell(given)
    return threshold
