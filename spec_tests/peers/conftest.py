import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder, named by DTREF_DATA, that holds the public `data/` and J48's `j48/`."""
    folder = Path(os.environ.get("DTREF_DATA", "unset"))
    if not (folder / "j48").is_dir():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"DTREF_DATA must name a folder with data/ and j48/ in it, not {folder}")
    return folder
