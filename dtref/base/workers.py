# SPDX-License-Identifier: MIT
"""Handing work to a `concurrent.futures.Executor`, in a way that cannot change a result."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import OptionError, whole
from . import limits

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Done = TypeVar("_Done")
_BATCHES = 50  # each takes a copy of what the jobs share to its worker


def processes(count: int | None, option: str) -> AbstractContextManager[Any]:
    """Return a context that gives an executor, or None for one process. `option` set the count."""
    if count is None or whole(option, count, 1) == 1:
        return nullcontext()
    if count > limits.PROCESSES:
        raise OptionError(f"{option} is over the limit of {limits.PROCESSES}")
    from .processes import pool_of

    return pool_of(count, option)


def in_order(
    executor: Executor | None,
    work: Callable[..., _Done],
    shared: Any,
    jobs: Sequence[Sequence[Any]],
) -> Iterator[_Done]:
    """Yield work(shared, *job) for each job. If that is not read to the end, drop the rest."""
    if executor is None:
        yield from (work(shared, *job) for job in jobs)
        return
    size = -(-len(jobs) // _BATCHES)
    batches = [jobs[start : start + size] for start in range(0, len(jobs), size)]
    for done in executor.map(partial(_do_batch, work, shared), batches):
        yield from done


def _do_batch(
    work: Callable[..., _Done], shared: Any, jobs: Sequence[Sequence[Any]]
) -> list[_Done]:
    return [work(shared, *job) for job in jobs]
