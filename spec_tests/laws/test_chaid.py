"""CHAID (rules H1 to H11), and CART's ordinal attributes (rule G16)."""

from dataclasses import replace
from itertools import product
from math import erfc, exp, fsum, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref import CART, CHAID, classify, fit, measures, probabilities
from dtref.learners.chaid.learner import bin_edges
from dtref.learners.chaid.significance import Significance, log_tail, ways_to_merge
from dtref.learners.rows import Rows
from dtref.oracle import check

from ..support import close, line, nested, refuses
from ..support.ensembles import chaids_for
from ..support.regression import number_tables
from ..support.strategies import NOMINAL, carts, contingency_tables, probes, tables

fewer = settings(max_examples=settings().max_examples // 2)


def counted(counts, values=None, **options):
    """Make a table from each category's weights of the classes a and b."""
    cells = [category for category in counts for _ in "ab"]
    weights = [weight for pair in counts.values() for weight in pair]
    return line(cells, "ab" * len(counts), weights=weights, values=values, **options)


def groups(counts, **options):
    return nested(fit(counted(counts), CHAID(max_depth=1, **options))).get("groups")


@fewer
@given(tables(most=30), st.data())
def test_h1_groups_divide_the_categories_and_ordered_ones_are_contiguous(table, data):
    """Merging only ever joins two groups, and for an ordered attribute only neighbours."""
    learner = data.draw(chaids_for(table))
    tree, reached = fit(table, learner), {}
    for row, weight in zip(table.rows(), table.weights):
        if weight and not (learner.missing == "drop" and None in row.values()):
            (path,) = dtref.trace(tree, row).paths  # no row is shared, or left at a test
            assert not tree.nodes[path.node].children
            reached.setdefault(path.node, []).append(weight)
    leaves = {i: fsum(node.weights) for i, node in enumerate(tree.nodes) if not node.children}
    assert {leaf: fsum(weights) for leaf, weights in reached.items()} == close(leaves)
    for test in [node.test for node in tree.nodes if node.test and node.test.attribute.values]:
        places = [test.attribute.positions[value] for group in test.groups for value in group]
        assert len(set(places)) == len(places)
        assert places == sorted(places) or test.attribute.name not in learner.ordinal


def test_h2_bins_hold_equal_shares_and_a_threshold_is_a_bins_largest_value():
    """Of 1 to 12 in three bins, only 4 and 8 can be thresholds, although the class changes at 5."""
    table = line(range(1, 13), "a" * 5 + "b" * 7, weights=[9] * 12)
    assert nested(fit(table, CHAID(bins=3, max_depth=1)))["thresholds"] == [4, 8]


@given(contingency_tables(st.integers(1, 40)))
def test_h3_chi_square_has_no_continuity_correction(counts):
    """It equals n * (sum(count ** 2 / (row * column)) - 1)."""
    columns, total = list(map(sum, zip(*counts))), sum(map(sum, counts))
    terms = [n * n / (sum(row) * size) for row in counts for n, size in zip(row, columns)]
    assert measures.chi_square(counts) == close(total * (fsum(terms) - 1))
    test = Significance.of([[8, 2, 0], [3, 7, 0]])
    assert (round(test.chi_square, 4), test.df, round(test.adjusted_p, 5)) == (5.0505, 1, 0.02462)


@pytest.mark.parametrize("statistic", [1e-9, 0.5, 7, 60, 1199, 1201, 1300])
def test_h4_the_tail_in_logarithms_is_that_of_the_closed_forms(statistic):
    """For 1, 2 and 4 degrees of freedom, p is erfc(sqrt(h)), exp(-h) and (1 + h) exp(-h)."""
    half = statistic / 2
    forms = {1: erfc(sqrt(half)), 2: exp(-half), 4: (1 + half) * exp(-half)}
    assert {df: exp(log_tail(statistic, df)) for df in forms} == pytest.approx(
        forms, rel=1e-11, abs=0
    )


def test_h4_p_values_that_underflow_do_not_tie():
    """Both are under 1e-323, and the second column is the better."""
    rows = [["u", "u", "a"], ["v", "u", "a"], ["u", "v", "b"], ["v", "v", "b"]]
    table = dtref.Table.from_rows(rows, ["first", "second", "y"], weights=[950, 50, 50, 950])
    assert fit(table, CHAID()).root.attribute == "second"


def test_h5_any_two_alike_merge_but_if_ordered_only_neighbours():
    """u and w are alike, and v lies between them."""
    counts = {"u": (30, 10), "v": (5, 35), "w": (29, 11)}
    assert groups(counts) == [["u", "w"], ["v"]]
    assert groups(counts, ordinal="x") == groups(counts, alpha_merge=1) == [["u"], ["v"], ["w"]]


def test_h6_missing_joins_a_group_unless_the_table_is_more_significant_without():
    """With one other group it stays apart, however alike."""
    sides = {"u": (40, 0), "v": (20, 20)}
    assert groups({**sides, None: (10, 10)}, ordinal="x") == [["u"], ["v", None]]
    assert groups({**sides, None: (0, 40)}, ordinal="x") == [["u"], ["v"], [None]]
    assert groups({"u": (9, 9), None: (9, 9)}, ordinal="x", alpha_split=1) == [["u"], [None]]


@pytest.mark.parametrize(("categories", "parts"), [(2, 2), (4, 2), (5, 3), (5, 5), (6, 4)])
def test_h7_the_multiplier_counts_the_ways_to_merge(categories, parts):
    """Each way is listed as a group's number for each category, in the order of first use."""
    every = product(range(parts), repeat=categories)
    ways = [way for way in every if list(dict.fromkeys(way)) == list(range(parts))]
    ordered = [way for way in ways if list(way) == sorted(way)]
    floating = [way for way in ways if list(way[:-1]) == sorted(way[:-1])]
    kinds = [(False, True), (True, False), (True, True)]
    assert [ways_to_merge(categories, parts, *k) for k in kinds] == [
        *map(len, (ways, ordered, floating))
    ]


def test_h8_a_node_splits_only_if_the_adjusted_p_is_within_alpha_split():
    """p is 0.0246, and three ways to merge make it 0.074."""
    counts = {"u": (4, 1), "v": (4, 1), "w": (3, 7)}
    assert groups(counts) is None
    assert (
        groups(counts, bonferroni=False) == groups(counts, alpha_split=0.08) == [["u", "v"], ["w"]]
    )
    assert groups(counts, alpha_split=1, min_split=21) is None


def test_h9_a_light_group_joins_the_most_alike_and_if_one_is_left_the_node_is_a_leaf():
    """w differs from both, but is nearer to v."""
    counts = {"u": (100, 0), "v": (50, 50), "w": (0, 10)}
    assert groups(counts, min_leaf=10) == [["u"], ["v"], ["w"]]
    assert groups(counts, min_leaf=11) == [["u"], ["v", "w"]]
    assert groups(counts, min_leaf=101) is None


def test_h10_a_number_goes_to_the_first_child_whose_threshold_is_as_large():
    """Missing cells have a branch of their own, which comes last."""
    tree = fit(counted({1: (40, 0), 2: (0, 40), 3: (40, 0), None: (19, 21)}), CHAID())
    assert (nested(tree)["thresholds"], nested(tree)["missing"]) == ([1, 2], 3)
    assert [classify(tree, {"x": x}) for x in (0, 1, 1.5, 2, 9, None)] == list("aabbab")
    assert str(tree).split("\n")[1:4:2] == ["x in (1, 2]: b (40)", "x is missing: b (40/19)"]


def test_h11_a_value_that_no_group_has_stops_unless_it_has_a_place_in_the_order():
    """Only q and s have rows. A missing cell blends, as none was met."""
    table = counted({"q": (30, 0), "s": (0, 10)}, values={"x": "pqrst"})
    for ordinal, expected in (((), [0.75, 1, 0.75, 0, 0.75]), ("x", [1, 1, 0, 0, 0])):
        tree = fit(table, CHAID(ordinal=ordinal))
        shares = [probabilities(tree, {"x": x})["a"] for x in (*"pqrstz", None)]
        assert shares == [*expected, 0.75, 0.75]


@fewer
@given(tables(most=30), st.data())
def test_a_row_meets_the_rule_of_the_leaf_that_it_ends_at(table, data):
    """A rule's conditions are its path's, with those on missing cells."""
    tree = fit(table, data.draw(chaids_for(table)))
    leaves = [position for position, node in enumerate(tree.nodes) if not node.children]
    for row in data.draw(probes(table)):
        met = [leaf for leaf, rule in zip(leaves, dtref.to_rules(tree)) if rule.matches(row)]
        ends = [path.node for path in dtref.trace(tree, row).paths]
        assert met == (ends if ends[0] in leaves and not ends[1:] else [])


@pytest.mark.usefixtures("plain_and_quick")
@fewer
@given(tables(pools=NOMINAL) | number_tables(pools=NOMINAL), carts)
def test_g16_carts_ordinal_attributes_are_cut_as_numbers_would_be(table, learner):
    """A value's number is its position."""
    learner = learner if table.classes else replace(learner, criterion="gini")
    names = [each.name for each in table.attributes]
    tree, numbered = fit(table, replace(learner, ordinal=names)), table
    for each in table.attributes:
        ranks = [float(rank) for rank in range(len(each.values))]
        numbered = numbered.recoded(
            replace(each, type="numeric", values=()), each.positions.get, ranks
        )
    theirs = fit(numbered, learner).nodes
    assert [(n.attribute, n.weights) for n in tree.nodes] == [
        (n.attribute, n.weights) for n in theirs
    ]
    assert all(n.subset == n.test.attribute.values[: len(n.subset)] for n in tree.nodes if n.test)
    assert check(table, tree)


@pytest.mark.usefixtures("plain_and_quick")
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_an_ordinal_is_cut_even_where_its_two_ends_are_alike(task):
    """Only u and w against v would be pure. Of the two cuts, the better sets the two u apart."""
    table = dtref.Table.from_rows([*zip("uuvw", [0, 0, 1, 0])], ["x", "y"], task=task)
    assert [fit(table, CART(ordinal=names)).root.subset for names in ([], ["x"])] == [
        ("u", "w"),
        ("u",),
    ]


def test_an_ordinal_is_held_to_its_order_and_must_exist():
    """The best free subset is u and w."""
    table = line("uvw", "aba")
    assert check(table, fit(table, CART()), CART(ordinal="x")).failures[0].kind == "wrong-form"
    for kind in (CART, CHAID):
        with refuses("ordinal names 'y'; the attributes are x"):
            fit(table, kind(ordinal="y"))


@given(st.lists(st.integers(1, 200), min_size=2, max_size=14), st.sampled_from([2, 3, 10]))
def test_h2_few_values_have_a_bin_each_and_so_has_one_that_fills_a_bin(weights, bins):
    """A value is alone in its bin if it and the value before it are both edges."""
    table = line(range(len(weights)), "a" * len(weights), weights=weights)
    edges = {-1, *bin_edges(Rows.at_root(table), table.attributes[0], bins)}
    for value, weight in enumerate(weights):
        if len(weights) <= bins or weight * bins >= sum(weights):
            assert {value - 1, value} <= edges


@pytest.mark.parametrize("rare", [[1] * 4, [0.5, 1.5, 2.5, 3.5, *range(4, 16)]])
def test_h2_rare_values_beside_a_common_one_are_seen(rare):
    """By shares alone, all the rows would be in the last bin."""
    table = line([0] * 10 * len(rare) + rare, "a" * 10 * len(rare) + "b" * len(rare))
    assert nested(fit(table, CHAID()))["thresholds"] == [0]


@given(tables(), st.sampled_from([0.1, 7, 100]), st.data())
def test_h12_a_cost_changes_what_a_leaf_answers_and_no_test(table, cost, data):
    """A dear mistake is no more evidence than a cheap one."""
    learner, dear = data.draw(chaids_for(table)), table.classes[0]
    plain, costed = fit(table, learner), fit(table, learner, class_weight={dear: cost})
    assert [node.test for node in costed.nodes] == [node.test for node in plain.nodes]
    for ours, own in zip(costed.nodes, plain.nodes):
        assert ours.weights == (own.weights[0] * cost, *own.weights[1:])


@pytest.mark.parametrize(
    ("weights", "edges"),
    [([1, 1, 20], [0, 1, 2]), ([1, 4, 1, 6], [0, 1, 2, 3]), ([1, 3, 1, 7], [1, 2, 3])],
)
def test_h2_the_exceptions_start_at_as_many_values_as_bins_and_at_a_share_of_one_bin(
    weights, edges
):
    """There are three bins, so of a weight of 12 a value needs 4 to be alone."""
    table = line(range(len(weights)), "a" * len(weights), weights=weights)
    assert bin_edges(Rows.at_root(table), table.attributes[0], 3) == edges
