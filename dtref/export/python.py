# SPDX-License-Identifier: MIT
"""A tree as a Python module with no imports, which also runs on MicroPython."""

from __future__ import annotations

from collections.abc import Iterator

from ..data.attribute import DATE, Attribute
from ..tables import exact_number
from .flat import Flat, FlatNode, Spellings

_PYTHON_HEAD = '''\
"""A decision tree, exported by dtref. It needs nothing but Python."""


def {function}(row):
    """Return the {answer} of a dict from column names to values. None is missing."""
    row = _cells(row)
'''

_PYTHON_PROBABILITIES = '''

def probabilities(row):
    """Return a dict from each class to its probability."""
    return dict(zip(_CLASSES, %s))
'''

_PYTHON_WALK = '''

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
        return spellings.get(bare.lower(), text)
    try:
        return spellings.get(float(bare), text)
    except ValueError:
        return text


def _ends(row, root=0):
    """Follow the table. Where a cell is missing, take every branch with its share of the row."""
    ends, waiting = [], [(root, 1.0)]
    while waiting:
        position, share = waiting.pop()
        name, test, first, shares = _NODES[position][:4]
        cell = None if name is None else row[name]
        if cell != cell:
            waiting += [(first + i, share * part) for i, part in enumerate(shares) if part]
        elif name is None or (isinstance(test, dict) and cell not in test):
            ends.append((position, share))
        elif isinstance(test, dict):
            waiting.append((first + test[cell], share))
        else:
            waiting.append((first + len([bound for bound in test if cell > bound]), share))
    return ends
'''

_PYTHON_MEAN = """

def _decide(ends):
    least = min([_NODES[position][4] for position, _ in ends])
    return least + sum([share * (_NODES[position][4] - least) for position, share in ends])
"""

_PYTHON_VOTE = """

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

_PYTHON_ENSEMBLE = '''

def _scores(row):
    """Ask every tree, and return the probabilities, or in a list the number."""
    sums = [0.0] * len(_START)
    for root, vote in _TREES:
        ends, blend = _ends(row, root), [0.0] * len(sums)
        for position, share in ends:
            for label, value in _NODES[position][5]:
                blend[label] += share * value
        if _NAMES_CLASSES:
            sums[_NODES[ends[0][0]][4] if len(ends) == 1 else _first_best(blend)] += vote
        else:
            sums = [total + vote * value for total, value in zip(sums, blend)]
    scores = [start + total / _DIVISOR for start, total in zip(_START, sums)]
    if _SOFTMAX:
        top, powers = max([scores[label] for label in _SOFTMAX]), [0.0] * len(scores)
        for label in _SOFTMAX:
            powers[label] = 2.718281828459045 ** (scores[label] - top)
        total = sum(powers)
        return [power / total for power in powers]
    return scores


def _first_best(shares):
    floor = max(shares) - 1e-9
    return [share >= floor for share in shares].index(True)
'''

_PYTHON_FIRST_OF_TIED = """\
    floor = max(blend) - %r
    return _CLASSES[[vote >= floor for vote in blend].index(True)]
"""

_PYTHON_SCAN = """\
    winner, record = 0, 0.0
    for label, vote in enumerate(blend):
        if vote - record > %r:
            winner, record = label, vote
    return _CLASSES[winner]
"""

_PYTHON_MOMENT = '''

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


def to_python(flat: Flat, probabilities: bool) -> str:
    """Return a module that defines `classify` or `estimate`. Names are only string literals."""
    branches = "".join(_python_ifs(flat, flat.nodes[0], "    ")) if flat.fits_in_ifs() else ""
    comment = "a missing or unseen value" if branches else "the tree is too small or large for ifs"
    vote = _PYTHON_VOTE + (_PYTHON_SCAN if flat.scans else _PYTHON_FIRST_OF_TIED) % flat.tolerance
    answer, chances = f"_decide(_ends(row))  # {comment}", "_blend(_ends(_cells(row)), True)"
    rest, constants = vote if flat.classes else _PYTHON_MEAN, ""
    if how := flat.combination:
        answer = "_CLASSES[_first_best(_scores(row))]" if flat.classes else "_scores(row)[0]"
        chances, rest = "_scores(_cells(row))", _PYTHON_ENSEMBLE
        constants = (
            f"_START, _DIVISOR = {list(how.start)}, {how.divisor}\n"
            f"_NAMES_CLASSES, _SOFTMAX = {how.names_classes}, {how.softmax}\n"
            f"_TREES = {how.roots}  # (first node, vote)\n"
        )
    entries = [flat.entry(node, tuple(map(exact_number, node.thresholds))) for node in flat.nodes]
    pieces = [
        _PYTHON_HEAD.format(**flat.words()),
        f"{branches}    return {answer}\n",
        _PYTHON_PROBABILITIES % chances * probabilities,
        _PYTHON_WALK + rest,
        _PYTHON_MOMENT * any(attribute.type == DATE for attribute in flat.tested),
        '\n\n_MISSING = float("nan")\n',
        f"_CLASSES = {list(flat.classes)!a}\n" * bool(flat.classes),
        constants,
        "\n# (name, kind, values by spelling, and by lower case or number)\n_COLUMNS = [\n",
        *(f"    {_python_column(attribute)!a},\n" for attribute in flat.tested),
        "]\n\n# (column, thresholds or {value: branch}, first child, the children's shares,\n",
        f"#  {flat.words()['ending']})\n_NODES = [\n",
        *(f"    {entry!a},\n" for entry in entries),
        "]\n",
    ]
    return "".join(pieces)


def _python_ifs(flat: Flat, node: FlatNode, indent: str) -> Iterator[str]:
    for branch, (child, test) in enumerate(zip(node.children, _python_tests(node))):
        yield f"{indent}{'elif' if branch else 'if'} {test}:\n"
        if flat.nodes[child].children:
            yield from _python_ifs(flat, flat.nodes[child], indent + "    ")
        else:
            yield f"{indent}    return {flat.answer(flat.nodes[child])!a}\n"


def _python_tests(node: FlatNode) -> Iterator[str]:
    if node.attribute:
        cell = f"row[{node.attribute.name!a}]"
        for values in node.groups:
            yield f"{cell} == {values[0]!a}" if len(values) == 1 else f"{cell} in {values!a}"
        if not (node.groups or node.thresholds):
            yield f"{cell} == {cell}"  # it is known
        for relation, threshold in node.bounds():
            shown = node.attribute.show(threshold)
            bound = f"_moment({shown!a})" if node.attribute.type == DATE else shown
            yield f"{cell} {relation} {bound}"


def _python_column(attribute: Attribute) -> tuple[object, ...]:
    spellings = Spellings.of(attribute)
    kind = "duration" if attribute.is_duration else attribute.type
    return attribute.name, kind, spellings.exact, spellings.loose
