# SPDX-License-Identifier: MIT
"""What `conform` says of a program."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from textwrap import TextWrapper, indent
from typing import Any

from ..base.display import Displayable
from ..base.grid import align
from ..base.stored import Stored
from ..base.words import counted, show_names
from ..tables import show_name
from .tables.plan import EDGE
from .verdict import with_lists

_ROWS_SHOWN, _CASES_SHOWN, _GROUPS_SHOWN = 20, 12, 6
_THOROUGH = "--thorough would also vary max_depth and min_leaf, and ask about unseen values"
_WRAPPER = TextWrapper(100, subsequent_indent="  ")


@dataclass(frozen=True)
class Failure(Stored, Displayable):
    """A group of cases that went wrong in one way, with one of them shrunk."""

    case: str
    kind: str
    reason: str
    request: dict[str, Any]
    replay: str = ""  # the command that sends it again
    cases: tuple[str, ...] = ()  # the IDs of the whole group
    stage: str = ""  # such as "ordinary tables"

    def __str__(self) -> str:
        request = self.request
        if request["op"] == "measure":
            return f"FAILED {self.case}:\n\n" + indent(self.reason, "  ")
        names = [attribute["name"] for attribute in request["attributes"]]
        header = [*names, "class" if "classes" in request else "value"]
        rows = [header, *request["rows"][:_ROWS_SHOWN]]
        if "weights" in request:
            rows = [[*row, weight] for row, weight in zip(rows, ["weight", *request["weights"]])]
        cells = [["?" if cell is None else show_name(cell) for cell in row] for row in rows]
        lines = align(cells, ())
        if len(request["rows"]) > _ROWS_SHOWN:
            lines.append(f"and {len(request['rows']) - _ROWS_SHOWN:,} more rows")
        lines += ["", self.reason, *([f"replay: {self.replay}"] if self.replay else [])]
        title = f"FAILED {self.case}, on {counted(len(request['rows']), 'row')}:"
        return title + "\n\n" + indent("\n".join(lines), "  ")


@dataclass(frozen=True, repr=False)
class Report(Stored, Displayable):
    """The result of `conform`. It is true if enough trees were checked and none failed."""

    passed: int
    failed: int
    skipped: int
    failures: tuple[Failure, ...]  # those on ordinary tables first
    skips: dict[str, int]  # how many cases were skipped for each reason
    failed_cases: tuple[dict[str, str], ...] = ()  # {"case", "kind"} for every one
    conforms_as: list[str] | None = None  # the flags to add for every reply to pass
    exercised: dict[str, int] | None = None  # how many checked tables had each trait
    replaced: int = 0  # declined tables for which another was taken
    objection: str = ""  # why it does not conform, even if nothing failed
    thorough: bool = True  # whether nothing is left for `--thorough` to add
    caveat: str = ""  # why a pass would be only partial

    def __bool__(self) -> bool:
        """Tell whether the program conforms, as far as it was tried."""
        return self.passed > 0 and self.failed == 0 and not self.objection

    def to_json(self) -> dict[str, Any]:
        """Return the report as plain lists and dicts."""
        record: dict[str, Any] = with_lists(asdict(self))
        del record["thorough"]
        return record

    def __str__(self) -> str:
        """Give an example of each failure, then the groups, and last the counts."""
        lines = [f"{failure}\n" for failure in self.failures[:_GROUPS_SHOWN]]
        for each in [failure for failure in self.failures if failure.cases]:
            cases = show_names(each.cases, _CASES_SHOWN if each.stage == EDGE else 4)
            lines.append(f"failed {len(each.cases)}, {each.kind}, on {each.stage}: {cases}")
        if self.conforms_as:
            lines.append(f"every reply passes if you add: {' '.join(self.conforms_as)}")
        lines += [f"skipped {count}: {reason}" for reason, count in list(self.skips.items())[:10]]
        if self.replaced:
            lines.append(f"replaced {self.replaced} of the declined tables by ones that it takes")
        if self.exercised and self.passed + self.failed > 1:
            found = [f"{name} {count}" for name, count in self.exercised.items() if count]
            unseen = [name for name, count in self.exercised.items() if not count]
            for title, traits in (("exercised", found), ("not exercised", unseen)):
                if traits:
                    lines += _WRAPPER.wrap(f"{title}: {', '.join(traits)}")
        if self.objection or self.passed == self.failed == 0:
            lines.append(f"FAILED: {self.objection or 'no tree was checked'}")
        if self and not self.thorough:
            lines.append(_THOROUGH)
        if self and self.caveat:
            lines.append(f"ONLY A PARTIAL PASS: {self.caveat}")
        lines.append(f"{self.passed} passed, {self.failed} failed, {self.skipped} skipped")
        return "\n".join(lines)

    __repr__ = __str__  # which is what a failing `assert` shows
