# SPDX-License-Identifier: MIT
"""The fixed text of an exported ES module: only the functions that its model needs."""

from __future__ import annotations

from ..data.attribute import DATE
from .flat import WRITTEN_TOLERANCE, Flat

_HEAD = """\
// A decision tree, exported by dtref. It needs nothing but JavaScript (ES2020).

/** Return the {answer} of an object from column names to values. null is missing. */
export function {function}(given) {{
  const row = cells(given);
"""

_PROBABILITIES = """
/** Return an object from each class to its probability. */
export function probabilities(given) {
  const totals = %s;
  return Object.fromEntries(CLASSES.map((label, i) => [label, totals[i]]));
}
"""

_CELLS = r"""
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
  return values.get(text) ?? values.get(bare) ?? spellings.get(key) ?? @UNSEEN;
}
"""

_WALK = """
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
@OTHERS    } else if (name === null || (test instanceof Map && !test.has(value))) {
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

_OTHERS = """\
    } else if (test instanceof Map && test.has(null) && VALUES.get(name).has(value)) {
      waiting.push([first + (test.get(value) ?? test.get(null)), share]); // null: the other values
"""

_LEAF = """
/** Follow the table to the one leaf that a row reaches. */
function leaf(row, root = 0) {
  let node = NODES[root];
  while (node[0] !== null) {
    const [name, test, first, missing] = node;
    const value = row[name];
    if (Number.isNaN(value)) node = NODES[first + missing];
    else if (test instanceof Map) node = NODES[first + (test.get(value) ?? 1)];
    else node = NODES[test.length && value > test[0] ? first + 1 : first];
  }
  return node;
}
"""

_LEAF_CHANCES = """
function chances([, votes]) {
  const totals = CLASSES.map(() => 0);
  for (const [label, vote] of votes) totals[label] = vote;
  return totals;
}
"""

_MEAN = """
function decide(found) {
  const least = found.reduce((low, [position]) => Math.min(low, NODES[position][4]), Infinity);
  return least + found.reduce((sum, [at, share]) => sum + share * (NODES[at][4] - least), 0);
}
"""

_VOTE = """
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

_ENSEMBLE = """
/** Ask every tree, and return the probabilities, or in a list the number. */
function scores(row) {
  const sums = START.map(() => 0);
  for (const [root, vote] of TREES) {
@ADD  }
  const totals = START.map((start, label) => start + sums[label] / DIVISOR);
  if (!SOFTMAX.length) return totals;
  const [top, powers] = [Math.max(...SOFTMAX.map((label) => totals[label])), START.map(() => 0)];
  for (const label of SOFTMAX) powers[label] = Math.exp(totals[label] - top);
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

function firstBest(shares) {
  const floor = Math.max(...shares) - @TOLERANCE;
  return shares.findIndex((share) => share >= floor);
}
"""

_ADD_BLEND = """\
    const [found, blend] = [ends(row, root), START.map(() => 0)];
    for (const [position, share] of found) {
      for (const [label, value] of NODES[position][5]) blend[label] += share * value;
    }
    if (NAMES_CLASSES) sums[found.length === 1 ? NODES[found[0][0]][4] : firstBest(blend)] += vote;
    else blend.forEach((value, label) => { sums[label] += vote * value; });
"""

_ADD_LEAF = """\
    for (const [label, value] of leaf(row, root)[1]) sums[label] += vote * value;
"""

_FIRST_OF_TIED = """\
  const floor = Math.max(...totals) - %r;
  return CLASSES[totals.findIndex((total) => total >= floor)];
}
"""

_SCAN = """\
  let [winner, record] = [0, 0];
  totals.forEach((total, label) => {
    if (total - record > %r) [winner, record] = [label, total];
  });
  return CLASSES[winner];
}
"""

_MOMENT = r"""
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


def functions(flat: Flat, probabilities: bool, branches: str, constants: str) -> str:
    """Return all the code. `branches` is the tree as ifs, and `constants` are an ensemble's."""
    if flat.combination:
        answer = "CLASSES[firstBest(scores(row))];" if flat.classes else "scores(row)[0];"
        chances = "scores(cells(given))"
    elif flat.is_sided:
        answer = "CLASSES[leaf(row)[2]];" if flat.classes else "leaf(row)[1][0][1];"
        chances = "chances(leaf(cells(given)))"
    else:
        why = "a missing or unseen value" if branches else "the tree is too small or large for ifs"
        answer, chances = f"decide(ends(row)); // {why}", "blend(ends(cells(given)), true)"
    pieces = [
        _HEAD.format(**flat.words()),
        branches if branches and flat.is_sided else f"{branches}  return {answer}\n",
        "}\n",
    ]
    if probabilities:
        pieces.append(_PROBABILITIES % chances)
    pieces.append(_CELLS.replace("@UNSEEN", "NaN" if flat.is_sided else "text"))
    if flat.needs_table(probabilities):
        pieces.append(_table_readers(flat, probabilities))
    pieces.append(constants)
    if any(attribute.type == DATE for attribute in flat.tested):
        pieces.append(_MOMENT)
    return "".join(pieces)


def _table_readers(flat: Flat, probabilities: bool) -> str:
    ensemble = _ENSEMBLE.replace("@TOLERANCE", WRITTEN_TOLERANCE)
    if flat.is_sided and flat.combination:
        return _LEAF + ensemble.replace("@ADD", _ADD_LEAF)
    if flat.is_sided:
        return _LEAF + _LEAF_CHANCES if probabilities else _LEAF
    walk = _WALK.replace("@OTHERS", _OTHERS if flat.has_others else "")
    if flat.combination:
        return walk + ensemble.replace("@ADD", _ADD_BLEND)
    if flat.classes:
        return walk + _VOTE + (_SCAN if flat.scans else _FIRST_OF_TIED) % flat.tolerance
    return walk + _MEAN
