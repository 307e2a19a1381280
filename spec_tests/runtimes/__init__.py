"""Other interpreters, compiled exports and installation. `.ci/runtimes` installs them."""

from ..support import ROOT

TOOLS = ROOT / ".tox" / "runtimes-tools"
