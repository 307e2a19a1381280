# SPDX-License-Identifier: MIT
"""Judging a program that shows no tree. An answer is right if some legitimate tree gives it.

So a query follows every tied test, takes both sides where its value lies inside a node's gap,
and may have any tied class at a leaf.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ...tables import NOMINAL, exact_number, show_name, show_weight
from ..claims import Claim
from ..dialects import Dialect
from ..problem import Example, Problem
from ..verdict import Finding, FindingKind, Verdict
from .answers import Answers, agree, asked_about, leaf_shares, rounded
from .chaid.referee import ChaidReferee, ChaidTrees
from .choices import Choices
from .j48.growth import first_clear_best
from .missing import policies_for
from .places import MOST_FAULTS, Judge, Place
from .prices import TooManyTies
from .referees import referee_for
from .scores import LEEWAY
from .search import as_program_holds
from .submission import Submission
from .targets import Examples, Numbers
from .ways import AllTrees, GreedyTrees, Ways

_STEPS_SHOWN, _ANSWERS_SHOWN = 6, 5
_NODES_TO_EXPLAIN = 300
_Steps = tuple[tuple[Ways, Claim, int], ...]  # each node on the way, its test, and the branch


@dataclass(frozen=True)
class WrongAnswer(Finding):
    """A finding about one query, at a leaf that it may rightly reach."""

    query: Example = ()


@dataclass(eq=False)
class AnswerSheet(Submission):
    """A program's answers. Its `root` is a bare leaf, which stands for the unknown tree."""

    def verdict(self, dialect: Dialect, most_faults: int = MOST_FAULTS) -> Verdict:
        """Find the first wrong answer, by whichever way with missing cells fits best."""
        verdicts = []
        for trees in _readings(self.problem, self.rules(dialect)):
            verdict = _AnswerJudge(self, trees).verdict()
            if verdict.failures and self.answers.probabilities:  # a wrong class says more
                bare = replace(self, answers=Answers(self.answers.predictions))
                plain = _AnswerJudge(bare, trees).verdict()
                if plain.failures:
                    verdict = plain
            verdicts.append(verdict)
            if verdicts[-1]:
                break
        return min(verdicts, key=lambda each: (bool(each.failures), bool(each.unchecked)))


def _readings(problem: Problem, dialect: Dialect) -> Iterator[AllTrees]:
    """Yield the trees under each convention that is left open, and must serve a whole tree."""
    for policy in policies_for(problem, dialect):
        referee = referee_for(problem, dialect, policy)
        yield _trees_of(referee)
        yield from map(_trees_of, referee.variants())


def _trees_of(judge: Judge) -> AllTrees:
    """Return every tree that a judge would pass."""
    if isinstance(judge, ChaidReferee):
        return ChaidTrees(judge)
    if isinstance(judge, Choices):
        return GreedyTrees(judge)
    return AllTrees(judge)


