"""Where a tree would probably be wrong, dtref stops and names flags, each of which is obeyed."""

import shlex

import pytest

import dtref
from dtref import read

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
    "case": (beside_a_class(["red", "Red"] * 2), "only in case", ["--fold-case", "--nominal x"]),
    "two forms of a class": (csv_of(x="uuv", y=[1, 1.0, 2]), "'1' and '1.0'", ["--nominal y"]),
    "a final point": (csv_of(x="uuv", y=["no", "no.", "yes"]), "'no' and 'no.'", ["--nominal y"]),
    "units": (beside_a_class([f"{n} kg" for n in SIZES] * 2), "with a unit", ["--nominal x"]),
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
