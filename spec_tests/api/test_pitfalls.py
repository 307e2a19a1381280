"""Ways in which published tree tools go wrong, each with its right result."""

import copy
import os
import pickle
import subprocess
import sys

import pytest

import dtref
from dtref import classify, fit, to_rules
from dtref.export import export
from dtref.show import draw

from ..support import AWKWARD, ROOT, TENNIS, awkward_table, chain, close, data, line, refuses
from ..support.exported import python_classes, sql_classes
from ..support.strategies import to_table

separating = pytest.mark.parametrize(
    "learner", [dtref.ID3(), dtref.ID3(thresholds="midpoint"), dtref.CART()]
)


def every_answer(tree, row):
    rules = to_rules(tree).classify(row)
    return {classify(tree, row), rules, *python_classes(tree, [row]), *sql_classes(tree, [row])}


@separating
def test_every_threshold_is_tried(learner):
    assert 3 <= fit(line(range(1, 22), "aaa" + "b" * 18), learner).nodes[0].threshold < 4


@separating
def test_a_numeric_attribute_is_used_again(learner):
    leaves = [
        node.weights for node in fit(line([1, 2, 3], "aba"), learner).nodes if not node.children
    ]
    assert leaves == [(1, 0), (0, 1), (1, 0)]


@separating
def test_xor_is_learnt_and_a_constant_is_never_tested(learner):
    table = to_table([["k", a, b, a != b] for a in "uv" for b in "uv"])
    tree = fit(table, learner)
    assert all(classify(tree, row) is row["class"] for row in table.rows())
    assert {node.attribute for node in tree.nodes} == {"x1", "x2", None}


@separating
@pytest.mark.parametrize(
    "pair",
    [
        (0.3, 0.1 + 0.2),
        (1.6e308, 1.7e308),
        (0, 5e-324),
        (1700000000, 1700000030),
        (2**53, 2**53 + 1),
        (2**62 + 1, 2**62 + 2),
    ],
)
def test_close_and_huge_numbers_are_separated(learner, pair, tmp_path):
    dtref.save(fit(line(pair, "ab"), learner), tmp_path / "model.json")
    tree = dtref.load(tmp_path / "model.json")
    assert pair[0] <= tree.nodes[0].threshold < pair[1]
    assert [every_answer(tree, {"x": value}) for value in pair] == [{"a"}, {"b"}]


def test_c45_keeps_its_minimum_but_only_j48_its_gap():
    assert fit(line([1, 2], "ab")).leaves == 1
    for low, high in ((0.3, 0.300001), (2**53, 2**53 + 1)):
        table = line([low] * 9 + [high] * 9, "a" * 9 + "b" * 9)
        assert [fit(table, dtref.C45(j48=j48)).leaves for j48 in (False, True)] == [2, 1]


@separating
def test_a_printed_threshold_is_not_rounded(learner):
    tree = fit(line([0.6, 0.7], "ab"), learner)
    assert float(str(tree).split()[2].rstrip(":")) == tree.nodes[0].threshold
    assert float(str(to_rules(tree)).split()[3]) == tree.nodes[0].threshold
    assert every_answer(tree, {"x": 0.65}) == {"b"}


def test_any_string_is_a_name_a_value_or_a_class(tmp_path):
    table = awkward_table()
    tree = fit(table, dtref.ID3())
    dtref.save(tree, tmp_path / "model.json")
    assert dtref.load(tmp_path / "model.json") == tree
    assert len(str(tree).splitlines()) == len(tree.nodes) - 1
    assert "\x1b" not in str(tree) + str(to_rules(tree))
    assert every_answer(tree, table.rows()[4]) == {AWKWARD[1]}


def test_names_that_would_collide_as_identifiers_stay_distinct():
    rows = [[1, 1, "a"], [1, 2, "b"], [2, 1, "c"], [2, 2, "c"]]
    tree = fit(dtref.Table.from_rows(rows, ["w (kg)", "w-kg", "class"]), dtref.ID3())
    assert every_answer(tree, {"w (kg)": 1, "w-kg": 2}) == {"b"}


@pytest.mark.parametrize(
    "labels", [[0, 1, 1], [0.5, 2.0, 2.0], [False, True, True], ["00", "1.0", "1.0"]]
)
def test_labels_keep_their_type_and_spelling(labels, tmp_path):
    dtref.save(fit(line([1, 2, 3], labels), dtref.ID3()), tmp_path / "model.json")
    assert repr(classify(dtref.load(tmp_path / "model.json"), {"x": 3})) == repr(labels[2])


def test_columns_are_bound_by_name(cli, write):
    cli("fit", TENNIS, "-o", "model.json")
    rows = [text.split(",") for text in TENNIS.read_text().split()]
    backward = write("\n".join(",".join(reversed(row)) for row in rows))
    assert cli("predict", "model.json", backward)[1].split() == [row[-1] for row in rows]
    status, _, message = cli(
        "predict", "model.json", write("\n".join(",".join(row[1:]) for row in rows))
    )
    assert status == 2
    assert "lacks: Outlook" in message


