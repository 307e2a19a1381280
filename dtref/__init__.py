# SPDX-License-Identifier: MIT
"""The reference implementation of decision trees: ID3, C4.5, CART, CHAID and their ensembles.

>>> import dtref
>>> rows = [["clear", 3, "walk"], ["clear", 9, "stay"], ["rain", 2, "stay"], ["rain", 4, "stay"]]
>>> tree = dtref.fit(dtref.Table.from_rows(rows, ["sky", "wind", "plan"]), dtref.ID3())
>>> dtref.classify(tree, {"sky": "clear", "wind": 1})
'walk'
"""

from __future__ import annotations

import os
from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would take longer than all the rest
if TYPE_CHECKING:
    from typing import Any

    from . import discretize, induce, measures, predict, rules
    from . import tables as tables  # `import *` leaves these two out, as they are common names
    from . import trees as trees
    from .api.answers import classify, estimate, probabilities, to_rules, trace
    from .api.fitting import fit
    from .data.table import Table, Task
    from .discretize import Thresholds
    from .errors import DataError, Error, ModelError, OptionError
    from .learners.c45 import C45
    from .learners.cart import CART
    from .learners.chaid import CHAID
    from .learners.cost_complexity import pruning_path
    from .learners.id3 import ID3
    from .learners.importance import feature_importance
    from .measures import Criterion
    from .model.ensemble import Ensemble
    from .model.learner import Learner, Missing
    from .model.tree import Tree

if TYPE_CHECKING:  # a copy may lack these
    from . import evaluate  # type: ignore[attr-defined, unused-ignore]
    from .ensembles.adaboost import AdaBoost  # type: ignore[import, unused-ignore]
    from .ensembles.boosting import Boosting  # type: ignore[import, unused-ignore]
    from .ensembles.forest import Forest  # type: ignore[import, unused-ignore]
    from .files.tables import read, sample  # type: ignore[import, unused-ignore]
    from .store.model import dumps, load, loads, save  # type: ignore[import, unused-ignore]

__version__ = "2.0.0"

__all__ = [
    "C45",
    "CART",
    "CHAID",
    "ID3",
    "AdaBoost",
    "Boosting",
    "Criterion",
    "DataError",
    "Ensemble",
    "Error",
    "Forest",
    "Learner",
    "Missing",
    "ModelError",
    "OptionError",
    "Table",
    "Task",
    "Thresholds",
    "Tree",
    "classify",
    "discretize",
    "dumps",
    "estimate",
    "evaluate",
    "feature_importance",
    "fit",
    "induce",
    "load",
    "loads",
    "measures",
    "predict",
    "probabilities",
    "pruning_path",
    "read",
    "rules",
    "sample",
    "save",
    "to_rules",
    "trace",
]

# Where to load each public name from, on its first use.
_HOMES = {
    "api.answers": ["classify", "estimate", "probabilities", "to_rules", "trace"],
    "api.fitting": ["fit"],
    "data.table": ["Table", "Task"],
    "discretize": ["Thresholds"],
    "ensembles.adaboost": ["AdaBoost"],
    "ensembles.boosting": ["Boosting"],
    "ensembles.forest": ["Forest"],
    "errors": ["DataError", "Error", "ModelError", "OptionError"],
    "files.tables": ["read", "sample"],
    "learners.c45": ["C45"],
    "learners.cart": ["CART"],
    "learners.chaid": ["CHAID"],
    "learners.cost_complexity": ["pruning_path"],
    "learners.id3": ["ID3"],
    "learners.importance": ["feature_importance"],
    "measures": ["Criterion"],
    "model.ensemble": ["Ensemble"],
    "model.learner": ["Learner", "Missing"],
    "model.tree": ["Tree"],
    "store.model": ["dumps", "load", "loads", "save"],
}
_KERNEL = (
    "discretize",
    "errors",
    "induce",
    "measures",
    "predict",
    "rows",
    "rules",
    "tables",
    "trees",
)
# The same for the other classes that a pickle may name.
_STORED_HOMES = {
    "data.attribute": ["Attribute"],
    "data.reading": ["Reading"],
    "evaluate": ["Evaluation", "RegressionEvaluation"],
    "learners.chaid.merged_tests": ["MergedCuts", "MergedGroups"],
    "learners.chaid.significance": ["Significance"],
    "learners.cost_complexity": ["PruningStage"],
    "model.conditions": [
        "IntervalOrMissing",
        "OneOfOrMissing",
        "OneOfOrUnknown",
        "interval",
        "value_set",
    ],
    "model.ensemble": ["Member", "OutOfBag"],
    "model.groups": ["Groups", "SidedCuts", "SidedGroups"],
    "model.tree": ["Node"],
    "model.validation": ["ValidatedStage", "Validation"],
    "oracle.report": ["Failure", "Report"],
    "oracle.verdict": ["Finding", "Verdict"],
    "trees": ["Cuts"],
}
# A copy of 1.1 in one file pickled these under its own name, which a folder may now have.
_ONE_FILE_HOMES = {
    "discretize": ["Cut"],
    "estimator": ["TreeClassifier", "TreeRegressor"],
    "predict": ["Path", "Prediction"],
    "rules": ["Rule", "RuleSet"],
    "show": ["Explanation"],
}
_MADE_BY = {"Interval": "interval", "OneOf": "value_set"}  # as pickles of 1.1 name them

# Old pickles also name modules that have since moved. This folder has a file for each.
__path__.append(os.path.join(__path__[0], "old_modules"))


def _home(name: str, homes: dict[str, list[str]]) -> str | None:
    return next((home for home, names in homes.items() if name in names), None)


def _find(name: str) -> object:
    """Import a public name, or a folder. If a copy lacks it, say so by an `AttributeError`."""
    from .base.parts import PARTS, absent_part, lacks

    try:
        if name in _KERNEL or name in PARTS:
            return import_module(f"{__name__}.{name}")
        if home := _home(name, _HOMES) or _home(name, _ONE_FILE_HOMES):
            return getattr(import_module(f"{__name__}.{home}"), name)
    except ModuleNotFoundError as error:
        if part := absent_part(error):
            raise AttributeError(lacks(part)) from None
        raise
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if not TYPE_CHECKING:  # or a type checker would take any misspelt name
    _PUBLIC = globals().pop("__all__")  # `import *` must not ask for what a copy lacks

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return [each for each in _PUBLIC if hasattr(import_module(__name__), each)]
        globals()[name] = value = _find(name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__getattr__("__all__")})


def unpickle(kind: str, arguments: dict[str, object]) -> Any:
    """Rebuild a pickled value. Pickles name this function, so it must stay here for good."""
    kind = _MADE_BY.get(kind, kind)
    if kind == "C45":  # one that was pickled without `j48` followed J48 to the letter
        arguments = {"j48": True, **arguments}
    home = _home(kind, _HOMES) or _home(kind, _STORED_HOMES)
    return getattr(import_module(f"{__name__}.{home}"), kind)(**arguments)
