# SPDX-License-Identifier: MIT
"""What a fitted tree and a fitted ensemble have in common."""

from __future__ import annotations

from typing import Any

from ..base.display import Displayable
from ..base.stored import Stored
from ..data.attribute import Attribute
from ..data.reading import Reading
from ..data.table import CLASSIFICATION, REGRESSION
from ..tables import Label, exact_number
from .learner import Learner

FORMAT_VERSION = 3


class Fitted(Stored, Displayable):
    """A model of either kind."""

    attributes: tuple[Attribute, ...]
    target: str
    classes: tuple[Label, ...]  # none in regression
    learner: Learner
    reading: Reading
    costs: tuple[float, ...]
    first_version: int  # that was current when it was grown; pickles that do not say are of 2

    @property
    def task(self) -> str:
        """What it does: "classification" or "regression"."""
        return CLASSIFICATION if self.classes else REGRESSION

    def heading(self, form: str) -> dict[str, Any]:
        """Return the first keys of its model file. `form` is "tree" or "ensemble"."""
        heading: dict[str, Any] = {
            "format": "dtref",
            "version": FORMAT_VERSION,
            "kind": f"{self.task}-{form}",
            "target": self.target,
        }
        if self.first_version < FORMAT_VERSION:
            heading["first_version"] = self.first_version
        if self.classes:
            heading["classes"] = list(self.classes)
        heading["attributes"] = [attribute.to_json() for attribute in self.attributes]
        heading["learner"] = self.learner.to_json(self.task)
        heading["reading"] = self.reading.to_json()
        if self.costs:
            heading["class_weight"] = list(map(exact_number, self.costs))
        return heading
