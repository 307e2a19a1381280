# SPDX-License-Identifier: MIT
"""A submitted tree, read from JSON and bound to a problem's attributes. Nothing is judged yet."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from ..base import limits
from ..base.words import show_names
from ..data.columns import refuse_repeats
from ..data.table import REGRESSION
from ..data.values import spelling
from ..errors import Error, ModelError, excerpt
from ..store import strict_json
from ..store.nodes import threshold_of
from ..tables import NOMINAL, Attribute, Label, show_name
from .problem import Problem

_CUT_KEYS = ("threshold", "less_than")
_TEST_KEYS = (*_CUT_KEYS, "values", "subset", "equals")
_NODE_KEYS = ("class", "attribute", "children", "weights", "missing", *_TEST_KEYS)
_NODE_EXAMPLE = 'a test is like {"attribute": "A", "values": ["u", "v"], "children": [...]}'
_FIGURES = ("chi_square", "df", "log_p", "multiplier", "adjusted_p")
_CHAID_KEYS = ("groups", "thresholds", *_FIGURES)
_NUMBER_KEYS = ("value", "mean", "squared_error")


@dataclass(eq=False, repr=False)
class Claim:
    """One node. A leaf has no attribute; a test has a threshold, values or a subset."""

    label: Label | None = None  # or a mean, which an inner node may state too
    attribute: Attribute | None = None
    threshold: float | None = None  # infinite, to set the known cells against the missing ones
    values: dict[str, int] | None = None  # the branch of each value
    subset: frozenset[str] | None = None
    children: list[Claim] = field(default_factory=list)
    weights: Sequence[float] | None = None
    squared_error: float | None = None
    printed: tuple[float, float] | None = None  # a leaf's weight and errors, if they are written
    blur: float = 0.0  # how far rounding for print may have moved the threshold or the mean
    gap: tuple[float, float] = (-inf, inf)  # the values that it may not have been rounded past
    is_strict: bool = False  # whether the threshold itself goes to the second child
    reached: Sequence[float] | None = None  # the class weights that answer here, once it is judged
    missing: int | None = None  # the child that takes the missing cells, if the tree says
    thresholds: tuple[float, ...] | None = None  # CHAID's; missing alone may have one more child
    figures: dict[str, float] = field(default_factory=dict)  # any of CHAID's `_FIGURES`

    def branch(self, cell: Any) -> int | None:
        """Return the branch that a cell takes, or None if there is none for it."""
        if cell is None:
            return self.missing
        if self.values is not None:
            return self.values.get(cell)
        if self.thresholds is not None:
            return bisect_left(self.thresholds, cell)
        if self.subset is not None:
            return int(cell not in self.subset)
        return int(cell >= self.threshold if self.is_strict else cell > self.threshold)

    def may_be_rounded_from(self, threshold: float) -> bool:
        """Tell whether this node's written threshold may stand for one with more digits."""
        if not self.blur or self.threshold is None:
            return False
        low, high = self.gap
        return abs(self.threshold - threshold) <= self.blur and low <= threshold < high

    def condition(self, branch: int) -> str:
        assert self.attribute
        if self.threshold == inf:
            return f"{show_name(self.attribute.name)} is {('known', 'missing')[branch]}"
        if branch == self.missing and not self._takes_known_cells(branch):
            return f"{show_name(self.attribute.name)} is missing"
        if branch == self.missing:
            return f"{self._known_condition(branch)} or missing"
        return self._known_condition(branch)

    def _takes_known_cells(self, branch: int) -> bool:
        if self.thresholds is not None:
            return branch <= len(self.thresholds)
        return self.values is None or branch in self.values.values()

    def _known_condition(self, branch: int) -> str:
        assert self.attribute
        name = show_name(self.attribute.name)
        if self.thresholds is not None:
            low, high = ["", *map(self.attribute.show, self.thresholds), ""][branch : branch + 2]
            if low and high:
                return f"{name} in ({low}, {high}]"
            if low:
                return f"{name} > {low}"
            return f"{name} <= {high}" if high else f"{name} is known"
        if self.threshold is not None:
            relation = (("<", ">=") if self.is_strict else ("<=", ">"))[branch]
            return f"{name} {relation} {self.attribute.show(self.threshold)}"
        if self.values is None:
            return f"{name} {('in', 'not in')[branch]} {{{show_names(sorted(self.subset or ()))}}}"
        group = [value for value, own in self.values.items() if own == branch]
        if len(group) == 1:
            return f"{name} = {show_name(group[0])}"
        return f"{name} in {{{show_names(group)}}}"

    def test(self) -> str:
        assert self.attribute
        is_two_way = self.values is None and self.thresholds is None
        return self.condition(0) if is_two_way else show_name(self.attribute.name)

    def copied(self) -> list[Claim]:
        """Return the nodes of a copy of this subtree, its root first."""
        copies = [replace(self)]
        for claim in copies:
            claim.children = list(map(replace, claim.children))
            copies += claim.children
        return copies


