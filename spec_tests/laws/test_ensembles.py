"""Forests (rules F1 to F4), AdaBoost (B1 to B3) and gradient boosting (T1 to T3)."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import fsum, inf, isfinite, log
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref import AdaBoost, Boosting, Forest, estimate, fit, probabilities
from dtref.base import parts
from dtref.evaluate import cross_validate
from dtref.oracle import check

from ..support import close, data, line, refuses
from ..support.ensembles import adaboosts, answer, boostings, ensembles, forests
from ..support.regression import number_tables, numbers
from ..support.strategies import tables, to_table

fewer = settings(max_examples=settings().max_examples // 3)
either = tables() | number_tables()


@fewer
@given(either, forests)
def test_f1_a_larger_forest_extends_a_smaller_one(table, learner):
    """Each tree has a stream of its own."""
    larger = fit(table, replace(learner, trees=learner.trees + 2))
    assert larger.members[: learner.trees] == fit(table, learner).members


@fewer
@given(tables(), ensembles, st.randoms())
def test_f1_neither_row_order_nor_an_executor_nor_the_accelerators_change_a_model(
    table, learner, random
):
    """Rows are sorted before anything is drawn or added up."""
    mixed = table.take(random.sample(range(len(table)), len(table)))
    with ThreadPoolExecutor(2) as executor, patch.object(parts, "PLAIN_ROWS", 0):
        other = fit(mixed, learner, executor=executor)
    assert other == fit(table, learner)


@pytest.mark.parametrize("work", [fit, cross_validate])
def test_f1_an_executor_is_given_the_work(work):
    """Equal results alone would not show that it was used."""
    with ThreadPoolExecutor(2) as pool, patch.object(pool, "submit", wraps=pool.submit) as submit:
        work(data("tennis"), Forest(trees=3), executor=pool)
    assert submit.call_count >= 3


def test_f1_an_executor_is_asked_only_to_submit():
    """The `map` of a Dask client gives futures, and not their results."""
    table, learner = data("tennis"), Forest(trees=3)
    with ThreadPoolExecutor(2) as pool, patch.object(pool, "map", side_effect=TypeError):
        assert fit(table, learner, executor=pool) == fit(table, learner)


def test_f1_nor_does_an_executor_change_an_evaluation():
    """Folds are scored in their own order."""
    table, learner = data("tennis"), Forest(trees=3)
    with ThreadPoolExecutor(2) as executor:
        assert cross_validate(table, learner, executor=executor) == cross_validate(table, learner)


def test_f2_a_class_that_a_bag_lacks_is_kept():
    """One row in six is a b, so about a third of the bags have none."""
    model = fit(line(range(6), "aaabcc"), Forest(trees=20))
    assert {member.tree.classes for member in model.members} == {("a", "b", "c")}
    assert 0 in {member.tree.root.weights[1] for member in model.members}
    assert {sum(member.tree.root.weights) for member in model.members} == {6}


def test_f3_more_attributes_are_drawn_until_one_has_a_test():
    """Eight columns are constant."""
    table = to_table([[*[0] * 8, row % 2, "ab"[row % 2]] for row in range(40)])
    model = fit(table, Forest(trees=10, features=1))
    assert {member.tree.root.attribute for member in model.members} == {"x8"}
    with refuses("features is over the 9 attributes"):
        fit(table, Forest(features=10))


@fewer
@given(either, forests)
def test_f4_the_answer_is_the_mean_of_the_trees(table, learner):
    """Each tree answers as it would alone."""
    model = fit(table, learner)
    for row in table.rows()[:4]:
        answers = [answer(member.tree, row) for member in model.members]
        mean = [*map(fsum, zip(*answers))] if table.classes else [fsum(answers)]
        own = answer(model, row) if table.classes else [answer(model, row)]
        assert own == close([each / learner.trees for each in mean])


def test_f4_rows_that_are_in_every_bag_are_left_out_of_the_score_and_counted():
    """The first bag of the tennis table picks all but the rows 12, 4, 11 and 2."""
    table = data("tennis")
    found = fit(table, Forest(trees=1)).out_of_bag
    tree, outside = fit(table, Forest(trees=1)).members[0].tree, [12, 4, 11, 2]
    right = [
        dtref.classify(tree, row) == row["Decision"]
        for row in table.take([n - 1 for n in outside]).rows()
    ]
    assert (found.rows, found.left_out, found.score) == (4, 10, sum(right) / 4)
    assert fit(line([1], "a"), Forest(trees=3)).out_of_bag.score is None
    constant = fit(numbers(range(9), [0.1] * 9), Forest(trees=9))
    assert (constant.out_of_bag.score, estimate(constant, {})) == (0, close(0.1))


@fewer
@given(tables(), adaboosts | boostings)
def test_b1_the_first_rounds_are_the_model_of_fewer_rounds(table, learner):
    """No round looks ahead."""
    shorter, longer = (fit(table, replace(learner, rounds=learner.rounds + n)) for n in (0, 2))
    assert longer.members[: len(shorter.members)] == shorter.members


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (line([1, 2, 3, 4], "aabb"), "round 1 made no error"),
        (
            to_table([[a, b, a ^ b] for a in (0, 1) for b in (0, 1)]),
            "round 1 was no better than chance",
        ),
        (line("uuu", "aab"), "round 2 was no better than chance"),
    ],
)
def test_b2_it_stops_with_finite_votes_and_says_why(table, reason):
    """A vote would be infinite, or not above 0."""
    model = fit(table, AdaBoost())
    assert (len(model.members), model.stopped, reason in str(model)) == (1, reason, True)
    assert 0 < model.members[0].vote < inf


@pytest.mark.parametrize(
    ("labels", "learner"),
    [
        ("aaabbabb", AdaBoost(rate=3)),
        ("aaabbabb", AdaBoost(rate=1000)),
        ("aabb", Boosting(rounds=200, rate=1)),
        ("aabbca", Boosting(rounds=60, rate=1000, max_depth=1)),
    ],
)
def test_b3_weights_and_curvatures_that_underflow_leave_everything_finite(labels, learner):
    """Weights have a floor, and so has the divisor of a step."""
    table = line(range(len(labels)), labels)
    model = fit(table, learner)
    assert all(isfinite(member.vote) for member in model.members)
    for row in table.rows():
        assert fsum(probabilities(model, row).values()) == close(1)


@fewer
@given(number_tables(missing=False), boostings)
def test_t1_the_squared_error_on_the_training_rows_never_rises(table, learner):
    """At a rate of at most 1, each leaf moves towards its rows' mean and not past it."""
    model, errors = fit(table, replace(learner, rounds=4)), []
    for rounds in range(5):
        part = replace(model, members=model.members[:rounds])
        misses = [row["class"] - estimate(part, row) for row in table.rows()]
        errors.append(fsum(w * miss * miss for w, miss in zip(table.weights, misses)))
    assert all(after <= before + 1e-9 * (1 + before) for before, after in zip(errors, errors[1:]))


