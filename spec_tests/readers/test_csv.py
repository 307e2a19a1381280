"""A table as people save it gives the clean table, or a message that names the flag."""

import codecs
import gzip
import io
import sys
from datetime import date, datetime
from unicodedata import normalize

import pytest

import dtref
from dtref import read

from ..support import refuses

CLEAN = "city,size,class\nKöln,1234.5,a\nOslo,7,b\nKöln,0.25,b\nOslo,,a\n"
EXPECTED = dtref.Table.from_rows(
    [["Köln", 1234.5, "a"], ["Oslo", 7, "b"], ["Köln", 0.25, "b"], ["Oslo", None, "a"]],
    ["city", "size", "class"],
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SAME = {
    "clean": CLEAN,
    "semicolons and decimal commas": GERMAN,
    "grouped with points": GERMAN.replace("1234", "1.234"),
    "grouped with commas": CLEAN.replace("1234.5", '"1,234.50"'),
    "grouped with narrow spaces": GERMAN.replace("1234", "1\u202f234"),
    "grouped with apostrophes": CLEAN.replace("1234", "1'234"),
    "currency": CLEAN.replace(",1234.5", ",$1234.5").replace(",7", ",$ 7"),
    "exponent": CLEAN.replace("1234.5", "1.2345E+3"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned by spaces": " city  size class\nKöln 1234.5 a \nOslo    7 b\nKöln 0.25 b\nOslo ? a\n",
    "bars": CLEAN.replace(",", "|"),
    "Markdown": "".join(f"| {row.replace(',', ' | ')} |\n" for row in CLEAN.split()).replace(
        "\n", "\n| --- | --: | :-: |\n", 1
    ),
    "underlined": CLEAN.replace(",", "|").replace("\n", "\n----+----+-----\n", 1),
    "Ctrl-Z": CLEAN.rstrip() + "\x1a",
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "sep line": "sep=;\n" + GERMAN,
    "title": "Sizes of 2024\n" + CLEAN,
    "padded title": "Sizes,,\n,,\n" + CLEAN,
    "export details": "Exported,today\nBy,me\n\n" + CLEAN,
    "empty rows": CLEAN.replace("b\n", "b\n\n  \n") + ",,\n",
    "empty columns": "".join(f",{row},\n" for row in CLEAN.split()),
    "separators after the rows only": CLEAN.replace("a\n", "a,\n"),
    "spaces": CLEAN.replace(",", " , ").replace("\n", "\u00a0\n"),
    "spaces around quotes": CLEAN.replace("Oslo", ' "Oslo" '),
    "decomposed accents": normalize("NFD", CLEAN[:22]) + CLEAN[22:],
    "row labels": "".join(f"{i or ''},{row}\n" for i, row in enumerate(CLEAN.split())),
    **{
        f"missing as {word}": CLEAN.replace(",,", f",{word},")
        for word in ("?", "NA", "n/a", "#N/A", "NaN")
    },
}


def column(write, *cells, **options):
    text = "x;class\n" + "".join(f"{cell};{'ab'[i % 2]}\n" for i, cell in enumerate(cells))
    return [row["x"] for row in read(write(text), **options).rows()]


@pytest.mark.parametrize("variant", SAME)
def test_the_same_table(write, variant):
    assert read(write(SAME[variant])) == EXPECTED


def test_the_same_table_with_rows_of_empty_cells_among_the_others(write):
    assert dtref.read(write(CLEAN.replace("b\n", "b\n\n,,\n  \n"))) == EXPECTED


@pytest.mark.parametrize("variant", SAME)
def test_the_same_predictions(cli, write, variant):
    dtref.save(dtref.fit(EXPECTED, dtref.ID3()), "model.json")
    assert (
        cli("predict", "model.json", write(SAME[variant]))[:2]
        == cli("predict", "model.json", write(CLEAN))[:2]
    )


def test_standard_input_and_header_case(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert read("-", "CLASS", nominal="City") == EXPECTED


@pytest.mark.parametrize(
    ("text", "words", "options"),
    [
        (
            CLEAN.replace("Köln", "Кёльн").encode("utf-8") + b"\xff,1,a\n",
            "line 6 is not valid UTF-8; give its --encoding",
            None,
        ),
        (CLEAN.encode("utf-16")[:-1], "not valid utf-16", None),
        (CLEAN + "Total,1241.75,\n", "line 6 looks like a totals row", {"skip_footer": 1}),
        (CLEAN + "Source: a survey\n", "--skip-footer if it is a footnote", {"skip_footer": 1}),
        ("places,,kind\n" + CLEAN, "line 1: column 2 has cells but no name", {"skip": 1}),
        ("Exported,today\n" + CLEAN, "or --skip the lines above the header", {"skip": 1}),
        (CLEAN.replace(",,", ",-,"), "line 5, column 'size': '-' is not a number", {"na": "-"}),
        (CLEAN.replace(",", " "), "only one column", None),
        (CLEAN + CLEAN, "line 6 repeats the header", None),
        (CLEAN.replace("Oslo,7", "Oslo"), "line 3 has 2 cells for 3 columns", None),
        (CLEAN.replace("Oslo,7", '"Oslo,7'), "line 3 has a quote that is not closed", None),
        (CLEAN.replace("Oslo", '"Oslo'), "line 3 has a quote", None),
        (CLEAN.replace("size", "city"), "line 1: duplicate column name 'city'", None),
        (CLEAN.replace(",7,", ',"7,5",'), "'7,5' is not a number written like the others", None),
        (CLEAN.replace(",7,", ",inf,"), "'inf' is not a number", None),
        (CLEAN.replace(",7,", ",€7,").replace("0.25", "$0.25"), "mixes $, €", None),
        (CLEAN.replace("class\n", "class\n-,m²,-\n"), "if this is a row of units", None),
        (CLEAN.replace("Oslo", "Os\0lo"), "line 3 holds a NUL", None),
        ("size, kg;class\n1,5;a\n2,5;b\n", "give --delimiter", None),
        ("x,class\n1,\n2,\n", "the target 'class' has no values", None),
        ("", "there are no rows", None),
        ("x,class\n", "a header but no rows", None),
        (b"PK\x03\x04...", "save the sheet as CSV", None),
        (gzip.compress(CLEAN.encode(), mtime=0), "--encoding", None),
        (f"```csv\n{CLEAN}```\n", "--skip-footer if it is a footnote", {"skip_footer": 1}),
    ],
)
def test_what_is_doubtful_is_refused_and_its_flag_settles_it(write, text, words, options):
    with refuses(words, dtref.DataError) as caught:
        read(write(text))
    assert "table.csv: " in str(caught.value)
    if options:
        assert read(write(text), **options) == EXPECTED


@pytest.mark.parametrize("text", [CLEAN.split("\n", 1)[1], "u,p,a\nv,p,b\nu,q,a\nv,q,b\n"])
def test_a_file_without_a_header(cli, write, text):
    with refuses("line 1 looks like data, not column names; give --no-header"):
        read(write(text))
    table = read(write(text), header=False)
    assert (len(table), table.target, len(read(write(text), header=True))) == (4, "column3", 3)
    cli("fit", write(text), "--no-header", "--algorithm", "id3", "-o", "model.json")
    assert cli("predict", "model.json", write(text))[1].split()[1:] == [
        row["column3"] for row in table.rows()
    ]


def test_rows_without_a_header_are_bound_by_position_when_asked(cli, write):
    dtref.save(dtref.fit(EXPECTED, dtref.ID3()), "model.json")
    assert (
        cli("predict", "model.json", write("Oslo,7\nKöln,1234.5\n"), "--no-header")[1]
        == "class\nb\na\n"
    )


def test_an_ambiguous_number_needs_a_flag_or_another_column(write):
    with refuses("line 2, column 'x': '1.234' could be 1.234 or 1234; give --decimal"):
        column(write, "1.234", "12")
    assert column(write, "1.234", "12", decimal=",") == [1234, 12]
    assert column(write, "1,234", "1,000,000") == [1234, 10**6]
    assert column(write, "0.234", "1.234", "\u22125", "1,00,000") == [0.234, 1.234, -5, 10**5]
    assert read(write("x;y;class\n1.234;0,5;a\n")).rows()[0]["x"] == 1234
    assert read(write("x,class\n1.234,a\n")).rows()[0]["x"] == 1.234


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-15",
        "2024/3/15",
        "15.03.2024",
        "15/03/2024",
        "3/15/2024",
        "15-03-24",
        "15 Mar 2024",
        "15-Mar-24",
        "March 15th, 2024",
        "Fri, 15 March 2024",
        "2024年3月15日",
        "3/15/24 12:00 AM",
        "2024-03-15T02:00:00+02:00",
    ],
)
def test_the_usual_spellings_of_a_date(write, text):
    assert column(write, text) == [date(2024, 3, 15)]


def test_an_ambiguous_date_needs_a_flag_or_another_row(write):
    with refuses("'01/02/2024' could be 2024-02-01 or 2024-01-02; give --date-order"):
        column(write, "01/02/2024")
    assert column(write, "01/02/2024 1:05 pm", date_order="mdy") == [datetime(2024, 1, 2, 13, 5)]
    assert (
        column(write, "01/02/2024", "13/02/2024")[0]
        == column(write, "01.02.2024")[0]
        == date(2024, 2, 1)
    )
    with refuses("'2024-02-30' is not a date"):
        column(write, "2024-02-28", "2024-02-29", "2024-02-30")


def test_a_model_remembers_how_its_cells_were_read(cli, write):
    text = "day;size;kind;class\n01/02/2024;0,5;Up;a\n13/02/2024;-;up;b\n"
    text += "01/02/2024;2000,5;up;c\n01/02/2024;2000,5;down;d\n"
    cli("fit", write(text), "--algorithm", "id3", "--na", "-", "--fold-case", "-o", "model.json")
    new = write("DAY;Size;kind\n01/02/2024;2.001;DOWN\n01/03/2024;-;UP\n", "new.csv")
    assert cli("predict", "model.json", new) == (0, "class\nd\nb\n", "")
    assert cli("check", write(text), "model.json")[0] == 0


def test_text_that_stays_text(write):
    assert column(write, "None", "none", "NA", nominal="x") == ["None", "none", None]
    assert column(write, "NA", "EU", na=["?"]) == ["NA", "EU"]
    assert column(write, "007", "12") == ["007", "12"]
    assert column(write, "007", "12", numeric="x") == [7, 12]
    assert column(write, "1", "2", "5more", nominal="x") == ["1", "2", "5more"]
    assert column(write, "1_000", "0x10") == ["1_000", "0x10"]
    assert column(write, "9007199254740993") == [2**53 + 1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,c\n1,a\nsome,b\n", "nominal because of some"),
        ("x,c\n" + "".join(f"{i} kg,a\n" for i in (1, 2, 3, 4, 5, 5)), "a number with a unit"),
        ("x,c\nNA,a\nlow,b\n", "'NA' is read as missing in 1 row"),
        ("x,c\n01,a\n12,b\n", "read as codes"),
        ("x,c\n5%,a\n12%,b\n", "read without its %"),
        ("x,c\n31/12/99,a\n", "two-digit years"),
        ("Day,c\n1,a\n2,b\n3,a\n4,a\n", "'Day' looks like an ID"),
        ("Order No,c\n11,a\n25,b\n39,a\n47,a\n", "looks like an ID"),
        ("x,c\nJan-24,a\nFeb-24,b\n", "looks like a date or a time"),
        ("x,c\nu,a\nv,a\n", "every row has the same 'c'"),
        ("x,c\n1,a\n2,b\n3,\n", "1 row with no class, from line 4"),
        ("x,y,c\n1,,a\n2,,b\n", "'y' has no values"),
        ("x,c\n1,a\n,\n2,b\n", "1 empty row, from line 3"),
        ("a,c\na,p\nv,q\n", "also a value below it"),
        (SAME["title"], "skipped 1 title row"),
        ("class,x,c\nu,1,a\nv,1,b\n", "give --target class"),
    ],
)
def test_what_is_right_but_worth_knowing_is_named(write, text, words):
    assert words in "\n".join(read(write(text)).notes)


