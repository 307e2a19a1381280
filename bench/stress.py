"""Awkward shapes of table: the seconds to fit, print, save and load with each learner."""

import tempfile
from pathlib import Path
from random import Random
from time import process_time

import dtref


def chain(draw):
    return [[row, "ab"[row % 2]] for row in range(5001)]


def columns(draw):
    rows = [[draw() if i % 2 else "uvw"[int(draw() * 3)] for i in range(2000)] for _ in range(500)]
    return [[*row, "ab"[(row[1] + row[3] > 1) != (draw() < 0.1)]] for row in rows]


def identifiers(draw):
    cells = [(draw(), "uvw"[int(draw() * 3)]) for _ in range(50_000)]
    return [
        [f"id{i}", x, a, "abc"[int(x * 2 + (a == "u")) if draw() > 0.1 else i % 3]]
        for i, (x, a) in enumerate(cells)
    ]


def classes(draw):
    cells = [(draw(), draw()) for _ in range(10_000)]
    return [
        [x, y, f"c{int(x * 40) * 25 + int(y * 25) if draw() > 0.05 else i % 1000}"]
        for i, (x, y) in enumerate(cells)
    ]


SHAPES = {
    "a 5,000-deep chain": chain,
    "2,000 columns, 500 rows": columns,
    "a 50,000-value ID column, 3 classes": identifiers,
    "1,000 classes, 10,000 rows": classes,
}
LEARNERS = {
    "ID3": dtref.ID3(),
    "ID3 by gain ratio": dtref.ID3("gain_ratio"),
    "C45": dtref.C45(),
    "CART": dtref.CART(),
}


def outcome(rows, learner, path):
    start = process_time()
    try:
        tree = dtref.fit(
            dtref.Table.from_rows(rows, [f"x{i}" for i in range(len(rows[0]))]), learner
        )
        str(tree)
        dtref.save(tree, path)
        result = f"{len(dtref.load(path).nodes):,} nodes"
    except dtref.Error:
        result = "refused"
    return f"{process_time() - start:.1f} s, {result}"


def main():
    print("| table |", " | ".join(LEARNERS), "|\n| --- |" + " --- |" * len(LEARNERS))
    with tempfile.TemporaryDirectory() as folder:
        for name, make in SHAPES.items():
            rows = make(Random(0).random)
            results = [
                outcome(rows, each, Path(folder) / "model.json") for each in LEARNERS.values()
            ]
            print("|", name, "|", " | ".join(results), "|", flush=True)


if __name__ == "__main__":
    main()
