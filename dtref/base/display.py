# SPDX-License-Identifier: MIT
"""How a result appears in a notebook."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ..discretize import Cut
from ..predict import Prediction
from ..rules import Rule, RuleSet


class Displayable:
    """A value that a notebook shows as a table or as text, and not by its `repr`."""

    def _repr_html_(self) -> str | None:
        return self._repr_mimebundle_().get("text/html")

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        with suppress(ModuleNotFoundError):
            from ..show.notebook import cell_forms  # type: ignore[import, unused-ignore]

            forms: dict[str, str] = cell_forms(self)
            return forms
        return {"text/plain": str(self)}


class DisplayableTuple(Displayable, tuple[Any, ...]):
    """A tuple of rules or findings, shown one under another and pickled as a plain tuple."""

    def __getitem__(self, position: Any) -> Any:
        found = super().__getitem__(position)
        return DisplayableTuple(found) if isinstance(position, slice) else found

    def __str__(self) -> str:
        return "\n".join(map(str, self)) or "()"

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, ([*self],)


# The kernel knows nothing of notebooks, so its results are lent the two methods here.
for _result in (Cut, Prediction, Rule, RuleSet):
    for _method in ("_repr_html_", "_repr_mimebundle_"):
        setattr(_result, _method, getattr(Displayable, _method))
