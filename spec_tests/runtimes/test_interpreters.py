import json
import subprocess
import sys
from pathlib import Path

import pytest

from ..support import ROOT
from ..support.package import copy_kernel, python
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


@pytest.mark.parametrize("version", ["oldest", "newest"])
@pytest.mark.parametrize("copy", ["cp", "trees.py", "trees", "trees --with cli --with oracle"])
def test_a_vendored_copy_works_out_the_documents(tmp_path, version, copy):
    interpreter = TOOLS / version / "bin" / "python"
    if copy == "cp":
        copy_kernel(tmp_path / "trees")
    else:
        python(tmp_path, ROOT / "dtref", "vendor", *copy.split(), interpreter=interpreter)
    script = ROOT / "spec_tests" / "support" / "copied.py"
    done = python(tmp_path, script, tmp_path, ROOT / "golden", interpreter=interpreter)
    result = json.loads(done.stdout or done.stderr)
    assert (result["wrong"], result["right"] > 100) == ([], True)


@pytest.mark.parametrize("version", ["oldest", "newest"])
@pytest.mark.parametrize("path", sorted(ROOT.glob("golden/releases/*/*.pickle")))
def test_a_released_pickle_opens(version, path):
    job = "import pickle, sys; sys.path.insert(0, '')\n"
    job += "print(pickle.load(open(sys.argv[1], 'rb'))['rules'])"
    done = python(ROOT, "-c", job, path, interpreter=TOOLS / version / "bin" / "python")
    assert (
        done.stdout
        == json.loads(path.with_name("answers.json").read_text())["rules"]["text"] + "\n"
    )
