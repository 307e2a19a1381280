"""Learners that the oracle must accept. They share no code with dtref.

`Textbook` is right, and each other class in `CORRECT` is also right, in another way. The learners
in `faulty/` change one step of `Textbook` or of `Stepwise`.
"""

import struct
from fractions import Fraction
from itertools import combinations
from math import log2

import dtref


class Textbook:
    learner = dtref.ID3()

    @classmethod
    def answer(cls, request):
        return {"tree": cls(request).grow(cls.load(request), [])}

    def __init__(self, request):
        self.attributes, self.classes = request["attributes"], request["classes"]
        self.options = request["learner"]

    @staticmethod
    def load(request):
        return list(zip(request["rows"], request.get("weights", [1] * len(request["rows"]))))

    def count(self, rows):
        counts = dict.fromkeys(self.classes, 0)
        for row, weight in rows:
            counts[row[-1]] += weight
        return list(counts.values())

    def size(self, rows):
        return sum(weight for _, weight in rows)

    def entropy(self, counts):
        return -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts if n)

    def gini(self, counts):
        return 1 - sum((n / sum(counts)) ** 2 for n in counts if n)

    def impurity(self, counts):
        return self.gini(counts) if self.options["criterion"] == "gini" else self.entropy(counts)

    def average(self, table):
        return sum(sum(row) * self.impurity(row) for row in table) / sum(map(sum, table))

    def gain(self, table, unknown):
        known = sum(map(sum, table))
        return (
            (self.impurity([*map(sum, zip(*table))]) - self.average(table))
            * known
            / (known + unknown)
        )

    def split_info(self, table, unknown):
        return self.entropy([*map(sum, table), unknown])

    def score(self, table, unknown):
        by_ratio = self.options["criterion"] == "gain_ratio"
        return self.gain(table, unknown) / (self.split_info(table, unknown) if by_ratio else 1)

    def threshold_score(self, table, unknown):
        return self.gain(table, unknown)

    def pick(self, scored):
        return max(scored, key=lambda pair: pair[0])

    def admissible(self, table):
        return sum(sum(row) >= self.options["min_leaf"] - 1e-9 for row in table) >= 2

    def gaps(self, values):
        return list(zip(values, values[1:]))

    def threshold(self, low, high):
        return low

    def subsets(self, values):
        return [
            [values[0], *c] for n in range(len(values) - 1) for c in combinations(values[1:], n)
        ]

    def branches(self, attribute, present):
        return attribute["values"]

    def tests(self, attribute, present):
        if attribute["type"] == "numeric":
            return [{"threshold": self.threshold(*gap)} for gap in self.gaps(present)]
        if self.options["algorithm"] == "cart":
            return [{"subset": subset} for subset in self.subsets(present)]
        return [{"values": self.branches(attribute, present)}]

    def route(self, test, cell):
        if "threshold" in test:
            return int(cell > test["threshold"])
        return test["values"].index(cell) if "values" in test else int(cell not in test["subset"])

    def divide(self, rows, column, test):
        parts, unknown = [[] for _ in test.get("values", (0, 1))], []
        for pair in rows:
            cell = pair[0][column]
            (unknown if cell is None else parts[self.route(test, cell)]).append(pair)
        return parts, unknown

    def share_out(self, parts, unknown):
        known = sum(map(self.size, parts))
        return [
            part and part + [(r, w * self.size(part) / known) for r, w in unknown] for part in parts
        ]

    def columns(self, used):
        return range(len(self.attributes))

    def offer(self, rows, column):
        scored = []
        present = sorted({row[column] for row, _ in rows} - {None})
        for test in self.tests(self.attributes[column], present):
            parts, unknown = self.divide(rows, column, test)
            table, lost = [*map(self.count, parts)], self.size(unknown)
            if self.admissible(table):
                score = self.threshold_score if "threshold" in test else self.score
                scored.append((score(table, lost), test, table, lost))
        if not scored:
            return None
        _, test, table, lost = self.pick(scored)
        return self.score(table, lost), column, test

    def stops(self, rows, used):
        return sum(map(bool, self.count(rows))) < 2

    def choose(self, rows, used):
        offers = [offer for column in self.columns(used) if (offer := self.offer(rows, column))]
        return self.pick(offers) if offers else None

    def leaf(self, rows):
        counts = self.count(rows)
        return {"class": self.classes[counts.index(max(counts))], "weights": counts}

    def grow(self, rows, used):
        choice = None if self.stops(rows, used) else self.choose(rows, used)
        if choice is None:
            return self.leaf(rows)
        _, column, test = choice
        parts = self.share_out(*self.divide(rows, column, test))
        children = [self.grow(part, [*used, column]) for part in parts]
        return {"attribute": self.attributes[column]["name"], **test, "children": children}


