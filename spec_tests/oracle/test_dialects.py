"""Declaring a convention, and being told which to declare."""

import pytest

from dtref import C45, CART, ID3, Table, fit
from dtref.api.catalogue import learner_to_json
from dtref.cli.arguments import parse, parser
from dtref.cli.flags import learner_of
from dtref.oracle import check, conform
from dtref.oracle.dialects import DIALECTS

from ..support import data, line, nested, refuses
from ..support.strategies import to_table
from ..support.submitted import dtref_itself, kinds, leaf, node, small_tables
from .conventions import CONVENTIONS
from .correct_learners import Textbook
from .faulty import FAULTY

WIDE = line("uvwz" * 2, "abab" * 2)
IDLE = node("x", "a", leaf(None), threshold=9)
TENTHS = line([0.1, 0.7], "ab")  # in 32 bits the first goes up, and the second down
HOLED = line([1, 1, 1, 2, None], "aaabb")
IDLE_AT_FIRST = to_table([[2, 1, "b"], [1, 1, "a"], [2, 2, "b"], [2, 2, "a"]])
USEFUL_AT_FIRST = to_table([[2, 1, "b"], *[[1, 1, "a"]] * 3, [2, 2, "b"], [2, 2, "a"]])
STUMP = node("x0", "a", "b", threshold=1)


def numbers(*targets):
    return Table.from_rows(list(enumerate(targets)), ["x", "y"], task="regression")


NUMBER = numbers(1.05)


def sloping(lead):
    """The second cut is better than the first, by about so much."""
    return numbers(-1, 0, 1 + lead)


def ends(lead):
    return node("x", {"value": -1}, {"value": (1 + lead) / 2}, threshold=0)


def holed(first, second):
    return node(
        "x", {"class": "a", "weights": first}, {"class": "b", "weights": second}, threshold=1
    )


