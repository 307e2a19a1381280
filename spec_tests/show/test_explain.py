import json
import re
from html.parser import HTMLParser
from math import log2

import pytest
from hypothesis import given, settings

import dtref
from dtref import C45, CART, ID3
from dtref.api import catalogue
from dtref.oracle.problem import Problem
from dtref.show import explain
from dtref.tables import show_name

from ..support import (
    AWKWARD,
    GOLDEN,
    TENNIS,
    awkward_table,
    chain,
    close,
    data,
    line,
    plain,
    refuses,
)
from ..support.strategies import awkward_tables, learners, tables, to_table

pytestmark = pytest.mark.untraced


def words(*arguments, **options):
    return " ".join(str(explain(*arguments, **options)).split())


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.ids, self.links, self.text = set(), [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_the_slides_working():
    table = dtref.Table.from_rows(
        data("weather").rows(), values={"Outlook": ["Sunny", "Overcast", "Rainy"]}
    )
    text = words(table, ID3("gain_ratio"))
    assert (
        "info = 5/14 × 0.971 + 4/14 × 0 + 5/14 × 0.971 = 0.694 gain = 0.940 - 0.694 = 0.247" in text
    )
    assert "gain ratio = 0.247 / 1.577 = 0.156" in text
    assert "Outlook 0.247 1.577 0.156 wins Humidity 0.152 1 0.152 Windy 0.048 0.985 0.049" in text
    assert "gini split = 5/14 × 0.480 + 4/14 × 0 + 5/14 × 0.480 = 0.343" in words(
        table, ID3("gini")
    )


@given(tables(), learners)
def test_the_working_is_that_of_the_tree_that_fit_grows(table, learner):
    explanation = explain(table, learner, depth=99)
    record, tree = json.loads(explanation.render("json")), dtref.fit(table, learner)
    assert explanation.tree == tree
    if learner.algorithm != "c45":
        assert [(n["winner"], tuple(n["weights"])) for n in record["nodes"]] == [
            (n.attribute, n.weights) for n in tree.nodes
        ]
    for offer in (
        offer for node in record["nodes"] for offer in node["attributes"] if offer["test"]
    ):
        branches = [branch["weights"] for branch in offer["branches"]]
        criterion = getattr(learner, "criterion", "gain_ratio")
        score = float(plain.SCORES[criterion](branches, offer["unknown"]))
        assert offer["score"] == pytest.approx(
            score - offer.get("charge", 0) / offer["split_info"], abs=1e-5
        )


@given(tables(weighted=False, missing=False), learners)
def test_every_printed_formula_adds_up(table, learner):
    for text in explain(table, learner).render().splitlines():
        *_, formula, result = ["", "", *text.split(" = ")]
        formula = formula.replace("×", "*").replace("^", "**").replace(" cuts", "")
        if text.startswith("  ") and re.fullmatch(
            r"([-+*/(). 0-9e]|log2)+", formula.strip() or "x"
        ):
            assert eval(formula, {"log2": log2}) == pytest.approx(
                float(result), rel=0.02, abs=0.013
            )


@settings(max_examples=40)
@given(awkward_tables(), learners)
def test_the_page_is_self_contained_and_each_link_has_its_target(table, learner):
    page = Page(explain(table, learner).render("html"))
    assert "script" not in page.tags
    assert len(set(page.ids)) == len(page.ids)
    assert set(page.links) <= {f"#{name}" for name in page.ids}


def test_the_page_has_the_drawing_the_plots_the_rules_and_the_importance(cli, tmp_path):
    cli("explain", TENNIS, "--format", "html", "-o", "page.html")
    page = Page((tmp_path / "page.html").read_text("utf-8"))
    nodes = ["root", "1", "2", "2.1", "2.2", "3", "3.1", "3.2"]
    assert [link for link in page.links if "node" in link][1:] == [
        f"#node-{path}" for path in nodes
    ]
    for part in ("gain against Humidity", "IF Outlook = Overcast THEN", "Feature importance"):
        assert part in page.text


def test_a_raised_node_links_to_where_it_was_grown():
    raised = 0
    for text in (GOLDEN / "j48" / "random.jsonl").read_text().splitlines()[:60]:
        request = json.loads(text)["request"]
        explanation = explain(
            Problem.from_request(request, None).table(),
            catalogue.learner_from_json(request["learner"]),
            depth=20,
        )
        record = json.loads(explanation.render("json"))
        winners = {f"#node-{node['path']}": node["winner"] for node in record["nodes"]}
        raised += "is raised into its place" in explanation.render()
        for position, link in explanation._links.items():
            assert explanation.tree.nodes[position].attribute in (None, winners.get(link))
    assert raised


def test_names_stay_text():
    explanation = explain(awkward_table(), ID3(), cuts=1)
    page = Page(explanation.render("html"))
    assert all(show_name(text) in page.text for text in AWKWARD)
    outside_fences = re.sub(r"(?ms)^(`{3,})text\n.*?^\1$", "", explanation.render("markdown"))
    assert not re.search(r"[<>]|(?<!\\)[`*\[]", outside_fences)
    assert "\\`a\\|b\\`" in outside_fences
    assert "\x1b" not in explanation.render()
    assert "\n````text\n" in explain(line(["```", "u"], "ab"), ID3()).render("markdown")


@pytest.mark.parametrize(("name", "written"), [("1. Age", "1\\. Age"), ("12) Age", "12\\) Age")])
def test_a_numbered_column_does_not_start_a_list_in_markdown(name, written):
    table = dtref.Table.from_rows([[1, "a"], [2, "b"], [3, "a"]], [name, "y"])
    assert f"\n{written} is read as a number" in explain(table, ID3()).render("markdown")


@pytest.mark.parametrize(
    ("table", "learner", "expected"),
    [
        (
            data("tennis"),
            C45(),
            "MDL charge = log2(6 cuts) / 14 = 0.185 charged gain = 0.102 - 0.185 = -0.082",
        ),
        (data("tennis"), C45(), "Wind 0.048 0.985 0.049 its gain is below the mean"),
        (
            data("tennis"),
            C45(),
            "between 70 and 85. Their midpoint, lowered to the nearest value in the whole "
            "table, gives the test Humidity <= 75",
        ),
        (data("tennis"), C45(), "as a leaf = 14 × U(5, 14) = 14 × 0.483 = 6.761"),
        (data("tennis"), C45(prune=False), "turned off"),
        (data("tennis"), ID3("gain_ratio"), "80 [2, 7] [3, 2] 0.1022 0.1087 best"),
        (data("tennis"), CART(alpha=0.09), "(0.45918 - 0.35714) / (2 - 1) 0.102041 kept"),
        (line("uuuvvv", "aaaaab"), C45(), "its leaves get 1 wrong, and one leaf would get 1"),
        (line([*"uuuvv", None], "aaabba"), C45(), "= u: 3/5 × 1 = 0.600 = v: 2/5 × 1 = 0.400"),
        (line([*"uuuvv", None], "aaabba"), C45(), "gain = 5/6 × (0.971 - 0) = 0.809"),
        (to_table([[*"uua"], [*"vvb"]]), ID3(), "It ties with x1, and comes first"),
        (
            line("uu", "ab"),
            ID3(),
            "because no test divides its rows. It says a, the first of the tied",
        ),
        (
            line("uv", "ab", values={"x": "uvw"}),
            ID3(),
            "because no rows reach it. It says its parent's class",
        ),
        (
            line(map(str, range(99)), map(str, range(99)), nominal="x"),
            ID3(),
            "The first 30 of 99 branches are listed",
        ),
        (line("uv" * 4, "abcdefgh"), ID3(), "= u = v a 1 0 b 0 1"),
        (
            to_table([[*"u" * 70, "a"], [*"v" * 70, "b"]]),
            ID3(),
            "The best 60 of 70 attributes are listed",
        ),
        (
            chain(60),
            C45(),
            "Of its 59 gaps, the others are passed over. Each side needs a weight of 3. Each",
        ),
        (data("tennis"), C45(), "70 [1, 2] [1, 1] 0.0200 tied; the lowest wins"),
        (line("abcdefghijk", "abc" * 4), CART(), "That can miss the best subset"),
        (line([1, 2], "ab", weights=[0.005, 0.009]), ID3(), "0.005/0.014 × log2(0.005/0.014)"),
        (
            chain(200),
            ID3(),
            "It has 199 cuts with enough rows on each side, of which the best 15 are listed",
        ),
        (chain(200), ID3(), "Of the 399 nodes grown, this opens 5"),
        (chain(40), C45(mdl=False, min_leaf=1, collapse=False), "Not shown: "),
    ],
)
def test_what_the_working_says(table, learner, expected):
    assert expected in words(table, learner)


def test_one_node_can_be_opened_by_its_path(cli):
    record = json.loads(cli("explain", TENNIS, "--node", "3", "--format", "json")[1])
    assert [(node["path"], node["conditions"]) for node in record["nodes"]] == [
        ("3", ["Outlook = Sunny"])
    ]
    text = cli(
        "explain",
        TENNIS,
        "--node",
        "3",
        "--depth",
        "1",
        "--attributes",
        "1",
        "--format",
        "markdown",
    )[1]
    assert re.findall(r"## Node (\S+):", text) == ["3", "3.1", "3.2"]
    assert "The best 1 of 3 attributes are worked in full" in text
    assert record["nodes"][0]["impurity"] == close(0.9709505944546686)


@given(tables(), learners)
def test_an_attribute_without_a_test_says_why(table, learner):
    for node in json.loads(explain(table, learner, depth=9).render("json"))["nodes"]:
        assert bool(node["winner"]) != bool(node["leaf_because"])
        assert all(offer["test"] or offer["objection"] for offer in node["attributes"])
        assert [offer["attribute"] for offer in node["attributes"]] in (
            [],
            [a.name for a in table.attributes],
        )


@pytest.mark.parametrize(("labels", "can_miss"), [("ab" * 6, False), ("abc" * 4, True)])
def test_one_ordering_can_miss_the_best_subset_only_with_three_classes(labels, can_miss):
    text = words(line("abcdefghijkl", labels), CART(), depth=0)
    assert ("That can miss the best subset" in text) == can_miss
    assert ("finds the best subset, unless min_leaf forbids it" in text) != can_miss


def test_an_ensembles_rows_tell_a_question_mark_from_a_missing_cell():
    explanation = explain(line(["?", None, "b"], "ynn"), dtref.AdaBoost(1))
    (member,) = json.loads(explanation.render("json"))["members"]
    assert {row["cells"][0] for row in member["rows"]} == {"?", None, "b"}
    rows = " ".join(str(explanation).split("Tree 1")[1].split())
    assert ' "?" y ' in rows
    assert " ? n " in rows


def test_chaid_tells_missing_cells_from_a_value_that_is_named_like_them():
    explanation = explain(line(["(missing)", None, "b"], "ynn"), dtref.CHAID(1, 1))
    (merger,) = json.loads(explanation.render("json"))["nodes"][0]["attributes"]
    assert [each["name"] for each in merger["categories"]] == ["(missing)", "b", "(missing)'"]


@pytest.mark.parametrize("limit", ["depth", "cuts", "attributes"])
def test_a_limit_on_an_ensembles_nodes_needs_a_member(limit):
    table, learner = data("tennis"), dtref.AdaBoost(3, max_depth=2)
    with refuses(f"{limit} applies to one tree", dtref.OptionError):
        explain(table, learner, **{limit: 1})
    assert words(table, learner, member=1, **{limit: 1}) != words(table, learner, member=1)


def test_the_page_of_a_whole_ensemble_needs_no_member(cli):
    status, page, _ = cli("explain", TENNIS, "--algorithm", "adaboost", "--format", "html")
    assert (status, "All the trees" in page) == (0, True)
