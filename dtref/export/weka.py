# SPDX-License-Identifier: MIT
"""A tree in the text that Weka's J48 prints, so that the two can be compared with diff."""

from __future__ import annotations

from decimal import ROUND_HALF_UP, Context, Decimal
from math import floor, fsum

from ..data.attribute import DATE
from ..errors import ModelError, excerpt
from ..learners.c45.j48 import exceeds, training_errors
from ..learners.c45.learner import C45
from ..learners.cart.learner import CART
from ..learners.chaid.learner import CHAID
from ..model.either import Model
from ..model.groups import subset_of
from ..model.learner import Learner
from ..model.tree import Node, Tree
from ..trees import Cuts, Test

_LONGEST_TEXT = 200_000_000


def to_weka(tree: Model) -> str:
    """Return J48's text. Names are never quoted in it, and a date is milliseconds since 1970."""
    learner = tree.learner
    if not isinstance(tree, Tree) or isinstance(learner, CHAID):
        raise ModelError(f"J48's text has no form for {learner.algorithm}; use another format")
    binary = isinstance(learner, C45) and learner.binary
    indents = sum(4 * depth for depth, _, _, _ in tree.branches())
    texts = [
        f"{test.attribute.name} {_answer(tree, child, binary)}{_leaf(tree.nodes[child])}"
        for _, test, _, child in tree.branches()
    ]
    if indents + sum(map(len, texts)) > _LONGEST_TEXT:
        raise ModelError("the tree is too large for J48's indented text; use the model file")
    title = "J48 pruned tree" if _prunes(learner) else "J48 unpruned tree"
    lines = [title, "-" * 18, _leaf(tree.nodes[0])]
    lines += ["|   " * depth + text for (depth, _, _, _), text in zip(tree.branches(), texts)]
    lines += ["", f"Number of Leaves  : \t{tree.leaves}", ""]
    return "\n".join([*lines, f"Size of the tree : \t{len(tree.nodes)}", ""])


def _prunes(learner: Learner) -> bool:
    if isinstance(learner, C45):
        return learner.prune
    return isinstance(learner, CART) and bool(learner.alpha)


def _answer(tree: Tree, position: int, binary: bool) -> str:
    """Word the branch to a node. J48 has no side for missing cells, so there the words are ours."""
    _, test, branch = tree.parents[position]
    if tree.unseen_is_missing:
        return tree.answer(position)
    return _j48_answer(test, branch, binary)


def _j48_answer(test: Test, branch: int, binary: bool) -> str:
    if isinstance(test, Cuts):
        number = (
            test.thresholds[0] / 1000 if test.attribute.type == DATE else float(test.thresholds[0])
        )
        return f"{('<=', '>')[branch]} {java_double(number) if binary else six_decimals(number)}"
    subset = subset_of(test)
    if subset is None:
        return f"= {test.attribute.values[branch]}"
    if len(subset) > 1:
        raise ModelError(
            f"J48's text has no form for a subset of several values of "
            f"{excerpt(test.attribute.name)}; use another format"
        )
    return f"{('=', '!=')[branch]} {subset[0]}"


def _leaf(node: Node) -> str:
    if node.children:
        return ""
    wrong = training_errors(node.weights)
    counts = [fsum(node.weights), wrong] if exceeds(wrong, 0) else [fsum(node.weights)]
    rounded = "/".join(java_double(floor(100 * count + 0.5) / 100) for count in counts)
    return f": {node.label} ({rounded})"


def java_double(number: float) -> str:
    """Write a number as Java does.

    >>> java_double(75.0), java_double(1e7), java_double(0.0005)
    ('75.0', '1.0E7', '5.0E-4')
    """
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return repr(number)
    exact = Decimal(repr(abs(number)))
    digits = "".join(map(str, exact.as_tuple().digits)).rstrip("0")
    return f"{'-' if number < 0 else ''}{digits[0]}.{digits[1:] or 0}E{exact.adjusted()}"


def six_decimals(number: float) -> str:
    """Round to six decimals, halves away from zero, without trailing zeros.

    >>> six_decimals(0.6), six_decimals(2 / 3), six_decimals(-1e-9), six_decimals(5e-7)
    ('0.6', '0.666667', '-0', '0.000001')
    """
    shortest = Decimal(repr(number))
    # Java settles a seeming half by the exact binary value, except for 0.0000005 itself.
    seeming_half = int(shortest.as_tuple().exponent) == -7 and abs(number) > 1e-6
    exact = Decimal(number) if seeming_half else shortest
    rounded = exact.quantize(Decimal("1e-6"), ROUND_HALF_UP, Context(prec=400))
    return f"{rounded:f}".rstrip("0").rstrip(".")
