"""One measurement, in a process of its own: python -m bench.timing WHO JOB ROWS SEED.

A fit is timed from Python lists to a model. WHO is a learner in `contenders`, or "weka".
"""

import json
import os
import re
import resource
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from . import contenders, workloads

ROOT = Path(__file__).resolve().parent.parent
HELD_OUT = 5000
WITH_GAPS = "-gaps"  # after a job on numbers, blanks a tenth of the cells
CONTINUOUS_JOBS = {  # the target, dtref's learner, scikit-learn's, and the options of both
    "regression": ("number", "CART", "DecisionTreeRegressor", {"max_depth": 6}),
    "boosting-number": ("number", "Boosting", "GradientBoostingRegressor", {}),
    "boosting-classes": ("classes", "Boosting", "GradientBoostingClassifier", {}),
    "forest": ("classes", "Forest", "RandomForestClassifier", {}),
}


def measure_apart(who, job, size, seed, limit=None):
    """Return the figures of one run, or None if it passes the limit."""
    command = [sys.executable, "-m", "bench.timing", who, job, str(size), str(seed)]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "OMP_NUM_THREADS": "1"}
    try:
        output = subprocess.check_output(command, cwd=ROOT, env=environment, timeout=limit)
    except subprocess.TimeoutExpired:
        return None
    return json.loads(output)


def peak_megabytes():
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def seconds_of(work, repeats=1):
    def once():
        start = process_time()
        work()
        return process_time() - start

    return median(once() for _ in range(repeats))


def fit_a_tree(who, job, size, seed):
    fit = contenders.load(who)
    names, rows, labels = workloads.WORKLOADS[job](size + HELD_OUT, seed)
    before, start = peak_megabytes(), process_time()
    nodes, predict = fit(names, rows[:size], labels[:size], pruned=job == "mixed")
    seconds, peak = process_time() - start, peak_megabytes()
    right = sum(guess == label for guess, label in zip(predict(rows[size:]), labels[size:]))
    figures = {"seconds": seconds, "peak": peak, "added": peak - before, "nodes": nodes}
    return {**figures, "accuracy": right / HELD_OUT}


def fit_by_weka(job, size, seed):
    """Return J48's own timing, by the clock and without reading. Beside ID3 it does not prune."""
    names, rows, labels = workloads.WORKLOADS[job](size, seed)
    lines = [[*row, label] for row, label in zip(rows, labels)]
    text = ["@relation workload"]
    for name, column in zip([*names, "class"], zip(*lines)):
        values = sorted({cell for cell in column if isinstance(cell, str)})
        text.append(f"@attribute {name} " + ("{" + ",".join(values) + "}" if values else "numeric"))
    text += ["@data", *(",".join("?" if c is None else str(c) for c in row) for row in lines)]
    with TemporaryDirectory() as folder:
        Path(folder, "table.arff").write_text("\n".join(text))
        java = ["java", "--add-opens", "java.base/java.lang=ALL-UNNAMED"]
        j48 = ["-cp", os.path.abspath(os.environ["DTREF_WEKA_JAR"]), "weka.classifiers.trees.J48"]
        options = ["-t", "table.arff", "-no-cv", *["-U", "-O", "-M", "1"] * (job != "mixed")]
        environment = {**os.environ, "WEKA_HOME": folder}
        report = subprocess.run(
            java + j48 + options, cwd=folder, env=environment, capture_output=True, text=True
        )
    report.check_returncode()
    return float(re.search(r"to build model: ([\d.]+)", report.stdout)[1])


def fit_on_numbers(who, job, size, seed):
    target, ours, theirs, options = CONTINUOUS_JOBS[job.removesuffix(WITH_GAPS)]
    workload = workloads.numeric_target if target == "number" else workloads.continuous
    (names, rows, targets), repeats = workload(size, seed), 5 if job == "regression" else 1
    if job.endswith(WITH_GAPS):
        draw = Random(seed).random
        rows = [[None if draw() < workloads.MISSING else cell for cell in row] for row in rows]
    if who == "scikit-learn":
        from sklearn import ensemble, tree

        model = {**vars(tree), **vars(ensemble)}[theirs](random_state=0, **options)
        return seconds_of(lambda: model.fit(rows, targets), repeats)
    import dtref

    learner = getattr(dtref, ours)(**options)
    task = "regression" if target == "number" else "classification"

    def fit():
        lines = [(*row, each) for row, each in zip(rows, targets)]
        dtref.fit(dtref.Table.from_rows(lines, [*names, "y"], task=task), learner)

    return seconds_of(fit, repeats)


def use_the_mixed_table(job, size, seed):
    """Read it as CSV, or answer for all its rows with the tree of its first fifth."""
    import dtref

    names, rows, labels = workloads.mixed(size, seed)
    with TemporaryDirectory() as folder:
        data, model = f"{folder}/table.csv", f"{folder}/model.json"
        workloads.main(["mixed", str(size), "--seed", str(seed), "--output", data])
        if job == "read":
            return seconds_of(lambda: dtref.read(data))
        tree = contenders.dtref_tree(names, rows[: size // 5], labels, pruned=True)
        if job == "classify":
            queries, classify = [dict(zip(names, row)) for row in rows], dtref.classify
            return seconds_of(lambda: [classify(tree, row) for row in queries])
        dtref.save(tree, model)
        command = [sys.executable, "-m", "dtref", "predict", model, data]
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        for _ in range(2):  # the first run compiles the source, as installing would
            before = os.times()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
        after = os.times()
    return sum(after[2:4]) - sum(before[2:4])  # the user and system time of children


def measure(who, job, size, seed):
    if who == "weka":
        return {"seconds": fit_by_weka(job, size, seed)}
    if job in workloads.WORKLOADS:
        return fit_a_tree(who, job, size, seed)
    if job.removesuffix(WITH_GAPS) in CONTINUOUS_JOBS:
        return {"seconds": fit_on_numbers(who, job, size, seed)}
    return {"seconds": use_the_mixed_table(job, size, seed)}


if __name__ == "__main__":
    print(json.dumps(measure(*sys.argv[1:3], *map(int, sys.argv[3:]))))
