"""Fast counting. It finds where the plain formulas are worth applying, and no more.

A `Scan` scores all cuts of an attribute in two passes. `Ceilings` bounds each attribute's
score from above, so that those which cannot win need not be searched. Both work with an
impurity times its weight, which one more row changes in a single term:

    weight * entropy = n log2 n - sum(c log2 c)        weight * gini = n - sum(c * c) / n
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, groupby, islice
from math import fsum, inf, log2
from operator import add, lt

from ._attribute import NOMINAL, Attribute
from ._candidate import sides
from ._sample import Sample
from .measures import Branches, Counts

MARGIN = 1e-7  # far above the rounding error of these sums, and above the tolerance for ties


def weighted_impurity(branches: Branches, criterion: str, tiny: float = 0.0) -> float:
    """Return weight * impurity, summed over the branches. Logarithms skip `tiny` counts."""
    total = 0.0
    for counts in branches:
        size = fsum(counts)
        if size > tiny and criterion == "gini":
            total += size - fsum([count * count for count in counts]) / size
        elif size > tiny:
            total += size * log2(size) - fsum([c * log2(c) for c in counts if c > tiny])
    return total


def _running_impurity(
    labels: Iterable[int], weights: Iterable[float], classes: int, criterion: str, tiny: float = 0.0
) -> list[float]:
    """Return weight * impurity of the first 0, 1, 2 ... rows. Logarithms skip `tiny` counts."""
    counts, terms = [0.0] * classes, [0.0] * classes
    size = total = 0.0
    running = [0.0]
    if criterion == "gini":
        for label, weight in zip(labels, weights):
            count = counts[label]
            counts[label] = count + weight
            total += (count + count + weight) * weight
            size += weight
            running.append(size - total / size if size else 0.0)
        return running
    for label, weight in zip(labels, weights):
        counts[label] = count = counts[label] + weight
        term = count * log2(count) if count > tiny else 0.0
        total += term - terms[label]
        terms[label] = term
        size += weight
        running.append(size * log2(size) - total if size > tiny else 0.0)
    return running


def _impurity_after_cuts(
    labels: Sequence[int], weights: Sequence[float], classes: int, criterion: str, tiny: float = 0.0
) -> list[float]:
    """Return weight * impurity after a cut with 0, 1, 2 ... rows below it."""
    below = _running_impurity(labels, weights, classes, criterion, tiny)
    above = _running_impurity(reversed(labels), reversed(weights), classes, criterion, tiny)
    return list(map(add, below, reversed(above)))


class Scan:
    """A node's known rows in the order of one attribute. Cut k has the first k below it."""

    def __init__(self, sample: Sample, attribute: Attribute) -> None:
        order = sample.ordered(attribute)
        cells = sample.table._column[attribute.name]
        self.values: list[float] = list(map(cells.__getitem__, order))
        self._labels: list[int] = list(map(sample.table._labels.__getitem__, order))
        self._weights = list(map(sample.rows.__getitem__, order))
        self._classes, self._total = len(sample.class_weights), sample.total
        self.known = fsum(self._weights)
        self.unknown = 0.0
        if len(order) < len(sample.rows):
            self.unknown = fsum([w for row, w in sample.rows.items() if cells[row] is None])
        self.cuts: list[int] = []
        self.scores: list[float] = []

    def admit(self, least: float, gap: float = 0.0) -> None:
        """Find the cuts with `least` weight on each side, between values over `gap` apart."""
        first = bisect_left(list(accumulate(self._weights)), least) + 1
        last = len(self.values) - bisect_left(list(accumulate(reversed(self._weights))), least) - 1
        lows, highs = self.values[first - 1 : last], self.values[first : last + 1]
        if gap:  # as doubles, even where the cells are larger integers
            lows, highs = [low + gap for low in lows], list(map(float, highs))
        self.cuts = list(compress(range(first, last + 1), map(lt, lows, highs)))

    def score(self, criterion: str, tiny: float = 0.0) -> None:
        """Find each cut's fall in impurity, times the known share."""
        if self.cuts:
            after = _impurity_after_cuts(
                self._labels, self._weights, self._classes, criterion, tiny
            )
            before, total = after[0], self._total
            self.scores = [(before - after[cut]) / total for cut in self.cuts]

    def near_best(self) -> list[int]:
        """Return the cuts that the plain formula might rank first."""
        floor = max(self.scores, default=0.0) - MARGIN
        return [cut for cut, score in zip(self.cuts, self.scores) if score >= floor]

    def cut_at(self, threshold: float) -> int:
        return bisect_right(self.values, threshold)

    def neighbours(self, cut: int) -> tuple[float, float]:
        return self.values[cut - 1], self.values[cut]

    def branches(self, cuts: Sequence[int]) -> Iterator[tuple[Counts, Counts]]:
        """Yield the class weights below and above each of some rising cuts."""
        rows = zip(self._labels, self._weights)
        pieces = []
        for start, end in zip([0, *cuts], [*cuts, len(self.values)]):
            piece = [0.0] * self._classes
            for label, weight in islice(rows, end - start):
                piece[label] += weight
            pieces.append(piece)
        return sides(pieces)


