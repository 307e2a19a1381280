# SPDX-License-Identifier: MIT
"""Run one command, and turn whatever goes wrong into one line and an exit status."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import Error
from . import BAD_INPUT, commands, evaluation, teaching
from .arguments import parse
from .judging import checking, conforming, marking
from .terminal import tell

_HOMES = {
    "check": checking,
    "conform": conforming,
    "evaluate": evaluation,
    "explain": teaching,
    "mark": marking,
    "sample": teaching,
}


def dispatch(arguments: Sequence[str]) -> int:
    """Return 0 for success, 1 for a failed check and 2 for bad input."""
    try:
        options = parse(arguments)
        home = _HOMES.get(options.command, commands)
        status: int | None = getattr(home, f"{options.command}_command")(options)
        return status or 0
    except Error as error:
        tell(f"error: {error}")
    except MemoryError:
        tell("error: out of memory; use fewer rows or columns, or a larger --min-leaf")
    return BAD_INPUT
