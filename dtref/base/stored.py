# SPDX-License-Identifier: MIT
"""Pickling that does not depend on which file defines a class."""

from __future__ import annotations

import sys
from dataclasses import Field, fields
from typing import Any, ClassVar, SupportsIndex

from .parts import PACKAGE


class Stored:
    """A frozen dataclass that is pickled as its class's name and its constructor's arguments.

    Those names are therefore a stored format. Renaming one needs a migration.
    """

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        kind = type(self)
        if not kind.__module__.startswith(f"{PACKAGE}."):  # a user's subclass
            return super().__reduce_ex__(protocol)
        arguments = {each.name: getattr(self, each.name) for each in fields(self) if each.init}
        return sys.modules[PACKAGE].unpickle, (kind.__name__, arguments)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Take the state that release 1.0.0 pickled: caches and some fields start with _."""
        for name, value in state.items():
            if not name.startswith("_") or name[1:] in self.__dataclass_fields__:
                vars(self)[name.removeprefix("_")] = value
        if getattr(vars(self).get("reading"), "fold_case", False):  # its attributes did not say so
            for attribute in state["attributes"]:
                vars(attribute)["fold_case"] = True
