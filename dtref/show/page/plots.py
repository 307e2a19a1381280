# SPDX-License-Identifier: MIT
"""The report's two kinds of plot, as SVG."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from math import log

from ...model.validation import Validation
from ...tables import show_name
from ..pictures.outline import PALETTE, wrap
from .blocks import Plot, figure

_Point = tuple[float, float]
_LEFT, _BOTTOM, _MARGIN = 64, 38, 14
_MOST_DOTS, _MOST_POINTS = 40, 200


@dataclass
class _Axes:
    """Places points whose x and y run from 0 to 1."""

    wide: int
    tall: int

    def at(self, x: float, y: float) -> _Point:
        room = self.wide - _MARGIN - _LEFT - 6
        return _LEFT + 6 + room * x, self.tall - _BOTTOM - (self.tall - _BOTTOM - _MARGIN) * y

    def around(self, title: str, parts: Sequence[str], across: str, up: str, top: float) -> str:
        right, floor = self.wide - _MARGIN, self.tall - _BOTTOM
        highest = figure(top, 3 if top < 100 else 0) if 0.001 <= top < 1e7 else f"{top:.3g}"
        return "".join(
            [
                f'<svg class="plot" width="{self.wide}" height="{self.tall}" '
                f'viewBox="0 0 {self.wide} {self.tall}" font-size="12" role="img">',
                f"<title>{escape(title)}</title>",
                f'<path d="M{_LEFT} {_MARGIN}V{floor}H{right}" fill="none" stroke="#888"/>',
                *parts,
                _caption(_LEFT - 5, _MARGIN + 4, "end", highest),
                _caption(_LEFT - 5, (floor + _MARGIN) / 2, "end", up),
                _caption(_LEFT - 5, floor + 4, "end", "0"),
                _caption((_LEFT + right) / 2, floor + 32, "middle", across),
                "</svg>",
            ]
        )


def _caption(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def _curve(points: Sequence[_Point], colour: str, style: str = "") -> str:
    pen = f'stroke="{colour}" stroke-width="1.5"{style}'
    dots = [_circle(point, 2.5, colour) for point in points if len(points) <= _MOST_DOTS]
    return f'<polyline fill="none" {pen} points="{_coordinates(points)}"/>' + "".join(dots)


def _coordinates(points: Sequence[_Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _circle(point: _Point, radius: float, colour: str) -> str:
    return f'<circle cx="{point[0]:.1f}" cy="{point[1]:.1f}" r="{radius}" fill="{colour}"/>'


def scan_plot(plot: Plot) -> str:
    """Draw the gain at each threshold, with the chosen one marked."""
    curve, name = plot.scan["curve"], wrap(show_name(plot.attribute), 40, 1)[0]
    low, high, top = curve[0][0] / 2, curve[-1][0] / 2, max(gain for _, gain in curve)
    axes, top = _Axes(400, 190), top if top > 1e-12 * plot.unit else 0
    points = [axes.at((x / 2 - low) / (high - low or 1), top and gain / top) for x, gain in curve]
    (first, last), below = plot.scan["range"], axes.tall - _BOTTOM + 16
    parts = [
        _curve(points, PALETTE[0]),
        _circle(points[plot.scan["peak"]], 5, PALETTE[1]),
        _caption(_LEFT, below, "start", first),
        _caption(axes.wide - _MARGIN, below, "end", last),
    ]
    title = f"{plot.measure} against {name}"
    return axes.around(title, parts, f"threshold of {name}", plot.measure.split()[-1], top)


def path_plot(validation: Validation) -> str:
    """Draw both errors against the number of leaves, with a band of one standard error."""
    every, axes = validation.stages[::-1], _Axes(560, 300)
    chosen = next(stage for stage in every if stage.alpha == validation.alpha)
    span = log(every[-1].leaves) or 1
    apart = {round(log(stage.leaves) / span * _MOST_POINTS): stage for stage in every}
    stages = sorted({chosen, *apart.values()}, key=lambda stage: stage.leaves)
    top = max(max(s.error + s.standard_error, s.training_error) for s in stages)

    def at(leaves: int, error: float) -> _Point:
        return axes.at(log(leaves) / span, max(error, 0) / (top or 1))

    band = [at(s.leaves, s.error + s.standard_error) for s in stages]
    band += [at(s.leaves, s.error - s.standard_error) for s in reversed(stages)]
    training = [at(s.leaves, s.training_error) for s in stages]
    powers = [2**n for n in range(0, 20, 1 + int(span) // 7) if 2**n <= every[-1].leaves]
    key = [
        (PALETTE[0], "cross-validated, with its standard error"),
        (PALETTE[2], "training (dashed)"),
        (PALETTE[5], f"chosen: {chosen.leaves:,}"),
    ]
    parts = [
        f'<polygon fill="{PALETTE[0]}" opacity="0.15" points="{_coordinates(band)}"/>',
        _curve([at(s.leaves, s.error) for s in stages], PALETTE[0]),
        _curve(training, PALETTE[2], ' stroke-dasharray="5 3"'),
        _circle(at(chosen.leaves, chosen.error), 5, PALETTE[5]),
        *(_caption(at(n, 0)[0], axes.tall - _BOTTOM + 16, "middle", f"{n:,}") for n in powers),
    ]
    legend = " ".join(f'<span style="color:{ink}">&#9679;</span> {words}' for ink, words in key)
    plot = axes.around("error against leaves", parts, "leaves (on a log scale)", "error", top)
    return f"<div>{plot}</div>\n<p>{legend}</p>"
