# SPDX-License-Identifier: MIT
"""What ID3 or CART may do at a node: stop, or make which tests.

An attribute may have several *options* at a node: tied thresholds, or a test that is only
within rounding of `min_leaf`. A node is right if some choice among the options makes it so.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Optional

from ...tables import NOMINAL
from ..claims import Claim
from ..dialects import Dialect
from ..problem import Problem
from .missing import Policy, share_out, to_side
from .places import Judge, Place
from .scores import LEEWAY, NOISE, Division, beats
from .search import forgiving, send
from .targets import Examples

Options = list[tuple[Any, Optional[Division]]]  # (the fixed cut behind it, if any; the test)
_TINY_GAIN = 1e-6
_MOST_ABSENT = 100  # values; with more, dtref's branches may change places


class Choices(Judge):
    """Applies the rules for stopping and choosing to one node at a time."""

    def __init__(self, problem: Problem, dialect: Dialect, policy: Policy = share_out) -> None:
        super().__init__(problem, dialect)
        self.policy, self.total = policy, sum(weight for _, weight in self.root)
        self.unsearched: list[tuple[Place, int]] = []  # where an attribute had too many values
        self.fixed: dict[int, list[Any]] = {}  # the whole table's best cuts that are still open
        for column, attribute in enumerate(problem.attributes):
            if dialect.once and attribute.type != NOMINAL:
                cuts = self.finalists(self.divisions(self.root, column) or [], column)
                self.fixed[column] = [cut and cut.description for cut in cuts]
        self._idle: dict[Claim, set[int]] = {}  # the attributes that gained nothing at each test
        self._has_tied_cuts = any(cuts[1:] for cuts in self.fixed.values())  # before any narrowing

    def parts(self, test: Claim, rows: Examples) -> list[Examples]:
        parts, unknown, strays = send(test, rows, self.problem.column(test.attribute))
        if self.dialect.by_side:
            return to_side(self.sides(test, rows)[0], parts, unknown) if unknown else parts
        return self.policy([*parts, strays] if strays else parts, unknown)[: len(parts)]

    def below(self, place: Place, claim: Claim) -> list[Place]:
        if "drops-idle-attributes" in self.dialect.names:
            self._idle[claim] = {
                column
                for column, choices in self.options(place).items()
                if any(not x or x.gains_nothing(self.dialect.criterion) for _, x in choices)
            }
        return super().below(place, claim)

    def sides(self, test: Claim, rows: Examples) -> list[int]:
        """Return the child that takes the missing cells, or if that is unsaid each best one."""
        if test.missing is not None:
            return [test.missing]
        parts, unknown, _ = send(test, rows, self.problem.column(test.attribute))
        if not unknown:
            return []
        tried = {
            side: self.divide(to_side(side, parts, unknown), [])
            for side in reversed(range(len(parts)))
        }
        allowed = self.finalists(list(tried.values()), self.problem.column(test.attribute))
        return [side for side, each in tried.items() if each in allowed] or [*tried][:1]

    def division_by(self, test: Claim, rows: Examples) -> Division:
        """Return what a test makes of some rows, for scoring."""
        if self.dialect.by_side:
            return self.divide(self.parts(test, rows), [])
        return self.divide(*send(test, rows, self.problem.column(test.attribute))[:2])

    def right_tests(self, place: Place) -> list[Claim]:
        return [self.claim(*winner) for winner in self.winners(self.options(place))]

    def grown_test(self, place: Place) -> Claim | None:
        """Of tied attributes dtref takes the first, and of tied cuts the lowest."""
        options = self.options(place)
        column, division = next(self.winners(options), (0, None))
        is_searched = len(options) == len(self.columns(place)) and not self.dialect.names
        if not (division and is_searched) or self._has_tied_cuts or self.needs_no_test(place):
            return None
        own = self.claim(column, division)
        rivals = (each for choices in options.values() for _, each in choices if each)
        is_firm = all(map(self.must_consider, rivals)) and not self.may_forgo(place, division)
        if self.dialect.criterion == "gain_ratio":  # cuts that tie by gain differ in their ratios
            is_firm &= not any(each[1:] for each in options.values())
        elif own.threshold is None:
            is_firm &= not options[column][1:]
        is_firm &= not self.dialect.max_leaves
        if own.attribute and own.subset:  # its first branch has the first value that is present
            cells = {row[column] for row, _ in place.rows}
            is_firm &= next(value for value in own.attribute.values if value in cells) in own.subset
            is_firm &= len(own.attribute.values) - len(cells - {None}) <= _MOST_ABSENT
        return own if is_firm else None

    def columns(self, place: Place) -> Sequence[int]:
        """Return the attributes that may be tested here."""
        return range(len(self.problem.attributes))

    def options(self, place: Place) -> dict[int, Options]:
        """Return what each attribute may put forward here."""
        options: dict[int, Options] = {}
        struck_off = place.used() if "no-reuse" in self.dialect.names else frozenset()
        for column in self.columns(place):
            if self.problem.attributes[column].name in struck_off:
                continue
            divisions = self.divisions(place.rows, column)
            if divisions is None:
                self.unsearched.append((place, column))
            elif column in self.fixed:
                options[column] = self._fixed_options(column, divisions)
            else:
                options[column] = [(None, each) for each in self.finalists(divisions, column)]
        if place.steps:
            parent, _ = place.steps[-1]
            for column in self._idle.get(parent, ()):
                options.get(column, []).append((None, None))  # it may have put nothing forward
        return options

    def winners(self, options: dict[int, Options]) -> Iterator[tuple[int, Division]]:
        """Yield each test that no other attribute is sure to beat."""
        criterion = self.dialect.criterion
        for column, choices in options.items():
            others = [each for other, each in options.items() if other != column]
            for mine in filter(None, (each for _, each in choices)):
                if all(any(not o or not beats(o, mine, criterion) for _, o in x) for x in others):
                    yield column, mine

    def is_settled(self, place: Place) -> bool:
        """Tell whether the rows have one class or number, or there are none."""
        return self.target.is_settled(place.counts)

    def barrier(self, place: Place) -> str:
        """Say what forbids any test here; nothing if nothing does."""
        if self.learner.max_depth is not None and len(place.steps) >= self.learner.max_depth:
            return "it is at the maximum depth"
        is_light = self.size(place) < forgiving(self.learner.min_split)
        return "it weighs less than min_split" if is_light else ""

    def needs_no_test(self, place: Place) -> bool:
        """Tell whether a node may be a leaf whatever its tests score."""
        size, least = self.size(place), self.learner.min_split
        in_doubt = not isinstance(size, int) and least > 0 and size < least + LEEWAY
        return self.is_settled(place) or in_doubt or bool(self.barrier(place))

    def may_forgo(self, place: Place, division: Division) -> bool:
        """Tell whether a test gains too little to be insisted on."""
        if self.dialect.stops_at_zero_gain and division.gains_nothing(self.dialect.criterion):
            return True
        if "tiny-gain-stop" in self.dialect.names:
            score = division.score(self.dialect.criterion) - division.slack
            if score * division.unit * division.weight < _TINY_GAIN:
                return True
        least = self.learner.min_gain
        return least > 0 and self.worth(place, division) < least + self._doubt(division)

    def must_forgo(self, place: Place, division: Division) -> bool:
        return self.worth(place, division) < self.learner.min_gain - self._doubt(division)

    def worth(self, place: Place, division: Division) -> float:
        """Return what `min_gain` is compared with."""
        if "min-gain-by-share" in self.dialect.names:
            return self.saving(place, division)
        return max(division.score(self.dialect.criterion), 0.0) * division.unit

    def saving(self, place: Place, division: Division) -> float:
        """Return how far a test lowers the impurity of the whole tree."""
        return max(division.score(self.dialect.criterion), 0.0) * division.unit * self.share(place)

    def sure_saving(self, place: Place) -> float:
        """Return what the best test saves at least, whichever option each attribute takes."""
        return max(
            min(self.saving(place, each) if each else 0.0 for _, each in choices)
            for choices in self.options(place).values()
        )

    def share(self, place: Place) -> float:
        """Return a node's part of all the weight."""
        return float(self.target.weight(place.counts) / self.total)

    def size(self, place: Place) -> float:
        """Return what `min_split` is compared with."""
        weight: float = self.target.weight(place.counts)
        return len(place.rows) if "min-leaf-in-rows" in self.dialect.names else weight

    def _doubt(self, division: Division) -> float:
        if self.dialect.criterion == "variance":
            share = self.learner.min_gain
        elif division.is_whole:
            share = min(self.learner.min_gain, 1)
        else:
            share = 1
        return (LEEWAY + NOISE) * share + (1e-14 + division.slack) * division.unit

    def _fixed_options(self, column: int, divisions: list[Division]) -> Options:
        options: Options = []
        for cut in self.fixed[column]:
            gaps = (
                each for each in divisions if each.description[0] <= cut[0] < each.description[1]
            )
            division = next(gaps, None) if cut else None
            if division and self.may_take(division):
                options.append((cut, division))
            if not (division and self.must_consider(division)):
                options.append((cut, None))
        return options
