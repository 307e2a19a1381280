"""`check` reads the trees that other programs print, or says which form it cannot read."""

import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref import C45, CART, ID3, fit
from dtref.oracle import check
from dtref.show import draw

from ..support import data, line, refuses
from ..support.strategies import awkward_tables, tables
from ..support.submitted import kinds
from .test_written import LINES

PRINTED = Path(__file__).parent / "printed"
LECTURE = """\
buys_computer = “no” IF
age = “<=30” AND
student = “no”
buys_computer = "yes" IF age = "<=30" AND student = "yes"
buys_computer = “yes” IF
age = “31..40”
buys_computer = "no" IF age = ">40" AND credit_rating= "excellent".
yes if age = ">40" and credit_rating = "fair"
"""
TENNIS_BY_RPART = """\
n= 14

node), split, n, loss, yval, (yprob)
      * denotes terminal node

 1) root 14 5 Yes (0.3571429 0.6428571)
   2) Outlook=Rain,Sunny 10 5 No (0.5000000 0.5000000)
     4) Humidity>=82.5 5 1 No (0.8000000 0.2000000) *
     5) Humidity< 82.5 5 1 Yes (0.2000000 0.8000000) *
   3) Outlook=Overcast 4 0 Yes (0.0000000 1.0000000) *
"""


def as_scikit_learn(name, low, high, cut="0.50"):
    return f"|--- {name} <= {cut}\n|   |--- {low}\n|--- {name} >  {cut}\n|   |--- {high}\n"


@pytest.mark.parametrize(
    ("table", "tree", "algorithm", "right", "wrong"),
    [
        ("sizes.csv", "sklearn-default.txt", "cart", "class: 1", "class: 0"),
        ("doors.csv", "digit-branches.txt", "id3", "'yes'", "'no'"),
        ("bikes.csv", "rpart.txt", "cart", "0 bus", "0 bike"),
        ("bikes.csv", "chefboost.txt", "id3", "'bike'", "'bus'"),
        ("pets.csv", "leaf-in-list.txt", "id3", "cat", "dog"),
        ("bikes.csv", "decorated.txt", "id3", "bus", "bike"),
        ("dummies.csv", "dummies.txt", "cart", "yes", "no"),
    ],
)
def test_a_printed_tree_passes_and_a_wrong_leaf_in_it_is_found(
    cli, write, table, tree, algorithm, right, wrong
):
    text = (PRINTED / tree).read_text()
    for answer, status, words in (
        (text, 0, "passed"),
        (text.replace(right, wrong), 1, "leaf says"),
    ):
        result = cli("check", PRINTED / table, write(answer, "tree.txt"), "--algorithm", algorithm)
        assert (result[0], words in result[1]) == (status, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("bikes.csv graphviz.dot", "line 1: a Graphviz drawing is not read; print the tree by"),
        ("unnamed.csv unnamed.txt --no-header", "no header line, so the attributes are column1"),
        ("doors.csv digit-branches.txt --numeric alarm", "tests alarm by value; drop --numeric"),
    ],
)
def test_what_is_left_is_refused_by_name(cli, words, message):
    table, tree, *flags = words.split()
    status, _, errors = cli("check", PRINTED / table, PRINTED / tree, "--algorithm", "id3", *flags)
    assert (status, message in errors) == (2, True)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (draw(fit(data("tennis")), "mermaid"), "Mermaid"),
        (draw(fit(data("tennis")), "dot"), "Graphviz"),
        (draw(fit(data("tennis"))), "a picture"),
        (
            as_scikit_learn("Humidity", "truncated branch of depth 2", "class: No", "82.50"),
            "depth=",
        ),
        ("booster[0]:\n0:[f0<2.5] yes=1,no=2,missing=1\n\t1:leaf=0.4", "line 2: a dump of XGBoost"),
        ("Tree=0\nnum_leaves=2\nsplit_feature=0", "LightGBM"),
        ("  If (feature 0 <= 4.5)\n   Predict: 0.0", "Spark"),
        ("[1] root\n|   [2] Humidity <= 80: Yes (n = 9, err = 22.2%)", "partykit"),
        ("Outlook = Rain:\n:...Wind = Weak: Yes (3)", "C5.0"),
        (as_scikit_learn("Outlook", "class: Yes", "class: No"), "give the table of codes"),
        ("Humidity <= 70: Perhaps\nHumidity > 70: No", "'Perhaps' is no answer, and the classes"),
    ],
    ids=lambda text: text[:20],
)
def test_other_forms_are_named(text, name):
    with refuses(name, dtref.ModelError):
        check(data("tennis"), text, CART())


