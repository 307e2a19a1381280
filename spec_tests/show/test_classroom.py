"""Worked solutions as full as the slides, worksheets, and results in a notebook."""

import json
import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref import C45, CART, CHAID, ID3
from dtref.oracle import Report, Verdict, check, conform
from dtref.show import explain
from dtref.tables import show_name

from ..support import AWKWARD, GOLDEN, TENNIS, awkward_table, chain, close, data, line, refuses
from ..support.strategies import learners, raw_tables, to_table
from .test_explain import Page, words


def test_the_working_opens_with_the_table_and_shows_the_rows_at_each_node():
    text = words(data("weather"), ID3())
    opening = text[: text.index("The root")]
    assert "row Outlook Temperature Humidity Windy Play 1 Sunny Hot High False No 2" in opening
    assert not re.search("Options|--[a-z]", opening)
    assert "They are rows 3, 7, 12, 13." in text
    assert re.findall(r"(\d+) Sunny", text.split("Node 3:")[1].split("entropy")[0]) == [
        "1",
        "2",
        "8",
        "9",
        "11",
    ]
    assert "entropy(Sunny) = - 3/5 × log2(3/5) - 2/5 × log2(2/5) = 0.971" in text
    assert " row " not in words(chain(32), ID3(), depth=0).split("The root")[0]


def test_rows_keep_their_numbers_and_cells_whatever_the_learner_does_to_them():
    table = line([None, 1, 2, 3, 4], "aaabb")
    text = words(table, ID3(missing="drop", discretize="once"))
    assert "row x class 2 1 a 3 2 a 4 3 b 5 4 b" in text
    assert "They are rows 4, 5." in text
    weighted = line([None, 1, 2, 3, 4], "aaabb", weights=[2, 0, 2, 2, 2])
    assert "It is row 3 (weight 2)." in words(weighted, C45(missing="drop", mdl=False))
    assert "rows 1 (weight 0.667), 3 (weight 2)." in words(weighted, C45(mdl=False))
    assert "1 ? a 0.5 4 3 b 1" in words(table, ID3())


def test_cart_lists_every_subset_when_there_are_few():
    """By hand: the root's Gini is 45/98, and the three splits leave 5/14, 16/35 and 124/315."""
    record = json.loads(explain(data("weather"), CART()).render("json"))
    listed = {
        tuple(s["values"][0]): s["gain"] for s in record["nodes"][0]["attributes"][0]["subsets"]
    }
    after = {
        ("Overcast",): 5 / 14,
        ("Overcast", "Rainy"): 124 / 315,
        ("Overcast", "Sunny"): 16 / 35,
    }
    assert listed == {subset: close(45 / 98 - gini) for subset, gini in after.items()}
    assert "Overcast, Sunny [3, 6] Rainy [2, 3] 0.0020" in words(data("weather"), CART())
    assert "Centre 5, mean 1090 Harbour, Suburb 11, mean 673.636" in words(dtref.sample("rents"))
    assert "one side" not in words(line("abcdef", "ababab"), CART(), depth=0)


def test_the_homework_says_where_its_0_881_is():
    assert "give --nominal A: with a branch for each, its gain is 0.881" in words(
        data("homework"), ID3()
    )
    assert "gain = 1.790 - 0.909 = 0.881" in words(data("homework", nominal="A"), ID3())


def test_plain_words_and_each_note_once():
    assert "Outlook already used above" in words(data("weather"), ID3())
    assert "x1 it has one value here" in words(to_table([[*"uua"], [*"vub"]]), ID3())
    rows = data("tennis").rows() * 3
    rows[0] = {**rows[0], "Outlook": None}
    for format in ("text", "markdown", "html"):
        explanation = explain(dtref.Table.from_rows(rows), C45(j48=True), depth=9)
        text = " ".join(explanation.render(format).split())
        for note in ("minimum description length", "fractional rows", "1e-5", "by 0.001"):
            assert text.count(note) == 1
        assert text.index("MDL") == text.index("MDL stands for")


def test_a_long_page_folds_its_lightest_parts_and_a_short_one_none():
    assert "<details>" not in explain(data("tennis")).render("html")
    rows = [
        [*((row * step) % 7 for step in range(1, 7)), row * row % 11, "ab"[row * row % 13 > 5]]
        for row in range(400)
    ]
    page = explain(to_table(rows), ID3(), depth=4).render("html")
    unfolded = re.sub(r"(?s)<details>.*?</details>", "", page)
    assert len(unfolded) < len(page) / 2
    assert "Ranking" in unfolded.split('id="node-1"')[0]
    assert unfolded.count("The test is") == page.count("The test is")
    assert set(Page(page).links) <= {f"#{name}" for name in Page(page).ids}


def without_the_table(table, learner):
    return re.sub(r"(?m)^ +(row|\d+)  .*\n", "", explain(table, learner, worksheet=True).render())


