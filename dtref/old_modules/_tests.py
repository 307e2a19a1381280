# SPDX-License-Identifier: MIT
# mypy: ignore-errors
"""The tests in pickles of 1.0. Each turns into today's form of it as it is loaded."""

from typing import Any

from .model.groups import Groups
from .trees import Cuts


def _become(old: Any, new: object) -> None:
    old.__class__ = type(new)
    vars(old).update(vars(new))


class ThresholdTest:
    def __setstate__(self, state: dict[str, Any]) -> None:
        _become(self, Cuts(state["attribute"], (state["threshold"],)))


class ValueTest:
    def __setstate__(self, state: dict[str, Any]) -> None:
        _become(self, Groups.each_value(state["attribute"]))


class SubsetTest:
    def __setstate__(self, state: dict[str, Any]) -> None:
        _become(self, Groups.two_way(state["attribute"], state["subset"]))
