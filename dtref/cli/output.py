# SPDX-License-Identifier: MIT
"""Where a result goes, and that it never goes over an input."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from ..base.disk import naming, write_text
from ..errors import OptionError
from ..files.tables import pair_of
from .terminal import emit


def protect(output: str | None, *sources: str) -> None:
    """Refuse, before any work is done, an -o that is an input or that has no folder."""
    if output == "-":
        raise OptionError("-o takes the name of a file, not -")
    if output is not None:
        with naming(output):
            os.stat(os.path.dirname(output) or ".")
        if any(_is_read(output, source) for source in sources):
            raise OptionError(f"{output}: -o would overwrite the input; choose another name")


def refuse_feedback(source: str) -> None:
    """Refuse to add answers to the file that is being read, which would then never end."""
    if _is_read(sys.stdout, source):
        raise OptionError("the output is going into the input file; choose another")


def _is_read(written: str | TextIO | None, source: str) -> bool:
    paired = source.lower().endswith((".names", ".data", ".test"))
    inputs = [sys.stdin if source == "-" else source, *(pair_of(source) if paired else ())]
    return _identity(written) in set(map(_identity, inputs)) - {None}


def _identity(file: str | TextIO | None) -> tuple[int, int] | None:
    """Return what tells one ordinary file from another, by whatever way it is reached."""
    if file is not None:
        with suppress(OSError, ValueError):
            status = os.stat(file if isinstance(file, str) else file.fileno())
            return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return None


def deliver(pieces: Iterable[str], output: str | None) -> None:
    """Write to a file whole or not at all; or to standard output, for as long as it is read."""
    if output is None:
        for piece in pieces:
            if not emit(piece):
                break
        return
    try:
        write_text(output, pieces)
    except OSError:  # any other error is about the input, and already names it
        with naming(output):
            raise
