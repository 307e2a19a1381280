# SPDX-License-Identifier: MIT
"""The flags that could be added to a command, and the dialect that each would give."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_FLOOR, Context, Decimal
from typing import Any

from ...api import catalogue
from ...data.table import CLASSIFICATION
from ...store.flags import flag
from ...tables import exact_number
from ..dialects import DIALECTS, Dialect
from ..judge.choices import Choices
from ..judge.submission import Submission

_CRITERIA = {"id3": ("gain", "gain_ratio", "gini"), "cart": ("gini", "gain"), "c45": (None,)}
_ALGORITHMS = {
    "id3": "it is ID3, whose nominal tests have a branch for each value",
    "cart": "it is CART, whose nominal tests are subsets",
    "c45": "it is J48's C4.5",
}
_MEANINGS: dict[str, dict[Any, str]] = {
    "discretize": {
        "once": "thresholds are chosen once",
        "node": "thresholds are chosen at each node",
    },
    "bonferroni": {True: "each p is adjusted", False: "no p is adjusted"},
    "missing": {
        "drop": "rows with missing cells are dropped",
        "fractional": "rows with missing cells are shared out",
        "side": "rows with missing cells go to the better side",
    },
    **{
        name: dict.fromkeys((True, False), "J48 is run with another option")
        for name in ("prune", "raising", "collapse", "binary", "mdl", "snap", "laplace")
    },
}
_LIMITS = {
    "max_depth": "the depth is limited to {}",
    "min_leaf": "a branch needs a weight of {}",
    "min_split": "a node needs a weight of {} to be split",
    "min_gain": "a test needs a score of {}",
    "alpha": "a leaf has a price of {}",
}
_SHARE_WITH_TESTS = 0.1  # of the trees; with fewer, a limit would only excuse not growing
_FEW_TESTS = 3  # and with fewer in all, some limit would fit by chance


@dataclass(frozen=True)
class Amendment:
    """One more flag, or for another algorithm perhaps two."""

    option: str
    words: tuple[str, ...]
    meaning: str
    dialect: Dialect

    def __str__(self) -> str:
        return f"{self.meaning} ({' '.join(self.words)})"


class Amendments:
    """Proposes flags for some trees. A limit is the tightest that their tests keep to."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        grown = [each for each in submissions if each.root.children]
        self._grown = grown if len(grown) >= _SHARE_WITH_TESTS * len(submissions) else []
        self._limits: dict[object, dict[str, list[float]]] = {}

    def of(self, dialect: Dialect) -> Iterator[Amendment]:
        """Yield the amendments that keep the algorithm."""
        learner = dialect.learner
        if learner.algorithm in ("id3", "cart"):
            yield from _other_conventions(dialect)
        criteria = _CRITERIA.get(learner.algorithm, ()) if dialect.task == CLASSIFICATION else ()
        wordings = {name: f"the criterion is {name}" for name in criteria}
        meanings = {"criterion": wordings, **_MEANINGS}
        if self._grown and learner.algorithm != "chaid":
            for name, values in self._fitting_limits(dialect).items():
                meanings[name] = {value: _LIMITS[name].format(value) for value in values}
        for name in [each for each in meanings if each in catalogue.options_of(learner.algorithm)]:
            for value, meaning in meanings[name].items():
                is_known = name != "missing" or value in learner.missing_rules
                if is_known and value != getattr(learner, name):
                    options = {**catalogue.learner_to_json(learner), name: value}
                    other = replace(dialect, learner=catalogue.learner_from_json(options))
                    yield Amendment(name, tuple(flag(name, value)), meaning, other)

    def switches(self, dialect: Dialect) -> Iterator[Amendment]:
        """Yield the other algorithms to which the options that were given also apply."""
        learner = dialect.learner
        if not self._grown or dialect.task != CLASSIFICATION or learner.algorithm == "chaid":
            return
        usual, own = catalogue.kind_of(learner.algorithm)(), getattr(learner, "criterion", None)
        given = {
            name: getattr(learner, name)
            for name in catalogue.options_of(learner.algorithm)
            if name != "criterion" and getattr(learner, name) != getattr(usual, name)
        }
        is_plain = dialect == Dialect(learner)
        for algorithm, criteria in _CRITERIA.items():
            fits = given.keys() <= set(catalogue.options_of(algorithm))
            fits &= learner.missing in catalogue.kind_of(algorithm).missing_rules
            if algorithm == learner.algorithm or not fits or (algorithm == "c45" and not is_plain):
                continue
            for criterion in criteria:
                options: dict[str, Any] = {"criterion": criterion} if criterion else {}
                other = catalogue.learner_from_json({"algorithm": algorithm, **given, **options})
                words = ["--algorithm", algorithm]
                if criterion and (criterion != criteria[0] or own not in (None, criterion)):
                    words += ["--criterion", criterion]
                switched = replace(dialect, learner=other)
                yield Amendment("criterion", tuple(words), _ALGORITHMS[algorithm], switched)

    def _fitting_limits(self, dialect: Dialect) -> dict[str, list[float]]:
        names = dialect.names & {"min-leaf-in-rows", "min-gain-by-share"}
        key = dialect.criterion, dialect.by_side, names
        if key not in self._limits:
            self._limits[key] = _limits_of(self._grown, dialect)
        limits, depth = dict(self._limits[key]), dialect.learner.max_depth
        if depth is not None and limits["max_depth"][0] > depth + 1:
            del limits["max_depth"]  # it has ignored the limit, and not found another
        return limits


