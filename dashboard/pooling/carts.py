"""The class's real collisions: momentum after, against momentum before."""

from typing import Any

from bokeh.models import ColumnDataSource, Range1d
from bokeh.models.annotations.geometry import Slope

from dashboard.classroom import pools
from dashboard.classroom.pools import RealTrial
from dashboard.params import held
from dashboard.shell import figures
from dashboard.shell.figures import themed
from dashboard.shell.page import Page
from dashboard.shell.view import View, follows
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.room import Room
from dashboard.visit.state import uses

_MARKERS = {True: "circle", False: "x", None: "diamond"}


class PooledCarts(View):
    mount = "cart-pool"
    template = "pooling/real-trials.html"

    room = uses(Room)
    trials: list[RealTrial] = held([], doc="Of the shown class.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._ranges: list[Any] = [Range1d(), Range1d()]
        self._points = ColumnDataSource(self._columns(), name="real-trials")
        plot = figures.plain_figure(
            "Momentum after, against momentum before",
            tools=figures.TOOLS,
            x_range=self._ranges[0],
            y_range=self._ranges[1],
            x_axis_label="Momentum before (kg m/s)",
            y_axis_label="Momentum after (kg m/s)",
        )
        plot.add_layout(themed(Slope(gradient=1, y_intercept=0, line_width=2, line_dash="dashed"), line_color="text"))
        themed(plot.segment("before", "low", "before", "high", source=self._points).glyph, line_color="action")
        dots = plot.scatter("before", "after", marker="marker", source=self._points, size=11, line_width=2)
        themed(dots.glyph, line_color="action", fill_color="action")
        rows = ("", "@name"), ("Before", "@before{0.000}"), ("After", "@after{0.000}")
        figures.add_hover(plot, *rows, renderers=[dots], limit=3)
        self.pane = figures.pane(plot)
        follow_gathered(self.visit, self.refresh, "hand-ins", "marks", "deletion")
        self.room.param.watch(lambda *_: self.visit.start(self.refresh()), "shown")

    async def refresh(self) -> None:
        found = await self.room.school.read(pools.real_trials, class_id := self.room.shown.id)
        if class_id == self.room.shown.id and found != self.trials:
            self.trials = found

    @follows("trials", "room.everyone", "room.hide_names")
    def _draw(self) -> None:
        self._points.data = columns = self._columns()
        values = [0, *columns["before"], *columns["after"]]
        margin = 0.12 * (max(values) - min(values)) or 0.1
        for span in self._ranges:
            figures.fit(span, min(values) - margin, max(values) + margin)

    def _columns(self) -> dict[str, Any]:
        room = self.room
        trials = [it for it in self.trials if it.pupil_id in room.everyone]
        return {
            "name": [room.name_of(room.everyone[it.pupil_id]) for it in trials],
            "before": [it.before for it in trials],
            "after": [it.after for it in trials],
            "low": [it.after - it.margin for it in trials],
            "high": [it.after + it.margin for it in trials],
            "marker": [_MARKERS[it.kept] for it in trials],
        }
