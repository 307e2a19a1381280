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
from ...rules import Box, Condition, Interval, OneOf
from ...tables import Attribute
from ..claims import Claim
from .items import Item
from .sides import both, has_known, opposite, sided
from .wording import Wording, is_cut

_Heading = Union[Attribute, Condition, None]
_Branch = tuple[Condition, list[Item]]
_KEYWORD = re.compile(r"^\s*(?:else if|elif|if|when)\b|(?:--?>|=>|[:→⇒]|\bthen)\s*$", re.IGNORECASE)
_CONDITIONAL = re.compile(r"(else |el)?if\b", re.IGNORECASE)
_ELSE = re.compile(r"(else|otherwise)\b", re.IGNORECASE)
_REPLIES = {"yes": True, "true": True, "no": False, "false": False}


class BranchReader:
    """Turns items into claims."""

    def __init__(self, wording: Wording, is_binary: bool, may_be_unfinished: bool) -> None:
        self._wording, self._is_binary = wording, is_binary
        self._may_be_unfinished = may_be_unfinished

    def tree(self, items: list[Item]) -> Claim:
        return solve(self._node(items, {}))

    def _node(self, items: list[Item], known: Box) -> Recursion[Claim]:
        """Read a node, below the conditions that are `known`."""
        if not items:
            return Claim()
        heading: _Heading = None
        if len(items) == 1:
            if not items[0].children and (end := self._end(items[0].text)):
                return end
            if heading := self._heading(items[0]):
                items = items[0].children
        items = self._levelled(items, heading) if self._may_be_unfinished else list(items)
        branches = self._branches(items, heading)
        answers = [answer for answer, _ in branches]
        name = answers[0].attribute.name
        claim = self._wording.test(answers, known.get(name))
        claim.children = yield [
            self._node(below, {**known, name: both(known.get(name, answer), answer)})
            for answer, below in branches
        ]
        return claim

    def _end(self, text: str) -> Claim | None:
        """Read a leaf. An unfinished tree may also end in a blank, or in an attribute's name."""
        leaf = self._wording.leaf(text)
        if leaf or not self._may_be_unfinished:
            return leaf
        named = self._wording.title(text)
        if named is None:
            return Claim() if self._wording.is_blank(text) else None
        if not named.values or (self._is_binary and len(named.values) > 2):
            return Claim()  # the name does not tell which test is meant
        test = self._wording.test([OneOf(named, frozenset([value])) for value in named.values])
        test.children = [Claim() for _ in named.values]
        return test

    def _levelled(self, items: list[Item], heading: _Heading) -> list[Item]:
        """Nothing lies under a leaf, so a line indented further than one is the next branch."""
        level, waiting = [], items[::-1]
        while waiting:
            item = waiting.pop()
            if item.children and self._ends_in_a_leaf(item.text, heading):
                waiting += item.children[::-1]
                item = replace(item, children=[])
            level.append(item)
        return level

    def _ends_in_a_leaf(self, text: str, heading: _Heading) -> bool:
        is_whole = self._answer(text, heading, ())
        tails = (tail for _, tail in self._wording.divided(text))
        return not is_whole and any(map(self._wording.leaf, tails))

    def _branches(self, items: list[Item], heading: _Heading) -> list[_Branch]:
        """Read all the branches of one test. The lower side of a cut comes first."""
        branches: list[_Branch] = []
        while len(branches) < len(items):
            if len(branches) == len(items) - 1 and _is_fallback(items[-1], branches):
                if self._holds_a_test(items[-1]):
                    raise items[-1].error(
                        "no value reaches this last branch, yet it holds a test; "
                        "delete it, or indent it under the branch that it belongs to"
                    )
                break
            branches.append(self._next_branch(items, heading, branches))
        first = branches[0][0]
        if len(branches) == 1 and isinstance(first, Interval):
            if not self._may_be_unfinished:
                raise items[0].error(
                    f"the test of {excerpt(items[0].text)} lacks a branch; "
                    f"add '{opposite(first)}', indented as far"
                )
            branches.append((opposite(first), []))
        _require_one_test(items, [answer for answer, _ in branches])
        return sorted(branches, key=lambda branch: getattr(branch[0], "above", 0))

    def _holds_a_test(self, fallback: Item) -> bool:
        """Tell an "else" that asks something from one that only answers or raises an error."""
        if any(child.children for child in fallback.children):
            return True
        own = _ELSE.sub("", fallback.text, count=1).lstrip(" :")
        lines = [own, *(child.text for child in fallback.children)]
        return any(_CONDITIONAL.match(line) or self._wording.subject(line) for line in lines)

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
            if sided(asked, False) == sided(opposite(first), False) or (
                is_more and asked.attribute == first.attribute
            ):
                if is_else:
                    items[place:] = item.children
            elif not is_else:
                items[place:] = [Item("else", item.line, item.indent, items[place:])]
        answer, below = self._branch(items[place], heading, done)
        self._wording.refuse_rounded(items[place], answer)
        return answer, below

    def _heading(self, item: Item) -> _Heading:
        if not item.children:
            return None
        question, named = self._wording.condition(item.text), self._wording.heading(item)
        replies = [_REPLIES.get(re.split(r"\W", each.text)[0].lower()) for each in item.children]
        return named or (question if replies in ([True, False], [False, True]) else None)

    def _branch(self, item: Item, heading: _Heading, earlier: Sequence[_Branch]) -> _Branch:
        """Return an item's answer, and the items of the node that it leads to."""
        if item.children and (answer := self._answer(item.text, heading, earlier)):
            return answer, item.children
        for head, tail in self._wording.divided(item.text):
            rest = replace(item, text=tail.strip())
            is_leaf = self._wording.leaf(rest.text)
            is_end = not item.children and self._end(rest.text)
            if not (is_leaf or is_end or self._heading(rest)):
                continue
            answer = self._answer(head, heading, earlier)
            if answer and is_leaf and item.children:
                under = item.children[0]
                fault = f"{excerpt(under.text)} is indented under no test, but a leaf"
                raise under.error(f"{fault}; {self._wording.example()}")
            if answer:
                return answer, [rest]
        if answer := self._answer(item.text, heading, earlier):
            if self._may_be_unfinished:
                return answer, []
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
        return _rest(earlier)


