# SPDX-License-Identifier: MIT
"""Reading a column whose cells are all short numbers, written as programs write them."""

from __future__ import annotations

import re
from collections.abc import Collection

# None of these is a code with a leading zero, too large for a double, or a whole number that
# a double would round. So `float` reads each as `plain_number` does.
_SHORT_NUMBER = r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]{1,30})?(?:[eE][+-]?[0-9]{1,2})?"
_OTHER_LINE = re.compile(rf"\n(?!{_SHORT_NUMBER}\n|\Z)")


def short_numbers(texts: Collection[str], mark: str) -> list[float] | None:
    """Return the numbers, or None if any text needs a closer look. `mark` is the decimal mark."""
    lines = "\n".join(["", *texts, ""])
    if (mark != "." and "." in lines) or _OTHER_LINE.search(lines):
        return None
    return list(map(float, texts)) if lines.count("\n") == len(texts) + 1 else None
