"""Learners that stop growing too soon or too late."""

import dtref

from ..correct_learners import Stepwise, Textbook


class StopsAtZeroGain(Textbook):
    def choose(self, rows, used):
        return c if (c := super().choose(rows, used)) and c[0] > 1e-12 else None


class HiddenDepthLimit(Textbook):
    def stops(self, rows, used):
        return len(used) >= 32 or super().stops(rows, used)


class NeedsThreeRows(Textbook):
    def stops(self, rows, used):
        return len(rows) < 3 or super().stops(rows, used)


class NearlyPureIsPure(Textbook):
    def stops(self, rows, used):
        return max(self.count(rows)) >= 0.999 * self.size(rows)


class StopsAt90PercentPurity(Textbook):
    def stops(self, rows, used):
        return max(self.count(rows)) >= 0.9 * self.size(rows)


class SplitsPureNodes(Textbook):
    def stops(self, rows, used):
        return not rows


class SplitNeedsOnePercentOfTheTable(Stepwise):
    """A node with under a hundredth of the table's rows is a leaf."""

    learner = dtref.CART()

    def stops(self, rows, used):
        return 100 * len(rows) < len(self.rows) or super().stops(rows, used)


class BudgetOfSplits(Stepwise):
    """Growth ends once the tree has 127 tests."""

    learner = dtref.CART("gain")
    splits = 0

    def choose(self, rows, used):
        choice = super().choose(rows, used) if self.splits < 127 else None
        self.splits += choice is not None
        return choice


class LargeTwigsThatAgreeAreCollapsed(Stepwise):
    """A test of 40 rows or more is removed if its children are leaves of one class."""

    learner = dtref.ID3("gini")

    def grow(self, rows, used):
        node = super().grow(rows, used)
        children = node.get("children", [])
        if len(rows) < 40 or not children or not all("class" in child for child in children):
            return node
        labels = {child["class"] for child in children if any(child["weights"])}
        return self.leaf(rows) if len(labels) == 1 else node


class ClassesPresentKeptIn32Bits(Stepwise):
    """Purity is read from a mask of the classes present, whose shift wraps at 32."""

    learner = dtref.ID3()

    def stops(self, rows, used):
        return len({place % 32 for place, count in enumerate(self.count(rows)) if count}) < 2


class PurityJudgedByTheFirstRows(Stepwise):
    """A node is pure if its first 100 rows and its last row agree."""

    learner = dtref.ID3()

    def stops(self, rows, used):
        return super().stops(rows[:100] + rows[-1:], used)


class StopsAfterThreeWeakSplits(Stepwise):
    """A node is a leaf if it and its last two ancestors each gain under 0.01."""

    learner = dtref.ID3()

    def __init__(self, request):
        super().__init__(request)
        self.gains = []

    def choose(self, rows, used):
        choice = super().choose(rows, used)
        if choice is None:
            return None
        self.gains[len(used) :] = [choice[0]]
        stalled = len(self.gains) >= 3 and 0 < max(self.gains[-3:]) < 0.01
        return None if stalled else choice


class LargeNodesNeedSignificance(Stepwise):
    """A split of 100 rows or more is refused if chi-squared is below its degrees of freedom."""

    learner = dtref.ID3()

    def choose(self, rows, used):
        choice = super().choose(rows, used)
        if choice is None or len(rows) < 100:
            return choice
        table = [branch for branch in self.table(rows, *choice[1:]) if any(branch)]
        totals = self.count(rows)
        statistic = len(rows) * sum(
            count * count / (sum(branch) * total)
            for branch in table
            for count, total in zip(branch, totals)
            if total
        ) - len(rows)
        freedom = (len(table) - 1) * (sum(map(bool, totals)) - 1)
        return choice if statistic >= freedom else None


class RepeatedTestsDoNotCountAsDepth(Stepwise):
    """A run of tests on one attribute counts as a single level towards the depth limit."""

    learner = dtref.CART(max_depth=6)

    def stops(self, rows, used):
        levels = sum(column != before for before, column in zip([None, *used], used))
        limit = self.options.get("max_depth")
        return (limit is not None and levels >= limit) or super().stops(rows, used)


class BranchesDeferredOnAFixedStack(Stepwise):
    """A node becomes a leaf if its branches would not fit on a work stack of 64 entries."""

    learner = dtref.ID3()
    waiting = 1

    def grow(self, rows, used):
        self.waiting -= 1
        return super().grow(rows, used)

    def choose(self, rows, used):
        choice = super().choose(rows, used)
        if choice is None:
            return None
        branches = len(choice[2].get("values", (0, 1)))
        if self.waiting and self.waiting + branches > 64:
            return None
        self.waiting += branches
        return choice
