# SPDX-License-Identifier: MIT
"""Holding a program's answers to its own tree."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any

from ...errors import ModelError, excerpt
from ...store.strict_json import is_number
from ...tables import Attribute, exact_number, show_name
from ..claims import Claim, ClaimReader, as_json
from ..dialects import Dialect
from ..problem import Example, Problem
from ..verdict import Finding, FindingKind
from .j48.growth import first_clear_best
from .search import as_program_holds
from .targets import rounding_slack

_SAME_SHARE = 1e-6
_BLENDED = 1e4  # how much more rounding a blend of numbers may have than a leaf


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
        slack = 0.0 if problem.classes else rounding_slack(problem, dialect.precision)
        for position, query in enumerate(problem.queries):
            cells = as_program_holds(query, problem, dialect)
            end, path = _end_for(cells, problem, dialect, root)
            labels, shares = _right_answers(end, cells, problem, dialect)
            own = self.predictions[position] if self.predictions else None
            if own is not None and not problem.classes:
                near = slack * _BLENDED if end.attribute else slack
                if not labels or abs(own - labels[0]) <= near:
                    labels = [own]
            is_odd = None in query or any(map(Attribute.is_unseen, problem.attributes, query))
            kind: FindingKind
            if self.predictions and not labels and is_odd and own not in problem.classes:
                said = f"it predicts {show_name(own)}"
                kind, right = "wrong-prediction", "that is no answer; any other would do"
            elif self.predictions and labels and own not in labels:
                said = f"it predicts {show_name(own)}"
                kind, right = "wrong-prediction", f"its own tree says {show_name(labels[0])}"
            elif self.probabilities and shares and not agree(self.probabilities[position], shares):
                said = f"its probabilities are {rounded(self.probabilities[position])}"
                noun = "blend" if end.attribute else "leaf"
                kind, right = "wrong-probabilities", f"that {noun}'s are {rounded(shares)}"
            else:
                continue
            steps = tuple(claim.condition(branch) for claim, branch in path)
            return Finding(kind, f"{asked_about(query)}, {said}, but {right}", steps)
        return None


def asked_about(query: Example) -> str:
    cells = ", ".join("?" if x is None else show_name(exact_number(x)) for x in query)
    return f"asked about the row ({cells})"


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


def _end_for(
    query: Example, problem: Problem, dialect: Dialect, claim: Claim
) -> tuple[Claim, list[tuple[Claim, int]]]:
    """Return the leaf, or the test that has no one branch: for an unseen value, or a gap."""
    path: list[tuple[Claim, int]] = []
    has_sides = dialect.learner.missing in ("side", "category")
    while claim.attribute:
        cell = query[problem.column(claim.attribute)]
        branch = claim.branch(cell)
        if branch is None or (cell is None and not has_sides):
            break
        if cell is not None and claim.attribute.is_unseen(cell):
            break
        path.append((claim, branch))
        claim = claim.children[branch]
    return claim, path


def _right_answers(
    end: Claim, query: Example, problem: Problem, dialect: Dialect
) -> tuple[list[Any], list[float]]:
    """Return what a query may be told where it ends, and its shares. Nothing, if anything may."""
    if end.attribute is None and end.label is not None:
        shares = leaf_shares(end.reached or (), dialect) if problem.classes else []
        if dialect.learner.algorithm == "c45" and shares:
            return [end.label, problem.classes[first_clear_best(shares) or 0]], shares
        return [end.label], shares
    leaves = _blend(end, query, problem, dialect)
    if not problem.classes and leaves:
        return [fsum(float(leaf.label or 0) * part for leaf, part in leaves)], []
    lines = [[n * part for n in leaf_shares(leaf.reached or (), dialect)] for leaf, part in leaves]
    shares = list(map(fsum, zip(*lines)))
    floor = max(shares, default=0) - 2 * _SAME_SHARE
    return [label for label, share in zip(problem.classes, shares) if share >= floor], shares


def _blend(
    node: Claim, query: Example, problem: Problem, dialect: Dialect
) -> list[tuple[Claim, float]]:
    """Return the leaves among which rule A7 shares a query, each with its part, if it applies."""
    learner = dialect.learner
    is_other = "missing-to-one-side" in dialect.names or getattr(learner, "laplace", False)
    if learner.missing != "fractional" or is_other:
        return []
    leaves, waiting = [], [(node, 1.0)]
    for claim, part in waiting:
        end = _end_for(query, problem, dialect, claim)[0]
        if not end.reached or (end.attribute and query[problem.column(end.attribute)] is not None):
            return []
        sizes = {  # an empty leaf of J48 answers with its parent's weights
            child: fsum(child.reached) if problem.classes else child.reached[0]
            for child in end.children
            if child.reached and child.reached is not end.reached
        }
        waiting += [(child, part * size / fsum(sizes.values())) for child, size in sizes.items()]
        if end.attribute is None:
            leaves.append((end, part))
    return leaves


def leaf_shares(counts: Sequence[float], dialect: Dialect) -> list[float]:
    extra = 1 if getattr(dialect.learner, "laplace", False) else 0
    weights = [weight + extra for weight in counts]
    total = fsum(weights)
    return [weight / total for weight in weights if total]


def agree(given: Sequence[float] | None, shares: Sequence[float]) -> bool:
    return given is not None and all(abs(a - b) <= _SAME_SHARE for a, b in zip(given, shares))


def rounded(shares: Sequence[float] | None) -> object:
    return shares and [exact_number(round(float(share), 7)) for share in shares]
