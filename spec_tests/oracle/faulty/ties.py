"""Learners that take a close score for a tie, and so let the worse test win."""

from fractions import Fraction

import dtref

from ..correct_learners import Stepwise, Textbook


class ScoresRounded(Textbook):
    def pick(self, scored):
        return max(scored, key=lambda pair: round(pair[0], 4))


class EpsilonTies(Textbook):
    def pick(self, scored):
        return next(p for p in scored if p[0] > Textbook.pick(self, scored)[0] - 1e-9)


class LookaheadBetweenCloseRivals(Stepwise):
    """In a node of 50 rows, two attributes within 2% are ranked by what their children gain."""

    learner = dtref.ID3()

    def ahead(self, rows, used, offer):
        score, column, test = offer
        for part in self.divide(rows, column, test)[0]:
            if part and (following := Textbook.choose(self, part, used)):
                score += following[0] * len(part) / len(rows)
        return score

    def choose(self, rows, used):
        offers = sorted(self.offers(rows, self.columns(used)), key=lambda offer: -offer[0])
        if len(rows) >= 50 and len(offers) > 1 and offers[1][0] >= 0.98 * offers[0][0]:
            return max(offers[:2], key=lambda offer: self.ahead(rows, used, offer))
        return offers[0] if offers else None


class FewerBranchesWinCloseContests(Stepwise):
    """Among attributes within 0.5% of the best, the one with the fewest branches wins."""

    learner = dtref.ID3("gini")

    def choose(self, rows, used):
        offers = self.offers(rows, self.columns(used))
        if not offers:
            return None
        best = self.pick(offers)[0]
        close = [offer for offer in offers if offer[0] >= best - 0.005 * abs(best)]
        return min(close, key=lambda offer: (len(offer[2].get("values", (0, 1))), -offer[0]))


class WidestMarginAmongCloseCuts(Stepwise):
    """Of over 30 cuts, the one in the widest gap wins among those within 0.5% of the best."""

    learner = dtref.CART()

    def search(self, candidates, column):
        best = self.pick(candidates)
        if not self.numeric(column) or len(candidates) <= 30:
            return best
        return max(
            (each for each in candidates if each[0] >= best[0] - 0.005 * abs(best[0])),
            key=lambda each: self.widths[each[1]["threshold"]],
        )

    def gaps(self, values):
        gaps = super().gaps(values)
        self.widths = {low: Fraction(high) - Fraction(low) for low, high in gaps}
        return gaps
