# SPDX-License-Identifier: MIT
"""Choosing CART's alpha by cross-validation (Breiman, Friedman, Olshen and Stone 1984, 3.4).

Each stage k of the pruning path stands for the alphas from its own to the next, and is tried at

    beta(k) = sqrt(alpha(k) * alpha(k + 1))

For each fold, a tree is grown on the other rows, pruned at every beta, and asked about the fold.
A row's error e is its squared error, or the cost of its mistake. Over all the rows,

    risk = mean(e)        standard error = sqrt(variance(e) / weight)

"cv" takes the smallest tree with the least risk, and "1se" the smallest within one standard
error of that.

Pruned trees nest, so nothing is pruned twice. Each node is a leaf over one span of stages, and a
row's error changes only where a span on its way begins or ends.

>>> import dtref
>>> tree = dtref.fit(dtref.sample("rents"), dtref.CART(alpha="1se", folds=4))
>>> [stage.leaves for stage in tree.validation.stages][-3:], tree.leaves
([3, 2, 1], 7)
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import fsum, inf, sqrt
from typing import Any

from ...data.counts import row_counts
from ...data.folds import all_but, in_fold, random_folds, without_unused_values
from ...data.table import Table
from ...discretize import plus
from ...errors import DataError
from ...measures import TOLERANCE, Counts, majority
from ...model.ties import VARIANCE
from ...model.tree import Tree
from ...model.validation import ValidatedStage, Validation
from ...predict import Ends, walk
from ...trees import Draft
from ..cost_complexity import (
    ALPHA_TOLERANCE,
    SQUARED_ERROR,
    Link,
    cost_unit,
    stages_of,
    weakest_links,
)
from ..rows import Rows

ALPHA_RULES = ("cv", "1se")
_Spans = list[range]  # the stages in which each node is a leaf, by its position in the tree


def validate(
    root: Draft, rows: Rows, grown: Callable[[Table], Draft], criterion: str, learner: Any
) -> Validation:
    """Choose a stage of the tree that was grown from some rows. `grown` makes one from a table."""
    table, links = rows.table, list(weakest_links(root, criterion))
    path, unit = stages_of(root, criterion, links), cost_unit(root, criterion)
    if links and unit < 1e-290:
        raise DataError("the squared errors are too small to choose alpha by; scale the target up")
    alphas = [stage.alpha for stage in path]
    betas = [*(sqrt(low) * sqrt(high) for low, high in zip(alphas, alphas[1:])), inf]
    errors = _Errors(len(path), unit or 1.0)
    for fold in random_folds(table, rows.weights, learner.folds, learner.seed):
        training = without_unused_values(all_but(table, sorted(rows.weights), fold))
        draft, held_out = grown(training), in_fold(table, fold)
        spans = _spans(draft, criterion, weakest_links(draft, criterion), betas)
        tree = Tree.of(draft, training, learner, None)
        for (row, weight), cells in zip(fold.items(), held_out.rows()):
            answers = _answers_by_stage(tree, spans, walk(tree, cells), table.labels[row])
            errors.add(weight, _losses(answers, table, row, unit or 1.0))
    own_spans = _spans(root, criterion, links, alphas)
    own_errors = _training_errors(root, own_spans, criterion, errors.weight)
    figures = zip(path, own_errors, errors.risks())
    stages = tuple(ValidatedStage(s.alpha, s.leaves, error, *risk) for s, error, risk in figures)
    return Validation(chosen_stage(stages, learner.alpha, unit).alpha, stages)


def folds_to_fill(learner: Any, table: Table) -> int:
    """Return a learner's `folds`, or one for each row that it learns from if those are fewer."""
    rows = learner.start(table)
    counts = row_counts([rows.table.weights[row] for row in rows.weights])
    return max(2, min(int(learner.folds), sum(counts)))


def chosen_stage(stages: Sequence[ValidatedStage], rule: str, unit: float) -> ValidatedStage:
    """Apply "cv" or "1se". Risks that differ only by rounding are equal."""

    def smallest_within(limit: float) -> ValidatedStage:
        return [stage for stage in stages if stage.error <= limit + TOLERANCE * unit][-1]

    best = smallest_within(min(stage.error for stage in stages))
    return best if rule == "cv" else smallest_within(best.error + best.standard_error)


