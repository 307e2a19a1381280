# SPDX-License-Identifier: MIT
"""A fit's record as plain lists and dicts: the JSON form, from which the others are written.

Scores, charges, objections and decisions are the learner's own. Only the steps between the
counts and a score, such as a branch's entropy, are filled in here from `measures`.
"""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import asdict
from functools import cached_property
from math import fsum, inf
from typing import Any

from ... import measures
from ...core.attribute import NOMINAL, NUMERIC, Attribute
from ...core.learner import Learner
from ...core.questions import Cuts, Groups, Test, condition
from ...core.rows import Rows
from ...core.table import Table
from ...core.ties import TOLERANCE, VARIANCE, Branches, Offer
from ...core.words import show_name
from ...discretize import cut_between
from ...induce import ID3
from ...learners.c45 import C45
from ...learners.c45_offers import Appraisal
from ...learners.cost_complexity import Link
from ...learners.pessimistic import Collapse, Pruning
from ...learners.regression import NumberRows
from ...learners.subsets import EXHAUSTIVE_LIMIT, divisions
from ...learners.working import reconsider
from .log import Page
from .survey import criterion_for, gain_and_sides, survey_cuts

Record = dict[str, Any]
_SAME_GAIN = 1e-12
VALUES_LISTED = 5  # which have 15 subsets
_FEW_CODES = 6  # whole numbers that may well stand for categories
_PLOTTED = 200  # points for each attribute


