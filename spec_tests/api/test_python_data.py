"""Python's own containers come in by one door, and meet a model by one rule."""

import csv
import pickle
import sqlite3
from collections import namedtuple
from contextlib import closing
from datetime import date, datetime, timedelta

import pytest

import dtref
from dtref import Table
from dtref.estimator import TreeClassifier, TreeRegressor
from dtref.evaluate import holdout

from ..support import line, refuses
from ..support.exported import python_classes, sql_classes

Row = namedtuple("Row", "y x")


def from_a_database():
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        return database.execute("SELECT 'a' y, 1 x UNION SELECT 'b', 2").fetchall()


@pytest.mark.parametrize(
    "rows", [{"y": ["a", "b"], "x": (1, 2)}, [Row("a", 1), Row("b", 2)], from_a_database()]
)
def test_names_bind_wherever_the_data_has_them(rows):
    expected = Table.from_rows([[1, "a"], [2, "b"]], ["x", "y"])
    assert Table.from_rows(rows, target="y") == Table.from_rows(rows, ["x", "y"]) == expected


def test_other_names_rename_a_named_tuple_but_not_a_dict():
    assert Table.from_rows([Row(1, "a")], ["p", "q"]).rows() == [{"p": 1, "q": "a"}]
    assert Table.from_rows([Row(1, "a")], ["y", "q"]).rows() == [{"y": 1, "q": "a"}]
    with refuses("row 1 lacks q"):
        Table.from_rows([Row(1, "a")], ["x", "q"])
    with refuses("no column 'p'; choose from x, y"):
        Table.from_rows({"x": [1], "y": ["a"]}, ["p", "q"])
    with refuses("differ in length, from 1 to 2"):
        Table.from_rows({"x": [1, 2], "y": ["a"]})


@pytest.mark.parametrize("order", [1, -1])
def test_ragged_dicts_are_refused_whichever_comes_first(order):
    rows = [{"size": 1}, {"size": 1, "coupon": "old"}][::order]
    model = TreeClassifier("id3").fit([{"size": 1, "coupon": c} for c in ("old", "new")], [0, 1])
    for action in (Table.from_rows, lambda X: TreeClassifier().fit(X, [0, 1]), model.predict):
        with refuses("lacks coupon"):
            action(rows)
    assert list(TreeClassifier().fit([{"size": 1}], [7]).predict(rows)) == [7, 7]


SAME_VALUES = [
    (("TRUE", "FALSE"), (True, False)),
    (("true", "false"), (1, 0)),
    ((1, 0), (True, False)),
    ((True, False), (1.0, 0.0)),
    (("2.0", "2.50"), (2, 2.5)),
    ((True, False), ("TRUE", "false")),
    ((5, 6), ("5.0", " 6")),
    (("caf\u00e9", "tea"), ("cafe\u0301", "tea")),
    ((date(2024, 1, 1), date(2024, 1, 2)), (datetime(2024, 1, 1), "2024-01-02 00:00:00")),
]


@pytest.mark.parametrize(("trained", "asked"), SAME_VALUES)
def test_a_value_is_matched_by_one_rule_everywhere(cli, write, trained, asked):
    model = TreeClassifier("id3", nominal="x").fit([{"x": x} for x in trained], ["b", "c"])
    tree, rows = model.tree_, [{"x": x} for x in asked]
    assert [dtref.classify(tree, row) for row in rows] == list(model.predict(rows)) == ["b", "c"]
    assert [[rule.label for rule in dtref.to_rules(tree) if rule.matches(row)] for row in rows] == [
        ["b"],
        ["c"],
    ]
    assert holdout(tree, line(asked, "bc", nominal="x")).accuracy == 1
    assert line(asked, "bc", values={"x": trained}) == line(trained, "bc", values={"x": trained})
    dtref.save(tree, "model.json")
    assert cli("predict", "model.json", write("x\n{}\n{}\n".format(*asked))) == (
        0,
        "class\nb\nc\n",
        "",
    )


@pytest.mark.parametrize(("trained", "asked"), SAME_VALUES[:5])
def test_the_exports_match_numbers_and_truth_values_too(trained, asked):
    tree = dtref.fit(line([*trained, "z", "z"], "bcaa", nominal="x"), dtref.ID3())
    rows = [{"x": x} for x in asked]
    assert python_classes(tree, rows) == sql_classes(tree, rows) == ["b", "c"]


@pytest.mark.parametrize(("trained", "asked"), SAME_VALUES[:3])
def test_classes_are_matched_by_it_too(trained, asked):
    model = TreeClassifier("id3").fit([["u"], ["v"]], list(trained))
    assert model.score([["u"], ["v"]], list(asked)) == 1
    assert holdout(dtref.fit(line("uv", trained), dtref.ID3()), line("uv", asked)).accuracy == 1


def test_the_estimator_warns_of_values_that_really_are_unseen():
    model = TreeClassifier("id3").fit([["red"], ["7"]], ["a", "b"])
    with pytest.warns(UserWarning, match="2 values unseen in training: pink, 007") as caught:
        model.predict([["pink"], ["007"], [7], [None]])
    assert caught[0].filename == __file__


