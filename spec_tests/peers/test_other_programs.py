import os
import subprocess
from xml.etree import ElementTree

import pytest

import dtref
from dtref.oracle import conform
from dtref.show import draw
from dtref.tables import show_name

from ..oracle.correct_learners import CORRECT
from ..support import AWKWARD, ROOT, awkward_table


def test_the_javascript_example_conforms():
    report = conform(
        ["node", str(ROOT / "examples" / "id3.js")], dtref.ID3(), without=["missing", "weights"]
    )
    assert (report.failed, report.skipped, report.passed > 600) == (0, 0, True), str(report)
    assert report.exercised["predictions"] == report.passed


def test_graphviz_draws_awkward_names_as_they_are():
    source = draw(dtref.fit(awkward_table(), dtref.ID3()), "dot")
    done = subprocess.run(["dot", "-Tsvg"], input=source.encode(), capture_output=True, check=True)
    texts = [e.text.strip() for e in ElementTree.fromstring(done.stdout).findall(".//{*}text")]
    assert done.stderr == b""
    assert {f"= {show_name(text)}" for text in AWKWARD} <= set(texts)
    assert show_name(AWKWARD[1]) in texts


@pytest.mark.parametrize("correct", CORRECT, ids=lambda kind: kind.__name__)
def test_no_false_alarm_in_thousands_of_tables(correct):
    tables = int(os.environ.get("DTREF_RANDOM_TABLES", "10000"))
    report = conform(correct.answer, correct.learner, tables=tables, seed=1)
    assert (report.failed, report.skipped, report.passed > tables) == (0, 0, True), str(report)
