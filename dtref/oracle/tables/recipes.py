# SPDX-License-Identifier: MIT
"""The kinds of hard table. Each goes past some size or balance at which shortcuts begin.

Every choice is among the numbers listed. Cheap kinds are sent more often.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Columns:
    """Some attributes of one sort."""

    how_many: Sequence[int]
    distinct: Sequence[int] = (2, 2, 3, 3, 4, 5, 6)
    kind: str = "either"  # "numeric" or "nominal", if the program takes it
    strength: Sequence[float] = (0.1, 0.3, 0.5, 0.7)  # the share of cells that follow the class
    spread: Sequence[str] = ("even", "uneven", "uneven", "tailed")  # or "sparse", "balanced"


@dataclass(frozen=True)
class Recipe:
    """A kind of table."""

    name: str  # labels the recipe for the reader; no code reads it
    times: int  # in a default run
    rows: Sequence[int]
    columns: Sequence[Columns]
    classes: Sequence[int] = (2, 2, 3, 3, 4, 5)
    shares: str = "uneven"  # of the classes; or "even", "tailed", "skewed", "rare"
    extra: str = ""  # "weights", "missing", "twins", or the name of a pattern
    levels: int = 4  # how far down the best test is given close rivals


_MEDIUM, _BIG = (40, 70, 110, 150, 220), (260, 330, 420, 530, 600)
_ANY = (*_MEDIUM, *_BIG)
_STRONG, _WEAK = (0.85, 0.95, 1.0), (0, 0.05, 0.15)
_THREE, _ONE_OR_TWO, _PERHAPS_ONE = Columns([3]), Columns([1, 2]), Columns([0, 0, 1])

RECIPES = (
    Recipe("close scores", 20, _ANY, [Columns([3, 4])]),
    Recipe("weak scores", 8, _BIG, [Columns([3], strength=_WEAK)]),
    Recipe("strong scores", 8, _ANY, [Columns([3, 4], strength=_STRONG)], (2, 2, 3)),
    Recipe("skewed classes", 14, _ANY[2:], [_THREE, Columns([0, 1], (20, 90))], shares="skewed"),
    Recipe("skewed classes", 4, [600], [Columns([3], (3, 12, 40))], (2, 2, 3), "skewed"),
    Recipe("rare classes", 14, _ANY[2:], [Columns([3, 4])], (4, 5, 7, 10), "rare"),
    Recipe("many classes", 8, _ANY[2:], [_THREE], (9, 12, 18, 24, 36), "tailed"),
    Recipe("many classes", 3, _BIG, [Columns([3], (2, 3))], (70, 140, 280), "even"),
    Recipe(
        "many values",
        16,
        _ANY[1:],
        [Columns([1, 2], (9, 13, 18, 25, 40, 70, 140, 300), "nominal"), Columns([1, 2], (2, 3))],
    ),
    Recipe("many values", 8, _MEDIUM, [Columns([2], (6, 7, 8, 9), "nominal")], (3, 4, 5, 6)),
    Recipe(
        "many thresholds",
        12,
        _MEDIUM[:4],
        [Columns([1, 2], (12, 25, 50, 150), "numeric"), _ONE_OR_TWO],
    ),
    Recipe(
        "many thresholds",
        6,
        _BIG,
        [Columns([1], (140, 300, 600), "numeric", _STRONG), _ONE_OR_TWO],
        (2, 3),
    ),
    Recipe(
        "many thresholds", 6, _BIG, [Columns([2], (140, 300, 600), "numeric")], (2, 3), "skewed"
    ),
    Recipe(
        "rare values",
        10,
        _ANY[1:],
        [
            Columns([2, 3], (2, 3, 6), "either", _STRONG, ["sparse"]),
            Columns([1, 2], strength=_WEAK),
        ],
    ),
    Recipe("many attributes", 8, _MEDIUM[:4], [Columns([7, 10, 14, 22, 36], (2, 2, 3))], (2, 3)),
    Recipe("many attributes", 2, (60, 90), [Columns([70, 140], [2], strength=(0.3, 0.7))], [2]),
    Recipe("many nodes", 3, (530, 600), [Columns([6], (3, 4), strength=_WEAK)], (3, 5)),
    Recipe(
        "useless at the root",
        8,
        _ANY[1:7],
        [Columns([2, 3, 6, 11], (2, 3)), Columns([2, 3], [2], spread=["balanced"])],
        (2, 2, 3),
    ),
    Recipe(
        "close majorities",
        8,
        _ANY,
        [Columns([1, 2], (2, 3), spread=["balanced"])],
        (2, 3, 5),
        "even",
    ),
    Recipe(
        "no gain until the end", 5, _ANY[1:], [Columns([2, 3, 4, 6, 9], [2])], [2], extra="parity"
    ),
    Recipe("deep", 1, [135], [Columns([1], [135], "numeric")], [2], extra="chain"),
    Recipe("deep", 2, (50, 80), [Columns([20, 40], [2])], (2, 3), extra="stairs"),
    Recipe(
        "distant thresholds",
        14,
        _ANY[2:],
        [Columns([1], (100, 300, 600), "numeric", spread=["even"]), _PERHAPS_ONE],
        (2, 2, 3),
        extra="runs",
    ),
    Recipe(
        "outliers",
        14,
        _ANY[2:],
        [Columns([1], (110, 300, 600), "numeric", spread=["even"]), _PERHAPS_ONE],
        (2, 3),
        extra="ends",
    ),
    Recipe("many classes", 3, (200, 300), [Columns([8], [2])], (40, 70, 140), extra="digits"),
    Recipe("nearly perfect", 6, _ANY[2:], [Columns([3, 4], [3])], (2, 2, 3), extra="near copies"),
    Recipe(
        "close subsets",
        30,
        (30, 50, 80),
        [Columns([1], (8, 9, 10, 10), "nominal", (0, 0, 0.5), ["even", "uneven"])],
        (3, 4, 6, 8, 12),
        "even",
    ),
    Recipe(
        "many classes", 5, _MEDIUM[1:], [Columns([3], (9, 13, 25), "nominal", _STRONG)], (9, 12, 18)
    ),
    Recipe(
        "many tests",
        8,
        _MEDIUM[1:4],
        [Columns([8, 10, 13], (4, 6, 12), "numeric", (0.1, 0.3))],
        (2, 3),
    ),
    Recipe(
        "many tests", 10, (70, 110), [Columns([7, 9, 12], (4, 6, 12), "numeric")], (2, 3), "skewed"
    ),
    Recipe("many tests", 2, (40, 60), [Columns([6], [10], "nominal")], (2, 3)),
    Recipe(
        "many tests", 1, [200], [Columns([12], [200], "numeric", spread=["even"])], [2], "skewed"
    ),
    Recipe("deep", 3, (220, 330), [Columns([10, 13], [2], strength=_WEAK)], (2, 3)),
    Recipe("deep", 5, (150, 220), [Columns([6, 8], (6, 12), "numeric", _WEAK)], levels=12),
    Recipe("like nodes", 5, _ANY[2:], [Columns([1], [3], "numeric"), _THREE], (3, 4), extra="echo"),
    Recipe("like attributes", 6, _ANY[1:], [_THREE], extra="twins"),
    Recipe("weights", 4, _ANY[:7], [_THREE], extra="weights"),
    Recipe("missing cells", 4, _MEDIUM, [_THREE], extra="missing"),
)

# With two classes CART's best subset is known beyond ten values. A naive search must still end.
WIDE_SUBSETS = Recipe(
    "over ten values",
    8,
    (30, 45),
    [Columns([1], (11, 11, 12), "nominal", (0, 0.5), ["uneven", "tailed"])],
    [2],
    "even",
)
