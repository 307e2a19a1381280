"""The reasons and figures behind a choice, which `explain` and `check` put into words."""

from decimal import Decimal
from math import log2

import pytest

from dtref import C45, CART, CHAID, ID3, fit
from dtref.accelerated.fitting import quick_grower
from dtref.api import catalogue
from dtref.base import limits
from dtref.learners.c45.j48 import Scoring, at_least, exceeds, is_zero
from dtref.learners.chaid.reasons import consider_merging, show_p
from dtref.learners.chaid.significance import Significance, is_above, log_tail
from dtref.learners.reasons import reconsider

from ..support import close, data, line, plain, refuses
from ..support.regression import numbers
from ..support.strategies import to_table

XOR = to_table([[a, b, a == b] for a in "uv" for b in "uv"] * 3)


def at_the_root(table, learner):
    return reconsider(learner.start(table, quick_grower()), learner)


@pytest.mark.parametrize(
    ("table", "reason", "mean_gain"),
    [
        (line("uuvv", "aaab", weights=[2, 2, 2, 1e-7]), "it is pure", None),
        (line("uuuu", "aabb"), "no attribute offers", None),
        (to_table([*zip("uuvv", [0] * 4, "aabb")]), "only many-valued attributes", None),
        (XOR, "no test has a gain ratio above 0", 0),
    ],
)
def test_c5_a_leaf_has_a_reason(table, reason, mean_gain):
    """There is a mean gain only if some test is counted in it."""
    choice = at_the_root(table, C45(j48=True))
    assert (choice.tied, choice.mean_gain) == ((), mean_gain)
    assert choice.reason.startswith(reason)


def test_c5_the_mean_gain_is_that_of_the_documents():
    """They give the weather's four gains as 0.247, 0.029, 0.152 and 0.048."""
    assert round(at_the_root(data("weather"), C45()).mean_gain, 3) == 0.119


@pytest.mark.parametrize(
    ("table", "learner", "words", "tried"),
    [
        (line("uuuuuv", "aaabbb"), C45(), "two branches of 2", 0),
        (line("uuuuuv", "aaabbb"), C45(binary=True), "two branches of 2", 0),
        (line([1, 2, 3, *[None] * 3], "aaabbb"), C45(min_leaf=3, j48=True), "fewer than 6 rows", 0),
        (line([1, 1, 1, 1, 1, 2], "aaabbb"), C45(min_leaf=3), "a cut needs 3 on each side", 0),
        (line([1, 1, 2, 2, 3, 3], "ababab"), C45(), "no cut has any gain", 2),
        (line(range(6), "aaabbb"), C45(), "", 3),
    ],
)
def test_c4_an_attribute_without_a_test_has_an_objection(table, learner, words, tried):
    """Only the cuts that leave enough on each side are tried."""
    (appraisal,) = at_the_root(table, learner).appraisals
    assert (words in appraisal.objection, bool(appraisal.objection)) == (True, bool(words))
    assert appraisal.tried == tried


def test_c1_a_millionth_is_neither_equal_nor_more():
    """Each of J48's comparisons is strict."""
    assert [exceeds(1e-6, 0), at_least(0, 1e-6), is_zero(1e-6)] == [False] * 3


@pytest.mark.parametrize("parts", [[3e-7, 4e-7], [5e-7, 5e-7], [1e-6, 1e-6], [1e-6, 5e-7]])
def test_c3_a_total_under_a_millionth_adds_no_term_either(parts):
    """n log n is taken as 0 there, for a sum as for its parts."""
    terms = [n * log2(n) * (n >= 1e-6) for n in (sum(parts), *parts)]
    expected = (terms[0] - sum(terms[1:])) / sum(parts)
    assert Scoring().split_info([[each] for each in parts], 0) == close(expected)


@pytest.mark.parametrize(
    ("table", "learner", "reason", "ranked", "has_winner"),
    [
        (line("uv", "aa"), CHAID(), "one class", 0, False),
        (line("uv", "ab"), CHAID(max_depth=0), "maximum depth", 0, False),
        (line("uv", "ab"), CHAID(min_split=3), "under min_split, 3", 0, False),
        (line("uu", "ab"), CHAID(), "no attribute has two categories", 1, False),
        (line("uv", "ab"), CHAID(1, 1, min_leaf=2), "x is best, but lacks two groups", 1, True),
    ],
)
def test_h8_a_leaf_has_a_reason(table, learner, reason, ranked, has_winner):
    """Attributes are ranked only once the node may have a test."""
    found = consider_merging(learner.start(table, quick_grower()), learner)
    assert (reason in found.reason, len(found.ranked)) == (True, ranked)
    assert (bool(found.winner), fit(table, learner).leaves) == (has_winner, 1)


def test_h8_an_offer_has_its_groups_and_their_chi_square():
    """Missing cells are a category, so nothing is unknown."""
    rows = CHAID().start(table := line("uv" * 5, "ab" * 5))
    offer = CHAID().best(rows, table.attributes)
    assert (offer.branches, offer.unknown, offer.score) == ([[5, 0], [0, 5]], 0, close(10))