def _rest(earlier: Sequence[_Branch]) -> Condition:
    """Return what the branches so far leave for an "else"."""
    taken = earlier[0][0]
    if isinstance(taken, OneOf):
        values = (getattr(answer, "values", ()) for answer, _ in earlier)
        taken = replace(taken, values=frozenset().union(*values))
    return opposite(taken)


def _is_fallback(item: Item, earlier: Sequence[_Branch]) -> bool:
    """Tell whether an item is an "else" that no known cell can reach, as generated code has."""
    if len(earlier) < 2 or not _ELSE.match(item.text):
        return False
    answers = [answer for answer, _ in earlier]
    return is_cut(answers) or is_cut(answers[::-1]) or not has_known(_rest(earlier))


def _require_one_test(items: Sequence[Item], answers: Sequence[Condition]) -> None:
    seen: set[str] = set()
    for count, (item, answer) in enumerate(zip(items, answers), 1):
        if isinstance(answer, OneOf):
            belongs = seen.isdisjoint(answer.values)
            if not belongs and answer in answers[: count - 1]:
                raise item.error(f"the branch {excerpt(item.text)} comes twice; drop one")
            seen.update(answer.values)
        else:
            belongs = count == 1 or is_cut(answers[:count]) or is_cut(answers[:count][::-1])
        if answer.missing and any(each.missing for each in answers[: count - 1]):
            raise item.error("two branches of one test take the missing cells; keep one")
        if not belongs or answer.attribute.name != answers[0].attribute.name:
            raise item.error(
                f"the branch {excerpt(item.text)} does not belong to the test of "
                f"{excerpt(items[0].text)}; a test has one attribute, and each of its values "
                "once or both sides of one threshold, as in 'x <= 5' and 'x > 5'"
            )
