# SPDX-License-Identifier: MIT
"""The commands for a class: a table to work on, and its working."""

from __future__ import annotations

from argparse import Namespace
from typing import get_args

from ..base.disk import naming
from ..errors import OptionError
from ..files.exam import exam_text
from ..files.tables import SAMPLES, sample_text
from ..learners.base import EnsembleLearner
from ..measures import Criterion
from .flags import DATA_HELP, LEARNING, WHOLE, AddCommand, add_member, given_options, learner_of
from .output import deliver, protect
from .terminal import display, emit, progress, tell
from .training import describe, read_training, with_folds


def add_explain(command: AddCommand) -> None:
    explain = command("explain", "show the arithmetic behind each node", *LEARNING, add_member)
    explain.epilog = (
        "For a table of over 30 rows or 12 attributes, the text is cut to 600 lines, "
        "unless you give --depth, --cuts or --attributes."
    )
    add = explain.add_argument
    add("data", metavar="DATA", help=DATA_HELP)
    add("--format", choices=("text", "markdown", "html", "json"), default="text")
    meaning = "show one node: 2.1 (second branch, then its first), or 'A = u AND B <= 5'"
    add("--node", metavar="PATH", help=meaning)
    add("--worksheet", action="store_true", help="print an exercise, with blanks for the answers")
    meaning = "how many levels to show below the first node (default: 2; html: 3; --node: 0)"
    add("--depth", **WHOLE, help=meaning)
    add("--cuts", **WHOLE, help="how many thresholds to list (default: 15)")
    add("--attributes", **WHOLE, help="show all the arithmetic for N attributes (default: 8)")
    add("-o", "--output", metavar="FILE", help="write here, not to standard output")


def add_exercises(command: AddCommand) -> None:
    add = command("sample", "print a small table to try, as CSV").add_argument
    meaning = "the table (default: %(default)s); exam makes a fresh one"
    add("name", choices=(*SAMPLES, "exam"), nargs="?", default=SAMPLES[0], help=meaning)
    add("--seed", **WHOLE, help="exam: each seed gives a different table (default: 0)")
    meaning = "exam: the criterion that students will use (default: gain)"
    add("--criterion", choices=get_args(Criterion), help=meaning)
    add("--numeric", action="store_true", default=None, help="exam: include a column of numbers")


def explain_command(options: Namespace) -> None:
    from ..show import explain  # type: ignore[import, unused-ignore]

    learner, depth = learner_of(options), options.depth
    is_one_tree = options.member is not None or not isinstance(learner, EnsembleLearner)
    if depth is None and options.format == "html" and options.node is None and is_one_tree:
        depth = 3
    protect(options.output, options.data)
    table, learner = read_training(options, learner)
    learner = with_folds(learner, table, options.learner_folds)
    given = given_options(options, ["node", "cuts", "attributes", "member", "worksheet"])
    with progress(), naming(options.data):
        text = explain(table, learner, depth=depth, **given).render(options.format)
    if options.format == "text" and options.output is None:
        display(text.rstrip("\n"))
    else:
        deliver([text], options.output)
    describe(table)


def sample_command(options: Namespace) -> None:
    given = given_options(options, ["seed", "criterion", "numeric"])
    if options.name == "exam":
        emit(exam_text(**given))
        criterion = f" --criterion {options.criterion}" if options.criterion else ""
        tell(f"work this table, and mark it, with --algorithm id3{criterion}")
    elif given:
        raise OptionError(f"--{next(iter(given))} applies to 'sample exam' only; drop it")
    else:
        emit(sample_text(options.name))
