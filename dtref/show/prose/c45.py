# SPDX-License-Identifier: MIT
"""What C4.5 adds to the working of a node: the charge for a cut, and the mean gain."""

from __future__ import annotations

from collections.abc import Iterator

from ...tables import show_weight
from ..page.blocks import Block, Lines, Note, Words, figure, terms
from ..working.nodes import Record
from .node import NodeStory

MDL_NOTE = Note(
    "MDL stands for minimum description length. The more cuts an attribute has, the likelier one "
    "is to gain by luck. So C4.5 charges it the bits that it takes to name a cut, for each row."
)
_SIDES_NOTE = Note(
    "Each side of a cut needs a tenth of the known weight divided by the number of classes, but at "
    "least the minimum for a branch and at most 25."
)
_CLOSE_NOTE = Note("J48 does not part values that are within 1e-5 of each other.")
_MEAN_NOTE = Note("Only a test with at least the mean gain can win. It may fall short by 0.001.")


class C45Story(NodeStory):
    gain_key = "charged_gain"
    lists_ratios = False
    highest = "the highest among the tests of at least the mean gain"

    def scan(self, offer: Record, scan: Record) -> Iterator[Block]:
        yield from super().scan(offer, scan)
        if "gap" in offer:
            low, high = offer["gap"]
            midpoint = "Their midpoint"
            if offer["snapped"]:
                midpoint += ", lowered to the nearest value in the whole table,"
            yield Words(
                f"The best cut lies between {low} and {high}. {midpoint} "
                f"gives the test {offer['test']}."
            )

    def about_the_sides(self) -> Iterator[Block]:
        yield _SIDES_NOTE
        if self.record["learner"].get("j48"):
            yield _CLOSE_NOTE

    def scoring(self, offer: Record) -> Iterator[Block]:
        if offer["charge"]:
            yield MDL_NOTE
        if offer["test"]:
            yield from super().scoring(offer)
        else:
            gain = offer["charged_gain"] + offer["charge"]
            yield Lines(list(self.charges(offer, gain)) or ["gain = 0"])
            yield Words(f"Ruled out: {offer['objection']}.")

    def charges(self, offer: Record, gain: float) -> Iterator[str]:
        if offer.get("charge"):
            total, charge = show_weight(self.total), figure(offer["charge"])
            yield f"MDL charge = log2({offer['scan']['count']} cuts) / {total} = {charge}"
            yield f"charged gain = {figure(gain)} - {charge} = {figure(offer['charged_gain'])}"

    def before_the_ranking(self) -> Iterator[Block]:
        node = self.node
        if any(offer.get("charge") for offer in self.ranked):
            yield MDL_NOTE
        if node["mean_gain"] is not None:
            standing = [o for o in node["attributes"] if o["test"] and not o["many_valued"]]
            gains = terms([figure(offer["charged_gain"]) for offer in standing])
            yield _MEAN_NOTE
            yield Lines([f"mean gain = ({gains}) / {len(standing)} = {figure(node['mean_gain'])}"])
