"""Real Mermaid draws every box and edge that we write, with users' text as it is."""

import json
import subprocess
from pathlib import Path

import pytest

import dtref
from dtref import fit
from dtref.show import draw
from dtref.tables import show_name

from ..support import AWKWARD, awkward_table, line
from . import TOOLS

# Words that mean something to Mermaid, or to the Markdown and HTML in its labels.
MEANINGFUL = ["direction TB", "direction LR", "end", "1. first", "_a_", "%%{init}%%", "fa:fa-car"]
MEANINGFUL += ["$$x$$", "#35;", "a --> b", "www.example.org", "style x:#f00;", "click n0", "- a"]
LARGE = {
    "many edges": line(range(1400), [bin(x).count("1") % 3 // 2 * "a" + "b" for x in range(1400)]),
    "one wide test": line([f"v{x}" for x in range(700)], "ab" * 350),
    "long names": line([f"{x:03}" + "大-" * 100 for x in range(150)], "ab" * 75),
}


def render(version, source):
    command = ["node", Path(__file__).with_name("mermaid.mjs"), TOOLS / "node_modules", version]
    return json.loads(subprocess.check_output(command, input=source.encode()))


def letters(texts):
    """Leave out what cannot be seen, or depends on where lines break."""
    return sorted("".join(text.replace("\u2060", "").split()) for text in texts)


@pytest.mark.parametrize("version", ["mermaid-11", "mermaid-13"])
class TestMermaid:
    @pytest.mark.parametrize("texts", [MEANINGFUL, AWKWARD], ids=["meaningful", "awkward"])
    def test_text_stays_text(self, version, texts):
        table = dtref.Table.from_rows([[text, text] for text in texts], [texts[0], "class"])
        drawn = render(version, draw(fit(table, dtref.ID3()), "mermaid"))
        shown = list(map(show_name, texts))
        boxes = [f"{text} 1 row, {1 / len(texts):.1%} of all {text}: 100%" for text in shown]
        assert letters(drawn["boxes"][1:]) == letters(boxes)
        assert letters(drawn["answers"]) == letters(f"= {text}" for text in shown)

    def test_a_small_tree_is_whole(self, version):
        tree = fit(awkward_table(), dtref.ID3())
        drawn = render(version, draw(tree, "mermaid"))
        empty = [sum(not any(tree.nodes[c].weights) for c in node.children) for node in tree.nodes]
        sharing = sum(count - 1 for count in empty if count)
        assert len(drawn["boxes"]) == drawn["edges"] + 1 == len(tree.nodes) - sharing

    @pytest.mark.parametrize("name", LARGE)
    def test_a_large_tree_is_folded_to_fit(self, version, name):
        source = draw(fit(LARGE[name], dtref.ID3()), "mermaid")
        drawn = render(version, source)
        assert len(drawn["boxes"]) - 1 == drawn["edges"] == source.count(" -->") > 20
        assert any("folded" in box or "morebranches" in box for box in letters(drawn["boxes"]))
