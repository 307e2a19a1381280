"""Learners that score or share out the rows with a missing cell wrongly."""

import dtref

from ..correct_learners import Textbook, loading


class SplitInfoOmitsUnknown(Textbook):
    learner = dtref.ID3("gain_ratio")

    def split_info(self, table, unknown):
        return super().split_info(table, 0)


class NoDiscountForMissing(Textbook):
    def gain(self, table, unknown):
        return super().gain(table, 0)


class MissingRowsDropped(Textbook):
    def share_out(self, parts, unknown):
        return parts


class MissingRowsCopiedWhole(Textbook):
    def share_out(self, parts, unknown):
        return [p and p + unknown for p in parts]


class MissingRowsToTheLargest(Textbook):
    def share_out(self, parts, unknown):
        return [p + unknown if p is max(parts, key=len) else p for p in parts]


class MissingCountedAsAValue(Textbook):
    load = loading(
        lambda rows, request: [
            (
                [
                    a.get("values", [0])[0] if c is None else c
                    for a, c in zip(request["attributes"], r)
                ]
                + r[-1:],
                w,
            )
            for r, w in rows
        ]
    )


class NoneIsMissing(Textbook):
    load = loading(lambda rows, _: [([None if c == "None" else c for c in r], w) for r, w in rows])
