"""The what-if tab. It is three views, so that a batch of cells or a move of the pointer sends only its own share."""

from functools import cached_property

import param

from dashboard.analysis.what_if.map.figures import MapFigure, kinds_in_words
from dashboard.analysis.what_if.map.form import MapForm
from dashboard.analysis.what_if.map.state import PointedCell, WhatIfMap
from dashboard.analysis.what_if.permission import Permission
from dashboard.params import chosen_number, held
from dashboard.session.state import uses
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.page import Page
from dashboard.ui.view import View, follows
from learning.exports.sweeps import sweep_table
from model.errors import Refusal
from model.language.messages import Message
from model.what_if.sweep import MOST_CELLS
from presets import shown_name


class MapFormView(View):
    mount = "whatif"
    template = "analysis/what_if/map/form.html"

    form = uses(MapForm)
    permission = uses(Permission)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.form.catch_up()

    def make(self) -> None:
        self.session.state(WhatIfMap).make()
        self.reveal("#map-result")

    @param.depends("shown", "form.bench.design", watch=True)
    def _catch_up(self) -> None:
        if self.shown:
            self.form.catch_up()


class MapView(View):
    mount = "map-job"
    template = "analysis/what_if/map/map.html"
    most_cells = MOST_CELLS

    map = uses(WhatIfMap)
    permission = uses(Permission)

    here: list[float] | None = held(doc="Where the design on the workbench lies, unless it is another design.")
    key: dict[str, str] = held({}, doc="The words for each kind of mark that is on the map.")

    @cached_property
    def figure(self) -> MapFigure:
        return MapFigure()

    async def point(self, survey_id: str, text: str) -> None:
        await self.session.state(PointedCell).point(self._number(survey_id, text))

    def load(self, survey_id: str, text: str) -> None:
        self.map.load(self._number(survey_id, text))

    def _number(self, survey_id: str, text: str) -> int:
        if self.map.made().id != survey_id or (number := chosen_number(text)) is None:
            raise Refusal("")
        return number

    @param.depends("shown", "map.survey", "map.bench.design", watch=True)
    def _find_design(self) -> None:
        if self.shown and self.map.survey:
            self.here = self.map.survey.place_of(self.map.bench.design)

    @follows("shown", "here", "map.survey", "map.results", "map.measure", "reader")
    def _draw(self) -> None:
        if not (self.shown and (survey := self.map.survey)):
            return
        self.figure.show(survey, self.map.measure, self.map.results, self.reader)
        key = {kind: words for kind, words in kinds_in_words(self.map.measure).items() if kind in self.figure.kinds}
        self.key = {"here": Message("Your design")} | key if self.figure.mark(survey, self.here) else key


class MapSideView(View):
    mount = "map-side"
    template = "analysis/what_if/map/side.html"

    pointed = uses(PointedCell)

    measure = param.String()

    async def download_csv(self) -> None:
        what_if = self.pointed.map
        sweep, cells = what_if.made().sweep, [result.cell for result in what_if.results]
        title = Message("{name} what if", context="file name", name=shown_name(what_if.design_name()))
        await self.page.view(TableDownloads).download(title, lambda: [sweep_table(sweep, cells)], several=False)

    @follows("pointed.map.measure")
    def _show_measure(self) -> None:
        self.measure = self.pointed.map.measure
