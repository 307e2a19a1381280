# SPDX-License-Identifier: MIT
"""A tree as an ES module with no imports."""

from __future__ import annotations

import json
from collections.abc import Iterator

from ..data.attribute import DATE, Attribute
from ..tables import exact_number
from .flat import Flat, FlatNode, Spellings

_JAVASCRIPT_HEAD = """\
// A decision tree, exported by dtref. It needs nothing but JavaScript (ES2020).

/** Return the {answer} of an object from column names to values. null is missing. */
export function {function}(given) {{
  const row = cells(given);
"""

_JAVASCRIPT_PROBABILITIES = """
/** Return an object from each class to its probability. */
export function probabilities(given) {
  const totals = %s;
  return Object.fromEntries(CLASSES.map((label, i) => [label, totals[i]]));
}
"""

_JAVASCRIPT_WALK = r"""
function cells(given) {
  return Object.fromEntries(COLUMNS.map(([name, ...how]) => {
    const isOwn = Object.prototype.hasOwnProperty.call(given, name);
    if (!isOwn && (!(name in given) || name in Object.prototype)) {
      throw new TypeError(`the row lacks ${name}; give null for a missing value`);
    }
    return [name, cell(given[name], name, ...how)];
  }));
}

/** Return a value as the tests compare it. A missing one is NaN, which fails them all. */
function cell(value, name, kind, values, spellings) {
  if (value === null || value === undefined || Number.isNaN(value.valueOf())) return NaN;
  if (kind === "numeric") {
    if (["number", "bigint", "boolean"].includes(typeof value)) return value;
    throw new TypeError(`column ${name} takes a number or null, not ${JSON.stringify(value)}`);
  }
  let text = value instanceof Date ? value.toISOString() : String(value);
  if (kind === "date") return moment(text);
  if (typeof value === "boolean") text = value ? "True" : "False";
  const bare = text.trim();
  const isNumber = /^(?!0\d+$)[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(bare);
  const key = isNumber ? Number(bare) : bare.toLowerCase();
  return values.get(text) ?? values.get(bare) ?? spellings.get(key) ?? text;
}

/** Follow the table. Where a cell is missing, take every branch with its share of the row. */
function ends(row, root = 0) {
  const found = [];
  const waiting = [[root, 1]];
  while (waiting.length) {
    const [position, share] = waiting.pop();
    const [name, test, first, shares] = NODES[position];
    const value = name === null ? null : row[name];
    if (Number.isNaN(value)) {
      shares.forEach((part, i) => part && waiting.push([first + i, share * part]));
    } else if (name === null || (test instanceof Map && !test.has(value))) {
      found.push([position, share]);
    } else if (test instanceof Map) {
      waiting.push([first + test.get(value), share]);
    } else {
      waiting.push([first + test.filter((bound) => value > bound).length, share]);
    }
  }
  return found;
}
"""

_JAVASCRIPT_MEAN = """
function decide(found) {
  const least = found.reduce((low, [position]) => Math.min(low, NODES[position][4]), Infinity);
  return least + found.reduce((sum, [at, share]) => sum + share * (NODES[at][4] - least), 0);
}
"""

_JAVASCRIPT_VOTE = """
function blend(found, smoothed) {
  let totals = CLASSES.map(() => 0);
  for (let [position, share] of found) {
    const [votes, smoothing] = NODES[position].slice(5);
    if (smoothed && smoothing) {
      totals = totals.map((total) => total + share * smoothing);
      share *= 1 - smoothing * totals.length;
    }
    for (const [label, vote] of votes) totals[label] += share * vote;
  }
  return totals;
}

function decide(found) {
  if (found.length === 1) return CLASSES[NODES[found[0][0]][4]];
  const totals = blend(found, false);
"""

_JAVASCRIPT_ENSEMBLE = """
/** Ask every tree, and return the probabilities, or in a list the number. */
function scores(row) {
  const sums = START.map(() => 0);
  for (const [root, vote] of TREES) {
    const [found, blend] = [ends(row, root), START.map(() => 0)];
    for (const [position, share] of found) {
      for (const [label, value] of NODES[position][5]) blend[label] += share * value;
    }
    if (NAMES_CLASSES) sums[found.length === 1 ? NODES[found[0][0]][4] : firstBest(blend)] += vote;
    else blend.forEach((value, label) => { sums[label] += vote * value; });
  }
  const totals = START.map((start, label) => start + sums[label] / DIVISOR);
  if (!SOFTMAX.length) return totals;
  const [top, powers] = [Math.max(...SOFTMAX.map((label) => totals[label])), START.map(() => 0)];
  for (const label of SOFTMAX) powers[label] = Math.exp(totals[label] - top);
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

function firstBest(shares) {
  const floor = Math.max(...shares) - 1e-9;
  return shares.findIndex((share) => share >= floor);
}
"""

_JAVASCRIPT_FIRST_OF_TIED = """\
  const floor = Math.max(...totals) - %r;
  return CLASSES[totals.findIndex((total) => total >= floor)];
}
"""

