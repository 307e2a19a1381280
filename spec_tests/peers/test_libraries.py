"""The adapters in examples/, on the versions and with the flags that docs/oracle.md gives."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from ..support import ROOT

EXAMPLES = ROOT / "examples"
ROWS = re.findall(
    r"(?m)^\| \[.*\]\(\.\./examples/(\S+)\) \| `(.*?)` \|",
    (ROOT / "docs" / "oracle.md").read_text("utf-8"),
)
IN_REGRESSION = dict(
    re.findall(r"(?m)^\| (\S+) \| `(--task .*?)` \|", (ROOT / "docs/oracle.md").read_text("utf-8"))
)
FLAGS = {adapter: flags.split() for adapter, flags in ROWS}


def report(cli, adapter, *command, more=()):
    status, output, errors = cli(
        "conform", *FLAGS[adapter], *more, "--timeout", 120, "--json", "--", *command
    )
    assert status in (0, 1), errors
    return status, json.loads(output)


@pytest.mark.parametrize(
    ("adapter", "first"),
    [
        ("decision_tree_adapter.mjs", [("wrong-label", 3)]),
        ("ml_cart_adapter.mjs", [("should-split", 3)]),
        ("c45_adapter.mjs", [("wrong-prediction", 2), ("inadmissible", 2)]),
    ],
)
def test_a_library_with_a_bug_fails_and_that_bug_comes_first(cli, tmp_path, adapter, first):
    for name in ("package.json", adapter):
        shutil.copy(EXAMPLES / name, tmp_path)
    subprocess.run(["npm", "install", "--silent"], cwd=tmp_path, check=True)
    status, found = report(cli, adapter, "node", adapter)
    shown = [(each["kind"], len(each["request"]["rows"])) for each in found["failures"]]
    assert (status, shown[: len(first)], found["conforms_as"]) == (1, first, None)


@pytest.mark.parametrize(
    ("adapter", "runner", "more"),
    [
        ("cartlet_adapter.py", sys.executable, ""),
        ("scikit_learn_adapter.py", sys.executable, ""),
        (
            "scikit_learn_adapter.py",
            sys.executable,
            "--alpha 0.005 --min-split 5 --min-gain 0.003 --dialect min-gain-by-share",
        ),
        ("xgboost_adapter.py", sys.executable, ""),
        ("lightgbm_adapter.py", sys.executable, ""),
        ("rpart_adapter.R", "Rscript", ""),
        ("scikit_learn_adapter.py", sys.executable, IN_REGRESSION["scikit-learn"]),
        ("rpart_adapter.R", "Rscript", IN_REGRESSION["rpart"]),
    ],
)
def test_a_library_passes_in_its_dialect(cli, adapter, runner, more):
    status, found = report(cli, adapter, runner, EXAMPLES / adapter, more=more.split())
    assert (status, found["failed_cases"], found["passed"] > 550) == (0, [], True)


def test_and_is_told_that_dialect(cli):
    flags = "--algorithm", "cart", "--no-missing", "--json"
    found = json.loads(
        cli("conform", *flags, "--", sys.executable, EXAMPLES / "cartlet_adapter.py")[1]
    )
    assert sorted([*flags[:3], *found["conforms_as"]]) == sorted(FLAGS["cartlet_adapter.py"])
