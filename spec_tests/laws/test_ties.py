"""The edges of the rules for ties and minimums (rules G5 to G7)."""

import pytest

import dtref
from dtref.model.ties import tied_best
from dtref.model.voting import Voting, scan_winner
from dtref.rows import Offer, is_admissible

from ..support import line, plain
from ..support.strategies import to_table

MANY = 10**10


def winners(*scores, unknown=0.5, criterion="gain"):
    """Offer one division under several scores."""
    offers = [Offer(n, [[1.0, 0.0], [0.0, 1.0]], unknown, x) for n, x in enumerate(scores)]
    return [offer.test for offer in tied_best(offers, criterion)]


@pytest.mark.parametrize("learner", [dtref.ID3("gini"), dtref.CART()])
@pytest.mark.parametrize("cells", [("u", "v"), (0, 1)])
@pytest.mark.parametrize("favoured", [0, 1])
def test_g6_one_row_in_billions_decides_between_attributes_by_their_own_criterion(
    learner, cells, favoured
):
    """But for the last row the two tie by Gini, while the second has far more gain."""
    rows = [(0, 1, "a"), (1, 1, "a"), (0, 0, "b"), (1, 0, "b"), (1, 1, "b")]
    rows.append((1, 0, "b") if favoured else (0, 1, "a"))
    weights = [MANY, MANY, MANY, MANY, 4 * MANY, 1]
    table = to_table([(cells[first], cells[second], y) for first, second, y in rows], weights)
    assert dtref.fit(table, learner).root.attribute == f"x{favoured}"


@pytest.mark.parametrize("extra", range(4))
def test_g6_and_between_cuts_and_between_subsets(extra):
    """The cuts tie by Gini as those attributes do."""
    weights = [MANY * each + (row == extra) for row, each in enumerate([1, 1, 1, 3, 2])]
    cells, labels = [0, 0, 1, 1, 2], "ababb"
    counts = [[0, 0] for _ in range(3)]
    for cell, label, weight in zip(cells, labels, weights):
        counts[cell][label == "b"] += weight
    sides = [[[*map(sum, zip(*side))] for side in (counts[:n], counts[n:])] for n in (1, 2)]
    scores = list(map(plain.gini_gain, sides))
    root = dtref.fit(line(cells, labels, weights=weights), dtref.ID3("gini")).root
    assert (root.threshold, abs(scores[0] - scores[1]) < 1e-9) == (scores.index(max(scores)), True)
    by_name = line(["uvw"[cell] for cell in cells], labels, weights=weights)
    assert (
        dtref.fit(by_name, dtref.CART(ordinal="x")).root.subset
        == ("u", "v")[: 1 + int(root.threshold)]
    )


def test_g7_the_tolerance_includes_its_end():
    """Sums of fractions, and variances, cannot be compared exactly."""
    assert [winners(0, lead) for lead in (1e-9, 1.1e-9)] == [[0, 1], [1]]
    assert winners(0, 1e-8, unknown=1e7, criterion="variance") == [1]


def test_g6_the_more_rows_the_further_apart_are_scores_compared_again():
    """A gain ratio's rounding grows with the weight, known or not: 1e-14 for each row."""
    assert [winners(0, 1e-8, unknown=rows) for rows in (9e5, 11e5)] == [[1], [0, 1]]


def test_c1_a_lead_of_exactly_the_margin_is_none():
    """J48 asks for more than its margin, and takes a weight of just that much for something."""
    assert scan_winner([1.0, 1.5, 2.0], 0.5) == 2
    assert scan_winner([1.0, 1.5], 0.5) == 0
    assert [Voting(0.5).is_empty([weight]) for weight in (0.4, 0.5)] == [True, False]


def test_g7_a_minimum_forgives_a_billionth_of_a_row_however_large_it_is():
    """Rounding could not take more from a sum of weights; and any weight is more than none."""
    sides = [[[100 - short], [100.0]] for short in (0.9e-9, 1.1e-9)]
    assert [is_admissible(map(sum, each), 100) for each in sides] == [True, False]
    assert [is_admissible([weight, 1.0], 0) for weight in (5e-324, 0.0)] == [True, False]


def test_g7_whole_class_weights_are_never_tied_by_the_tolerance():
    """They are exact, though their shares are within a billionth."""
    tree = dtref.fit(line("uu", "ab", weights=[MANY, MANY + 1]), dtref.ID3())
    assert dtref.classify(tree, {"x": "u"}) == "b"
