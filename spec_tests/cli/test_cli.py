import contextlib
import csv
import errno
import io
import json
import os
import pty
import signal
import subprocess
import sys
from typing import get_args

import pytest

import dtref
from dtref.api.fitting import fit_observed
from dtref.cli import commands, terminal
from dtref.cli.arguments import parse
from dtref.cli.main import main
from dtref.export import ExportFormat, SqlDialect
from dtref.oracle import checking
from dtref.oracle.verdict import Finding, Verdict

from ..support import AWKWARD, GOLDEN, ROOT, TENNIS, chain, line

COMMAND = [sys.executable, "-m", "dtref"]


def test_the_main_job(cli):
    status, tree, summary = cli(
        "fit", TENNIS, "--algorithm", "id3", "-o", "model.json", "--importance"
    )
    assert status == 0
    assert "|   Humidity <= 70: Yes (2)\n" in tree
    assert "Outlook           0.262" in tree
    assert (
        summary == "dtref: 14 rows; nominal: Outlook, Wind; "
        "numeric: Temperature, Humidity; target: Decision (2 classes)\n"
    )
    rows = list(
        csv.reader(io.StringIO(cli("predict", "model.json", TENNIS, "--why", "--probabilities")[1]))
    )
    assert rows[:2] == [
        ["Decision", "P(No)", "P(Yes)", "why"],
        ["No", "1.0", "0.0", "Outlook = Sunny AND Humidity > 70"],
    ]
    assert [row[0] for row in rows] == [text.split(",")[-1] for text in TENNIS.read_text().split()]
    assert cli("rules", "model.json")[1] == cli("rules", "model.json", "--simplify")[1]
    assert cli("rules", "model.json")[1].count("IF ") == 5


