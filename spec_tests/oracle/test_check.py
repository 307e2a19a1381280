import copy
import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtref
from dtref import C45, CART, ID3, fit
from dtref.oracle import check

from ..support import GOLDEN, close, data, line, nested, plain, refuses
from ..support.strategies import (
    DATES,
    NOMINAL,
    NUMERIC,
    c45s,
    criteria,
    greedy_learners,
    raw_tables,
    tables,
    to_table,
)
from ..support.submitted import every_node, kinds, leaf, node

pytestmark = pytest.mark.untraced

WEATHER = data("weather")


@given(tables(), greedy_learners, st.data())
def test_a_tree_may_be_written_in_any_equivalent_way(table, learner, data):
    """Values in any order, a subset's complement, and empty branches absent or oddly labelled."""
    tree = nested(fit(table, learner))
    values = {attribute.name: attribute.values for attribute in table.attributes}
    for each in list(every_node(tree)):
        if "values" in each:
            pairs = data.draw(st.permutations(list(zip(each["values"], each["children"]))))
            pairs = [
                (v, child)
                for v, child in pairs
                if any(child["weights"]) or data.draw(st.booleans())
            ]
            each["values"] = [value for value, _ in pairs]
            each["children"] = [c if any(c["weights"]) else leaf("anything") for _, c in pairs]
        elif "subset" in each:
            each["subset"] = [v for v in values[each["attribute"]] if v not in each["subset"]]
            each["children"].reverse()
        each["note"] = "unknown keys are ignored"
    verdict = check(table, json.dumps({"tree": tree}), learner)
    assert (verdict.status, verdict.nodes) == ("passed", len(list(every_node(tree))))


@given(raw_tables(), greedy_learners, st.data())
def test_any_tied_test_is_accepted(rows, learner, data):
    """Reversing the columns and classes makes the learner break its ties the other way."""
    table = to_table(rows)
    names = [attribute.name for attribute in table.attributes][::-1]
    mirrored = dtref.Table.from_rows(
        table.rows(), [*names, "class"], values={"class": table.classes[::-1]}
    )
    assert check(table, fit(mirrored, learner))


@given(tables(), greedy_learners | c45s, st.data())
def test_each_kind_of_damage_to_a_right_tree_is_found(table, learner, data):
    tree = nested(fit(table, learner))
    victim = data.draw(st.sampled_from([each for each in every_node(tree) if any(each["weights"])]))
    original = copy.deepcopy(victim)
    victim["weights"][0] += 0.001
    assert kinds(table, tree, learner) == ["wrong-weights"]
    victim.update(original)
    if "class" in victim:
        victim["class"] = "stranger"
        assert kinds(table, tree, learner) == ["wrong-label"]
    elif max(map(sum, (child["weights"] for child in victim["children"]))) < sum(victim["weights"]):
        doubtful = any(weight % 1 for each in every_node(tree) for weight in each["weights"])
        victim.clear()
        victim["class"] = table.classes[original["weights"].index(max(original["weights"]))]
        assert kinds(table, tree, learner) in (["should-split"], *[[]] * doubtful)


@given(raw_tables(False, [*NUMERIC[:2], *NOMINAL], most=10), criteria, st.data())
def test_a_stump_passes_exactly_when_its_test_scores_best(rows, criterion, data):
    table, learner = to_table(rows), ID3(criterion, max_depth=1)
    stumps = {}
    for column, attribute in enumerate(table.attributes):
        present = sorted({row[column] for row in rows})
        tests = (
            [{"values": present}] if attribute.values else [{"threshold": v} for v in present[:-1]]
        )
        for test in tests if len(present) > 1 else ():
            key = (lambda cell, t=test: cell > t["threshold"]) if "threshold" in test else str
            groups = sorted({key(cell) for cell in present})
            counts = [
                [sum(key(r[column]) == g and r[-1] == c for r in rows) for c in table.classes]
                for g in groups
            ]
            labels = [table.classes[each.index(max(each))] for each in counts]
            stumps.setdefault(column, []).append((counts, node(attribute.name, *labels, **test)))
    by = plain.gini_gain if criterion == "gini" else plain.gain
    finalists = {
        column: [pair for pair in pairs if max(by(c) for c, _ in pairs) - by(pair[0]) < plain.SAME]
        for column, pairs in stumps.items()
    }
    score = plain.SCORES[criterion]
    for column, pairs in stumps.items():
        rivals = [
            min(score(c) for c, _ in each) for other, each in finalists.items() if other != column
        ]
        for pair in pairs:
            wins = (
                pair in finalists[column] and max(rivals, default=0) - score(pair[0]) < plain.SAME
            )
            assert bool(check(table, pair[1], learner)) == (wins and len(table.classes) > 1)


