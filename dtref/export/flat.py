# SPDX-License-Identifier: MIT
"""The one description of a model that every language is written from.

A row ends at one node, or if a cell is missing at several, each with a share of it. Every end
votes, and the votes are added up. In regression a node has one vote, its mean. Nothing here says
how a node came by its branches or its votes, so a writer needs to know no learner.

In a sided model nothing is shared out. Each test has two branches, one of which takes the missing
and the unseen values, so a row ends at one leaf of each tree.

An ensemble is its trees' nodes one after another, with the way in which their votes are combined.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import fsum
from typing import Any
from unicodedata import normalize

from ..data.attribute import Attribute
from ..data.values import parse_iso, plain_number
from ..errors import ModelError, excerpt
from ..measures import TOLERANCE
from ..model.either import Model
from ..model.groups import missing_branch, subset_of
from ..model.tree import Tree
from ..predict import voters
from ..tables import NOMINAL, Label
from ..trees import Cuts, Test

# Past these, compilers run out of stack: an elif nests like an if, without showing it.
_MOST_LEVELS, _MOST_NESTING, _MOST_NODES = 30, 90, 5000
_FEW_VALUES = 16  # so many may be listed at every node
WRITTEN_TOLERANCE = f"{Decimal(repr(TOLERANCE)):e}"  # for ties, in a form that every language reads


@dataclass
class FlatNode:
    """A node, with classes and other nodes as positions."""

    parent: int
    share: float  # of a row whose cell is missing at the parent
    verdict: int  # for a row that ends here and nowhere else
    votes: list[tuple[int, float]]  # each class's share, if it has any
    smoothing: float  # a probability is this + vote * (1 - classes * this)
    attribute: Attribute | None = None  # None for a leaf
    children: range = range(0)
    thresholds: tuple[float, ...] = ()  # the highest value of each branch but the last
    groups: tuple[tuple[str, ...], ...] = ()  # or the nominal values of each branch
    others: bool = False  # whether a last branch, with no group, takes the attribute's other values
    missing: int | None = None  # in a sided model, the branch for missing and unseen values

    @property
    def mean(self) -> float:
        return self.votes[0][1]

    def routes(self) -> dict[str, int]:
        return {value: branch for branch, group in enumerate(self.groups) for value in group}

    def bounds(self) -> Iterator[tuple[str, float]]:
        """Yield each branch's comparison, for use after those before it have failed."""
        yield from (("<=", threshold) for threshold in self.thresholds)
        if self.thresholds:
            yield ">", self.thresholds[-1]


@dataclass
class Combination:
    """score = start + the trees' votes, each times its tree's own, over the divisor."""

    roots: list[tuple[int, float]]  # each tree's first node, and its vote
    start: tuple[float, ...]
    divisor: float
    names_classes: bool  # whether a tree gives all its vote to the class that it would answer
    softmax: list[int]  # the classes whose scores go through it; none if the scores are the answer


@dataclass
class Flat:
    target: str
    classes: tuple[Label, ...]  # none in regression
    columns: tuple[Attribute, ...]
    tested: list[Attribute]
    nodes: list[FlatNode]  # level by level, so that a node's children are neighbours
    depth: int
    scans: bool  # whether a class must beat the record so far, or else be the first near the top
    tolerance: float  # by how much
    is_sided: bool
    combination: Combination | None = None

    def answer(self, node: FlatNode) -> Label:
        """Return what a row gets if it ends at this node and nowhere else."""
        return self.classes[node.verdict] if self.classes else node.mean

    @property
    def has_votes(self) -> bool:
        """Whether the nodes' votes are added up. A lone regression tree blends its means."""
        return bool(self.classes or self.combination)

    @property
    def has_others(self) -> bool:
        """Whether any test leaves the values of its last branch unlisted."""
        return any(node.others for node in self.nodes)

    def entry(self, node: FlatNode, thresholds: Sequence[float]) -> tuple[object, ...]:
        """Return a node's line in a script's table, given its thresholds as the script has them."""
        name = node.attribute.name if node.attribute else None
        test: object = node.routes() if node.groups else thresholds
        if self.is_sided:
            leaf = (None, node.votes) if self.combination else (None, node.votes, node.verdict)
            return (name, test, node.children.start, node.missing) if node.attribute else leaf
        if node.others:
            test = dict([*node.routes().items(), (None, len(node.groups))])
        shares = [self.nodes[child].share for child in node.children]
        ending = (node.verdict, node.votes, node.smoothing) if self.has_votes else (node.mean,)
        return name, test, node.children.start, shares, *ending

    def words(self) -> dict[str, str]:
        """Return the script's function, what it returns, and how an `entry` ends."""
        ending = "class, votes, smoothing" if self.has_votes else "mean"
        if self.is_sided:
            ending = "votes" if self.combination else "votes, class"
        if self.classes:
            return {"function": "classify", "answer": "class", "ending": ending}
        return {"function": "estimate", "answer": "predicted number", "ending": ending}

    def fits_in_ifs(self) -> bool:
        nesting = [0] * len(self.nodes)
        for position, node in enumerate(self.nodes):
            for branch, child in enumerate(node.children, 1):
                nesting[child] = nesting[position] + branch
        is_small = len(self.nodes) <= _MOST_NODES and self.depth <= _MOST_LEVELS
        return is_small and max(nesting, default=0) <= _MOST_NESTING and not self.combination

    def needs_table(self, probabilities: bool) -> bool:
        """Whether a script lists its nodes. The ifs of a sided tree answer every row."""
        return probabilities or not (self.is_sided and self.depth and self.fits_in_ifs())


