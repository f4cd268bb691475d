"""Tables on one graph, with its axes, a line of one's own and a fit."""

import math
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean
from typing import Any, Literal

import param

from dashboard.params import held
from dashboard.results.state import Notebook
from dashboard.units.state import Scale
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from learning.results.analysis import Analysis, Line, analysis_of, stored_line
from learning.results.fitting import SHAPES
from learning.results.graph import FORMS
from learning.results.table import Plot, Results
from model.errors import Refusal

_STEEPEST = 1e30


class Graphing(State):
    scale = uses(Scale)

    groups: Mapping[str, Results] = held({}, doc="By the name of whoever made each.")
    plot: Plot = held(Plot())
    analysis: Analysis | None = held(doc="Of those two, a moment after they change.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._analysing = visit.errands.group()

    def replot(self, plot: Plot) -> None:
        self.plot = plot

    def set_form(self, axis: Literal["across", "up"], form: str) -> None:
        """A line that was drawn by eye means nothing on other axes."""
        if form in FORMS and form != getattr(self.plot, axis):
            changes: dict[str, Any] = {axis: form, "own_line": None}
            self.replot(replace(self.plot, **changes))

    def set_shape(self, shape: str) -> None:
        self.replot(replace(self.plot, shape=next((it for it in SHAPES if it == shape), None)))

    def toggle_line(self) -> None:
        """It starts level, which gives nothing away."""
        if self.plot.own_line:
            self.replot(replace(self.plot, own_line=None))
        elif self.analysis and (points := self.analysis.graph.points):
            self._draw(Line(0.0, fmean(point.y for point in points)))

    def move_line(self, text: str) -> None:
        """Its slope and intercept, as they are shown."""
        try:
            slope, intercept = map(float, text.split())
        except ValueError:
            raise Refusal("") from None
        if self.plot.own_line and math.hypot(slope, intercept) < _STEEPEST:
            self._draw(Line(slope, intercept))

    async def analysed(self) -> Analysis:
        """For a file, which must not be a moment behind."""
        if not self.groups:
            raise Refusal("There are no rows yet.")
        return await self.visit.errands.do(analysis_of, self.groups, self.plot, self.scale.units)

    def _draw(self, line: Line) -> None:
        if self.analysis:
            self.replot(replace(self.plot, own_line=stored_line(self.analysis.graph, line)))

    @param.depends("groups", "plot", "scale.units", watch=True)
    def _follow(self) -> None:
        self._analysing = errands = self._analysing.renewed()
        asked = self.groups, self.plot, self.scale.units

        async def analyse() -> None:
            self.analysis = await errands.do(analysis_of, *asked)

        if self.groups:
            self.visit.start(analyse())
        else:
            self.analysis = None


class OwnGraphing(Graphing):
    """Of the open table, which keeps how it is plotted."""

    notebook = uses(Notebook)

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._take_table()

    def replot(self, plot: Plot) -> None:
        self.notebook.set_plot(plot)

    @param.depends("notebook.results", watch=True)
    def _take_table(self) -> None:
        results = self.notebook.results
        self.param.update(groups={"": results} if results else {}, plot=results.plot if results else Plot())
