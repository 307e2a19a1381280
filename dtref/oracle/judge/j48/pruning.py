# SPDX-License-Identifier: MIT
"""The checker's own J48, continued: rules C8 and C9."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, inf, sqrt
from statistics import NormalDist

from ....base.recursion import Recursion, solve
from ...dialects import in_32_bits
from ..targets import Examples
from .growth import TINY, J48Growth, J48Node, j48_errors


class J48(J48Growth):
    """Grows, collapses and prunes the tree for one problem."""

    def tree(self, rows: Examples, depth: int) -> J48Node:
        root = solve(self.grown(rows, depth))
        if self.options.collapse:
            solve(self._collapse(root))
        if self.options.prune:
            solve(self._prune(root, rows))
        return root

    def _collapse(self, node: J48Node) -> Recursion[float]:
        """Return the errors of the leaves that were grown below a node."""
        if node.test is None:
            return j48_errors(node.counts)
        errors = fsum((yield list(map(self._collapse, node.children))))
        if errors >= j48_errors(node.counts) - 0.001:
            node.test, node.children = None, ()
            node.decisions.append(("collapse", "the subtree that it grew saves no training errors"))
        return errors

    def _prune(self, node: J48Node, rows: Examples) -> Recursion[float]:
        """Return the estimated errors of what is left of a subtree."""
        as_leaf = self._estimate(node.counts)
        while node.test:
            parts = self.parts(node.test, rows)
            as_tree = fsum((yield list(map(self._prune, node.children, parts))))
            largest = node.children[0]
            for child in node.children:
                if fsum(largest.counts) - fsum(child.counts) < TINY:
                    largest = child
            as_branch = solve(self._resend(largest, rows, False)) if self.options.raising else inf
            if as_leaf - (min(as_tree, as_branch) + 0.1) < TINY:
                action = "prunes"
            elif as_branch - (as_tree + 0.1) < TINY:
                action = "raises a branch of"
            else:
                action = "keeps"
            why = (
                f"it {action} {node.test.test()}, with estimated errors of {as_leaf:.3f} as a "
                f"leaf, {as_tree:.3f} as it is and {as_branch:.3f} as its largest branch"
            )
            node.decisions.append((action, why))
            if action == "keeps":
                return as_tree
            if action == "prunes":
                node.test, node.children = None, ()
            else:
                node.test, node.children = largest.test, largest.children
                solve(self._resend(node, rows, True))
        return as_leaf

    def _resend(self, node: J48Node, rows: Examples, for_good: bool) -> Recursion[float]:
        """Return a subtree's estimated errors if it is given these rows."""
        if for_good:
            node.counts = self.count(rows)
        if node.test is None:
            return self._estimate(self.count(rows))
        pairs = zip(node.children, self.parts(node.test, rows))
        return fsum((yield [self._resend(child, part, for_good) for child, part in pairs]))

    def _estimate(self, counts: Sequence[float]) -> float:
        total, errors = fsum(counts), j48_errors(counts)
        return 0.0 if total < TINY else self._upper_limit(total, errors)

    def _upper_limit(self, n: float, errors: float) -> float:
        confidence = in_32_bits(self.options.confidence)
        if confidence > 0.5:
            return errors
        if errors < 1:
            flawless: float = n * (1 - confidence ** (1 / n))
            return flawless + errors * (self._upper_limit(n, 1) - flawless)
        if errors + 0.5 >= n:
            return max(n, errors)
        z, f = NormalDist().inv_cdf(in_32_bits(1 - confidence)), (errors + 0.5) / n
        root = sqrt(f / n - f**2 / n + z**2 / (4 * n**2))
        return n * (f + z**2 / (2 * n) + z * root) / (1 + z**2 / n)
