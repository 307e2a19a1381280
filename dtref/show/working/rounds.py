# SPDX-License-Identifier: MIT
"""An ensemble's working as plain lists and dicts: each member, and some rows of the first few."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import fsum
from typing import Any

from ...api.answers import estimate, probabilities, trace
from ...data.table import Table
from ...data.values import spelling
from ...learners.observer import Observer
from ...learners.rows import Rows
from ...model.ensemble import Ensemble, Member
from ...predict import Row
from ...trees import Test
from .nodes import Record

OPENED, ROWS_LISTED = 3, 20


@dataclass
class Roots(Observer):
    """Keeps the rows that each of the first few members was grown from."""

    kept: dict[int, Rows] = field(default_factory=dict)
    member: int | None = None

    def aside(self, member: int | None = None) -> Observer | None:
        return Roots(self.kept, member) if member is not None and member < OPENED else None

    def grew(self, rows: Rows, test: Test | None) -> None:
        if self.member is not None:
            self.kept.setdefault(self.member, rows)


class Rounds:
    """Writes down the members of one ensemble. Its subclasses add what they have besides."""

    reweighs_rows = True  # whether a member's rows have other weights than the table's

    def __init__(self, model: Ensemble) -> None:
        self.model = model

    def record(self, table: Table, roots: Roots) -> Record:
        members = []
        for number, member in enumerate(self.model.members):
            record = self.member(member)
            if number in roots.kept:
                own = roots.kept[number].table
                record.update(rows=list(self._first_rows(number, own)), total=fsum(own.weights))
            members.append(record)
        return {"members": members}

    def member(self, member: Member) -> Record:
        tree = member.tree
        return {"leaves": tree.leaves, "root": tree.root.attribute, "vote": member.vote}

    def _first_rows(self, number: int, table: Table) -> Iterator[Record]:
        """Yield some of the rows that a member was grown from, each with what it says of them."""
        table = table.take(range(min(len(table), ROWS_LISTED)))
        for row, weight in zip(table.rows(), table.weights):
            *cells, target = row.values()
            yield {
                "cells": [None if cell is None else spelling(cell) for cell in cells],
                "target": target,
                "weight": weight,
                "answer": trace(self.model.members[number].tree, row).label,
                **self.more_of_a_row(number, row, target),
            }

    def more_of_a_row(self, number: int, row: Row, target: Any) -> Record:
        return {}


class ForestRounds(Rounds):
    def record(self, table: Table, roots: Roots) -> Record:
        forest: Any = self.model.learner
        return {**super().record(table, roots), "features": forest.to_draw(table)}


class AdaBoostRounds(Rounds):
    def member(self, member: Member) -> Record:
        return {**super().member(member), "error": member.error}


class BoostingRounds(Rounds):
    """A member's target is a residual."""

    reweighs_rows = False

    def member(self, member: Member) -> Record:
        tree = member.tree
        return {**super().member(member), "target": tree.target, "deviation": tree.root.deviation}

    def more_of_a_row(self, number: int, row: Row, target: Any) -> Record:
        before = self._before(number, row)
        actual = round(before + target) if self.model.classes else before + target
        return {"before": before, "actual": actual}

    def _before(self, number: int, row: Row) -> float:
        """Return the probability or the number that the earlier rounds give a row."""
        model = self.model
        output = model.members[number].output  # with over two classes, only one round is opened
        is_first_round = all(member.output < output for member in model.members[:number])
        earlier = replace(model, members=() if is_first_round else model.members[:number])
        if model.classes:
            return probabilities(earlier, row)[model.classes[output]]
        return estimate(earlier, row)


ROUNDS = {"forest": ForestRounds, "adaboost": AdaBoostRounds, "boosting": BoostingRounds}
