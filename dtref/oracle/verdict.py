# SPDX-License-Identifier: MIT
"""What the checker says of a tree."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from ..base.display import Displayable, DisplayableTuple
from ..base.stored import Stored
from ..base.words import counted
from ..data.table import CLASSIFICATION
from ..tables import Label, show_name, show_weight

FindingKind = Literal[  # docs/oracle.md says what each means
    # Faults:
    "not-best",
    "not-drawn",
    "inadmissible",
    "should-split",
    "should-be-leaf",
    "too-many-leaves",
    "missing-branch",
    "missing-node",
    "wrong-form",
    "wrong-groups",
    "wrong-threshold",
    "wrong-label",
    "wrong-value",
    "wrong-weights",
    "wrong-prediction",
    "wrong-probabilities",
    "wrong-figure",
    "wrong-rounds",
    # Reasons for which something is unchecked:
    "too-many-values",
    "too-many-ties",
    "in-doubt",
    "pruned",
    "stopped",
    "bags",
    "form",
]
_FINDINGS_SHOWN, _MISSING_NODES_SHOWN = 20, 3
SEE = "  see  : "


@dataclass(frozen=True)
class Finding(Stored, Displayable):
    """A node that is wrong, or that could not be checked."""

    kind: FindingKind
    reason: str
    path: tuple[str, ...] = ()  # the conditions from the root
    counts: dict[Label, float] = field(default_factory=dict)  # of the rows that reach the node
    taken: dict[str, Any] | None = None  # {"test", "score", "branches", "unknown"}
    best: dict[str, Any] | None = None
    weighted: bool = False  # whether the table's rows have weights other than 1
    task: str = CLASSIFICATION  # in regression, `counts` and each branch are a weight and a mean
    member: int | None = None  # the tree of an ensemble, counting from 1
    node: str | None = None  # what `explain` takes to work out this place
    foreign: bool = False  # whether another library grew it, so that `explain` cannot

    def __str__(self) -> str:
        """Give what it takes to confirm the finding by hand."""
        tree = f"in tree {self.member}, " if self.member else ""
        lines = [f"{tree}at {' AND '.join(self.path) or 'the root'}: {self.reason}"]
        is_number = self.task != CLASSIFICATION
        if self.counts:
            if is_number:
                counts = [_with_mean(*self.counts.values())]
            else:
                counts = [f"{show_name(name)} {show_weight(n)}" for name, n in self.counts.items()]
            lines.append(f"  {'weight' if self.weighted else 'rows'} here: {', '.join(counts)}")
        scores = [test["score"] for test in (self.taken, self.best) if test]
        near = 1e-5 * max(scores, default=0) if is_number else 1e-5
        digits = 15 if len(scores) == 2 and 0 < abs(scores[0] - scores[1]) < near else 6
        style = f".{digits}g" if is_number else f".{digits}f"
        for role, test in (("taken", self.taken), ("best ", self.best)):
            if test:
                unknown = f", unknown {show_weight(test['unknown'])}" if test["unknown"] else ""
                lines.append(
                    f"  {role}: {test['test']}, score {test['score']:{style}}, "
                    f"branches {_nested(test['branches'], is_number)}{unknown}"
                )
        words = []
        if self.member:
            words += ["--member", str(self.member)]
        if self.node:
            words += ["--node", self.node]
        if words and not self.foreign:
            lines.append(f"{SEE}explain {shlex.join(words)}")
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class Verdict(Stored, Displayable):
    """The result of `check`. It is true only if the whole tree was checked and passed."""

    nodes: int  # how many were examined
    failures: tuple[Finding, ...] = ()
    unchecked: tuple[Finding, ...] = ()
    valid_if: tuple[str, ...] = ()  # the other dialects under which the tree would pass
    missing_nodes: tuple[Finding, ...] = ()  # what belongs below an early leaf or a missing branch

    def __post_init__(self) -> None:
        """Have a notebook show the findings as text."""
        for name in ("failures", "unchecked", "missing_nodes"):
            vars(self)[name] = DisplayableTuple(getattr(self, name))

    @property
    def status(self) -> Literal["passed", "failed", "unchecked"]:
        """Whether the tree passed, failed, or could not be checked in full."""
        if self.failures:
            return "failed"
        return "unchecked" if self.unchecked else "passed"

    def __bool__(self) -> bool:
        """Tell whether the tree passed."""
        return self.status == "passed"

    def to_json(self) -> dict[str, Any]:
        """Return the verdict as plain lists and dicts."""
        return {"status": self.status, **with_lists(asdict(self, dict_factory=_public))}

    def __str__(self) -> str:
        """State the verdict, and then the first findings."""
        if self:
            return f"passed: {counted(self.nodes, 'node')} checked"
        findings = self.failures or self.unchecked
        total = len(findings) + len(self.missing_nodes)
        if self.failures:
            title = f"failed: {counted(len(self.failures), 'fault')}"
        elif not self.nodes:
            title = "unchecked: no node was examined"
        else:
            title = f"unchecked: no fault in {counted(self.nodes, 'node')}, but some doubt is left"
        if self.missing_nodes:
            below = counted(len(self.missing_nodes), "node")
            title += f" and {below} missing below, {total} in all"
        shown = (findings + self.missing_nodes[:_MISSING_NODES_SHOWN])[:_FINDINGS_SHOWN]
        lines = [title, *map(str, shown)]
        if total > len(shown):
            lines.append(f"and {total - len(shown)} more, which --json lists")
        return "\n".join([*lines, *(f"valid if {dialect}" for dialect in self.valid_if)])

    __repr__ = __str__  # which is what a failing `assert` shows


def with_lists(value: Any) -> Any:
    """Return a copy in which every tuple, however deep, is a list."""
    if isinstance(value, dict):
        return {key: with_lists(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(with_lists, value))
    return value


def _public(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in pairs if name != "foreign"}


def _with_mean(weight: float, mean: float) -> str:
    return f"{show_weight(weight)}, mean {mean:.12g}" if weight else "0"


def _nested(branches: Sequence[Sequence[float]], is_number: bool) -> str:
    shown = [
        f"[{_with_mean(*branch) if is_number else ', '.join(map(show_weight, branch))}]"
        for branch in branches[:12]
    ]
    return " ".join(shown) + (" ..." if len(branches) > 12 else "")
