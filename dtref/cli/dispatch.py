# SPDX-License-Identifier: MIT
"""Run one command, and turn whatever goes wrong into one line and an exit status."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Sequence

from ..errors import Error
from . import BAD_INPUT, commands, evaluation, teaching
from .arguments import parse
from .judging import checking, conforming, marking
from .terminal import tell

_COMMANDS: dict[str, Callable[[Namespace], int | None]] = {
    "check": checking.check_command,
    "conform": conforming.conform_command,
    "evaluate": evaluation.evaluate_command,
    "explain": teaching.explain_command,
    "export": commands.export_command,
    "fit": commands.fit_command,
    "mark": marking.mark_command,
    "predict": commands.predict_command,
    "rules": commands.rules_command,
    "sample": teaching.sample_command,
    "vendor": commands.vendor_command,
}


def dispatch(arguments: Sequence[str]) -> int:
    """Return 0 for success, 1 for a failed check and 2 for bad input."""
    try:
        options = parse(arguments)
        return _COMMANDS[options.command](options) or 0
    except Error as error:
        tell(f"error: {error}")
    except MemoryError:
        tell("error: out of memory; use fewer rows or columns, or a larger --min-leaf")
    return BAD_INPUT
