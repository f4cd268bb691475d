"""The two plots against restitution."""

from math import isfinite
from typing import Any

from bokeh.core.properties import value
from bokeh.events import Tap
from bokeh.models import CDSView, ColumnDataSource, DataRange1d, GroupFilter, Line, Range1d, Scatter, Text
from bokeh.models.annotations.geometry import Span
from bokeh.plotting import figure

from dashboard.carts.state import PausedLab
from dashboard.session.state import uses
from dashboard.ui import figures
from dashboard.ui.figures import themed
from dashboard.ui.page import Page
from dashboard.ui.view import View, follows
from learning.carts import lab
from model.language import amounts
from model.language.messages import Message

_LINES = {"a": Message("Cart A"), "b": Message("Cart B"), "lost": Message("Energy lost")}


class Plots(View):
    mount = "cart-plots"
    template = "carts/plots.html"

    paused = uses(PausedLab)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        # Each pane is a root of its own, and so has its own sources.
        self._drawn: list[tuple[ColumnDataSource, ColumnDataSource, Span]] = []
        self.panes = [
            figures.pane(
                self._plot(
                    Message("Velocities after, against restitution"),
                    amounts.titled(Message("Velocity after"), "m/s"),
                    "a",
                    "b",
                )
            ),
            figures.pane(
                self._plot(
                    Message("Kinetic energy lost, against restitution"),
                    amounts.titled(Message("Kinetic energy lost"), "J"),
                    "lost",
                )
            ),
        ]

    def tapped(self, x: object) -> None:
        if isinstance(x, int | float) and isfinite(x):
            self.paused.lab.type_in("restitution", f"{min(max(x, 0), 1):.2f}")

    @follows("paused.carts")
    def _draw(self) -> None:
        carts = self.paused.carts
        curve, point = (lab.curve(carts), [lab.point(carts)]) if carts else ([], [])
        curve, point = self.reader.throughout([curve, point])
        for whole, own, marker in self._drawn:
            whole.data, own.data = _columns(curve), _columns(point)
            marker.update(location=carts.restitution if carts else 0, visible=carts is not None)

    def _plot(self, title: str, quantity: str, *lines: str) -> figure:
        plot = figures.plain_figure(
            title,
            tools=figures.TOOLS,
            x_range=Range1d(start=-0.03, end=1.06, syncable=False),
            y_range=DataRange1d(range_padding=0.2, syncable=False),
            x_axis_label=Message("Restitution"),
            y_axis_label=quantity,
            min_border_left=58,
        )
        curve, point = ColumnDataSource(_columns([])), ColumnDataSource(_columns([]), name="cart-point")
        marker = Span(dimension="height", level="underlay", line_width=2, line_dash="dotted")
        plot.add_layout(themed(marker, line_color="action"))
        plot.add_layout(themed(Span(location=0, level="underlay"), line_color="control-line"))
        # An unseen point keeps zero on the scale, so that a line's height means what it seems to.
        plot.add_glyph(Scatter(x=0, y=0, size=0, line_color=None))
        drawn = []
        for line in lines:  # Bare glyphs, as `plot.line` would make three of each.
            ink = f"cart-{line}"
            dash, shape = ("dashed", "square") if line == "b" else ("solid", "circle")
            stroke = Line(x="restitution", y=line, line_width=3, line_dash=dash)
            drawn.append(plot.add_glyph(curve, themed(stroke, line_color=ink)))
            dot = Scatter(x="restitution", y=line, marker=shape, size=12, line_width=2)
            plot.add_glyph(point, themed(dot, fill_color=ink, line_color="card"))
        if len(lines) > 1:  # A saved picture has no key. B's line is never under A's.
            end = CDSView(filter=GroupFilter(column_name="restitution", group=1))
            for line, anchor in (("a", "top_left"), ("b", "bottom_left")):
                letter = Text(x="restitution", y=line, text=value(line.upper()), anchor=anchor, x_offset=5)
                letter.update(text_font=value(figures.FONT), text_font_size="12px")
                plot.add_glyph(curve, themed(letter, text_color=f"cart-{line}"), view=end)
        rows = [(_LINES[line], f"@{line}_text") for line in lines]
        figures.add_hover(
            plot, (Message("Restitution"), "@restitution{0.[00]}"), *rows, renderers=drawn[:1], mode="vline"
        )
        plot.on_event(Tap, self._hear_tap)
        self._drawn.append((curve, point, marker))
        return plot

    def _hear_tap(self, event: Any) -> None:
        self.tapped(event.x)


def _columns(points: list[dict[str, Any]]) -> dict[str, Any]:
    names = ("restitution", *_LINES, *(f"{line}_text" for line in _LINES))
    return {name: [point[name] for point in points] for name in names}
