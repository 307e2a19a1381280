"""`check` reads a tree as people give it."""

import json
import pprint
import re
from collections import OrderedDict, defaultdict
from datetime import date

import pytest
from hypothesis import given, settings

import dtref
from dtref import C45, CART, ID3, fit
from dtref.export import export
from dtref.oracle import check

from ..support import AWKWARD, GOLDEN, TENNIS, awkward_table, chain, data, line, refuses
from ..support.strategies import awkward_tables, learners, tables, to_table
from ..support.submitted import kinds

DICT = {
    "Outlook": {
        "Sunny": {"Humidity": {"<= 70": "Yes", "> 70": "No"}},
        "Overcast": "Yes",
        "Rain": {"Wind": {"Weak": "Yes", "Strong": "No"}},
    }
}
RULES = """\
IF Outlook = Overcast THEN Decision = Yes
IF Outlook = Rain AND Wind = Weak THEN Decision = Yes
IF Outlook = Rain AND Wind = Strong THEN Decision = No
IF Outlook = Sunny AND Humidity <= 70 THEN Decision = Yes
IF Outlook = Sunny AND Humidity > 70 THEN Decision = No
"""
LINES = """\
Outlook = Sunny
    Humidity <= 70: Yes
    Humidity > 70: No
Outlook = Overcast: Yes
Outlook = Rain
    Wind = Weak: Yes
    Wind = Strong: No
"""
FORMS = {
    "lines": LINES,
    "lower case, tabs and CRLF": LINES.lower().replace("    ", "\t").replace("\n", "\r\n"),
    "capitals and arrows": LINES.upper().replace(":", " ->"),
    "no spaces": LINES.replace(" = ", "=").replace(" <= ", "≤").replace(" > ", ">"),
    "bullets in a fence": "```\n- " + LINES.replace("\nO", "\n- O").replace("    ", "  * ") + "```",
    "strict": LINES.replace("<= 70", "< 85").replace("> 70", ">= 85"),
    "neither side has a value that no row has": LINES.replace("<= 70", "< 77.5").replace(
        "70", "77,5"
    ),
    "remarks": LINES.replace("Overcast: Yes", "Overcast => Decision = Yes [4+, 0-]"),
    "headings": """\
Outlook?
├── Sunny
│   └── Humidity
│       ├── > 70 → No
│       └── <= 70 → Yes
├── Overcast
│   └── Yes
└── Rain -> Wind
    ├── Weak: Yes
    └── Strong: No
""",
    "a program": """\
if Outlook == 'Sunny':
    if Humidity > 70:
        return 'No'
    else:
        return 'Yes'
elif Outlook == "Overcast":
    return 'Yes'
else:
    if Wind is Weak then Yes
    else: No
""",
    "a question": LINES.replace("Humidity <= 70: Yes", "Humidity <= 70?\n\t\tyes: Yes").replace(
        "    Humidity > 70", "\t\tno"
    ),
    "else, then if": """\
def predict(row):
    if Outlook == 'Overcast':
        return 'Yes'
    else:
        if Outlook == 'Sunny':
            if Humidity <= 70: return 'Yes'
            elif Humidity > 70: return 'No'
        else:
            if Wind == 'Weak': return 'Yes'
            else: return 'No'
""",
    "dashes": LINES.replace(":", " \u2013"),
    "rules": RULES,
    "rules in brackets, with else": RULES.replace("IF ", "ELSE IF (")
    .replace(" THEN", ") THEN")
    .replace("AND", "^")[5:],
    "a dict under a comment and a title": f"# homework\nMy decision tree:\n{DICT}\n# the end\n",
    "leaves in lists": str(DICT).replace("'Yes'", "['Yes']"),
    "numbered rules, in any order": "".join(
        f"R{n}: {rule}.\n" for n, rule in enumerate(sorted(RULES.lower().splitlines())[::-1])
    ).replace("outlook = rain and wind = weak", '(wind = "weak") & (outlook = "rain")'),
    "rules over several lines": RULES.replace(" AND", "\n  AND").replace(
        " THEN Decision =", "\n THEN"
    ),
    "a dict": DICT,
    "JSON": json.dumps(DICT, indent=2),
    "a literal": "tree = " + pprint.pformat(DICT, width=30),
    "NumPy's literal": str(DICT)
    .replace("'Yes'", "np.str_('Yes')")
    .replace("'Rain'", "np.str_('Rain')"),
    "a defaultdict": str(DICT)
    .replace("{", "defaultdict(<function grow.<locals>.<lambda> at 0x7f>, {")
    .replace("}", "})"),
    "a defaultdict of dicts": repr(defaultdict(dict, DICT)),
    "an OrderedDict": repr(json.loads(json.dumps(DICT), object_pairs_hook=OrderedDict)),
    "an OrderedDict of Python 3.12": str(DICT).replace("{", "OrderedDict({").replace("}", "})"),
    "a word processor's quotes": re.sub("'(.*?)'", "\u2018\\1\u2019", str(DICT)),
    "and its double quotes": re.sub("'(.*?)'", "\u201c\\1\u201d", pprint.pformat(DICT, width=30)),
    "and its line ends": re.sub('"(.*?)"', "“\\1”", json.dumps(DICT, indent=1)).replace(
        "\n", "\r\n"
    ),
    "rules without IF": RULES.replace("IF ", "").replace("THEN", "=>"),
    "titled headings": "Root: Outlook\n  Overcast: Yes\n  Sunny\n    Split on Humidity\n"
    "      <= 70: Yes\n      > 70: No\n  Rain -> Node: Wind\n    Weak: Yes\n    Strong: No\n",
    "pairs": str(DICT).replace(
        "{'Humidity': {'<= 70': 'Yes', '> 70': 'No'}}", "{'Humidity <= 70': ['Yes', 'No']}"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_the_tennis_tree_passes_and_a_wrong_leaf_in_it_is_found(form):
    assert (verdict := check(data("tennis"), FORMS[form], ID3())), verdict
    assert verdict.nodes == 8
    rows = data("tennis").rows()
    for row in rows:
        row["Decision"] = "No" if row["Outlook"] == "Overcast" else row["Decision"]
    other = check(dtref.Table.from_rows(rows), FORMS[form], ID3())
    assert ("wrong-label", ("Outlook = Overcast",)) in [(f.kind, f.path) for f in other.failures]


@settings(max_examples=150)
@given(awkward_tables() | tables(), learners)
def test_dtrefs_own_text_and_rules_pass(table, learner):
    tree = fit(table, learner)
    verdict = check(table, str(tree), learner)
    assert (verdict.status, verdict.nodes) == ("passed", len(tree.nodes))
    assert check(table, str(dtref.to_rules(tree)), learner)


@pytest.mark.parametrize("learner", [ID3(), C45(min_leaf=1, binary=True), CART()])
def test_awkward_names_are_read_back(learner):
    for names in (
        AWKWARD[:3],
        ["- a", "{b", "c"],
        ["# of rooms", "#", "c"],
        ["if", "a and b = c", "x: y"],
        ["|", "[1]", "class"],
    ):
        table = dtref.Table.from_rows([[*row.values()] for row in awkward_table().rows()], names)
        assert not check(table, str(fit(table, learner)), learner).failures
    table = line(["a and b", "a", "b or c", "x: a", "in {a}", "(2)"] * 2, "ababab" * 2)
    for text in (fit(table, learner), dtref.to_rules(fit(table, learner))):
        assert check(table, str(text), learner)


@pytest.mark.parametrize(
    "flags", [[], ["--algorithm", "cart"], ["--algorithm", "id3", "--importance"]]
)
def test_all_that_fit_prints_can_be_pasted(cli, write, flags):
    path = GOLDEN / "data" / "homework.csv"
    _, output, notes = cli("fit", path, "--ignore", "I", *flags)
    answer = write(f"$ dtref fit homework.csv\n{notes}{output}".encode("utf-16"), "answer.txt")
    learner = flags[:2] or ["--algorithm", "c45"]
    assert cli("check", path, answer, "--ignore", "I", *learner)[1].startswith("passed")


def test_a_tree_deeper_than_its_indentation():
    table = chain(70)
    assert "[61] x" in str(fit(table, ID3()))
    assert check(table, str(fit(table, ID3())), ID3()).nodes == 139


@pytest.mark.parametrize("scale", [1, 1e-9, 1e17 / 7, -1 / 3])
def test_a_printed_mean_is_right_to_its_digits(scale):
    rows = [{**row, "Rent": row["Rent"] * scale} for row in dtref.sample("rents").rows()]
    table = dtref.Table.from_rows(rows, task="regression")
    tree = fit(table, CART(max_depth=3))
    assert check(table, str(tree), tree.learner)
    assert check(table, str(dtref.to_rules(tree)), tree.learner)


@pytest.mark.parametrize(
    ("mean", "is_right"),
    [("2.33333", True), ("2,3", True), ("2.34", False), ("2", False), ("2.3 (4)", False)],
)
def test_a_mean_needs_two_digits(mean, is_right):
    assert bool(check(line([1, 1, 1], [1, 2, 4], task="regression"), mean, CART())) == is_right


def test_dates_are_read_as_the_file_has_them():
    table = data("homework", ignore="I")
    text = str(fit(table, ID3()))
    assert check(table, text.replace("2015-02-28", "28.02.2015"), ID3())
    table = line([date(2020, 1, 2), date(2020, 3, 1)], "ab")
    for unclear in ("02/01/2020", "2020"):
        with refuses("line 1: cannot read"):
            check(table, f"x <= {unclear}: a\nx > {unclear}: b", ID3())


def test_a_value_may_look_like_a_comparison_or_be_a_truth_value():
    table = data("buys_computer")
    assert check(table, str(fit(table, ID3())).replace("= <=", "<= ").replace("= >", "> "), ID3())
    assert check(line([True, False], [1, 0]), "{'X': {True: 1.0, 0: np.int64(0)}}", ID3())
    assert check(
        line(["🌧/", "u"], "ab"), json.dumps({"x": {"🌧/": "a", "u": "b"}}).replace("/", "\\/"), ID3()
    )
    table = dtref.Table.from_rows([["u", "a"], ["v", "b"]], ["class", "y"])
    assert check(table, {"class": {"u": "a", "v": "b"}}, ID3())


def test_values_that_differ_in_case_alone_must_be_spelt_exactly():
    table = line(["ab", "AB"], "uv")
    assert check(table, "X = ab: U\nX = AB: V", ID3())
    with refuses("x has the values AB, ab"):
        check(table, "x = Ab: u\nx = aB: v", ID3())


def test_scikit_learns_text():
    text = "|--- x <= 1.50\n|   |--- class: a\n|--- x >  1.50\n|   |--- class: b\n"
    assert check(line([1, 2], "ab"), text, CART())


def test_rules_may_come_from_any_of_the_tied_trees():
    """Both cuts tie at the root, but only under x <= 2 is x, and not y, the next test."""
    rows = [[1, "u", "a"], [2, "u", "b"], [3, "u", "a"]]
    text = "IF x0 <= 1 THEN a\nIF x0 > 1 AND x0 < 3 THEN b\nIF x0 >= 3 THEN a"
    assert check(to_table(rows), text, ID3())
    for order in (slice(None), slice(None, None, -1)):
        rows = [[x, y, "ab"[(x == 1) ^ (y == "u")]] for x in (1, 2, 3) for y in "uv"]
        tree = fit(to_table([row[:2][order] + row[2:] for row in rows]), ID3())
        text = str(dtref.to_rules(tree)).translate({48: "1", 49: "0"} if order.step else {})
        text = text.replace("<= 0", "<= 1").replace("> 0", "> 1")
        assert check(to_table(rows), text, ID3())


def test_in_two_way_tests_an_elif_opens_a_new_node():
    table = dtref.Table.from_rows(
        [["u", 1, "a"], ["u", 2, "a"], ["v", 1, "b"], ["v", 2, "c"]], "kxy"
    )
    program = "if k == 'u': return 'a'\nelif x <= 1: return 'b'\nelse: return 'c'"
    assert (kinds(table, program, CART()), check(table, program, CART()).nodes) == ([], 5)
    program = "if x == 'u': a\nelif x == 'v': b\nelse: c"
    assert [check(line("uvw", "abc"), program, each).nodes for each in (ID3(), CART())] == [4, 5]


def test_a_true_or_false_column_needs_no_value():
    text = str(dtref.to_rules(fit(data("weather"), ID3())))
    text = text.replace("Windy = True", "Windy").replace("Windy = False", "NOT Windy")
    assert check(data("weather"), text, ID3())


@pytest.mark.parametrize("counts", ["(9)", "(9).", "( 9 )", "(4 / 1);"])
def test_counts_are_checked_however_they_are_set(counts):
    text = LINES.replace("Overcast: Yes", f"Overcast: Yes {counts}")
    assert kinds(data("tennis"), text, ID3()) == ["wrong-weights"]


def test_scikit_learns_text_is_refused_only_where_its_rounding_could_move_a_row():
    text = (
        "|--- x <= {0}\n|   |--- weights: [2.00, 0.00] class: a\n|--- x >  {0}\n|   |--- class: b"
    )
    close = line([0.121, 0.123, 0.124, 0.2], "aabb")
    with refuses("line 1: 'x <= 0.12' is rounded too far"):
        check(close, text.format("0.12"), CART())
    assert check(close, text.format("0.123500"), CART())
    assert check(line([0.001, 0.002, 0.3, 0.4], "aabb"), text.format("0.15"), CART())


def test_what_is_respelt_in_a_dict_is_left_alone_in_its_names():
    values = ["defaultdict(None, ", "\u2018u\u2019:", "it\u2019s"]
    table, tree = line(values, "abc"), {"x": dict(zip(values, "abc"))}
    assert check(table, str(tree), ID3())
    assert check(table, json.dumps(tree), ID3())
    curled = "{\u2018x\u2019: {\u2018it\u2019s\u2019: \u2018a\u2019, \u2018u\u2019: \u2018b\u2019}}"
    assert check(line(["it\u2019s", "u"], "ab"), curled, ID3())


def test_a_value_with_an_and_starts_no_rule():
    assert check(
        line(["u", "u and x = v", "v"], "aba"), "x = u: a\nx = u and x = v: b\nx = v: a", ID3()
    )


def test_a_column_named_test_is_no_title():
    table = dtref.Table.from_rows([["z", "p", "a"], ["z", "q", "b"]], ["Test", "z", "y"])
    assert kinds(table, "Test = z\n  z = p: a\n  z = q: b", ID3()) == ["inadmissible"]


def test_a_column_named_if_starts_no_rule():
    table = dtref.Table.from_rows([["then", "a"], ["else", "b"]], ["If", "y"])
    assert check(table, str(fit(table, ID3())), ID3())


def test_a_forgotten_rule_and_merged_values_are_faults():
    assert kinds(data("tennis"), RULES.replace(RULES.splitlines()[2], ""), ID3()) == [
        "missing-branch"
    ]
    assert kinds(line("uvw", "abb"), "x = u: a\nx = v or w: b", ID3()) == ["wrong-form"]
    assert kinds(line("uvw", "abb"), "x = u: a\nx in {v, w}: b", CART()) == []
    assert kinds(line("uvw", "abb"), "x = u: a\nx = v: b", CART()) == ["missing-branch"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{DICT}\nAccuracy: 1.0", "line 2: not valid JSON or Python ('Accuracy: 1.0' comes after"),
        ("{'Outlook': {-'a': 1}}", "line 1: not valid JSON or Python (only text, numbers"),
        (LINES.replace("Rain", "Sunny"), "line 5: the branch 'Outlook = Sunny' comes twice"),
        ("", "write a line like"),
        ("{}", 'a test is like {"attribute"'),
        (
            LINES.replace("Weak", "Week"),
            "line 6: cannot read 'Wind = Week: Yes': Wind has the values Strong, Weak",
        ),
        (
            LINES.replace("Strong: No", "Strong: Nope"),
            "the classes are No, Yes; write a line like 'Outlook = Overcast: No'",
        ),
        (
            LINES.replace("Wind = W", "Wnd = W"),
            "line 6: cannot read 'Wnd = Weak: Yes': the attributes are Outlook",
        ),
        (LINES.replace("<= 70", "= 70"), "unless it is read as nominal (--nominal)"),
        (LINES.replace("> 70", "> 80"), "line 3: the branch 'Humidity > 80: No' does not belong"),
        (LINES.replace("<= 70", "< 70"), "line 3: the branch"),
        (LINES.replace("Strong", "Weak"), "line 7: the branch"),
        (
            LINES.replace("    Humidity > 70: No\n", ""),
            "line 2: the test of 'Humidity <= 70: Yes' lacks a branch; add 'Humidity > 70'",
        ),
        (
            LINES.replace("    Wind = S", "     Wind = S"),
            "line 7: 'Wind = Strong: No' is indented under no test",
        ),
        (LINES.replace("    ", ""), "line 1: 'Outlook = Sunny' leads to nothing"),
        (RULES.replace("Strong", "Storm"), "line 3: cannot read 'Wind = Storm'"),
        (RULES + "ELSE Yes", "line 6: cannot read 'ELSE Yes'"),
        (RULES + "ELSE Yes", "like 'IF Outlook = Overcast AND ... THEN Decision = No'"),
        (RULES + "IF Wind = Weak THEN Yes", "line 6: this rule and that of line 1 overlap"),
        (RULES + "IF Wind = Weak AND Wind = Strong THEN No", "line 6: no row can meet"),
        (RULES + "IF Humidity > 90 AND Humidity <= 70 THEN No", "line 6: no row can meet"),
        ("Wind = Weak and Wind = Strong -> No", "what this rule asks of Wind"),
        ("{'Wind': {1: 'Yes', True: 'No'}}", "the key True is a dict, or comes twice"),
        (RULES.rsplit("IF", 1)[0], "line 4: 'Humidity <= 70' lacks a branch"),
        (
            json.dumps(DICT, indent=1).replace("Strong", "Storm"),
            "line 13: cannot read 'Storm': Wind has",
        ),
        (
            json.dumps(DICT, indent=1).replace("Strong", "Weak"),
            "line 13: not valid JSON or Python (the key 'Weak'",
        ),
        (str(DICT)[:-1], "write {'Outlook': {'Overcast'"),
        ("\n{'Outlook': {**a}}", "line 2: not valid"),
        ("{'Outlook': " * 500, "line 1: not valid"),
        ("{'Outlook': " + " " * 2**21 + "1}", "limited to 2 MiB"),
        (" \n", "not 0"),
        ("Random forest for Decision: 100 trees, 874 nodes, depth 6", "give the model"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_cannot_be_read_gets_its_line_and_an_example(text, words):
    with refuses(words, dtref.ModelError):
        check(data("tennis"), text, ID3())


def test_a_literal_is_never_run(cli, write, tmp_path):
    answer = write("{'Outlook': open('ran', 'w').name}", "answer.py")
    status, _, errors = cli("check", TENNIS, answer, "--algorithm", "id3")
    assert (status, (tmp_path / "ran").exists()) == (2, False)
    assert "line 1: not valid JSON or Python (only text, numbers, lists and dicts" in errors


def test_rules_of_many_values_are_not_guessed_at():
    table = line("abcdefghijklm", "uvwuvwuvwuvwu")
    with refuses("give the tree as indented lines"):
        check(table, str(dtref.to_rules(fit(table, CART()))), CART())


def test_wekas_text_in_another_case():
    assert check(data("weather"), export(fit(data("weather")), "weka").lower(), C45())
