# SPDX-License-Identifier: MIT
"""Recursion that Python's stack does not limit."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import Any, TypeVar

_Result = TypeVar("_Result")

# A generator that yields a list of subproblems, is sent their results, and returns its own.
Recursion = Generator[list[Any], list[_Result], _Result]


def solve(problem: Recursion[_Result]) -> _Result:
    """Run a recursion of any depth, keeping the unfinished calls in a list.

    >>> def depth(n):
    ...     return 1 + (yield [depth(n - 1)])[0] if n else 0
    >>> solve(depth(5000))
    5000
    """
    calls: list[tuple[Recursion[_Result], Iterator[Any], list[_Result]]] = []
    results: Any = None
    while True:
        try:
            calls.append((problem, iter(problem.send(results)), []))
        except StopIteration as stop:
            result: _Result = stop.value
            if not calls:
                return result
            calls[-1][2].append(result)
        subproblem = next(calls[-1][1], None)
        if subproblem is None:
            problem, _, results = calls.pop()
        else:
            problem, results = subproblem, None
