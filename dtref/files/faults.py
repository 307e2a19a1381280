# SPDX-License-Identifier: MIT
"""Making a refusal complete: the file is read again with each remedy, to see what else it needs."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, TypeVar

from ..errors import DataError

_Read = TypeVar("_Read")
_Given = TypeVar("_Given", bound=Any)
_ATTEMPTS, _FAULTS_SHOWN = 8, 20
_TO_CHOOSE = {  # only the user knows
    "encoding": "NAME",
    "decimal": ".|,",
    "date_order": "dmy|mdy",
    "task": "regression|classification",
}


class Refusal(DataError):
    """A fault that ends an attempt, with the options under which another could get past it."""

    def __init__(self, message: str, **remedy: Any) -> None:
        super().__init__(message)
        self.remedy = remedy


class Archive(DataError):
    """A workbook or another zipped document, where text was expected."""


class Faults:
    """What is wrong with a file so far, and the options that would settle it."""

    def __init__(self) -> None:
        self.messages: dict[object, str] = {}
        self.remedies: dict[str, Any] = {}

    def add(self, message: str, topic: object = None, **remedy: Any) -> None:
        """Note a fault that reading can go on after. Only the first on each topic is told."""
        self.messages.setdefault(topic or message, message)
        for name, value in remedy.items():
            if isinstance(value, list):
                self.remedies[name] = list(dict.fromkeys(self.remedies.get(name, []) + value))
            else:
                self.remedies[name] = value

    def applied(self, given: _Given) -> _Given:
        """Return a record of options, with the remedies so far added to it."""
        changes = {}
        for name in self.remedies.keys() & {each.name for each in fields(given)}:
            new, old = self.remedies[name], getattr(given, name)
            changes[name] = [*(old or ()), *new] if isinstance(new, list) else new
        return replace(given, **changes)

    def __str__(self) -> str:
        told = list(self.messages.values())
        text = " ".join(f"({n}) {each}." for n, each in enumerate(told[:_FAULTS_SHOWN], 1))
        text = f"{len(told)} things to settle: {text}" if len(told) > 1 else told[0]
        flags = [
            _flag(name.replace("_", "-"), each, _TO_CHOOSE.get(name))
            for name, value in self.remedies.items()
            for each in (value if isinstance(value, list) else [value])
        ]
        return f"{text.removesuffix('.')}. Flags to add: {' '.join(flags)}" if flags else text


def _flag(name: str, value: object, choice: str | None) -> str:
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    joiner = "=" if str(value).startswith("-") else " "
    return f"--{name}{joiner}{choice or shlex.quote(str(value))}"


def completely(attempt: Callable[[Faults], _Read]) -> _Read:
    """Return what the first attempt does, unless it meets a fault. Then find and tell them all."""
    faults = Faults()
    for _ in range(_ATTEMPTS):
        tried = dict(faults.remedies)
        try:
            result = attempt(faults)
            if not faults.messages:
                return result
        except DataError as error:
            faults.add(str(error), **getattr(error, "remedy", {}))
        if faults.remedies == tried:
            break
    raise DataError(str(faults))
