# SPDX-License-Identifier: MIT
"""The fixed text of an exported Python module: only the functions that its model needs."""

from __future__ import annotations

from ..data.attribute import DATE
from .flat import WRITTEN_TOLERANCE, Flat

_HEAD = '''\
"""A decision tree, exported by dtref. It needs nothing but Python."""


def {function}(row):
    """Return the {answer} of a dict from column names to values. None is missing."""
    row = _cells(row)
'''

_PROBABILITIES = '''

def probabilities(row):
    """Return a dict from each class to its probability."""
    return dict(zip(_CLASSES, %s))
'''

_CELLS = '''

def _cells(row):
    return {column[0]: _cell(row[column[0]], *column) for column in _COLUMNS}


def _cell(value, name, kind, values, spellings):
    """Return a value as the tests compare it. A missing one is NaN, which fails them all."""
    maker = type(value).__name__
    if value is None or maker in ("NAType", "MaskedConstant") or value != value:
        return _MISSING
    if maker in ("datetime64", "timedelta64"):
        value = value.astype(maker + "[us]")
    value = value.item() if hasattr(value, "item") else value
    if kind == "duration" and hasattr(value, "total_seconds"):
        return value.total_seconds()
    if kind in ("date", "nominal"):
        text = value.isoformat() if hasattr(value, "isoformat") else str(value)
        return _moment(text) if kind == "date" else _matched(text, values, spellings)
    if isinstance(value, str):
        raise ValueError("column %r takes a number or None, not %r" % (name, value))
    return value if isinstance(value, (int, bool)) else float(value)


def _matched(text, values, spellings):
    """Return the nominal value that a text stands for, as 5.0 does for 5 and True for TRUE."""
    bare = text.strip()
    if text in values or bare in values:
        return values[text if text in values else bare]
    if bare.lower() in spellings or (bare[:1] == "0" and bare[1:].isdigit()) or "_" in bare:
        return spellings.get(bare.lower(), @UNSEEN)
    try:
        return spellings.get(float(bare), @UNSEEN)
    except ValueError:
        return @UNSEEN
'''

_WALK = '''

def _ends(row, root=0):
    """Follow the table. Where a cell is missing, take every branch with its share of the row."""
    ends, waiting = [], [(root, 1.0)]
    while waiting:
        position, share = waiting.pop()
        name, test, first, shares = _NODES[position][:4]
        cell = None if name is None else row[name]
@OTHERS        if cell != cell:
            waiting += [(first + i, share * part) for i, part in enumerate(shares) if part]
        elif name is None or (isinstance(test, dict) and cell not in test):
            ends.append((position, share))
        elif isinstance(test, dict):
            waiting.append((first + test[cell], share))
        else:
            waiting.append((first + len([bound for bound in test if cell > bound]), share))
    return ends
'''

_OTHERS = """\
        if isinstance(test, dict) and None in test and cell not in test and cell in _VALUES[name]:
            cell = None  # the key for all the column's other values
"""

_LEAF = '''

def _leaf(row, root=0):
    """Follow the table to the one leaf that a row reaches."""
    node = _NODES[root]
    while node[0] is not None:
        name, test, first, missing = node
        cell = row[name]
        if cell is _MISSING:
            node = _NODES[first + missing]
        elif isinstance(test, dict):
            node = _NODES[first + test.get(cell, 1)]
        else:
            node = _NODES[first + 1 if test and cell > test[0] else first]
    return node
'''

_LEAF_CHANCES = """

def _chances(leaf):
    votes = dict(leaf[1])
    return [votes.get(label, 0.0) for label in range(len(_CLASSES))]
"""

_MEAN = """

def _decide(ends):
    least = min([_NODES[position][4] for position, _ in ends])
    return least + sum([share * (_NODES[position][4] - least) for position, share in ends])
"""

_VOTE = """

def _blend(ends, smoothed):
    blend = [0.0] * len(_CLASSES)
    for position, share in ends:
        votes, smoothing = _NODES[position][5:]
        if smoothed and smoothing:
            blend = [total + share * smoothing for total in blend]
            share *= 1 - smoothing * len(blend)
        for label, vote in votes:
            blend[label] += share * vote
    return blend


def _decide(ends):
    if len(ends) == 1:
        return _CLASSES[_NODES[ends[0][0]][4]]
    blend = _blend(ends, False)
"""

