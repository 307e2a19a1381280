# SPDX-License-Identifier: MIT
"""A choice at one node with all its reasons. C4.5 decides by these, and `explain` shows them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..rows import Offer
from ..tables import Attribute, show_weight


@dataclass
class Appraisal:
    """An attribute's offer with the steps that led to it, or why it has none."""

    attribute: Attribute
    offer: Offer | None = None
    objection: str = ""  # why there is no offer, or why it may not win
    tried: int = 0  # how many admissible cuts or subsets there were
    gain: float = 0.0  # after the charge
    charge: float = 0.0
    gap: tuple[float, float] = (0, 0)  # the values on either side of the cut
    many_valued: bool = False  # left out of the mean gain
    stand_in: Any = None  # what was searched in its place, under `missing="side"`


def too_light(min_leaf: float) -> str:
    return f"too few rows: a test needs two branches of {show_weight(min_leaf)} or more"


@dataclass
class Choice:
    """What each attribute offered at a node, and which won. Without a winner it is a leaf."""

    appraisals: Sequence[Appraisal] = ()
    tied: Sequence[Offer] = ()  # the winner first, then those that score the same
    reason: str = ""  # why the node is a leaf
    mean_gain: float | None = None
