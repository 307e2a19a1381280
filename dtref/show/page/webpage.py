# SPDX-License-Identifier: MIT
"""A worked solution as one HTML file, with no script and nothing to fetch."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from itertools import accumulate

from ..pictures.outline import PALETTE
from ..pictures.svg import FONT
from .blocks import Block, Grid, Heading, Lines, Plot, Words
from .plots import path_plot, scan_plot

_STYLE = f"""
.dtref {{ font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
  max-width: 68rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }}
.dtref p {{ max-width: 48rem }}
.dtref h2 {{ margin: 2.5rem 0 .5rem; border-bottom: 1px solid #bbb; font-size: 1.3rem }}
.dtref h2:target {{ background: #fff3cd }}
.dtref h2 a {{ float: right; font-size: .85rem; font-weight: normal }}
.dtref h3 {{ margin: 1.5rem 0 .25rem; font-size: 1.05rem }}
.dtref summary {{ cursor: pointer; margin-top: .25rem }}
.dtref summary > * {{ display: inline; border: 0 }}
.dtref details[open] > summary, .dtref summary:has(h2) {{ margin-top: 1.25rem }}
.dtref .printed {{ display: none }}
.dtref a {{ color: {PALETTE[0]} }}
.dtref nav a {{ margin-right: 1rem }}
.dtref pre {{ font: 14px/1.5 {FONT}; white-space: pre-wrap;
  background: #f6f7f8; padding: .5rem .75rem }}
.dtref .grid {{ display: inline-block; vertical-align: top; max-width: 100%; overflow-x: auto;
  margin: .25rem 2rem .25rem 0 }}
.dtref table {{ border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums;
  overflow-wrap: normal }}
.dtref td, .dtref th {{ padding: .1rem .6rem; text-align: right; border-bottom: 1px solid #ddd }}
.dtref .left {{ text-align: left }}
.dtref svg {{ max-width: 100%; height: auto; vertical-align: top }}
.dtref svg a:hover rect:first-of-type {{ stroke-width: 2.5 }}
@media print {{
  .dtref {{ font-size: 10.5pt; padding: 0 }}
  .dtref pre, .dtref table {{ font-size: 9pt }}
  .dtref p {{ margin: .4em 0 }}
  .dtref h2 {{ margin-top: 1rem; font-size: 12pt }}
  .dtref h3 {{ font-size: 10.5pt }}
  .dtref nav, .dtref h2 a, .dtref .hint, .dtref details:not([open]) {{ display: none }}
  .dtref .printed {{ display: block }}
  .dtref summary {{ list-style: none }}
  .dtref h2, .dtref h3, .dtref summary {{ break-after: avoid }}
  .dtref tr, .dtref svg {{ break-inside: avoid }}
  .dtref svg {{ max-height: 22cm }}
}}
"""
# A worksheet is set close on paper, with each table to the left of its formulas.
_EXERCISE_STYLE = """
.dtref.exercise pre, .dtref.exercise td { line-height: 2.1 }
@media print {
  @page { margin: 10mm 12mm }
  .dtref.exercise { --type: 8pt; --line: 13.5pt }
  .dtref.exercise.roomy { --type: 9pt; --line: 16.5pt }
  .dtref.exercise, .dtref.exercise table, .dtref.exercise pre {
    font: var(--type)/1.3 Helvetica, Arial, sans-serif }
  .dtref.exercise pre, .dtref.exercise td, .dtref.exercise p { line-height: var(--line) }
  .dtref.exercise pre { background: none; margin: 0; padding: 0; display: inline-block }
  .dtref.exercise p { margin: 0 }
  .dtref.exercise td, .dtref.exercise th { padding: 0 4pt; border: 0 }
  .dtref.exercise h1 { font-size: 12pt; margin: 0 0 8pt }
  .dtref.exercise h2 { font-size: 11pt; margin: 6pt 0 2pt }
  .dtref.exercise h3 { font-size: var(--type); margin: 5pt 0 0 }
  .dtref.exercise .grid { float: left; margin: 0 10pt 0 0; border-right: 1px solid #bbb }
  .dtref.exercise section { display: flow-root; break-inside: avoid }
  .dtref.exercise section:first-of-type { display: grid; column-gap: 10pt;
    grid-template: auto auto auto 1fr / auto minmax(15em, 1fr) }
  .dtref.exercise section:first-of-type .grid { grid-area: 1 / 1 / 5; margin: 0 }
  .dtref.exercise section:first-of-type :is(h1, p) { grid-column: 2 }
  .dtref.exercise section:first-of-type td { line-height: 1.25 }
  .dtref.exercise section:has(#pruning) { float: left; width: 60%; margin-right: 10pt }
}
"""
_SECTIONS = (
    ("node-root", "Working"),
    ("members", "All the trees"),
    ("pruning", "Pruning"),
    ("alpha", "Choosing alpha"),
    ("the-tree", "The tree as text"),
    ("rules", "Rules"),
    ("importance", "Feature importance"),
    ("about", "Options"),
)
_OPEN_LINES = 560  # of the parts that can fold; with the rest, about 20 printed pages
_ROOMY_LINES = 151  # of a worksheet that fits on two pages in larger type
_PLOT_LINES = 10
_NOT_PRINTED = '<p class="printed">The parts that are folded on screen are not printed.</p>'
_AS_TEXT = "tex2jax_ignore mathjax_ignore"  # or a notebook takes $a$ for mathematics


def exercise(blocks: Sequence[Block]) -> str:
    """Return a worksheet without the page around it, as a notebook takes it."""
    kind = "exercise roomy" if sum(map(_lines_in, blocks)) <= _ROOMY_LINES else "exercise"
    start = f'<style>{_STYLE}{_EXERCISE_STYLE}</style>\n<main class="dtref {kind} {_AS_TEXT}">'
    sections = ("\n".join(map(_element, each)) for each in _sections(blocks))
    return "\n".join([start, *(f"<section>{each}</section>" for each in sections), "</main>"])


def fragment(blocks: Sequence[Block], drawing: str) -> str:
    """Return the report without the page around it, as a notebook takes it."""
    anchors = {block.anchor for block in blocks if isinstance(block, Heading)}
    links = [f'<a href="#{anchor}">{name}</a>' for anchor, name in _SECTIONS if anchor in anchors]
    sections = _sections(blocks)
    folded = _to_fold(sections)
    opening, *rest = (
        _html_section(each, number in folded, bool(drawing)) for number, each in enumerate(sections)
    )
    lines = [
        f'<style>{_STYLE}</style>\n<main class="dtref {_AS_TEXT}">',
        opening,
        f"<nav>{' '.join(links)}</nav>" if len(links) > 1 else "",
        _NOT_PRINTED if folded else "",
        '<h2 id="drawing">The result</h2>' if drawing else "",
        '<p class="hint">Click a node for its working, if that is below.</p>' if drawing else "",
        drawing,
    ]
    return "\n".join([*lines, *rest, "</main>"])


def _sections(blocks: Sequence[Block]) -> list[Sequence[Block]]:
    starts = [number for number, block in enumerate(blocks) if isinstance(block, Heading)]
    return [blocks[start:end] for start, end in zip(starts, [*starts[1:], len(blocks)])]


def _to_fold(sections: Sequence[Sequence[Block]]) -> set[int]:
    """Leave the highest ranks open, for as long as there is room."""
    ranks = {n: each[0].rank for n, each in enumerate(sections) if isinstance(each[0], Heading)}
    order = sorted(filter(ranks.get, ranks), key=lambda number: -ranks[number])
    lengths = accumulate(sum(map(_lines_in, sections[number])) for number in order)
    return {number for number, length in zip(order, lengths) if length > _OPEN_LINES}


def _lines_in(block: Block) -> int:
    if isinstance(block, (Heading, Words)):
        return 2 + len(block.text) // 100
    if isinstance(block, Lines):
        return 1 + sum(1 + len(line) // 90 for line in block.lines)
    return 1 + len(block.rows) if isinstance(block, Grid) else _PLOT_LINES


def _html_section(blocks: Sequence[Block], is_folded: bool, has_drawing: bool) -> str:
    """Write a heading and what follows it. Outcomes and notes stay in sight."""
    heading, *rest = (_element(block, has_drawing) for block in blocks)
    if not (isinstance(blocks[0], Heading) and blocks[0].rank):
        return "\n".join([heading, *rest])
    inside, outside = list[str](), list[str]()
    for block, text in zip(blocks[1:], rest):
        if is_folded and isinstance(block, Words) and block.stays:
            outside.append(text)
        else:
            inside.append(text)
    start = f"<details{'' if is_folded else ' open'}><summary>{heading}</summary>"
    return "\n".join([start, *inside, "</details>", *outside])


def cell_html(blocks: Iterable[Block]) -> str:
    """Return some blocks in the notebook's own style."""
    return f'<div class="{_AS_TEXT}">{"".join(map(_element, blocks))}</div>'


def page(title: str, body: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )


def _element(block: Block, has_drawing: bool = False) -> str:
    if isinstance(block, Heading):
        anchor = f' id="{escape(block.anchor)}"' if block.anchor else ""
        back = '<a href="#drawing">to the drawing</a>' if block.level == 2 and has_drawing else ""
        return f"<h{block.level}{anchor}>{back}{escape(block.text)}</h{block.level}>"
    if isinstance(block, Words):
        return f"<p>{escape(block.text)}</p>"
    if isinstance(block, Lines):
        return "<pre>" + "\n".join(map(escape, block.lines)) + "</pre>"
    if isinstance(block, Grid):
        return _html_table(block)
    return scan_plot(block) if isinstance(block, Plot) else path_plot(block.validation)


def _html_table(grid: Grid) -> str:
    sides = [' class="left"' if i in grid.left else "" for i in range(len(grid.rows[0]))]

    def row(cells: Iterable[str], tag: str) -> str:
        written = (f"<{tag}{side}>{escape(cell)}</{tag}>" for side, cell in zip(sides, cells))
        return f"<tr>{''.join(written)}</tr>"

    head, body = row(grid.rows[0], "th"), "\n".join(row(cells, "td") for cells in grid.rows[1:])
    return f'<div class="grid"><table><thead>{head}</thead><tbody>\n{body}</tbody></table></div>'
