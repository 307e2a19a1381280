# SPDX-License-Identifier: MIT
"""The model file: a tree as flat JSON. docs/formats.md describes it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from .. import trees
from ..api import catalogue
from ..base import limits
from ..base.disk import FilePath, naming, read_bytes, write_text
from ..base.options import expect
from ..data.attribute import DATE, Attribute, AttributeType, ignoring_case
from ..data.columns import refuse_repeats
from ..data.conventions import check_conventions
from ..data.reading import Reading
from ..data.table import CLASSIFICATION, TASKS
from ..errors import Error, ModelError, excerpt, one_of
from ..learners.base import EnsembleLearner
from ..model.either import Model
from ..model.ensemble import Ensemble
from ..model.fitted import FORMAT_VERSION
from ..model.learner import Learner
from ..model.tree import Tree
from ..model.validation import ValidatedStage, Validation
from ..tables import NOMINAL, NUMERIC
from .members import ensemble_from_json
from .nodes import nodes_from_json
from .strict_json import finite, is_number, list_of, nullable, numbers_of, parse_json, required

KINDS = {f"{task}-{form}": task for form in ("tree", "ensemble") for task in TASKS}


def dumps(tree: trees.Tree | Ensemble) -> str:
    """Return the text of a model file. It has a line for each key, and for each node or member."""
    if not isinstance(tree, Ensemble):
        trees.require_tree(tree)
    *first, (last, items) = tree.to_json().items()
    head = "".join(f"{json.dumps(key)}: {json.dumps(value)},\n" for key, value in first)
    body = ",\n".join(json.dumps(item, separators=(",", ":")) for item in items)
    text = f'{{\n{head}"{last}": [\n{body}\n]\n}}\n'
    if len(text) > limits.MODEL_BYTES:
        raise ModelError(
            f"the model is over the limit of {limits.MODEL_BYTES // 2**20} MiB; "
            "grow a smaller tree with --min-leaf or --max-depth"
        )
    return text


def loads(text: str | bytes) -> Any:
    """Read a `Tree` or an `Ensemble`, checking all of it. Nothing in the text is ever executed.

    >>> import dtref
    >>> tree = dtref.fit(dtref.sample("tennis"))
    >>> loads(dumps(tree)) == tree
    True
    """
    expect("text", text, (str, bytes), "the text of a model file", ModelError)
    if len(text) > limits.MODEL_BYTES:
        raise ModelError(f"the text is over the limit of {limits.MODEL_BYTES // 2**20} MiB")
    try:
        return model_from_json(parse_json(text))
    except Error as error:
        remedy = "" if "; " in str(error) else "; give a model written by 'dtref fit -o'"
        raise ModelError(f"{error}{remedy}") from None


def save(tree: trees.Tree | Ensemble, path: FilePath) -> None:
    """Write a model file. If writing fails, a file that was there is left as it was."""
    with naming(path, ModelError):
        write_text(path, dumps(tree))


def load(path: FilePath) -> Any:
    """Read a model file, as `loads` reads its text."""
    with naming(path, ModelError):
        return loads(read_bytes(path, limits.MODEL_BYTES))


def require_known_version(document: Mapping[str, Any]) -> None:
    version = required(document, "version", int)
    if not 1 <= version <= FORMAT_VERSION:
        cause = (
            "is newer than this dtref; upgrade" if version > FORMAT_VERSION else "does not exist"
        )
        raise ModelError(f"format version {excerpt(version)} {cause}")
    one_of("'kind'", document.get("kind"), ["classification-tree"] if version == 1 else list(KINDS))


def is_model_document(document: Any) -> bool:
    """Tell whether parsed JSON says that it is a dtref model. It may still be damaged."""
    return isinstance(document, dict) and document.get("format") == "dtref"


def model_from_json(document: Any) -> Model:
    if not is_model_document(document):
        raise ModelError("this is not a dtref model")
    require_known_version(document)
    attributes = tuple(map(attribute_from_json, list_of(document, "attributes", dict)))
    target = required(document, "target", str)
    refuse_repeats([target, *(attribute.name for attribute in attributes)], "column name")
    classes = stored_classes(document) if KINDS[document["kind"]] == CLASSIFICATION else ()
    learner = stored_learner(document)
    is_ensemble = document["kind"].endswith("ensemble")
    suits_task = classes or learner.algorithm in catalogue.FOR_NUMBERS
    if is_ensemble != isinstance(learner, EnsembleLearner) or not suits_task:
        raise ModelError(f"a {document['kind']} is not made by {learner.algorithm!r}")
    reading = reading_of(document)
    if reading.fold_case:
        attributes = ignoring_case(attributes)
    costs = numbers_of(document, "class_weight", len(classes)) if "class_weight" in document else ()
    tree = Tree(
        attributes=attributes,
        target=target,
        classes=classes,
        nodes=(),
        learner=learner,
        reading=reading,
        costs=costs,
        validation=validation_of(document),
        first_version=first_version_of(document),
    )
    if is_ensemble:
        return ensemble_from_json(document, tree)
    return replace(tree, nodes=nodes_from_json(list_of(document, "nodes", dict), tree))


def first_version_of(document: Mapping[str, Any]) -> int:
    """Return the version under whose rules a model was grown. Those of 1 and 2 are the same."""
    key = "first_version" if "first_version" in document else "version"
    version: int = required(document, key, int)
    if not 1 <= version <= document["version"]:
        raise ModelError("'first_version' must be from 1 to the file's own 'version'")
    return max(version, 2)


def stored_learner(document: Mapping[str, Any]) -> Learner:
    """Return the learner that grew a model. Until version 3, C4.5 was J48 to the letter."""
    record = required(document, "learner", dict)
    if document["version"] < 3 and record.get("algorithm") == "c45":
        record = {"j48": True, **record}
    return catalogue.learner_from_json(record)


def stored_classes(document: Mapping[str, Any]) -> tuple[Any, ...]:
    classes = tuple(required(document, "classes", list))
    if not classes or not all(isinstance(each, (str, bool)) or is_number(each) for each in classes):
        raise ModelError("'classes' must list at least one class, as text or finite numbers")
    refuse_repeats(classes, "class")
    return classes


def validation_of(document: Mapping[str, Any]) -> Validation | None:
    """Return the record of the choice of alpha, which a model has if its learner made one."""
    if not isinstance(document["learner"].get("alpha"), str):
        return None
    record, stages = required(document, "validation", dict), []
    for stage in list_of(record, "stages", dict):
        stages.append(
            ValidatedStage(
                alpha=finite(stage, "alpha"),
                leaves=required(stage, "leaves", int),
                training_error=finite(stage, "training_error"),
                error=finite(stage, "error"),
                standard_error=finite(stage, "standard_error"),
            )
        )
    if finite(record, "alpha") not in [stage.alpha for stage in stages]:
        raise ModelError("the chosen 'alpha' must be that of one of the 'stages'")
    return Validation(finite(record, "alpha"), tuple(stages))


def attribute_from_json(record: Mapping[str, Any]) -> Attribute:
    name = required(record, "name", str)
    kind = cast("AttributeType", required(record, "type", str))
    one_of(f"the type of {excerpt(name)}", kind, (NOMINAL, NUMERIC, DATE))
    values = tuple(list_of(record, "values", str)) if kind == NOMINAL else ()
    refuse_repeats(values, f"value of {excerpt(name)}:")
    return Attribute(name, kind, values, kind == NUMERIC and record.get("unit") == "seconds")


def reading_of(document: Mapping[str, Any]) -> Reading:
    """Return how a model's table was read. The kernel does not say, as it reads no files."""
    if "reading" not in document:
        names = [required(each, "name", str) for each in list_of(document, "attributes", dict)]
        return Reading(columns=(*names, required(document, "target", str)))
    record = required(document, "reading", dict)
    reading = Reading(
        delimiter=nullable(record, "delimiter", str),
        decimal=nullable(record, "decimal", str),
        date_order=nullable(record, "date_order", str),
        na=None if record.get("na") is None else tuple(list_of(record, "na", str)),
        percent=tuple(list_of(record, "percent", str)),
        columns=tuple(list_of(record, "columns", str)),
        fold_case=required(record, "fold_case", bool),
        header=required(record, "header", bool),
        weighted="weighted" in record and required(record, "weighted", bool),
        date_marks=tuple(list_of(record, "date_marks", str)) if "date_marks" in record else (),
        scaled="scaled" in record and required(record, "scaled", bool),
    )
    check_conventions(reading.delimiter, reading.decimal, reading.date_order)
    return reading
