# SPDX-License-Identifier: MIT
"""Checks on other implementations. A vendored copy may delete this folder."""

from .checking import check
from .conformance import assert_conforms, conform
from .dialects import DialectName
from .report import Report
from .tables.cases import Feature
from .verdict import Finding, FindingKind, Verdict

__all__ = [
    "DialectName",
    "Feature",
    "Finding",
    "FindingKind",
    "Report",
    "Verdict",
    "assert_conforms",
    "check",
    "conform",
]
