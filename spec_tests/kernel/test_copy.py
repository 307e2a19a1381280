"""Copying is `cp`, and what is copied is tiny."""

import doctest
import json
import re

import pytest

from ..support import GOLDEN, ROOT
from ..support.package import KERNEL, PACKAGE, copy_kernel, lines_of_code, python

pytestmark = pytest.mark.untraced


def test_it_has_at_most_nine_files_and_1000_lines_of_code():
    sizes = [lines_of_code((PACKAGE / name).read_text("utf-8")) for name in KERNEL]
    assert (len(sizes) <= 9, sum(sizes) <= 1000) == (True, True), sum(sizes)


@pytest.mark.parametrize("name", KERNEL)
def test_it_names_nothing_above_it(name):
    above = (
        r"(?i)c4\.?5|\bcart\b|chaid|j48|ensemble|forest|boosting|\w+/ |import dtref|TYPE_CHECKING"
    )
    assert re.findall(above, (PACKAGE / name).read_text("utf-8")) == []


def test_its_own_examples_pass(bare):
    results = [doctest.testmod(module) for module in vars(bare).values()]
    assert (sum(each.failed for each in results), sum(each.attempted for each in results) > 50) == (
        0,
        True,
    )


@pytest.mark.slow
def test_it_works_out_the_documents(tmp_path):
    copy_kernel(tmp_path / "trees")
    done = python(tmp_path, ROOT / "spec_tests" / "support" / "copied.py", tmp_path, GOLDEN)
    result = json.loads(done.stdout or done.stderr)
    assert (result["wrong"], result["right"] > 100) == ([], True)


@pytest.mark.slow
def test_importing_it_changes_nothing_outside_it(tmp_path):
    copy_kernel(tmp_path / "sapling")
    job = """import builtins, sys, warnings
sys.path.insert(0, "")
def state():
    lists = sys.meta_path, sys.path_hooks, sys.path, warnings.filters, vars(builtins)
    return [list(each) for each in lists], sys.getrecursionlimit()
before = state()
import sapling.induce, sapling.rules
print(state() == before, "dtref" in sys.modules)"""
    assert python(tmp_path, "-c", job).stdout == "True False\n"