@pytest.mark.parametrize(
    ("name", "table", "tree", "learner", "without", "within"),
    [
        ("one-vs-rest", WIDE, node("x", "a", "b", equals="u"), CART(max_depth=1), "not-best", ""),
        ("one-vs-rest", WIDE, node("x", "a", "b", subset=[*"uw"]), CART(), "", "wrong-form"),
        (
            "one-vs-rest",
            line("uvw", "abb"),
            node("x", "b", "a", subset=[*"vw"]),
            ID3(),
            "wrong-form",
            "",
        ),
        (
            "one-vs-rest",
            line("uvw", "abb"),
            node("x", "b", "a", equals="v"),
            CART(),
            "not-best",
            "not-best",
        ),
        (
            "no-reuse",
            line([1, 2, 3], "aba"),
            node("x", "a", "a", threshold=1),
            ID3(),
            "should-split",
            "",
        ),
        (
            "no-reuse",
            line([1, 2, 3], "aba"),
            nested(fit(line([1, 2, 3], "aba"), ID3())),
            ID3(),
            "",
            "not-best",
        ),
        (
            "idle-tests",
            line([1, 2], "aa"),
            node("x", "a", "a", threshold=1),
            ID3(),
            "should-be-leaf",
            "",
        ),
        ("idle-tests", line([1, 1, 1], "aab"), IDLE, ID3(), "should-be-leaf", ""),
        ("idle-tests", line([1, 2, 2], "baa"), IDLE, ID3(), "inadmissible", "inadmissible"),
        (
            "idle-tests",
            line([1, 2], "aa"),
            IDLE,
            ID3(max_depth=0),
            "should-be-leaf",
            "should-be-leaf",
        ),
        (
            "min-leaf-in-rows",
            line([1, 2], "ab", weights=[0.5, 2]),
            node("x", "a", "b", threshold=1),
            ID3(),
            "should-be-leaf",
            "",
        ),
        (
            "min-leaf-in-rows",
            line([1, 2], "ab", weights=[5, 2]),
            leaf("a"),
            ID3(min_leaf=2),
            "should-split",
            "",
        ),
        (
            "min-leaf-in-rows",
            line([1, 2], "ab", weights=[5, 2]),
            leaf("a"),
            ID3(min_split=3),
            "should-split",
            "",
        ),
        ("single-precision", line([0.3, 0.1 + 0.2], "ab"), leaf("a"), ID3(), "should-split", ""),
        (
            "single-precision",
            line([0.3, 0.3000001], "ab"),
            leaf("a"),
            ID3(),
            "should-split",
            "should-split",
        ),
        ("single-precision", TENTHS, node("x", "a", "b", threshold=0.1), ID3(), "", ""),
        ("single-precision", TENTHS, node("x", "a", "b", less_than=0.7), ID3(), "", ""),
        (
            "single-precision",
            TENTHS,
            node("x", "a", "b", threshold=0.7),
            ID3(),
            "inadmissible",
            "inadmissible",
        ),
        ("missing-to-one-side", HOLED, holed([3, 1], [0, 1]), ID3(), "wrong-weights", ""),
        ("missing-to-one-side", HOLED, holed([3, 0], [0, 1]), ID3(), "wrong-weights", ""),
        ("missing-to-one-side", HOLED, holed([3, 0.75], [0, 1.25]), ID3(), "", "wrong-weights"),
        ("single-precision", NUMBER, {"value": 1.0499999523}, CART(), "wrong-value", ""),
        ("single-precision", NUMBER, {"value": 1.04999}, CART(), "wrong-value", "wrong-value"),
        ("single-precision", sloping(1e-7), ends(1e-7), CART(max_depth=1), "not-best", ""),
        ("single-precision", sloping(1e-4), ends(1e-4), CART(max_depth=1), "not-best", "not-best"),
        ("tiny-gain-stop", numbers(0, 0.001), {"value": 0.0005}, CART(), "should-split", ""),
        (
            "tiny-gain-stop",
            numbers(0, 0.002),
            {"value": 0.001},
            CART(),
            "should-split",
            "should-split",
        ),
        ("drops-idle-attributes", IDLE_AT_FIRST, STUMP, CART(), "should-split", ""),
        ("drops-idle-attributes", USEFUL_AT_FIRST, STUMP, CART(), "should-split", "should-split"),
        # Below the root, 1 against 2 gains a whole bit, on a third of the rows.
        (
            "min-gain-by-share",
            line(range(6), "abcccc"),
            node("x", "a", "c", threshold=1),
            ID3(min_gain=0.5),
            "should-split",
            "",
        ),
    ],
)
def test_what_a_dialect_allows_and_forbids(name, table, tree, learner, without, within):
    verdict = check(table, tree, learner)
    assert [each.kind for each in verdict.failures][:1] == without.split()
    assert kinds(table, tree, learner, dialect=[name])[:1] == within.split()
    hinted = any(f"(--dialect {name})" in hint for hint in verdict.valid_if)
    assert hinted == (bool(without) and not within)


@pytest.mark.parametrize(
    ("tree", "learner", "expected"),
    [
        (leaf("a"), CART(min_split=5), []),
        (leaf("a"), CART(min_split=4), ["should-split"]),
        (node("x", "a", "b", threshold=2), CART(min_split=5), ["should-be-leaf"]),
        (leaf("a"), CART(min_gain=0.51), []),
        (leaf("a"), CART(min_gain=0.49), ["should-split"]),
        (node("x", "a", "b", threshold=2), CART(min_gain=0.51), ["should-be-leaf"]),
        (node("x", "a", "b", threshold=2), CART(min_gain=0.5, min_split=4), []),
        (node("x", "a", "b", less_than=3), CART(), []),
        (node("x", "a", "b", less_than=2), CART(), ["not-best", "should-split"]),
        (node("x", "a", "b", less_than=2), C45(), ["not-best"]),
        (node("x", "a", "b", less_than=3), C45(), ["wrong-threshold"]),
    ],
)
def test_limits_and_strict_thresholds(tree, learner, expected):
    assert kinds(line([1, 2, 3, 4], "aabb"), tree, learner) == expected


def test_a_whole_branch_beside_fractions_may_be_taken_to_fall_short():
    """A program that finds the second branch by subtraction gets 0.9999999999999999."""
    table = line([1, 1, 2], "abb", weights=[2, 0.4, 1])
    assert check(table, leaf("a"), ID3())
    assert check(table, node("x", "a", "b", threshold=1), ID3())
    assert not check(line([1, 1, 2], "abb", weights=[3, 1, 1]), leaf("a"), ID3())


