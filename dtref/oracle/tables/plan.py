# SPDX-License-Identifier: MIT
"""Which tables a run sends, in what order, and under what IDs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...data.table import REGRESSION
from ...errors import OptionError, excerpt, one_of, whole
from ...model.learner import Learner
from ..dialects import Dialect
from ..problem import Problem
from .bounds import Bounds
from .cases import FEATURES, fixed_cases
from .dice import Dice, table_seed
from .hard_tables import ROUND, hard_problem
from .random_tables import random_table
from .regression_tables import in_other_units, regression_cases, with_levels, with_noise

ORDINARY, INCOMPLETE, EDGE = "ordinary tables", "missing cells or weights", "edge cases"
STAGES = (ORDINARY, INCOMPLETE, EDGE)
USUAL_TABLES = 300
LARGE = 250  # a table with more rows is large: a learner that is badly wrong can take long over it
_DOCUMENTS = ("weather", "tennis", "buys_computer", "homework", "rents")
_SMALLEST = {"rows": 8, "attributes": 1, "classes": 2, "values": 2}  # below this nothing is shown
_LARGEST = {
    "random": {"rows": 70, "attributes": 4, "classes": 4, "values": 5},
    "hard": {"rows": 600, "attributes": 140, "classes": 280, "values": 300},
}
VARIED = {"max_depth": (1, 2, 2, 3, 4, 6), "min_leaf": (2, 2, 3, 4, 7)}
_NEED_DOUBLES = (  # most libraries with `fit` and `predict` fail these, scikit-learn among them
    *("neighbouring-floats", "huge-floats", "tiny-floats", "single-precision"),
    *("unrounded-threshold", "large-offset", "tiny-scale", "huge-scale"),
)
_GENERATED = re.compile(
    r"(random|hard)-(\d{1,99})-(\d{1,9})(\.varied)?"
    rf"((?:\.no-(?:{'|'.join(FEATURES)})|\.(?:{'|'.join(_SMALLEST)})-\d{{1,9}})*)"
)


@dataclass(frozen=True)
class Trial:
    """A table to send, with the ID by which it can be sent again."""

    id: str
    problem: Problem

    @property
    def stage(self) -> str:
        if self.id not in _DOCUMENTS and not is_generated(self.id):
            return EDGE
        return INCOMPLETE if self.problem.features & {"missing", "weights"} else ORDINARY

    @property
    def is_large(self) -> bool:
        return len(self.problem.rows) > LARGE


@dataclass(frozen=True)
class Manner:
    """How a program is questioned."""

    answers_only: bool = False  # it gives no tree
    thorough: bool = False  # options vary, and queries have missing and unseen values
    varies: tuple[str, ...] = tuple(VARIED)  # the options that it can be told
    is_gentle: bool = False  # the cases that need doubles count as extreme
    without: frozenset[str] = frozenset()  # the features that no table or query may have


PLAINLY = Manner()


def is_generated(name: str) -> bool:
    return bool(_GENERATED.fullmatch(name))


class Schedule:
    """Makes the tables for one dialect, and one manner of questioning."""

    def __init__(self, dialect: Dialect, manner: Manner = PLAINLY) -> None:
        for feature in sorted(manner.without):
            one_of("a feature", feature, FEATURES)
        self.dialect, self.manner = dialect, manner
        if manner.answers_only and dialect.alpha and dialect.max_leaves:
            raise OptionError("answers alone cannot be judged under both alpha and max_leaves")
        self._bounds("")  # which refuses to do without every kind of attribute
        if dialect.ordinal:
            raise OptionError("ordinal names columns, and conform makes up its own; drop it")
        cases = regression_cases() if dialect.task == REGRESSION else fixed_cases()
        self._fixed = {case.id: case for case in cases}

    def names(self, extreme: bool, tables: int, seed: int) -> list[str]:
        """Return the IDs of a run. Past the usual number, one more table in 100 is hard."""
        seed, tables = whole("seed", seed), whole("tables", tables)
        hard = len(ROUND) * min(tables, USUAL_TABLES) // USUAL_TABLES
        hard += max(tables - USUAL_TABLES, 0) // 100
        algorithm = self.dialect.learner.algorithm.replace("chaid", "cart")
        names = [
            case.id
            for case in self._fixed.values()
            if (extreme or not case.extreme) and algorithm in case.algorithms
            if extreme or not (self.manner.is_gentle and case.id.startswith(_NEED_DOUBLES))
            if not self.trial(case.id).problem.features & self.manner.without
        ]
        made = [f"random-{seed}-{number}" for number in range(tables)]
        made += [f"hard-{seed}-{number}" for number in range(hard)]
        is_varied = self.manner.thorough and self.manner.varies
        return names + made + [f"{name}.varied" for name in made if is_varied]

    def require(self, name: str) -> None:
        if name not in self._fixed and not is_generated(name):
            raise OptionError(f"there is no case {excerpt(name)}; give an ID from a report")

    def trial(self, name: str) -> Trial:
        self.require(name)
        learner, parts = self.dialect.learner, _GENERATED.fullmatch(name)
        if parts is None:
            return Trial(name, Problem.of(self._fixed[name].table, learner))
        seed, number, bounds = int(parts[2]), int(parts[3]), self._bounds(parts[5])
        if parts[4]:
            learner = self._varied(Dice(table_seed(seed, number) + 2**55))
        if parts[1] == "hard":
            dialect = replace(self.dialect, learner=learner)
            return Trial(name, hard_problem(seed, number, bounds, dialect))
        problem = Problem.of(random_table(seed, number, bounds), learner)
        if self.dialect.task == REGRESSION:
            dice = Dice(table_seed(seed, number) + 2**50)
            problem = in_other_units(with_noise(with_levels(problem, dice), dice), dice)
        return Trial(name, problem)

    def trials(self, names: Iterable[str]) -> Iterator[Trial]:
        """Yield the ordinary tables first, and the large edge cases last."""
        later = []
        for trial in map(self.trial, names):
            if trial.stage == ORDINARY:
                yield trial
            else:
                later.append(trial)
        yield from sorted(later, key=lambda trial: (STAGES.index(trial.stage), trial.is_large))

    def stand_ins(
        self, family: str, taken: Sequence[Problem], declined: Sequence[Problem]
    ) -> list[str]:
        """Return endings for a declined table's ID, ever closer to what the program has taken."""
        shunned = {feature for each in declined for feature in each.features}
        shunned -= {feature for each in taken for feature in each.features}
        caps = ""
        for size, largest in _LARGEST[family].items():
            most = max(_SMALLEST[size], *(each.sizes[size] for each in taken))
            is_moot = most >= largest or (size == "values" and "nominal" in shunned)
            if not is_moot and any(each.sizes[size] > most for each in declined):
                caps += f".{size}-{most}"
        wider = [shunned, shunned | {"missing", "weights"}]
        wider += [wider[1] | {kind} for kind in ("numeric", "nominal")]
        wider = [each for each in wider if Bounds(self.manner.without | each).kinds]
        endings = ["".join(f".no-{f}" for f in FEATURES if f in each) + caps for each in wider]
        return [ending for ending in dict.fromkeys(endings) if ending]

    def _varied(self, dice: Dice) -> Learner:
        """Return the learner with another `max_depth`, another `min_leaf`, or both."""
        options = dice.shuffled(self.manner.varies)[: dice.pick((1, 1, 2))]
        return replace(self.dialect.learner, **{name: dice.pick(VARIED[name]) for name in options})

    def _bounds(self, suffix: str) -> Bounds:
        """Read the ending of an ID, such as ".no-weights.rows-200"."""
        pairs = [each.split("-") for each in suffix.split(".")[1:]]
        without = self.manner.without | {what for name, what in pairs if name == "no"}
        most: dict[str, Any] = {k: max(int(n), _SMALLEST[k]) for k, n in pairs if k != "no"}
        if not Bounds(without).kinds:
            raise OptionError("without numeric and nominal attributes there is nothing to send")
        return Bounds(without, **most)