def claim_from_json(document: Any, problem: Problem) -> Claim:
    """Read a nested node, {"tree": NODE}, or a flat {"nodes": [...]} such as a dtref model."""
    if not isinstance(document, dict):
        raise ModelError(f"a tree is a JSON object, not {excerpt(document)}")
    answer = "value" if problem.task == REGRESSION else "class"
    is_node = answer in document or "attribute" in document
    top, flat = document if is_node else document.get("tree", document), []
    if "nodes" in document and not is_node:
        flat = strict_json.required(document, "nodes", list)
        if not 0 < len(flat) <= limits.NODES:
            raise ModelError(f"'nodes' must hold from 1 to {limits.NODES:,} nodes")
        top = flat[0]
    reader = ClaimReader(problem, document.get("classes"))
    root, seen = Claim(), {0}
    waiting = [(root, top, 0)]
    while waiting:
        claim, record, depth = waiting.pop()
        if depth > limits.TREE_NESTING and not flat:
            raise ModelError(
                f"the tree nests deeper than the limit of {limits.TREE_NESTING} levels; "
                'give it flat, as {"nodes": [...]}'
            )
        try:
            for child in reader.fill(claim, record):
                if flat and (type(child) is not int or not 0 < child < len(flat) or child in seen):
                    raise ModelError(f"child {excerpt(child)} is a bad index, shared, or a cycle")
                seen.add(child if flat else len(seen))
                if len(seen) > limits.NODES:
                    raise ModelError(f"the tree is over the limit of {limits.NODES:,} nodes")
                claim.children.append(Claim())
                waiting.append((claim.children[-1], flat[child] if flat else child, depth + 1))
        except Error as error:
            raise ModelError(f"a node at depth {depth}: {error}; {_NODE_EXAMPLE}") from None
    return root


