# SPDX-License-Identifier: MIT
"""Worker processes that end with their parent, however and whenever it ends.

`ProcessPoolExecutor` does not: its workers outlive a parent that is killed, and an interrupt
can leave one of its locks held. Here the parent has no thread or lock, and shares only two pipes
with each worker. A worker ends as soon as its input closes, and has no terminal to write to.
"""

from __future__ import annotations

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import Any

from ..errors import Error
from .parts import PACKAGE

_Job = tuple[Callable[[Any], Any], Any]  # a function, and its argument


class _Worker:
    """One process, as its parent sees it."""

    def __init__(self) -> None:
        steps = ["import sys", "sys.path[:] = sys.argv[1:]"]
        package = sys.modules[PACKAGE]
        if package.__spec__ is None:  # a folder or a zip that was run as a program: see __main__.py
            place = package.__path__[0]
            steps += ["import runpy", f"runpy.run_path({place!a}, run_name='__worker__')"]
        steps += ["import importlib", f"importlib.import_module({__name__!a}).serve()"]
        command = [sys.executable, "-c", "; ".join(steps), *map(str, sys.path)]
        try:
            self._process: Any = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        except OSError as error:
            raise BrokenExecutor(f"a worker could not start ({error.strerror})") from None

    def send(self, job: _Job) -> None:
        with suppress(OSError):  # it has ended, as `receive` will find
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()

    def receive(self) -> Any:
        try:
            result, error = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise BrokenExecutor("a worker was ended, perhaps for memory") from None
        if error:
            raise error
        return result

    def end(self) -> None:
        with suppress(OSError), self._process:  # which closes the pipes, and waits
            self._process.kill()


class Pool:
    """Has only the `map` of an executor, which is enough for `workers.in_order`."""

    def __init__(self, size: int) -> None:
        self._size, self._workers = size, list[_Worker]()

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """Yield work(item) for each item, in order. The workers take the items in turn."""
        self.end()  # or what an unfinished map left in the pipes would be taken for results
        jobs = ((work, item) for item in items)
        first = list(islice(jobs, self._size))
        for _ in first:
            self._workers.append(_Worker())
        for worker, job in zip(self._workers, first):
            worker.send(job)
        busy = deque(self._workers)
        while busy:
            worker = busy.popleft()
            result = worker.receive()
            if following := next(jobs, None):
                worker.send(following)
                busy.append(worker)
            yield result

    def end(self) -> None:
        while self._workers:
            self._workers.pop().end()


@contextmanager
def pool_of(size: int, option: str) -> Iterator[Pool]:
    """Yield a pool, and end it. If it breaks, blame the `option` that gave its size."""
    pool = Pool(size)
    try:
        yield pool
    except BrokenExecutor as error:
        raise Error(f"{error}; lower {option}") from None
    finally:
        pool.end()


def serve() -> None:
    """Be a worker: do each job that comes on standard input, and write its result or its error."""
    jobs: SimpleQueue[_Job] = SimpleQueue()
    Thread(target=_listen, args=(jobs,), daemon=True).start()
    with _then_exit():
        while True:
            work, item = jobs.get()
            outcome: tuple[Any, Exception | None]
            try:
                outcome = work(item), None
            except Exception as error:
                outcome = None, error
            pickle.dump(outcome, sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _listen(jobs: SimpleQueue[_Job]) -> None:
    """Keep reading during the work, so as to learn at once that the parent is gone."""
    with _then_exit():
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))


@contextmanager
def _then_exit() -> Iterator[None]:
    try:
        yield
    finally:
        os._exit(1)
