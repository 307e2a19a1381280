"""Learners that drop or pool some classes or values before they score a test."""

import zlib

import dtref

from ..correct_learners import Stepwise, Textbook


class OnlyTwoClassesCounted(Textbook):
    def entropy(self, counts):
        return super().entropy(counts[:2])


class RareClassesLeftOutOfTheEntropy(Textbook):
    def entropy(self, counts):
        return super().entropy([count for count in counts if 100 * count >= sum(counts)])


class OnlyThe20CommonestValuesScored(Textbook):
    def gain(self, table, unknown):
        return super().gain(sorted(table, key=sum, reverse=True)[:20], unknown)


class RareValuesArePooled(Stepwise):
    """In a node of 100 rows or more, branches of under three rows are scored as one."""

    learner = dtref.ID3()

    def gain(self, table, unknown):
        rare = [branch for branch in table if sum(branch) < 3]
        if rare and sum(map(sum, table)) >= 100:
            table = [branch for branch in table if sum(branch) >= 3] + [[*map(sum, zip(*rare))]]
        return super().gain(table, unknown)


class ValuesHashedIntoBuckets(Stepwise):
    """Above 48 declared values, a nominal is scored on 64 hash buckets that may collide."""

    learner = dtref.ID3()

    def offer(self, rows, column):
        offer = super().offer(rows, column)
        if not offer or len(offer[2].get("values", ())) <= 48:
            return offer
        buckets = [[] for _ in range(64)]
        for pair in rows:
            buckets[zlib.crc32(ascii(pair[0][column]).encode()) % 64].append(pair)
        return self.score([*map(self.count, buckets)], 0), column, offer[2]


class MajorityAgainstTheRestForManyClasses(Stepwise):
    """Above 12 classes in a node, tests are scored on the heaviest class against the rest."""

    learner = dtref.ID3()

    def gain(self, table, unknown):
        totals = [*map(sum, zip(*table))]
        if sum(map(bool, totals)) > 12:
            heaviest = totals.index(max(totals))
            table = [[branch[heaviest], sum(branch) - branch[heaviest]] for branch in table]
        return super().gain(table, unknown)


class CopiesOfARowTakeTheirMajorityClass(Stepwise):
    """Twenty rows or more with the same cells are scored as if all had their majority class."""

    learner = dtref.ID3()

    def choose(self, rows, used):
        groups, merged = {}, []
        for pair in rows:
            groups.setdefault(tuple(pair[0][:-1]), []).append(pair)
        for cells, group in groups.items():
            if len(group) >= 20:
                group = [([*cells, self.leaf(group)["class"]], self.size(group))]
            merged += group
        return super().choose(merged, used)