class LastOfTiesAndMidpoints(Textbook):
    learner = dtref.ID3("gain_ratio")

    def pick(self, scored):
        return super().pick(scored[::-1])

    def threshold(self, low, high):
        middle = float((Fraction(low) + Fraction(high)) / 2)
        return middle if middle < high else low

    def leaf(self, rows):
        return {"class": max(zip(self.count(rows), self.classes))[1]}


class NoEmptyBranchesAndValuesReversed(Textbook):
    learner = dtref.ID3("gini", min_leaf=2)

    def branches(self, attribute, present):
        return present[::-1]


class ComplementsOfSubsets(LastOfTiesAndMidpoints):
    learner = dtref.CART()

    def subsets(self, values):
        return [[v for v in values if v not in subset] for subset in super().subsets(values)]


class StrikesOffUsedNominalsAndTestsIdleOnes(Textbook):
    """As the documents have it: go on until the attributes run out."""

    def choose(self, rows, used):
        choice = super().choose(rows, used)
        for column, attribute in enumerate(self.attributes):
            present = {row[column] for row, _ in rows} - {None}
            idle = "values" in attribute and column not in used and len(present) == 1
            if idle and (choice is None or choice[0] < 1e-15):
                return 0, column, {"values": attribute["values"]}
        return choice


CORRECT = [
    Textbook,
    LastOfTiesAndMidpoints,
    NoEmptyBranchesAndValuesReversed,
    ComplementsOfSubsets,
    StrikesOffUsedNominalsAndTestsIdleOnes,
]


class Stepwise(Textbook):
    """A correct learner whose search of one attribute is in steps that can be overridden."""

    def __init__(self, request):
        super().__init__(request)
        self.rows = self.load(request)

    def cells(self, rows, column):
        return [row[column] for row, _ in rows]

    def numeric(self, column):
        return self.attributes[column]["type"] == "numeric"

    def table(self, rows, column, test):
        return [self.count(part) for part in self.divide(rows, column, test)[0]]

    def proposals(self, rows, column):
        return self.tests(self.attributes[column], sorted(set(self.cells(rows, column))))

    def candidates(self, rows, column):
        """The admissible tests in order, each as (score, test, table of counts)."""
        score = self.threshold_score if self.numeric(column) else self.score
        tables = [(test, self.table(rows, column, test)) for test in self.proposals(rows, column)]
        return [(score(table, 0), test, table) for test, table in tables if self.admissible(table)]

    def search(self, candidates, column):
        return self.pick(candidates)

    def offer(self, rows, column):
        candidates = self.candidates(rows, column)
        if not candidates:
            return None
        _, test, table = self.search(candidates, column)
        return self.score(table, 0), column, test

    def offers(self, rows, columns):
        return [offer for column in columns if (offer := self.offer(rows, column))]


def single(number):
    return struct.unpack("f", struct.pack("f", number))[0] if abs(number) < 3e38 else number


def loading(change):
    return staticmethod(lambda request: change(Textbook.load(request), request))
