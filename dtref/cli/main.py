# SPDX-License-Identifier: MIT
"""Start a command, and end it cleanly on a signal, even while its modules are being loaded."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import suppress

from . import BAD_INPUT

TYPE_CHECKING = False  # until `run` has begun, Ctrl-C gives a traceback, so load little before it
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

_BY_SIGNAL = 128  # as in a shell, the exit status is this plus the signal's number


def main(arguments: Sequence[str]) -> int:
    """Return 0 for success, 1 for a failed check, 2 for bad input and 130 after Ctrl-C."""
    try:
        from .dispatch import dispatch

        return dispatch(arguments)
    except KeyboardInterrupt:
        return _interrupted()
    except ModuleNotFoundError as error:
        from ..base.parts import absent_part, lacks

        if not (part := absent_part(error)):
            raise
        return _stop(f"error: {lacks(part)}", BAD_INPUT)


def _interrupted() -> int:
    return _stop("interrupted", _BY_SIGNAL + signal.SIGINT)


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
    """Raise, so that workers and temporary files are cleared away. A second signal cannot wait.

    Python drops an exception that is raised in a finalizer, and may wrap one that is raised in an
    import. Either comes to a hook, which then ends the process at once.
    """

    def leave(*error: object) -> NoReturn:
        os._exit(_interrupted() if number == signal.SIGINT else _BY_SIGNAL + number)

    sys.unraisablehook = sys.excepthook = leave
    signal.signal(number, signal.SIG_DFL)
    if number == signal.SIGINT:
        raise KeyboardInterrupt
    sys.exit(_BY_SIGNAL + number)
