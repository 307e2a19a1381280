import os
from math import inf

import pytest
from hypothesis import HealthCheck, Phase, settings

from dtref.base import parts
from dtref.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("DTREF_EXAMPLES", "100")),
    # A mutant needs only to fail, not to be shrunk to its smallest failure.
    phases=[
        Phase.explicit,
        Phase.generate,
        *[Phase.shrink] * ("DTREF_MUTANTS" not in os.environ),
    ],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder, and return (exit status, output, errors)."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main([str(word) for word in words])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a scratch file, and return its path."""

    def put(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return put


@pytest.fixture(params=["plain", "quick"])
def plain_and_quick(request, monkeypatch):
    """Run a test twice: without the accelerators, and with them on tables of every size."""
    monkeypatch.setattr(parts, "PLAIN_ROWS", inf if request.param == "plain" else 0)
