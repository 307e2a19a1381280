"""One refusal names all that a file needs, so that the next command works."""

import shlex
from datetime import date

import pytest

from dtref import read
from dtref.base import limits
from dtref.files import ordered

from ..support import SAMPLES, refuses


def long_table(*odd_rows):
    rows = [f"{n * 7 % 30}.5,{n * 3 % 20},0{n % 9 + 1}/02/2024,{'ab'[n % 2]}" for n in range(30)]
    return "\n".join([*rows[:9], *odd_rows, *rows[9:], ""])


HEADER = "size,count,day,class\n"
NEEDS = {
    "--date-order dmy|mdy": HEADER + long_table(),
    "--na=- --na unknown --na '?' --date-order dmy|mdy": HEADER + long_table("-,unknown,?,a"),
    "--nominal size --nominal count --date-order dmy|mdy": HEADER + long_table("1x,2y,,a"),
    "--no-header --skip-footer 2 --date-order dmy|mdy": long_table() + "Source: us\nNo rights\n",
    "--skip 1 --skip-footer 2 --date-order dmy|mdy": f"By,us\n{HEADER}{long_table()}Sum,9,,\n*\n",
    "--encoding NAME --ignore size": "size клас\n1 a\ninf b\n2 a\n".encode("cp1251").replace(
        b"a", b"\x90"
    ),
}


@pytest.mark.parametrize("flags", NEEDS)
def test_the_flags_of_one_refusal_are_enough(cli, write, flags):
    path = write(NEEDS[flags])
    status, _, message = cli("fit", path)
    offered = message.rstrip().partition("Flags to add: ")[2]
    assert (status, message.count("\n")) == (2, 1)
    assert sorted(shlex.split(offered)) == sorted(shlex.split(flags))
    chosen = offered.replace("|mdy", "").replace("NAME", "cp1251")
    assert cli("fit", path, *shlex.split(chosen))[0] == 0


def test_what_no_flag_can_mend_is_listed_too(cli, write):
    message = cli("fit", write(HEADER + long_table("1,2", "1x,2,,a", "1")), "--ignore", "dya")[2]
    for words in (
        "line 11 has 2 cells for 4 columns (see also line 13)",
        "no column 'dya' for --ignore",
        "line 12, column 'size': '1x' is not a number",
        "or --ignore it",
    ):
        assert words in message


def test_a_class_is_not_offered_as_a_spelling_of_missing(cli, write):
    assert cli("fit", write("x,c\n1,+\n-,-\n2,-\n"))[2].endswith("Flags to add: --nominal x\n")


def test_data_without_a_header_beside_a_description_in_prose(cli, write):
    write("1. Title: Cars\n\nA study of some cars\nand their doors\n", "cars.names")
    rows = [
        f"{p},{d},{n},{'bad' if n == '2' else 'good'}\n"
        for p in ("high", "low")
        for d in ("2", "4", "5more")
        for n in ("2", "4", "more")
    ]
    path = write("".join(rows), "cars.data")
    assert cli("fit", path)[2].endswith("Flags to add: --no-header\n")
    status, _, said = cli("fit", path, "--no-header")
    assert "the .names file beside it is prose, so this is read as CSV" in said
    assert (status, "nominal: column1, column2, column3;" in said) == (0, True)


def test_up_to_ten_values_with_a_word_among_them_are_nominal_with_a_warning(write):
    table = read(SAMPLES / "car.csv")
    assert table.attributes[0].values == ("2", "3", "4", "5more")
    assert "'doors' is nominal because of 5more" in "\n".join(table.notes)

    def numbers_and(word, count):
        return write("x,c\n" + "".join(f"{cell},a\n" for cell in [*range(count), word]))

    assert read(numbers_and("3+", 9)).attributes[0].type == "nominal"
    for word, count in (("more", 10), ("-", 3), ("#DIV/0!", 3), ("1.2.3", 3)):
        with refuses(f"{word!r} is not a number"):
            read(numbers_and(word, count))


def test_each_spelling_of_a_date_needs_evidence_of_its_own(cli, write):
    days = [row["d"] for row in read(SAMPLES / "mixed-dates.csv").rows()]
    assert days == [date(2024, 2, day) for day in (1, 3, 13, 14)]
    for text in ("d,y\n01-02-2024,a\n02/13/2024,b\n", "d,e,y\n01/02/24,13.02.24,a\n"):
        with refuses("could be 2024-02-01 or 2024-01-02; give --date-order"):
            read(write(text))
    cli("fit", write("d,y\n01/13/2024,a\n01/20/2024,b\n"), "--algorithm", "id3", "-o", "model.json")
    assert cli("predict", "model.json", write("d\n01/02/2024\n01.02.2024\n"))[1] == "y\na\nb\n"
    assert "give --date-order" in cli("predict", "model.json", write("d\n01-02-2024\n"))[2]


def test_a_slip_in_declarations_does_not_make_them_prose(write):
    write("a, b.\nx: continuous.\nsize small, big.\nz: continuous.\n", "t.names")
    with refuses("line 3 of the .names file"):
        read(write("1,small,2,a\n", "t.data"))


@pytest.mark.parametrize("codes", [["AB 12", "CD 7"], ["A", "B"], ["crew"], ["-", "crew"]])
def test_codes_among_numbers_are_not_offered_as_missing(cli, write, codes):
    cells = [*range(101, 131, 2), *codes] * 2
    message = cli("fit", write("seat,c\n" + "".join(f"{cell},a\n" for cell in cells)))[2]
    assert message.index("--nominal") < message.index("--na")
    assert message.endswith("Flags to add: --nominal seat\n")


@pytest.mark.parametrize(
    ("head", "name"),
    [
        ("x,c\n", "t.csv"),
        ("@attribute x real\n@attribute c {a}\n@data\n", "t.arff"),
        ("", "t.data"),
    ],
)
def test_too_many_cells_are_refused_before_any_is_typed(write, monkeypatch, head, name):
    monkeypatch.setattr(limits, "CELLS", 20)
    write("a.\nx: continuous.\n", "t.names")
    assert len(read(write(head + "1,a\n\n" * 10, name))) == 10
    monkeypatch.delattr(ordered.Interpreter, "ordered")
    with refuses("over the limit of 20 cells"):
        read(write(head + "1,a\n" + "no number,a\n" * 10, name))
