"""A results graph and its residuals. own-line.js moves the line of one's own."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from bokeh.models import BasicTicker, ColumnDataSource, Range1d
from bokeh.plotting import figure

from dashboard.ui import figures
from dashboard.ui.figures import themed
from dashboard.ui.view import View
from learning.reports import sketch
from learning.results.analysis import GraphAnalysis
from learning.results.analysis import figures as digits
from learning.results.fitting import SHAPES
from learning.results.graph import FORMS, Point
from learning.results.units import titled
from model.language.messages import Message
from model.language.reader import current_reader

MARKERS = {"circle": "●", "square": "■", "triangle": "▲", "diamond": "◆", "inverted_triangle": "▼"}
_LEFT_PX = 72
_LEAST_MISS = 1e-4
"""Of the graph's height. Smaller residuals are rounding, and are not magnified into a pattern."""
_POINT = ("x", "y", "miss", "colour", "marker", "solid", "name", "across", "up")


def look_of(place: int) -> tuple[str, str]:
    """The colour and the marker of the group at this place. Thirty differ."""
    return sketch.style(place).colour, list(MARKERS)[place % len(MARKERS)]


class GraphFigure:
    def __init__(self, label: str) -> None:
        self._ranges: list[Any] = [Range1d() for _ in range(4)]
        across, up, along, off = self._ranges
        self._graph = graph = _axes(label, across, up, tools=figures.TOOLS)
        self._residuals = residuals = _axes(Message("Residuals"), along, off)
        self.pane, self.residuals = figures.pane(graph), figures.pane(residuals)
        self._spans: object = None
        # One each: a source that two roots share is updated in only one of them.
        self._points, self._misses = (ColumnDataSource({name: [] for name in _POINT}) for _ in range(2))
        self._bars = ColumnDataSource({name: [] for name in ("x", "y", "low", "high")})
        self._fit, self._own = (ColumnDataSource({"x": [], "y": []}, name=name) for name in ("fit", "own"))
        themed(graph.line(source=self._fit, line_width=2).glyph, line_color="text")
        themed(graph.line(source=self._own, line_width=2.5, line_dash=[7, 5]).glyph, line_color="action")
        themed(residuals.hspan(y=[0], line_width=1.5).glyph, line_color="text")
        residuals.yaxis.ticker = BasicTicker(desired_num_ticks=3)
        style: dict[str, Any] = {"color": "colour", "marker": "marker", "fill_alpha": "solid", "line_width": 1.5}
        dots = graph.scatter("x", "y", source=self._points, size=10, **style)
        residuals.scatter("x", "miss", source=self._misses, size=8, **style)
        bars: list[Any] = [graph.segment("x", "low", "x", "high", source=self._bars, line_width=1.5)]
        bars += [graph.scatter("x", end, source=self._bars, marker="dash", size=16) for end in ("low", "high")]
        for part in bars:
            themed(part.glyph, line_color="text")
        figures.add_hover(graph, ("", "@name"), ("x", "@across"), ("y", "@up"), renderers=[dots], limit=3)

    def show(self, analysis: GraphAnalysis | None, places: dict[str, int]) -> None:
        """Call it in a redraw. `places` are by group. A zoom is kept while the axes stay the same."""
        if analysis is None:
            self._plot_points([])
            return
        graph, points, say = analysis.graph, analysis.graph.points, current_reader().say
        misses = analysis.fit.residuals if analysis.fit else [0.0] * len(points)
        rows = [
            (
                *(it.x, it.y, miss, *look_of(places.get(it.group, 0)), 0.0 if it.flagged else 0.75),
                say(_name_of(it)),
                *(say(digits(value, axis.unit, digits=4)) for value, axis in ((it.x, graph.across), (it.y, graph.up))),
            )
            for it, miss in zip(points, misses, strict=True)
        ]
        self._plot_points(rows)
        means = graph.means
        ends = {"low": [it.y - it.error for it in means], "high": [it.y + it.error for it in means]}
        self._bars.data = {"x": [it.x for it in means], "y": [it.y for it in means], **ends}
        (across, up), own = graph.spans, analysis.own_line
        self._fit.data = dict(zip("xy", analysis.curve, strict=True))
        self._own.data = {"x": list(across), "y": [own.at(x) for x in across]} if own else {"x": [], "y": []}
        if self._spans != (across, up):
            self._spans = across, up
            for shown, span in zip(self._ranges, (across, up, across), strict=False):
                figures.fit(shown, *span)
        reach = 1.3 * max(_LEAST_MISS * (up[1] - up[0]), *map(abs, misses), 0)
        figures.fit(self._ranges[3], -reach, reach)
        titles = (figures.verbatim(say(it.title)) for it in (graph.across, graph.up))
        self._graph.xaxis.axis_label, self._graph.yaxis.axis_label = titles
        self._residuals.yaxis.axis_label = say(titled(Message("Miss", context="residual"), graph.up.unit))

    def _plot_points(self, rows: Sequence[Sequence[object]]) -> None:
        for source in (self._points, self._misses):
            source.data = {name: [row[place] for row in rows] for place, name in enumerate(_POINT)}


def _name_of(point: Point) -> str:
    if point.group:
        return Message("{group}, row {number}", group=point.group, number=point.row)
    return Message("Row {number}", number=point.row)


def _axes(label: str, across: Range1d, up: Range1d, **options: Any) -> figure:
    plot = figures.plain_figure(label, x_range=across, y_range=up, min_border_left=_LEFT_PX, **options)
    plot.min_border_right = 12
    return plot


class GraphView(View):
    """What the views that use graph.html share."""

    forms, shapes, most_means = FORMS, SHAPES, 100

    @cached_property
    def figure(self) -> GraphFigure:
        return GraphFigure(Message("Graph of results"))
