# SPDX-License-Identifier: MIT
"""Learners by name, as the command line, the model file and the oracle's protocol give them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, Literal, get_args

from ..data.table import CLASSIFICATION
from ..errors import OptionError, excerpt, one_of
from ..learners.c45.learner import C45
from ..learners.cart.learner import CART
from ..learners.chaid import CHAID
from ..learners.id3 import ID3
from ..model.learner import Learner

Algorithm = Literal["id3", "c45", "cart", "chaid", "forest", "adaboost", "boosting"]
ALGORITHMS = get_args(Algorithm)
SINGLE_TREES = ALGORITHMS[:4]  # those that `conform` can judge
FOR_NUMBERS = ("cart", "forest", "boosting")


def kind_of(algorithm: str) -> Any:
    """Return an algorithm's class. A copy of dtref may lack the ensembles."""
    single = {"id3": ID3, "c45": C45, "cart": CART, "chaid": CHAID}
    if algorithm in single:
        return single[algorithm]
    from ..ensembles.adaboost import AdaBoost  # type: ignore[import, unused-ignore]
    from ..ensembles.boosting import Boosting  # type: ignore[import, unused-ignore]
    from ..ensembles.forest import Forest  # type: ignore[import, unused-ignore]

    return {"forest": Forest, "adaboost": AdaBoost, "boosting": Boosting}[algorithm]


def options_of(algorithm: str) -> list[str]:
    return [field.name for field in fields(kind_of(algorithm))]


def owners_of(option: str) -> list[str]:
    """Name the algorithms that have an option."""
    owners = []
    for algorithm in ALGORITHMS:
        with suppress(ModuleNotFoundError):
            if option in options_of(algorithm):
                owners.append(algorithm)
    return owners


def learner_from_json(record: Mapping[str, Any]) -> Learner:
    """Make a learner from {"algorithm": ..., option: value, ...}."""
    options = dict(record)
    algorithm = options.pop("algorithm", None)
    one_of("algorithm", algorithm, ALGORITHMS)
    _refuse_strangers(options, kind_of(algorithm))
    learner: Learner = kind_of(algorithm)(**options)
    return learner


def with_options(learner: Learner, options: Mapping[str, Any]) -> Learner:
    """Return a learner of the same class, which may be a user's own, with some options changed."""
    _refuse_strangers(options, type(learner))
    return replace(learner, **options)


def _refuse_strangers(options: Iterable[str], kind: type[Learner]) -> None:
    own = [field.name for field in fields(kind)]
    for name in options:
        if name not in own:
            raise OptionError(
                f"{excerpt(name)} does not apply to {kind.algorithm}, whose options are "
                + ", ".join(own)
            )


def learner_to_json(
    learner: Learner, every: bool = False, task: str = CLASSIFICATION
) -> dict[str, Any]:
    """Describe a learner to a person or a program, without the extras that it leaves unset.

    With `every`, those that bear on growing a tree are given even so.
    """
    kept = ("min_split", "min_gain") if every else ()
    unset = [name for name in learner.unset_extras() if name not in kept]
    return {name: value for name, value in learner.to_json(task).items() if name not in unset}
