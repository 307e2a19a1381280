# SPDX-License-Identifier: MIT
"""The rows of a C file's constant tables. C has no empty arrays, so some end with a spare."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ...data.attribute import DATE, Attribute
from ...tables import NOMINAL, NUMERIC
from ..flat import Flat, FlatNode, is_sparse, storable
from .literals import braced, c_bounds, fixed_point

_CELL_KINDS = {NOMINAL: "'t'", NUMERIC: "'n'", DATE: "'d'"}

Tables = dict[str, list[str]]


@dataclass
class _Runs:
    """A table in which nodes that need the same run of rows share one."""

    rows: list[str] = field(default_factory=list)
    _starts: dict[tuple[str, ...], int] = field(default_factory=dict)

    def start(self, rows: Iterable[object]) -> int:
        """Return where some rows start, and add them if they are new."""
        run = tuple(map(str, rows))
        if run not in self._starts:
            self._starts[run] = len(self.rows)
            self.rows += run
        return self._starts[run]


def tables_of(flat: Flat) -> Tables:
    """Return the rows of each table, by its name in the template."""
    tables = _column_tables(flat)
    tables.update(_sided_tables(flat) if flat.is_sided else _sharing_tables(flat))
    tables["bounds"].append("{0.0, 0}")
    tables["routes"].append("0")
    tables["votes"] = tables["votes"] or ["{0, 0}"]
    if how := flat.combination:
        tables["trees"] = [*(braced(vote, root) for root, vote in how.roots), "{0.0, 0}"]
        starts = enumerate(how.start)
        tables["starts"] = [braced(start, int(label in how.softmax)) for label, start in starts]
    return tables


def letters(tables: Tables) -> int:
    """Count the bytes of the nominal values, each of which is one row of `words`."""
    return sum(word.count(",") + 1 for word in tables["words"])


def avr_bytes(flat: Flat, tables: Tables, index: int) -> dict[str, int]:
    """Return each table's size on AVR, where an index has so many bytes and nothing is padded.

    The means and the smoothings are left out, as the nodes always take more.
    """
    double, long_long = 4, 8
    sharing_node = long_long + (9 if flat.has_votes else 6) * index
    row_bytes = {
        "kinds": 1 + 3 * index,
        "nodes": 1 + 4 * index if flat.is_sided else sharing_node,
        "bounds": double + long_long,
        "routes": index,
        "votes": index + (double if flat.is_sided or flat.combination else long_long),
        "trees": double + index,
        "starts": double + 1,
    }
    sizes = {name: size * len(tables.get(name, ())) for name, size in row_bytes.items()}
    return {**sizes, "words": letters(tables)}


def _column_tables(flat: Flat) -> Tables:
    kinds, words, first_letter = [], [], 0
    places = {attribute.name: place for place, attribute in enumerate(flat.columns)}
    for attribute in flat.tested:
        place, kind = places[attribute.name], _CELL_KINDS[attribute.type]
        kinds.append(braced(kind, place, first_letter, len(attribute.values)))
        for data in (storable(value, "C").encode() + b"\0" for value in attribute.values):
            words.append(", ".join(f"'{chr(b)}'" if bytes([b]).isalnum() else str(b) for b in data))
            first_letter += len(data)
    return {"kinds": [*kinds, "{0, 0, 0, 0}"], "words": [*words, "0"]}


def _sided_tables(flat: Flat) -> Tables:
    kinds = {attribute.name: kind for kind, attribute in enumerate(flat.tested)}
    nodes, bounds, routes, votes = [], _Runs(), _Runs(), _Runs()
    for node in flat.nodes:
        if node.attribute is None:
            first = votes.start(braced(value, label) for label, value in node.votes)
            nodes.append(braced(0, node.verdict, first, len(node.votes), 0))
            continue
        if node.groups:
            first = routes.start(node.attribute.positions[value] for value in node.groups[0])
        else:
            first = bounds.start(braced(*c_bounds(threshold)) for threshold in node.thresholds)
        count = len(node.groups[0] if node.groups else node.thresholds)
        kind = kinds[node.attribute.name]
        nodes.append(braced(node.children.start, kind, first, count, node.missing))
    return {
        "nodes": nodes or ["{0, 0, 0, 0, 0}"],
        "bounds": bounds.rows,
        "routes": routes.rows,
        "votes": votes.rows,
    }


def _sharing_tables(flat: Flat) -> Tables:
    kinds = {attribute.name: kind for kind, attribute in enumerate(flat.tested)}
    nodes, bounds, routes, votes = [], list[str](), _Runs(), list[str]()
    written: Callable[[float], str] = repr if flat.combination else fixed_point
    for node in flat.nodes:
        kind, first = kinds[node.attribute.name] if node.attribute else 0, len(bounds)
        bounds += [braced(*c_bounds(threshold)) for threshold in node.thresholds]
        if node.attribute and node.groups:
            first = routes.start(_route(node, node.attribute))
        count = len(node.routes() if is_paired(node) else node.thresholds)
        links = node.parent, node.children.start, len(node.children)
        answers = (len(votes), len(node.votes), node.verdict) if flat.has_votes else ()
        nodes.append(braced(fixed_point(node.share), *links, kind, first, count, *answers))
        votes += [braced(written(n), label) for label, n in node.votes if flat.has_votes]
    return {
        "nodes": nodes or ["{0, 0, 0, 0, 0, 0, 0, 0, 0, 0}"],
        "bounds": bounds,
        "routes": routes.rows,
        "votes": votes,
        "means": [repr(node.mean) for node in flat.nodes if not flat.classes],
        "smoothings": [fixed_point(node.smoothing) for node in flat.nodes],
    }


def is_paired(node: FlatNode) -> bool:
    """Whether a route pairs a few values with their branches, in place of a row for every value."""
    listed = sum(map(len, node.groups))
    return bool(node.attribute and listed and is_sparse(listed, node.attribute.values))


def _route(node: FlatNode, attribute: Attribute) -> list[int]:
    branches, others = node.routes(), len(node.groups) if node.others else -1
    if not is_paired(node):
        return [branches.get(value, others) for value in attribute.values]
    pairs = [(attribute.positions[value], branch) for value, branch in branches.items()]
    return [*(number for pair in pairs for number in pair), others]
