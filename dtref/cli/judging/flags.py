# SPDX-License-Identifier: MIT
"""The flags of `check`, `mark` and `conform`."""

from __future__ import annotations

from argparse import ArgumentParser
from functools import partial

from ..flags import DATA_HELP, LEARNING, TABLE, WHOLE, AddCommand, add_checkable_flags, repeatable

# A copy of dtref may lack the oracle, so its names and its defaults are repeated here.
_DIALECT_NAMES = (
    "one-vs-rest",
    "threshold-by-ratio",
    "no-reuse",
    "idle-tests",
    "min-leaf-in-rows",
    "single-precision",
    "missing-to-one-side",
    "min-gain-by-share",
    "tiny-gain-stop",
    "drops-idle-attributes",
)
_USUAL_TABLES = 300
_MARKED = ("id3", "c45", "cart")


def add_oracle_commands(command: AddCommand) -> None:
    check = command("check", "verify a tree that any program grew", *LEARNING, add_oracle_flags)
    check.epilog = "Give --algorithm, unless TREE is a dtref model or the task is regression."
    add = check.add_argument
    add("data", metavar="DATA", help=DATA_HELP)
    meaning = "a file with the tree: indented lines, rules, a dict, JSON or a dtref model"
    add("tree", metavar="TREE", help=meaning)
    add("--strict", action="store_true", help="exit 1 if anything is unchecked")

    summary = "give each answer a mark out of 100, as CSV"
    mark = command("mark", summary, _add_markable_flags, *TABLE, add_oracle_flags)
    mark.epilog = "Give the --algorithm that the exercise asked for: id3, c45 or cart."
    add = mark.add_argument
    add("data", metavar="DATA", help=DATA_HELP)
    add("answers", metavar="ANSWER", nargs="+", help="a file with one student's tree")
    add("--strict", action="store_true", help="exit 1 if any answer is unreadable or unchecked")

    summary = "test another program's learner on hundreds of tables"
    conform = command("conform", summary, add_checkable_flags, add_oracle_flags)
    conform.usage = "dtref conform [flags] -- COMMAND..."
    _add_conform_flags(conform)


def _add_markable_flags(parser: ArgumentParser) -> None:
    """Add the options of the learners that `mark` can judge."""
    add_checkable_flags(parser, _MARKED)
    add = parser.add_argument_group("more options").add_argument
    meaning = "cart: a nominal column whose values have an order; repeatable"
    add("--ordinal", action="append", metavar="COLUMN[=LOW,...,HIGH]", help=meaning)


def add_oracle_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    meaning = "accept a leaf where no test gains anything"
    add("--allow-zero-gain-stop", action="store_true", help=meaning)
    meaning = f"allow for a convention of the program; repeatable: {', '.join(_DIALECT_NAMES)}"
    add("--dialect", **repeatable("NAME"), choices=_DIALECT_NAMES, help=meaning)
    add("--json", action="store_true", help="print the report as JSON")


def _add_conform_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    without = partial(add, dest="without", action="append_const")
    without("--no-numeric", const="numeric", help="send no numeric attributes")
    without("--no-nominal", const="nominal", help="send no nominal attributes")
    without("--no-missing", const="missing", help="send no missing cells")
    without("--no-weights", const="weights", help="send no row weights")
    add("--measures", action="store_true", help="ask for entropy, gain and so on, not for trees")
    meaning = "the program gives no tree, so judge its predictions"
    add("--answers-only", action="store_true", help=meaning)
    meaning = "also vary --max-depth and --min-leaf, and ask about missing and unseen values"
    add("--thorough", action="store_true", help=meaning)
    add("--extreme", action="store_true", help="also send very deep trees and huge integers")
    meaning = f"send N random tables, and about as many hard ones (default: {_USUAL_TABLES})"
    add("--tables", **WHOLE, help=meaning)
    add("--seed", type=int, default=0, help="the seed of the random tables (default: 0)")
    meaning = "how long to wait for each reply (default: 10)"
    add("--timeout", type=float, default=10, metavar="SECONDS", help=meaning)
    meaning = "leave out a table that is known to fail; repeatable"
    add("--skip-case", **repeatable("ID"), help=meaning)
    add("--strict", action="store_true", help="fail if any table is declined or unchecked")
    only = parser.add_mutually_exclusive_group().add_argument
    only("--case", metavar="ID", help="send only the table with this ID, from a report")
    only("--replay", metavar="JSON", help="send only this request, from a report's replay line")
