# SPDX-License-Identifier: MIT
"""The fixed tables that `conform` sends: the documents' own, and named edge cases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pkgutil import get_data
from typing import Any, Literal, get_args

from ...data.table import Table
from ...files.tables import sample, table_in
from ...tables import NOMINAL, NUMERIC

_J48_FILES = [
    "heavy-rows",
    "largest-branch-tie",
    "many-valued-all",
    "many-valued-mean",
    "many-valued-wins",
    "mdl-total-weight",
    "mean-gain-slack",
    "missing-class-count",
    "missing-class-snap",
    "near-tie",
    "normal-deviate",
    "value-gap",
    "zero-weight",
]
# (criterion, rows of each class, and for two columns the rows of each class on the first side)
_NEAR_TIES = (
    ("gain", (90, 113), (1, 1), (24, 29)),
    ("gini", (63, 97), (28, 43), (15, 23)),
    ("gain_ratio", (18, 52), (4, 13), (8, 25)),
)
Feature = Literal["numeric", "nominal", "missing", "weights"]
FEATURES = get_args(Feature)


@dataclass(frozen=True)
class Case:
    """A table, and the reason for sending it."""

    id: str
    reason: str
    table: Table
    extreme: bool = False
    algorithms: tuple[str, ...] = ("id3", "c45", "cart")  # CHAID gets those of CART


def _table(rows: Sequence[Sequence[Any]], *names: str, **options: Any) -> Table:
    columns = names or [f"x{position}" for position in range(len(rows[0]) - 1)]
    return Table.from_rows(rows, [*columns, "class"], **options)


def _line(cells: Sequence[Any], labels: Sequence[Any], **options: Any) -> Table:
    return _table(list(zip(cells, labels)), "x", **options)


def fixed_cases() -> Iterator[Case]:
    for name in ("weather", "tennis", "buys_computer"):
        yield Case(name, "a table that the documents work through", sample(name))
    homework = [{**row, "D": row["D"].toordinal()} for row in sample("homework").rows()]
    yield Case("homework", "the slides' exercise, with days for dates", Table.from_rows(homework))
    yield from _thresholds()
    yield from _nominal_values()
    yield from _j48_rules()
    for kind, values in ((NOMINAL, "uv"), (NUMERIC, (0, 1))):
        yield from _stopping(kind, *values)
        yield from _missing_and_weights(kind, *values)
        yield from _scores(kind, *values)
        yield from _large_tables(kind, *values)


def _thresholds() -> Iterator[Case]:
    neighbours, lopsided = (0.3, 0.1 + 0.2), "a" * 677 + "b" * 423
    for name, reason, values, labels in (
        ("every-threshold", "the best cut is at no quantile", range(1, 22), "a" * 3 + "b" * 18),
        ("first-threshold", "the lowest cut counts", range(8), "abbbbbbb"),
        ("last-threshold", "the highest cut counts", range(8), "aaaaaaab"),
        ("numeric-reuse", "a number may be cut again further down", (1, 2, 3), "aba"),
        ("equal-values", "no cut falls inside a run of equal values", (1, 2, 2, 2, 3), "aabbb"),
        ("numeric-order", "numbers sort as numbers, not as text", (-10, -2, 9, 10, 100), "aaabb"),
        ("neighbouring-floats", "the midpoint rounds up to the higher value", neighbours, "ab"),
        ("huge-floats", "the sum of two values overflows", (-1.7e308, 1.6e308, 1.7e308), "aab"),
        ("tiny-floats", "an epsilon must not merge values", (1e-300, 2e-300, 3e-300), "abb"),
        ("single-precision", "single precision merges these", (1700000000, 1700000030), "ab"),
        ("unrounded-threshold", "a threshold keeps every digit", (0.123456781, 0.123456782), "ab"),
        ("small-values", "six decimals are too few", (1.12e-5, 1.16e-5, 1.2e-5), "abb"),
        ("numeric-blanks", "a column with blanks stays numeric", (22, None, 38), "aab"),
        ("many-thresholds", "binning or sampling misses the cut", range(1100), lopsided),
        ("deep", "there is no hidden limit on depth", range(60), "ab" * 30),
    ):
        yield Case(name, reason, _line(values, labels))
    for name, reason, values, labels in (
        ("huge-integers", "doubles merge integers above 2^53", (2**53, 2**53 + 1), "ab"),
        ("very-deep", "depth is not limited by a call stack", range(1200), "ab" * 600),
    ):
        yield Case(name, reason, _line(values, labels), extreme=True)


def _nominal_values() -> Iterator[Case]:
    awkward = ["O'Neil", 'R&D <"x">', "a,b", "back\\slash", "größe 大", " a,b"]
    rows = [[value, awkward[position % 3]] for position, value in enumerate(awkward)] * 2
    yield Case("awkward-names", "any text is a name, a value or a class", _table(rows, awkward[1]))
    digits = _line(["1", "2", "3", "01"] * 2, "abab" * 2)
    yield Case("digits-as-values", "nominal digits have no order", digits)
    words = ["", "?", "NA", "NaN", "None", "null", "u", "U"]
    for name, values in (("missing-words", words[:6]), ("letter-case", words[6:])):
        yield Case(name, "each text is a value of its own", _line(values * 2, "ab" * len(values)))
    ten = _line([f"v{i}" for i in range(10)] * 2, "ab" * 10)
    yield Case("ten-values", "all 511 subsets of ten values count", ten)
    mixes = ["ab", "b", "aaaab", "abb", "a", "aabbb", "aaabb", "bb", "aab", "abbbb", "aaaaaabbbbb"]
    rows = [[f"v{i:02}", label] for i, labels in enumerate(mixes) for label in labels]
    reason = "with two classes, the best subset is a cut in the order of their shares"
    yield Case("eleven-values", reason, _table(rows), algorithms=("cart",))
    wide = _line([f"v{i:03}" for i in range(300)], "ab" * 150)
    yield Case("three-hundred-values", "each value has its branch", wide, algorithms=("id3",))
    unused = _line("uuvvv", "aabbb", values={"x": "wuv", "class": "cab"})
    yield Case("unused-value", "a declared value or class may have no rows", unused)
    rows = [[f"row {i}", "uuuuvvvv"[i], label] for i, label in enumerate("aaabbbbb")]
    yield Case("id-column", "an ID has the highest gain", _table(rows, "id", "x"))
    yield Case("best-subset", "the best subset is two against two", _line("uvwz" * 2, "abab" * 2))
    labels_by_value = ["aaacc", "bbccc", "aabbb", "abccc", "aaab", "bbbc", "a", "bcc"]
    rows = [[f"v{i}", label] for i, labels in enumerate(labels_by_value) for label in labels]
    reason = "with three classes, no one ordering finds the best subset"
    yield Case("many-values", reason, _table(rows))


def _j48_rules() -> Iterator[Case]:
    """Each of these reaches a rule of J48 that random tables seldom do."""
    for name, reason, few, many in (
        ("side-share", "a cut needs a tenth of a class on each side", 2, 58),
        ("side-cap", "a side never needs over 25", 26, 574),
    ):
        table = _line(range(few + many), "a" * few + "b" * many)
        yield Case(f"j48-{name}", reason, table, algorithms=("c45",))
    oracle, _, _ = (__package__ or "").rpartition(".")
    for name in _J48_FILES:
        content = get_data(oracle, f"j48/{name}.arff") or b""
        reason = content.decode().splitlines()[0].partition("Shows that ")[2].rstrip(".")
        yield Case(f"j48-{name}", reason, table_in(content), algorithms=("c45",))


def _stopping(kind: str, u: Any, v: Any) -> Iterator[Case]:
    xor = [[u, one, other, "ab"[one != other]] for one, other in product((u, v), repeat=2)]
    twins = [[u, u, "a"], [u, u, "a"], [v, v, "b"], [v, v, "b"]]
    agreeing = _line([u, u, u, v, v, v], "aaaaab")
    colliding = [[u, u, "a"], [v, u, "a"], [u, v, "b"], [v, v, "b"]]
    for name, reason, table in (
        ("one-row", "one row makes a leaf", _line([u], "a")),
        ("one-class", "pure rows are not divided", _line([u, v, v], "aaa")),
        ("contradiction", "equal rows of two classes make a leaf", _line([u, u, u], "abb")),
        ("tied-leaf", "either of two tied classes will do", _line([u, u], "ab")),
        ("xor", "every gain is zero, and one column is constant", _table(xor)),
        ("twin-columns", "two identical columns tie", _table(twins)),
        ("same-siblings", "a split stands though both leaves agree", agreeing),
        ("colliding-names", "names stay distinct", _table(colliding, "w (kg)", "w-kg")),
        ("numeric-classes", "numbers as classes are only names", _line([u, v, v], [0, 1, 1])),
    ):
        yield Case(f"{name}-{kind}", reason, table)


def _missing_and_weights(kind: str, u: Any, v: Any) -> Iterator[Case]:
    def close(*weights: float) -> Table:
        return _line([u, u, v, v], "abab", weights=weights)

    sparse = list(zip([u, *[None] * 6, v], [u, u, u, u, u, v, v, v], "aaaabbbb"))
    shared = _line([u] * 5 + [v] * 4 + [None], "aaabbbbbba")
    rows = [[u, u, "a"], [v, u, "a"], [v, v, "b"], [v, u, "b"], [u, v, "a"]]
    weightless = _line([u] * 3, "abb", weights=[1, 0, 0], values={"class": "ab"})
    for name, reason, table in (
        ("mostly-missing", "a gain is discounted by the known share", _table(sparse)),
        ("shared-row", "a row with a missing cell is shared among the branches", shared),
        ("heavy-row", "a weight counts as that many rows", _table(rows, weights=[1, 9, 2, 1, 1])),
        ("weightless-rows", "a weight of 0 is not 1", weightless),
        ("light-row", "min_leaf is a weight", _line([u, v, v], "abb", weights=[0.5, 1.5, 1.25])),
        ("fine-weights", "a weight keeps every digit", close(1.1, 1.1001, 1.1001, 1.1)),
        ("huge-weights", "a weight may pass 32 bits", close(5e9, 5e9 + 1, 5e9, 2e9)),
        ("tiny-weights", "no weight is too small to count", close(2e-5, 3e-5, 1e-5, 0)),
    ):
        yield Case(f"{name}-{kind}", reason, table)


def _scores(kind: str, u: Any, v: Any) -> Iterator[Case]:
    def two_columns(totals: Sequence[int], *firsts: Sequence[int]) -> Table:
        """Make a table in which each column is `u` on the first few rows of each class."""
        rows = [
            [*(u if row < first[label] else v for first in firsts), "ab"[label]]
            for label, total in enumerate(totals)
            for row in range(total)
        ]
        return _table(rows)

    for criterion, totals, one, other in _NEAR_TIES:
        reason = f"two columns differ in {criterion} by under 1e-9, which is no tie"
        name = f"near-tie-{criterion.replace('_', '-')}"
        yield Case(f"{name}-{kind}", reason, two_columns(totals, one, other))
        yield Case(f"{name}-reversed-{kind}", reason, two_columns(totals, other, one))
    rows = [[u, u, "a"]] * 4100 + [[v, u, "b"]] * 1000 + [[v, u, "a"]] * 999
    rows.insert(3777, [u, v, "b"])
    yield Case(f"many-rows-{kind}", "single rows decide a split and a label", _table(rows))


def _large_tables(kind: str, u: Any, v: Any) -> Iterator[Case]:
    wide = [[*[u] * 69, value, label] for value, label in zip([u, u, v, v], "aabb")]
    yield Case(f"many-columns-{kind}", "only the last column matters", _table(wide))
    rows = [[u if row < 25 else v, f"c{min(row, 39):02}"] for row in [0, *range(42)]]
    yield Case(f"many-classes-{kind}", "there are forty classes", _table(rows))
