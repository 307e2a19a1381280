"""`conform` checks bare measures, and names the usual slips."""

import json
import sys
from math import log, log2, log10, nan

import pytest

import dtref
from dtref.oracle import assert_conforms, conform

from ..support import refuses


def student(logarithm=log2, sign=-1, zeros=False, weighted=True):
    def entropy(counts):
        shares = [n / sum(counts) for n in counts if n or zeros]
        return sign * sum(p * logarithm(p) for p in shares)

    def gain(branches):
        totals = [sum(column) for column in zip(*branches)]
        parts = [sum(b) / sum(totals) if weighted else 1 / len(branches) for b in branches]
        return entropy(totals) - sum(p * entropy(b) for p, b in zip(parts, branches))

    def split_info(branches):
        return entropy([sum(branch) for branch in branches])

    return {
        "entropy": entropy,
        "gini": lambda counts: 1 - sum((n / sum(counts)) ** 2 for n in counts),
        "gain": gain,
        "split_info": split_info,
        "gain_ratio": lambda branches: gain(branches) / split_info(branches),
    }


def slips(functions, **options):
    report = conform(functions, measures=True, **options)
    return {each.stage: " | ".join(each.reason.split("\n")[1:]) for each in report.failures}


@pytest.mark.parametrize("seed", range(5))
def test_right_functions_pass(seed):
    assert_conforms(student(), measures=True, seed=seed, strict=True)
    assert conform(dtref.measures, measures=True, seed=seed).skipped == 0


RIGHT = student()


def only_the_first_negated(counts):
    first, *others = [n / sum(counts) * log2(n / sum(counts) or 1) for n in counts]
    return -first + sum(others)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("functions", "names", "words"),
    [
        (student(log), "entropy gain split_info", ["natural logarithms"]),
        (student(log10), "entropy gain split_info", ["base 10"]),
        (student(sign=1), "entropy gain split_info", ["the wrong sign"]),
        (student(log, 1), "entropy gain split_info", ["natural", "the wrong sign"]),
        (student(weighted=False), "gain gain_ratio", ["unweighted average"]),
        (student(zeros=True), "entropy gain split_info gain_ratio", ["0 × log 0"]),
        (
            student(lambda p: log2(p) if p else nan, zeros=True),
            "entropy gain split_info gain_ratio",
            ["0 × log 0"],
        ),
        ({"entropy": student(log, zeros=True)["entropy"]}, "entropy", ["natural", "0 × log 0"]),
        ({"entropy": lambda c: 0 if 0 in c else RIGHT["entropy"](c)}, "entropy", ["0 × log 0"]),
        ({"entropy": lambda c: RIGHT["entropy"](c[:2])}, "entropy", ["exactly two classes"]),
        ({"gini": lambda c: 1 - RIGHT["gini"](c)}, "gini", ["sum of the squares"]),
        ({"gain": lambda b: round(RIGHT["gain"](b), 3)}, "gain", ["rounds to 3 decimals"]),
        (
            {"gain_ratio": lambda b: RIGHT["gain"](b) / student(log)["split_info"](b)},
            "gain_ratio",
            ["its split information takes natural"],
        ),
        ({"gini": lambda c: 2 - RIGHT["gini"](c)}, "gini", ["added to 1"]),
        ({"gini": lambda c: 0 if 0 in c else RIGHT["gini"](c)}, "gini", ["a count is 0"]),
        ({"entropy": only_the_first_negated}, "entropy", ["every term but the first"]),
        (
            {"entropy": lambda c: student(zeros=True)["entropy"](c[:2])},
            "entropy",
            ["exactly two classes, or where a count is 0"],
        ),
        (
            {"split_info": lambda b: RIGHT["split_info"]([*zip(*b)])},
            "split_info",
            ["entropy of the classes"],
        ),
        ({"gini": lambda counts: 0.0}, "gini", []),
        ({"gain": lambda b: RIGHT["gain"](b) * 1.001}, "gain", []),
    ],
)
def test_a_slip_is_named_only_where_it_fits(functions, names, words, seed):
    found = slips(functions, seed=seed)
    assert list(found) == names.split()
    for said in found.values():
        assert (said.count("slip:"), [each for each in words if each in said]) == (
            len(words),
            words,
        )


def test_gini_gets_no_advice_about_logarithms():
    assert "log" not in slips({"gini": lambda c: 0 if 0 in c else RIGHT["gini"](c)})["gini"]


def test_a_function_may_spoil_its_argument_or_take_whole_numbers_only():
    assert conform({"gini": lambda c: [RIGHT["gini"](c), c.clear()][0]}, measures=True)
    whole = {"gini": lambda counts: RIGHT["gini"]([int(n) for n in counts])}
    assert "--no-weights" in slips(whole)["gini"]
    assert conform(whole, measures=True, without="weights")


@pytest.mark.long
def test_declining_is_no_pass():
    assert not conform(lambda request: {"unsupported": "no"}, measures=True)
    assert not conform({"gini": RIGHT["gini"]}, measures=True, strict=True)
    assert conform(lambda request: 0.5, measures=True).failures[0].kind == "malformed"
    with refuses("'entrophy' is not a function named"):
        conform({"entrophy": len}, measures=True)
    with refuses("drop the learner"):
        conform(RIGHT, dtref.ID3(), measures=True)
    with refuses("there is no case"):
        conform(RIGHT, measures=True, skip_case="gini-0")


PROGRAM = """
import json, math, sys
for line in sys.stdin:
    request = json.loads(line)
    counts = request.get("counts", [1])
    value = -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)
    reply = {"value": value} if request["name"] == "entropy" else {"unsupported": "only entropy"}
    print(json.dumps(reply), flush=True)
"""


@pytest.mark.slow
def test_from_a_command(cli):
    command = "--", sys.executable, "-S", "-c", PROGRAM
    status, output, _ = cli("conform", "--measures", *command)
    assert (status, output.split("\n")[0]) == (1, "FAILED entropy-3:")
    assert "entropy([4, 0]) is 0, but it exited with status 1" in output
    assert "slip: it goes wrong only where a count is 0" in output
    report = json.loads(
        cli("conform", "--measures", "--json", "--skip-case", "entropy-3", *command)[1]
    )
    assert report["failures"][0]["request"] == {
        "op": "measure",
        "name": "entropy",
        "counts": [0, 3],
    }
    assert (
        "--algorithm does not apply"
        in cli("conform", "--measures", "--algorithm", "id3", *command)[2]
    )
    hanging = "--", sys.executable, "-c", "import time; time.sleep(60)"
    assert "0 passed, 1 failed" in cli("conform", "--measures", "--timeout", "0.2", *hanging)[1]