class _AnswerJudge:
    """Judges one sheet. Queries are known by their positions."""

    def __init__(self, sheet: AnswerSheet, trees: AllTrees) -> None:
        self._problem, self._answers, self._trees = sheet.problem, sheet.answers, trees
        self._dialect, self._target = trees.dialect, trees.judge.target
        self._queries = [
            as_program_holds(each, sheet.problem, trees.dialect) for each in sheet.problem.queries
        ]

    def verdict(self) -> Verdict:
        """Strike off each query that reaches a leaf with its answer. Those left are wrong."""
        left = set(range(len(self._queries)))
        try:
            for leaf, _, queries in self._ends(left, self._may_lie_below):
                left.difference_update(n for n in queries if not leaf or self._fits(n, leaf.place))
        except TooManyTies:
            reason = "there are too many ties or values to follow them all"
            return Verdict(len(self._queries), unchecked=(Finding("too-many-ties", reason),))
        return Verdict(len(self._queries), (self._finding(min(left)),) if left else ())

    def _ends(
        self, left: set[int], is_wanted: Callable[[Place, list[int]], list[int]]
    ) -> Iterator[tuple[Ways | None, _Steps, list[int]]]:
        """Yield the leaves that the queries `left` may reach; None where any answer will do."""
        waiting: list[tuple[Ways | None, Claim | None, _Steps, list[int]]]
        waiting, seen = [(None, None, (), sorted(left))], dict[Ways, set[int]]()
        while waiting:
            parent, test, steps, queries = waiting.pop()
            queries = [query for query in queries if query in left]
            if not queries:
                continue
            if parent and test:
                places = self._trees.below(parent, test)
                *parts, free = self._routed(test, places, queries)
                yield None, steps, free
                ways_there = [(*steps, (parent, test, branch)) for branch in range(len(places))]
            else:
                places, parts, ways_there = [self._trees.root], [queries], [()]
            for place, part, way in zip(places, parts, ways_there):
                if part := is_wanted(place, part):
                    ways = self._trees.at(place)
                    part = [query for query in part if query not in seen.setdefault(ways, set())]
                    seen[ways].update(part)
                    yield None, way, [query for query in part if self._is_untold(query, ways)]
                    if ways.stop:
                        yield ways, way, part
                    waiting += [(ways, each, way, part) for each in reversed(ways.tests)]

    def _routed(
        self, test: Claim, places: Sequence[Place], queries: Sequence[int]
    ) -> list[list[int]]:
        """Return the queries that may take each branch, and last those that have no branch."""
        column = self._problem.column(test.attribute)
        known = [{row[column] for row, _ in place.rows} - {None} for place in places]
        routes: dict[Any, list[int]] = {}
        parts: list[list[int]] = [[] for _ in range(len(places) + 1)]
        for query in queries:
            cell = self._queries[query][column]
            if cell not in routes:
                routes[cell] = self._branches(test, cell, known, [each.rows for each in places])
            for branch in [each for each in routes[cell] if any(places[each].counts)] or [-1]:
                parts[branch].append(query)
        return parts

    def _branches(
        self, test: Claim, cell: Any, known: Sequence[set[Any]], parts: Sequence[Examples]
    ) -> list[int]:
        assert test.attribute
        if cell is None:
            return self._heavier(parts) if test.missing is None else [test.missing]
        if test.attribute.is_unseen(cell):
            return []
        if self._dialect.learner.algorithm == "c45":
            return [test.branch(cell) or 0]
        if own := [branch for branch, cells in enumerate(known) if cell in cells]:
            return own
        if test.attribute.type == NOMINAL:
            return [0, 1] if self._dialect.subsets else []
        used = [branch for branch, cells in enumerate(known) if cells]
        lower = [branch for branch in used if min(known[branch]) < cell]
        higher = [branch for branch in used if max(known[branch]) > cell]
        return sorted({*lower[-1:], *higher[:1]})

    def _heavier(self, parts: Sequence[Examples]) -> list[int]:
        """Return where a missing cell goes, if no row at the node had one."""
        sizes: list[list[float]] = [[sum(weight for _, weight in part) for part in parts]]
        if "min-leaf-in-rows" in self._dialect.names:
            sizes.append(list(map(len, parts)))
        heavy = {n for each in sizes for n, size in enumerate(each) if size >= max(each) - LEEWAY}
        return sorted(heavy) if self._dialect.by_side else []

    def _is_untold(self, query: int, ways: Ways) -> bool:
        """Tell whether an idle test may send a query where no row goes, or use up the depth."""
        if ways.untold and ways.tests and self._dialect.learner.max_depth is not None:
            return True
        for column in ways.untold:
            cell = self._queries[query][column]
            known = {row[column] for row, _ in ways.place.rows} - {None}
            if cell is None or not known or self._problem.attributes[column].type == NOMINAL:
                if cell not in known:
                    return True
            elif not min(known) <= cell <= max(known):
                return True
        return False

    def _may_lie_below(self, place: Place, queries: list[int]) -> list[int]:
        """Leave out the queries whose class no row here has, unless any answer may yet do."""
        may_be_free = "nominal" in self._problem.features or "idle-tests" in self._dialect.names
        if may_be_free or not self._problem.classes:
            return queries
        present, said = {row[-1] for row, _ in place.rows}, self._answers.predictions
        return [each for each in queries if said[each] in present or None in self._queries[each]]

    def _fits(self, query: int, leaf: Place) -> bool:
        if not self._predicts_rightly(query, leaf):
            return False
        given = self._answers.probabilities
        return not given or agree(given[query], leaf_shares(leaf.counts, self._dialect))

    def _predicts_rightly(self, query: int, leaf: Place) -> bool:
        own = self._answers.predictions[query]
        if isinstance(self._target, Numbers):
            return not self._target.wrong_answer(Claim(own), leaf.rows, leaf.counts)[0]
        return own in self._right_answers(leaf)

    def _right_answers(self, leaf: Place) -> list[Any]:
        if isinstance(self._target, Numbers):
            return [exact_number(self._target.mean(leaf.counts))]
        if self._dialect.learner.algorithm == "c45":
            shares = leaf_shares(leaf.counts, self._dialect)
            return [self._problem.classes[first_clear_best(n) or 0] for n in (leaf.counts, shares)]
        return self._target.majorities(leaf.counts)

    def _finding(self, query: int) -> Finding:
        """Say what the right answers are, and how one is reached."""
        kind: FindingKind
        leaves: list[tuple[Ways, _Steps]] = []
        self._trees.spare += _NODES_TO_EXPLAIN + len(self._problem.rows)
        with suppress(TooManyTies):
            for leaf, steps, queries in self._ends({query}, lambda _, queries: queries):
                if leaf and queries:
                    leaves.append((leaf, steps))
        near = [each for each in leaves if self._predicts_rightly(query, each[0].place)]
        leaf, steps = (near or leaves)[0]
        if near:
            shares = rounded(leaf_shares(leaf.place.counts, self._dialect))
            said = f"its probabilities are {rounded(self._answers.probabilities[query])}"
            kind, right = "wrong-probabilities", f"this leaf's are {shares}"
        else:
            answers = [answer for each, _ in leaves for answer in self._right_answers(each.place)]
            names = list(map(show_name, dict.fromkeys(answers)))
            if len(names) > _ANSWERS_SHOWN:
                names = [*names[:_ANSWERS_SHOWN], "others"]
            said = f"it predicts {show_name(self._answers.predictions[query])}"
            kind, right = "wrong-prediction", f"the right answer is {' or '.join(names)}"
        lines = [f"{asked_about(self._problem.queries[query])}, {said}, but {right}"]
        if len(steps) > _STEPS_SHOWN:
            lines.append("  ...")
        lines += [f"  why: {self._why(*step)}" for step in steps[-_STEPS_SHOWN:]]
        lines.append(f"  why: it ends in a leaf, as {leaf.stop}")
        counts = self._target.shown(leaf.place.counts)
        is_weighted = "weights" in self._problem.features
        if self._problem.classes:  # the classes may be numbers, so say which is which
            parts = [f"{show_weight(n)} of class {show_name(c)}" for c, n in counts.items() if n]
            lines.append(f"  {'weight' if is_weighted else 'rows'} here: {', '.join(parts)}")
        path = tuple(test.condition(branch) for _, test, branch in steps)
        return WrongAnswer(
            kind,
            "\n".join(lines),
            path,
            {} if self._problem.classes else counts,
            weighted=is_weighted,
            task=self._problem.task,
            query=self._problem.queries[query],
        )

    def _why(self, ways: Ways, test: Claim, branch: int) -> str:
        score, others = ways.tests[test], len(ways.tests) - 1
        words = f"for {len(ways.place.rows)} rows the best test is {test.test()}"
        if score is not None:
            words += f", with a score of {score:.6g}"
        if others:
            words += f" (tied with {others} more)"
        return f"{words}; the row takes {test.condition(branch)}"
