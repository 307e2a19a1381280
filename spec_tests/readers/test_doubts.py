"""Where a tree would probably be wrong, dtref stops and names flags, each of which is obeyed."""

import shlex

import pytest

import dtref
from dtref import read
from dtref.estimator import TreeClassifier

from ..support import refuses


def csv_of(**columns):
    rows = [columns, *zip(*columns.values())]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def beside_a_class(cells):
    return csv_of(x=cells, y="ab" * len(cells))


SKINS, RIPE = ["soft"] * 5 + ["hard"] * 7, ["yes"] * 6 + ["no"] * 6
SIZES = [n * 7 % 30 + 0.5 for n in range(30)]
TASKS = ["--task regression", "--task classification"]
STOPS = {  # a file, the cause that is named, and each way on
    "prices": (csv_of(x="uv" * 15, y=SIZES), "30 different values and looks like a meas", TASKS),
    "few prices": (csv_of(x="uuvv", y=[700, 850, 990, 1200]), "like a measurement", TASKS),
    "prices and a word": (csv_of(x="uv" * 16, y=[*SIZES, "ask"]), "a measurement", TASKS[1:]),
    "a numeric target in ARFF": (
        "@attribute x {u,v}\n@attribute y real\n@data\nu,1.5\nu,2.5\nv,3.5\n",
        "like a measurement",
        TASKS,
    ),
    "names last": (
        csv_of(x=SKINS, y=[f"pear {n}" for n in range(12)]),
        "'y' has 12 different values and looks like an ID",
        ["--target x", "--target y"],
    ),
    "a code": (
        beside_a_class(["EU", "NA", "APAC"] * 2),
        "could be a code",
        ["--na '?'", "--na NA"],
    ),
    "a continent": (
        csv_of(x="uuvvww", y=["Europe", "NA", "Asia"] * 2),
        "could be North America, beside Asia, Europe",
        ["--na '?'", "--na NA"],
    ),
    "a code in lower case": (
        beside_a_class(["eu", "NA", "apac"] * 2),
        "could be North America",
        ["--na '?'", "--na NA"],
    ),
    "padded amounts": (
        beside_a_class([f"{n * 9:03}" for n in range(15)] * 2),
        "'000' starts with a zero",
        ["--numeric x", "--nominal x", "--ignore x"],
    ),
    "case": (beside_a_class(["red", "Red"] * 2), "only in case", ["--fold-case", "--nominal x"]),
    "two forms of a class": (csv_of(x="uuv", y=[1, 1.0, 2]), "'1' and '1.0'", ["--nominal y"]),
    "a final point": (csv_of(x="uuv", y=["no", "no.", "yes"]), "'no' and 'no.'", ["--nominal y"]),
    "units": (beside_a_class([f"{n} kg" for n in SIZES] * 2), "with a unit", ["--nominal x"]),
    "thousands of dollars": (
        beside_a_class([f"${n}K" for n in SIZES] * 2),
        "with a unit",
        ["--nominal x"],
    ),
    "a target with a unit": (
        csv_of(x="uv" * 30, y=[f"{n} kg" for n in SIZES] * 2),
        "a measurement with a unit",
        TASKS[1:],
    ),
    "a row of means": (
        "n,x,c\nu,1,1\nu,2,1\nv,4,0\nAverage,2.3,0.67\n",
        "line 5 looks like a totals row",
        ["--skip-footer 1"],
    ),
    "an amount that is named like an ID": (
        csv_of(x="uv" * 6, votes_no=[n * n * 9 for n in range(12)], y=RIPE),
        "'votes_no' looks like an ID, and the model tests it",
        ["--numeric votes_no", "--ignore votes_no"],
    ),
    "semicolons after the rows": ("x,y;\nu,a;\nv,b;\n", "--delimiter comma", ["--delimiter comma"]),
    "times": (beside_a_class([f"8:{n + 10}" for n in range(11)] * 2), "a time", ["--nominal x"]),
    "mostly unknown": (
        beside_a_class([*SIZES, *["unknown"] * 40]),
        "nominal because of unknown",
        ["--na unknown", "--nominal x"],
    ),
    "one unknown of six": (
        beside_a_class([*SIZES[:5], "unknown"]),
        "nominal because of unknown",
        ["--na unknown", "--nominal x"],
    ),
    "birthdays": (beside_a_class(["31/12/65", "31/12/72"]), "from 1972 to 2065", ["--ignore x"]),
    "unnamed totals": (
        "n,x,c\nu,1,1\nu,2,1\nv,3,0\n,6,2\n",
        "line 5 holds the totals",
        ["--skip-footer 1", "--skip-footer 0"],
    ),
    "a title as wide as the table": (
        "# by a tool, v2\nx,c\nu,p\nv,q\nv,q\nu,p\nu,p\n",
        "nothing on line 2 occurs again",
        ["--skip 1", "--header"],
    ),
    "no header, and a rare class first": (
        "u,p,rare\nu,q,a\nv,p,b\nv,q,a\n",
        "line 1 looks like data",
        ["--no-header", "--header"],
    ),
}


