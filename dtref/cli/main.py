# SPDX-License-Identifier: MIT
"""Start a command, and end it cleanly on a signal, even while its modules are being loaded."""

from __future__ import annotations

import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from ..base.parts import absent_part, lacks
from . import BAD_INPUT

_BY_SIGNAL = 128  # as in a shell, the exit status is this plus the signal's number


def main(arguments: Sequence[str]) -> int:
    """Return 0 for success, 1 for a failed check, 2 for bad input and 130 after Ctrl-C."""
    try:
        from .dispatch import dispatch

        return dispatch(arguments)
    except KeyboardInterrupt:
        return _stop("interrupted", _BY_SIGNAL + signal.SIGINT)
    except ModuleNotFoundError as error:
        if not (part := absent_part(error)):
            raise
        return _stop(f"error: {lacks(part)}", BAD_INPUT)


def _stop(message: str, status: int) -> int:
    with suppress(AttributeError, OSError):  # it may be closed
        sys.stderr.write(f"dtref: {message}\n")
    return status


def run() -> NoReturn:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _unwind)
    sys.exit(main(sys.argv[1:]))


def _unwind(number: int, frame: object) -> NoReturn:
    """Raise, so that workers and temporary files are cleared away. A second signal cannot wait."""
    signal.signal(number, signal.SIG_DFL)
    if number == signal.SIGINT:
        raise KeyboardInterrupt
    sys.exit(_BY_SIGNAL + number)
