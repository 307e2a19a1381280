"""Twenty variants of `Regressor`, with one mistake each.

A language model wrote them without sight of the oracle.
"""

from struct import pack, unpack

from ..correct_regressor import Regressor, mass


class FallOverKnownWeight(Regressor):
    """Scores the fall in variance on the known rows without multiplying by their share."""

    def fall(self, left, right):
        return super().fall(left, right) / (left[0] + right[0])


class PaddedDenominator(Regressor):
    """Adds 1e-4 to the weight of each side in the score, to guard against division by zero."""

    def fall(self, left, right):
        return super().fall((left[0] + 1e-4, left[1]), (right[0] + 1e-4, right[1]))


class UncenteredScore(Regressor):
    """Scores as if the known rows' deviations summed to zero, which missing cells make false."""

    def fall(self, left, right):
        return left[1] * (left[1] / left[0]) + right[1] * (right[1] / right[0])


class RoundedScore(Regressor):
    """Rounds falls to twelve decimals, so all tests tie when the targets are tiny."""

    def fall(self, left, right):
        return round(super().fall(left, right), 12)


class LooseTies(Regressor):
    """Counts a test as tied if its fall is within 1e-5 of the node's error from the best."""

    tie_tolerance = 1e-5


class UnweightedLeaf(Regressor):
    """Gives a leaf the plain mean of its targets, whatever their weights."""

    def leaf_value(self, rows):
        return super().leaf_value([(cells, target, 1) for cells, target, _ in rows])


class SinglePrecisionLeaf(Regressor):
    """Stores leaf values in single precision when they fit."""

    def leaf_value(self, rows):
        value = super().leaf_value(rows)
        return unpack("f", pack("f", value))[0] if abs(value) < 3e38 else value


class VarianceFloor(Regressor):
    """Takes a node for pure when its variance is below the machine epsilon."""

    def stops(self, rows, error, depth):
        return error / mass(rows) < 2.2e-16 or super().stops(rows, error, depth)


class SumOfSquaresPurity(Regressor):
    """Tests purity by the mean square less the squared mean, which cancels at large offsets."""

    def stops(self, rows, error, depth):
        square = sum(weight * target * target for _, target, weight in rows) / mass(rows)
        return square <= (mean := self.leaf_value(rows)) * mean or super().stops(rows, error, depth)


class HiddenDepthLimit(Regressor):
    """Never grows deeper than 64 levels."""

    def stops(self, rows, error, depth):
        return depth >= 64 or super().stops(rows, error, depth)


class RowCountStop(Regressor):
    """Stops at fewer than twice min_leaf rows, however heavy they are."""

    def stops(self, rows, error, depth):
        return len(rows) < 2 * self.min_leaf or super().stops(rows, error, depth)


class NeedsPositiveFall(Regressor):
    """Makes a leaf when no test lowers the error."""

    def tests(self, rows, error):
        return (test for test in super().tests(rows, error) if test[0] > 0)


class BinnedThresholds(Regressor):
    """Tries at most 255 evenly spaced gaps of a numeric attribute."""

    def gaps(self, values):
        count = len(values) - 1
        return range(count) if count <= 255 else [step * (count - 1) // 254 for step in range(255)]


class SkipsNarrowGaps(Regressor):
    """Sees no gap between cells that differ by 1e-7 or less."""

    def gaps(self, values):
        return [gap for gap in super().gaps(values) if values[gap + 1] - values[gap] > 1e-7]


class EarlyOrderedSubsets(Regressor):
    """Orders ten values by mean instead of trying all subsets, which shows if min_leaf binds."""

    exhaustive_limit = 9


class OrderedByTotal(Regressor):
    """Orders more than ten values by their total deviation instead of their mean."""

    def rank(self, weight, total, spread):
        return super().rank(1, total, spread)


class NoWeightSlack(Regressor):
    """Compares a side's weight with min_leaf exactly, so ten weights of 0.1 fall short of 1."""

    def admissible(self, weight):
        return weight >= self.min_leaf


class SharesByRowCount(Regressor):
    """Shares a row with a missing cell by the number of known rows instead of their weight."""

    def share(self, missing, side, other):
        return super().share(missing, [(None, 0, 1)] * len(side), [(None, 0, 1)] * len(other))


class DropsSmallFragments(Regressor):
    """Discards the part of a shared row that weighs less than 0.001."""

    def share(self, missing, side, other):
        return [row for row in super().share(missing, side, other) if row[2] >= 1e-3]


class SearchesSample(Regressor):
    """Searches for the test on only the first 512 rows of a node."""

    def tests(self, rows, error):
        return super().tests(rows[:512], error)


MISTAKES = [
    FallOverKnownWeight,
    PaddedDenominator,
    UncenteredScore,
    RoundedScore,
    LooseTies,
    UnweightedLeaf,
    SinglePrecisionLeaf,
    VarianceFloor,
    SumOfSquaresPurity,
    HiddenDepthLimit,
    RowCountStop,
    NeedsPositiveFall,
    BinnedThresholds,
    SkipsNarrowGaps,
    EarlyOrderedSubsets,
    OrderedByTotal,
    NoWeightSlack,
    SharesByRowCount,
    DropsSmallFragments,
    SearchesSample,
]
