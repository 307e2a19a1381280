"""The checker's own arithmetic."""

import pytest
from hypothesis import given

from dtref.oracle.judge.scores import Division, beats

from ..support import close, plain
from ..support.strategies import (
    criteria,
    two_splits_of_one_node,
)


@given(two_splits_of_one_node(), criteria)
def test_the_checkers_arithmetic_agrees_with_sixty_digits(splits, criterion):
    first, second = (
        Division([[*map(int, row)] for row in table], int(unknown)) for table, unknown in splits
    )
    scores = [plain.SCORES[criterion](*split) for split in splits]
    assert first.score(criterion) == close(float(scores[0]))
    assert beats(first, second, criterion) == (scores[0] - scores[1] > plain.SAME)
    assert beats(second, first, criterion) == (scores[1] - scores[0] > plain.SAME)
    assert first.gains_nothing(criterion) == (abs(scores[0]) < plain.SAME)


@pytest.mark.parametrize("scale", [1, 1000])
@pytest.mark.parametrize(
    ("criterion", "one", "other"),
    [
        ("gain", [[1, 1], [89, 112]], [[24, 29], [66, 84]]),
        ("gini", [[28, 43], [35, 54]], [[15, 23], [48, 74]]),
        ("gain_ratio", [[4, 13], [14, 39]], [[8, 25], [10, 27]]),
    ],
)
def test_a_near_tie_is_a_tie_only_on_fractional_weights(criterion, one, other, scale):
    pair = sorted([one, other], key=plain.SCORES[criterion])
    worse, better = (Division([[n * scale for n in row] for row in table], 0) for table in pair)
    assert (beats(better, worse, criterion), beats(worse, better, criterion)) == (True, False)
    worse, better = (Division([[n / 2 for n in row] for row in table], 0) for table in pair)
    assert not beats(better, worse, criterion)


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
@pytest.mark.parametrize("size", [3, 1500, 10**7, 10**14])
def test_one_row_among_any_number_decides_and_a_mirror_image_ties(criterion, size):
    def division(shift, unknown=1):
        return Division([[size + shift, size], [size - shift, size]], unknown)

    assert beats(division(2), division(1), criterion)
    assert beats(division(1), division(0), criterion)
    for first, second in ((1, 2), (0, 1), (1, -1), (-1, 1), (0, 0)):
        assert not beats(division(first), division(second), criterion)


def test_whole_counts_against_fractional_ones_are_compared_with_the_tolerance():
    whole, near, far = (Division([[2, 0], [0, 2]], unknown) for unknown in (0, 3e-9, 5e-9))
    assert (beats(whole, near, "gain"), beats(whole, far, "gain")) == (False, True)


def test_a_division_of_nothing_scores_nothing():
    assert Division([[0, 0]], 2).score("gain") == Division([[1, 2]], 0).score("gain_ratio") == 0


def test_different_counts_can_tie_exactly():
    one, other = Division([[0, 1], [3, 3]], 0), Division([[1, 3], [2, 1]], 0)
    assert abs(plain.gain(one.branches) - plain.gain(other.branches)) < plain.SAME
    assert not beats(one, other, "gain")
    assert not beats(other, one, "gain")
