"""The speed targets, each a ratio of medians in one run: `tox -e bench`.

Times are CPU seconds. Weka's J48 is timed too if DTREF_WEKA_JAR is set.
"""

import argparse
import os
from statistics import median

from .timing import WITH_GAPS, measure_apart
from .workloads import WORKLOADS

LARGE, SMALL, FOR_ENSEMBLES = 100_000, 10_000, 5000
TIMES_SCIKIT_LEARN = {  # at most
    "nominal": 0.8,
    "continuous": 2,
    "mixed": 6,
    "regression": 4,
    "boosting-number": 3,
    "boosting-classes": 3,
    "forest": 10,
}
GAPPED = ("boosting-classes", "forest")
TIMES_WITH_GAPS = 1.5  # at most, beside the same fit on complete rows
USES = ("classify", "read", "predict")
MOST_MEMORY_GROWTH, MOST_MEGABYTES = 12, 300


def medians(entrants, options):
    """Run each (who, job, rows) in turns, so that a busy spell hits them all."""
    runs = {name: [] for name in entrants}
    for _ in range(options.repeats):
        for name, entrant in entrants.items():
            runs[name].append(measure_apart(*entrant, options.seed))
    return {
        name: {figure: median(run[figure] for run in each) for figure in each[0]}
        for name, each in runs.items()
    }


def report(job, what, ours, beside, figure, limit):
    is_met = figure <= limit
    cells = [job, what, ours, beside, f"{figure:.2f}", f"{limit:.3g}"]
    print("|", " | ".join([*cells, "met" if is_met else "**missed**"]), "|", flush=True)


def beside_scikit_learn(job, options):
    sizes = (
        [LARGE, SMALL] if job in WORKLOADS else [SMALL if job == "regression" else FOR_ENSEMBLES]
    )
    entrants = {(who, n): (who, job, n) for n in sizes for who in ("dtref", "scikit-learn")}
    if job in WORKLOADS and os.environ.get("DTREF_WEKA_JAR"):
        entrants["weka"] = "weka", job, LARGE
    if job in GAPPED:
        entrants["gaps"] = "dtref", job + WITH_GAPS, FOR_ENSEMBLES
    found = medians(entrants, options)
    ours, theirs = (found[who, sizes[0]]["seconds"] for who in ("dtref", "scikit-learn"))
    weka = f", J48 {found['weka']['seconds']:.2f} s" if "weka" in found else ""
    times = f"{ours:.2f} s", f"scikit-learn {theirs:.2f} s{weka}"
    report(job, "× the time", *times, ours / theirs, TIMES_SCIKIT_LEARN[job])
    if job in GAPPED:
        gapped = found["gaps"]["seconds"]
        times = f"{gapped:.2f} s", f"complete {ours:.2f} s"
        report(job, "× the time, with missing cells", *times, gapped / ours, TIMES_WITH_GAPS)
    if job in WORKLOADS:
        large, small = found["dtref", LARGE], found["dtref", SMALL]
        our_base, their_base = small["seconds"], found["scikit-learn", SMALL]["seconds"]
        times = f"from {our_base:.2f} s", f"scikit-learn from {their_base:.2f} s"
        report(job, "growth in time", *times, ours / our_base, theirs / their_base)
        added, growth = f"from {small['added']:.1f} MB", large["added"] / small["added"]
        report(job, "growth in the fit's memory", added, "", growth, MOST_MEMORY_GROWTH)
        report(job, "peak MB", "", "", large["peak"], MOST_MEGABYTES)


def alone(job, options):
    seconds = medians({job: ("dtref", job, LARGE)}, options)[job]["seconds"]
    print(f"| {job} | time | {seconds:.2f} s | | | | |", flush=True)


def main():
    jobs = [*TIMES_SCIKIT_LEARN, *USES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"by default: {' '.join(jobs)}")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if set(options.jobs) - set(jobs):
        parser.error(f"the jobs are: {' '.join(jobs)}")
    print("| job | figure | dtref | beside | measured | at most | |")
    print("| --- | --- | --: | --- | --: | --- | --- |")
    for job in options.jobs or jobs:
        (beside_scikit_learn if job in TIMES_SCIKIT_LEARN else alone)(job, options)


if __name__ == "__main__":
    main()
