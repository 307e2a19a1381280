"""`predict` and `evaluate --model` read a file of any length, by the model's conventions."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtref
from dtref.evaluate import holdout
from dtref.files import sheet

from ..support import ROOT, SAMPLES, TENNIS, line


@pytest.fixture
def ask(cli, write):
    """Predict with the model of one file; either may be a sample's name, or text."""

    def run(training, new, *flags):
        paths = [
            write(each, name) if "\n" in each else SAMPLES / each
            for each, name in ((training, "old.csv"), (new, "new.csv"))
        ]
        assert cli("fit", paths[0], "--algorithm", "id3", "-o", "model.json")[0] == 0
        return cli("predict", "model.json", paths[1], *flags)

    return run


@pytest.fixture
def short_batches(monkeypatch):
    monkeypatch.setattr(sheet, "_BATCH_BYTES", 0)


@pytest.mark.parametrize(
    ("training", "new", "answers"),
    [
        ("plain.csv", "plain.ask-index.csv", "y a b"),
        ("plain.csv", "plain.ask-unused.csv", "y a"),
        ("plain.csv", "n,,x\nu,v,8\n", "y b"),
        ("g,y\nu,a\nv,b\n", ",g\nr1,v\nr2,u\n", "y b a"),
        ("ratio.csv", "ratio.ask.csv", "c b a"),
        ("ratio.csv", "@attribute ratio real\n@data\nInfinity\n-Infinity\n", "c b a"),
        ("grouped.csv", "id;x\nk;8.000\n", "y b"),
        ("grouped.csv", "id,x,z\nk,8.000,0.5\n", "y a"),
        ("x,y\n10,a\n60,b\n70,c\n", "x\n65%\n", "y c"),
    ],
)
def test_answers(ask, training, new, answers):
    assert ask(training, new)[1].split() == answers.split()


@pytest.mark.parametrize(
    ("training", "new", "words"),
    [
        ("grouped.csv", "grouped.ask.csv", "'8.000' could be 8 or 8000; give --decimal"),
        ("shares.csv", "shares.ask.csv", "on the model's scale 10% could be 0.1 or 10"),
        ("ratio.csv", "ratio\n150%\n", "on the model's scale"),
        ("x;y\n1,5;a\n2000;b\n", "x;version\n8.000;1.5\n", "could be 8 or 8000"),
        ("d,y\n13/01/2024,a\n20/01/2024,b\n", "d,e\n01/02/2024,01/13/2024\n", "--date-order"),
        ("plain.csv", "x,x\n1,8\n", "duplicate column name 'x'"),
        ("column1,y\n1,a\n8,b\n", ",z\n1,8\n", "the file lacks: column1"),
    ],
)
def test_refusals(ask, training, new, words):
    status, output, message = ask(training, new)
    assert (status, output, words in message) == (2, "", True)


@pytest.mark.parametrize("cells", ["TRUE\nFALSE", "TRUE", "low\nhigh"])
def test_no_flag_is_offered_that_would_erase_a_column(ask, cells):
    status, _, message = ask("plain.csv", f"x\n{cells}\n")
    assert (status, "Flags to add" in message) == (2, False)


UNTESTED = "colour,mass,day,y\nred,1,2024-01-01,a\nblue,1,2024-01-01,b\n"


@pytest.mark.parametrize(
    ("new", "words"),
    [
        ("colour,mass\n,kg\nred,3\n", "line 2, column 'mass': 'kg' is not a number"),
        ("colour,Mass\n,kg/m3\nred,?\nred,3\n", "line 2, column 'Mass': 'kg/m3' is not a number"),
        ("colour,day\n,UTC\nred,2024-02-01\n", "line 2, column 'day': 'UTC' is not a date"),
    ],
)
def test_a_row_of_units_is_doubted_though_the_tree_reads_none_of_them(ask, new, words):
    status, output, message = ask(UNTESTED, new)
    assert (status, len(output.split())) == (0, new.count("\n"))
    assert f"{words} (if this is a row of units, delete it)" in message


def test_so_is_the_unit_of_a_target_that_is_not_read(cli, write):
    cli("fit", write("g,rent\nu,1\nv,9\n"), "--task", "regression", "-o", "model.json")
    assert "a row of units" in cli("predict", "model.json", write("g,rent\n,EUR\nu,2\n"))[2]


@pytest.mark.parametrize(
    "cells", ["3 4", "NA 3", "inf 3", "kg", "light heavy", "3 kg 4", "1 2 3 4 5 kg" + " 6" * 15]
)
def test_other_untested_cells_are_left_alone(ask, short_batches, cells):
    rows = "".join(f"red,{cell}\n" for cell in cells.split())
    assert ask(UNTESTED, f"colour,mass\n{rows}")[::2] == (0, "")


def test_a_weighted_model_that_is_scored_without_weights_says_so(cli):
    counts = SAMPLES / "counts.csv"
    cli("fit", counts, "--weight", "n", "-o", "model.json")
    assert "each row counts once" in cli("evaluate", counts, "--model", "model.json")[2]
    assert "each row counts once" in cli("check", counts, "model.json")[2]
    assert cli("evaluate", counts, "--model", "model.json", "--weight", "n")[2] == ""


