"""An ordinal column's order can be given from Python, and is never silently dropped or guessed."""

import pytest

import dtref
from dtref import CART, CHAID
from dtref.estimator import TreeClassifier

from ..support import refuses

SIZES = ["low", "medium", "high"]
TEXT = "size,y\n" + "low,a\nmedium,b\nhigh,b\n" * 9


def test_read_declares_an_order(write):
    """Sorted, low would lie between the other two, and no one cut could set it apart."""
    table = dtref.read(write(TEXT), values={"Size": SIZES, "y": ["b", "a"]})
    assert (table.attributes[0].values, table.classes) == (tuple(SIZES), ("b", "a"))
    tree = dtref.fit(table, CART(ordinal="size", max_depth=1))
    assert str(tree) == "size = low: a (9)\nsize != low: b (18)"


def test_declared_numerals_are_nominal_and_overrule_an_arff_header(write):
    order = {"x": ["2", "10", "1"]}
    arff = write("@relation r\n@attribute x {1,2}\n@attribute y {a,b}\n@data\n1,a\n2,b\n", "t.arff")
    for path in (write("x,y\n1,a\n2,b\n"), arff):
        (attribute,) = dtref.read(path, values=order).attributes
        assert (attribute.type, attribute.values) == ("nominal", ("2", "10", "1"))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"size": SIZES[:2]}, "holds 'high'; declare it too"),
        ({"size": [*SIZES, "low"]}, "duplicate value of 'size'"),
        ({"weight": SIZES}, "no column 'weight' for values"),
        ({"size": [1, 2]}, "expected text"),
        (SIZES, "a dict from column names to lists"),
    ],
)
def test_an_order_that_does_not_fit_is_refused(write, values, message):
    with refuses(message):
        dtref.read(write(TEXT), values=values)


@pytest.mark.parametrize("learner", [CART, CHAID])
def test_a_dict_of_orders_is_not_taken_for_its_keys(learner):
    with refuses("ordinal takes names only"):
        learner(ordinal={"size": SIZES})


def test_nor_is_a_dict_of_spellings_of_missing(write):
    with refuses("na is one list of spellings for all columns"):
        dtref.read(write(TEXT), na={"size": ["low"]})


def test_an_order_of_words_is_not_taken_from_the_alphabet(cli, write):
    rows, labels = [{"size": size} for size in SIZES * 9], list("abb" * 9)
    with refuses("'size' is ordinal, but declares no order, and sorted it is high, low, medium"):
        TreeClassifier("cart", ordinal=["size"]).fit(rows, labels)
    two_values = TreeClassifier("cart", ordinal=["size"]).fit(rows[:2], labels[:2])
    assert two_values.tree_.leaves == 2  # as either order gives the one cut
    status, _, message = cli("fit", write(TEXT), "--algorithm", "cart", "--ordinal", "size")
    assert (status, "as in --ordinal size=LOW,...,HIGH" in message) == (2, True)


@pytest.mark.parametrize(
    ("values", "status"), [("A B C", 0), ("1st 2nd 3rd", 0), ("0-4 5-9 10-14", 2)]
)
def test_sorting_gives_the_order_of_letters_and_of_some_numbers(cli, write, values, status):
    path = write("size,y\n" + "".join(f"{value},a\n{value},b\n" for value in values.split()))
    assert cli("fit", path, "--algorithm", "cart", "--ordinal", "size")[0] == status


@pytest.mark.parametrize("learner", [CART, CHAID])
def test_nor_does_fit_take_it_from_the_alphabet(write, learner):
    with refuses("sorted it is high, low, medium; make the table with values="):
        dtref.fit(dtref.read(write(TEXT)), learner(ordinal="size"))


def test_letters_that_may_be_initials_are_not_sorted_but_grades_are():
    def table_of(letters):
        return dtref.Table.from_rows([*zip(letters, "abb")], ["x", "y"])

    with refuses("sorted it is H, L, M"):
        dtref.fit(table_of("LMH"), CART(ordinal="x"))
    assert dtref.fit(table_of("ACF"), CART(ordinal="x")).root.subset == ("A",)


def test_a_column_takes_one_order(cli, write):
    flags = ["--ordinal", "size=low,medium,high", "--ordinal", "size=high,low,medium"]
    status, _, message = cli("fit", write(TEXT), "--algorithm", "cart", *flags)
    assert (status, "--ordinal names 'size' twice" in message) == (2, True)
