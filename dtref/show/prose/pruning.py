# SPDX-License-Identifier: MIT
"""The pruning of a tree, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...base.words import counted
from ...learners.c45.pessimistic import PRUNING_SLACK, deviate
from ...learners.cart.learner import CART
from ...learners.cart.path_table import (
    PATH_HEADER,
    choice_in_words,
    error_meaning,
    path_rows,
    thinned,
)
from ...model.tree import Tree
from ...tables import show_number, show_weight
from ..page.blocks import Block, Grid, Heading, Lines, PathPlot, Words, figure, terms
from ..working.nodes import Record
from .story import place

_STAGES_SHOWN = 30
_DECISIONS = {
    "leaf": "It becomes a leaf.",
    "raise": "Its largest branch is raised into its place, and pruned again.",
    "keep": "It stays.",
}


def c45_pruning(record: Record, tree: Tree) -> Iterator[Block]:
    yield Heading(2, "Pruning", "pruning")
    yield from _estimates(record["pruning"], record["learner"])
    yield from _steps_not_shown(record)


def cart_pruning(record: Record, tree: Tree) -> Iterator[Block]:
    if record["nodes"][0]["path"] == "given":  # a subtree is weighed against the whole tree
        return
    yield Heading(2, "Pruning", "pruning")
    yield from _weakest_first(record["pruning"], tree)
    yield from _steps_not_shown(record)
    if tree.validation:
        yield from _choice_of_alpha(tree)


def _steps_not_shown(record: Record) -> Iterator[Block]:
    if hidden := record["pruning_steps"] - len(record["pruning"]):
        steps = counted(hidden, "more step")
        yield Words(f"Not shown: {steps}, at nodes that are not opened here.", stays=True)
    elif not record["pruning"]:
        yield Words("There is nothing to decide.")


def _estimates(steps: Sequence[Record], learner: Record) -> Iterator[Block]:
    for step in steps:
        if step["step"] == "collapse":
            yield Words(
                f"Collapse at {place(step)}: its leaves get {show_weight(step['tree_errors'])} "
                f"wrong, and one leaf would get {show_weight(step['leaf_errors'])}. It "
                "becomes a leaf."
            )
    if not learner["prune"]:
        yield Words("Pruning by estimated errors is turned off.")
        return
    yield from how_errors_are_estimated(learner)
    for step in steps:
        if step["step"] == "pruning":
            yield from _estimate(step)


def how_errors_are_estimated(learner: Record) -> Iterator[Block]:
    yield Words(
        "From the leaves up, each test is weighed by its estimated errors. A leaf with N rows and "
        "E errors is expected to make N × U(E, N), where U is the upper limit of its error rate at "
        f"a confidence of {learner['confidence']}. The simpler form wins unless it is worse by "
        f"over {PRUNING_SLACK}. U is the following, but exact for E = 0 and interpolated up to "
        "E = 1."
    )
    yield Lines(
        [
            "U = (f + z^2/2N + z × sqrt(f/N - f^2/N + z^2/4N^2)) / (1 + z^2/N)",
            f"f = (E + 0.5)/N, z = {deviate(learner['confidence']):.4f}",
            "U(0, N) = 1 - confidence^(1/N)",
        ]
        if learner["confidence"] <= 0.5
        else ["U = E/N, because the confidence is above 0.5"]
    )


def _estimate(step: Record) -> Iterator[Block]:
    weight, errors = show_weight(step["weight"]), show_weight(step["errors"])
    lines = [
        f"as a leaf = {weight} × U({errors}, {weight}) = {weight} × {figure(step['upper_rate'])} "
        f"= {figure(step['as_leaf'])}",
        f"as it is = {terms([*map(figure, step['branches'])])} = {figure(step['as_tree'])}",
    ]
    if step["as_branch"] is not None:
        raised = figure(step["as_branch"])
        lines.append(f"all rows down its largest branch ({step['largest']}) = {raised}")
    level = 1 + len(step["conditions"])
    yield Heading(3, f"{step['test']}, at {place(step)}", rank=1 / level**2)
    yield Lines(lines)
    yield Words(_DECISIONS[step["decision"]])


def _weakest_first(steps: Sequence[Record], tree: Tree) -> Iterator[Block]:
    assert isinstance(tree.learner, CART)
    alpha = tree.learner.alpha or "0 and so cuts nothing"
    cost = "{:.5f}".format if tree.classes else show_number
    yield Words(
        f"A node's cost is its {'impurity' if tree.classes else 'variance'} times its share of the "
        "rows. A subtree's link is the cost that it saves for each leaf that it adds. The weakest "
        "link is cut first, while it is at most alpha, which is "
        f"{'chosen below' if tree.validation else alpha}. "
        "Each row is worked as if the links above it had been cut."
    )
    rows = [["node", "(cost as a leaf - cost of its leaves) / (leaves - 1)", "link", ""]]
    for step in steps:
        saving = f"{cost(step['leaf_cost'])} - {cost(step['tree_cost'])}"
        formula = f"({saving}) / ({step['leaves']} - 1)"
        verdict = "cut" if step["pruned"] else "kept"
        rows.append([step["path"], formula, f"{step['alpha']:.6g}", verdict])
    if steps:
        yield Grid(rows, left=(0, 1, 3))


def _choice_of_alpha(tree: Tree) -> Iterator[Block]:
    assert tree.validation
    rows = path_rows(tree)
    yield Heading(2, "Choosing alpha", "alpha")
    yield Words(
        "Each alpha below leaves a smaller tree. For each fold, a tree is grown on the other rows, "
        "pruned at the geometric mean of that alpha and the next, and tested on the fold. An error "
        f"is {error_meaning(tree)}. The rule cv takes the smallest tree with the least "
        "cross-validated error, and 1se the smallest within one standard error of that. "
        f"Here {choice_in_words(tree)}."
    )
    yield PathPlot(tree.validation)
    shown = thinned(rows, _STAGES_SHOWN)
    yield Grid([PATH_HEADER, *shown], left=(len(PATH_HEADER) - 1,))
    if len(shown) < len(rows):
        yield Words(f"These are {len(shown)} of {len(rows):,}; the JSON form has all.")