@pytest.mark.parametrize("kind", CONVENTIONS, ids=lambda kind: kind.__name__)
@pytest.mark.long
def test_a_program_is_told_its_flags_and_passes_under_them(kind):
    report = small_tables(kind.answer, kind.learner)
    assert (bool(report), sorted(report.conforms_as)) == (False, sorted(CONVENTIONS[kind]))
    assert f"if you add: {' '.join(report.conforms_as)}\n" in str(report)
    options = parse(["conform", *report.conforms_as])
    again = small_tables(kind.answer, learner_of(options, kind.learner), dialect=options.dialect)
    assert (again.failed, again.conforms_as) == (0, [])


@pytest.mark.parametrize(
    ("real", "claimed", "flags"),
    [
        (ID3(), C45(), "--algorithm id3"),
        (CART("gain"), ID3(), "--algorithm cart --criterion gain"),
        (CART(alpha=0.03), CART(), "--alpha 0.03"),
        (ID3("gini", min_leaf=3), ID3(), "--criterion gini --min-leaf 3"),
        (C45(prune=False, mdl=False), C45(), "--no-prune --no-mdl"),
    ],
)
@pytest.mark.long
def test_other_options_and_algorithms_are_found_too(real, claimed, flags):
    def answer(request):
        return dtref_itself({**request, "learner": learner_to_json(real)})

    assert sorted(small_tables(answer, claimed).conforms_as) == sorted(flags.split())


@pytest.mark.parametrize("name", ["StopsAt90PercentPurity", "MinorityLeaf", "LastThresholdSkipped"])
@pytest.mark.long
def test_no_flags_excuse_a_bug(name):
    (kind,) = [kind for kind in FAULTY if kind.__name__ == name]
    report = small_tables(kind.answer, kind.learner)
    assert (report.failed > 0, report.conforms_as) == (True, None)


def test_a_limit_that_a_program_overshoots_is_no_dialect():
    """Told the depth that it was seen to reach, it would go one deeper again."""

    def answer(request):
        learner = request["learner"]
        return dtref_itself(
            {**request, "learner": {**learner, "max_depth": learner["max_depth"] + 1}}
        )

    report = small_tables(answer, ID3(max_depth=1), tables=40)
    assert (report.failed > 0, report.conforms_as) == (True, None)


def test_an_idle_test_may_not_reuse_an_attribute_that_is_struck_off():
    table, tree = line([1, 1, 2], "aab"), node("x", IDLE, "b", threshold=1)
    assert kinds(table, tree, ID3(), dialect=["idle-tests"]) == []
    assert kinds(table, tree, ID3(), dialect=["idle-tests", "no-reuse"]) == ["should-be-leaf"]


def test_never_growing_is_no_dialect():
    def stump(request):
        return Textbook(request).leaf(Textbook.load(request))

    report = small_tables(stump, ID3())
    assert (report.conforms_as, "(--m" in str(report)) == (None, False)
    assert check(data("weather"), leaf("Yes"), ID3()).valid_if == ()


def test_what_the_checker_does_not_know_is_refused():
    class Oblique(ID3):
        algorithm = "oblique"

    table = to_table([[1, "a"], [2, "b"]])
    for attempt in (
        lambda: check(table, leaf("a"), Oblique()),
        lambda: check(table, fit(table, Oblique())),
        lambda: conform(Textbook.answer, Oblique()),
    ):
        with refuses("'oblique'"):
            attempt()
    with refuses("a dialect must be one of 'one-vs-rest'"):
        check(table, leaf("a"), ID3(), dialect="one-against-all")
    with refuses("--dialect does not apply to c45"):
        conform(Textbook.answer, dialect="no-reuse")


def test_the_commands_take_every_dialect(cli, write):
    assert parser().parse_args(["conform", *(f"--dialect={name}" for name in DIALECTS)]).dialect
    words = (
        write("x,class\n1,a\n2,b\n3,a\n"),
        write(
            '{"attribute": "x", "less_than": 2, "children": [{"class": "a"}, {"class": "a"}]}',
            "tree.json",
        ),
    )
    assert cli("check", *words, "--algorithm", "id3")[0] == 1
    assert cli("check", *words, "--algorithm", "id3", "--dialect", "no-reuse")[0] == 0
