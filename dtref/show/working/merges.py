# SPDX-License-Identifier: MIT
"""CHAID's working at one node, as plain lists and dicts."""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

from ...base.words import show_names
from ...learners.chaid.merging import Group, Merger
from ...learners.chaid.reasons import consider_merging
from ...learners.rows import Rows
from ...measures import majority
from ...tables import Attribute
from .log import Watcher
from .nodes import Record, Working, name_of_missing


class ChaidWorking(Working):
    opens_given_nodes = False

    def node(self, watcher: Watcher, rows: Rows, attributes: Sequence[Attribute]) -> Record:
        found = consider_merging(rows, self.learner)
        with_costs = list(map(mul, rows.tally, rows.table.costs)) or rows.tally
        return {
            "path": watcher.path,
            "conditions": watcher.conditions,
            "weights": rows.tally,
            "majority": rows.table.classes[majority(with_costs)],
            "attributes": [_merger_record(each) for each in found.ranked if len(each.tallies) > 1],
            "winner": None if found.reason or not found.winner else found.winner.attribute.name,
            "final": _merger_record(found.winner) if found.winner and found.winner.steps else None,
            "leaf_because": found.reason or None,
        }


def _merger_record(merger: Merger) -> Record:
    attribute, test = merger.attribute, merger.judged()

    def name(group: Group) -> str:
        known = [each for each in group if each is not None]
        words = []
        if known and attribute.values:
            words.append(show_names(known, 6))
        elif known:
            ends = dict.fromkeys(map(attribute.show, (known[0], known[-1])))
            words.append(f"{'edges' if known[1:] else 'edge'} {' to '.join(ends)}")
        if None in group:
            words.append(name_of_missing(attribute))
        return ", ".join(words)

    return {
        "attribute": attribute.name,
        "is_binned": not attribute.values,
        "categories": [{"name": name(g), "weights": list(t)} for g, t in merger.categories.items()],
        "steps": [
            {"rule": rule, "pair": list(map(name, pair)), "log_p": log_p, "merged": merged}
            for rule, pair, log_p, merged in merger.steps
        ],
        "groups": [{"name": name(g), "weights": list(t)} for g, t in merger.tallies.items()],
        **vars(test),
        "log_adjusted_p": test.log_adjusted_p,
    }
