# SPDX-License-Identifier: MIT
"""A fresh table for an exercise, which can be worked by hand and has one right answer.

Rows are drawn at random and classed by a hidden tree, until ID3 finds a tree in them without a
single close call. Every draw comes from `split_mix`, so a seed is the same table on any Python.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeVar, Union

from ..base.random_stream import checked_seed, shuffled, split_mix
from ..discretize import gaps
from ..induce import ID3
from ..measures import Criterion, score
from ..rows import Crosstab, Rows
from ..tables import NOMINAL, Table

MARGIN = 0.01  # by which each choice wins, so that rounding on the way cannot turn it
_SIZES, _DEPTHS, _TESTS, _RAREST_CLASS = range(12, 17), (2, 3), (3, 4), 4
_Item = TypeVar("_Item")
_Cell = Union[str, int]
_Row = tuple[_Cell, ...]


@dataclass(frozen=True)
class _Topic:
    """The names for a table. With a numeric column, `numbers` are the values of the first."""

    columns: dict[str, str]  # the values of each, with spaces between; the target comes last
    numbers: tuple[int, ...]


_TOPICS = (
    _Topic(
        {
            "Age": "Young Adult Senior",
            "Job": "Clerk Farmer Teacher",
            "Home": "Owned Rented",
            "Savings": "High Low",
            "Loan": "Granted Refused",
        },
        (22, 28, 35, 41, 50, 63),
    ),
    _Topic(
        {
            "Distance": "Near Medium Far",
            "Sky": "Clear Cloudy Wet",
            "Day": "Weekday Weekend",
            "Load": "Heavy Light",
            "Travel": "Bike Bus",
        },
        (2, 4, 5, 8, 12, 15),
    ),
    _Topic(
        {
            "Height": "Short Average Tall",
            "Cap": "Brown Red White",
            "Smell": "Mild Sharp",
            "Habitat": "Field Forest",
            "Mushroom": "Edible Poisonous",
        },
        (3, 5, 6, 9, 11, 14),
    ),
    _Topic(
        {
            "Price": "Cheap Fair Dear",
            "Cuisine": "Greek Indian Thai",
            "Queue": "Long Short",
            "Seats": "Inside Outside",
            "Choice": "Leave Stay",
        },
        (8, 12, 15, 20, 26, 35),
    ),
    _Topic(
        {
            "Water": "Little Some Plenty",
            "Soil": "Clay Loam Sand",
            "Light": "Shade Sun",
            "Pot": "Large Small",
            "Plant": "Thrives Wilts",
        },
        (50, 100, 150, 250, 300, 400),
    ),
    _Topic(
        {
            "Length": "Short Usual Long",
            "Genre": "Comedy Drama Western",
            "Cast": "Famous Obscure",
            "Season": "Summer Winter",
            "Film": "Flop Hit",
        },
        (80, 90, 105, 120, 135, 160),
    ),
)


def exam_text(seed: int = 0, criterion: Criterion = "gain", numeric: bool = False) -> str:
    """Return a table as CSV. If `numeric`, one column has numbers, and the tree cuts it.

    >>> exam_text(seed=1) == exam_text(seed=1) != exam_text(seed=2)
    True
    """
    learner, stream = ID3(criterion), split_mix(checked_seed(seed))
    topic = _pick(_TOPICS, stream)
    *names, target = topic.columns
    values: dict[str, Sequence[_Cell]] = {name: topic.columns[name].split() for name in names}
    if numeric:
        values[names[0]] = topic.numbers
    names = [names[place] for place in shuffled(range(len(names)), stream)]
    every_row = list(product(*(values[name] for name in names)))
    while True:
        chosen = shuffled(range(len(every_row)), stream)[: _pick(_SIZES, stream)]
        cells = [every_row[place] for place in chosen]
        labels = _hidden_classes(cells, topic.columns[target].split(), max(_DEPTHS), stream)
        rows = [[*row, labels[row]] for row in cells]
        if _is_good_exercise(Table.from_rows(rows, [*names, target]), learner):
            lines = [",".join(map(str, row)) for row in rows]
            return "\n".join([",".join([*names, target]), *lines, ""])


def _pick(items: Sequence[_Item], stream: Iterator[int]) -> _Item:
    return items[next(stream) % len(items)]


def _hidden_classes(
    rows: Sequence[_Row], classes: Sequence[str], depth: int, stream: Iterator[int]
) -> dict[_Row, str]:
    """Class some rows by a random tree of at most `depth` levels."""
    if depth == 0 or len(rows) < 4:
        return dict.fromkeys(rows, _pick(classes, stream))
    column = _pick(range(len(rows[0])), stream)
    cut = _pick(rows, stream)[column]
    parts: dict[object, list[_Row]] = {}
    for row in rows:
        cell = row[column]
        parts.setdefault(cell if isinstance(cell, str) else cell <= int(cut), []).append(row)
    labels: dict[_Row, str] = {}
    for part in parts.values():
        labels.update(_hidden_classes(part, classes, _pick((0, depth - 1), stream), stream))
    return labels


def _is_good_exercise(table: Table, learner: ID3) -> bool:
    """Tell whether the tree is small, has rows in each branch, cuts the number, and has no tie."""
    tested, depth, waiting = [], 0, [Rows.of(table)]
    if len(table.classes) < 2 or min(waiting[0].tally) < _RAREST_CLASS:
        return False
    while waiting:
        rows = waiting.pop()
        depth = max(depth, rows.depth)
        if not rows.weights:
            return False
        if test := learner.choose(rows):
            if not _is_clear_choice(rows, learner):
                return False
            tested.append(test.attribute)
            waiting += rows.divide(test)
    cuts_numbers = all(each in tested for each in table.attributes if each.type != NOMINAL)
    return depth in _DEPTHS and len(tested) in _TESTS and cuts_numbers


def _is_clear_choice(rows: Rows, learner: ID3) -> bool:
    """Tell whether one attribute leads, and each number has one best cut."""
    crosstabs = list(map(rows.crosstab, rows.table.attributes))
    offers = filter(None, map(learner.offer, crosstabs))
    has_leader = _has_leader([0.0, *(offer.score for offer in offers)])
    return has_leader and all(_has_clear_cut(each, learner.criterion) for each in crosstabs)


def _has_clear_cut(crosstab: Crosstab, criterion: Criterion) -> bool:
    """Under gain ratio, books choose a cut by its gain or by its ratio. Both must agree."""
    if crosstab.attribute.type == NOMINAL or len(crosstab.values) < 2:
        return True
    cuts = [sides for _, _, sides in gaps(crosstab)]
    scores = [score(criterion, sides, 0) for sides in cuts]
    gains = [score("gain", sides, 0) for sides in cuts] if criterion == "gain_ratio" else scores
    agree = scores.index(max(scores)) == gains.index(max(gains))
    return agree and _has_leader(scores) and _has_leader(gains)


def _has_leader(scores: Sequence[float]) -> bool:
    best, *others = sorted(scores, reverse=True)
    return all(best - other > MARGIN for other in others)
