"""The laws of the marking scheme, and `mark` on the files that a class hands in."""

import csv
import json
import shlex
from copy import deepcopy

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import dtref
from dtref import C45, CART, ID3, fit
from dtref.files.exam import exam_text
from dtref.files.tables import table_in
from dtref.oracle.marks import Marker

from ..support import GOLDEN, TENNIS, data, line, nested, refuses
from ..support.strategies import learners, tables
from ..support.submitted import every_node
from .test_marking import WRONG_ROOT
from .test_written import DICT, LINES, RULES

WEATHER = GOLDEN / "data" / "weather.csv"
RIGHT = """\
Outlook = Sunny
    Humidity = High: No
    Humidity = Normal: Yes
Outlook = Overcast: Yes
Outlook = Rainy
    Windy = True: No
    Windy = False: Yes
"""
STUMP = "Outlook = Sunny: No\nOutlook = Overcast: Yes\nOutlook = Rainy: Yes"
EXAMS = st.integers(0, 7).map(lambda seed: table_in(exam_text(seed, numeric=seed > 5).encode()))
EXERCISES = EXAMS | tables(weighted=False, missing=False, most=14)
GREEDY = st.sampled_from([ID3(), ID3("gain_ratio"), ID3("gini"), CART()])


def points(table, answer, learner=ID3()):  # noqa: B008
    text = answer if isinstance(answer, str) else json.dumps(answer)
    return Marker(table, learner).mark(text).points


def bare(tree):
    """Return a tree as nested JSON, without the counts that a student would not give."""
    root = nested(tree)
    for node in every_node(root):
        node["rows"] = sum(node.pop("weights"))
    return root


def leaves_of(tree):
    return [node for node in every_node(tree) if "children" not in node and node["rows"]]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (RIGHT, 1),
        (RIGHT.replace("True: No", "True: Yes"), 12 / 14 + 2 / 14 * (3 / 4) / 2),
        (RIGHT.replace("Outlook = Overcast: Yes\n", ""), 10 / 14 + 4 / 14 * (1 / 2) / 2),
        (RIGHT.replace("Overcast: Yes", "Overcast: Yes (4/4)"), 1),
        (STUMP, 4 / 14 + 10 / 14 * (1 / 2)),
        (WRONG_ROOT, 5 / 14 * (1 / 2) + 2 / 14 * (1 / 2)),
        (
            RIGHT.replace("Yes", "no").replace(": No\n", ": Yes\n"),
            (4 / 14 * (1 / 2) + 10 / 14 * (3 / 4)) / 2,
        ),
        ("Yes", 0),
    ],
    ids=["right", "leaf", "branch", "count", "stump", "root", "every leaf", "lone leaf"],
)
def test_marks_that_were_worked_out_by_hand(answer, expected):
    assert points(data("weather"), answer) == round(100 * expected)


@given(tables(), learners | st.just(CART(missing="side")))
def test_a_right_tree_gets_100(table, learner):
    assert points(table, str(fit(table, learner)), learner) == 100


@given(tables(most=14), learners, learners)
def test_only_a_right_tree_gets_100(table, grower, learner):
    mark = Marker(table, learner).mark(json.dumps(nested(fit(table, grower))))
    assert 0 <= mark.points <= 100
    assert (mark.points == 100) == (not mark.verdict.failures)


def spoil(node, how):
    """Put one fault in a node; or return False if it cannot have that one."""
    if how == "class" and "children" not in node:
        node["class"] = "stranger"
    elif how == "branch" and len(node.get("values", ())) > 1:
        del node["values"][0], node["children"][0]
    else:
        return False
    return True


@given(EXERCISES, GREEDY, GREEDY | st.just(C45(min_leaf=1)), st.data())
def test_one_more_wrong_class_or_missing_branch_never_raises_a_mark(table, grower, learner, data):
    """Its rows lose their leaf and half of the rest, and no other row's path changes."""
    tree = bare(fit(table, grower))
    for leaf in leaves_of(tree) if data.draw(st.booleans()) else ():
        spoil(leaf, "class")
    marks = [points(table, tree, learner)]
    for _ in range(4):
        victim = data.draw(st.sampled_from(list(every_node(tree))))
        if spoil(victim, data.draw(st.sampled_from(["class", "branch"]))):
            marks.append(points(table, tree, learner))
    assert marks == sorted(marks, reverse=True)


