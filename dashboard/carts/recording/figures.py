"""A recording's velocities, with the two intervals to drag, and its total momentum."""

from collections.abc import Callable
from math import isfinite
from typing import Any

import numpy as np
from bokeh.models import ColumnDataSource, Range1d
from bokeh.models.annotations.geometry import BoxAnnotation, Span
from bokeh.plotting import figure

from dashboard.carts.recording.state import CheckedRecording, RecordingAnalysis
from dashboard.ui import figures
from dashboard.ui.figures import themed
from learning.carts import real
from model.language import amounts
from model.language.messages import Message

_AROUND = 1.5
"""Seconds on each side of the impact that are shown at first."""


class RecordingPlots:
    def __init__(self, move: Callable[[list[float]], None]) -> None:
        self._move, self._is_drawing = move, False
        self._framed: object = None
        self._speeds, self._momenta = (ColumnDataSource({it: [] for it in ("t", "a", "b", "total")}) for _ in range(2))
        self._levels, self._kept = (ColumnDataSource({"start": [], "end": [], "level": []}) for _ in range(2))
        self._velocity = _plot(
            Message("Both carts' velocities, against time"),
            amounts.titled(Message("Velocity"), "m/s"),
            self._speeds,
            self._levels,
        )
        self._momentum = _plot(
            Message("Momentum, against time"), amounts.titled(Message("Momentum"), "kg m/s"), self._momenta, self._kept
        )
        themed(self._momentum.line("t", "total", source=self._momenta, line_width=3).glyph, line_color="text")
        self._boxes = [self._box(name) for name in ("before", "after")]
        self.velocity, self.momentum = figures.pane(self._velocity), figures.pane(self._momentum)

    def show(self, analysis: RecordingAnalysis, ends: list[float], judged: CheckedRecording | None) -> None:
        speeds, found = analysis.speeds, analysis.oriented
        if speeds is None or not ends:
            return
        self._is_drawing = True
        for box, left, right in zip(self._boxes, ends[::2], ends[1::2], strict=True):
            box.update(left=left, right=right, left_limit=float(speeds.edges[0]), right_limit=float(speeds.edges[-1]))
        self._is_drawing = False
        values = speeds.values * [[1], [-1 if found and found.is_reversed else 1]]
        a, b = values[list(found.order)] if found else values
        middle = found.time if found else None
        near = np.abs(speeds.times - middle) <= _AROUND if middle is not None else slice(None)
        # Neither the points nor a zoom are sent again while an interval is dragged.
        if self._framed != (framed := (speeds.values.tobytes(), found and (found.is_reversed, found.order))):
            is_other = not isinstance(self._framed, tuple) or self._framed[0] != framed[0]
            self._framed = framed
            self._speeds.data = {"t": speeds.times, "a": a, "b": b, "total": a + b}
            _fit_height(self._velocity, [a[near], b[near]], 1.1 * speeds.top)
            for plot in (self._velocity, self._momentum) if is_other else ():
                _fit_width(plot, float(speeds.edges[0]), float(speeds.edges[-1]), middle)
        model = judged and real.model_of(judged.measured.collision())[0]
        after = [float(cart.velocity) for cart in model.after] if model else []
        self._levels.data = _levels(middle or 0, ends[3], after)
        if judged:
            masses = judged.measured.mass_a, judged.measured.mass_b
            each = {"a": masses[0] * a, "b": masses[1] * b, "total": masses[0] * a + masses[1] * b}
            self._momenta.data = {"t": speeds.times, **each}
            collision = judged.measured.collision()
            self._kept.data = _levels(ends[0], ends[3], [float(collision.before.momentum)])
            most = max(abs(it.momentum) for pair in (collision.before, collision.after) for it in (*pair, pair))
            _fit_height(self._momentum, [it[near] for it in each.values()], 1.2 * float(most))

    def _box(self, name: str) -> BoxAnnotation:
        box = BoxAnnotation(name=name, left=0, right=0, editable=True, resizable="x", movable="x")
        box.update(fill_alpha=0.16, line_alpha=1, line_width=2, hover_fill_alpha=0.24, hover_line_alpha=1)
        colours = ("fill_color", "line_color", "hover_fill_color", "hover_line_color")
        self._velocity.add_layout(themed(box, **dict.fromkeys(colours, "action")))
        for side in ("left", "right"):
            box.on_change(side, self._hear_drag)
        return box

    def _hear_drag(self, attr: str, old: object, new: object) -> None:
        ends: list[Any] = [end for box in self._boxes for end in (box.left, box.right)]
        if not self._is_drawing and all(isinstance(end, int | float) and isfinite(end) for end in ends):
            self._move(ends)


def _plot(title: str, quantity: str, carts: ColumnDataSource, model: ColumnDataSource) -> figure:
    ranges = {name: Range1d() for name in ("x_range", "y_range")}
    plot = figures.plain_figure(
        title,
        tools=figures.TOOLS,
        x_axis_label=amounts.titled(Message("Time"), "s"),
        y_axis_label=quantity,
        min_border_left=58,
        **ranges,
    )
    plot.add_layout(themed(Span(location=0, level="underlay"), line_color="control-line"))
    for who, dash in (("a", "solid"), ("b", "dashed")):
        line = plot.line("t", who, source=carts, line_width=2, line_dash=dash)
        themed(line.glyph, line_color=f"cart-{who}")
    level = plot.segment("start", "level", "end", "level", source=model, line_width=3, line_dash="dotted")
    themed(level.glyph, line_color="muted")
    return plot


def _levels(start: float, end: float, levels: list[float]) -> dict[str, Any]:
    return {"start": [start] * len(levels), "end": [end] * len(levels), "level": levels}


def _fit_height(plot: Any, series: list[Any], most: float) -> None:
    """A stray echo may run off the plot."""
    values = np.nan_to_num(series).clip(-most, most)
    low, high = float(values.min(initial=0)), float(values.max(initial=0))
    margin = 0.08 * (high - low) or 1
    figures.fit(plot.y_range, low - margin, high + margin)


def _fit_width(plot: Any, start: float, end: float, middle: float | None) -> None:
    figures.fit(plot.x_range, start, end)
    if middle is not None:
        plot.x_range.update(start=max(start, middle - _AROUND), end=min(end, middle + _AROUND))