_ENSEMBLE = '''

def _scores(row):
    """Ask every tree, and return the probabilities, or in a list the number."""
    sums = [0.0] * len(_START)
    for root, vote in _TREES:
@ADD    scores = [start + total / _DIVISOR for start, total in zip(_START, sums)]
    if _SOFTMAX:
        top, powers = max([scores[label] for label in _SOFTMAX]), [0.0] * len(scores)
        for label in _SOFTMAX:
            powers[label] = 2.718281828459045 ** (scores[label] - top)
        total = sum(powers)
        return [power / total for power in powers]
    return scores


def _first_best(shares):
    floor = max(shares) - @TOLERANCE
    return [share >= floor for share in shares].index(True)
'''

_ADD_BLEND = """\
        ends, blend = _ends(row, root), [0.0] * len(sums)
        for position, share in ends:
            for label, value in _NODES[position][5]:
                blend[label] += share * value
        if _NAMES_CLASSES:
            sums[_NODES[ends[0][0]][4] if len(ends) == 1 else _first_best(blend)] += vote
        else:
            sums = [total + vote * value for total, value in zip(sums, blend)]
"""

_ADD_LEAF = """\
        for label, value in _leaf(row, root)[1]:
            sums[label] += vote * value
"""

_FIRST_OF_TIED = """\
    floor = max(blend) - %r
    return _CLASSES[[vote >= floor for vote in blend].index(True)]
"""

_SCAN = """\
    winner, record = 0, 0.0
    for label, vote in enumerate(blend):
        if vote - record > %r:
            winner, record = label, vote
    return _CLASSES[winner]
"""

_MOMENT = '''

def _moment(text):
    """Return an ISO date, such as 2024-01-31 or 2024-01-31T12:00:00Z, as microseconds."""
    clock, offset = text[10:].lstrip("T").rstrip("Z"), 0
    for sign, direction in (("+", 1), ("-", -1)):
        if sign in clock:
            clock, zone = clock.split(sign)
            zone = zone.replace(":", "")
            offset = direction * (int(zone[:2]) * 60 + int(zone[2:] or "0"))
    clock = clock.strip()
    clock += "00:00:00.000000"[len(clock) :]
    year, month, day = int(text[:4]), int(text[5:7]), int(text[8:10])
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    last = 28 + is_leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31
    is_time = clock[:2] < "24" and clock[3:5] < "60" and clock[6:8] < "60" and " " not in clock
    if text[4] + text[7] != "--" or not (1 <= month <= 12 and 1 <= day <= last and is_time):
        raise ValueError("%r is not a date such as 2024-01-31" % text)
    year, month = (year - 1, month + 9) if month < 3 else (year, month - 3)
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day
    minutes = ((days - 719469) * 24 + int(clock[:2])) * 60 + int(clock[3:5]) - offset
    return (minutes * 60 + int(clock[6:8])) * 1000000 + int(clock[9:15])
'''


def functions(flat: Flat, probabilities: bool, branches: str) -> str:
    """Return all the code. `branches` is the tree as ifs, if it fits in them."""
    if flat.combination:
        answer = "_CLASSES[_first_best(_scores(row))]" if flat.classes else "_scores(row)[0]"
        chances = "_scores(_cells(row))"
    elif flat.is_sided:
        answer = "_CLASSES[_leaf(row)[2]]" if flat.classes else "_leaf(row)[1][0][1]"
        chances = "_chances(_leaf(_cells(row)))"
    else:
        why = "a missing or unseen value" if branches else "the tree is too small or large for ifs"
        answer, chances = f"_decide(_ends(row))  # {why}", "_blend(_ends(_cells(row)), True)"
    pieces = [
        _HEAD.format(**flat.words()),
        branches if branches and flat.is_sided else f"{branches}    return {answer}\n",
    ]
    if probabilities:
        pieces.append(_PROBABILITIES % chances)
    pieces.append(_CELLS.replace("@UNSEEN", "_MISSING" if flat.is_sided else "text"))
    if flat.needs_table(probabilities):
        pieces.append(_table_readers(flat, probabilities))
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
