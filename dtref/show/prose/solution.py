# SPDX-License-Identifier: MIT
"""A whole worked solution: the table, each opened node, the pruning and the result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...core.tree import Tree
from ...core.words import counted, show_name, show_names, show_number, show_weight
from ...learners.path_table import PATH_HEADER, choice_in_words, error_meaning, path_rows, thinned
from ...learners.pessimistic import PRUNING_SLACK, deviate
from ..page.blocks import Block, Grid, Heading, Lines, PathPlot, Words, figure, terms
from ..page.small_table import table_grid
from ..working.nodes import Record
from .merges import MergeStory
from .node import NodeStory
from .numbers import NumberStory
from .story import place

_STAGES_SHOWN, _LINES_SHOWN = 30, 150
LEARNER_NAMES = {
    "id3": "ID3",
    "c45": "C4.5",
    "cart": "CART",
    "chaid": "CHAID",
    "forest": "a random forest",
    "adaboost": "AdaBoost",
    "boosting": "gradient boosting",
}
_MEMBERS = {
    "forest": "a forest. A row's weight is that in its bag, and a node works only the attributes "
    "that were drawn for it.",
    "adaboost": "AdaBoost, on that round's working weights.",
    "boosting": "gradient boosting, on that round's residuals. For classes, each node's mean is "
    "afterwards replaced by its Newton step.",
}
_DECISIONS = {
    "leaf": "It becomes a leaf.",
    "raise": "Its largest branch is raised into its place, and pruned again.",
    "keep": "It stays.",
}


def introduction(record: Record) -> Iterator[Block]:
    name = LEARNER_NAMES[record["learner"]["algorithm"]]
    yield Heading(1, f"How {name} learns {show_name(record['target'])}")
    target = (
        f"{'Their weights' if record.get('weighted') else 'Counts'} are listed in the order of the "
        f"classes: {show_names(record['classes'], 20)}."
        if record["classes"]
        else "The target is a number, so a leaf answers with the mean of its rows."
    )
    if "class_weight" in record:
        costs = terms(list(map(show_number, record["class_weight"])), ", ")
        target += f" A row's weight includes the cost of a mistake on its class: {costs}."
    yield Words(f"The table has {counted(record['rows'], 'row')}. {target}")
    if "member" in record:
        yield Words(f"This is tree {record['member']:,} of {_MEMBERS[record['member_of']]}")
    if "table" in record:
        yield table_grid(record["table"])


def options_in_words(learner: Record) -> str:
    options = [f"{name} {value}" for name, value in learner.items() if name != "algorithm"]
    return f"Options: {', '.join(options)}."


def closing(record: Record) -> Iterator[Block]:
    yield Heading(2, "About this working", "about")
    yield Words(options_in_words(record["learner"]))
    if "members" in record:
        return
    limits = record["limits"]
    opened = len(record["nodes"])
    if opened < record["grown"] and not record["nodes"][0]["path"].startswith("given"):
        start = "the root" if limits["node"] == "root" else f"node {limits['node']}"
        yield Words(
            f"Of the {record['grown']:,} nodes grown, this opens {opened:,}: "
            f"{start} and {counted(limits['depth'], 'level')} below it. Give --depth for more, "
            "or --node with a path such as 2.1 (the second branch, then its first)."
        )
    yield Words(
        "Every figure is computed in full and then rounded, so the rounded parts of a sum may "
        "miss its result in the last digit. --cuts and --attributes lengthen the capped lists."
    )


def working(record: Record, tree: Tree) -> Iterator[Block]:
    algorithm = tree.learner.algorithm
    story = NodeStory if tree.classes else NumberStory
    for node in record["nodes"]:
        yield from (MergeStory if algorithm == "chaid" else story)(record, node).blocks()
    if algorithm in ("id3", "chaid") or "member" in record:
        return
    steps, is_cart = record["pruning"], algorithm == "cart"
    if is_cart and record["nodes"][0]["path"] == "given":
        return
    yield Heading(2, "Pruning", "pruning")
    if is_cart:
        yield from _weakest_first(steps, tree)
    else:
        yield from _estimates(steps, record["learner"])
    if len(steps) < record["pruning_steps"]:
        hidden = counted(record["pruning_steps"] - len(steps), "more step")
        yield Words(f"Not shown: {hidden}, at nodes that are not opened here.", stays=True)
    elif not steps:
        yield Words("There is nothing to decide.")
    if tree.validation:
        yield from _choice_of_alpha(tree)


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
    alpha = vars(tree.learner)["alpha"] or "0 and so cuts nothing"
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


def listing(title: str, value: object, command: str, rank: float) -> Iterator[Block]:
    """Print a tree or its rules, or as much of them as there is room for."""
    lines, most = str(value).split("\n"), _LINES_SHOWN
    yield Heading(2, title, title.lower().replace(" ", "-"), rank)
    yield Lines(lines[:most])
    if len(lines) > most:
        yield Words(f"These are the first {most} of {len(lines):,} lines; '{command}' prints all.")


def importance(record: Record) -> Iterator[Block]:
    ranked = sorted(record["importance"].items(), key=lambda pair: -pair[1])
    yield Heading(2, "Feature importance", "importance")
    yield Words("Each attribute's share of the fall in impurity, from the root to the leaves.")
    rows = [[show_name(name), f"{share:.3f}"] for name, share in ranked if share]
    yield Grid([["attribute", "share"], *rows])
    if len(rows) < len(ranked):
        yield Words(f"No share: {show_names((name for name, share in ranked if not share), 30)}.")
