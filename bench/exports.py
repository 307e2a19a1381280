"""What the exports cost: python -m bench.exports FOLDER, which has the public ARFF files."""

from __future__ import annotations

import random
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from timeit import repeat
from typing import Any

import dtref
from dtref.export import export
from spec_tests.runtimes.databases import OPENERS, load
from spec_tests.runtimes.test_c import MEGA, SKETCH, UNO, avr, build, sizes

DATABASES = {"sqlite": lambda: closing(sqlite3.connect(":memory:")), **OPENERS}


def fill(database: Any, table: dtref.Table, copies: int, missing: float, most: int = 1000) -> None:
    """Copy the table, and make each row distinct, or a database could reuse its answers."""
    stream, names = random.Random(0), [each.name for each in table.attributes]
    types = {"nominal": "TEXT", "numeric": "DOUBLE PRECISION"}
    rows = [[None if stream.random() < missing else row[n] for n in names] for row in table.rows()]
    load(database, [f'"{each.name}" {types[each.type]}' for each in table.attributes], rows[:most])
    for copy in range(1, copies):
        cells = [f"{name} + {copy / 1000}" if name == "credit_amount" else name for name in names]
        database.execute(
            f"INSERT INTO data SELECT {', '.join(cells)}, -1 FROM data WHERE position >= 0"
        )
    database.execute("ANALYZE data")


def seconds(database: Any, query: str) -> float:
    return median(repeat(lambda: database.execute(query).fetchall(), number=1, repeat=3))


def processor_seconds(database: Any, query: str) -> float:
    """Time one run. PostgreSQL's work is in a process of its own, which Linux keeps a count for."""

    def used() -> float:
        if not hasattr(database, "info"):
            return process_time()
        return (
            int(Path(f"/proc/{database.info.backend_pid}/schedstat").read_text().split()[0]) / 1e9
        )

    start = used()
    database.execute(query).fetchall()
    return used() - start


def sql_rows(table: dtref.Table) -> Iterator[str]:
    tree = dtref.fit(table)
    for name, opener in DATABASES.items():
        queries = ["SELECT * FROM data", export(tree, "sql", sql_dialect=name), export(tree, "sql")]
        with opener() as database:
            for copies, missing in [(100, 0.0), (10, 0.1)]:
                fill(database, table, copies, missing)
                times = " | ".join(f"{seconds(database, query):.2f}" for query in queries)
                yield f"| {name} | {copies * len(table.rows()):,} | {missing:.0%} | {times} |"


def ensemble_row(name: str, table: dtref.Table, learner: Any) -> str:
    """The size of each program with probabilities, and the time for 50 rows on each database."""
    model = dtref.fit(table, learner)
    programs = [export(model, each, probabilities=True) for each in ("python", "c", "sql")]
    queries = {
        each: export(model, "sql", probabilities=True, sql_dialect=each) for each in DATABASES
    }
    figures = [f"{sum(len(member.tree.nodes) for member in model.members):,}"]
    figures += [f"{len(text) / 1000:,.0f}" for text in (*programs, queries["postgresql"])]
    for dialect, opener in DATABASES.items():
        with opener() as database:
            fill(database, table, copies=1, missing=0.1, most=50)
            figures.append(f"{processor_seconds(database, queries[dialect]):.2f}")
    return f"| {name} | `{type(learner).__name__}` | {learner.missing} | {' | '.join(figures)} |"


def avr_row(name: str, table: dtref.Table, chip: str, learner: Any = None) -> str:
    """No function is recursive, so the sum of their frames is a bound on the stack.

    Four bytes of static RAM are the sketch's own.
    """
    tree = dtref.fit(table, learner)
    with TemporaryDirectory() as place:
        folder = Path(place)
        flash, ram = sizes(build(folder, avr(chip), SKETCH, tree=export(tree, "c")))
        subprocess.run([*avr(chip), "-fstack-usage", "-c", "main.c"], cwd=folder, check=True)
        frames = [
            int(text.split("\t")[1]) for text in (folder / "main.su").read_text().splitlines()
        ]
    trees = [member.tree for member in tree.members] if learner else [tree]
    nodes = sum(len(each.nodes) for each in trees)
    return f"| {name} | {nodes:,} | {chip} | {flash:,} | {ram - 4} | {sum(frames)} |"


if __name__ == "__main__":
    names = "credit-g", "diabetes", "iris", "soybean"
    credit, diabetes, iris, soybean = (dtref.read(f"{sys.argv[1]}/{each}.arff") for each in names)
    print(avr_row("diabetes", diabetes, UNO), avr_row("credit-g", credit, MEGA), sep="\n")
    print(avr_row("iris, `Forest`", iris, MEGA, dtref.Forest()))
    print(*sql_rows(credit), sep="\n")
    for rule in ("side", "fractional"):
        print(ensemble_row("soybean", soybean, dtref.AdaBoost(missing=rule)))
        print(ensemble_row("credit-g", credit, dtref.Boosting(missing=rule)))
    print(ensemble_row("credit-g", credit, dtref.Forest()))
