# SPDX-License-Identifier: MIT
"""Comparing the weights that a submitted node states with those of its rows."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, isclose

from ...tables import Label, exact_number
from ..claims import Claim

_ABSOLUTE, _RELATIVE = 1e-6, 1e-9
_HALF_A_HUNDREDTH = 0.005 + _ABSOLUTE  # J48 and dtref print two decimals


def weights_fault(claim: Claim, classes: Sequence[Label], counts: Sequence[float]) -> str:
    """Say what is wrong with a node's weights; nothing if they are right, or not given."""
    if claim.printed:
        right = fsum(count for label, count in zip(classes, counts) if label == claim.label)
        stated, true = list(claim.printed), [fsum(counts), fsum(counts) - right if classes else 0]
        noun, slack = "weight and errors", _HALF_A_HUNDREDTH
    else:
        stated, true = list(claim.weights or ()), list(counts)
        noun, slack = "weights", _ABSOLUTE
    if all(isclose(a, b, rel_tol=_RELATIVE, abs_tol=slack) for a, b in zip(stated, true)):
        return ""
    stated, true = ([exact_number(round(float(n), 7)) for n in each] for each in (stated, true))
    return f"it states the {noun} {stated}, but its rows have {true}"
