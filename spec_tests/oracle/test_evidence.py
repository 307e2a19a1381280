"""What a verdict says can be confirmed from the table alone."""

from itertools import chain, combinations
from random import Random

import pytest

from dtref import CART, ID3, fit
from dtref.oracle import check
from dtref.oracle.tables.bounds import Bounds
from dtref.oracle.tables.random_tables import random_table

from ..support import close, line, nested, plain
from ..support.strategies import to_table
from ..support.submitted import kinds, leaf, node

CLAIMED = [ID3(), ID3("gain_ratio"), ID3("gini", min_leaf=2), CART(), CART("gain", max_depth=2)]


def holds(condition, cell):
    _, operator, operand = condition.split(" ", 2)
    if operator in ("<=", ">"):
        return (cell <= float(operand)) == (operator == "<=")
    return (cell in operand.removeprefix("in ").strip("{}").split(", ")) == (
        operator in ("=", "in")
    )


def rows_at(table, path):
    rows = list(zip(table.rows(), table.weights))
    for condition in path:
        name = condition.split()[0]
        known = [(row, w) for row, w in rows if row[name] is not None]
        kept = [(row, w) for row, w in known if holds(condition, row[name])]
        share = sum(w for _, w in kept) / (sum(w for _, w in known) or 1)
        rows = kept + [(row, w * share) for row, w in rows if row[name] is None and share]
    return rows


def tally(table, rows, test):
    """Return the branches that have rows, sorted, and the unknown weight."""
    name, groups = test.split()[0], {}
    for row, weight in rows:
        key = row[name] if test == name or row[name] is None else holds(test, row[name])
        counts = groups.setdefault(key, [0] * len(table.classes))
        counts[table.classes.index(row["class"])] += weight
    unknown = sum(groups.pop(None, []))
    return sorted(groups.values()), unknown


def highest_score(table, rows, learner):
    scores = []
    for attribute in table.attributes:
        name = attribute.name
        values = sorted({row[name] for row, _ in rows} - {None})
        subsets = (
            [c for size in range(1, len(values)) for c in combinations(values, size)]
            if attribute.values
            else []
        )
        tests = (
            [f"{name} in {{{', '.join(c)}}}" for c in subsets]
            if learner.algorithm == "cart"
            else [name]
        )
        for test in tests if attribute.values else [f"{name} <= {value}" for value in values]:
            branches, unknown = tally(table, rows, test)
            if (
                sum(
                    sum(branch) >= learner.min_leaf + 1e-9 or sum(branch) == learner.min_leaf
                    for branch in branches
                )
                >= 2
            ):
                scores.append(float(plain.SCORES[learner.criterion](branches, unknown)))
    return max(scores)


def careless_tree(table, random, depth=2):
    """Return a tree whose tests, labels and weights are picked at random."""
    if depth == 0 or random.random() < 0.15:
        wrong = {"weights": [0.25] * len(table.classes)} if random.random() < 0.5 else {}
        return {**leaf(random.choice(table.classes)), **wrong}
    attribute = random.choice(table.attributes)
    values = list(attribute.values)
    test = {"threshold": random.choice([row[attribute.name] or 0 for row in table.rows()])}
    if values:
        test = random.choice(
            [{"values": values}, {"values": values[1:]}, {"subset": values[: random.randint(1, 2)]}]
        )
    children = [careless_tree(table, random, depth - 1) for _ in test.get("values", "ab")]
    return node(attribute.name, *children, **test)