@fewer
@given(st.tuples(tables(), ensembles) | st.tuples(number_tables(), forests | boostings))
def test_t2_the_checker_finds_no_fault_in_any_round_or_bag(case):
    """It works out the bags, draws, weights, residuals and steps for itself."""
    verdict = check(case[0], fit(*case))
    assert not verdict.failures, str(verdict)


@pytest.mark.parametrize("kind", [Forest, AdaBoost, Boosting])
def test_t3_a_class_without_weight_gets_nothing_and_a_lone_class_all(kind):
    """Only the classes that have weight take part."""
    lone = fit(line([1, 2], "aa", values={"class": "cab"}), kind())
    assert probabilities(lone, {"x": 1}) == {"c": 0, "a": 1, "b": 0}
    declared, bare = (line([1, 2, 3], "aba", values={"class": each}) for each in ("cab", "ab"))
    shares = [probabilities(fit(table, kind()), {"x": 2}) for table in (declared, bare)]
    assert shares[0] == {"c": 0, **shares[1]}


@pytest.mark.parametrize(
    ("task", "columns", "drawn"),
    [("classification", 15, 3), ("regression", 15, 5), ("regression", 2, 1)],
)
def test_f3_a_node_draws_the_root_of_the_attributes_or_for_a_number_a_third(task, columns, drawn):
    """Both are rounded down, but not to 0."""
    rows = [[*(row * (c + 2) % 17 for c in range(columns)), row % 3] for row in range(17)]
    table = to_table(rows, task=task)
    usual, *stated = (fit(table, Forest(5, n)).members for n in (None, drawn, drawn + 1))
    assert [usual == each for each in stated] == [True, False]