@settings(max_examples=40)
@given(raw_tables(), learners | st.just(CHAID()), st.data())
def test_a_worksheet_gives_away_nothing(rows, learner, data):
    """It is the same whichever class each row has."""
    labels = data.draw(st.permutations([row[-1] for row in rows]))
    shuffled = [[*row[:-1], label] for row, label in zip(rows, labels)]
    assert without_the_table(to_table(rows), learner) == without_the_table(
        to_table(shuffled), learner
    )


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_worksheet_has_the_table_and_the_blanks(cli, format):
    _, page, _ = cli(
        "explain",
        GOLDEN / "data" / "weather.csv",
        "--algorithm",
        "id3",
        "--worksheet",
        "--format",
        format,
    )
    text = " ".join(re.sub(r"(?s)<style.*</style>|<[^>]*>|\||\\", " ", page).split())
    assert "14 Rainy Mild High True No" in text
    assert "entropy(Sunny) = - ___/___ × log2(___/___) - ___/___ × log2(___/___) = _____" in text
    assert not re.search(r"\d\.\d|<svg|wins|9/14", page.split("</style>")[-1])


def test_worksheets_of_other_kinds(cli):
    assert "variance(Centre)" not in (text := words(dtref.sample("rents"), worksheet=True))
    assert (
        "one side its rows the other rows variance gain Centre _____ _____ _____ Centre, Harbour"
        in text
    )
    assert "MDL charge = log2(_____ cuts)" in words(data("tennis"), worksheet=True)
    assert "Node 3: Outlook = Sunny" in words(data("tennis"), worksheet=True, node="3")
    assert "too large to show" in words(chain(102), CART(alpha=0.1), worksheet=True)
    assert (
        "JSON would hold the answers"
        in cli("explain", TENNIS, "--worksheet", "--format", "json")[2]
    )
    with refuses("a worksheet is for one tree"):
        explain(data("tennis"), dtref.Forest(), worksheet=True)


def test_names_stay_text_on_a_worksheet_and_in_a_notebook():
    table = awkward_table().take(range(0, 48, 2))
    tree = dtref.fit(table, ID3())
    for html in (
        explain(table, CART(), worksheet=True).render("html"),
        table._repr_html_(),
        dtref.to_rules(tree)._repr_html_(),
        dtref.trace(tree, table.rows()[0])._repr_html_(),
    ):
        page = Page(html)
        assert ("script" in page.tags, "mathjax_ignore" in html) == (False, True)
        assert all(show_name(text) in page.text for text in AWKWARD)


WEATHER = data("weather")
TREE, RENTS = dtref.fit(WEATHER), dtref.sample("rents")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (WEATHER, "14 Rainy Mild High True No 14 rows, 4 attributes"),
        (chain(40), "10 9 b 40 rows, 1 attribute, 2 classes of 'class'; these are the first 10."),
        (dtref.to_rules(TREE), "IF Outlook = Overcast THEN Play = Yes"),
        (dtref.to_rules(TREE)[0], "IF Outlook = Overcast THEN Play = Yes"),
        (
            dtref.trace(TREE, WEATHER.rows()[2]),
            "Yes, because Outlook = Overcast class probability No 0% Yes 100%",
        ),
        (dtref.trace(dtref.fit(RENTS, CART(max_depth=1)), {"Area": 9}), "641, because Area <= 66"),
        (dtref.evaluate.holdout(TREE, WEATHER), "accuracy 1.000"),
        (dtref.evaluate.cross_validate(RENTS, folds=2), "RMSE"),
        (dtref.to_rules(TREE)[:2], "(support 4, confidence 100%) IF Outlook = Rainy"),
        (check(WEATHER, "Yes", C45()), "failed: 1 fault"),
        (check(WEATHER, "Yes", C45()).missing_nodes, "--node 2 at Outlook = Sunny"),
        (check(WEATHER, "Yes", C45()).failures[0], "at the root"),
        (conform(dtref.measures, measures=True), "0 failed"),
        (dtref.fit(WEATHER, dtref.AdaBoost(rounds=2)), "AdaBoost for Play: 2 trees"),
        (dtref.discretize.best_threshold(data("tennis"), "Humidity"), "80 [2, 7] [3, 2] 0.102244"),
        (dtref.pruning_path(dtref.fit(WEATHER, CART()))[-1], "alpha cost leaves"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_notebook_shows_no_repr(value, expected):
    is_readable = isinstance(value, (Report, Verdict))  # their repr is their text, for `assert`
    as_code = f"{type(value).__name__}(" if is_readable else repr(value)
    forms = value._repr_mimebundle_()
    for text in (forms["text/plain"], unescape(re.sub("<[^>]*>", " ", forms["text/html"]))):
        assert expected in " ".join(text.split())
        assert as_code not in text