def _other_conventions(dialect: Dialect) -> Iterator[Amendment]:
    if not dialect.stops_at_zero_gain:
        meaning, wider = "growth may stop at zero gain", replace(dialect, stops_at_zero_gain=True)
        yield Amendment("zero gain", ("--allow-zero-gain-stop",), meaning, wider)
    for name, meaning in DIALECTS.items():
        if name not in dialect.names:
            wider = replace(dialect, names=dialect.names | {name})
            yield Amendment(name, ("--dialect", name), meaning, wider)


def _limits_of(trees: Sequence[Submission], dialect: Dialect) -> dict[str, list[float]]:
    """Return the values to try for each limit.

    Tests on complete tables come first: they do not depend on what is done with missing cells.
    """
    every, sure = [], []
    for tree in trees:
        tests = _measured(tree, dialect)
        every += tests
        if "missing" not in tree.problem.features:
            sure += tests
    least = {
        name: _round_numbers([min(test[name] for test in some) for some in (sure or every, every)])
        for name in every[0]
    }
    return {
        "min_leaf": list(dict.fromkeys([*least.pop("min_leaf"), 0, 1, 2, 5])),
        "max_depth": [max(map(_depth_of, trees))],
        **(least if len(every) >= _FEW_TESTS else {}),
    }


def _depth_of(submission: Submission) -> int:
    level, depth = submission.root.children, 0
    while level:
        level, depth = [child for claim in level for child in claim.children], depth + 1
    return depth


def _measured(submission: Submission, dialect: Dialect) -> list[dict[str, float]]:
    """Return, for each test in a tree, the highest value of each limit that would allow it."""
    problem = submission.problem
    learner = replace(dialect.learner, missing="side" if dialect.by_side else "fractional")
    choices = Choices(problem, replace(dialect, learner=learner))
    places, tests = [choices.top(submission.root)], []
    saved: dict[object, list[float]] = {}  # the fall in cost below a node, and its tests
    for place in places:
        if place.claim.children:
            places += choices.below(place, place.claim)
    for place in [each for each in reversed(places) if each.claim.children]:
        division = choices.division_by(place.claim, place.rows)
        own = choices.saving(place, division)
        below = [saved[child] for child in place.claim.children if child in saved]
        gain, count = saved[place.claim] = [sum(each) for each in zip((own, 1), *below)]
        tests.append(
            {
                "min_leaf": sorted([0, *choices.sizes(division)])[-2],
                "min_split": choices.size(place),
                "min_gain": choices.worth(place, division),
                "alpha": gain / count,
            }
        )
    return tests


def _round_numbers(bounds: Sequence[float]) -> list[float]:
    """Return what a person may have typed for a limit that is at most one of these.

    >>> _round_numbers([0.02813])
    [0.02, 0.025, 0.028, 0.0281]
    """
    exact = [Decimal(repr(round(max(float(bound), 0.0), 12))) for bound in bounds]
    cut = [
        Context(prec=digits, rounding=ROUND_FLOOR).plus(number * parts) / parts
        for digits, parts in ((1, 1), (1, 2), (2, 1), (3, 1))
        for number in exact
    ]
    return list(dict.fromkeys(exact_number(float(each)) for each in cut))
