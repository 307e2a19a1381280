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
from .by_learner import ENSEMBLE_PROSE, TREE_PROSE, prose_for
from .numbers import NumberStory
from .story import options_in_words

_LINES_SHOWN = 150


def introduction(record: Record) -> Iterator[Block]:
    algorithm = record["learner"]["algorithm"]
    name = prose_for(algorithm).name
    yield Heading(1, f"How {name} learns {show_name(record['target'])}")
    target = (
        f"{'Their weights' if record.get('weighted') else 'Counts'} are listed in the order of the "
        f"classes: {show_names(record['classes'], 20)}."
        if record["classes"]
        else "The target is a number, so a leaf answers with the mean of its rows."
    )
    if "class_weight" in record:
        costs = terms(list(map(show_number, record["class_weight"])), ", ")
        use = prose_for(record.get("member_of", algorithm)).use_of_costs
        target += f" {use} the cost of a mistake on its class: {costs}."
    yield Words(f"The table has {counted(record['rows'], 'row')}. {target}")
    if "lines" in record["limits"]:
        yield Words("This is a shortened working. Its last lines name the flags that open more.")
    if "member" in record:
        ensemble = ENSEMBLE_PROSE[record["member_of"]].story.member_of
        yield Words(f"This is tree {record['member']:,} of {ensemble}")
    if "table" in record:
        yield table_grid(record["table"])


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
    prose = TREE_PROSE[tree.learner.algorithm]
    story = prose.story if tree.classes else NumberStory
    for node in record["nodes"]:
        yield from story(record, node).blocks()
    if prose.pruning and "member" not in record:
        yield from prose.pruning(record, tree)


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
