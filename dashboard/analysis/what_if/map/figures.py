"""The what-if map: cells for two fields, or a curve over bands for one."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from bokeh import events
from bokeh.models import CDSView, ColumnDataSource, CustomJS, CustomJSHover, GroupFilter, LinearColorMapper, Range1d
from bokeh.models.annotations.legends import ColorBar
from bokeh.palettes import Viridis256

from dashboard.analysis.what_if.map.survey import Result, Survey
from dashboard.ui import figures
from dashboard.ui.figures import themed
from learning.results.words import decimals_of
from model.language.messages import Message
from model.language.reader import Reader
from model.what_if.sweep import SweepAxis

_OFF_THE_SCALE = {"missed": -1e30, "late": 1e30}
"""So that they take the scale's `low_color` and `high_color`, and need no glyphs of their own."""
_HATCHES = {"limit": ".", "invalid": "x"}
"""A glyph each: given a column of patterns, Bokeh makes a canvas for every cell."""
_READING = """
return words[value] ?? cells.data.value[special_vars.index].toFixed(digits).replace(".", mark).replace("-", "−")"""
"""From a cell's kind, since Bokeh gives no formatter a NaN."""
_PLACE = ("@x{0.[0000]}", "@y{0.[0000]}")
_DIGITS = {"goal_time": 2}


def kinds_in_words(measure: str) -> dict[str, str]:
    missed = Message("Does not arrive") if measure == "goal_time" else Message("None", context="no reading")
    return {
        "missed": missed,
        "late": Message("Time runs out"),
        "limit": Message("Too busy to finish"),
        "invalid": Message("Not allowed"),
    }


