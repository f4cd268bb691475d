"""The class's real collisions: momentum after, against momentum before."""

from typing import Any

from bokeh.models import ColumnDataSource, Range1d
from bokeh.models.annotations.geometry import Slope

from dashboard.params import held
from dashboard.session.state import uses
from dashboard.storage import pools
from dashboard.storage.pools import RealTrial
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.following import follow_gathered
from dashboard.ui import figures
from dashboard.ui.figures import themed
from dashboard.ui.page import Page
from dashboard.ui.view import View, follows

_MARKERS = {True: "circle", False: "x", None: "diamond"}


class PooledCarts(View):
    mount = "cart-pool"
    template = "teacher/class_graph/real-trials.html"

    classroom = uses(Classroom)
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
        follow_gathered(self.session, self.refresh, "hand-ins", "marks", "deletion")
        self.classroom.param.watch(lambda *_: self.session.start(self.refresh()), "shown")

    async def refresh(self) -> None:
        found = await self.classroom.school.read(pools.real_trials, class_id := self.classroom.shown.id)
        if class_id == self.classroom.shown.id and found != self.trials:
            self.trials = found

    @follows("trials", "classroom.everyone", "classroom.hide_names")
    def _draw(self) -> None:
        self._points.data = columns = self._columns()
        values = [0, *columns["before"], *columns["after"]]
        margin = 0.12 * (max(values) - min(values)) or 0.1
        for span in self._ranges:
            figures.fit(span, min(values) - margin, max(values) + margin)

    def _columns(self) -> dict[str, Any]:
        classroom = self.classroom
        trials = [it for it in self.trials if it.pupil_id in classroom.everyone]
        return {
            "name": [classroom.name_of(classroom.everyone[it.pupil_id]) for it in trials],
            "before": [it.before for it in trials],
            "after": [it.after for it in trials],
            "low": [it.after - it.margin for it in trials],
            "high": [it.after + it.margin for it in trials],
            "marker": [_MARKERS[it.conserved] for it in trials],
        }