@pytest.mark.parametrize("table", [data("tennis"), dtref.sample("rents")])
def test_f3_a_subclass_that_changes_nothing_grows_the_same_trees(table):
    """It is only kept from the accelerators."""

    class Wood(Forest):
        pass

    assert fit(table, Wood(2)).members == fit(table, Forest(2)).members


def test_b2_a_later_round_without_error_is_kept():
    """Two levels can part four rows, but only if the weights lead the first cut to the middle."""
    model = fit(line(range(4), "abab"), AdaBoost(max_depth=2))
    assert model.stopped == f"round {len(model.members)} made no error"
    assert (model.members[0].error, model.members[-1].error, model.members[-1].vote) == (0.25, 0, 1)


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_b3_the_floor_is_a_share_of_all_the_weight(unit):
    """At this rate, the rows that the first round got right are at the floor in the second."""
    table = line(range(4), "abaa", weights=[unit] * 4)
    first, second, *_ = fit(table, AdaBoost(2, rate=1000)).members
    assert (first.error, second.tree.root.weights[0] / (4 * unit) * 2**52) == close((0.25, 3))


def test_t1_scores_start_at_the_logarithms_of_the_shares():
    """With two classes the first score is held at 0; a class without weight has none."""
    three = fit(line(range(8), "abbccccc", values={"class": "abcd"}), Boosting(1))
    assert three.start == close((log(1 / 8), log(2 / 8), log(5 / 8), 0))
    assert fit(line(range(3), "abb"), Boosting(1)).start == close((0, log(2)))
    assert fit(line(range(3), "aaa"), Boosting(1)).members == ()


def test_t2_a_step_is_0_where_the_loss_has_no_curvature():
    """After a step of 2 at a rate of 180, p(1 - p) is under 1e-156, which counts as none."""
    for unit in (1, 1e14):
        table = line(range(4), "aabb", weights=[unit] * 4)
        first, second = fit(table, Boosting(2, rate=180)).members
        assert [node.label for node in first.tree.nodes] == [0, -2, 2]
        assert {node.label for node in second.tree.nodes} == {0}


@pytest.mark.parametrize("learner", [AdaBoost(), Boosting()])
def test_b1_a_member_chooses_as_cart_does(learner):
    """Its first tree sees the table's own weights, and for two classes Gini is a variance."""
    table = data("tennis")
    assert (
        fit(table, learner).members[0].tree.root.test
        == fit(table, dtref.CART(missing="side")).root.test
    )


@pytest.mark.parametrize("learner", [Forest(3), AdaBoost(3), Boosting(3, 0.5, 1)])
def test_importance_averages_the_members_shares_but_in_boosting_adds_their_falls(learner):
    """A later round of gradient boosting has less error left to remove, so it counts for less."""
    model = fit(data("tennis"), learner)
    parts = dict.fromkeys(dtref.feature_importance(model), 0)
    for member in model.members:
        root, *leaves = member.tree.nodes
        size = member.vote
        if isinstance(learner, Boosting):
            size = root.tally[2] - sum(leaf.tally[2] for leaf in leaves)
        for name, share in dtref.feature_importance(member.tree).items():
            parts[name] += size * share
    shares = {name: part / fsum(parts.values()) for name, part in parts.items()}
    assert dtref.feature_importance(model) == close(shares)


def picks(model):
    """Return the mean weight of each class in the bags."""
    tallies = [member.tree.root.weights for member in model.members]
    return [fsum(column) / len(tallies) for column in zip(*tallies)]


