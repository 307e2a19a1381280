# SPDX-License-Identifier: MIT
"""What differs in the working of a node whose target is a number."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import sqrt

from ...tables import show_mean, show_number, show_weight
from ..page.blocks import Block, Grid, Lines, Words
from ..working.nodes import Record
from .node import NodeStory


class NumberStory(NodeStory):
    """Figures have six digits, as the target may have any scale."""

    def ordering(self, offer: Record) -> str:
        return "by their mean. That finds the best subset, unless min_leaf forbids it."

    def opening(self) -> Iterator[Block]:
        node, total, mean = self.node, show_weight(self.total), self.answer()
        yield Words(f"{self.unit.title()}: {total}, with a mean of {mean}.")
        yield from self.rows()
        if node["squared_error"]:
            error, variance = show_number(node["squared_error"]), show_number(node["impurity"])
            weight = "weight × " if self.unit == "weight" else ""
            squares = f"squared error = sum of {weight}(number - {mean})^2 = {error}"
            yield Lines([squares, f"variance = {error} / {total} = {variance}"])

    def worked(self, name: str, rows: Record) -> str:
        error, variance = (self.figure(rows[key]) for key in ("squared_error", "impurity"))
        return f"{name} = {error} / {show_weight(*rows['weights'])} = {variance}"

    def figure(self, number: float, decimals: int = 3) -> str:
        return "0" if number < 1e-20 * self.node["impurity"] else show_number(number)

    def side(self, weights: Sequence[float]) -> str:
        weight, mean = weights
        spread = sqrt(self.node["impurity"])
        mean = 0.0 if abs(mean) < 1e-12 * spread else mean
        return f"{show_weight(weight)}, mean {show_number(mean, spread)}"

    def answer(self) -> str:
        return _mean(self.node)

    def contingency(self, offer: Record) -> Iterator[Block]:
        rows = [["", self.unit, "mean", "squared error", "variance"]]
        for branch in offer["branches"]:
            spread = map(show_number, (branch["squared_error"], branch["impurity"]))
            rows.append([branch["answer"], show_weight(*branch["weights"]), _mean(branch), *spread])
        yield Grid(rows)

    def formulas(self, offer: Record) -> Iterator[str]:
        yield from super().formulas(offer)
        gain, fall = self.figure(offer["gain"]), self.figure(offer["gain"] * self.total)
        yield f"fall in squared error = {show_weight(self.total)} × {gain} = {fall}"


def _mean(rows: Record) -> str:
    return show_mean(rows["mean"], sqrt(rows["impurity"]))
