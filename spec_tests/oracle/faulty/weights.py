"""Learners that give a row the wrong weight."""

import dtref

from ..correct_learners import Stepwise, Textbook, loading


class WeightsIgnored(Textbook):
    load = loading(lambda rows, _: [(row, 1) for row, _ in rows])


class DuplicatesRemoved(Textbook):
    load = loading(lambda rows, _: list({repr(pair): pair for pair in rows}.values()))


class ZeroWeightIsOne(Textbook):
    load = loading(lambda rows, _: [(row, w or 1) for row, w in rows])


class SkewedClassesAreRebalanced(Stepwise):
    """If the heaviest class outnumbers all others 30 to 1, the others are scored double."""

    learner = dtref.CART()

    def gain(self, table, unknown):
        totals = [*map(sum, zip(*table))]
        if max(totals) >= 30 * (sum(totals) - max(totals)):
            factors = [1 if total == max(totals) else 2 for total in totals]
            table = [[count * by for count, by in zip(branch, factors)] for branch in table]
        return super().gain(table, unknown)
