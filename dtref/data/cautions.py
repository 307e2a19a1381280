# SPDX-License-Identifier: MIT
"""What gives cause for doubt in any table, whether it came from a file or from a frame."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..base.words import counted, show_names
from ..errors import NUMERAL, DataError, excerpt
from ..tables import NOMINAL, NUMERIC, Label
from .attribute import Attribute
from .values import folded, is_code, plain_number

FEW_VALUES = 10  # up to this many, numbers may well be categories
MANY_CLASSES = 20
_FEWEST_ROWS = 4  # below this, every column looks like an ID
_MOST_UNSEEN = 1000  # values to remember for each column
_ID_NAME = re.compile(r"((.*[ _.-])?(u?u?id|nr)|#|id[ _.-].*|serial)\.?|no\.")
# These may name an amount too: an order number, or a price index; a roll no, or votes_no.
_ID_OR_AMOUNT = re.compile(r"((.*[ _.-])?(number|index|key|no|#)|row)\.?")
_OTHER_MARK = str.maketrans(".,", ",.")
_GRADES, _NEIGHBOURS = "ABCDEFGHIJ", 5
_YEARS, _SMALL_AMOUNT = range(1800, 2101), 100
# What pandas, Arrow and R call row labels that were once saved as a column.
_OLD_INDEX = re.compile(r"Unnamed: 0(\.\d+)*|level_0|__index_level_\d__|\.\.\.1")


def signs_of_an_id(attribute: Attribute, cells: Sequence[Any]) -> int:
    """Tell whether a column only tells the rows apart: 0 if not, 2 if its name and cells agree.

    >>> [signs_of_an_id(Attribute(name, "numeric"), [1, 2, 3, 4]) for name in ("No.", "day")]
    [2, 1]
    >>> [signs_of_an_id(Attribute(name, "numeric"), [7, 2, 30, 4]) for name in ("No.", "day")]
    [2, 0]
    """
    known = [cell for cell in cells if cell is not None]
    is_old_index = bool(_OLD_INDEX.fullmatch(attribute.name))
    is_whole = attribute.type == NUMERIC and all(cell % 1 == 0 for cell in known)
    may_be = len(known) >= _FEWEST_ROWS and (is_whole or attribute.type == NOMINAL)
    if not may_be or len(set(known)) < 0.95 * len(known):
        return int(is_old_index)
    words = name_in_words(attribute.name)
    if is_old_index or _ID_NAME.fullmatch(words):
        return 2
    may_name_one = bool(_ID_OR_AMOUNT.fullmatch(words))
    if is_whole and max(known) - min(known) != len(known) - 1:  # so they do not count the rows
        return int(may_name_one)
    if may_name_one or words.endswith("id"):  # as in RID and userid
        return 2
    return int(not (is_whole and _is_series(min(known), max(known))))


def name_in_words(name: str) -> str:
    """Write a column's name in lower case, with spaces: PassengerId as "passenger id"."""
    return folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))


def _is_series(first: float, last: float) -> bool:
    """Tell a run of years, or of small amounts such as the ages 10 to 24, from row numbers."""
    return (first in _YEARS and last in _YEARS) or (first not in (0, 1) and last <= _SMALL_AMOUNT)


def like_an_id(name: str) -> str:
    return f"column {excerpt(name)} looks like an ID"


def is_measurement(numbers: Sequence[float], rows: int) -> bool:
    """Tell whether the different numbers of a target look like amounts, and not like classes.

    >>> [is_measurement(numbers, 6) for numbers in ([0, 1, 2, 3], [1, 1.5, 2], [90, 120, 300, 75])]
    [False, True, True]
    """
    count = len(numbers)
    if count > MANY_CLASSES or (count > 2 and any(number % 1 for number in numbers)):
        return True
    return seldom_recur(count, rows) and (
        count > FEW_VALUES or max(numbers) - min(numbers) > 2 * count
    )


def seldom_recur(values: int, rows: int) -> bool:
    return values >= _FEWEST_ROWS and values * 2 > rows


def odd_target(name: str, count: int, is_number: bool) -> str:
    kind = "a measurement" if is_number else "an ID"
    return f"the target {excerpt(name)} has {count:,} different values and looks like {kind}"


