import json
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtref
from dtref.estimator import TreeClassifier, TreeRegressor
from dtref.evaluate import cross_validate, holdout
from dtref.evaluate.trials import stratified_folds

from ..support import TENNIS, close, data, line, refuses
from ..support.strategies import learners, raw_tables, to_table


def test_the_figures_of_a_confusion_matrix_worked_by_hand():
    tree = dtref.fit(line("uvvw", "abbc"), dtref.ID3())
    result = holdout(tree, line("uuuuvvvvvvu", [*"aaababbbbd", None]))
    assert (result.classes, result.confusion) == (
        tuple("abcd"),
        ((3, 1, 0, 0), (1, 4, 0, 0), (0,) * 4, (0, 1, 0, 0)),
    )
    assert (result.accuracy, result.baseline, result.kappa) == close(
        (0.7, 0.5, (0.7 - 0.46) / 0.54)
    )
    assert result.precision == ({"a": 3 / 4, "b": 4 / 6, "c": None, "d": None})
    assert result.recall == ({"a": 3 / 4, "b": 4 / 5, "c": None, "d": 0})
    assert result.f1 == ({"a": 3 / 4, "b": 8 / 11, "c": None, "d": 0})
    assert "accuracy  0.700  (majority baseline 0.500)" in str(result)
    with refuses("no test row"):
        holdout(tree, line("u", [None]))


@given(
    st.lists(st.sampled_from("abc"), min_size=5, max_size=40), st.integers(2, 5), st.integers(0, 3)
)
def test_folds_divide_each_class_evenly(labels, folds, seed):
    parts = stratified_folds(line(range(len(labels)), labels), folds, seed)
    assert sorted(row for part in parts for row in part) == list(range(len(labels)))
    for label in set(labels):
        counts = [sum(labels[row] == label for row in part) for part in parts]
        assert max(counts) - min(counts) <= 1


@given(raw_tables(missing=False).filter(lambda rows: len(rows) > 3), learners)
def test_nothing_is_learnt_from_a_test_fold(rows, learner):
    """Each fold's answers are those of a tree whose table never held that fold's rows."""
    table, expected = to_table(rows), Counter()
    for fold in stratified_folds(table, 3, 7):
        tree = dtref.fit(to_table([row for i, row in enumerate(rows) if i not in fold]), learner)
        expected.update((rows[i][-1], dtref.classify(tree, table.rows()[i])) for i in fold)
    result = cross_validate(table, learner, folds=3, seed=7)
    assert result.confusion == tuple(
        tuple(expected[a, p] for p in table.classes) for a in table.classes
    )


def test_the_command(cli):
    report = json.loads(cli("evaluate", TENNIS, "--test", TENNIS, "--json")[1])
    assert (report["accuracy"], report["kappa"], report["confusion"]) == (1, 1, [[5, 0], [0, 9]])
    outputs = [
        cli("evaluate", TENNIS, "--folds", 3, "--seed", seed)[1].split("\n", 1)[1]
        for seed in (0, 0, 1, 2)
    ]
    assert outputs[0] == outputs[1]
    assert len(set(outputs)) > 1


def test_many_classes_still_print():
    def printed(classes):
        table = line(range(classes), [f"a long class {i:02}" for i in range(classes)])
        return str(holdout(dtref.fit(table, dtref.ID3()), table))

    assert " 5 a long class 04  0  0  0  0  1" in printed(5)
    assert "too wide" in printed(31)


ROWS = data("tennis").rows()
LABELS = [row.pop("Decision") for row in ROWS]


def test_the_estimator_on_plain_lists():
    model = TreeClassifier(dtref.ID3("gini"), max_depth=5).fit(ROWS, LABELS)
    assert model.tree_.nodes == dtref.fit(data("tennis"), dtref.ID3("gini")).nodes
    assert (list(model.classes_), model.score(ROWS, LABELS)) == (["No", "Yes"], 1)
    assert list(model.predict([dict(reversed(row.items())) for row in ROWS])) == LABELS
    assert list(model.predict_proba([["Sunny", 70, None, "Weak"]])[0]) == close([0.6, 0.4])
    assert sum(model.feature_importances_) == close(1)
    assert pickle.loads(pickle.dumps(model)).tree_ == model.tree_
    assert model.score(ROWS[:2], ["No", "Yes"], [3, 1]) == 0.75


