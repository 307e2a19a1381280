"""Learners that try too few subsets of a nominal attribute's values."""

from collections import Counter

import dtref

from ..correct_learners import Stepwise, Textbook


class ShortcutAboveEightValues(Textbook):
    learner = dtref.CART()

    def subsets(self, values):
        return super().subsets(values) if len(values) < 9 else [[each] for each in values]


class OneValueAgainstTheRest(Textbook):
    learner = dtref.CART()

    def subsets(self, values):
        return [[each] for each in values]


class ValuesTakenAsOrdered(Textbook):
    learner = dtref.CART()

    def subsets(self, values):
        return [values[:n] for n in range(1, len(values))]


class SubsetGrownGreedily(Stepwise):
    """Above six values, a subset is built by adding the best value at each step."""

    learner = dtref.CART()

    def proposals(self, rows, column):
        remaining = sorted(set(self.cells(rows, column)))
        if self.numeric(column) or len(remaining) <= 6:
            return super().proposals(rows, column)
        tests, subset = [], []
        while len(remaining) > 1:
            trials = [{"subset": [*subset, value]} for value in remaining]
            best = max(trials, key=lambda test: self.score(self.table(rows, column, test), 0))
            subset = best["subset"]
            remaining.remove(subset[-1])
            tests.append(best)
        return tests


class SubsetMaskHasEightBits(Stepwise):
    """Subsets are enumerated in one byte, so the tenth value never joins the first."""

    learner = dtref.CART("gain")

    def subsets(self, values):
        return [subset for subset in super().subsets(values) if not set(subset) & set(values[9:])]


class ValuesWithOneMajorityStayTogether(Stepwise):
    """Above seven values, those with the same majority class are never parted if others can be."""

    learner = dtref.CART()

    def proposals(self, rows, column):
        tests, present = super().proposals(rows, column), set(self.cells(rows, column))
        if self.numeric(column) or len(present) <= 7:
            return tests
        majority = {
            value: self.leaf([pair for pair in rows if pair[0][column] == value])["class"]
            for value in present
        }
        sizes = Counter(majority.values())

        def whole(test):
            inside = Counter(majority[value] for value in test["subset"])
            return all(inside[label] == sizes[label] for label in inside)

        return [*filter(whole, tests)] or tests
