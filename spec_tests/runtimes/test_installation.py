"""Installed outside the checkout, dtref does the main job on its own sample."""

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
    assert list((tmp_path / "place").glob("lib/*/site-packages/dtref/py.typed"))
