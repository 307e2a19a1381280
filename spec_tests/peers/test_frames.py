"""The same data gives the same table and the same answers from every library."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.datasets import load_iris

import dtref
from dtref import Table, measures
from dtref.estimator import TreeClassifier

from ..support import close, refuses
from ..support.exported import python_classes, sql_classes

COLUMNS = {
    "text": ["u", None, "v", "u"],
    "count": [3, 1, None, 7],
    "size": [0.5, float("nan"), 2.5, None],
    "flag": [True, False, None, True],
    "day": [datetime(2024, 1, 2), None, datetime(2024, 1, 1, 9), datetime(2023, 5, 5)],
    "wait": [timedelta(minutes=1), timedelta(0), None, timedelta(days=2)],
    "class": ["a", "b", "a", "b"],
}
FRAMES = {
    "pandas": pd.DataFrame,
    "pandas, nullable": lambda columns: pd.DataFrame(columns).convert_dtypes(),
    "pandas on Arrow": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.DataFrame,
    "Arrow table": pa.table,
    "Arrow batch": pa.record_batch,
    "record array": lambda columns: pd.DataFrame(columns).to_records(index=False),
    "its rows": lambda columns: list(pd.DataFrame(columns).to_records(index=False)),
    "series": lambda columns: {name: pd.Series(cells) for name, cells in columns.items()},
    "dicts": lambda columns: pd.DataFrame(columns).to_dict("records"),
}
CODES = pa.table({"x": pa.array([3, 1]).dictionary_encode(), "y": ["a", "b"]})
every_library = pytest.mark.parametrize("make", FRAMES.values(), ids=list(FRAMES))


@every_library
def test_every_type_of_column_comes_through(make):
    assert Table.from_rows(make(COLUMNS)) == Table.from_rows(list(zip(*COLUMNS.values())), COLUMNS)


@pytest.mark.parametrize(
    "make",
    [
        *FRAMES.values(),
        lambda columns: pd.DataFrame({("iris", name): x for name, x in columns.items()}),
    ],
)
def test_columns_are_bound_by_name(make):
    cells, labels = load_iris(return_X_y=True)
    columns = dict(zip("abcd", cells.T.tolist()))
    model = TreeClassifier().fit(make(columns), labels)
    assert model.score(make(dict(reversed(columns.items()))), labels) == close(0.98)
    with refuses("X lacks"):
        model.predict(make({name: columns[name] for name in "abc"}))


def test_numbered_columns_are_bound_by_their_numbers():
    cells, labels = load_iris(return_X_y=True)
    model = TreeClassifier().fit(pd.DataFrame(cells), labels)
    assert (
        model.score(pd.DataFrame(cells)[[3, 2, 1, 0]], labels)
        == model.score(cells, labels)
        == close(0.98)
    )


def test_numbers_bind_a_frame_to_an_array_and_strange_ones_are_refused():
    cells, labels = load_iris(return_X_y=True)
    frame = pd.DataFrame(cells)
    assert TreeClassifier().fit(cells, labels).score(frame[[3, 2, 1, 0]], labels) == close(0.98)
    with refuses("X has columns 2, 3, not 1, 2"):
        TreeClassifier().fit(frame[[1, 2]], labels).predict(frame[[2, 3]])


def test_a_records_field_cannot_be_given_the_name_of_another():
    with refuses("no column 'q'"):
        Table.from_rows(np.rec.fromrecords([(1, "a")], names="y,x"), ["x", "q"])


def test_a_column_may_have_the_name_of_an_attribute_of_frames():
    columns = {
        name: [1] for name in ("dtype", "column_names", "collect", "toarray", "columns", "iloc")
    }
    assert Table.from_rows(pd.DataFrame(columns)) == Table.from_rows(columns)


@pytest.mark.parametrize("kind", ["category", object])
def test_a_rows_class_does_not_depend_on_a_blank_row_beside_it(kind):
    def bins(*ages):
        return pd.DataFrame({"age": pd.cut(list(ages), [0, 40, 80]).astype(kind)})

    for training in (bins(20, 25, 30, 60, 65, 70), bins(20, 25, np.nan, 60, 65, 70)):
        model = TreeClassifier().fit(training, ["no"] * 3 + ["yes"] * 3)
        assert model.predict(bins(65))[0] == model.predict(bins(65, np.nan))[0] == "yes"
        assert dtref.classify(model.tree_, bins(65, np.nan).iloc[0]) == "yes"


@pytest.mark.parametrize(
    ("frame", "values"),
    [
        (pd.DataFrame({"x": pd.Categorical([3, 1], [3, 2, 1]), "y": ["a", "b"]}), ("3", "2", "1")),
        (
            pl.DataFrame(
                {"x": pl.Series(["v", "u"], dtype=pl.Enum(["w", "v", "u"])), "y": ["a", "b"]}
            ),
            ("w", "v", "u"),
        ),
        (
            pl.DataFrame({"x": pl.Series(["v", "u"], dtype=pl.Categorical), "y": ["a", "b"]}),
            ("u", "v"),
        ),
        (CODES, ("1", "3")),
        (CODES.to_pandas(types_mapper=pd.ArrowDtype), ("1", "3")),
        (
            pa.table(pd.DataFrame({"x": pd.Categorical([3, 1], [3, 2, 1], True), "y": ["a", "b"]})),
            ("3", "2", "1"),
        ),
    ],
)
def test_categories_are_nominal_and_keep_a_declared_order(frame, values):
    assert Table.from_rows(frame).attributes[0].values == values


@pytest.mark.parametrize("unit", ["m", "ns"])
def test_numpys_durations_are_seconds_whatever_their_unit(unit):
    waits = np.array([[1], [2], [30], [40]], "timedelta64[m]").astype(f"timedelta64[{unit}]")
    tree = TreeClassifier("cart").fit(waits, list("aabb")).tree_
    assert (tree.nodes[0].threshold, dtref.classify(tree, {"x0": waits[2, 0]})) == (960, "b")


@pytest.mark.parametrize(
    "make", [pd.Series, pl.Series, pa.array, np.array, lambda y: pl.DataFrame({"y": y})]
)
@pytest.mark.filterwarnings("ignore:A column-vector y")
def test_classes_may_come_from_any_library(make):
    assert list(TreeClassifier("id3").fit([["u"], ["v"]], make(["a", "b"])).classes_) == ["a", "b"]


def test_a_frame_in_the_wrong_place_is_told_where_to_go():
    with refuses("Table.from_rows takes rows and frames"):
        dtref.read(pd.DataFrame(COLUMNS))
    with refuses("collect() it first"):
        Table.from_rows(pl.LazyFrame(COLUMNS))


def test_value_counts_are_lined_up_by_class():
    branches = [pd.Series(list(text)).value_counts() for text in ("aab", "bba")]
    assert measures.gain(branches) == measures.gain([[2, 1], [1, 2]]) > 0


TENTHS = [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 1.5179, 13.64]  # float32 rounds some each way
NARROW = {
    "pandas": lambda cells: pd.DataFrame({"x0": cells}),
    "pandas, nullable": lambda cells: pd.DataFrame({"x0": cells}).astype("Float32"),
    "pandas on Arrow": lambda cells: pa.table({"x0": cells}).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": lambda cells: pl.DataFrame({"x0": cells}),
    "Arrow": lambda cells: pa.table({"x0": cells}),
    "array": lambda cells: cells.reshape(-1, 1),
    "scalars": lambda cells: [[cell] for cell in cells],
}


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("make", NARROW.values(), ids=list(NARROW))
def test_a_training_row_of_float32_has_one_class_by_every_road(cli, write, make, algorithm):
    """Every value is a threshold, and comes back both as it prints and as it widens."""
    cells, labels = np.array(TENTHS * 9, "float32"), list("ab" * 45)
    options = {"mdl": False, "prune": False} if algorithm == "c45" else {}
    model = TreeClassifier(algorithm, **options).fit(make(cells), labels)
    assert list(model.predict(make(cells))) == labels
    for numbers in (TENTHS * 9, cells.tolist()):
        rows = [{"x0": number} for number in numbers]
        assert [dtref.classify(model.tree_, row) for row in rows] == labels
        assert python_classes(model.tree_, rows) == sql_classes(model.tree_, rows) == labels
    dtref.save(model.tree_, "model.json")
    path = write(pd.DataFrame({"x0": cells}).to_csv(index=False))
    assert cli("predict", "model.json", path)[1].split()[1:] == labels


@pytest.mark.parametrize(("kind", "printed"), [("float32", 0.7), ("float16", 0.1)])
def test_only_narrow_attributes_are_moved_and_only_upwards(kind, printed):
    cells = np.array([printed, np.nan, 0.5], kind)
    frame = pd.DataFrame({"narrow": cells, "wide": cells.astype(float), "y": cells})
    first = Table.from_rows(frame, task="regression").rows()[0]
    assert first == {"narrow": printed, "wide": float(cells[0]), "y": float(cells[0])}