@pytest.mark.parametrize("case", STOPS)
def test_one_message_names_the_cause_and_the_flags(cli, write, case):
    text, cause, ways = STOPS[case]
    status, output, message = cli("fit", write(text))
    assert (status, output, message.count("\n")) == (2, "", 1)
    assert cause in message
    for way in ways:
        assert way.split()[0] in message
        assert cli("fit", write(text), *shlex.split(way))[0] == 0


@pytest.mark.parametrize(
    "text",
    [
        csv_of(x="uuvv", y=[0, 1, 2, 3]),
        csv_of(x="uv" * 20, y=list(range(20)) * 2),
        csv_of(x="uv", y=[0.5, 1.5]),
        csv_of(x=[1, 2, 3, 6], y="aabb"),
        beside_a_class(["YES", "NO", "NA"] * 2),
        beside_a_class(["M", "F", "NA"] * 2),
        beside_a_class(["31/12/99", "31/12/01"]),
        beside_a_class(range(1, 21)),
        csv_of(quality=["poor", "good", "good", "average"], x=[1, 9, 7, 3], y="abba"),
    ],
)
def test_what_only_resembles_those_goes_on(cli, write, text):
    assert cli("fit", write(text), "--algorithm", "id3")[0] == 0


def test_either_task_is_obeyed_without_remark(write):
    path = write(STOPS["prices"][0])
    with refuses("--task regression to predict a number, or --task classification"):
        read(path)
    classes, numbers = (read(path, task=task) for task in ("classification", "regression"))
    assert (len(classes.classes), classes.notes, numbers.targets()) == (30, (), SIZES)
    with refuses("--numeric names the target 'y'; give --task regression"):
        read(write("x,y\nu,1\nv,2\n"), numeric="y")


def test_na_may_be_a_code_in_one_column_and_missing_among_numbers(write):
    path = write(csv_of(x=[*SIZES[:12], "NA"], region=["EU", "NA", "N/A"] * 5, y="ab" * 7))
    with refuses("give --na N/A if it is a value, or --na NA --na N/A if it means missing"):
        read(path)
    table = read(path, na="N/A")
    assert (table.rows()[-1]["x"], table.attributes[1].values) == (None, ("EU", "NA"))


@pytest.mark.parametrize(
    ("name", "cells", "keeping"),
    [
        ("No.", range(1, 13), "--numeric No."),
        ("PassengerId", range(100, 148, 4), "--numeric PassengerId"),
        ("row number", range(12), "--numeric 'row number'"),
        ("customer_id", [f"C{n}" for n in range(12)], "--nominal customer_id"),
    ],
)
def test_an_id_by_name_and_cells_is_left_out_unless_it_is_declared(
    cli, write, name, cells, keeping
):
    path = write(csv_of(**{name: cells}, skin=SKINS, ripe=RIPE))
    status, tree, said = cli("fit", path, "--algorithm", "id3", "-o", "model.json")
    assert (status, tree) == (0, "skin = hard: no (7/1)\nskin = soft: yes (5)\n")
    assert f"so it is left out; {keeping} keeps it" in said
    assert cli("check", path, "model.json")[0] == 0
    status, tree, said = cli("fit", path, "--algorithm", "id3", *shlex.split(keeping))
    assert (status, tree.startswith(name), "an ID" in said) == (0, True, False)


@pytest.mark.parametrize(
    ("name", "cells", "keeping"),
    [
        ("pear", [f"P{n}" for n in range(12)], "--nominal pear"),
        ("day", range(1, 13), "--numeric day"),
        ("price index", range(100, 148, 4), "--numeric 'price index'"),
    ],
)
def test_an_id_by_its_cells_alone_stops_a_tree_that_tests_it(cli, write, name, cells, keeping):
    path = write(csv_of(**{name: cells}, skin=SKINS, ripe=RIPE))
    for command in ("fit", "evaluate", "explain"):
        status, output, message = cli(command, path, "--algorithm", "id3")
        assert (status, output, message.count("\n")) == (2, "", 1)
        assert f"--ignore {shlex.quote(name)} to leave it out, or {keeping} to keep it" in message
    with refuses("looks like an ID, and the model tests it"):
        dtref.fit(read(path), dtref.ID3())
    assert cli("fit", path, "--algorithm", "id3", *shlex.split(keeping))[1].startswith(name)
    status, _, said = cli("fit", path, "--max-depth", 0)
    assert (status, f"{name} looks like an ID" in said) == (0, True)


