# SPDX-License-Identifier: MIT
"""The recursive query that takes a row down every branch that it might belong to.

It starts with all of a row at node 0, and replaces each node by its steps, pairs of a node and a
share, until only votes are left. A vote for class k is a step to node -1 - k. The steps are text,
which every database can halve until one pair is left. A table would be rebuilt for each row.

A pair has 32 characters: 8 for the node, and from the 9th its share. So the first half of some
steps, in whole pairs, has the length `length(steps) >> 6 << 5`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import isqrt

from .literals import require_finite

_WALK = """(
    WITH RECURSIVE walk (node, share, steps) AS (
      SELECT {root}, CAST(1 AS DOUBLE PRECISION), CAST('' AS TEXT)
      UNION ALL
      SELECT CASE length(walk.steps) WHEN 32 THEN CAST(substr(walk.steps, 1, 8) AS INTEGER) END,
        walk.share * CASE length(walk.steps)
          WHEN 32 THEN CAST(substr(walk.steps, 9) AS DOUBLE PRECISION) ELSE 1 END,
        CASE WHEN walk.node IS NULL THEN CASE WHEN length(walk.steps) = 32 THEN ''
            WHEN part.half = 1 THEN substr(walk.steps, 1, length(walk.steps) >> 6 << 5)
            ELSE substr(walk.steps, 1 + (length(walk.steps) >> 6 << 5)) END{blocks} END
      FROM walk CROSS JOIN (SELECT 1 AS half UNION ALL SELECT 2) AS part
      WHERE length(walk.steps) > 32 OR (part.half = 1 AND (walk.steps <> '' OR walk.node >= 0))),
    blend (label, share) AS (
      SELECT -1 - node, SUM(share) FROM walk WHERE node < 0 GROUP BY node){result})"""

TOTAL = """
    SELECT COALESCE(SUM(share), 0) FROM blend"""

LIST = """
    SELECT [%s] FROM blend"""

FIRST_OF_TIED = """
    SELECT MIN(label) FROM blend WHERE share >= (SELECT MAX(share) FROM blend) - %r"""

# In AdaBoost a label is a tree's number times the classes, plus a class. Each tree's first best
# gets that tree's vote.
NAMED = """,
    named (label, share) AS (
      SELECT MIN(label) % {classes}, CASE tree {votes} END FROM (
        SELECT label, share, label - label % {classes} AS tree,
          MAX(share) OVER (PARTITION BY label - label % {classes}) AS top FROM blend) AS ranked
      WHERE share >= top - {tolerance} GROUP BY tree)"""

SCAN = """,
    scan (label, share) AS (
      SELECT -1, CAST(0 AS DOUBLE PRECISION)
      UNION ALL
      SELECT blend.label, blend.share FROM scan JOIN blend ON blend.label = (
        SELECT MIN(later.label) FROM blend AS later
        WHERE later.label > scan.label AND later.share - scan.share > %r))
    SELECT COALESCE(MAX(label), 0) FROM scan WHERE label >= 0"""


def steps_text(pairs: Iterable[tuple[int, float]]) -> str:
    steps = []
    for node, share in pairs:
        require_finite(share)
        steps.append(f"{node:>8}{share!r:>24}")
    return "'" + "".join(steps) + "'"


def walk_query(steps: Sequence[str], result: str, root: int = 0) -> str:
    """Fill in each node's steps. They are in blocks, or a node would be compared with all."""
    blocks, size = [], max(isqrt(len(steps)), 16)
    for start in range(0, len(steps), size):
        block = list(enumerate(steps[start : start + size], start))
        whens = "".join(f"\n          WHEN {position} THEN {text}" for position, text in block)
        blocks.append(f"\n        WHEN walk.node < {start + size} THEN CASE walk.node{whens} END")
    return _WALK.format(blocks="".join(blocks), result=result, root=root)
