"""Each kind of fault says what is wrong, and shows the test that was taken."""

from itertools import permutations

import pytest

from dtref import CART, ID3
from dtref.oracle import check
from dtref.oracle.judge import prices
from dtref.oracle.judge.scores import Division, beats
from dtref.oracle.judge.search import best

from ..support import close, line, plain
from ..support.regression import numbers
from ..support.strategies import to_table
from ..support.submitted import kinds, leaf, node

THREE, FOUR = line("uvw", "abc"), line([1, 2, 3, 4], "abbb")
MANY_WAYS = node("x", "a", "b", "c", values=[*"uvw"])
TWICE = node("x", "a", node("x", "b", "a", threshold=2), threshold=1)


@pytest.mark.parametrize(
    ("table", "tree", "learner", "dialect", "words", "branches"),
    [
        (THREE, MANY_WAYS, CART(), (), "have two branches", 3),
        (THREE, MANY_WAYS, CART(ordinal="x"), (), "no cut in the values' order", 3),
        (THREE, MANY_WAYS, ID3(), "one-vs-rest", "not one value against the rest", 3),
        (line([1, 2, 3], "aba"), TWICE, ID3(), "no-reuse", "used again", 2),
        (FOUR, node("x", "a", "b", threshold=1), ID3(min_gain=1), (), "less than min_gain", 2),
        (FOUR, node("x", "b", "b", threshold=9), ID3(), (), "divides no rows", 2),
        (FOUR, node("x", "a", "b", threshold=1), ID3(min_leaf=2), (), "lacks two branches", 2),
        (FOUR, node("x", "a", "b", threshold=1), ID3(min_leaf=3), "idle-tests", "lacks two", 2),
    ],
)
def test_a_fault_in_a_test(table, tree, learner, dialect, words, branches):
    finding = check(table, tree, learner, dialect=dialect).failures[0]
    assert (words in finding.reason, len(finding.taken["branches"])) == (True, branches)


def test_a_test_that_does_not_pay_has_both_prices():
    (finding,) = check(FOUR, node("x", "a", "b", threshold=1), CART(alpha=1)).failures
    assert finding.reason.endswith("it costs 1.375, and its subtree 2")


def test_a_leaf_with_too_many_ties_below_it_says_so(monkeypatch):
    monkeypatch.setattr(prices, "_SPARE_NODES", -60)
    assert "too many tests tie" in str(check(line(range(6), "ababab"), "a", CART(alpha=0.001)))


@pytest.mark.parametrize("criterion", ["gain", "gini"])
@pytest.mark.parametrize("order", [1, -1])
def test_the_best_test_and_the_scores_are_by_the_learners_criterion(criterion, order):
    """Of 4 a and 6 b, gain prefers to cut off [0, 3], and Gini to cut off [3, 1]."""
    pure, mixed = [1] * 4 + [0] * 3 + [1] * 3, [0, 0, 0, 1, 0, 1, 1, 1, 1, 1]
    columns = [pure, mixed][::order]
    table = to_table([*zip(*columns, [0, 1] * 5, "aaaabbbbbb")])
    scores = [plain.SCORES[criterion](each) for each in ([[0, 3], [4, 3]], [[3, 1], [1, 5]])]
    finding = check(table, node("x2", "b", "b", threshold=0), ID3(criterion)).failures[0]
    assert finding.best["score"] == close(float(max(scores)))


def test_a_threshold_is_scored_by_gain_even_where_attributes_are_by_ratio():
    table = line(range(4), "aabb")
    finding = check(table, node("x", "a", "b", threshold=0), ID3("gain_ratio")).failures[0]
    assert finding.taken["score"] == close(float(plain.gain([[1, 0], [1, 2]])))


def test_values_without_a_branch_may_have_been_meant_for_either_of_two():
    table = line("uuvvw", "aabbb")
    assert kinds(table, node("x", "a", "b", values=[*"uv"]), CART()) == ["missing-branch"]
    assert kinds(table, node("x", "a", values=["u"]), CART()) == ["missing-branch"] * 2


def test_the_examination_stops_at_the_hundredth_fault():
    values = [f"v{n:03}" for n in range(150)]
    tree = node("x", *"ba" * 75, values=values)
    assert check(line(values, "ab" * 75), tree, ID3()).nodes == 101


def test_missing_rows_may_go_to_one_side_even_if_every_row_has_a_missing_cell():
    rows = [[1, None, "a"], [1, None, "a"], [2, None, "b"], [None, "u", "b"]]
    tree = node("x0", {**leaf("a"), "weights": [2, 1]}, leaf("b"), threshold=1)
    assert check(to_table(rows), tree, CART(), dialect="missing-to-one-side")


