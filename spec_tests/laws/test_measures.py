"""The formulas of `measures` (rule G1), and their exact comparison (G6)."""

from itertools import product
from math import log2

from hypothesis import example, given
from hypothesis import strategies as st

from dtref import measures
from dtref.measures import entropy, gain, gain_ratio, gini, gini_gain
from dtref.model.exact import compare

from ..support import (
    close,
    plain,
)
from ..support.strategies import (
    contingency_tables,
    counts,
    criteria,
    two_splits_of_one_node,
)

unknowns = st.sampled_from([0, 0, 1, 2.5, 40])

whole_tables = contingency_tables(st.integers(0, 9))


@given(contingency_tables(st.integers(0, 12) | st.floats(0.01, 99)), unknowns)
def test_g1_each_measure_equals_its_definition(table, unknown):
    """The definitions are worked in 60 digits, by code that shares nothing with dtref."""
    for name in ("gain", "gini_gain", "split_info", "gain_ratio"):
        assert getattr(measures, name)(table, unknown) == close(
            float(getattr(plain, name)(table, unknown))
        )
        assert getattr(measures, name)(table) == close(float(getattr(plain, name)(table)))
    for name, argument in (
        ("info", table),
        ("gini_split", table),
        ("entropy", table[0]),
        ("gini", table[0]),
    ):
        assert getattr(measures, name)(argument) == close(float(getattr(plain, name)(argument)))


@given(counts)
def test_entropy_lies_between_zero_and_the_log_of_the_classes(counts):
    """It is largest when the classes are equally likely."""
    assert 0 <= entropy(counts) <= log2(len(counts)) + 1e-9


@given(counts)
def test_gini_lies_between_zero_and_that_of_an_even_mix(counts):
    """A sum of squared shares is smallest when the shares are equal."""
    assert 0 <= gini(counts) <= 1 - 1 / len(counts) + 1e-9


@given(counts, st.data())
def test_impurity_ignores_class_order(counts, data):
    """`fsum` rounds once, so reordering its terms cannot move even the last bit."""
    shuffled = data.draw(st.permutations(counts))
    assert (entropy(shuffled), gini(shuffled)) == (entropy(counts), gini(counts))


@given(contingency_tables(), unknowns)
@example([[10**9, 10**9 + 1], [10**9 + 1, 10**9 + 3]], 0)
def test_splitting_never_loses_information(table, unknown):
    """Both impurities are concave, so the branches cannot average more than their parent."""
    assert gain(table, unknown) >= 0
    assert gini_gain(table, unknown) >= 0


@given(contingency_tables(), unknowns)
@example([[1, 1, 0, 0], [0, 0, 3, 4]], 0)
def test_gain_ratio_lies_between_zero_and_one(table, unknown):
    """A test cannot tell more about the class than it tells in all."""
    assert 0 <= gain_ratio(table, unknown) <= 1


def test_gain_ratio_is_one_and_never_more_when_the_class_fixes_the_branch():
    """The gain is then all of the split information, which rounding must not pass."""
    sizes = [(a, b, c) for a in range(1, 8) for b in range(1, 8) for c in range(1, 8)]
    ratios = [gain_ratio([[a, b, 0], [0, 0, c]]) for a, b, c in sizes]
    assert max(ratios) == 1
    assert min(ratios) == close(1)


@given(*[st.lists(st.integers(0, 1000), min_size=1, max_size=5)] * 2)
def test_gain_is_exactly_zero_when_the_branch_is_independent_of_the_class(sizes, mix):
    """Every branch then has its parent's mix, and so its parent's impurity."""
    table = [[size * share for share in mix] for size in sizes]
    assert gain(table) == gini_gain(table) == gain_ratio(table) == 0


def test_no_small_independent_table_keeps_a_trace_of_gain():
    """Subtracting two equal impurities could leave 1e-16, which would break a tie."""
    for a, b, first, second in product(range(1, 8), repeat=4):
        table = [[a * first, b * first], [a * second, b * second]]
        assert gain(table) == gini_gain(table) == 0


@given(whole_tables)
def test_an_id_column_has_maximal_gain(table):
    """A branch for each row leaves no entropy, so no test can gain more."""
    totals = [sum(column) for column in zip(*table)]
    ids = [
        [int(i == c) for i in range(len(totals))] for c, n in enumerate(totals) for _ in range(n)
    ]
    assert gain(ids) == entropy(totals)
    assert gain(ids) >= gain(table)


def test_nothing_has_no_impurity_and_no_sign():
    """An empty sum is 0, and a printed -0.0 would puzzle a reader."""
    values = [entropy([]), entropy([0, 0]), entropy([3]), gini([]), gain([]), gain_ratio([[1, 2]])]
    assert list(map(repr, values)) == ["0.0"] * 6


@given(two_splits_of_one_node(), criteria)
@example([([[1, 1], [89, 112]], 0), ([[24, 29], [66, 84]], 0)], "gain")
@example([([[0, 1], [3, 3]], 0), ([[1, 3], [2, 1]], 0)], "gain")
@example([([[1, 0, 0], [0, 2, 3]], 0), ([[1, 2, 0], [0, 0, 3]], 0)], "gain_ratio")
def test_g6_the_exact_comparison_agrees_with_sixty_digits(splits, criterion):
    """Whole counts give sums of logarithms of integers, whose sign can be found."""
    lead = plain.SCORES[criterion](*splits[0]) - plain.SCORES[criterion](*splits[1])
    expected = 0 if abs(lead) < plain.SAME else 1 if lead > 0 else -1
    assert compare(criterion, *splits) == expected
    assert compare(criterion, *reversed(splits)) == -expected
    for handicap in (1e-8, 0.07):
        assert compare(criterion, *splits, handicap) == (1 if lead > handicap else -1)
