"""Learners that give a leaf the wrong class or the wrong weights."""

import dtref

from ..correct_learners import Stepwise, Textbook


class FirstRowNamesTheLeaf(Textbook):
    def leaf(self, rows):
        return {"class": rows[0][0][-1] if rows else self.classes[0]}


class MinorityLeaf(Textbook):
    def leaf(self, rows):
        return {
            "class": min((n or 1e99, str(c)) for n, c in zip(self.count(rows), self.classes))[1]
        }


class WeightsAsShares(Textbook):
    def leaf(self, rows):
        return {
            **super().leaf(rows),
            "weights": [n / (self.size(rows) or 1) for n in self.count(rows)],
        }


class LeafWeightsSaturate(Stepwise):
    """The weights that a leaf states are capped at 255."""

    learner = dtref.ID3()

    def leaf(self, rows):
        leaf = super().leaf(rows)
        return {**leaf, "weights": [min(weight, 255) for weight in leaf["weights"]]}
