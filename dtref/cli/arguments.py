# SPDX-License-Identifier: MIT
"""The commands and their own flags."""

from __future__ import annotations

import sys
from argparse import Action, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from typing import Any, NoReturn

from ..base.parts import PACKAGE, PARTS
from ..errors import OptionError
from .flags import (
    DATA_HELP,
    LEARNING,
    TABLE,
    WHOLE,
    FlagGroup,
    add_file_flags,
    add_learner_flags,
    add_member,
    repeatable,
)
from .judging.flags import add_oracle_commands
from .teaching import add_exercises, add_explain

_EXPORTS = ("python", "javascript", "c", "sql", "dot", "mermaid", "svg", "weka")
_DATABASES = ("sqlite", "postgresql", "duckdb", "portable")
_MODEL = "a file written by 'dtref fit -o'"


class _Once(Action):
    """Stores a flag's value. Given twice, argparse's own would keep the last, and say nothing."""

    _is_given = False

    def __call__(
        self, parser: ArgumentParser, options: Namespace, value: Any, flag: str | None = None
    ) -> None:
        if self._is_given:
            parser.error(f"{' or '.join(self.option_strings)} is given twice; give it once")
        self._is_given = True
        is_switch = self.nargs == 0
        setattr(options, self.dest, flag == self.option_strings[0] if is_switch else value)


class _Switch(_Once):
    def __init__(self, default: bool | None = False, **settings: Any) -> None:
        super().__init__(nargs=0, default=default, **settings)


class _YesOrNo(_Once, BooleanOptionalAction):
    pass


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, _Once)
        self.register("action", "store_true", _Switch)
        self.register("action", BooleanOptionalAction, _YesOrNo)  # type: ignore[arg-type, unused-ignore]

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

    def command(name: str, summary: str, *groups: FlagGroup) -> ArgumentParser:
        each = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for add_flags in groups:
            add_flags(each)
        return each

    add = command("fit", "learn a tree and print it", *LEARNING, _add_jobs).add_argument
    add("data", metavar="DATA", help=DATA_HELP)
    add("-o", "--output", metavar="MODEL", help="also save the tree")
    add("--importance", action="store_true", help="also print each attribute's importance")

    summary = "predict each row's class or number, as CSV"
    predict = command("predict", summary, add_file_flags, add_member)
    add = predict.add_argument
    add("model", metavar="MODEL", help=_MODEL)
    add("data", metavar="DATA", help=DATA_HELP)
    add("--probabilities", action="store_true", help="add each class's probability")
    add("--why", action="store_true", help="add the path that each row took")
    meaning = "do not put ' before text that a spreadsheet would run as a formula"
    add("--raw", action="store_true", help=meaning)
    add("--keep", **repeatable("COLUMN"), help="copy a column of DATA to the output; repeatable")
    meaning = "write to this file; if the command fails, nothing is written"
    add("-o", "--output", metavar="FILE", help=meaning)

    add = command("rules", "print a tree as IF-THEN rules", add_member).add_argument
    add("model", metavar="MODEL", help=_MODEL)
    add("--simplify", action="store_true", help="merge rules and drop needless conditions")
    add("--top", **WHOLE, help="only the N rules with the most support")

    add_explain(command)

    summary = "measure the errors on unseen rows"
    evaluate = command("evaluate", summary, add_learner_flags, *TABLE, _add_jobs)
    evaluate.add_argument("data", metavar="DATA", help=DATA_HELP)
    add = evaluate.add_mutually_exclusive_group().add_argument
    add("--test", metavar="FILE", help="test on this file, and not by cross-validation")
    add("--model", metavar="MODEL", help="learn nothing, but test this saved model on DATA")
    add = evaluate.add_argument
    meaning = "how many folds to test on, and to choose alpha with (default: 10)"
    add("--folds", **WHOLE, help=meaning)
    meaning = "the random seed for the folds, and for a forest (default: 0)"
    add("--seed", type=int, default=0, help=meaning)
    add("--path", action="store_true", help="cart: also print the errors at every alpha")
    add("--json", action="store_true", help="print the figures as JSON")

    add = command("export", "write a tree as code or as a drawing", add_member).add_argument
    add("model", metavar="MODEL", help=_MODEL)
    add("--format", required=True, choices=_EXPORTS)
    add("--table", metavar="NAME", help="sql: the table to select from (default: data)")
    meaning = "sql: the database (default: portable, which runs on all three)"
    add("--sql-dialect", choices=_DATABASES, help=meaning)
    add("--name", help="c: the prefix of its names; sql: the name of the answer's column")
    meaning = "make the program give each class's probability too"
    add("--probabilities", action="store_true", default=None, help=meaning)
    add("--depth", **WHOLE, help="drawings: fold the tree below this depth")
    add("-o", "--output", metavar="FILE", help="write here, not to standard output")

    add_oracle_commands(command)
    add_exercises(command)

    add = command("vendor", "copy dtref into a project, as one file or as a package").add_argument
    meaning = "NAME.py for ID3 in one file, or a folder for C4.5, CART and CHAID too"
    add("path", metavar="PATH", help=meaning)
    meaning = f"add a part to a folder copy, with any that it needs; repeatable: {', '.join(PARTS)}"
    add("--with", dest="parts", **repeatable("PART"), choices=PARTS, help=meaning)
    return top


def _add_jobs(parser: ArgumentParser) -> None:
    meaning = "how many processes grow a forest's trees, or fit the folds"
    parser.add_argument("--jobs", **WHOLE, help=meaning)
