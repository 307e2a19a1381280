# SPDX-License-Identifier: MIT
"""Judging an ensemble's model file: the figures that combine its trees, and then each tree."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import fsum, inf, log
from typing import Any

from ....data.table import REGRESSION, Table
from ....errors import ModelError, excerpt
from ....store import strict_json
from ....store.model import attribute_from_json
from ...claims import Claim, ClaimReader, claim_from_json
from ...dialects import Dialect
from ...problem import Example, Problem, is_learnt_from
from ...verdict import Finding, Verdict
from .bags import Costs, judge_bags
from .boosted import judge_adaboost, judge_boosting
from .figures import wrong_figure


def judge_ensemble(table: Table, learner: Any, model: Mapping[str, Any]) -> Verdict:
    """Stop at the first tree that is wrong. In boosting, all after it would rest on it."""
    costs = dict(zip(table.classes, table.costs))
    given = _in_the_models_order(Problem.of(replace(table, costs=()), learner), model)
    given = _in_canonical_order(given, costs)
    problem = _weighed(given, costs)
    members = strict_json.list_of(model, "members", dict)
    is_step = learner.algorithm == "boosting"
    shape = replace(problem, classes=(), task=REGRESSION) if is_step else problem
    dialect = Dialect.of(learner.cart, task=shape.task)
    roots = []
    for number, record in enumerate(members, 1):
        try:
            roots.append(_weighed_tree({**record, "classes": model.get("classes")}, shape))
        except ModelError as error:
            raise ModelError(f"member {number}: {error}") from None
    if faults := tuple(_wrong_figures(problem, model)):
        return Verdict(0, faults)
    if learner.algorithm == "forest":
        verdicts = judge_bags(given, costs, dialect, model, roots)
    elif is_step:
        verdicts = judge_boosting(problem, dialect, learner, model, roots)
    else:
        verdicts = judge_adaboost(problem, dialect, learner, model, roots)
    nodes, doubts = 0, list[Finding]()
    for member, verdict in verdicts:
        failures, unchecked = (
            [replace(found, member=member, node=_by_number(found.node)) for found in findings]
            for findings in (verdict.failures, verdict.unchecked)
        )
        nodes, doubts = nodes + verdict.nodes, doubts + unchecked
        if failures:
            return Verdict(nodes, tuple(failures), tuple(doubts))
    return Verdict(nodes, (), tuple(doubts))


def _weighed_tree(record: Mapping[str, Any], problem: Problem) -> Claim:
    """Read a member. Its answers are blended by its nodes' weights, so it must state them."""
    root = claim_from_json(record, problem)
    if any(claim.weights is None for claim in root.copied()):
        raise ModelError("a node lacks its 'weights'; give the model as it was saved")
    return root


def _by_number(node: str | None) -> str | None:
    """In a member, `explain` opens only the nodes that dtref grows."""
    return node if node and re.fullmatch(r"root|[\d.]+", node) else None


def _in_the_models_order(problem: Problem, model: Mapping[str, Any]) -> Problem:
    """Draws and scores go by position, so take the model's order of columns, values and classes."""
    theirs = list(map(attribute_from_json, strict_json.list_of(model, "attributes", dict)))
    ours = {attribute.name: attribute for attribute in problem.attributes}
    classes = ClaimReader(problem, model.get("classes")).their_classes
    if set(classes) != set(problem.classes) or sorted(ours) != sorted(a.name for a in theirs):
        raise ModelError("the ensemble's classes or attributes are not those of this table")
    for each in theirs:
        if each.type != ours[each.name].type or set(ours[each.name].values) - set(each.values):
            raise ModelError(f"its {excerpt(each.name)} has another type, or lacks a value")
    columns = [*map(problem.column, theirs), -1]
    rows = tuple(tuple(row[column] for column in columns) for row in problem.rows)
    return replace(problem, attributes=tuple(theirs), classes=classes, rows=rows)


def _in_canonical_order(problem: Problem, costs: Costs) -> Problem:
    """Keep the rows that are learnt from, sorted by their cells, their target and their weight."""

    def rank(row: Example) -> list[Any]:
        orders = [*(each.values for each in problem.attributes), problem.classes]
        return [
            inf if x is None else order.index(x) if order else x for x, order in zip(row, orders)
        ]

    rows = problem.rows
    kept = [
        number
        for number, (row, weight) in enumerate(zip(rows, problem.weights))
        if is_learnt_from(row, weight * costs.get(row[-1], 1), problem.learner)
    ]
    return problem.keeping(sorted(kept, key=lambda n: (rank(rows[n]), problem.weights[n])))


def _weighed(problem: Problem, costs: Costs) -> Problem:
    """Make one row of equal ones, if their weights are counts, and apply the costs."""
    pairs = list(zip(problem.rows, problem.weights))
    if not any(weight % 1 for weight in problem.weights):
        totals: dict[Example, float] = {}
        for row, weight in pairs:
            totals[row] = totals.get(row, 0) + weight
        pairs = list(totals.items())
    weights = tuple(weight * costs.get(row[-1], 1) for row, weight in pairs)
    return replace(problem, rows=tuple(row for row, _ in pairs), weights=weights)


def _wrong_figures(problem: Problem, model: Mapping[str, Any]) -> Iterator[Finding]:
    learner: Any = problem.learner
    pairs, members = list(zip(problem.rows, problem.weights)), model["members"]
    tally = [fsum(w for row, w in pairs if row[-1] == label) for label in problem.classes]
    total, classes = fsum(problem.weights), sum(map(bool, tally))
    start, divisor, count, slack = [0.0] * max(len(tally), 1), 1.0, len(members), 1e-12
    if learner.algorithm == "forest":
        divisor = count = learner.trees
        for member in members:
            yield from wrong_figure("vote", member.get("vote"), 1)
            yield from wrong_figure("output", member.get("output", 0), 0)
    elif learner.algorithm == "adaboost":
        votes = fsum(strict_json.finite(member, "vote") for member in members)
        divisor = votes * max(classes - 1, 1) ** 2 / classes
        count = min(max(count, 1), learner.rounds)
    elif tally:
        base = next(filter(None, tally)) if classes == 2 else total
        start = [log(weight / base) if weight else 0.0 for weight in tally]
        count = learner.rounds * (classes if classes > 2 else classes - 1)
    else:
        start, count = [fsum(row[-1] * (w / total) for row, w in pairs)], learner.rounds
        slack = 1e-13 * max(abs(row[-1]) for row in problem.rows)
    root = strict_json.required(model, "root", dict)
    stated = [
        strict_json.required(model, "start", list),
        strict_json.required(root, "weights", list),
    ]
    for name, given, right in zip(("start", "root's weight"), stated, (start, tally or [total])):
        yield from wrong_figure(f"number of {name}s", len(given), len(right))
        yield from (f for pair in zip(given, right) for f in wrong_figure(name, *pair, slack))
    yield from wrong_figure("number of trees", len(members), count)
    yield from wrong_figure("divisor", model.get("divisor"), divisor)
