# SPDX-License-Identifier: MIT
"""An ensemble's columns: from the scores, the answer and any probabilities.

Where the dialect can bundle numbers, all come from one subquery. Otherwise each has its own.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from string import Template

from ..flat import WRITTEN_TOLERANCE
from .dialects import Bundle, in_runs
from .scores import Scores
from .writer import SqlWriter, double

_HEAT = 8  # scores that are compared with each other, in the search for the highest


def combined_columns(writer: SqlWriter, probabilities: bool) -> Iterator[str]:
    """Yield the answer, and then any probabilities."""
    if not writer.flat.classes:
        yield _score(writer, 0)
        return
    rivals = _rivals(writer)
    scores = Scores(writer, rivals)
    yield writer.named(_formula(writer, scores, _winner(rivals)))
    if not probabilities:
        return
    for label in range(len(writer.flat.classes)):
        if label not in rivals:
            yield double("0")
        elif _has_softmax(writer):
            yield _formula(writer, scores, f"{_power(label)} / {_powers(rivals)}")
        else:
            yield _score(writer, label)


def bundled_columns(writer: SqlWriter, bundle: Bundle) -> tuple[list[str], str]:
    """Return the class and its probabilities, and the join that they are taken from."""
    rivals, labels = _rivals(writer), range(len(writer.flat.classes))
    numbers, divided = [f"s{label}" for label in labels], ""
    if _has_softmax(writer):
        numbers = [_power(label) if label in rivals else double("0") for label in labels]
        numbers.append(_powers(rivals))
        divided = f" / {bundle.item(len(numbers))}"
    packed = _formula(writer, Scores(writer, rivals), bundle.pack([_winner(rivals), *numbers]))
    columns = [writer.named(bundle.item(0)), *(bundle.item(1 + each) + divided for each in labels)]
    return columns, Template(bundle.join).substitute(x=packed)


def _has_softmax(writer: SqlWriter) -> bool:
    return bool(writer.flat.combination and writer.flat.combination.softmax)


def _rivals(writer: SqlWriter) -> Sequence[int]:
    assert writer.flat.combination
    return writer.flat.combination.softmax or range(len(writer.flat.classes))


def _winner(rivals: Sequence[int]) -> str:
    floor = f"top - {WRITTEN_TOLERANCE}"
    whens = "".join(f"\n  WHEN s{label} >= {floor} THEN {label}" for label in rivals)
    return f"CASE{whens} END"


def _power(label: int) -> str:
    """Return exp(score - top), kept from underflow, which to PostgreSQL is an error."""
    return f"\n  CASE WHEN s{label} - top < -600 THEN 0 ELSE EXP(s{label} - top) END"


def _powers(rivals: Sequence[int]) -> str:
    return f"({in_runs(list(map(_power, rivals)), ' +')})"


def _score(writer: SqlWriter, label: int) -> str:
    """Return the column of one score."""
    scores, result = Scores(writer, [label]), f"\nSELECT s{label} FROM scores"
    return writer.column(f"({scores.plain}{result})", lambda: scores.walked(result))


def _formula(writer: SqlWriter, scores: Scores, formula: str) -> str:
    """Return the column of a formula in the scores, and in the highest of them, `top`."""
    names = [f"s{label}" for label in scores.labels]
    heats, last = _heats(names, writer.engine.fence)
    plain = formula
    if not writer.flat.is_sided:
        plain = f"CASE WHEN {in_runs(names, ' + ')} IS NOT NULL THEN {formula} END"
    return writer.column(
        f"({scores.plain}{heats}\nSELECT {plain} FROM {last})",
        lambda: scores.walked(f"{heats}\nSELECT {formula} FROM {last}"),
    )


def _heats(names: Sequence[str], fence: str) -> tuple[str, str]:
    """Return the subqueries that add `top` to the scores, and the name of the last.

    The databases have no function in common for it, and comparing every pair would be quadratic.
    """
    text, source, level = "", "scores", 0
    while names != ["top"]:
        heats = [names[start : start + _HEAT] for start in range(0, len(names), _HEAT)]
        names = [f"top{level}_{heat}" for heat in range(len(heats))] if heats[1:] else ["top"]
        columns = "".join(f",\n  {_highest(heat)} AS {name}" for heat, name in zip(heats, names))
        text += f",\nheats{level} AS (SELECT *{columns}\nFROM {source}{fence})"
        source, level = f"heats{level}", level + 1
    return text, source


def _highest(names: Sequence[str]) -> str:
    whens = [
        f"WHEN {' AND '.join(f'{name} >= {later}' for later in names[after:])} THEN {name} "
        for after, name in enumerate(names[:-1], 1)
    ]
    return f"CASE {''.join(whens)}ELSE {names[-1]} END" if whens else names[-1]
