# SPDX-License-Identifier: MIT
"""The folders that a copy of dtref may lack."""

from __future__ import annotations

# Each optional folder, with the others that it cannot work without.
PARTS: dict[str, tuple[str, ...]] = {
    "ensembles": (),
    "quick": (),
    "store": (),
    "files": (),
    "evaluate": (),
    "estimator": (),
    "show": (),
    "export": (),
    "oracle": ("store", "files"),
    "cli": ("store", "files", "evaluate"),
}
PLAIN_ROWS = 100  # a table of up to this many never uses quick/, so the examples run the plain code
PACKAGE = __name__.removesuffix(".base.parts")  # a copy may have any name


def absent_part(error: ModuleNotFoundError) -> str | None:
    """Return the part whose absence caused an error, if that is the cause."""
    inner = (error.name or "").removeprefix(f"{PACKAGE}.")
    return inner if inner in PARTS and inner != error.name else None


def lacks(part: str) -> str:
    """Say that a part is not there, and how to get it."""
    return f"this copy of dtref has no {part}/ folder; vendor it again, adding --with {part}"
