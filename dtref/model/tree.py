# SPDX-License-Identifier: MIT
"""The full tree: the kernel's, with numbers at the leaves, other ways to vote, and its history."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from math import fsum, sqrt
from typing import Any, cast

from .. import trees
from ..base.stored import Stored
from ..base.words import counted
from ..data.attribute import Attribute
from ..data.reading import Reading
from ..data.table import REGRESSION, Table
from ..measures import Counts, is_whole
from ..tables import Label, show_mean, show_name, show_weight
from ..trees import Cuts, Draft, Values, freeze
from . import conditions  # noqa: F401, it tells the kernel's rules of branches for missing cells
from .branch_words import BranchWords
from .fitted import FORMAT_VERSION, Fitted
from .groups import OR_MISSING, missing_branch, subset_of
from .learner import Learner
from .ties import VARIANCE
from .validation import Validation
from .voting import Voting


@dataclass(frozen=True)
class Node(Stored, trees.Node):
    """A leaf or a test. In regression its label is a mean, and it has one weight in all."""

    squared_error: float | None = field(default=None, repr=False)  # about the mean, in regression

    @property
    def tally(self) -> Counts:
        """What its rows came to: their class weights, or their weight, mean and squared error."""
        error = self.squared_error
        return self.weights if error is None else (self.weights[0], float(self.label), error)

    @property
    def deviation(self) -> float:
        """The standard deviation of its rows' numbers."""
        return sqrt((self.squared_error or 0) / (self.weights[0] or 1))

    @property
    def subset(self) -> tuple[str, ...] | None:
        """The values that go to the first child, if this is a subset test."""
        return subset_of(self.test)

    @property
    def thresholds(self) -> tuple[Any, ...] | None:
        """The largest value of each child but the last, if this tests a number or a date."""
        test = self.test
        return tuple(map(test.attribute.value, test.thresholds)) if isinstance(test, Cuts) else None

    @property
    def groups(self) -> tuple[tuple[str, ...], ...] | None:
        """The values that go to each child, if this tests a nominal attribute."""
        test = self.test
        return tuple(map(test.values, range(test.branches))) if isinstance(test, Values) else None

    @property
    def missing(self) -> int | None:
        """Which of its children takes the missing cells, unless all share them."""
        return missing_branch(self.test)

    @property
    def significance(self) -> Any:
        """In CHAID, its test's `chi_square`, `df`, `log_p`, `multiplier` and `adjusted_p`."""
        return getattr(self.test, "significance", None)

    def answer(self) -> str:
        """Write its class or its mean."""
        is_class = self.squared_error is None
        return show_name(self.label) if is_class else show_mean(float(self.label), self.deviation)

    def to_json(self) -> dict[str, Any]:
        """Describe the node for the model file."""
        described = super().to_json()
        if self.squared_error is None:
            return described
        weights = described.pop("weights")
        mean = {**described, "mean": self.label} if self.test else {"value": self.label}
        return {**mean, "weights": weights, "squared_error": self.squared_error}


