"""A correct CART classifier and regressor, and 24 subclasses with one fault each.

A language model wrote them without sight of the oracle's tables. `FAULTY` gives each the options
under which its fault can show.
"""

import math
import struct
from collections import Counter, namedtuple

Leaf = namedtuple("Leaf", "value")
Branch = namedtuple("Branch", "feature threshold left right")
Split = namedtuple("Split", "cost feature threshold")


def as_list(values):
    return values.tolist() if hasattr(values, "tolist") else list(values)


class Tree:
    """Growth and prediction; subclasses supply the costs and the leaf values."""

    def __init__(self, max_depth=None, min_leaf=1):
        self.max_depth = max_depth
        self.min_leaf = min_leaf

    def fit(self, X, y):
        self.root_ = self.grow(self.read_rows(X), self.read_targets(y), ())
        return self

    def predict(self, X):
        return [self.predict_row(row) for row in self.read_rows(X)]

    def read_rows(self, X):
        return [[float(value) for value in row] for row in as_list(X)]

    def read_targets(self, y):
        return as_list(y)

    def grow(self, rows, targets, path):
        """Grow a subtree; path holds the features tested by its ancestors."""
        split = None
        if not self.is_too_deep(len(path)) and not self.is_pure(targets):
            split = self.best_split(rows, targets, self.features(len(rows[0]), path))
        if split is None:
            return Leaf(self.leaf_value(targets))
        sides = self.partition(rows, split)
        if not all(sides):
            return Leaf(self.leaf_value(targets))
        children = []
        for side in sides:
            side_rows = [rows[index] for index in side]
            side_targets = [targets[index] for index in side]
            children.append(self.grow(side_rows, side_targets, (*path, split.feature)))
        return Branch(split.feature, split.threshold, *children)

    def is_too_deep(self, depth):
        return self.max_depth is not None and depth >= self.max_depth

    def is_pure(self, targets):
        return len(set(targets)) == 1

    def features(self, count, path):
        return range(count)

    def best_split(self, rows, targets, features):
        best, best_cost = None, self.starting_cost(targets)
        for feature in features:
            for split in self.splits(rows, targets, feature):
                if split.cost < best_cost:
                    best, best_cost = split, split.cost
        return best

    def starting_cost(self, targets):
        return math.inf

    def splits(self, rows, targets, feature):
        order = self.sort_order([row[feature] for row in rows])
        values = [rows[index][feature] for index in order]
        ordered = [targets[index] for index in order]
        left_costs = self.prefix_costs(ordered)
        right_costs = self.prefix_costs(ordered[::-1])
        for left_size in self.boundaries(values):
            right_size = len(values) - left_size
            if self.sizes_allowed(left_size, right_size):
                left, right = left_costs[left_size - 1], right_costs[right_size - 1]
                cost = self.combine(left, right, left_size, right_size)
                yield Split(cost, feature, self.midpoint(values[left_size - 1], values[left_size]))

    def sort_order(self, values):
        return sorted(range(len(values)), key=values.__getitem__)

    def boundaries(self, values):
        return [index for index in range(1, len(values)) if values[index - 1] != values[index]]

    def sizes_allowed(self, left_size, right_size):
        return min(left_size, right_size) >= self.min_leaf

    def combine(self, left_cost, right_cost, left_size, right_size):
        return left_cost + right_cost

    def midpoint(self, lower, upper):
        middle = lower / 2 + upper / 2
        return lower if middle == upper else middle

    def partition(self, rows, split):
        left, right = [], []
        for index, row in enumerate(rows):
            (left if row[split.feature] <= split.threshold else right).append(index)
        return left, right

    def predict_row(self, row):
        node = self.root_
        while self.is_branch(node):
            node = node.left if row[node.feature] <= node.threshold else node.right
        return node.value

    def is_branch(self, node):
        return isinstance(node, Branch)

    def prefix_costs(self, targets):
        """Return size times impurity for each non-empty prefix of the targets."""
        raise NotImplementedError

    def leaf_value(self, targets):
        raise NotImplementedError


