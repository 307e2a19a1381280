# SPDX-License-Identifier: MIT
"""What a marker overlooks in a student's answer: misspellings, and the working around the tree.

The tree runs from its first leaf to its last, and takes in the lines above them. Within it, a line
is skipped only if it looks like working. Outside it, a line is kept only if it reads as a branch.
A line that looks like a leaf is never skipped, so a branch that cannot be read is not lost.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...base.words import counted, show_names
from ...data.table import Table
from ...data.values import spelling
from ...errors import ModelError
from .items import Item, items_of_lines, lines_of
from .spelling import Speller
from .wording import Wording

_RESULT = re.compile(r"(?:(?<![<>!=])=|[≈:]) *[-\u2212]?[\d.,]*\d(?: bits?)?\W*$")
_SUM = re.compile(r"\d[ )]*[-+*/×·\u2212] *[(\d]")
_SIGN = re.compile(r"[=<>≤≥→⇒]")
_AFTER_A_NAME = re.compile(r"(?i)!=|[=<>≤≥≠∈∉:→⇒]|--?>|\b(?:is|in|not)\b")
_COMPARISON = re.compile(r"[^=<>≤≥:]+(?:[<>!=]?=|[<>≤≥])[^=<>≤≥:]+")
_PART_OF_A_DICT = re.compile(
    r"""^["'‘“]|\{\s*(?:["'‘“]|[\w.]+ *[(:]|$)|:[^:{}]*\}[\s},;)]*$|^[\s{}\[\](),]+$|[dD]ict\("""
)
_JOINING_WORD = re.compile(r"(?i)^(?:(?:r|rule)? ?\d+ ?[:.)]? *)?(?:if|elif|and)\b|\b(?:and|then)$")
_RULE = re.compile(r"(?i)(?:(?:r|rule)? ?\d+ ?[:.)]? *)?if\b.*\bthen\b")
_SLOPES = re.compile(r"/[\s|/_]*\\[\s|/\\_]*")
_DECORATION = re.compile(r"(?<=\S)\s+(?:#|//)\s.*|\*\*")  # a comment, or Markdown's bold


def without_slips(text: str, table: Table) -> tuple[str, list[str]]:
    """Return an answer with its words respelt and its working blanked, and a note of each change.

    Every line keeps its number.
    """
    speller, wording = Speller(table), Wording(table, text)
    names = [attribute.name for attribute in table.attributes]
    typed = re.split(r"\r\n?|\n", text)
    respelt = [speller.line(line) for line in _undecorated(typed, table)]
    lines = [line for line, _ in respelt]
    items = lines_of("\n".join(lines), names)
    items_of_lines(items)  # so that each knows the lines that lie under it
    tree = _Sieve(table, wording, speller).tree(items, typed)
    if not tree:
        raise ModelError(f"no line of it is part of a tree; {wording.example()}")
    working = sorted({item.line for item in items} - {item.line for item in tree})
    rules = _rules_after(tree)
    notes = [f"line {item.line}: {note}" for item in tree for note in respelt[item.line - 1][1]]
    for what, numbers in (("working", working), ("rules after the tree", rules)):
        if numbers:
            count = counted(len(numbers), "line")
            notes.append(f"skipped {count} of {what}: {show_names(numbers)}")
        for number in numbers:
            lines[number - 1] = ""
    return "\n".join(lines), notes


def _undecorated(lines: list[str], table: Table) -> list[str]:
    """Take off comments and bold type, unless the table's own names have their signs."""
    names = [name for each in table.attributes for name in (each.name, *each.values)]
    if any(_DECORATION.search(f"= {name} ") for name in [*names, *map(spelling, table.classes)]):
        return lines
    return [line if line.startswith("def ") else _DECORATION.sub("", line) for line in lines]


def _rules_after(tree: Sequence[Item]) -> list[int]:
    """Return the lines of the rules, if an answer gives an indented tree and then its rules."""
    first = next((place for place, item in enumerate(tree) if _RULE.match(item.text)), 0)
    branches, rules = tree[:first], tree[first:]
    is_indented = len({item.indent for item in branches}) > 1
    is_code = any(_JOINING_WORD.search(item.text) for item in branches)
    if is_indented and not is_code and all(_RULE.match(item.text) for item in rules):
        return [item.line for item in rules]
    return []


