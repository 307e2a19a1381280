# SPDX-License-Identifier: MIT
"""Matching true classes to a tree's, by the rule for any nominal value."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ..data.attribute import Attribute
from ..data.values import spelling
from ..tables import NOMINAL, Label
from .either import Model


def class_attribute(tree: Model, name: str) -> Attribute:
    """Return a column whose values are the tree's classes, as text."""
    values = tuple(map(spelling, tree.classes))
    return Attribute(name, NOMINAL, values, fold_case=tree.reading.fold_case)


def class_matcher(tree: Model) -> Callable[[Label], Label]:
    """Return a function from a label to the class that it stands for, such as 1 for "1".

    A label that stands for none is returned as it is.
    """
    attribute, exact = class_attribute(tree, tree.target), dict(zip(tree.classes, tree.classes))
    by_text = dict(zip(attribute.values, tree.classes))

    @lru_cache(1000, typed=True)
    def class_of(label: Label) -> Label:
        return exact[label] if label in exact else by_text.get(attribute.cell(label), label)

    return class_of
