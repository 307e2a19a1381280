# SPDX-License-Identifier: MIT
"""How an ensemble answers: by asking each of its trees, and combining what they say.

    score = start + sum(vote * the tree's answer) / divisor        one for each class, or just one

In a forest a tree answers with its probabilities or its number, and the scores are the result.
In AdaBoost it answers 1 for the class that it names, and in gradient boosting with a step for one
class. For those two, the probabilities are the softmax of the scores.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from math import exp, fsum

from ..accelerated.answers import answer_of, probabilities_of
from ..measures import Counts, majority
from ..model.ensemble import Ensemble
from ..predict import Row, require_columns
from ..tables import Label


def scores(model: Ensemble, row: Row) -> list[float]:
    """Ask every member about a row."""
    require_columns(row, model.tested)
    terms: list[list[float]] = [[] for _ in model.start]
    for member in model.members:
        if model.names_classes:
            terms[model.classes.index(answer_of(member.tree, row))].append(member.vote)
        elif member.tree.classes:
            for some, share in zip(terms, probabilities_of(member.tree, row)):
                some.append(member.vote * share)
        else:
            terms[member.output].append(member.vote * float(answer_of(member.tree, row)))
    return [start + fsum(some) / model.divisor for start, some in zip(model.start, terms)]


def chances(model: Ensemble, row: Row) -> list[float]:
    """Return each class's probability."""
    found = scores(model, row)
    return softmax(found, model.root.weights) if model.has_softmax else found


def combined_answer(model: Ensemble, row: Row) -> Label:
    """Return the first of the most probable classes, or the number."""
    if not model.classes:
        return scores(model, row)[0]
    return model.classes[majority(chances(model, row))]


def softmax(scores: Sequence[float], weights: Counts) -> list[float]:
    """Return exp(score) / sum(exp(score)). A class without weight gets 0.

    >>> softmax([1000, 1000, 5000], [3, 1, 0])  # the largest is taken off first, or exp overflows
    [0.5, 0.5, 0.0]
    """
    top = max(compress(scores, weights))
    powers = [exp(score - top) if weight else 0.0 for score, weight in zip(scores, weights)]
    total = fsum(powers)
    return [power / total for power in powers]
