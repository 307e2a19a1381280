"""Small helpers that several test files share."""

import json
import re
from math import inf
from pathlib import Path
from unittest.mock import patch

import pytest

import dtref
from dtref.base import parts
from dtref.export import export

ROOT = Path(__file__).resolve().parents[2]
GOLDEN = ROOT / "golden"
TENNIS = GOLDEN / "data" / "tennis.csv"
SAMPLES = ROOT / "spec_tests" / "readers" / "samples"
LEARNERS = [dtref.ID3(), dtref.C45(), dtref.CART()]
AWKWARD = [
    "O'Neil",
    'R&D <"x">',
    "a,b",
    "back\\slash\\n",
    "</script>]]>",
    "*/ ??/ %s $x",
    "two\nlines",
    "'); DROP TABLE data;--",
    "größe 大きさ 🌧",
    "`a|b` *c* [d](e)",
    " ",
    "\x1b[31m",
]


def close(expected):
    """The one tolerance for laws that hold only up to rounding."""
    return pytest.approx(expected, rel=1e-9, abs=1e-9)


def refuses(words, kind=dtref.Error):
    return pytest.raises(kind, match=re.escape(words))


def line(cells, labels, **options):
    """Make a table with one attribute, x."""
    return dtref.Table.from_rows(list(zip(cells, labels)), ["x", "class"], **options)


def data(name, **options):
    return dtref.read(GOLDEN / "data" / f"{name}.csv", **options)


def chain(rows=1200):
    return line(range(rows), "ab" * (rows // 2))


def awkward_table():
    """Every awkward text as a value and a class, and two of them as column names."""
    rows = [[text, i % 3, AWKWARD[i - j]] for i, text in enumerate(AWKWARD) for j in (0, 0, 0, 1)]
    rows += [[AWKWARD[0], 7, AWKWARD[5]]] * 3
    return dtref.Table.from_rows(rows, [AWKWARD[1], AWKWARD[7], AWKWARD[4]])


def nested(tree):
    """Return a tree as nested JSON."""
    nodes = tree.to_json()["nodes"]
    for node in reversed(nodes):
        if "children" in node:
            node["children"] = [nodes[child] for child in node["children"]]
    return nodes[0]


def outline(node):
    """Reduce nested JSON to tests and classes, with nominal branches in any order."""
    if "children" not in node:
        return node["class"]
    children = [outline(child) for child in node["children"]]
    if "values" in node:
        return node["attribute"], dict(zip(node["values"], children))
    return node["attribute"], node.get("threshold", node.get("subset")), children


def shape(tree):
    return [(n.attribute, n.threshold, n.subset, n.children, n.label) for n in tree.nodes]


def all_weights(tree):
    return [weight for node in tree.nodes for weight in node.weights]


_J48_FLAGS = {
    "-U": ("prune", False),
    "-S": ("raising", False),
    "-O": ("collapse", False),
    "-B": ("binary", True),
    "-A": ("laplace", True),
    "-J": ("mdl", False),
    "-doNotMakeSplitPointActualValue": ("snap", False),
}


def j48_learner(flags, j48=True):
    words = flags.split()
    options = dict(_J48_FLAGS[word] for word in words if word in _J48_FLAGS)
    for flag, name in (("-C", "confidence"), ("-M", "min_leaf")):
        if flag in words:
            options[name] = json.loads(words[words.index(flag) + 1])
    return dtref.C45(**options, j48=j48)


def both_ways(work):
    """Return the result without the accelerators, and with them on a table of any size."""
    results = []
    for rows in (inf, 0):
        with patch.object(parts, "PLAIN_ROWS", rows):
            results.append(work())
    return results


def tiny_share_table(weight):
    """With a weight of 1, w's share is under a millionth, and J48 drops its 2 missing rows."""
    rows = [["u", "a"], ["v", "b"], ["w", "a"], [None, "b"]]
    return dtref.Table.from_rows(rows, ["x", "class"], weights=[3e6, 3e6, weight, 12e6])


def drops_a_share(node):
    """Tell whether J48 gave some branch no part of the missing rows, as its share was tiny.

    It still counts that part in the branch's label and probabilities: see rule C7.
    """
    children = node.get("children", ())
    lost = sum(node["weights"]) - sum(sum(child["weights"]) for child in children)
    return bool(children) and (
        lost > 1e-12 * sum(node["weights"]) or any(map(drops_a_share, children))
    )


def assert_same_as_j48(table, tree, run, text=True, answers=True):
    """Tests and thresholds exactly, weights to 1e-8 and probabilities to 1e-9."""
    waiting = [(nested(tree), run["tree"])]
    while waiting:
        ours, theirs = waiting.pop()
        assert ours["weights"] == pytest.approx(theirs["weights"], abs=1e-8, rel=0)
        for key in ["attribute", "threshold", "values", *["class"] * answers]:
            assert ours.get(key) == theirs.get(key)
        assert ours.get("subset") == ([theirs["equals"]] if "equals" in theirs else None)
        waiting += zip(ours.get("children", ()), theirs.get("children", ()))
    if text:
        assert export(tree, "weka") == run["text"]
    recorded = zip(table.rows(), run.get("probabilities", ()), run.get("predictions", ()))
    for row, shares, label in recorded if answers else ():
        ours = list(dtref.probabilities(tree, row).values())
        assert ours == pytest.approx(shares, abs=1e-9, rel=0)
        assert dtref.classify(tree, row) == table.classes[label]
