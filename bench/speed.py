"""Time, memory, size and accuracy beside other learners: `tox -e bench`.

Each fit runs in a process of its own. Times are CPU seconds, and the best of the repeats.
"""

import argparse
import json
import resource
import subprocess
import sys
from functools import partial
from time import process_time

from . import contenders, stress
from .workloads import WORKLOADS

HELD_OUT = 5000


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def measure(name, workload, size):
    fit = contenders.load(name)
    names, rows, labels = WORKLOADS[workload](size + HELD_OUT, 0)
    before, start = peak_megabytes(), process_time()
    nodes, predict = fit(names, rows[:size], labels[:size], pruned=workload == "mixed")
    seconds, peak = process_time() - start, peak_megabytes()
    right = sum(guess == label for guess, label in zip(predict(rows[size:]), labels[size:]))
    return {
        "seconds": seconds,
        "peak": peak,
        "added": peak - before,
        "nodes": nodes,
        "accuracy": right / HELD_OUT,
    }


def measure_apart(name, workload, size, limit):
    command = [sys.executable, "-m", "bench.speed", "--one", name, workload, str(size)]
    try:
        return json.loads(subprocess.check_output(command, timeout=limit))
    except subprocess.TimeoutExpired:
        return None


def print_fits(options):
    print(
        "| table | rows | learner | seconds | × scikit-learn | peak MB | of which the fit | "
        "nodes | accuracy |"
    )
    print("| --- | --: | --- | --: | --: | --: | --: | --: | --: |")
    for workload in WORKLOADS:
        for size in options.rows:
            runs = {name: [] for name in contenders.MODULES}
            for repeat in range(options.repeats):  # in turns, so that a busy spell hits all
                for name in list(runs)[: 2 if repeat or options.quick else None]:
                    runs[name].append(measure_apart(name, workload, size, options.limit))
            best = {
                name: min(filter(None, each), key=lambda run: run["seconds"], default=None)
                for name, each in runs.items()
                if each
            }
            for name, run in best.items():
                figures = [f"over {options.limit}", *[""] * 5]
                if run:
                    ratio = run["seconds"] / best["scikit-learn"]["seconds"]
                    figures = [
                        f"{run['seconds']:.2f}",
                        f"{ratio:.2f}",
                        f"{run['peak']:.0f}",
                        f"{run['added']:.0f}",
                        f"{run['nodes']:,}",
                        f"{run['accuracy']:.3f}",
                    ]
                print("|", " | ".join([workload, f"{size:,}", name, *figures]), "|", flush=True)


def microseconds_each(action, items):
    def once():
        start = process_time()
        for item in items:
            action(item)
        return (process_time() - start) / len(items) * 1e6

    return min(once() for _ in range(5))


def print_single_row(workload, size):
    from dtref import classify

    names, rows, labels = WORKLOADS[workload](size + HELD_OUT, 0)
    complete = [row for row in rows[size:] if None not in row][:1000]
    tree = contenders.dtref_tree(names, rows[:size], labels[:size], workload == "mixed")
    model, encode = contenders.scikit_learn_tree(rows[:size], labels[:size])
    ours = microseconds_each(partial(classify, tree), [dict(zip(names, row)) for row in complete])
    theirs = microseconds_each(model.predict, [row[None] for row in encode(complete)])
    print(f"| {workload} | {ours:.2f} | {theirs:.0f} | {theirs / ours:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--repeats", type=int, default=3, help="for dtref and scikit-learn")
    parser.add_argument("--limit", type=int, default=60, help="seconds for one fit")
    parser.add_argument("--quick", action="store_true", help="only fit, and only those two")
    parser.add_argument("--one", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        print(json.dumps(measure(*options.one[:2], int(options.one[2]))))
        return
    print_fits(options)
    if not options.quick:
        print("\n| tree | `classify`, µs | scikit-learn's `predict`, µs | times faster |")
        print("| --- | --: | --: | --: |")
        for workload in WORKLOADS:
            print_single_row(workload, max(options.rows))
        print()
        stress.main()


if __name__ == "__main__":
    main()
