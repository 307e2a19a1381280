"""Learners that misread `min_leaf`."""

import dtref

from ..correct_learners import Stepwise, Textbook


class MinLeafIsStrict(Textbook):
    learner = dtref.ID3(min_leaf=2)

    def admissible(self, table):
        return sum(sum(r) > 2 for r in table) >= 2


class MinLeafOnEveryBranch(Textbook):
    learner = dtref.ID3(min_leaf=2)

    def admissible(self, table):
        return super().admissible(table) and all(not 0 < sum(r) < 2 for r in table)


class MinimumLeafCountsDistinctNumbers(Stepwise):
    """Above 40 distinct numbers, `min_leaf` trims that many numbers from each end, not rows."""

    learner = dtref.CART(min_leaf=5)

    def gaps(self, values):
        gaps, margin = super().gaps(values), max(int(self.options["min_leaf"]) - 1, 0)
        return gaps[margin : len(gaps) - margin] if len(values) > 40 else gaps
