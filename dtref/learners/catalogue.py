# SPDX-License-Identifier: MIT
"""Learners by name, as the command line, the model file and the oracle's protocol give them."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from typing import Any, Literal, get_args

from ..core.learner import Learner
from ..core.options import one_of
from ..core.table import CLASSIFICATION
from ..core.words import excerpt
from ..errors import OptionError
from ..induce import ID3
from .c45 import C45
from .cart import CART

Algorithm = Literal["id3", "c45", "cart", "chaid", "forest", "adaboost", "boosting"]
ALGORITHMS = get_args(Algorithm)
CLASSICS = ALGORITHMS[:3]  # those that `conform` can judge
FOR_NUMBERS = ("cart", "forest", "boosting")


def kind_of(algorithm: str) -> Any:
    """Return an algorithm's class. A copy of dtref may lack the later ones."""
    if algorithm in CLASSICS:
        return {"id3": ID3, "c45": C45, "cart": CART}[algorithm]
    if algorithm == "chaid":
        from .chaid import CHAID

        return CHAID
    from ..ensembles.adaboost import AdaBoost
    from ..ensembles.boosting import Boosting
    from ..ensembles.forest import Forest

    return {"forest": Forest, "adaboost": AdaBoost, "boosting": Boosting}[algorithm]


def options_of(algorithm: str) -> list[str]:
    return [field.name for field in fields(kind_of(algorithm))]


def owners_of(option: str) -> list[str]:
    """Name the algorithms that have an option."""
    owners = []
    for algorithm in ALGORITHMS:
        with suppress(ModuleNotFoundError):
            owners += [algorithm] * (option in options_of(algorithm))
    return owners


def learner_from_json(record: Mapping[str, Any]) -> Learner:
    """Make a learner from {"algorithm": ..., option: value, ...}."""
    options = dict(record)
    algorithm = options.pop("algorithm", None)
    one_of("algorithm", algorithm, ALGORITHMS)
    for name in options:
        if name not in options_of(algorithm):
            raise OptionError(
                f"{excerpt(name)} does not apply to {algorithm}, whose options are "
                + ", ".join(options_of(algorithm))
            )
    learner: Learner = kind_of(algorithm)(**options)
    return learner


def learner_to_json(
    learner: Learner, every: bool = False, task: str = CLASSIFICATION
) -> dict[str, Any]:
    """Describe a learner. A later option appears only if it is set, or if `every` one is wanted.

    `folds`, `seed` and `ordinal` appear only if set. Regression has no criterion.
    """
    names = [
        name
        for name in options_of(learner.algorithm)
        if learner.shows(name) or (every and name not in ("folds", "seed", "ordinal"))
        if name != "criterion" or task == CLASSIFICATION
    ]
    options = {name: getattr(learner, name) for name in names}
    lists = {name: list(value) for name, value in options.items() if isinstance(value, tuple)}
    return {"algorithm": learner.algorithm, **options, **lists}
