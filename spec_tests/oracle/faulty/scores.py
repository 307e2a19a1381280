"""Learners that rank tests by the wrong formula."""

from math import log, log2

import dtref

from ..correct_learners import Stepwise, Textbook


class UnweightedBranches(Textbook):
    def average(self, table):
        return sum(self.impurity(r) for r in table if any(r)) / sum(map(any, table))


class LowestGainWins(Textbook):
    def pick(self, scored):
        return min(scored, key=lambda pair: pair[0])


class GiniForEntropy(Textbook):
    entropy = Textbook.gini


class ErrorRateForGini(Textbook):
    learner = dtref.CART()

    def gini(self, counts):
        return 1 - max(counts) / (sum(counts) or 1)


class GainForRatio(Textbook):
    learner = dtref.ID3("gain_ratio")

    def split_info(self, table, unknown):
        return 1


class ThresholdByRatio(Textbook):
    learner = dtref.ID3("gain_ratio")

    threshold_score = Textbook.score


class SplitInfoIsLogOfBranches(Textbook):
    learner = dtref.ID3("gain_ratio")

    def split_info(self, table, unknown):
        return log2(len(table))


class SmoothedShares(Stepwise):
    """A hundredth is added to every count, so that no logarithm is taken of zero."""

    learner = dtref.ID3()

    def entropy(self, counts):
        return super().entropy([count + 0.01 for count in counts])


class RatioNeedsAverageGain(Stepwise):
    """As in C4.5, only attributes with at least the average gain compete by ratio."""

    learner = dtref.ID3("gain_ratio")

    def choose(self, rows, used):
        offers = self.offers(rows, self.columns(used))
        if not offers:
            return None
        gains = [self.gain(self.table(rows, column, test), 0) for _, column, test in offers]
        floor = sum(gains) / len(gains) - 1e-3
        return self.pick([offer for offer, gain in zip(offers, gains) if gain >= floor])


class ManyThresholdsArePenalised(Stepwise):
    """An attribute with over 50 cuts is charged the bits that it takes to name one."""

    learner = dtref.ID3()

    def offer(self, rows, column):
        offer = super().offer(rows, column)
        cuts = len(set(self.cells(rows, column))) - 1
        if offer and self.numeric(column) and cuts > 50:
            return offer[0] - log2(cuts) / len(rows), column, offer[2]
        return offer


class TwoingForManyClasses(Stepwise):
    """With six classes or more in a node, the twoing rule stands in for Gini."""

    learner = dtref.CART()

    def gain(self, table, unknown):
        if sum(map(any, zip(*table))) < 6:
            return super().gain(table, unknown)
        left, right = map(sum, table)
        distance = sum(abs(first / left - second / right) for first, second in zip(*table))
        return left * right * (distance / (left + right)) ** 2 / 4


class SplitInformationHasAFloor(Stepwise):
    """Split information is raised to at least 0.1, to keep the ratio stable."""

    learner = dtref.ID3("gain_ratio")

    def split_info(self, table, unknown):
        return max(super().split_info(table, unknown), 0.1)


class NewAttributesCostExtraInDeepNodes(Stepwise):
    """From depth 6, an attribute that the path has not tested loses 3% of its score."""

    learner = dtref.CART()

    def choose(self, rows, used):
        offers = [
            (score * (0.97 if len(used) >= 6 and column not in used else 1), column, test)
            for score, column, test in self.offers(rows, self.columns(used))
        ]
        return self.pick(offers) if offers else None


class EntropyIsCorrectedForBias(Stepwise):
    """The entropy of 50 rows or more gets the Miller-Madow correction."""

    learner = dtref.ID3("gain_ratio")

    def impurity(self, counts):
        total, present = sum(counts), sum(map(bool, counts))
        correction = (present - 1) / (2 * total * log(2)) if total >= 50 else 0
        return super().impurity(counts) + correction