_JAVASCRIPT_SCAN = """\
  let [winner, record] = [0, 0];
  totals.forEach((total, label) => {
    if (total - record > %r) [winner, record] = [label, total];
  });
  return CLASSES[winner];
}
"""

_JAVASCRIPT_MOMENT = r"""
/** Return an ISO date as microseconds. Without a zone it is in UTC, not in local time. */
function moment(text) {
  const [, day, minute = "00:00", second = "00", fraction = "", hours = "+00", minutes = "00"] =
    ISO_DATE.exec(text) ?? [];
  const time = Date.parse(`${day}T${minute}:${second}${hours}:${minutes}`);
  if (Number.isNaN(time) || new Date(day).toISOString().slice(0, 10) !== day) {
    throw new TypeError(`${text} is not a date such as 2024-01-31`);
  }
  return BigInt(time) * 1000n + BigInt(fraction.padEnd(6, "0").slice(0, 6));
}

const ISO_DATE =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:\.(\d+))?)?)? ?(?:Z|([+-]\d\d):?(\d\d)?)?$/;
"""


def to_javascript(flat: Flat, probabilities: bool) -> str:
    """Return a module that exports `classify` or `estimate`. Names are only string literals."""
    branches = "".join(_javascript_ifs(flat, flat.nodes[0], "  ")) if flat.fits_in_ifs() else ""
    comment = "a missing or unseen value" if branches else "the tree is too small or large for ifs"
    decision = _JAVASCRIPT_SCAN if flat.scans else _JAVASCRIPT_FIRST_OF_TIED
    answer, chances = f"decide(ends(row)); // {comment}", "blend(ends(cells(given)), true)"
    rest = _JAVASCRIPT_VOTE + decision % flat.tolerance if flat.classes else _JAVASCRIPT_MEAN
    if how := flat.combination:
        answer = "CLASSES[firstBest(scores(row))];" if flat.classes else "scores(row)[0];"
        values = how.start, how.divisor, how.names_classes, how.softmax
        chances, rest = "scores(cells(given))", _JAVASCRIPT_ENSEMBLE
        rest += f"\nconst [START, DIVISOR, NAMES_CLASSES, SOFTMAX] = {_literal(values)};\n"
        rest += f"const TREES = {_literal(how.roots)}; // [first node, vote]\n"
    pieces = [
        _JAVASCRIPT_HEAD.format(**flat.words()),
        f"{branches}  return {answer}\n}}\n",
        _JAVASCRIPT_PROBABILITIES % chances * probabilities,
        _JAVASCRIPT_WALK + rest,
        _JAVASCRIPT_MOMENT * any(attribute.type == DATE for attribute in flat.tested),
        f"\nconst CLASSES = {_literal(flat.classes)};\n" * bool(flat.classes),
        "\n// [name, kind, values by spelling, and by lower case or number]\nconst COLUMNS = [\n",
        *(f"  {_literal(_javascript_column(attribute))},\n" for attribute in flat.tested),
        "];\n\n// [column, thresholds or value => branch, first child, the children's shares,\n",
        f"//  {flat.words()['ending']}]\nconst NODES = [\n",
        *(f"  {_literal(flat.entry(node, node.thresholds))},\n" for node in flat.nodes),
        "];\n",
    ]
    return "".join(pieces)


def _javascript_ifs(flat: Flat, node: FlatNode, indent: str) -> Iterator[str]:
    for branch, (child, test) in enumerate(zip(node.children, _javascript_tests(node))):
        yield f"{indent}{'} else ' * bool(branch)}if ({test}) {{\n"
        if flat.nodes[child].children:
            yield from _javascript_ifs(flat, flat.nodes[child], indent + "  ")
        else:
            yield f"{indent}  return {_literal(flat.answer(flat.nodes[child]))};\n"
    yield f"{indent}}}\n" * bool(node.children)


def _javascript_tests(node: FlatNode) -> Iterator[str]:
    if node.attribute:
        cell = f"row[{_literal(node.attribute.name)}]"
        for values in node.groups:
            among = f"{_literal(values)}.includes({cell})"
            yield f"{cell} === {_literal(values[0])}" if len(values) == 1 else among
        if not (node.groups or node.thresholds):
            yield f"!Number.isNaN({cell})"
        for relation, threshold in node.bounds():
            is_date, shown = node.attribute.type == DATE, _literal(node.attribute.show(threshold))
            yield f"{cell} {relation} {f'moment({shown})' if is_date else _literal(threshold)}"


def _javascript_column(attribute: Attribute) -> tuple[object, ...]:
    spellings = Spellings.of(attribute)
    return attribute.name, attribute.type, spellings.exact, spellings.loose


def _literal(value: object) -> str:
    """Write a value. Text cannot end a script element, and a large integer keeps every digit."""
    if isinstance(value, dict):
        return f"new Map({_literal(list(value.items()))})"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, int) and abs(value) > 2**53:
        return f"{value}n"
    text = json.dumps(exact_number(value) if isinstance(value, float) else value)
    return text.replace("<", "\\u003c")  # or </script> would end a page's inline module