def _spans(
    root: Draft, criterion: str, links: Iterable[tuple[Draft, Link]], alphas: Sequence[float]
) -> _Spans:
    """Prune at all the alphas at once. A node is a leaf from its own cut until one above it."""
    tolerance = ALPHA_TOLERANCE * cost_unit(root, criterion)
    reach = [alpha + tolerance if alpha else -inf for alpha in alphas]
    cuts = {node: bisect_left(reach, link.alpha) for node, link in links}
    spans, ends = [], {root: len(alphas)}
    for node in root.preorder():
        start = min(cuts.get(node, len(alphas)), ends[node]) if node.test else 0
        spans.append(range(start, ends[node]))
        ends.update(dict.fromkeys(node.children, start))
    return spans


def _answers_by_stage(
    tree: Tree, spans: _Spans, ends: Ends, target: float
) -> Iterator[tuple[int, Counts]]:
    """From where a row ends in the whole tree, yield each stage at which its answer may change.

    The answer is the class shares, or for a number how far the estimate misses the row's own.
    """
    changes: dict[int, list[Counts]] = defaultdict(list)
    stops = dict(ends)
    for position, share in _shares_on_the_way(tree, ends).items():
        span = spans[position]
        if position in stops:
            span = range(span.stop)  # an unseen value stops the row even where it is no leaf
        if span:
            node = tree.nodes[position]
            vote = tree.shares(node.weights) if tree.classes else [float(node.label) - target]
            changes[span.start].append([share * each for each in vote])
            changes[span.stop].append([-share * each for each in vote])
    stages = sorted(changes)[:-1]  # the last is the end of the path
    steps: list[Counts] = [list(map(fsum, zip(*changes[stage]))) for stage in stages]
    return zip(stages, accumulate(steps, plus))


def _shares_on_the_way(tree: Tree, ends: Ends) -> dict[int, float]:
    """Return the share of a row that came to each node on the way to its ends."""
    way = {0}
    for position, _ in ends:
        while position not in way:
            way.add(position)
            position, _, _ = tree.parents[position]
    shares = {0: 1.0}
    for position in sorted(way)[1:]:
        above, _, _ = tree.parents[position]
        parent, share = tree.nodes[above], shares[above]
        if way.issuperset(parent.children):  # it went both ways, in proportion to their weights
            share = share / fsum(parent.weights) * fsum(tree.nodes[position].weights)
        shares[position] = share
    return shares


def _losses(
    answers: Iterable[tuple[int, Counts]], table: Table, row: int, unit: float
) -> Iterator[tuple[int, Fraction]]:
    label = table.labels[row]
    for stage, answer in answers:
        if not table.classes:
            yield stage, Fraction(answer[0] / sqrt(unit)) ** 2
        else:
            is_wrong = majority(answer) != label
            yield stage, Fraction(is_wrong * (table.costs[label] if table.costs else 1))


class _Errors:
    """Sums the rows' errors, and their squares, at every stage. It keeps only what changes.

    A row's error changes at a few stages of perhaps thousands. Fractions lose nothing by that.
    """

    def __init__(self, stages: int, unit: float) -> None:
        self._sums, self._squares = [Fraction()] * stages, [Fraction()] * stages
        self._unit, self.weight = unit, Fraction()

    def add(self, weight: float, losses: Iterable[tuple[int, Fraction]]) -> None:
        before, exact = Fraction(), Fraction(weight)
        self.weight += exact
        for stage, loss in losses:
            if loss != before:
                step = exact * (loss - before)
                self._sums[stage] += step
                self._squares[stage] += step * (loss + before)
                before = loss

    def risks(self) -> Iterator[tuple[float, float]]:
        """Yield each stage's risk and its standard error."""
        for total, squares in zip(accumulate(self._sums), accumulate(self._squares)):
            variance = squares / self.weight - (total / self.weight) ** 2
            spread = sqrt(variance) / sqrt(self.weight)
            yield float(total / self.weight) * self._unit, spread * self._unit


def _training_errors(
    root: Draft, spans: _Spans, criterion: str, weight: Fraction
) -> Iterator[float]:
    """Yield the error in each stage's leaves, over the weight of the rows."""
    changes = [Fraction()] * (max(span.stop for span in spans) + 1)
    for node, span in zip(root.preorder(), spans):
        tally = node.weights
        error = Fraction(
            tally[SQUARED_ERROR] if criterion == VARIANCE else fsum(tally) - max(tally)
        )
        changes[span.start] += error
        changes[span.stop] -= error
    return (float(error / weight) for error in accumulate(changes))
