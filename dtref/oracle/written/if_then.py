# SPDX-License-Identifier: MIT
"""Finding the tree that has some IF-THEN rules as its leaves.

A node may have any test that cuts through no rule. Where there are several, the rules mean the
same whichever comes first, so they are given an order that is right if there is one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from math import inf

from ...base.recursion import Recursion, solve
from ...errors import excerpt
from ...model.phrases import unwrapped
from ...rules import Box, Condition, Interval, OneOf
from ...tables import NOMINAL, Attribute, show_name
from ..claims import Claim
from ..judge.places import Judge, Place, branch_pairs
from ..judge.search import SEARCHED_IN_FULL
from .items import Item
from .sides import both, has_known, is_known, is_missing, meet, opposite, sided
from .wording import Wording

_IF = re.compile(r"(?:(?:r|rule)? ?\d+ ?[:.)]? *)?(?:else ?|el)?if\b", re.IGNORECASE)
_THEN = re.compile(r"(?:\bthen\b|--?>|=>|[→⇒])\W*\w", re.IGNORECASE)
_GOES_ON = re.compile(r"(?:and|then)\s", re.IGNORECASE)
_BREAKS_OFF = re.compile(r"\s(?:and|if)$", re.IGNORECASE)
_INNER_IF = re.compile(r"\sif\s", re.IGNORECASE)
_SECOND_TRIES = 2000  # how often, in all, to go back and put another right test first


@dataclass
class _Written:
    """One rule."""

    box: Box
    leaf: Claim
    item: Item


def _joined(lines: Sequence[Item], wording: Wording) -> list[Item]:
    """Put each rule on its first line, with its conditions before its answer."""
    rules: list[list[Item]] = []
    for line in lines:
        if not (rules and (_GOES_ON.match(line.text) or _breaks_off(rules[-1][-1].text, wording))):
            rules.append([])
        rules[-1].append(line)
    texts = (_turned(" ".join(line.text for line in rule), wording) for rule in rules)
    return [replace(rule[0], text=text) for rule, text in zip(rules, texts)]


def _breaks_off(text: str, wording: Wording) -> bool:
    """Tell whether a line ends in an AND or an IF that is no value or class."""
    if not _BREAKS_OFF.search(text) or wording.condition(text):
        return False
    return not any(wording.leaf(tail) for _, tail in wording.divided(text))


def _turned(text: str, wording: Wording) -> str:
    """Turn a rule that gives its answer first, as in "Play = No IF Wind = Strong"."""
    word = _INNER_IF.search(text)
    if word and wording.leaf(answer := text[: word.start()]):
        return f"IF {text[word.end() :].rstrip('.;')} THEN {answer}"
    return text


def are_rules(lines: Sequence[Item], wording: Wording) -> bool:
    rules = _joined(lines, wording)
    found = [bool(_IF.match(each.text) and _THEN.search(each.text)) for each in rules]
    is_flat = len({each.indent for each in rules}) == 1
    if is_flat and any(_joins_conditions(each.text, wording) for each in rules):
        return True
    if any(wording.condition(head) for head, _ in wording.divided(f"{rules[0].text}:")):
        return False  # it starts with a branch, even if that of a column named "if"
    return all(found) or (is_flat and any(found))


def _joins_conditions(text: str, wording: Wording) -> bool:
    """Tell a rule without its IF from a branch, whose value may hold an "and"."""
    heads = [head for head, _ in wording.divided(text)]
    return not any(map(wording.condition, heads)) and any(map(wording.conjunction, heads))


def claim_from_rules(
    lines: Sequence[Item], wording: Wording, judge: Judge, may_be_unfinished: bool
) -> Claim:
    rules = [_read_rule(item, wording) for item in _joined(lines, wording)]
    roots = []
    for each in chain([judge], judge.variants()):
        arranger = _Arranger(wording, each, may_be_unfinished)
        root, is_right = solve(arranger.node(rules, {}, each.top(Claim())))
        if is_right:
            return root
        roots.append(root)
    return roots[0]


def _read_rule(item: Item, wording: Wording) -> _Written:
    text = item.text[start.end() :] if (start := _IF.match(item.text)) else item.text
    for head, tail in wording.divided(text):
        leaf = wording.leaf(tail.strip())
        is_bare = not leaf or head.strip().lower() == "true"
        conditions = [] if is_bare else wording.conjunction(head)
        if conditions is None:
            conditions = wording.conjunction(unwrapped(head))
        if leaf and conditions is not None:
            box: Box = {}
            for each in conditions:
                box[each.attribute.name] = both(box.get(each.attribute.name, each), each)
            for name, each in box.items():
                if not meet(each, each):
                    raise item.error(f"no row can meet what this rule asks of {show_name(name)}")
            return _Written(box, leaf, item)
    pieces = re.split(r"(?i) and | then ", text)[:-1]
    wrong = next((piece.strip() for piece in pieces if not wording.condition(piece)), item.text)
    raise wording.unreadable(replace(item, text=wrong), None, wording.example(is_rule=True))


class _Arranger:
    """Builds the tree from the top down."""

    def __init__(self, wording: Wording, judge: Judge, may_be_unfinished: bool) -> None:
        self._wording, self._judge, self._tries = wording, judge, _SECOND_TRIES
        self._may_be_unfinished = may_be_unfinished

    def node(
        self, rules: list[_Written], known: Box, place: Place
    ) -> Recursion[tuple[Claim, bool]]:
        """Return the subtree of some rules below what is `known`, and if its tests are right."""
        attributes = {
            name: each.attribute
            for rule in rules
            for name, each in rule.box.items()
            if name not in known or both(each, known[name]) != known[name]
        }
        if len(rules) == 1 and not attributes:
            return replace(rules[0].leaf), True
        best, ways = self._judge.right_tests(place), []
        for attribute in attributes.values():
            for answers in self._ways(rules, attribute, place, best):
                test = self._wording.test(answers, known.get(attribute.name))
                test.children = [Claim() for _ in answers]
                ways.append((test, answers, self._is_among(test, best, place)))
        if not ways:
            forgotten = self._forgotten(rules, known, attributes)
            return (yield [self.node([*rules, forgotten], known, place)])[0]
        first = None
        for test, answers, is_right in [way for way in ways if way[2]] or ways[:1]:
            name, below = answers[0].attribute.name, []
            for answer, there in zip(answers, self._judge.below(place, test)):
                answer = both(known.get(name, answer), answer)
                part = [rule for rule in rules if meet(rule.box.get(name, answer), answer)]
                below.append(self.node(part, {**known, name: answer}, there))
            if first:
                self._tries -= len(rules)
            results = yield below
            test.children, first = [child for child, _ in results], first or test
            if is_right and all(is_sound for _, is_sound in results):
                return test, True
            if self._tries < 0:
                break
        assert first
        return first, False

    def _is_among(self, test: Claim, best: Sequence[Claim], place: Place) -> bool:
        """Rules that do not say where the missing cells go may mean the right side."""
        sides = [None, 0, 1] if test.missing is None else [test.missing]
        return any(
            branch_pairs(replace(test, missing=side), one, place, self._judge)
            for one in best
            for side in sides
        )

    def _ways(
        self, rules: list[_Written], attribute: Attribute, place: Place, best: Sequence[Claim]
    ) -> Iterator[list[Condition]]:
        """Yield the answers of each test on one attribute that cuts through no rule."""
        conditions = [rule.box[attribute.name] for rule in rules if attribute.name in rule.box]
        if len(conditions) < len(rules):
            return
        known = [each for each in conditions if has_known(each)]
        with_missing = [each for each in conditions if each.missing]
        if attribute.type == NOMINAL:
            ways = self._groupings(rules, known, place, best) if known else iter(())
        else:
            ways = _cuts(known)
        for answers in ways:
            if not with_missing:
                yield answers
                continue
            for side, answer in enumerate(answers):
                if all(meet(each, answer) for each in with_missing if has_known(each)):
                    yield [*answers[:side], sided(answer, True), *answers[side + 1 :]]
        if known and with_missing and not any(map(has_known, with_missing)):
            yield [is_known(attribute), is_missing(attribute)]

    def _groupings(
        self, rules: list[_Written], known: list[Condition], place: Place, best: Sequence[Claim]
    ) -> Iterator[list[Condition]]:
        """Yield the ways to divide the values of a nominal attribute."""
        attribute = known[0].attribute
        groups = _overlapping([each.values for each in known if isinstance(each, OneOf)])
        dialect, every = self._judge.dialect, frozenset().union(*groups)
        if len(groups) < 3 or not dialect.is_binary:
            if len(groups) > 1 or not any(each.attribute == attribute for each, _ in place.steps):
                yield [OneOf(attribute, group) for group in groups]
            return
        column = self._judge.problem.column(attribute)
        if dialect.subsets and len({row[column] for row, _ in place.rows}) > SEARCHED_IN_FULL + 1:
            raise rules[0].item.error(
                f"rules do not show in which order the many values of {show_name(attribute.name)} "
                "were divided; give the tree as indented lines"
            )
        for subset in [*(one.subset for one in best if one.attribute == attribute), groups[0]]:
            inside = frozenset().union(*(each for each in groups if each & (subset or set())))
            if inside and inside != every:
                yield [OneOf(attribute, inside), OneOf(attribute, every - inside)]

    def _forgotten(self, rules: list[_Written], known: Box, left: dict[str, Attribute]) -> _Written:
        """Return a rule without an answer for the side of a cut that has none. Or else refuse."""
        for name in [name for name in left if all(name in rule.box for rule in rules)]:
            if len({rule.box[name] for rule in rules}) == 1:
                own = rules[0].box[name]
                rest = _beside(own, known.get(name, is_known(left[name])))
                if self._may_be_unfinished and has_known(rest):
                    return _Written({**known, name: rest}, Claim(), rules[0].item)
                raise rules[0].item.error(
                    f"{excerpt(str(own))} lacks a branch; add a rule for the rest, such as '{rest}'"
                )
        raise rules[-1].item.error(
            f"this rule and that of line {rules[0].item.line} overlap, or no test parts them; give "
            "a rule for each leaf, with every test on the way to it, and do not simplify them"
        )


def _beside(own: Condition, possible: Condition) -> Condition:
    """Return some of what is possible that a condition leaves out."""
    rest = both(possible, opposite(own))
    if isinstance(own, Interval) and not has_known(rest):
        rest = both(possible, Interval(own.attribute, own.at_most))
    return rest if has_known(rest) else is_missing(own.attribute)


def _cuts(conditions: Sequence[Condition]) -> Iterator[list[Condition]]:
    """Yield the two sides of each cut that lies within none of some intervals."""
    ends = sorted((each.above, each.at_most) for each in conditions if isinstance(each, Interval))
    for top, (next_bottom, _) in zip(accumulate((high for _, high in ends), max), ends[1:]):
        if top <= next_bottom:
            attribute = conditions[0].attribute
            yield [Interval(attribute, -inf, top), Interval(attribute, top)]


def _overlapping(sets: Sequence[frozenset[str]]) -> list[frozenset[str]]:
    """Merge the sets that share a value, keeping their order."""
    group_of: dict[str, frozenset[str]] = {}
    for values in dict.fromkeys(sets):
        merged = values.union(*{group_of[value] for value in values if value in group_of})
        group_of.update(dict.fromkeys(merged, merged))
    return list(dict.fromkeys(group_of.values()))
