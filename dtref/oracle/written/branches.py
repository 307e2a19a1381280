# SPDX-License-Identifier: MIT
"""Reading a tree whose shape is given, by indentation or by nesting.

A node is a leaf; or its branches, each with a whole condition; or a heading with its branches
under it. A heading is an attribute, or a condition to which they answer yes and no.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Union

from ...base.recursion import Recursion, solve
from ...errors import excerpt
from ...model.phrases import opposite
from ...rules import Condition, Interval, OneOf
from ...tables import Attribute
from ..claims import Claim
from .items import Item
from .wording import Wording, is_cut

_Heading = Union[Attribute, Condition, None]
_Branch = tuple[Condition, list[Item]]
_KEYWORD = re.compile(r"^\s*(?:else if|elif|if|when)\b|(?:--?>|=>|[:→⇒]|\bthen)\s*$", re.IGNORECASE)
_CONDITIONAL = re.compile(r"(else |el)?if\b", re.IGNORECASE)
_TITLE = re.compile(r"^(?:root(?: node)?|node|test|split(?: on)?)\b ?[:=]?", re.IGNORECASE)
_REPLIES = {"yes": True, "true": True, "no": False, "false": False}


class BranchReader:
    """Turns items into claims."""

    def __init__(self, wording: Wording, is_binary: bool = True) -> None:
        self._wording, self._is_binary = wording, is_binary

    def tree(self, items: list[Item]) -> Claim:
        return solve(self._node(items))

    def _node(self, items: list[Item]) -> Recursion[Claim]:
        heading: _Heading = None
        if len(items) == 1:
            if not items[0].children and (leaf := self._wording.leaf(items[0].text)):
                return leaf
            if heading := self._heading(items[0]):
                items = items[0].children
        items, branches = list(items), list[_Branch]()
        while len(branches) < len(items):
            branches.append(self._next_branch(items, heading, branches))
        self._require_one_test(items, [answer for answer, _ in branches])
        branches.sort(key=lambda branch: getattr(branch[0], "at_most", 0))
        claim = self._wording.test([answer for answer, _ in branches])
        claim.children = yield [self._node(below) for _, below in branches]
        return claim

    def _next_branch(self, items: list[Item], heading: _Heading, done: list[_Branch]) -> _Branch:
        """Read the next item. "elif" and "else: if" mean the same, so one may become the other.

        Either is one more branch of a test with many; or else a new test below the first's "no".
        """
        item, place = items[len(done)], len(done)
        is_else = _KEYWORD.sub("", item.text).lower() == "else" and item is items[-1]
        inner = item.children[0] if is_else and item.children else item
        if done and (word := _CONDITIONAL.match(inner.text)) and (is_else or word[1]):
            first, asked = done[0][0], self._branch(inner, None, ())[0]
            is_more = isinstance(asked, OneOf) and not self._is_binary
            if asked == opposite(first) or (is_more and asked.attribute == first.attribute):
                items[place:] = item.children if is_else else items[place:]
            elif not is_else:
                items[place:] = [Item("else", item.line, item.indent, items[place:])]
        answer, below = self._branch(items[place], heading, done)
        self._wording.refuse_rounded(items[place], answer)
        return answer, below

    def _heading(self, item: Item) -> _Heading:
        if not item.children:
            return None
        question, named = self._wording.condition(item.text), self._wording.attribute(item.text)
        if not question:
            return named or self._wording.attribute(_TITLE.sub("", item.text))
        replies = [_REPLIES.get(re.split(r"\W", each.text)[0].lower()) for each in item.children]
        return named or (question if replies in ([True, False], [False, True]) else None)

    def _branch(self, item: Item, heading: _Heading, earlier: Sequence[_Branch]) -> _Branch:
        """Return an item's answer, and the items of the node that it leads to."""
        if item.children and (answer := self._answer(item.text, heading, earlier)):
            return answer, item.children
        for head, tail in self._wording.divided(item.text):
            rest = replace(item, text=tail.strip())
            is_leaf = self._wording.leaf(rest.text)
            if not (is_leaf or self._heading(rest)):
                continue
            answer = self._answer(head, heading, earlier)
            if answer and is_leaf and item.children:
                under = item.children[0]
                fault = f"{excerpt(under.text)} is indented under no test, but a leaf"
                raise under.error(f"{fault}; {self._wording.example()}")
            if answer:
                return answer, [rest]
        if self._answer(item.text, heading, earlier):
            raise item.error(f"{excerpt(item.text)} leads to nothing; {self._wording.example()}")
        raise self._wording.unreadable(item, heading if isinstance(heading, Attribute) else None)

    def _answer(self, text: str, heading: _Heading, earlier: Sequence[_Branch]) -> Condition | None:
        for form in dict.fromkeys((text, bare := _KEYWORD.sub("", text).strip())):
            own = self._wording.answer(heading, form) if isinstance(heading, Attribute) else None
            if found := own or self._wording.condition(form):
                return found
        if isinstance(heading, (Interval, OneOf)) and bare.lower() in _REPLIES:
            return heading if _REPLIES[bare.lower()] else opposite(heading)
        if bare.lower() not in ("else", "otherwise") or not earlier:
            return None
        taken = earlier[0][0]
        if isinstance(taken, OneOf):
            values = (getattr(answer, "values", ()) for answer, _ in earlier)
            taken = replace(taken, values=frozenset().union(*values))
        return opposite(taken)

    def _require_one_test(self, items: Sequence[Item], answers: Sequence[Condition]) -> None:
        seen: set[str] = set()
        for count, (item, answer) in enumerate(zip(items, answers), 1):
            if isinstance(answer, OneOf):
                belongs = seen.isdisjoint(answer.values)
                if not belongs and answer in answers[: count - 1]:
                    raise item.error(f"the branch {excerpt(item.text)} comes twice; drop one")
                seen.update(answer.values)
            else:
                belongs = count == 1 or is_cut(answers[:count]) or is_cut(answers[:count][::-1])
            if not belongs or answer.attribute.name != answers[0].attribute.name:
                raise item.error(
                    f"the branch {excerpt(item.text)} does not belong to the test of "
                    f"{excerpt(items[0].text)}; a test has one attribute, and each of its values "
                    "once or both sides of one threshold, as in 'x <= 5' and 'x > 5'"
                )
        if len(answers) == 1 and isinstance(answers[0], Interval):
            raise items[0].error(
                f"the test of {excerpt(items[0].text)} lacks a branch; "
                f"add '{opposite(answers[0])}', indented as far"
            )
