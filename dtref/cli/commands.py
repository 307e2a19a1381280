# SPDX-License-Identifier: MIT
"""The commands `fit`, `predict`, `rules`, `export` and `vendor`.

An optional folder is imported only by the command that needs it.
"""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from ..api.answers import classify, estimate, probabilities, to_rules, trace
from ..api.fitting import fit_observed
from ..base.disk import naming
from ..base.grid import align
from ..base.workers import processes
from ..data.values import spelling
from ..errors import OptionError
from ..learners.importance import feature_importance
from ..model.tree import Tree
from ..predict import Row
from ..store.model import load, save
from ..tables import exact_number, show_name
from .csv_out import csv_line
from .flags import file_options_of, given_options, learner_of
from .output import deliver, protect, refuse_feedback
from .queries import Queries
from .terminal import Progress, display, is_terminal, progress, tell, warn
from .training import describe, describe_fit, read_training, with_folds

_PIECE_LENGTH = 2**16
_EXPORT_FLAGS = {  # and the formats that take each
    "table": ["sql"],
    "sql_dialect": ["sql"],
    "name": ["c", "sql"],
    "probabilities": ["python", "javascript", "c", "sql"],
    "depth": ["svg", "dot", "mermaid"],
}


def fit_command(options: Namespace) -> None:
    learner = learner_of(options)
    protect(options.output, options.data)
    table, learner = read_training(options, learner)
    learner = with_folds(learner, table, options.learner_folds)
    with progress() as state:
        state.start("fitting", learner.work(table))
        with processes(options.jobs, "--jobs") as executor, naming(options.data):
            tree = fit_observed(table, learner, state, executor)
        if options.output is not None:
            save(tree, options.output)
    describe(table)
    describe_fit(tree, table)
    display(tree)
    if options.importance:
        ranked = sorted(feature_importance(tree).items(), key=lambda pair: -pair[1])
        rows = [[show_name(name), f"{share:.3f}"] for name, share in ranked]
        display("\n".join(["", *align([["attribute", "importance"], *rows])]))


def predict_command(options: Namespace) -> None:
    protect(options.output, options.data, options.model)
    refuse_feedback(options.data)
    with progress(options.output is not None or not is_terminal(sys.stdout)) as state:
        tree = _load(options, "--why" if options.why else "")
        if options.probabilities and not tree.classes:
            raise OptionError("--probabilities needs classes, but this model predicts a number")
        queries = Queries(options.data, tree, file_options_of(options), keep=options.keep)
        state.start("classifying" if tree.classes else "estimating")
        deliver(_answers(queries, options, state), options.output)
    warn(options.data, queries.notes)


def _answers(queries: Queries, options: Namespace, state: Progress) -> Iterator[str]:
    """Yield the CSV in pieces. Nothing comes before the first rows have been read."""
    tree = queries.tree
    header = [tree.target, *(f"P({label})" for label in tree.classes if options.probabilities)]
    header += ["why"] if options.why else []
    header += [f"{name} (input)" if name in header else name for name in options.keep]
    lines, size = [csv_line(header, options.raw)], 0
    for batch in queries:
        for row, *kept in state.counting(zip(batch.rows, *batch.kept)):
            copies = ["" if cell is None else spelling(cell) for cell in kept]
            lines.append(csv_line([*_answer_cells(tree, row, options), *copies], options.raw))
            size += len(lines[-1])
            if size > _PIECE_LENGTH:
                yield "".join(lines)
                lines, size = [], 0
    yield "".join(lines)


def _answer_cells(model: Any, row: Row, options: Namespace) -> list[object]:
    """Return a row's class or number, and then its probabilities and its path if asked for."""
    shares = probabilities(model, row).values() if options.probabilities else ()
    why = [trace(model, row)] if options.why else []
    if model.classes:
        return [why[0].label if why else classify(model, row), *shares, *why]
    return [exact_number(float(why[0].label if why else estimate(model, row))), *why]


def rules_command(options: Namespace) -> None:
    with progress():
        tree = _load(options, "rules")
        text = str(to_rules(tree, simplify=options.simplify, top=options.top))
    if not tree.counts_rows:
        figure = "confidence" if tree.classes else "deviation"
        costs = ", and include the class weights" if tree.costs else ""
        tell(
            f"support and {figure} are by weight, not by rows{costs}; a row with a missing "
            "cell counts in part towards each rule that it might meet"
        )
    display(text)


def export_command(options: Namespace) -> None:
    protect(options.output, options.model)
    given = given_options(options, _EXPORT_FLAGS)
    for name in given:
        if options.format not in _EXPORT_FLAGS[name]:
            flag, formats = name.replace("_", "-"), ", ".join(_EXPORT_FLAGS[name])
            raise OptionError(f"--{flag} applies to --format {formats} only; drop it")
    with progress():
        is_program = options.format in _EXPORT_FLAGS["probabilities"]
        tree = _load(options, "" if is_program else f"--format {options.format}")
        if options.format in _EXPORT_FLAGS["depth"]:
            from ..show import draw  # type: ignore[import, unused-ignore]

            text = draw(tree, options.format, **given)
        else:
            from ..export import export  # type: ignore[import, unused-ignore]

            text = export(tree, options.format, **given)
    deliver([text], options.output)


def vendor_command(options: Namespace) -> None:
    from .vendor.folder import write_folder
    from .vendor.one_file import write_one_file

    if options.path.endswith(".py"):
        if options.parts:
            raise OptionError("one file holds only the kernel; for --with, name a folder instead")
        write_one_file(options.path)
        tell(f"wrote {options.path}: the kernel, with ID3; a folder also gets C4.5, CART and CHAID")
    else:
        parts = write_folder(options.path, options.parts)
        tell(f"wrote {options.path}: " + ", ".join(["ID3", "C4.5", "CART", "CHAID", *parts]))


def _load(options: Namespace, needs_one_tree: str) -> Any:
    """Return the model, or its --member. `needs_one_tree` names what an ensemble cannot serve."""
    model = load(options.model)
    count = 0 if isinstance(model, Tree) else len(model.members)
    if options.member is not None:
        if not 1 <= options.member <= count:
            advice = f"give one from 1 to {count:,}" if count else "this is one tree, so drop it"
            raise OptionError(f"there is no --member {options.member}; {advice}")
        return model.members[options.member - 1].tree
    if needs_one_tree and not isinstance(model, Tree):
        raise OptionError(
            f"{needs_one_tree} needs one tree, and this model has {count:,}; open one with "
            "--member 1, or see what matters to them all with 'dtref fit --importance'"
        )
    return model
