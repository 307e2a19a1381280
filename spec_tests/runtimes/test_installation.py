"""Installed outside the checkout, dtref does the main job on its own sample."""

import os
import shutil
import subprocess
import sys

import pytest

from ..support import ROOT


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy(tmp_path, source):
    def run(*words, **options):
        return subprocess.check_output(words, cwd=tmp_path, text=True, **options)

    project = tmp_path / "project"
    shutil.copytree(ROOT / "dtref", project / "dtref", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    run(sys.executable, "-m", "venv", "place")
    pip, dtref = tmp_path / "place" / "bin" / "pip", tmp_path / "place" / "bin" / "dtref"
    if source == "wheel":
        run(pip, "wheel", "-q", "--no-deps", "-w", "wheels", project)
        run(pip, "install", "-q", "--no-index", *(tmp_path / "wheels").iterdir())
    else:
        git = [
            "git",
            "-C",
            project,
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
        ]
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"]):
            run(*git, *step)
        run(pip, "install", "-q", f"git+{project.as_uri()}")
    shutil.rmtree(project)
    (tmp_path / "tennis.csv").write_text(run(dtref, "sample", "tennis"))
    assert "Humidity <= 70" in run(
        dtref, "fit", "tennis.csv", "--algorithm", "id3", "-o", "model.json"
    )
    assert "No,Outlook = Sunny AND" in run(dtref, "predict", "model.json", "tennis.csv", "--why")
    assert run(dtref, "rules", "model.json").count("IF") == 5
    flags = ["--algorithm", "id3", "--no-missing", "--no-weights", "--tables", "20"]
    assert ", 0 failed" in run(dtref, "conform", *flags, "--", "node", ROOT / "examples" / "id3.js")
    run(dtref, "vendor", "trees.py")
    job = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb'))['tree c45'].leaves)"
    old = ROOT / "golden" / "releases" / "1.0.0" / "protocol-4.pickle"
    assert int(run(tmp_path / "place" / "bin" / "python", "-c", job, old)) > 1
    assert "Permission is hereby granted" in (tmp_path / "trees.py").read_text("utf-8")
    assert list((tmp_path / "place").glob("lib/*/site-packages/dtref/py.typed"))


def test_the_source_distribution_runs_its_own_tests(tmp_path):
    leave_out = shutil.ignore_patterns(".git", ".tox", ".venv", "*.egg-info", "mutants", "*_cache")
    shutil.copytree(ROOT, tmp_path / "project", ignore=leave_out)
    build = [sys.executable, "-m", "build", "--sdist", "-o", tmp_path, tmp_path / "project"]
    subprocess.run(build, check=True)
    (archive,) = tmp_path.glob("*.tar.gz")
    subprocess.run(["tar", "xzf", archive], cwd=tmp_path, check=True)
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-n", "2"],
        cwd=tmp_path / archive.name.removesuffix(".tar.gz"),
        env={name: value for name, value in os.environ.items() if not name.startswith("PYTEST")},
        check=True,
    )