class Classifier(Tree):
    """CART with Gini impurity."""

    def prefix_costs(self, targets):
        counts, costs = Counter(), []
        for size, target in enumerate(targets, 1):
            counts[target] += 1
            costs.append(size * self.impurity(counts, size))
        return costs

    def impurity(self, counts, size):
        return 1 - sum(count * count for count in counts.values()) / (size * size)

    def leaf_value(self, targets):
        counts = Counter(targets)
        return max(sorted(counts), key=counts.__getitem__)


class Regressor(Tree):
    """CART with squared error."""

    def prefix_costs(self, targets):
        mean, error, costs = 0.0, 0.0, []
        for size, target in enumerate(targets, 1):
            shifted = target - targets[0]
            difference = shifted - mean
            mean += difference / size
            error += difference * (shifted - mean)
            costs.append(error)
        return costs

    def leaf_value(self, targets):
        return math.fsum(targets) / len(targets)


class UnweightedChildren(Classifier):
    """Adds the children's impurities without weighting them by size."""

    def combine(self, left_cost, right_cost, left_size, right_size):
        return left_cost / left_size + right_cost / right_size


class OneLevelTooDeep(Classifier):
    """Compares the depth with > instead of >=."""

    def is_too_deep(self, depth):
        return self.max_depth is not None and depth > self.max_depth


class SkipsLastBoundary(Classifier):
    """Ends the threshold loop one early, so the largest value is never split off."""

    def boundaries(self, values):
        return super().boundaries(values)[:-1]


class ScoresInsideRepeats(Classifier):
    """Scores cuts between equal values, which no threshold can make."""

    def boundaries(self, values):
        return range(1, len(values))


class StopsWithoutGain(Classifier):
    """Makes a leaf when no split lowers the impurity, as on exclusive-or."""

    def starting_cost(self, targets):
        return self.prefix_costs(targets)[-1] - 1e-12


class MinimumLeafOnLeftOnly(Classifier):
    """Checks the minimum leaf size for the left child only."""

    def sizes_allowed(self, left_size, right_size):
        return left_size >= self.min_leaf


class ReturnsClassIndex(Classifier):
    """Encodes the labels as 0, 1, 2 and so on, and never decodes them."""

    def read_targets(self, y):
        labels = as_list(y)
        codes = {label: code for code, label in enumerate(sorted(set(labels)))}
        return [codes[label] for label in labels]


class StaleClassesOnRefit(Classifier):
    """Keeps the class list of the first fit, so leaves never vote for a new class."""

    classes_ = None

    def read_targets(self, y):
        labels = as_list(y)
        if self.classes_ is None:
            self.classes_ = sorted(set(labels))
        return labels

    def leaf_value(self, targets):
        return max(self.classes_, key=targets.count)


class RoundedThreshold(Classifier):
    """Rounds thresholds to four decimals, which moves them out of narrow gaps."""

    def midpoint(self, lower, upper):
        return round(super().midpoint(lower, upper), 4)


class SortsAsText(Classifier):
    """Sorts values as text, which misorders negatives and numbers of unequal length."""

    def sort_order(self, values):
        return sorted(range(len(values)), key=lambda index: str(values[index]))


class ThinsThresholds(Classifier):
    """Strides over the thresholds once a feature offers more than 100."""

    def boundaries(self, values):
        boundaries = super().boundaries(values)
        return boundaries[:: max(1, math.ceil(len(boundaries) / 100))]


class CountsOverflowByte(Classifier):
    """Holds class counts in unsigned bytes, which wrap at 256 rows of a class."""

    def impurity(self, counts, size):
        return super().impurity({label: count % 256 for label, count in counts.items()}, size)


class TwoClassGini(Classifier):
    """Uses 2p(1 - p) of the largest class, which is Gini only for two classes."""

    def impurity(self, counts, size):
        share = max(counts.values()) / size
        return 2 * share * (1 - share)


class NeverReusesFeature(Classifier):
    """Drops a numeric feature once an ancestor has tested it, as ID3 does for categories."""

    def features(self, count, path):
        return [feature for feature in range(count) if feature not in path]


class ZeroThresholdIsMissing(Classifier):
    """Tests the best threshold for truth, so a split at zero counts as no split."""

    def best_split(self, rows, targets, features):
        split = super().best_split(rows, targets, features)
        return split if split and split.threshold else None