@pytest.mark.parametrize("weights", [[0.5, 0.5, 1.5], [20, 20, 60], [2e8, 2e8, 6e8]])
@pytest.mark.parametrize(("cost", "share"), [(1, 0.4), (6, 0.8)])
def test_f2_rows_are_picked_in_proportion_to_weight_and_a_cost_adds_no_picks(weights, cost, share):
    """The first class has two fifths of the weight, or at a cost of 6 four fifths."""
    model = fit(line(range(3), "aab", weights=weights), Forest(300), class_weight={"a": cost})
    first, second = picks(model)
    assert first + second == close(sum(weights))
    assert first / sum(weights) == pytest.approx(share, abs=0.06)


def test_f2_equal_weights_that_are_no_counts_leave_the_bags_as_they_are():
    """Each pick then weighs what a row does."""
    table = data("tennis")
    heavier = fit(replace(table, weights=(1.5,) * 14), Forest(5, max_depth=0))
    assert picks(heavier) == close([1.5 * each for each in picks(fit(table, Forest(5)))])


def training_losses(table, model):
    """Return the loss before the first round and after each, from the model's own answers."""
    size, losses = len(model.members) // model.learner.rounds or 1, []
    for end in range(0, len(model.members) + 1, size):
        part, terms = replace(model, members=model.members[:end]), []
        for row, weight in zip(table.rows(), table.weights):
            if weight and table.classes:
                terms.append(-weight * log(probabilities(part, row)[row["class"]]))
            elif weight:
                terms.append(weight * (row["class"] - estimate(part, row)) ** 2)
        losses.append(fsum(terms))
    return losses


@fewer
@given(either, st.sampled_from([0.1, 1, 3, 100]), st.sampled_from(["side", "fractional"]))
def test_t4_no_round_raises_the_training_loss(table, rate, missing):
    """A short enough step leaves the scores as they are."""
    losses = training_losses(table, fit(table, Boosting(4, rate, missing=missing)))
    assert all(after <= before + 1e-9 * (1 + before) for before, after in zip(losses, losses[1:]))


def test_t4_a_vote_is_halved_no_more_than_it_must_be():
    """A leaf's squared error falls at any rate under 2. The checker knows that too."""
    table = numbers(range(4), [0, 0, 8, 8])
    models = [fit(table, Boosting(1, rate)) for rate in (1.9, 3, 20)]
    assert [model.members[0].vote for model in models] == [1.9, 1.5, 1.25]
    assert fit(numbers(range(4), [0, 0, 8e-200, 8e-200]), Boosting(1, 3)).members[0].vote == 1.5
    for vote in (20, 1.25, 0.625, 1.2):
        voted = replace(models[-1], members=(replace(models[-1].members[0], vote=vote),))
        assert bool(check(table, voted)) == (vote == 1.25)


def test_t2_with_three_classes_a_step_is_two_thirds_of_newtons():
    """At first each p is 1/3. So a leaf of the class has (2/3) / (2/9), and any other half that."""
    first = fit(line("uvw", "abc"), Boosting(1)).members[0].tree
    assert [node.label for node in first.nodes[1:]] == close([2, -1])


@pytest.mark.parametrize("kind", [Forest, AdaBoost, Boosting])
def test_b1_a_shortened_learner_grows_no_more_than_is_asked_for(kind):
    """`explain` grows only as far as the member that it opens."""
    assert [kind(5).shortened(members) for members in (2, 9)] == [kind(2), kind(5)]


@pytest.mark.parametrize("kind", [Forest, AdaBoost, Boosting])
def test_a2_an_ensemble_can_drop_the_rows_with_a_missing_cell(kind):
    """It then has the rows of a table without them."""
    model = fit(line([1, 2, None], "abb"), kind(1, missing="drop"))
    assert model.root.weights == (1, 1)
    with refuses("a whole number >= 1"):
        kind(0)


def test_a11_out_of_bag_rows_count_by_their_weight_beyond_the_limit_too():
    """Every tree says a, which is right for all but the two lightest rows."""
    table = line("uuvv", "abab", weights=[10**6, 1, 10**5, 2])
    found = fit(table, Forest(40, max_depth=0)).out_of_bag
    assert (found.rows, found.score) == (1_100_003, close(1_100_000 / 1_100_003))