def subtrees(node, table):
    """Yield each node with the table of its own rows."""
    yield node, table
    cells = table.cells_of.get(node.get("attribute"), ())
    for branch, child in enumerate(node.get("children", ())):
        rows = [row for row, cell in enumerate(cells) if branch_of(node, cell, table) == branch]
        if any(table.weights[row] for row in rows):
            yield from subtrees(child, table.take(rows))


def branch_of(node, cell, table):
    if "values" in node:
        return node["values"].index(cell)
    if "subset" in node:
        return int(cell not in node["subset"])
    [attribute] = [each for each in table.attributes if each.name == node["attribute"]]
    return int(cell > attribute.cell(node["threshold"]))


def grown_under(name, table, learner):
    """Test one attribute first, right or not, and do the rest properly."""
    rows = [[row[name], row[table.target]] for row in table.rows()]
    values = {
        each.name: each.values for each in table.attributes if each.values and each.name == name
    }
    alone = dtref.Table.from_rows(rows, [name, "y"], weights=table.weights, values=values)
    top = bare(fit(alone, type(learner)(learner.criterion, max_depth=1)))
    for child, own in list(subtrees(top, table))[1:]:
        child.clear()
        child.update(bare(fit(own, learner)))
    return top


@given(EXERCISES, GREEDY, st.data())
def test_one_more_wrong_test_or_early_leaf_never_raises_a_mark(table, learner, data):
    """It loses its node's points, and all that is below it was right, or could earn no more."""
    tree = bare(fit(table, learner))
    marks = [100]
    for _ in range(3):
        is_right = [(n, own) for n, own in subtrees(tree, table) if points(own, n, learner) == 100]
        assume(is_right)
        node, own = data.draw(st.sampled_from(is_right))
        name = data.draw(st.sampled_from([None, *(each.name for each in table.attributes)]))
        other = grown_under(name, own, learner) if name else bare(fit(own, ID3(max_depth=0)))
        node.clear()
        node.update(other)
        marks.append(points(table, tree, learner))
    assert marks == sorted(marks, reverse=True)


@settings(max_examples=30)
@given(EXAMS, st.integers(0, 3))
def test_right_work_under_a_wrong_test_earns_credit(table, column):
    name = table.attributes[column].name
    assume(name != fit(table, ID3()).root.attribute)
    tree = grown_under(name, table, ID3())
    assert points(table, tree) == 50
    leaves_of(tree)[0]["class"] = "stranger"
    assert 0 < points(table, tree) < 50


@given(EXERCISES, GREEDY)
def test_a_lone_leaf_earns_nothing_and_a_right_root_beats_a_tree_of_wrong_leaves(table, learner):
    """The root alone earns a half, and with every class wrong the whole tree earns under that."""
    tree = bare(fit(table, learner))
    assume("children" in tree)
    stump, wrong = bare(fit(table, type(learner)(learner.criterion, max_depth=1))), deepcopy(tree)
    for leaf in leaves_of(wrong):
        leaf["class"] = "stranger"
    assert points(table, stump, learner) >= 50 >= points(table, wrong, learner) >= 25
    assert {points(table, {"class": label}, learner) for label in table.classes} == {0}


def test_leaving_a_value_out_of_a_wrong_subset_does_not_make_it_right():
    table = line("uuvvww", "aabbaa")
    assert points(table, "x = u: a\nx = v: b", CART()) < points(table, "x = v: b", CART())


def test_rules_and_faults_are_held_to_the_c45_that_they_come_closest_to():
    """J48 does not part 0 from 1e-7, and dtref's own C4.5 does."""
    table = line([-9] * 10 + [0, 1e-7], "bbbbbbbbbaba")
    learner = C45(min_leaf=1, prune=False, collapse=False, mdl=False)
    rules = str(dtref.to_rules(fit(table, learner)))
    assert points(table, rules, learner) == 100
    assert points(table, rules.replace("class = a", "class = b"), learner) == round(100 - 75 / 12)


def test_a_mean_is_marked_as_a_class_is():
    table = line([1, 2], [10, 30], task="regression")
    assert points(table, "x <= 1: 10\nx > 1: 31", CART()) == round(50 + 50 * (1 / 2) / 2)


def test_faults_past_the_hundredth_count_too():
    table = line(map(str, range(400)), "ab" * 200, nominal="x")
    answer = "\n".join(f"x = {value}: a" for value in range(400))
    assert points(table, answer) == round(50 + 50 * (1 / 2) / 2)


