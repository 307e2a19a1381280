# SPDX-License-Identifier: MIT
"""A whole worked solution: the table, each opened node, the pruning and the result."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.words import counted, show_names
from ...model.tree import Tree
from ...tables import show_name, show_number
from ..page.blocks import Block, Grid, Heading, Lines, Words, terms
from ..page.small_table import table_grid
from ..working.nodes import Record
from .abridged import MOST_LINES
from .c45 import C45Story
from .merges import MergeStory
from .node import NodeStory
from .numbers import NumberStory
from .pruning import c45_pruning, cart_pruning
from .rounds import ROUNDS_STORIES

_LINES_SHOWN = 150
_STORIES: dict[str, type[NodeStory | MergeStory]] = {
    "id3": NodeStory,
    "c45": C45Story,
    "cart": NodeStory,
    "chaid": MergeStory,
}
_PRUNINGS = {"c45": c45_pruning, "cart": cart_pruning}
LEARNER_NAMES = {
    "id3": "ID3",
    "c45": "C4.5",
    "cart": "CART",
    "chaid": "CHAID",
    "forest": "a random forest",
    "adaboost": "AdaBoost",
    "boosting": "gradient boosting",
}


_COSTS_AS_WEIGHTS = "A row's weight includes"
_USE_OF_COSTS = {
    "chaid": "In the finished tree, but not while it grows, a row's weight includes",
    "forest": "A row's chance to be picked includes",
}


def introduction(record: Record) -> Iterator[Block]:
    name = LEARNER_NAMES[record["learner"]["algorithm"]]
    yield Heading(1, f"How {name} learns {show_name(record['target'])}")
    target = (
        f"{'Their weights' if record.get('weighted') else 'Counts'} are listed in the order of the "
        f"classes: {show_names(record['classes'], 20)}."
        if record["classes"]
        else "The target is a number, so a leaf answers with the mean of its rows."
    )
    if "class_weight" in record:
        costs = terms(list(map(show_number, record["class_weight"])), ", ")
        use = _USE_OF_COSTS.get(record.get("member_of", record["learner"]["algorithm"]))
        target += f" {use or _COSTS_AS_WEIGHTS} the cost of a mistake on its class: {costs}."
    yield Words(f"The table has {counted(record['rows'], 'row')}. {target}")
    if "lines" in record["limits"]:
        yield Words("This is a shortened working. Its last lines name the flags that open more.")
    if "member" in record:
        ensemble = ROUNDS_STORIES[record["member_of"]].member_of
        yield Words(f"This is tree {record['member']:,} of {ensemble}")
    if "table" in record:
        yield table_grid(record["table"])


def options_in_words(learner: Record) -> str:
    options = [f"{name} {value}" for name, value in learner.items() if name != "algorithm"]
    return f"Options: {', '.join(options)}."


def closing(record: Record) -> Iterator[Block]:
    yield Heading(2, "About this working", "about")
    yield Words(options_in_words(record["learner"]))
    if "members" in record:
        return
    limits = record["limits"]
    opened = len(record["nodes"])
    if opened < record["grown"] and not record["nodes"][0]["path"].startswith("given"):
        start = "the root" if limits["node"] == "root" else f"node {limits['node']}"
        yield Words(
            f"Of the {record['grown']:,} nodes grown, this opens {opened:,}: "
            f"{start} and {counted(limits['depth'], 'level')} below it. Give --depth for more, "
            "or --node with a path such as 2.1 (the second branch, then its first)."
        )
    if "lines" in limits:
        yield Words(
            f"To stay under {MOST_LINES} lines, this shortens its lists, and at each node works "
            f"{counted(limits['attributes'], 'attribute')} in full. Give --depth, --attributes or "
            "--cuts to lift that limit, or --format html for a page that folds."
        )
    yield Words(
        "Every figure is computed in full and then rounded, so the rounded parts of a sum may "
        "miss its result in the last digit. --cuts and --attributes lengthen the capped lists."
    )


def working(record: Record, tree: Tree) -> Iterator[Block]:
    algorithm = tree.learner.algorithm
    story = _STORIES[algorithm] if tree.classes else NumberStory
    for node in record["nodes"]:
        yield from story(record, node).blocks()
    if algorithm in _PRUNINGS and "member" not in record:
        yield from _PRUNINGS[algorithm](record, tree)


def listing(
    record: Record, title: str, value: object, command: str, rank: float
) -> Iterator[Block]:
    """Print a tree or its rules, or as much of them as there is room for."""
    lines, most = str(value).split("\n"), _most_lines(record)
    yield Heading(2, title, title.lower().replace(" ", "-"), rank)
    yield Lines(lines[:most])
    if len(lines) > most:
        yield Words(f"These are the first {most} of {len(lines):,} lines; '{command}' prints all.")


def _most_lines(record: Record) -> int:
    return int(record["limits"].get("lines", _LINES_SHOWN))


def importance(record: Record) -> Iterator[Block]:
    ranked = sorted(record["importance"].items(), key=lambda pair: -pair[1])
    yield Heading(2, "Feature importance", "importance")
    yield Words("Each attribute's share of the fall in impurity, from the root to the leaves.")
    rows = [[show_name(name), f"{share:.3f}"] for name, share in ranked if share]
    most = _most_lines(record)
    yield Grid([["attribute", "share"], *rows[:most]])
    if len(rows) > most:
        yield Words(
            f"These are the first {most} of {len(rows):,}; 'dtref fit --importance' has all."
        )
    if len(rows) < len(ranked):
        yield Words(f"No share: {show_names((name for name, share in ranked if not share), 30)}.")