@pytest.mark.parametrize("learner", CLAIMED, ids=str)
@pytest.mark.long
def test_every_finding_can_be_confirmed_from_the_table(learner):
    seen = set()
    for number in range(70):
        table, random = random_table(5, number, Bounds(frozenset(["weights"]))), Random(number)
        trees = [careless_tree(table, random) for _ in range(2)] + [
            nested(fit(table, random.choice(CLAIMED)))
        ]
        for finding in [
            each
            for tree in trees
            if len(table) < 20
            for each in check(table, tree, learner).failures
        ]:
            seen.add(finding.kind)
            rows = rows_at(table, finding.path)
            counts = {c: sum(w for row, w in rows if row["class"] == c) for c in table.classes}
            assert finding.counts == close(counts)
            assert "None" not in f"{finding.kind} {finding}"
            by = "gain" if "threshold by gain " in finding.reason else learner.criterion
            for test in filter(None, (finding.taken, finding.best)):
                branches, unknown = tally(table, rows, test["test"])
                assert sorted(chain(*filter(any, test["branches"]))) == close(
                    sorted(chain(*branches))
                )
                assert (test["unknown"], test["score"]) == close(
                    (unknown, float(plain.SCORES[by](branches, unknown)))
                )
            assert bool(finding.taken) >= (
                finding.kind in ("not-best", "inadmissible", "wrong-form")
            )
            assert bool(finding.best) == (
                finding.kind in ("not-best", "inadmissible", "should-split")
            )
            if finding.kind == "not-best":
                assert finding.best["score"] > finding.taken["score"]
                assert finding.taken["test"] in finding.reason
            if (
                finding.best
                and learner.criterion != "gain_ratio"
                and "threshold by" not in finding.reason
                and finding.kind != "not-best"
            ):
                assert finding.best["score"] >= highest_score(table, rows, learner) - 1e-9 or any(
                    w % 1 for _, w in rows
                )
            if finding.kind == "inadmissible":
                assert ("divides no rows" in finding.reason) == (
                    sum(map(any, finding.taken["branches"])) < 2
                )
    assert seen >= {
        "not-best",
        "inadmissible",
        "should-split",
        "should-be-leaf",
        "missing-branch",
        "wrong-form",
        "wrong-label",
        "wrong-weights",
    }


@pytest.mark.long
@pytest.mark.parametrize("learner", [ID3(), ID3("gini"), CART(), CART("gain")], ids=str)
def test_the_test_offered_in_place_of_a_leaf_is_the_best_there_is(learner):
    for number in range(60):
        table = random_table(6, number, Bounds(frozenset(["weights"])))
        for finding in check(table, leaf("a"), learner).failures if len(table) < 30 else ():
            if finding.kind == "should-split":
                assert finding.best["score"] == close(
                    highest_score(table, rows_at(table, ()), learner)
                )


@pytest.mark.parametrize(
    ("table", "tree", "learner", "expected"),
    [
        (line("uuu", "abb", weights=[900.5, 900.5, 1e-7]), leaf("a"), ID3(), []),
        (
            line([1, 2, 3], "aab", weights=[1, 1, 0]),
            node("x", "a", "a", threshold=1),
            ID3(min_leaf=0),
            ["should-be-leaf"],
        ),
        (line("uv", "ab", weights=[1, 0], values={"x": "uvw"}), leaf("a"), ID3(min_leaf=0), []),
        (
            line("uv", "aa", values={"x": "uvw"}, weights=[1, 0]),
            node("x", "a", values=["u"]),
            ID3(),
            ["should-be-leaf"],
        ),
        (
            line([1, 2], "ab", weights=[3, 3 - 1.5e-9]),
            node("x", "a", "b", threshold=1),
            ID3(min_leaf=3),
            ["should-be-leaf"],
        ),
        (line("u", "a", weights=[1e12]), {**leaf("a"), "weights": [1e12 + 1]}, ID3(), []),
        (
            line("u", "a", weights=[1e12]),
            {**leaf("a"), "weights": [1e12 + 1e4]},
            ID3(),
            ["wrong-weights"],
        ),
        (line("uvv", "aab"), "x = u: a (1.0)\nx = v: a (2.0/1.0)", ID3(), []),
        (line("uv", "ab"), node("x", "a", "b", leaf(None), values=[*"uvw"]), ID3(), []),
        (line("u", "a"), leaf(None), ID3(), ["wrong-label"]),
        (line("uvv", "aab"), "x = u: a (1.0)\nx = v: a (2.0)", ID3(), ["wrong-weights"]),
        (
            to_table([[*"uua"], [*"uub"], [*"uva"], [*"uvb"]]),
            node("x0", node("x1", "a", "b", values=[*"uv"]), values=["u"]),
            ID3(),
            [],
        ),
        (
            to_table([[*"uua"], [*"uub"], [*"vua"], [*"vua"]]),
            node("x0", node("x1", "b", values=["u"]), "a", values=[*"uv"]),
            ID3(),
            [],
        ),
    ],
)
def test_verdicts_at_the_edges(table, tree, learner, expected):
    assert kinds(table, tree, learner) == expected


