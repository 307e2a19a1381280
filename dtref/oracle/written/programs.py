# SPDX-License-Identifier: MIT
"""What is particular to the trees that other programs print."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...data.table import Table
from ...data.values import plain_number, spelling
from ...errors import ModelError
from ...model.phrases import Names
from .items import Item

_RPART_ROOT = re.compile(r"(?m)^ *1\) root +\d+ ")
_RPART_NODE = re.compile(r"(\d{1,10})\) (.+) \d+ \d[\d.e+-]* (.+)")
_RPART_SHARES = re.compile(r" \([\d. e+-]+\)$")
_FEATURE = re.compile(r"\bfeature_\d+\b")
_BY_POSITION = re.compile(r"feature_(\d{1,9})|\w+\[(\d{1,9})\]")
_CELL_OF_A_ROW = re.compile(r"""\w+\[['"](.*)['"]\]|\w+\.(\w+)""")
_CHEFBOOST_NAMES = re.compile(r"(?m)^def \w+\(obj\): *#(.*)")
_SCIKIT_LEARN_CLASS = re.compile(r"(?m)\|--- (?:weights: \[[^\]\n]*\] )?class: (.*?)\s*$")
_AS_LINES = "write it as indented lines, with one for each branch"
_NOT_READ = {
    r"(?:strict )?digraph\b": (
        "a Graphviz drawing is not read; print the tree by scikit-learn's export_text or "
        f"'dtref fit', or {_AS_LINES}"
    ),
    r"(?:flowchart|graph) (?:TD|TB|LR)\b": f"a Mermaid drawing is not read; {_AS_LINES}",
    r"<svg\b|<!DOCTYPE html|%PDF-|\{\\rtf": f"a picture or a document is not read; {_AS_LINES}",
    r"[| ]*\|--- truncated branch": (
        "scikit-learn left out the deepest branches; print the tree by "
        "export_text(..., max_depth=1000)"
    ),
    r"\d+:\[.*\] yes=\d": f"a dump of XGBoost is not read; for a single tree, {_AS_LINES}",
    r"split_feature=\d": f"a model of LightGBM is not read; for a single tree, {_AS_LINES}",
    r"If \(feature \d+ ": f"Spark's text is not read; with the table's names, {_AS_LINES}",
    r"\[1\] root\b": f"partykit's text is not read; print the rpart object itself, or {_AS_LINES}",
    r":\.\.\.\S": f"the text of C5.0 is not read; {_AS_LINES}",
}


def refuse_by_name(text: str) -> None:
    """Say what a text is that could not be read, if that is known."""
    for pattern, message in _NOT_READ.items():
        if found := re.search(rf"(?m)^[ \t]*(?:{pattern})", text):
            line = text.count("\n", 0, found.start()) + 1
            raise ModelError(f"line {line}: {message}") from None


def rpart_lines(text: str) -> list[Item]:
    """Return a line for each branch of a tree that R's rpart printed; none of any other text.

    Its nodes read "3) km>=6 3 0 bus (0 1) *": a number, the condition, the rows, the loss and the
    answer. The children of node n are 2n and 2n + 1, and a star marks a leaf.
    """
    if not _RPART_ROOT.search(text):
        return []
    lines = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        words = " ".join(line.split())
        is_leaf = words.endswith(" *")
        if node := _RPART_NODE.fullmatch(_RPART_SHARES.sub("", words.removesuffix(" *"))):
            place, condition, answer = node.groups()
            leaf = answer if place == "1" else f"{condition}: {answer}"
            if is_leaf or place != "1":
                lines.append(Item(leaf if is_leaf else condition, number, int(place).bit_length()))
    return lines


class Columns:
    """Finds a column as programs name it: feature_0, x[0], row['Wind'] or credit.rating."""

    def __init__(self, names: Sequence[str], text: str) -> None:
        self._names, self._in_r = names, {re.sub(r"\W", ".", name): name for name in names}
        header = _CHEFBOOST_NAMES.search(text)
        listed = re.split(r",? ?(obj\[\d+\]): ", header[1].strip())[1:] if header else []
        self._listed = dict(zip(listed[::2], listed[1::2]))
        own = Names(names)
        self._are_numbered = any(own.find(each) is None for each in set(_FEATURE.findall(text)))

    def overrules(self, text: str) -> bool:
        """Tell whether feature_1 is the second column, even if that is the name of the first."""
        return self._are_numbered and bool(_FEATURE.fullmatch(text.strip()))

    def meant_by(self, text: str) -> str | None:
        text = text.strip()
        if text in self._listed:
            return self._listed[text]
        if found := _BY_POSITION.fullmatch(text):
            position = int(found[1] or found[2])
            return self._names[position] if position < len(self._names) else None
        cell = _CELL_OF_A_ROW.fullmatch(text)
        return self._in_r.get(text) or (cell[1] or cell[2] if cell else None)


def class_codes(table: Table, text: str) -> dict[str, str]:
    """Map 0, 1 and so on to the sorted classes, if scikit-learn's text has those in their place."""
    names, printed = list(map(spelling, table.classes)), set(_SCIKIT_LEARN_CLASS.findall(text))
    if None not in map(plain_number, names):
        names.sort(key=float)
    else:
        names.sort()
    codes = {str(code): name for code, name in enumerate(names)}
    are_codes = printed <= codes.keys() and None in map(Names(names).find, printed)
    return codes if are_codes else {}
