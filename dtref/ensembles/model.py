# SPDX-License-Identifier: MIT
"""A fitted ensemble: its trees, and how their answers are combined.

    score = start + sum(vote * the tree's answer) / divisor        one for each class, or just one

In a forest a tree answers with its probabilities or its number, and the scores are the result.
In AdaBoost it answers 1 for the class that it names, and in gradient boosting with a step for one
class. For those two, the probabilities are the softmax of the scores.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from math import exp, fsum, sqrt

from ..core.attribute import Attribute
from ..core.learner import Learner
from ..core.reading import Reading
from ..core.shown import Shown
from ..core.stored import Stored
from ..core.table import CLASSIFICATION, REGRESSION
from ..core.ties import Counts, Voting
from ..core.tree import Node, Tree
from ..core.values import Label
from ..core.words import counted, show_name, show_number
from ..predict import Row, classify, estimate, probabilities

_TITLES = {"forest": "Random forest", "adaboost": "AdaBoost", "boosting": "Gradient boosting"}


@dataclass(frozen=True)
class Member(Stored):
    """One tree of an ensemble."""

    tree: Tree
    vote: float = 1.0
    error: float | None = None  # in AdaBoost, the share of the working weight that it got wrong
    output: int = 0  # if it answers with a number, the position of the score that this moves


@dataclass(frozen=True)
class OutOfBag(Stored):
    """A forest's score on its own rows, each judged by the trees that never picked it."""

    score: float | None  # the accuracy, or the mean squared error; None if no row was judged
    rows: int
    left_out: int  # the rows that every tree picked


@dataclass(frozen=True, repr=False)
class Ensemble(Stored, Shown):
    """What `fit` returns for `Forest`, `AdaBoost` and `Boosting`. `print` sums it up."""

    attributes: tuple[Attribute, ...]
    target: str
    classes: tuple[Label, ...]  # none in regression
    learner: Learner
    root: Node  # all the training rows, as one leaf
    members: tuple[Member, ...]
    start: tuple[float, ...]
    divisor: float = 1.0
    out_of_bag: OutOfBag | None = None
    stopped: str = ""  # why there are fewer rounds than were asked for
    reading: Reading = field(default=Reading(), compare=False)
    costs: tuple[float, ...] = ()

    validation = None  # no member is pruned
    voting = Voting()

    @property
    def task(self) -> str:
        """What it does: "classification" or "regression"."""
        return CLASSIFICATION if self.classes else REGRESSION

    @property
    def names_classes(self) -> bool:
        """Whether a member gives its whole vote to one class."""
        return self.learner.algorithm == "adaboost"

    @property
    def has_softmax(self) -> bool:
        return bool(self.classes) and self.learner.algorithm != "forest"

    @property
    def leaves(self) -> int:
        """The number of leaves in all its trees."""
        return sum(member.tree.leaves for member in self.members)

    @property
    def depth(self) -> int:
        """That of its deepest tree."""
        return max((member.tree.depth for member in self.members), default=0)

    @cached_property
    def tested(self) -> dict[str, Attribute]:
        """The attributes that a row must have, by name."""
        names = {name for member in self.members for name in member.tree.tested}
        return {each.name: each for each in self.attributes if each.name in names}

    def scores(self, row: Row) -> list[float]:
        """Ask every member about a row."""
        Tree.require_columns(self, row)  # type: ignore[arg-type]
        terms: list[list[float]] = [[] for _ in self.start]
        for member in self.members:
            if self.names_classes:
                terms[self.classes.index(classify(member.tree, row))].append(member.vote)
            elif member.tree.classes:
                for some, share in zip(terms, probabilities(member.tree, row).values()):
                    some.append(member.vote * share)
            else:
                terms[member.output].append(member.vote * estimate(member.tree, row))
        return [start + fsum(some) / self.divisor for start, some in zip(self.start, terms)]

    def chances(self, row: Row) -> dict[Label, float]:
        """Return each class's probability."""
        scores = self.scores(row)
        return dict(
            zip(self.classes, softmax(scores, self.root.weights) if self.has_softmax else scores)
        )

    def answer(self, row: Row) -> Label:
        """Return the first of the most probable classes, or the number."""
        if not self.classes:
            return self.scores(row)[0]
        return self.classes[self.voting.majority(list(self.chances(row).values()))]

    def __str__(self) -> str:
        """Give its size, and what the fit found out about it."""
        nodes = sum(len(member.tree.nodes) for member in self.members)
        lines = [
            f"{_TITLES[self.learner.algorithm]} for {show_name(self.target)}: "
            f"{counted(len(self.members), 'tree')}, {counted(nodes, 'node')}, depth {self.depth}"
        ]
        if self.out_of_bag:
            lines += _out_of_bag_lines(self.out_of_bag, bool(self.classes))
        return "\n".join(lines + [f"It stopped early: {self.stopped}."] * bool(self.stopped))

    def __repr__(self) -> str:
        """Summarise it on one line."""
        size = counted(len(self.members), "tree")
        return f"<Ensemble for {self.target!r}: {size}, by {type(self.learner).__name__}>"


def step_name(model: Ensemble, output: int) -> str:
    """Name what a tree of gradient boosting predicts, as no column is named."""
    name = f"step for {model.classes[output] if model.classes else model.target}"
    while any(attribute.name == name for attribute in model.attributes):
        name += "_"
    return name


def softmax(scores: Sequence[float], weights: Counts) -> list[float]:
    """Return exp(score) / sum(exp(score)). A class without weight gets 0.

    >>> softmax([1000, 1000, 5000], [3, 1, 0])  # the largest is taken off first, or exp overflows
    [0.5, 0.5, 0.0]
    """
    top = max(compress(scores, weights))
    powers = [exp(score - top) if weight else 0.0 for score, weight in zip(scores, weights)]
    total = fsum(powers)
    return [power / total for power in powers]


def _out_of_bag_lines(found: OutOfBag, has_classes: bool) -> list[str]:
    lines = [f"Not scored, having been in every bag: {counted(found.left_out, 'row')}"]
    if found.score is None:
        return ["There is no out-of-bag score, because every tree picked every row."]
    score = (
        f"accuracy {found.score:.3f}" if has_classes else f"RMSE {show_number(sqrt(found.score))}"
    )
    return [f"Out of bag: {score} on {counted(found.rows, 'row')}", *lines * bool(found.left_out)]