def test_a_clean_table_has_no_notes(write):
    assert (
        read(write(CLEAN)).notes
        == dtref.sample("tennis").notes
        == dtref.sample("weather").notes
        == ()
    )


def test_a_row_that_weighs_nothing_brings_no_value_or_class(write):
    counted = "x,g,n,y\n0,u,48,P\n1,v,2,Q\n"
    assert read(write(counted + "none,w,0,Z\n"), weight="n") == read(write(counted), weight="n")


def test_weights_from_a_column(write):
    assert read(write("x,c,w\n1,a,2\n2,b,0.5\n"), weight="w").weights == (2, 0.5)
    with refuses("line 3, column 'w': the weight '-1' is negative"):
        read(write("x,c,w\n1,a,2\n2,b,-1\n"), weight="w")


@pytest.mark.parametrize(
    "options",
    [
        {"delimiter": ";;"},
        {"encoding": "klingon"},
        {"decimal": "x"},
        {"skip": -1},
        {"input_format": "xls"},
    ],
)
def test_a_bad_option(write, options):
    with pytest.raises(dtref.OptionError):
        read(write(CLEAN), **options)


def test_prediction_names_unseen_values_and_matches_respelt_ones(cli, write):
    table = dtref.Table.from_rows(
        [[True, 5, "a"], [False, 5, "b"], [False, 6, "c"]], "pqc", nominal="q"
    )
    dtref.save(dtref.fit(table, dtref.ID3()), "model.json")
    assert cli("predict", "model.json", write("p,q\nTRUE,5\nfalse,6.0\n")) == (0, "c\na\nc\n", "")
    assert (
        "1 value unseen in training: 06"
        in cli("predict", "model.json", write("p,q\nFalse,06\n"))[2]
    )


