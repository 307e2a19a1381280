# SPDX-License-Identifier: MIT
"""Is this a tree that the learner could have grown from this table?"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .. import trees
from ..api import catalogue
from ..api.fitting import or_default
from ..base.options import name_list, switch
from ..base.parts import PACKAGE
from ..data.costs import ClassWeight, with_costs
from ..data.counts import averaging_one
from ..data.intake import full_table
from ..data.table import Table
from ..data.values import spelling
from ..errors import ModelError, OptionError, excerpt
from ..learners.base import EnsembleLearner
from ..model.ensemble import Ensemble
from ..model.learner import Learner
from ..model.tree import Tree
from ..store import model, strict_json
from . import arrays
from .advice.hints import Hints
from .dialects import Dialect, DialectName, require_checkable
from .judge.ensembles.model import judge_ensemble
from .judge.referees import referee_for
from .judge.submission import Submission
from .problem import Problem
from .scikit_learn import reading
from .scikit_learn.family import judge_model
from .verdict import Finding, Verdict
from .written import read_claim, typed_as_tested
from .written.items import is_json_tree


def check(
    table: Table | tuple[Any, ...],
    tree: Any,
    learner: Learner | None = None,
    *,
    allow_zero_gain_stop: bool = False,
    dialect: DialectName | Iterable[DialectName] = (),
    class_weight: ClassWeight = None,
) -> Verdict:
    """Check each node of a tree on the rows that reach it, accepting every legitimate answer.

    `table` may be `(X, y)` or `(X, y, sample_weight)`. `tree` is a dtref model, a fitted tree,
    forest or boosted model of scikit-learn, JSON or a nested dict (parsed or not), indented lines
    such as dtref and J48 print, or IF-THEN rules. The first two bring their own learner and
    `class_weight`. `dialect` names the conventions in which its program differs, such as
    "one-vs-rest". A dtref tree that chose its alpha is checked at that alpha: the choice is not.

    >>> import dtref
    >>> print(check(dtref.sample("weather"), {"class": "Yes"}, dtref.ID3()))  # doctest: +ELLIPSIS
    failed: 1 fault and 7 nodes missing below, 8 in all
    at the root: it is a leaf, but a test divides its rows
      rows here: No 5, Yes 9
      best : Outlook, score 0.246750, branches [0, 4] [2, 3] [3, 2]
      see  : explain --node root
    at Outlook = Overcast: a leaf is missing here
    ...
    """
    names, kind = name_list("dialect", dialect), reading.kind_of(tree)
    allow_zero_gain_stop = switch("allow_zero_gain_stop", allow_zero_gain_stop)
    table = _as_table(table, tree)
    if kind and learner is None:
        return judge_model(with_costs(table, class_weight), tree, kind, names)
    if kind not in (None, "tree"):
        raise OptionError(
            "an ensemble of scikit-learn is checked by its own options; give no learner"
        )
    document, own = document_and_learner(tree, [attribute.name for attribute in table.attributes])
    table = typed_as_tested(document, table)
    if learner is None and own is None:
        raise OptionError("this tree does not say how it was grown; give a learner (--algorithm)")
    learner = or_default(learner or own)
    is_ours = model.is_model_document(document)
    if is_ours:
        learner, table, class_weight = _as_fitted(document, learner, table, class_weight)
    is_many = is_ours and document["kind"].endswith("ensemble")
    if is_many != isinstance(learner, EnsembleLearner):
        raise OptionError("an ensemble is checked as a dtref model, by its own kind of learner")
    if is_many and (names or allow_zero_gain_stop):
        raise OptionError("dialects apply to single trees only; drop them")
    rules = None if is_many else Dialect.of(learner, names, allow_zero_gain_stop, table.task)
    problem = Problem.of(with_costs(table, class_weight), rules.learner if rules else learner)
    problem.require_learnable()
    if rules is None:
        return judge_ensemble(with_costs(table, class_weight), learner, document)
    _require_attributes(rules.ordinal, table)
    if learner.algorithm == "chaid" and _is_written(document, table):
        reason = "CHAID is checked as a model or as JSON, and not as it is printed"
        return Verdict(0, unchecked=(Finding("form", reason),))
    judge = referee_for(problem, rules)
    submission = Submission(problem, read_claim(document, table, judge))
    verdict = submission.verdict(rules)
    if not verdict.failures:
        return verdict
    return replace(verdict, valid_if=tuple(Hints([submission]).valid_if(rules, submission)))


def _as_fitted(
    document: dict[str, Any], learner: Learner, table: Table, class_weight: ClassWeight
) -> tuple[Learner, Table, ClassWeight]:
    """Apply what a dtref model records of its fit. Class weights that were given come first."""
    learner, costs = as_recorded(document, learner, table)
    if class_weight is None:
        class_weight = costs
    if model.reading_of(document).scaled:
        table = averaging_one(table)
    return learner, table, class_weight


def _require_attributes(ordinal: Iterable[str], table: Table) -> None:
    names = {attribute.name for attribute in table.attributes}
    for name in ordinal:
        if name not in names:
            raise OptionError(f"ordinal names {excerpt(name)}, which is no attribute")


def _is_written(document: Any, table: Table) -> bool:
    names = [attribute.name for attribute in table.attributes]
    return isinstance(document, str) or not is_json_tree(document, names)


def _as_table(data: Any, tree: Any) -> Table:
    if reading.kind_of(tree):
        table = _for_scikit_learn(data, tree)
        reading.require_fittable(table)
        return table
    if isinstance(data, tuple):
        return arrays.for_document(data, document_and_learner(tree, [])[0], _is_our_estimator(tree))
    if isinstance(data, Table) and not all(data.weights):
        data = _declared_as_recorded(data, document_and_learner(tree, [])[0])
    return full_table(data)


def _declared_as_recorded(table: Table, document: Any) -> Table:
    """Keep the values and classes of rows of weight 0, in each column where a model has them."""
    if not model.is_model_document(document):
        return table
    attributes = map(model.attribute_from_json, strict_json.list_of(document, "attributes", dict))
    recorded = {attribute.name: set(attribute.values) for attribute in attributes}
    kept = {
        attribute.name
        for attribute in table.attributes
        if attribute.values and recorded.get(attribute.name) == set(attribute.values)
    }
    if document.get("classes") == list(table.classes):
        kept.add(table.target)
    return replace(table, declared=table.declared | kept)


def _for_scikit_learn(data: Any, tree: Any) -> Table:
    if isinstance(data, Table):
        return data  # scikit-learn draws its bags from every row, whatever it weighs
    if isinstance(data, tuple):
        return arrays.for_scikit_learn(data, tree)
    return full_table(data)


def _is_our_estimator(tree: Any) -> bool:
    """Tell by its class's module, as a copy of dtref may lack the estimators."""
    return any(each.__module__.startswith(f"{PACKAGE}.estimator") for each in type(tree).__mro__)


