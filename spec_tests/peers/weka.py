"""Live Weka, and the random tables that it is asked about."""

import json
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from random import Random

import dtref
from dtref.oracle.problem import Problem

from ..support import ROOT


def command():
    jar = Path(os.environ["DTREF_WEKA_JAR"])
    opens = ["--add-opens", "java.base/java.lang=ALL-UNNAMED"]
    return ["java", *opens, "-cp", str(jar), str(ROOT / "examples" / "WekaAdapter.java")]


@contextmanager
def live_weka():
    """Yield a function from a request to Weka's reply."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "WEKA_HOME": home}
        with subprocess.Popen(command(), env=environment, text=True, **pipes) as process:

            def ask(request):
                print(json.dumps(request), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield ask


def random_problem(seed, sizes=(6, 12, 25, 50, 120, 400)):
    """Return a table with weights, missing classes, unused values and values 1e-5 apart."""
    random = Random(seed)
    pick, size = random.choice, random.choice(sizes)
    classes = [f"c{i}" for i in range(pick([2, 2, 3, 5]))]
    numbers = [
        range(4),
        range(30),
        [i / 1000 for i in range(-200, 900)],
        [i / 1e5 for i in range(12)],
        [i / 7e6 for i in range(-900, 900, 37)],
        [i * 1.25e6 for i in range(20)],
    ]
    pools = [
        pick(numbers)
        if random.random() < 0.5
        else [f"v{i}" for i in range(pick([1, 2, 3, 3, 5, 12, 40]))]
        for _ in range(random.randint(1, 5))
    ]
    gaps, unlabelled, noise = pick([0, 0, 0.1, 0.4]), pick([0, 0, 0.15]), pick([0.1, 0.3, 1])
    scale = pick([[1], [1], [1], [0, 1, 2, 40], [0.1, 0.5, 1.7], [1, 100, 700], [1e-7, 1e-5, 1, 3]])
    rows = []
    for row in range(size):
        draws = [random.random() for _ in pools]
        planted = classes[(int(draws[0] * 3) + int(draws[-1] * 2)) % len(classes)]
        label = pick(classes) if random.random() < noise else planted
        cells = [
            None if random.random() < gaps else p[int(d * len(p))] for p, d in zip(pools, draws)
        ]
        rows.append([*cells, None if row and random.random() < unlabelled else label])
    names = [f"a{i}" for i in range(len(pools))]
    values = {name: pool for name, pool in zip(names, pools) if isinstance(pool[0], str)}
    weights = [1, *(pick(scale) for _ in rows[1:])]
    table = dtref.Table.from_rows(
        rows, [*names, "class"], weights=weights, values={**values, "class": classes}
    )
    usual = {
        "prune": True,
        "raising": True,
        "collapse": True,
        "mdl": True,
        "snap": True,
        "binary": False,
        "laplace": False,
    }
    switches = {name: value != (random.random() < 0.22) for name, value in usual.items()}
    options = {
        "confidence": pick([0.25, 0.25, 0.1, 0.01, 0.5, 0.6]),
        "min_leaf": pick([2, 2, 1, 1, 0, 5, 30]),
    }
    return Problem.of(table, dtref.C45(**switches, **options, j48=True))
