# SPDX-License-Identifier: MIT
"""A tree as a picture, in any of three languages."""

from __future__ import annotations

from typing import Literal

from ..errors import one_of, whole
from ..model.either import expect_tree
from ..model.tree import Tree
from .pictures.graphs import to_dot, to_mermaid
from .pictures.svg import to_svg

DrawingFormat = Literal["svg", "dot", "mermaid"]
_WRITERS = {"svg": to_svg, "dot": to_dot, "mermaid": to_mermaid}


def draw(tree: Tree, format: DrawingFormat = "svg", *, depth: int | None = None) -> str:
    """Return a tree as "svg", "dot" or "mermaid", folded below `depth`.

    By default SVG folds the lightest nodes until it fits, and so does Mermaid at its limits.
    """
    expect_tree(tree)
    one_of("format", format, list(_WRITERS))
    return _WRITERS[format](tree, None if depth is None else whole("depth", depth))
