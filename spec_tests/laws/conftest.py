import pytest


def pytest_itemcollected(item):
    """Mark every test in this folder. pytest calls this hook for no test outside it."""
    item.add_marker(pytest.mark.untraced)
