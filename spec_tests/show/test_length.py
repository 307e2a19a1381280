"""A working is short enough to read, and a worksheet short enough to print."""

import json
import re
import shutil
import subprocess
from random import Random

import pytest

from dtref import C45, CART, CHAID, ID3
from dtref.show import explain

from ..support import data
from ..support.strategies import to_table

pytestmark = pytest.mark.untraced


def noisy(rows, columns, values, classes):
    """The class follows the first three columns, of which every third holds numbers."""
    draw, table = Random(0).random, []
    for _ in range(rows):
        cells = [int(draw() * values) for _ in range(columns)]
        label = f"c{int(sum(cells[:3]) + 2 * draw()) % classes}"
        table.append([*(f"v{n}" if i % 3 else n + draw() for i, n in enumerate(cells)), label])
    return to_table(table)


LARGE = noisy(150, 14, 4, 12)


@pytest.mark.parametrize("learner", [ID3(), C45(), CART(), CHAID(alpha_split=0.9)], ids=str)
@pytest.mark.parametrize("table", [LARGE, noisy(120, 3, 40, 30)], ids=["wide", "many-valued"])
def test_a_large_table_is_told_in_under_600_lines(table, learner):
    explanation = explain(table, learner)
    assert explanation.render().count("\n") < 600
    assert explanation.render("markdown").count("\n") < 600


def test_a_shortened_working_has_the_choice_and_names_the_flags_that_open_more():
    explanation = explain(LARGE, ID3())
    text = " ".join(str(explanation).split())
    assert f"The test is {explanation.tree.root.attribute}" in text
    assert "Give --depth, --attributes or --cuts to lift that limit" in text
    opened = len(re.findall(r"(?m)^=+$", str(explanation).split("\nThe tree\n")[0]))
    assert f"this opens {opened}:" in text
    assert len(json.loads(explanation.render("json"))["nodes"]) > opened
    assert "shortened" not in explanation.render("html")


@pytest.mark.parametrize("limit", [{"depth": 2}, {"attributes": 8}, {"cuts": 15}])
def test_any_limit_that_is_given_is_obeyed(limit):
    text = str(explain(LARGE, ID3(), **limit))
    assert (text.count("\n") > 600, "shortened" in text) == (True, False)


def test_the_command_shortens_too_and_keeps_each_best_cut(cli, write):
    rows = [list(LARGE.rows()[0]), *(row.values() for row in LARGE.rows())]
    path = write("".join(",".join(map(str, row)) + "\n" for row in rows))
    text = cli("explain", path, "--algorithm", "cart")[1]
    assert text.count("\n") < 600
    assert text.count("the best 5 are listed") == len(re.findall(r"(?m)\d  best$", text)) > 0


def test_a_small_table_keeps_its_whole_working():
    table = noisy(30, 12, 3, 3)
    assert str(explain(table, ID3())) == str(explain(table, ID3(), depth=2))
    assert str(explain(table, ID3())).count("\n") > 600


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
@pytest.mark.parametrize(("name", "learner"), [("weather", ID3()), ("tennis", C45())])
def test_the_worksheet_for_14_rows_prints_on_two_pages(tmp_path, name, learner):
    page, printed = tmp_path / "sheet.html", tmp_path / "sheet.pdf"
    page.write_text(explain(data(name), learner, worksheet=True).render("html"), "utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-background-networking"]
    paths = [f"--user-data-dir={tmp_path / 'profile'}", f"--print-to-pdf={printed}", page.as_uri()]
    subprocess.run(["chromium", *flags, *paths], check=True, capture_output=True)
    assert len(re.findall(rb"/Type /Page\b", printed.read_bytes())) == 2
