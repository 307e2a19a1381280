# SPDX-License-Identifier: MIT
"""Judging a tree that has all of its `max_leaves`: were the right leaves split?

Growth always splits the leaf whose test saves most. So of two nodes on different sides of a
test, the first to be split is the one whose way down from that test has the stronger weakest link.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import inf

from ..claims import Claim
from .places import Place

_Link = tuple[float, Place]  # the least that is saved on a way down, and the node that it is about


def passed_over(
    places: Sequence[Place], savings: Mapping[Claim, float], margin: float
) -> Iterator[tuple[Place, Place]]:
    """Yield leaves that should have been split, each with a node that was split instead.

    Parents must come first. A leaf's saving is that of the test that it lacks, or 0.
    """
    weakest: dict[Claim, _Link] = {}  # below each node, the test that saves least
    readiest: dict[Claim, _Link] = {}  # and the leaf that would be split first
    for place in reversed(places):
        claim, saving = place.claim, savings[place.claim]
        if not claim.children:
            weakest[claim], readiest[claim] = (inf, place), (saving, place)
            continue
        for child in claim.children:
            link, leaf = readiest[child]
            others = [weakest[other] for other in claim.children if other is not child]
            least, instead = min(others, key=_strength, default=(inf, place))
            if link > least + margin:
                yield leaf, instead
                readiest[child] = (0.0, leaf)  # once is enough
        below = [weakest[child] for child in claim.children]
        weakest[claim] = min((saving, place), *below, key=_strength)
        link, leaf = max(map(readiest.__getitem__, claim.children), key=_strength)
        readiest[claim] = (min(link, saving), leaf)


def _strength(link: _Link) -> float:
    return link[0]