def test_the_estimator_warns_when_it_can_only_guess_at_columns_or_classes():
    lists, dicts = [[1, 0], [2, 0]], [{"p": 1, "q": 0}, {"p": 2, "q": 0}]
    model = TreeClassifier("id3").fit(lists, [5, 6])
    with pytest.warns(UserWarning, match="p, q, not x0, x1, so they are bound by") as caught:
        assert list(model.predict(dicts)) == [5, 6]
    assert caught[0].filename == __file__
    assert list(model.predict([{"x1": 0, "x0": 2}])) == [6]
    with pytest.warns(UserWarning, match="none of the trained classes"):
        assert model.score(lists, ["five", "six"]) == 0


def test_a_model_that_folded_case_does_so_however_it_is_asked(write, tmp_path):
    tree = dtref.fit(dtref.read(write("x,y\nRed,a\nBlue,b\nTan,a\n"), fold_case=True), dtref.ID3())
    dtref.save(tree, tmp_path / "model.json")
    for each in (tree, dtref.load(tmp_path / "model.json"), pickle.loads(pickle.dumps(tree))):
        assert (
            dtref.classify(each, {"x": "BLUE"})
            == dtref.to_rules(each).classify({"x": "blue"})
            == "b"
        )


def test_a_duration_is_a_number_of_seconds_but_only_to_a_model_of_durations(tmp_path):
    waits = [timedelta(minutes=minutes) for minutes in (1, 2, 30, 40)]
    dtref.save(dtref.fit(line(waits, "aabb"), dtref.CART()), tmp_path / "model.json")
    tree, rows = dtref.load(tmp_path / "model.json"), [{"x": x} for x in (*waits, 960, 961)]
    assert tree.nodes[0].threshold == 960
    assert (
        [dtref.classify(tree, row) for row in rows] == python_classes(tree, rows) == list("aabbab")
    )
    with refuses("takes a number or None, not datetime.timedelta"):
        dtref.classify(dtref.fit(line([1, 2, 30, 40], "aabb")), rows[0])
    with refuses("mixes"):
        line([waits[0], 5], "ab")


def from_a_reader(cells):
    """Rows as `csv.DictReader` gives them. The class is `hi` from the seventh on."""
    lines = [f'"{cell}",{"hi" if row > 5 else "lo"}' for row, cell in enumerate(cells)]
    return list(csv.DictReader(["x,y", *lines]))


NUMERALS = [f"{number}.5" for number in range(11)]


@pytest.mark.parametrize("others", [[], ["", "NA"], ["unknown"], ["1e-3", " -2", "$1,200"]])
def test_many_numbers_as_text_are_refused(others):
    rows = from_a_reader(NUMERALS + others)
    X, y = [{"x": row["x"]} for row in rows], [row["y"] for row in rows]
    for action in (lambda: Table.from_rows(rows), lambda: TreeClassifier().fit(X, y)):
        with pytest.raises(dtref.DataError, match=r"as text in x, .* numeric=.* nominal="):
            action()
    assert len(Table.from_rows(rows, nominal="x").attributes[0].values) == len(rows)
    assert Table.from_rows(rows, ignore="x").attributes == ()


def test_numeric_reads_them_to_fit_and_to_predict():
    rows = from_a_reader([*NUMERALS, "", " NA "])
    labels = [row["y"] for row in rows]
    table = Table.from_rows(rows, numeric="x")
    assert table.cells == ((*map(float, NUMERALS), None, None),)
    model = TreeClassifier("id3", numeric=["x0"], max_depth=1).fit([[r["x"]] for r in rows], labels)
    assert list(model.predict([["5.5"], ["10"], [2]])) == ["lo", "hi", "lo"]
    regressor = TreeRegressor(numeric="x").fit([{"x": "9"}, {"x": "10"}], [1, 2])
    assert list(regressor.predict([{"x": "100"}])) == [2]
    for options, words in (
        ({"numeric": "y"}, "row 1, column 'y': 'lo' is not a plain number"),
        ({"numeric": "z"}, "no column 'z'"),
        ({"numeric": "x", "nominal": "x"}, "both numeric and nominal"),
    ):
        with refuses(words):
            Table.from_rows(rows, **options)


def test_few_numbers_as_text_are_categories_and_so_are_codes():
    assert "numbers are given as text" in Table.from_rows(from_a_reader(NUMERALS[:10])).notes[0]
    for cells in (["1", "2", "3"] * 4, [*NUMERALS, "02134"], [*NUMERALS, "A1"]):
        table = Table.from_rows(from_a_reader(cells))
        assert (table.attributes[0].type, table.notes) == ("nominal", ())


@pytest.mark.parametrize("kind", [float, str])
def test_a_target_of_many_amounts_needs_a_task(kind):
    cells, prices = "uv" * 11, [kind(100.5 + row) for row in range(22)]
    with refuses("looks like a measurement; give task='regression'"):
        line(cells, prices)
    assert len(line(cells, prices, task="classification").classes) == 22
    assert line(cells, prices, task="regression", numeric="class").targets()[0] == 100.5
    whole = line(cells, map(kind, range(22)))
    assert (len(whole.classes), "looks like a measurement" in whole.notes[0]) == (22, True)


def test_amounts_that_are_padded_with_zeros_are_numbers_as_text_too():
    rows = from_a_reader([f"{n * 7:03}" for n in range(12)])
    with refuses("numbers are given as text"):
        Table.from_rows(rows)
    assert Table.from_rows(rows, numeric="x").cells[0][:3] == (0, 7, 14)
