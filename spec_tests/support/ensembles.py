"""Learners for the laws of CHAID and of the ensembles, and their models for the exports."""

from dataclasses import replace

from hypothesis import strategies as st

import dtref

from .exported import on_thresholds
from .regression import number_tables
from .strategies import awkward_tables, probes

_common = {
    "min_leaf": st.sampled_from([1, 1, 2, 0]),
    "max_depth": st.sampled_from([None, 1, 2]),
    "missing": st.sampled_from(["side", "side", "fractional", "drop"]),
}
_few, _rates = st.sampled_from([1, 2, 4]), st.sampled_from([0.1, 1, 0.5])
forests = st.builds(dtref.Forest, _few, st.sampled_from([None, 1]), st.integers(0, 3), **_common)
adaboosts = st.builds(dtref.AdaBoost, _few, _rates, **_common)
boostings = st.builds(dtref.Boosting, _few, _rates, **_common)
ensembles = forests | adaboosts | boostings


@st.composite
def chaids_for(draw, table):
    """Levels are lax, or small tables would make no test."""
    return dtref.CHAID(
        alpha_merge=draw(st.sampled_from([0.05, 0.5, 1])),
        alpha_split=draw(st.sampled_from([1, 1, 0.5])),
        bonferroni=draw(st.booleans()),
        bins=draw(st.sampled_from([2, 3, 10])),
        ordinal=[each.name for each in table.attributes if draw(st.booleans())],
        min_leaf=draw(st.sampled_from([1, 1, 3, 0])),
        missing=draw(st.sampled_from(["category", "category", "drop"])),
    )


@st.composite
def models_and_rows(draw, task="classification"):
    """Rows with missing cells, unseen values, values on a threshold, dates and awkward names."""
    table = draw(awkward_tables() if task == "classification" else number_tables())
    table = replace(table, declared=frozenset(table.cells_of))  # any may then be ordinal
    learners = (ensembles | chaids_for(table)) if table.classes else (forests | boostings)
    model = dtref.fit(table, draw(learners))
    trees = [member.tree for member in model.members[:1]] if hasattr(model, "members") else [model]
    edges = [row for tree in trees for row in on_thresholds(tree, table.rows()[0])]
    return model, [*table.rows(), *draw(probes(table)), *edges]


def answer(model, row):
    """Return the probabilities as a list, or the number."""
    if model.classes:
        return list(dtref.probabilities(model, row).values())
    return dtref.estimate(model, row)
