# SPDX-License-Identifier: MIT
# ruff: noqa: I001, UP007, RUF100  # written for lines of 100, and Python 3.9
"""Reading a tree as IF-THEN rules: one for each leaf, made of the tests on the way to it.

    support    = the weight of the training rows that reach the leaf
    confidence = the share of that weight which has the leaf's class; its parent's, if it is empty

A complete row with known values meets exactly one rule. A row with a missing or unseen value
needs the blending that only the tree can do, so a rule set keeps its tree and asks it.

>>> from .induce import ID3, fit
>>> from .tables import Table
>>> print(to_rules(fit(Table.from_rows([[1, "a"], [2, "b"], [3, "a"]], ["x", "class"]), ID3())))
IF x <= 1 THEN class = a (support 1, confidence 100%)
IF 1 < x <= 2 THEN class = b (support 1, confidence 100%)
IF x > 2 THEN class = a (support 1, confidence 100%)
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import singledispatch
from math import floor, fsum, inf
from typing import Union

from .errors import whole
from .predict import Row, cell_in, classify, require_classes, require_columns, verdict, voters
from .tables import Attribute, Label, show_mean, show_name, show_number, show_share, show_weight
from .trees import Cuts, Test, Tree, require_tree

__all__ = ["Rule", "RuleSet", "to_rules"]


@dataclass(frozen=True)
class Interval:
    """The condition above < cell <= at_most, where an infinite bound is no bound."""

    attribute: Attribute
    above: float = -inf
    at_most: float = inf
    missing = False  # a missing cell does not meet it

    def holds(self, row: Row) -> bool:
        """Tell whether a row meets the condition."""
        cell = cell_in(row, self.attribute)
        if cell is None:
            return self.missing
        # A cell of -inf is above nothing, yet it meets a condition that has no lower bound.
        return bool(self.above < cell <= self.at_most or cell == self.above == -inf)

    def __str__(self) -> str:
        name, show = show_name(self.attribute.name), self.attribute.show
        if self.at_most == inf:
            return f"{name} > {show(self.above)}"
        lower = "" if self.above == -inf else f"{show(self.above)} < "
        return f"{lower}{name} <= {show(self.at_most)}"


@dataclass(frozen=True)
class OneOf:
    """The condition that a cell is one of these values."""

    attribute: Attribute
    values: frozenset[str]
    missing = False  # a missing cell does not meet it

    def holds(self, row: Row) -> bool:
        """Tell whether a row meets the condition."""
        cell = cell_in(row, self.attribute)
        return self.missing if cell is None else cell in self.values

    def __str__(self) -> str:
        return f"{show_name(self.attribute.name)} {self.attribute.among(self.values)}"


Condition = Union[Interval, OneOf]
Box = dict[str, Condition]  # all the conditions on a path, by their attribute's name


@dataclass(frozen=True)
class Rule:
    """IF every condition holds THEN the target is `label`.

    The rule for a leaf of ID3 leaves the last three fields as they are.
    """

    conditions: tuple[Condition, ...]  # at most one for each attribute
    target: str
    label: Label
    support: float
    confidence: float
    exact: bool = True  # False for a rule that also covers rows which `support` does not count
    bounded: bool = False  # True if both figures are then the least that they could be
    deviation: float | None = None  # if the label is a mean, this is in place of a confidence

    def matches(self, row: Row) -> bool:
        """Tell whether every condition holds."""
        return all(condition.holds(row) for condition in self.conditions)

    def __str__(self) -> str:
        """Write the rule on one line."""
        conditions = " AND ".join(map(str, self.conditions)) or "TRUE"
        support, confidence = show_weight(self.support), show_share(self.confidence)
        if self.bounded:  # rounded down, to be lower bounds still
            support = show_weight(floor(round(self.support * 100, 9)) / 100)
            least = floor(round(self.confidence * 1000, 9)) / 1000
            confidence = ("at least " if self.confidence < 1 else "") + show_share(least)
        label, quality = show_name(self.label), f"confidence {confidence}"
        if self.deviation is not None:
            label = show_mean(float(self.label), self.deviation)
            quality = f"standard deviation {show_number(self.deviation)}"
        figures = f"support {'' if self.exact else 'at least '}{support}, {quality}"
        return f"IF {conditions} THEN {show_name(self.target)} = {label} ({figures})"


@dataclass(frozen=True)
class RuleSet:
    """A sequence of rules, with the tree that they came from."""

    rules: tuple[Rule, ...]
    tree: Tree

    def classify(self, row: Row) -> Label:
        """Return the class of the rule that the row meets, or else ask the tree."""
        require_classes(self.tree, True)
        require_columns(row, self.tree.tested)
        cells = [(each, cell_in(row, each)) for each in self.tree.tested.values()]
        is_complete = not any(cell is None or each.is_unseen(cell) for each, cell in cells)
        met = next((rule for rule in self.rules if is_complete and rule.matches(row)), None)
        return met.label if met else classify(self.tree, row)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def __len__(self) -> int:
        return len(self.rules)

    def __getitem__(self, position: int) -> Rule:
        return self.rules[position]

    def __str__(self) -> str:
        return "\n".join(map(str, self.rules))


def to_rules(tree: Tree, *, top: int | None = None) -> RuleSet:
    """Return a rule for each leaf; or the `top` few by support, of those that have any."""
    require_tree(tree)
    rules = [
        leaf_rule(tree, position, box)
        for position, box in boxes(tree).items()
        if not tree.nodes[position].children
    ]
    return RuleSet(top_rules(rules, top), tree)


def boxes(tree: Tree) -> dict[int, Box]:
    """Map each node's position to the conditions on its path: its parent's, and one more."""
    found: dict[int, Box] = {0: {}}
    for _, test, branch, child in tree.branches():
        parent, _, _ = tree.parents[child]
        name = test.attribute.name
        found[child] = {**found[parent], name: narrowed(test, branch, found[parent].get(name))}
    return found


@singledispatch  # so that other kinds of test can register their own
def narrowed(test: Test, branch: int, earlier: Condition | None) -> Condition:
    """Return what is known of an attribute after a test, given what was known before it."""
    if isinstance(test, Cuts):
        above, at_most = (-inf, *test.thresholds, inf)[branch : branch + 2]
        if isinstance(earlier, Interval):
            above, at_most = max(above, earlier.above), min(at_most, earlier.at_most)
        return Interval(test.attribute, above, at_most)
    values = frozenset(test.values(branch))
    if isinstance(earlier, OneOf):
        values &= earlier.values
    return OneOf(test.attribute, values)


def leaf_rule(tree: Tree, position: int, box: Box) -> Rule:
    """Make the rule for one leaf."""
    leaf, conditions = tree.nodes[position], tuple(box.values())
    label, support = verdict(tree, position), fsum(leaf.weights)
    if not tree.classes:
        deviation = getattr(leaf, "deviation", None)
        return Rule(conditions, tree.target, label, support, 0, deviation=deviation)
    confidence = tree.shares(voters(tree, position))[tree.classes.index(label)]
    return Rule(conditions, tree.target, label, support, confidence)


def top_rules(rules: Iterable[Rule], top: int | None) -> tuple[Rule, ...]:
    """Keep the `top` rules with the most support, or if that is None all, in their order."""
    if top is None:
        return tuple(rules)
    supported = [rule for rule in rules if rule.support > 0]
    supported.sort(key=lambda rule: -round(rule.support, 9))
    return tuple(supported[: whole("top", top, 1)])
