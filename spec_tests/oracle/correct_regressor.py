"""A regression-tree learner that follows R1 to R8.

A language model wrote it without sight of the oracle.
"""

from itertools import accumulate, combinations
from math import fsum, inf, sqrt


class Regressor:
    """The correct learner. A row is (cells, target, weight); a sum is (weight, total deviation)."""

    exhaustive_limit = 10
    tie_tolerance = 1e-9

    def __init__(self, attributes, options):
        self.attributes = attributes
        self.min_leaf = options.get("min_leaf", 1)
        self.max_depth = inf if options.get("max_depth") is None else options["max_depth"]

    @classmethod
    def answer(cls, request):
        pairs = zip(request["rows"], request.get("weights") or [1] * len(request["rows"]))
        rows = [(row[:-1], row[-1], weight) for row, weight in pairs if row[-1] is not None]
        return {"tree": cls(request["attributes"], request.get("learner", {})).grow(rows, 0)}

    def grow(self, rows, depth):
        rows = [row for row in rows if row[2] > 0]
        least, shift = self.center(rows)
        centered = [(cells, (target - least) - shift, weight) for cells, target, weight in rows]
        error = fsum(weight * deviation * deviation for _, deviation, weight in centered)
        tests = [] if self.stops(rows, error, depth) else list(self.tests(centered, error))
        if not tests:
            return {"value": self.leaf_value(rows)}
        floor = max(test[0] for test in tests) - self.tie_tolerance * error
        _, column, rule = next(test for test in tests if test[0] >= floor)
        children = [self.grow(side, depth + 1) for side in self.divide(rows, column, rule)]
        return {"attribute": self.attributes[column]["name"], **rule, "children": children}

    def center(self, rows):
        least = min(row[1] for row in rows)
        return least, fsum(weight * (target - least) for _, target, weight in rows) / mass(rows)

    def leaf_value(self, rows):
        return sum(self.center(rows))

    def stops(self, rows, error, depth):
        return error == 0 or depth >= self.max_depth

    def tests(self, rows, error):
        """Yield (fall, column, rule) for each admissible test, in the order that breaks ties."""
        spread = sqrt(error) / sqrt(mass(rows))
        for column, attribute in enumerate(self.attributes):
            sums = {}
            for cells, deviation, weight in rows:
                if (cell := cells[column]) is not None:
                    sums[cell] = add(sums.get(cell, (0, 0)), (weight, weight * deviation))
            numeric = attribute["type"] == "numeric"
            candidates = self.thresholds(sums) if numeric else self.subsets(attribute, sums, spread)
            for rule, left, right in candidates:
                if self.admissible(left[0]) and self.admissible(right[0]):
                    yield self.fall(left, right), column, rule

    def thresholds(self, sums):
        values = sorted(sums)
        below = list(accumulate((sums[value] for value in values), add))
        above = list(accumulate((sums[value] for value in reversed(values)), add))[::-1]
        for gap in self.gaps(values):
            low, high = values[gap : gap + 2]
            middle = low / 2 + high / 2
            yield {"threshold": middle if low <= middle < high else low}, below[gap], above[gap + 1]

    def gaps(self, values):
        return range(len(values) - 1)

    def subsets(self, attribute, sums, spread):
        present = [value for value in attribute["values"] if value in sums]
        places, parts = range(len(present)), [sums[value] for value in present]
        if len(present) <= self.exhaustive_limit:
            sides = [side for size in places for side in combinations(places, size) if 0 in side]
        else:
            order = sorted(places, key=lambda place: self.rank(*parts[place], spread))
            sides = [order[:cut] if 0 in order[:cut] else order[cut:] for cut in places[1:]]
        for side in sorted(map(sorted, sides)):
            left = tuple(map(fsum, zip(*(parts[place] for place in side))))
            right = tuple(map(fsum, zip(*(parts[place] for place in set(places) - set(side)))))
            yield {"subset": [present[place] for place in side]}, left, right

    def rank(self, weight, total, spread):
        return round(total / weight / spread, 9)

    def admissible(self, weight):
        return weight >= self.min_leaf - 1e-9

    def fall(self, left, right):
        difference = left[1] / left[0] - right[1] / right[0]
        return left[0] * (right[0] / (left[0] + right[0])) * difference * difference

    def divide(self, rows, column, rule):
        left, right, missing = [], [], []
        for row in rows:
            if (cell := row[0][column]) is None:
                missing.append(row)
            else:
                first = cell in rule["subset"] if "subset" in rule else cell <= rule["threshold"]
                (left if first else right).append(row)
        return left + self.share(missing, left, right), right + self.share(missing, right, left)

    def share(self, missing, side, other):
        part = mass(side) / mass(side + other)
        return [(cells, target, weight * part) for cells, target, weight in missing]


def mass(rows):
    return fsum(row[2] for row in rows)


def add(first, second):
    return first[0] + second[0], first[1] + second[1]
