"""How the kernel writes names, weights, shares and numbers."""

import pytest


@pytest.mark.parametrize(
    ("function", "given", "text"),
    [
        *[("show_name", name, name) for name in ("a b", 'a"', "é")],
        *[("show_name", name, f'"{name}"') for name in ("", " a", "a,b")],
        ("show_name", '"a', '"\\"a"'),
        ("show_share", 0, "0%"),
        ("show_share", 0.0004, "<0.1%"),
        ("show_share", 0.001, "0.1%"),
        ("show_share", 0.999, "99.9%"),
        ("show_share", 0.9996, ">99.9%"),
        ("show_share", 1, "100%"),
        ("show_weight", 1.2345, "1.23"),
        ("show_number", 0, "0"),
        ("show_number", 1234.5678, "1234.57"),
        ("show_number", 12345678.9, "12345679"),
        ("show_number", 1.23456789e30, "1.23457e+30"),
    ],
)
def test_a_figure_is_short_but_never_rounded_to_none_or_all(bare, function, given, text):
    assert getattr(bare.tables, function)(given) == text


def test_a_very_deep_branch_gives_its_depth_in_place_of_more_indentation(bare):
    table = bare.tables.Table.from_rows([[x, "ab"[x % 2]] for x in range(63)], ["x", "class"])
    *_, at_sixty, deeper, _ = str(bare.induce.fit(table, bare.induce.ID3())).split("\n")
    assert at_sixty == "|   " * 60 + "x > 60"
    assert deeper == "|   " * 60 + "[61] x <= 61: b (1)"


def test_a_leaf_shows_even_a_small_error(bare):
    table = bare.tables.Table.from_rows([[1, "a"], [1, "b"]], ["x", "class"], weights=[2, 0.5])
    assert str(bare.induce.fit(table, bare.induce.ID3())) == "a (2.5/0.5)"
