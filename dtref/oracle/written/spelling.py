# SPDX-License-Identifier: MIT
"""The words of a student's answer: the table's own, those that nearly are, and the rest."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import product, takewhile
from operator import eq

from ...data.table import Table
from ...data.values import spelling
from ...errors import excerpt

_WORD = re.compile(r"(?<![^\W_])[^\W\d_]+(?![^\W_])")  # letters alone: "v1" is never taken for "v2"
_MEASURES = frozenset(
    [
        "entropy",
        "gain",
        "gains",
        "gainratio",
        "info",
        "infogain",
        "information",
        "ratio",
        "splitinfo",
        "gini",
        "impurity",
        "variance",
        "pure",
        "log",
        "ig",
        "gr",
    ]
)
_KEYWORDS = frozenset(
    [
        "if",
        "elif",
        "else",
        "otherwise",
        "when",
        "then",
        "and",
        "or",
        "not",
        "is",
        "in",
        "return",
        "def",
        "true",
        "false",
        "yes",
        "no",
        "none",
        "null",
        "missing",
        "known",
        "root",
        "node",
        "test",
        "split",
        "on",
        "rule",
        "class",
        "value",
        "leaf",
        "label",
        "answer",
        "predict",
        "prediction",
        "row",
        "obj",
        "feature",
        "np",
        "str",
        "array",
        "dtype",
    ]
)
_FORMULA = re.compile(r"\b[HEIGP] ?[(\[]|\blog_?2\b")
_PREFIXES = (  # to add one, drop one or put one for another makes a word with another meaning
    *("a", "ab", "an", "anti", "dis", "il", "im", "in", "ir", "mis", "non", "un"),
    *("ad", "de", "en", "ex", "out", "re", "pre", "pro", "post", "sub", "sup", "super"),
    *("hyper", "hypo", "inter", "intra", "extra", "endo", "ecto", "exo", "on", "off"),
    *("macro", "micro", "max", "min", "uni", "bi", "tri", "fe", "wo"),
    *("east", "west", "north", "south"),
)
_LONG_WORD = 7  # letters, from which two slips are overlooked


class Speller:
    """Knows the words of one table."""

    def __init__(self, table: Table) -> None:
        self._classes = _words_in([*map(spelling, table.classes)])
        self._columns = [
            (_words_in([each.name]), _words_in(each.values)) for each in table.attributes
        ]
        self._words = dict(self._classes)
        for name, values in self._columns:
            self._words.update({**name, **values})
        self._known = {**_words_in([table.target]), **self._words}
        self._near: dict[str, list[str]] = {}

    def names_a_measure(self, text: str) -> bool:
        measures = (_words_in([text]).keys() & _MEASURES) - self._known.keys()
        return bool(measures or _FORMULA.search(text))

    def names_the_table(self, text: str) -> bool:
        """Tell whether a text has a word of an attribute, a value or a class."""
        return not self._words.keys().isdisjoint(_words_in([text]))

    def classes_named(self, text: str) -> int:
        return len(self._classes.keys() & _words_in([text]))

    def foreign_words(self, text: str) -> int:
        """Count the words that no tree for this table needs."""
        words = [word.lower() for word in _WORD.findall(text)]
        return sum(word not in self._words and word not in _KEYWORDS for word in words)

    def line(self, line: str) -> tuple[str, list[str]]:
        """Respell each word that has one near match, and say so."""
        notes = []

        def respelt(found: re.Match[str]) -> str:
            right = self._meant(found[0].lower(), line)
            if right:
                notes.append(f"{excerpt(found[0])} is read as {excerpt(right)}")
            return right or found[0]

        return _WORD.sub(respelt, line), notes

    def _meant(self, word: str, line: str) -> str | None:
        if word in self._known or word in _KEYWORDS or word in _MEASURES:
            return None
        if word not in self._near:
            self._near[word] = _nearest(word, self._known)
        near = self._near[word]
        if near[1:]:  # prefer the values of a column that the line names
            on_the_line = _words_in([line]).keys()
            named = [values for name, values in self._columns if name.keys() <= on_the_line]
            near = [each for each in near if any(each in own for own in [self._classes, *named])]
        return self._known[near[0]] if len(near) == 1 else None


def _words_in(texts: Collection[str]) -> dict[str, str]:
    """Return each word as it is spelt, by its lower case."""
    return {word.lower(): word for text in texts for word in _WORD.findall(text)}


def _nearest(word: str, known: Collection[str]) -> list[str]:
    """Return the known words that are one slip away, or for a long word two if none is nearer."""
    allowed = (1, 2) if len(word) >= _LONG_WORD else (1,)
    for most in allowed:
        near = [each for each in known if max(len(each), len(word)) > 2]
        near = [each for each in near if _is_within(word, each, most)]
        near = [each for each in near if not _has_another_prefix(word, each, most)]
        if near:
            return near
    return []


def _has_another_prefix(typed: str, right: str, slips: int) -> bool:
    """Tell whether a change of prefix accounts for any of the slips between two words.

    >>> _has_another_prefix("unhealthy", "healthy", 2), _has_another_prefix("helathy", "healthy", 1)
    (True, False)
    """
    shorter, longer = sorted((typed, right), key=len)
    if longer.endswith(shorter) and len(longer) - len(shorter) > 1:
        return True  # it may be a prefix that is not listed
    for typed_prefix, right_prefix in product(_prefixes_of(typed), _prefixes_of(right)):
        stems = typed.removeprefix(typed_prefix), right.removeprefix(right_prefix)
        if typed_prefix != right_prefix and _is_within(*stems, slips - 1):
            return True
    return False


def _prefixes_of(word: str) -> list[str]:
    """Return what a word's prefix may be, which includes nothing."""
    return ["", *filter(word.startswith, _PREFIXES)]


def _is_within(typed: str, right: str, slips: int) -> bool:
    """Tell whether so many letters added, dropped, changed or swapped turn one into the other.

    >>> [_is_within(typed, "sunny", 1) for typed in ("suny", "sunnny", "sanny", "snuny", "sun")]
    [True, True, True, True, False]
    """
    if typed == right or not slips or abs(len(typed) - len(right)) > slips:
        return typed == right
    same = len([*takewhile(bool, map(eq, typed, right))])
    typed, right = typed[same:], right[same:]
    rests = [(typed[1:], right), (typed, right[1:]), (typed[1:], right[1:])]
    if typed[:2] == right[:2][::-1]:
        rests.append((typed[2:], right[2:]))
    return any(_is_within(one, other, slips - 1) for one, other in rests)
