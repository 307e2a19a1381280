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
    "j48": "keep even J48's blind spots, to compare with Weka (default: no)",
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
    add("--algorithm", choices=algorithms, help="default: c45; regression: cart")
    add("--task", choices=TASKS, help="regression predicts a number (default: classification)")
    add("--criterion", help="id3: gain (default), gain_ratio or gini; others: gini or gain")
    add("--min-leaf", type=number, metavar="WEIGHT", help="for a branch (default: 1; c45: 2)")
    add("--max-depth", **WHOLE, help="most tests on a path")
    add("--max-leaves", **WHOLE, help="cart: stop at so many, splitting the best leaf first")
    add("--min-split", type=number, metavar="WEIGHT", help="id3, cart: to be split")
    add("--min-gain", type=number, metavar="SCORE", help="id3, cart: for a test to be made")
    add("--missing", help="fractional (default), side (cart; the ensembles' default) or drop")
    add("--thresholds", help="id3: observed (default) or midpoint")
    add("--discretize", help="id3: choose thresholds at each node (default) or once")
    add("--alpha", type=price, help="cart: the price of a leaf (default: 0)")
    add("--alpha-merge", type=number, metavar="P", help="chaid: merge above this (default: 0.05)")
    add("--alpha-split", type=number, metavar="P", help="chaid: split up to this (default: 0.05)")
    add("--bonferroni", action=BooleanOptionalAction, help="chaid: adjust each p (default: yes)")
    add("--bins", **WHOLE, help="chaid: intervals for a number (default: 10)")
    add("--confidence", type=number, metavar="CF", help="c45: lower prunes more (default: 0.25)")
    for name, meaning in _SWITCHES.items():
        add(f"--{name}", action=BooleanOptionalAction, help=f"c45: {meaning}")


def add_learner_flags(parser: ArgumentParser) -> None:
    add_checkable_flags(parser, catalogue.ALGORITHMS)
    more = (
        "For cart, --alpha cv or 1se chooses the price. CHAID takes --min-split, and its --missing "
        "is category or drop. AdaBoost starts from --max-depth 1 and --min-leaf 0, and boosting "
        "from --max-depth 3. Those two and the forest start from --missing side."
    )
    add = parser.add_argument_group("more learners and options", more).add_argument
    ordered = "COLUMN[=LOW,...,HIGH]"
    add("--ordinal", action="append", metavar=ordered, help="cart, chaid; repeatable")
    add("--trees", **WHOLE, help="forest (default: 100)")
    add("--features", **WHOLE, help="forest: attributes to draw at each node")
    add("--rounds", **WHOLE, help="adaboost (default: 50); boosting (default: 100)")
    add("--rate", type=number, help="adaboost (default: 1); boosting (default: 0.1)")


def number(text: str) -> float:
    return int(text) if text.isdigit() else float(text)


def price(text: str) -> float | str:
    try:
        return text if text in ALPHA_RULES else number(text)
    except ValueError:
        raise ArgumentTypeError(f"give a number, cv or 1se, not {excerpt(text)}") from None


def add_fold_flags(parser: ArgumentParser) -> None:
    """Add the learner's `folds` and `seed`, for the commands that have none of their own."""
    add = parser.add_argument_group("chance").add_argument
    add("--folds", dest="learner_folds", **WHOLE, help="for --alpha cv or 1se (default: 10)")
    add("--seed", dest="learner_seed", **WHOLE, help="for those, or a forest (default: 0)")


def add_cost_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("costs").add_argument
    meaning = "of a mistake on that class (default: 1); repeatable; or balanced"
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
    add("--input-format", choices=FORMATS, help="c45 is a .names and .data pair")
    add("--encoding", metavar="NAME", help="such as cp1251")
    add("--delimiter", metavar="CHARACTER", help="or tab, or space")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--skip", type=int, metavar="LINES", help="lines to skip above the header")
    add("--skip-footer", type=int, metavar="ROWS", help="rows to drop from the end")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--date-order", choices=DATE_ORDERS, help="what 01/02/2024 starts with")
    meaning = "replace the spellings of missing; repeatable"
    add("--na", action="append", metavar="TEXT", help=meaning)
    add("--fold-case", action="store_true", help="merge values that differ only in case")


def file_options_of(options: Namespace) -> FileOptions:
    return FileOptions(**{each.name: getattr(options, each.name) for each in fields(FileOptions)})


def add_member(parser: ArgumentParser) -> None:
    parser.add_argument("--member", **WHOLE, help="only this tree of an ensemble")


FlagGroup = Callable[[ArgumentParser], None]
AddCommand = Callable[..., ArgumentParser]  # takes a name, a summary, and any groups of flags
TABLE = (add_cost_flags, add_column_flags, add_file_flags)
LEARNING = (add_learner_flags, add_fold_flags, *TABLE)
