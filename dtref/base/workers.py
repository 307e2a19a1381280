# SPDX-License-Identifier: MIT
"""Handing work to a `concurrent.futures.Executor`, in a way that cannot change a result."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import whole
from . import limits

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Done = TypeVar("_Done")
_BATCHES = 50  # each takes a copy of what the jobs share to its worker


def processes(count: int | None, option: str) -> AbstractContextManager[Any]:
    """Return a context that gives an executor, or None for one process. `option` set the count."""
    if count is None or whole(option, count, 1) == 1:
        return nullcontext()
    from .processes import pool_of

    return pool_of(min(count, limits.PROCESSES), option)


def in_order(
    executor: Executor | None,
    work: Callable[..., _Done],
    shared: Any,
    jobs: Sequence[Sequence[Any]],
) -> Iterator[_Done]:
    """Yield work(shared, *job) for each job. If that is not read to the end, drop the rest.

    An executor is asked only to `submit`, as the `map` of a Dask client gives futures, not results.
    """
    if executor is None:
        yield from (work(shared, *job) for job in jobs)
        return
    size = -(-len(jobs) // _BATCHES)
    batches = [jobs[start : start + size] for start in range(0, len(jobs), size)]
    do = partial(_do_batch, work, shared)
    if not hasattr(executor, "submit"):  # the pool of `processes`
        yield from chain.from_iterable(executor.map(do, batches))
        return
    futures = deque(executor.submit(do, batch) for batch in batches)
    try:
        while futures:
            yield from futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()


def _do_batch(
    work: Callable[..., _Done], shared: Any, jobs: Sequence[Sequence[Any]]
) -> list[_Done]:
    return [work(shared, *job) for job in jobs]
