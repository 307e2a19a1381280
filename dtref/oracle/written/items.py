# SPDX-License-Identifier: MIT
"""The shape of a written tree: pieces of text, each with those that lie under it."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from ...base import limits
from ...data.values import plain, spelling
from ...errors import ModelError, excerpt

DICT_EXAMPLE = "{'Outlook': {'Overcast': 'Yes', 'Sunny': {'Humidity': {'<= 70': 'Yes', ...}}}}"
_J48_TITLE = re.compile(r"J48 (?:un)?pruned tree *", re.IGNORECASE)
_AFTER_THE_TREE = re.compile(r"Number of Leaves\s+:.*|attribute +importance *", re.IGNORECASE)
_ASIDE = re.compile(
    r"\s*(?:```\w*|# .*|dtref: .*|\$ .*dtref .*|def \w+\(.*\)(?::.*|\s*)|[-=|│\s]*)"
)
_CLASS_WEIGHTS = re.compile(r"^weights: \[[\d., ]+\] (?=class: )")  # as scikit-learn prints them
_INDENT = r"[\s|│─├└┣┗━┃]|[+`\\]?--+(?!>)|[-*•+]+(?=\s)"
_ENSEMBLE = re.compile(r".* for .*: [\d,]+ trees?, [\d,]+ nodes?, depth \d+")
_BEFORE_A_DICT = re.compile(  # comments, a fence and a title such as "tree =" or "My tree:"
    r"\s*(?:#.*\n\s*)*(?:```\w*\s*)?(?:\w[\w ]*[=:]\s*)?"
    r"(?=\{\s*(?:\Z|[\"'‘“}]|[\w.]+ *[(:])|(?:default|Ordered)[dD]ict\()"
)
_STRING = r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_FACTORY = re.compile(rf"{_STRING}|defaultdict\((?:None|<(?:class|function) [^,()]{{1,200}}>),")
_CURLED = re.compile(r"(?m)[‘“]([^‘“\n]*?)[’”](?= *(?:[\]:,)}\r]|$))")
_ONLY_DATA = "only text, numbers, lists and dicts are read"
_CONSTANTS = {"true": True, "false": False, "null": None, "nan": None}  # as JSON or pandas has them
_CONSTANTS |= {"True_": True, "False_": False}  # and NumPy


@dataclass(eq=False, repr=False)
class Item:
    """A line without its indentation, or a key or a value of a dict."""

    text: str
    line: int  # from 1; or 0 if it was never text
    indent: int = 0
    children: list[Item] = field(default_factory=list)

    def error(self, message: str) -> ModelError:
        return ModelError(f"line {self.line}: {message}" if self.line else message)


def lines_of(text: str, names: Sequence[str]) -> list[Item]:
    """Return the lines of the tree, without what dtref or Weka prints around it."""
    numbered = list(enumerate(re.split(r"\r\n?|\n", text), 1))
    title = next((number for number, line in numbered if _J48_TITLE.fullmatch(line)), 0)
    # A name may itself look like indentation, as "- a" does, or like an aside, as "# of rooms".
    odd = "".join(f"(?!{re.escape(name)} )" for name in names if re.match(_INDENT, f"{name} "))
    margin = re.compile(rf"((?:\|   )*(?:{odd}(?:{_INDENT}))*)(?:(?<=\|   )\[(\d+)\] (?=\S))?")
    starts = tuple(f"{name} " for name in names if _ASIDE.fullmatch(f"{name} = "))
    lines: list[Item] = []
    for number, line in numbered[title:]:
        if lines and _AFTER_THE_TREE.fullmatch(line):
            break
        is_named = line.startswith(starts)
        if (is_named or not _ASIDE.fullmatch(line)) and (start := margin.match(line)):
            is_counted = start[2] and len(start[1]) >= 240  # dtref numbers the deepest levels
            end = start.end() if is_counted else start.end(1)
            indent = 4 * int(start[2][:9]) if is_counted else len(start[1].expandtabs())
            lines.append(Item(_CLASS_WEIGHTS.sub("", line[end:].rstrip()), number, indent))
            if len(lines) == 1 and line.startswith("|   "):
                raise lines[0].error(f"{excerpt(line)} is indented under no test")
    if not 0 < len(lines) <= limits.NODES:
        example = "" if lines else "; write a line like 'Outlook = Overcast: Yes' for each branch"
        raise ModelError(
            f"a tree has from 1 to {limits.NODES:,} lines, not {len(lines):,}{example}"
        )
    if _ENSEMBLE.fullmatch(lines[0].text):
        raise lines[0].error("this only sums up an ensemble; give the model that 'fit -o' saves")
    return lines


def items_of_lines(lines: Sequence[Item]) -> list[Item]:
    """Put each line under the last one that is indented less."""
    top = Item("", 0, -1)
    above = [top]
    for line in lines:
        while above[-1].indent >= line.indent:
            above.pop()
        above[-1].children.append(line)
        above.append(line)
    return top.children


class _LinedDict(dict[Any, Any]):
    """A dict from a text, which knows the line of each key."""

    lines: dict[Any, int]


def literal_of(text: str, names: Sequence[str]) -> Any:
    """Return the dict that a text holds, as JSON or as Python prints it; or else the text.

    It is parsed, and nothing in it is run.
    """
    start = _BEFORE_A_DICT.match(text)
    if not start or start[0].lstrip().startswith(tuple(f"{name} " for name in names)):
        return text
    if len(text) > limits.LITERAL_BYTES:
        raise ModelError(
            f"a nested dict is limited to {limits.LITERAL_BYTES // 2**20} MiB; give indented lines"
        )
    inside, brace, after = text[start.end() :].rpartition("}" if text[start.end()] == "{" else ")")
    if brace and (stray := re.search(r"(?m)^\s*?([^\s`;#].*)", after)):
        line = text.count("\n") - after[stray.start(1) :].count("\n") + 1
        raise _unreadable(line, f"{excerpt(stray[1].strip())} comes after the dict")
    source = "(" + "\n" * start[0].count("\n") + (inside + brace or after) + "\n)"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of escapes that only JSON has
            return _value_of(ast.parse(_with_python_strings(source), mode="eval").body)
    except ModelError:
        raise
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        line = min(getattr(error, "lineno", None) or 1, text.rstrip().count("\n") + 1)
        raise _unreadable(line, getattr(error, "msg", "it nests too deeply")) from None


def _with_python_strings(source: str) -> str:
    """Respell JSON's escapes, a word processor's quotes and what a defaultdict prints."""
    if re.match("[^\"']*[‘“]", source):
        source = _CURLED.sub(lambda string: repr(string[1]), source)
    try:
        json.loads(source[1:-1])
    except ValueError:
        return _FACTORY.sub(lambda found: found[1] or "(", source)
    return re.sub(r'"(?:[^"\\]|\\.)*"', lambda string: repr(json.loads(string[0])), source)


def _unreadable(line: int, why: str) -> ModelError:
    return ModelError(f"line {line}: not valid JSON or Python ({why}); write {DICT_EXAMPLE}")


def _value_of(node: ast.expr) -> Any:
    if isinstance(node, ast.Dict):
        found = _LinedDict()
        found.lines = {}
        for key_node, value in zip(node.keys, node.values):
            if key_node is None:  # as in {**other}
                raise _unreadable(value.lineno, _ONLY_DATA)
            key, line = _value_of(key_node), key_node.lineno
            if isinstance(key, dict) or _hashable(key) in found:
                raise _unreadable(line, f"the key {excerpt(key)} is a dict, or comes twice")
            found[_hashable(key)], found.lines[_hashable(key)] = _value_of(value), line
        return found
    if isinstance(node, (ast.List, ast.Tuple, ast.Set)):
        return list(map(_value_of, node.elts))
    name = getattr(node, "id", None) or getattr(node, "attr", None)
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    if isinstance(node, ast.Call) and len(node.args) == 1:
        if re.fullmatch(r"(?:(?:np|numpy)\.)?array", ast.unparse(node.func)):
            return _value_of(node.args[0])  # without its dtype
        if ast.unparse(node.func) == "OrderedDict" and not node.keywords:
            return _value_of(_as_dict(node.args[0]))
        if re.fullmatch(r"(?:np|numpy)\.(?:str_|bool_?|u?int\d+|float\d+)", ast.unparse(node.func)):
            return _value_of(node.args[0])  # as NumPy prints its scalars
    elif isinstance(node, (ast.Constant, ast.UnaryOp)):
        with suppress(ValueError):
            return ast.literal_eval(node)
    raise _unreadable(node.lineno, _ONLY_DATA)


def _as_dict(node: ast.expr) -> ast.expr:
    """Before Python 3.12 an OrderedDict prints a list of pairs."""
    pairs: list[Any] = [getattr(pair, "elts", ()) for pair in getattr(node, "elts", ())]
    if pairs and all(len(pair) == 2 for pair in pairs):
        return ast.Dict([key for key, _ in pairs], [value for _, value in pairs])
    return node


def _hashable(key: Any) -> Any:
    return tuple(map(str, key)) if isinstance(key, list) else key


def is_json_tree(tree: Any, names: Sequence[str]) -> bool:
    """Tell the nodes of docs/formats.md from a dict whose keys are attributes and answers."""
    if not isinstance(tree, Mapping) or not tree or tree.get("format") == "dtref":
        return True
    nested = {key for key, value in tree.items() if isinstance(value, Mapping)} & {*names}
    return bool(tree.keys() & {"class", "value", "attribute", "children", "nodes", "tree"} - nested)


def items_of_value(value: Any, line: int = 0, depth: int = 0) -> list[Item]:
    """Take a dict's keys for lines, with its values under them. A pair is [yes, no]."""
    if depth > limits.TREE_NESTING:
        raise ModelError(f"the dict nests deeper than the limit of {limits.TREE_NESTING} levels")
    if isinstance(value, (list, tuple)) and 0 < len(value) <= 2:
        value = dict(zip(("yes", "no"), value)) if value[1:] else value[0]
    if not isinstance(value, Mapping):
        return [Item(_text_of(value), line)]
    lines = getattr(value, "lines", dict.fromkeys(value, line))
    return [
        Item(_text_of(key), lines[key], children=items_of_value(below, lines[key], depth + 1))
        for key, below in value.items()
    ]


def _text_of(value: Any) -> str:
    if isinstance(value, (tuple, frozenset)):
        return ", ".join(map(str, value))
    return spelling(value) if isinstance(value := plain(value), (str, float, date)) else str(value)
