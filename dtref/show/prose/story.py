# SPDX-License-Identifier: MIT
"""What the working of every node has in common, whatever the learner."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import fsum

from ...tables import show_name, show_weight
from ..page.blocks import Block, Heading, Words, terms
from ..page.small_table import table_grid
from ..working.nodes import Record


def place(node: Record) -> str:
    return " AND ".join(node["conditions"]) or "the root"


def node_heading(node: Record) -> Heading:
    name = "The rows where " if node["path"].startswith("given") else f"Node {node['path']}: "
    text = name + place(node) if node["conditions"] else "The root"
    return Heading(2, text, f"node-{node['path']}")


def options_in_words(learner: Record) -> str:
    options = [f"{name} {value}" for name, value in learner.items() if name != "algorithm"]
    return f"Options: {', '.join(options)}."


class Story:
    """Tells one node of a record."""

    most_classes: int | None = None

    def __init__(self, record: Record, node: Record) -> None:
        self.record, self.node = record, node
        self.unit = "weight" if record.get("weighted") else "rows"
        self.total = fsum(node["weights"])
        present = [label for label in range(len(record["classes"])) if node["weights"][label]]
        self.present = present[: self.most_classes]
        self.classes = [show_name(record["classes"][label]) for label in self.present]

    def counts(self, weights: Sequence[float]) -> list[str]:
        return [show_weight(weights[label]) for label in self.present]

    def heading(self, text: str, is_decisive: bool) -> Heading:
        """Start a part of the working, ranked by its rows and by whether it shows the choice."""
        share = self.total / (fsum(self.record["nodes"][0]["weights"]) or 1)
        return Heading(3, text, rank=max(share, 1e-9) * (1 if is_decisive else 0.1))

    def tally(self) -> Words:
        counts = map("{} {}".format, self.classes, self.counts(self.node["weights"]))
        return Words(f"{self.unit.title()}: {show_weight(self.total)} ({terms([*counts], ', ')}).")

    def rows(self) -> Iterator[Block]:
        """Show the rows that reach the node; only their numbers if it has nothing to work out."""
        rows, table = self.node.get("rows"), self.record.get("table", {})
        if not rows or (not self.node["conditions"] and len(rows) == len(table["rows"])):
            return
        if self.node["attributes"]:
            yield table_grid(table, rows)
        else:
            named = [str(row) if n == 1 else f"{row} (weight {show_weight(n)})" for row, n in rows]
            yield Words(f"{'They are rows' if rows[1:] else 'It is row'} {', '.join(named)}.")

    def leaf(self, answer: str) -> Words:
        reason = self.node["leaf_because"]
        return Words(f"This is a leaf, because {reason}. It says {answer}.", stays=True)
