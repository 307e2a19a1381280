# SPDX-License-Identifier: MIT
"""A table and a learner's options, in the plain form that the protocol sends."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .. import tables
from ..api import catalogue
from ..data.attribute import Attribute
from ..data.table import CLASSIFICATION, REGRESSION, Table, Task
from ..errors import DataError
from ..model.learner import Learner
from ..store.model import attribute_from_json
from ..store.strict_json import list_of, required
from ..tables import NOMINAL, Label, exact_number

Example = tuple[Any, ...]  # a cell for each attribute, and then the class or the number


@dataclass(frozen=True)
class Problem:
    """What a tree is to be grown from."""

    attributes: tuple[Attribute, ...]
    classes: tuple[Label, ...]
    rows: tuple[Example, ...]
    weights: tuple[float, ...]
    learner: Learner
    queries: tuple[Example, ...] = ()  # rows without a class, for the program to answer
    task: Task = CLASSIFICATION
    costs: tuple[float, ...] = ()  # any that the weights include, by class

    @classmethod
    def of(cls, table: Table, learner: Learner) -> Problem:
        rows, weights = tuple(zip(*table.cells, table.targets())), tuple(table.fitting_weights())
        parts = table.attributes, table.classes, rows, weights, learner
        return cls(*parts, task=table.task, costs=table.costs)

    @classmethod
    def from_request(cls, request: Any, learner: Learner) -> Problem:
        """Read a request. Its own learner, if it names one, comes before the given one."""
        if not isinstance(request, Mapping):
            raise DataError("a request is a JSON object with attributes, classes and rows")
        if "learner" in request:
            learner = catalogue.learner_from_json(required(request, "learner", dict))
        attributes = tuple(map(attribute_from_json, list_of(request, "attributes", dict)))
        rows = tuple(map(tuple, list_of(request, "rows", list)))
        weights = required(request, "weights", list) if "weights" in request else [1] * len(rows)
        task = request.get("task", CLASSIFICATION)
        classes = () if task == REGRESSION else tuple(required(request, "classes", list))
        given = cls(attributes, classes, rows, tuple(weights), learner, task=task)
        problem = cls.of(given.table(), learner)
        queries = list_of(request, "queries", list) if "queries" in request else []
        if any(len(query) != len(attributes) for query in queries):
            raise DataError("each of 'queries' needs a value for each attribute, and no class")
        cells = (tuple(map(Attribute.cell, problem.attributes, query)) for query in queries)
        return replace(problem, queries=tuple(cells))

    def request(self) -> dict[str, Any]:
        is_number = self.task == REGRESSION
        request = {
            "op": "fit",
            "attributes": [attribute.to_json() for attribute in self.attributes],
            **({"task": self.task} if is_number else {"classes": list(self.classes)}),
            "rows": [
                [*map(exact_number, row[:-1]), exact_number(row[-1]) if is_number else row[-1]]
                for row in self.rows
            ],
            "learner": catalogue.learner_to_json(self.learner, every=True, task=self.task),
        }
        if self.queries:
            request["queries"] = [list(map(exact_number, query)) for query in self.queries]
        weighted = any(weight != 1 for weight in self.weights)
        return {**request, "weights": [*map(exact_number, self.weights)]} if weighted else request

    def table(self) -> Table:
        names = [attribute.name for attribute in self.attributes]
        target = "class"
        while target in names:
            target += "_"
        values: dict[str, Sequence[Label]] = {target: self.classes}
        values.update({each.name: each.values for each in self.attributes if each.type == NOMINAL})
        columns = [*names, target]
        return Table.from_rows(
            self.rows, columns, weights=self.weights, values=values, task=self.task
        )

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {attribute.name: column for column, attribute in enumerate(self.attributes)}

    def column(self, attribute: tables.Attribute | None) -> int:
        assert attribute
        return self._columns[attribute.name]

    @cached_property
    def features(self) -> frozenset[str]:
        """Name what a program must support to be sent this."""
        features: set[str] = {attribute.type for attribute in self.attributes}
        features |= {"missing" for row in self.rows if None in row}
        return frozenset(features | {"weights" for weight in self.weights if weight != 1})

    @cached_property
    def sizes(self) -> dict[str, int]:
        """Count the rows, attributes and classes, and the most values that an attribute has."""
        return {
            "rows": len(self.rows),
            "attributes": len(self.attributes),
            "classes": len(self.classes),
            "values": max((len(attribute.values) for attribute in self.attributes), default=0),
        }

    def keeping(self, rows: Sequence[int]) -> Problem:
        kept = tuple(self.rows[row] for row in rows)
        return replace(self, rows=kept, weights=tuple(self.weights[row] for row in rows))

    def is_learnable(self, learner: Learner | None = None) -> bool:
        """Tell whether any row is left to learn from."""
        learner = learner or self.learner
        pairs = zip(self.rows, self.weights)
        return any(is_learnt_from(row, weight, learner) for row, weight in pairs)

    def require_learnable(self) -> None:
        if not self.is_learnable():
            raise DataError("no row is left to learn from: each lacks a target, a weight or a cell")


def is_learnt_from(row: Example, weight: float, learner: Learner) -> bool:
    """A row needs a weight and a target; and every cell, if the learner drops rows with gaps."""
    if weight <= 0 or row[-1] is None:
        return False
    return learner.missing != "drop" or None not in row
