"""Learners that compute a score with numbers that overflow or are too coarse."""

from math import frexp, log2

import dtref

from ..correct_learners import Stepwise


class BranchCountsWrapAtOneByte(Stepwise):
    """The counts that are scored are kept in unsigned bytes."""

    learner = dtref.ID3("gini")

    def gain(self, table, unknown):
        wrapped = [[count % 256 for count in branch] for branch in table]
        return super().gain(wrapped, unknown) if any(map(any, wrapped)) else 0


class LogarithmTableEndsAt400(Stepwise):
    """Logarithms of counts are looked up in a table, and larger counts get its last entry."""

    learner = dtref.ID3()

    def entropy(self, counts):
        total = sum(counts)
        return sum(
            count / total * (log2(min(total, 400)) - log2(min(count, 400)))
            for count in counts
            if count
        )


class FastLogarithm(Stepwise):
    """The logarithm is the exponent plus a cubic in the mantissa."""

    learner = dtref.CART("gain")

    def logarithm(self, number):
        mantissa, exponent = frexp(number)
        excess = 2 * mantissa - 1
        return exponent - 1 + excess * (1.4208645 + excess * (-0.5772507 + excess * 0.1563862))

    def entropy(self, counts):
        shares = [count / sum(counts) for count in counts if count]
        return -sum(share * self.logarithm(share) for share in shares)


class SumOfSquaresOverflows(Stepwise):
    """Gini's sum of squared counts is kept in 16 unsigned bits."""

    learner = dtref.CART()

    def gini(self, counts):
        return 1 - sum(count * count for count in counts) % 65536 / (sum(counts) ** 2 or 1)


class SharesInFixedPoint(Stepwise):
    """Class shares are rounded to 1,024ths before the impurity is taken."""

    learner = dtref.ID3("gini")

    def gini(self, counts):
        return 1 - sum((round(1024 * count / sum(counts)) / 1024) ** 2 for count in counts if count)


class RowNumbersWrapAt512(Stepwise):
    """A sort key has nine bits for the row number, so later rows borrow an early row's class."""

    learner = dtref.CART()

    def offer(self, rows, column):
        if self.numeric(column) and len(rows) > 512:
            rows = [
                ([*row[:-1], rows[place % 512][0][-1]], weight)
                for place, (row, weight) in enumerate(rows)
            ]
        return super().offer(rows, column)