def test_a_verdict_can_be_confirmed_by_hand():
    tree = nested(fit(WEATHER, ID3()))
    below = node("Humidity", "No", "Yes", values=["High", "Normal"])
    tree["children"][2] = node("Windy", below, below, values=["False", "True"])
    verdict = check(WEATHER, tree, ID3())
    assert str(verdict).split("\n") == [
        "failed: 1 fault",
        "at Outlook = Sunny: Windy is not the best by gain",
        "  rows here: No 3, Yes 2",
        "  taken: Windy, score 0.019973, branches [2, 1] [1, 1]",
        "  best : Humidity, score 0.970951, branches [3, 0] [0, 2]",
        "  see  : explain --node 3",
    ]
    assert verdict.to_json()["failures"][0]["best"] == {
        "test": "Humidity",
        "score": close(0.9709505944546686),
        "branches": [[3, 0], [0, 2]],
        "unknown": 0,
    }


def test_the_tutorials_bonus_tree_is_refuted_and_its_correction_passes():
    entry = json.loads((GOLDEN / "tutorial.json").read_text("utf-8"))["entries"][-1]
    learner = ID3("gain_ratio", discretize="once")
    finding, *below = check(data("tennis"), entry["printed"], learner).failures
    assert [each.kind for each in below] == ["not-best", "should-split", "should-split"]
    assert (finding.kind, finding.path) == (
        "inadmissible",
        ("Temperature <= 83", "Outlook = Sunny"),
    )
    assert finding.best["test"] == "Humidity <= 70"
    assert check(data("tennis"), entry["true"], learner)


@pytest.mark.parametrize(
    ("table", "tree", "learner", "expected"),
    [
        *(
            (line([1, 5], "ab"), node("x", "a", "b", threshold=t), ID3(), [])
            for t in (1, 3.3, 4.999)
        ),
        (
            line([1, 5], "ab"),
            node("x", "a", "b", threshold=5),
            ID3(),
            ["inadmissible", "should-split"],
        ),
        (line([1, 5], "aa"), node("x", "a", "a", threshold=1), ID3(), ["should-be-leaf"]),
        (
            line([1, 5], "ab"),
            node("x", "a", "b", threshold=1),
            ID3(max_depth=0),
            ["should-be-leaf"],
        ),
        (line([1, 5], "ab"), node("x", "a", "b", threshold=1), ID3(min_leaf=2), ["should-be-leaf"]),
        (line([1, 1], "ab"), node("x", "a", "b", threshold=1), ID3(), ["should-be-leaf"]),
        (line([1, 5], "ab"), node("x", "b", "a", threshold=1), ID3(), ["wrong-label"] * 2),
        (line("uu", "ab"), leaf("b"), ID3(), []),
        (line("uuu", "abb", weights=[0.3, 0.1, 0.2]), leaf("a"), ID3(), []),
        (line("uuu", "abb", weights=[0.3, 0.1, 0.2 + 1e-8]), leaf("a"), ID3(), ["wrong-label"]),
        (line("uuu", "abb", weights=[1e12, 1e12, 1]), leaf("a"), ID3(), ["wrong-label"]),
        (line("uvw", "abb"), node("x", "a", "b", values=["u", "v"]), ID3(), ["missing-branch"]),
        (line("uvw", "abb"), node("x", "a", "b", equals="u"), ID3(), ["wrong-form"]),
        (line("uvw", "abb"), node("x", "a", "b", equals="u"), CART(), []),
        (line("uvw", "abb"), node("x", "a", "b", "b", values=[*"uvw"]), CART(), ["wrong-form"]),
        (line("uvw", "abb"), node("x", "b", "a", equals="v"), CART(), ["not-best", "should-split"]),
        (line("uv", "ab"), node("x", "a", "b", equals="u"), ID3(), []),
        (
            line("uv", "ab"),
            node("x", "a", "b", node("x", "a", values=["u"]), values=[*"uvw"]),
            ID3(),
            ["should-be-leaf"],
        ),
        (line("uu", "ab"), node("x", "a", values=["u"]), ID3(), []),
        (
            line("uu", "ab"),
            node("x", node("x", "a", values=["u"]), values=["u"]),
            ID3(),
            ["should-be-leaf"],
        ),
        (
            to_table([[*"uua"], [*"uvb"]]),
            node("x0", node("x1", "a", "b", values=[*"uv"]), values=["u"]),
            ID3(),
            ["inadmissible"],
        ),
        (line([1, 2], [0, 1]), node("x", "0", {"class": 1.0}, threshold=1), ID3(), []),
        (line(DATES[:2], "ab"), node("x", "a", "b", threshold="1999-01-01"), ID3(), []),
        (line("uuv", "aab", weights=[0.5, 0.5, 1]), leaf("a"), ID3(), []),
        (line("uuv", "aab", weights=[0.5, 0.5001, 1.0001]), leaf("a"), ID3(), ["should-split"]),
        (
            line("uuv", "aab", weights=[0.5, 0.4999, 1]),
            node("x", "a", "b", values=[*"uv"]),
            ID3(),
            ["should-be-leaf"],
        ),
    ],
)
def test_small_verdicts(table, tree, learner, expected):
    assert kinds(table, tree, learner) == expected