@dataclass(frozen=True, repr=False)
class Tree(Fitted, trees.Tree):
    """What `fit` and `load` return. `print` shows it, and so does a notebook."""

    attributes: tuple[Attribute, ...]
    nodes: tuple[Node, ...]
    learner: Learner = field()
    reading: Reading = field(default=Reading(), compare=False)
    costs: tuple[float, ...] = ()  # of a mistake on each class, if `class_weight` gave them
    validation: Validation | None = None  # if alpha was chosen by cross-validation
    first_version: int = field(default=2, compare=False)

    @classmethod
    def of(cls, root: Draft, table: Table, learner: Learner, validation: Validation | None) -> Tree:
        """Freeze a draft, and give each node its class or its mean."""
        voting = learner.voting

        @cache  # most leaves are alike, and can be one object
        def leaf(weights: tuple[float, ...], inherited: Label | None) -> Node:
            if table.task == REGRESSION:
                weight, mean, squared_error = weights
                return Node(mean, (weight,), squared_error=squared_error)
            if voting.is_empty(weights):
                return Node(table.classes[0] if inherited is None else inherited, weights)
            return Node(table.classes[voting.majority(weights)], weights)

        def make(draft: Draft, children: tuple[int, ...], parent: Node | None) -> Node:
            node = leaf(tuple(draft.weights), parent.label if parent and table.classes else None)
            if draft.test is None:
                return node
            return Node(node.label, node.weights, children, draft.test, node.squared_error)

        columns = table.attributes, table.target, table.classes
        nodes = freeze(root, make)
        return cls(*columns, nodes, learner, table.reading, table.costs, validation, FORMAT_VERSION)

    @property
    def root(self) -> Node:
        """The node that all the training rows reach."""
        return self.nodes[0]

    @property
    def impurity(self) -> str:
        """What its tests lower: "gain" for entropy, "gini" or "variance"."""
        return self.learner.impurity if self.classes else VARIANCE

    @cached_property
    def tested(self) -> Mapping[str, Attribute]:
        """The attributes that a row must have, by name."""
        return cast("Mapping[str, Attribute]", super().tested)

    @cached_property
    def counts_rows(self) -> bool:
        """Whether every weight in the tree is simply a number of rows."""
        is_weighted = self.reading.weighted or any(cost != 1 for cost in self.costs)
        return not is_weighted and all(is_whole(node.weights) for node in self.nodes)

    @cached_property
    def memo(self) -> dict[str, Any]:
        """Where a layer above may keep what it has worked out about this tree."""
        return {}

    @cached_property
    def voting(self) -> Voting:
        """All that prediction needs of the learner."""
        return self.learner.voting

    def is_empty(self, weights: Counts) -> bool:
        return self.voting.is_empty(weights)

    def winner(self, weights: Counts) -> Label:
        return self.classes[self.winning_position(weights)]

    def winning_position(self, weights: Counts) -> int:
        """Find the class to predict. Here a margin applies to the shares, not the weights."""
        return self.voting.majority(self.shares(weights) if self.voting.margin else weights)

    def probabilities(self, weights: Counts) -> list[float]:
        return self.shares([weight + 1 for weight in weights] if self.voting.laplace else weights)

    def branch_shares(self, node: trees.Node) -> list[float]:
        missing = missing_branch(node.test)
        if missing is None:
            return super().branch_shares(node)
        return [float(branch == missing) for branch in range(len(node.children))]

    @property
    def unseen_is_missing(self) -> bool:
        """Whether a value that the attribute lacks goes where a missing one does."""
        return self.voting.unseen_is_missing

    @cached_property
    def _branch_words(self) -> BranchWords:
        return BranchWords(self)

    def answer(self, position: int) -> str:
        """Word the branch that leads to a node, without the attribute's name."""
        if self.first_version < 3:  # a stored tree prints as it always has
            _, test, branch = self.parents[position]
            return test.answer(branch)
        return self._branch_words.answer(position)

    def condition(self, position: int) -> str:
        _, test, _ = self.parents[position]
        return f"{show_name(test.attribute.name)} {self.answer(position)}"

    def reason(self, position: int, cell: Any) -> str:
        _, test, branch = self.parents[position]
        name = show_name(test.attribute.name)
        if branch != missing_branch(test):
            return super().reason(position, cell)
        if cell is None:
            return f"{name} is missing"
        if test.attribute.is_unseen(cell):
            return f"{name} = {show_name(cell)} (unseen in training: taken as missing)"
        return self.condition(position).removesuffix(OR_MISSING)

    def leaf_text(self, position: int) -> str:
        if self.classes:
            return super().leaf_text(position)
        leaf = self.nodes[position]
        return f"{leaf.answer()} ({show_weight(fsum(leaf.weights))})"

    def to_json(self) -> dict[str, Any]:
        document = self.heading("tree")
        if self.validation:
            stages = [asdict(stage) for stage in self.validation.stages]
            document["validation"] = {"alpha": self.validation.alpha, "stages": stages}
        return {**document, "nodes": [node.to_json() for node in self.nodes]}

    def __repr__(self) -> str:
        """Summarise the tree, which may be far too long to print."""
        size = f"{counted(len(self.nodes), 'node')}, {counted(self.leaves, 'leaf', 'leaves')}"
        return f"<Tree for {self.target!r}: {size}, by {type(self.learner).__name__}>"

    def _repr_svg_(self) -> str | None:
        return self._repr_mimebundle_().get("image/svg+xml")