class HiddenDepthLimit(Classifier):
    """Treats an unlimited depth as a depth of 20."""

    def is_too_deep(self, depth):
        return depth >= (20 if self.max_depth is None else self.max_depth)


class MedianLeaf(Regressor):
    """Predicts the median of a leaf instead of its mean."""

    def leaf_value(self, targets):
        ordered = sorted(targets)
        middle = len(ordered) // 2
        return (ordered[middle] + ordered[-middle - 1]) / 2


class MeanKeepsIntegerType(Regressor):
    """Stores leaf means in the targets' type, which truncates them for integers."""

    def leaf_value(self, targets):
        mean = super().leaf_value(targets)
        return int(mean) if all(isinstance(target, int) for target in targets) else mean


def single_precision(value):
    return struct.unpack("f", struct.pack("f", value))[0]


class SinglePrecisionSquares(Regressor):
    """Subtracts single-precision running sums, which cancel on targets with a large offset."""

    def prefix_costs(self, targets):
        total, squares, costs = 0.0, 0.0, []
        for size, target in enumerate(targets, 1):
            total = single_precision(total + target)
            squares = single_precision(squares + target * target)
            costs.append(squares - total * total / size)
        return costs


class SampleVariance(Regressor):
    """Weights each child's sample variance, with divisor n - 1, by its size n."""

    def prefix_costs(self, targets):
        costs = super().prefix_costs(targets)
        return [cost * size / max(1, size - 1) for size, cost in enumerate(costs, 1)]


class AbsolutePurityTolerance(Regressor):
    """Calls a node pure when its variance is under 1e-7, whatever the targets' scale."""

    def is_pure(self, targets):
        return self.prefix_costs(targets)[-1] / len(targets) < 1e-7


class MinimumLeafCheckedLate(Regressor):
    """Gives up when the best split leaves too few rows, instead of taking the best allowed."""

    def sizes_allowed(self, left_size, right_size):
        return True

    def best_split(self, rows, targets, features):
        split = super().best_split(rows, targets, features)
        if split and min(map(len, self.partition(rows, split))) < self.min_leaf:
            return None
        return split


class FiniteStartingCost(Regressor):
    """Starts the search from 1e10 instead of infinity, so large targets find no split."""

    def starting_cost(self, targets):
        return 1e10


class StalePredictionCache(Regressor):
    """Remembers the prediction for each row and does not forget it on refitting."""

    def __init__(self, max_depth=None, min_leaf=1):
        super().__init__(max_depth, min_leaf)
        self.cache = {}

    def predict_row(self, row):
        key = tuple(row)
        if key not in self.cache:
            self.cache[key] = super().predict_row(row)
        return self.cache[key]


FAULTY = [
    (UnweightedChildren, {"max_depth": 3}),
    (OneLevelTooDeep, {"max_depth": 3}),
    (SkipsLastBoundary, {"max_depth": 3}),
    (ScoresInsideRepeats, {"max_depth": 3}),
    (StopsWithoutGain, {"max_depth": 3}),
    (MinimumLeafOnLeftOnly, {"max_depth": 3, "min_leaf": 3}),
    (ReturnsClassIndex, {"max_depth": 3}),
    (StaleClassesOnRefit, {"max_depth": 3}),
    (RoundedThreshold, {"max_depth": 3}),
    (SortsAsText, {"max_depth": 3}),
    (ThinsThresholds, {"max_depth": 3}),
    (CountsOverflowByte, {"max_depth": 3}),
    (TwoClassGini, {"max_depth": 3}),
    (NeverReusesFeature, {"max_depth": 3}),
    (ZeroThresholdIsMissing, {"max_depth": 3}),
    (HiddenDepthLimit, {"max_depth": None}),
    (MedianLeaf, {"max_depth": 3}),
    (MeanKeepsIntegerType, {"max_depth": 3}),
    (SinglePrecisionSquares, {"max_depth": 3}),
    (SampleVariance, {"max_depth": 3}),
    (AbsolutePurityTolerance, {"max_depth": 3}),
    (MinimumLeafCheckedLate, {"max_depth": 3, "min_leaf": 3}),
    (FiniteStartingCost, {"max_depth": 3}),
    (StalePredictionCache, {"max_depth": 3}),
]