@pytest.mark.parametrize("criterion", ["gini", "gain"])
def test_beside_fractions_a_score_of_about_a_billionth_is_nothing(criterion):
    """The gain here is 1 / ln 2 times the Gini gain."""
    limit = 1e-9 if criterion == "gini" else 1e-9 / 1.442695
    shifts = [(2 * limit * times) ** 0.5 for times in (1, 1.02)]
    found = [Division([[1 + x, 1 - x], [1 - x, 1 + x]], 0) for x in shifts]
    assert [each.gains_nothing(criterion) for each in found] == [True, False]
    flat = Division([[1, 1], [1, 1]], 0)
    assert [beats(each, flat, criterion) for each in found] == [False, True]


def test_at_billions_of_rows_ratios_are_still_compared_as_ratios_and_ties_are_ties():
    size = 10**10
    halves, quarters = (
        Division([[2 * size, 0], [0, 2 * size]], 0),
        Division([[2 * size, 0], [0, 2 * size - 1], [0, 1]], 0),
    )
    assert [beats(halves, quarters, each) for each in ("gain_ratio", "gain")] == [True, False]
    one, other = (
        Division([[n * size for n in row] for row in table], 0)
        for table in ([[0, 1], [3, 3]], [[1, 3], [2, 1]])
    )
    assert [beats(one, other, "gain"), beats(other, one, "gain")] == [False, False]


def test_the_best_of_many_values_is_a_cut_in_the_order_of_their_means():
    """The heavy value has the largest sum, and the low ones the largest squares."""
    means = dict(zip("abcdefghijkl", [-9, 8, -8, 7, -7, 9, -9, 8, -8, 7, 2, 3]))
    table = numbers(means, means.values(), weights=[1] * 10 + [9, 1])
    (finding,) = check(table, {"value": 0}, CART()).failures
    assert finding.best["test"] == "x in {a, c, e, g, i}"


def test_an_ordinal_is_cut_in_its_declared_order():
    table = line(["low", "mid", "high"], "aab", values={"x": ["low", "mid", "high"]})
    assert check(table, "a", CART(ordinal="x")).failures[0].best["test"] == "x in {low, mid}"


@pytest.mark.parametrize(
    ("cells", "labels", "branches"),
    [("uv", "ab", [[1, 0], [0, 1]]), ("pqrst", "aabaa", [[0, 1], [4, 0]])],
)
def test_one_value_is_set_against_all_the_rest(cells, labels, branches):
    verdict = check(line(cells, labels), "a", ID3(), dialect="one-vs-rest")
    assert verdict.failures[0].best["branches"] == branches


def test_that_value_is_chosen_by_the_criterion_and_not_as_a_threshold_is():
    """Cutting off p gains more, and cutting off r has the higher ratio."""
    table = line("ppppqqqqr", "aaaaaaabb")
    scores = [plain.gain_ratio(each) for each in ([[4, 0], [3, 2]], [[0, 1], [7, 1]])]
    verdict = check(table, "a", ID3("gain_ratio"), dialect="one-vs-rest")
    assert verdict.failures[0].best["score"] == close(float(max(scores)))


def test_the_best_division_is_the_best_by_the_criterion_in_any_order():
    tables = [[[0, 3], [4, 3]], [[3, 1], [1, 5]], [[2, 3], [2, 3]], [[1, 1], [3, 5]]]
    for order in permutations(tables):
        for criterion in ("gain", "gini"):
            leader = best([Division(each, 0) for each in order], criterion)
            assert leader.branches == max(tables, key=plain.SCORES[criterion])


def test_a_wrong_number_is_given_beside_the_right_one():
    table, tree = numbers([1, 2], [0, 6]), node("x", {"value": 1.5}, {"value": 6}, threshold=1)
    assert [each.reason for each in check(table, {**tree, "mean": 4}, CART()).failures] == [
        "the node says 4, but the mean is 3",
        "the leaf says 1.5, but the mean is 0",
    ]


@pytest.mark.parametrize(
    ("targets", "stated", "is_right"),
    [
        ([0, 2], 2 + 1.9e-6, True),
        ([0, 2], 2 + 2.1e-6, False),
        ([1e13, 1e13], 1.9, True),
        ([1e13, 1e13], 2.1, False),
    ],
)
def test_a_squared_error_may_be_off_by_a_millionth_or_by_the_targets_rounding(
    targets, stated, is_right
):
    tree = {"value": sum(targets) / 2, "squared_error": stated}
    assert bool(check(numbers([1, 1], targets), tree, CART())) == is_right


def test_a_printed_leaf_of_a_number_is_right_to_its_digits_and_has_no_errors():
    table = numbers([1, 1, 1], [1, 1, 2])
    assert [bool(check(table, text, CART())) for text in ("1.33 (3)", "1.33 (3/1)")] == [
        True,
        False,
    ]
