# SPDX-License-Identifier: MIT
"""Run one command, and turn whatever goes wrong into one line and an exit status."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import NoReturn

from ..base.parts import absent_part, lacks
from ..errors import Error
from . import checking, commands, evaluation, oracle_commands, teaching
from .arguments import parse
from .terminal import tell

BAD_INPUT, INTERRUPTED = 2, 130
_HOMES = {
    "check": checking,
    "conform": oracle_commands,
    "evaluate": evaluation,
    "explain": teaching,
    "sample": teaching,
}


def main(arguments: Sequence[str]) -> int:
    """Return 0 for success, 1 for a failed check and 2 for bad input."""
    try:
        options = parse(arguments)
        home = _HOMES.get(options.command, commands)
        status: int | None = getattr(home, f"{options.command}_command")(options)
        return status or 0
    except Error as error:
        tell(f"error: {error}")
    except ModuleNotFoundError as error:
        if not (part := absent_part(error)):
            raise
        tell(f"error: {lacks(part)}")
    except MemoryError:
        tell("error: out of memory; use fewer rows or columns, or a larger --min-leaf")
    except KeyboardInterrupt:
        tell("interrupted")
        return INTERRUPTED
    return BAD_INPUT


def run() -> NoReturn:
    sys.exit(main(sys.argv[1:]))