class _Sieve:
    """Parts the lines of a tree from the working."""

    def __init__(self, table: Table, wording: Wording, speller: Speller) -> None:
        self._attributes, self._wording, self._speller = table.attributes, wording, speller

    def tree(self, items: Sequence[Item], typed: Sequence[str]) -> list[Item]:
        """Return the items that are of the tree. `typed` has each line before it was respelt."""
        if drawn := next((item for item in items if _SLOPES.fullmatch(item.text)), None):
            raise drawn.error(f"a tree drawn with / and \\ is not read; {self._wording.example()}")
        leaves = [place for place, item in enumerate(items) if self._looks_like_a_leaf(item.text)]
        inside = set(items[leaves[0] : leaves[-1] + 1] if leaves else ())
        for item in reversed(items):
            if not inside.isdisjoint(item.children):
                inside.add(item)
        kept = {items[place] for place in leaves}
        kept |= {item for item in inside if self._stays_inside(item, typed[item.line - 1])}
        asked = {self._wording.condition(item.text) for item in kept} - {None}
        for item in items:
            is_repeated = self._wording.condition(item.text) in asked  # as a title in the working
            if item not in inside and not is_repeated and self._starts_a_branch(item):
                kept.add(item)
            if item in kept:
                kept.update(filter(self._is_unfinished, set(item.children) - inside))
        return [item for item in items if item in kept] or self._lone_root(items)

    def _lone_root(self, items: Sequence[Item]) -> list[Item]:
        """Return the line that names the root, if the answer goes no further, even in prose."""
        titles = [item for item in items if self._wording.title(item.text)]
        goes_on = any(self._speller.classes_named(item.text) for item in items)
        return titles if len(titles) == 1 and not goes_on else []

    def _looks_like_a_leaf(self, text: str) -> bool:
        """Tell whether a line gives a leaf, even one that cannot be read, or is part of a dict."""
        if _PART_OF_A_DICT.search(text) or self._wording.leaf(text):
            return True
        answer, *condition = re.split(r"(?i)\sif\s", text, maxsplit=1)
        if condition and self._wording.leaf(answer):
            return True
        if any(self._leads_to_a_leaf(*parts) for parts in self._wording.divided(text)):
            return True
        return self._hints_at_a_leaf(text)

    def _leads_to_a_leaf(self, head: str, tail: str) -> bool:
        if self._speller.names_a_measure(head) and not self._is_branch(head):
            return False
        if self._wording.leaf(tail) or self._wording.leaf(tail.split(",")[0]):
            return bool(_SIGN.search(head)) or self._speller.foreign_words(head) < 2
        if self._wording.condition(head):  # with a class that the table lacks, and not a figure
            return tail.strip(" .").isalpha() and not self._speller.names_a_measure(tail)
        return bool(_COMPARISON.fullmatch(head)) and tail.strip(" .").isalnum()

    def _hints_at_a_leaf(self, text: str) -> bool:
        """Tell whether a line has one class, and a condition or only the table's own words."""
        speller = self._speller
        if speller.classes_named(text) != 1 or speller.names_a_measure(text):
            return False
        first, *rest = _AFTER_A_NAME.split(text, maxsplit=1)
        if rest and self._wording.attribute(_JOINING_WORD.sub("", first)):
            return True
        return self._is_branch(first) or not speller.foreign_words(text)

    def _stays_inside(self, item: Item, typed: str) -> bool:
        if self._wording.heading(item) or self._is_branch(item.text):
            return True
        speller, has_sign = self._speller, _SIGN.search(item.text)
        is_result = _RESULT.search(typed) and not re.search("[<>≤≥]", typed)
        if is_result or speller.names_a_measure(typed):
            return False
        foreign = speller.foreign_words(typed)
        if speller.names_the_table(typed):
            return bool(has_sign) or foreign < 2
        is_reply = re.match(r"(?i)else|otherwise|yes|no|true|false|is\b", item.text)
        return not _SUM.search(typed) and bool(has_sign or (is_reply and not foreign))

    def _starts_a_branch(self, item: Item) -> bool:
        """Tell whether a line without a leaf under it stands as a branch, or starts a rule."""
        if self._wording.heading(item):
            return any(map(self._is_unfinished, item.children))
        bare = _JOINING_WORD.sub("", item.text)
        if bare != item.text:
            return bool(self._wording.conjunction(bare))
        return self._is_unfinished(item) and any(map(self._wording.condition, self._heads(item)))

    def _is_unfinished(self, item: Item) -> bool:
        """Tell whether a line is a branch that stops short, or an attribute that is to come."""
        if self._is_branch(item.text) or self._wording.title(item.text):
            return True
        return any(
            self._is_branch(head) and (self._wording.title(tail) or self._wording.is_blank(tail))
            for head, tail in self._wording.divided(item.text)
        )

    def _heads(self, item: Item) -> list[str]:
        return [item.text, *(head for head, _ in self._wording.divided(item.text))]

    def _is_branch(self, text: str) -> bool:
        """Tell whether a text is a condition, or what follows an attribute's name in one."""
        answers = (self._wording.answer(attribute, text) for attribute in self._attributes)
        return bool(self._wording.condition(text)) or any(answers)
