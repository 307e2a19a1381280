# SPDX-License-Identifier: MIT
"""An ensemble's working: its first few trees row by row, and then all of them in a table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import fsum
from typing import TYPE_CHECKING, Any

from ...core.questions import Test
from ...core.record import Recorder
from ...core.rows import Rows
from ...core.table import Table
from ...core.ties import TOLERANCE
from ...core.values import spelling
from ...core.words import counted, show_name, show_number
from ...predict import Row, trace
from ..page.blocks import Block, Grid, Heading, Lines, Words
from ..working.nodes import Record

if TYPE_CHECKING:
    from ...ensembles.model import Ensemble

_OPENED, _ROWS_LISTED, _COLUMNS_LISTED, _MEMBERS_LISTED, _TREE_LINES = 3, 20, 6, 100, 30
_METHODS = {
    "forest": "Each tree is grown on a bag: as many rows as the table has, picked with "
    "replacement. Each node chooses among a few attributes, drawn anew. The answer is the mean of "
    "the trees' answers.",
    "adaboost": "Each round grows a tree on the working weights. Its error is the share of them "
    "that it gets wrong, and its vote is rate × (ln((1 - error) / error) + ln(classes - 1)). The "
    "weights of the rows that it got right are then multiplied by exp(-vote), and all rescaled.",
    "boosting": "Each round grows a regression tree on the residuals: the number less its score, "
    "or for a class 1 or 0 less its probability. A leaf's step is its mean residual, or for "
    "classes sum(residual) / sum(p × (1 - p)), with K > 2 classes times (K - 1) / K. Each row's "
    "score moves by rate × its step. For classes, the probabilities are the scores' softmax.",
}


@dataclass
class Roots(Recorder):
    """Keeps the rows that each of the first few members was grown from."""

    kept: dict[int, Rows] = field(default_factory=dict)
    member: int | None = None

    def aside(self, member: int | None = None) -> Recorder | None:
        return Roots(self.kept, member) if member is not None and member < _OPENED else None

    def grew(self, rows: Rows, test: Test | None) -> None:
        if self.member is not None:
            self.kept.setdefault(self.member, rows)


def rounds_record(model: Ensemble, roots: Roots) -> list[Record]:
    records = []
    for number, member in enumerate(model.members):
        tree = member.tree
        record: Record = {"leaves": tree.leaves, "root": tree.root.attribute, "vote": member.vote}
        if member.error is not None:
            record["error"] = member.error
        if model.learner.algorithm == "boosting":
            record.update(target=tree.target, deviation=tree.root.deviation)
        if number in roots.kept:
            table = roots.kept[number].table
            record.update(rows=list(_first_rows(model, number, table)), total=fsum(table.weights))
        records.append(record)
    return records


def _first_rows(model: Ensemble, number: int, table: Table) -> Iterator[Record]:
    """Yield some of the rows that a member was grown from, each with what it says of them."""
    table = table.take(range(min(len(table), _ROWS_LISTED)))
    for row, weight in zip(table.rows(), table.weights):
        *cells, target = row.values()
        record: Record = {"cells": ["?" if cell is None else spelling(cell) for cell in cells]}
        answer = trace(model.members[number].tree, row).label
        record.update(target=target, weight=weight, answer=answer)
        if model.learner.algorithm == "boosting":  # where the target is a residual
            before = _before(model, number, row)
            actual = round(before + target) if model.classes else before + target
            record.update(before=before, actual=actual)
        yield record


def _before(model: Ensemble, number: int, row: Row) -> float:
    """Return the probability or the number that the earlier rounds give a row."""
    output = model.members[number].output  # with over two classes, only one round is opened
    is_first_round = all(member.output < output for member in model.members[:number])
    earlier = replace(model, members=() if is_first_round else model.members[:number])
    return list(earlier.chances(row).values())[output] if model.classes else earlier.scores(row)[0]


def rounds_story(record: Record, model: Ensemble) -> Iterator[Block]:
    algorithm, members = model.learner.algorithm, record["members"]
    yield Words(_METHODS[algorithm])
    yield Lines(str(model).split("\n"))
    if algorithm == "forest":
        yield Words(f"Attributes drawn at each node: {record['features']}.")
    if algorithm == "boosting":
        names = map(show_name, model.classes or [model.target])
        starts = [f"{name} {show_number(start)}" for name, start in zip(names, model.start)]
        yield Words(f"Every row's scores start at: {', '.join(starts[:20])}.")
    for number, (each, member) in enumerate(zip(members[:_OPENED], model.members), 1):
        yield Heading(2, f"Tree {number}" + (f": {each['target']}" if "target" in each else ""))
        yield _rows_grid(each, model)
        if len(each["rows"]) == _ROWS_LISTED < record["rows"]:
            yield Words(f"These are the first {_ROWS_LISTED} rows, in sorted order.")
        lines = str(member.tree).split("\n")
        yield Lines(lines[:_TREE_LINES] + ["..."] * bool(lines[_TREE_LINES:]))
        if "error" in each:
            yield _error_and_vote(each, model, record["learner"]["rate"])
    yield Heading(2, "All the trees", "members")
    yield Words("Give --member with a number to open one as an ordinary tree, node by node.")
    keys = {"forest": [], "adaboost": ["error", "vote"], "boosting": ["deviation"]}[algorithm]
    titles = ["standard deviation of the residuals" if k == "deviation" else k for k in keys]
    rows = [["tree", "first test", "leaves", *titles]]
    for number, each in enumerate(members[:_MEMBERS_LISTED], 1):
        test = "" if each["root"] is None else show_name(each["root"])
        rows.append([str(number), test, str(each["leaves"]), *(show_number(each[k]) for k in keys)])
    yield Grid(rows, left=(1,))
    if len(members) > _MEMBERS_LISTED:
        yield Words(f"These are the first {_MEMBERS_LISTED} of {counted(len(members), 'tree')}.")


def _error_and_vote(member: Record, model: Ensemble, rate: float) -> Lines:
    error, total, vote = (show_number(member[key]) for key in ("error", "total", "vote"))
    wrong = show_number(member["error"] * member["total"])
    classes = sum(map(bool, model.root.weights))
    if 0 < member["error"] < 1 - 1 / classes - TOLERANCE:
        vote = f"{rate} × (ln((1 - {error}) / {error}) + ln({classes - 1})) = {vote}"
    return Lines([f"error = {wrong} / {total} = {error}", f"vote = {vote}"])


def _rows_grid(member: Record, model: Ensemble) -> Grid:
    def shown(value: Any) -> str:
        return show_number(value) if isinstance(value, float) else show_name(value)

    names = [show_name(each.name) for each in model.attributes[:_COLUMNS_LISTED]]
    weight = "weight in the bag" if model.learner.algorithm == "forest" else "weight"
    own, keys = [show_name(model.target), weight, "it says"], ["target", "weight", "answer"]
    if model.learner.algorithm == "boosting":
        own = ["actual", "p" if model.classes else "score", "residual", weight, "step"]
        keys = ["actual", "before", *keys]
    rows = [
        [
            *map(show_name, row["cells"][:_COLUMNS_LISTED]),
            *(shown(row[key]) for key in keys),
            "wrong" * (model.names_classes and row["answer"] != row["target"]),
        ]
        for row in member["rows"]
    ]
    return Grid([[*names, *own, ""], *rows], left=(len(names) + len(own),))
