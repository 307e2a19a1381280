# SPDX-License-Identifier: MIT
"""Ever shorter versions of a large table's working, of which the first that fits is printed."""

from __future__ import annotations

from collections.abc import Iterator

from ..working.nodes import Record

MOST_LINES = 600  # a working has fewer, unless its reader asks for more
_STEPS = ((2, 8), (2, 3), (1, 3), (1, 2), (1, 1), (0, 3), (0, 1))  # levels, attributes in full
_CUTS, _LISTED = 5, 40


def abridgements(record: Record) -> Iterator[Record]:
    """Yield the record with fewer cuts and shorter lists, and then fewer attributes and levels."""
    limits, top = record["limits"], _level(record["nodes"][0])
    for depth, attributes in _STEPS:
        nodes = [node for node in record["nodes"] if _level(node) - top <= depth]
        closed = {node["path"] for node in record["nodes"]} - {node["path"] for node in nodes}
        shorter = {"depth": min(depth, limits["depth"]), "attributes": attributes, "lines": _LISTED}
        yield {
            **record,
            "limits": {**limits, **shorter},
            "nodes": [
                {**node, "attributes": [*map(_fewer_cuts, node["attributes"])]} for node in nodes
            ],
            "pruning": [step for step in record["pruning"] if step["path"] not in closed],
        }


def _level(node: Record) -> int:
    return len(node["conditions"])


def _fewer_cuts(offer: Record) -> Record:
    if "scan" not in offer:
        return offer
    listed = offer["scan"]["listed"]
    best = sorted(listed, key=lambda cut: (not cut["chosen"], -cut["gain"]))[:_CUTS]
    return {**offer, "scan": {**offer["scan"], "listed": [cut for cut in listed if cut in best]}}
