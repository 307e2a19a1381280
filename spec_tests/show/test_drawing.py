import re
from html import unescape
from itertools import combinations
from math import dist
from unicodedata import east_asian_width
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import dtref
from dtref.show import draw
from dtref.tables import show_name

from ..support import AWKWARD, ROOT, awkward_table, chain, data, line
from ..support.strategies import awkward_tables, learners


def extent(text):
    """Return the box of a label in a monospaced font: 0.6 em a letter, and 1 em for CJK."""
    size = float(text.get("font-size", 13))
    wide = size * sum(1 if east_asian_width(letter) in "WF" else 0.61 for letter in text.text or "")
    left = float(text.get("x")) - {"middle": wide / 2, "end": wide}.get(text.get("text-anchor"), 0)
    return left, float(text.get("y")) - 0.8 * size, left + wide, float(text.get("y")) + 0.2 * size


def corners(rectangle):
    x, y, wide, tall = (float(rectangle.get(name)) for name in ("x", "y", "width", "height"))
    return x, y, x + wide, y + tall


def inside(inner, outer):
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and inner[2] <= outer[2]
        and inner[3] <= outer[3]
    )


def assert_tidy(svg):
    root = ElementTree.fromstring(svg)
    things = [extent(text) for text in root.findall("{*}text")]
    for group in root.findall("{*}g"):
        things.append(corners(group.find("{*}rect")))
        assert all(inside(extent(text), things[-1]) for text in group.findall("{*}text"))
    assert all(
        inside(thing, (0, 0, float(root.get("width")), float(root.get("height"))))
        for thing in things
    )
    for a, b in combinations(things, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    return root


@settings(max_examples=50)
@given(awkward_tables(), learners)
def test_nothing_overlaps(table, learner):
    tree = dtref.fit(table, learner)
    empty = [sum(not any(tree.nodes[c].weights) for c in node.children) for node in tree.nodes]
    shared = sum(count - 1 for count in empty if count)
    assert len(assert_tidy(draw(tree, depth=99)).findall("{*}g")) == len(tree.nodes) - shared


@pytest.mark.parametrize("values", [2, 12, 45])
def test_long_and_cjk_labels_and_many_classes(values):
    names = [
        f"{i}" + ("決定木" * 30 if i % 2 else "very long " * 20 + "label") for i in range(values)
    ]
    root = assert_tidy(
        draw(dtref.fit(dtref.Table.from_rows(zip(names, names), ["属性" * 40, "c"]), dtref.ID3()))
    )
    assert ("15 more branches" in "".join(root.itertext())) == (values == 45)


def test_a_bar_shows_the_class_shares():
    _, *bar = (
        ElementTree.fromstring(draw(dtref.fit(data("weather")))).find("{*}g").findall("{*}rect")
    )
    no, yes = (float(piece.get("width")) for piece in bar)
    assert no / yes == pytest.approx(5 / 9, abs=0.02)


def test_a_deep_tree_is_folded():
    tree = dtref.fit(chain(40), dtref.ID3())
    assert "30 leaves folded" in "".join(assert_tidy(draw(tree)).itertext())
    assert "38 leaves folded" in draw(tree, "dot", depth=2)


def test_names_stay_text():
    tree = dtref.fit(awkward_table(), dtref.ID3())
    shown = "".join(ElementTree.fromstring(draw(tree)).itertext())
    assert all(show_name(text) in shown for text in AWKWARD)
    labels = re.findall(r'"([^"]*)"', draw(tree, "mermaid").replace("<br/>", " "))
    assert all(re.fullmatch(r"([^\W_]|[ ,.=]|#\d+;)*", label) for label in labels)
    decoded = [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels]
    assert {f"= {show_name(text)}" for text in AWKWARD} <= {
        label.replace("\u2060", "")
        for label in decoded  # which keeps "\n" from breaking a line
    }
    assert (
        ElementTree.fromstring(
            draw(dtref.fit(line(["\ud800\uffff\0", "u"], "ab"), dtref.ID3())).encode()
        )
        is not None
    )


def test_a_notebook_and_the_readme_show_the_drawing():
    assert dtref.fit(data("tennis"))._repr_svg_() == (ROOT / "docs" / "tennis.svg").read_text()


def lopsided():
    """A heavy node four levels down, and near the root a light one with many branches."""
    rows = [["few", f"v{i}", 0, "ab"[i % 2]] for i in range(30)]
    rows += [["many", "v0", x, "cd"[x % 2]] for x in range(6) for _ in range(50)]
    return dtref.Table.from_rows(rows, ["part", "code", "x", "class"])


@pytest.mark.parametrize("format", ["svg", "mermaid"])
def test_the_lightest_nodes_are_folded_and_name_their_class(format):
    rows = lopsided().rows()
    rows += [{**rows[i % 30], "code": f"w{i}"} for i in range(470 * (format == "mermaid"))]
    rows += rows[30:330] * 10 * (format == "mermaid")
    tree = dtref.fit(dtref.Table.from_rows(rows), dtref.ID3("gain_ratio"))
    text = draw(tree, format)
    assert tree.root.attribute == "part"
    assert text.count("leaves folded") == 1
    assert re.search(r"commonest(:|#58;) a\D+.*?\b(30|500) leaves folded", text)


def test_branches_without_rows_share_a_box():
    tree = dtref.fit(line("uuv", "aab", values={"x": "tuvwz"}), dtref.ID3())
    for format in ("svg", "dot", "mermaid"):
        text = draw(tree, format)
        assert (text.count("no rows"), "t, w, z" in text) == (1, True)


def test_of_too_many_branches_the_heaviest_are_shown():
    text = draw(
        dtref.fit(line([*map(str, range(40)), *"99"], "ab" * 20 + "aa", nominal="x"), dtref.ID3())
    )
    assert ">= 9</text>" in text


def test_an_edge_is_as_wide_as_its_weight():
    tree = dtref.fit(line("u" * 8 + "vv", "a" * 8 + "bb"), dtref.ID3())
    assert re.findall(r'stroke-width="([\d.]+)"', draw(tree)) == ["10.8", "8.8", "2.8"]
    assert re.findall(r"penwidth=([\d.]+)\]", draw(tree, "dot")) == ["8.8", "2.8"]
    assert "linkStyle 1 stroke-width:3px\n  linkStyle 0 stroke-width:9px" in draw(tree, "mermaid")


def boxes(tree, format):
    """Return the lines of each box."""
    text = draw(tree, format)
    if format == "svg":
        groups = ElementTree.fromstring(text).findall("{*}g")
        return [[each.text for each in group.findall("{*}text")] for group in groups]
    labels = re.findall(r'(?m)^  n\d+(?: \[label=|[\[(])"([^"]*)"', text)
    labels = [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels]
    return [re.split(r"\\n|<br/>", label) for label in labels]


@pytest.mark.parametrize("format", ["svg", "dot", "mermaid"])
@pytest.mark.parametrize("labels", [[0] * 7 + [1] * 3, "0000000111"])
def test_a_box_gives_its_share_of_the_rows_and_of_each_class(format, labels):
    assert boxes(dtref.fit(line("u" * 8 + "vv", labels), dtref.ID3()), format) == [
        ["x", "10 rows, 100% of all", "class 0: 70%", "class 1: 30%"],
        ["class 0", "8 rows, 80% of all", "class 0: 87.5%", "class 1: 12.5%"],
        ["class 1", "2 rows, 20% of all", "class 1: 100%"],
    ]


def test_of_many_classes_the_lightest_share_a_line_and_a_long_name_hides_no_share():
    [box] = boxes(dtref.fit(line("u" * 10, "abbcddddee"), dtref.ID3()), "svg")
    assert box[2:] == ["d: 40%", "b: 20%", "e: 20%", "2 other classes: 20%"]
    [box] = boxes(dtref.fit(line("uu", ["a", "b" * 200]), dtref.ID3()), "svg")
    assert box[-1].endswith("b…: 50%")


@pytest.mark.parametrize("classes", [19, 40])
def test_neighbours_in_a_bar_differ(classes):
    tree = dtref.fit(line("u" * classes, map(str, range(classes))), dtref.ID3())
    _, *bar = ElementTree.fromstring(draw(tree)).find("{*}g").findall("{*}rect")
    colours = [bytes.fromhex(piece.get("fill")[1:]) for piece in bar]
    assert len(colours) == classes
    assert min(map(dist, colours, colours[1:])) > 50
    assert len(set(colours[:24])) == min(classes, 24)


@pytest.mark.parametrize("format", ["svg", "dot"])
@pytest.mark.parametrize(
    ("cells", "labels", "edges"),
    [
        ([1, 2, None], "aba", ["<= 1.5 or missing", "> 1.5"]),
        ([1, 2, None], "aab", ["is known", "is missing"]),
    ],
)
def test_an_edge_says_where_missing_cells_go(format, cells, labels, edges):
    text = unescape(draw(dtref.fit(line(cells, labels), dtref.CART(missing="side")), format))
    assert [edge for edge in edges if not re.search(f'[> ]{edge}["<]', text)] == []
