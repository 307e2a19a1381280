# SPDX-License-Identifier: MIT
"""Run the command line: as `python -m dtref`, or from a zip made of this very folder."""

import os
import sys
from importlib import import_module
from types import ModuleType

if __name__ in ("__main__", "__worker__") and not __package__:
    # The folder was run as a program, or by a worker of --jobs, so it is not yet a package.
    from pkgutil import get_data

    package = sys.modules["dtref"] = ModuleType("dtref")
    package.__path__ = [os.path.dirname(os.path.abspath(__file__))]
    package.__package__ = "dtref"
    sys.path.pop(0)
    exec(get_data("dtref.errors", "__init__.py") or b"", vars(package))
if __name__ == "__main__":
    import_module(".cli.main", __package__ or "dtref").run()
