"""Tables on one graph, with its axes, a line of one's own and a fit."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any, Literal

import param

from dashboard.analysis.results.state import ResultsTables
from dashboard.params import held
from dashboard.session.notebooks import Progress
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from learning.results.analysis import GraphAnalysis, StraightLine, analysis_of, stored_line
from learning.results.fitting import SHAPES
from learning.results.graph import FORMS
from learning.results.table import Plot, Results
from model.errors import Refusal
from model.units import Units

_STEEPEST = 1e30


class Graphing(State):
    units_setting = uses(UnitsSetting)

    groups: Mapping[str, Results] = held({}, doc="By the name of whoever made each.")
    plot: Plot = held(Plot())
    analysis: GraphAnalysis | None = held(doc="Of those two, a moment after they change.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._analysing = session.jobs.group()

    @property
    def units(self) -> Units:
        return self.units_setting.units

    @property
    def first(self) -> Results | None:
        """The table whose columns go on the axes."""
        return next(iter(self.groups.values()), None)

    def replot(self, plot: Plot) -> None:
        self.plot = plot

    def set_form(self, axis: Literal["across", "up"], form: str) -> None:
        """A line that was drawn by eye means nothing on other axes."""
        if form in FORMS and form != getattr(self.plot, axis):
            changes: dict[str, Any] = {axis: form, "own_line": None}
            self.replot(replace(self.plot, **changes))

    def set_column(self, axis: Literal["across", "up"], symbol: str) -> None:
        """Choosing the other axis's column swaps the two."""
        if self.first is None or symbol not in self.first.by_symbol:
            return
        before = across, up = tuple(it.symbol for it in self.first.plotted(self.plot))
        if axis == "across":
            across, up = symbol, across if symbol == up else up
        else:
            across, up = up if symbol == across else across, symbol
        if (across, up) != before:
            forms = {"across": self.plot.across, "up": self.plot.up}
            kept: dict[str, Any] = {name: it for name, it in forms.items() if name != axis and symbol not in before}
            self.replot(Plot(shape=self.plot.shape, across_column=across, up_column=up, **kept))

    def set_shape(self, shape: str) -> None:
        self.replot(replace(self.plot, shape=next((it for it in SHAPES if it == shape), None)))

    def toggle_line(self) -> None:
        """It starts level, which gives nothing away."""
        if self.plot.own_line:
            self.replot(replace(self.plot, own_line=None))
        elif self.analysis and (points := self.analysis.graph.points):
            self._draw(StraightLine(0.0, fmean(point.y for point in points)))

    def move_line(self, text: str) -> None:
        """Its slope and intercept, as they are shown."""
        try:
            slope, intercept = map(float, text.split())
        except ValueError:
            raise Refusal("") from None
        if self.plot.own_line and math.hypot(slope, intercept) < _STEEPEST:
            self._draw(StraightLine(slope, intercept))

    async def analysed(self, units: Units | None = None) -> GraphAnalysis:
        """For a file, which must not be a moment behind."""
        if not self.groups:
            raise Refusal("There are no rows yet.")
        return await self.session.jobs.do(self._analyser(units or self.units))

    def _analyser(self, units: Units) -> Callable[[], GraphAnalysis]:
        """Of the tables as they are now."""
        return partial(analysis_of, self.groups, self.plot, units)

    def _draw(self, line: StraightLine) -> None:
        if self.analysis:
            self.replot(replace(self.plot, own_line=stored_line(self.analysis.graph, line)))

    @param.depends("groups", "plot", "units_setting.units", watch=True)
    def _follow(self) -> None:
        self._analysing = jobs = self._analysing.renewed()
        analyser = self._analyser(self.units)

        async def analyse() -> None:
            self.analysis = await jobs.do(analyser)

        if self.groups:
            self.session.start(analyse())
        else:
            self.analysis = None


class OwnGraphing(Graphing):
    """Of the open table, which keeps how it is plotted."""

    results_tables = uses(ResultsTables)
    progress = uses(Progress)

    is_covered = param.Boolean(doc="Whether its lesson covers the law.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._take_table()

    def replot(self, plot: Plot) -> None:
        self.results_tables.set_plot(plot)

    def _analyser(self, units: Units) -> Callable[[], GraphAnalysis]:
        analyser = super()._analyser(units)
        return (lambda: analyser().covered()) if self.is_covered else analyser

    @param.depends("progress.notebook_list.revision", watch=True)
    def _follow_lesson(self) -> None:
        if self.is_covered != self._covers():
            self.is_covered = not self.is_covered
            self._follow()

    def _covers(self) -> bool:
        item = self.results_tables.item
        return self.progress.covers(item.at if item else None)

    @param.depends("results_tables.results", watch=True)
    def _take_table(self) -> None:
        results = self.results_tables.results
        self.is_covered = self._covers()
        self.param.update(groups={"": results} if results else {}, plot=results.plot if results else Plot())
