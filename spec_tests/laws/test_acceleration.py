"""The accelerators change no result. The other laws run both with them and without."""

import json
import weakref
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import dtref
from dtref import C45, CART, ID3
from dtref.ensembles.losses import _for_classes
from dtref.quick.log_loss import by_column
from dtref.show import explain

from ..support import both_ways, close
from ..support.strategies import NOMINAL, NUMERIC, learners, probes, tables, to_table

MANY_VALUES = [f"v{i:02}" for i in range(13)]
any_tables = tables(most=40) | tables(most=60, pools=(*NUMERIC, *NOMINAL, MANY_VALUES))


@settings(max_examples=3 * settings().max_examples)
@given(any_tables, learners)
def test_the_trees_are_equal(table, learner):
    """Only attributes and cuts that could not have won are left out of the crosstabs."""
    plain, quick = both_ways(lambda: dtref.fit(table, learner))
    assert plain == quick


@pytest.mark.parametrize(
    "learner",
    [ID3(), ID3("gini", min_leaf=3), ID3("gain_ratio"), ID3(discretize="once"), CART(), C45()],
)
@pytest.mark.parametrize(("missing", "weights"), [(0, [1]), (0.1, [1]), (0.1, [0, 0.3, 1, 2])])
def test_the_trees_are_equal_on_hundreds_of_rows(learner, missing, weights):
    """Past 255 rows the packed counts are added in batches, and sorted orders are inherited."""
    random = Random(0)
    rows = [
        ["uvw"[i * i % 3], i * 37 % 31, "pq"[i % 7 < 2], "abc"[(i % 7 + i % 5 // 4) % 3]]
        for i in range(600)
    ]
    rows = [[None if random.random() < missing else cell for cell in row] for row in rows]
    table = to_table(rows, [random.choice(weights) for _ in rows])
    plain, quick = both_ways(lambda: dtref.fit(table, learner))
    assert plain == quick


WEIGHTS = [
    [1],
    [1],
    [0, 1, 2, 3, 7],
    [1, 1, 1, 1, 1, 15],
    [0.3, 1, 2.5],
    [1e-7, 1, 1e6],
    [1, 3, 1e12],
]


def larger_table(random, task):
    """Hundreds of rows, in which ties, twin columns, steps and outliers invite a wrong bound."""
    size, missing = random.randint(110, 400), random.choice([0, 0, 0.02, 0.3])
    levels, noise = random.choice([2, 3, 10]), random.choice([0, 0.1, 0.5, 1])
    scale, rows = random.choice([1, 1, 1e-8, 1e9]), []
    for i in range(size):
        x, group = random.random(), random.choice("uvwx")
        cells = [x, round(x, 1), -x, i % 37, random.gauss(0, 1), group, "pq"[i % 7 < 2]]
        level = int(x * 5) + (group == "u") + (i % 37 > 30)
        level = (random.randrange(levels) if random.random() < noise else level) % levels
        number = scale * (level + noise * random.random() + 50 * (random.random() < noise / 50))
        cells = [None if random.random() < missing else cell for cell in cells]
        rows.append([*cells, number if task == "regression" else f"c{level}"])
    weights = random.choices(random.choice(WEIGHTS), k=size)
    return dtref.Table.from_rows(rows, list("abcdefgy"), weights=weights, task=task)


def larger_case(seed):
    random = Random(seed)
    options = {"min_leaf": random.choice([1, 1, 2, 20]), "max_depth": random.choice([2, 5])}
    task, learner = [
        ("classification", ID3(random.choice(["gain", "gini", "gain_ratio"]), **options)),
        ("classification", C45(mdl=random.random() < 0.7, **options)),
        ("classification", CART(**options)),
        ("regression", CART(**options)),
        (random.choice(["classification", "regression"]), dtref.Forest(trees=2, **options)),
        ("regression", dtref.Boosting(rounds=2, **options)),
    ][seed % 6]
    return larger_table(random, task), learner


@pytest.mark.parametrize(
    "seed",
    [  # the plain code takes as long over one of these tables as over all the rest
        pytest.param(seed, marks=[pytest.mark.long] * (seed == 48))
        for seed in range(settings().max_examples // 2)
    ],
)
def test_the_models_and_their_answers_are_equal_on_larger_tables(seed):
    """Only here are blocks of rows bounded, ranges of cuts halved, and whole weights packed."""
    table, learner = larger_case(seed)
    answer = dtref.classify if table.classes else dtref.estimate
    rows = table.rows()[:40]
    rows += [{**row, "a": None, "b": None, "c": None, "f": None} for row in rows]

    def work():
        model = dtref.fit(table, learner)
        chances = [dtref.probabilities(model, row) for row in rows if table.classes]
        return model, chances, [answer(model, row) for row in rows]

    plain, quick = both_ways(work)
    assert plain == quick


@given(tables(most=40), st.sampled_from([dtref.AdaBoost(rounds=3), dtref.Boosting(rounds=2)]))
def test_rows_that_end_together_are_asked_once_to_the_same_effect(table, learner):
    """A row's answer depends only on its leaf, unless it meets a missing cell on the way."""
    plain, quick = both_ways(lambda: dtref.fit(table, learner))
    assert plain == quick


@pytest.mark.parametrize("seed", range(6))
def test_a_forest_scores_the_rows_outside_its_bags_alike(seed):
    """Rows at one leaf share its answer, but each keeps its own target."""
    table = larger_table(Random(seed), ["classification", "regression"][seed % 2]).take(range(60))
    plain, quick = both_ways(lambda: dtref.fit(table, dtref.Forest(trees=3)).out_of_bag)
    assert plain == quick
    assert plain.rows > 20


SHORT = ["0", "-0", "7", "1.5", "1.500", "1e5", "1E-7", "?"]
OTHER = ["007", "-07", "+7", "1,500", ".5", "1e400", "9007199254740993", "1_0", "1٣", "inf", "5%"]
NUMERALS = st.sampled_from(SHORT) | st.sampled_from(OTHER)


@given(st.lists(NUMERALS, min_size=1, max_size=4), st.sampled_from([None, ".", ","]))
@example(["1.500", "7"], ",")
@example(["7", "007"], None)
@example(["9007199254740993"], None)
@example(["1e400", "7"], None)
@example(['"1\n2"', "7"], None)
def test_a_column_of_numbers_is_read_alike(tmp_path_factory, cells, decimal):
    """A column is read at once only if no cell of it needs a closer look."""
    path = tmp_path_factory.getbasetemp() / "numerals.csv"
    path.write_text("size;class\n" + "".join(f"{cell};a\n" for cell in cells), "utf-8")

    def read():
        try:
            table = dtref.read(path, decimal=decimal)
        except dtref.DataError as error:
            return str(error)
        return table.attributes, repr(table.cells), table.notes, table.reading

    plain, quick = both_ways(read)
    assert plain == quick


def figures(record):
    """Flatten JSON, so that its numbers can be compared within rounding."""
    if isinstance(record, dict):
        record = list(record.items())
    if isinstance(record, (list, tuple)):
        return [figure for part in record for figure in figures(part)]
    return [record]


@given(any_tables, learners)
def test_the_working_is_equal(table, learner):
    """It asks for every attribute's crosstab, and for the cuts that were merged away."""
    plain, quick = both_ways(lambda: json.loads(explain(table, learner).render("json")))
    assert figures(quick) == [close(x) if isinstance(x, float) else x for x in figures(plain)]


@given(any_tables, learners, st.data())
def test_the_classes_are_equal(table, learner, data):
    """The shortcut asks the same questions, and hands back any row that it is not sure of."""
    rows = [*data.draw(probes(table)), *table.rows()]

    def classes():
        tree = dtref.fit(table, learner)
        return [dtref.classify(tree, row) for row in rows]

    plain, quick = both_ways(classes)
    assert plain == quick


@pytest.mark.parametrize(("lead", "label"), [(10, "a"), (40, "b")])
def test_a_close_vote_is_left_to_the_full_walk(lead, label):
    """To J48 a class that leads by under a millionth does not lead."""
    table = to_table([["u", "a"], ["v", "b"]], [1e7, 1e7 + lead])
    assert both_ways(lambda: dtref.classify(dtref.fit(table), {"x0": None})) == [label, label]


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize("weights", [[1e-170] * 2 + [1] * 118, [1e-300] * 120, [1e-90, 1] * 60])
def test_weights_whose_products_underflow_change_no_working(task, weights):
    """The quick sums multiply weights, so the lightest are left to the plain code."""
    rows = [[i, i if i < 2 else None, i // 60] for i in range(120)]
    table = dtref.Table.from_rows(rows, list("xzy"), weights=weights, task=task)
    plain, quick = both_ways(lambda: explain(table, CART(min_leaf=0)).render("text"))
    assert plain == quick
    assert "x <= 59" in quick


def test_a_tree_that_has_answered_is_freed_at_once():
    """Its shortcut must not lead back to it."""
    tree = dtref.fit(to_table([["uv"[i % 2], "ab"[i % 2]] for i in range(200)]))
    assert dtref.probabilities(tree, {"x0": None}) == {"a": 0.5, "b": 0.5}
    alive = weakref.ref(tree)
    del tree
    assert alive() is None


def test_a_subclass_of_the_forest_is_shown_every_attribute():
    """A forest borrows CART's rows, which know only how CART chooses."""

    class Last(dtref.Forest):
        def draw(self, rows, key):
            attributes = rows.table.attributes
            return attributes, self.cart.offer([*rows.crosstabs(attributes)][-1])

    table = to_table([["uv"[i % 2], "pq"[i % 3 == 0], "ab"[i % 2]] for i in range(200)])
    assert dtref.fit(table, Last(trees=1)).members[0].tree.root.attribute == "x1"


def test_a_subclass_of_a_learner_is_shown_every_attribute():
    """The accelerators know how ID3 chooses, but not how a student's variant of it does."""

    class Last(ID3):
        def best(self, rows, attributes):
            return self.offer([*rows.crosstabs(attributes)][-1])

    table = to_table([["uv"[i % 2], "pq"[i % 3 == 0], "ab"[i % 2]] for i in range(200)])
    assert [dtref.fit(table, each).nodes[0].attribute for each in (ID3(), Last())] == ["x0", "x1"]


@given(st.data(), st.sampled_from([[1, 2], [3, 1, 2], [2, 0, 1, 1]]))
def test_boostings_residuals_and_loss_are_the_same_by_column(data, tally):
    """Even where a probability underflows, or a class has no weight."""
    present = [label for label, weight in enumerate(tally) if weight]
    labels = data.draw(st.lists(st.sampled_from(present), min_size=1, max_size=4))
    column = st.lists(st.floats(-3, 3) | st.floats(-900, 900), min_size=4, max_size=4)
    scores = [data.draw(column)[: len(labels)] for _ in tally]
    assert by_column(labels, scores, tally) == _for_classes(labels, scores, tally)
