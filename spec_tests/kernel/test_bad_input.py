"""In a bare copy too, bad input gets one clear error."""

import json
from contextlib import suppress
from math import inf

import pytest

from dtref import errors

from ..support import refuses

ROWS, NAMES = [["u", 1, "a"], ["v", 2, "b"], ["u", 3, "b"]], ["k", "x", "class"]


@pytest.fixture
def tree(bare):
    return bare.induce.fit(bare.tables.Table.from_rows(ROWS, NAMES), bare.induce.ID3())


@pytest.mark.parametrize(
    ("rows", "names", "weights", "words"),
    [
        ([], NAMES, None, "at least one row"),
        ("rows", NAMES, None, "at least one row"),
        ([["u", 1]], NAMES, None, "row 1 must list 3 cells"),
        ([dict(zip(NAMES, ROWS[0]))], NAMES, None, "row 1 must list 3 cells"),
        (ROWS, "kxc", None, "a list of different names"),
        (ROWS, ["k", "k", "class"], None, "a list of different names"),
        ([*ROWS, ["u", "2", "a"]], NAMES, None, "column 'x' must be all text"),
        ([["u", x, "a"] for x in ["", *map(str, range(11))]], NAMES, None, "numbers as text"),
        ([["u", f"{x:03}", "a"] for x in range(11)], NAMES, None, "numbers as text"),
        ([*ROWS, ["u", inf, "a"]], NAMES, None, "but has 1 and inf"),
        ([*ROWS, ["u", True, "a"]], NAMES, None, "but has 1 and True"),
        ([*ROWS, [["u"], 1, "a"]], NAMES, None, "column 'k'"),
        ([*ROWS, ["u", 1, 0]], NAMES, None, "column 'class'"),
        *((ROWS, NAMES, each, "weights must") for each in ([1], [1, 1, -1], [1, 1, inf], 1)),
        ([["u", 1, None]], NAMES, None, "no row has both a class"),
        (ROWS, NAMES, [0, 0, 0], "not all 0"),
    ],
)
def test_a_bad_table(bare, rows, names, weights, words):
    with refuses(words, bare.errors.DataError):
        bare.induce.fit(
            bare.tables.Table.from_rows(rows, names, weights=weights), bare.induce.ID3()
        )


@pytest.mark.parametrize(
    "options",
    [{"criterion": "entropy"}, {"thresholds": 1}, {"min_leaf": -1}, {"max_depth": 1.5}],
    ids=str,
)
def test_a_bad_option(bare, options):
    with refuses(f"{next(iter(options))} must be", bare.errors.OptionError):
        bare.induce.ID3(**options)


def test_one_stray_in_twenty_does_not_hide_numbers_that_are_text(bare):
    with refuses("has numbers as text", bare.errors.DataError):
        bare.tables.Table.from_rows([[str(cell), "a"] for cell in [*range(19), "<5"]], ["x", "y"])


@pytest.mark.parametrize("cells", [range(10), [*range(11), "02134"], [*range(11), "A1"]])
def test_a_few_numerals_are_categories_and_so_are_codes(bare, cells):
    table = bare.tables.Table.from_rows([[str(cell), "a"] for cell in cells], ["x", "class"])
    assert len(table.attributes[0].values) == len(cells)


def test_a_bad_argument(bare, tree):
    table = bare.tables.Table.from_rows(ROWS, NAMES)
    for call, words in (
        (lambda: bare.induce.fit(ROWS, bare.induce.ID3()), "expected a Table"),
        (lambda: bare.induce.fit(table, bare.induce.ID3), "a learner is one such as ID3()"),
        (lambda: bare.predict.classify(table, {}), "expected a Tree"),
        (lambda: bare.predict.classify(tree, ROWS[0]), "a row is a dict"),
        (lambda: bare.predict.classify(tree, {"k": "u"}), "the row lacks x"),
        (lambda: bare.predict.classify(tree, {"x": "2"}), "takes a number or None, not '2'"),
        (lambda: bare.predict.estimate(tree, {"x": 2}), "use classify"),
        (lambda: bare.rules.to_rules(tree, top=0), "top must be"),
        (lambda: bare.trees.dumps(table), "expected a Tree"),
        (lambda: bare.discretize.candidates(table, "k"), "there are: x"),
    ):
        with refuses(words, bare.errors.Error):
            call()


def test_a_boolean_is_not_taken_for_an_unseen_text(bare):
    table = bare.tables.Table.from_rows([["TRUE", "a"], ["FALSE", "b"]], ["windy", "class"])
    with refuses("takes text or None, not True", bare.errors.DataError):
        bare.predict.classify(bare.induce.fit(table, bare.induce.ID3()), {"windy": True})


def damaged(value):
    """Yield copies of some JSON, each with one part removed or replaced."""
    yield from (None, -1, 0, 2, 1e999, "u", [], {}, [[]])
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        for other in damaged(value[key]):
            changed = value.copy()
            changed[key] = other
            yield changed
        changed = value.copy()
        del changed[key]
        yield changed


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"b"', '"a"'),
        ('"v"', '"u"'),
        ('"threshold": 1', '"threshold": Infinity'),
        ('"threshold": 1', '"threshold": true'),
        ('"weights": [1, 2]', '"weights": [0, 3]'),
        ('"children": [1, 2]', '"children": [1, 1]'),
    ],
)
def test_damage_that_would_change_the_answers_is_refused(bare, tree, old, new):
    text = bare.trees.dumps(tree)
    assert old in text
    with pytest.raises(bare.errors.ModelError):
        bare.trees.loads(text.replace(old, new))


def test_a_damaged_model_is_refused_or_is_still_a_tree_that_answers(bare):
    rows = [["u", 1, "a"], ["v", 1, "b"], ["u", 3, "b"], ["v", 1, "b"]]
    tree = bare.induce.fit(bare.tables.Table.from_rows(rows, NAMES), bare.induce.ID3())
    texts = [json.dumps(each) for each in damaged(json.loads(bare.trees.dumps(tree)))]
    opened = []
    for text in [*texts, "", "{", None, "[" * 100_000]:
        with suppress(bare.errors.ModelError):
            opened.append(bare.trees.loads(text))
    assert len(opened) < len(texts) / 4
    for each in opened:
        shares = bare.predict.probabilities(each, dict.fromkeys(each.tested))
        assert (sum(shares.values()), len(bare.rules.to_rules(each))) == (pytest.approx(1), 3)


def test_a_message_shows_a_value_briefly_and_its_invisible_characters_as_escapes():
    assert [len(errors.excerpt("x" * size)) for size in (58, 59, 500)] == [60, 60, 60]
    assert [errors.excerpt("x" * size).endswith("x...") for size in (58, 59)] == [False, True]
    assert errors.visible("a\x1b[31m\u202eb") == "a\\x1b[31m\\u202eb"