def test_the_textbooks_id_code_works_where_types_are_declared(write):
    codes = list("abcdefghijkl")
    head = f"@attribute ID {{{','.join(codes)}}}\n@attribute skin string\n@attribute ripe string\n"
    rows = csv_of(ID=codes, skin=SKINS, ripe=RIPE).partition("\n")[2]
    columns = {"ID": codes, "skin": SKINS, "ripe": RIPE}
    for table in (read(write(f"{head}@data\n{rows}")), dtref.Table.from_rows(columns)):
        assert dtref.fit(table, dtref.ID3()).leaves == 12


def test_a_column_has_one_type(cli, write):
    message = cli("fit", write("x,y\n1,a\n"), "--nominal", "x", "--numeric", "X")[2]
    assert "column 'x' is both --numeric and --nominal" in message


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("Köln", "cp1252"),
        ("Łódź", "cp1250"),
        ("Омск", "cp1251"),
        ("Ίος", "cp1253"),
        ("北京", "gbk"),
    ],
)
def test_no_encoding_is_guessed(write, word, encoding):
    path = write(f"city,y\nOslo,a\n{word},b\n".encode(encoding))
    with refuses("line 3 is not valid UTF-8; give its --encoding, such as cp1252"):
        read(path)
    assert read(path, encoding=encoding).rows()[1]["city"] == word


def read_columns(tmp_path, **columns):
    path = tmp_path / "table.csv"
    path.write_text(csv_of(**columns))
    return read(path)


@pytest.mark.parametrize("name", ["RID", "Tid", "userid", "No", "index", "row"])
def test_a_count_of_the_rows_under_a_name_for_one_is_left_out(tmp_path, name):
    table = read_columns(tmp_path, **{name: range(1, 13)}, skin=SKINS, ripe=RIPE)
    assert [each.name for each in table.attributes] == ["skin"]


@pytest.mark.parametrize("name", ["NO", "index", "number", "key"])
def test_amounts_under_a_name_with_two_meanings_are_asked_about_and_not_dropped(tmp_path, name):
    table = read_columns(tmp_path, **{name: range(5, 125, 10)}, skin=SKINS, ripe=RIPE)
    with pytest.raises(dtref.DataError, match=f"--numeric {name} to keep"):
        dtref.fit(table, dtref.ID3())


@pytest.mark.parametrize(
    ("name", "cells"),
    [("year", range(1995, 2007)), ("age", range(10, 22)), ("paid", range(5, 125, 10))],
)
def test_years_ages_and_amounts_are_no_ids(tmp_path, name, cells):
    table = read_columns(tmp_path, **{name: cells}, skin=SKINS, ripe=RIPE)
    assert (list(dtref.fit(table, dtref.ID3()).tested), table.notes) == ([name], ())


@pytest.mark.parametrize("first", [0, 1, 101, 892])
def test_row_numbers_need_not_start_at_one(tmp_path, first):
    table = read_columns(tmp_path, pear=range(first, first + 12), skin=SKINS, ripe=RIPE)
    assert table.suspects == ("pear",)


def test_an_id_that_is_the_only_attribute_is_asked_about(tmp_path):
    with pytest.raises(dtref.DataError, match="--numeric number to keep"):
        dtref.fit(read_columns(tmp_path, number=range(12), big=RIPE))


def test_whole_codes_that_recur_under_the_name_of_a_class_are_classes(tmp_path):
    codes = [*range(26)] * 3
    assert len(read_columns(tmp_path, x="uv" * 39, label=codes).classes) == 26
    for columns in ({"age": codes}, {"label": SIZES * 2}, {"label": range(0, 780, 10)}):
        with pytest.raises(dtref.DataError, match="like a measurement"):
            read_columns(tmp_path, x="uv" * 39, **columns)


@pytest.mark.parametrize("words", [["LOW", "HIGH"], ["MALE", "FEMALE"]])
def test_na_among_plain_words_in_capitals_is_missing(tmp_path, words):
    assert read_columns(tmp_path, x=[*words, "NA"] * 2, y="ab" * 3).cells[0].count(None) == 2


