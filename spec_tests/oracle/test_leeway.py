"""How far the checker lets rounding go, and where it lets missing rows go."""

import pytest

from dtref import CART, ID3, fit
from dtref.oracle import check
from dtref.oracle.judge import prices
from dtref.oracle.judge.missing import ONE_SIDE, share_out

from ..support import line
from ..support.regression import numbers
from ..support.strategies import to_table
from ..support.submitted import kinds, leaf, node

CUT, LEAF = node("x", "a", "b", threshold=1), leaf("a")


def passing(table, learner, trees=(CUT, LEAF)):
    return [not kinds(table, tree, learner) for tree in trees]


@pytest.mark.parametrize(
    ("excess", "expected"),
    [(-2e-9, [False, True]), (-4e-10, [True, True]), (9e-10, [True, True]), (2e-9, [True, False])],
)
@pytest.mark.parametrize("least", [0.5, 3])
def test_within_rounding_of_min_split_a_node_may_have_a_test_or_not(excess, expected, least):
    table = line([1, 2], "ab", weights=[least * 0.6 + excess, least * 0.4])
    assert passing(table, CART(min_leaf=0, min_split=least)) == expected


@pytest.mark.parametrize(
    ("table", "trees", "score", "doubt"),
    [
        (line([1, 2], "ab"), (CUT, leaf("a")), 0.5, 0.5e-9),
        (line([1, 2], "ab", weights=[1.5] * 2), (CUT, leaf("a")), 0.5, 1e-9),
        (
            numbers([1, 2], [0, 6]),
            (node("x", {"value": 0}, {"value": 6}, threshold=1), {"value": 3}),
            9,
            9e-9,
        ),
    ],
)
def test_within_rounding_of_min_gain_too(table, trees, score, doubt):
    """The doubt is a billionth of it, or beside fractional class weights a billionth."""
    found = [passing(table, CART(min_gain=score + n * doubt), trees) for n in (-1.1, -1, 1, 1.1)]
    assert found == [[True, False], [True, True], [True, True], [False, True]]


@pytest.mark.parametrize(
    ("table", "trees", "link", "unit"),
    [
        (line([1, 2], "ab"), (CUT, leaf("a")), 0.5, 1),
        (
            numbers([1, 2], [0, 20]),
            (node("x", {"value": 0}, {"value": 20}, threshold=1), {"value": 10}),
            100,
            100,
        ),
    ],
)
def test_within_rounding_of_a_link_it_may_be_cut_or_not(table, trees, link, unit):
    """The leeway is 2e-12 of the unit for each row, and for one more."""
    found = [passing(table, CART(alpha=link + n * 1e-12 * unit), trees) for n in (-7, -5, 5, 7)]
    assert found == [[True, False], [True, True], [True, True], [False, True]]


def test_ties_are_followed_for_ten_nodes_a_row_beyond_the_spare_ones(monkeypatch):
    table = line(range(6), "ababab")
    statuses = []
    for spare in (0, -60):
        monkeypatch.setattr(prices, "_SPARE_NODES", spare)
        statuses.append(check(table, leaf("a"), CART(alpha=0.001)).status)
    assert statuses == ["failed", "unchecked"]


def test_a_subtree_that_gains_too_little_is_not_priced():
    table = to_table([*zip([0, 0, 1, 1], [0, 1, 0, 1], "abba")])
    assert kinds(table, leaf("a"), CART(alpha=0.01, min_gain=0.1)) == []
    learner = CART(alpha=0.01, min_gain=0.1)
    assert kinds(line(range(4), "aabb"), leaf("a"), learner, dialect="min-gain-by-share")


@pytest.mark.parametrize(
    ("weights", "takers"),
    [
        ([[5], [1, 1], [3]], [0, None, 0, 0, 1, 1, 0, 2]),
        ([[2], [1, 1], []], [None, None, 0, 1, 1, 1, 0, 1]),
    ],
)
def test_each_way_of_sending_missing_rows_to_one_side(weights, takers):
    """The heaviest unless tied; none; the first or last of the heaviest, the fullest, or all."""
    parts, lost = [[("known", w) for w in part] for part in weights], ("missing", 7)
    sent = [[n for n, part in enumerate(way(parts, [lost])) if lost in part] for way in ONE_SIDE]
    assert sent == [[taker] * (taker is not None) for taker in takers]


def test_a_missing_row_that_has_one_way_to_go_keeps_its_whole_weight():
    (_, (_, weight)), empty = share_out([[("known", 3)], []], [("missing", 7)])
    assert (weight, type(weight), empty) == (7, int, [])


def names(table, learner, **options):
    """Return the names that the leaves of dtref's own tree get, if each has a wrong class."""
    text = "\n".join(
        each.split(":")[0] + ": z" * (":" in each) for each in str(fit(table, learner)).splitlines()
    )
    wider = to_table(
        [[*row.values()] for row in table.rows()],
        table.weights,
        values={"class": [*table.classes, "z"]},
    )
    return [each.node for each in check(wider, text, learner, **options).failures]


TIED_CUTS = to_table([*zip([1, 2, 3], "aba")])
TIED_SUBSETS = to_table([*zip("uvw", "abc")])
RIVAL_HAS_TIES = to_table([*zip("uvu", [1, 2, 3], "aba")])


@pytest.mark.parametrize(
    ("table", "learner", "options", "first"),
    [
        (TIED_CUTS, ID3(), {}, "1"),
        (TIED_CUTS, ID3("gain_ratio"), {}, "x0 <= 1"),
        (TIED_CUTS, ID3(discretize="once"), {}, "x0 <= 1"),
        (TIED_CUTS, ID3(), {"dialect": "idle-tests"}, "x0 <= 1"),
        (TIED_SUBSETS, CART(), {}, "x0 = u"),
        (TIED_SUBSETS, ID3(), {}, "1"),
        (RIVAL_HAS_TIES, ID3(), {}, "1"),
        (RIVAL_HAS_TIES, CART(), {}, "1"),
        (RIVAL_HAS_TIES, ID3("gain_ratio"), {}, "x0 = u"),
        (to_table([*zip("uv", "ab")]), ID3("gain_ratio"), {}, "1"),
        (to_table([*zip("uv", "ab")], [1, 1.5]), CART(), {}, "x0 = u"),
    ],
)
def test_a_node_is_numbered_only_where_dtrefs_own_choice_is_beyond_doubt(
    table, learner, options, first
):
    assert names(table, learner, **options)[0] == first


def test_every_subtree_is_numbered_but_not_below_another_threshold():
    xor = to_table([*zip("uuvv", "pqpq", "abba")])
    assert names(xor, ID3()) == ["1.1", "1.2", "2.1", "2.2"]
    other = check(line([1, 2, 3], "abb"), node("x", "b", "a", threshold=2), ID3())
    assert [each.node for each in other.failures] == ["root", "x <= 2", "x > 2"]


def test_what_is_missing_is_grown_by_the_learners_own_criterion():
    """The two attributes tie by Gini, and the second has more gain."""
    table = to_table([*zip("uvuvvvvv", "vvuuvvvv", "aabbbbbb")])
    assert check(table, "b", ID3("gini")).missing_nodes[0].path == ("x0 = u",)
    assert check(table, "b", ID3("gain")).missing_nodes[0].path == ("x1 = u",)
