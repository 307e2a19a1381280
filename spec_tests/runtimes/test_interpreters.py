import subprocess
import sys
from pathlib import Path

import pytest

from ..support import ROOT
from . import TOOLS

HERE = Path(__file__).parent
SCRIPT = ["-I", "-S", "-B", HERE / "fingerprint.py", ROOT]
COMMANDS = {
    "CPython 3.9": [TOOLS / "oldest" / "bin" / "python", *SCRIPT],
    "the newest CPython": [TOOLS / "newest" / "bin" / "python", *SCRIPT],
    "PyPy": ["pypy3", *SCRIPT],
    "Pyodide": ["node", HERE / "pyodide.js", TOOLS, ROOT],
}


def lines(command):
    return subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True
    ).stdout.splitlines()


@pytest.fixture(scope="module")
def here():
    return lines([sys.executable, *SCRIPT])


@pytest.mark.parametrize("interpreter", COMMANDS)
def test_the_same_trees_predictions_and_rules(here, interpreter):
    there = lines(COMMANDS[interpreter])
    assert len(there) == len(here) > 1000
    for theirs, ours in zip(there, here):
        assert theirs == ours


@pytest.mark.parametrize("version", ["oldest", "newest"])
@pytest.mark.parametrize(
    "command", [["explain", "--format", "html"], ["evaluate"], ["fit", "--no-prune"]]
)
def test_the_command_line(version, command):
    words = ["-I", "-S", "-B", ROOT / "dtref", *command, ROOT / "golden" / "data" / "homework.csv"]
    assert lines([TOOLS / version / "bin" / "python", *words]) == lines([sys.executable, *words])