@pytest.mark.parametrize("labels", [["b", "a"], [10, 9], ["10", "9"], [2, 1]])
def test_scikit_learns_codes_stand_for_the_sorted_classes(labels):
    table = line([0, 1], labels)
    assert check(table, as_scikit_learn("feature_0", "class: 1", "class: 0"), CART())
    assert not check(table, as_scikit_learn("feature_0", "class: 0", "class: 1"), CART())
    with refuses("cannot read"):
        check(table, as_scikit_learn("feature_1", "class: 1", "class: 0"), CART())


def test_a_column_named_like_a_position_is_read_by_name_unless_the_others_are_not():
    rows = [[0, 0, "a"], [0, 1, "a"], [1, 0, "b"], [1, 1, "c"]]
    table = dtref.Table.from_rows(rows, ["feature_1", "feature_2", "c"])
    for first, second in ((1, 2), (0, 1)):
        below = f"  feature_{second} <= 0: b\n  feature_{second} > 0: c"
        assert check(table, f"feature_{first} <= 0: a\nfeature_{first} > 0\n{below}", ID3())


def test_scikit_learns_means_and_one_hot_columns():
    numbers = line([0, 1], [2, 4], task="regression")
    assert check(numbers, as_scikit_learn("x[0]", "value: [2.00]", "value: [4.00]"), CART())
    table = line("uvw", "aba")
    assert check(table, as_scikit_learn("x_v", "class: a", "class: b"), CART())
    assert "not-best" in kinds(table, as_scikit_learn("x_u", "class: a", "class: a"), CART())


def test_rparts_subsets_means_and_names():
    verdict = check(data("tennis"), TENNIS_BY_RPART, CART(min_leaf=4))
    assert (verdict.status, verdict.nodes) == ("passed", 5)
    table = dtref.Table.from_rows([[1, 1], [1, 2], [2, 9]], ["floor area", "y"], task="regression")
    text = (
        "1) root 3 38.0 4.0  \n  2) floor.area< 1.5 2  0.5 1.5 *\n  3) floor.area>=1.5 1  0.0 9.0 *"
    )
    assert check(table, text, CART())
    assert check(table, "1) root 3 38 4 *", CART(max_depth=0))
    text = "1) root 2 1 0 (0.5 0.5)\n  2) x< 1.5 1 0 0 (1 0) *\n  3) x>=1.5 1 0 1 (0 1) *"
    assert check(line([1, 2], [0, 1]), text, CART())


def test_generated_code_names_its_columns_and_ends_in_an_else_that_no_row_reaches():
    program = """\
def findDecision(obj): #obj[0]: Wind, obj[1]: Outlook, obj[2]: Humidity
	# {"feature": "Outlook", "instances": 14, "metric_value": 0.94, "depth": 1}
	if obj[1] == 'Sunny':
		if obj[2]>70:
			return 'No'
		elif obj[2]<=70:
			return 'Yes'
		else: return 'Yes'
	elif obj[1] == 'Rain':
		if row['Wind'] == 'Weak':
			return 'Yes'
		elif row.Wind == 'Strong':
			return 'No'
		else:
			return 'No'
	elif obj[1] == 'Overcast':
		return 'Yes'
	else: return 'Yes'
"""
    verdict = check(data("tennis"), program, ID3())
    assert (verdict.status, verdict.nodes) == ("passed", 8)


@pytest.mark.parametrize("leaf", ["array(['a'])", "np.array(['a'], dtype='<U1')", "['a']"])
def test_a_leaf_may_be_an_array(leaf):
    assert check(line("uv", "ab"), f"{{'x': {{'u': {leaf}, 'v': 'b'}}}}", ID3())


@pytest.mark.parametrize(
    ("plain", "decorated"),
    [
        ("Outlook = Sunny", "Outlook = Sunny [3 2]"),
        ("Outlook = Rain", "Outlook = Rain (3+, 2-):"),
        ("<= 70:", "<= 70 [0 2]:"),
        ("Weak: Yes", "Weak -> Leaf: Yes"),
        ("    Wind = Weak: Yes\n    Wind =", "  <Wind> (gain = 0.97)\n    Weak [0, 3]: Yes\n   "),
    ],
)
def test_counts_and_brackets_around_a_test_are_passed_over(plain, decorated):
    assert plain in LINES
    assert check(data("tennis"), LINES.replace(plain, decorated), ID3())


