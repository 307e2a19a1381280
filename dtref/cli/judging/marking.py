# SPDX-License-Identifier: MIT
"""The command that marks a class's answers."""

from __future__ import annotations

import json
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from ...base.disk import naming
from ...base.words import counted
from ...data.costs import with_costs
from ...data.table import REGRESSION
from ...errors import Error, OptionError
from ...files.tables import read_table
from ..csv_out import csv_line
from ..flags import class_weight_of, file_options_of, learner_of, roles_of
from ..ordinal import with_orders
from ..terminal import emit, progress, tell, warn
from ..training import describe
from .checking import FAILED_CHECK, tree_text

if TYPE_CHECKING:
    from ...oracle.marks import Marker  # type: ignore[import, unused-ignore]

_COLUMNS = ("answer", "mark", "faults", "first")


def mark_command(options: Namespace) -> int:
    marker, rows = _marker(options), []
    if not options.json:
        emit(csv_line(_COLUMNS))
    for path in options.answers:
        with progress():
            rows.append(row := _row(marker, path, options.encoding))
        warn(path, row["notes"])
        if not options.json:
            emit(csv_line("" if row[name] is None else row[name] for name in _COLUMNS))
    if options.json:
        emit(json.dumps(rows) + "\n")
    if unread := [row for row in rows if row["verdict"] is None]:
        tell(
            f"warning: {counted(len(unread), 'answer')} could not be read, and got 0; mark by hand"
        )
    if unchecked := [row for row in rows if row["mark"] is None]:
        answers = counted(len(unchecked), "answer")
        tell(f"warning: {answers} could not be checked in full, and got no mark; mark by hand")
    return FAILED_CHECK if options.strict and (unread or unchecked) else 0


def _marker(options: Namespace) -> Marker:
    from ...oracle.marks import Marker  # type: ignore[import, unused-ignore]

    learner = learner_of(options)
    if options.algorithm is None and options.task != REGRESSION:
        raise OptionError("give the --algorithm that the answers were to follow, such as id3")
    with progress():
        table = read_table(options.data, file_options_of(options), roles_of(options))
    warn(options.data, table.notes)
    with naming(options.data):
        table, learner = with_orders(with_costs(table, class_weight_of(options)), learner)
    marker = Marker(table, learner, options.dialect, options.allow_zero_gain_stop)
    describe(table)
    return marker


def _row(marker: Marker, path: str, encoding: str | None) -> dict[str, Any]:
    """Return the columns for one file, and what only JSON adds to them."""
    try:
        mark = marker.mark(tree_text(path, encoding))
    except (Error, OSError) as error:
        reason = f"unreadable: {getattr(error, 'strerror', None) or error}"
        return {**dict(zip(_COLUMNS, (path, 0, None, reason))), "notes": [], "verdict": None}
    verdict = mark.verdict
    firsts = [f"unchecked {each}" for each in verdict.unchecked[:1]]
    firsts += map(str, verdict.failures[:1])
    cells = path, mark.points, len(verdict.failures), [*firsts, ""][0].split("\n")[0]
    return {**dict(zip(_COLUMNS, cells)), "notes": mark.notes, "verdict": verdict.to_json()}
