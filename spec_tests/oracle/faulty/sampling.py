"""Learners that choose a test on only some of the rows."""

from math import log, sqrt

import dtref

from ..correct_learners import Stepwise, Textbook, loading


class FirstThousandRows(Textbook):
    load = loading(lambda rows, _: rows[:1000])


class LargeNodesAreSampled(Stepwise):
    """A node of over 300 rows chooses its test on 300 evenly spaced ones."""

    learner = dtref.ID3()

    def choose(self, rows, used):
        if len(rows) <= 300:
            return super().choose(rows, used)
        sample = [rows[step * len(rows) // 300] for step in range(300)]
        return super().choose(sample, used) or super().choose(rows, used)


class AttributesRaceOnEarlyRows(Stepwise):
    """An attribute that trails on the first 100 rows by a Hoeffding bound is eliminated."""

    learner = dtref.ID3()

    def choose(self, rows, used):
        early = self.offers(rows[:100], self.columns(used)) if len(rows) >= 200 else []
        if not early:
            return super().choose(rows, used)
        floor = self.pick(early)[0] - sqrt(log(1 / 0.05) / 200)
        losers = {column for score, column, _ in early if score < floor}
        return self.pick(self.offers(rows, sorted(set(self.columns(used)) - losers)))


class RemainderOfEightRowsNotCounted(Stepwise):
    """From 256 rows, counting is unrolled eight at a time and the remainder is forgotten."""

    learner = dtref.CART("gain")

    def table(self, rows, column, test):
        counted = rows[: len(rows) // 8 * 8] if len(rows) >= 256 else rows
        return super().table(counted, column, test)
