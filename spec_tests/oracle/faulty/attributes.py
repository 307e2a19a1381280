"""Learners that leave an attribute out of the search, though it may be the best."""

from collections import Counter

import dtref

from ..correct_learners import Stepwise, Textbook


class AttributeNotReused(Textbook):
    def columns(self, used):
        return [c for c in super().columns(used) if c not in used]


class LastAttributeSkipped(Textbook):
    def columns(self, used):
        return range(max(len(self.attributes) - 1, 1))


class AtMost64Attributes(Textbook):
    def columns(self, used):
        return super().columns(used)[:64]


class WideAttributesSkipped(Textbook):
    def tests(self, attribute, present):
        return [] if len(attribute.get("values", ())) > 255 else super().tests(attribute, present)


class OnlyTheRootsFiveBestAttributes(Textbook):
    def choose(self, rows, used):
        if not used:
            columns = Textbook.columns(self, used)
            offers = [offer for column in columns if (offer := self.offer(rows, column))]
            best = sorted(offers, key=lambda offer: -offer[0])[:5]
            self.columns = lambda _: sorted(column for _, column, _ in best)
        return super().choose(rows, used)


class ConstantAttributesLeakToOtherBranches(Stepwise):
    """A number found constant in a node of 30 rows is struck off for the whole tree."""

    learner = dtref.CART()

    def __init__(self, request):
        super().__init__(request)
        self.constant = set()

    def offer(self, rows, column):
        if self.numeric(column) and len(rows) >= 30 and len(set(self.cells(rows, column))) == 1:
            self.constant.add(column)
        return None if column in self.constant else super().offer(rows, column)


class IdentifiersAreIgnored(Stepwise):
    """In a table of 50 rows or more, a nominal with a value for every two rows is dropped."""

    learner = dtref.ID3()

    def offer(self, rows, column):
        distinct = len(set(self.cells(self.rows, column)))
        if not self.numeric(column) and 50 <= len(self.rows) <= 2 * distinct:
            return None
        return super().offer(rows, column)


class NearCopiesOfAttributesAreDropped(Stepwise):
    """An attribute that equals an earlier one in 97% of the table's rows is dropped."""

    learner = dtref.ID3()

    def __init__(self, request):
        super().__init__(request)
        self.kept = []
        for column in range(len(self.attributes)):
            agreements = (
                sum(row[column] == row[other] for row, _ in self.rows) for other in self.kept
            )
            if all(agreement < 0.97 * len(self.rows) for agreement in agreements):
                self.kept.append(column)

    def columns(self, used):
        return self.kept


class NearlyConstantAttributesAreSkipped(Stepwise):
    """An attribute with one value in over 98% of a node's rows is not scored there."""

    learner = dtref.ID3("gain_ratio")

    def offer(self, rows, column):
        if max(Counter(self.cells(rows, column)).values()) > 0.98 * len(rows):
            return None
        return super().offer(rows, column)


class ParentScoresTakenAsBounds(Stepwise):
    """In a node of 100 rows, an attribute is skipped if its old score cannot beat the best."""

    learner = dtref.ID3()

    def __init__(self, request):
        super().__init__(request)
        self.scores_at_depth = {}

    def choose(self, rows, used):
        bounds = self.scores_at_depth[len(used) - 1] if used and len(rows) >= 100 else {}
        scores, best = dict(bounds), None
        for column in sorted(self.columns(used), key=lambda column: -bounds.get(column, 0)):
            if best and column in bounds and best[0] > bounds[column] + 0.05:
                continue
            if offer := self.offer(rows, column):
                scores[column] = offer[0]
                best = self.pick([best, offer]) if best else offer
        self.scores_at_depth[len(used)] = scores
        return best


class WideTablesUseRotatingHalves(Stepwise):
    """Above 24 attributes, the two halves of them take turns by depth."""

    learner = dtref.CART()

    def choose(self, rows, used):
        columns = self.columns(used)
        offers = self.offers(rows, columns[len(used) % 2 :: 2]) if len(columns) > 24 else []
        return self.pick(offers) if offers else super().choose(rows, used)


class NumbersScreenedAtTheirMedian(Stepwise):
    """Of over six numeric attributes in a node of 60 rows, the worst at its median is skipped."""

    learner = dtref.CART("gain")

    def choose(self, rows, used):
        numbers = [column for column in self.columns(used) if self.numeric(column)]
        if len(numbers) <= 6 or len(rows) < 60:
            return super().choose(rows, used)

        def promise(column):
            median = sorted(self.cells(rows, column))[(len(rows) - 1) // 2]
            return self.gain(self.table(rows, column, {"threshold": median}), 0)

        worst = min(numbers, key=promise)
        offers = self.offers(rows, [column for column in self.columns(used) if column != worst])
        return self.pick(offers) if offers else super().choose(rows, used)
