# SPDX-License-Identifier: MIT
"""The flags that several commands share, and the options that they stand for."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from typing import Any

from ..api import catalogue
from ..base.parts import lacks
from ..data.conventions import DATE_ORDERS
from ..data.costs import ClassWeight
from ..data.table import REGRESSION, TASKS
from ..data.values import plain_number
from ..errors import OptionError, excerpt
from ..files.sheet import FORMATS, FileOptions, Roles
from ..learners.cart.choosing_alpha import ALPHA_RULES
from ..model.learner import Learner
from ..store.flags import flag

WHOLE: dict[str, Any] = {"type": int, "metavar": "N"}  # the settings of a flag that takes a count
DATA_HELP = "a CSV, ARFF or .names file, or - for standard input"
_SWITCHES = {
    "prune": "prune by estimated errors (default: yes)",
    "raising": "let a branch replace its parent (default: yes)",
    "collapse": "drop subtrees that save no training errors (default: yes)",
    "binary": "test one nominal value against the rest (default: no)",
    "laplace": "smooth the probabilities (default: no)",
    "mdl": "charge numeric tests for their choice of cuts (default: yes)",
    "snap": "lower thresholds to a value in the table (default: yes)",
    "j48": "follow Weka's J48 exactly, even where it misses a good test (default: no)",
}
_BY_GAIN_RATIO = (
    "for a tree by gain ratio alone, give --algorithm id3 --criterion gain_ratio; add "
    "--discretize once for the tutorial's homework, which fixes each threshold at the root. "
    "The default, c45, uses the ratio too but has more rules and prunes, and takes no --criterion"
)
_CHAID_OPTIONS = ("alpha_merge", "alpha_split", "bonferroni", "bins")
_LEARNER_OPTIONS = (
    *("criterion", "thresholds", "discretize", "min_leaf", "max_depth", "missing"),
    "max_leaves",
    *("min_split", "min_gain", "confidence", *_SWITCHES, "alpha", "learner_folds", "learner_seed"),
    *("ordinal", *_CHAID_OPTIONS, "trees", "features", "rounds", "rate"),
)


def repeatable(metavar: str) -> dict[str, Any]:
    """Return the settings of a flag whose values are gathered in a list."""
    return {"action": "append", "default": [], "metavar": metavar}


def add_checkable_flags(
    parser: ArgumentParser, algorithms: Sequence[str] = catalogue.SINGLE_TREES
) -> None:
    """Add the options of the learners that `conform` can judge."""
    add = parser.add_argument_group("learner").add_argument
    meaning = "the learner (to fit, the default is c45, or for regression cart)"
    add("--algorithm", choices=algorithms, help=meaning)
    add("--task", choices=TASKS, help="regression predicts a number (default: classification)")
    meaning = "id3: gain (default), gain_ratio or gini; cart: gini (default) or gain"
    add("--criterion", help=meaning)
    meaning = "a test needs two branches of this weight; a row weighs 1 (default: 1; c45: 2)"
    add("--min-leaf", type=number, metavar="WEIGHT", help=meaning)
    add("--max-depth", **WHOLE, help="the most tests on a path from the root to a leaf")
    add("--max-leaves", **WHOLE, help="cart: split the best leaf first, and stop at N leaves")
    meaning = "id3, cart, chaid: a node that weighs less is a leaf"
    add("--min-split", type=number, metavar="WEIGHT", help=meaning)
    meaning = "id3, cart: a node whose best test scores less is a leaf"
    add("--min-gain", type=number, metavar="SCORE", help=meaning)
    meaning = (
        "what to do with a row that has a missing cell: fractional shares it among the branches "
        "(default); side sends it down one (cart; the ensembles' default); drop leaves it out"
    )
    add("--missing", help=meaning)
    meaning = "id3: cut at the observed value below a gap (default), or at its midpoint"
    add("--thresholds", help=meaning)
    meaning = "id3: choose thresholds at each node (default), or once for the whole table"
    add("--discretize", help=meaning)
    meaning = "cart: prune a subtree unless each extra leaf saves more than this (default: 0)"
    add("--alpha", type=price, help=meaning)
    if "chaid" in algorithms:
        _add_chaid_flags(add)
    meaning = "c45: a lower value prunes more (default: 0.25)"
    add("--confidence", type=number, metavar="CF", help=meaning)
    for name, meaning in _SWITCHES.items():
        add(f"--{name}", action=BooleanOptionalAction, help=f"c45: {meaning}")


def _add_chaid_flags(add: Callable[..., object]) -> None:
    meaning = "chaid: merge two groups if their p-value is above P (default: 0.05)"
    add("--alpha-merge", type=number, metavar="P", help=meaning)
    meaning = "chaid: split a node if its p-value is at most P (default: 0.05)"
    add("--alpha-split", type=number, metavar="P", help=meaning)
    meaning = "chaid: multiply each p-value by the number of ways to merge (default: yes)"
    add("--bonferroni", action=BooleanOptionalAction, help=meaning)
    add("--bins", **WHOLE, help="chaid: divide each numeric column into about N bins (default: 10)")


def add_learner_flags(parser: ArgumentParser) -> None:
    add_checkable_flags(parser, catalogue.ALGORITHMS)
    more = (
        "For cart, --alpha cv or 1se chooses alpha by cross-validation. For chaid, --missing is "
        "category (default) or drop. For adaboost, the defaults are --max-depth 1 and "
        "--min-leaf 0. For boosting, the default is --max-depth 3. "
        "--criterion is for forest and adaboost as it is for cart."
    )
    add = parser.add_argument_group("more learners and options", more).add_argument
    ordered = "COLUMN[=LOW,...,HIGH]"
    meaning = "cart, chaid: a nominal column whose values have an order; repeatable"
    add("--ordinal", action="append", metavar=ordered, help=meaning)
    add("--trees", **WHOLE, help="forest: how many trees to grow (default: 100)")
    meaning = "forest: how many attributes each node draws at random to choose from"
    add("--features", **WHOLE, help=meaning)
    meaning = "how many rounds to run (default: 50 for adaboost, 100 for boosting)"
    add("--rounds", **WHOLE, help=meaning)
    meaning = "scales each round's vote (default: 1 for adaboost, 0.1 for boosting)"
    add("--rate", type=number, help=meaning)


def number(text: str) -> float:
    return int(text) if text.isdigit() else float(text)


def price(text: str) -> float | str:
    try:
        return text if text in ALPHA_RULES else number(text)
    except ValueError:
        raise ArgumentTypeError(f"give a number, cv or 1se, not {excerpt(text)}") from None


def add_fold_flags(parser: ArgumentParser) -> None:
    """Add the learner's `folds` and `seed`, for the commands that have none of their own."""
    add = parser.add_argument_group("randomness").add_argument
    meaning = "how many folds --alpha cv or 1se uses (default: 10)"
    add("--folds", dest="learner_folds", **WHOLE, help=meaning)
    meaning = "the random seed for those folds, or for a forest (default: 0)"
    add("--seed", dest="learner_seed", **WHOLE, help=meaning)


