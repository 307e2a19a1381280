# SPDX-License-Identifier: MIT
"""Reading the table to learn from, and saying what was made of it."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace
from itertools import chain

from ..api.remarks import lesser_remarks, remarks
from ..api.weight_scale import scaled_up
from ..base.disk import naming
from ..base.words import counted, show_names
from ..data.attribute import DATE
from ..data.costs import with_costs
from ..data.table import Table
from ..files.doubts import id_note
from ..files.tables import read_table
from ..learners.cart.choosing_alpha import folds_to_fill
from ..learners.cart.learner import CART
from ..learners.cart.path_table import choice_in_words
from ..model.either import Model
from ..model.learner import Learner
from ..tables import NOMINAL, NUMERIC, show_name, show_number
from .flags import class_weight_of, file_options_of, given_options, roles_of
from .lone_leaf import why_no_test
from .ordinal import with_orders
from .terminal import progress, tell, warn

_QUICK_FIT = 1000  # rows


def read_training(options: Namespace, learner: Learner) -> tuple[Table, Learner]:
    """Read the table with its costs and orders, and warn while there is still time to stop."""
    class_weight = class_weight_of(options)
    if isinstance(learner, CART) and not learner.chooses_alpha:
        for name in given_options(options, ["learner_folds", "learner_seed"]):
            tell(f"warning: --{name} has no effect without --alpha cv or 1se")
    with progress() as state:
        state.start("reading")
        table = read_table(options.data, file_options_of(options), roles_of(options))
    with naming(options.data):
        table, learner = with_orders(with_costs(table, class_weight), learner)
        # The fit will show whether a likely ID matters. Only a long one is worth a word before.
        undecided = set(map(id_note, table.suspects)) if len(table) <= _QUICK_FIT else set()
        warn(options.data, (note for note in table.notes if note not in undecided))
        table, changes = scaled_up(table, learner)
    is_resampled = options.command == "evaluate" and options.test is None
    fit = table, learner, is_resampled
    for remark in chain(changes, remarks(*fit), lesser_remarks(*fit)):
        tell(remark)
    return table, learner


def with_folds(learner: Learner, table: Table, folds: int | None) -> Learner:
    """Give a learner that chooses alpha its folds: by default ten, or one for each row if fewer."""
    if not (isinstance(learner, CART) and learner.chooses_alpha):
        return learner
    if folds is None:
        folds = folds_to_fill(learner, table)
    return replace(learner, folds=folds)


def describe(table: Table) -> None:
    """Say in one line how the columns were typed."""
    parts = [counted(len(table), "row")]
    for kind in (NOMINAL, NUMERIC, DATE):
        names = [attribute.name for attribute in table.attributes if attribute.type == kind]
        if names:
            parts.append(f"{kind}: {show_names(names, 40)}")
    kind = counted(len(table.classes), "class", "classes") if table.classes else "a number"
    parts.append(f"target: {show_name(table.target)} ({kind})")
    parts += [f"{show_name(name)} looks like an ID" for name in table.suspects]
    if missing := sum(cells.count(None) for cells in table.cells):
        parts.append(counted(missing, "missing cell"))
    tell("; ".join(parts))


def describe_fit(tree: Model, table: Table) -> None:
    """Say what the printed tree does not show."""
    pairs = [f"{c}={show_number(cost)}" for c, cost in zip(tree.classes, tree.costs) if cost != 1]
    if pairs:
        tell(f"the model's weights include these costs of a mistake: {show_names(pairs)}")
    if tree.validation:
        tell(choice_in_words(tree))
    if not tree.depth:
        tell(why_no_test(tree, table))
