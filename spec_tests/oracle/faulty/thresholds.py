"""Learners that put a threshold in the wrong place, or never try the best one."""

from fractions import Fraction
from math import isqrt

import dtref

from ..correct_learners import Stepwise, Textbook, single


class LessThanForAtMost(Textbook):
    def route(self, test, cell):
        return int(cell >= test["threshold"]) if "threshold" in test else super().route(test, cell)


class ThresholdIsTheHigherValue(Textbook):
    def threshold(self, low, high):
        return high


class NaiveMidpoint(Textbook):
    def threshold(self, low, high):
        return (low + high) / 2


class RoundedThreshold(Textbook):
    def threshold(self, low, high):
        return round(low, 6)


class SinglePrecision(Textbook):
    def threshold(self, low, high):
        return single(low)


class IntegerMidpoint(Textbook):
    def threshold(self, low, high):
        return (low + high) // 2


class LastThresholdSkipped(Textbook):
    def gaps(self, values):
        return super().gaps(values)[:-1]


class FirstThresholdSkipped(Textbook):
    def gaps(self, values):
        return super().gaps(values)[1:]


class OnlyTheMedian(Textbook):
    def gaps(self, values):
        return super().gaps(values)[len(values) // 2 - 1 :][:1]


class AtMost256Thresholds(Textbook):
    def gaps(self, values):
        return super().gaps(values)[:: len(values) // 256 + 1]


class CloseValuesMerged(Textbook):
    def gaps(self, values):
        return [g for g in super().gaps(values) if g[1] - g[0] > 1e-7]


class NumbersSortedAsText(Textbook):
    def gaps(self, values):
        return super().gaps(sorted(values, key=str))


class EqualWidthBins(Stepwise):
    """Above 128 distinct numbers, cuts lie only between 128 bins of equal width."""

    learner = dtref.CART()

    def gaps(self, values):
        if len(values) <= 128:
            return super().gaps(values)
        lowest = Fraction(values[0])
        width = (Fraction(values[-1]) - lowest) / 128
        bins = {value: min((Fraction(value) - lowest) // width, 127) for value in values}
        return [(low, high) for low, high in super().gaps(values) if bins[low] != bins[high]]


class CoarseThenFineThresholds(Stepwise):
    """Of over 64 cuts, every fourth is tried, and then the neighbours of the best."""

    learner = dtref.CART("gain")

    def search(self, candidates, column):
        if not self.numeric(column) or len(candidates) <= 64:
            return self.pick(candidates)
        centre = max(range(0, len(candidates), 4), key=lambda place: candidates[place][0])
        return self.pick(candidates[max(centre - 4, 0) : centre + 5])


class ThresholdScanLosesPatience(Stepwise):
    """The scan of an attribute ends after 100 cuts that bring no improvement."""

    learner = dtref.ID3()

    def search(self, candidates, column):
        if not self.numeric(column):
            return self.pick(candidates)
        best = 0
        for place, candidate in enumerate(candidates):
            if candidate[0] > candidates[best][0]:
                best = place
            elif place - best >= 100:
                break
        return candidates[best]


class BoundaryPointsByMajority(Stepwise):
    """Above 32 distinct numbers, no cut is tried between two with the same majority class."""

    learner = dtref.ID3()

    def proposals(self, rows, column):
        tests = super().proposals(rows, column)
        if not self.numeric(column) or len(tests) < 32:
            return tests
        groups = {}
        for pair in rows:
            groups.setdefault(pair[0][column], []).append(pair)
        labels = [self.leaf(groups[value])["class"] for value in sorted(groups)]
        return [test for test, low, high in zip(tests, labels, labels[1:]) if low != high] or tests


class DeepNodesCutAtTheMedian(Stepwise):
    """From depth 16, numbers are cut in the middle, to bound the recursion."""

    learner = dtref.CART()

    def choose(self, rows, used):
        self.depth = len(used)
        return super().choose(rows, used)

    def search(self, candidates, column):
        if self.numeric(column) and self.depth >= 16:
            return candidates[len(candidates) // 2]
        return self.pick(candidates)


class LopsidedCutsAreAvoided(Stepwise):
    """A cut that parts off under 1% of a node is used only if there is no other."""

    learner = dtref.CART()

    def search(self, candidates, column):
        def balanced(table):
            return 100 * min(map(sum, table)) >= sum(map(sum, table))

        return self.pick([each for each in candidates if balanced(each[2])] or candidates)


class ThresholdWarmStartedFromTheLast(Stepwise):
    """Of over 100 cuts, only those within 50 places of the attribute's last best are tried."""

    learner = dtref.CART()

    def __init__(self, request):
        super().__init__(request)
        self.last = {}

    def search(self, candidates, column):
        if not self.numeric(column):
            return self.pick(candidates)
        if len(candidates) > 100 and column in self.last:
            centre = sum(test["threshold"] < self.last[column] for _, test, _ in candidates)
            start = max(min(centre - 50, len(candidates) - 100), 0)
            candidates = candidates[start : start + 100]
        best = self.pick(candidates)
        self.last[column] = best[1]["threshold"]
        return best


class SparseColumnsForgetTheCutBelowZero(Stepwise):
    """A column with 50 zeros or more is scanned as sparse, which misses the gap just below 0."""

    learner = dtref.CART()

    def proposals(self, rows, column):
        tests, cells = super().proposals(rows, column), self.cells(rows, column)
        if not self.numeric(column) or cells.count(0) < 50 or min(cells) >= 0:
            return tests
        below = max(cell for cell in cells if cell < 0)
        return [test for test in tests if test["threshold"] != below]


class OutliersAreClipped(Stepwise):
    """From 100 distinct numbers, no cut is tried beyond three interquartile ranges outside."""

    learner = dtref.ID3()

    def gaps(self, values):
        if len(values) < 100:
            return super().gaps(values)
        lower, upper = Fraction(values[len(values) // 4]), Fraction(values[3 * len(values) // 4])
        reach = 3 * (upper - lower)
        return [
            (low, high)
            for low, high in super().gaps(values)
            if high > lower - reach and low < upper + reach
        ]


class ScanJumpsAfterPoorCuts(Stepwise):
    """Past the 50th cut, one under half the best so far makes the scan jump ahead."""

    learner = dtref.ID3("gini")

    def search(self, candidates, column):
        best, place = candidates[0], 0
        while place < len(candidates):
            best = self.pick([best, candidates[place]])
            poor = place >= 50 and candidates[place][0] < best[0] / 2
            place += isqrt(len(candidates)) if poor else 1
        return best