def plain_numbers(classes: Iterable[Label]) -> list[float]:
    """Return the classes as numbers if they all are, and otherwise nothing."""
    numbers = [plain_number(str(label).strip()) for label in classes if label != ""]
    return [] if None in numbers else [number or 0 for number in numbers]


def numbers_as_text(attributes: Iterable[Attribute], rows: int) -> list[str]:
    """Refuse columns of text that hold many numbers. Return a note on any that hold a few."""
    counts = {each.name: _numerals(each.values) for each in attributes}
    names = [name for name, count in counts.items() if count]
    message = (
        f"numbers are given as text in {show_names(names)}, so each would be a category; "
        "name each such column in numeric=[...] to read it as numbers, or else in nominal=[...]"
    )
    most = max(counts.values(), default=0)
    if most > FEW_VALUES:
        raise DataError(message)
    return [message] if seldom_recur(most, rows) else []


def _numerals(values: Iterable[str]) -> int:
    """Count the values that are numbers, unless over 5% are codes. Words may mean missing."""
    with_digits = [value for value in values if any(map(str.isdigit, value))]
    count = len(list(filter(_is_numeral, with_digits)))
    return count if count >= 0.95 * len(with_digits) else 0


def _is_numeral(text: str) -> bool:
    """Take either decimal mark, and a sign such as € after the number as well as before."""
    text = text.rstrip().rstrip("$€£%")
    spellings = [text, text.translate(_OTHER_MARK)] if "," in text else [text]
    return any(map(NUMERAL.fullmatch, spellings))


def likeness(value: str) -> object:
    """Return what values share that differ only in case, a final point or the form of a number."""
    number = None if is_code(value) else plain_number(value)
    return (folded(value).rstrip(".") or value) if number is None else number


def is_in_order(values: Sequence[str]) -> bool:
    """Tell whether sorting has given values an order that means something, and not by luck.

    Letters must be grades, from A to J, or close neighbours. Others may be initials.

    >>> [is_in_order(values) for values in ("ABCDF", ["1st", "2nd", "3rd"], "xyz")]
    [True, True, True]
    >>> [is_in_order(values) for values in (["high", "low", "mid"], "HLM")]
    [False, False]
    """
    if len(values) <= 2:
        return True
    if all(len(value) == 1 and value.isalpha() for value in values):
        are_grades = set(values) <= set(_GRADES) or set(values) <= set(_GRADES.lower())
        return are_grades or ord(max(values)) - ord(min(values)) < _NEIGHBOURS
    found = [re.search(r"(?:^-)?\d+(?:\.\d+)?", value) for value in values]
    numbers = [float(match[0]) for match in found if match]
    return len(numbers) == len(values) and numbers == sorted(set(numbers))


def respellings(attribute: Attribute, values: Iterable[Any]) -> Iterator[tuple[str, str]]:
    """Yield each unseen value that is plainly a trained one, with that one: sunny, and Sunny."""
    strangers = list(filter(attribute.is_unseen, values))
    trained = {likeness(value): value for value in attribute.values} if strangers else {}
    if len(trained) == len(attribute.values):  # or else the model itself keeps such values apart
        yield from ((new, trained[likeness(new)]) for new in strangers if likeness(new) in trained)


class Unseen:
    """Gathers the values of new rows that a model does not have."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[Attribute, dict[str, None]]] = {}

    def look(self, attribute: Attribute, cells: Iterable[Any]) -> None:
        for cell in filter(attribute.is_unseen, cells):
            _, values = self._found.setdefault(attribute.name, (attribute, {}))
            if len(values) < _MOST_UNSEEN:
                values[cell] = None

    def notes(self) -> Iterator[str]:
        """Yield a line for each column."""
        for name, (attribute, values) in self._found.items():
            by_case = set(map(folded, values)) & set(map(folded, attribute.values))
            yield (
                f"column {excerpt(name)} has {'at least ' * (len(values) == _MOST_UNSEEN)}"
                f"{counted(len(values), 'value')} unseen in training: {show_names(values, 5)}"
                + ("; some differ only in case" if by_case else "")
            )