def test_stopping_at_zero_gain_is_an_option():
    for table in (line("uuvv", "abab"), line("uuvv", "abab", weights=[1.1, 2.2, 3.3, 6.6])):
        assert kinds(table, leaf("b"), ID3()) == ["should-split"]
        assert check(table, leaf("b"), ID3(), allow_zero_gain_stop=True)
    assert not check(line("uuvv", "abbb"), leaf("b"), ID3(), allow_zero_gain_stop=True)
    with refuses("does not apply to c45"):
        check(table, leaf("b"), C45(), allow_zero_gain_stop=True)


def test_a_threshold_chosen_once_must_be_the_same_in_the_whole_tree():
    rows = [
        [g, x, label]
        for g, labels in (("u", "aba"), ("v", "cdc"))
        for x, label in zip((1, 2, 3), labels)
    ]

    def tree(first, second):
        sides = [node("x1", c, c, threshold=t) for c, t in (("a", first), ("c", second))]
        return node("x0", *sides, values=["u", "v"])

    verdicts = [
        bool(check(to_table(rows), tree(*pair), ID3(discretize="once")))
        for pair in ((1, 1), (2, 2), (1, 2))
    ]
    assert verdicts == [True, True, False]


def test_what_cannot_be_decided_is_unchecked_and_never_passed():
    wide = check(line("abcdefghijk", "abc" * 4), leaf("a"), CART())
    assert (wide.status, bool(wide), str(wide)[:9]) == ("unchecked", False, "unchecked")
    statuses = [
        check(t, fit(t, CART())).status
        for t in (line("abcdefghijk"[:n], "abc" * 4) for n in (10, 11))
    ]
    assert statuses == ["passed", "unchecked"]


@pytest.mark.parametrize(
    ("grown", "claimed", "hint"),
    [
        (ID3("gain_ratio"), ID3(), "--criterion gain_ratio"),
        (ID3(), ID3("gain_ratio"), "--criterion gain)"),
        (ID3("gain_ratio", discretize="once"), ID3("gain_ratio"), "--discretize once"),
        (ID3("gain_ratio"), ID3("gain_ratio", discretize="once"), "--discretize node"),
        (ID3("gain_ratio"), CART(), "(--algorithm id3 --criterion gain_ratio)"),
        (CART("gain"), ID3(), "--algorithm cart"),
        (ID3("gini"), CART(), "--algorithm id3"),
        (ID3(max_depth=1), ID3(), "--max-depth 1"),
        (ID3(min_leaf=5), ID3(), "--min-leaf 5"),
        (C45(snap=False), C45(), "--no-snap"),
        (C45(), C45(binary=True), "--no-binary"),
        (C45(), C45(min_leaf=5), "--min-leaf 2"),
    ],
)
def test_a_failure_names_a_dialect_that_would_pass(grown, claimed, hint):
    verdict = check(data("tennis"), fit(data("tennis"), grown), claimed)
    assert any(hint in dialect for dialect in verdict.valid_if), str(verdict)
    assert not any("zero gain" in dialect for dialect in verdict.valid_if)


def test_under_gini_a_threshold_must_be_the_best_by_gini():
    differing = 0
    for labels in product("abc", repeat=4):
        table = line(range(9), [*"aab", *labels, *"bc"])
        by_gain, by_gini = (fit(table, ID3(each, max_depth=1)) for each in ("gain", "gini"))
        scores = [plain.gini_gain([n.weights for n in t.nodes[1:]]) for t in (by_gain, by_gini)]
        differing += scores[1] - scores[0] > plain.SAME
        assert bool(check(table, by_gain, by_gini.learner)) == (scores[1] - scores[0] < plain.SAME)
    assert differing
