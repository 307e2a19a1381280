# SPDX-License-Identifier: MIT
"""Run the command line: as `python -m dtref`, or from a zip made of this very folder."""

import os
import signal
import sys
from importlib import import_module
from pkgutil import get_data
from types import ModuleType

if __name__ in ("__main__", "__worker__") and not __package__:
    # The folder was run as a program, or by a worker of --jobs, so it is not yet a package.
    package = sys.modules["dtref"] = ModuleType("dtref")
    package.__path__ = [os.path.dirname(os.path.abspath(__file__))]
    package.__package__ = "dtref"
    sys.path.pop(0)
    exec(get_data("dtref.errors", "__init__.py") or b"", vars(package))
if __name__ == "__worker__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
if __name__ == "__main__":
    parts = import_module(".base.parts", __package__ or "dtref")
    try:
        main = import_module(".cli.main", parts.PACKAGE)
    except ModuleNotFoundError as error:
        if not (part := parts.absent_part(error)):
            raise
        print(f"dtref: error: {parts.lacks(part)}", file=sys.stderr)
        sys.exit(2)
    main.run()
