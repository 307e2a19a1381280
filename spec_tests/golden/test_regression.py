"""What scikit-learn answered on our own tables."""

import json

import pytest

import dtref
from dtref.api.catalogue import learner_from_json

from ..support import GOLDEN
from ..support.regression import recorded_rows

CASES = json.loads((GOLDEN / "regression" / "expected.json").read_text())


@pytest.mark.usefixtures("plain_and_quick")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_recorded_regression_trees(case):
    table = dtref.read(GOLDEN / "regression" / f"{case['name']}.csv", "y", task=case["task"])
    tree = dtref.fit(table, learner_from_json(case["learner"]))
    answers = [dtref.estimate(tree, row) for row in recorded_rows("regression", case)]
    assert tree.leaves == case["leaves"]
    assert answers == pytest.approx(case["predictions"], rel=1e-15, abs=case["tolerance"])
    path = dtref.pruning_path(dtref.fit(table, learner_from_json({**case["learner"], "alpha": 0})))
    for key in ("alpha", "cost"):
        theirs = pytest.approx(case["unpruned_path"][f"{key}s"], abs=case["tolerance"], rel=0)
        assert [getattr(stage, key) for stage in path] == theirs
