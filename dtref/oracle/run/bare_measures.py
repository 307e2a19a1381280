# SPDX-License-Identifier: MIT
"""Checking bare functions for entropy, Gini, gain, split information and gain ratio."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from ...base.words import show_names
from ...data.values import plain
from ...errors import OptionError, excerpt, visible
from ...store.strict_json import is_number
from ..report import Failure, Report
from ..tables.dice import Dice
from .examiner import FATAL, Implementation
from .formulas import MEASURES, SLIPS, Formulas, slips_to_try
from .program import Misbehaviour

_SAME_VALUE = 1e-6  # single precision passes
_RANDOM_CASES = 25
_OF_COUNTS = ("entropy", "gini")  # the other measures are of branches
_FIRST_COUNTS = [[9, 5], [1, 1], [4, 0], [0, 3], [2, 3, 4], [2, 0, 3], [7], [3000, 1]]
_FIRST_BRANCHES = [
    [[2, 3], [4, 0], [3, 2]],
    [[3, 4], [6, 1]],
    [[6, 2], [3, 3]],
    [[1, 2], [3, 6]],
    [[1, 0], [0, 3]],
    [[1, 2, 3], [4, 1, 1], [2, 2, 5]],
]
_ZERO_ADVICE = ": take 0 × log 0 as 0, by leaving that term out"
_WEAK_SPOTS: dict[str, Callable[[list[list[float]]], bool]] = {
    f"a count is 0{_ZERO_ADVICE}": lambda lines: any(0 in line for line in lines),
    "there are not exactly two classes": lambda lines: len(lines[0]) != 2,
    "there are over two branches": lambda lines: len(lines) > 2,
    "a count is not a whole number (--no-weights sends none)": lambda lines: any(
        n % 1 for line in lines for n in line
    ),
}


@dataclass
class _Answer:
    """What a program said to one question."""

    case: str
    name: str
    argument: Any
    value: float | None = None
    kind: str = "wrong-value"
    trouble: str = ""  # why there is no value

    @property
    def request(self) -> dict[str, Any]:
        key = "counts" if self.name in _OF_COUNTS else "branches"
        return {"op": "measure", "name": self.name, key: deepcopy(self.argument)}

    @property
    def lines(self) -> list[list[float]]:
        return [self.argument] if self.name in _OF_COUNTS else self.argument

    def fits(self, slips: Sequence[str] = (), within: float = _SAME_VALUE) -> bool:
        right = Formulas(slips).value(self.name, self.argument)
        return self.value is not None and abs(self.value - right) <= within


def as_implementation(functions: Any) -> Any:
    """Let a dict or a module of bare functions answer requests. Leave anything else as it is."""
    found = functions
    if not isinstance(functions, Mapping):
        found = {name: getattr(functions, name) for name in MEASURES if hasattr(functions, name)}
    for name, function in found.items():
        if name not in MEASURES or not callable(function):
            names = show_names(MEASURES)
            raise OptionError(f"{excerpt(name)} is not a function named one of {names}")

    def answer(request: dict[str, Any]) -> dict[str, Any]:
        if request["name"] not in found:
            return {"unsupported": f"no {request['name']}"}
        return {"value": found[request["name"]](request.get("counts", request.get("branches")))}

    return answer if found else functions


def conform_measures(
    ask: Implementation, seed: int, is_whole: bool, left_out: Sequence[str], strict: bool
) -> Report:
    """Ask for each measure on the documents' counts and random ones, and name any slip."""
    questions = [each for name in MEASURES for each in _questions(name, Dice(seed), is_whole)]
    cases = {each.case for each in questions}
    for case in left_out:
        if case not in cases:
            raise OptionError(f"there is no case {excerpt(case)}; they are named like entropy-3")
    answers: dict[str, list[_Answer]] = {name: [] for name in MEASURES}
    skips, has_hung = Counter[str](), False
    for each in questions:
        if has_hung:
            skips["not sent, as the program hung"] += 1
        elif each.case in left_out:
            skips["left out"] += 1
        elif reason := _put(ask, each):
            skips[reason] += 1
        else:
            answers[each.name].append(each)
            has_hung = each.kind in FATAL
    wrong = {name: [each for each in some if not each.fits()] for name, some in answers.items()}
    failed = [{"case": each.case, "kind": each.kind} for some in wrong.values() for each in some]
    declined = any(reason.startswith("unsupported") for reason in skips)
    return Report(
        sum(map(len, answers.values())) - len(failed),
        len(failed),
        sum(skips.values()),
        tuple(_wrong_measure(some, answers[name]) for name, some in wrong.items() if some),
        dict(skips),
        tuple(failed),
        None if failed else [],
        {name: len(some) for name, some in answers.items()},
        objection="it declined a measure, and the run is strict" if strict and declined else "",
    )