def test_a_fault_is_found_below_a_test_that_does_not_say_where_missing_cells_go():
    table = line([1, 2, 2, None], "abba")
    assert points(table, "x <= 1: b\nx > 1: b", CART(missing="side")) == round(50 + 50 / 4)


@pytest.mark.parametrize("form", [LINES, RULES, str(DICT)], ids=["lines", "rules", "dict"])
@pytest.mark.parametrize(
    ("right", "typed"),
    [
        ("Sunny", "Suny"),
        ("Weak", "Waek"),
        ("Yes", "Yess"),
        ("Humidity", "Humiddty"),
        ("Rain", "Rainy"),
    ],
)
def test_a_misspelt_word_with_one_near_match_is_read_with_a_note(form, right, typed):
    mark = Marker(data("tennis"), ID3()).mark(form.replace(right, typed, 1))
    assert mark.points == 100
    [note] = mark.notes
    assert note.endswith(f"is read as {right!r}")


def test_a_word_with_two_near_matches_is_not_guessed_at_unless_its_column_tells():
    with refuses("cannot read 'x = cat: a'"):
        points(line(["bat", "hat"], "ab"), "x = cat: a\nx = hat: b")
    with refuses("cannot read"):
        points(line(["val1", "u"], "ab"), "x = val2: a\nx = u: b")
    table = dtref.Table.from_rows([["bat", "hat", "a"], ["u", "hat", "b"]], "xyz")
    assert points(table, "x = cat: a\nx = u: b") == 100


@pytest.mark.parametrize("form", [LINES, RULES, str(DICT)], ids=["lines", "rules", "dict"])
@pytest.mark.parametrize(
    "working",
    [
        "Gain(Outlook) = 0.940 - 0.694 = 0.247",
        "H(S) = -9/14 log2(9/14) - 5/14 log2(5/14)",
        "     = 0.940 bits",
        "Outlook = Sunny: entropy 0.971",
        "gain(Humidity <= 80) = 0.102",
        "Wind: 0.048",
        "5/14 × 0.971 + 4/14 × 0 ≈ 0,347",
        "Name: Ann O'Neil",
        "Decision tree:",
        "So we pick Outlook first.",
        "12345678",
        "2026-10-12",
        "1a)",
        "**Answer**",
        "S = {9 Yes, 5 No}",
        "S = [9+, 5-]",
        "Entropy(S_{Sunny}) = 0.971",
        "= -(9/14)*(-0.637) - (5/14)*(-1.485)",
        "0.247 > 0.102 > 0.048, so Outlook wins",
        "Sunny: 2 Yes, 3 No",
        "Outlook = Sunny: 2 Yes, 3 No",
        "Humidity <= 80: 0.102",
        "| Outlook | 0.247 |",
        "Root = Outlook",
        "For Outlook = Sunny:",
        "Overcast is pure -> Yes",
        "So on a calm day with Rain => Yes",
    ],
)
def test_lines_of_working_are_skipped(form, working):
    mark = Marker(data("tennis"), ID3()).mark(f"{working}\n{form.strip()}\n{working}\n")
    assert mark.points == 100
    assert mark.notes == (f"skipped 2 lines of working: 1, {form.strip().count(chr(10)) + 3}",)


@pytest.mark.parametrize(
    "answer",
    [
        "Outlook = Sunny:\n  Gain(Humidity) = 0.971\nFinal tree:\n" + RIGHT,
        "Outlook:\n  Gain = 0.247\nWindy:\n  Gain = 0.048\n" + RIGHT,
        RIGHT.replace("Outlook = Overcast", "4/14 * 0 + 5/14 * 0.971\nOutlook = Overcast"),
        RIGHT.replace("High: No", "High: **No**  # all three").replace("Rainy", "Rainy // 5 rows"),
        RIGHT.replace("    Humidity = Normal", "\tHumidity = Normal"),
        RIGHT.replace("False: Yes", "False (entropy 0): Yes") + "Thanks",
        RIGHT + "Rules:\nIF Outlook = Overcast THEN Yes\n",
    ],
    ids=[
        "branch as a title",
        "attribute as a title",
        "sum",
        "comments",
        "tab",
        "figure",
        "rules too",
    ],
)
def test_what_is_written_around_a_right_tree_costs_nothing(answer):
    assert points(data("weather"), answer) == 100