class Working:
    """Writes down the nodes of one fit, listing at most `most_cuts` for each attribute."""

    def __init__(self, table: Table, learner: Learner, most_cuts: int) -> None:
        self._table, self._learner, self._most_cuts = table, learner, most_cuts
        self._impurity = measures.gini if learner.impurity == "gini" else measures.entropy

    def node(self, page: Page, rows: Rows) -> Record:
        voting, weights = self._learner.voting, rows.tally
        choice = reconsider(rows, self._learner, page.level)
        if isinstance(rows, NumberRows):
            own = _moments(rows)
        else:
            label = rows.table.classes[voting.majority(weights)]
            majority = None if voting.is_empty(weights) else label
            own = {"weights": weights, "impurity": self._impurity(weights), "majority": majority}
        return {
            "path": page.path,
            "conditions": page.conditions,
            **own,
            "attributes": [self._attribute(each, rows, page) for each in choice.appraisals],
            "mean_gain": choice.mean_gain,
            "winner": choice.tied[0].test.attribute.name if choice.tied else None,
            "tied": [offer.test.attribute.name for offer in choice.tied[1:]],
            "leaf_because": choice.reason or None,
        }

    @cached_property
    def _fixed(self) -> dict[Attribute, Rows]:
        """Map each attribute whose threshold was chosen once to the rows that it was chosen on."""
        learner = self._learner
        if not isinstance(learner, ID3) or learner.discretize != "once":
            return {}
        root = learner.root_rows(self._table)
        ordered = [each for each in self._table.attributes if each.type != NOMINAL]
        return {each: root for each in ordered if learner.offer(root.crosstab(each))}

    def _attribute(self, appraisal: Appraisal, rows: Rows, page: Page) -> Record:
        attribute, offer = appraisal.attribute, appraisal.offer
        is_fixed = page.level > 0 and attribute.type != NOMINAL and attribute in self._fixed
        objection = appraisal.objection if offer else _why_not(appraisal, rows, page, is_fixed)
        record: Record = {"attribute": attribute.name, "objection": objection or None}
        if not page.level and self._learner.algorithm != "cart":
            record.update(self._as_nominal(attribute))
        if isinstance(self._learner, C45):
            record.update(charged_gain=appraisal.gain, charge=appraisal.charge)
            record["many_valued"] = appraisal.many_valued
        if attribute.type == NOMINAL and appraisal.tried:
            record.update(self._subsets(rows, attribute, appraisal.tried))
        elif attribute.type != NOMINAL and (offer or appraisal.tried) and not is_fixed:
            record["scan"] = self._scan(appraisal, self._fixed.get(attribute, rows))
        if offer is None:
            return {**record, "test": None}
        if isinstance(rows, NumberRows):
            return {**record, **_number_division(offer, rows)}
        if isinstance(offer.test, Cuts) and isinstance(self._learner, C45):
            record["gap"] = [attribute.show(value) for value in appraisal.gap]
            record["snapped"] = self._learner.snap
        return {**record, **self._class_division(offer, rows)}

    def _class_division(self, offer: Offer[Test], rows: Rows) -> Record:
        test, branches, unknown = offer.test, offer.branches, offer.unknown
        criterion, impurity, numbers = self._learner.impurity, self._impurity, [0, 1]
        if isinstance(test, Groups) and not test.others:
            crosstab = rows.crosstab(test.attribute)
            numbers = [test.branch(value) for (value,) in crosstab.groups]
            branches = crosstab.tallies
        return {
            "test": _test_name(test),
            "score": offer.score,
            "branches": [
                {**_branch(test, number), "weights": list(tally), "impurity": impurity(tally)}
                for number, tally in zip(numbers, branches)
            ],
            "unknown": unknown,
            "before": impurity([fsum(column) for column in zip(*branches)]),
            "after": (measures.gini_split if criterion == "gini" else measures.info)(branches),
            "gain": measures.score(criterion, branches, unknown),
            "split_info": measures.split_info(branches, unknown),
        }

    def _as_nominal(self, attribute: Attribute) -> Record:
        """Score a few whole numbers as categories too, which is what an exercise often means."""
        cells = set(self._table.cells[self._table.attributes.index(attribute)]) - {None}
        is_few = attribute.type == NUMERIC and 2 < len(cells) <= _FEW_CODES
        if not is_few or any(cell % 1 for cell in cells):
            return {}
        rows = self._learner.root_rows(self._table)
        crosstab = Rows(rows.source, rows.weights).crosstab(attribute)
        gain = measures.score(self._learner.impurity, crosstab.tallies, crosstab.unknown)
        return {"gain_as_nominal": gain}

    def _subsets(self, rows: Rows, attribute: Attribute, tried: int) -> Record:
        """Count the two-way tests, and if they are few list them, with no accelerator's help."""
        learner, criterion = self._learner, criterion_for(rows, self._learner)
        if isinstance(learner, C45):
            return {"subsets_tried": tried, "ordered_by_share": False}
        plain = (NumberRows if criterion == VARIANCE else Rows)(rows.source, rows.weights)
        crosstab = plain.crosstab(attribute)
        names = [name for (name,) in crosstab.groups]
        is_ordinal = attribute.name in getattr(learner, "ordinal", ())
        has_many = len(names) > EXHAUSTIVE_LIMIT
        record: Record = {"subsets_tried": tried, "ordered_by_share": has_many and not is_ordinal}
        if has_many or tried >= 2 ** (VALUES_LISTED - 1):
            return record
        listed = []
        for members, both in divisions(crosstab.tallies, learner.min_leaf, criterion, is_ordinal):
            chosen = {names[position] for position in members()}
            values = [[n for n in names if n in chosen], [n for n in names if n not in chosen]]
            gain, sides = gain_and_sides(plain, criterion, both, crosstab.unknown)
            listed.append({"values": values, "sides": list(map(list, sides)), "gain": gain})
        return {**record, "subsets": listed}

    def _scan(self, appraisal: Appraisal, rows: Rows) -> Record:
        """List the best few cuts from low to high, and thin all of them out for a plot."""
        attribute, learner, most = appraisal.attribute, self._learner, self._most_cuts
        survey = survey_cuts(rows, attribute, learner)
        scores, cuts = [max(score, 0.0) for score in survey.scores], range(len(survey.scores))
        is_number = isinstance(rows, NumberRows)
        unit = (rows.variance or 1.0) if isinstance(rows, NumberRows) else 1.0
        same = unit * (TOLERANCE if is_number else _SAME_GAIN)
        ranked = sorted(cuts, key=lambda cut: -round(scores[cut] / unit, 10))
        chosen = ranked[0]
        if appraisal.offer and isinstance(appraisal.offer.test, Cuts):
            lows = [low for low, _ in survey.ends]
            chosen = bisect_right(lows, appraisal.offer.test.threshold) - 1
        listed = sorted([chosen, *(cut for cut in ranked[:most] if cut != chosen)][:most])
        usual = "observed" if isinstance(learner, C45) else "midpoint"
        convention = getattr(learner, "thresholds", usual)

        def threshold(cut: int) -> float:
            return cut_between(attribute, *survey.ends[cut], convention).threshold

        def line(cut: int, sides: Branches) -> Record:
            return {
                "threshold": attribute.show(threshold(cut)),
                "below": list(sides[0]),
                "above": list(sides[1]),
                "gain": scores[cut],
                **({} if is_number else {"split_info": measures.split_info(sides, survey.unknown)}),
                "chosen": cut == chosen,
                "tied": cut != chosen and abs(scores[cut] - scores[chosen]) < same,
            }

        plotted = sorted({chosen, cuts[-1], *cuts[:: len(cuts) // _PLOTTED + 1]})
        return {
            "count": len(cuts),
            "gaps": survey.values - 1,
            "minimum": round(survey.minimum, 5),
            "listed": list(map(line, listed, survey.sides(listed))),
            "curve": [[threshold(cut), scores[cut]] for cut in plotted],
            "range": [attribute.show(threshold(cut)) for cut in (plotted[0], plotted[-1])],
            "peak": plotted.index(chosen),
        }


def _why_not(appraisal: Appraisal, rows: Rows, page: Page, is_fixed: bool) -> str:
    """Say why an attribute has no test, by the plainest reason that is true."""
    name = appraisal.attribute.name
    cells = {rows.source.columns[name][row] for row, w in rows.weights.items() if w} - {None}
    if len(cells) > 1:
        return "at its fixed threshold, " * is_fixed + appraisal.objection
    if not cells:
        return "it is missing in all these rows"
    if page.has_tested(name) and (is_fixed or appraisal.attribute.type == NOMINAL):
        return "already used above"
    if is_fixed:
        return "these rows are on one side of its fixed threshold"
    return "it has one value here"


def _test_name(test: Test) -> str:
    """Name a two-way test by its first branch, and any other by its attribute."""
    is_two_way = isinstance(test, Cuts) or test.others
    return condition(test, 0) if is_two_way else show_name(test.attribute.name)


def _branch(test: Test, branch: int) -> Record:
    return {"branch": branch + 1, "answer": test.answer(branch)}


def _moments(rows: Rows) -> Record:
    weight, mean, error = rows.tally
    return {"weights": [weight], "mean": mean, "squared_error": error, "impurity": error / weight}


def _number_division(offer: Offer[Test], rows: NumberRows) -> Record:
    """Work a regression's test the long way, by the variance of the known rows on each side."""
    test, cells = offer.test, rows.source.columns[offer.test.attribute.name]
    known = NumberRows(rows.source, {r: w for r, w in rows.weights.items() if cells[r] is not None})
    parts = known.partition(test)
    return {
        "test": _test_name(test),
        "score": offer.score,
        "branches": [{**_branch(test, n), **_moments(part)} for n, part in enumerate(parts)],
        "unknown": offer.unknown,
        "before": known.variance,
        "after": fsum(part.tally[2] for part in parts) / known.total,
        "gain": offer.score,
    }


def pruning_record(page: Page, step: Collapse | Pruning | Link, learner: Learner) -> Record:
    place = {"step": type(step).__name__.lower(), "path": page.path, "conditions": page.conditions}
    if not isinstance(step, Pruning):
        return {**place, **asdict(step)}
    assert isinstance(learner, C45)
    total = fsum(step.weights)
    return {
        **place,
        "test": _test_name(step.test),
        "weight": total,
        "errors": total - step.weights[learner.voting.majority(step.weights)],
        "upper_rate": step.as_leaf / (total or 1),
        "as_leaf": step.as_leaf,
        "branches": list(step.branches),
        "as_tree": step.as_tree,
        "largest": condition(step.test, step.largest),
        "as_branch": None if step.as_branch == inf else step.as_branch,
        "decision": step.decision,
    }