def test_the_lectures_rules_give_their_class_first():
    verdict = check(data("buys_computer"), LECTURE, ID3())
    assert (verdict.status, verdict.nodes) == ("passed", 8)
    assert kinds(data("buys_computer"), LECTURE.replace("yes if", "no if"), ID3()) == [
        "wrong-label"
    ]


def test_a_value_named_and_or_if_ends_its_line():
    table = dtref.Table.from_rows(
        [["and", "u", "if"], ["and", "v", "and"], ["if", "u", "c"]], "xyz"
    )
    assert check(table, "x = and\n  y = u: if\n  y = v: and\nx = if: c", ID3())


@pytest.mark.parametrize(
    "tree",
    [
        "x = 1: a\nx = 2: b\nx = 10: a",
        "x\n  1 -> a\n  2.0 -> b\n  10 -> a",
        "IF x = 1 THEN a\nb IF x == 2\nIF (x is 10) THEN a",
        {"x": {1: "a", 2: "b", 10: "a"}},
    ],
    ids=["lines", "heading", "rules", "dict"],
)
def test_branches_by_value_make_a_column_nominal(tree):
    verdict = check(line([1, 2, 10], "aba"), tree, ID3())
    assert (verdict.status, verdict.nodes) == ("passed", 4)


def test_the_working_of_a_column_that_is_tested_by_value_takes_it_as_nominal_too(cli, write):
    table, tree = write("x,c\n1,a\n2,b\n10,a\n"), write("x = 1: a\nx = 2: a\nx = 10: a", "t.txt")
    _, output, notes = cli("check", table, tree, "--algorithm", "id3")
    assert "taken as nominal, as the tree tests by value: x" in notes
    assert ": x = 2\n" in cli(*shlex.split(output.split("see  : dtref ")[1].split("\n")[0]))[1]


@settings(max_examples=150)
@given(awkward_tables() | tables(), st.sampled_from(["gini", "gain"]))
def test_dtrefs_own_text_and_rules_say_where_missing_cells_go(table, criterion):
    tree = fit(table, CART(criterion, missing="side"))
    verdict = check(table, str(tree), tree.learner)
    assert (verdict.status, verdict.nodes) == ("passed", len(tree.nodes))
    assert check(table, str(dtref.to_rules(tree)), tree.learner)


@pytest.mark.parametrize(
    ("cells", "labels", "text", "is_right"),
    [
        ([1, 2, None], "aba", "x <= 1 or missing: a\nx > 1: b", True),
        ([1, 2, None], "aba", "x <= 1: a\nx > 1 or missing: a", False),
        ([1, 2, None], "aba", "x <= 1: a\nx > 1: b", True),
        ([1, 2, None], "aba", "IF x <= 1 THEN a\nIF x > 1 THEN b", True),
        ([1, 2, None], "aba", "IF x <= 1 THEN a\nIF (x > 1 or missing) THEN a", False),
        ([1, 2, None], "aab", "x is missing: b\nx is not missing: a", True),
        ([1, 2, None], "aab", "if x is known: a\nelse: b", True),
        ([1, 2, None], "aab", "x is missing: a\nx is known: b", False),
        (["u", "v", None], "aab", "if x is missing: b\nelse: a", True),
        (["u", "v", None], "aab", "if x is known: a\nelse: b", True),
        (["u", "missing", None], "aba", "x = u or missing: a\nx = missing: b", True),
        (["u", "missing", None], "aab", "x is known: a\nx is missing: b", True),
    ],
)
def test_a_side_for_missing_cells_is_judged(cells, labels, text, is_right):
    assert bool(check(line(cells, labels), text, CART(missing="side"))) == is_right


def test_only_one_branch_takes_the_missing_cells():
    with refuses("line 2: two branches of one test take the missing cells"):
        check(line([1, 2], "ab"), "x <= 1 or missing: a\nx > 1 or missing: b", CART(missing="side"))


def test_a_two_way_test_need_not_name_the_values_that_its_path_has_ruled_out():
    table, learner = line("uuuuvvww", "aaaabbcc"), C45(binary=True, min_leaf=1)
    assert check(table, "x = u: a\nx != u\n  x = v: b\n  x = w: c", learner)