@pytest.mark.parametrize(
    "last",
    [
        "Windy = False Yes",
        "Windy = False: Yes as all 3 rows play",
        "Windy != True Yes",
        "False Yes",
        "Gale = Nil: Yes",
    ],
)
def test_a_branch_that_cannot_be_read_is_never_skipped_as_working(last):
    with refuses("line 7: cannot read"):
        points(data("weather"), RIGHT.replace("Windy = False: Yes", last))


def test_a_tree_that_is_drawn_from_the_top_is_left_to_the_teacher():
    with refuses("line 2: a tree drawn with"):
        points(data("weather"), "  Windy\n  /   \\\nTrue False\nNo    Yes")


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("learner", [ID3(), CART(), C45(min_leaf=1, prune=False)])
def test_no_line_that_dtref_prints_is_skipped_with_the_working(seed, learner):
    table = table_in(exam_text(seed, numeric=seed % 2 == 1).encode())
    tree = fit(table, learner)
    for answer in (str(tree), str(dtref.to_rules(tree))):
        mark = Marker(table, learner).mark(f"Ann Lee\nS = [7+, 7-]\n{answer}\nThanks")
        assert (mark.points, mark.notes[0][:26]) == (100, "skipped 3 lines of working")


def test_the_first_lines_of_a_rule_are_not_taken_for_working():
    rules = str(dtref.to_rules(fit(data("weather"), ID3()))).splitlines()[::-1]
    broken = "\n".join(rules).replace(" AND", "\nAND").replace(" THEN", "\nTHEN")
    assert points(data("weather"), f"S = [9+, 5-]\n{broken}") == 100


def test_a_gap_is_reported_in_plain_words():
    mark = Marker(data("weather"), ID3()).mark(RIGHT.replace("High: No", "High"))
    [fault] = mark.verdict.failures
    assert fault.reason == "the leaf says nothing, but the majority is No"


def test_naming_the_root_earns_what_its_bare_branches_do():
    assert points(data("weather"), "Gain(Outlook) = 0.247\nRoot: Outlook") == 25
    assert points(data("weather"), "Outlook\n  Sunny\n  Overcast\n  Rainy") == 25
    assert points(data("weather"), "Root: Windy") == 0
    with refuses("no line of it is part of a tree"):
        points(data("weather"), "Root: Outlook\nOn overcast days we always get Yes, and so on")


def test_an_answer_that_is_all_working_is_unreadable():
    with refuses("no line of it is part of a tree; write a line like"):
        points(data("tennis"), "Gain(Outlook) = 0.247\nI did not finish, sorry")


def test_working_within_a_tree_is_skipped_but_no_branch_is():
    answer = LINES.replace("Sunny\n", "Sunny (entropy = 0.97)\n    Gain(Humidity) = 0.971\n")
    assert points(data("tennis"), answer) == 100
    table = dtref.Table.from_rows([[1, 0], [2, 1]], ["gain", "class"])
    assert points(table, "Entropy: 1\ngain <= 1: 0\ngain > 1: 1") == 100
    for branch in ("Outlook = Foggy: No", "Outlook = Sunny: Perhaps", "Damp <= 70: 1"):
        with refuses("line 8: cannot read"):
            points(data("tennis"), LINES + branch)


@pytest.mark.parametrize(
    ("answer", "lost"),
    [
        (LINES.replace("    Humidity > 70: No\n", ""), 3 / 14 * (1 - 3 / 8)),
        (LINES.replace("> 70: No", "> 70"), 3 / 14 * (1 - 3 / 8)),
        (RULES.rsplit("IF", 1)[0], 3 / 14 * (1 - 3 / 8)),
        (LINES.split("    Wind")[0], 5 / 14 * (1 - 1 / 4)),
        (LINES.split("    Wind")[0] + "    ???", 5 / 14 * (1 - 1 / 4)),
        (LINES.split("\n    Wind")[0] + ": TODO", 5 / 14 * (1 - 1 / 4)),
        (LINES.split("\n    Wind")[0] + " -> Wind", 5 / 14 * (1 - 3 / 8)),
        ("Ann\n" + LINES.split("    Wind")[0] + "    Wind?", 5 / 14 * (1 - 3 / 8)),
    ],
)
def test_an_unfinished_tree_earns_what_it_has(answer, lost):
    assert points(data("tennis"), answer) == round(100 * (1 - lost))