def test_an_unseen_value_gets_the_weights_of_the_node():
    tree = fit(line("uvv", "abb"), dtref.ID3())
    assert dtref.probabilities(tree, {"x": "w"}) == close({"a": 1 / 3, "b": 2 / 3})
    assert "unseen" in str(dtref.trace(tree, {"x": "w"}))
    assert every_answer(tree, {"x": "w"}) == {"b"}


def test_a_missing_value_gets_the_blend():
    tree = fit(line("uuuuuvvvv", "aaabbbbbb"), dtref.ID3())
    assert dtref.probabilities(tree, {"x": None})["b"] == close(6 / 9)
    assert every_answer(tree, {"x": None}) == {"b"}


@separating
def test_a_mostly_missing_column_is_discounted(learner):
    rows = list(zip(["u", *[None] * 6, "v"], "uuuuuvvv", "aaaabbbb"))
    assert fit(to_table(rows), learner).nodes[0].attribute == "x1"


def test_a_numeric_column_with_blanks_stays_numeric(write):
    table = dtref.read(write("age,class\n22,a\n,a\n38,b\n"))
    assert [row["age"] for row in table.rows()] == [22, None, 38]


def test_an_id_column_is_named(cli, write):
    _, _, message = cli("fit", write("who,class\nann,a\nbo,a\ncy,b\ndi,b\n"))
    assert "column 'who' looks like an ID" in message
    assert "--ignore" in message


def test_ties_do_not_depend_on_the_hash_seed(write):
    path = write("p,q,class\nu,u,b\nu,u,a\nv,v,c\nw,w,c\n")
    command = [sys.executable, "-m", "dtref", "fit", path, "--algorithm", "cart"]
    outputs = {
        subprocess.run(
            command,
            cwd=ROOT,
            env={**os.environ, "PYTHONHASHSEED": seed},
            capture_output=True,
            text=True,
        ).stdout
        for seed in "123"
    }
    assert outputs == {"p = u: a (2/1)\np != u: c (2)\n"}


@pytest.mark.parametrize("kind", ["uv", (0, 1)])
@pytest.mark.parametrize("better", [0, 1])
def test_a_difference_of_5e_10_is_no_tie(kind, better):
    firsts = [(1, 1), (24, 29)] if better == 0 else [(24, 29), (1, 1)]
    rows = [
        [*(kind[i >= first[c]] for first in firsts), c] for c in (0, 1) for i in range((90, 113)[c])
    ]
    assert fit(to_table(rows), dtref.ID3(max_depth=1)).nodes[0].attribute == f"x{better}"


@pytest.mark.long
@pytest.mark.slow
def test_a_deep_tree_does_everything(tmp_path):
    tree = fit(chain(), dtref.ID3())
    assert (tree.depth, len(str(tree).splitlines()), len(to_rules(tree))) == (1199, 2398, 1200)
    assert every_answer(tree, {"x": 1199}) == {"b"}
    assert dtref.probabilities(tree, {"x": None})["a"] == close(0.5)
    dtref.save(tree, tmp_path / "model.json")
    copies = [
        dtref.load(tmp_path / "model.json"),
        pickle.loads(pickle.dumps(tree)),
        copy.deepcopy(tree),
    ]
    assert {tree, *copies} == {tree}
    assert repr(tree) == "<Tree for 'class': 2,399 nodes, 1,200 leaves, by ID3>"
    assert "Size of the tree : \t2399" in export(tree, "weka")
    assert export(tree, "c").count(".0, 1198LL}") == 1
    assert draw(tree, "dot").count("->") == 2398
    mermaid = draw(tree, "mermaid")  # it fills whichever of Mermaid's two limits comes first
    assert 0.95 < max(mermaid.count("-->") / 500, len(mermaid) / 50_000) <= 1
    assert "leaves folded" in draw(tree)


def test_siblings_of_one_class_are_merged():
    tree = fit(line([0, 0, 0, 1, 1, 1], "aaaaab"), dtref.ID3())
    assert tree.leaves == 2
    assert (
        str(to_rules(tree, simplify=True)) == "IF TRUE THEN class = a (support 6, confidence 83.3%)"
    )
    merged = to_rules(fit(line("uvw", "aab"), dtref.ID3()), simplify=True)
    assert [(str(rule.conditions[0]), rule.support) for rule in merged] == [
        ("x != w", 2),
        ("x = w", 1),
    ]


def test_models_share_no_state_and_nothing_is_printed_or_written(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    first = fit(data("tennis"))
    text = str(first)
    fit(data("homework"), dtref.CART())
    assert (list(tmp_path.iterdir()), *capfd.readouterr()) == ([], "", "")
    dtref.save(first, "first.json")
    assert str(dtref.load("first.json")) == text
    with refuses("cannot assign", AttributeError):
        first.nodes = ()
