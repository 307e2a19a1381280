# SPDX-License-Identifier: MIT
"""How each learner's working is put into words: one record for each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...model.tree import Tree
from ..page.blocks import Block
from ..working.nodes import Record
from .c45 import C45Story
from .merges import MergeStory
from .node import NodeStory
from .pruning import c45_pruning, cart_pruning
from .rounds import AdaBoostStory, BoostingStory, ForestStory, RoundsStory
from .worksheet import C45Worksheet, CartWorksheet, ChaidWorksheet, Worksheet

_COSTS_AS_WEIGHTS = "A row's weight includes"


@dataclass(frozen=True)
class TreeProse:
    """The words for a learner of one tree."""

    name: str
    story: type[NodeStory | MergeStory]  # of a node whose target is a class
    worksheet: type[Worksheet]
    pruning: Callable[[Record, Tree], Iterator[Block]] | None = None
    use_of_costs: str = _COSTS_AS_WEIGHTS  # goes on: "the cost of a mistake on its class"


@dataclass(frozen=True)
class EnsembleProse:
    """The words for a learner of many trees."""

    name: str
    story: type[RoundsStory]
    use_of_costs: str = _COSTS_AS_WEIGHTS


TREE_PROSE = {
    "id3": TreeProse(name="ID3", story=NodeStory, worksheet=Worksheet),
    "c45": TreeProse(name="C4.5", story=C45Story, worksheet=C45Worksheet, pruning=c45_pruning),
    "cart": TreeProse(name="CART", story=NodeStory, worksheet=CartWorksheet, pruning=cart_pruning),
    "chaid": TreeProse(
        name="CHAID",
        story=MergeStory,
        worksheet=ChaidWorksheet,
        use_of_costs="In the finished tree, but not while it grows, a row's weight includes",
    ),
}
ENSEMBLE_PROSE = {
    "forest": EnsembleProse(
        name="a random forest",
        story=ForestStory,
        use_of_costs="A row's chance to be picked includes",
    ),
    "adaboost": EnsembleProse(name="AdaBoost", story=AdaBoostStory),
    "boosting": EnsembleProse(name="gradient boosting", story=BoostingStory),
}


def prose_for(algorithm: str) -> TreeProse | EnsembleProse:
    """Return the record of a learner of either kind."""
    return TREE_PROSE.get(algorithm) or ENSEMBLE_PROSE[algorithm]