def test_an_answer_cannot_change_the_exercise_by_taking_numbers_as_categories():
    assert points(line([0, 1], "ab"), "x = 0: a\nx = 1: b") == 100
    with refuses("if the exercise means categories, mark with --nominal"):
        points(line([1, 2, 3], "aba"), "x = 1: a\nx = 2: b\nx = 3: a")


def test_each_file_gets_its_row_and_an_unreadable_one_stops_nothing(cli, write):
    files = {
        "empty.txt": "",
        "=ann, b.txt": RIGHT.replace("Sunny", "Suny"),
        "essay.docx": b"PK\x03\x04",
        "bytes.txt": b"\x80\x00\xff",
        "foggy.txt": RIGHT.replace("Sunny", "Foggy"),
        "broken.json": '{"nodes": [',
        "stump.txt": STUMP.encode("utf-16"),
    }
    for name, content in files.items():
        write(content, name)
    status, output, errors = cli("mark", WEATHER, *files, "absent.txt", ".", "--algorithm", "id3")
    header, *rows = csv.reader(output.splitlines())
    assert (status, header, len(rows)) == (0, ["answer", "mark", "faults", "first"], 9)
    assert rows.pop(6)[1:] == [
        "64",
        "2",
        "at Outlook = Sunny: it is a leaf, but a test divides its rows",
    ]
    assert rows.pop(1) == ["'=ann, b.txt", "100", "0", ""]
    assert {(mark, faults, first[:12]) for _, mark, faults, first in rows} == {
        ("0", "", "unreadable: ")
    }
    assert "save it as plain text" in rows[1][3]
    assert "line 1: cannot read 'Outlook = Foggy'" in rows[3][3]
    assert "=ann, b.txt: line 1: 'Suny' is read as 'Sunny'" in errors
    assert "7 answers could not be read" in errors
    assert cli("mark", WEATHER, "empty.txt", "--algorithm", "id3", "--strict")[0] == 1
    assert cli("mark", WEATHER, "stump.txt", "--algorithm", "id3", "--strict")[0] == 0


def test_the_flags_are_checks_and_a_model_is_held_to_them(cli, write):
    cli("fit", TENNIS, "--algorithm", "id3", "-o", "model.json")
    write(LINES.replace("Overcast", "“Overcast”").encode("cp1252"), "word.txt")
    words = "mark", TENNIS, "model.json", "word.txt", "--algorithm", "id3", "--json"
    rows = json.loads(cli(*words, "--encoding", "cp1252")[1])
    assert [row["mark"] for row in rows] == [100, 100]
    first, _ = json.loads(cli(*words, "--criterion", "gain_ratio")[1])
    assert (first["mark"], first["verdict"]["failures"][0]["kind"]) == (50, "not-best")


def test_an_answer_in_doubt_gets_no_mark(cli, write):
    table = write("x,c\n" + "".join(f"v{n},{'abc'[n % 3]}\n" for n in range(24) for _ in "12"))
    _, output, said = cli("mark", table, write("a", "a.txt"), "--algorithm", "cart")
    assert "1 answer could not be checked in full, and got no mark" in said
    assert "a.txt,,0,unchecked at the root: " in output.replace('"', "")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "give the --algorithm"),
        ("--criterion gain_ratio", "give --algorithm id3 --criterion gain_ratio"),
        ("--algorithm forest", "invalid choice: 'forest'"),
        ("--algorithm cart --alpha cv", "give the alpha"),
    ],
)
def test_an_exercise_that_cannot_be_marked_prints_no_row(cli, flags, message):
    status, output, errors = cli("mark", TENNIS, "answer.txt", *flags.split())
    assert (status, output, message in errors) == (2, "", True)


def test_an_unchecked_node_has_a_command_that_works_it_out(cli, write):
    table = write("x,c,n\n1,a,90000\n2,b,90000\n")
    cli("fit", table, "--weight", "n", "--algorithm", "forest", "--trees", 2, "-o", "m.json")
    _, command = cli("check", table, "m.json", "--weight", "n")[1].split("see  : dtref ")
    assert cli(*shlex.split(command))[0] == 0


def test_a_marker_refuses_another_algorithm():
    with refuses("forest cannot be marked", dtref.OptionError):
        Marker(data("weather"), dtref.Forest())