def test_a_leaf_crosses_off_the_fixed_thresholds_that_would_have_divided_it():
    """Cutting at 1 and at 2 tie on the whole table. The u rows can be cut at 1 alone."""
    rows = [["u", 1, "a"], ["u", 2, "b"], ["v", 2, "c"], ["v", 3, "d"]]

    def verdict(first, second):
        return bool(
            check(to_table(rows), node("x0", first, second, values=[*"uv"]), ID3(discretize="once"))
        )

    low, high = node("x1", "a", "b", threshold=1), node("x1", "c", "d", threshold=2)
    assert [verdict(*pair) for pair in ((low, "c"), ("a", high), ("a", "c"), (low, high))] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("table", "tree", "learner", "words"),
    [
        (line("uvv", "aab"), leaf("b"), ID3(max_depth=0), "says b, but the majority is a"),
        (line("uv", "ab"), node("x", "a", values=["u"]), ID3(), "no branch for v"),
        (line("uv", "aa"), node("x", "a", "a", values=[*"uv"]), ID3(), "one class"),
        (
            line("uv", "ab"),
            node("x", "a", "b", node("x", "a", values=["u"]), values=[*"uvw"]),
            ID3(),
            "no rows reach it",
        ),
        (
            line("u", "a", weights=[1.25]),
            {**leaf("a"), "weights": [1.5]},
            ID3(),
            "[1.5], but its rows have [1.25]",
        ),
        (line([1, 2, 3], "abb"), node("x", "a", "b", threshold=2), ID3(), "by gain for these rows"),
        (
            line([1, 2, 3], "abb"),
            node("x", "a", "b", threshold=2),
            ID3(discretize="once"),
            "for the whole table",
        ),
        (line("abcdefghijk", "abc" * 4), leaf("a"), CART(), "x has over 10 values"),
        (line("uv", "ab"), leaf("a"), CART(alpha=0.1), "should not be pruned"),
    ],
)
def test_a_finding_names_its_cause(table, tree, learner, words):
    verdict = check(table, tree, learner)
    assert words in (verdict.failures or verdict.unchecked)[0].reason


def test_the_dialect_that_never_reuses_an_attribute():
    table, hint = (
        line([1, 2, 3], "aba"),
        "no attribute is used twice on a path (--dialect no-reuse)",
    )
    assert hint in check(table, node("x", "a", "a", threshold=1), ID3()).valid_if
    again = node("x", "a", node("x", "b", "a", threshold=2), threshold=1)
    assert hint not in check(table, again, ID3(max_depth=1)).valid_if
    two = to_table([[1, 1, "a"], [2, 1, "b"], [3, 1, "a"], [3, 2, "c"]])
    tree = node("x1", node("x0", "a", "a", threshold=1), "c", threshold=1)
    assert hint in check(two, tree, ID3()).valid_if


def test_a_report_stops_at_a_hundred_faults():
    table = line(map(str, range(150)), "ab" * 75, nominal="x")
    assert len(kinds(table, node("x", *"c" * 150, values=list(map(str, range(150)))), ID3())) == 100