class Ceilings:
    """Upper bounds on the gain, or the Gini gain, of any test on each attribute.

    No subset of a nominal attribute's values beats a branch for each value. No cut inside a
    run of one class beats both ends of the run, because the score is convex along it. Equal
    values and minimum weights only remove cuts, so the bound may ignore them.
    """

    def __init__(self, root: Sample, criterion: str) -> None:
        table = self._table = root.table
        self._criterion, self._classes = criterion, len(table.classes)
        self._unit_weights = set(root.rows.values()) == {1.0}
        self._terms = [
            n * n if criterion == "gini" else n * log2(n or 1) for n in range(len(root.rows) + 1)
        ]
        # A cell and its row's class share one byte, so that `bytes.count` fills a whole table.
        self._offsets: dict[str, int] = {}
        columns = []
        labels = bytes([label or 0 for label in table._labels]) if self._classes < 256 else b""
        for attribute, cells in zip(table.attributes, table._cells):
            if 0 < len(attribute.values) * self._classes < 256 and None not in cells:
                codes = {value: i * self._classes for i, value in enumerate(attribute.values)}
                self._offsets[attribute.name] = len(columns)
                columns.append(_add_bytes(bytes(map(codes.__getitem__, cells)), labels))
        joined = b"".join(columns)
        self._records = [joined[row :: len(table)] for row in range(len(table))]

    def at(self, sample: Sample) -> Iterator[float]:
        """Yield a bound for each attribute in turn; infinity where none comes cheaply."""
        cheap = self._unit_weights and sample.total == len(sample.rows)
        cheap = cheap and len(self._table.attributes) > 1
        records = b"".join(map(self._records.__getitem__, sample.rows))
        before = self._impurity([int(weight) for weight in sample.class_weights]) if cheap else 0
        for attribute in self._table.attributes:
            if cheap and attribute.name in self._offsets:
                column = records[self._offsets[attribute.name] :: len(self._offsets)]
                counts = list(map(column.count, range(len(attribute.values) * self._classes)))
                yield (before - self._impurity(counts)) / sample.total
            elif cheap and attribute.type != NOMINAL:
                yield self._best_boundary(sample.ordered(attribute)) / sample.total
            else:
                yield inf

    def _impurity(self, counts: Sequence[int]) -> float:
        """Return weight * impurity, summed over branches whose counts lie end to end."""
        term = self._terms.__getitem__
        sizes = map(sum, zip(*[iter(counts)] * self._classes))
        if self._criterion == "gain":
            return sum(map(term, sizes)) - sum(map(term, counts))
        squares = map(sum, zip(*[map(term, counts)] * self._classes))
        return sum([size - square / size for size, square in zip(sizes, squares) if size])

    def _best_boundary(self, order: Sequence[int]) -> float:
        labels, lengths = [], []
        for label, run in groupby(map(self._table._labels.__getitem__, order)):
            labels.append(label)
            lengths.append(float(len(list(run))))
        after = _impurity_after_cuts(labels, lengths, self._classes, self._criterion)
        return after[0] - min(after)


def _add_bytes(first: bytes, second: bytes) -> bytes:
    """Add byte to byte, as two long integers. No sum reaches 256, so nothing carries."""
    total = int.from_bytes(first, "big") + int.from_bytes(second, "big")
    return total.to_bytes(len(first), "big")