@pytest.mark.parametrize(
    ("training", "flags", "new", "expected"),
    [
        ("id,x,c\n101,1,a\n102,9,b\n", ["--ignore", "id"], "105,1\n106,9\n", "c\na\nb\n"),
        ("a,1,7\nb,9,7\n", ["--no-header", "--target", "column1"], "1,7\n9,7\n", "column1\na\nb\n"),
        ("x,y,z,c\n1,1,1,a\n9,1,1,b\n", [], "1,1\n", ""),
    ],
)
def test_rows_without_a_header_have_the_columns_of_the_training_file(
    cli, write, training, flags, new, expected
):
    cli("fit", write(training), *flags, "--algorithm", "id3", "-o", "model.json")
    assert cli("predict", "model.json", write(new), "--no-header")[1] == expected


@pytest.mark.parametrize("cell", ["2.500", "2.500,5"])
def test_a_single_column_keeps_the_models_decimal_comma(cli, write, cell):
    cli("fit", write("x;c\n1.200,5;a\n2.500,5;b\n"), "--algorithm", "id3", "-o", "model.json")
    assert cli("predict", "model.json", write(f"x\n{cell}\n"))[1] == "c\nb\n"


def test_percentages_are_not_mixed_with_fractions(cli, write):
    with refuses("line 3, column 'x': '0.2' has no % but others do"):
        column(write, "10%", "0.2")
    cli("fit", write("x,c\n10%,a\n60%,b\n"), "--algorithm", "id3", "-o", "model.json")
    for cells, status, answers in (("0.7\n0.1", 2, ""), ("70\n0.1", 0, "c\nb\na\n")):
        result = cli("predict", "model.json", write(f"x\n{cells}\n"))
        assert (*result[:2], "was in % in training" in result[2]) == (status, answers, True)


