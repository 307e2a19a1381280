"""Tables and learners for the laws. Small pools of values make ties and duplicates common."""

from dataclasses import replace
from datetime import date, datetime

from hypothesis import strategies as st

import dtref

from . import AWKWARD

EXTREME = [-1.7e308, -1e-300, -0.0, 5e-324, 0.3, 0.1 + 0.2, 2**53, 2**53 + 1, 1.6e308, 1.7e308]
DATES = [date(1934, 4, 24), date(2015, 2, 28), datetime(2015, 2, 28, 0, 0, 0, 1), date(2040, 3, 1)]
NUMERIC = [[0, 1], [1, 2, 3, 4], [x / 10 for x in range(-4, 9)], EXTREME]
NOMINAL = [["u", "v"], ["u", "v", "w"], list("pqrst")]
WHOLE, FRACTIONAL = [1, 1, 2, 3, 0], [0.1, 0.5, 1, 1 / 3, 2.5]

counts = st.lists(st.integers(0, 40) | st.floats(0, 1e12), min_size=1, max_size=5)


@st.composite
def contingency_tables(draw, cells=None):
    width = draw(st.integers(1, 4))
    cells = st.integers(0, 12) | st.floats(0, 1e9) if cells is None else cells
    return draw(st.lists(st.lists(cells, min_size=width, max_size=width), min_size=1, max_size=4))


@st.composite
def raw_tables(draw, missing=True, pools=(*NUMERIC, *NOMINAL, DATES), most=24, classes="abc"):
    """Return rows as lists, the class last. The first row is complete."""
    columns = draw(st.lists(st.sampled_from(pools), min_size=1, max_size=4))
    labels = classes[: draw(st.integers(2, len(classes)))]
    gaps = [None] if missing and draw(st.booleans()) else []
    first = [draw(st.sampled_from(pool)) for pool in (*columns, labels)]
    row = st.tuples(*(st.sampled_from([*pool, *gaps]) for pool in columns), st.sampled_from(labels))
    size = draw(st.integers(0, most))
    return [first, *map(list, draw(st.lists(row, min_size=size, max_size=size)))]


def to_table(rows, weights=None, **options):
    names = [f"x{i}" for i in range(len(rows[0]) - 1)]
    return dtref.Table.from_rows(rows, [*names, "class"], weights=weights, **options)


@st.composite
def weights_for(draw, rows, scales=([1], [1], WHOLE, FRACTIONAL)):
    scale = draw(st.sampled_from(scales))
    return [1, *(draw(st.sampled_from(scale)) for _ in rows[1:])]


@st.composite
def tables(draw, weighted=True, **options):
    rows = draw(raw_tables(**options))
    return to_table(rows, draw(weights_for(rows)) if weighted else None)


def awkward_tables():
    return tables(pools=(*NUMERIC, DATES, AWKWARD[:6], AWKWARD[6:]), classes=AWKWARD[3:8])


_common = {
    "min_leaf": st.sampled_from([1, 1, 1, 2, 3, 0.5, 0]),
    "max_depth": st.sampled_from([None, None, None, 0, 1, 2]),
    "missing": st.sampled_from(["fractional", "fractional", "drop"]),
}
criteria = st.sampled_from(["gain", "gain_ratio", "gini"])
id3s = st.builds(
    dtref.ID3,
    criterion=criteria,
    thresholds=st.sampled_from(["observed", "midpoint"]),
    discretize=st.sampled_from(["node", "node", "once"]),
    **_common,
)
carts = st.builds(dtref.CART, criterion=st.sampled_from(["gini", "gain"]), **_common)
sided_carts = carts.map(lambda cart: replace(cart, missing="side"))
c45s = st.builds(
    dtref.C45,
    confidence=st.sampled_from([0.25, 0.1, 0.5]),
    **dict.fromkeys(
        ("prune", "raising", "collapse", "binary", "laplace", "mdl", "snap", "j48"), st.booleans()
    ),
    **{**_common, "min_leaf": st.sampled_from([1, 1, 2])},
)
greedy_learners = id3s | carts
learners = id3s | carts | c45s
default_greedy = st.builds(dtref.ID3, criterion=criteria) | st.just(dtref.CART())


@st.composite
def probes(draw, table, known=False):
    """Rows to classify: the table's cells in new combinations, and unless `known`, odd ones."""
    pools = {}
    for attribute in table.attributes:
        seen = [row[attribute.name] for row in table.rows() if row[attribute.name] is not None]
        extra = {"nominal": ["unseen"], "numeric": [0.65, -3e307, 2.5], "date": [date(2000, 1, 1)]}
        odd = extra[attribute.type] if attribute.type != "nominal" or not known else []
        pools[attribute.name] = st.sampled_from([*seen, *odd, *([] if known else [None, None])])
    return draw(st.lists(st.fixed_dictionaries(pools), min_size=6, max_size=6))


@st.composite
def two_splits_of_one_node(draw):
    labels = draw(st.lists(st.integers(0, 2), min_size=2, max_size=12))
    scale, splits = draw(st.sampled_from([1, 1, 6, 10**9])), []
    for _ in range(2):
        table = [[0.0] * 3 for _ in range(4)]
        for row, label in enumerate(labels):
            table[row if row < 2 else draw(st.integers(0, 3))][label] += scale
        splits.append((table[:3], sum(table[3])))
    return splits
