from typing import NamedTuple

import param

from dashboard.builder.editor.descriptions import in_words
from dashboard.builder.editor.state import PartEditor
from dashboard.builder.workbench.crowding import crowding
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.state import uses
from dashboard.ui.page import Page
from dashboard.ui.view import View
from model.language.messages import Message
from model.units import EARTH_AIR, GRAVITIES

_PLACES = {"Earth": Message("Earth"), "Moon": Message("Moon"), "Mars": Message("Mars"), "Jupiter": Message("Jupiter")}
_AIRS = {Message("No air"): 0.0, Message("Earth's air"): EARTH_AIR}


class EditorForm(View):
    """The frame, its title and its buttons are the browser's, so that it opens at once."""

    mount = "editor"
    template = "builder/editor/form.html"
    gravities = GRAVITIES
    places = _PLACES
    airs = _AIRS

    editor = uses(PartEditor)


class _Line(NamedTuple):
    id: str
    label: str
    values: str
    warning: str


class PartsList(View):
    """The design in words. The browser ticks what is selected."""

    mount = "parts"
    template = "builder/editor/parts.html"

    lines: list[_Line] = held([])

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._bench = self.session.state(Workbench)
        self._bench.param.watch(lambda *_: self._list(), ["design", "place"])

    @param.depends("shown", watch=True)
    def _list(self) -> None:
        if self.shown:
            design = self._bench.design
            warnings = dict(crowding(design))
            self.lines = [
                _Line(it.id, it.label, in_words(design, it, self._bench.lesson_step), warnings.get(it.id, ""))
                for it in design.things
            ]


VIEWS = [EditorForm, PartsList]
