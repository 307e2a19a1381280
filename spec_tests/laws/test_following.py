"""What a fit tells the observer through which `explain` and the progress line follow it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import pytest

import dtref
from dtref import C45, CART, CHAID, ID3, AdaBoost, Boosting, Forest
from dtref.api.fitting import fit_observed
from dtref.learners.observer import Observer

from ..support import close, data, line


@dataclass
class Diary(Observer):
    heard: list = field(default_factory=list)
    steps: list = field(default_factory=list)
    place: tuple = ()

    def below(self, test, branch):
        return replace(self, place=(*self.place, (test, branch)))

    def aside(self, member=None):
        return replace(self, place=(member,))

    def grew(self, rows, test):
        self.heard.append((self.place, test, close(rows.total)))

    def pruned(self, step):
        self.steps.append((self.place, step))


def places(tree, position=0, place=()):
    node = tree.nodes[position]
    yield place, node.test, sum(node.weights)
    for branch, child in enumerate(node.children):
        yield from places(tree, child, (*place, (node.test, branch)))


@pytest.mark.parametrize(
    "learner", [ID3(), CART(), CHAID(1, 1), C45(prune=False, collapse=False)], ids=repr
)
def test_each_node_is_heard_of_once_and_in_its_place(learner):
    """`grow` reports a node before it divides its rows."""
    tree = fit_observed(data("tennis"), learner, diary := Diary())
    assert diary.heard == list(places(tree))


@pytest.mark.parametrize(
    ("table", "learner"),
    [
        (line(range(9), "aabbccabc"), Forest(3)),
        (line(range(9), "aabbccabc"), AdaBoost(3)),
        (line(range(9), "aabbccabc"), Boosting(3)),
        (dtref.sample("rents"), Boosting(2)),
    ],
)
def test_each_member_is_heard_of_under_its_own_number(table, learner):
    """With three classes, a round of gradient boosting has three members."""
    members = fit_observed(table, learner, diary := Diary()).members
    assert diary.heard == [
        each for number, member in enumerate(members) for each in places(member.tree, 0, (number,))
    ]


def test_a_tree_that_grows_elsewhere_is_heard_of_as_one_leaf_with_all_the_rows():
    """A observer cannot follow it into another process, and the progress line counts leaves."""
    with ThreadPoolExecutor(1) as executor:
        fit_observed(data("tennis"), Forest(3), diary := Diary(), executor)
    assert diary.heard == [((), None, 14)] * 3


def test_the_trees_that_choose_alpha_are_heard_of_apart():
    """The progress line counts them, and `explain` must not take them for the tree."""
    fit_observed(data("tennis"), CART(alpha="cv", folds=3), diary := Diary())
    assert [place for place, _, _ in diary.heard].count((None,)) == 3


@pytest.mark.parametrize("learner", [CART(alpha=1), C45(min_leaf=1, collapse=False), C45(0.9)])
def test_a_pruning_step_is_heard_of_at_a_place_where_a_test_was_grown(learner):
    """Nothing here is raised, so nothing moves."""
    rows = [*zip("u" * 8 + "v" * 4, "ppppqqqqppqq", "aaaaaaabbbbb")]
    fit_observed(dtref.Table.from_rows(rows, "xyz"), learner, diary := Diary())
    inner = [place for place, test, _ in diary.heard if test]
    assert inner[1] in [place for place, _ in diary.steps]


def test_at_an_alpha_of_0_only_a_listener_hears_of_the_links_and_none_is_cut():
    """Even a link that is worth nothing is kept."""
    for listening in (False, True):
        diary = type("Diary", (Diary,), {"listening": listening})()
        assert fit_observed(line("uuvv", "abab"), CART(), diary).leaves == 2
        assert [link.pruned for _, link in diary.steps] == [False] * listening