class ClaimReader:
    """Reads the nodes and the classes of one reply."""

    def __init__(self, problem: Problem, classes: Any) -> None:
        self._attributes = {attribute.name: attribute for attribute in problem.attributes}
        self._labels = {spelling(label): label for label in problem.classes}
        self._classes = problem.classes
        self._keys: tuple[str, ...] = _NODE_KEYS
        if problem.learner.algorithm == "chaid":
            self._keys += _CHAID_KEYS
        if problem.task == REGRESSION:
            self._keys += _NUMBER_KEYS
        self._has_gaps = "missing" in problem.features or any(None in q for q in problem.queries)
        self.their_classes, self._is_number = problem.classes, problem.task == REGRESSION
        if isinstance(classes := as_json(classes), list) and not self._is_number:
            self.their_classes = tuple(map(self.label, classes))
            refuse_repeats(self.their_classes, "class")

    def label(self, given: Any) -> Label:
        """Return the problem's class that is spelt like this, or else the stranger itself."""
        if self._is_number:
            return strict_json.finite({"value": given}, "value")
        text = _spelt(given, "a class")
        return given if given in self._classes else self._labels.get(text, text)

    def fill(self, claim: Claim, record: Any) -> list[Any]:
        """Copy a node's own fields to its claim, and return its children."""
        if not isinstance(record, Mapping):
            raise ModelError(f"a node is a JSON object, not {excerpt(record)}")
        given_keys = record.keys()
        record = {key: as_json(record[key]) for key in self._keys if key in record}
        if self._is_number:
            _fill_numbers(claim, record)
        elif record.get("weights") is not None:
            given = strict_json.numbers_of(record, "weights", len(self.their_classes))
            theirs = dict(zip(self.their_classes, given))
            claim.weights = [theirs.pop(label, 0.0) for label in self._classes]
            if any(theirs.values()):
                raise ModelError(f"it has weight in {show_names(theirs)}, not a class of the table")
        if record.get("attribute") is None and not record.get("children"):
            key = "value" if self._is_number else "class"
            if key not in record:
                fault = f"it has neither {key!r} nor 'attribute'"
                if "value" in given_keys:
                    fault += "; for a number, read the table for regression"
                raise ModelError(fault)
            claim.label = None if record[key] is None else self.label(record[key])
            return []
        name = strict_json.required(record, "attribute", str)
        if name not in self._attributes:
            known = show_names(self._attributes)
            raise ModelError(f"no attribute {excerpt(name)}; there are {known}")
        claim.attribute = self._attributes[name]
        claim.figures = {key: _figure(record, key) for key in _FIGURES if key in record}
        is_merged = any(record.get(key) is not None for key in ("groups", "thresholds"))
        fill_test = _fill_merged_test if is_merged else self._fill_test
        branches = fill_test(claim, record)
        children = strict_json.required(record, "children", list)
        if len(children) != branches:
            raise ModelError(f"its test on {excerpt(name)} needs {branches} children")
        if type(side := record.get("missing")) is int:
            if side not in range(branches):
                raise ModelError(f"'missing' must be a child's position, not {excerpt(side)}")
            is_moot = not (self._has_gaps or is_merged)  # and would only lengthen each path
            claim.missing = None if is_moot else side
        return children

    def _fill_test(self, claim: Claim, record: Mapping[str, Any]) -> int:
        attribute = claim.attribute
        assert attribute
        keys = [key for key in _TEST_KEYS if record.get(key) is not None]
        if not keys and attribute.type != NOMINAL and record.get("missing") == 1:
            claim.threshold = inf
            return 2
        if len(keys) != 1 or (keys[0] in _CUT_KEYS) == (attribute.type == NOMINAL):
            if attribute.values:
                needs = "one of 'values', 'subset' and 'equals'"
            else:
                needs = "a 'threshold' or a 'less_than'"
            name = excerpt(attribute.name)
            raise ModelError(f"{name} is {attribute.type}, so needs {needs} alone")
        [key] = keys
        if key in _CUT_KEYS:
            claim.threshold = threshold_of(record, attribute, key)
            claim.is_strict = key == "less_than"
            return 2
        given = [record[key]] if key == "equals" else strict_json.required(record, key, list)
        values = [_spelt(value, "a value") for value in given]
        refuse_repeats(values, "value")
        if key == "values":
            claim.values = {value: branch for branch, value in enumerate(values)}
            return len(values)
        claim.subset = frozenset(values)
        return 2


def _fill_merged_test(claim: Claim, record: Mapping[str, Any]) -> int:
    """Copy CHAID's groups or thresholds, and count its branches."""
    attribute = claim.attribute
    assert attribute
    if attribute.type != NOMINAL:
        given = strict_json.required(record, "thresholds", list)
        cuts = [threshold_of({"thresholds": each}, attribute, "thresholds") for each in given]
        if cuts != sorted(cuts):
            raise ModelError("'thresholds' must rise")
        claim.thresholds = tuple(cuts)
        return len(cuts) + 1 + (record.get("missing") == len(cuts) + 1)
    groups = list(map(as_json, strict_json.required(record, "groups", list)))
    places = [
        (None if value is None else _spelt(value, "a value"), branch)
        for branch, group in enumerate(strict_json.list_of({"groups": groups}, "groups", list))
        for value in group
    ]
    refuse_repeats([value for value, _ in places], "value")
    claim.values = {value: branch for value, branch in places if value is not None}
    claim.missing = dict(places).get(None)
    return len(groups)


def _figure(record: Mapping[str, Any], key: str) -> float:
    """Read a number. A multiplier may be too large for a float."""
    return record[key] if type(record[key]) is int else strict_json.finite(record, key)


def _fill_numbers(claim: Claim, record: Mapping[str, Any]) -> None:
    """Copy what a regression's node states of its rows."""
    if record.get("weights") is not None:
        claim.weights = strict_json.numbers_of(record, "weights", 1)
    if record.get("mean") is not None:
        claim.label = strict_json.finite(record, "mean")
    if record.get("squared_error") is not None:
        claim.squared_error = strict_json.finite(record, "squared_error")


def as_json(value: Any) -> Any:
    """Return NumPy's scalars and arrays, and tuples, as JSON would give them."""

    def converted(each: Any) -> Any:
        return each.tolist() if hasattr(each, "tolist") else each

    value = converted(value)
    return list(map(converted, value)) if isinstance(value, (list, tuple)) else value


def _spelt(value: Any, noun: str) -> str:
    if not (isinstance(value, (str, bool)) or strict_json.is_number(value)):
        raise ModelError(f"{noun} must be text or a number, not {excerpt(value)}")
    return spelling(value)