@pytest.mark.parametrize(
    ("new", "place"),
    [
        ("x,z\n1,1\n\n8,1\n", 3),
        ("x,z\n1,1\n8,1\n,\n", 4),
        ("x\n1\n8\n\n", 4),
    ],
)
def test_a_line_without_an_answer_is_named(ask, new, place):
    status, output, warning = ask("plain.csv", new)
    assert (status, output) == (0, "y\na\nb\n")
    assert warning.endswith(f"skipped 1 empty row, from line {place}\n")


def test_a_row_of_empty_cells_never_moves_the_later_answers_up(ask):
    """pandas writes a row so if all its cells are missing, and a spreadsheet if it is a spacer."""
    status, output, message = ask("plain.csv", "x,z\n1,1\n,\n8,1\n")
    assert (status, output, "line 3 has only empty cells" in message) == (2, "", True)
    assert ask("plain.csv", "x,z\n1,1\n?,\n8,1\n")[1].count("\n") == 4
    assert ask("plain.csv", "x,z\n1,1\n,\n8,1\n", "--keep", "x")[:2] == (0, "y,x\na,1\nb,8\n")
    footnoted = "x,z\n1,1\n8,1\n,\nby us,\n"
    assert ask("plain.csv", footnoted, "--skip-footer", "1")[:2] == (0, "y\na\nb\n")


def test_the_header_of_one_column_is_not_answered_when_it_comes_again(cli, write):
    cli("fit", write("x,y\nu,a\nu,a\nv,b\nv,b\n"), "-o", "model.json")
    status, _, message = cli("predict", "model.json", write("x\nu\nv\nx\nu\n"), "--header")
    assert (status, "line 4, column 'x' repeats the header" in message) == (2, True)


@pytest.mark.parametrize(
    ("new", "flags", "answers"),
    [
        ("x\n1\n\n9\n", [], "-5 1 7"),
        ("x\r\n\r\n\r\n9\r\n", [], "1 1 7"),
        ("\n9\n", ["--no-header"], "1 7"),
        ("x\r\r\n1\r\r\n9\r\r\n", [], "-5 7"),
    ],
)
def test_in_a_file_of_one_column_a_blank_line_is_a_missing_cell(cli, write, new, flags, answers):
    cli("fit", write("x,y\n1,-5\n2,-5\n8,7\n9,7\n"), "--task", "regression", "-o", "model.json")
    assert cli("predict", "model.json", write(new), *flags)[1].split()[1:] == answers.split()


def test_spaces_divide_columns_but_not_a_column(cli, write):
    table = dtref.Table.from_rows([["very dry", "a"], ["quite wet", "b"]], ["the air", "y"])
    dtref.save(dtref.fit(table, dtref.ID3()), "model.json")
    assert cli("predict", "model.json", write("the air\nquite wet\nvery dry\n"))[1] == "y\nb\na\n"


def test_a_value_that_is_only_respelt_is_not_answered_as_unseen(ask):
    training = "g,y\nSunny,a\nRain,b\nRain,b\n"
    status, output, message = ask(training, "g\nsunny\n")
    assert (status, output, message.endswith("Flags to add: --fold-case\n")) == (2, "", True)
    assert ask(training, "g\nsunny\n", "--fold-case") == (0, "y\na\n", "")
    assert "'Sunny.' was 'Sunny' in training" in ask(training, "g\nSunny.\n")[2]
    assert ask(training, "g\nSnow\n")[:2] == (0, "y\nb\n")


def test_a_test_file_with_none_of_the_classes_gets_no_score(cli, write):
    cli("fit", write("x,y\n1,no\n8,yes\n"), "--algorithm", "id3", "-o", "model.json")
    status, output, message = cli("evaluate", write("x,y\n1,0\n8,1\n"), "--model", "model.json")
    assert (status, output, "none of the model's classes, no, yes" in message) == (2, "", True)
    assert cli("evaluate", write("x,y\n1,no\n8,maybe\n"), "--model", "model.json")[0] == 0


def test_kept_columns_follow_the_answer_as_the_file_has_them(ask):
    new = ",ID,x,y\nr1,007,1.0,NA\nr2,=A1,8,\n"
    flags = [word for name in ("id", "x", "y", "column1") for word in ("--keep", name)]
    assert ask("plain.csv", new, "--why", *flags)[1].splitlines() == [
        "y,why,id,x,y (input),column1",
        "a,x <= 2,007,1.0,NA,r1",
        'b,x > 2,\'=A1,8,"",r2',
    ]
    assert "no column 'z' for --keep" in ask("plain.csv", new, "--keep", "z")[2]