@pytest.mark.parametrize(
    ("foot", "flag"),
    [("Sum,10,2", 1), ("Total sales,10,2", 1), ("All,10,2", 1), ("Total,10,2\nAverage,2.5,0.5", 2)],
)
def test_totals_under_a_numeric_class(write, foot, flag):
    with refuses(f"--skip-footer {flag} to drop it"):
        read(write(f"n,x,c\nu,1,1\nu,2,1\nv,3,0\nv,4,0\n{foot}\n"))


def test_readings_that_are_easy_to_get_wrong(write):
    assert column(write, "8.5", "09", "-3") == [8.5, 9, -3]
    assert column(write, "-999.0", "1", na="-999") == [None, 1]
    assert len(read(write("film,x,c\nUp,1,a\nJaws,2,b\nTotal Recall,9,a\n"))) == 3
    with refuses("'6.125' could be 6.125 or 6125"):
        read(write('ph,items,c\n6.125,"1,2",a\n7.250,"2,3",b\n'))
    labelled = ",x,c\nr1,u,a\nr2,v,b\nr3,u,a\n"
    assert (
        read(write("Results\n" + labelled))
        == read(write(labelled.replace("\n", "\r\r\n")))
        == read(write(labelled))
    )


def test_a_first_row_of_plus_signs_is_no_rule_under_the_header(write):
    assert read(write("protein,grade\n+++,+++\n+,++\n")).targets() == ["+++", "++"]