def test_parameters_weights_and_codes():
    model = TreeClassifier().set_params(algorithm="id3", nominal=["x0"])
    assert (
        repr(TreeClassifier(**model.get_params()))
        == "TreeClassifier(algorithm='id3', nominal=['x0'])"
    )
    model.fit([[1], [2], [3]], [7, 8, 9], sample_weight=[1, 2, 0])
    assert str(model.tree_) == "x0 = 1: 7 (1)\nx0 = 2: 8 (2)"
    assert list(model.classes_) == [7, 8, 9]
    with pytest.warns(UserWarning, match="scaled to average 1"):
        TreeClassifier().fit(ROWS, LABELS, [1 / 14] * 14)
    assert TreeClassifier().fit([{"class": 1}], ["a"]).tree_.target == "class_"


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda m: m.predict(ROWS), "not fitted"),
        (lambda m: m.set_params(depth=1), "a parameter must be one of"),
        (lambda m: m.set_params(alpha=1).fit(ROWS, LABELS), "'alpha' does not apply to c45"),
        (lambda m: m.fit(ROWS, None), "y is None"),
        (lambda m: m.fit(ROWS, LABELS[1:]), "14 rows and y has 13"),
        (lambda m: m.fit([1, 2], [1, 2]), "Reshape"),
        (lambda m: m.fit([[]], [1]), "no rows or no columns"),
        (lambda m: m.fit("text", [1]), "the rows of X must be a list"),
        (lambda m: m.fit([[1]], [None]), "no class in row 1"),
        (lambda m: m.fit([[1]], [0.5]), "continuous"),
        (lambda m: m.fit([[1]], [1], [0]), "every sample weight is zero"),
        (lambda m: m.fit([[1]], [1]).predict([[1, 2]]), "X has 2 features"),
    ],
)
def test_the_estimator_refuses(action, words):
    with refuses(words):
        action(TreeClassifier())


def test_holdout_never_scores_against_an_attribute():
    rows = [[1, 5, 10], [2, 5, 20], [3, 5, 30]]
    tree = dtref.fit(dtref.Table.from_rows(rows, ["area", "age", "price"], task="regression"))
    without = dtref.Table.from_rows([row[:2] for row in rows], ["area", "age"], task="regression")
    with refuses("the table lacks the target, 'price'"):
        holdout(tree, without)
    renamed = dtref.Table.from_rows(rows, ["area", "age", "paid"], task="regression")
    assert holdout(tree, renamed).rmse == 0


def test_cross_validation_chooses_alpha_by_as_many_folds_as_the_rows_fill():
    table = dtref.Table.from_rows(list(zip(range(8), "aaaabbbb")), ["x", "y"])
    assert cross_validate(table, dtref.CART(alpha="cv"), folds=2).leaves == 2


def test_an_estimator_keeps_the_class_of_its_learner():
    class Never(dtref.CART):
        def best(self, rows, attributes):
            return None

    rows, labels = [[1], [2], [3], [4]], list("aabb")
    tree = TreeClassifier(Never(), max_depth=3).fit(rows, labels).tree_
    assert (tree.leaves, type(tree.learner), tree.learner.max_depth) == (1, Never, 3)
    assert TreeClassifier(dtref.induce.ID3()).fit(rows, labels).tree_.leaves == 2
    with refuses("'prune' does not apply to cart"):
        TreeClassifier(Never(), prune=False).fit(rows, labels)


@pytest.mark.parametrize("scale", [1e-170, 1, 1e200])
def test_r2_does_not_depend_on_the_scale(scale):
    """Answering 0 for 1 and 3 misses by 10 in squares, where their mean misses by 2."""
    model = TreeRegressor().fit([[1], [2]], [0, 0])
    assert model.score([[1], [2]], [scale, 3 * scale]) == pytest.approx(1 - 10 / 2)


def test_simplify_is_true_or_false():
    with refuses("simplify must be True or False"):
        dtref.to_rules(dtref.fit(dtref.sample("weather")), simplify="false")