def flatten(model: Model) -> Flat:
    nodes: list[FlatNode] = []
    combination, margin = None, model.voting.margin
    if isinstance(model, Tree):
        nodes += _flat_nodes(model, first=0, output=0)
        is_sided = model.unseen_is_missing
    else:
        roots = []
        for member in model.members:
            roots.append((len(nodes), member.vote))
            nodes += _flat_nodes(member.tree, len(nodes), member.output)
        is_sided = all(member.tree.unseen_is_missing for member in model.members)
        if is_sided and model.names_classes:  # with no blend to wait for, each leaf names its class
            for node in nodes:
                node.votes = [(node.verdict, 1.0)]
        present = [k for k, weight in enumerate(model.root.weights) if weight and model.has_softmax]
        combination = Combination(roots, model.start, model.divisor, model.names_classes, present)
    return Flat(
        target=model.target,
        classes=model.classes,
        columns=model.attributes,
        tested=list(model.tested.values()),
        nodes=nodes,
        depth=model.depth,
        scans=bool(margin),
        tolerance=margin or TOLERANCE,
        is_sided=is_sided,
        combination=combination,
    )


def _flat_nodes(tree: Tree, first: int, output: int) -> Iterator[FlatNode]:
    """Number the nodes from `first`. The root is its own parent. A number votes for `output`."""
    waiting, voting = [(0, first, 1.0)], tree.voting
    for own, (position, parent, share) in enumerate(waiting, first):
        weights, test = voters(tree, position), tree.nodes[position].test
        votes = [pair for pair in enumerate(tree.shares(weights)) if pair[1]]
        votes = votes if tree.classes else [(output, float(tree.nodes[position].label))]
        smoothing = 1 / (fsum(weights) + len(weights)) if voting.laplace else 0.0
        node = FlatNode(parent, share, tree.winning_position(weights), votes, smoothing)
        if test:
            node.attribute = tree.tested[test.attribute.name]
            node.children = range(first + len(waiting), first + len(waiting) + test.branches)
            if isinstance(test, Cuts):
                node.thresholds = test.thresholds
            else:
                node.others = tree.unseen_is_missing or _has_many_others(test)
                node.groups = tuple(map(test.values, range(test.branches - node.others)))
            node.missing = missing_branch(test) if tree.unseen_is_missing else None
            parts = zip(tree.nodes[position].children, tree.branch_shares(tree.nodes[position]))
            waiting += [(child, own, part) for child, part in parts]
        yield node


def _has_many_others(test: Test) -> bool:
    """Whether listing the values outside a subset would take far more room than the model does."""
    subset = subset_of(test)
    return subset is not None and is_sparse(len(subset), test.attribute.values)


def is_sparse(listed: int, values: Sequence[str]) -> bool:
    """Whether a test names only a small part of an attribute's many values."""
    return len(values) > 2 * listed + _FEW_VALUES


@dataclass
class Spellings:
    """What `Attribute.match` takes for each nominal value, listed for programs that lack it."""

    exact: dict[str, str]  # the values themselves first
    lowered: dict[str, str]  # by a text in lower case
    numbers: dict[float, str]

    @property
    def loose(self) -> dict[object, str]:
        """Those in lower case and the numbers together, as a script looks them up."""
        return dict([*self.lowered.items(), *self.numbers.items()])

    @classmethod
    def of(cls, attribute: Attribute) -> Spellings:
        if attribute.type != NOMINAL:
            return cls({}, {}, {})
        exact, texts, numbers = list(attribute.values), ["true", "false"], [0.0, 1.0]
        for value in map(str.strip, attribute.values):
            number, moment = plain_number(value), parse_iso(value)
            if number is not None and abs(number) < 2**53:
                numbers.append(number)
            exact += [value, normalize("NFC", value), normalize("NFD", value)]
            if value[:1] in ("(", "["):  # a bin, whose ends pandas writes with or without .0
                bare = re.sub(r"\.0\b", "", value)
                exact += [bare, re.sub(r"(?<![.\d])(\d+)(?=[],)])", r"\1.0", bare)]
            if attribute.fold_case:  # not every lower() knows every alphabet
                texts.append(value)
                exact += [] if value.isascii() else [value.upper(), value.lower(), value.title()]
            if moment:
                clocks = [moment.isoformat(mark) for mark in "T "]
                texts += [clock + zone for clock in clocks for zone in ("", "Z", "+00", "+00:00")]
                texts += [clock[:16] for clock in clocks]
                texts += [moment.date().isoformat(), moment.isoformat("T", "milliseconds") + "Z"]

        def known(matches: dict[Any, Any]) -> dict[Any, str]:
            return {form: value for form, value in matches.items() if value in attribute.positions}

        return cls(
            known({text: attribute.match(text) for text in exact}),
            known({text.lower(): attribute.match(text) for text in texts}),
            known({number: attribute.cell(number) for number in numbers}),
        )


def storable(text: str, language: str) -> str:
    """Return text that C or SQL can hold in a string."""
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in text):
        raise ModelError(
            f"{language} cannot hold the NUL or lone surrogate in {excerpt(text)}; "
            "rename it, or export to Python"
        )
    return text
