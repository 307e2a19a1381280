"""A bare copy is the package's ID3, and the two can be used together."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtref
from dtref.oracle import check

from ..support import AWKWARD, TENNIS, data, refuses
from ..support.strategies import NOMINAL, NUMERIC, criteria, probes, raw_tables, weights_for

OPTIONS = st.fixed_dictionaries(
    {
        "criterion": criteria,
        "thresholds": st.sampled_from(["observed", "midpoint"]),
        "min_leaf": st.sampled_from([1, 1, 2, 0.5, 0]),
        "max_depth": st.sampled_from([None, None, 0, 2]),
    }
)


@given(raw_tables(pools=(*NUMERIC, *NOMINAL, AWKWARD[:4], [True, False])), OPTIONS, st.data())
def test_a_bare_copy_equals_the_packages_id3(bare, rows, options, data):
    """The package adds exact ties, which only scores under 1e-12 apart could show."""
    names, weights = [f"x{i}" for i in range(len(rows[0]))], data.draw(weights_for(rows))
    table = dtref.Table.from_rows(rows, names, weights=weights)
    full = dtref.fit(table, dtref.ID3(**options))
    plain = bare.tables.Table.from_rows(rows, names, weights=weights)
    tree = bare.induce.fit(plain, bare.induce.ID3(**options))
    assert (str(tree), str(bare.rules.to_rules(tree))) == (str(full), str(dtref.to_rules(full)))
    assert dtref.loads(bare.trees.dumps(tree)) == full
    assert bare.trees.loads(dtref.dumps(full)) == tree == bare.trees.loads(bare.trees.dumps(tree))
    for row in data.draw(probes(table)):
        assert bare.predict.probabilities(tree, row) == dtref.probabilities(full, row)
        assert str(bare.predict.trace(tree, row)) == str(dtref.trace(full, row))
        label = dtref.classify(full, row)
        assert bare.predict.classify(tree, row) == bare.rules.to_rules(tree).classify(row) == label


def test_a_bare_copy_leaves_out_a_row_of_weight_0(bare):
    rows, names = [["w", "c"], ["u", "a"], ["v", "b"]], ["x", "y"]
    tree = bare.induce.fit(
        bare.tables.Table.from_rows(rows, names, weights=[0, 3, 2]), bare.induce.ID3()
    )
    assert str(tree) == "x = u: a (3)\nx = v: b (2)"
    assert bare.predict.probabilities(tree, {"x": "w"}) == {"a": 0.6, "b": 0.4}
    full = dtref.fit(dtref.Table.from_rows(rows, names, weights=[0, 3, 2]), dtref.ID3())
    assert dtref.loads(bare.trees.dumps(tree)) == full


def tennis_for(kernel):
    rows = data("tennis").rows()
    return kernel.tables.Table.from_rows([list(row.values()) for row in rows], list(rows[0]))


def test_the_commands_open_a_bare_copys_tree(bare, cli, write):
    tree = bare.induce.fit(tennis_for(bare), bare.induce.ID3("gain_ratio"))
    model = write(bare.trees.dumps(tree), "model.json")
    assert cli("check", TENNIS, model)[1].startswith("passed")
    assert cli("predict", model, TENNIS)[1].split()[1:] == data("tennis").targets()


def test_the_package_takes_the_kernels_table_learner_and_tree():
    full, row = dtref.fit(data("tennis"), dtref.ID3()), data("tennis").rows()[0]
    assert dtref.fit(tennis_for(dtref), dtref.induce.ID3()) == full
    assert dtref.induce.fit(tennis_for(dtref), dtref.C45()) == dtref.fit(data("tennis"))
    tree = dtref.induce.fit(data("tennis"), dtref.induce.ID3())
    assert (dtref.classify(tree, row), str(dtref.to_rules(tree))) == (
        "No",
        str(dtref.to_rules(full)),
    )
    assert (dtref.loads(dtref.dumps(tree)), bool(check(data("tennis"), tree))) == (full, True)
    with refuses("give dtref.loads(dtref.dumps(tree))", dtref.ModelError):
        dtref.feature_importance(tree)


@pytest.mark.parametrize(
    "learner", [dtref.C45(laplace=True), dtref.CART(), dtref.CHAID(1, 1)], ids=str
)
def test_the_kernels_functions_serve_every_single_tree(learner):
    table = data("homework")
    tree = dtref.fit(table, learner)
    assert dtref.rules.to_rules(tree, top=3) == dtref.to_rules(tree, top=3)
    assert dtref.loads(dtref.trees.dumps(tree)) == tree
    for row in [*table.rows(), dict.fromkeys(table.rows()[0])]:
        assert dtref.predict.probabilities(tree, row) == dtref.probabilities(tree, row)
        assert dtref.predict.classify(tree, row) == dtref.classify(tree, row)


def test_a_call_that_needs_a_layer_above_fails_loudly():
    table = data("tennis")
    tree, forest = dtref.fit(table), dtref.fit(table, dtref.Forest(2))
    for call in (
        lambda: dtref.induce.fit(table),
        lambda: dtref.induce.fit(table, None),
        lambda: dtref.induce.fit(table, dtref.C45(), class_weight="balanced"),
        lambda: dtref.induce.fit(dtref.sample("rents"), dtref.induce.ID3()),
        lambda: dtref.rules.to_rules(tree, simplify=True),
        lambda: dtref.predict.classify(forest, table.rows()[0]),
    ):
        with pytest.raises((TypeError, dtref.Error)):
            call()


@pytest.mark.parametrize(
    ("table", "learner"),
    [
        (data("tennis"), dtref.C45()),
        (data("tennis"), dtref.Forest(2)),
        (data("homework"), dtref.ID3()),  # it has dates
        (data("tennis", fold_case=True), dtref.ID3()),
    ],
)
def test_a_bare_copy_refuses_a_model_that_it_would_answer_otherwise(bare, table, learner):
    text = dtref.dumps(dtref.fit(table, learner))
    assert json.loads(text)["format"] == "dtref"
    with pytest.raises(bare.errors.ModelError):
        bare.trees.loads(text)