def test_every_option_has_a_flag(cli):
    flags = (
        "--confidence .1 --min-leaf 3 --no-prune --no-raising --no-collapse --binary "
        "--laplace --no-mdl --no-snap --max-depth 4 --missing drop"
    )
    cli("fit", TENNIS, *flags.split(), "-o", "model.json")
    assert dtref.load("model.json").learner == dtref.C45(
        0.1, 3, False, False, False, True, True, False, False, 4, "drop"
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["fit", "absent.csv"], "absent.csv: No such file"),
        (["fit", "."], "directory"),
        (
            ["fit", TENNIS, "--target", "Play"],
            "no column 'Play' for --target; choose from Outlook,",
        ),
        (["fit", TENNIS, "--target", "Wind", "--ignore", "Wind"], "target column is ignored"),
        (
            ["fit", TENNIS, "--criterion", "gini"],
            "--criterion does not apply to c45; drop it, or give --algorithm id3 or cart",
        ),
        (["fit", TENNIS, "--algorithm", "id3", "--no-prune"], "--no-prune does not apply to id3"),
        (["fit", TENNIS, "--min-leaf", "-1"], "min_leaf must be"),
        (["fit", TENNIS, "--min-leaf", "x"], "see 'dtref fit --help'"),
        (["fit", TENNIS, "-o", "no/such/folder.json"], "no/such/folder.json: No such file"),
        (["fit", TENNIS, "-o", "-"], "-o takes the name of a file"),
        (["fit", "ragged.csv", "-o", "kept"], "ragged.csv: line 3 has 1 cell for 2 columns"),
        (["fit", "kept", "-o", "./kept"], "would overwrite the input"),
        (["rules", TENNIS], "tennis.csv: line 1: not valid JSON"),
        (["export", "kept", "--format", "c", "--table", "t"], "--table applies to"),
        (["export", "kept", "--format", "c", "--depth", "1"], "--depth applies to"),
        (["evaluate", TENNIS, "--folds", "15"], "15 folds need as many rows"),
        (["evaluate", TENNIS, "--folds", "1"], "folds must be"),
        (["explain", TENNIS, "--node", "9"], "has no node '9'"),
        (["explain", TENNIS, "--node", "Sunny"], "branch numbers such as 2.1"),
        (["check", TENNIS, "kept"], "give its --algorithm"),
        ([], "COMMAND"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(cli, write, words, message):
    kept = write("precious", "kept")
    write("x,c\n1,a\n2\n3,b\n", "ragged.csv")
    status, output, errors = cli(*words)
    assert (status, output, errors.count("\n"), kept.read_text()) == (2, "", 1, "precious")
    assert message in errors


@pytest.mark.parametrize(
    ("format", "start"),
    [
        ("python", '"""A dec'),
        ("c", "/* A dec"),
        ("sql", "SELECT"),
        ("dot", "digraph"),
        ("mermaid", "flowchart"),
        ("svg", "<svg"),
        ("weka", "J48 pruned"),
    ],
)
def test_export(cli, tmp_path, format, start):
    cli("fit", TENNIS, "-o", "model.json")
    output = cli("export", "model.json", "--format", format)[1]
    cli("export", "model.json", "--format", format, "-o", "out")
    assert output.startswith(start)
    assert (tmp_path / "out").read_text() == output


def test_the_default_sql_dialect_can_be_named(cli):
    cli("fit", TENNIS, "-o", "model.json")
    words = ["export", "model.json", "--format", "sql"]
    assert cli(*words, "--sql-dialect", "portable") == (0, cli(*words)[1], "")


def test_the_flags_take_every_format_and_dialect_that_export_takes():
    for format in get_args(ExportFormat):
        for dialect in get_args(SqlDialect):
            given = parse(["export", "model.json", "--format", format, "--sql-dialect", dialect])
            assert (given.format, given.sql_dialect) == (format, dialect)


def test_conform_offers_only_the_learners_that_it_can_judge():
    words = [*COMMAND, "conform", "--help"]
    text = subprocess.run(words, capture_output=True, text=True, check=True, cwd=ROOT).stdout
    assert "--algorithm {id3,c45,cart,chaid}" in text
    refused = ("forest", "boost", "--ordinal", "1se")
    assert [word for word in refused if word in text] == []


def test_check(cli, write):
    cli(
        "fit",
        TENNIS,
        "--target",
        "Wind",
        "--ignore",
        "Outlook",
        "--nominal",
        "Humidity",
        "--algorithm",
        "id3",
        "-o",
        "model.json",
    )
    assert cli("check", TENNIS, "model.json")[0] == 0
    status, output, _ = cli("check", TENNIS, "model.json", "--max-depth", "0", "--json")
    assert (status, json.loads(output)["failures"][0]["kind"]) == (1, "should-be-leaf")
    cli("fit", TENNIS, "--algorithm", "cart", "--alpha", "0.1", "-o", "model.json")
    assert cli("check", TENNIS, "model.json", "--strict")[:2] == (0, "passed: 3 nodes checked\n")
    assert cli("check", TENNIS, "model.json", "--alpha", "0.3")[0] == 1


def test_what_cannot_be_checked_fails_only_under_strict(cli, write):
    data = write("x,y\n" + "".join(f"v{n},{'abc'[n % 3]}\n" for n in range(12)) * 3)
    cli("fit", data, "--algorithm", "cart", "-o", "model.json")
    assert cli("check", data, "model.json")[1].startswith("unchecked")
    assert [cli("check", data, "model.json", *flag)[0] for flag in ([], ["--strict"])] == [0, 1]


def test_a_label_that_looks_like_a_formula_is_written_as_text(cli, write):
    labels = ["=1+1", "@a", "+b", "-c", "\tx", " =2", "-5", "+", "-", "1e-3", *AWKWARD]
    dtref.save(dtref.fit(line(range(len(labels)), labels), dtref.ID3()), "model.json")
    path = write("x\n" + "\n".join(map(str, range(len(labels)))))

    def written(*flags):
        return [
            row[0] for row in csv.reader(io.StringIO(cli("predict", "model.json", path, *flags)[1]))
        ][1:]

    assert written("--raw") == labels
    assert written() == [f"'{label}" for label in labels[:6]] + labels[6:]


def test_output_may_be_any_text_stream():
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert main(["sample", "weather"]) == 0
    assert output.getvalue() == (GOLDEN / "data" / "weather.csv").read_text()


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, 130), (MemoryError, 2)])
def test_an_interruption_or_a_lack_of_memory_is_one_line(cli, monkeypatch, error, status):
    def stop(*arguments):
        raise error

    monkeypatch.setattr(commands, "fit_observed", stop)
    result = cli("fit", TENNIS, "-o", "model.json")
    assert (result[0], result[2].count("\n"), os.listdir()) == (status, 1, [])


