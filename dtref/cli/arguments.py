# SPDX-License-Identifier: MIT
"""The commands and their own flags."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn

from ..base.parts import PACKAGE, PARTS
from ..errors import OptionError
from ..files.tables import SAMPLES
from .flags import (
    WHOLE,
    add_checkable_flags,
    add_column_flags,
    add_cost_flags,
    add_file_flags,
    add_fold_flags,
    add_learner_flags,
    repeatable,
)

_FlagGroup = Callable[[ArgumentParser], None]
_TABLE = (add_cost_flags, add_column_flags, add_file_flags)
_LEARNING = (add_learner_flags, add_fold_flags, *_TABLE)
_EXPORTS = ("python", "javascript", "c", "sql", "dot", "mermaid", "svg", "weka")
_DATABASES = ("sqlite", "postgresql", "duckdb", "portable")
_DIALECT_NAMES = (
    "one-vs-rest",
    "threshold-by-ratio",
    "no-reuse",
    "idle-tests",
    "min-leaf-in-rows",
    "single-precision",
    "missing-to-one-side",
    "min-gain-by-share",
)
_DATA = "a CSV, ARFF or .names file, or - for standard input"
_MODEL = "a file written by 'dtref fit -o'"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message}; see '{self.prog} --help'")


def parse(arguments: Sequence[str]) -> Namespace:
    """Return the options. For `conform`, all that follows -- is the program to run."""
    words, program = list(arguments), []
    if words[:1] == ["conform"] and "--" in words:
        words, program = words[: words.index("--")], words[words.index("--") + 1 :]
    return parser().parse_args(words, Namespace(program=program))


def parser() -> ArgumentParser:
    top = _Parser(
        prog="dtref",
        description="Decision trees by ID3, C4.5, CART and CHAID; forests and boosting.",
        epilog="To try it: dtref sample tennis | dtref fit -",
        allow_abbrev=False,
    )
    top.add_argument(
        "--version", action="version", version=f"dtref {sys.modules[PACKAGE].__version__}"
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *groups: _FlagGroup) -> ArgumentParser:
        each = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for add_flags in groups:
            add_flags(each)
        return each

    add = command("fit", "learn a tree and print it", *_LEARNING, _add_jobs).add_argument
    add("data", metavar="DATA", help=_DATA)
    add("-o", "--output", metavar="MODEL", help="also save the tree")
    add("--importance", action="store_true", help="also print each attribute's importance")

    predict = command("predict", "answer for each row, as CSV", add_file_flags, _add_member)
    add = predict.add_argument
    add("model", metavar="MODEL", help=_MODEL)
    add("data", metavar="DATA", help=_DATA)
    add("--probabilities", action="store_true", help="add a column for each class")
    add("--why", action="store_true", help="add the path that each row took")
    add("--raw", action="store_true", help="put no ' before text that looks like a formula")
    add("--keep", **repeatable("COLUMN"), help="copy a column; repeatable")
    add("-o", "--output", metavar="FILE", help="write here, whole or not at all")

    add = command("rules", "print a tree as IF-THEN rules", _add_member).add_argument
    add("model", metavar="MODEL", help=_MODEL)
    add("--simplify", action="store_true", help="merge rules and drop needless conditions")
    add("--top", **WHOLE, help="only the N rules with the most support")

    add = command("explain", "show the working, node by node", *_LEARNING, _add_member).add_argument
    add("data", metavar="DATA", help=_DATA)
    add("--format", choices=("text", "markdown", "html", "json"), default="text")
    add("--node", metavar="PATH", help="open one node: 2.1, or 'A = u AND B <= 5'")
    add("--worksheet", action="store_true", help="as an exercise: the table, and no answers")
    add("--depth", **WHOLE, help="levels to open (default: 2; html: 3; --node: 0)")
    add("--cuts", **WHOLE, default=15, help="thresholds to list (default: 15)")
    add("--attributes", **WHOLE, default=8, help="to work in full (default: 8)")
    add("-o", "--output", metavar="FILE", help="write here, not to standard output")

    summary = "measure the errors on unseen rows"
    evaluate = command("evaluate", summary, add_learner_flags, *_TABLE, _add_jobs)
    evaluate.add_argument("data", metavar="DATA", help=_DATA)
    add = evaluate.add_mutually_exclusive_group().add_argument
    add("--test", metavar="FILE", help="test on this file, and not by cross-validation")
    add("--model", metavar="MODEL", help="learn nothing, but test this saved model on DATA")
    add = evaluate.add_argument
    add("--folds", **WHOLE, help="to test by, and to choose alpha by (default: 10)")
    add("--seed", type=int, default=0, help="for the folds, and a forest (default: 0)")
    add("--path", action="store_true", help="cart: also print the errors at every alpha")
    add("--json", action="store_true", help="print the figures as JSON")

    add = command("export", "write a tree as code or as a drawing", _add_member).add_argument
    add("model", metavar="MODEL", help=_MODEL)
    add("--format", required=True, choices=_EXPORTS)
    add("--table", metavar="NAME", help="sql: the table to select from (default: data)")
    add("--sql-dialect", choices=_DATABASES, help="sql: the database (default: portable, for all)")
    add("--name", help="c: the prefix of its names; sql: the name of the answer's column")
    add("--probabilities", action="store_true", default=None, help="programs: give these too")
    add("--depth", **WHOLE, help="drawings: fold the tree below this depth")
    add("-o", "--output", metavar="FILE", help="write here, not to standard output")

    check = command("check", "verify a tree that any program grew", *_LEARNING, _add_oracle_flags)
    add = check.add_argument
    add("data", metavar="DATA", help=_DATA)
    add("tree", metavar="TREE", help="indented lines, rules, a dict, JSON or a model")
    add("--strict", action="store_true", help="exit 1 if anything is unchecked")

    conform = command("conform", "test another program", add_checkable_flags, _add_oracle_flags)
    conform.usage = "dtref conform [flags] -- COMMAND..."
    _add_conform_flags(conform)

    add = command("sample", "print a small table to try, as CSV").add_argument
    add("name", choices=SAMPLES, nargs="?", default=SAMPLES[0])

    add = command("vendor", "copy dtref into a project, as one file or as a package").add_argument
    add("path", metavar="PATH", help="NAME.py for the kernel alone, or else a folder")
    meaning = f"add a folder to a package, and those that it needs; repeatable: {', '.join(PARTS)}"
    choices = [*PARTS, "cart", "chaid", "costs"]  # every package has the last three
    add("--with", dest="parts", **repeatable("FOLDER"), choices=choices, help=meaning)
    return top


def _add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", **WHOLE, help="processes for a forest, or for folds")


def _add_member(parser: ArgumentParser) -> None:
    parser.add_argument("--member", **WHOLE, help="only this tree of an ensemble")


def _add_oracle_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--allow-zero-gain-stop", action="store_true", help="accept a leaf where nothing gains")
    meaning = f"a convention of the program; repeatable: {', '.join(_DIALECT_NAMES)}"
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
    add("--extreme", action="store_true", help="also send very deep trees and huge integers")
    meaning = "random tables, with hard ones besides (default: 300)"
    add("--tables", **WHOLE, default=300, help=meaning)
    add("--seed", type=int, default=0, help="for the random tables (default: 0)")
    add("--timeout", type=float, default=10, metavar="SECONDS", help="for a reply (default: 10)")
    add("--skip-case", **repeatable("ID"), help="a known failure; repeatable")
    add("--strict", action="store_true", help="fail if any table is declined or unchecked")
    only = parser.add_mutually_exclusive_group().add_argument
    only("--case", metavar="ID", help="send only this case")
    only("--replay", metavar="JSON", help="send only this request")
