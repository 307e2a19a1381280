"""Honest learners that each keep one convention, with the flags that declare it."""

import dtref

from .correct_learners import Textbook, loading, single

CONVENTIONS = {}


def declared_by(flags):
    def register(kind):
        CONVENTIONS[kind] = flags.split()
        return kind

    return register


@declared_by("--dialect one-vs-rest")
class OneAgainstTheRest(Textbook):
    learner = dtref.CART()

    def subsets(self, values):
        return [[value] for value in values]


@declared_by("--dialect threshold-by-ratio")
class ThresholdsByRatio(Textbook):
    learner = dtref.ID3("gain_ratio")
    threshold_score = Textbook.score


@declared_by("--dialect no-reuse")
class NoReuse(Textbook):
    def columns(self, used):
        return [column for column in super().columns(used) if column not in used]


@declared_by("--dialect idle-tests")
class IdleTests(Textbook):
    """It divides a pure node once more, and puts a test that divides nothing above other leaves."""

    def grow(self, rows, used):
        node = super().grow(rows, used)
        if "class" not in node or not rows:
            return node
        _, column, test = self.choose(rows, used) or (0, 0, {"threshold": 1.79e308})
        if "values" in self.attributes[column]:
            test = {"values": self.attributes[column]["values"]}
        parts, unknown = self.divide(rows, column, test)
        if unknown or not (self.stops(rows, used) or sum(map(bool, parts)) == 1):
            return node
        if sum(map(bool, parts)) > 1 and not self.admissible([*map(self.count, parts)]):
            return node
        children = [*map(self.leaf, parts)]
        return {"attribute": self.attributes[column]["name"], **test, "children": children}


@declared_by("--dialect min-leaf-in-rows")
class MinLeafInRows(Textbook):
    learner = dtref.ID3(min_leaf=2)

    def divide(self, rows, column, test):
        self.parts, unknown = super().divide(rows, column, test)
        return self.parts, unknown

    def admissible(self, table):
        return sum(sum(w > 0 for _, w in part) >= 2 for part in self.parts) >= 2


@declared_by("--dialect single-precision")
class SinglePrecision(Textbook):
    load = loading(
        lambda rows, _: [
            (
                [
                    *(cell if cell is None or type(cell) is str else held(cell) for cell in r[:-1]),
                    r[-1],
                ],
                w,
            )
            for r, w in rows
        ]
    )


def held(number):
    return single(number) if abs(number) < 3e38 else number / abs(number) * 3.4028234663852886e38


@declared_by("--dialect missing-to-one-side")
class MissingToTheHeaviest(Textbook):
    def share_out(self, parts, unknown):
        heaviest = max(parts, key=self.size)
        return [part + unknown * (part is heaviest) for part in parts]


@declared_by("--min-split 7")
class MinSplit(Textbook):
    def stops(self, rows, used):
        return self.size(rows) < 7 - 1e-9 or super().stops(rows, used)


@declared_by("--min-gain 0.025")
class MinGain(Textbook):
    def choose(self, rows, used):
        choice = super().choose(rows, used)
        return choice if choice and choice[0] >= 0.025 else None


@declared_by("--max-depth 3")
class MaxDepth(Textbook):
    def stops(self, rows, used):
        return len(used) == 3 or super().stops(rows, used)


@declared_by("--dialect one-vs-rest --dialect no-reuse --min-split 7")
class ThreeAtOnce(OneAgainstTheRest, NoReuse, MinSplit):
    pass
