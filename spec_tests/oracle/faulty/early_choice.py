"""Learners that settle on a test before the search of a node is over."""

import dtref

from ..correct_learners import Stepwise


class FirstNearlyPerfectAttributeWins(Stepwise):
    """The search ends at the first attribute that removes 90% of the impurity."""

    learner = dtref.CART()

    def choose(self, rows, used):
        offers = self.offers(rows, self.columns(used))
        enough = 0.9 * self.impurity(self.count(rows))
        good = [offer for offer in offers if offer[0] >= enough]
        return good[0] if good else self.pick(offers) if offers else None


class ChoiceCachedByClassCounts(Stepwise):
    """Nodes of 16 rows or more share a cache of tests, keyed by their class counts alone."""

    learner = dtref.CART()

    def __init__(self, request):
        super().__init__(request)
        self.cache = {}

    def choose(self, rows, used):
        key = tuple(self.count(rows))
        cached = self.cache.get(key) if len(rows) >= 16 else None
        if not cached or not self.admissible(self.table(rows, *cached[1:])):
            self.cache[key] = super().choose(rows, used)
        return self.cache[key]


class SearchEndsWhenTheWorkBudgetIsSpent(Stepwise):
    """A node tries no further attribute once it has scored 1,500 tests."""

    learner = dtref.CART()

    def choose(self, rows, used):
        offers, spent = [], 0
        for column in self.columns(used):
            if offers and spent >= 1500:
                break
            spent += len(self.proposals(rows, column))
            offers += self.offers(rows, [column])
        return self.pick(offers) if offers else None


class GainOfTwoBitsCannotBeBeaten(Stepwise):
    """The search ends at a gain of two bits, which is the ceiling only up to four classes."""

    learner = dtref.ID3()

    def choose(self, rows, used):
        offers = self.offers(rows, self.columns(used))
        unbeatable = [offer for offer in offers if offer[0] >= 2]
        return unbeatable[0] if unbeatable else self.pick(offers) if offers else None


class NumericSearchSkippedAfterAStrongNominal(Stepwise):
    """In a node of 150 rows, numbers are not sorted if a nominal removes half the impurity."""

    learner = dtref.ID3()

    def choose(self, rows, used):
        if len(rows) >= 150:
            nominals = [column for column in self.columns(used) if not self.numeric(column)]
            offers = self.offers(rows, nominals)
            if offers and self.pick(offers)[0] >= self.impurity(self.count(rows)) / 2:
                return self.pick(offers)
        return super().choose(rows, used)
