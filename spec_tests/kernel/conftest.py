import sys
from importlib import import_module
from types import SimpleNamespace

import pytest

from ..support.package import KERNEL, copy_kernel


@pytest.fixture(scope="session", params=["sapling", "dtref"])
def bare(tmp_path_factory, request):
    """The kernel's modules: from a copy in a package of another name, and where they stand."""
    place = tmp_path_factory.mktemp("kernel")
    copy_kernel(place / "sapling")
    sys.path.insert(0, str(place))
    names = [name.removesuffix(".py") for name in KERNEL]
    yield SimpleNamespace(**{name: import_module(f"{request.param}.{name}") for name in names})
    sys.path.remove(str(place))
