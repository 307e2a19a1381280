"""What a run sends, and what its report says."""

import json

import pytest

from dtref import CART, ID3
from dtref.oracle import conform
from dtref.oracle.dialects import Dialect
from dtref.oracle.tables.plan import Manner, Schedule
from dtref.oracle.tables.recipes import RECIPES

from ..support import plain, refuses
from ..support.submitted import small_tables
from .correct_learners import Textbook

EDGES = ["many-rows-nominal", "many-rows-numeric", "many-thresholds", "deep"]  # the slow ones


def declining(rule):
    return lambda request: {"unsupported": "no"} if rule(request) else Textbook.answer(request)


def is_incomplete(request):
    return "weights" in request or any(None in row for row in request["rows"])


@pytest.mark.long
@pytest.mark.parametrize(
    ("rule", "ending", "unseen"),
    [
        (is_incomplete, ".no-missing.no-weights", "missing cells, weights"),
        (lambda r: len(r["rows"]) > 30 or len(r["classes"]) > 2, ".classes-2", "over 2 classes"),
        (lambda r: any("values" in each for each in r["attributes"]), ".no-nominal", "nominal"),
    ],
)
def test_a_declined_table_is_replaced_by_one_that_is_taken(rule, ending, unseen):
    report = conform(declining(rule), ID3(), tables=12, skip_case=EDGES)
    schedule = Schedule(Dialect.of(ID3()))
    made = [n for n in schedule.names(False, 12, 0) if n.startswith(("random", "hard"))]
    declined = [name for name in made if rule(schedule.trial(name).problem.request())]
    assert (bool(report), report.replaced) == (True, len(declined))
    assert unseen in " ".join(str(report).partition("not exercised: ")[2].split())
    assert not rule(schedule.trial(f"{declined[0]}{ending}.rows-30").problem.request())


@pytest.mark.long
@pytest.mark.parametrize("kind", ["numeric", "nominal"])
def test_a_stand_in_keeps_the_one_kind_of_attribute_that_is_left(kind):
    """No feature or size tells which tables this program takes."""
    answer = declining(lambda request: len(request["rows"]) % 2)
    report = conform(answer, ID3(), tables=12, without=[kind], skip_case=EDGES)
    assert (bool(report), report.exercised[f"{kind} attributes"]) == (True, 0)


def test_strictly_a_declined_table_fails_the_run_and_one_left_out_does_not():
    options = {"tables": 0, "strict": True, "skip_case": EDGES}
    report = conform(declining(is_incomplete), ID3(), **options)
    assert (bool(report), report.failed, "the run is strict" in str(report)) == (False, 0, True)
    assert conform(declining(is_incomplete), ID3(), without=["missing", "weights"], **options)


def test_answering_a_few_tables_is_not_conforming():
    report = conform(declining(lambda request: len(request["rows"]) > 2), ID3(), tables=10)
    assert (report.passed > 2, report.failed, bool(report)) == (True, 0, False)
    assert "which is too few" in str(report)


def three_bugs(request):
    cells = {cell for row in request["rows"] for cell in row}
    if "O'Neil" in cells:
        raise SyntaxError("unterminated string")
    if len(request["rows"]) == 1:
        raise IndexError(f"no row 1 in {request['rows']!r}")
    reply = Textbook.answer(request)
    is_wrong = 1.7e308 in cells or (len(request["rows"]) >= 9 and not is_incomplete(request))
    return {"class": "stranger"} if is_wrong and "attribute" in reply["tree"] else reply


def test_failures_come_in_groups_and_no_edge_case_hides_an_ordinary_table():
    report = small_tables(three_bugs, ID3(), tables=40, shrinking=True)
    found = [(each.stage, each.kind, len(each.request["rows"])) for each in report.failures]
    assert found == [
        ("ordinary tables", "should-split", 9),
        ("edge cases", "crash", 1),
        ("edge cases", "crash", 1),
        ("edge cases", "should-split", 2),
    ]
    assert {each.cases for each in report.failures[1:3]} == {
        ("awkward-names",),
        ("one-row-nominal", "one-row-numeric"),
    }
    listed = json.loads(json.dumps(report.to_json()))["failed_cases"]
    assert len(listed) == report.failed == sum(len(each.cases) for each in report.failures)
    assert {"case": "huge-floats", "kind": "should-split"} in listed
    assert "failed 2, crash, on edge cases: one-row-nominal, one-row-numeric" in str(report)


@pytest.mark.long
def test_known_failures_can_be_skipped():
    def answer(request):
        return {"class": "?"} if len(request["rows"]) in (1, 8) else Textbook.answer(request)

    options = {"learner": ID3(), "tables": 6}
    known = [each["case"] for each in conform(answer, skip_case=EDGES, **options).failed_cases]
    report = conform(answer, skip_case=EDGES + known, **options)
    assert (len(known) > 3, bool(report), report.skipped) == (True, True, len(EDGES + known))
    with refuses("there is no case 'one-row'"):
        conform(answer, skip_case="one-row")


def test_an_interrupted_run_says_what_it_has():
    requests = []

    def answer(request):
        requests.append(request)
        if len(requests) == 4:
            raise KeyboardInterrupt
        return {"class": "Yes"} if len(requests) == 1 else Textbook.answer(request)

    with pytest.raises(KeyboardInterrupt, match=r"(?s)FAILED weather.*2 passed, 1 failed"):
        conform(answer, ID3())


@pytest.mark.parametrize("learner", [ID3(), CART()], ids=str)
def test_a_hard_table_has_a_close_rival_at_its_root(learner):
    """The scores are worked out apart from the oracle, on the tables whose attributes are few."""
    schedule, margins = Schedule(Dialect.of(learner)), []
    for seed in range(12):
        request = schedule.trial(f"hard-{seed}-0").problem.request()
        judge, rows = Textbook(request), Textbook.load(request)
        scores = sorted(judge.offer(rows, column)[0] for column in judge.columns([]))
        margins.append(scores[-1] - scores[-2])
    assert sum(float(plain.SAME) < margin < 1e-3 for margin in margins) >= 9, margins


def test_every_recipe_keeps_to_its_bounds():
    schedule = Schedule(Dialect.of(ID3()), Manner(without=frozenset(["numeric"])))
    bounds = {"rows": 20, "attributes": 2, "classes": 3, "values": 4}
    ending = "".join(f".{size}-{most}" for size, most in bounds.items()) + ".no-missing.no-weights"
    for number in range(len(RECIPES)):
        problem = schedule.trial(f"hard-3-{number}{ending}").problem
        assert problem.features == {"nominal"}
        assert all(problem.sizes[size] <= most for size, most in bounds.items()), number
