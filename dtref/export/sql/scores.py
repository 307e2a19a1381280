# SPDX-License-Identifier: MIT
"""An ensemble's scores, as a subquery `scores` with a column s0, s1 and so on for each class.

Each tree is written once, however many classes it votes for.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from ..flat import WRITTEN_TOLERANCE, FlatNode
from .dialects import in_runs
from .walk import NAMED, steps_text, walk_query
from .writer import SqlWriter, double

MOST_COLUMNS = 1000  # in one subquery, with room to spare: PostgreSQL takes 1,664

_Votes = tuple[tuple[int, float], ...]


class Scores:
    """Those of some classes, or of the one number."""

    def __init__(self, writer: SqlWriter, labels: Sequence[int]) -> None:
        assert writer.flat.combination
        self._writer, self._how = writer, writer.flat.combination
        self.labels, self._wanted = labels, frozenset(labels)

    @cached_property
    def plain(self) -> str:
        """A WITH that ends in `scores`. A score is NULL if one of its trees needs the walk."""
        ends, terms = list[str](), defaultdict[int, list[str]](list)
        for nodes, vote in self._trees():
            for label, term in self._terms(nodes, vote, ends):
                terms[label].append(double(term))
        queries, names, fence = [], list[str](), self._writer.engine.fence
        for start in range(0, len(ends), MOST_COLUMNS):
            columns = ",\n  ".join(ends[start : start + MOST_COLUMNS])
            names.append(f"ends{len(names)}")
            queries.append(f"{names[-1]} AS (SELECT\n  {columns}{fence})")
        sums = [in_runs(terms[label], "\n  + ") or "0" for label in self.labels]
        return "WITH " + ",\n".join([*queries, self._from_sums(sums, names)])

    def _terms(self, nodes: range, vote: float, ends: list[str]) -> Iterator[tuple[int, str]]:
        """Yield what a tree adds to each score.

        If there are several, a new column of `ends` tells the tree's kinds of leaf apart.
        """
        writer, kinds = self._writer, dict[_Votes, int]()

        def votes(node: FlatNode) -> _Votes:
            own = [(node.verdict, 1.0)] if self._how.names_classes else node.votes
            return tuple((label, vote * share) for label, share in own if label in self._wanted)

        for node in writer.flat.nodes[nodes.start : nodes.stop]:
            if not node.children:
                kinds.setdefault(votes(node), len(kinds))
        whens, name = defaultdict[int, list[str]](list), f"t{len(ends)}"
        for kind, number in kinds.items():
            for label, value in kind:
                whens[label].append(f"WHEN {number} THEN {writer.number(value)}")
        if len(whens) <= 1:
            only = min(whens, default=self.labels[0])
            yield (
                only,
                writer.plain(
                    lambda node: writer.number(dict(votes(node)).get(only, 0)), nodes.start
                ),
            )
            return
        ends.append(f"{writer.plain(lambda node: str(kinds[votes(node)]), nodes.start)} AS {name}")
        nothing = "0" if writer.flat.is_sided else f"0 * {name}"
        for label, lines in whens.items():
            yield label, f"CASE {name} {' '.join(lines)} ELSE {nothing} END"

    def walked(self, result: str) -> str:
        """Return a query that shares a row out in every tree, and ends in `result`."""
        steps, scores = self._walk
        return walk_query(steps, scores + result, root=len(steps) - 1)

    @cached_property
    def _walk(self) -> tuple[list[str], str]:
        """Each node's steps and a last node's to every root; and the subqueries that follow."""
        how, number = self._how, self._writer.number
        steps, starts, tree_votes = list[str](), [], []
        for tree, (nodes, vote) in enumerate(self._trees()):
            offset = tree * len(how.start)

            def ending(node: FlatNode, vote: float = vote, offset: int = offset) -> _Votes:
                if how.names_classes:
                    return tuple((offset + label, share) for label, share in node.votes)
                return tuple((k, vote * share) for k, share in node.votes if k in self._wanted)

            starts.append((len(steps), 1.0))
            steps += self._writer.steps(nodes, ending, len(steps))
            tree_votes.append(f"WHEN {offset} THEN {number(vote)}")
        named, source = "", "blend"
        if how.names_classes:
            named = NAMED.format(
                votes=" ".join(tree_votes), classes=len(how.start), tolerance=WRITTEN_TOLERANCE
            )
            source = "named"
        sums = [f"COALESCE(SUM(CASE label WHEN {k} THEN share END), 0)" for k in self.labels]
        scores = self._from_sums(list(map(double, sums)), [source])
        return [*steps, steps_text(starts)], f"{named},\n{scores}"

    def _trees(self) -> Iterator[tuple[range, float]]:
        """Yield the nodes and the vote of each tree."""
        roots = self._how.roots
        stops = [*(root for root, _ in roots[1:]), len(self._writer.flat.nodes)]
        return ((range(root, stop), vote) for (root, vote), stop in zip(roots, stops))

    def _from_sums(self, sums: Sequence[str], sources: Sequence[str]) -> str:
        how, number = self._how, self._writer.number
        columns = ",\n  ".join(
            f"{double(number(how.start[label]))} + ({total}) / {number(how.divisor)} AS s{label}"
            for label, total in zip(self.labels, sums)
        )
        source = f"\nFROM {', '.join(sources)}" if sources else ""
        return f"scores AS (SELECT\n  {columns}{source}{self._writer.engine.fence})"
