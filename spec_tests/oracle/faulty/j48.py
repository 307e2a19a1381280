"""C4.5 learners with one of J48's rules changed: dtref's own, patched only while it fits."""

from unittest.mock import patch

import dtref
from dtref.oracle.problem import Problem


def first_largest(node):
    sizes = [sum(child.weights) for child in node.children]
    return sizes.index(max(sizes))


MISTAKES = {
    "NoMinimumShare": ("learners.c45.offers.SIDE_SHARE", 0),
    "NoCapOnTheMinimum": ("learners.c45.offers.SIDE_CAP", 1e99),
    "NoValueGap": ("learners.c45.offers.VALUE_GAP", 0),
    "NoManyValuedRule": ("learners.c45.learner.MANY_VALUES", 1e99),
    "NoSlackOnTheMeanGain": ("learners.c45.learner.MEAN_GAIN_SLACK", 0),
    "NoMeanGainFilter": ("learners.c45.learner.MEAN_GAIN_SLACK", 1e99),
    "NoPruningSlack": ("learners.c45.pessimistic.PRUNING_SLACK", 0),
    "DeviateFromATable": ("learners.c45.pessimistic.deviate", lambda confidence: 0.6925),
    "FirstOfTheLargestBranches": ("learners.c45.pessimistic._largest_branch", first_largest),
}


def mistaken(name):
    place, value = MISTAKES[name]

    def answer(request):
        problem = Problem.from_request(request, None)
        with patch(f"dtref.{place}", value):
            return dtref.fit(problem.table(), problem.learner).to_json()

    return answer
