"""Whatever the shell has done to the three streams, nothing is lost and the status is true."""

import shutil
import subprocess
import sys

import pytest

import dtref

from ..support import ROOT, TENNIS, line

pytestmark = pytest.mark.slow


@pytest.fixture
def shell(tmp_path, write):
    dtref.save(dtref.fit(line([1, 8], "ab"), dtref.ID3()), tmp_path / "model.json")
    write("x,class\n" + "1,a\n8,b\n" * 5000, "in.csv")

    def run(job, package=ROOT):
        command = ["sh", "-c", job.replace("dtref", '"$0" -B -m dtref'), sys.executable]
        done = subprocess.run(
            command, cwd=tmp_path, env={"PYTHONPATH": package}, capture_output=True, text=True
        )
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize(
    ("job", "words"),
    [
        ("ulimit -f 8; PYTHONUNBUFFERED=1 dtref predict model.json in.csv > out", "too large"),
        ("ulimit -f 8; dtref predict model.json in.csv -o out", "out: File too large"),
        ("dtref fit - -o in.csv < in.csv", "would overwrite the input"),
        ("dtref predict model.json - -o in.csv < in.csv", "would overwrite the input"),
        ("dtref predict model.json in.csv >> in.csv", "going into the input"),
        ("dtref rules model.json >&-", "standard output is closed"),
        ("dtref predict model.json in.csv >&-", "standard output is closed"),
        ("dtref fit - <&-", "standard input: it is closed"),
        ("dtref predict model.json - <&-", "standard input: it is closed"),
    ],
)
def test_one_line_and_a_status_of_2(shell, tmp_path, job, words):
    status, _, message = shell(job)
    assert (status, message.count("\n"), words in message) == (2, 1, True)
    assert (tmp_path / "in.csv").stat().st_size == 40_008


def test_without_standard_error_the_status_still_tells(shell):
    assert shell("dtref fit in.csv 2>&-") == (0, "x <= 1: a (5000)\nx > 1: b (5000)\n", "")
    assert shell("dtref fit absent.csv 2>&-") == (2, "", "")


def test_a_checkout_with_windows_line_ends(shell, tmp_path):
    copy = shutil.copytree(
        ROOT / "dtref", tmp_path / "crlf" / "dtref", ignore=lambda *_: ["__pycache__"]
    )
    for path in [*copy.rglob("*.arff"), *copy.rglob("*.csv")]:
        path.write_bytes(path.read_text().replace("\n", "\r\n").encode())
    status, output, _ = shell("dtref conform --case j48-near-tie -- true", copy.parent)
    assert (status, "j48-near-tie" in output) == (1, True)
    assert shell("dtref sample | wc -c", copy.parent)[1].strip() == str(len(TENNIS.read_text()))
