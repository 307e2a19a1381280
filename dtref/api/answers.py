# SPDX-License-Identifier: MIT
"""Asking any model about a row, and reading a tree as rules."""

from __future__ import annotations

from .. import predict, rules, trees
from ..accelerated.answers import answer_of, probabilities_of
from ..base.display import DisplayableTuple
from ..base.options import switch
from ..data.table import CLASSIFICATION, REGRESSION
from ..model.either import expect_model, expect_tree, refuse_ensemble
from ..model.ensemble import Ensemble
from ..model.simple_rules import simplified_rules
from ..model.tree import Tree
from ..predict import Prediction, Row
from ..rules import RuleSet
from ..tables import Label


def classify(tree: trees.Tree | Ensemble, row: Row) -> Label:
    """Return the most probable class of a row, which maps column names to values.

    >>> import dtref
    >>> tree = dtref.fit(dtref.sample("weather"), dtref.ID3())
    >>> classify(tree, {"Outlook": "Sunny", "Humidity": "High", "Windy": "True"})
    'No'
    """
    if isinstance(tree, Tree) and tree.classes:
        return answer_of(tree, row)
    if isinstance(tree, Ensemble):
        return _ask_ensemble(tree, row, CLASSIFICATION)
    return predict.classify(tree, row)


def estimate(tree: trees.Tree | Ensemble, row: Row) -> float:
    """Return the number that a regression tree or ensemble predicts for a row.

    >>> import dtref
    >>> table = dtref.Table.from_rows([[1, 10], [1, 20], [2, 60]], ["x", "y"], task="regression")
    >>> tree = dtref.fit(table)
    >>> estimate(tree, {"x": 1}), estimate(tree, {"x": None})  # 2/3 * 15 + 1/3 * 60
    (15.0, 30.0)
    """
    if isinstance(tree, Tree) and not tree.classes:
        return float(answer_of(tree, row))
    if isinstance(tree, Ensemble):
        return float(_ask_ensemble(tree, row, REGRESSION))
    return predict.estimate(tree, row)


def _ask_ensemble(model: Ensemble, row: Row, task: str) -> Label:
    from ..ensembles.model import combined_answer  # type: ignore[import, unused-ignore]

    expect_model(model, task)
    answer: Label = combined_answer(model, row)
    return answer


def probabilities(tree: trees.Tree | Ensemble, row: Row) -> dict[Label, float]:
    """Return each class's probability. None, or NaN, is a missing value.

    >>> import dtref
    >>> tree = dtref.fit(dtref.sample("weather"), dtref.ID3())
    >>> probabilities(tree, {"Outlook": "Sunny", "Humidity": None, "Windy": "True"})
    {'No': 0.6, 'Yes': 0.4}
    """
    if isinstance(tree, Tree) and tree.classes:
        return dict(zip(tree.classes, probabilities_of(tree, row)))
    if isinstance(tree, Ensemble):
        from ..ensembles.model import chances  # type: ignore[import, unused-ignore]

        expect_model(tree, CLASSIFICATION)
        return dict(zip(tree.classes, chances(tree, row)))
    return predict.probabilities(tree, row)


def trace(tree: trees.Tree, row: Row) -> Prediction:
    """Return the class or number, any probabilities and the reasons, all from one walk.

    >>> import dtref
    >>> tree = dtref.fit(dtref.sample("weather"), dtref.ID3())
    >>> print(trace(tree, {"Outlook": "Sunny", "Humidity": "High", "Windy": "True"}))
    Outlook = Sunny AND Humidity = High
    """
    refuse_ensemble(tree)
    return predict.trace(tree, row)


def to_rules(tree: trees.Tree, *, simplify: bool = False, top: int | None = None) -> RuleSet:
    """Return a rule for each leaf. Bounds on one attribute merge into an interval.

    `top` keeps only that many, those with the most support, and none that has no support.

    With `simplify`, each rule is widened for as long as the tree still agrees with it, and
    rules left with nothing to do are dropped. Rules may then overlap, but only within a class.
    The tree cannot count the rows in part of a leaf, so a rule that covers one gives bounds.

    >>> import dtref
    >>> rows = [["u", "u", "no"], ["u", "v", "yes"], ["v", "u", "yes"], ["v", "v", "yes"]]
    >>> table = dtref.Table.from_rows(rows, ["a", "b", "either"])
    >>> print(to_rules(dtref.fit(table, dtref.ID3()), simplify=True))
    IF a = u AND b = u THEN either = no (support 1, confidence 100%)
    IF b = v THEN either = yes (support at least 1, confidence 100%)
    IF a = v THEN either = yes (support 2, confidence 100%)
    """
    refuse_ensemble(tree)
    if switch("simplify", simplify):
        expect_tree(tree)
        assert isinstance(tree, Tree)
        found = rules.top_rules(simplified_rules(tree), top)
    else:
        found = rules.to_rules(tree, top=top).rules
    return RuleSet(DisplayableTuple(found), tree)