def test_spaces_may_follow_row_numbers_that_have_no_name(tmp_path):
    path = tmp_path / "table.txt"
    path.write_text("size ripe\n1 7 yes\n2 9 no\n3 7 yes\n")
    table = read(path)
    assert (table.cells_of["size"], table.target) == ((7, 9, 7), "ripe")
    path.write_text("size verdict\n10 very good\n12 not good\n15 very good\n")
    with pytest.raises(dtref.DataError, match="only one column"):
        read(path)


def test_no_fold_is_scored_by_a_tree_that_tests_the_row_number(cli, write):
    """The tree of all fourteen days does not test the day."""
    rows = dtref.sample("weather").columns()
    path = write(csv_of(Day=range(1, 15), **rows))
    assert cli("fit", path)[0] == cli("evaluate", path, "--ignore", "Day")[0] == 0
    assert "'Day' looks like an ID, and the model tests it" in cli("evaluate", path)[2]


def test_a_header_is_not_answered_because_the_training_file_had_none(cli, write):
    rows = "u,p,a\nv,q,b\n" * 3
    cli("fit", write(rows), "--no-header", "-o", "m.json")
    path = write("x,z,y\n" + rows, "new.csv")
    status, output, message = cli("predict", "m.json", path)
    assert (status, output, "give --skip 1 if it names the columns" in message) == (2, "", True)
    answers = [cli("predict", "m.json", path, flag)[1] for flag in ("--skip=1", "--no-header")]
    assert [each.count("\n") - 1 for each in answers] == [6, 7]


def test_a_bom_of_utf_8_overrules_an_encoding_that_was_meant_for_another_file(write):
    path = write("city,y\nKöln,a\n".encode("utf-8-sig"))
    assert read(path, encoding="cp1252").rows() == [{"city": "Köln", "y": "a"}]


@pytest.mark.parametrize(
    "texts",
    [
        [*map(str, SIZES), "<5"],
        [*map(str, SIZES), "05"],
        [f"1.000,{n}" for n in range(11)],
        [f"{n} €" for n in SIZES],
    ],
)
def test_a_stray_or_a_style_does_not_hide_numbers_that_are_text(texts):
    with refuses("numbers are given as text in x"):
        dtref.Table.from_rows([[text, "a"] for text in texts], ["x", "y"])


def test_the_estimator_refuses_a_value_in_another_case():
    model = TreeClassifier().fit([["Sunny"], ["Rain"]] * 3, list("ab" * 3))
    with refuses("'sunny' was 'Sunny' in training"):
        model.predict([["sunny"]])


@pytest.mark.parametrize(
    ("name", "form"), [("x", "0{}10"), ("ZipCode", "00{}"), ("PLZ", "0{}"), ("shop_id", "0{}")]
)
def test_many_digits_are_codes_if_their_form_or_their_name_says_so(write, name, form):
    codes = [form.format(n) for n in range(10, 25)]
    table = read(write(csv_of(**{name: codes * 2, "y": "ab" * 15})))
    assert table.attributes[0].values == tuple(codes)


@pytest.mark.parametrize(
    ("name", "form"), [("salary", "0{}0000"), ("smartphone_hours", "0{}"), ("decoded", "0{}")]
)
def test_padded_amounts_are_not_taken_for_codes_by_a_part_of_their_form_or_name(write, name, form):
    amounts = [form.format(n) for n in range(10, 25)]
    with refuses("starts with a zero; give --numeric"):
        read(write(csv_of(**{name: amounts * 2, "y": "ab" * 15})))


@pytest.mark.parametrize("people", ["Asian", "European"])
def test_na_is_missing_among_peoples(write, people):
    table = read(write(beside_a_class(["Hispanic", "NA", people] * 2)))
    assert table.cells[0][:3] == ("Hispanic", None, people)


@pytest.mark.parametrize("america", ["North America", "Americas", "United States"])
def test_na_is_missing_where_america_has_a_name_of_its_own(write, america):
    table = read(write(beside_a_class(["Europe", "NA", america] * 2)))
    assert table.cells[0][:3] == ("Europe", None, america)


def test_a_header_of_two_names_is_not_learnt_when_it_comes_again(write):
    with refuses("line 4 repeats the header"):
        read(write("sky,play\nsun,yes\nrain,no\nsky,play\nsun,yes\n"), header=True)
    assert len(read(write("u,a\nu,b\nv,a\nu,a\n"), header=True)) == 3
    assert len(read(write("0,1\n1,0\n0,1\n"), header=True)) == 2