def as_recorded(document: dict[str, Any], learner: Any, table: Table) -> tuple[Learner, Any]:
    """Return the learner with the alpha that a model chose, and the model's class weights."""
    task = model.KINDS[document["kind"]]
    if task != table.task:
        raise OptionError(f"the tree is for {task}, so read the table with that task")
    chosen = model.validation_of(document)
    if chosen and learner.chooses_alpha:
        if learner.alpha != document["learner"]["alpha"]:
            fault = f"the tree did not choose its alpha by {learner.alpha}"
            raise OptionError(f"{fault}; give a number")
        learner = replace(learner, alpha=chosen.alpha)
    if "class_weight" not in document:
        return learner, None
    classes = model.stored_classes(document)
    costs = strict_json.numbers_of(document, "class_weight", len(classes))
    present = set(map(spelling, table.classes))
    return learner, {label: n for label, n in zip(classes, costs) if spelling(label) in present}


def document_and_learner(tree: Any, names: list[str]) -> tuple[Any, Learner | None]:
    """Return a tree as parsed JSON or as text, with its learner if it names one."""
    if reading.kind_of(tree):
        names = reading.names_of(tree, names)
        return reading.tree_json(tree.tree_, names, reading.classes_of(tree)), None
    if _is_our_estimator(tree) and not hasattr(tree, "tree_"):
        raise ModelError(f"this {type(tree).__name__} has not been fitted; call its fit first")
    tree = getattr(tree, "tree_", tree)
    if type(tree) is trees.Tree:
        tree = tree.to_json()
    if isinstance(tree, (Tree, Ensemble)):
        require_checkable(tree.learner, catalogue.ALGORITHMS)  # or it cannot be written down
        return tree.to_json(), tree.learner
    if isinstance(tree, str) and tree.lstrip()[:1] in ("{", "["):
        try:
            parsed = strict_json.parse_json(tree)
            if is_json_tree(parsed, names):  # else it stays text, which keeps its line numbers
                tree = parsed
        except ModelError:
            if re.search(r'"(?:format|nodes|children)"\s*:', tree):
                raise
    if model.is_model_document(tree):
        model.require_known_version(tree)
        return tree, model.stored_learner(tree)
    return tree, None