def test_an_ascii_terminal(write, monkeypatch, capsys):
    screen = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", screen)
    assert main(["explain", str(write("x,c\nKöln,a\nOslo,b\n")), "--algorithm", "id3"]) == 0
    assert b"K\\xf6ln" in screen.buffer.getvalue()
    assert b"info = 1/2 * 0 + 1/2 * 0 = 0" in screen.buffer.getvalue()
    assert "shown as escapes" in capsys.readouterr().err


@pytest.mark.slow
def test_a_closed_pipe_is_no_error(tmp_path):
    dtref.save(dtref.fit(chain(10), dtref.ID3()), tmp_path / "model.json")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "rules", tmp_path / "model.json"],
        cwd=ROOT,
        stdout=writer,
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_progress_counts_the_weight_that_has_reached_its_leaves(monkeypatch):
    class Screen(io.StringIO):
        encoding = "ascii"

        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", Screen())
    monkeypatch.setattr(terminal, "_PATIENCE", 0)
    with terminal.progress() as state:
        state.start("fitting", 28)
        fit_observed(dtref.sample("tennis"), None, state)
        while "dtref: fitting, 50% (" not in sys.stderr.getvalue():
            os.sched_yield()
    assert sys.stderr.getvalue().endswith(" \r")


@pytest.mark.slow
def test_long_work_shows_progress_on_a_terminal_and_ctrl_c_stops_it(write):
    path, model = (
        write("x,c\n" + "".join(f"{i}.5,{'ab'[i % 2]}\n" for i in range(30_000))),
        write("old", "model.json"),
    )
    screen, side = pty.openpty()
    command = [*COMMAND, "fit", path, "--algorithm", "id3", "-o", model]
    interruptible = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, cwd=ROOT, stderr=side, **interruptible) as process:
        os.close(side)
        shown = os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        while b"\n" not in shown:
            shown += os.read(screen, 1000)
    os.close(screen)
    assert shown.startswith(b"\rdtref: ")
    assert shown.endswith(b"\rdtref: interrupted\r\n")
    assert (process.returncode, model.read_text()) == (130, "old")


@pytest.mark.parametrize(
    "flags",
    [
        "--algorithm id3 --algorithm cart",
        "--target Wind --target=Outlook",
        "--prune --no-prune",
        "--seed 0 --seed 0",
        "--fold-case --fold-case",
    ],
)
def test_a_flag_that_is_not_repeatable_is_taken_once(cli, flags):
    status, output, errors = cli("evaluate", TENNIS, *flags.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert flags.split()[0] in errors
    assert "is given twice" in errors


def test_evaluate_names_its_learner(cli):
    words = ["evaluate", TENNIS, "--algorithm", "cart", "--max-depth", 2]
    assert cli(*words)[1].endswith("\nlearner: --algorithm cart --max-depth 2\n")
    learner = json.loads(cli(*words, "--json")[1])["learner"]
    assert (learner["algorithm"], learner["max_depth"]) == ("cart", 2)


def test_a_closed_pipe_as_windows_reports_it(tmp_path, monkeypatch, capsys):
    class Closed(io.FileIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    with io.TextIOWrapper(Closed(tmp_path / "pipe", "w")) as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert (main(["sample"]), capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize(("nodes", "status"), [(0, 1), (1, 0)])
def test_a_check_that_examines_no_node_is_no_success(cli, monkeypatch, nodes, status):
    """The verdict is supplied, as the judges examine at least the root of any real tree."""
    verdict = Verdict(nodes, unchecked=(Finding("stopped", "it cannot be checked"),))
    monkeypatch.setattr(checking, "check", lambda *arguments, **options: verdict)
    cli("fit", TENNIS, "-o", "model.json")
    assert cli("check", TENNIS, "model.json")[0] == status
