"""Whatever is fed to a reader, only `dtref.Error` comes out, and past a limit it comes quickly."""

import json
import os
import resource
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtref
from dtref.base import limits
from dtref.export import export
from dtref.oracle import check

from ..support import GOLDEN, LEARNERS, ROOT, TENNIS, data, nested
from .test_arff_and_names import ARFF, NAMES, ROWS
from .test_csv import SAME

pytestmark = pytest.mark.untraced

many = settings(max_examples=3 * settings().max_examples)
PIECES = [
    *(bytes([byte]) for byte in b"\n\r\t ,;:.\"'{}[]%?\\|@-09e\0\xff\xc3"),
    b"1e999",
    b"9" * 500,
    b"sep=",
    b"\xef\xbb\xbf",
    b"0000",
    "²".encode(),
]
JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.floats()
    | st.sampled_from([10**400, "", "Wind", "Weak", "Yes", "date", "9999-12-31T23:59-23:00"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["class", "children", "attribute"]), inner, max_size=2)
    ),
    max_leaves=4,
)
HOMEWORK = data("homework", ignore=["E", "A"])
TREES = [
    (table, dtref.fit(table, learner))
    for table in (data("tennis"), HOMEWORK)
    for learner in LEARNERS
]


@st.composite
def damaged(draw, *originals):
    content = draw(st.sampled_from(originals))
    content = content if isinstance(content, bytes) else content.encode()
    for _ in range(draw(st.integers(1, 4))):
        start, length = (
            draw(st.integers(0, len(content))),
            draw(st.sampled_from([0, 0, 1, 3, 20, 999])),
        )
        content = (
            content[:start] + draw(st.sampled_from([b"", *PIECES])) + content[start + length :]
        )
    return content


def damage_json(draw, document):
    document = json.loads(json.dumps(document))
    places, waiting = [], [document]
    for holder in waiting:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            waiting += [holder[key]] if isinstance(holder[key], (dict, list)) else []
    holder, key = draw(st.sampled_from(places))
    if draw(st.integers(0, 3)):
        holder[key] = draw(JSON_VALUES)
    else:
        del holder[key]
    return json.dumps(document)


def assert_works_or_says_why(action):
    try:
        result = str(action())
    except dtref.Error as error:
        result = str(error)
        assert "\n" not in result
    assert result


@many
@given(damaged(*SAME.values(), TENNIS.read_text(), (GOLDEN / "data" / "homework.csv").read_text()))
def test_damaged_csv(write, content):
    assert_works_or_says_why(lambda: dtref.fit(dtref.read(write(content)), dtref.ID3()))


@many
@given(damaged(ARFF))
def test_damaged_arff(write, content):
    assert_works_or_says_why(lambda: dtref.fit(dtref.read(write(content, "t.arff"))))


@given(damaged(NAMES) | st.just(NAMES), damaged(ROWS))
def test_a_damaged_pair(write, names, rows):
    write(names, "t.names")
    assert_works_or_says_why(lambda: dtref.read(write(rows, "t.data")))


@many
@given(st.sampled_from(TREES), st.data())
def test_a_damaged_model_is_refused_or_wholly_usable(write, pair, data):
    def use():
        tree = dtref.load(write(content, "model.json"))
        blank = dict.fromkeys(pair[0].rows()[0])
        answers = [dtref.trace(tree, row) for row in (blank, *pair[0].rows())]
        return (
            answers,
            str(dtref.to_rules(tree, simplify=True)),
            tree._repr_svg_(),
            export(tree, "python"),
        )

    document = pair[1].to_json()
    content = (
        data.draw(damaged(json.dumps(document)))
        if data.draw(st.integers(0, 3)) == 0
        else damage_json(data.draw, document)
    )
    assert_works_or_says_why(use)


@many
@given(st.sampled_from(TREES), st.sampled_from(LEARNERS), st.data())
def test_a_damaged_submitted_tree(pair, learner, data):
    table, tree = pair
    if data.draw(st.booleans()) or tree.learner.algorithm == "cart":
        content = damage_json(data.draw, data.draw(st.sampled_from([tree.to_json(), nested(tree)])))
    else:
        content = data.draw(damaged(export(tree, "weka"))).decode(errors="replace")
    assert_works_or_says_why(lambda: check(table, content, learner))


ARFF_HEAD = "@relation r\n" + "".join(f"@attribute a{i} numeric\n" for i in range(5000)) + "@data\n"
OVERSIZED = {
    "file.csv": (lambda: "x,c\n" + "1" * limits.FILE_BYTES, "limit of 64 MiB"),
    "rows.csv": (lambda: "x,c\n" + "1,a\n" * (limits.ROWS + 1), "2,000,000 rows"),
    "cells.csv": (lambda: ("ab," * 19 + "a\n") * 1_000_000, "10,000,000 cells"),
    "columns.csv": (lambda: ("ab," * 4_000_000 + "\n") * 2, "20,000 columns"),
    "cell.csv": (lambda: "x,c\n" + "u" * 100_001 + ",a\n", "100,000 characters"),
    "long-cell.csv": (lambda: 'x,c\n"' + "u" * 50_000_000, "100,000 characters"),
    "classes.csv": (
        lambda: "x,c\n" + "".join(f"1,c{i}\n" for i in range(10_001)),
        "limit of 10,000",
    ),
    "sparse.arff": (lambda: ARFF_HEAD + "{}\n" * 1_000_000, "10,000,000 cells"),
    "line.arff": (lambda: ARFF_HEAD + "1," * 30_000_000, "over the limit"),
    "nesting.json": (lambda: "[" * 5_000_000, "nests deeper"),
    "size.json": (lambda: "[", "limit of 1024 MiB"),
    "lists.json": (
        lambda: "[" + "[]," * 40_000_000 + "[]]",
        "memory available" if sys.platform == "linux" else "not a dtref model",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", OVERSIZED)
@pytest.mark.long
def test_past_a_limit_the_refusal_fits_in_a_gibibyte(write, name):
    make, words = OVERSIZED[name]
    path = write(make(), name)
    if name == "size.json":
        os.truncate(path, 2**30 + 1)
    done = subprocess.run(
        [sys.executable, "-m", "dtref", "rules" if name.endswith("json") else "fit", path],
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=lambda: (
            sys.platform == "linux" and resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        ),
    )
    path.unlink()
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert words in done.stderr
