"""Models that strain an export, each with rows to ask it about."""

from dataclasses import replace
from functools import cache
from random import Random

from hypothesis import strategies as st

import dtref
from dtref import fit

from . import awkward_table, chain, line
from .ensembles import adaboosts, boostings, forests
from .exported import on_thresholds
from .regression import number_tables, regressors
from .strategies import awkward_tables, carts, probes

SIDED = dtref.CART(missing="side")


@st.composite
def models_under(draw, missing, task="classification"):
    """Any model with this rule for missing cells, and rows that lack cells or have new ones."""
    table = draw(awkward_tables() if task == "classification" else number_tables())
    lone, several = (carts, adaboosts) if table.classes else (regressors, st.nothing())
    learners = forests | boostings | several | lone
    model = fit(table, replace(draw(learners), missing=missing))
    trees = [member.tree for member in model.members[:1]] if hasattr(model, "members") else [model]
    edges = [row for tree in trees for row in on_thresholds(tree, table.rows()[0])]
    return model, [*table.rows(), *draw(probes(table)), *edges]


def streets(values):
    """Return a table of 200 rows whose nominal column has many more values than they use."""
    random, names = Random(0), [f"street {number}" for number in range(values)]
    rows = [[f"street {row % 40}", random.randrange(50), random.choice("ab")] for row in range(200)]
    rows += [[name, 0, "a"] for name in [*names, "unseen"]]
    weights = [1] * 200 + [0] * (values + 1)
    declared = {"street": sorted([*names, "unseen"])}  # a row of weight 0 brings no value
    return dtref.Table.from_rows(rows, ["street", "x", "class"], weights=weights, values=declared)


def many_classes(classes, scale=1):
    """Entropy halves these rows at each level, so the tree is as bushy as can be."""
    cells = [scale * number for number in range(classes)] * 3
    return line(cells, [f"c{number:03}" for number in range(classes)] * 3)


GAPS = line([1, 2, 3, 4, None, None, None], "aaaabbb")
WORD_GAPS = line([*"uuvv", None, None, None], "aaaabbb")
THREE = line([1, 2, 3, 4, 5, 6, None], "aabbcca")
BUSHY = dtref.AdaBoost(1, max_depth=None, criterion="gain")  # 8 levels, where SQLite has room for 7
_CASES = {
    "one leaf": lambda: (line("u", "a"), SIDED),
    "awkward": lambda: (awkward_table(), SIDED),
    "deep": lambda: (chain(30), SIDED),
    "very deep": lambda: (chain(1200), SIDED),
    "long integers": lambda: (line([2**62 + 1, 2**62 + 2, -(2**62) - 1], "aba"), dtref.Forest(3)),
    "known or not": lambda: (GAPS, SIDED),
    "a word or not": lambda: (WORD_GAPS, SIDED),
    "bushy": lambda: (many_classes(256, scale=1e-30), BUSHY),
    "many trees": lambda: (THREE, dtref.Forest(1100)),
    "many values": lambda: (streets(150), SIDED),
    "many values, shared out": lambda: (streets(150), dtref.CART()),
    "many values, binary": lambda: (streets(150), dtref.C45(binary=True, prune=False)),
    "many values, merged": lambda: (streets(150), dtref.CHAID(0.5, 1, bonferroni=False)),
    "many values, a forest": lambda: (streets(150), dtref.Forest(2, missing="fractional")),
}
HARD_CASES = list(_CASES)


@cache
def hard_case(name):
    table, learner = _CASES[name]()
    rows = table.rows()
    some = [*rows[:: len(rows) // 12 + 1], rows[-1]]
    words = [each.name for each in table.attributes if each.type == "nominal"]
    new = [{**row, word: "new"} for word in words for row in some[:3]]
    return fit(table, learner), [*some, *new, dict.fromkeys(rows[0])]