def add_cost_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("costs").add_argument
    meaning = "the cost of a mistake on that class (default: 1); repeatable; or give balanced"
    add("--class-weight", **repeatable("CLASS=COST"), help=meaning)


def class_weight_of(options: Namespace) -> ClassWeight:
    if options.class_weight == ["balanced"]:
        return "balanced"
    costs: dict[str, float] = {}
    for given in options.class_weight:
        name, sign, text = given.rpartition("=")
        cost = plain_number(text.strip()) if sign else None
        if cost is None or name in costs:
            raise OptionError(
                "--class-weight takes CLASS=COST, once for each class, or else balanced alone; "
                f"not {excerpt(given)}"
            )
        costs[name] = cost
    return costs or None


def given_options(options: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Return those of some options that were given, with `learner_folds` as `folds` and so on."""
    values = {name.removeprefix("learner_"): vars(options).get(name) for name in names}
    return {name: value for name, value in values.items() if value not in (None, [])}


def learner_of(options: Namespace, own: Learner | None = None) -> Learner:
    """Return the learner that the flags describe, starting from a model's `own` if it has one."""
    is_regression = options.task == REGRESSION
    algorithm = options.algorithm or (own.algorithm if own else "cart" if is_regression else "c45")
    if is_regression and algorithm not in catalogue.FOR_NUMBERS:
        others = ", ".join(catalogue.FOR_NUMBERS)
        raise OptionError(f"--algorithm {algorithm} does not apply to regression; give {others}")
    if is_regression and options.criterion:
        raise OptionError("--criterion does not apply to regression, which lowers the variance")
    record = catalogue.learner_to_json(own) if own and own.algorithm == algorithm else {}
    for name, value in given_options(options, _LEARNER_OPTIONS).items():
        if name not in catalogue.options_of(algorithm):
            owners = catalogue.owners_of(name)
            if not owners:
                raise OptionError(lacks("ensembles"))
            if (algorithm, name, value) == ("c45", "criterion", "gain_ratio"):
                raise OptionError(_BY_GAIN_RATIO)
            raise OptionError(
                f"{flag(name, value)[0]} does not apply to {algorithm}; "
                f"drop it, or give --algorithm {' or '.join(owners)}"
            )
        record[name] = value
    return catalogue.learner_from_json({**record, "algorithm": algorithm})


def learning_flags(options: Namespace) -> list[str]:
    """Return the flags that were given and that only a fit could use."""
    given = given_options(options, ["algorithm", *_LEARNER_OPTIONS, "ignore", "nominal", "numeric"])
    return [flag(name, value)[0] for name, value in given.items()]


def add_column_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("columns").add_argument
    add("--target", metavar="COLUMN", help="what to predict (default: the last column)")
    add("--ignore", **repeatable("COLUMN"), help="leave a column out; repeatable")
    add("--nominal", **repeatable("COLUMN"), help="read a column as categories; repeatable")
    add("--numeric", **repeatable("COLUMN"), help="read a column as numbers; repeatable")
    add("--weight", metavar="COLUMN", help="the column that holds each row's weight")


def roles_of(options: Namespace) -> Roles:
    lists = options.ignore, options.nominal, options.numeric
    return Roles(options.target, options.weight, *lists, task=options.task)


def add_file_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading (needed only when a message asks)").add_argument
    meaning = "the file's format; c45 means a .names and .data pair"
    add("--input-format", choices=FORMATS, help=meaning)
    add("--encoding", metavar="NAME", help="the file's text encoding, such as cp1252")
    meaning = "what separates the cells: one character, or tab, or space"
    add("--delimiter", metavar="CHARACTER", help=meaning)
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--skip", type=int, metavar="LINES", help="lines to skip above the header")
    add("--skip-footer", type=int, metavar="ROWS", help="rows to drop from the end")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    meaning = "read 01/02/2024 as day first (dmy) or month first (mdy)"
    add("--date-order", choices=DATE_ORDERS, help=meaning)
    meaning = "text that means missing, in place of NA, ? and the like; repeatable"
    add("--na", action="append", metavar="TEXT", help=meaning)
    add("--fold-case", action="store_true", help="merge values that differ only in case")


def file_options_of(options: Namespace) -> FileOptions:
    return FileOptions(**{each.name: getattr(options, each.name) for each in fields(FileOptions)})


def add_member(parser: ArgumentParser) -> None:
    parser.add_argument("--member", **WHOLE, help="use only tree N of an ensemble, counting from 1")


FlagGroup = Callable[[ArgumentParser], None]
AddCommand = Callable[..., ArgumentParser]  # takes a name, a summary, and any groups of flags
TABLE = (add_cost_flags, add_column_flags, add_file_flags)
LEARNING = (add_learner_flags, add_fold_flags, *TABLE)
