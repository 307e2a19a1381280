"""The laws of `sample exam`. Its tables are worked here by hand, without dtref's measures."""

import csv
import re
from collections import Counter
from hashlib import sha256
from math import log2

import pytest

from dtref.files.exam import exam_text

from ..support import TENNIS

pytestmark = pytest.mark.untraced
KINDS = [(c, numeric) for c in ("gain", "gain_ratio", "gini") for numeric in (False, True)]


def impurity(labels, criterion="gain"):
    shares = [count / len(labels) for count in Counter(labels).values()]
    if criterion == "gini":
        return 1 - sum(share**2 for share in shares)
    return -sum(share * log2(share) for share in shares)


def score(parts, criterion):
    labels = [[row[-1] for row in part] for part in parts]
    every = [label for part in labels for label in part]
    after = sum(len(part) / len(every) * impurity(part, criterion) for part in labels)
    split_info = impurity([branch for branch, part in enumerate(parts) for _ in part])
    return (impurity(every, criterion) - after) / (split_info if criterion == "gain_ratio" else 1)


def clear_winner(ways, criterion):
    ranked = sorted(ways, key=lambda way: -score(way[1], criterion))
    scores = [round(score(parts, criterion), 3) for _, parts in ranked] + [0]
    assert ranked[1:] == [] or scores[0] - scores[1] > 0.0095
    return ranked[0]


def best_test_of(column, rows, criterion):
    values = sorted({row[column] for row in rows})
    if not values[0].isdigit():
        return column, [[row for row in rows if row[column] == value] for value in values]
    cuts = [
        (column, [[r for r in rows if (int(r[column]) > cut) == side] for side in (False, True)])
        for cut in sorted(map(int, values))[:-1]
    ]
    best = clear_winner(cuts, criterion)
    assert criterion != "gain_ratio" or best == clear_winner(cuts, "gain")
    return best


def worked(rows, criterion, depth=1):
    """Yield the depth, column and branches of each test, and see that none is a close call."""
    if len({row[-1] for row in rows}) > 1:
        columns = [column for column in range(4) if len({row[column] for row in rows}) > 1]
        column, parts = clear_winner([best_test_of(c, rows, criterion) for c in columns], criterion)
        assert score(parts, criterion) > 0.01
        yield depth, column, len(parts)
        for part in parts:
            yield from worked(part, criterion, depth + 1)


@pytest.mark.parametrize(("criterion", "numeric"), KINDS)
@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 2**64 - 1])
def test_a_table_can_be_worked_by_hand_and_has_one_answer(seed, criterion, numeric):
    header, *rows = csv.reader(exam_text(seed, criterion, numeric).splitlines())
    assert 12 <= len(rows) == len({tuple(row[:-1]) for row in rows}) <= 16
    assert all(name.isalpha() for name in header)
    tests = list(worked(rows, criterion))
    assert max(depth for depth, _, _ in tests) in (2, 3)
    assert len(tests) in (3, 4)
    numbers = {column for column, cell in enumerate(rows[0]) if cell.isdigit()}
    assert len(numbers & {column for _, column, _ in tests}) == len(numbers) == numeric
    for _, column, branches in tests:  # so that no leaf is empty, and its class a convention
        assert column in numbers or branches == len({row[column] for row in rows})


def test_each_seed_is_another_table():
    assert len({exam_text(seed) for seed in range(30)}) == 30


def test_a_seed_stays_the_same_table():
    """A teacher may keep only the seed. Python 3.9 and 3.13 both gave this digest."""
    texts = [exam_text(7, *kind) for kind in KINDS]
    assert sha256("".join(texts).encode()).hexdigest()[:16] == "457b9b2bfd4ca633"


@pytest.mark.parametrize("seed", range(12))
def test_a_table_is_read_without_a_warning(cli, write, seed):
    flags = ["--criterion", "gini", *["--numeric"] * (seed % 2)]
    _, text, advice = cli("sample", "exam", "--seed", seed, *flags)
    assert text == exam_text(seed, "gini", seed % 2 == 1)
    status, _, notes = cli("fit", write(text), *advice.split(" with ")[1].split())
    assert (status, notes.count("\n"), advice.split()[-1]) == (0, 1, "gini")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tennis --seed 0", "--seed applies to 'sample exam' only"),
        ("--numeric", "--numeric applies to 'sample exam' only"),
        ("exam --seed -1", "seed"),
        ("exam --criterion entropy", "invalid choice"),
    ],
)
def test_wrong_flags_are_refused(cli, words, message):
    status, output, errors = cli("sample", *words.split())
    assert (status, output, message in errors) == (2, "", True)


@pytest.mark.parametrize("command", ["fit", "explain", "evaluate"])
def test_gain_ratio_without_an_algorithm_names_the_flags_for_the_homework(cli, command):
    status, _, errors = cli(command, TENNIS, "--criterion", "gain_ratio")
    plain, homework = re.findall(r"(?:give|add) (--[^;,]*?)(?:;| for)", errors)
    assert (status, plain) == (2, "--algorithm id3 --criterion gain_ratio")
    tree = cli("fit", TENNIS, *plain.split(), *homework.split())[1]
    assert re.findall(r"\w+ <= \d+", tree) == ["Temperature <= 83", "Humidity <= 80"]
