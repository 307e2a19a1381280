"""What the R package chaidr made of our own tables, and the specification's worked examples."""

import json
from math import exp

import pytest

import dtref
from dtref import CHAID, fit
from dtref.api.catalogue import learner_from_json
from dtref.learners.chaid.learner import bin_edges
from dtref.learners.chaid.significance import log_tail, ways_to_merge
from dtref.show import explain

from ..support import GOLDEN, data, line, nested

CASES, EXAMPLES = (
    json.loads((GOLDEN / "chaid" / f"{n}.json").read_text()) for n in ("expected", "examples")
)


def six(figures):
    return pytest.approx(figures, abs=1e-6)


def working(table, learner):
    return json.loads(explain(table, learner).render("json"))["nodes"][0]["attributes"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_recorded_trees(case):
    table = dtref.read(GOLDEN / "chaid" / f"{case['name']}.csv", "y")
    waiting = [(nested(fit(table, learner_from_json(case["learner"]))), case["tree"])]
    for ours, theirs in waiting:
        assert len(ours.get("children", ())) == len(theirs.get("children", ()))
        waiting += zip(ours.get("children", ()), theirs.get("children", ()))
        for key in theirs.keys() - {"children"}:
            is_figure = key in ("chi_square", "adjusted_p")
            near = (
                pytest.approx(theirs[key], rel=case["relative_tolerance"], abs=0)
                if is_figure
                else None
            )
            assert ours[key] == (near if is_figure else theirs[key]), key
    assert len(waiting) > 5


def test_tails_bins_and_multipliers():
    for each in EXAMPLES["log_tail"]:
        assert log_tail(each["chi_square"], each["df"]) == pytest.approx(each["log_p"], abs=1e-9)
    table, bins = line(EXAMPLES["bins"]["values"], "ab" * 7), EXAMPLES["bins"]
    assert bin_edges(dtref.ID3().start(table), table.attributes[0], bins["bins"]) == bins["edges"]
    categories, groups, *ways = EXAMPLES["multipliers"].values()
    kinds = [(False, False), (True, False), (True, True)]
    assert [ways_to_merge(categories, groups, *kind) for kind in kinds] == ways


def test_an_ordinal_grade_with_missing_cells():
    example = EXAMPLES["grade"]
    cells = [category for category in example["categories"] for _ in "ab"]
    table = line(cells, "ab" * 5, weights=[n for pair in example["counts"] for n in pair])
    root = nested(fit(table, CHAID(ordinal="x")))
    assert [root[key] for key in ("groups", "df", "multiplier")] == [example["groups"], 1, 7]
    assert root["chi_square"] == six(example["chi_square"])
    assert root["adjusted_p"] == pytest.approx(example["adjusted_p"], rel=1e-6)
    (grade,) = working(table, CHAID(ordinal="x"))
    assert [exp(step["log_p"]) for step in grade["steps"]] == six(example["merged_at_p"])


def test_on_the_weather_table_nothing_is_significant():
    assert fit(data("weather"), CHAID()).leaves == 1
    for ours, theirs in zip(working(data("weather"), CHAID()), EXAMPLES["weather"]):
        assert [group["name"] for group in ours["groups"]] == theirs["groups"]
        found = (
            ours["chi_square"],
            exp(ours["log_p"]),
            ours["multiplier"],
            exp(ours["log_adjusted_p"]),
        )
        assert found == six(tuple(theirs.values())[2:])