@pytest.mark.parametrize("log_p", [-3, -699, -701, -745, -5000.5])
def test_h4_a_p_is_printed_to_four_digits_however_small(log_p):
    """Decimals have no such floor as floats have."""
    assert Decimal(show_p(log_p)) == Decimal(f"{Decimal(log_p).exp():.3e}")


def test_h4_p_is_at_most_1_and_is_1_if_there_is_nothing_to_test():
    """A sum of rounded terms may pass 1."""
    assert Significance.of([[3, 0], [4, 0]]).log_p == log_tail(0, 3) == 0
    assert max(log_tail(x / 100, df) for x in range(1, 40) for df in (30, 41, 60)) == 0


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (0, -1e-9, False),
        (0, -1.5e-9, True),
        (-1000, -1000 - 0.9e-6, False),
        (-1000, -1000 - 1.1e-6, True),
    ],
)
def test_h4_logarithms_are_tied_within_a_billionth_of_their_size_or_of_1(first, second, expected):
    """Their rounding grows with them."""
    assert is_above(first, second) == expected


def test_h10_each_branch_of_a_number_has_its_words():
    """Missing cells join an interval, or stand alone and last."""

    def answers(cells, labels):
        tree = fit(line(cells, labels, weights=[20] * len(cells)), CHAID())
        return [text.split(":")[0] for text in str(tree).splitlines()]

    assert answers([1, 2, 3, None], "abcd") == ["x <= 1", "x in (1, 2]", "x > 2", "x is missing"]
    assert answers([1, 2, None], "abb") == ["x <= 1", "x > 1 or missing"]
    assert answers([1, None], "ab") == ["x is known", "x is missing"]
    assert answers(["u", None], "ab") == ["x = u", "x is missing"]


def test_h2_there_may_be_as_many_categories_as_the_limit(monkeypatch):
    """Merging takes time cubic in their number."""
    monkeypatch.setattr(limits, "CATEGORIES", 3)
    assert fit(line("uvw", "abc"), CHAID(1, 1)).leaves == 3


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_g10_many_values_are_ordered_by_a_fine_key(task):
    """Their shares, or means, differ by hundredths, and their names run in no order."""
    shares = {f"v{n:02}": 40 + n * 5 % 12 if n else 90 for n in range(12)}
    cells = [value for value in shares for _ in (0, 1)]
    weights = [each for share in shares.values() for each in (100 - share, share)]
    root = fit(line(cells, [0, 1] * 12, weights=weights, task=task), CART(min_leaf=500)).root
    order = sorted(shares, key=shares.get)

    def score(size):
        sides = [[shares[value] for value in side] for side in (order[:size], order[size:])]
        return plain.gini_gain([[100 * len(side) - sum(side), sum(side)] for side in sides])

    assert set(root.subset) == set(order[max(range(5, 8), key=score) :])


def test_r2_a_sum_that_overflows_is_refused():
    """It is never taken for infinite."""
    with refuses("the squared errors of 'class' overflow"):
        fit(numbers([1, 2, 3], [-1.3e154, 0, 1.3e154]))


def test_a_learner_is_written_with_its_later_options_only_if_they_are_set():
    """So a model that the first release could hold is written as that release wrote it."""
    short, full = (catalogue.learner_to_json(CART(), every=each) for each in (False, True))
    assert catalogue.learner_to_json(CART()) == short
    assert full.keys() - short.keys() == {"min_split", "min_gain"}
    assert catalogue.learner_to_json(CART(seed=1)).keys() - short.keys() == {"seed"}
    assert catalogue.learner_to_json(ID3(min_gain=0.5))["min_gain"] == 0.5


@pytest.mark.parametrize(
    ("kind", "name", "last", "beyond"),
    [
        (C45, "confidence", 1e-7, 0.9e-7),
        (CART, "folds", 2, 1),
        (CART, "alpha", "cv", "best"),
        (CHAID, "alpha_split", 1, 1.1),
        (CHAID, "bins", 2, 1),
        (CHAID, "bins", 10**15, -1),
    ],
)
def test_an_option_takes_the_end_of_its_range_and_no_more(kind, name, last, beyond):
    """The refusal names the option."""
    assert getattr(kind(**{name: last}), name) == last
    with refuses(name):
        kind(**{name: beyond})


@pytest.mark.parametrize(
    ("table", "reason"), [(line("uv", "aa"), "one class"), (numbers("uv", [1, 1]), "one number")]
)
def test_a_pure_node_says_what_its_rows_share(table, reason):
    """No attribute is asked there."""
    assert at_the_root(table, CART()).reason == f"all its rows have {reason}"


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize(("ordinal", "tried"), [((), 3), (("x0",), 2)])
def test_cart_counts_the_subsets_that_it_tried_and_names_those_that_tie(task, ordinal, tried):
    """Three values can be parted in three ways, and in two if their order is kept."""
    rows = [*zip("uuvvww", "ppppqq", "kkkkkk", "stssst", [0, 0, 0, 0, 9, 9])]
    choice = at_the_root(to_table(rows, task=task), CART(ordinal=ordinal, min_leaf=2))
    first, _, constant, _ = choice.appraisals
    assert (first.tried, first.objection, "two branches of 2" in constant.objection) == (
        tried,
        "",
        1,
    )
    assert [offer.test.attribute.name for offer in choice.tied] == ["x0", "x1"]
