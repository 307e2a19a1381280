"""The README and the manual say what the product does."""

import doctest
import importlib
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from dtref.base import limits
from dtref.cli.arguments import parser

from ..support import ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "golden" / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
]
PUBLIC = [
    "",
    *(
        f".{name}"
        for name in [
            "measures",
            "discretize",
            "induce",
            "predict",
            "rules",
            "tables",
            "trees",
            "evaluate",
            "estimator",
            "show",
            "export",
            "oracle",
        ]
    ),
]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text("utf-8"))


def pages(language=None):
    chosen = [page for page in PAGES if language is None or blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=[str(p.relative_to(ROOT)) for p in chosen])


def manual(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pages("pycon")
def test_the_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.slow
@pages("console")
def test_the_command_line_examples(page, tmp_path):
    for folder in ("dtref", "golden"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for program in blocks(page, "python") + blocks(page, "text"):
        (tmp_path / program.split()[1]).write_text(program)
    (tmp_path / "bin").mkdir()
    for name, words in (("python", ""), ("dtref", "-m dtref")):
        (tmp_path / "bin" / name).write_text(
            f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {words} "$@"\n'
        )
        (tmp_path / "bin" / name).chmod(0o755)
    environment = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "PYTHONUTF8": "1"}
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, expected = example.split("\n", 1)
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True
        )
        output = done.stdout.decode()
        assert done.returncode == expected.lower().startswith("failed"), done.stderr
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


@pages()
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / (path or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_specification_names_real_tests():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "spec_tests").rglob("*.py"))
    named = set(re.findall(r"`(test_\w+)`", manual("specification.md")))
    assert len(named) > 20
    assert named <= set(re.findall(r"def (test_\w+)", source))


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_name_is_in_the_reference(module):
    documented = set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", manual("api.md")))))
    assert set(importlib.import_module(f"dtref{module}").__all__) <= documented


def test_every_name_in_the_reference_exists():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "dtref").rglob("*.py"))
    called = set(re.findall(r"`(?:\w+\.)?(\w+)\(", manual("api.md"))) - {"len"}
    assert called <= set(re.findall(r"(?:def|class) (\w+)", source))


def test_the_flags_are_those_in_the_reference():
    (commands,) = [action.choices for action in parser()._actions if action.dest == "command"]
    real = {
        action.option_strings[0]
        for each in commands.values()
        for action in each._actions
        if action.option_strings
    }
    every = {flag for each in commands.values() for flag in each._option_string_actions}
    documented = set(re.findall(r"`(-o|--[a-z0-9-]+)`", manual("commands.md")))
    assert real - {"-h"} <= documented <= every


def test_the_limits_are_those_in_the_reference():
    for name, limit in vars(limits).items():
        if name.isupper() and name != "TOTAL_WEIGHT":
            shown = f"{limit // 2**20} MiB" if name.endswith("BYTES") else f"{limit:,}"
            assert shown in manual("formats.md")


def test_ci_runs_the_readmes_test_command():
    (command,) = blocks(ROOT / "README.md", "sh")
    assert command.strip() in (ROOT / ".ci" / "run").read_text()
