"""The class's real collisions: momentum after, against momentum before."""

from collections.abc import Sequence
from typing import Any

from bokeh.models import ColumnDataSource, Range1d
from bokeh.models.annotations.geometry import Slope

from dashboard.ui import figures
from dashboard.ui.figures import themed
from learning.carts.momentum_points import MomentumPoint
from model.language import amounts
from model.language.messages import Message
from model.language.reader import current_reader

_MARKERS = {True: "circle", False: "x", None: "diamond"}


class MomentumFigure:
    def __init__(self) -> None:
        self._ranges: list[Any] = [Range1d(), Range1d()]
        self._points = ColumnDataSource(_columns([]), name="real-trials")
        plot = figures.plain_figure(
            Message("Momentum after, against momentum before"),
            tools=figures.TOOLS,
            x_range=self._ranges[0],
            y_range=self._ranges[1],
            x_axis_label=amounts.titled(Message("Momentum before"), "kg m/s"),
            y_axis_label=amounts.titled(Message("Momentum after"), "kg m/s"),
        )
        plot.add_layout(themed(Slope(gradient=1, y_intercept=0, line_width=2, line_dash="dashed"), line_color="text"))
        themed(plot.segment("before", "low", "before", "high", source=self._points).glyph, line_color="action")
        dots = plot.scatter("before", "after", marker="marker", source=self._points, size=11, line_width=2)
        themed(dots.glyph, line_color="action", fill_color="action")
        rows = ("", "@name"), (Message("Before"), "@before{0.000}"), (Message("After"), "@after{0.000}")
        figures.add_hover(plot, *rows, renderers=[dots], limit=3)
        self.pane = figures.pane(plot)

    def show(self, points: Sequence[MomentumPoint]) -> None:
        self._points.data = columns = _columns(points)
        values = [0, *columns["before"], *columns["low"], *columns["high"]]
        margin = 0.12 * (max(values) - min(values)) or 0.1
        for span in self._ranges:
            figures.fit(span, min(values) - margin, max(values) + margin)


def _columns(points: Sequence[MomentumPoint]) -> dict[str, Any]:
    return {
        "name": [current_reader().say(it.group) for it in points],
        "before": [it.before for it in points],
        "after": [it.after for it in points],
        "low": [it.after - it.margin for it in points],
        "high": [it.after + it.margin for it in points],
        "marker": [_MARKERS[it.conserved] for it in points],
    }
