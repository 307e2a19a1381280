# SPDX-License-Identifier: MIT
"""Which flags would make some trees right?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from ..dialects import Dialect
from ..judge.submission import Submission
from ..verdict import Finding
from .amendments import Amendment, Amendments

_MOST_FLAGS = 6
_MOST_TRIES = 400  # dialects; the search is nearly always over long before


class Hints:
    """Tries other dialects on a program's trees."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        self._amendments = Amendments(submissions)
        self._submissions = sorted(submissions, key=lambda each: len(each.problem.rows))

    def valid_if(
        self, dialect: Dialect, wrong: Submission, right: Sequence[Submission] = ()
    ) -> Iterator[str]:
        """Yield each amendment under which one tree passes, and those that did still do.

        Some limit can be fitted to most trees, so one is offered only if nothing else is.
        """
        offered: set[object] = set()
        for each in (*self._amendments.of(dialect), *self._amendments.switches(dialect)):
            other, key = each.dialect, each.words if each.option == "criterion" else each.option
            if offered and each.option in ("min_split", "min_gain", "alpha"):
                continue
            if key in offered or not wrong.problem.is_learnable(other.learner):
                continue
            if wrong.verdict(other, 1) and not any(_first_fault(one, other) for one in right):
                offered.add(key)
                yield str(each)

    def conforms_as(self, dialect: Dialect, wrong: Submission) -> list[Amendment] | None:
        """Return the fewest flags under which every tree passes. `wrong` is one that does not.

        A flag is only added if it makes a difference to the first fault that is left.
        """
        queue: list[tuple[int, int, list[Amendment]]] = [(0, 0, [])]
        seen, self._submissions = {dialect}, [wrong, *self._submissions]
        for _ in range(_MOST_TRIES):
            if not queue:
                break
            flags, _, chosen = heappop(queue)
            current = chosen[-1].dialect if chosen else dialect
            culprit, fault = self._first_failure(current)
            if culprit is None:
                return chosen
            taken = {each.option for each in chosen}
            useful = [
                each
                for each in self._amendments.of(current)
                if each.option not in taken and each.dialect not in seen and flags < _MOST_FLAGS
                if each.option == "criterion" or _first_fault(culprit, each.dialect) != fault
            ]
            if not chosen:
                useful += self._amendments.switches(dialect)
            for each in useful:
                seen.add(each.dialect)
                more = sum(word.startswith("--") for word in each.words)
                heappush(queue, (flags + more, len(seen), [*chosen, each]))
        return None

    def _first_failure(self, dialect: Dialect) -> tuple[Submission | None, Finding | None]:
        """Find a tree that fails. It is tried first from now on."""
        for position, each in enumerate(self._submissions):
            if fault := _first_fault(each, dialect):
                self._submissions.insert(0, self._submissions.pop(position))
                return each, fault
        return None, None


def _first_fault(submission: Submission, dialect: Dialect) -> Finding | None:
    if not submission.problem.is_learnable(dialect.learner):
        return None
    return next(iter(submission.verdict(dialect, 1).failures), None)
