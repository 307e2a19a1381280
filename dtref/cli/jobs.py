# SPDX-License-Identifier: MIT
"""`--jobs`: a pool of processes that ends when the command does."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from ..errors import Error, OptionError, whole

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_JOBS = 61  # as on Windows


@contextmanager
def processes(jobs: int | None) -> Iterator[Executor | None]:
    """Yield an executor, or None for one job. On Ctrl-C this process ends the others."""
    if jobs is None or whole("--jobs", jobs, 1) == 1:
        yield None
        return
    if jobs > _MOST_JOBS:
        raise OptionError(f"--jobs is over the limit of {_MOST_JOBS}")
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children, get_context
    from runpy import run_path

    prepare: Any = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    if (package := sys.modules.get("dtref")) and package.__spec__ is None:  # see __main__.py
        prepare = partial(run_path, package.__path__[0], run_name="__worker__")
    with ProcessPoolExecutor(jobs, get_context("spawn"), prepare) as pool:
        try:
            yield pool
        except BaseException as error:
            for worker in active_children():
                worker.terminate()
            if isinstance(error, BrokenExecutor):
                raise Error("a worker was ended, perhaps for memory; give fewer --jobs") from None
            raise
