# SPDX-License-Identifier: MIT
"""A fitted ensemble: its trees, their votes, and what the fit found out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from math import sqrt
from typing import Any

from ..base.stored import Stored
from ..base.words import counted
from ..data.attribute import Attribute
from ..data.reading import Reading
from ..tables import Label, show_name, show_number
from .fitted import Fitted
from .learner import Combining
from .tree import Node, Tree
from .voting import Voting


@dataclass(frozen=True)
class Member(Stored):
    """One tree of an ensemble."""

    tree: Tree
    vote: float = 1.0
    error: float | None = None  # in AdaBoost, the share of the working weight that it got wrong
    output: int = 0  # if it answers with a number, the position of the score that this moves

    def to_json(self) -> dict[str, Any]:
        """Describe the member for the model file."""
        described: dict[str, Any] = {"vote": self.vote}
        if self.error is not None:
            described["error"] = self.error
        if not self.tree.classes:
            described["output"] = self.output
        return {**described, "nodes": [node.to_json() for node in self.tree.nodes]}


@dataclass(frozen=True)
class OutOfBag(Stored):
    """A forest's score on its own rows, each judged by the trees that never picked it."""

    score: float | None  # the accuracy, or the mean squared error; None if no row was judged
    rows: int
    left_out: int  # the rows that every tree picked


@dataclass(frozen=True, repr=False)
class Ensemble(Fitted):
    """What `fit` returns for `Forest`, `AdaBoost` and `Boosting`. `print` sums it up."""

    attributes: tuple[Attribute, ...]
    target: str
    classes: tuple[Label, ...]  # none in regression
    learner: Combining
    root: Node  # all the training rows, as one leaf
    members: tuple[Member, ...]
    start: tuple[float, ...]
    divisor: float = 1.0
    out_of_bag: OutOfBag | None = None
    stopped: str = ""  # why there are fewer rounds than were asked for
    reading: Reading = field(default=Reading(), compare=False)
    costs: tuple[float, ...] = ()
    first_version: int = field(default=2, compare=False)

    validation = None  # no member is pruned
    voting = Voting()

    @property
    def names_classes(self) -> bool:
        """Whether a member gives its whole vote to one class."""
        return self.learner.names_classes

    @property
    def has_softmax(self) -> bool:
        return bool(self.classes) and self.learner.has_softmax

    @property
    def leaves(self) -> int:
        """The number of leaves in all its trees."""
        return sum(member.tree.leaves for member in self.members)

    @property
    def depth(self) -> int:
        """That of its deepest tree."""
        return max((member.tree.depth for member in self.members), default=0)

    @cached_property
    def tested(self) -> Mapping[str, Attribute]:
        """The attributes that a row must have, by name."""
        names = {name for member in self.members for name in member.tree.tested}
        return {each.name: each for each in self.attributes if each.name in names}

    def to_json(self) -> dict[str, Any]:
        """Describe the ensemble for the model file."""
        document = self.heading("ensemble")
        document.update(root=self.root.to_json(), start=list(self.start), divisor=self.divisor)
        if self.out_of_bag:
            document["out_of_bag"] = asdict(self.out_of_bag)
        if self.stopped:
            document["stopped"] = self.stopped
        return {**document, "members": [member.to_json() for member in self.members]}

    def __str__(self) -> str:
        """Give its size, and what the fit found out about it."""
        nodes = sum(len(member.tree.nodes) for member in self.members)
        lines = [
            f"{self.learner.title} for {show_name(self.target)}: "
            f"{counted(len(self.members), 'tree')}, {counted(nodes, 'node')}, depth {self.depth}"
        ]
        if self.out_of_bag:
            lines += _out_of_bag_lines(self.out_of_bag, bool(self.classes))
        if self.stopped:
            lines.append(f"It stopped early: {self.stopped}.")
        return "\n".join(lines)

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


def _out_of_bag_lines(found: OutOfBag, has_classes: bool) -> list[str]:
    if found.score is None:
        return ["There is no out-of-bag score, because every tree picked every row."]
    if has_classes:
        score = f"accuracy {found.score:.3f}"
    else:
        score = f"RMSE {show_number(sqrt(found.score))}"
    lines = [f"Out of bag: {score} on {counted(found.rows, 'row')}"]
    if found.left_out:
        lines.append(f"Not scored, having been in every bag: {counted(found.left_out, 'row')}")
    return lines
