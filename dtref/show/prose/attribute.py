# SPDX-License-Identifier: MIT
"""An attribute's working, in words, tables and formulas with the numbers put in."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from math import fsum

from ...base.words import counted
from ...errors import visible
from ...tables import show_name, show_weight
from ..page.blocks import Block, Grid, Lines, Note, Plot, Words, figure, terms
from ..working.nodes import Record
from .story import Story

MOST_BRANCH_LINES, _MOST_CLASS_COLUMNS = 30, 6
AFTER = {"entropy": "info", "gini": "gini split", "variance": "variance after"}
FRACTIONS_NOTE = Note(
    "A row whose cell is missing cannot answer a test. So a gain is worked on the known rows, and "
    "multiplied by their share. Then a part of the row goes down each branch, in proportion to the "
    "known rows there. Because of these fractional rows, a count need not be a whole number."
)
_SIDE_NOTE = Note(
    "The rows whose cell is missing go together to one side. Each test is tried with them on "
    "either side, and so is the test of known against missing."
)
_MISSING_ABOVE = (
    'The missing rows do best under "above", so these cuts count them there. '
    'The cut called "known" parts them from all the others.'
)
_MISSING_AT_MOST = 'The missing rows do best under "at most", so these cuts count them there.'


def as_fractions(weights: Sequence[float]) -> list[str]:
    return [f"{show_weight(weight)}/{show_weight(fsum(weights))}" for weight in weights if weight]


def impurity_formula(impurity: str, shares: Sequence[str]) -> str:
    """Put some shares into the formula of "gini" or "entropy"."""
    if impurity == "gini":
        return "1 - " + terms([f"({share})^2" for share in shares], " - ")
    return "- " + terms([f"{share} × log2({share})" for share in shares], " - ")


def names_of_scores(record: Record) -> tuple[str, str, str]:
    """Name the impurity, the fall in it, and the score that tests are ranked by."""
    criterion = record["learner"].get("criterion", "gain_ratio")
    if not record["classes"]:
        return "variance", "variance gain", "variance gain"
    if criterion == "gini":
        return "gini", "gini gain", "gini gain"
    return "entropy", "gain", criterion.replace("_", " ")


class AttributeStory(Story):
    """Works out any attribute at one node of a record."""

    gain_key = "gain"  # the gain that competes
    lists_ratios = True  # of cuts, if tests are ranked by their ratio

    def __init__(self, record: Record, node: Record) -> None:
        super().__init__(record, node)
        self.impurity, self.gain, self.score = names_of_scores(record)
        self.by_ratio = self.score == "gain ratio"

    def worked(self, name: str, rows: Record) -> str:
        """Work out the impurity of a node or a branch."""
        formula = impurity_formula(self.impurity, as_fractions(rows["weights"]))
        return f"{name} = {formula} = {figure(rows['impurity'])}"

    def figure(self, number: float, decimals: int = 3) -> str:
        """Write an impurity or a score."""
        return figure(number, decimals)

    def side(self, weights: Sequence[float]) -> str:
        is_short = len(self.present) <= _MOST_CLASS_COLUMNS
        return f"[{', '.join(self.counts(weights))}]" if is_short else show_weight(fsum(weights))

    def attribute(self, offer: Record) -> Iterator[Block]:
        name = show_name(offer["attribute"])
        yield self.heading(name, offer["attribute"] == self.node["winner"])
        if "gain_as_nominal" in offer:
            yield Words(
                f"{name} is read as a number. If its values are categories, give "
                f"--nominal {shlex.quote(visible(offer['attribute']))}: with a branch for each, "
                f"its {self.gain} is {figure(offer['gain_as_nominal'])}."
            )
        if "to_one_side" in offer:
            yield _SIDE_NOTE
            yield Words(f"It is missing for a weight of {show_weight(offer['to_one_side'])}.")
        if "scan" in offer:
            yield from self.scan(offer, offer["scan"])
        if offer.get("ordered_by_share"):
            order = self.ordering(offer)
            yield Words(f"With over 10 values, only the cuts of one ordering are tried: {order}")
        if offer.get("subsets_tried", 0) > 1:
            yield from self._subsets(offer)
        if offer.get("unknown"):
            yield FRACTIONS_NOTE
        if offer["test"]:
            yield from self.contingency(offer)
        yield from self.scoring(offer)

    def ordering(self, offer: Record) -> str:
        """Say how an attribute's many values are ordered, and whether that is enough."""
        totals = map(fsum, zip(*(branch["weights"] for branch in offer["branches"])))
        if len([total for total in totals if total]) > 2:
            return "by share of the heaviest class. That can miss the best subset."
        return (
            "by share of the heaviest class. With two classes that finds the best subset, unless "
            "min_leaf forbids it."
        )

    def scoring(self, offer: Record) -> Iterator[Block]:
        yield Lines(list(self.formulas(offer)))

    def _subsets(self, offer: Record) -> Iterator[Block]:
        rows = []
        for each in offer.get("subsets", ()):
            names = [", ".join(map(show_name, values)) for values in each["values"]]
            sides = list(map(self.side, each["sides"]))
            rows.append([names[0], sides[0], names[1], sides[1], self.figure(each["gain"], 4)])
        if rows:
            yield Grid([["one side", "", "the other", "", self.gain], *rows], left=(0, 2))
        yield Words(f"The best of the {offer['subsets_tried']:,} two-way tests tried:")

    def scan(self, offer: Record, scan: Record) -> Iterator[Block]:
        listed, by_ratio = scan["listed"], self.by_ratio and self.lists_ratios
        cap = f", of which the best {len(listed)} are listed" if len(listed) < scan["count"] else ""
        yield Words(
            f"It has {counted(scan['count'], 'cut')} with enough rows on each side{cap}. "
            f"{self.gain.capitalize()} chooses among them."
        )
        if scan["count"] < scan["gaps"]:
            yield Words(
                f"Of its {scan['gaps']:,} gaps, the others are passed over. Each side needs a "
                f"weight of {show_weight(scan['minimum'])}."
            )
            yield from self.about_the_sides()
        if "missing_are_above" in scan:
            yield Words(_MISSING_ABOVE if scan["missing_are_above"] else _MISSING_AT_MOST)
        scores = [self.gain, "gain ratio"] if by_ratio else [self.gain]
        header = ["threshold", "at most", "above", *scores, ""]
        rows = [header]
        for cut in listed:
            sides = self.side(cut["below"]), self.side(cut["above"])
            ratio = [figure(cut["gain"] / (cut["split_info"] or 1), 4)] if by_ratio else []
            verdict = "best" if cut["chosen"] else "tied; the lowest wins" if cut["tied"] else ""
            rows.append([cut["threshold"], *sides, self.figure(cut["gain"], 4), *ratio, verdict])
        yield Grid(rows, left=(len(header) - 1,))
        if scan["count"] > 1:
            yield Plot(offer["attribute"], self.gain, scan, self.node["impurity"])

    def contingency(self, offer: Record) -> Iterator[Block]:
        rows = [["", *self.classes, self.unit, self.impurity]]
        for branch in offer["branches"][:MOST_BRANCH_LINES]:
            sums = [show_weight(fsum(branch["weights"])), figure(branch["impurity"])]
            rows.append([branch["answer"], *self.counts(branch["weights"]), *sums])
        if len(self.classes) > MOST_BRANCH_LINES:
            rows = [[row[0], *row[-2:]] for row in rows]
        is_wide = len(rows[0]) - 3 > max(_MOST_CLASS_COLUMNS, len(rows))
        yield Grid(list(zip(*rows)) if is_wide else rows)
        if len(offer["branches"]) > MOST_BRANCH_LINES:
            yield Words(
                f"The first {MOST_BRANCH_LINES} of {len(offer['branches']):,} branches are listed."
            )

    def formulas(self, offer: Record) -> Iterator[str]:
        branches = [branch for branch in offer["branches"] if any(branch["weights"])]
        sizes, unknown = [fsum(branch["weights"]) for branch in branches], offer["unknown"]
        impurities = [self.figure(branch["impurity"]) for branch in branches]
        parts = [f"{share} × {each}" for share, each in zip(as_fractions(sizes), impurities)]
        for branch in branches[:MOST_BRANCH_LINES]:
            yield self.worked(f"{self.impurity}({branch['answer'].removeprefix('= ')})", branch)
        before, after = self.figure(offer["before"]), self.figure(offer["after"])
        yield f"{AFTER[self.impurity]} = {terms(parts)} = {after}"
        fall = f"{before} - {after}"
        if unknown:
            size = show_weight(fsum(sizes))
            known = f"{size} known rows" if self.unit == "rows" else f"known rows (weight {size})"
            yield f"{self.impurity} of the {known} = {before}"
            fall = f"{as_fractions([fsum(sizes), unknown])[0]} × ({fall})"
        yield f"{self.gain} = {fall} = {self.figure(offer['gain'])}"
        yield from self.charges(offer, offer["gain"])
        if self.by_ratio:
            gain, divisor = figure(offer[self.gain_key]), figure(offer["split_info"])
            formula = impurity_formula("entropy", as_fractions([*sizes, unknown]))
            yield f"split info = {formula} = {divisor}"
            yield f"gain ratio = {gain} / {divisor} = {figure(offer['score'])}"

    def charges(self, offer: Record, gain: float) -> Iterator[str]:
        """Work out what is taken from an attribute's gain."""
        yield from ()

    def about_the_sides(self) -> Iterator[Block]:
        """Say why each side of a cut needs the weight that it does."""
        yield from ()
