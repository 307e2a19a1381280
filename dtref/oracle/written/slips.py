# SPDX-License-Identifier: MIT
"""What a marker overlooks in a student's answer: misspellings, and the working around the tree."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import takewhile
from operator import eq

from ...base.words import counted, show_names
from ...data.table import Table
from ...data.values import spelling
from ...errors import ModelError, excerpt
from .items import Item, items_of_lines, lines_of
from .wording import Wording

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
_RESULT = re.compile(r"(?:(?<![<>!=])=|[≈:]) *[-\u2212]?[\d.,]*\d(?: bits?)?\W*$")
_SIGN = re.compile(r"[=<>≤≥→⇒]")
_PART_OF_A_DICT = re.compile(r"""^["'‘“]|[{}]""")
_LONG_WORD = 7  # letters, from which two slips are overlooked


def without_slips(text: str, table: Table) -> tuple[str, list[str]]:
    """Return an answer with its words respelt and its working blanked, and a note of each change.

    Every line keeps its number.
    """
    speller, wording = _Speller(table), Wording(table, text)
    typed = re.split(r"\r\n?|\n", text)
    respelt = [speller.line(line) for line in typed]
    lines = [line for line, _ in respelt]
    items = lines_of("\n".join(lines), [attribute.name for attribute in table.attributes])
    items_of_lines(items)  # so that each knows whether any line lies under it
    notes, skipped = [], []
    for item in items:
        if speller.is_working(typed[item.line - 1]) and not _is_of_the_tree(item, wording, speller):
            lines[item.line - 1] = ""
            skipped.append(item.line)
        else:
            notes += [f"line {item.line}: {note}" for note in respelt[item.line - 1][1]]
    if len(skipped) == len(items):
        raise ModelError(f"no line of it is part of a tree; {wording.example()}")
    if skipped:
        notes.append(f"skipped {counted(len(skipped), 'line')} of working: {show_names(skipped)}")
    return "\n".join(lines), notes


def _is_of_the_tree(item: Item, wording: Wording, speller: _Speller) -> bool:
    text = item.text
    if wording.leaf(text) or wording.heading(item) or wording.condition(text):
        return True
    return any(
        wording.leaf(tail.split(",")[0]) and not speller.names_a_measure(head)
        for head, tail in wording.divided(text)
    )


class _Speller:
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

    def is_working(self, line: str) -> bool:
        """Tell whether a line looks like arithmetic, a title or a sentence."""
        if _PART_OF_A_DICT.search(line.strip()):
            return False
        if self.names_a_measure(line) or (_RESULT.search(line) and not re.search("[<>≤≥]", line)):
            return True
        words = [word.lower() for word in _WORD.findall(line)]
        foreign = [word for word in words if word not in self._words and word not in _KEYWORDS]
        is_title = bool(foreign) and self._words.keys().isdisjoint(words)
        return (is_title or len(foreign) > 1) and not _SIGN.search(line)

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
    for most in (1, 2) if len(word) >= _LONG_WORD else (1,):
        near = [each for each in known if max(len(each), len(word)) > 2]
        if near := [each for each in near if _is_within(word, each, most)]:
            return near
    return []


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