class MapFigure:
    """map.js moves its cursor, and tells the server what is pointed at and pressed."""

    def __init__(self) -> None:
        self._ranges: list[Any] = [Range1d(), Range1d(), Range1d()]
        across, up, rows = self._ranges
        self.plot = plot = figures.plain_figure(
            Message("What-if map"),
            tools=figures.TOOLS,
            x_range=across,
            y_range=up,
            min_border_left=44,
            lod_threshold=None,
        )
        plot.extra_y_ranges = {"rows": rows}  # With one field, the one row is as high as the curve's axis.
        self.pane = figures.pane(plot)
        self.kinds: set[str] = set()
        self._showing: tuple[Survey, str, Reader] | None = None
        self._sizes: list[int] = []
        """For each axis, how many of the model's units make one of those shown."""
        self._drawn = 0
        self._cells = cells = ColumnDataSource(
            {name: [] for name in ("x", "y", "value", "shade", "kind")}, name="cells"
        )
        self._scale = LinearColorMapper(palette=Viridis256, low=0, high=1, nan_color=(0, 0, 0, 0))
        shaded: Any = {"field": "shade", "transform": themed(self._scale, low_color="no-arrival", high_color="late")}
        size: dict[str, Any] = {"width": 1, "height": 1, "y_range_name": "rows"}
        grid = plot.rect(source=cells, fill_color=shaded, line_color=shaded, **size)  # The edge hides the seams.
        self._boxes = [grid.glyph]
        for kind, pattern in _HATCHES.items():
            only = CDSView(filter=GroupFilter(column_name="kind", group=kind))
            hatched = plot.rect(source=cells, view=only, color=None, hatch_pattern=pattern, hatch_scale=7, **size)
            self._boxes.append(themed(hatched.glyph, hatch_color="control-line"))
        by_value: Any = {"field": "value", "transform": self._scale}
        self._curve: list[Any] = [
            plot.line("x", "value", source=cells, line_width=2),
            plot.scatter("x", "value", source=cells, size=9, fill_color=by_value),
        ]
        for part in self._curve:
            themed(part.glyph, line_color="muted")
        self._here, cursor = (ColumnDataSource({"x": [], "y": []}, name=name) for name in ("here", "cursor"))
        cursor.syncable = False
        for token, width in (("card", 4), ("", 0)):  # A rim, so that each shows on any colour.
            outline: dict[str, Any] = {"fill_color": None, "level": "overlay"}
            box = plot.rect(source=cursor, line_width=2 + width, **size, **outline)
            ring = plot.scatter(source=self._here, size=14, line_width=3 + width, **outline)
            self._boxes.append(themed(box.glyph, line_color=token or "text"))
            themed(ring.glyph, line_color=token or "action")
        fonts: dict[str, Any] = dict.fromkeys(("major_label_text_font", "title_text_font"), figures.FONT)
        self._bar = ColorBar(
            color_mapper=self._scale, width=12, background_fill_alpha=0, title_text_font_style="normal", **fonts
        )
        self._bar.formatter = plot.xaxis[0].formatter
        plot.add_layout(self._bar, "right")
        self._reading = CustomJSHover(code=_READING)
        self._hover: Any = figures.add_hover(plot, *(("", it) for it in _PLACE), renderers=[grid], limit=1)
        self._hover.formatters["@kind"] = self._reading
        pass_on = CustomJS(code='dispatchEvent(new CustomEvent("chainlab:map", {detail: cb_obj}))')
        for event in (events.MouseMove, events.Tap, events.DoubleTap, events.PressUp):
            plot.js_on_event(event, pass_on)

    def show(self, survey: Survey, measure: str, results: Sequence[Result], reader: Reader) -> None:
        """Only the results that it has not had yet are sent."""
        if self._showing != (survey, measure, reader):
            self._lay_out(survey, measure, reader)
        is_curve, fresh = len(survey.sweep.axes) == 1, results[self._drawn :]
        if fresh:
            kinds = [result.kind(measure) for result in fresh]
            read = [it.value(measure) if kind == "measured" else None for it, kind in zip(fresh, kinds, strict=True)]
            values = np.array(read, np.float64) / 10 ** reader.units.places(survey.measures[measure].unit)
            shades = np.array([_OFF_THE_SCALE.get(kind, math.nan) for kind in kinds])
            columns = {"value": values, "kind": kinds, "shade": shades if is_curve else np.fmax(shades, values)}
            # Unlike streaming, a patch does no harm if it leaves in one message with the data that already has it.
            self._cells.patch({name: [(slice(self._drawn, len(results)), it)] for name, it in columns.items()})
            self.kinds.update(kinds)
            self._drawn = len(results)
        known = self._cells.data["value"] if "measured" in self.kinds else [0, 1]
        low, high = float(np.nanmin(known)), float(np.nanmax(known))
        self._scale.update(low=low, high=high if high > low else low + 1)
        self._bar.visible = not is_curve and "measured" in self.kinds
        if is_curve:
            margin = (high - low or 10) / 10
            figures.fit(self._ranges[1], low - margin, high + margin)

    def mark(self, survey: Survey, place: Sequence[float] | None) -> bool:
        """Ring the design on the workbench. Returns whether it lies on the map."""
        spans = map(_span, survey.sweep.axes)
        if place is None or not all(low <= it <= high for it, (low, high) in zip(place, spans, strict=True)):
            self._here.data = {"x": [], "y": []}
            return False
        y = place[1] / self._sizes[1] if len(place) > 1 else float(self._cells.data["value"][survey.nearest(place)])
        middle = (self._ranges[1].reset_start + self._ranges[1].reset_end) / 2
        self._here.data = {"x": [place[0] / self._sizes[0]], "y": [middle if math.isnan(y) else y]}
        return True

    def _lay_out(self, survey: Survey, measure: str, reader: Reader) -> None:
        is_new = not self._showing or self._showing[::2] != (survey, reader)
        self._showing, self._drawn, self.kinds = (survey, measure, reader), 0, set()
        titles = [reader.say(it.title) for it in (*survey.fields.values(), survey.measures[measure])]
        self._sizes = [10 ** reader.units.places(it.unit) for it in survey.fields.values()]
        pairs = zip(survey.sweep.axes, self._sizes, strict=True)
        axes = [SweepAxis(axis.path, axis.low / size, axis.high / size, axis.count) for axis, size in pairs]
        across, up = (*axes, SweepAxis("", 0, 0, 1))[:2]
        unknown = {name: np.full(survey.sweep.size, math.nan) for name in ("value", "shade")}
        places = {"x": np.repeat(across.values, up.count), "y": np.tile(up.values, across.count)}
        self._cells.data = {**places, **unknown, "kind": [""] * survey.sweep.size}
        for box in self._boxes:
            box.update(width=_step(across), height=_step(up))
        for span, axis in zip(self._ranges, (across, up, up), strict=True):
            if is_new or len(axes) == 1:  # Otherwise a zoom is kept.
                figures.fit(span, *_span(axis))
        for part in self._curve:
            part.visible = len(axes) == 1
        titles = [figures.verbatim(it) for it in titles]
        self.plot.xaxis.axis_label, self.plot.yaxis.axis_label, self._bar.title = *titles[:2], titles[-1]
        words = kinds_in_words(measure) | {"": Message("Not run yet")}
        unit = survey.measures[measure].unit
        digits = _DIGITS.get(measure, decimals_of(unit)) + reader.units.places(unit)
        self._reading.args = {
            "cells": self._cells,
            "words": reader.throughout(words),
            "digits": digits,
            "mark": reader.decimal_mark,
        }
        shown = [*_PLACE[: len(axes)], "@kind{custom}"]
        self._hover.tooltips = figures.tooltip(*zip(titles, shown, strict=True))


def _step(axis: SweepAxis) -> float:
    return (axis.high - axis.low) / (axis.count - 1) if axis.count > 1 else 1


def _span(axis: SweepAxis) -> tuple[float, float]:
    return axis.low - _step(axis) / 2, axis.high + _step(axis) / 2
