# SPDX-License-Identifier: MIT
"""Conditions that a missing cell may meet too, such as "x <= 5 or missing"."""

from __future__ import annotations

from math import inf

from ...model import phrases
from ...model.conditions import IntervalOrMissing, value_set
from ...rules import Condition, Interval, OneOf
from ...tables import NOMINAL, Attribute


def sided(condition: Condition, missing: bool) -> Condition:
    """Return a condition with or without the missing cells. Equal meanings compare equal."""
    if isinstance(condition, OneOf):
        return value_set(condition.attribute, condition.values, missing)
    bounds = (condition.above, condition.at_most) if has_known(condition) else (inf, inf)
    return (IntervalOrMissing if missing else Interval)(condition.attribute, *bounds)


def is_known(attribute: Attribute) -> Condition:
    """Return the condition that every cell meets but a missing one."""
    if attribute.type == NOMINAL:
        return OneOf(attribute, frozenset(attribute.values))
    return Interval(attribute)


def is_missing(attribute: Attribute) -> Condition:
    """Return the condition that only a missing cell meets."""
    return sided(phrases.opposite(is_known(attribute)), True)


def has_known(condition: Condition) -> bool:
    """Tell whether any known cell meets a condition."""
    if isinstance(condition, OneOf):
        return bool(condition.values)
    return condition.above < condition.at_most


def both(first: Condition, second: Condition) -> Condition:
    """Return the condition that two on one attribute make together."""
    return sided(phrases.both(first, second), first.missing and second.missing)


def opposite(condition: Condition) -> Condition:
    """Return the other known cells; or the missing ones, if no other number is left."""
    rest = phrases.opposite(condition)
    is_number = isinstance(rest, Interval)
    return sided(rest, is_number and not has_known(rest))


def meet(first: Condition, second: Condition) -> bool:
    """Tell whether some cell meets both."""
    common = both(first, second)
    return has_known(common) or common.missing
