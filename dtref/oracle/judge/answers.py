# SPDX-License-Identifier: MIT
"""Rows to ask a program about, and holding its answers to its own tree."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum, inf
from typing import Any

from ...errors import ModelError, excerpt
from ...store.strict_json import is_number
from ...tables import exact_number, show_name
from ..claims import Claim, ClaimReader, as_json
from ..dialects import Dialect
from ..problem import Example, Problem
from ..verdict import Finding
from .j48_growth import scan_for_record
from .search import held
from .targets import rounding_slack

_MIXED_ROWS = 8
_SAME_SHARE = 1e-6


def first_queries(problem: Problem) -> tuple[Example, ...]:
    """Return the training rows with their gaps filled, and a few mixtures of them."""
    rows = [row[:-1] for row, weight in zip(problem.rows, problem.weights) if weight > 0]
    columns = [[cell for cell in cells if cell is not None] for cells in zip(*rows)]
    if not all(columns):
        return ()
    queries = [
        tuple(known[0] if cell is None else cell for cell, known in zip(row, columns))
        for row in rows
    ]
    queries += [
        tuple(known[number * (2 * step + 3) % len(known)] for step, known in enumerate(columns))
        for number in range(_MIXED_ROWS)
    ]
    return _told_apart(queries, problem)


def threshold_queries(problem: Problem, root: Claim) -> tuple[Example, ...]:
    """Return a row on each of a tree's thresholds, and one half-way to the values on each side."""
    queries, waiting = [], [(root, list(problem.queries))]
    while waiting:
        claim, rows = waiting.pop()
        if claim.attribute is None or not rows:
            continue
        column, threshold = problem.column(claim.attribute), claim.threshold
        parts: dict[int | None, list[Example]] = {}
        for row in (each for each in rows if each[column] is not None):
            parts.setdefault(claim.branch(row[column]), []).append(row)
        waiting += [(claim.children[b], part) for b, part in parts.items() if b is not None]
        if parts and threshold is not None and threshold < inf:
            near = [min(p, key=lambda row: abs(row[column] - threshold)) for p in parts.values()]
            for cell in (threshold, *(row[column] / 2 + threshold / 2 for row in near)):
                queries.append((*near[0][:column], cell, *near[0][column + 1 :]))
    return _told_apart(queries, problem)


def _told_apart(queries: Sequence[Example], problem: Problem) -> tuple[Example, ...]:
    """Never ask as many as there are rows: a program may answer for those, unasked."""
    distinct = tuple(dict.fromkeys(queries))
    return distinct + distinct[:1] if len(distinct) == len(problem.rows) else distinct


@dataclass
class Answers:
    """A program's own predictions and probabilities for the queries, if it gave any."""

    predictions: Sequence[Any] = ()
    probabilities: Sequence[Sequence[float] | None] = ()

    @classmethod
    def of(cls, reply: Mapping[str, Any], problem: Problem) -> Answers:
        reader = ClaimReader(problem, reply.get("classes"))
        labels = _listed(reply, "predictions", problem)
        lines = _listed(reply, "probabilities", problem) if problem.classes else []
        return cls(
            [None if label is None else reader.label(label) for label in labels],
            [None if line is None else _by_class(line, reader, problem) for line in lines],
        )

    def __bool__(self) -> bool:
        return bool(self.predictions or self.probabilities)

    def fault(self, problem: Problem, dialect: Dialect, root: Claim) -> Finding | None:
        """Return the first answer that contradicts a tree, which must have been judged."""
        slack = 0.0 if problem.classes else rounding_slack(problem)
        for position, query in enumerate(problem.queries):
            leaf, path = _leaf_for(held(query, problem, dialect), problem, dialect, root)
            if leaf is None or leaf.label is None:
                continue
            labels, shares = [leaf.label], _leaf_shares(leaf, dialect) if problem.classes else []
            own = self.predictions[position] if self.predictions else None
            if own is not None and slack and abs(own - leaf.label) <= slack:
                continue
            if dialect.learner.algorithm == "c45" and shares:
                labels.append(problem.classes[scan_for_record(shares) or 0])
            if self.predictions and own not in labels:
                said = f"it predicts {show_name(own)}"
                kind, right = "wrong-prediction", f"its own tree says {show_name(leaf.label)}"
            elif self.probabilities and shares and not _agree(self.probabilities[position], shares):
                said = f"its probabilities are {_rounded(self.probabilities[position])}"
                kind, right = "wrong-probabilities", f"that leaf's are {_rounded(shares)}"
            else:
                continue
            cells = ", ".join("?" if x is None else show_name(exact_number(x)) for x in query)
            steps = tuple(claim.condition(branch) for claim, branch in path)
            return Finding(kind, f"asked about the row ({cells}), {said}, but {right}", steps)
        return None


def _listed(reply: Mapping[str, Any], key: str, problem: Problem) -> list[Any]:
    given = as_json(reply.get(key))
    if given is None or not problem.queries:
        return []
    if isinstance(given, list) and len(given) == len(problem.queries):
        return given
    if isinstance(given, list) and len(given) == len(problem.rows):
        return []  # it has answered for its training rows, unasked
    raise ModelError(f"{key!r} must be a list with an item for each of the 'queries'")


def _by_class(line: Any, reader: ClaimReader, problem: Problem) -> list[float]:
    line = as_json(line)
    if isinstance(line, list) and len(line) == len(reader.their_classes):
        line = dict(zip(reader.their_classes, line))
    if not isinstance(line, Mapping) or not all(is_number(as_json(n)) for n in line.values()):
        raise ModelError(f"'probabilities' needs a number for each class, not {excerpt(line)}")
    shares = {reader.label(as_json(label)): as_json(share) for label, share in line.items()}
    return [shares.get(label, 0.0) for label in problem.classes]


def _leaf_for(
    query: Example, problem: Problem, dialect: Dialect, claim: Claim
) -> tuple[Claim | None, list[tuple[Claim, int]]]:
    """Return no leaf where any answer will do: for an unseen value, or a cell with no side."""
    path: list[tuple[Claim, int]] = []
    while claim.attribute:
        cell = query[problem.column(claim.attribute)]
        is_unseen = claim.attribute.values and cell not in claim.attribute.positions
        branch = claim.branch(cell)
        if branch is None or (not dialect.by_side if cell is None else is_unseen):
            return None, path
        path.append((claim, branch))
        claim = claim.children[branch]
    return claim, path


def _leaf_shares(leaf: Claim, dialect: Dialect) -> list[float]:
    extra = 1 if getattr(dialect.learner, "laplace", False) else 0
    weights = [weight + extra for weight in leaf.reached or ()]
    total = fsum(weights)
    return [weight / total for weight in weights if total]


def _agree(given: Sequence[float] | None, shares: Sequence[float]) -> bool:
    return given is not None and all(abs(a - b) <= _SAME_SHARE for a, b in zip(given, shares))


def _rounded(shares: Sequence[float] | None) -> object:
    return shares and [exact_number(round(float(share), 7)) for share in shares]
