# SPDX-License-Identifier: MIT
"""Writing to whatever is attached: a terminal, a file, an ASCII locale or a closed pipe."""

from __future__ import annotations

import errno
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TextIO, TypeVar

from ..base.words import counted
from ..errors import DataError, visible
from ..learners.observer import Observer
from ..learners.rows import Rows
from ..trees import Test

_Counted = TypeVar("_Counted")
_PATIENCE = 1.0  # seconds before the progress line appears
_REDRAW = 0.25


def _write(stream: TextIO | None, text: str, encoding: str) -> bool:
    """Write it all, or raise. Return False if whoever was reading has had enough."""
    if stream is None:
        raise DataError("cannot write the output: standard output is closed")
    try:
        if not hasattr(stream, "buffer"):  # such as a StringIO, or a notebook's output
            stream.write(text)
            return True
        stream.flush()
        data = memoryview(text.encode(encoding, "backslashreplace"))
        while data:  # without a buffer, a write may take only a part
            data = data[stream.buffer.write(data) or 0 :]
        stream.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or it fails again at exit
        if not isinstance(error, BrokenPipeError) and error.errno != errno.EINVAL:  # on Windows
            raise DataError(f"cannot write the output: {error.strerror}") from None
        return False
    return True


def _encoding(stream: TextIO | None) -> str:
    return getattr(stream, "encoding", None) or "utf-8"


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def display(text: object) -> None:
    """Print a result for a person, in the terminal's encoding."""
    encoding, words = _encoding(sys.stdout), f"{text}\n"
    if not "×".encode(encoding, "ignore"):
        words = words.replace(" × ", " * ")
    _write(sys.stdout, words, encoding)
    if words.encode(encoding, "ignore") != words.encode(encoding, "replace"):
        tell(f"warning: letters that {encoding} lacks are shown as escapes; set PYTHONUTF8=1")


def emit(text: str) -> bool:
    """Print a result for a program, always in UTF-8. A terminal gets no control characters."""
    if is_terminal(sys.stdout):
        text = "\n".join("\t".join(map(visible, line.split("\t"))) for line in text.split("\n"))
    return _write(sys.stdout, text, "utf-8")


def tell(message: str) -> None:
    """Print one line on standard error."""
    with suppress(DataError):
        _write(sys.stderr, f"dtref: {visible(message)}\n", _encoding(sys.stderr))


def warn(path: str, notes: Iterable[str]) -> None:
    for note in notes:
        tell(f"warning: {'standard input' if path == '-' else path}: {note}")


class Progress(Observer):
    """Knows how far the work is, by the weight of the rows that have reached their leaves."""

    def __init__(self) -> None:
        self.stage, self.done, self.total = "working", 0.0, 0.0

    def start(self, stage: str, total: float = 0.0) -> None:
        self.stage, self.done, self.total = stage, 0.0, total

    def aside(self, member: int | None = None) -> Progress:
        return self

    def grew(self, rows: Rows, test: Test | None) -> None:
        if test is None:
            self.done += rows.total

    def counting(self, items: Iterable[_Counted]) -> Iterator[_Counted]:
        for item in items:
            yield item
            self.done += 1

    def line(self, seconds: float) -> str:
        rows = f", {counted(int(self.done), 'row')}" if self.done else ""
        how_far = f", {min(self.done / self.total, 0.99):.0%}" if self.total else rows
        return f"dtref: {self.stage}{how_far} ({seconds:.0f} s)"


@contextmanager
def progress(wanted: bool = True) -> Iterator[Progress]:
    """Keep a line of progress on a terminal, once the work has taken a second."""
    state, finished, started = Progress(), threading.Event(), monotonic()

    def draw() -> None:
        drawn = ""
        while not finished.wait(_REDRAW if drawn else _PATIENCE):
            drawn = state.line(monotonic() - started).ljust(len(drawn))
            _write(sys.stderr, f"\r{drawn}", "ascii")
        if drawn:
            _write(sys.stderr, f"\r{' ' * (len(drawn) + 2)}\r", "ascii")  # the 2 is for a ^C

    thread = threading.Thread(target=draw, daemon=True)
    if wanted and is_terminal(sys.stderr):
        thread.start()
    try:
        yield state
    finally:
        finished.set()
        if thread.is_alive():
            thread.join()
