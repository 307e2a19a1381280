# SPDX-License-Identifier: MIT
"""The five measures as `conform` expects them, and as they come out with each usual slip."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import log, log2, log10
from typing import Any

from ..judge.scores import impurity_of

MEASURES = ("entropy", "gini", "gain", "split_info", "gain_ratio")
SLIPS = {
    "natural": "it takes natural logarithms, not those to base 2",
    "decimal": "it takes logarithms to base 10, not to base 2",
    "unweighted": "it takes an unweighted average of the branches, not one by their sizes",
    "summed": "it adds up the branches' entropies, not their average by size",
    "negated": "it has the wrong sign",
    "added": "it has a wrong sign: the branches' entropy is added, not subtracted",
    "remainder": "it gives the entropy after the split, without taking that from the one before",
    "purity": "it gives the sum of the squares, without taking that from 1",
    "one plus": "it has a wrong sign: the sum of the squares is added to 1, not taken from it",
    "later terms": "it has a wrong sign on every term but the first",
    "natural divisor": "its split information takes natural logarithms, but its gain base 2",
    "natural gain": "its gain takes natural logarithms, but its split information base 2",
    "by classes": "its split information is the entropy of the classes, not of the branches' sizes",
}


@dataclass
class Formulas:
    """Works out a measure, making some of the `SLIPS`."""

    slips: Sequence[str] = ()

    def value(self, name: str, argument: Any) -> float:
        value: float = getattr(self, name)(argument)
        return -value if "negated" in self.slips else value

    def entropy(self, counts: Sequence[float], part: str = "") -> float:
        logarithm: Callable[[float], float] = log10 if "decimal" in self.slips else log2
        if "natural" in self.slips or f"natural {part}" in self.slips:
            logarithm = log
        first = counts[0] / (sum(counts) or 1)
        value = float(impurity_of(counts, False, float, logarithm))
        return -2 * first * logarithm(first or 1) - value if "later terms" in self.slips else value

    def gini(self, counts: Sequence[float]) -> float:
        impurity = float(impurity_of(counts, True, float))
        if "one plus" in self.slips:
            return 2 - impurity
        return 1 - impurity if "purity" in self.slips else impurity

    def gain(self, branches: Sequence[Sequence[float]], part: str = "") -> float:
        shares = [sum(branch) / sum(map(sum, branches)) for branch in branches]
        if "unweighted" in self.slips or "summed" in self.slips:
            shares = [1 if "summed" in self.slips else 1 / len(branches)] * len(branches)
        after = sum(share * self.entropy(branch, part) for share, branch in zip(shares, branches))
        before = self.entropy([*map(sum, zip(*branches))], part)
        if "remainder" in self.slips:
            return after
        return before + after if "added" in self.slips else before - after

    def split_info(self, branches: Sequence[Sequence[float]], part: str = "") -> float:
        parts = zip(*branches) if "by classes" in self.slips else branches
        return self.entropy([*map(sum, parts)], part)

    def gain_ratio(self, branches: Sequence[Sequence[float]]) -> float:
        return self.gain(branches, "gain") / (self.split_info(branches, "divisor") or 1)


def slips_to_try() -> Iterator[Sequence[str]]:
    """Yield no slip, then each alone, then each pair."""
    return (some for size in range(3) for some in combinations(SLIPS, size))
