# SPDX-License-Identifier: MIT
"""A node's working as plain lists and dicts: the JSON form, from which the others are written.

Scores, charges, objections and decisions are the learner's own. Only the steps between the
counts and a score, such as a branch's entropy, are filled in here from `measures`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from math import fsum, inf
from typing import Any

from ... import measures
from ...data.table import Table
from ...discretize import cut_between, gaps
from ...learners.cart.scores import divides
from ...learners.choice import Appraisal
from ...learners.reasons import reconsider
from ...learners.rows import Crosstab, Rows
from ...measures import Branches, Counts
from ...model.groups import subset_of
from ...rows import Offer
from ...tables import NOMINAL, Attribute, show_name
from ...trees import Cuts, Test, condition
from .log import Watcher
from .survey import ScoredGap, survey_cuts

Record = dict[str, Any]
_SAME_GAIN = 1e-12
_PLOTTED = 200  # points for each attribute


class Working(ABC):
    """Writes down the nodes of one fit, listing at most `most_cuts` for each attribute."""

    opens_given_nodes = True  # whether a node may be named by conditions, and grown on from there
    prunes_given_nodes = False  # whether its pruning can do without the rest of the tree

    def __init__(self, table: Table, learner: Any, most_cuts: int) -> None:
        self.table, self.learner, self.most_cuts = table, learner, most_cuts

    @abstractmethod
    def node(self, watcher: Watcher, rows: Any, attributes: Sequence[Attribute]) -> Record:
        """Write down how a node chose among some attributes."""


class ScoreWorking(Working):
    """For the learners whose tests compete by a score. Its subclasses say how they differ."""

    thresholds = "midpoint"

    @property
    def criterion(self) -> str:
        """The measure whose fall is a test's gain."""
        return str(self.learner.impurity)

    def impurity(self, tally: Counts) -> float:
        return measures.gini(tally) if self.criterion == "gini" else measures.entropy(tally)

    def node(self, watcher: Watcher, rows: Any, attributes: Sequence[Attribute]) -> Record:
        choice = reconsider(rows, self.learner, attributes)
        if choice.tied and watcher.stayed_a_leaf:
            choice = replace(choice, tied=(), reason="better tests have used up max_leaves")
        return {
            "path": watcher.path,
            "conditions": watcher.conditions,
            **self.own_figures(rows),
            "attributes": [self._attribute(each, rows, watcher) for each in choice.appraisals],
            "mean_gain": choice.mean_gain,
            "winner": choice.tied[0].test.attribute.name if choice.tied else None,
            "tied": [offer.test.attribute.name for offer in choice.tied[1:]],
            "leaf_because": choice.reason or None,
        }

    def own_figures(self, rows: Rows) -> Record:
        voting, weights = self.learner.voting, rows.tally
        label = None if voting.is_empty(weights) else rows.table.classes[voting.majority(weights)]
        return {"weights": weights, "impurity": self.impurity(weights), "majority": label}

    def _attribute(self, appraisal: Appraisal, rows: Rows, watcher: Watcher) -> Record:
        attribute, offer = appraisal.attribute, appraisal.offer
        chosen_on = self.fixed_on(attribute)
        is_fixed = watcher.level > 0 and chosen_on is not None
        objection = appraisal.objection if offer else _why_not(appraisal, rows, watcher, is_fixed)
        record: Record = {"attribute": attribute.name, "objection": objection or None}
        record.update(self.remarks(appraisal, is_root=watcher.level == 0))
        if attribute.type == NOMINAL and appraisal.tried:
            record.update(self.subsets(rows, appraisal.stand_in or attribute, appraisal.tried))
        elif attribute.type != NOMINAL and (offer or appraisal.tried) and not is_fixed:
            record["scan"] = self._scan(appraisal, chosen_on or rows)
        if offer is None:
            return {**record, "test": None}
        if appraisal.stand_in:
            cells = rows.table.cells_of[attribute.name]
            record["to_one_side"] = fsum(w for r, w in rows.weights.items() if cells[r] is None)
        offer = replace(offer, test=watcher.worded(offer.test))
        return {**record, **self.division(appraisal, offer, rows)}

    def fixed_on(self, attribute: Attribute) -> Rows | None:
        """Return the rows on which an attribute's threshold was chosen once for all, if it was."""
        return None

    def remarks(self, appraisal: Appraisal, is_root: bool) -> Record:
        """Return what else this learner has to say of an attribute."""
        return {}

    def subsets(self, rows: Rows, attribute: Attribute, tried: int) -> Record:
        """Count a nominal attribute's two-way tests."""
        return {"subsets_tried": tried, "ordered_by_share": False}

    def scored_gaps(self, rows: Any, crosstab: Crosstab) -> list[ScoredGap]:
        """Return each admissible gap, with its gain."""
        return [
            ScoredGap(low, high, *self.gain_and_sides(rows, sides, crosstab.unknown))
            for low, high, sides in gaps(crosstab)
            if divides(sides, self.learner.min_leaf, self.criterion)
        ]

    def gain_and_sides(self, rows: Any, sides: Branches, unknown: float) -> tuple[float, Branches]:
        """Return a two-way test's gain, and its sides as they are shown."""
        return measures.score(self.criterion, sides, unknown), sides

    def least_side(self, rows: Rows, attribute: Attribute, known: float) -> float:
        """Return the weight that each side of a cut needs."""
        return float(self.learner.min_leaf)

    def unit_and_tolerance(self, rows: Any) -> tuple[float, float]:
        """Return the size of a gain, and how close two must be to be shown as tied."""
        return 1.0, _SAME_GAIN

    def more_of_a_cut(self, sides: Branches, unknown: float) -> Record:
        return {"split_info": measures.split_info(sides, unknown)}

    def division(self, appraisal: Appraisal, offer: Offer, rows: Any) -> Record:
        """Work out the test that an attribute offers."""
        test, branches, unknown = offer.test, offer.branches, offer.unknown
        criterion, impurity, numbers = self.criterion, self.impurity, [0, 1]
        if not _is_two_way(test):
            crosstab = rows.crosstab(test.attribute)
            numbers = [test.branch(value) for (value,) in crosstab.groups]
            branches = crosstab.tallies
        return {
            "test": name_of(test),
            "score": offer.score,
            "branches": [
                {**branch_record(test, number), "weights": list(tally), "impurity": impurity(tally)}
                for number, tally in zip(numbers, branches)
            ],
            "unknown": unknown,
            "before": impurity([fsum(column) for column in zip(*branches)]),
            "after": (measures.gini_split if criterion == "gini" else measures.info)(branches),
            "gain": measures.score(criterion, branches, unknown),
            "split_info": measures.split_info(branches, unknown),
        }

    def _scan(self, appraisal: Appraisal, rows: Rows) -> Record:
        """List the best few cuts from low to high, and thin all of them out for a plot."""
        attribute, most = appraisal.attribute, self.most_cuts
        survey = survey_cuts(rows, appraisal.stand_in or attribute, self.scored_gaps)
        scores = [max(score, 0.0) for score in survey.scores]
        # With the missing cells below all values, the lowest cut is the highest one over again.
        cuts = [cut for cut, (low, _) in enumerate(survey.ends) if low > -inf]
        unit, same = self.unit_and_tolerance(rows)
        ranked = sorted(cuts, key=lambda cut: -round(scores[cut] / unit, 10))
        chosen = ranked[0]
        if appraisal.offer and isinstance(appraisal.offer.test, Cuts):
            lows = [low for low, _ in survey.ends]
            chosen = bisect_right(lows, min(appraisal.offer.test.thresholds, default=inf)) - 1
        listed = sorted([chosen, *(cut for cut in ranked[:most] if cut != chosen)][:most])

        def threshold(cut: int) -> float:
            return cut_between(attribute, *survey.ends[cut], self.thresholds).thresholds[0]

        def line(cut: int, sides: Branches) -> Record:
            return {
                "threshold": "known"
                if survey.ends[cut][1] == inf
                else attribute.show(threshold(cut)),
                "below": list(sides[0]),
                "above": list(sides[1]),
                "gain": scores[cut],
                **self.more_of_a_cut(sides, survey.unknown),
                "chosen": cut == chosen,
                "tied": cut != chosen and abs(scores[cut] - scores[chosen]) < same,
            }

        plotted = sorted({chosen, cuts[-1], *cuts[:: len(cuts) // _PLOTTED + 1]})
        return {
            **({"missing_are_above": appraisal.stand_in.filling > 0} if appraisal.stand_in else {}),
            "count": len(cuts),
            "gaps": survey.values - 1 - (survey.ends[0][0] == -inf),
            "minimum": round(self.least_side(rows, attribute, survey.known), 5),
            "listed": list(map(line, listed, survey.sides(listed))),
            "curve": [[threshold(cut), scores[cut]] for cut in plotted],
            "range": [attribute.show(threshold(cut)) for cut in (plotted[0], plotted[-1])],
            "peak": plotted.index(chosen),
        }


def _why_not(appraisal: Appraisal, rows: Rows, watcher: Watcher, is_fixed: bool) -> str:
    """Say why an attribute has no test, by the plainest reason that is true."""
    name = appraisal.attribute.name
    cells = {rows.table.cells_of[name][row] for row, w in rows.weights.items() if w} - {None}
    if len(cells) > 1 and is_fixed:
        return f"at its fixed threshold, {appraisal.objection}"
    if len(cells) > 1:
        return appraisal.objection
    if not cells:
        return "it is missing in all these rows"
    if watcher.has_tested(name) and (is_fixed or appraisal.attribute.type == NOMINAL):
        return "already used above"
    if is_fixed:
        return "these rows are on one side of its fixed threshold"
    return "it has one value here"


def name_of(test: Test) -> str:
    """Name a two-way test by its first branch, and any other by its attribute."""
    return condition(test, 0) if _is_two_way(test) else show_name(test.attribute.name)


def name_of_missing(attribute: Attribute) -> str:
    """Name an attribute's missing cells as one more value, unlike any that it has."""
    name = "(missing)"
    while name in attribute.positions:
        name += "'"
    return name


def _is_two_way(test: Test) -> bool:
    return isinstance(test, Cuts) or subset_of(test) is not None


def branch_record(test: Test, branch: int) -> Record:
    return {"branch": branch + 1, "answer": test.answer(branch)}