def _questions(name: str, dice: Dice, is_whole: bool) -> Iterator[_Answer]:
    """Ask nothing that the formula leaves open, such as the entropy of no rows, or 0 / 0."""
    arguments: list[Any] = [*(_FIRST_COUNTS if name in _OF_COUNTS else _FIRST_BRANCHES)]
    if name == "split_info":
        arguments.append([[2, 3], [0, 0], [3, 2]])
    for number in range(_RANDOM_CASES):
        classes, unit = dice.pick([2, 2, 3, 5]), 1 if is_whole or number % 5 < 4 else 0.25
        ranges = [range(1, 12)] + [range(12)] * (classes - 1)  # so that no branch is empty
        lines = [
            dice.shuffled(unit * dice.pick(counts) for counts in ranges)
            for _ in range(dice.pick([2, 2, 3, 4]))
        ]
        arguments.append(lines[0] if name in _OF_COUNTS else lines)
    return (_Answer(f"{name}-{n}", name, argument) for n, argument in enumerate(arguments, 1))


def _put(ask: Implementation, question: _Answer) -> str:
    """Fill in the answer, or return why it was declined."""
    try:
        reply = ask(question.request)
    except Misbehaviour as error:
        question.kind, question.trouble = error.kind, visible(str(error))
        return ""
    if isinstance(reply, dict) and reply.get("unsupported") is not None:
        return f"unsupported: {excerpt(reply['unsupported'])}"
    given = reply.get("value", reply) if isinstance(reply, dict) else reply
    if isinstance(reply, dict) and is_number(plain(given)):
        question.value = plain(given)
    elif isinstance(reply, dict) and "value" in reply:
        question.trouble = f"it gave {excerpt(given)}"
    else:
        question.kind = "malformed"
        question.trouble = f'its reply must be {{"value": a number}}, not {excerpt(given)}'
    return ""


def _wrong_measure(wrong: Sequence[_Answer], every: Sequence[_Answer]) -> Failure:
    first = wrong[0]
    said = first.trouble or f"it gave {first.value:.7g}"
    right = Formulas().value(first.name, first.argument) + 0.0
    lines = [f"{first.name}({first.argument}) is {right:.7g}, but {said}", *_diagnosis(every)]
    cases = tuple(each.case for each in wrong)
    return Failure(first.case, first.kind, "\n".join(lines), first.request, "", cases, first.name)


def _diagnosis(answers: Sequence[_Answer]) -> list[str]:
    """Name the fewest slips that explain every answer, or every one but those with some trait."""
    values = [each.value for each in answers if each.value]
    roundings = [n for n in (5, 4, 3, 2) if all(round(value, n) == value for value in values)]
    for most, slips, decimals in product((1, 2), slips_to_try(), (None, *roundings)):
        within = 0.51 * 10.0**-decimals if decimals else _SAME_VALUE
        rest = [each for each in answers if not each.fits(slips, within)]
        traits = _weak_spots(rest, most)
        is_borne_out = len(values) - sum(bool(each.value) for each in rest) > 2
        if is_borne_out and (traits or not rest):
            rounds = [f"it rounds to {decimals} decimals; return every digit"] if decimals else []
            return [f"slip: {words}" for words in (*map(SLIPS.get, slips), *rounds, *traits)]
    return []


def _weak_spots(wrong: Sequence[_Answer], count: int) -> list[str]:
    """Name so many traits that every wrongly answered question has one of them."""
    if not wrong:
        return []
    for some in combinations(_WEAK_SPOTS, count):
        if all(any(_WEAK_SPOTS[words](each.lines) for words in some) for each in wrong):
            places = ", or where ".join(reversed(some))
            idle = _ZERO_ADVICE if wrong[0].name == "gini" else ""  # which has no logarithm
            return [f"it goes wrong only where {places.removesuffix(idle)}"]
    return []
