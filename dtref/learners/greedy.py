"""What ID3 and CART share: each attribute offers its best test, and the best offer wins."""

from __future__ import annotations

from abc import abstractmethod
from math import fsum, inf

from .._attribute import NOMINAL, Attribute
from .._candidate import Candidate, least_weight, tied_best
from .._counting import MARGIN, Ceilings, Scan
from .._record import Choice, Offer
from .._sample import Sample
from .._text import show_weight
from ..discretize import THRESHOLD_CRITERION, cut_between
from ..measures import Branches
from ..table import Table
from .base import Learner, Strategy


class Greedy(Strategy):
    """Take the admissible test with the highest score, even if that score is zero."""

    def __init__(self, learner: Learner, table: Table, criterion: str, thresholds: str) -> None:
        super().__init__(learner, table)
        self.criterion, self.thresholds = criterion, thresholds
        self.least = least_weight(learner.min_leaf)
        self.too_small = f"no two branches have a weight of {show_weight(learner.min_leaf)} or more"
        self._ceilings = None if criterion == "gain_ratio" else Ceilings(self.root, criterion)

    def choose(self, sample: Sample, thorough: bool) -> Choice:
        if thorough or self._ceilings is None:
            offers = [self.offer(sample, attribute) for attribute in self.table.attributes]
        else:
            offers = self._offers_that_can_win(sample, self._ceilings)
        best = tied_best([offer.candidate for offer in offers if offer.candidate], self.criterion)
        return Choice(offers, best, "" if best else "no test divides its rows")

    def offer(self, sample: Sample, attribute: Attribute) -> Offer:
        if attribute.type == NOMINAL:
            return self.nominal_offer(sample, attribute)
        return self.threshold_offer(sample, attribute)

    @abstractmethod
    def nominal_offer(self, sample: Sample, attribute: Attribute) -> Offer:
        """Return the test of a nominal attribute."""

    def threshold_offer(self, sample: Sample, attribute: Attribute) -> Offer:
        """Return the admissible cut with the best score, the lowest of equals."""
        criterion = THRESHOLD_CRITERION[self.criterion]
        scan = Scan(sample, attribute)
        scan.admit(self.least)
        scan.score(criterion)
        cuts = scan.near_best()
        if not cuts:
            return Offer(attribute, objection=self.too_small)
        tests = [cut_between(attribute, *scan.neighbours(cut), self.thresholds) for cut in cuts]
        candidates = [
            Candidate.scored(test, branches, scan.unknown, criterion)
            for test, branches in zip(tests, scan.branches(cuts))
        ]
        best = tied_best(candidates, criterion)[0]
        if criterion != self.criterion:
            best = Candidate.scored(best.test, best.branches, best.unknown, self.criterion)
        return Offer(attribute, best, scan=scan)

    def is_admissible(self, branches: Branches) -> bool:
        """Tell whether at least two branches have `min_leaf` of known weight."""
        return sum([fsum(branch) >= self.least for branch in branches]) >= 2

    def _offers_that_can_win(self, sample: Sample, ceilings: Ceilings) -> list[Offer]:
        """Search the attributes from the highest ceiling down, until none can catch up."""
        attributes = self.table.attributes
        bounds = list(ceilings.at(sample))
        offers, record = {}, -inf
        for position in sorted(range(len(bounds)), key=bounds.__getitem__, reverse=True):
            if bounds[position] < record - MARGIN:
                break
            offer = offers[position] = self.offer(sample, attributes[position])
            if offer.candidate:
                record = max(record, offer.candidate.score)
        return [offers[position] for position in sorted(offers)]
