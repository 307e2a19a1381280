# SPDX-License-Identifier: MIT
"""Run the command line: as `python -m dtref`, or from a zip made of this very folder."""

import os
import sys
from importlib import import_module
from types import ModuleType

if __name__ == "__main__":
    if not __package__:  # the folder was run as a program, so it is not yet a package
        package = sys.modules["dtref"] = ModuleType("dtref")
        package.__path__ = [os.path.dirname(os.path.abspath(__file__))]
        sys.path.pop(0)
        vars(package).update(__version__=import_module("dtref.__init__").__version__)
    import_module(".cli.main", __package__ or "dtref").run()