@pytest.mark.usefixtures("short_batches")
def test_a_file_is_written_whole_or_not_at_all(ask, write, tmp_path):
    old, rows = write("old", "out.csv"), "x\n" + "1\n8\n" * 50
    status, _, message = ask("plain.csv", rows + "oops\n", "-o", old)
    assert (status, old.read_text(), list(tmp_path.glob(".dtref*"))) == (2, "old", [])
    assert message.startswith(f"dtref: error: {tmp_path / 'new.csv'}: line 102, column 'x'")
    assert ask("plain.csv", rows, "-o", old) == (0, "", "")
    assert old.read_text() == "y\n" + "a\nb\n" * 50
    for name in ("new.csv", "model.json"):
        assert "would overwrite the input" in ask("plain.csv", "x\n1\n", "-o", name)[2]


CELLS = ["1", "1.500", "1,500", "1.5", "1,5", "5%", "$2", "", "x"]
DAYS = ["01/02/2024", "13/01/2024", "01/13/2024", "01.02.2024", ""]


@given(st.data())
def test_no_answer_depends_on_where_the_batches_are_cut(cli, write, monkeypatch, data):
    rows = [[x, f"2024-0{month}-01", f"{x}-{month}"] for x in (1, 2, 2000) for month in (1, 3)]
    if not (path := write("", "seen").with_name("model.json")).exists():
        text = "x,d,y\n" + "".join(f"{x},{day.replace('-01', '-20')},{y}\n" for x, day, y in rows)
        cli("fit", write(text), "--algorithm", "id3", "-o", path)
    runs = data.draw(
        st.lists(st.tuples(st.sampled_from(CELLS), st.sampled_from(DAYS)), min_size=2, max_size=3)
    )
    new = write("x;d;z\n" + "".join(f"{x};{day};z\n" * 11 for x, day in runs))
    results = []
    for size in (0, 2**21):
        monkeypatch.setattr(sheet, "_BATCH_BYTES", size)
        status, output, _ = cli("predict", path, new)
        results.append(status or output)
    assert results[0] == results[1]


@pytest.mark.usefixtures("short_batches")
def test_a_refusal_covers_the_end_of_a_long_file(ask):
    new = "x,z\n-,1\n" + "1,1\n" * 40 + "unknown,1\n" + "1,1\n" * 40 + "Total,9\n"
    message = ask("plain.csv", new)[2]
    assert message.endswith("Flags to add: --na=- --na unknown --skip-footer 1\n")


def test_a_saved_model_is_scored_as_a_fresh_one_is(cli, write):
    cli("fit", TENNIS, "--algorithm", "id3", "--max-depth", 1, "-o", "model.json")
    report = json.loads(cli("evaluate", TENNIS, "--model", "model.json", "--json")[1])
    assert report["confusion"] == [[3, 2], [2, 7]]  # Sunny says No, and the others Yes
    fresh = cli("evaluate", TENNIS, "--test", TENNIS, "--algorithm", "id3", "--max-depth", 1)
    assert cli("evaluate", TENNIS, "--model", "model.json")[:2] == fresh[:2]
    new = write("truth,n,outlook\nNo,3,Sunny\nNo,1,Rain\n?,1,Rain\n")
    _, output, said = cli(
        "evaluate", new, "--model", "model.json", "--target", "truth", "--weight", "n"
    )
    assert output.startswith("held-out test, 2 rows, counted by weight\n\naccuracy  0.750")
    assert "class  weight" in output
    assert "left out the rows with no 'truth'" in said
    for flags in (
        ["--algorithm", "id3"],
        ["--ignore", "Wind"],
        ["--folds", 2],
        ["--seed", 1],
        ["--jobs", 2],
        ["--weight", "n"],
        ["--target", "Outlook"],
    ):
        assert cli("evaluate", TENNIS, "--model", "model.json", *flags)[0] == 2


@pytest.mark.parametrize("folded", [(True, True), (True, False), (False, True)])
def test_holdout_matches_a_table_as_the_command_matches_its_file(cli, write, folded):
    old = write("x,y\nRed,Yes\nRed,Yes\nBlue,No\nGreen,No\n", "old.csv")
    new = write("Y,X\nyes,RED\nno,blue\nNO,green\n", "new.csv")
    tree = dtref.fit(dtref.read(old, fold_case=folded[0]), dtref.ID3())
    dtref.save(tree, "model.json")
    result = holdout(tree, dtref.read(new, nominal="Y", fold_case=folded[1]))
    command = cli("evaluate", new, "--model", "model.json", "--json", *["--fold-case"] * folded[1])
    assert (result.accuracy, result.to_json()) == (1, json.loads(command[1]))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory in this way")
@pytest.mark.parametrize("source", ["rows.csv", "- < rows.csv"])
@pytest.mark.long
def test_a_file_larger_than_the_memory_is_answered(write, tmp_path, source):
    dtref.save(dtref.fit(line([1, 8], "ab"), dtref.ID3()), tmp_path / "model.json")
    path = write("x,note\n" + f"1,{'u' * 5000}\n8,v\n" * 22_000, "rows.csv")
    job = f'ulimit -v 97000; "$0" -m dtref predict model.json {source} --keep note | wc -l'
    done = subprocess.run(
        ["sh", "-c", job, sys.executable],
        cwd=tmp_path,
        env={"PYTHONPATH": ROOT},
        capture_output=True,
    )
    path.unlink()
    assert (done.stderr, int(done.stdout)) == (b"", 44_001)
