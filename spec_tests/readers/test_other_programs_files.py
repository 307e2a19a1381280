"""Files as R, pandas, Weka, Orange and C5.0 write them: read as meant, or refused by name."""

from datetime import date

import pytest

import dtref
from dtref import read

from ..support import SAMPLES, refuses

SIX = dtref.Table.from_rows(
    list(zip([1, 2, 3, 7, 8, 9], "uvuvuv", ["no"] * 3 + ["yes"] * 3)), ["x", "g", "y"]
)
FROM_R = (SAMPLES / "r-write-table.txt").read_text()


def notes(path, **options):
    return "\n".join(read(path, **options).notes)


@pytest.mark.parametrize(
    "text",
    [
        FROM_R,
        *(FROM_R.replace(" ", delimiter) for delimiter in "\t,;"),
        FROM_R.replace(" ", "\t").replace('"', ""),
        (SAMPLES / "pandas-concat-index.csv").read_text(),
        (SAMPLES / "pandas-multiindex.csv").read_text(),
    ],
)
def test_row_labels_without_a_name_are_left_out(cli, write, text):
    assert read(write(text)) == SIX
    assert "left out column 1, which has no name" in notes(write(text))
    dtref.save(dtref.fit(SIX), "model.json")
    assert cli("predict", "model.json", write(text))[1].split() == ["y", *["no"] * 3, *["yes"] * 3]


@pytest.mark.parametrize(
    "text", ["x,y\n1,5,a\n2,5,b\n", "By;me\nx;g;y\n1;u;a\n2;v;b\n", "x;z\n3;5;a\n7;6;b\n"]
)
def test_decimal_commas_and_titles_are_not_taken_for_rs_row_labels(write, text):
    with refuses("line 2 has 3 cells for 2 columns"):
        read(write(text))


@pytest.mark.parametrize("name", ["Unnamed: 0", "Unnamed: 0.1", "level_0", "PassengerId"])
def test_an_old_index_is_called_an_id(write, name):
    text = (SAMPLES / "pandas-unnamed0.csv").read_text().replace("Unnamed: 0", name)
    assert f"column {name!r} looks like an ID" in notes(write(text))


@pytest.mark.parametrize(
    "heading",
    ["discrete\tdiscrete\tdiscrete\n\t\tclass", "d\tlow high\td\nm\t\tclass", "d\tcontinuous\td\n"],
)
def test_oranges_types_and_roles_do_not_become_data(write, heading):
    names, _, _, rows = (SAMPLES / "orange.tab").read_text().split("\n", 3)
    with refuses("lines 2 and 3 look like Orange's types and roles"):
        read(write(f"{names}\n{heading}\n{rows}", "t.tab"))


def test_oranges_flags_in_names_need_a_target(write):
    with refuses("Orange's flags before a # are read as part of a name; name the --target"):
        read(write("cD#y,C#x\na,1\nb,2\n"))
    assert read(write("cD#y,C#x\na,1\nb,2\n"), "cD#y").classes == ("a", "b")
    assert "Orange" not in notes(write("C#,y\n1,a\n2,b\n"))


def test_rs_row_labels_may_be_words_beside_columns_of_words(write):
    table = read(write('"g" "y"\n"ann" "u" "no"\n"bo" "v" "no"\n"cy" "u" "yes"\n'))
    assert table.rows() == [{"g": "u", "y": "no"}, {"g": "v", "y": "no"}, {"g": "u", "y": "yes"}]


def test_oranges_words_may_be_values(write):
    assert len(read(write("kind,y\ndiscrete,d\ncontinuous,c\n"))) == 2


def test_c50s_case_weight_is_a_weight():
    table = read(SAMPLES / "c50.data")
    assert ([each.name for each in table.attributes], table.weights) == (["age"], (1, 1, 1, 9, 9))
    assert read(SAMPLES / "c50.data", ignore="case weight").weights == (1,) * 5


@pytest.mark.parametrize("entry", ["attributes excluded: b.", "attributes included: a."])
def test_c50s_choice_of_attributes(write, entry):
    write(f"y.\ny: p, q.\na: continuous.\nb: continuous.\n{entry}\n", "t.names")
    assert read(write("p,1,2\n", "t.data")).rows() == [{"a": 1, "y": "p"}]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("p, q.\nsize: [ordered] low, high.\n", "'size' is [ordered]"),
        ("p, q.\nat: timestamp.\n", "C5.0's type timestamp"),
        ("age: 12, 19.\nage: continuous.\n", "thresholds on the target 'age'"),
    ],
)
def test_what_only_c50_can_use_is_refused_by_name(write, names, words):
    write(names, "t.names")
    with refuses(words):
        read(write("high,p\n", "t.data"))


def test_arff_as_weka_reads_it(write):
    assert [row["x"] for row in read(SAMPLES / "nan.arff").rows()] == [None, 2]
    weighed = (SAMPLES / "nominal-attr-weight.arff").read_text()
    for text in (weighed, weighed.replace("{u,v}", "string")):
        assert read(write(text)).attributes[0].values == ("u", "v")
        assert "the weight of attribute 'x' is not used" in notes(write(text))


def test_a_short_year_in_arff_is_read_as_in_csv_with_its_warning(write):
    text = (SAMPLES / "date-yy.arff").read_text().replace("68", "69")
    assert [row["x"] for row in read(write(text)).rows()] == [date(2055, 2, 1), date(1969, 2, 1)]
    assert "'x' has two-digit years, which are read as 1969 to 2068" in notes(write(text))


@pytest.mark.parametrize(
    "text", ['[{"x": 1, "y": "a"}]', '{\n "x": [1]\n}', '{"x":1}\n{"x":2}\n', "[1,2]"]
)
def test_json_is_called_json(write, text):
    with refuses("this is JSON, not a table"):
        read(write(text))
    assert read(write("[x],{y}\n1,a\n")).target == "{y}"
